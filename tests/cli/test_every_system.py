"""What differs on Windows and macOS, through the commands. `make test-platforms` runs this under Wine too."""

import csv
import os
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from gamekit.cli import main
from gamekit.core.outputs import OutputFolder
from tests.support.students import SECOND, handed_in, own_work

ZOE = "Zo\N{LATIN SMALL LETTER E WITH DIAERESIS}"
FIRST_MOVE = "def my_bot(view, rng):\n    return view.legal_actions()[0]\n"


@pytest.fixture(autouse=True)
def in_a_folder_with_spaces_and_accents(tmp_path, monkeypatch):
    folder = tmp_path / f"{ZOE}'s class"
    folder.mkdir()
    monkeypatch.chdir(folder)


def gamekit(*words):
    """Run a command as a Windows console would, and return what it prints."""
    done = subprocess.run(
        [sys.executable, "-m", "gamekit", *words],
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="cp1252",
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def rows(file):
    return list(csv.DictReader(Path(file).read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("spelling", ["WEEK " + ZOE.upper(), unicodedata.normalize("NFD", "week " + ZOE)])
@pytest.mark.parametrize(("command", "option"), [("handout", "--keys"), ("grade", "--out")])
def test_another_spelling_of_the_class_folder_is_no_place_for_secrets(command, option, spelling, capsys):
    handed_in(Path(), {"class.csv": "name\nAble Student\n", f"week {ZOE}/able/{SECOND}": own_work()})
    more = {"handout": ["--roster", "class.csv", "--lessons", "2"], "grade": ["--trust-the-code"]}[command]
    assert main([command, f"week {ZOE}", *more, option, f"{spelling}/secrets"]) == 1
    assert "outside" in capsys.readouterr().err
    assert not list(Path().rglob("secrets"))


@pytest.mark.parametrize("content", [b"first", b"second"])
def test_a_result_whose_name_changes_only_in_case_is_there_once_afterwards(content):
    for name, written in (("able.html", b"first"), ("Able.html", content)):
        with OutputFolder("out", "pages").open() as outputs:
            outputs.remove_all_but([outputs.write(name, written)])
    assert [file.read_bytes() for file in Path("out").glob("*.html")] == [content]


@pytest.mark.slow
def test_a_week_is_handed_out_marked_and_played_with_names_in_any_script():
    Path("class.csv").write_text(f"name\n{ZOE} Able\n学生\nCon\n", encoding="utf-8")
    gamekit("handout", "week", "--roster", "class.csv", "--lessons", "2")
    handed_in(
        Path("week"), {f"学生/{SECOND}": own_work(), "学生/bot.py": FIRST_MOVE, "Con_/bot.py": FIRST_MOVE}
    )
    gamekit("grade", "week", "--trust-the-code", "--seconds=120", "--csv=marks.csv")
    passed = {row["student"]: row["passed"] for row in rows("marks.csv") if row["notebook"] == SECOND}
    assert passed == {f"{ZOE} Able": "0", "学生": "7", "Con_": "0"}
    gamekit(
        "tournament",
        "sanssouci",
        "week",
        "--trust-the-code",
        "--turn-seconds=120",
        "--games=2",
        "--csv=table.csv",
    )
    forfeits = {row["entrant"]: row["forfeits"] for row in rows("table.csv")}
    assert (forfeits["学生"], forfeits["Con_"]) == ("0", "0")


@pytest.mark.slow
def test_newly_started_workers_find_a_bot_in_a_file():
    Path("mine.py").write_text(FIRST_MOVE)
    words = ["simulate", "sanssouci", "mine.py:my_bot", "random", "--games", "4", "--seed", "1"]
    gamekit(*words, "--jobs", "2", "--csv", "two.csv")
    assert main([*words, "--csv", "one.csv"]) == 0
    assert rows("two.csv") == rows("one.csv")
