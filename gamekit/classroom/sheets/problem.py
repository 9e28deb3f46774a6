"""A kind of problem, from which any number of equally hard ones are drawn."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from gamekit.classroom.sheets.drawings import Drawing
from gamekit.classroom.sheets.forms import NUMBER, Form
from gamekit.core.drawing.svg import Picture

MOST_DRAWS = 50_000
LETTERS = "ABCDEFGHIJKLMNOP"

Given = Sequence[Any]
"""All that differs from student to student, as JSON data. It holds no answer."""


@dataclass(frozen=True, kw_only=True)
class Posed:
    """One student's problem, with its solution."""

    text: str
    """Markdown."""
    answer: Any
    """One right answer."""
    why: str
    """For the key and the feedback."""
    effort: int
    """How much work it is, in the unit that its `Problem` names."""
    tempting: Any
    """What a likely shortcut gives. Only problems on which that is wrong are handed out."""
    form: Form = NUMBER
    tolerance: float = 1e-9
    fault: Callable[[Any], str] | None = None
    """Where several answers are right: says what is wrong with one, or returns ""."""
    position: Any = None
    """What the student's code can work with: a garden, a farm, a graph, or the figures of the text."""
    drawing: Drawing | None = None
    clicks: str = ""
    """What to click, if the answer can be given on the drawing."""

    def picture(self, *, solved: bool = False) -> Picture | None:
        """The drawing that goes with the text, if any does. If `solved`, it shows the answer if it can."""
        chosen = self.form.names(self.answer) if solved and self.clicks else []
        return self.drawing(chosen, None) if self.drawing else None

    def what_is_wrong(self, value: Any) -> str:
        """Why an answer in its plain form is wrong, or "" if it is right."""
        if self.fault:
            return self.fault(value)
        right = self.form.read(self.answer)
        same = abs(value - right) <= self.tolerance if self.form is NUMBER else value == right
        return "" if same else f"It is not {self.form.write(value)}."

    @property
    def solution(self) -> str:
        """The right answer and the reason, in words."""
        return f"{self.written}. {self.why}"

    @property
    def written(self) -> str:
        """The right answer in words."""
        leeway = f" ± {self.tolerance:.1g}" if self.tolerance > 1e-6 else ""
        return self.form.write(self.form.read(self.answer)) + leeway


class Problem(NamedTuple):
    """How to draw problems of one kind, and what makes them equally hard."""

    name: str
    title: str
    invent: Callable[[Random], Given]
    """Draws a candidate. All candidates have the same size."""
    pose: Callable[..., Posed | None]
    """`pose(*given)` words and solves it, or returns None if it makes no good problem."""
    effort: tuple[int, int]
    """The least and the most that is handed out."""
    unit: str
    """What the effort counts."""

    def draw(self, rng: Random) -> Given:
        """A candidate that `is_fair`."""
        for _ in range(MOST_DRAWS):
            given: Given = json.loads(json.dumps(self.invent(rng)))
            if (posed := self.pose(*given)) and self.is_fair(posed):
                return given
        raise RuntimeError(f"no candidate for {self.title!r} is fit to hand out")

    def is_fair(self, posed: Posed) -> bool:
        """Whether its effort is in range, and the tempting shortcut fails on it."""
        in_range = self.effort[0] <= posed.effort <= self.effort[1]
        return in_range and bool(posed.what_is_wrong(posed.form.read(posed.tempting)))


def problem(
    title: str, invent: Callable[[Random], Given], least: int, most: int, unit: str
) -> Callable[[Callable[..., Posed | None]], Problem]:
    """Make a `Problem` of the function that poses it. The function's name is the one that students type."""
    return lambda pose: Problem(pose.__name__, title, invent, pose, (least, most), unit)


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """A Markdown table, set off from the text around it."""
    lines = [list(map(str, row)) for row in (header, *rows)]
    lines.insert(1, ["--:"] * len(lines[0]))
    return "\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines) + "\n"


def numbers(rng: Random, rows: int, columns: int, low: int, high: int) -> list[list[int]]:
    """Rows of random whole numbers."""
    return [[rng.randint(low, high) for _ in range(columns)] for _ in range(rows)]
