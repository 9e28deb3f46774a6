"""A process that answers requests. They go to it as pickles; its answers are JSON, which can run no code."""

import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

import cloudpickle

from gamekit.classroom.running.limits import POLL_SECONDS, Limits, Meter, Stopped, environment

MOST_BYTES = 4_000_000
"""Of one answer."""


class Worker:
    """Runs `module`, which calls `serve`, in a new Python with `folder` as its working directory."""

    def __init__(self, module: str, folder: Path, limits: Limits) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],  # -P: a student's random.py must not replace Python's.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=environment(),
        )
        self.meter = Meter(self._process.pid, limits)
        self._pipe = ThreadPoolExecutor(1)  # Windows cannot wait on a pipe with a timeout.

    def ask(self, method: str, *arguments: Any, seconds: float, used: float = 0) -> Any:
        """The value of a method of the object that it serves. After Stopped, it can only be closed."""
        request = cloudpickle.dumps((method, arguments))
        self.meter.start(seconds, used=used)
        reply = self._pipe.submit(self._exchange, request)
        while not wait([reply], POLL_SECONDS).done:
            self.meter.check()
        self.meter.check()
        try:
            return json.loads(reply.result())
        except (OSError, ValueError, RecursionError):
            raise Stopped("ended its Python process") from None

    def close(self) -> None:
        """End the process, whatever it is doing."""
        self.meter.kill()
        self._process.wait()
        self._pipe.submit(self._close_pipes)
        self._pipe.shutdown(wait=False)

    def _exchange(self, request: bytes) -> bytes:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(request)
        self._process.stdin.flush()
        return self._process.stdout.readline(MOST_BYTES)

    def _close_pipes(self) -> None:
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()


def serve(servant: object) -> None:
    """In the worker: answer requests with the methods of `servant`, until the other side hangs up."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):  # A student's `print` or `input` must not touch the conversation.
        os.dup2(nothing, stream)
    while requests.peek(1):
        method, arguments = pickle.load(requests)
        replies.write(json.dumps(getattr(servant, method)(*arguments)).encode() + b"\n")
        replies.flush()
