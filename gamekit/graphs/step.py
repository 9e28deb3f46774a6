"""One moment of an algorithm."""

from collections.abc import Collection, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from gamekit.graphs.flow import Flow
from gamekit.graphs.words import Edge, Node


@dataclass(frozen=True, repr=False)
class Step:
    """What an algorithm has just done and what it now knows. Give only what you have.

    Collections are copied, so a generator can pass its live queue and dictionaries.
    """

    node: Node = None
    """The node that is being visited."""
    sentence: str = ""
    frontier: Collection[Node] = ()
    """The nodes that wait in the queue or lie on the stack."""
    visited: Collection[Node] = ()
    distance: Mapping[Node, float] = field(default_factory=dict)
    parent: Mapping[Node, Node] = field(default_factory=dict)
    path: Sequence[Node] = ()
    """A route or an edge to draw."""
    groups: Collection[Collection[Node]] = ()
    """Disjoint sets of nodes, each with its root first."""
    flow: Flow | None = None
    cut: Collection[Edge] = ()
    container: str = "Queue"
    """What the frontier is called."""
    weight: str | None = "weight"
    """The attribute of nodes and edges that the diagram shows."""
    question: str = ""
    """What predict mode asks about the next step."""
    choices: Collection[Node] = ()
    """Every right answer to it. A student's pick among them is sent into the generator."""

    def __post_init__(self) -> None:
        for nodes in ("frontier", "visited", "path", "cut", "choices"):
            object.__setattr__(self, nodes, tuple(getattr(self, nodes)))
        for table in ("distance", "parent"):
            object.__setattr__(self, table, dict(getattr(self, table)))
        object.__setattr__(self, "groups", tuple(map(tuple, self.groups)))

    def __repr__(self) -> str:
        return f"<Step: {self.sentence or self.node}>"


Steps: TypeAlias = Generator[Step, Node, None]
