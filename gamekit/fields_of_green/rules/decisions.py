"""What is being decided at each step of a game, and which actions are legal there."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.protocol import Action
from gamekit.fields_of_green.model import actions
from gamekit.fields_of_green.model.actions import BUILD, BUILD_SILO, BUILD_TOWER, FINISH, RESTORE, SET_ASIDE
from gamekit.fields_of_green.model.goods import Choice
from gamekit.fields_of_green.rules import building, choosing, drafting, equipment, harvest, supply
from gamekit.fields_of_green.rules.farm_data import FarmData
from gamekit.fields_of_green.rules.table import FarmTable, StepName


class _Interned(dict[Any, Action]):
    """Makes each action once, because listing them is much of the work in a simulated game."""

    def __init__(self, kind: Callable[[Any], Action]) -> None:
        self.kind = kind

    def __missing__(self, key: Any) -> Action:
        if len(self) > 4096:
            self.clear()
        return self.setdefault(key, self.kind(key))


_name = attrgetter("name")
_pick, _market, _place, _harvest, _take, _pour = (
    _Interned(kind).__getitem__
    for kind in (
        actions.Pick,
        actions.Market,
        actions.Place,
        actions.HarvestCard,
        actions.TakeWater,
        actions.Pour,
    )
)


def _uses_of_a_card(table: FarmTable) -> tuple[Action, ...]:
    farm = table.farm
    build = (BUILD,) if any(building.card_sites(farm, table.card)) else ()
    return (*build, *uses_of_a_discard(farm, table.towers_left, table.silos_left))


def uses_of_a_discard(farm: FarmData, towers_left: int, silos_left: int) -> list[Action]:
    """Those of the actions F14 to F17 that are open to a farm."""
    uses: list[Action] = [] if building.tower_refusal(farm, None, towers_left) else [BUILD_TOWER]
    if not building.silo_refusal(farm, None, silos_left):
        uses.append(BUILD_SILO)
    uses += map(_market, building.sales(farm))
    if farm.layout.open_areas and not building.restore_refusal(farm):
        uses.append(RESTORE)
    return uses


def _places(table: FarmTable) -> tuple[Action, ...]:
    farm = table.farm
    if isinstance(table.job, actions.Build):
        return tuple(map(_place, building.card_sites(farm, table.card)))
    return tuple(
        map(_place, farm.layout.open_areas if isinstance(table.job, actions.Restore) else farm.layout.sites)
    )


def _payers(table: FarmTable) -> tuple[Action, ...]:
    assert table.payment
    return tuple(map(_take, supply.payers(table.farm, *table.payment)))


def choice(table: FarmTable) -> Choice | None:
    """The options before the seat to move, at the step "choose"."""
    if table.step != "choose":
        return None
    job = table.job
    return (
        harvest.choice(table.farm, job.cell)
        if isinstance(job, actions.HarvestCard)
        else choosing.due(table.farm)
    )


def _options(table: FarmTable) -> tuple[Action, ...]:
    options = choice(table)
    assert options
    return tuple(map(actions.Choose, choosing.payable(table.farm, options)))


def _hosts(table: FarmTable) -> tuple[Action, ...]:
    assert table.kept
    return (*map(actions.Equip, equipment.hosts(table.farm, table.kept)), SET_ASIDE)


def _attachments(table: FarmTable) -> tuple[Action, ...]:
    assert table.just_built
    return (*map(actions.Attach, equipment.attachable(table.farm, table.just_built)), SET_ASIDE)


class Decision(NamedTuple):
    """One step of a game."""

    legal: Callable[[FarmTable], tuple[Action, ...]]
    """Lists the actions that pass their check in `turns`. A property test holds the two equal."""
    rule: str
    reminder: str
    """What is said, under that rule, to an action that belongs to another step."""


DECISIONS: dict[StepName, Decision] = {
    "upkeep": Decision(lambda _: (actions.UPKEEP,), "F4", "the year starts with the upkeep ('upkeep')"),
    "draw": Decision(
        drafting.draws, "F6", "first choose how many cards to draw from each pile ('draw 3-2-1-0')"
    ),
    "pick": Decision(
        lambda table: tuple(map(_pick, dict.fromkeys(map(_name, table.choices)))),
        "F8",
        "first pick a card ('pick NAME')",
    ),
    "act": Decision(
        _uses_of_a_card, "F11", "first choose what to do with the card: build, tower, silo, market or restore"
    ),
    "place": Decision(_places, "F11", "first choose the cell ('at 2,3')"),
    "pay": Decision(_payers, "F12", "first choose a tower that pays the water ('take 1,1')"),
    "pour": Decision(
        lambda table: tuple(map(_pour, supply.room(table.farm))),
        "F4",
        "first choose a tower that takes the new water ('pour 1,1')",
    ),
    "choose": Decision(_options, "F24", "first choose one of the ability's options ('choose 1')"),
    "keep": Decision(
        lambda table: tuple(map(actions.Keep, dict.fromkeys(equipment.drawn_names(table)))),
        "F20",
        "first keep one of the drawn tiles ('keep NAME')",
    ),
    "equip": Decision(_hosts, "F21", "first place the tile ('equip 2,3') or set it aside ('set aside')"),
    "attach": Decision(
        _attachments, "F21", "first place a tile on the new location ('attach NAME') or none ('set aside')"
    ),
    "harvest": Decision(
        lambda table: (*map(_harvest, harvest.harvestable(table.farm)), FINISH),
        "F18",
        "it is harvest time: harvest a card ('harvest 2,3') or finish ('finish')",
    ),
    "over": Decision(lambda _: (), "F3", "the game is over"),
}


def payment_actions(farm: FarmData, cell: Cell, towers: Sequence[Cell]) -> list[Action]:
    """The actions that make these towers pay, one named per unit, up to where no choice is left."""
    taken: list[Action] = []
    for chosen, tower in enumerate(towers):
        if supply.only_payment(
            supply.payers(farm, cell, len(towers), tuple(towers[:chosen])), len(towers) - chosen
        ):
            break
        taken.append(_take(tower))
        if not farm.rules.split_water:
            break
    return taken
