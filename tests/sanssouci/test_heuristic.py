from dataclasses import replace
from random import Random

import pytest

from gamekit import bots, lab, sanssouci
from gamekit.sanssouci import Bonus, Overlay, Rules, heuristic
from gamekit.sanssouci.heuristic.features import count_features
from gamekit.sanssouci.heuristic.planner import seat_value
from tests.support.playing import decisions, played

WEIGHTS = bots.heuristic_bot.weights(sanssouci)
EMPTY = "#########" + "/........." * 5
VARIANTS = [
    Rules(),
    Rules(expansion=True),
    Rules(stop_on_gardeners=True, hand_size=1, order_cards=4),
    Rules(row_values=(6, 5, 4, 3, 2, 1), row_bonuses=(3, 0, 0, 20, 0, 0), column_bonus=0, hand_size=4),
    Rules(row_values=(0,) * 6, colour_pairs=(), order_cards=0),
]


def features(state):
    return dict(zip(WEIGHTS, count_features(state.rules, state.seats[0], state.display), strict=True))


def test_features_of_a_garden_worked_out_by_hand():
    garden = "#NNNNNNNN/G......../#......../........./#......../........#"
    hand = ["free", "vine", "statue", "topiary"]
    counts = features(sanssouci.practice(garden, hand, ["labyrinth"] * 10, orders=[1]))
    soon, eventually = 4 / 8, 4 / 17
    assert counts["points"] == 0
    assert (counts["open_stops"], counts["deep_stops"]) == (1 + 3, 1)
    assert counts["near_stops"] == pytest.approx(3 * soon)
    assert counts["far_stops"] == pytest.approx(4 * eventually)
    assert counts["frontier"] == pytest.approx((1 + 2) * soon)
    assert (counts["order_stops"], counts["order_room"]) == (5, 6 * soon)
    assert (counts["next_card"], counts["free_card"]) == (4, 1)


@pytest.mark.parametrize("rules", VARIANTS)
def test_plans_are_legal_and_count_points_as_the_engine_does(rules):
    only_points = dict.fromkeys(WEIGHTS, 0) | {"points": 1}
    for view in decisions(played(sanssouci, [bots.random_bot, bots.heuristic_bot], 1, rules))[::2]:
        for plan in heuristic.plans(view, only_points)[:3]:
            state = view.sample(Random(0))
            for action in plan.actions:
                state = state.apply(action)
            assert plan.value == state.points(view.seat)
            assert state.is_over or state.to_move != view.seat
        assert bots.hint(view)


@pytest.mark.parametrize("rules", VARIANTS[:4])
def test_the_bot_beats_random_play_under_other_rules(rules):
    end = played(sanssouci, [bots.heuristic_bot, bots.random_bot], 2, rules).state
    assert end.points(0) > end.points(1) + 15


def test_a_plans_value_is_the_weighted_sum_of_the_features_it_leaves():
    for view in decisions(played(sanssouci, [bots.heuristic_bot] * 2, 4))[2::3]:
        plan, state = heuristic.plans(view, WEIGHTS)[0], view.sample(Random(0))
        for action in plan.actions:
            before, state = state, state.apply(action)
        undrawn = before.seats[view.seat]
        seat = state.seats[view.seat]._replace(hand=undrawn.hand, deck=undrawn.deck)
        assert plan.value == pytest.approx(seat_value(before, seat, WEIGHTS))


def test_the_quick_planner_gives_up_little():
    views = decisions(played(sanssouci, [bots.heuristic_bot] * 2, 6))
    lost = [heuristic.plans(v, WEIGHTS)[0].value - heuristic.plans(v, WEIGHTS, 1)[0].value for v in views]
    assert min(lost) > -1e-9 and sum(lost) / len(lost) < 0.05


def test_the_noble_steps_while_there_is_time_and_jumps_at_the_end():
    garden = "#########/G......../G......../#......../#......../#........"

    def move(hand):
        state = sanssouci.practice(garden, hand, ["vine"] * 10).apply("take white vine with vine")
        return bots.heuristic_bot(state.view(0), Random(0)).cell

    assert move(["vine"]) == (6, 1)
    assert move(["vine", "statue", "topiary"]) == (4, 1)


@pytest.mark.parametrize("points", [9, -9])
def test_the_overlay_draws_or_repels_a_tile(points):
    overlay = Overlay("Test", "A", ((3, 5),), (), (Bonus((3, 5), "motif", points),))
    state = sanssouci.practice(EMPTY, ["free"], ["vine", "vine", "stairway", *["vine"] * 7], overlay=overlay)
    assert (bots.heuristic_bot(state.view(0), Random(0)).cell == (3, 5)) == (points > 0)


def test_a_barred_move_is_not_planned_for():
    state, planned = sanssouci.practice("#########/#########" + "/........." * 4), []

    def spy(view, rng):
        planned.extend(plan.actions[-1] for plan in heuristic.plans(view, WEIGHTS))
        return view.legal_actions()[0]

    lab.barred(spy, "noble jump")(state.view(0), Random(0))
    assert {action.cell[0] for action in planned} == {1}


def test_the_outlook_is_near_the_final_score_all_game_and_blind_to_the_deck_order():
    matches = [played(sanssouci, [bots.heuristic_bot] * 2, seed) for seed in range(8)]
    for step in 2, 30, 60:
        errors = [
            heuristic.outlook(match.states[step], seat, WEIGHTS) - match.state.points(seat)
            for match in matches
            for seat in (0, 1)
        ]
        assert abs(sum(errors) / len(errors)) < 8
    state = matches[0].states[30]
    shuffled = replace(state, seats=tuple(seat._replace(deck=seat.deck[::-1]) for seat in state.seats))
    assert heuristic.outlook(state, 0, WEIGHTS) == heuristic.outlook(shuffled, 0, WEIGHTS)
