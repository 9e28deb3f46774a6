"""What is wrong with a path, an order, a tree, a matching, a cover or a proof of shortage.

A lesson's exercise and the problem on its sheet have the same judge. Each returns "" for a good answer.
"""

from collections.abc import Collection, Mapping, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

import networkx as nx

from gamekit.core.words import counted, listed
from gamekit.graphs.words import Edge, Graph, Node


def missing_edge(graph: Graph, nodes: Sequence[Node]) -> str:
    """Judges a walk along the edges."""
    for here, there in pairwise(nodes):
        if not graph.has_edge(here, there):
            return f"There is no edge from {here} to {there}."
    return ""


def path_fault(graph: Graph, path: Sequence[Node], best: list[Node]) -> str:
    """Judges a path that should be as cheap as the `best` one, and have the same ends."""
    if not path or (path[0], path[-1]) != (best[0], best[-1]):
        return f"The path must begin with {best[0]} and end with {best[-1]}."
    fault = missing_edge(graph, path)
    if fault:
        return fault
    cost, least = nx.path_weight(graph, list(path), "weight"), nx.path_weight(graph, best, "weight")
    return f"This path costs {cost}, but {least} is possible." if cost > least else ""


def order_fault(graph: Graph, order: Sequence[Node]) -> str:
    """Judges a topological order of a graph that has one."""
    if len(order) != len(graph) or set(order) != set(graph):
        return "This graph has no cycle, so the list must have every node exactly once."
    place = {node: number for number, node in enumerate(order)}
    for here, there in graph.edges:
        if place[here] > place[there]:
            return f"The edge from {here} to {there} points backwards."
    return ""


def tree_fault(graph: Graph, edges: Sequence[Edge]) -> str:
    """Judges a minimum spanning tree."""
    tree: Graph = nx.empty_graph(graph.nodes)
    for a, b in edges:
        if not graph.has_edge(a, b):
            return f"There is no edge from {a} to {b}."
        tree.add_edge(a, b, weight=graph[a][b]["weight"])
    apart = set(graph) - nx.node_connected_component(tree, min(graph))
    if apart:
        return f"These edges do not join {min(apart)} to {min(graph)}."
    if len(edges) >= len(graph):
        return "Some of these edges close a cycle."
    price, least = tree.size("weight"), nx.minimum_spanning_tree(graph).size("weight")
    return f"These edges cost {price:g}, but {least:g} is enough." if price > least else ""


def matching_fault(reach: Mapping[Node, Collection[Node]], pairs: Sequence[Edge], most: int) -> str:
    """Judges pairs of a field and a tower, of which `most` can be made."""
    for field, tower in pairs:
        if tower not in reach.get(field, ()):
            return f"{tower} is not a tower in reach of a field at {field}."
    used = [end for pair in pairs for end in pair]
    for end in used:
        if used.count(end) > 1:
            return f"The field at {end} has two towers." if end in reach else f"{end} waters two fields."
    too_few = f"That waters {counted(len(pairs), 'field')}, but {most} can be watered."
    return too_few if len(pairs) < most else ""


def cover_fault(covers: Mapping[Node, Set[Node]], sites: Collection[Node], most: int) -> str:
    """Judges at most so many sites for towers, which should reach all fields that any site covers."""
    for site in sites:
        if site not in covers:
            return f"{site} is not a site from which a tower reaches a dry field."
    dry = set[Node]().union(*covers.values()).difference(*(covers[site] for site in sites))
    if dry:
        return f"No tower reaches {listed(sorted(dry))}."
    return f"This takes {len(sites)} towers, and it can be done with {most}." if len(sites) > most else ""


class Supply(NamedTuple):
    """The water that each field needs, the towers in its reach, and the water in each tower."""

    need: Mapping[Node, int]
    reach: Mapping[Node, Collection[Node]]
    water: Mapping[Node, int]

    def towers_of(self, fields: Collection[Node]) -> list[Node]:
        """Those that any of these fields reaches."""
        return sorted(set[Node]().union(*(self.reach[field] for field in fields)))

    def balance(self, fields: Collection[Node]) -> tuple[int, int]:
        """What these fields need, and what the towers in their reach hold."""
        return sum(self.need[field] for field in fields), sum(self.water[t] for t in self.towers_of(fields))

    def proof_fault(self, fields: Collection[Node]) -> str:
        """Judges a set of fields that should need more water than it can reach."""
        others = sorted(set(fields) - self.need.keys())
        if others:
            return f"Name only fields that need water, and not {listed(others)}."
        need, water = self.balance(fields)
        return (
            f"That proves nothing: the need is {need}, with {water} water in reach." if need <= water else ""
        )
