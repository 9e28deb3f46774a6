"""Whole games with decks of generated sentences, checked at every decision."""

from random import Random

import pytest

from gamekit import InputError, Match, bots
from gamekit.fields_of_green import TYPES, Card, Deck, Equipment, Farm, Rules, Tile, analysis, new_game
from tests.support.fields_of_green import busy_choice, inventory, play

KINDS = (
    "field",
    "livestock",
    "building",
    "card",
    "tower or silo",
    "field or livestock",
    "open area",
    "location",
)
TIMINGS = (
    *(
        "now",
        "upkeep",
        "harvest",
        "harvest",
        "harvest",
        "end",
        "end",
        "when you go to market",
        "when you build a card",
    ),
    *("when an opponent builds a location", "when an opponent goes to market"),
)
GOODS = ("coins", "water", "food", "vp", "equipment")


def count(rng):
    kind = rng.choice(KINDS)
    return rng.choice(
        [kind, f"adjacent {kind}", f"different {kind}", f"set of field, tower and {kind}", rng.choice(GOODS)]
    )


def amount(rng, goods):
    tails = [
        "",
        "",
        "",
        f" per {count(rng)} up to 3",
        f" if no {count(rng)}",
        f" if you have the most {count(rng)}",
    ]
    return f"{rng.randint(1, 3)} {rng.choice(goods)}{rng.choice(tails)}"


def clause(rng):
    timing = rng.choice(TIMINGS)
    goods = ["vp"] if timing == "end" else GOODS
    options = [
        rng.choice(["", f"pay {amount(rng, GOODS[:3])} to "])
        + rng.choice([*[f"gain {amount(rng, goods)}"] * 4, f"lose {amount(rng, goods)}", "refill towers"])
        for _ in range(rng.choice((1, 1, 2, 3)))
    ]
    return f"{timing}: {rng.choice(['', '', 'you may '])}{' or '.join(options)}"


def design(rng, kind, *columns):
    while True:
        try:
            return kind(*columns, ability="; ".join(clause(rng) for _ in range(rng.randint(1, 2))))
        except InputError:
            continue


def generated_rules(rng):
    cards = [design(rng, Card, f"{kind} {n}", kind, "", 4) for kind in TYPES for n in range(3)]
    tiles = [design(rng, Tile, f"Tile {n}", "card with a harvest ability") for n in range(4)]
    return Rules(Deck(cards), Equipment(tiles), years=2, hand_size=4, split_water=rng.random() < 0.8)


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 45))]
)
def test_a_game_keeps_its_promises(seed):
    rng = Random(seed)
    rules = generated_rules(rng)
    match = Match(new_game(2 + seed % 3, seed, rules))
    pieces = inventory(match.state)
    while not (state := match.state).is_over:
        view = state.view(state.to_move)
        farm = view.farms[view.seat]
        assert inventory(state) == pieces and view.sample(rng).view(view.seat) == view
        assert farm.coins >= 0 and 0 <= farm.food <= farm.food_capacity and min(farm.levels) >= 0
        assert Farm.from_text(farm.to_text(coins=True), rules=rules) == farm
        assert all(map(view.narrate, view.legal_actions()))
        if state.phase == "harvest" and rng.random() < 0.2:
            play(state, *analysis.finish_harvest(view, seconds=0))
        match.apply(
            bots.heuristic_bot(view, rng) if view.seat == 0 else busy_choice(rng, view.legal_actions())
        )
    assert {state.turns_done(seat) for seat in range(state.players)} == {2 * (4 + 2)}
    assert Match.from_json(match.to_json()).state == state
