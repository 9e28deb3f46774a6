"""Setting up a game (F1, F2), or a position for one player to try a rule on."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from gamekit.core.chance import stream
from gamekit.core.checks import of_type, whole_number
from gamekit.core.errors import InputError
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.language.cards import piles_of
from gamekit.fields_of_green.language.clauses import TYPES
from gamekit.fields_of_green.rules import drafting, knowledge, opponents
from gamekit.fields_of_green.rules.table import Cards, Deal, FarmTable, StackedTile
from gamekit.fields_of_green.rules.turns import carry_on
from gamekit.fields_of_green.settings import Rules, standard_rules
from gamekit.fields_of_green.state import RULEBOOK, State

T = TypeVar("T")


def new_game(players: int = 2, seed: int | None = None, rules: Rules | None = None) -> State:
    """The first state of a game for 2 to 4 players. The same seed gives the same deal.

    >>> new_game(players=3, seed=1, rules=Rules(years=2))
    <Fields of Green: 3 players, year 1, seat 0 at step 'draw'>
    """
    players = whole_number("players", players, 2, 4)
    rules = standard_rules() if rules is None else of_type("rules", rules, Rules)
    return start(rules, players, shuffled(rules, players, seed))


def practice(
    farm: Farm | str,
    hand: Sequence[str] = (),
    year: int | None = None,
    tiles: Sequence[str] = (),
    seed: int = 0,
) -> State:
    """A state in which one player with this farm plays each card named in `hand`, and then harvests.

    The year is the last unless one is given; then the game goes on. The `tiles` that are named lie on top of
    the equipment, and `seed` shuffles the rest. The state cannot be saved.

    >>> practice("T3 S1 | 5 coins", hand=["Barley", "Hens"]).legal_actions()
    (<pick Barley>, <pick Hens>)
    """
    farm = Farm.from_text(farm) if isinstance(farm, str) else of_type("farm", farm, Farm)
    rules = farm.rules
    year = rules.years if year is None else whole_number("year", year, 1, rules.years)
    cards = [rules.deck[name] for name in ([hand] if isinstance(hand, str) else hand)]
    on_top = [rules.equipment[name] for name in ([tiles] if isinstance(tiles, str) else tiles)]
    if len(cards) > rules.hand_size:
        raise InputError(f"F6: a hand has at most {rules.hand_size} cards, not {len(cards)}.")
    is_busy = farm.harvested or farm.water_due or farm.equipment_due or farm.choices_due
    if not farm.locations or (cards and is_busy):
        raise InputError("to play cards, a farm needs a location, and no harvest or gain under way.")

    table, rng = first_table(rules, 1, Deal((), tuple(on_top), ())), stream(seed, "practice")
    table.farms, table.hands = (farm,), (drafting.in_order(cards),)
    table.year, table.round = year, rules.hand_size - len(cards)
    table.turns = ((year - 1) * (rules.hand_size + 2) + 1 + table.round,)
    table.towers_left = max(0, rules.towers - len(farm.towers))
    table.silos_left = max(0, rules.silos - len(farm.silos))
    rest, other_tiles = knowledge.unseen_cards(table), knowledge.unseen_tiles(table)
    rng.shuffle(rest)
    rng.shuffle(other_tiles)
    table.piles = piles_of(rest)
    table.tiles = (*(StackedTile(tile, seen_by=1) for tile in on_top), *map(StackedTile, other_tiles))
    problems = shortages(rules, 1, table.piles, range(year + 1, rules.years + 1))
    if problems:
        raise InputError(*problems)
    if cards:
        drafting.begin(table)
    else:
        table.phase = "harvest"
        carry_on(table)
    return State(table)


def shuffled(rules: Rules, players: int, seed: int | None) -> Deal:
    """The deal that this seed gives."""
    rng, offer = stream(seed, "deal"), range(2 * rules.hand_size)
    # Cards come last, so that a change to the deck leaves the rest of the deal as it was.
    tiles = _mixed(rules.equipment.copies(), rng)
    shuffles = tuple([_mixed(offer, rng) for _ in range(rules.years if players == 2 else 0)])
    return Deal(tuple([_mixed(pile, rng) for pile in rules.deck.piles]), tiles, shuffles)


def _mixed(items: Sequence[T], rng: Random) -> tuple[T, ...]:
    """The items in a random order. Unlike `shuffle`, this is the same in every version of Python."""
    keys = [rng.random() for _ in items]
    return tuple([items[place] for place in sorted(range(len(items)), key=keys.__getitem__)])


def start(rules: Rules, players: int, deal: Deal) -> State:
    """The first state of the game with this deal. Raises InputError if the rules leave too few components."""
    problems = shortages(rules, players, deal.piles, range(1, rules.years + 1))
    if problems:
        raise InputError(*problems)
    table = first_table(rules, players, deal)
    if rules.majorities:
        opponents.compare(table)
    return State(RULEBOOK.house.after_action(None, table), deal)


def first_table(rules: Rules, players: int, deal: Deal) -> FarmTable:
    """The table before the first draw."""
    return FarmTable(
        rules=rules,
        players=players,
        farms=(Farm.starting(rules),) * players,
        piles=deal.piles,
        tiles=tuple(map(StackedTile, deal.tiles)),
        shuffles=deal.shuffles,
        splits=(None,) * players,
        hands=((),) * players,
        picks=(None,) * players,
        turns=(0,) * players,
        towers_left=rules.towers - players,  # F1: the starting ones included
        silos_left=rules.silos - players,
        watching=rules.deck.watches_opponents or rules.equipment.watches_opponents,
    )


def shortages(rules: Rules, players: int, piles: tuple[Cards, ...], years: range) -> list[str]:
    """A sentence for each kind of component of which there are too few to play these years."""
    needs = [
        ("cards in the deck (F6)", players * len(years) * rules.hand_size, sum(map(len, piles))),
        ("towers (F2)", players, rules.towers),
        ("silos (F2)", players, rules.silos),
    ]
    if rules.introductory and years:
        splits = [rules.introductory_split(year) for year in years]
        for kind, pile, draws in zip(TYPES, piles, zip(*splits, strict=True), strict=True):
            needs.append((f"{kind} cards in introductory mode (F7)", players * sum(draws), len(pile)))
    return [
        f"{players} players need {needed} {what}, and there are only {there}."
        for what, needed, there in needs
        if there < needed
    ]
