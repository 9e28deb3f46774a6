"""Hand cards (S4, S7). A card is its name: "fountain", "white+grey" or "free"."""

from itertools import combinations, permutations

from gamekit.sanssouci.model.grid import MOTIFS, ROWS, colour_of

FREE = "free"

Display = tuple[int, ...]
"""Ten slots, two for each of rows 2 to 6. A tile is the column of its motif; 0 is an empty slot."""

SLOT_ROWS = tuple(row for row in range(2, ROWS + 1) for _ in range(2))
_ALL_SLOTS = tuple(range(len(SLOT_ROWS)))

PAIR_ROWS = {f"{colour_of(a)}+{colour_of(b)}": (a, b) for a, b in combinations(range(2, ROWS + 1), 2)}
PAIR_CARDS = {pair: card for card in PAIR_ROWS for pair in permutations(card.split("+"))}
"""The card for two colours in either order."""
MOTIF_COLUMNS = {motif: column for column, motif in enumerate(MOTIFS, 1)}
ALL_CARDS = (*MOTIFS, *PAIR_ROWS, FREE)
CARD_SPELLINGS = {
    **{card: card for card in ALL_CARDS},
    **{"+".join(pair): card for pair, card in PAIR_CARDS.items()},
    "free choice": FREE,
}

_PAIR_SLOTS = {card: tuple(s for s in _ALL_SLOTS if SLOT_ROWS[s] in rows) for card, rows in PAIR_ROWS.items()}


def allowed_slots(card: str, display: Display) -> tuple[int, ...]:
    """S7: the display slots from which this card may take a tile."""
    if card in _PAIR_SLOTS:
        return _PAIR_SLOTS[card]
    column = MOTIF_COLUMNS.get(card, -1)
    if column not in display:
        return _ALL_SLOTS
    if display.count(column) == 1:
        return (display.index(column),)
    return tuple([slot for slot in _ALL_SLOTS if display[slot] == column])


def is_wild(card: str, display: Display) -> bool:
    """S7: a motif card takes any tile while the display lacks its motif."""
    return card in MOTIF_COLUMNS and MOTIF_COLUMNS[card] not in display


def card_title(card: str) -> str:
    return "free choice" if card == FREE else card.replace("+", " or ")
