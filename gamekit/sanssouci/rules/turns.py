"""The order of a turn: which section of the rulebook governs each phase, and what is refused out of turn."""

from gamekit.core.errors import IllegalAction
from gamekit.core.protocol import Action
from gamekit.sanssouci.model.actions import ChooseSide, MoveNoble, Pass, PlaceGardener, Take, parse, tile_name
from gamekit.sanssouci.model.grid import BIT
from gamekit.sanssouci.rules import laying, sides, taking, walking
from gamekit.sanssouci.rules.table import GardenTable, mover

ACTIONS = (ChooseSide, Take, PlaceGardener, MoveNoble, Pass)


RULES = {
    "garden": (sides.GARDEN_SIDE,),
    "overlay": (sides.OVERLAY_SIDE,),
    "take": (taking.TAKE,),
    "gardener": (laying.GARDENER,),
    "noble": (walking.MOVE, walking.STAY),
    "over": (),
}
"""The rules that apply in each phase."""


def read(table: GardenTable, given: object) -> Action:
    """The action itself, or the one that its notation names. Raises MalformedAction."""
    return given if isinstance(given, ACTIONS) else parse(given)


def turns_done(table: GardenTable, seat: int) -> int:
    """How many turns a seat has finished. Choosing sides counts as its first."""
    if table.phase in sides.RULE_OF:
        assert table.to_move is not None
        return int(seat < table.to_move)
    played = table.rules.turns - len(table.seats[seat].hand) - len(table.seats[seat].deck)
    return played if seat == table.to_move and table.phase != "take" else played + 1


def out_of_turn(table: GardenTable, action: Action) -> IllegalAction:
    """The refusal for an action that belongs to another phase."""
    if table.phase == "over":
        return IllegalAction("S13", "the game is over: every card has been played.")
    if table.phase in sides.RULE_OF:
        return IllegalAction(sides.RULE_OF[table.phase], sides.choice_refusal(table, action) or "")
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
