"""Cards and equipment tiles as pieces to print."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from gamekit.core.drawing.printing import Piece
from gamekit.core.drawing.svg import Box
from gamekit.fields_of_green.drawing.cards import describe, face
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.settings import Rules, standard_rules

WIDTH, HEIGHT = 63, 88
"""In millimetres: the size that common card sleeves take."""
BORDER = 2

D = TypeVar("D", Card, Tile)


def pieces(rules: Rules, only_changes: bool) -> list[Piece]:
    """A piece for each copy of each card and tile, or only for the copies that the standard game lacks."""
    standard = standard_rules()
    return [
        *_copies(rules.deck, standard.deck if only_changes else ()),
        *_copies(rules.equipment, standard.equipment if only_changes else ()),
    ]


def _copies(designs: Iterable[D], at_hand: Iterable[D]) -> Iterator[Piece]:
    printed = {replace(design, copies=0): design.copies for design in at_hand}
    for design in designs:
        missing = design.copies - printed.get(replace(design, copies=0), 0)
        if missing > 0:
            yield from [Piece(WIDTH, HEIGHT, describe(design), _whole_face(design))] * missing


def _whole_face(design: Card | Tile) -> str:
    """The largest lettering that cuts no word short, since paper has no tooltip."""
    box = Box(0, 0, WIDTH, HEIGHT).inset(BORDER)
    for scale in (0.4, 0.33, 0.27, 0.22, 0.17):
        markup = face(design, box, scale)
        if "…" not in markup:
            break
    return markup
