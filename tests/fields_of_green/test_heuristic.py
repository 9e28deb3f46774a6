import random
from dataclasses import replace

import pytest

from gamekit import bots
from gamekit.core.advice import default_weights
from gamekit.fields_of_green import Card, Deck, Equipment, Rules, heuristic, new_game, practice
from tests.support.fields_of_green import VARIANTS, farm, play, play_until, random_states

WEIGHTS = default_weights(heuristic.FEATURES)


def best(state):
    return heuristic.plans(state.view(state.to_move), WEIGHTS, 1)[0]


def bot(state):
    return best(state).actions[0]


@pytest.mark.parametrize("rules", VARIANTS)
@pytest.mark.parametrize("players", [2, 3])
def test_every_legal_action_has_one_plan_that_can_be_played_and_explained(players, rules):
    for state in list(random_states(players, 5, rules))[:-1][:: players + 1]:
        view = state.view(state.to_move)
        plans = heuristic.plans(view, WEIGHTS)
        assert sorted(str(plan.actions[0]) for plan in plans) == sorted(map(str, view.legal_actions()))
        assert plans[0].value == pytest.approx(max(plan.value for plan in plans))
        what, why = heuristic.explain(view, plans[-1], WEIGHTS)
        assert what[0].isupper() and why.endswith(".")
        after = state
        for action in plans[0].actions:
            if after.to_move != view.seat or (after.step in ("keep", "attach") and after is not state):
                break
            after = after.apply(action)


def test_the_outlook_is_finite_everywhere_and_ends_at_the_score():
    states = list(random_states(3, 2))
    assert all(0 < heuristic.outlook(state, seat, WEIGHTS) < 120 for state in states for seat in range(3))
    assert [heuristic.outlook(states[-1], seat, WEIGHTS) for seat in range(3)] == [
        s.total for s in states[-1].scores()
    ]


def test_it_alternates_fields_and_herds_so_that_nothing_spills():
    cows = Card("Cows", "livestock", vp=1, ability="harvest: pay 3 food to gain 7 coins")
    state = practice(farm("T2 Rice S0 Rice T2 / Cows . Cows . .", cows))
    assert play(state, *best(state).actions).farms[0].coins == 14


def test_it_leaves_a_shared_tower_to_the_field_that_has_no_other():
    state = play_until(practice(farm("Rice T2 Rice S0 T2 S0")), bot, is_over=True)
    assert "~" not in state.farms[0].to_text()


def test_it_puts_a_building_where_it_scores_and_says_why():
    state = practice(farm("Barley . Barley / T3 S0 T3", coins=7), ["Mill"])
    assert heuristic.explain(state.view(0), best(state), WEIGHTS) == (
        "Pick Mill and build it at (1, 2)",
        "The card is worth 1 point and raises the farm's end abilities by 4. "
        "This adds about 3 points by the end.",
    )


def test_it_builds_a_tower_for_dry_fields():
    state = practice(farm("T0 Rice Barley S0", coins=2), ["Inn"])
    assert str(best(state).actions[1]) == "tower"


def test_it_knows_no_card_by_name():
    def renamed(table):
        return type(table)(replace(design, name=f"X {design.name}") for design in table)

    rules = Rules(renamed(Deck.standard()), renamed(Equipment.standard()))
    ends = [play_until(new_game(2, 1, each), bot, is_over=True) for each in (Rules(), rules)]
    assert [str(action).replace("X ", "") for action in ends[1].history] == list(map(str, ends[0].history))


def test_it_beats_greedy_with_a_good_score():
    rng, totals, wins = random.Random(1), [], 0
    for seed in range(6):
        seat, state = seed % 2, new_game(2, seed)
        while not state.is_over:
            player = bots.heuristic_bot if state.to_move == seat else bots.greedy_bot
            state = state.apply(player(state.view(state.to_move), rng))
        totals.append(state.points(seat))
        wins += state.winners() == (seat,)
    assert wins >= 5
    assert sum(totals) / 6 > 50


def test_a_hint_says_what_the_card_would_do_on_any_side_of_the_farm():
    state = play(practice("T3 S0 | 9 coins", ["Pumpkins"], year=1), "pick Pumpkins", "build")
    choices = bots.hint(state.view(0), most=None)
    assert {"at 0,1", "at 1,0", "at 2,1"} <= {str(choice.actions[0]) for choice in choices}
    for choice in choices:
        assert choice.reason.startswith("The card is worth 1 point and yields 3 food a harvest for 1 water.")
