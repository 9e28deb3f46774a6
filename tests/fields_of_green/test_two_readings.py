"""A card does what its English says, or is refused with a spelling for each meaning."""

import contextlib
import re
from random import Random

import pytest

from gamekit import InputError
from gamekit.fields_of_green import Card, Deck, Farm, Tile
from gamekit.fields_of_green.language.parser import _parse, as_played, parse_ability

# What is written, with {the spelling that was played|the other one}.
REFUSED = [
    "harvest: gain 2 vp if at least 3 food or {gain |at least }5 coins",
    "harvest: gain 3 vp if at most 5 coins and {gain |at most }2 food",
    "harvest: pay 1 food if no silo and {pay |at least }2 coins to gain 1 vp",
    "harvest: pay 1 water to {either |}gain 3 food or {|else }lose 1 vp",
    "harvest: pay 1 food to {either |}gain 3 coins or {|else }gain 1 coin",
    "now: gain 1 vp per 2 food or {gain |1 vp per }3 coins",
    "now: gain 1 vp{,| per field} and 1 coin per field",
    "now: gain 1 coin{,| if no silo} and 1 vp if no silo",
    "now: gain 1 coin{,| if no silo} or 1 vp if no silo",
    "now: {always |}pay 2 coins {|if no silo }to gain 3 vp if no silo",
    "now: refill towers and {gain |lose }2 coins",
    "end: gain 1 vp per fruit {card |field }or vegetable field",
    "end: gain 1 vp per set of field{,| with equipment} and livestock with equipment",
]


def test_when_you_harvest_must_say_what():
    assert offered("when you harvest: gain 1 coin") == [
        "when you harvest a card: gain 1 coin",
        "harvest: gain 1 coin",
    ]


def offered(sentence):
    with pytest.raises(InputError, match="two ways") as caught:
        parse_ability(sentence)
    return re.findall('"([^"]+)"', str(caught.value).partition("Write")[2])


@pytest.mark.parametrize("pattern", REFUSED)
def test_both_spellings_are_shown_and_mean_different_things(pattern):
    written, played, other = (re.sub(r"\{(.*?)\|(.*?)\}", part, pattern) for part in ("", r"\1", r"\2"))
    assert offered(written) == [played, other]
    assert parse_ability(played) != parse_ability(other)


@pytest.mark.parametrize(
    ("written", "spellings"),
    [
        (
            "gain 3 vp per 2 fields up to 5",
            ["gain 3 vp per 2 fields up to 5 vp", "gain 3 vp per 2 fields up to 6 vp"],
        ),
        (
            "gain 1 food and 1 vp or 2 coins",
            [
                "gain 1 food and 1 vp, or 2 coins",
                "gain 1 food and gain 1 vp, or gain 1 food and gain 2 coins",
            ],
        ),
        ("gain 3 food up to 2", ["gain 2 food"]),
        ("gain 1 vp and 1 vp per field up to 2", ["gain 1 vp, and 1 vp per field up to 2"]),
        ("refill towers and gain 1 vp if no silo", ["refill towers, and gain 1 vp if no silo"]),
    ],
)
def test_a_meaning_that_needs_other_words_or_has_none(written, spellings):
    assert offered(f"now: {written}") == [f"now: {each}" for each in spellings]


def test_only_one_ability_is_used_again_and_a_host_is_read_as_strictly():
    assert offered("end: pay 1 coin to use every building again") == [
        "end: pay 1 coin to use a building again"
    ]
    with pytest.raises(InputError, match="two ways"):
        Tile("Net", "fruit or vegetable field")
    assert Tile.stored("Net", "fruit or vegetable field", 1, "").host == "fruit card or vegetable field"


@pytest.mark.parametrize(
    ("ability", "coins", "expected"),
    [
        ("gain 2 vp if at least 3 food or at least 5 coins", 5, (5, 1, 2)),
        ("gain 2 vp if at least 3 food or at least 5 coins", 4, (4, 1, 0)),
        ("gain 3 vp if at least 5 coins and at least 2 food", 5, (5, 1, 0)),
        ("gain 3 vp if at least 5 coins and if you have at least 1 food", 5, (5, 1, 3)),
        ("pay 2 food to gain 3 coins or else gain 1 coin", 0, (1, 1, 0)),
    ],
)
def test_the_other_meaning_is_played(ability, coins, expected):
    deck = Deck([Card("X", "field", ability=f"harvest: {ability}")])
    farm = Farm.from_text("X S1", deck, coins=coins).harvest((1, 1))
    assert (farm.coins, farm.food, farm.vp) == expected


def test_a_spelling_cannot_contradict_itself():
    for sentence, cause in [
        ("now: you may pay 1 food to gain 1 vp or else lose 1 vp", "escape"),
        ("now: gain 2 vp per field up to 6 coins", "limits the vp"),
        ("now: gain 1 vp if no silo and no tower or no field", "'or'"),
    ]:
        with pytest.raises(InputError, match=cause):
            parse_ability(sentence)


def random_sentence(rng):
    def amounts(verbs):
        words = []
        for place in range(rng.randint(1, 3)):
            words += (
                [rng.choice(["and", "or", ", and", ", or"]), rng.choice([*verbs, "", ""])] if place else []
            )
            words += [f"{rng.randint(1, 3)} {rng.choice(['coins', 'food', 'vp'][: 1 + len(verbs)])}"]
            words += [rng.choice(["", "", "per field", "per 2 food", "per field or silo up to 4"])]
            words += [rng.choice(["", "", "", "if at least 2 coins", "if no tower"])]
        return " ".join(words)

    price = rng.choice(["", f"pay {amounts(['pay'])} to"])
    return f"harvest: {rng.choice(['', 'you may'])} {price} gain {amounts(['gain', 'lose'])}"


def test_respelling_keeps_the_meaning_and_every_offered_spelling_loads():
    rng, respelled = Random(1), 0
    for _ in range(250):
        sentence, meaning = random_sentence(rng), None
        with contextlib.suppress(InputError):
            meaning = _parse(sentence, "ability")[0]
        if meaning and as_played(sentence) != sentence:
            respelled += 1
            assert parse_ability(as_played(sentence)) == meaning
            assert all(map(parse_ability, offered(sentence)))
    assert respelled > 100
