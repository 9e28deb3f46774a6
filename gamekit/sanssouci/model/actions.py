"""The decisions of a game, and their notation."""

import re
from dataclasses import dataclass

from gamekit.core.actions import CellAction, WordAction
from gamekit.core.cells import Cell, as_cell, plain_text
from gamekit.core.errors import MalformedAction, did_you_mean, quoted
from gamekit.core.protocol import Action, without_brackets
from gamekit.sanssouci.model.cards import ALL_CARDS, CARD_SPELLINGS, MOTIF_COLUMNS, SLOT_ROWS
from gamekit.sanssouci.model.grid import BIT, COLOURS, MOTIFS, colour_of, motif_of


@dataclass(frozen=True, slots=True, repr=False)
class ChooseSide(Action):
    """`garden A` or `overlay B`: choose which side of that piece to play on."""

    piece: str
    side: str

    def __str__(self) -> str:
        return f"{self.piece} {self.side}"


@dataclass(frozen=True, slots=True, repr=False)
class Take(Action):
    """`take grey fountain with white+grey`: play a card for the display tile that is meant for `cell`."""

    card: str
    cell: Cell

    def __post_init__(self) -> None:
        object.__setattr__(self, "cell", as_cell(self.cell))

    def __str__(self) -> str:
        return f"take {tile_name(self.cell)} with {self.card}"


class PlaceGardener(CellAction):
    """`gardener 3,4`: put this turn's tile on `cell`, as a gardener."""

    word = "gardener"


class MoveNoble(CellAction):
    """`noble 4,6`: the noble of that column walks to that cell."""

    word = "noble"


class Pass(WordAction):
    """`pass`: move no noble."""

    word = "pass"


# Made once, because listing the legal actions is most of the work in a simulated game.
PASS = Pass()
GARDENERS = {cell: PlaceGardener(cell) for cell in BIT}
MOVES = {cell: MoveNoble(cell) for cell in BIT}


def _takes_by_slot(card: str) -> list[dict[int, Take]]:
    by_row = {row: {c: Take(card, (row, c)) for c in MOTIF_COLUMNS.values()} for row in SLOT_ROWS}
    return [by_row[row] for row in SLOT_ROWS]


TAKES = {card: _takes_by_slot(card) for card in ALL_CARDS}
"""By card, display slot and motif."""

_EXAMPLES = "'garden A', 'take grey fountain with white+grey', 'gardener 3,4', 'noble 4,6' or 'pass'"


def tile_name(cell: Cell) -> str:
    """A space, or the tile meant for it, by colour and motif: (3, 9) is "grey vine"."""
    return f"{colour_of(cell[0])} {motif_of(cell[1])}"


def parse(notation: object) -> Action:
    """The action that this text names, in any letter case and spacing. Raises MalformedAction.

    >>> parse("Noble (4, 6)")
    <noble 4,6>
    """
    if not isinstance(notation, str) or len(notation) > 200:
        raise MalformedAction("notation", f"{quoted(notation)} is no action of Sanssouci.")
    text = " ".join(re.sub(r"[-_(),.]", " ", plain_text(without_brackets(notation)).casefold()).split())
    text = re.sub(r" ?\+ ?| or ", "+", text).replace("gray", "grey")
    if text == "pass":
        return PASS
    if found := re.fullmatch(r"(garden|overlay) ([a-z])", text):
        return ChooseSide(found[1], found[2].upper())
    found = re.fullmatch(r"(gardener|noble) ?([0-9]+) ([0-9]+)", text)
    if found and "-" not in notation:  # Or "noble -4,6" would be read as "noble 4,6".
        cell = int(found[2]), int(found[3])
        return PlaceGardener(cell) if found[1] == "gardener" else MoveNoble(cell)
    if found := re.fullmatch(r"take (\w+) (.+) with (.+)", text):
        row = COLOURS.index(_known(found[1], COLOURS, "colour")) + 1
        column = MOTIF_COLUMNS[_known(found[2], MOTIFS, "motif")]
        return Take(CARD_SPELLINGS[_known(found[3], tuple(CARD_SPELLINGS), "card")], (row, column))
    raise MalformedAction("notation", f"{quoted(notation)} is no action. Write one like {_EXAMPLES}.")


def _known(word: str, known: tuple[str, ...], kind: str) -> str:
    if word not in known:
        raise MalformedAction("notation", f"{quoted(word)} is no {kind}.{did_you_mean(word, known)}")
    return word
