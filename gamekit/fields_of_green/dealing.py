"""Setting up a game (F1, F2)."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from gamekit.core.chance import stream
from gamekit.core.checks import of_type, whole_number
from gamekit.core.errors import InputError
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.language.cards import Tile
from gamekit.fields_of_green.language.clauses import TYPES
from gamekit.fields_of_green.rules.table import Cards, StackedTile, Table
from gamekit.fields_of_green.settings import Rules, standard_rules
from gamekit.fields_of_green.state import State

T = TypeVar("T")


class Deal(NamedTuple):
    """Everything that chance decides."""

    piles: tuple[Cards, ...]
    tiles: tuple[Tile, ...]
    shuffles: tuple[tuple[int, ...], ...]
    """With 2 players, the order into which each year's cards are shuffled (F10)."""


def new_game(players: int = 2, seed: int | None = None, rules: Rules | None = None) -> State:
    """The first state of a game for 2 to 4 players. The same seed gives the same deal."""
    players = whole_number("players", players, 2, 4)
    rules = standard_rules() if rules is None else of_type("rules", rules, Rules)
    return start(rules, players, shuffled(rules, players, seed))


def shuffled(rules: Rules, players: int, seed: int | None) -> Deal:
    rng, offer = stream(seed, "deal"), range(2 * rules.hand_size)
    # Cards come last, so that a change to the deck leaves the rest of the deal as it was.
    tiles = _mixed(rules.equipment.copies(), rng)
    shuffles = tuple([_mixed(offer, rng) for _ in range(rules.years if players == 2 else 0)])
    return Deal(tuple([_mixed(pile, rng) for pile in rules.deck.piles]), tiles, shuffles)


def _mixed(items: Sequence[T], rng: Random) -> tuple[T, ...]:
    """Sorted by random keys, which is faster than `shuffle` and the same in every version of Python."""
    keys = [rng.random() for _ in items]
    return tuple([items[place] for place in sorted(range(len(items)), key=keys.__getitem__)])


def start(rules: Rules, players: int, deal: Deal) -> State:
    if problems := shortages(rules, players, deal.piles, range(1, rules.years + 1)):
        raise InputError(*problems)
    return State(first_table(rules, players, deal), deal)


def first_table(rules: Rules, players: int, deal: Deal) -> Table:
    return Table(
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
    )


def shortages(rules: Rules, players: int, piles: tuple[Cards, ...], years: range) -> list[str]:
    """What is lacking to play these years."""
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
