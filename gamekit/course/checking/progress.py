"""How far a student has come in a lesson. The notebook keeps it, in the cells that import the course."""

from dataclasses import dataclass
from types import ModuleType

from gamekit.core import kept_work
from gamekit.core.drawing import svg
from gamekit.core.templates import render
from gamekit.course.checking.task import OBSERVERS, Task
from gamekit.course.checking.verdict import Status, Verdict

_KEY = "check: "

_earlier: dict[str, Status] = {}
"""By title, how the tasks stood when an earlier kernel last checked them."""
_checked: set[str] = set()


@dataclass(frozen=True, repr=False)
class Progress:
    """What `progress` returns. It shows as a table, and `str` gives "3 of 8 done"."""

    statuses: tuple[tuple[str, Status], ...]
    """The title of each task, and how its last check went."""
    remembered: int = 0
    """How many of them were last checked before the kernel started."""

    def assert_complete(self) -> None:
        """Raise AssertionError, naming what is left, unless every task is passed."""
        left = [f"{title}: {status}" for title, status in self.statuses if status is not Status.PASSED]
        if left:
            raise AssertionError("; ".join(left))

    def __str__(self) -> str:
        passed = sum(status is Status.PASSED for _, status in self.statuses)
        return f"{passed} of {len(self.statuses)} done"

    def __repr__(self) -> str:
        return "\n".join([str(self), *(f"{title}: {status}" for title, status in self.statuses)])

    def _repr_html_(self) -> str:
        return render("gamekit.course", "progress", progress=self, colour=svg.CHOICE)


def tasks_of(lesson: ModuleType) -> dict[str, Task]:
    """The exercises, puzzles and questions in a lesson's module, by name and in their order."""
    return {name: task for name, task in vars(lesson).items() if isinstance(task, Task)}


def progress(lesson: ModuleType) -> Progress:
    """Return how the last check of each task in a lesson's module went, also before a restart.

    >>> from gamekit.course import lesson02
    >>> len(progress(lesson02).statuses)
    8
    """
    _recall()
    tasks = tasks_of(lesson).values()
    earlier = {t.title: _earlier[t.title] for t in tasks if t.title in _earlier and t.title not in _checked}
    return Progress(tuple((task.title, earlier.get(task.title, task.status)) for task in tasks), len(earlier))


def _recall() -> None:
    for name, status in kept_work.running_cell().kept.items():
        if name.startswith(_KEY) and status in (Status.PASSED, Status.FAILED):
            _earlier[name.removeprefix(_KEY)] = Status(status)


def _keep(task: Task, _answer: object, verdict: Verdict) -> None:
    _checked.add(task.title)
    if kept_work.running_cell().cell:
        status = None if verdict.status is Status.NOT_ATTEMPTED else verdict.status.value
        kept_work.write(kept_work.COURSE_CELLS, _KEY + task.title, status)


OBSERVERS.append(_keep)
_recall()  # The cell that is importing the course is one that holds the progress.
