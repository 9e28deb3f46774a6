"""The order of a turn: which section of the rulebook governs each phase, and what is refused out of turn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

from gamekit.core.errors import IllegalAction
from gamekit.core.protocol import Action
from gamekit.sanssouci.model.actions import ChooseSide, MoveNoble, Pass, PlaceGardener, Take, parse, tile_name
from gamekit.sanssouci.model.grid import BIT
from gamekit.sanssouci.rules import laying, sides, taking, walking
from gamekit.sanssouci.rules.table import GardenTable, mover

ACTIONS = (ChooseSide, Take, PlaceGardener, MoveNoble, Pass)


@dataclass(frozen=True, slots=True)
class Decision:
    """The kinds of action that a phase is for, and the rule's three functions."""

    kinds: tuple[type[Action], ...]
    legal: Callable[[GardenTable], tuple[Action, ...]]
    check: Callable[[GardenTable, Any], None]
    effect: Callable[[Any, Any], Any]


def _game_over(table: GardenTable, action: Action) -> NoReturn:
    raise IllegalAction("S13", "the game is over: every card has been played.")


DECISIONS = {
    "garden": Decision(ACTIONS, sides.choices, sides.check_choice, sides.choose),
    "overlay": Decision(ACTIONS, sides.choices, sides.check_choice, sides.choose),
    "take": Decision((Take,), taking.takes, taking.check_take, taking.take),
    "gardener": Decision((PlaceGardener,), laying.placements, laying.check_gardener, laying.place_gardener),
    "noble": Decision((MoveNoble, Pass), walking.moves, walking.check_move, walking.move),
    "over": Decision(ACTIONS, lambda table: (), _game_over, _game_over),
}


def in_turn(table: GardenTable, given: object) -> Action:
    """The action, read first if it is notation. Raises IllegalAction if it belongs to another phase."""
    action = given if isinstance(given, ACTIONS) else parse(given)
    if not isinstance(action, DECISIONS[table.phase].kinds):
        raise _out_of_turn(table, action)
    return action


def turns_done(table: GardenTable, seat: int) -> int:
    """How many turns a seat has finished. Choosing sides counts as its first."""
    if table.phase in sides.RULE_OF:
        assert table.to_move is not None
        return int(seat < table.to_move)
    played = table.rules.turns - len(table.seats[seat].hand) - len(table.seats[seat].deck)
    return played if seat == table.to_move and table.phase != "take" else played + 1


def _out_of_turn(table: GardenTable, action: Action) -> IllegalAction:
    if isinstance(action, ChooseSide):
        if action.piece == "overlay" and not table.rules.expansion:
            return IllegalAction("S18", "this game has no overlays; they come with Rules(expansion=True).")
        return IllegalAction(
            sides.RULE_OF.get(action.piece, "S2"), "sides are chosen once, before the first turn."
        )
    if table.phase == "take":
        return IllegalAction("S7", "a turn starts by playing a card and taking a tile from the display.")
    assert table.tile
    space = f"the {tile_name(table.tile)} space"
    if table.phase == "gardener":
        return IllegalAction("S9", f"{space} is taken, so first place the gardener.")
    if not isinstance(action, PlaceGardener):
        return IllegalAction("S10", "you have taken this turn's tile; now move a noble or pass.")
    if mover(table).garden.gardeners & BIT[table.tile]:
        return IllegalAction("S9", "this turn's gardener is placed already; now move a noble or pass.")
    return IllegalAction("S8", f"{space} was free, so the tile had to go there.")
