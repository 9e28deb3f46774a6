"""Drawing, picking and passing cards (F6 to F10)."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from operator import attrgetter

from gamekit.fields_of_green.language.cards import Card
from gamekit.fields_of_green.model.actions import Draw
from gamekit.fields_of_green.rules.table import Cards, Table, with_item

_TYPE_AND_NAME = attrgetter("type", "name")


def in_order(cards: Iterable[Card]) -> Cards:
    """Sorted, so that the order of a hand tells nothing and equal hands are equal."""
    return tuple(sorted(cards, key=_TYPE_AND_NAME))


def piles_needed(table: Table) -> int:
    """F6: at least three piles or, with fewer left, every pile that has cards."""
    return min(table.rules.min_piles, table.rules.hand_size, sum(map(bool, table.piles)))


def draws(table: Table) -> tuple[Draw, ...]:
    rules = table.rules
    if rules.introductory:
        return (Draw(rules.introductory_split(table.year)),)  # F7
    sizes = tuple([min(len(pile), rules.hand_size) for pile in table.piles])
    return _draws(sizes, rules.hand_size, piles_needed(table))


@lru_cache(maxsize=256)
def _draws(sizes: tuple[int, ...], cards: int, piles: int) -> tuple[Draw, ...]:
    splits = product(*(range(size, -1, -1) for size in sizes))
    return tuple(Draw(split) for split in splits if sum(split) == cards and sum(map(bool, split)) >= piles)


def draw(table: Table, action: Draw) -> None:
    """F6: the whole split is fixed before any card is seen."""
    cards: Cards = ()
    piles = list(table.piles)
    for kind, number in enumerate(action.split):
        cards, piles[kind] = cards + piles[kind][:number], piles[kind][number:]
    table.piles = tuple(piles)
    table.splits = with_item(table.splits, table.seat, action.split)
    if table.players == 2:
        table.stack += cards
    else:
        table.hands = with_item(table.hands, table.seat, in_order(cards))


def begin(table: Table) -> None:
    table.phase, table.step = "draft", "pick"
    if table.players == 2:
        # F10: the 12 cards are shuffled unseen, and six are turned up.
        table.stack = tuple([table.stack[place] for place in table.shuffles[0]])
        table.shuffles = table.shuffles[1:]
        turn_up(table, max(2, table.rules.hand_size))


def turn_up(table: Table, number: int) -> None:
    if table.stack:
        table.offer, table.stack = in_order(table.offer + table.stack[:number]), table.stack[number:]


def pick(table: Table, name: str) -> None:
    cards = table.choices
    place = _place_of(name, cards)
    table.picks = with_item(table.picks, table.seat, cards[place])
    if table.players == 2:
        table.offer, table.step = cards[:place] + cards[place + 1 :], "act"  # F10: take one and act
    elif not table.next_seat():
        _reveal_and_pass(table)


def _reveal_and_pass(table: Table) -> None:
    """F8: the picks are revealed together, and only then does each player choose an action."""
    rests = []
    for hand, card in zip(table.hands, table.picks, strict=True):
        place = _place_of(card.name if card else "", hand)
        rests.append(hand[:place] + hand[place + 1 :])
    table.hands = (*rests[-table.direction :], *rests[: -table.direction])
    table.step = "act"


def _place_of(name: str, cards: Cards) -> int:
    place = 0
    while cards[place].name != name:
        place += 1
    return place
