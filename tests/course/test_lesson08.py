from itertools import permutations

import pytest

from gamekit import Match
from gamekit.course import lesson08 as lesson
from gamekit.course.checking.verdict import Status

BEST = [(2, 3), (1, 1), (1, 3), (2, 1), (1, 2), (3, 1)]


def test_fields_first_leaves_a_herd_hungry():
    match = Match(lesson.ONE_SILO_HARVEST)
    for action in ["harvest 1,1", "harvest 1,5", "harvest 2,2", "finish"]:
        match.apply(action)
    assert "2 of them are lost" in lesson.alternate.check(match).cause


def test_any_best_order_of_the_tangle_passes():
    assert lesson.tangle.check([(2, 3), (1, 2), (1, 3), (3, 1), (1, 1), (2, 1)]).passed


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ([(1, 1), (2, 1)], "1 food from the Rice at (1, 1) does not fit"),
        ([(1, 3)], "Water from the Donkey"),
        ([(2, 1)], "too early for the Hogs"),
        (BEST[:-1], "Not every card"),
        ([(2, 2)], "no harvest card at (2, 2)"),
        ([*BEST, (2, 3)], "named twice"),
        ("Rice", "a list of cells"),
    ],
)
def test_the_first_waste_in_an_order_is_named(order, words):
    verdict = lesson.tangle.check(order)
    assert not verdict.passed
    assert words in verdict.message + verdict.cause


def test_the_last_of_the_best_orders_passes_too():
    def last_best(farm):
        orders = permutations(farm.unharvested()[::-1])
        return max(orders, key=lambda order: lesson.score_order.expected(farm, order))

    assert lesson.best_order.check(last_best).passed


def test_an_engine_that_cashes_in_passes():
    other = [["oats", "Oats", "Hogs"], ["Plums", "Ponies", "tower"], ["Turkeys", "Villa", "Villa"]]
    verdict = lesson.engine.check([*other, ["Oats", "Villa", "Villa"]])
    assert verdict.passed
    found = [["Oats", "Rice", "Hogs"], ["Ponies", "Hogs", "tower"], ["Villa", "Villa", "Oats"], ["Villa"] * 3]
    assert ", 50. A search found a plan that scores 50," in lesson.engine.check(found).message
    assert lesson.engine.check(lesson.MONUMENTS).status is Status.NOT_ATTEMPTED


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ([*lesson.OPENING, *[["market"] * 3] * 2], "Buy points earlier"),
        (
            [["Hogs", "market", "market"], *lesson.MONUMENTS[1:3], ["market"] * 3],
            "no water or food for: Hogs",
        ),
        ([*lesson.MONUMENTS[:3], ["Villa", "market", "market"]], "Nothing earns coins"),
        ([["Villa"] * 3] * 4, "year 1, Villa: F11"),
        ([["Hoggs", "silo", "silo"]] * 4, "Did you mean 'Hogs'"),
        (lesson.OPENING, "a list of 4 years"),
    ],
)
def test_a_weak_plan_is_told_why(plan, words):
    verdict = lesson.engine.check(plan)
    assert not verdict.passed
    assert words in verdict.message + verdict.cause
