"""What a game gives the editor widget, which knows no rule: a position being edited, as a value."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from gamekit.core.answers import Answer, Remark
from gamekit.core.cells import Cell
from gamekit.core.drawing.marks import Marks
from gamekit.core.scores import ScoreSheet

ASK = "Ask"
"""The tool that chooses the cells that an analysis is about."""


class Tool(NamedTuple):
    """One of an editor's tools."""

    hint: str
    """What a click does with this tool."""
    choices: Sequence[str] = ()
    """What it can place, if that is more than one thing."""
    shown_by: str = ""
    """The analysis to switch to, if only that shows what the tool does."""


class Number(NamedTuple):
    """A number that is typed in: what it is, and the most that it may be."""

    value: int
    most: int


class Sketch(Protocol):
    """Immutable, so that undo is a list of these. An edit that cannot be made raises InputError."""

    @property
    def position(self) -> Any:
        """The garden or farm."""

    has_rim: ClassVar[bool]
    """Whether the position can grow outwards, so that `with_room` has something to do."""

    @property
    def shift(self) -> Cell:
        """By how many rows and columns building on the rim has raised the cells' numbers so far."""

    @property
    def text(self) -> str:
        """One line that `with_position` reads back."""

    def with_position(self, position: Any) -> Self:
        """With another position, given as a value or as its text."""

    def cleared(self) -> Self:
        """With the position that a game starts from."""

    def record(self) -> dict[str, Any]:
        """All that clicks can change, as plain JSON."""

    def with_record(self, record: Mapping[str, Any]) -> Self:
        """As it was when `record` was made."""

    def with_room(self) -> Self:
        """With free cells on every side of the position. It is `self` if none is lacking."""

    def cells(self) -> Mapping[Cell, str]:
        """The cells that can be clicked, and what is on each."""

    def tools(self) -> Mapping[str, Tool]:
        """The tools by name."""

    def use(self, tool: str, cell: Cell, choice: str) -> Self:
        """After a click on `cell` with this tool and one of its choices."""

    def numbers(self) -> Mapping[str, Number]:
        """What is typed in, not clicked."""

    def with_number(self, name: str, value: int) -> Self:
        """With one of `numbers` changed."""

    def analyses(self) -> Sequence[str]:
        """The names of what can be shown."""

    def wants_cell(self, analysis: str) -> bool:
        """Whether this analysis waits for a cell to be chosen with the ASK tool."""

    def answer(self, analysis: str) -> Answer:
        """The result of one of `analyses`."""


def toggled(things: tuple[Any, ...], thing: Any) -> tuple[Any, ...]:
    """Without the thing if it was there, else with it at the end."""
    return tuple(other for other in things if other != thing) if thing in things else (*things, thing)


def scored(position: Any, sheet: ScoreSheet, marks: Marks) -> Remark:
    """A score sheet as an answer, with a line for each source of points."""
    lines = tuple(f"{line.label} ({line.rule}): {line.points:+}" for line in sheet)
    return Remark(position, f"Score: {sheet.total}.", marks, lines)
