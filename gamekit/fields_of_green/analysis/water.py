"""The water network of a farm, its maximum flow, and the minimum cut that proves a shortage."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import networkx as nx

from gamekit.core.answers import Answer
from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks, Trail
from gamekit.core.errors import InputError
from gamekit.core.words import listed
from gamekit.fields_of_green.farm import Farm

Node = Cell | str
SOURCE, SINK = "source", "sink"


def thirst(farm: Farm) -> dict[Cell, int]:
    """The water that each unharvested card needs at least, by its cell, for those that need any.

    >>> thirst(Farm.from_text("T3 Wheat Hens"))
    {(1, 2): 2}
    """
    needs = {}
    for cell in farm.unharvested():
        least = min(option.cost.water for option in farm.harvest_options(cell))
        if least:
            needs[cell] = least
    return needs


def water_network(farm: Farm) -> nx.DiGraph[Node]:
    """The graph "source" > towers > harvest cards > "sink". Towers and cards are their cells.

    An edge into a tower has its water as "capacity", and the edges into and out of a card have its need.
    It holds the water of this moment, without what the harvest itself would add.

    A flow lets towers share a cost. Where `split_water=False` forbids that, this raises InputError.
    """
    needs = thirst(farm)
    if not farm.rules.split_water and any(
        need > 1 and len(farm.towers_in_reach(card)) > 1 for card, need in needs.items()
    ):
        raise InputError(
            "a flow lets several towers share a cost, and split_water=False forbids that, so it has no "
            "answer for this farm. The best harvest keeps to that rule."
        )
    network: nx.DiGraph[Node] = nx.DiGraph()
    network.add_node(SOURCE)
    for tower, water in farm.water.items():
        network.add_node(tower, label="Tower")
        network.add_edge(SOURCE, tower, capacity=water)
    for card, need in needs.items():
        network.add_node(card, label=farm.locations[card].name)
        network.add_edges_from(((tower, card) for tower in farm.towers_in_reach(card)), capacity=need)
    network.add_node(SINK)
    network.add_edges_from((card, SINK, {"capacity": need}) for card, need in needs.items())
    return network


def pipes(farm: Farm, flows: Mapping[tuple[Cell, Cell], int]) -> list[Trail]:
    """An arrow from tower to card for each amount of water."""
    return [Trail(farm.path(tower, card), svg.CHOICE, str(water)) for (tower, card), water in flows.items()]


@dataclass(frozen=True, repr=False)
class MaxFlow(Answer):
    """A way to deliver the most water, as `max_flow` gives it."""

    position: Farm
    flows: Mapping[tuple[Cell, Cell], int]
    """The water that goes from a tower to a card, where it is any."""

    @property
    def value(self) -> int:
        """How much water is delivered in all."""
        return sum(self.flows.values())

    @property
    def demand(self) -> int:
        """How much water the unharvested cards need in all."""
        return sum(thirst(self.position).values())

    def received(self, card: Cell) -> int:
        """How much water the card on this cell gets."""
        return sum(water for (_, to), water in self.flows.items() if to == card)

    def marks(self) -> Marks:
        """What to draw on the farm to show this answer."""
        needs = thirst(self.position)
        return Marks(
            rings={
                card: svg.GOOD if self.received(card) == need else svg.BAD for card, need in needs.items()
            },
            labels={card: f"{self.received(card)}/{need}" for card, need in needs.items()},
            trails=pipes(self.position, self.flows),
        )

    def __str__(self) -> str:
        if not self.demand:
            return "No card needs water."
        if self.value == self.demand:
            return f"The towers can deliver all {self.demand} water that the harvest needs."
        short = f"The towers can deliver {self.value} of the {self.demand} water that the harvest needs."
        return short + _water_to_come(self.position)


class Shortage(NamedTuple):
    """Cards that together need more than all the towers in their reach hold."""

    cards: tuple[Cell, ...]
    need: int
    towers: tuple[Cell, ...]
    water: int


@dataclass(frozen=True, repr=False)
class MinCut(Answer):
    """The bottleneck of the water network, as `min_cut` gives it."""

    position: Farm
    value: int
    edges: tuple[tuple[Node, Node], ...]
    """The edges of the water network that the cut crosses. Their capacities add up to `value`."""
    shortages: tuple[Shortage, ...]

    def marks(self) -> Marks:
        """What to draw on the farm to show this answer."""
        farm, needs = self.position, thirst(self.position)
        cards = [card for shortage in self.shortages for card in shortage.cards]
        towers = [tower for shortage in self.shortages for tower in shortage.towers]
        return Marks(
            tints=dict.fromkeys(cards, svg.BAD),
            rings=dict.fromkeys([*cards, *towers], svg.BAD),
            labels={c: f"needs {needs[c]}" for c in cards} | {t: f"has {farm.water[t]}" for t in towers},
            trails=[Trail(farm.path(t, card), svg.BAD) for card in cards for t in farm.towers_in_reach(card)],
        )

    def __str__(self) -> str:
        if not self.shortages:
            return f"No shortage: the tightest limit is the need of the cards, {self.value} water."
        return " ".join(map(self._told, self.shortages)) + _water_to_come(self.position)

    def _told(self, shortage: Shortage) -> str:
        cards, need, towers, water = shortage
        names = listed(f"{self.position.locations[card].name} at {card}" for card in cards)
        needs, reaches = ("needs", "reaches") if len(cards) == 1 else ("need", "reach")
        stores = f"the {'tower' if len(towers) == 1 else 'towers'} at {listed(towers)}"
        supply = (
            f"only the {water} in {stores}" if water else f"no water in {stores}" if towers else "no tower"
        )
        return f"{names} {needs} {need} water and {reaches} {supply}."


def max_flow(farm: Farm) -> MaxFlow:
    """The most water that the towers can deliver at once. A card may get only a part of its need.

    >>> flow = max_flow(Farm.from_text("Wheat T3 Wheat"))
    >>> flow.value, flow.demand
    (3, 4)
    """
    # Edmonds-Karp, because networkx's default picks among equal flows by the hash of "source".
    _, flow = nx.maximum_flow(water_network(farm), SOURCE, SINK, flow_func=nx.flow.edmonds_karp)
    pairs = ((tower, card) for card in thirst(farm) for tower in farm.towers_in_reach(card))
    return MaxFlow(farm, {(tower, card): flow[tower][card] for tower, card in pairs if flow[tower][card]})


def min_cut(farm: Farm) -> MinCut:
    """The bottleneck of the water network. Of all minimum cuts, this one blames the fewest cards.

    >>> min_cut(Farm.from_text("Wheat T3 Wheat")).shortages
    (Shortage(cards=((1, 1), (1, 3)), need=4, towers=((1, 2),), water=3),)
    """
    network, needs = water_network(farm), thirst(farm)
    # The sink's side holds the nodes from which more water would get through: those are short of it.
    value, (_, sink_side) = nx.minimum_cut(network, SOURCE, SINK)
    short = sink_side - {SINK}
    shortages = []
    for group in nx.weakly_connected_components(network.subgraph(short)):
        cards = tuple(card for card in needs if card in group)
        towers = tuple(tower for tower in farm.towers if tower in group)
        water = sum(farm.water[tower] for tower in towers)
        shortages.append(Shortage(cards, sum(needs[card] for card in cards), towers, water))
    edges = tuple((a, b) for a, b in network.edges if a not in sink_side and b in sink_side)
    return MinCut(farm, int(value), edges, tuple(sorted(shortages)))


def _water_to_come(farm: Farm) -> str:
    """A sentence for a shortage that may not last, or "" if no more water comes in this harvest."""
    options = [option for cell in farm.unharvested() for option in farm.harvest_options(cell)]
    if farm.water_due or any(option.gain.water or option.refills for option in options):
        return " But more water comes in this harvest, and may make up for that."
    return ""
