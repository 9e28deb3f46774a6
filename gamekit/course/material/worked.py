"""Small graphs for worked examples, and a row of pictures that shows an algorithm on one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import networkx as nx

from gamekit.core.drawing.svg import Picture
from gamekit.core.templates import render
from gamekit.graphs import Step
from gamekit.graphs.drawing import StepDrawer
from gamekit.graphs.words import Graph

__all__ = ["frames", "sketch"]

FRAME_WIDTH = 360


def sketch(edges: str, rows: str, *, directed: bool = False) -> Graph:
    """Return a graph whose nodes are letters.

    Args:
        edges: such as "AB BC4". A number after the two ends is the edge's weight.
        rows: where the nodes are drawn, such as "AB/.C". A dot is a gap.
        directed: whether each edge leads only from its first letter to its second.

    >>> list(sketch("AB4 BC-1", "AB/.C").edges(data="weight"))
    [('A', 'B', 4), ('B', 'C', -1)]
    """
    graph: Graph = nx.DiGraph() if directed else nx.Graph()
    places = {letter: (x, -y) for y, row in enumerate(rows.split("/")) for x, letter in enumerate(row)}
    for letter in sorted(places.keys() - {"."}):
        graph.add_node(letter, pos=places[letter])
    for edge in edges.split():
        weight = {"weight": int(edge[2:])} if edge[2:] else {}
        graph.add_edge(edge[0], edge[1], **weight)
    return graph


@dataclass(frozen=True, repr=False)
class Frames:
    """Pictures that stand side by side, as far as the page is wide enough."""

    pictures: Sequence[Picture]

    def _repr_html_(self) -> str:
        return render("gamekit.course", "frames", pictures=self.pictures)

    def __repr__(self) -> str:
        return f"<{len(self.pictures)} pictures>"


def frames(graph: Graph, steps: Iterable[Step], only: Sequence[int] = ()) -> Frames:
    """Return a small picture of each step with its sentence. `only` chooses steps by their index."""
    every = list(steps)
    drawer = StepDrawer(graph, every)
    chosen = [every[index] for index in only] or every
    return Frames([drawer.draw(step, caption=True, width=FRAME_WIDTH) for step in chosen])
