"""The search for the best harvest: best first, with branch and bound where a ceiling is known.

It keeps a queue for each depth, and goes down them again and again, taking the most promising node of each
(cyclic best-first search). So the first dive already ends in a plan, and more time gives a better one.
"""

from bisect import insort
from collections.abc import Callable, Hashable, Iterator
from itertools import islice
from time import monotonic
from typing import Any, NamedTuple

Rank = tuple[float, int, int, int]
"""A value, then its tie-breaks: more equipment drawn, fewer cards turned face down, more coins (F23)."""

MAX_NODES = 200_000
"""A search that would hold more gives up, to spare the memory."""
_CHILDREN_AT_ONCE = 20


class Node(NamedTuple):
    """A moment of a harvest."""

    position: Any
    """A farm, or a state of the game."""
    steps: tuple[Any, ...]
    """What leads there from the start."""
    rank: Rank
    """What it is worth to end the harvest here. Where it may not end, how promising the node is."""
    may_end: bool


Children = Callable[[Node], Iterator[Node]]
"""Gives the nodes that are one step further."""


class OutOfBudget(Exception):
    """The search has used up its time or its memory."""


class Search:
    """Keeps the `best` end of a harvest that it has found, and stops after so many seconds."""

    def __init__(self, seconds: float) -> None:
        self.deadline = monotonic() + seconds
        self.best: Node | None = None

    def check_time(self) -> None:
        """Raise OutOfBudget once the time is up."""
        if monotonic() > self.deadline:
            raise OutOfBudget

    def is_beaten_by(self, rank: Rank) -> bool:
        """Whether this rank is above the best so far."""
        return self.best is None or rank > self.best.rank

    def run(self, root: Node, children: Children, prune: bool = False) -> None:
        """Search everything below `root`, or raise OutOfBudget. One dive is made however short the time."""
        for _ in self.dives(root, children, prune):
            self.check_time()

    def dives(self, root: Node, children: Children, prune: bool = False) -> Iterator[None]:
        """Search below `root`, with a pause between dives.

        With `prune`, every rank is a ceiling: nothing below a node is worth more than the node.
        """
        queues: list[list[tuple[Node, Iterator[Node]]]] = []
        seen: set[Hashable] = set()

        def enqueue(node: Node, untried: Iterator[Node], depth: int) -> None:
            if node.may_end and self.is_beaten_by(node.rank):
                self.best = node
            if depth == len(queues):
                queues.append([])
            insort(queues[depth], (node, untried), key=lambda entry: entry[0].rank)

        def unseen_children(node: Node) -> Iterator[Node]:
            for child in children(node):
                if child.position not in seen:
                    seen.add(child.position)
                    yield child

        enqueue(root, unseen_children(root), 0)
        while True:
            for depth, queue in enumerate(queues):
                if not queue:
                    continue
                node, untried = queue.pop()
                if prune and not self.is_beaten_by(node.rank):
                    queue.clear()  # The others rank lower still.
                    continue
                child = None
                for child in islice(untried, _CHILDREN_AT_ONCE):
                    enqueue(child, unseen_children(child), depth + 1)
                    if child.rank >= node.rank:
                        break  # Follow this child first. Its siblings can wait.
                if child:
                    enqueue(node, untried, depth)
            if not any(queues):
                return
            if len(seen) > MAX_NODES:
                raise OutOfBudget
            yield
