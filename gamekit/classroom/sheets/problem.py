"""Making questions for a sheet: as many different ones of a kind as are needed, and all equally hard."""

import json
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from gamekit.course.checking.question import Question

MOST_DRAWS = 50_000
LETTERS = "ABCDEFGHIJKLMNOP"

Given = Sequence[Any]
"""All that differs from student to student, as JSON data. It holds no answer."""


class QuestionMaker(NamedTuple):
    """How to draw questions of one kind, and what makes them equally hard."""

    name: str
    title: str
    invent: Callable[[Random], Given]
    """Draws a candidate. All candidates have the same size."""
    pose: Callable[..., Question | None]
    """`pose(*given)` words and solves it, or returns None if it makes no good problem."""
    effort: tuple[int, int]
    """The least and the most that is handed out."""
    unit: str
    """What the effort counts."""
    as_function: bool = False
    """Whether the sheet also asks for a function that solves it."""

    def draw(self, rng: Random) -> Given:
        """A candidate that `is_fair`."""
        for _ in range(MOST_DRAWS):
            given: Given = json.loads(json.dumps(self.invent(rng)))
            question = self.pose(*given)
            if question and self.is_fair(question):
                return given
        raise RuntimeError(f"no candidate for {self.title!r} is fit to hand out")

    def question(self, given: Given) -> Question:
        """The question that `draw` gave these data for. Raises ValueError if they make none."""
        question = self.pose(*given)
        if not question:
            raise ValueError(f"these data make no question for {self.title!r}")
        question.title, question.start = self.title, json.dumps(given)
        if question.drawing:
            question.picture = question.drawing([], None)
        if question.position is None:
            question.position = question.drawing.position if question.drawing else tuple(given)
        return question

    def is_fair(self, question: Question) -> bool:
        """Whether its effort is in range, and the tempting shortcut fails on it."""
        in_range = self.effort[0] <= question.effort <= self.effort[1]
        return in_range and bool(question.what_is_wrong(question.shape.read(question.tempting)))


def problem(
    title: str, invent: Callable[[Random], Given], least: int = 0, most: int = 0, unit: str = ""
) -> Callable[[Callable[..., Question | None]], QuestionMaker]:
    """Make a `QuestionMaker` of the function that poses a problem. Students type that function's name.

    It needs no range of effort if all its candidates are as much work.
    """
    return lambda pose: QuestionMaker(pose.__name__, title, invent, pose, (least, most), unit)


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """A Markdown table, set off from the text around it."""
    lines = [list(map(str, row)) for row in (header, *rows)]
    lines.insert(1, ["--:"] * len(lines[0]))
    return "\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines) + "\n"


def columns(headings: Iterable[object], entries: Iterable[Iterable[object]]) -> str:
    """A table with a column for each entry, and the headings down its left side."""
    header, *rows = zip(headings, *entries, strict=True)
    return table(header, rows)


def lettered(rows: Iterable[Iterable[object]]) -> list[list[object]]:
    """The rows with A before the first, B before the second, and so on."""
    return [[letter, *row] for letter, row in zip(LETTERS, rows, strict=False)]


def numbers(rng: Random, rows: int, columns: int, low: int, high: int) -> list[list[int]]:
    """Rows of random whole numbers."""
    return [[rng.randint(low, high) for _ in range(columns)] for _ in range(rows)]
