"""What a game gives the editor widget, which knows no rule: a position being edited, as a value."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, Self

from gamekit.core.answers import Answer, Remark
from gamekit.core.cells import Cell
from gamekit.core.drawing.marks import Marks
from gamekit.core.scores import ScoreSheet

ASK = "Ask"
"""The tool that chooses the cells that an analysis is about."""


class Tool(NamedTuple):
    hint: str
    """What a click does with this tool."""
    choices: Sequence[str] = ()
    """What it can place, if that is more than one thing."""
    shown_by: str = ""
    """The analysis to switch to, if only that shows what the tool does."""


class Number(NamedTuple):
    value: int
    most: int


class Sketch(Protocol):
    """Immutable, so that undo is a list of these. An edit that cannot be made raises InputError."""

    @property
    def position(self) -> Any: ...

    @property
    def text(self) -> str:
        """One line that `with_position` reads back."""

    def with_position(self, position: Any) -> Self:
        """With another position, given as a value or as its text."""

    def cleared(self) -> Self: ...

    def cells(self) -> Mapping[Cell, str]:
        """The cells that can be clicked, and what is on each."""

    def tools(self) -> Mapping[str, Tool]: ...

    def use(self, tool: str, cell: Cell, choice: str) -> Self: ...

    def numbers(self) -> Mapping[str, Number]:
        """What is typed in, not clicked."""

    def with_number(self, name: str, value: int) -> Self: ...

    def analyses(self) -> Sequence[str]: ...

    def wants_cell(self, analysis: str) -> bool:
        """Whether this analysis waits for a cell to be chosen with the ASK tool."""

    def answer(self, analysis: str) -> Answer: ...


def toggled(things: tuple[Any, ...], thing: Any) -> tuple[Any, ...]:
    """Without the thing if it was there, else with it at the end."""
    return tuple(other for other in things if other != thing) if thing in things else (*things, thing)


def scored(position: Any, sheet: ScoreSheet, marks: Marks) -> Remark:
    lines = tuple(f"{line.points:+} {line.label} ({line.rule})" for line in sheet)
    return Remark(position, f"Score: {sheet.total}.", marks, lines)
