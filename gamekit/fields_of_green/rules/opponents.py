"""Abilities that look at the other farms: majorities (F26) and what an opponent does (F27)."""

from gamekit.core.frozen import changed
from gamekit.fields_of_green.rules import supply
from gamekit.fields_of_green.rules.counting import Known, measure
from gamekit.fields_of_green.rules.farm_data import FarmData
from gamekit.fields_of_green.rules.table import FarmTable, with_item

# F26: a farm has the most of something if it has any, and no opponent has more.


def compare(table: FarmTable) -> None:
    """Bring every farm's `rivals` up to date. A lone player's stay as they were given."""
    if table.players == 1:
        return
    counts = [_counts(farm) for farm in table.farms]
    for seat, farm in enumerate(table.farms):
        theirs = counts[:seat] + counts[seat + 1 :]
        most = tuple(map(max, zip(*theirs, strict=True)))
        table.farms = with_item(table.farms, seat, changed(farm, rivals=most))


def _counts(farm: FarmData) -> list[int]:
    goods = Known(farm.coins, sum(farm.levels), farm.food)
    counts = farm.rules.majorities
    return [getattr(goods, c.of) if c.of_goods else measure(farm.layout, (0, 0), c) for c in counts]


# F27: the opponents' abilities apply at once. Their owners decide about them when the mover has finished.


def react(table: FarmTable, timing: str) -> None:
    """Apply the other seats' abilities of this timing to the action that the mover has just taken."""
    built = table.farm.locations[table.just_built].tags if table.just_built else frozenset()
    for seat, farm in enumerate(table.farms):
        for cell, clause in farm.layout.clauses(timing) if seat != table.seat else ():
            if not clause.trigger or clause.trigger.kind <= built:
                if farm.rivals:
                    compare(table)
                table.farms = with_item(table.farms, seat, supply.use(table.farms[seat], cell, clause))
                table.interrupted = table.seat


def next_to_decide(table: FarmTable, mover: int) -> int | None:
    """The first seat after the mover that has water to pour, equipment to draw or an option to choose."""
    for later in range(1, table.players):
        seat = (mover + later) % table.players
        farm = table.farms[seat]
        if farm.water_due or farm.equipment_due or farm.choices_due:
            return seat
    return None
