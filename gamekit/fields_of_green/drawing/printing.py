"""All parts of the game as pieces to print."""

import math
from collections.abc import Iterator

from gamekit.core.drawing import svg
from gamekit.core.drawing.printing import Piece, PrintSet
from gamekit.core.drawing.svg import Box
from gamekit.fields_of_green.drawing.cards import back, describe, face
from gamekit.fields_of_green.drawing.pictures import FOOD, WATER, picture
from gamekit.fields_of_green.drawing.rule_summary import rule_summary
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.settings import Rules, standard_rules

WIDTH, HEIGHT = 63, 88
"""In millimetres: the size that common card sleeves take."""
FACE = Box(0, 0, WIDTH, HEIGHT).inset(2)
TOKEN = 18
MOST_TOKENS = 120
"""Of one kind."""


def print_set(rules: Rules, only_changes: bool) -> PrintSet:
    """All that four players need, or only what the standard game lacks."""
    whole = PrintSet(list(_pieces(rules)), rule_summary(rules))
    return whole.without(print_set(standard_rules(), False)) if only_changes else whole


def _pieces(rules: Rules) -> Iterator[Piece]:
    for card in rules.deck:
        yield from [_card(card, card.type, f"cards: {card.type}")] * card.copies
    for tile in rules.equipment:
        yield from [_card(tile, "equipment", "equipment tiles")] * tile.copies
    yield from [_store("tower", "Water tower", WATER)] * rules.towers
    yield from [_store("silo", "Silo", FOOD)] * rules.silos
    tokens = {
        ("coins", "1 coin"): 40,
        ("coins", "5 coins"): 4 * math.ceil(rules.start_coins / 5) + 12,
        ("water", "1 water"): rules.towers * rules.tower_capacity,
        ("food", "1 food"): rules.silos * rules.silo_capacity,
        ("vp", "1 vp"): 30,
        ("vp", "5 vp"): 20,
    }
    for (sign, words), number in tokens.items():
        yield from [_token(sign, words, f"tokens: {words}")] * min(number, MOST_TOKENS)
    for year in range(1, rules.years + 1):
        yield _token("cereal", f"year {year}", "year markers")
    yield _token("house", "first player", "first player marker")


def _card(design: Card | Tile, kind: str, part: str) -> Piece:
    """With the largest lettering that cuts no word short, since paper has no tooltip."""
    for scale in (0.4, 0.33, 0.27, 0.22, 0.17):
        front = face(design, FACE, scale, on_paper=True)
        if svg.safe("…") not in front:
            break
    # The wide white edge hides a printer's small shift between the two sides.
    reverse = back(kind, FACE.inset(2)) + svg.text(WIDTH / 2, 73, kind, 5, "#fff", "middle", bold=True)
    return Piece(WIDTH, HEIGHT, describe(design), front, reverse, part)


def _store(sign: str, name: str, colour: str) -> Piece:
    """As large as a card, since it takes a card's place on the farm. Its tokens lie on the lower half."""
    front = (
        svg.rect(FACE, "#fff", 3, stroke=colour, stroke_width=0.8)
        + svg.text(WIDTH / 2, 11, name, 6, colour, "middle", bold=True)
        + picture(sign, (WIDTH / 2, 30), 30)
    )
    return Piece(WIDTH, HEIGHT, name, front, part=f"{name.lower()}s")


def _token(sign: str, words: str, part: str) -> Piece:
    caption = svg.text(TOKEN / 2, 16, words, 3, anchor="middle", bold=True)
    ground = svg.rect(Box(0, 0, TOKEN, TOKEN).inset(0.7), "#f5b5a8", 2) if words.startswith("5") else ""
    return Piece(TOKEN, TOKEN, words, ground + picture(sign, (TOKEN / 2, 7.2), 11) + caption, part=part)
