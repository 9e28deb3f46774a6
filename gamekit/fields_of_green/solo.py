"""A position for one player, to try a rule on."""

from collections.abc import Sequence

from gamekit.core.chance import stream
from gamekit.core.checks import of_type, whole_number
from gamekit.core.errors import InputError
from gamekit.fields_of_green.dealing import Deal, first_table, shortages
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.language.clauses import TYPES
from gamekit.fields_of_green.rules import drafting as draft
from gamekit.fields_of_green.rules import knowledge
from gamekit.fields_of_green.rules.table import StackedTile
from gamekit.fields_of_green.rules.turns import carry_on
from gamekit.fields_of_green.state import State


def practice(
    farm: Farm | str,
    hand: Sequence[str] = (),
    year: int | None = None,
    tiles: Sequence[str] = (),
    seed: int = 0,
) -> State:
    """One player with this farm plays each card in `hand` and then harvests. It cannot be saved.

    The year is the last unless one is given; then the game goes on. `tiles` lie on top of the equipment.
    """
    farm = Farm.from_text(farm) if isinstance(farm, str) else of_type("farm", farm, Farm)
    rules = farm.rules
    year = rules.years if year is None else whole_number("year", year, 1, rules.years)
    cards = [rules.deck[name] for name in ([hand] if isinstance(hand, str) else hand)]
    on_top = [rules.equipment[name] for name in ([tiles] if isinstance(tiles, str) else tiles)]
    if len(cards) > rules.hand_size:
        raise InputError(f"F6: a hand has at most {rules.hand_size} cards, not {len(cards)}.")
    if not farm.locations or (cards and (farm.harvested or farm.water_due or farm.equipment_due)):
        raise InputError("to play cards, a farm needs a location, and no harvest or gain under way.")

    table, rng = first_table(rules, 1, Deal((), tuple(on_top), ())), stream(seed, "practice")
    table.farms, table.hands = (farm,), (draft.in_order(cards),)
    table.year, table.round = year, rules.hand_size - len(cards)
    table.turns = ((year - 1) * (rules.hand_size + 2) + 1 + table.round,)
    table.towers_left = max(0, rules.towers - len(farm.towers))
    table.silos_left = max(0, rules.silos - len(farm.silos))
    rest, other_tiles = knowledge.unseen_cards(table), knowledge.unseen_tiles(table)
    rng.shuffle(rest)
    rng.shuffle(other_tiles)
    table.piles = tuple(tuple(card for card in rest if card.type == kind) for kind in TYPES)
    table.tiles = (*(StackedTile(tile, seen_by=1) for tile in on_top), *map(StackedTile, other_tiles))
    if problems := shortages(rules, 1, table.piles, range(year + 1, rules.years + 1)):
        raise InputError(*problems)
    if cards:
        draft.begin(table)
    else:
        table.phase = "harvest"
        carry_on(table)
    return State(table)
