from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from gamekit import HouseRule, InputError
from gamekit.fields_of_green import Card, Deck, Farm, Rules, practice
from gamekit.fields_of_green.analysis import Worth, best_harvest
from gamekit.fields_of_green.analysis.harvest.planner import OBJECTIVES
from tests.support.harvests import (
    BUILDINGS,
    CHOOSY,
    COUNTING,
    DECK,
    FIELDS,
    GREEDY,
    HERDS,
    WATERWORKS,
    every_harvest,
    random_farm,
)

ANY_CARD = FIELDS + HERDS + WATERWORKS

pytestmark = pytest.mark.usefixtures("clock")


def farm_of(text):
    return Farm.from_text(text, deck=DECK)


def small_farm(seed):
    rng = Random(seed)
    return random_farm(
        rng,
        rng.choice([FIELDS, FIELDS + HERDS, ANY_CARD, ANY_CARD]),
        cards=rng.randint(2, 5),
        towers=rng.choice((0, 1, 2, 2, 3, 3)),
        buildings=rng.randint(0, 4),
        silos=rng.choice((0, 1, 1, 1, 2)),
        split_water=rng.random() < 0.8,
        silo_reach=rng.choice((None, None, 2)),
    )


def test_alternating_fields_and_herds_feeds_both_herds():
    farm = farm_of("Rice T3 T3 Rice / . Cows S0 Cows")
    fields_first = farm.harvest((1, 1)).harvest((1, 4)).harvest((2, 2))
    assert not fields_first.harvestable()
    plan = farm.best_harvest()
    assert [farm.locations[cell].name for cell in plan.order] == ["Rice", "Cows", "Rice", "Cows"]
    assert plan.proven and plan.fallow == () and plan.farm.coins == 14


def test_the_nearest_tower_is_not_always_the_one_to_pay():
    plan = farm_of("Rice T2 Rice S0 T2").best_harvest()
    assert {step.cell: step.towers for step in plan.steps} == {(1, 1): ((1, 2),) * 2, (1, 3): ((1, 5),) * 2}


def test_a_card_is_left_fallow_when_that_scores_more():
    plan = farm_of("Hut Hens S4").best_harvest()
    assert plan.fallow == ((1, 2),) and plan.farm.points() == plan.value == 9
    assert repr(plan) == (
        "<HarvestPlan: Harvest 0 of 1 card: the farm then scores 9. Proven best.>\n"
        "Hens at (1, 2) turns face down."
    )


def test_the_score_empties_a_tower_that_growth_would_refill():
    farm = farm_of("Oats T1 Well S0")
    assert farm.best_harvest().farm.water == {(1, 2): 0}
    assert farm.best_harvest("growth").fallow == ()


def test_a_tile_not_yet_drawn_only_breaks_ties_and_ends_the_actions():
    plan = farm_of("Bees Hens S0 | 4 coins").best_harvest()
    assert plan.order == ((1, 1), (1, 2))
    assert plan.farm.equipment_due == 1 and plan.value == plan.farm.score().total
    assert [str(action) for action in plan.actions] == ["harvest 1,1"]
    assert "1 equipment still to draw" in str(plan)


@pytest.mark.parametrize("batch", range(8))
def test_no_harvest_beats_the_plan(batch):
    for seed in range(25 * batch, 25 * batch + 25):
        farm = small_farm(seed)
        stops = list(every_harvest(farm))
        plan = farm.best_harvest()
        assert plan.proven
        assert plan.farm.score().total == max(stop.finish_harvest().points() for stop in stops), farm
        other = (OBJECTIVES["growth"], Worth(coin=1), Worth(food=1, water=2))[seed % 3]
        assert best_harvest(farm, other).value == pytest.approx(max(map(other.value, stops))), farm


@pytest.mark.parametrize("batch", range(4))
def test_no_harvest_beats_the_plan_from_the_middle_of_a_harvest(batch):
    for seed in range(1000 + 40 * batch, 1040 + 40 * batch):
        farm = small_farm(seed)
        if farm.harvestable():
            farm = farm.harvest(farm.harvestable()[0])
        stops = list(every_harvest(farm))
        for objective in OBJECTIVES["score"], OBJECTIVES["growth"], Worth(food=1):
            plan = farm.best_harvest(objective)
            assert plan.proven
            assert plan.value == pytest.approx(max(map(objective.value, stops))), farm
            reached = reduce(lambda before, step: step.play(before), plan.steps, farm)
            assert objective.value(reached) == pytest.approx(plan.value)


@pytest.mark.parametrize("batch", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 20))])
def test_no_harvest_beats_the_plan_with_choices_losses_and_counts_of_goods(batch):
    for seed in range(60 * batch, 60 * batch + 60):
        rng = Random(seed)
        designs = CHOOSY * 2 + rng.choice([[], FIELDS + HERDS, WATERWORKS, GREEDY])
        sizes = rng.randint(1, 4), rng.randint(0, 3), rng.randint(0, 4), rng.randint(0, 2)
        farm = random_farm(rng, designs, *sizes, others=COUNTING + BUILDINGS[-2:], split_water=seed % 5 > 0)
        farm = replace(farm, rivals=tuple(rng.randint(0, 3) for _ in farm.rivals))
        stops = list(every_harvest(farm))
        for objective in OBJECTIVES["growth"], OBJECTIVES["score"]:
            plan = farm.best_harvest(objective)
            assert plan.proven and plan.value == pytest.approx(max(map(objective.value, stops))), farm
        end = reduce(lambda state, action: state.apply(action), plan.actions, practice(farm))
        assert plan.farm.equipment_due or end.points(0) == plan.value


@pytest.mark.parametrize("objective", ["score", "growth"])
def test_twelve_cards_that_add_water_to_thirteen_towers_are_proven(objective):
    farm = random_farm(Random(0), FIELDS + HERDS + WATERWORKS[:1] * 3, 12, 13)
    assert "Well" in farm.to_text()
    assert farm.best_harvest(objective).proven


def test_from_the_middle_of_a_harvest_with_water_waiting():
    farm = farm_of("Well T0 S0 S0 T0 Oats").harvest((1, 1))
    plan = farm.best_harvest()
    assert plan.steps[0].pours == ((1, 5),) and plan.order == ((1, 6),)
    assert [str(action) for action in plan.actions] == ["pour 1,5", "harvest 1,6", "finish"]


def test_any_function_can_be_the_objective():
    def odd_taste(farm):
        return farm.levels[0] * 3 - abs(farm.food - 2) - farm.coins % 4 if farm.levels else 0

    for farm in map(small_farm, range(25)):
        plan = farm.best_harvest(odd_taste)
        assert plan.proven
        assert odd_taste(plan.farm) == max(odd_taste(stop.finish_harvest()) for stop in every_harvest(farm))


def test_no_harvest_beats_the_plan_where_cards_make_others_yield_more():
    helpers = [
        Card(
            "Hive", "livestock", ability="harvest: pay 1 food to gain 1 vp; always: fields yield 1 more food"
        ),
        Card("Scales", "building", ability="when you harvest an adjacent card: gain 2 coins"),
        Card("Shrine", "building", ability="always: cards in this row yield 1 more vp"),
    ]
    rules = Rules(deck=Deck([*FIELDS, *HERDS, *helpers]))
    for seed in range(30):
        farm = random_farm(Random(seed), FIELDS + HERDS, 3, 2, 2, others=helpers, rules=rules)
        plan = farm.best_harvest()
        assert plan.proven and plan.value == max(
            stop.finish_harvest().points() for stop in every_harvest(farm)
        )


def test_twelve_cards_are_proven():
    for designs in FIELDS + HERDS, ANY_CARD:
        assert random_farm(Random(1), designs, 12, 5, 5, 2).best_harvest().proven


@pytest.mark.parametrize("towers", [6, 14])
def test_without_time_a_large_farm_still_gets_a_plan_that_says_it_is_not_proven(towers, clock):
    clock.tick = 1
    farm = random_farm(Random(2), ANY_CARD, 20, towers, 2, 2)
    plan = farm.best_harvest(seconds=0)
    assert not plan.proven and "not proven" in str(plan)
    assert plan.farm.points() == plan.value > farm.finish_harvest().points()


def test_under_a_house_rule_the_plan_claims_no_proof_and_no_score():
    rules = Rules(house_rules=[HouseRule("Thrift", points=lambda view, seat: sum(view.farm.levels))])
    plan = Farm.from_text("T1 Barley S0", rules=rules).best_harvest()
    assert not plan.proven
    assert str(plan) == "Harvest 1 of 1 card, by the printed rules. House rules are left out."


def test_a_farm_without_harvest_cards():
    farm = farm_of("T3 Mill")
    plan = farm.best_harvest()
    assert plan.farm == farm and plan.proven and [str(action) for action in plan.actions] == ["finish"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"objective": "grwoth"}, "Did you mean 'growth'"),
        ({"objective": 3}, "or a function"),
        ({"objective": lambda farm: None}, "must return a number"),
        ({"seconds": -1}, "seconds"),
        ({"seconds": float("nan")}, "seconds"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        farm_of("T3 Oats").best_harvest(**options)


def test_a_negative_weight_is_refused():
    with pytest.raises(InputError, match="food"):
        Worth(food=-1)
