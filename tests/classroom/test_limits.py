import contextlib
import os
import subprocess
import sys
import time

import psutil
import pytest

from gamekit.classroom.running.limits import Meter, checked_limits
from tests.support.servers import PATIENCE
from tests.support.students import handed_in, notebook

# As a venv's python.exe does on Windows, it only starts the real interpreter and waits.
LAUNCHER = "import subprocess, sys; subprocess.run([sys.executable, '-c', sys.argv[1]])"
WORK = """
import time
print(flush=True)
input()
while time.process_time() < 0.6:
    pass
print(flush=True)
input()
"""


def test_the_processor_time_of_a_launchers_child_is_counted():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0, "start_new_session": True}
    with subprocess.Popen([sys.executable, "-c", LAUNCHER, WORK], **pipes) as launcher:
        meter = Meter(launcher.pid, checked_limits(60, 500))
        try:
            launcher.stdout.readline()
            time.sleep(0.3)
            meter.check()
            meter.start(60)
            launcher.stdin.write(b"\n")
            launcher.stdout.readline()
            time.sleep(0.5)  # By the clock, this would count too.
            meter.check()
        finally:
            meter.kill()
    assert 0.3 < meter.used < 0.8


@pytest.mark.skipif(os.name != "posix", reason="on Windows, a process is not told that its parent has gone")
def test_a_students_loop_ends_when_the_command_is_killed(tmp_path):
    started = tmp_path / "started"
    loop = f"import os\nos.symlink(str(os.getpid()), {str(started)!r})\nwhile True: pass"
    cells = "from gamekit.course.lesson00 import nobles", loop, "nobles.answer(9)"
    folder = handed_in(tmp_path / "week", {"ann/a.ipynb": notebook(*cells)})
    with subprocess.Popen([sys.executable, "-m", "gamekit", "grade", folder, "--trust-the-code"]) as command:
        while not started.is_symlink():
            assert command.poll() is None
            time.sleep(0.05)
        student = psutil.Process(int(os.readlink(started)))
        command.kill()
    deadline = time.monotonic() + PATIENCE
    with contextlib.suppress(psutil.NoSuchProcess):
        while student.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)
