"""Answers to questions about a position. Each says itself in words and draws itself on that position."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, Self

from gamekit.core.cells import Cell
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Drawn, Picture

GROUP_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a4fb5", "#8c6d31")
"""For telling groups of cells apart, also with a colour-vision deficiency."""


class Drawable(Protocol):
    """A garden or a farm."""

    def draw(self, marks: Marks, /) -> Picture:
        """A picture of it with these marks."""


class Answer(Drawn):
    """`str` is the answer in words. At the end of a cell it is drawn, with those words as the caption."""

    position: Drawable

    def marks(self) -> Marks:
        """What the answer lays over its position."""
        raise NotImplementedError

    def details(self) -> tuple[str, ...]:
        """Further lines, for an answer that is too long for a caption."""
        return ()

    def draw(self, targets: Mapping[Cell, str] | None = None, width: float | None = None) -> Picture:
        """The answer on its position. `targets` and `width` are as in `Marks`."""
        marks = replace(self.marks(), caption=unbroken(str(self)), targets=targets or {}, width=width)
        return self.position.draw(marks)

    def _repr_svg_(self) -> str:
        return self.draw().svg

    def __str__(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join([f"<{type(self).__name__}: {self}>", *self.details()])


class CellSet(Answer, frozenset[Cell]):
    """An answer that is a set of cells. It equals the plain set, and iterates in reading order.

    Keywords become its attributes: the `position`, and those that a subclass lists.
    """

    def __new__(cls, cells: Iterable[Cell], **attributes: Any) -> Self:
        answer = super().__new__(cls, cells)
        vars(answer).update(attributes)
        return answer

    def __iter__(self) -> Iterator[Cell]:
        return iter(sorted(super().__iter__()))

    def __repr__(self) -> str:
        return "{" + ", ".join(map(str, self)) + "}" if self else "set()"


class CellMap(Answer, Mapping[Cell, int]):
    """An answer that is a number for each cell. It equals the plain dict."""

    def __init__(self, numbers: Mapping[Cell, int], position: Drawable) -> None:
        self._numbers = dict(sorted(numbers.items()))
        self.position = position

    def __getitem__(self, cell: Cell) -> int:
        return self._numbers[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def __repr__(self) -> str:
        return repr(self._numbers)


@dataclass(frozen=True, repr=False)
class Remark(Answer):
    """An answer that is no more than words and marks."""

    position: Drawable
    words: str
    shown: Marks = field(default_factory=Marks)
    lines: tuple[str, ...] = ()

    def marks(self) -> Marks:
        """The marks that it was given."""
        return self.shown

    def details(self) -> tuple[str, ...]:
        """The further lines that it was given."""
        return self.lines

    def __str__(self) -> str:
        return self.words


def unbroken(words: str) -> str:
    """The words with a no-break space inside each cell such as (2, 4), so that no line ends there."""
    return re.sub(r"(?<=\d), (?=\d+\))", ",\N{NO-BREAK SPACE}", words)
