"""Farms on which each tower holds 1 water and each field needs 1, so that watering is a matching."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

import networkx as nx

from gamekit import graphs
from gamekit.core.cells import Cell
from gamekit.course.material import farms
from gamekit.fields_of_green import Farm

__all__ = ["best_owners", "chain", "chains", "graph_of", "random_drought", "reach_of"]

Owners = dict[Cell, Cell]


def reach_of(farm: Farm) -> dict[Cell, list[Cell]]:
    """Return, for each field, the towers in its reach, the nearest first.

    >>> reach_of(farms.farm("T1 S0 Oats T1"))
    {(1, 3): [(1, 4), (1, 1)]}
    """
    return {
        field: sorted(farm.towers_in_reach(field), key=farm.steps_from(field).__getitem__)
        for field in farms.thirst(farm)
    }


def graph_of(farm: Farm) -> nx.Graph[Cell]:
    """Return the fields and the towers as the two sides of a graph, for `graphs.maximum_matching`."""
    reach = reach_of(farm)
    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_nodes_from(sorted(reach, key=lambda cell: cell[::-1]), bipartite=0, label="field")
    graph.add_nodes_from(farm.towers, bipartite=1, label="tower")
    graph.add_edges_from((field, tower) for field in reach for tower in reach[field])
    return graph


def best_owners(farm: Farm) -> Owners:
    """Return a largest matching, as a dict from each tower that is used to its field.

    >>> best_owners(farms.farm("Oats T1 Oats S0 T1"))
    {(1, 2): (1, 1), (1, 5): (1, 3)}
    """
    *_, last = graphs.maximum_matching(graph_of(farm))
    return {tower: field for field, tower in last.edges}


def random_drought(rng: Random, fields: int, towers: int) -> Farm:
    """Return a farm in one piece with so many fields and towers, and one silo."""
    return farms.random_farm(rng, farms.shuffled(rng, ["Oats"] * fields + ["T1"] * towers + ["S0"]))


def chain(links: int, *, spare: bool) -> Farm:
    """Return a row whose last field gets water only if all the others move, and there is a `spare` tower."""
    return farms.farm(" ".join([*["T1"] * spare, *["S0", "Oats", "T1"] * links, "Oats"]))


def chains(rng: Random) -> Iterator[Farm]:
    """Yield farms in one row, on which up to four fields must move over, with and without a tower for all."""
    for links in (1, 2, 3, 4):
        for spare in (["T1"], []):
            row = [*spare, *["S0", "Oats", "T1"] * links, *rng.choice((["Oats"], ["S0", "Oats"]))]
            yield from (farms.farm(" ".join(words)) for words in (row, row[::-1]))
