"""Predict mode."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit import graphs
from gamekit.graphs.stepping.predict import WrongGuess
from gamekit.graphs.stepping.walkthrough import Walkthrough
from tests.support.graphs import any_graphs, diamond, two_towers, visits


def after(walk, *guesses):
    for node in guesses:
        walk = walk.guess(node)
    return walk


def refusal(walk, node):
    try:
        walk.guess(node)
    except WrongGuess as reason:
        return str(reason)
    return ""


@pytest.mark.parametrize(
    ("search", "weights"),
    [(graphs.breadth_first, (1,)), (graphs.zero_one_search, (0, 1)), (graphs.dijkstra, (0, 1, 3))],
)
@given(data=st.data())
def test_exactly_the_nearest_nodes_are_accepted(search, weights, data):
    graph = data.draw(any_graphs((nx.Graph, nx.DiGraph), weight=st.sampled_from(weights)))
    true = nx.single_source_dijkstra_path_length(graph, 0)
    walk, done = Walkthrough.of(search, graph, 0), []
    while walk.question:
        offers = [
            (true[u] + edge["weight"], v) for u in done for v, edge in graph[u].items() if v not in done
        ]
        right = {v for cost, v in offers if cost == min(offers)[0]} or {0}
        assert all(refusal(walk, node) for node in set(graph) - right)
        assert set(walk.step.choices) == right
        done.append(data.draw(st.sampled_from(sorted(right))))
        walk = walk.guess(done[-1])
    assert visits(walk.steps) == done
    assert walk.step.distance == true


def test_a_tie_changes_the_run_and_says_so():
    walk = after(Walkthrough.of(graphs.breadth_first, diamond(), "A"), "A", "C")
    assert walk.verdict == "Right. B would have been as good."
    assert walk.step.parent["D"] == "C"
    assert after(walk.undo(), "B").step.parent["D"] == "B"


def test_an_undone_tie_is_forgotten():
    walk = after(Walkthrough.of(graphs.breadth_first, nx.star_graph(4), 0), 0, 1, 4)
    assert visits(after(walk.go_to(1), 4).steps) == [0, 4, 1, 2, 3]


def test_ready_made_steps_accept_a_tie_but_go_their_own_way():
    walk = after(Walkthrough.of(graphs.breadth_first(diamond(), "A"), diamond()), "A", "C")
    assert walk.verdict == "Right, but this run takes B first, which is as good."


def test_wrong_guesses_in_breadth_first_search():
    walk = after(Walkthrough.of(graphs.breadth_first, diamond(), "A"), "A", "B")
    assert "visited already" in refusal(walk, "A")
    assert "D waits at distance 2, but another at 1" in refusal(walk, "D")
    assert "not found a way to it yet" in refusal(walk, "E")
    assert "not a node" in refusal(walk, (9, 9))


def test_depth_first_search_must_go_deep():
    walk = after(Walkthrough.of(graphs.depth_first, diamond(), "A"), "A", "C")
    assert "go deep first" in refusal(walk, "B")
    assert "No edge leads to E from C" in refusal(walk, "E")
    assert visits(after(walk, "D", "E", "B").steps) == list("ACDEB")


def test_union_find_asks_for_the_root():
    walk = after(Walkthrough.of(graphs.union_find, diamond()), "B")
    assert walk.step.parent["A"] == "B"
    assert "smaller set" in refusal(walk, "C")
    assert "not a root" in refusal(walk, "A")
    assert "neither" in refusal(walk, "E")


def test_a_students_generator_can_be_predicted():
    walk = after(Walkthrough.of(lambda graph: ["A", "Thinking.", "C", "B"], diamond()), "C")
    assert "does not go to D" in refusal(walk, "D")
    assert refusal(walk.guess("B"), "D") == "Nothing is left to predict."


def test_water_by_hand_gets_stuck_and_is_rerouted():
    start = Walkthrough.of(graphs.augmenting_paths, two_towers())
    with pytest.raises(WrongGuess, match="A path with room is left"):
        start.claim_finished()
    assert "nothing to take back" in refusal(after(start, "Y", "A"), "X")

    stuck = after(start, "source", "X", "A", "sink")
    assert stuck.step.flow.value == 2
    assert stuck.question.startswith("Stuck")
    assert "source → X is full" in refusal(stuck, "X")
    assert refusal(after(stuck, "Y"), "B") == "No edge leads from Y to B."
    assert "A → sink is full" in refusal(after(stuck, "Y", "A"), "sink")
    with pytest.raises(WrongGuess, match="If A were supplied another way, X could"):
        stuck.claim_finished()

    served = after(stuck, "Y", "A", "X", "B", "sink")
    assert served.step.flow.value == 4
    assert served.undo().step == stuck.step
    assert served.claim_finished().step.cut == (("source", "X"), ("source", "Y"))
    assert served.claim_finished().question == ""


def test_a_dead_end_can_be_left():
    network = two_towers()
    network.remove_edge("B", "sink")
    walk = after(Walkthrough.of(graphs.augmenting_paths, network), "X", "B")
    assert "dead end" in walk.question
    assert walk.guess("X").path == walk.undo().path == ("source", "X")


@given(any_graphs((nx.DiGraph,), capacity=st.integers(1, 4)), st.data())
def test_any_routes_by_hand_end_in_the_maximum(graph, data):
    walk = Walkthrough.of(graphs.augmenting_paths, graph, 0, 1)
    while paths := list(nx.all_simple_paths(walk.step.flow.residual(), 0, 1)):
        walk = after(walk, *data.draw(st.sampled_from(paths)))
    assert walk.claim_finished().step.flow.value == nx.maximum_flow_value(graph, 0, 1)
