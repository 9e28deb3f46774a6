"""What a seat knows: hiding the rest from it, and filling the gaps again at random."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from typing import TypeVar

from gamekit.fields_of_green.language.cards import CARD_BACKS, SEALED_PICK, TILE_BACK, Card, Tile, piles_of
from gamekit.fields_of_green.language.clauses import TYPES
from gamekit.fields_of_green.rules.drafting import in_order
from gamekit.fields_of_green.rules.table import Cards, FarmTable, StackedTile

D = TypeVar("D", Card, Tile)


def has_held(table: FarmTable, seat: int, holder: int) -> bool:
    """Whether a seat has held the hand that is now at `holder`. Revealed picks then tell it what is left."""
    revealed = table.phase == "draft" and table.step != "pick"
    return (holder - seat) * table.direction % table.players <= table.round + revealed


def hide(true: FarmTable, seat: int) -> FarmTable:
    """The table with backs in place of all that this seat has not seen. The splits tell their types."""
    table = true.copy()
    table.piles = tuple(
        [(CARD_BACKS[kind],) * len(pile) for kind, pile in zip(TYPES, true.piles, strict=True)]
    )
    table.shuffles = ()
    table.tiles, table.drawn = _seen_tiles(true.tiles, seat), _seen_tiles(true.drawn, seat)
    if true.players == 2:
        table.stack = _backs(true.stack)
        return table
    table.hands = tuple([h if has_held(true, seat, at) else _backs(h) for at, h in enumerate(true.hands)])
    if true.step == "pick":  # F8: sealed until everyone has picked
        table.picks = tuple(
            [card if at == seat else card and SEALED_PICK for at, card in enumerate(true.picks)]
        )
    return table


def hide_from_all(table: FarmTable) -> FarmTable:
    """The table, true or hidden, as an onlooker sees it, who has held no card and no tile."""
    table = hide(table, 0)
    table.hands = tuple(map(_backs, table.hands))
    table.tiles, table.drawn = ((StackedTile(TILE_BACK),) * len(some) for some in (table.tiles, table.drawn))
    if table.players != 2 and table.step == "pick":
        table.picks = tuple([card and SEALED_PICK for card in table.picks])
    return table


def _backs(cards: Cards) -> Cards:
    """The backs of these cards, sorted so that their order tells nothing."""
    types = sorted([card.type for card in cards])
    return tuple([CARD_BACKS[kind] for kind in types])


_UNSEEN_TILE = StackedTile(TILE_BACK)


def _seen_tiles(tiles: tuple[StackedTile, ...], seat: int) -> tuple[StackedTile, ...]:
    """F20: tiles go under the stack in the order drawn, so a seat can follow those that it has seen.

    Which tiles the others can follow is left out, since `lost_track` depends on what they have seen.
    """
    bit = 1 << seat
    return tuple([StackedTile(tile, bit) if seen_by & bit else _UNSEEN_TILE for tile, seen_by in tiles])


def lost_track(drawn: tuple[StackedTile, ...], kept: str, seat: int) -> list[int]:
    """The places among the tiles that go back under the stack at which a seat cannot be sure what lies.

    The seat hears only the name of the kept tile, and any tile that it has not seen may have been that one.
    """
    known = [tile.name if seen_by >> seat & 1 else None for tile, seen_by in drawn]
    if all(known) or not any(known):
        return []
    first_few = known[: known.index(kept) + 1] if kept in known else known
    rests = [
        known[:place] + known[place + 1 :] for place, name in enumerate(first_few) if name in (kept, None)
    ]
    return [place for place, names in enumerate(zip(*rests, strict=True)) if len(set(names)) > 1]


def unseen_cards(table: FarmTable) -> list[Card]:
    """The cards behind the backs of a hidden table."""
    seen: list[Card | None] = [*table.offer, *table.discards]
    for farm, hand in zip(table.farms, table.hands, strict=True):
        seen += [location.card for location in farm.layout.locations.values()]
        seen += hand
    if table.step != "pick":  # A sealed pick is still in its hand.
        seen += table.picks
    return _all_but(table.rules.deck.copies(), seen)


def unseen_tiles(table: FarmTable) -> list[Tile]:
    """The tiles behind the backs of a hidden table."""
    seen = [table.kept, *table.lost_tiles, *(stacked.tile for stacked in table.tiles + table.drawn)]
    for farm in table.farms:
        seen += farm.spare
        for location in farm.layout.locations.values():
            seen += location.equipment
    return _all_but(table.rules.equipment.copies(), seen)


def _all_but(copies: Iterable[D], seen: Iterable[D | None]) -> list[D]:
    left_out = Counter([design.name for design in seen if design])
    rest = []
    for design in copies:
        if left_out.get(design.name):
            left_out[design.name] -= 1
        else:
            rest.append(design)
    return rest


def reveals(before: FarmTable, after: FarmTable, seat: int) -> bool:
    """Whether the action between two true tables shows a seat something that could have been otherwise."""
    known = hide(before, seat)
    return _reveals_a_card(before, after, seat, unseen_cards(known)) or _reveals_a_tile(known, after, seat)


def _reveals_a_card(before: FarmTable, after: FarmTable, seat: int, unseen: list[Card]) -> bool:
    if before.players == 2:  # F10: cards of the stack are turned up, and their order is a secret too.
        turned = tuple((Counter(after.offer) - Counter(before.offer)).elements())
        if turned and after.stack and len({card.type for card in turned + after.stack}) > 1:
            return True
        return not _had_to_be(turned, unseen)
    if before.step == "draw" and before.seat == seat:
        return not _had_to_be(after.hands[seat], unseen)
    if before.step == "pick" and after.step != "pick":  # F8: the picks are shown, and the hands passed on.
        for holder, hand in enumerate(before.hands):
            if holder != seat and len(set(hand)) > 1:
                return True
            if not has_held(before, seat, holder) and not _had_to_be(hand, unseen):
                return True
    return False


def _had_to_be(cards: Cards, unseen: list[Card]) -> bool:
    """Whether cards of these types, taken from the unseen ones, could not have been any others."""
    for kind, number in Counter(card.type for card in cards).items():
        candidates = [card for card in unseen if card.type == kind]
        if number < len(candidates) and len(set(candidates)) > 1:
            return False
    return True


def _reveals_a_tile(known: FarmTable, after: FarmTable, seat: int) -> bool:
    unseen = unseen_tiles(known)
    if after.step == "keep" and after.seat == seat:  # F20: this seat has drawn tiles.
        drawn = known.tiles[: len(after.drawn)]
        return any(tile.is_hidden for tile, _ in drawn) and len(set(unseen)) > 1
    if known.step == "keep" and after.kept not in [tile for tile, _ in known.drawn]:
        # An opponent kept a tile that this seat had not seen. Could the backs all have been others?
        backs = sum(tile.is_hidden for tile, _ in known.drawn)
        return sum(tile != after.kept for tile in unseen) >= backs
    return False


def sample(hidden: FarmTable, rng: Random) -> FarmTable:
    """A full table drawn evenly from those that fit a hidden one."""
    cards, tiles = unseen_cards(hidden), unseen_tiles(hidden)
    rng.shuffle(cards)
    rng.shuffle(tiles)
    by_type = dict(zip(TYPES, map(iter, piles_of(cards)), strict=True))

    def faces(some: Cards) -> list[Card]:
        return [card if card.name else next(by_type[card.type]) for card in some]

    table = hidden.copy()
    table.hands = tuple([in_order(faces(hand)) for hand in hidden.hands])
    table.picks = tuple(
        rng.choice(hand) if pick and pick.is_hidden else pick
        for pick, hand in zip(hidden.picks, table.hands, strict=True)
    )
    stack = faces(hidden.stack)
    table.stack = tuple(rng.sample(stack, len(stack)))
    table.piles = tuple([tuple(by_type[kind]) for kind in TYPES])
    if hidden.players == 2:  # F10: an order for the cards of each year whose offer is not yet laid out
        years = hidden.rules.years - hidden.year + (hidden.phase == "upkeep")
        size = 2 * hidden.rules.hand_size
        table.shuffles = tuple(tuple(rng.sample(range(size), size)) for _ in range(years))
    unseen = iter(tiles)
    table.tiles, table.drawn = _tile_faces(hidden.tiles, unseen), _tile_faces(hidden.drawn, unseen)
    table.drawn = tuple([StackedTile(tile, seen_by | 1 << table.seat) for tile, seen_by in table.drawn])
    return table


def _tile_faces(tiles: tuple[StackedTile, ...], unseen: Iterator[Tile]) -> tuple[StackedTile, ...]:
    return tuple([t if t.tile.name else StackedTile(next(unseen), t.seen_by) for t in tiles])
