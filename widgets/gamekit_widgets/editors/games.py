"""The garden editor and the farm editor. What their tools do is up to each game's sketch."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from gamekit.core.cells import Cell
from gamekit.core.scores import ScoreSheet
from gamekit_widgets.editors.widget import Editor

if TYPE_CHECKING:
    from gamekit import fields_of_green, sanssouci
    from gamekit.fields_of_green.editor import FarmSketch  # noqa: F401
    from gamekit.sanssouci.editor import GardenSketch  # noqa: F401


class GardenEditor(Editor["GardenSketch"]):
    """What `edit_garden` returns."""

    @property
    def garden(self) -> "sanssouci.Garden":
        """The garden as it stands now."""
        return self.sketch.position

    @property
    def orders(self) -> tuple[int, ...]:
        """The columns of the order cards."""
        return self.sketch.orders

    def score(self) -> ScoreSheet:
        """The points so far and the end bonuses, with the order cards."""
        return self.sketch.score()


class FarmEditor(Editor["FarmSketch"]):
    """What `edit_farm` returns."""

    @property
    def farm(self) -> "fields_of_green.Farm":
        """The farm as it stands now."""
        return self.sketch.position


def edit_garden(
    garden: "sanssouci.Garden | str | None" = None,
    analysis: str = "Reach",
    *,
    ask: Iterable[Cell] = (),
    orders: Iterable[int] = (),
    rules: "sanssouci.Rules | None" = None,
    prices: Mapping[Cell, int] | None = None,
) -> GardenEditor:
    """Return an editor in which you change a garden by clicking. The notebook keeps what you click.

    Args:
        garden: a garden or its text; an empty one by default.
        analysis: what is drawn over it, such as "Reach", "Route" or "Score".
        ask: the cells that the analysis is about at first.
        orders: the columns of the order cards, for the score.
        rules: the rules to judge by, if not the standard ones.
        prices: what a new tile costs, by cell. With them there is an analysis "Prices".

    >>> editor = edit_garden("###/...")
    >>> editor.canvas.click("cell:2,1")
    >>> editor.garden.to_text()
    '###/#..'
    """
    from gamekit.sanssouci.editor import GardenSketch

    return GardenEditor(GardenSketch.of(garden, ask, orders, rules).with_prices(prices or {}), analysis)


def edit_farm(
    farm: "fields_of_green.Farm | str | None" = None,
    analysis: str = "Water reach",
    *,
    ask: Iterable[Cell] = (),
    deck: "fields_of_green.Deck | None" = None,
    rules: "fields_of_green.Rules | None" = None,
) -> FarmEditor:
    """Return an editor in which you change a farm by clicking. The notebook keeps what you click.

    Args:
        farm: a farm or its text; the starting farm by default.
        analysis: what is drawn over it, such as "Water reach", "Maximum flow" or "Score".
        ask: the cells that the analysis is about at first.
        deck: the cards to choose from. Without it or `rules`, a text may also name the lessons' cards.
        rules: the rules to judge by, if not the standard ones.

    >>> editor = edit_farm("T1 S0")
    >>> editor.tool = "Water"
    >>> editor.canvas.click("cell:1,1")
    >>> editor.farm.water[1, 1]
    2
    """
    from gamekit.fields_of_green.editor import FarmSketch

    is_open = deck is None and rules is None and (farm is None or isinstance(farm, str))
    return FarmEditor(FarmSketch.of(farm, ask, deck, rules, _shipped_rules if is_open else tuple), analysis)


def _shipped_rules() -> "list[fields_of_green.Rules]":
    from gamekit.course import farms
    from gamekit.fields_of_green import Rules

    return [Rules(), farms.RULES]
