"""The nodes without which a graph falls apart, found by one depth-first search."""

from dataclasses import dataclass
from functools import partial

from gamekit.graphs.step import Step, Steps
from gamekit.graphs.words import Graph, Node, check_nodes, check_undirected, name, names


def cut_nodes(graph: Graph, start: Node) -> Steps:
    """Yield the steps of a search for cut nodes (articulation points), whose removal splits the graph.

    Each node has a `distance`, its depth, and a low: the least depth that it or a node below it touches
    by an edge. Labels read "depth/low". A node is a cut node if a branch under it cannot touch anything
    above it, and the start if it has two branches.
    The last step holds the cut nodes of the start's component as `marked`.

    >>> import networkx as nx
    >>> *_, last = cut_nodes(nx.Graph(["AB", "BC", "CA", "CD"]), "A")
    >>> last.marked
    ('C',)
    """
    check_undirected(graph, "a search for cut nodes")
    check_nodes(graph, "start", [start])
    depth, low, stack = {start: 0}, {start: 0}, [start]
    parent: dict[Node, Node] = {}
    cuts: list[Node] = []
    tell = _Narrator(graph, stack, depth, low, parent, cuts)
    tie = yield tell.start()
    while True:
        node = stack[-1]
        new = [neighbour for neighbour in graph[node] if neighbour not in depth]
        if new:  # Go one node deeper.
            child = new[0] if tie is None else tie
            parent[child] = node
            depth[child] = depth[node] + 1
            low[child] = min(depth[neighbour] for neighbour in graph[child] if neighbour in depth)
            stack.append(child)
            tie = yield tell.down(child)
        elif node != start:  # Back up.
            stack.pop()
            above = parent[node]
            low[above] = min(low[above], low[node])
            if above == start:  # Nothing is above the root. It is a cut node if it has a second branch.
                is_cut = any(neighbour not in depth for neighbour in graph[start])
            else:
                is_cut = low[node] >= depth[above]
            if is_cut and above not in cuts:
                cuts.append(above)
            tie = yield tell.up(node, above)
        else:
            break
    stack.clear()
    yield tell.end()


@dataclass
class _Narrator:
    """Holds the live variables of `cut_nodes`, and puts each move into words."""

    graph: Graph
    stack: list[Node]
    depth: dict[Node, int]
    low: dict[Node, int]
    parent: dict[Node, Node]
    cuts: list[Node]

    def start(self) -> Step:
        root = self.stack[0]
        return self._step(root, f"Start at {name(self.graph, root)}, at depth 0. Badges read depth/low.")

    def down(self, node: Node) -> Step:
        highest = self.stack[self.low[node]]
        touched = "only its parent" if highest == self.parent[node] else name(self.graph, highest)
        news = f"Above itself it touches {touched}, so its low is {self.low[node]}."
        return self._step(node, f"Go down to {name(self.graph, node)}, at depth {self.depth[node]}. {news}")

    def up(self, child: Node, node: Node) -> Step:
        here = name(self.graph, node)
        if self.low[child] < self.depth[node]:
            news = f"The branch touches depth {self.low[child]}, so it has a way round {here}."
        elif node in self.cuts:
            news = f"The branch touches nothing above {here}, so {here} is a cut node."
        else:
            news = "The start has only this one branch, so it is no cut node."
        return self._step(node, f"Back up from {name(self.graph, child)} to {here}. {news}")

    def end(self) -> Step:
        found = f"The cut nodes are ringed in red: {names(self.graph, self.cuts)}."
        return self._step(None, f"The search is over. {found if self.cuts else 'There is no cut node.'}")

    def _step(self, node: Node, sentence: str) -> Step:
        new = [each for each in self.graph[node] if each not in self.depth] if self.stack else []
        return Step(
            node,
            sentence,
            self.stack,
            self.depth,
            self.depth,
            self.parent,
            container="Stack",
            weight=None,
            question="Click where the search stands next: one node deeper, or one back.",
            choices=new or self.stack[-2:-1],
            labels={each: f"{depth}/{self.low[each]}" for each, depth in self.depth.items()},
            marked=self.cuts,
            why_not=partial(_why_not, self.graph, tuple(self.stack), frozenset(self.depth)),
        )


def _why_not(graph: Graph, stack: tuple[Node, ...], seen: frozenset[Node], node: Node) -> str:
    it, here = name(graph, node), name(graph, stack[-1])
    if node == stack[-1]:
        return f"The search stands on {here} already."
    if node not in graph[stack[-1]]:
        return f"No edge leads to {it} from {here}, where the search stands."
    if not seen.issuperset(graph[stack[-1]]):
        return f"{it} has been visited, and {here} still has a new neighbour: go deep first."
    return f"{here} has no new neighbour, so the search goes back the way it came, which is not {it}."
