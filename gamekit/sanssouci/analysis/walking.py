"""Where nobles can walk in a garden as it is: components, reach and routes."""

from collections.abc import Iterator
from dataclasses import dataclass

import networkx as nx

from gamekit.core.answers import GROUP_COLOURS, Answer, CellSet
from gamekit.core.cells import Cell, neighbours
from gamekit.core.checks import whole_number
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks, Trail
from gamekit.core.words import counted, listed
from gamekit.sanssouci.analysis.costs import all_cells
from gamekit.sanssouci.garden import Garden
from gamekit.sanssouci.settings import Rules


@dataclass(frozen=True, repr=False)
class Components(Answer):
    """The groups of tiles that hang together. A `for` loop gives each as a set of cells."""

    position: Garden
    groups: tuple[frozenset[Cell], ...]

    def __iter__(self) -> Iterator[frozenset[Cell]]:
        return iter(self.groups)

    def __len__(self) -> int:
        return len(self.groups)

    def marks(self) -> Marks:
        """A colour and a number for each component."""
        number = {cell: n for n, group in enumerate(self.groups) for cell in sorted(group)}
        return Marks(
            tints={cell: GROUP_COLOURS[n % len(GROUP_COLOURS)] for cell, n in number.items()},
            labels={cell: str(n + 1) for cell, n in number.items()},
        )

    def __str__(self) -> str:
        if not self:
            return "No tiles, so no components."
        return f"{counted(len(self), 'component')}, of size {listed(map(len, self.groups))}."


class Reach(CellSet):
    """The cells that can be walked to. `stops` are those on which a move may end."""

    stops: frozenset[Cell]

    def marks(self) -> Marks:
        """A tint on each cell in reach, and a ring on each stop."""
        return Marks(
            tints=dict.fromkeys(self, svg.GOOD),
            rings=dict.fromkeys(sorted(self.stops), svg.CHOICE),
        )

    def __str__(self) -> str:
        return f"{counted(len(self), 'tile')} in reach. A move may end on {len(self.stops)} of them (ringed)."


@dataclass(frozen=True, repr=False)
class Route(Answer):
    """A noble's walk to `target`. A `for` loop gives its cells; `may_stop` says if it is a move."""

    position: Garden
    target: Cell
    cells: tuple[Cell, ...]
    """From where the noble stands (row 0 is the terrace) to the target. Empty if there is no way."""
    may_stop: bool

    @property
    def steps(self) -> int | None:
        """The length of the walk, or None if there is no way."""
        return len(self.cells) - 1 if self.cells else None

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __len__(self) -> int:
        return len(self.cells)

    def marks(self) -> Marks:
        """The walk as an arrow, and a ring on its target."""
        return Marks(rings={self.target: svg.SELECTED if self else svg.BAD}, trails=[Trail(self.cells)])

    def __str__(self) -> str:
        noble = f"The noble of column {self.target[1]}"
        if self.steps is None:
            return f"{noble} has no way to {self.target}."
        if self.steps == 0:
            return f"{noble} already stands on {self.target}."
        but = "" if self.may_stop else ", but may not end a move there (S11)"
        return f"{noble} walks to {self.target} in {counted(self.steps, 'step')}{but}."


class BestJoins(CellSet):
    """The empty cells that join the most. `gains` has the number of tiles joined for every empty cell."""

    gains: dict[Cell, int]

    def marks(self) -> Marks:
        """The best cells, and what each empty cell would join."""
        labels = {cell: f"+{gain}" for cell, gain in self.gains.items() if gain}
        return Marks(
            tints=dict.fromkeys(self, svg.CHOICE), rings=dict.fromkeys(self, svg.SELECTED), labels=labels
        )

    def __str__(self) -> str:
        if not self:
            return "No single tile would join another tile to row 1."
        cells = " or ".join(map(str, self))
        return f"A tile on {cells} would join {counted(max(self.gains.values()), 'more tile')} to row 1."


def components(garden: Garden) -> Components:
    """The groups of tiles that hang together in this garden, in reading order.

    >>> print(components(Garden.from_text("##./..#")))
    2 components, of size 2 and 1.
    """
    groups = sorted(nx.connected_components(garden.graph()), key=min)
    return Components(garden, tuple(map(frozenset, groups)))


def reach(garden: Garden, column: int | None = None, rules: Rules | None = None) -> Reach:
    """The cells that the noble of this column can walk to, or that any noble can.

    >>> reach(Garden.from_text("#.#/#.."), column=1)
    {(1, 1), (2, 1)}
    """
    columns = range(1, garden.columns + 1)
    asked = columns if column is None else [whole_number("the column", column, 1, garden.columns)]
    cells = {cell for column in asked for cell in garden.reach(column)}
    stops = frozenset(cell for cell in garden.noble_moves(rules) if cell[1] in asked)
    return Reach(cells, position=garden, stops=stops)


def route(garden: Garden, cell: Cell, rules: Rules | None = None) -> Route:
    """A shortest walk to a cell by the noble of its column.

    >>> route(Garden.from_text("N#/.#/##"), (3, 1)).steps
    4
    """
    target = garden.check_cell(cell)
    return Route(garden, target, garden.route(target), target in garden.noble_moves(rules))


def best_joins(garden: Garden) -> BestJoins:
    """The empty cells on which one tile would join the most other tiles to row 1, if any does.

    >>> best_joins(Garden.from_text("##/../#."))
    {(2, 1)}
    """
    group_of = {cell: group for group in components(garden) for cell in group}

    def gain(cell: Cell) -> int:
        touched = {group_of[near] for near in neighbours(cell) if near in group_of}
        islands = [group for group in touched if min(group)[0] > 1]
        is_joined = cell[0] == 1 or len(islands) < len(touched)
        return sum(map(len, islands)) if is_joined else 0

    gains = {cell: gain(cell) for cell in all_cells(garden) if cell not in group_of}
    most = max(gains.values(), default=0)
    return BestJoins((cell for cell in gains if gains[cell] == most > 0), position=garden, gains=gains)
