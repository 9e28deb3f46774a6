"""The one way in which students' code is run: in a confined process of its own, which is ended at a limit.

Requests go to the process as pickles. Its answers are JSON, which can run no code here.
"""

import json
import os
import pickle
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO, Any, Self

import cloudpickle

from gamekit.classroom.running.limits import Limits, Meter, Stopped
from gamekit.core.watchdog import described

POLL_SECONDS = 0.025
SECONDS_TO_START = 120
MOST_BYTES = 4_000_000
"""Of one answer."""
KILLED = "was ended by the system, which may have run out of memory"


class Raised(Exception):
    """A request ended in an error, and the process lives on. The message reads "raised NameError: ..."."""


class Worker:
    """Runs `module`, which calls `serve`, in a new Python. A request starts the process if there is none.

    Args:
        module: Its full name.
        folder: The working directory, which it may change.
        limits: For its memory and its rights. Each request names its own time.
        variables: Environment variables to add.
        writable: More folders that it may change.
    """

    def __init__(
        self,
        module: str,
        folder: Path,
        limits: Limits,
        variables: Mapping[str, str] | None = None,
        writable: Sequence[Path] = (),
    ) -> None:
        self._module, self._folder, self._limits = module, folder, limits
        self._variables, self._writable = dict(variables or {}), [folder, *writable]
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_running(self) -> bool:
        """False before the first request, and after a stop."""
        return self._process is not None

    @property
    def used(self) -> float:
        """The seconds that the latest request took, plus the `used` that it was given."""
        return self._meter.used

    def ask(self, method: str, *arguments: Any, seconds: float, used: float = 0) -> Any:
        """The value of a method of the object that is served. Of its `seconds`, `used` are gone already.

        Raises Raised for an error in the method. Raises Stopped if the process died or had to be ended.
        """
        request = cloudpickle.dumps((method, arguments))
        process = self._process or self._start()
        self._meter.start(seconds, used=used)
        reply = self._pipe.submit(_exchange, process.stdin, process.stdout, request)
        try:
            while not wait([reply], POLL_SECONDS).done:
                self._meter.check()
            self._meter.check()
            match reply.result():
                case {"value": value}:
                    return value
                case {"error": str(error)}:
                    raise Raised(f"raised {error}")
            # On Windows, Ctrl+C reaches this process too, and must not count against the student.
            self._limits.cancelled.wait(0.2)
            self._limits.check_cancelled()
            raise Stopped(KILLED if process.poll() == -9 else "ended its Python process")
        except Stopped:
            self.close()
            raise

    def close(self) -> None:
        """End the process, whatever it is doing."""
        if self._process:
            self._meter.kill()
            self._process.wait()
            self._pipe.submit(_close, self._process.stdin, self._process.stdout)
            self._pipe.shutdown(wait=False)
        self._process = None

    def _start(self) -> "subprocess.Popen[bytes]":
        confinement = self._limits.confinement
        assert confinement
        self._process = subprocess.Popen(
            confinement.command(self._module, self._writable),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder,
            env=confinement.environment(self._folder) | self._variables,
            start_new_session=True,  # It gets no terminal, and a group of processes to end at once.
        )
        self._meter = Meter(self._process.pid, self._limits)
        self._pipe = ThreadPoolExecutor(1)  # Windows cannot wait on a pipe with a timeout.
        return self._process


def serve(servant: object) -> None:
    """In the process: answer requests with the methods of `servant`, until the other side hangs up."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):  # A student's `print` or `input` must not touch the conversation.
        os.dup2(nothing, stream)
    Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    while requests.peek(1):
        method, arguments = pickle.load(requests)
        try:
            reply = {"value": getattr(servant, method)(*arguments)}
        except BaseException as error:
            reply = {"error": described(error)}
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot end this process, and a student's loop would run for ever."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _exchange(requests: IO[bytes] | None, replies: IO[bytes] | None, request: bytes) -> Any:
    """The reply, or None if the process gives none that can be read."""
    assert requests and replies
    try:
        requests.write(request)
        requests.flush()
        return json.loads(replies.readline(MOST_BYTES))
    except (OSError, ValueError, RecursionError):
        return None


def _close(*pipes: IO[bytes] | None) -> None:
    for pipe in filter(None, pipes):
        with suppress(OSError):
            pipe.close()
