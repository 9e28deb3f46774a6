"""The garden editor and the farm editor. What their tools do is up to each game's sketch."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gamekit.core.cells import Cell
from gamekit.core.scores import ScoreSheet
from gamekit_widgets.editors.widget import Editor

if TYPE_CHECKING:
    from gamekit import fields_of_green, sanssouci
    from gamekit.fields_of_green.editor import FarmSketch  # noqa: F401
    from gamekit.sanssouci.editor import GardenSketch  # noqa: F401


class GardenEditor(Editor["GardenSketch"]):
    @property
    def garden(self) -> "sanssouci.Garden":
        return self.sketch.position

    @property
    def orders(self) -> tuple[int, ...]:
        """The columns of the order cards."""
        return self.sketch.orders

    def score(self) -> ScoreSheet:
        """The points so far and the end bonuses, with the order cards."""
        return self.sketch.score()


class FarmEditor(Editor["FarmSketch"]):
    @property
    def farm(self) -> "fields_of_green.Farm":
        return self.sketch.position


def edit_garden(
    garden: "sanssouci.Garden | str | None" = None,
    analysis: str = "Reach",
    *,
    ask: Iterable[Cell] = (),
    orders: Iterable[int] = (),
    rules: "sanssouci.Rules | None" = None,
) -> GardenEditor:
    """An editor for a garden or its text. `ask` holds the cells that the analysis is about at first."""
    from gamekit.sanssouci.editor import GardenSketch

    return GardenEditor(GardenSketch.of(garden, ask, orders, rules), analysis)


def edit_farm(
    farm: "fields_of_green.Farm | str | None" = None,
    analysis: str = "Water reach",
    *,
    ask: Iterable[Cell] = (),
    deck: "fields_of_green.Deck | None" = None,
    rules: "fields_of_green.Rules | None" = None,
) -> FarmEditor:
    """An editor for a farm or its text. `ask` holds the cells that the analysis is about at first."""
    from gamekit.fields_of_green.editor import FarmSketch

    return FarmEditor(FarmSketch.of(farm, ask, deck, rules), analysis)
