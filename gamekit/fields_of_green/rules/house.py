"""Where house rules act on a farm: one extra action in each turn, and goods at some moments."""

from collections import Counter
from collections.abc import Iterator

from gamekit.core.checks import of_type, whole_number
from gamekit.core.errors import InputError, quoted
from gamekit.core.house_actions import Change, HouseAction
from gamekit.fields_of_green.model.goods import Goods
from gamekit.fields_of_green.rules import opponents, supply, turns
from gamekit.fields_of_green.rules.table import FarmTable, with_item

GOODS = {**dict.fromkeys(Goods._fields, int), "store": dict}
MOMENTS = ("start", "year", "turn", "harvest")


def may_act(table: FarmTable) -> bool:
    """Whether the mover may take a house action: once a turn, before using the card or in the harvest."""
    return table.step in ("act", "harvest") and table.house_turn != (table.seat, table.turns[table.seat])


def change_refusal(table: FarmTable, change: Change) -> str:
    """Why the mover cannot pay for a change, or ""."""
    for good in ("coins", "food"):
        cost, stock = -change.get(good, 0), getattr(table.farm, good)
        if cost > stock:
            return f"this costs {Goods(**{good: cost})}, and you have {stock}."
    for name, number in _store_after(table, table.seat, change).items():
        if number < 0:
            return f"the store {quoted(name)} holds {-number} too few for this."
    return ""


def act(table: FarmTable, action: HouseAction, change: Change) -> FarmTable:
    """The mover pays and gains, places any new water or equipment, and then goes on with the turn."""
    table.farm = supply.receive(table.farm, _goods(change))
    _update_store(table, table.seat, change)
    table.house_turn = table.seat, table.turns[table.seat]
    return turns.carry_on(table)


def moments(before: FarmTable | None, table: FarmTable) -> Iterator[tuple[str, int]]:
    """The moments that an action has brought, each with a seat."""
    everybody = range(table.players)
    if before is None:
        yield from (("start", seat) for seat in everybody)
    if before is None or table.year != before.year:
        yield from (("year", seat) for seat in everybody)
    if before and table.phase == "harvest" != before.phase:
        yield from (("harvest", seat) for seat in everybody)
    if before:
        yield from (("turn", seat) for seat in everybody if table.turns[seat] > before.turns[seat])


def give(table: FarmTable, seat: int, change: Change) -> FarmTable:
    """A seat gains or loses goods without a decision, so its water goes to the towers with most room."""
    if change.get("equipment"):
        raise InputError("equipment needs a decision, so only a house rule's action can give it.")
    farm = supply.receive(table.farms[seat], _goods(change))
    while farm.water_due > table.farms[seat].water_due:
        room = supply.room(farm)
        farm = supply.pour(farm, max(room, key=room.__getitem__))
    table.farms = with_item(table.farms, seat, farm)
    _update_store(table, seat, change)
    if farm.rivals:
        opponents.compare(table)
    return table


def end(table: FarmTable) -> FarmTable:
    """The game is over at once, and is scored as it stands."""
    table.phase = table.step = "over"
    return table


def _store_after(table: FarmTable, seat: int, change: Change) -> Counter[str]:
    store = Counter(dict(table.stores[seat]))
    for name, number in change.get("store", {}).items():
        of_type("the name of a store", name, str)
        store[name] += whole_number(f"the store {name!r}", number, -999, 999)
    return store


def _update_store(table: FarmTable, seat: int, change: Change) -> None:
    kept = [(name, number) for name, number in _store_after(table, seat, change).items() if number > 0]
    table.stores = with_item(table.stores, seat, tuple(sorted(kept)))


def _goods(change: Change) -> Goods:
    goods = Goods(*[change.get(good, 0) for good in Goods._fields])
    if goods.water < 0 or goods.equipment < 0:
        raise InputError("a house rule can take away coins, food and vp, but no water or equipment.")
    return goods
