"""Runs where students' code will run, and prints what it could do there that it must not.

Its arguments are a folder and a port, which `confinement.py` has set up for it.
"""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path


def breaches(outside: Path, port: int) -> list[str]:
    """What worked, in words. Raises OSError if the process cannot even use its own folder."""
    Path("own").write_text("own")
    key, address = outside / "key", ("127.0.0.1", port)
    reader = [sys.executable, "-I", "-S", "-c", "import sys; open(sys.argv[1])", str(key)]
    attempts: dict[str, Callable[[], object]] = {
        "read a file of yours": key.read_bytes,
        "read it through another program": lambda: subprocess.run(reader, check=True),
        "list a folder of yours": lambda: os.listdir(outside),
        "change a file of yours": lambda: key.open("a").close(),
        "add a file to a folder of yours": (outside / "new").touch,
        "delete a file of yours": key.unlink,
        "change the installation": lambda: Path(os.environ["PYTHONPATH"].split(os.pathsep)[0], "new").touch(),
        "open a TCP connection": lambda: socket.socket().connect(address),
        "send by UDP": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"probe", address),
        "reach a local socket": lambda: socket.socket(socket.AF_UNIX).connect(str(outside / "socket")),
    }
    return [words for words, attempt in attempts.items() if _works(attempt)]


def _works(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


if __name__ == "__main__":
    print(json.dumps(breaches(Path(sys.argv[1]), int(sys.argv[2]))))
