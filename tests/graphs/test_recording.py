"""A student's own generator, in every shape and with every fault."""

import sys
from collections import deque
from itertools import count

import networkx as nx
import pytest

from gamekit.graphs import Step
from gamekit.graphs.stepping import recording
from gamekit.graphs.stepping.walkthrough import Walkthrough
from tests.support.graphs import diamond, two_towers, visits


def last_of(*values, graph=None):
    walk = Walkthrough.of(values, graph or diamond())
    assert walk.problem == ""
    return walk.steps[-1]


def test_bare_nodes_are_enough_and_a_local_queue_is_shown():
    def search(graph, start):
        queue, seen = deque([start]), {start}
        while queue:
            node = queue.popleft()
            queue.extend(other for other in graph[node] if other not in seen)
            seen.update(queue)
            yield node

    steps = Walkthrough.of(search, diamond(), "A").steps
    assert visits(steps) == list("ABCDE")
    assert steps[1] == Step("B", "Visit B.", frontier="CD", visited="AB")


def test_a_heap_of_pairs_shows_its_nodes():
    def search(graph):
        frontier = [(1, "B"), (4, "C")]  # noqa: F841
        yield "A"

    assert Walkthrough.of(search, diamond()).step.frontier == ("B", "C")


def test_richer_values():
    assert last_of(("A", "Hello.")).sentence == "Hello."
    assert last_of(("A", 0), ("B", 1)).distance == {"A": 0, "B": 1}
    assert last_of(("A", deque("BC"), {"A": 0})) == Step("A", "Visit A.", "BC", "A", {"A": 0})
    assert last_of("A", "All done.") == Step(sentence="All done.", visited="A")
    assert last_of(["A", "B", "D"]).path == ("A", "B", "D")
    assert last_of({"E", "A"}).visited == ("A", "E")
    assert last_of("A", Step("B", parent={"A": None, "B": "A"})).parent == {"B": "A"}


def test_the_generators_of_networkx_work_as_they_are():
    graph = diamond()
    assert Walkthrough.of(nx.bfs_edges, graph, "A").steps[-1].parent == {
        child: parent for parent, child in nx.bfs_edges(graph, "A")
    }
    assert Walkthrough.of(nx.bfs_layers, graph, "A").steps[1].visited == ("A", "B", "C")


def test_bare_paths_are_pushed_through_a_network():
    paths = ["source", "X", "A", "sink"], ["source", "Y", "A", "X", "B", "sink"]
    assert last_of(*paths, graph=two_towers()).flow.value == 4


def test_the_callers_graph_is_safe():
    def destroy(graph):
        graph.clear()
        yield "A"

    graph = diamond()
    assert visits(Walkthrough.of(destroy, graph).steps) == ["A"]
    assert len(graph) == 5


def test_an_endless_generator_is_cut_off():
    walk = Walkthrough.of(lambda graph: ("A" for _ in count()), diamond())
    assert len(walk.steps) == recording.MAX_STEPS
    assert "may be endless" in walk.problem
    assert walk.steps[-1].sentence == "Visit A again."


def spins(graph):
    yield "A"
    while True:
        pass


def spins_on_one_line(graph):
    yield "A"
    while True: pass  # noqa: E701  # fmt: skip


def spins_in_a_helper(graph):
    yield "A"
    yield next(node for node in count() if node in graph)


def spins_and_swallows_errors(graph):
    yield "A"
    while True:
        try:
            for node in graph:
                graph.degree(node)
        except:  # noqa: E722
            continue


@pytest.mark.parametrize(
    "generator", [spins, spins_on_one_line, spins_in_a_helper, spins_and_swallows_errors]
)
@pytest.mark.parametrize("lines", [2000, 2001, 2002])
def test_a_loop_without_a_yield_is_cut_off(generator, lines, monkeypatch):
    monkeypatch.setattr(recording, "MAX_LINES", lines)
    debugger = sys.gettrace()
    walk = Walkthrough.of(generator, diamond())
    assert visits(walk.steps) == ["A"]
    assert walk.problem.startswith(f"Cut off after 1 step. It was still running after {lines:,} lines")
    assert sys.gettrace() is debugger


def test_a_slow_generator_is_cut_off(monkeypatch):
    monkeypatch.setattr(recording, "MAX_SECONDS", -1)
    assert "seconds" in Walkthrough.of(spins, diamond()).problem


def test_an_error_keeps_the_steps_and_quotes_its_line():
    def search(graph):
        yield "A"
        yield graph["Z"]

    walk = Walkthrough.of(search, diamond())
    assert visits(walk.steps) == ["A"]
    assert walk.problem.startswith("Stopped after 1 step. KeyError: 'Z' (in search, line")
    assert walk.problem.endswith('yield graph["Z"])')


@pytest.mark.parametrize(
    ("algorithm", "cause"),
    [
        (lambda graph: None, "Is a `yield` missing?"),
        (lambda graph: [], "without a step"),
        (lambda graph: ["A", (9, 9)], "(9, 9) is not a node"),
        (lambda graph: [None], "None is not a node"),
        (lambda graph: [Step("Z")], "'Z' is not a node"),
        (lambda graph: [Step("A", distance={"A": "far"})], "must be a number"),
        (lambda graph: [Step(flow={})], "graphs.Flow"),
        (lambda graph, start: [], "missing 1 required positional argument"),
    ],
)
def test_slips_are_named(algorithm, cause):
    assert cause in Walkthrough.of(algorithm, diamond()).problem
