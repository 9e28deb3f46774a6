import subprocess
import sys
import time

from gamekit.classroom.running.limits import Meter, checked_limits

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
