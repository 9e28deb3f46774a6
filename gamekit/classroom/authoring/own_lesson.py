"""Reading a teacher's lesson, and running it to get its tasks. It is the teacher's code, and is trusted."""

import io
import linecache
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gamekit.classroom.authoring.markers import solved
from gamekit.classroom.running.notebooks import Notebook
from gamekit.core.errors import InputError, quoted
from gamekit.core.outputs import PathLike
from gamekit.core.watchdog import described
from gamekit.course.checking.task import Task

SUFFIXES = (".ipynb", ".py")
MOST_POINTS = 10_000


@dataclass(frozen=True, eq=False)
class OwnLesson:
    """A notebook or a script that defines tasks, and has their solutions in it."""

    path: Path
    cells: list[Any]
    """As nbformat gives them."""
    tasks: dict[str, Task]

    @property
    def file_name(self) -> str:
        """That of the student's copy."""
        return f"{self.path.stem}.ipynb"

    @property
    def solution(self) -> Notebook:
        """Its code."""
        return Notebook(self.path, tuple(c.source for c in self.cells if c.cell_type == "code"))


def read_own_lesson(file: PathLike) -> OwnLesson:
    """Run the lesson in this file. Raises InputError if it fails, or has no task."""
    import jupytext  # slow to import

    path = Path(file).expanduser().resolve()
    if path.suffix.lower() not in SUFFIXES or not path.is_file():
        raise InputError(f"{file} is no lesson. Name a number, or an .ipynb or .py file of yours.")
    try:
        text = path.read_text(encoding="utf-8-sig")
        cells = jupytext.reads(text, fmt=path.suffix.lower().lstrip(".")).cells
    except Exception as error:  # Each of the libraries beneath has errors of its own.
        raise InputError(f"{path.name} cannot be read: {error}") from None
    tasks: dict[str, Task] = {}
    for name, value in _run(path, [cell.source for cell in cells if cell.cell_type == "code"]).items():
        if isinstance(value, Task) and value not in tasks.values():
            if not value.title or value.title in (task.title for task in tasks.values()):
                raise InputError(f"{path.name}: the task {quoted(name)} needs a title of its own.")
            check_points(name, value.points)
            tasks[name] = value
    if not tasks:
        raise InputError(f"{path.name} defines no task. Write one as in: size = Exercise(...)")
    return OwnLesson(path, cells, tasks)


def check_points(task: str, points: object) -> None:
    """Raise InputError unless a task can be worth this."""
    if not (isinstance(points, int | float) and 0 <= points <= MOST_POINTS):
        raise InputError(f"{quoted(task)}: points must be from 0 to {MOST_POINTS:,}, not {quoted(points)}.")


def _run(path: Path, cells: list[str]) -> dict[str, Any]:
    """The names that the code defines. Its module cannot be imported, so its functions travel by value."""
    from IPython.core.inputtransformer2 import TransformerManager

    names: dict[str, Any] = {"__name__": "__main__", "display": print, "get_ipython": _NoShell}
    for number, source in enumerate(cells, 1):
        code = TransformerManager().transform_cell(solved(source))  # type: ignore[no-untyped-call]
        file = f"<{path.name}, cell {number}>"
        linecache.cache[file] = (len(code), 0.0, code.splitlines(keepends=True), file)
        try:
            with redirect_stdout(io.StringIO()):
                exec(compile(code, file, "exec"), names)
        except Exception as error:
            raise InputError(f"{path.name}: code cell {number} raised {described(error)}") from None
    return names


class _NoShell:
    """Magics and shell commands, such as `%pip install`, do nothing."""

    def __getattr__(self, name: str) -> Any:
        return lambda *arguments: None
