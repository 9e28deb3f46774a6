import networkx as nx
import pytest

from gamekit import Match, graphs
from gamekit.course import lesson07 as lesson
from gamekit.course.checking.verdict import Status
from gamekit.course.material import farms
from gamekit_widgets import stepper


def test_the_nearest_tower_leaves_a_field_dry():
    match = Match(lesson.ROW_HARVEST)
    for action in ["harvest 1,3", "take 1,2", "take 1,2", "finish"]:
        match.apply(action)
    assert "only tower" in lesson.by_hand.check(match).cause


def chain():
    network = lesson.CHAIN.water_network()
    return stepper(graphs.augmenting_paths, network, first=lesson.NEAREST_FIRST, predict=True)


def click(walk, *paths):
    for columns in paths:
        for node in [*((1, column) for column in columns), "sink"]:
            walk.guess(node)
    return lesson.reroute.check(walk)


def test_the_chain_passes_only_if_the_student_found_it():
    walk = chain()
    assert click(walk, (2, 3)).status is Status.FAILED
    assert click(walk, (5, 6)).status is Status.NOT_ATTEMPTED
    walk.forward()
    walk.forward()
    assert "shown to you" in click(walk).message
    walk.back()
    assert click(walk, (8, 6, 5, 3, 2, 1)).passed


def test_three_direct_paths_are_no_chain():
    assert "not by the path" in click(chain(), (2, 1), (5, 3), (8, 6)).message
    assert "stepper itself" in lesson.reroute.check(6).message


def test_a_harvest_that_was_given_up_is_not_blamed_on_the_middle_field():
    match = Match(lesson.ROW_HARVEST)
    match.apply("finish")
    verdict = lesson.by_hand.check(match)
    assert (verdict.status, verdict.cause) == (Status.FAILED, "")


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
