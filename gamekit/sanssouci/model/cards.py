"""Hand cards and the display. A card is its name: "fountain", "white+grey" or "free"."""

from itertools import combinations, permutations

from gamekit.sanssouci.model.grid import MOTIFS, ROWS, colour_of

FREE = "free"

Hand = tuple[str, ...]
Display = tuple[int, ...]
"""Ten slots, two for each of rows 2 to 6. A tile is the column of its motif; 0 is an empty slot."""

SLOT_ROWS = tuple(row for row in range(2, ROWS + 1) for _ in range(2))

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


def card_title(card: str) -> str:
    """A card as the board names it: "white or grey"."""
    return "free choice" if card == FREE else card.replace("+", " or ")
