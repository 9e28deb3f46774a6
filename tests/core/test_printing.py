from collections import Counter
from dataclasses import replace

import pytest

from gamekit import InputError, fields_of_green, sanssouci
from gamekit.fields_of_green import Card, Deck


def names(sheets):
    return Counter(piece.label.partition(",")[0] for piece in sheets.pieces)


def test_every_copy_is_printed():
    rules = fields_of_green.Rules()
    assert names(rules.print_sheets()) == {each.name: each.copies for each in (*rules.deck, *rules.equipment)}


def test_only_changes_gives_what_a_standard_set_lacks():
    deck = Deck.standard().changing("Barley", coins=2).changing("Wheat", copies=5).changing("Mill", copies=1)
    rules = fields_of_green.Rules(deck=deck.adding(Card("Bees", "livestock", copies=1)))
    assert names(rules.print_sheets(only_changes=True)) == {"Barley": 3, "Wheat": 2, "Bees": 1}


def test_a_board_differs_by_its_layout_or_its_numbers():
    first, *others = sanssouci.Rules().layouts
    redrawn = sanssouci.Rules(layouts=[replace(first, printed=((2, 2),)), *others])
    assert names(redrawn.print_sheets(only_changes=True)) == {first.board: 1}
    assert len(sanssouci.Rules(column_bonus=9).print_sheets(only_changes=True).pieces) == 8


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"paper": "A3"}, "'A4' or 'Letter'"),
        ({"only_changes": True}, "nothing to print"),
        ({"path": "a.pdf"}, "a.html"),
    ],
)
def test_a_refusal_names_its_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        fields_of_green.Rules().print_sheets(**options)
