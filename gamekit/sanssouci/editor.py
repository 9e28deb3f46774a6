"""A garden being edited: what each tool of the editor does, and what can be asked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from gamekit.core.answers import Answer, Remark
from gamekit.core.cells import Cell
from gamekit.core.checks import of_type, whole_number
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.editing import ASK, Number, Tool, scored, toggled
from gamekit.core.scores import ScoreLine, ScoreSheet
from gamekit.sanssouci.analysis.costs import all_cells
from gamekit.sanssouci.analysis.opening import MAX_TARGETS, heat_map, tiles_needed
from gamekit.sanssouci.analysis.walking import best_joins, components, reach, route
from gamekit.sanssouci.garden import Garden
from gamekit.sanssouci.model.garden_data import KINDS
from gamekit.sanssouci.model.grid import motif_of
from gamekit.sanssouci.settings import Rules

_MOST_POINTS = 999
_TOOLS = {
    "Tile": Tool("Click a space to add or remove a tile."),
    "Gardener": Tool("Click a space to add or remove a gardener."),
    "Noble": Tool("Click a space to put its column's noble there, or the noble to send it back."),
    "Order": Tool("Click a column to take or return its order card.", shown_by="Score"),
    ASK: Tool("Click the cells to ask about. Click one again to drop it."),
}


@dataclass(frozen=True)
class GardenSketch:
    """A garden with its order cards and the cells asked about. `core.editing.Sketch` has the methods."""

    position: Garden
    rules: Rules | None = None
    orders: tuple[int, ...] = ()
    points: int = 0
    """Scored during the game, which the garden does not show."""
    asked: tuple[Cell, ...] = ()
    prices: Mapping[Cell, int] = field(default_factory=dict)
    """What a tile costs on each space that was empty at first, for the analysis "Prices"."""
    shift = (0, 0)
    has_rim: ClassVar[bool] = False

    @classmethod
    def of(
        cls, garden: Garden | str | None, asked: Iterable[Cell], orders: Iterable[int], rules: Rules | None
    ) -> Self:
        """A sketch from the arguments of `edit_garden`, which are checked."""
        garden, orders = _as_garden(Garden() if garden is None else garden), tuple(orders)
        rules = None if rules is None else of_type("rules", rules, Rules)
        garden.score(orders)  # refuses wrong orders
        return cls(
            garden, rules, tuple(sorted(orders)), asked=tuple(dict.fromkeys(map(garden.check_cell, asked)))
        )

    @property
    def text(self) -> str:
        return self.position.to_text()

    def with_position(self, position: Garden | str) -> Self:
        garden = _as_garden(position)
        orders = tuple(column for column in self.orders if column <= garden.columns)
        asked = tuple(cell for cell in self.asked if cell in all_cells(garden))
        return replace(self, position=garden, orders=orders, asked=asked)

    def cleared(self) -> Self:
        width, height = self.position.columns, self.position.rows
        garden = Garden.from_text("/".join(["#" * width, *["." * width] * (height - 1)]))
        return type(self)(garden, self.rules, prices=self.prices)

    def record(self) -> dict[str, Any]:
        asked = [list(cell) for cell in self.asked]
        return {"text": self.text, "orders": list(self.orders), "points": self.points, "asked": asked}

    def with_record(self, record: Mapping[str, Any]) -> Self:
        sketch = self.of(record["text"], map(tuple, record["asked"]), record["orders"], self.rules)
        points = whole_number("points", record["points"], 0, _MOST_POINTS)
        return replace(sketch, points=points, prices=self.prices)

    def with_prices(self, prices: Mapping[Cell, int]) -> Self:
        """With a price for laying a tile on each of these cells."""
        pairs = of_type("prices", prices, dict).items()
        checked = {self.position.check_cell(cell): whole_number("a price", n, 0, 999) for cell, n in pairs}
        return replace(self, prices=checked)

    def with_room(self) -> Self:
        return self

    def cells(self) -> Mapping[Cell, str]:
        return {
            (row, column): f"row {row}, {motif_of(column)}: {KINDS[self.position.kind((row, column))]}"
            for row, column in all_cells(self.position)
        }

    def tools(self) -> Mapping[str, Tool]:
        return _TOOLS

    def use(self, tool: str, cell: Cell, choice: str = "") -> Self:
        cell = self.position.check_cell(cell)
        if tool == ASK:
            return replace(self, asked=toggled(self.asked, cell)[-MAX_TARGETS:])
        if tool == "Order":
            return replace(self, orders=tuple(sorted(toggled(self.orders, cell[1]))))
        kind = self.position.kind(cell)
        if tool == "Tile":
            kind = "." if kind in "#N" else "#"
        elif tool == "Gardener":
            kind = "." if kind in "GB" else "G"
        elif kind in "NB":
            kind = "#" if kind == "N" else "G"
        else:
            kind = "B" if kind == "G" and self.rules and self.rules.stop_on_gardeners else "N"
        return replace(self, position=self.position.with_cell(cell, kind))

    def numbers(self) -> Mapping[str, Number]:
        return {"Points so far": Number(self.points, _MOST_POINTS)}

    def with_number(self, name: str, value: int) -> Self:
        return replace(self, points=value)

    def analyses(self) -> Sequence[str]:
        return [name for name in _ANALYSES if name != "Prices" or self.prices]

    def wants_cell(self, analysis: str) -> bool:
        return analysis in ("Route", "Tiles needed") and not self.asked

    def answer(self, analysis: str) -> Answer:
        if self.wants_cell(analysis):
            return Remark(self.position, f"Choose a cell with the {ASK} tool.")
        return _ANALYSES[analysis](self)

    def score(self) -> ScoreSheet:
        """The points so far and the end bonuses, with the order cards."""
        so_far = [ScoreLine("moves", "points during the game", self.points, "S12")] if self.points else []
        return ScoreSheet((*so_far, *self.position.score(self.orders, self.rules)))


def _as_garden(garden: Garden | str) -> Garden:
    return Garden.from_text(garden) if isinstance(garden, str) else of_type("the garden", garden, Garden)


def _score(sketch: GardenSketch) -> Answer:
    ordered = [cell for cell in all_cells(sketch.position) if cell[1] in sketch.orders]
    labels = {(1, column): "order" for column in sketch.orders}
    return scored(sketch.position, sketch.score(), Marks(dict.fromkeys(ordered, svg.GOLD), labels=labels))


def _prices(sketch: GardenSketch) -> Answer:
    garden = sketch.position
    prices = {cell: price for cell, price in sketch.prices.items() if cell in all_cells(garden)}
    labels = {cell: str(price) for cell, price in prices.items() if not garden.is_occupied(cell)}
    paid = sum(price for cell, price in prices.items() if cell not in labels)
    marks = Marks(reach(garden, rules=sketch.rules).marks().tints, labels=labels)
    return Remark(garden, f"The new tiles cost {paid}. Dark green is joined to row 1.", marks)


_ANALYSES: dict[str, Callable[[GardenSketch], Answer]] = {
    "Reach": lambda sketch: reach(sketch.position, rules=sketch.rules),
    "Components": lambda sketch: components(sketch.position),
    "Route": lambda sketch: route(sketch.position, sketch.asked[-1], sketch.rules),
    "Tiles needed": lambda sketch: tiles_needed(sketch.position, *sketch.asked),
    "Best joins": lambda sketch: best_joins(sketch.position),
    "Heat map": lambda sketch: heat_map(sketch.position),
    "Score": _score,
    "Prices": _prices,
}
