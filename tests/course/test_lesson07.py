from types import SimpleNamespace

import networkx as nx
import pytest

from gamekit import Match, graphs
from gamekit.course import lesson07 as lesson
from gamekit.course.checking.verdict import Status
from gamekit.course.material import farms


def test_the_nearest_tower_leaves_a_field_dry():
    match = Match(lesson.ROW_HARVEST)
    for action in ["harvest 1,3", "take 1,2", "take 1,2", "finish"]:
        match.apply(action)
    assert "only tower" in lesson.by_hand.check(match).cause


def test_the_chain_is_judged_by_the_step_on_show():
    steps = list(graphs.augmenting_paths(lesson.CHAIN.water_network(), first=lesson.NEAREST_FIRST))
    statuses = [lesson.reroute.check(SimpleNamespace(step=steps[index])).status for index in (2, 4, 6)]
    assert statuses == [Status.FAILED, Status.NOT_ATTEMPTED, Status.PASSED]
    assert "stepper itself" in lesson.reroute.check(6).message


def test_any_maximum_flow_passes():
    def by_networkx(farm):
        _, flow = nx.maximum_flow(farm.water_network(), "source", "sink")
        return {(tower, field): water for tower in farm.towers for field, water in flow[tower].items()}

    assert lesson.water_plan.check(by_networkx).passed


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ({((1, 2), (1, 1)): 2, ((1, 2), (1, 3)): 2}, "holds only 2"),
        ({((1, 2), (1, 3)): 2, ((1, 5), (1, 3)): 2}, "needs only 2"),
        ({((1, 5), (1, 1)): 2}, "in its reach"),
        ({((1, 1), (1, 2)): 2}, "in its reach"),
        ({((1, 2), (1, 1)): 1.5}, "no amount"),
    ],
)
def test_a_plan_that_breaks_a_rule_is_refused(plan, words):
    assert words in lesson.water_plan.judge(plan, lesson.ROW)


def test_a_plan_with_cells_off_the_farm_is_still_drawn():
    assert not lesson.water_plan.check(lambda farm: {((0, 0), (9, 9)): 1}).passed


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({(1, 1), (1, 6)}, "the need is 4, with 4 water"),
        (set(farms.thirst(lesson.SHORT)), "the need is 7, with 7 water"),
        ({(1, 2)}, "only fields"),
        (set(), "no field is named"),
        ((1, 1), "a set of cells"),
    ],
)
def test_a_set_that_proves_nothing_is_refused(fields, words):
    verdict = lesson.proof.check(fields)
    assert not verdict.passed
    assert words in verdict.message


def test_a_proof_need_not_be_the_minimum_cut():
    assert lesson.proof.check([(1, 6), (1, 3), (1, 1)]).passed
    assert lesson.shortage.judge({(1, 1)}, lesson.LOPSIDED) == ""
