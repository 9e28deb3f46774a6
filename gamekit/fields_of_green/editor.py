"""A farm being edited: what each tool of the editor does, and what can be asked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from gamekit.core.answers import Answer, Remark
from gamekit.core.cells import Cell
from gamekit.core.checks import of_type
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.editing import ASK, Number, Tool, scored, toggled
from gamekit.core.errors import InputError
from gamekit.fields_of_green.analysis.harvest import best_harvest
from gamekit.fields_of_green.analysis.reach import distance, one_of, silo_reach, water_reach
from gamekit.fields_of_green.analysis.siting import tower_sites
from gamekit.fields_of_green.analysis.water import max_flow, min_cut
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.language.deck import Deck
from gamekit.fields_of_green.rules.farm_text import MAX_GOODS
from gamekit.fields_of_green.rules.location import SILO, TOWER, Location
from gamekit.fields_of_green.settings import Rules

_SECONDS_PER_CLICK = 2


@dataclass(frozen=True)
class FarmSketch:
    position: Farm
    asked: tuple[Cell, ...] = ()

    @classmethod
    def of(
        cls, farm: Farm | str | None, asked: Iterable[Cell], deck: Deck | None, rules: Rules | None
    ) -> Self:
        if rules is None:
            rules = farm.rules if isinstance(farm, Farm) else Rules()
        rules = of_type("rules", rules, Rules) if deck is None else replace(rules, deck=deck)
        farm = Farm.starting(rules) if farm is None else _as_farm(farm, rules).with_rules(rules)
        return cls(farm, tuple(one_of(farm.locations, "location", cell) for cell in asked))

    @property
    def text(self) -> str:
        return self.position.to_text(coins=True)

    def with_position(self, position: Farm | str) -> Self:
        farm = _as_farm(position, self.position.rules)
        return type(self)(farm, tuple(cell for cell in self.asked if cell in farm.locations))

    def cleared(self) -> Self:
        return type(self)(Farm.starting(self.position.rules))

    def cells(self) -> Mapping[Cell, str]:
        """The farm's rectangle with a rim to build on."""
        locations = self.position.locations
        rows, columns = (range(min(ns) - 1, max(ns) + 2) for ns in zip(*(locations or [(1, 1)]), strict=True))
        return {(r, c): f"row {r}, column {c}: {self._described((r, c))}" for r in rows for c in columns}

    def tools(self) -> Mapping[str, Tool]:
        rules = self.position.rules
        cards, tiles = [card.name for card in rules.deck], [tile.name for tile in rules.equipment]
        return {
            "Card": Tool("Click a cell to place the chosen card, or such a card to remove it.", cards),
            "Tower": Tool("Click a cell to add or remove a water tower."),
            "Silo": Tool("Click a cell to add or remove a silo."),
            "Water": Tool("Click a tower to add 1 water. A full one is emptied."),
            "Food": Tool("Click a silo to add 1 food. When all are full they are emptied."),
            "Equipment": Tool("Click a location to add or remove the chosen tile.", tiles),
            "Turn": Tool("Click a card to turn it face down or up."),
            "Remove": Tool("Click a location to remove it."),
            ASK: Tool("Click the tower, silo or two locations to ask about."),
        }

    def use(self, tool: str, cell: Cell, choice: str = "") -> Self:
        farm = self.position
        if tool == ASK:
            cell = one_of(farm.locations, "location", cell)
            return replace(self, asked=toggled(self.asked, cell)[-2:])
        if tool == "Water":
            level = farm.water[one_of(farm.towers, "tower", cell)]
            return self.with_position(farm.with_water(cell, (level + 1) % (farm.tower_capacity(cell) + 1)))
        if tool == "Food":
            one_of(farm.silos, "silo", cell)
            return self.with_position(farm.with_goods(food=(farm.food + 1) % (farm.food_capacity + 1)))
        location = self._location_after(tool, cell, choice)
        down, right = (max(0, 1 - n) if location else 0 for n in cell)  # building on the rim shifts the farm
        shifted = replace(self, asked=tuple((row + down, column + right) for row, column in self.asked))
        return shifted.with_position(farm.with_location(cell, location, farm.water.get(cell)))

    def numbers(self) -> Mapping[str, Number]:
        farm = self.position
        return {"Coins": Number(farm.coins, MAX_GOODS), "Point tokens": Number(farm.vp, MAX_GOODS)}

    def with_number(self, name: str, value: int) -> Self:
        farm = self.position
        return self.with_position(
            farm.with_goods(coins=value) if name == "Coins" else farm.with_goods(vp=value)
        )

    def analyses(self) -> Sequence[str]:
        return list(_ANALYSES)

    def wants_cell(self, analysis: str) -> bool:
        return analysis == "Distance" and len(self.asked) < 2

    def answer(self, analysis: str) -> Answer:
        if self.wants_cell(analysis):
            rings = dict.fromkeys(self.asked, svg.SELECTED)
            return Remark(self.position, f"Choose two locations with the {ASK} tool.", Marks(rings=rings))
        return _ANALYSES[analysis](self)

    def last_asked(self, among: Sequence[Cell]) -> Cell | None:
        return next((cell for cell in reversed(self.asked) if cell in among), None)

    def _location_after(self, tool: str, cell: Cell, choice: str) -> Location | None:
        farm = self.position
        if tool in ("Card", "Tower", "Silo"):
            new = {"Tower": TOWER, "Silo": SILO}.get(tool) or Location.of(farm.rules.deck[choice])
            old = farm.locations.get(cell)
            return None if old and (old.kind, old.card) == (new.kind, new.card) else new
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
            return f"silo with {farm.food_by_silo()[cell]} food"
        location = farm.locations.get(cell)
        if location and location.card and location.face_up:
            return f"{location.name}. {location.card.ability}"
        return location.name if location else "empty"


def _as_farm(farm: Farm | str, rules: Rules) -> Farm:
    return Farm.from_text(farm, rules=rules) if isinstance(farm, str) else of_type("the farm", farm, Farm)


_ANALYSES: dict[str, Callable[[FarmSketch], Answer]] = {
    "Water reach": lambda sketch: water_reach(sketch.position, sketch.last_asked(sketch.position.towers)),
    "Silo reach": lambda sketch: silo_reach(sketch.position, sketch.last_asked(sketch.position.silos)),
    "Distance": lambda sketch: distance(sketch.position, *sketch.asked[-2:]),
    "Maximum flow": lambda sketch: max_flow(sketch.position),
    "Minimum cut": lambda sketch: min_cut(sketch.position),
    "Tower sites": lambda sketch: tower_sites(sketch.position),
    "Best harvest": lambda sketch: best_harvest(sketch.position, "score", _SECONDS_PER_CLICK),
    "Best harvest for growth": lambda sketch: best_harvest(sketch.position, "growth", _SECONDS_PER_CLICK),
    "Score": lambda sketch: scored(sketch.position, sketch.position.score(), Marks()),
}
