"""One student's sheet: as a line of text, as the teacher marks it, and as the student works on it."""

import base64
import json
import re
import zlib
from collections import ChainMap
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random
from types import SimpleNamespace

from gamekit.classroom.sheets import (
    design_problems,
    farm_problems,
    garden_problems,
    graph_problems,
    search_problems,
)
from gamekit.classroom.sheets.problem import Given, QuestionMaker
from gamekit.core.errors import InputError
from gamekit.course.checking.question import Question

_MODULES = (garden_problems, farm_problems, search_problems, design_problems, graph_problems)
SHEETS: dict[int, tuple[QuestionMaker, ...]] = dict(
    sorted(ChainMap(*(module.SHEETS for module in _MODULES)).items())
)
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
    def questions(self) -> dict[str, Question]:
        """Its problems by name, with their solutions. Raises InputError if the positions make none."""
        try:
            return {maker.name: maker.question(self.givens[maker.name]) for maker in SHEETS[self.lesson]}
        except Exception as error:
            raise InputError(_CHANGED) from error


def sheet_in(text: str) -> Sheet | None:
    """The first sheet whose code stands undamaged in a text, such as a notebook's cells."""
    for code in _CODE.findall(text):
        with suppress(InputError):
            return Sheet.from_code(code)
    return None


def problem_sheet(code: str) -> SimpleNamespace:
    """Open the sheet that `gamekit handout` made for you. Each problem is an attribute of the result.

    A problem's `.picture` draws it, `.position` is for your code, and `.answer(...)` hands in.
    """
    questions = Sheet.from_code(code).questions
    return SimpleNamespace(**{name: question.without_its_answer() for name, question in questions.items()})
