"""Running a notebook through nbclient to collect its answers. A line that loops or crashes is passed over."""

import ast
import asyncio
import logging
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from gamekit.classroom.running import in_kernel
from gamekit.classroom.running.limits import (
    POLL_SECONDS,
    Limits,
    Meter,
    OutOfTime,
    Stopped,
    environment,
)
from gamekit.classroom.running.notebooks import Notebook, parsed

MOST_STOPS = 6
"""After so many stops, only the definitions of the remaining cells are run."""
MOST_STARTS = 3
"""A new kernel can fail through no fault of anyone, as when another has taken its port."""
SECONDS_TO_START = 120
SECONDS_TO_YIELD = 2
"""A cell that goes on for this long after an interrupt loses its kernel."""
_IN_KERNEL = f"__import__({in_kernel.__name__!r}, fromlist=[''])"
_SILENT = logging.Logger(__name__, logging.CRITICAL + 1)


class Collected(NamedTuple):
    """What running a notebook has yielded."""

    parcels: dict[str, bytes]
    """Each answer that was handed in, by its task's name, for `parcels.unpacked`."""
    troubles: dict[int, str]
    """For each code cell that did not reach its end, counted from 0: "raised NameError: ..."."""
    unfetched: dict[str, str]
    """For each fallback that gave no answer, what happened when it was tried."""
    stopped: set[int]
    """The cells among the troubles that passed a limit or ended the kernel."""


def collect(
    notebook: Notebook, folder: Path, module: str, fallbacks: Mapping[str, str], limits: Limits
) -> Collected:
    """Run the notebook in a kernel of its own, with `folder` as its working directory.

    Args:
        notebook: The student's notebook.
        folder: A scratch copy of the folder that holds it.
        module: The name of the module whose tasks count, or "" for a problem sheet.
        fallbacks: For each task, an expression to hand in at the end if the notebook hands in nothing.
        limits: For each cell.
    """
    with TemporaryDirectory(prefix="gamekit-kernel-", ignore_cleanup_errors=True) as name:
        run = _Run(notebook, folder, Path(name), limits)
        while not asyncio.run(run.attempt(module, fallbacks)):
            pass
        parcels = {task: file.read_bytes() for task in fallbacks if (file := run.answers / task).exists()}
        return Collected(parcels, run.troubles, run.unfetched, run.stopped)


class _Client(NotebookClient):
    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> Any:
        """Outputs are dropped as they come, so that a flood of them takes no memory."""
        return super().process_message(msg, cell, cell_index) if msg["msg_type"] == "status" else None


class _Lost(Exception):
    """The kernel is dead, or must be killed."""


class _Run:
    def __init__(self, notebook: Notebook, folder: Path, private: Path, limits: Limits) -> None:
        self.cells, self.folder, self.private, self.limits = list(notebook.cells), folder, private, limits
        self.saved = folder / notebook.path.name
        self.answers, self.begun = private / "answers", private / "begun"
        self.temporary = folder / ".temporary"  # An answer may name a file in it, so it outlasts the kernel.
        for each in (self.answers, self.begun, self.temporary):
            each.mkdir(exist_ok=True)
        self.stops = self.left_out = self.failed_starts = 0
        self.troubles: dict[int, str] = {}
        self.unfetched: dict[str, str] = {}
        self.stopped: set[int] = set()

    async def attempt(self, module: str, fallbacks: Mapping[str, str]) -> bool:
        """Run from the top in a new kernel. False if it was lost, and the next attempt has less to run."""
        # Whatever kernel the notebook names, it gets the Python that gamekit is installed in.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), log=_SILENT)
        manager.connection_file = str(self.private / "kernel.json")
        self.client = _Client(new_notebook(cells=[new_code_cell()]), km=manager, log=_SILENT)  # type: ignore[no-untyped-call]
        self.client.startup_timeout, self.client.allow_errors = SECONDS_TO_START, True
        variables = {"IPYTHONDIR": str(self.private / "ipython"), "GAMEKIT_NOTEBOOK": str(self.saved)}
        variables["TMPDIR"] = str(self.temporary)
        await self.client.async_start_new_kernel(
            cwd=self.private,
            env=environment() | variables,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.meter = Meter(getattr(manager.provisioner, "pid", 0), self.limits)
        try:
            await self._prepare(module)
            await self._run_cells()
            await self._fetch(fallbacks)
            return True
        except _Lost:
            return False
        finally:
            self.meter.kill()
            if self.client.kc:
                self.client.kc.stop_channels()
            await manager.shutdown_kernel(now=True)

    async def _prepare(self, module: str) -> None:
        code = f"{_IN_KERNEL}.prepare{str(self.answers), str(self.begun), module, str(self.folder)!r}"
        try:
            await self.client.async_start_new_kernel_client()
            if error := await self._execute(code, SECONDS_TO_START):
                raise Stopped(error)
        except (RuntimeError, Stopped) as error:
            self.failed_starts += 1
            if self.failed_starts < MOST_STARTS:
                raise _Lost from None
            raise Stopped(f"got no working kernel ({error})") from None

    async def _run_cells(self) -> None:
        for number in range(len(self.cells)):
            while True:
                try:
                    if error := await self._execute(self.cells[number], self.limits.seconds):
                        self.troubles.setdefault(number, error)
                    break
                except Stopped as stop:
                    # The cell runs again, and the kernel leaves out the statement that was stopped.
                    self._note_stop(number, stop)
                    if not isinstance(stop, _Interrupted):
                        raise _Lost from None

    def _note_stop(self, number: int, stop: Stopped) -> None:
        self.troubles[number] = str(stop)
        self.stopped.add(number)
        self.stops += 1
        before, self.left_out = self.left_out, len(list(self.begun.iterdir()))
        if self.left_out == before or self.stops >= MOST_STOPS:  # as when a statement ended just in time
            less = _definitions(self.cells[number])
            self.cells[number] = "" if less == self.cells[number] else less
        if self.stops == MOST_STOPS:
            for later in range(number + 1, len(self.cells)):
                self.troubles.setdefault(later, f"was passed over, after {MOST_STOPS} others were stopped")
                self.cells[later] = _definitions(self.cells[later])

    async def _fetch(self, fallbacks: Mapping[str, str]) -> None:
        for task, expression in fallbacks.items():
            if expression and task not in self.unfetched and not (self.answers / task).exists():
                try:
                    code = f"{_IN_KERNEL}.fetch({task!r}, {expression!r})"
                    if error := await self._execute(code, self.limits.seconds):
                        self.unfetched[task] = error
                except Stopped as stop:
                    self.unfetched[task] = str(stop)
                    if not isinstance(stop, _Interrupted):
                        raise _Lost from None

    async def _execute(self, code: str, seconds: float) -> str:
        """What the code raised, or "". Raises Stopped at a limit, as _Interrupted if the kernel lives on."""
        cell = new_code_cell(code.encode(errors="replace").decode())  # type: ignore[no-untyped-call]
        reply: dict[str, Any] = {}
        self.client.on_cell_executed = lambda execute_reply, **_: reply.update(execute_reply["content"])
        running = asyncio.ensure_future(self.client.async_execute_cell(cell, 0))
        try:
            try:
                await self._watch(running, seconds)
            except OutOfTime as stop:
                await self.client.km.interrupt_kernel()  # type: ignore[union-attr,misc]
                with suppress(Stopped):
                    await self._watch(running, SECONDS_TO_YIELD)
                alive = running.done() and not isinstance(running.exception(), DeadKernelError)
                raise (_Interrupted if alive else Stopped)(str(stop)) from None
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)
        if running.exception():
            raise Stopped("ended its Python process")
        if reply.get("ename") == "StdinNotImplementedError":
            return "waited for input(), which nobody answers"
        return f"raised {reply['ename']}: {reply['evalue'][:200]}".rstrip(": ") if "ename" in reply else ""

    async def _watch(self, running: asyncio.Future[Any], seconds: float) -> None:
        self.meter.start(seconds)
        while not running.done():
            await asyncio.wait([running], timeout=2 * POLL_SECONDS)
            self.meter.check()


class _Interrupted(Stopped):
    """A cell was stopped, and its kernel can go on."""


def _definitions(source: str) -> str:
    """The imports, functions and classes of a cell, and its assignments that call nothing."""
    kept = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
    return "\n".join(
        ast.unparse(statement)
        for statement in parsed(source).body
        if isinstance(statement, kept)
        or (
            isinstance(statement, ast.Assign)
            and not any(isinstance(n, ast.Call) for n in ast.walk(statement))
        )
    )
