"""Finish harvest is never worse than a player's plain choice, and names the cards that it gives up."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gamekit import HouseRule, fields_of_green
from gamekit.core.advice import default_weights
from gamekit.fields_of_green import Farm, analysis, heuristic, practice
from gamekit.fields_of_green.heuristic.planner import judge_for
from tests.support.farm_scenes import random_game
from tests.support.fields_of_green import play
from tests.support.generated_cards import generated_farm
from tests.support.harvests import FIELDS, HERDS, WATERWORKS, every_harvest, random_farm

pytestmark = pytest.mark.usefixtures("clock")

WEIGHTS = default_weights(heuristic.FEATURES)
NO_DRAWS = [card for card in FIELDS + HERDS + WATERWORKS if "equipment" not in card.ability]


def before_the_end(state, actions):
    assert str(actions[-1]) == "finish"
    return play(state, *actions[:-1]).farms[0]


def ever_harvested(farm):
    return set().union(*(stop.harvested for stop in every_harvest(farm)))


def test_a_card_that_only_another_order_pays_for_is_not_given_up_unasked():
    plan = analysis.finish_plan(practice("Ducks Potatoes Sheep / S1 Potatoes Cows").view(0))
    assert plan.given_up == plan.turning == ((2, 3),)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 10**6), st.sampled_from([0, 0.2, 2]))
def test_exactly_the_payable_cards_are_asked_about_and_more_if_time_is_short(clock, seed, seconds):
    rng, clock.tick = Random(seed), 0.01 * (seconds < 2)
    farm = generated_farm(rng) if seed % 2 else random_farm(rng, FIELDS + HERDS + WATERWORKS, 5, 2)
    farm = farm.with_rules(replace(farm.rules, years=2, hand_size=1, introductory=False))
    plan = analysis.finish_plan(practice(farm, year=rng.randint(1, 2)).view(0), seconds)
    payable = set(plan.turning) & ever_harvested(farm)
    assert payable <= set(plan.given_up) <= set(plan.turning), farm
    assert set(plan.given_up) == payable or seconds < 2, farm


def test_vines_beside_a_full_tower_are_kept():
    farm = Farm.from_text(". Cattle . / . T3 S0 / Museum Wind-Pump Mules / . Vines . | 1 coin")
    plan = analysis.finish_plan(practice(farm, year=1).view(0))
    assert ([str(action) for action in plan.actions], plan.given_up) == (["harvest 4,2", "finish"], ())
    assert farm.best_harvest("growth").order == ((4, 2),)


@pytest.mark.parametrize("year", [1, 2, 3, 4])
def test_no_way_to_harvest_is_rated_higher_and_no_card_is_given_up_unnamed(year):
    for seed in range(12):
        rng = Random(f"{year} {seed}")
        state = practice(random_farm(rng, NO_DRAWS, rng.randint(1, 4), rng.randint(1, 2), 2), year=year)
        farm, view = state.farms[0], state.view(0)
        stops, plan, rate = (
            list(every_harvest(farm)),
            analysis.finish_plan(view),
            judge_for(view, WEIGHTS).value,
        )
        end = before_the_end(state, plan.actions)
        assert rate(end) == pytest.approx(max(map(rate, stops))), farm
        assert plan.turning == end.unpaid()
        assert set(plan.given_up) == set(plan.turning) & ever_harvested(farm), farm
        fewest = min(len(stop.unpaid()) for stop in stops)
        assert len(before_the_end(state, plan.keeping or plan.actions).unpaid()) == fewest, farm


def test_a_search_that_runs_out_of_time_is_still_as_good_as_the_hint(clock):
    clock.tick = 1
    for seed in range(10):
        state = practice(random_farm(Random(seed), NO_DRAWS, 10, 4, 2), year=2)
        view = state.view(0)
        end = before_the_end(state, analysis.finish_harvest(view, seconds=0))
        assert judge_for(view, WEIGHTS).value(end) >= heuristic.plans(view, WEIGHTS)[0].value - 1e-6


def test_a_card_that_is_better_left_is_named_with_the_way_to_keep_it():
    farm = Farm.from_text("Hens S4 | 0 coins", deck=fields_of_green.Deck.standard().changing("Hens", vp=-5))
    plan = analysis.finish_plan(practice(farm).view(0))
    assert plan.given_up == ((1, 1),)
    assert ([*map(str, plan.actions)], [*map(str, plan.keeping)]) == (["finish"], ["harvest 1,1", "finish"])


def test_finish_harvest_gives_legal_actions_from_every_point_of_a_harvest(clock):
    clock.tick = 0.01
    steps_met = set()
    for seed in range(4):
        rng, state = Random(seed), fields_of_green.new_game(2, seed=seed)
        while not state.is_over:
            seat = state.to_move
            actions = analysis.finish_harvest(state.view(seat))
            assert bool(actions) == (state.phase == "harvest" and state.step in ("harvest", "pay", "pour"))
            after = state
            for action in actions:
                after = after.apply(action)
            if actions:
                steps_met.add(state.step)
                assert str(actions[-1]) == "finish" or after.step in ("keep", "equip")
            legal = state.legal_actions()
            keen = [action for action in legal if str(action).startswith(("build", "harvest", "tower"))]
            state = state.apply(rng.choice(keen or legal))
    assert steps_met >= {"harvest", "pay"}


def every_end(state):
    """Each state in which the harvest may be ended."""
    for action in state.legal_actions():
        yield from [state] if str(action) == "finish" else every_end(state.apply(action))


HOUSE_RULES = [
    HouseRule("Rest row 1", forbids=lambda _, action: str(action).startswith("harvest 1,")),
    HouseRule("Spare row 2", forbids=lambda _, action: str(action).startswith(("take 2,", "pour 2,"))),
    HouseRule("No stopping", forbids=lambda _, action: str(action) == "finish"),
    HouseRule("One card", forbids=lambda view, action: bool(view.farm.harvested) and str(action) != "finish"),
    HouseRule("Thrift", points=lambda view, seat: 3 * sum(view.farms[seat].water.values())),
]


@pytest.mark.parametrize("rule", HOUSE_RULES, ids=lambda rule: rule.name)
def test_under_a_house_rule_the_last_harvest_ends_with_the_best_score_allowed(rule):
    for seed in range(8):
        rng = Random(f"{rule.name} {seed}")
        farm = random_farm(rng, NO_DRAWS, rng.randint(2, 3), 2, 1)
        state = practice(farm.with_rules(replace(farm.rules, house_rules=[rule])))
        plan = analysis.finish_plan(state.view(0))
        best = max(end.apply("finish").points(0) for end in every_end(state))
        assert play(state, *plan.actions).points(0) == best, farm


@pytest.mark.parametrize("rule", HOUSE_RULES, ids=lambda rule: rule.name)
def test_under_a_house_rule_finishing_gets_on_from_every_point_however_short_the_time(rule, clock):
    clock.tick = 1
    rules = fields_of_green.Rules(deck=fields_of_green.Deck.second(), years=2, house_rules=[rule])
    for state in random_game(2, 1, rules):
        if state.phase == "harvest" and state.step in ("harvest", "pay", "pour", "choose"):
            actions = analysis.finish_harvest(state.view(state.to_move))
            assert play(state, *actions).step in ("keep", "equip") or str(actions[-1]) == "finish"
