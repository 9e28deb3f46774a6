"""A farm being edited: what each tool of the editor does, and what can be asked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from itertools import product
from typing import Any, ClassVar, Self

from gamekit.core.answers import Answer, Remark
from gamekit.core.cells import Cell, as_cell
from gamekit.core.checks import of_type
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.editing import ASK, Number, Tool, scored, toggled
from gamekit.core.errors import InputError
from gamekit.core.words import counted
from gamekit.fields_of_green.analysis.harvest import best_harvest
from gamekit.fields_of_green.analysis.reach import distance, one_of, silo_reach, water_reach
from gamekit.fields_of_green.analysis.siting import tower_sites
from gamekit.fields_of_green.analysis.water import max_flow, min_cut
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.language.deck import Deck
from gamekit.fields_of_green.rules.farm_text import MAX_GOODS
from gamekit.fields_of_green.rules.layout import FarmLayout
from gamekit.fields_of_green.rules.location import SILO, TOWER, Location
from gamekit.fields_of_green.settings import Rules

_SECONDS_PER_CLICK = 2


@dataclass(frozen=True)
class FarmSketch:
    """A farm with the cells asked about. `core.editing.Sketch` has the methods."""

    position: Farm
    asked: tuple[Cell, ...] = ()
    food: tuple[int, ...] = ()
    """What each silo shows. Food is one pool (F5), but a click should fill the silo that was clicked."""
    frame: tuple[Cell, Cell] = field(default=((0, 0), (2, 2)), compare=False)
    """The first and last cell on show. No click moves them, so a second click finds the same place."""
    shift: Cell = field(default=(0, 0), compare=False)
    other_rules: Callable[[], Iterable[Rules]] = field(default=tuple, compare=False)
    """What a line of text is read with if it names cards that the present rules lack."""
    has_rim: ClassVar[bool] = True

    @classmethod
    def of(
        cls,
        farm: Farm | str | None,
        asked: Iterable[Cell],
        deck: Deck | None,
        rules: Rules | None,
        other_rules: Callable[[], Iterable[Rules]] = tuple,
    ) -> Self:
        """A sketch from the arguments of `edit_farm`, which are checked."""
        if rules is None:
            rules = farm.rules if isinstance(farm, Farm) else Rules()
        rules = of_type("rules", rules, Rules) if deck is None else replace(rules, deck=deck)
        sketch = cls(Farm.starting(rules), other_rules=other_rules)
        farm = farm.with_rules(rules) if isinstance(farm, Farm) else farm
        sketch = sketch.with_position(sketch.position if farm is None else farm)
        return replace(sketch, asked=tuple(one_of(sketch.position.locations, "location", c) for c in asked))

    @property
    def text(self) -> str:
        return self.position.to_text(coins=True)

    def with_position(self, position: Farm | str) -> Self:
        farm = self._read(position) if isinstance(position, str) else of_type("the farm", position, Farm)
        return replace(self._holding(farm, {}), frame=_with_rim(farm), shift=(0, 0))

    def cleared(self) -> Self:
        return replace(self, asked=()).with_position(Farm.starting(self.position.rules))

    def record(self) -> dict[str, Any]:
        return {"text": self.text, "food": list(self.food), "asked": [list(cell) for cell in self.asked]}

    def with_record(self, record: Mapping[str, Any]) -> Self:
        sketch = replace(self, asked=tuple(map(as_cell, record["asked"]))).with_position(record["text"])
        farm = sketch.position
        return sketch._holding(farm, dict(zip(farm.silos, record["food"], strict=False)))

    def with_room(self) -> Self:
        frame = _span([*self.frame, *_with_rim(self.position)])
        return self if frame == self.frame else replace(self, frame=frame)

    def cells(self) -> Mapping[Cell, str]:
        (top, left), (bottom, right) = _span([*self.frame, *self.position.locations])
        area = product(range(top, bottom + 1), range(left, right + 1))
        return {(r, c): f"row {r}, column {c}: {self._described((r, c))}" for r, c in area}

    def tools(self) -> Mapping[str, Tool]:
        rules = self.position.rules
        cards, tiles = [card.name for card in rules.deck], [tile.name for tile in rules.equipment]
        return {
            "Card": Tool("Click a free cell to place the chosen card, or such a card to remove it.", cards),
            "Tower": Tool("Click a free cell to add a water tower, or a tower to remove it."),
            "Silo": Tool("Click a free cell to add a silo, or a silo to remove it."),
            "Water": Tool("Click a tower to add 1 water. A full one is emptied."),
            "Food": Tool("Click a silo to add 1 food. A full one is emptied."),
            "Equipment": Tool("Click a location to add or remove the chosen tile.", tiles),
            "Turn": Tool("Click a card to turn it face down or up."),
            "Remove": Tool("Click a location to remove it."),
            ASK: Tool("Click the tower, silo or two locations to ask about."),
        }

    def use(self, tool: str, cell: Cell, choice: str = "") -> Self:
        farm, food = self.position, self._food_by_silo
        if tool == ASK:
            cell = one_of(farm.locations, "location", cell)
            return replace(self, asked=toggled(self.asked, cell)[-2:])
        if tool == "Water":
            level = farm.water[one_of(farm.towers, "tower", cell)]
            return self._holding(farm.with_water(cell, (level + 1) % (farm.tower_capacity(cell) + 1)), food)
        if tool == "Food":
            food[cell] = (food[one_of(farm.silos, "silo", cell)] + 1) % (farm.silo_capacity(cell) + 1)
            return self._holding(farm.with_goods(food=sum(food.values())), food)
        location = self._location_after(tool, cell, choice)
        farm = farm.with_location(cell, location, farm.water.get(cell))
        down, right = (max(0, 1 - n) for n in cell)  # building on the rim shifts the farm
        if not location:  # and clearing the rim again shifts it back
            first = _span(list(farm.locations) or [(1, 1)])[0]
            down, right = (-min(shift, n - 1) for shift, n in zip(self.shift, first, strict=True))

        def moved(old: Cell) -> Cell:
            return old[0] + down, old[1] + right

        if min(down, right) < 0:
            layout = FarmLayout(farm.rules, {moved(old): place for old, place in farm.locations.items()})
            farm = replace(farm, layout=layout, harvested=frozenset(map(moved, farm.harvested)))
        food = dict.fromkeys(farm.silos, 0) | {
            moved(silo): min(amount, farm.silo_capacity(moved(silo)))
            for silo, amount in food.items()
            if moved(silo) in farm.silos
        }
        frame = moved(self.frame[0]), moved(self.frame[1])
        shifted = replace(self, asked=tuple(map(moved, self.asked)), frame=frame, shift=moved(self.shift))
        return shifted._holding(farm.with_goods(food=sum(food.values())), food)

    def numbers(self) -> Mapping[str, Number]:
        farm = self.position
        return {"Coins": Number(farm.coins, MAX_GOODS), "Point tokens": Number(farm.vp, MAX_GOODS)}

    def with_number(self, name: str, value: int) -> Self:
        farm = self.position
        farm = farm.with_goods(coins=value) if name == "Coins" else farm.with_goods(vp=value)
        return replace(self, position=farm)

    def analyses(self) -> Sequence[str]:
        return list(_ANALYSES)

    def wants_cell(self, analysis: str) -> bool:
        return analysis == "Distance" and len(self.asked) < 2

    def answer(self, analysis: str) -> Answer:
        if self.wants_cell(analysis):
            rings = dict.fromkeys(self.asked, svg.SELECTED)
            return Remark(self._shown, f"Choose two locations with the {ASK} tool.", Marks(rings=rings))
        return _ANALYSES[analysis](replace(self, position=self._shown))

    def last_asked(self, among: Sequence[Cell]) -> Cell | None:
        """The one of these cells that was asked about last, if any was."""
        return next((cell for cell in reversed(self.asked) if cell in among), None)

    @property
    def _food_by_silo(self) -> dict[Cell, int]:
        return dict(zip(self.position.silos, self.food, strict=True))

    @property
    def _shown(self) -> Farm:
        """The farm to draw, with its food in the silos where it was put."""
        if self._food_by_silo == self.position.food_by_silo():
            return self.position
        parts = {part.name: getattr(self.position, part.name) for part in fields(Farm)}
        return _Stocked(**parts, shares=self.food)

    def _holding(self, farm: Farm, food: Mapping[Cell, int]) -> Self:
        """With this farm, and its food shared out like this if that adds up."""
        fits = all(food.get(silo) in range(farm.silo_capacity(silo) + 1) for silo in farm.silos)
        shares = food if fits and sum(food.values()) == farm.food else farm.food_by_silo()
        asked = tuple(cell for cell in self.asked if cell in farm.locations)
        return replace(self, position=farm, asked=asked, food=tuple(int(shares[silo]) for silo in farm.silos))

    def _read(self, text: str) -> Farm:
        try:
            return Farm.from_text(text, rules=self.position.rules)
        except InputError:
            for rules in self.other_rules():
                with suppress(InputError):
                    return Farm.from_text(text, rules=rules)
            raise

    def _location_after(self, tool: str, cell: Cell, choice: str) -> Location | None:
        farm = self.position
        if tool in ("Card", "Tower", "Silo"):
            new = {"Tower": TOWER, "Silo": SILO}.get(tool) or Location.of(farm.rules.deck[choice])
            old = farm.locations.get(cell)
            if old and (old.kind, old.card) != (new.kind, new.card):
                raise InputError(f"{cell} is taken ({old.name}). Clear it with the Remove tool first.")
            return None if old else new
        old = farm.locations[one_of(farm.locations, "location", cell)]
        if tool == "Turn":
            if not old.card:
                raise InputError(f"only a card can lie face down, and this is a {old.name}.")
            return Location("card", old.card, not old.face_up)
        if tool == "Equipment":
            tile = farm.rules.equipment[choice]
            if tile in old.equipment:
                return replace(old, equipment=toggled(old.equipment, tile))
            if not old.takes(tile):
                raise InputError(
                    f"F20: {tile.name} needs a face-up {tile.host} that has fewer than two tiles."
                )
            return old.with_tile(tile)
        return None

    def _described(self, cell: Cell) -> str:
        farm = self.position
        if cell in farm.towers:
            return f"water tower with {farm.water[cell]} water"
        if cell in farm.silos:
            return f"silo with {self._food_by_silo[cell]} food"
        location = farm.locations.get(cell)
        if location and location.card and location.face_up:
            return f"{location.name}. {location.card.ability}"
        return location.name if location else "empty"


@dataclass(frozen=True, repr=False)
class _Stocked(Farm):
    shares: tuple[int, ...] = ()

    def food_by_silo(self) -> dict[Cell, int]:
        if len(self.shares) != len(self.silos) or sum(self.shares) != self.food:  # an analysis has played on
            return super().food_by_silo()
        return dict(zip(self.silos, self.shares, strict=True))


def _span(cells: Sequence[Cell]) -> tuple[Cell, Cell]:
    rows, columns = zip(*cells, strict=True)
    return (min(rows), min(columns)), (max(rows), max(columns))


def _with_rim(farm: Farm) -> tuple[Cell, Cell]:
    (top, left), (bottom, right) = _span(list(farm.locations) or [(1, 1)])
    return (top - 1, left - 1), (bottom + 1, right + 1)


def _water_reach(sketch: FarmSketch) -> Answer:
    """The reach of the tower that was asked about, or else of all towers together."""
    farm = sketch.position
    tower = sketch.last_asked(farm.towers)
    if tower or len(farm.towers) < 2:
        return water_reach(farm, tower)
    reaches = [water_reach(farm, tower) for tower in farm.towers]
    tints = {cell: tint for reach in reaches for cell, tint in reach.marks().tints.items()}
    others = [cell for cell in farm.locations if cell not in farm.towers]
    steps = {cell: [reach.steps[cell] for reach in reaches if cell in reach.steps] for cell in others}
    missed = [cell for cell in others if cell not in tints and any(cell in r.by_manhattan for r in reaches)]
    marks = Marks(
        {cell: tints[cell] for cell in others if cell in tints},
        dict.fromkeys(missed, svg.BAD) | dict.fromkeys(farm.towers, svg.SELECTED),
        {cell: str(min(far)) for cell, far in steps.items() if far},
    )
    words = (
        f"The {len(reaches)} towers reach {counted(len(marks.tints), 'other location')}. Badges count the "
        f"steps to the nearest tower. To see one tower alone, click it with the {ASK} tool."
    )
    return Remark(farm, words, marks, tuple(map(str, reaches)))


_ANALYSES: dict[str, Callable[[FarmSketch], Answer]] = {
    "Water reach": _water_reach,
    "Silo reach": lambda sketch: silo_reach(sketch.position, sketch.last_asked(sketch.position.silos)),
    "Distance": lambda sketch: distance(sketch.position, *sketch.asked[-2:]),
    "Maximum flow": lambda sketch: max_flow(sketch.position),
    "Minimum cut": lambda sketch: min_cut(sketch.position),
    "Tower sites": lambda sketch: tower_sites(sketch.position),
    "Best harvest": lambda sketch: best_harvest(sketch.position, "score", _SECONDS_PER_CLICK),
    "Best harvest for growth": lambda sketch: best_harvest(sketch.position, "growth", _SECONDS_PER_CLICK),
    "Score": lambda sketch: scored(sketch.position, sketch.position.score(), Marks()),
}
