"""Decks, equipment and Rules as data: reading, changing, exporting and saving them."""

import contextlib
import json
from collections import Counter
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekit import InputError, Match
from gamekit.core.settings import Between
from gamekit.fields_of_green import (
    TYPES,
    Card,
    Deck,
    Equipment,
    Rules,
    Tile,
    new_game,
    read_setup,
    write_setup,
)
from gamekit.fields_of_green.language.clauses import SUBTYPES
from tests.support.fields_of_green import DECK, DESIGN_ROWS, RULES, random_states

HEADER = DESIGN_ROWS.splitlines()[0]


def test_the_standard_deck_has_the_shape_of_the_published_one():
    deck, equipment = Deck.standard(), Equipment.standard()
    assert Counter((card.type, card.copies) for card in deck) == {(kind, 3): 11 for kind in TYPES}
    assert [tile.copies for tile in equipment] == [2] * 15
    assert {card.subtype for card in deck} == {"", *SUBTYPES}
    assert all(0 <= card.vp <= 3 for card in deck)
    assert len({card.clauses for card in deck}) == 44


def test_at_least_half_of_the_designs_refer_to_the_graph():
    def cares_where(clause):
        walks = any(amount.per and amount.per.of.startswith("steps") for amount in clause.gains)
        return walks or any(selection.scope not in ("farm", "this") for selection in clause.selections())

    assert sum(any(map(cares_where, card.clauses)) for card in Deck.standard()) >= 22


def test_a_row_and_a_line_of_python_make_the_same_card():
    row = Deck.from_csv(DESIGN_ROWS)["barley"]
    assert row == Card(
        "Barley", "field", "cereal", coins=1, vp=1, ability="harvest: pay 1 water to gain 2 food"
    )


def test_an_added_card_is_in_the_next_game():
    bees = Card("Bees", "livestock", ability="harvest: gain 1 coin per adjacent field")
    assert new_game(2, 1, Rules(deck=Deck.standard().adding(bees))).piles[1].count(bees) == 3


def test_an_untidy_spreadsheet_gives_the_same_deck():
    rows = [
        "My deck",
        "",
        "Ability;NAME;Type;subtype;copies;coins;water;food;VP;notes",
        "Now: Gain 3 Coins.;Stall\u00a0;Constructions;;3,0;1.0;;;;cheap",
        "harvest: pay 1 water to gain 2 food; Barley;FIELD;Cereal;3;1;0;0;1;",
    ]
    assert Deck.from_csv("\r\n".join(rows).encode("cp1252")) == Deck([DECK["Barley"], DECK["Stall"]])


def test_every_problem_is_listed_with_row_column_and_value():
    rows = [
        "Oats,feild,cereal,3,1.5,0,0,1,harvest: pay 1 watter to gain 2 food",
        "oats,field,cerael,3,1,0,0,1,",
        "Shop,building,,3,2024-03-01,0,0,1,end: gain 1 vp per flower field",
        "Kiosk,building,,3,1,0,0,1,end: gain 1 vp per flower field",
    ]
    with pytest.raises(InputError) as error:
        Deck.from_csv("\n".join([HEADER, *rows]))
    expected = [
        ("row 2, column 'type', value 'feild'", "Did you mean 'field'?"),
        ("row 2, column 'coins', value '1.5'", "whole number"),
        ("row 2, column 'ability'", "unknown word 'watter' after '1'. Did you mean 'water'?"),
        ("row 3, column 'subtype'", "Did you mean 'cereal'?"),
        ("row 3, column 'name'", "duplicate: row 2"),
        ("row 4, column 'coins'", "date"),
        ("row 5, column 'ability'", "unknown word 'flower'"),
    ]
    for problem, (where, what) in zip(error.value.problems, expected, strict=True):
        assert problem.startswith(where) and what in problem


def test_equipment_names_a_host_that_fits_its_ability():
    with pytest.raises(InputError, match=r"(?s)row 2, column 'host'.*'tower'.*row 3.*with a harvest ability"):
        Equipment.from_csv("name,host,copies,ability\nA,towr,2,\nB,field,2,harvest: gain 1 food")


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_exports_reopen(tmp_path, suffix):
    deck = Deck.standard().adding(
        *(Card(name, "field", vp=-1) for name in ("=1+1", "<b>", "1/2", 'Kühe, "alt"'))
    )
    for table in (deck, Equipment.standard(), Deck(), Equipment()):
        table.to_csv(tmp_path / f"table.{suffix}")
        assert list(type(table).from_csv(tmp_path / f"table.{suffix}")) == list(table)
        assert type(table).from_csv(table.to_csv()) == table


def test_changing_a_deck_leaves_the_old_one():
    assert DECK.changing("barley", coins=5)["Barley"].coins == 5
    assert "Barley" in DECK and "Barley" not in DECK.without("Barley")
    assert RULES.repriced("Mill", 2).deck["Mill"].coins == 9
    assert RULES.repriced("Mill", -20).deck["Mill"].coins == 0


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Card("", "field"), "1 to 40 characters"),
        (lambda: Card("A", "field", copies=100), "from 0 to 99"),
        (lambda: Card("A", "field", coins=1.5), "whole number"),
        (lambda: Card("A", "field", "tower"), "no subtype"),
        (lambda: Tile("A", "open area"), "F19"),
        (lambda: DECK.adding(Card("barley", "field")), "two cards named"),
        (lambda: DECK.without("Barly"), "Did you mean 'Barley'"),
        (lambda: DECK.changing("Barley", cost=1), "no column 'cost'"),
        (lambda: Deck(Card(f"c{n}", "field") for n in range(10**9)), "at most 1,000"),
        (lambda: Rules(deck="deck.csv"), "Deck"),
        (lambda: Rules(introductory="yes"), "bool"),
        (lambda: Rules(introductory=True, hand_size=5), "F7"),
        (lambda: Rules(equipment=[Tile("Vase", "flower field")]), "unknown word 'flower'"),
        (lambda: new_game(5), "players"),
    ],
)
def test_wrong_values_are_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()


CHECKS = {setting.name: setting.type.__metadata__[0] for setting in fields(Rules)}
LIMITS = {name: check for name, check in CHECKS.items() if isinstance(check, Between)} | {
    "silo_reach": (0, 99)
}


@pytest.mark.parametrize("name", LIMITS)
def test_each_number_of_the_rules_has_limits_and_plays_at_both(name):
    low, high = LIMITS[name]
    for value in (low - 1, high + 1, "2"):
        with pytest.raises(InputError, match=f"{name} must be a whole number from {low} to {high}"):
            Rules(**{name: value})
    for value in (low, high):
        *_, last = random_states(2, 1, Rules(**{"years": 2, name: value}))
        assert last.is_over


def test_a_save_holds_its_own_deck_and_equipment():
    *_, last = random_states(3, 1, RULES)
    assert Match.from_json(Match(last).to_json()).state == last


def test_a_deal_must_fit_its_deck():
    record = write_setup(new_game(2, 1, RULES))
    record["deal"]["piles"][0].pop()
    with pytest.raises(InputError, match="a pile does not hold what the rules put in it"):
        read_setup(record)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 200) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)
SETUP = json.dumps(write_setup(new_game(2, 1, RULES)))


@settings(max_examples=200)
@given(st.lists(st.integers(0, 999), min_size=1, max_size=5), JUNK)
def test_any_damaged_setup_gives_a_state_or_our_error(path, junk):
    record = inner = json.loads(SETUP)
    for turn in path:
        if not isinstance(inner, dict | list):
            break
        keys = list(inner) if isinstance(inner, dict) else range(len(inner))
        outer, key = inner, keys[turn % len(keys)]
        inner = outer[key]
    outer[key] = junk
    with contextlib.suppress(InputError):
        assert read_setup(record).legal_actions()
