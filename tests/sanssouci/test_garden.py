import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit import InputError
from gamekit.sanssouci import Garden, Rules

EXAMPLE = "N########/..#....../#G#....../........./........./........."


@st.composite
def gardens(draw):
    rows, columns = draw(st.sampled_from([(6, 9), (6, 9), (4, 3), (1, 1)]))
    signs = [
        draw(st.lists(st.sampled_from("..###G"), min_size=columns, max_size=columns)) for _ in range(rows)
    ]
    for column in range(columns):
        if row := draw(st.integers(0, rows)):
            signs[row - 1][column] = "N"
    return Garden.from_text("/".join(map("".join, signs)))


def test_the_graph_joins_orthogonal_tiles():
    graph = Garden.from_text(EXAMPLE).graph()
    assert (len(graph), graph.number_of_edges()) == (13, 12)
    assert set(graph[3, 2]) == {(3, 1), (3, 3)}
    assert graph.nodes[3, 2] == {"kind": "gardener", "motif": "statue", "noble": False}


def test_noble_moves_of_the_example():
    assert Garden.from_text(EXAMPLE).noble_moves() == {
        (3, 1),
        (2, 3),
        (3, 3),
        *((1, c) for c in range(2, 10)),
    }


@given(gardens(), st.booleans())
def test_noble_moves_and_routes_equal_what_networkx_finds(garden, on_gardeners):
    graph, expected = garden.graph(), set()
    grid = nx.grid_2d_graph(range(1, 7), range(1, 10))
    assert nx.utils.edges_equal(graph.edges, grid.subgraph(garden.occupied()).edges)
    for column, row in enumerate(garden.nobles, 1):
        start = (row or 1, column)
        steps = nx.shortest_path_length(graph, start) if start in graph else {}
        assert garden.reach(column) == set(steps)
        for cell in steps:
            if cell[1] == column and cell[0] > row and (on_gardeners or graph.nodes[cell]["kind"] == "motif"):
                expected.add(cell)
                walk = garden.route(cell)[0 if row else 1 :]
                assert nx.is_path(graph, walk)
                assert len(walk) == steps[cell] + 1
    assert garden.noble_moves(Rules(stop_on_gardeners=on_gardeners)) == expected


def test_a_free_space_makes_no_gardener():
    garden = Garden.from_text("###/.#./...")
    assert garden.gardener_spaces((2, 1)) == set()
    assert garden.gardener_spaces((2, 2)) == {(2, 1), (2, 3), (3, 2)}


@pytest.mark.parametrize(
    "text", ["\ufeffn##\r\n…\r\n#g#\r\n", " N # #\xa0/ . . . /\n\n# G #", "N##\r...\r#G#/"]
)
def test_text_is_forgiving(text):
    assert Garden.from_text(text).to_text() == "N##/.../#G#"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "1 to 6 rows"),
        ("#/" * 7, "not 7"),
        ("###/##", "row 2: '##' has 2 spaces, where 3"),
        ("#" * 10, "10 spaces"),
        ("#x/?#", r"(?s)2 problems.*row 1, column 2: 'x'.*row 2, column 1"),
        ("N/N", "second noble"),
    ],
)
def test_bad_text_is_refused_with_its_place(text, cause):
    with pytest.raises(InputError, match=cause):
        Garden.from_text(text)


@given(st.text() | st.text("#.GNBnß/\n ", max_size=30))
def test_any_text_gives_a_garden_or_our_error(text):
    try:
        assert Garden.from_text(text).rows <= 6
    except InputError as error:
        assert error.problems


@pytest.mark.parametrize("orders", [[0], [10], [1, 1], ["vine"]])
def test_impossible_orders_are_refused(orders):
    with pytest.raises(InputError):
        Garden().score(orders)
