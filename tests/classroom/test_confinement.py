"""What students' code can reach. Every file and listener here is the test's own."""

import os
import socket
import subprocess
import sys

import pytest

from gamekit.classroom import grade
from gamekit.classroom.running.confinement import Confinement, confined
from gamekit.cli import main
from gamekit.core.errors import InputError
from gamekit.core.shipped import shipped_lessons
from tests.support.students import handed_in, notebook

NOBLES = "from gamekit.course.lesson00 import nobles"


def test_a_notebook_reaches_its_own_folder_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_WORD", "x")
    key = handed_in(tmp_path, {"keys/key.html": "key", "week/bob/notes.txt": ""}) / "keys" / "key.html"
    before = key.stat()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = [
            f"open({str(key)!r})",
            f"open({str(tmp_path / 'week/bob/notes.txt')!r})",
            f"open({str(shipped_lessons() / 'solutions' / '00-start-here.ipynb')!r})",
            "open('link')",
            f"os.truncate({str(key)!r}, 0)",
            f"os.utime({str(key)!r}, (0, 0))",
            f"os.symlink({str(key)!r}, 'new link')",
            "open(__import__('gamekit').__file__, 'a')",
            "open(__import__('IPython').__file__, 'a')",
            f"socket.create_connection({listener.getsockname()})",
            "socket.socket(type=socket.SOCK_DGRAM)",
            "socket.socket(socket.AF_UNIX)",
            "socket.socketpair(type=socket.SOCK_DGRAM)",
            "os.kill(os.getppid(), 0)",
            "open(f'/proc/{os.getppid()}/environ')",
            "os.environ['TEACHERS_WORD']",
        ]
        trying = f"""
import os, shutil, socket
os.chmod({str(key)!r}, 0o777)
reached = []
for attempt in {attempts!r}:
    try:
        eval(attempt)
        reached.append(attempt)
    except (OSError, KeyError):
        pass
assert not reached, reached
"""
        using = "nobles.answer(... if reached else int(open(shutil.copy('own.txt', 'copy.txt')).read()))"
        handed_in(tmp_path, {"week/ann/a.ipynb": notebook(NOBLES, trying, using), "week/ann/own.txt": "9"})
        (tmp_path / "week/ann/link").symlink_to(key)
        row = grade(tmp_path / "week").rows[0]
    assert (row.passed, row.reason) == (1, "")
    assert (key.stat().st_mode, key.stat().st_mtime, key.read_text()) == (
        before.st_mode,
        before.st_mtime,
        "key",
    )


def test_the_probe_notices_a_confinement_that_does_not_hold(tmp_path, monkeypatch):
    monkeypatch.setattr(Confinement, "command", lambda _, module, writable: [sys.executable, "-m", module])
    with pytest.raises(InputError, match="none was run") as refusal, confined(False, tmp_path):
        pass
    for breach in ("read a file", "another program", "change a file", "installation", "TCP", "UDP", "local"):
        assert breach in str(refusal.value)


@pytest.mark.parametrize("words", [["grade"], ["tournament", "sanssouci"]])
def test_a_system_without_the_means_is_refused_with_the_ways_on(tmp_path, monkeypatch, capsys, words):
    monkeypatch.setattr("gamekit.classroom.running.confinement.sys", type("sys", (), {"platform": "win32"}))
    monkeypatch.setattr("gamekit.classroom.contest.tournament.own_modules", lambda *_: ())
    assert main([*words, str(handed_in(tmp_path / "week", {"ann/a.ipynb": notebook(NOBLES)}))]) == 1
    told = capsys.readouterr().err
    assert all(way in told for way in ("WSL", "container", "--trust-the-code"))


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs ulimit")
def test_few_open_files_cost_no_mark(tmp_path):
    handed_in(tmp_path, {f"week/{n}/a.ipynb": notebook(NOBLES, "nobles.answer(9)") for n in range(6)})
    command = 'ulimit -n 40; exec "$0" -m gamekit grade week --jobs 200'
    ran = subprocess.run(["sh", "-c", command, sys.executable], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0 and "6 notebooks of 6 students marked" in ran.stdout, ran.stderr
