"""What can be set and marked, a lesson or a problem sheet, and which of them a notebook is."""

import importlib
import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from gamekit.classroom.marking.reading import HandIn, hand_ins
from gamekit.classroom.running.notebooks import Notebook, read_notebook
from gamekit.classroom.sheets.sheet import SHEETS, Sheet, sheet_in
from gamekit.core.shipped import lesson_files
from gamekit.course.checking.task import Task


class Paper(NamedTuple):
    """A lesson, or its problem sheet."""

    number: int
    is_sheet: bool = False

    def __str__(self) -> str:
        return f"{'sheet' if self.is_sheet else 'lesson'} {self.number}"

    @property
    def module(self) -> str:
        """The module that holds its tasks. A sheet has none."""
        return "" if self.is_sheet else f"gamekit.course.lesson{self.number:02}"

    @property
    def file_name(self) -> str:
        """The name under which it is handed out."""
        return Sheet(self.number, "", {}).file_name if self.is_sheet else lesson_files()[self.number].name

    @property
    def tasks(self) -> dict[str, Task]:
        """A lesson's tasks by their names, in order."""
        parts = vars(importlib.import_module(self.module)) if self.module else {}
        return {name: part for name, part in parts.items() if isinstance(part, Task)}

    @property
    def titles(self) -> dict[str, str]:
        """The title of each task or problem by its name, in order."""
        if self.is_sheet:
            return {problem.name: problem.title for problem in SHEETS[self.number]}
        return {name: task.title for name, task in self.tasks.items()}

    def shipped(self, *, solved: bool = False) -> dict[str, HandIn]:
        """Where our own copy of a lesson hands in each answer."""
        return {} if self.is_sheet else _shipped(self.number, solved)


def paper_in(notebook: Notebook) -> Paper | None:
    """What the notebook is by its code, whatever it is called."""
    code = "\n".join(notebook.cells)
    sheet = sheet_in(code)
    if sheet:
        return Paper(sheet.lesson, True)
    if "problem_sheet(" in code:
        return None
    named = dict.fromkeys(map(int, re.findall(r"\blesson(\d\d)\b", code)))
    called = set(re.findall(r"(\w+)\.(?:check|answer)\(", code))
    # A student may borrow from another lesson, or delete the cell that imports this one.
    numbers = [number for number in named if number in lesson_files()]
    votes = Counter({n: len(called & Paper(n).titles.keys()) for n in numbers or lesson_files()})
    ((number, count),) = votes.most_common(1)
    return Paper(number) if count >= (1 if numbers else 3) else None


def paper_named(name: str) -> Paper | None:
    """What a file is by its name, which may have gained something, as in "ann_02-problem-sheet (1).ipynb"."""
    papers = [*map(Paper, lesson_files()), *(Paper(number, True) for number in SHEETS)]
    return next((p for p in papers if p.file_name.removesuffix(".ipynb") in name.lower()), None)


def lesson_notebook(number: int, *, solved: bool) -> Notebook:
    """Our own copy of a lesson."""
    path = lesson_files()[number]
    return read_notebook(path.parent / "solutions" / path.name if solved else path)


@cache
def _shipped(number: int, solved: bool) -> dict[str, HandIn]:
    return hand_ins(lesson_notebook(number, solved=solved), Paper(number).titles)
