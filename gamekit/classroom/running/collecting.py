"""Running a notebook to collect its answers. After a loop or a crash it runs again without that line."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from gamekit.classroom.running.limits import Limits, Stopped
from gamekit.classroom.running.notebooks import Notebook
from gamekit.classroom.running.parcels import MOST_BYTES
from gamekit.classroom.running.worker import SECONDS_TO_START, Raised, Worker
from gamekit.core.kept_work import VARIABLE

MOST_STOPS = 6
"""After so many stops, only the definitions of the remaining cells are run. After twice as many, nothing."""


class Collected(NamedTuple):
    """What running a notebook has yielded."""

    parcels: dict[str, list[bytes]]
    """Each answer by its task's name, for `parcels.unpacked`.

    A function may come twice: as the notebook leaves it at its end, and as it was at its check.
    """
    troubles: dict[int, str]
    """For each code cell that did not reach its end, counted from 0: "raised NameError: ..."."""
    unfetched: dict[str, str]
    """For each fallback that gave no answer, what happened when it was tried."""
    stopped: set[int]
    """The cells among the troubles that passed a limit or ended the process."""


def collect(
    notebook: Notebook,
    folder: Path,
    fallbacks: Mapping[str, str],
    limits: Limits,
    module: str,
    titles: Mapping[str, str],
    without_solvers: bool = False,
) -> Collected:
    """Run the notebook in a worker. Raises Stopped or Raised only if the worker does not start.

    Args:
        notebook: The student's notebook.
        folder: The working directory: a scratch copy of the folder that holds the notebook.
        fallbacks: For each task, the expression that gives its answer when the notebook has run.
        limits: For each cell.
        module: The name of the module whose tasks count, or "" if the notebook makes them itself.
        titles: The title of each task that counts, by its name.
        without_solvers: A statement that calls one of the installed solvers fails.
    """
    variables = {VARIABLE: str(folder / notebook.path.name)}
    with (
        TemporaryDirectory(prefix="gamekit-answers-", ignore_cleanup_errors=True) as name,
        Worker(f"{__package__}.cells", folder, limits, variables, [Path(name)]) as worker,
    ):
        answers, run = Path(name), _Run(worker, limits.seconds)
        while not worker.is_running:
            worker.ask("open", answers, module, titles, without_solvers, seconds=SECONDS_TO_START)
            try:
                for number, source in enumerate(notebook.cells):
                    run.cell(number, source)
                for task, expression in fallbacks.items():
                    run.fetch(task, expression)
            except Stopped:
                continue
        worker.close()
        parcels = {}
        for task in fallbacks:
            files = [file for file in (answers / f"{task}.last", answers / task) if _is_parcel(file)]
            if files:
                parcels[task] = list(dict.fromkeys(file.read_bytes() for file in files))
        return Collected(parcels, run.troubles, run.unfetched, {number for number, _ in run.stops})


def _is_parcel(file: Path) -> bool:
    """The student's code could write there, and a link would be followed with the teacher's rights."""
    return not file.is_symlink() and file.is_file() and file.stat().st_size <= MOST_BYTES


class _Run:
    """What is remembered from one attempt at a notebook to the next."""

    def __init__(self, worker: Worker, seconds: float) -> None:
        self._worker, self._seconds = worker, seconds
        self.stops: list[tuple[int, object]] = []
        """The cell and the request of each stop. No such request is made again."""
        self.troubles: dict[int, str] = {}
        self.unfetched: dict[str, str] = {}

    def cell(self, number: int, source: str) -> None:
        """Run a cell, and go on after an error in one of its statements. Raises Stopped."""
        stops_so_far = sum(cell <= number for cell, _ in self.stops)
        if stops_so_far >= MOST_STOPS:
            self.troubles.setdefault(number, f"was passed over, after {MOST_STOPS} others were stopped")
        if stops_so_far >= 2 * MOST_STOPS:
            return
        self._used = 0.0
        definitions = self._ask(number, "begin", number, source)
        for place, is_definition in enumerate(definitions or ()):
            if is_definition or stops_so_far < MOST_STOPS:
                self._ask(number, "run", place)
        self._ask(number, "end")

    def fetch(self, task: str, expression: str) -> None:
        """Hand in the value of an expression, unless that has failed before. Raises Stopped."""
        try:
            if task not in self.unfetched:
                self._worker.ask("fetch", task, expression, seconds=self._seconds)
        except Raised as error:
            self.unfetched[task] = str(error)
        except Stopped as stop:
            self.unfetched[task] = str(stop)
            raise

    def _ask(self, cell: int, *request: Any) -> Any:
        if (cell, request) in self.stops:
            return None
        try:
            return self._worker.ask(*request, seconds=self._seconds, used=self._used)
        except Raised as error:
            waited = "EOF when reading a line" in str(error)
            self.troubles.setdefault(
                cell, "waited for input(), which nobody answers" if waited else str(error)
            )
            return None
        except Stopped as stop:
            self.troubles[cell] = str(stop)
            self.stops.append((cell, request))
            raise
        finally:
            self._used = self._worker.used
