"""S2, S18: before the first turn, each seat chooses the side of its garden, and then of its overlay."""

from gamekit.core.frozen import quick
from gamekit.core.rulebook import Rule
from gamekit.core.words import listed
from gamekit.sanssouci.model.actions import ChooseSide
from gamekit.sanssouci.model.grid import ROW, mask_of
from gamekit.sanssouci.rules.table import G, GardenTable, Kit, P, Seat, after, mover

RULE_OF = {"garden": "S2", "overlay": "S18"}


def choices(table: GardenTable) -> tuple[ChooseSide, ...]:
    """The sides of the piece that the mover has to choose for."""
    kit = mover(table).kit
    sides = kit.layouts if table.phase == "garden" else kit.overlays
    return tuple([ChooseSide(table.phase, each.side) for each in sides])


def choice_refusal(table: GardenTable, choice: object) -> str | None:
    """S2, S18: nothing but a side of that piece will do."""
    sides = choices(table)
    if choice in sides:
        return None
    notations = [repr(str(side)) for side in sides]
    return f"first choose the side of your {table.phase}: {listed(notations, 'or')}."


def choose(position: P, choice: ChooseSide) -> P:
    """S2, S18: turn that side up. Once every seat has chosen, the first turn begins."""
    assert position.to_move is not None
    seat = with_side(mover(position), choice)
    if choice.piece == "garden" and seat.overlay:
        return after(position, choice, seat, position.display, position.to_move, "overlay")
    following = (position.to_move + 1) % len(position.seats)
    return after(position, choice, seat, position.display, following, "garden" if following else "take")


GARDEN_SIDE = Rule("S2", ChooseSide, offers=choices, effect=choose, check=choice_refusal)
OVERLAY_SIDE = Rule("S18", ChooseSide, offers=choices, effect=choose, check=choice_refusal)


def with_side(seat: Seat[G], choice: ChooseSide) -> Seat[G]:
    """The seat with only the chosen side left in its kit, and its garden to match."""
    orders, layouts, overlays = seat.kit
    if choice.piece == "garden":
        layouts = tuple([each for each in layouts if each.side == choice.side])
    else:
        overlays = tuple([each for each in overlays if each.side == choice.side])
    kit = Kit(orders, layouts, overlays)
    return Seat(starting_garden(type(seat.garden), kit), seat.hand, seat.deck, 0, 0, kit)


def starting_garden(kind: type[G], kit: Kit) -> G:
    """A garden of this class with the kit's pre-printed spaces. The overlay replaces those that it covers.

    Until a side is chosen, the first one lies face up.
    """
    printed = mask_of(kit.layouts[0].printed)
    for overlay in kit.overlays[:1]:
        printed = printed & ~mask_of(overlay.covered) | mask_of(overlay.printed)
    return quick(kind)(ROW[1] | printed)
