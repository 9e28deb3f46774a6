"""One student's sheet: as a line of text, as the teacher marks it, and as the student works on it."""

import base64
import json
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from html import escape
from random import Random
from types import SimpleNamespace
from typing import Any

from gamekit.classroom.sheets import (
    design_problems,
    farm_problems,
    garden_problems,
    graph_problems,
    search_problems,
)
from gamekit.classroom.sheets.drawings import Drawing
from gamekit.classroom.sheets.forms import Form
from gamekit.classroom.sheets.problem import Given, Posed, Problem
from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Picture
from gamekit.core.errors import InputError
from gamekit.course.checking.task import Mistake, Task
from gamekit.course.checking.verdict import Exhibit, Status, Verdict, boxed, paragraph

_MODULES = (garden_problems, farm_problems, search_problems, design_problems, graph_problems)
SHEETS: dict[int, tuple[Problem, ...]] = dict(sorted(s for module in _MODULES for s in module.SHEETS.items()))
"""The problems of each lesson that has a sheet."""
MOST_BYTES = 20_000
_CHANGED = "the code of this sheet was changed. Undo that, or ask your teacher for a new copy."
_CODE = re.compile(r"sheet-2-[0-9A-Za-z_=-]+")


@dataclass(frozen=True)
class Sheet:
    """The positions that one student got for one lesson. It holds no seed, so it outlasts a new Python."""

    lesson: int
    owner: str
    """The name of the folder that it was handed out in."""
    givens: dict[str, Given]

    @classmethod
    def draw(cls, lesson: int, owner: str, rng: Random) -> "Sheet":
        """A new sheet."""
        return cls(lesson, owner, {problem.name: problem.draw(rng) for problem in SHEETS[lesson]})

    @classmethod
    def from_code(cls, code: str) -> "Sheet":
        """The sheet with this code. Raises InputError if it is none."""
        try:
            packed = base64.urlsafe_b64decode(code.removeprefix("sheet-2-"))
            unpacker = zlib.decompressobj()
            lesson, owner, givens = json.loads(unpacker.decompress(packed, MOST_BYTES))
            if unpacker.eof and lesson in SHEETS and isinstance(owner, str) and isinstance(givens, dict):
                return cls(lesson, owner, givens)
        except (zlib.error, ValueError, TypeError, AttributeError, RecursionError):
            pass
        raise InputError(_CHANGED)

    @property
    def code(self) -> str:
        """The sheet as one word."""
        text = json.dumps([self.lesson, self.owner, self.givens], separators=(",", ":"))
        return "sheet-2-" + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()

    @property
    def file_name(self) -> str:
        """That of its notebook."""
        return f"{self.lesson:02}-problem-sheet.ipynb"

    @cached_property
    def posed(self) -> dict[Problem, Posed]:
        """Its problems, with their solutions. Raises InputError if the positions make none."""
        try:
            posed = {problem: problem.pose(*self.givens[problem.name]) for problem in SHEETS[self.lesson]}
        except Exception as error:
            raise InputError(_CHANGED) from error
        if not all(posed.values()):
            raise InputError(_CHANGED)
        return {problem: each for problem, each in posed.items() if each}


def sheet_in(text: str) -> Sheet | None:
    """The first sheet whose code stands undamaged in a text, such as a notebook's cells."""
    for code in _CODE.findall(text):
        with suppress(InputError):
            return Sheet.from_code(code)
    return None


def mark(title: str, posed: Posed, answer: Any) -> Verdict:
    """The teacher's verdict on an answer. One that is `...` or empty was not attempted."""
    try:
        if (value := _read(posed.form, answer)) is None:
            status, words = Status.NOT_ATTEMPTED, "No answer was given."
        elif words := posed.what_is_wrong(value):
            status = Status.FAILED
        else:
            return Verdict(title, Status.PASSED, "")
    except Mistake as mistake:
        status, words = Status.FAILED, str(mistake)
    exhibits = [Exhibit(picture=picture)] if (picture := posed.picture()) else []
    return Verdict(title, status, words, exhibits=exhibits, folded=[("Show the answer", posed.solution)])


def _read(form: Form, answer: Any) -> Any:
    """An answer in its plain form, or None if it is blank. Raises Mistake if it has another form."""
    if answer is ... or (isinstance(answer, str | list | tuple | set) and not answer):
        return None
    try:
        return form.read(answer)
    except (TypeError, ValueError, OverflowError):
        raise Mistake(f"Answer with {form.wanted}.") from None


class Receipt(Verdict):
    """Says what was understood, and not whether it is right."""

    def __repr__(self) -> str:
        return f"{self.title}: {self.message}"

    def _repr_html_(self) -> str:
        return boxed(svg.CHOICE, paragraph(self.message, f"<b>{escape(self.title)}:</b> "))


@dataclass(eq=False, repr=False, kw_only=True)
class SheetTask(Task):
    """A problem on your sheet. `.picture` draws it, `.position` is for your code, `.answer(...)` hands in."""

    name: str
    form: Form
    position: Any
    drawing: Drawing | None
    clicks: str
    start: str
    """Tells this position from any other, so that clicks made on another are not taken for it."""

    @property
    def picture(self) -> Picture | None:
        """Its drawing, if it has one."""
        return self.drawing([], None) if self.drawing else None

    def answer(self, *value: Any) -> Verdict:
        """Hand in an answer. You are told how it was read; your teacher's marking tells if it is right."""
        return self.check(value[0] if len(value) == 1 else value)

    def _judge(self, answer: Any, seed: int | str | None) -> Verdict:
        try:
            value = _read(self.form, answer)
        except Mistake as mistake:
            return Verdict(self.title, Status.FAILED, str(mistake))
        if value is None:
            todo = "Click in the picture above" if self.clicks else "Put your answer between the brackets"
            return Verdict(self.title, Status.NOT_ATTEMPTED, f"{todo}, then run this cell again.")
        words = f"Your answer is {self.form.write(value)}. Save the notebook to keep it."
        return Receipt(self.title, Status.NOT_ATTEMPTED, words)


def problem_sheet(code: str) -> SimpleNamespace:
    """Open the sheet that `gamekit handout` made for you. Each problem is an attribute of the result."""
    sheet = Sheet.from_code(code)
    tasks = [
        SheetTask(
            problem.title,
            name=problem.name,
            form=posed.form,
            position=posed.position,
            drawing=posed.drawing,
            clicks=posed.clicks,
            start=json.dumps(sheet.givens[problem.name]),
        )
        for problem, posed in sheet.posed.items()
    ]
    return SimpleNamespace(**{task.name: task for task in tasks})
