from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekit import InputError, graphs, sanssouci
from gamekit.graphs.drawing import StepDrawer
from gamekit.graphs.drawing.layout import lay_out
from gamekit.sanssouci import analysis
from tests.support.graphs import any_graphs, diamond, two_towers


def texts(picture):
    elements = ElementTree.fromstring(picture.svg).iter("{http://www.w3.org/2000/svg}text")
    return ["".join(element.itertext()) for element in elements]


@settings(max_examples=6)
@given(any_graphs(weight=st.integers(0, 9), capacity=st.integers(0, 3)))
def test_every_step_of_every_algorithm_shows_every_node(graph):
    runs = graphs.dijkstra(graph, 0), graphs.depth_first(graph, 0), graphs.union_find(graph)
    for steps in map(list, (*runs, graphs.augmenting_paths(graph, 0, 1))):
        stage = StepDrawer(graph, steps)
        for step in steps:
            assert set(map(str, graph)) <= set(texts(stage.draw(step, "Click.")))


@pytest.mark.parametrize("graph", [nx.Graph(), nx.empty_graph(1), nx.empty_graph(3), nx.grid_2d_graph(1, 2)])
def test_tiny_graphs_are_drawn(graph):
    assert len(texts(graphs.draw_step(graph))) == 1 + len(graph)


def test_the_queue_is_listed_front_first_and_the_stack_top_first():
    queue = list(graphs.breadth_first(diamond(), "A"))[2]
    assert texts(graphs.draw_step(diamond(), queue))[-4:] == ["C", "1", "D", "2"]
    stack = list(graphs.depth_first(diamond(), "A"))[2]
    assert texts(graphs.draw_step(diamond(), stack))[-4:] == ["B", "1", "A", "0"]


def test_a_flow_comes_with_its_residual_graph():
    step = list(graphs.augmenting_paths(two_towers()))[2]
    picture = graphs.draw_step(two_towers(), step)
    assert (texts(picture).count("2/2"), texts(picture).count("0/2")) == (3, 4)
    assert picture.svg.count("stroke-dasharray") == 3


def test_the_board_gets_the_marks_that_lie_on_it():
    garden, seen = sanssouci.Garden.from_text("###/.../.../#.#"), []

    class Board:
        def draw(self, marks):
            seen.append(marks)
            return garden.draw(marks)

    graph = analysis.cost_graph(garden)
    *_, last = graphs.zero_one_search(graph, analysis.TERRACE, goal=(4, 1))
    assert texts(graphs.draw_step(graph, last, Board())).count("+1") == 7
    assert seen[0].labels[4, 1] == "2"
    assert seen[0].trails[0].cells == [(1, 1), (2, 1), (3, 1), (4, 1)]


def test_names_stay_text():
    assert "<b>&" in texts(graphs.draw_step(nx.Graph([("<b>&", "x")]), "<b>&"))


def test_layouts():
    assert lay_out(nx.Graph([((2, 5), (3, 5))])).places == {(2, 5): (0, 0), (3, 5): (0, 1)}
    layers = {node: x for node, (x, _) in lay_out(two_towers()).places.items()}
    assert layers == {"source": 0, "X": 1, "Y": 1, "A": 2, "B": 2, "sink": 3}
    placed = nx.Graph()
    placed.add_nodes_from([("low", {"pos": (0, 0)}), ("high", {"pos": (0, 10)})])
    assert lay_out(placed).places == {"low": (0, 1), "high": (0, 0)}


def test_limits_and_boards_are_checked():
    with pytest.raises(InputError, match="at most 400 nodes"):
        graphs.draw_step(nx.path_graph(401))
    with pytest.raises(InputError, match="a board is"):
        graphs.draw_step(diamond(), board="###")


def test_a_small_graph_gets_a_picture_that_a_phone_need_not_shrink_much():
    assert 'viewBox="0 0 420 ' in graphs.draw_step(nx.path_graph(3)).svg
