import subprocess
import sys

import networkx as nx
import pytest

from gamekit import InputError, graphs, sanssouci
from tests.support.graphs import two_towers


def hovers(figure):
    return [text for trace in figure.data for text in trace.hovertext or ()]


def test_a_garden_lies_on_its_grid_with_a_colour_per_kind():
    figure = graphs.plot(sanssouci.Garden.from_text("##/.G").graph())
    motifs, gardeners = figure.data[2:4]
    assert (motifs.name, gardeners.name, gardeners.x, gardeners.y) == ("motif", "gardener", (1,), (1,))
    assert gardeners.hovertext[0].startswith("<b>(2, 2)</b><br>kind: gardener")
    assert gardeners.hovertext[0].endswith("neighbours: (1, 2)")


def test_a_network_shows_its_capacities():
    figure = graphs.plot(two_towers())
    assert figure.data[1].text == ("2",) * 7
    assert "<b>X → A</b><br>capacity: 2" in hovers(figure)


def test_names_stay_text():
    assert hovers(graphs.plot(nx.empty_graph(["<i>$x$"])))[0].startswith("<b>&lt;i&gt;&#36;x&#36;</b>")


def test_an_empty_graph_is_an_empty_plot():
    assert hovers(graphs.plot(nx.Graph())) == []


def test_a_misspelt_attribute_is_named():
    with pytest.raises(InputError, match="mean 'club'"):
        graphs.plot(nx.karate_club_graph(), colour_by="clubs")


def test_the_algorithms_load_neither_plotly_nor_numpy():
    code = "import sys, gamekit.graphs; print({'plotly', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
