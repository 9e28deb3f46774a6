"""How far water and food travel: by steps over the farm's graph, beside the tempting Manhattan distance."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import networkx as nx

from gamekit.core.answers import Answer, CellSet
from gamekit.core.cells import Cell, manhattan
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks, Trail
from gamekit.core.errors import InputError, quoted
from gamekit.core.words import counted, listed
from gamekit.fields_of_green.farm import Farm

_WATER = "#56b4e9"


@dataclass(frozen=True, repr=False)
class Distance(Answer):
    """How far apart two locations are, as `distance` gives it."""

    position: Farm
    start: Cell
    end: Cell
    path: tuple[Cell, ...]
    """A shortest path through locations. Empty if there is none."""

    @property
    def steps(self) -> int | None:
        """The number of steps through locations, or None if no path joins the two."""
        return len(self.path) - 1 if self.path else None

    @property
    def manhattan(self) -> int:
        """The rows plus the columns between the two, gaps or not."""
        return manhattan(self.start, self.end)

    def marks(self) -> Marks:
        """What to draw on the farm to show this answer."""
        return Marks(rings=dict.fromkeys((self.start, self.end), svg.SELECTED), trails=[Trail(self.path)])

    def __str__(self) -> str:
        by_steps = "no path joins them" if self.steps is None else f"{self.steps} by steps"
        return f"{self.end} is {self.manhattan} away from {self.start} by Manhattan distance, and {by_steps}."


@dataclass(frozen=True, repr=False)
class WaterReach(Answer):
    """What one tower supplies, as `water_reach` gives it."""

    position: Farm
    tower: Cell
    steps: Mapping[Cell, int]
    """To each other location that is joined to the tower."""
    manhattan: Mapping[Cell, int]
    by_steps: frozenset[Cell]
    """The locations that the tower supplies (F12)."""
    by_manhattan: frozenset[Cell]
    """Those it would supply if water could cross gaps."""

    def marks(self) -> Marks:
        """What to draw on the farm to show this answer."""
        cut_off = sorted(self.by_manhattan - self.by_steps)
        labels = {cell: str(steps) for cell, steps in self.steps.items()}
        labels |= {cell: f"{self.steps.get(cell, '∞')}, not {self.manhattan[cell]}" for cell in cut_off}
        return Marks(
            tints=dict.fromkeys(sorted(self.by_steps), _WATER),
            rings=dict.fromkeys(cut_off, svg.BAD) | {self.tower: svg.SELECTED},
            labels=labels,
        )

    def __str__(self) -> str:
        reaches = f"The tower at {self.tower} reaches {counted(len(self.by_steps), 'location')} by steps."
        cut_off = sorted(self.by_manhattan - self.by_steps)
        if cut_off:
            return f"{reaches} Manhattan distance would wrongly add {listed(cut_off)}: a gap is not a step."
        return f"{reaches} Manhattan distance gives the same here."


class SiloReach(CellSet):
    """The cells that one silo supplies, as `silo_reach` gives them. It is a set."""

    position: Farm
    silo: Cell

    def marks(self) -> Marks:
        """What to draw on the farm to show this answer."""
        steps = self.position.steps_from(self.silo)
        return Marks(
            tints=dict.fromkeys(self, svg.GOLD),
            rings={self.silo: svg.SELECTED},
            labels={cell: str(count) for cell, count in steps.items() if count},
        )

    def __str__(self) -> str:
        limit = self.position.rules.silo_reach
        how = "travels any distance (F13)" if limit is None else f"travels {counted(limit, 'step')} here"
        return f"The silo at {self.silo} reaches {counted(len(self), 'location')}: food {how}."


def distance(farm: Farm, start: Cell, end: Cell) -> Distance:
    """How far apart two locations are, by `steps` and by `manhattan` distance.

    >>> answer = distance(Farm.from_text("T3 . Barley / S1 Hens Mill"), (1, 1), (1, 3))
    >>> answer.steps, answer.manhattan
    (4, 2)
    """
    start, end = (one_of(farm.locations, "location", cell) for cell in (start, end))
    paths = nx.single_source_shortest_path(farm.graph(), start)
    return Distance(farm, start, end, tuple(paths.get(end, ())))


def water_reach(farm: Farm, tower: Cell | None = None) -> WaterReach:
    """What a tower supplies, beside what Manhattan distance would promise. By default, the first tower.

    >>> sorted(water_reach(Farm.from_text("T3 . Barley / S1 Hens Mill")).by_steps)
    [(2, 1), (2, 2)]
    """
    tower = one_of(farm.towers, "tower", tower)
    found = nx.single_source_shortest_path_length(farm.graph(), tower)
    steps = {cell: count for cell, count in sorted(found.items()) if cell != tower}
    straight = {cell: manhattan(tower, cell) for cell in farm.locations if cell != tower}
    by_steps = frozenset(cell for cell in steps if tower in farm.towers_in_reach(cell))
    by_manhattan = frozenset(cell for cell in straight if straight[cell] <= farm.layout.reach(tower, cell))
    return WaterReach(farm, tower, steps, straight, by_steps, by_manhattan)


def silo_reach(farm: Farm, silo: Cell | None = None) -> SiloReach:
    """The other locations that a silo supplies. By default, the first silo."""
    silo = one_of(farm.silos, "silo", silo)
    supplied = [cell for cell in farm.locations if cell != silo and silo in farm.silos_in_reach(cell)]
    return SiloReach(supplied, position=farm, silo=silo)


def one_of(cells: Collection[Cell], what: str, cell: Cell | None) -> Cell:
    """The cell as the farm has it, or the first if none is named."""
    for own in cells:
        if cell is None or (isinstance(cell, tuple | list) and own == tuple(cell)):
            return own
    raise InputError(
        f"this farm has no {what}." if cell is None else f"there is no {what} at {quoted(cell)}."
    )
