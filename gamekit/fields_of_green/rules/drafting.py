"""Drawing, picking and passing cards (F6 to F10)."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from operator import attrgetter

from gamekit.core.errors import IllegalAction, did_you_mean, quoted
from gamekit.core.words import counted, listed
from gamekit.fields_of_green.language.cards import Card
from gamekit.fields_of_green.language.clauses import TYPES
from gamekit.fields_of_green.model.actions import Draw, Pick
from gamekit.fields_of_green.rules.table import Cards, FarmTable, with_item

_TYPE_AND_NAME = attrgetter("type", "name")


def in_order(cards: Iterable[Card]) -> Cards:
    """The cards sorted, so that the order of a hand tells nothing and equal hands are equal."""
    return tuple(sorted(cards, key=_TYPE_AND_NAME))


# F6: draw six cards from at least three piles or, with fewer left, from every pile that has cards.
# F7: introductory mode fixes the split.


def draw_refusal(table: FarmTable, action: Draw) -> IllegalAction | str | None:
    """Why the seat to move cannot draw so many cards from each pile."""
    rules, split = table.rules, action.split
    if rules.introductory:
        fixed = Draw(rules.introductory_split(table.year))
        reason = f"in introductory mode, year {table.year} has a fixed split: {fixed}."
        return None if split == fixed.split else IllegalAction("F7", reason)
    if sum(split) != rules.hand_size:
        return f"draw {counted(rules.hand_size, 'card')} in all, not {sum(split)}."
    for kind, pile, number in zip(TYPES, table.piles, split, strict=True):
        if number > len(pile):
            return f"the {kind} pile has {counted(len(pile), 'card')} left, not {number}."
    piles_used = sum(map(bool, split))
    if piles_used < piles_needed(table):
        return f"draw from at least {counted(piles_needed(table), 'pile')}, not {piles_used}."
    return None


def piles_needed(table: FarmTable) -> int:
    """The fewest piles that a draw must come from."""
    return min(table.rules.min_piles, table.rules.hand_size, sum(map(bool, table.piles)))


def draws(table: FarmTable) -> tuple[Draw, ...]:
    """The draws to which `draw_refusal` has no objection, from a cached table."""
    rules = table.rules
    if rules.introductory:
        return (Draw(rules.introductory_split(table.year)),)
    sizes = tuple([min(len(pile), rules.hand_size) for pile in table.piles])
    return _draws(sizes, rules.hand_size, piles_needed(table))


@lru_cache(maxsize=256)
def _draws(sizes: tuple[int, ...], cards: int, piles: int) -> tuple[Draw, ...]:
    splits = product(*(range(size, -1, -1) for size in sizes))
    return tuple(Draw(split) for split in splits if sum(split) == cards and sum(map(bool, split)) >= piles)


def draw(table: FarmTable, split: tuple[int, ...]) -> None:
    """Give the seat to move its cards. The whole split is fixed before any card is seen."""
    cards: Cards = ()
    piles = list(table.piles)
    for kind, number in enumerate(split):
        cards, piles[kind] = cards + piles[kind][:number], piles[kind][number:]
    table.piles = tuple(piles)
    table.splits = with_item(table.splits, table.seat, split)
    if table.players == 2:
        table.stack += cards
    else:
        table.hands = with_item(table.hands, table.seat, in_order(cards))


# F8: all pick a card in secret and pass the rest on. F10: two players take cards from an open offer.


def begin(table: FarmTable) -> None:
    """Start the picking, once everyone has drawn."""
    table.phase, table.step = "draft", "pick"
    if table.players == 2:
        # F10: the 12 cards are shuffled unseen, and six are turned up.
        table.stack = tuple([table.stack[place] for place in table.shuffles[0]])
        table.shuffles = table.shuffles[1:]
        turn_up(table, max(2, table.rules.hand_size))


def turn_up(table: FarmTable, number: int) -> None:
    """Add so many cards of the stack to the offer, while there are any."""
    if table.stack:
        table.offer, table.stack = in_order(table.offer + table.stack[:number]), table.stack[number:]


def pick_refusal(table: FarmTable, action: Pick) -> IllegalAction | None:
    """Why the seat to move cannot pick this card."""
    rule, where = ("F10", "the offer") if table.players == 2 else ("F8", "your hand")
    return name_refusal(rule, action.name, where, [card.name for card in table.choices])


def name_refusal(rule: str, name: str, where: str, names: list[str]) -> IllegalAction | None:
    """A refusal under this rule, unless the name is one of `names`, which are those in `where`."""
    if name in names:
        return None
    there = listed(dict.fromkeys(names))
    return IllegalAction(rule, f"{quoted(name)} is not in {where}: {there}.{did_you_mean(name, names)}")


def pick(table: FarmTable, action: Pick) -> FarmTable:
    """Let the seat to move pick this card."""
    card, rest = _taken_from(table.choices, action.name)
    table.picks = with_item(table.picks, table.seat, card)
    if table.players == 2:
        table.offer, table.step = rest, "act"  # F10: take one and act
    elif not table.next_seat():
        _reveal_and_pass(table)
    return table


def _reveal_and_pass(table: FarmTable) -> None:
    """F8: the picks are revealed together, and only then does each player choose an action."""
    rests = [
        _taken_from(hand, card.name)[1] for hand, card in zip(table.hands, table.picks, strict=True) if card
    ]
    table.hands = (*rests[-table.direction :], *rests[: -table.direction])
    table.step = "act"


def _taken_from(cards: Cards, name: str) -> tuple[Card, Cards]:
    """The first card of this name, and the others."""
    place = 0
    while cards[place].name != name:
        place += 1
    return cards[place], cards[:place] + cards[place + 1 :]
