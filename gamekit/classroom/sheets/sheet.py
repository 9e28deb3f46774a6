"""One student's sheet: as a line of text, as the teacher marks it, and as the student works on it."""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random
from types import SimpleNamespace
from typing import Any, NamedTuple

from gamekit.classroom.authoring.stand_in import MarkedLater
from gamekit.classroom.sheets import design_problems as design
from gamekit.classroom.sheets import directed_problems as directed
from gamekit.classroom.sheets import farm_problems as farm
from gamekit.classroom.sheets import function
from gamekit.classroom.sheets import garden_problems as garden
from gamekit.classroom.sheets import graph_problems as graph
from gamekit.classroom.sheets import search_problems as search
from gamekit.classroom.sheets.function import coded
from gamekit.classroom.sheets.problem import Given, QuestionMaker
from gamekit.core.errors import InputError, quoted
from gamekit.course.checking.question import Question
from gamekit.course.checking.task import Task

SHEETS: dict[int, tuple[QuestionMaker, ...]] = {
    1: (coded(garden.moves), garden.gardener, garden.bonuses),
    2: (coded(garden.components), garden.steps, garden.one_tile),
    3: (garden.costs, garden.trunk, coded(garden.group)),
    5: (farm.sites, farm.score, coded(farm.herds)),
    6: (farm.distances, coded(farm.dry), farm.towers),
    7: (coded(farm.flow), farm.push, farm.proof),
    9: (coded(search.turn), search.worlds, search.weight),
    10: (design.unfair, coded(design.convincing), design.alarm),
    11: (design.ladder, coded(design.dominated), design.niche),
    12: (coded(design.slope), design.confounded, design.price),
    13: (coded(design.paired), design.undecided, design.curse),
    14: (graph.way, coded(graph.visits), graph.guided),
    15: (graph.needed, graph.lows, coded(graph.tree)),
    16: (graph.augmenting, coded(graph.matching), graph.crowd),
    17: (search.fork, coded(search.minimax), search.pruning),
    18: (coded(search.gamble), design.unfair, design.convincing),
    19: (coded(directed.bargain), directed.rounds, directed.profit),
    20: (directed.finishing, directed.forwards, coded(directed.strong)),
    21: (garden.costs, coded(search.schedule), search.turn),
}
"""The problems of each lesson that has a sheet."""
MOST_BYTES = 20_000
MOST_BYTES_OF_A_CLASS = 5_000_000
_CHANGED = "the code of this sheet was changed. Undo that, or ask your teacher for a new copy."
_CODE = re.compile(r"sheet-2-[0-9A-Za-z_=-]+")
_CLASS_CODE = re.compile(r"class-3-[0-9A-Za-z_=-]+")
_TYPED_ID = re.compile(r"""^my_id *= *["']?([^"'#\n]*)""", re.MULTILINE)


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
        givens = {problem.name: problem.draw(rng) for problem in SHEETS[lesson]}
        givens[function.NAME] = [problem.name for problem in SHEETS[lesson] if problem.as_function]
        return cls(lesson, owner, givens)

    @classmethod
    def from_code(cls, code: str) -> "Sheet":
        """The sheet with this code. Raises InputError if it is none."""
        match _unpacked(code, "sheet-2-", MOST_BYTES):
            case [int(lesson), str(owner), dict(givens)] if lesson in SHEETS:
                return cls(lesson, owner, givens)
        raise InputError(_CHANGED)

    @property
    def code(self) -> str:
        """The sheet as one word."""
        return _packed("sheet-2-", [self.lesson, self.owner, self.givens])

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

    @property
    def as_function(self) -> str:
        """The name of the problem that must also be solved by a function. Older sheets have none: ""."""
        (name,) = (problem.name for problem in SHEETS[self.lesson] if problem.as_function)
        return name if function.NAME in self.givens else ""

    def tasks(self) -> dict[str, Task]:
        """All that is marked: the questions, and the function."""
        tasks: dict[str, Task] = dict(self.questions)
        for maker in SHEETS[self.lesson]:
            if maker.name == self.as_function:
                tasks[function.NAME] = function.as_exercise(maker, self.questions[maker.name])
        return tasks


class ClassSheets(NamedTuple):
    """Everybody's positions for one lesson, in one file. It holds no name, and of each id only a digest."""

    lesson: int
    givens: list[dict[str, Given]]
    places: dict[str, int]

    @classmethod
    def of(cls, sheets: Sequence[tuple[Iterable[str], Sheet]]) -> "ClassSheets":
        """From each sheet, with the ids that open it."""
        places = {_digest(id): place for place, (ids, _) in enumerate(sheets) for id in ids}
        return cls(sheets[0][1].lesson, [sheet.givens for _, sheet in sheets], places)

    @classmethod
    def from_code(cls, code: str) -> "ClassSheets":
        """The sheets with this code. Raises InputError if it is none."""
        match _unpacked(code, "class-3-", MOST_BYTES_OF_A_CLASS):
            case [int(lesson), list(givens), dict(places)] if lesson in SHEETS:
                return cls(lesson, givens, places)
        raise InputError(_CHANGED)

    @property
    def code(self) -> str:
        """The sheets as one word."""
        return _packed("class-3-", list(self))

    def sheet_of(self, id: object) -> Sheet | None:
        """The sheet that this id opens."""
        with suppress(LookupError, TypeError, ValueError):
            return Sheet(self.lesson, "", dict(self.givens[self.places[_digest(id)]]))
        return None


def class_sheets_in(text: str) -> ClassSheets | None:
    """The first whose code stands undamaged in a text, such as a notebook's cells."""
    for code in _CLASS_CODE.findall(text):
        with suppress(InputError):
            return ClassSheets.from_code(code)
    return None


def sheet_in(text: str) -> Sheet | None:
    """The first sheet whose code stands undamaged in a text, or which the id that is typed there opens."""
    for code in _CODE.findall(text):
        with suppress(InputError):
            return Sheet.from_code(code)
    everyone = class_sheets_in(text)
    opened = map(everyone.sheet_of, reversed(_TYPED_ID.findall(text))) if everyone else ()
    return next(filter(None, opened), None)


def problem_sheet(code: str, id: object = None) -> SimpleNamespace:
    """Open the sheet that `gamekit handout` made for you. Each problem is an attribute of the result.

    A problem's `.picture` draws it, `.position` is for your code, and `.answer(...)` hands in.
    In a file for the whole class, your `id` says which problems are yours.
    """
    sheet = Sheet.from_code(code) if id is None else ClassSheets.from_code(code).sheet_of(id)
    if not sheet:
        fault = "Type your id" if id in ("", ...) else f"No sheet was made for {quoted(id)}. Check your id"
        raise InputError(
            f"{fault} in `my_id` above, and run both cells again. If that fails, ask your teacher."
        )
    tasks: dict[str, Task] = {name: each.without_its_answer() for name, each in sheet.questions.items()}
    if sheet.as_function:
        tasks[function.NAME] = MarkedLater(function.TITLE)
    return SimpleNamespace(**tasks)


def show_problem(problem: Question) -> None:
    """Show what a problem of your sheet asks."""
    from IPython.display import Markdown, display

    display(Markdown(wording(problem)))  # type: ignore[no-untyped-call]


def wording(problem: Question) -> str:
    """What a problem asks, and in which form, as Markdown."""
    return problem.text.strip() + ("" if problem.clicks else f"\n\nAnswer with {problem.shape.name}.")


def _digest(id: object) -> str:
    """Case and spaces do not count, nor leading zeros, which a spreadsheet drops."""
    typed = "".join(str(id).casefold().split()).lstrip("0")
    return hashlib.sha256(typed.encode(errors="replace")).hexdigest()[:12]


def _packed(prefix: str, data: object) -> str:
    text = json.dumps(data, separators=(",", ":"))
    return prefix + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


def _unpacked(code: str, prefix: str, most: int) -> Any:
    """The data, or None if the code is damaged."""
    with suppress(zlib.error, ValueError, TypeError, AttributeError, RecursionError):
        unpacker = zlib.decompressobj()
        data = json.loads(unpacker.decompress(base64.urlsafe_b64decode(code.removeprefix(prefix)), most))
        return data if unpacker.eof else None
    return None
