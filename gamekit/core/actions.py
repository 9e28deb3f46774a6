"""The two shapes of action that both games have."""

from dataclasses import dataclass
from typing import ClassVar

from gamekit.core.cells import Cell, as_cell
from gamekit.core.protocol import Action


@dataclass(frozen=True, repr=False)
class WordAction(Action):
    """An action whose notation is its `word`: "pass"."""

    word: ClassVar[str]

    def __str__(self) -> str:
        return self.word


@dataclass(frozen=True, repr=False)
class CellAction(Action):
    """An action whose notation is its `word` and a cell: "noble 4,6"."""

    cell: Cell
    word: ClassVar[str]

    def __post_init__(self) -> None:
        # A list, or numpy's integers, become the plain tuple that a save can write.
        object.__setattr__(self, "cell", as_cell(self.cell))

    def __str__(self) -> str:
        return f"{self.word} {self.cell[0]},{self.cell[1]}"
