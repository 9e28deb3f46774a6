"""One moment of an algorithm."""

from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from gamekit.graphs.flow import Flow
from gamekit.graphs.words import Edge, Node


@dataclass(frozen=True, repr=False)
class Step:
    """What an algorithm has just done and what it now knows. Give only what you have.

    Collections are copied, so a generator can pass its live queue and dictionaries.

    >>> Step("B", "Go on to B.", frontier=["C", "D"]).frontier
    ('C', 'D')
    """

    node: Node = None
    """The node that is being visited."""
    sentence: str = ""
    frontier: Collection[Node] = ()
    """The nodes that wait in the queue or lie on the stack."""
    visited: Collection[Node] = ()
    """The nodes that are done with."""
    distance: Mapping[Node, float] = field(default_factory=dict)
    """How far each node is from the start, as far as is known."""
    parent: Mapping[Node, Node] = field(default_factory=dict)
    """The node from which each node was found."""
    path: Sequence[Node] = ()
    """A route or an edge to draw."""
    groups: Collection[Collection[Node]] = ()
    """Disjoint sets of nodes, each with its root first."""
    flow: Flow | None = None
    """The flow so far."""
    cut: Collection[Edge] = ()
    """Edges to draw in red: a minimum cut, or those that were skipped."""
    container: str = "Queue"
    """What the frontier is called."""
    weight: str | None = "weight"
    """The attribute of nodes and edges that the diagram shows."""
    question: str = ""
    """What predict mode asks about the next step."""
    choices: Collection[Node] = ()
    """Every right answer to it. A student's pick among them is sent into the generator."""
    edges: Collection[Edge] = ()
    """The edges that are chosen so far, as in a spanning tree or a matching."""
    labels: Mapping[Node, str] = field(default_factory=dict)
    """What the badges on the nodes say, if not the distance."""
    marked: Collection[Node] = ()
    """The nodes that were looked for. They are ringed in red."""
    why_not: Callable[[Node], str] | None = field(default=None, compare=False)
    """Says why a node that is not among the choices cannot come next."""
    edge_labels: Mapping[Edge, str] = field(default_factory=dict)
    """What is written on edges, in place of their weights."""

    def __post_init__(self) -> None:
        for nodes in ("frontier", "visited", "path", "cut", "choices", "edges", "marked"):
            object.__setattr__(self, nodes, tuple(getattr(self, nodes)))
        for table in ("distance", "parent", "labels", "edge_labels"):
            object.__setattr__(self, table, dict(getattr(self, table)))
        object.__setattr__(self, "groups", tuple(map(tuple, self.groups)))

    def __repr__(self) -> str:
        return f"<Step: {self.sentence or self.node}>"


Steps: TypeAlias = Generator[Step, Node, None]
