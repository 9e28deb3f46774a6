"""Running a notebook through nbclient to collect its answers. A cell that loops or crashes is passed over."""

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
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from gamekit.course.classroom.running import in_kernel
from gamekit.course.classroom.running.limits import (
    POLL_SECONDS,
    Limits,
    Meter,
    OutOfTime,
    Stopped,
    environment,
)
from gamekit.course.classroom.running.notebooks import Notebook, parsed

MOST_STOPS = 6
"""After so many cells had to be stopped, only the definitions of the others are run."""
SECONDS_TO_START = 120
SECONDS_TO_YIELD = 2
"""A cell that goes on for this long after an interrupt loses its kernel."""
_COLLECTOR = "_gamekit_collector"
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
        folder: A scratch copy of the student's folder.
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
        self.saved = notebook.path
        self.answers = private / "answers"
        self.answers.mkdir()
        self.troubles: dict[int, str] = {}
        self.unfetched: dict[str, str] = {}
        self.stopped: set[int] = set()

    async def attempt(self, module: str, fallbacks: Mapping[str, str]) -> bool:
        """Run from the top in a new kernel. False if it was lost, and the next attempt has less to run."""
        # Whatever kernel the notebook names, it gets the Python that gamekit is installed in.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), log=_SILENT)
        manager.connection_file = str(self.private / "kernel.json")
        self.client = _Client(new_notebook(cells=[new_code_cell()]), km=manager, log=_SILENT)  # type: ignore[no-untyped-call]
        self.client.startup_timeout = SECONDS_TO_START
        variables = {"IPYTHONDIR": str(self.private / "ipython"), "GAMEKIT_NOTEBOOK": str(self.saved)}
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
        code = (
            f"{_COLLECTOR} = __import__({in_kernel.__name__!r}, fromlist=['']).Collector"
            f"({str(self.answers)!r}, {module!r})\n__import__('os').chdir({str(self.folder)!r})"
        )
        try:
            await self.client.async_start_new_kernel_client()
            if error := await self._execute(code, SECONDS_TO_START):
                raise Stopped(error)
        except (RuntimeError, Stopped) as error:
            raise Stopped(f"got no working kernel ({error})") from None

    async def _run_cells(self) -> None:
        for number in range(len(self.cells)):
            if len(self.stopped) >= MOST_STOPS and number not in self.troubles:
                self.troubles[number] = f"was passed over, after {MOST_STOPS} cells had to be stopped"
                self.cells[number] = _definitions(self.cells[number])
            while True:
                try:
                    if error := await self._execute(self.cells[number], self.limits.seconds):
                        self.troubles.setdefault(number, error)
                    break
                except Stopped as stop:
                    # The functions of the cell may be sound, and later cells may need them.
                    again = number in self.stopped
                    self.cells[number] = "" if again else _definitions(self.cells[number])
                    self.troubles[number] = str(stop)
                    self.stopped.add(number)
                    if not isinstance(stop, _Interrupted):
                        raise _Lost from None

    async def _fetch(self, fallbacks: Mapping[str, str]) -> None:
        for task, expression in fallbacks.items():
            if expression and task not in self.unfetched and not (self.answers / task).exists():
                try:
                    code = f"{_COLLECTOR}.fetch({task!r}, {expression!r})"
                    if error := await self._execute(code, self.limits.seconds):
                        self.unfetched[task] = error
                except Stopped as stop:
                    self.unfetched[task] = str(stop)
                    if not isinstance(stop, _Interrupted):
                        raise _Lost from None

    async def _execute(self, code: str, seconds: float) -> str:
        """What the code raised, or "". Raises Stopped at a limit, as _Interrupted if the kernel lives on."""
        cell = new_code_cell(code.encode(errors="replace").decode())  # type: ignore[no-untyped-call]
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
        error = running.exception()
        if isinstance(error, CellExecutionError):
            return f"raised {error.ename}: {error.evalue[:200]}"
        if error:
            raise Stopped("ended its Python process")
        return ""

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
