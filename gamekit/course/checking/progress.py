"""How far a student has come in a lesson."""

from dataclasses import dataclass
from html import escape
from types import ModuleType

from gamekit.core.drawing import svg
from gamekit.course.checking.task import Task
from gamekit.course.checking.verdict import Status, boxed, chip


@dataclass(frozen=True, repr=False)
class Progress:
    statuses: tuple[tuple[str, Status], ...]
    """The title of each task, and how its last check went."""

    def assert_complete(self) -> None:
        if left := [f"{title}: {status}" for title, status in self.statuses if status is not Status.PASSED]:
            raise AssertionError("; ".join(left))

    def __str__(self) -> str:
        passed = sum(status is Status.PASSED for _, status in self.statuses)
        return f"{passed} of {len(self.statuses)} done"

    def __repr__(self) -> str:
        return "\n".join([str(self), *(f"{title}: {status}" for title, status in self.statuses)])

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<div>{escape(title)}</div><div>{chip(status)}</div>" for title, status in self.statuses
        )
        style = "display:grid;grid-template-columns:auto auto;justify-content:start;gap:3px 16px"
        return boxed(svg.CHOICE, f"<b>{self}</b>", f'<div style="{style}">{rows}</div>')


def tasks_of(lesson: ModuleType) -> list[Task]:
    return [task for task in vars(lesson).values() if isinstance(task, Task)]


def progress(lesson: ModuleType) -> Progress:
    """The exercises and questions of a lesson, and how the last check of each went."""
    return Progress(tuple((task.title, task.status) for task in tasks_of(lesson)))
