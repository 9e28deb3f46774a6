"""Whole games with decks of generated sentences, checked at every decision."""

from random import Random

import pytest

from gamekit import Match, bots
from gamekit.fields_of_green import Farm, analysis, new_game
from tests.support.fields_of_green import busy_choice, inventory, play
from tests.support.generated_cards import generated_rules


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
