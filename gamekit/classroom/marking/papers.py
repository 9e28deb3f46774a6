"""What can be set and marked, a lesson or a problem sheet, and which of them a notebook is."""

import importlib
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.authoring.own_lesson import OwnLesson
from gamekit.classroom.authoring.student_copy import student_cells
from gamekit.classroom.marking.reading import HandIn, hand_ins
from gamekit.classroom.running.notebooks import Notebook, read_notebook
from gamekit.classroom.sheets import function
from gamekit.classroom.sheets.sheet import SHEETS, Sheet, class_sheets_in, sheet_in
from gamekit.core.shipped import lesson_files
from gamekit.course.checking.progress import tasks_of
from gamekit.course.checking.task import Task

OWN = 1000
"""The teacher's own lessons are numbered from here."""


class Paper(NamedTuple):
    """A lesson of ours, its problem sheet, or a lesson of the teacher's."""

    number: int
    is_sheet: bool = False
    own: OwnLesson | None = None

    def __str__(self) -> str:
        if self.own:
            return self.own.path.stem
        return f"{'sheet' if self.is_sheet else 'lesson'} {self.number}"

    @property
    def module(self) -> str:
        """The module that holds its tasks. Only our lessons have one."""
        return "" if self.is_sheet or self.own else f"gamekit.course.lesson{self.number:02}"

    @property
    def file_name(self) -> str:
        """The name under which it is handed out."""
        if self.own:
            return self.own.file_name
        return Sheet(self.number, "", {}).file_name if self.is_sheet else lesson_files()[self.number].name

    @property
    def tasks(self) -> dict[str, Task]:
        """A lesson's tasks by their names, in order."""
        if self.own:
            return self.own.tasks
        return tasks_of(importlib.import_module(self.module)) if self.module else {}

    @property
    def titles(self) -> dict[str, str]:
        """The title of each task or problem by its name, in order."""
        if self.is_sheet:
            titles = {problem.name: problem.title for problem in SHEETS[self.number]}
            return titles | {function.NAME: function.TITLE}
        return {name: task.title for name, task in self.tasks.items()}

    @property
    def points(self) -> dict[str, float]:
        """What each task is worth, unless the teacher says otherwise."""
        tasks = self.tasks
        return {name: tasks[name].points if name in tasks else 1 for name in self.titles}

    def shipped(self, *, solved: bool = False) -> dict[str, HandIn]:
        """Where our own copy of a lesson hands in each answer."""
        return {} if self.is_sheet else _shipped(self, solved)


def paper_in(notebook: Notebook, own: Sequence[Paper] = ()) -> Paper | None:
    """What the notebook is by its code, whatever it is called. `own` are the teacher's lessons."""
    code = "\n".join(notebook.cells)
    sheet = class_sheets_in(code) or sheet_in(code)
    if sheet:
        return Paper(sheet.lesson, True)
    shares = {paper: _share_of_titles(paper, code) for paper in own}
    if any(share >= 0.5 for share in shares.values()):
        return max(shares, key=shares.__getitem__)
    if "problem_sheet(" in code:
        return None
    named = dict.fromkeys(map(int, re.findall(r"\blesson(\d\d)\b", code)))
    called = set(re.findall(r"(\w+)\.(?:check|answer)\(", code))
    # A student may borrow from another lesson, or delete the cell that imports this one.
    numbers = [number for number in named if number in lesson_files()]
    votes = Counter({n: len(called & Paper(n).titles.keys()) for n in numbers or lesson_files()})
    ((number, count),) = votes.most_common(1)
    return Paper(number) if count >= (1 if numbers else 3) else None


def _share_of_titles(paper: Paper, code: str) -> float:
    titles = paper.titles.values()
    return sum(repr(title) in code or f'"{title}"' in code for title in titles) / len(titles)


def all_papers(own: Sequence[Paper] = ()) -> list[Paper]:
    """Ours, and then these."""
    return [*map(Paper, lesson_files()), *(Paper(number, True) for number in SHEETS), *own]


def paper_named(name: str, own: Sequence[Paper] = ()) -> Paper | None:
    """What a file is by its name, which may have gained something, as in "ann_02-problem-sheet (1).ipynb"."""
    papers = [paper for paper in all_papers(own) if Path(paper.file_name).stem.lower() in name.lower()]
    return max(papers, key=lambda paper: len(paper.file_name), default=None)


def lesson_notebook(number: int, *, solved: bool) -> Notebook:
    """Our own copy of a lesson."""
    path = lesson_files()[number]
    return read_notebook(path.parent / "solutions" / path.name if solved else path)


@cache
def _shipped(paper: Paper, solved: bool) -> dict[str, HandIn]:
    if not paper.own:
        return hand_ins(lesson_notebook(paper.number, solved=solved), paper.titles)
    copy = paper.own.solution
    return hand_ins(copy if solved else copy._replace(cells=student_cells(paper.own)), paper.titles)
