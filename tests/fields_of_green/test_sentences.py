"""What the card language accepts, what it refuses, and what it says then."""

import json

import pytest

from gamekit import InputError, InputWarning, Match
from gamekit.fields_of_green import Card, Deck, Equipment, Rules, Tile, new_game


def clauses(ability):
    return Card("X", "construction", ability=ability).clauses


@pytest.mark.parametrize(
    ("sentence", "same"),
    [
        (
            "harvest: pay 1 water to gain 2 food or 3 coins",
            "harvest: pay 1 water to either gain 2 food, or gain 3 coins",
        ),
        (
            "harvest: pay 1 water or 1 food to gain 2 vp",
            "harvest: pay 1 water to gain 2 vp or pay 1 food to gain 2 vp",
        ),
        ("harvest: you may pay 1 food to gain 2 water", "Harvests: You may pay 1 foods to get 2 waters."),
        (
            "end: gain 3 vp per set of field, livestock and building",
            "end: gain 3 vps for each set of fields, livestocks, and buildings",
        ),
        (
            "end: gain 3 vp per set of fruit, livestock and building",
            "end: gain 3 vp per set of fruit and livestock and building",
        ),
        (
            "end: gain 1 vp per adjacent field or livestock",
            "end: gain 1 vp per adjacent field or adjacent livestock",
        ),
        ("end: gain 1 vp per field, tower or silo", "end: gain 1 vp per field or tower or silo"),
        ("end: gain 1 vp per field or 2 vp per silo", "end: gain 1 vp per field, or gain 2 vp per silo"),
        ("now: lose 1 vp and 1 coin", "now: lose 1 point and lose 1 coins"),
        ("end: gain 1 vp per fruit field", "end: gain 1 vp per fruit, field"),
        ("end: gain 2 vp if at least 2 fields", "end: gain 2 vp if you have at least 2 fields"),
        (
            "when an opponent builds a building: gain 1 coin",
            "when a opponent build a buildings: gain 1 coins",
        ),
        ("end: gain 1 vp per type of card", "end: gain 1 vp per different type of card"),
        ("end: gain 1 vp if you have the most silos", "end: gain 1 vp if you have most silos"),
        ("now: gain 2 equipment", "now: gains 2 equipments"),
        ("end: gain 1 vp per card with an end ability", "end: gain 1 vp per cards with an end abilities"),
    ],
)
def test_two_ways_to_say_the_same(sentence, same):
    assert clauses(sentence) == clauses(same) != ()


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("now: refill this tower", "'this' is the card itself, and it is no tower"),
        ("always: this field needs 1 water less", "it is no field"),
        ("always: this card needs 1 water less", "no harvest ability"),
        ("end: gain 1 vp per tower with a harvest ability", "only a face-up card"),
        ("end: gain 1 vp per fruit silo", "only a face-up card"),
        ("end: gain 1 vp per open area with equipment", "holds no equipment"),
        ("end: gain 1 vp per field within 0 steps", "within 0 steps"),
        ("end: gain 9 vp if at least 5 adjacent fields", "never exceeds 4"),
        ("end: gain 1 vp per 5 types of card", "never exceeds 4"),
        ("end: gain 1 vp per type of tower", "only cards have types"),
        ("end: gain 3 vp if no construction", "write 'if no other"),
        ("end: pay 1 coin to use this card again", "no free 'end' gain"),
        ("end: pay 1 coin to use an adjacent tower again", "only a card"),
        ("when you build a field with equipment: gain 1 vp", "as it is built"),
        ("end: gain 1 vp per empty field", "whether a card is 'empty'"),
        ("end: gain 1 vp per opponent field", "whether a card is 'opponent'"),
        ("now: lose 1 water", "only vp, coins and food can be lost"),
        ("now: gain 1 vp or 2 vp or 3 vp or 4 vp or 5 vp", "at most 4 options"),
        ("now: gain 1 vp or pay 1 water to gain 3 vp", "only a 'harvest' clause can pay water"),
        ("end: gain 1 vp or 2 coins", "only vp"),
        ("end: gain 1 vp or pay 1 coin to gain 3 vp", "same price"),
        ("end: gain 5 vp if you have the most adjacent fields", "compares whole farms"),
        ("upkeep: gain 1 vp if you have the most coins", "only an 'end' clause can compare goods"),
        ("now: refill every tower or silo", "only towers"),
        ("end: gain 1 vp per set of field", "Expected ',', 'and' or 'with'"),
        ("end: gain 1 vp per field or livestok", "Did you mean 'livestock'"),
        ("end: gain 1 vp per diferent field", "Did you mean 'different'"),
    ],
)
def test_a_sentence_that_cannot_apply_is_refused_with_its_cause(sentence, cause):
    with pytest.raises(InputError, match=cause):
        clauses(sentence)


@pytest.mark.parametrize(
    ("host", "ability"),
    [
        ("field", "now: refill this tower"),
        ("fruit", "always: this cereal needs 1 water less"),
        ("silo with an end ability", ""),
    ],
)
def test_a_tile_that_cannot_apply_is_refused(host, ability):
    with pytest.raises(InputError, match="can never apply"):
        Tile("X", host, ability=ability)


def test_a_tile_may_suit_only_some_of_its_hosts():
    assert Tile("X", "tower or silo", ability="now: refill this tower") and Tile(
        "X", "location", ability="now: refill this tower"
    )


@pytest.mark.parametrize(
    "sentence",
    [
        "end: gain 1 vp per neighbour",
        "end: gain 1 vp per adjacent coins",
        "now: gain 1 cow",
        "now: steal 1 coin",
        "end: gain 1 vp per opponent",
    ],
)
def test_no_far_word_is_suggested(sentence):
    with pytest.raises(InputError) as error:
        clauses(sentence)
    assert "Did you mean" not in str(error.value)


def test_a_new_word_of_the_grammar_still_serves_as_a_subtype():
    assert Rules(Deck([Card("X", "field", "may", ability="end: gain 1 vp per may field")]))


def test_a_stored_card_that_never_applies_still_opens():
    text = Deck.standard().to_csv().replace("now: gain 3 coins", "now: refill this tower")
    with pytest.warns(InputWarning, match="never apply"):
        deck = Deck.from_csv(text)
    rules = Rules(deck, Equipment.standard()).repriced("Stall", 1)
    saved = Match(new_game(seed=1, rules=rules)).to_json()
    assert "refill this tower" in json.dumps(saved) and Match.from_json(saved).state.rules == rules
