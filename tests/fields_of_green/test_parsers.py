"""Sentences, notation and farm text: forgiving, and otherwise a clear error of our own."""

import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekit import IllegalAction, InputError, MalformedAction
from gamekit.fields_of_green import (
    Card,
    Deck,
    Draw,
    Farm,
    Market,
    Pick,
    Place,
    Rules,
    Tile,
    new_game,
    practice,
)
from gamekit.fields_of_green.language.nearest import EXAMPLES
from gamekit.fields_of_green.language.parser import SPELLINGS, _terminals, parse_ability
from gamekit.fields_of_green.model import actions
from tests.support.fields_of_green import DESIGN_ROWS, EQUIPMENT, farm, random_states

SENTENCES = [design.ability for design in (*Deck.standard(), *Rules().equipment)]
WORDS = st.sampled_from([*_terminals(), *SPELLINGS, "0", "1", "2", "99", "100", "1.5", "-1", "flower"])


def test_case_spaces_plurals_and_a_full_stop_do_not_matter():
    assert parse_ability(" END :  Gain 2.0 points\u00a0per adjacent Fields.") == parse_ability(
        "end: gain 2 vp per adjacent field"
    )


@pytest.mark.parametrize(
    ("sentence", "message"),
    [
        ("harvest: pay 1 watter to gain 2 food", "unknown word 'watter' after '1'. Did you mean 'water'?"),
        ("harvst: gain 1 food", "unknown word 'harvst' at the start. Did you mean 'harvest'?"),
        ("end: gain 1 vp per adjacnt field", "'adjacnt' after 'per'. Did you mean 'adjacent'?"),
        ("end: gain 1 vp per feild", "Did you mean 'field'?"),
        ("now gain 3 coins", "'gain' does not fit after 'now'. Expected ':'."),
        ("now: gain", "ends too early, after 'gain'. Expected a number."),
        ("now: gain 1.5 coins", "'1.5' is not a whole number"),
        ("now: gain 1,000 coins", "not a whole number"),
        ("now: gain 100 coins", "from 0 to 99"),
        ("now: gain -1 coins", "from 0 to 99"),
        ("now: gain 1 coin" + " and 1 coin" * 50, "at most 500 characters"),
        ("now: gain 1 vp; " * 4, "at most 3 clauses"),
        ("now: gain (((1))) vp", "unknown word '('"),
        ("harvest: gain 1 vp; harvest: gain 1 vp", "at most one 'harvest'"),
        ("end: gain 1 vp per 0 fields", "divides by zero"),
        ("end: gain 3 coins", "only vp"),
        ("now: pay 1 water to gain 1 vp", "water column"),
        ("harvest: pay 1 vp to gain 1 food", "only coins, water and food"),
        ("harvest: use this card again", "only an 'end' clause"),
        ("now: refill adjacent silos", "only towers"),
        ("always: fields in the largest cluster need 1 water less", "in this cluster"),
        ("always: fields hold 1 more food", "only silos hold food"),
        ("always: fields yield 1 more water", "only more coins, food or vp"),
        ("when you harvest a silo: gain 1 coin", "only cards are harvested"),
        ("__import__('os').getcwd()", "unknown word"),
    ],
)
def test_a_wrong_sentence_is_explained(sentence, message):
    with pytest.raises(InputError) as error:
        parse_ability(sentence)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("written", "nearest"),
    [
        ("harvst: pay 2 watter to gain 5 food", "harvest: pay 2 water to gain 5 food"),
        ("Adjacent cereals yield 2 more", "always: adjacent cereals yield 2 more food"),
        ("when you go to market gain 4 coins", "when you go to market: gain 4 coins"),
        ("gain 7 coins", "now: gain 7 coins"),
        ("end gain 2 vp per fruit up to 6", "end: gain 2 vp per fruit up to 6 vp"),
        ("when an opponent builds, steal 1 coin", "when an opponent builds a building: gain 1 coin"),
    ],
)
def test_a_refusal_shows_the_nearest_sentence_that_works(written, nearest):
    with pytest.raises(InputError) as error:
        parse_ability(written)
    assert str(error.value).endswith(f'The nearest sentence that works: "{nearest}".')
    assert str(error.value).count("'") < 16 and parse_ability(nearest)


def test_every_example_that_a_refusal_may_show_is_a_card():
    for example in EXAMPLES:
        assert Card("X", "building", ability=example).clauses


@given(st.text(max_size=60) | st.lists(WORDS, max_size=12).map(" ".join))
def test_any_sentence_gives_clauses_or_our_error(sentence):
    with contextlib.suppress(InputError):
        assert isinstance(parse_ability(sentence), tuple)


@settings(max_examples=300)
@given(st.sampled_from(SENTENCES), st.integers(0, 20), WORDS, st.integers(0, 1))
def test_a_sentence_with_a_word_changed_is_refused_or_plays(sentence, place, word, dropped):
    words = sentence.split()
    words[place : place + dropped] = [word]
    try:
        position = farm("T2 X Barley / S2 Hens X", Card("X", "field", ability=" ".join(words)), coins=9)
    except InputError:
        return
    position = position.build(position.rules.deck["X"], (0, 1)).market().upkeep().finish_harvest()
    assert position.score().total == position.points()


@pytest.mark.parametrize(
    ("text", "action"),
    [
        (" AT (2, 3). ", Place((2, 3))),
        ("at\u00a00 1", Place((0, 1))),
        ("Draw 3 2 1 0", Draw((3, 2, 1, 0))),
        ("draw 3, 2, 1, 0", Draw((3, 2, 1, 0))),
        ("market", Market(0)),
        ("Set-Aside", actions.SET_ASIDE),
        ("PICK  Wind Pump", Pick("Wind Pump")),
    ],
)
def test_notation_is_forgiving(text, action):
    assert actions.parse(text) == action


def test_a_name_in_notation_is_forgiving():
    state = practice("T3 S1", ["Wind Pump"])
    assert state.apply("pick wind-pump") == state.apply("Pick WIND PUMP.") == state.apply(Pick("Wind Pump"))


@pytest.mark.parametrize("action", ["", "biuld", "at 2", "draw 3-2-1", 7, None, "x" * 999, Draw("a")])
def test_malformed_actions(action):
    with pytest.raises(MalformedAction):
        new_game(2, 1).apply(action)


NOTATION = st.lists(
    st.sampled_from([*actions._FORMS, "1", "2,2", "0", "-1", "Barley", "1-1-1-3", "9" * 30]), max_size=3
)
SOME_STATES = list({state.step: state for seed in range(9) for state in random_states(3, seed)}.values())


@given(st.text(max_size=20) | NOTATION.map(" ".join))
def test_any_notation_is_played_or_refused_at_any_step(text):
    for state in SOME_STATES:
        with contextlib.suppress(IllegalAction):
            assert state.apply(text).history[-1] in state.legal_actions()


def test_the_text_form():
    position = Farm.from_text("T3 Barley . / S1 ~Mules Mill", deck=Deck.from_csv(DESIGN_ROWS), coins=15)
    assert position.to_text() == "T3 Barley . / S1 ~Mules Mill"
    assert list(position.graph()) == [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3)]
    assert position.towers_in_reach((1, 2)) == ((1, 1),)
    assert position.silos_in_reach((2, 3)) == ((2, 1),)
    assert position.score().total == 1 + 1 + 5


def test_the_text_form_is_forgiving():
    untidy = (
        "\ufeff\r\n  t3,\tBARLEY + hoe \u2026\r\n\r\n s1\u00a0~ mules  mill /\n | 3 Coins; gate set aside"
    )
    assert farm(untidy) == farm("T3 Barley+Hoe / S1 ~Mules Mill | Gate aside", coins=3)


def test_every_problem_in_a_text_is_listed():
    with pytest.raises(InputError) as error:
        farm("T4 Barly ~S1 / Hens+Hoe Mill* S9 | 3 gold")
    for part in [
        "column 2, 'Barly'",
        "Did you mean 'Barley'?",
        "at most 3 (F5)",
        "face down",
        "F20",
        "'3 gold'",
    ]:
        assert part in str(error.value)
    assert len(error.value.problems) == 7


@pytest.mark.parametrize("text", ["", "S0 " * 101, "S0 S0 S0 /" * 70, "." * 30_000, None])
def test_a_text_past_the_limits_is_refused(text):
    with pytest.raises(InputError):
        farm(text)


PIECES = st.sampled_from([*"TS3./~+*|%, ", "Barley", "Hoe", "aside", "vp"])


@given(st.text(max_size=30) | st.lists(PIECES).map("".join))
def test_any_text_gives_a_farm_that_round_trips_or_our_error(text):
    try:
        position = farm(text)
    except InputError:
        return
    assert farm(position.to_text(coins=True)) == position


@settings(max_examples=150)
@given(
    st.text(min_size=1, max_size=8)
    | st.sampled_from(["=1+1", "<b>", "T3", "s", ".", "a/b | c*", "~%41", "x aside"])
)
def test_any_name_survives_text_and_notation(name):
    try:
        rules = Rules([Card(name, "field")], [Tile(name, "field")])
    except InputError:
        return
    (card,), (tile,) = rules.deck, rules.equipment
    state = practice(Farm.from_text("T3", rules=rules), [card.name])
    built = (
        state.apply(str(state.legal_actions()[0])).apply("build").apply("at 1,2").farms[0].equip(tile, (1, 2))
    )
    assert Farm.from_text(built.to_text(), rules=rules) == built


def test_played_farms_round_trip():
    for state in random_states(2, 4, Rules(equipment=EQUIPMENT)):
        assert Farm.from_text(state.farms[0].to_text(coins=True), rules=state.rules) == state.farms[0]


def test_a_cell_may_be_a_list_or_an_array():
    assert Place(np.array([2, 3])) == Place([2, 3]) == Place((2, 3))
    with pytest.raises(InputError, match="row, column"):
        Place("23")


def test_every_unknown_word_of_a_sentence_is_named():
    with pytest.raises(InputError, match=r"'watter'.*'water'.*Also unknown: 'fod'. Did you mean 'food'"):
        Card("Rye", "field", ability="harvest: pay 1 watter to gain 2 fod")


def test_a_name_that_would_not_come_back_from_a_spreadsheet_is_refused():
    with pytest.raises(InputError, match="error of a formula"):
        Card("#N/A", "field")
