from collections import Counter
from dataclasses import replace

import pytest

from gamekit import HouseRule, InputError, fields_of_green, sanssouci
from gamekit.fields_of_green import Card, Deck


def names(sheets):
    return Counter(piece.label.partition(",")[0] for piece in sheets.pieces)


def test_every_copy_is_printed():
    rules = fields_of_green.Rules()
    copies = {each.name: each.copies for each in (*rules.deck, *rules.equipment)}
    assert names(rules.print_sheets()).items() >= {**copies, "Water tower": 20, "Silo": 14}.items()


def test_a_back_tells_the_pile_and_nothing_else():
    pieces = fields_of_green.Rules().print_sheets().pieces
    backs = {(piece.part, piece.back) for piece in pieces if piece.back}
    assert len(backs) == len(dict(backs)) == len({back for _, back in backs}) == 5


def test_sanssouci_has_all_parts_for_four_players_even_with_one_board():
    rules = sanssouci.Rules(layouts=sanssouci.Rules().layouts[:2], colour_pairs=[("white", "grey")])
    assert rules.print_sheets().parts == {
        "gardens": 4,
        "display": 1,
        "score track": 1,
        **{f"cards: {colour}": 11 for colour in ("red", "blue", "gold", "black")},
        "order cards": 9,
        "tiles, with a gardener behind": 54,
        "nobles": 36,
        "score markers": 4,
    }


@pytest.mark.parametrize("game", [fields_of_green, sanssouci])
def test_every_number_and_switch_of_the_rules_changes_what_is_printed(game):
    for name, value in vars(game.Rules()).items():
        if isinstance(value, int) or value is None:
            other = not value if isinstance(value, bool) else (value or 0) + 1
            if name in ("start_water", "tower_water"):  # More would not fit into a tower.
                other = value - 1
            sheets = game.Rules(**{name: other}).print_sheets(only_changes=True)
            assert sheets.summary or names(sheets) in (
                {"Water tower": 1, "1 water": 3},
                {"Silo": 1, "1 food": 4},
            )


def test_a_changed_rule_alone_gives_the_summary():
    house = HouseRule("<b>Ten", points=lambda position, seat: 10)
    sheets = fields_of_green.Rules(water_reach=3, house_rules=[house]).print_sheets(only_changes=True)
    assert "within 3 steps" in sheets.html and "&lt;b&gt;Ten" in sheets.html
    assert "Download a rule summary" in sheets._repr_html_()


def test_only_changes_gives_what_a_standard_set_lacks():
    deck = Deck.standard().changing("Barley", coins=2).changing("Wheat", copies=5).changing("Mill", copies=1)
    rules = fields_of_green.Rules(deck=deck.adding(Card("Bees", "livestock", copies=1)))
    assert names(rules.print_sheets(only_changes=True)) == {"Barley": 3, "Wheat": 2, "Bees": 1}


def test_a_board_differs_by_its_layout_or_its_numbers():
    first, *others = sanssouci.Rules().layouts
    redrawn = sanssouci.Rules(layouts=[replace(first, printed=((2, 2),)), *others])
    assert names(redrawn.print_sheets(only_changes=True)) == {first.board: 1}
    assert len(sanssouci.Rules(column_bonus=9).print_sheets(only_changes=True).pieces) == 4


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
