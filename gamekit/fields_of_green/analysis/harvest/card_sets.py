"""Ceilings for the search: the most that each set of cards can be worth, by dynamic programming.

Twelve cards have 479 million orders but only 4,096 sets. A set fixes the coins and the points, and the order
decides only the food and the water. Here the food is exact, and the water is a `WaterBound`.
A set is a bit mask with a bit for each option of each card, and holds at most one option of a card.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from gamekit.core.frozen import changed
from gamekit.fields_of_green.analysis.harvest.objectives import Objective
from gamekit.fields_of_green.analysis.harvest.outcomes import Outcomes
from gamekit.fields_of_green.analysis.harvest.plan import HarvestStep, rank_of, uses_of, ways_to_harvest
from gamekit.fields_of_green.analysis.harvest.search import Node, Rank
from gamekit.fields_of_green.analysis.harvest.water_bound import WaterBound
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.rules import harvest
from gamekit.fields_of_green.rules.layout import Harvest


class CardSet(NamedTuple):
    """Some cards that can perhaps all be harvested."""

    ceiling: Rank
    """No harvest of exactly these cards ranks higher."""
    cards: int
    coins: int
    food: int
    """The most that any order leaves."""


class CardSets:
    """Lists the sets of a farm's unharvested cards, with their ceilings for an objective."""

    def __init__(self, farm: Farm, objective: Objective, check_time: Callable[[], None]) -> None:
        self.farm, self.objective, self.check_time = farm, objective, check_time
        self.uses = uses_of(farm, farm.unharvested())
        self.outcomes = Outcomes(farm, self.uses)
        self.terms = [terms if terms.cost.water else terms._replace(towers=()) for _, _, terms in self.uses]
        """What each takes and gives. Twins, such as two wells, have equal terms wherever they lie."""
        self.water = WaterBound(farm, self.terms, objective.of_tower, check_time)
        self.food_after = cache(self._food_after)

    def ranked(self, width: int) -> tuple[list[CardSet], bool]:
        """The best `width` sets of each size, the highest ceiling first, and whether those are all."""
        found: list[CardSet] = []
        layer, is_complete = [self._card_set(0, self.farm.coins, self.farm.food)], True
        while layer:
            if len(layer) > width:
                layer, is_complete = sorted(layer, reverse=True)[:width], False
            found += layer
            layer = self._with_one_more(layer)
        return sorted(found, reverse=True), is_complete

    def _with_one_more(self, layer: list[CardSet]) -> list[CardSet]:
        goods: dict[int, tuple[int, int]] = {}
        for card, (cell, _, terms) in enumerate(self.uses):
            self.check_time()
            same_card, price, gain = self.outcomes.bits[cell], terms.cost.coins, terms.gain.coins
            for _, cards, coins, food in layer:
                if cards & same_card or price > coins:
                    continue
                more, food_left = cards | 1 << card, self.food_after(card, food)
                if food_left is None:
                    continue
                if more in goods:  # Another order of the same cards: keep the one that leaves more food.
                    if food_left > goods[more][1]:
                        goods[more] = coins - price + gain, food_left
                elif self.water.may_suffice(more, card):
                    goods[more] = coins - price + gain, food_left
        return [self._card_set(cards, coins, food) for cards, (coins, food) in goods.items()]

    def _card_set(self, cards: int, coins: int, food: int) -> CardSet:
        self.check_time()
        outcome = self.outcomes.of(cards, coins, food)
        most = self.objective.of_outcome(outcome, self.farm.rules) + self.water.rough_ceiling(cards)
        return CardSet((round(most, 6), outcome.draws, -len(outcome.turned), coins), cards, coins, food)

    def _food_after(self, card: int, food: int) -> int | None:
        """The food after this card, or None if even a farm with coins and full towers cannot pay for it."""
        cell, option, terms = self.uses[card]
        full = tuple(map(self.farm.tower_capacity, self.farm.towers))
        farm = changed(self.farm, levels=full, coins=terms.cost.coins, food=food, water_due=0)
        return None if harvest.harvest_refusal(farm, cell, option) else farm.harvest(cell, option=option).food


class SetHarvests:
    """The harvests of exactly one set of cards, as a tree for the search. Every rank in it is a ceiling."""

    def __init__(self, sets: CardSets, target: CardSet) -> None:
        self._sets, self._target = sets, target
        self._best_order = cache(self._find_best_order)
        self._value_with = cache(self._find_value_with)
        self._at_end = sets.outcomes.layout_after(target.cards)
        self._tower_kinds = cache(self._find_tower_kinds)
        self._seen: set[object] = set()

    def node(self, farm: Farm, steps: tuple[HarvestStep, ...] = ()) -> Node | None:
        """The node for this farm, or None if it is nothing new, or the rest of the set cannot be paid for."""
        sets, left = self._sets, self._left(farm)
        # Towers that are alike to all the remaining cards may swap their water, and nothing changes.
        up_to_symmetry = left, farm.food, *sorted(zip(self._tower_kinds(left), farm.levels, strict=True))
        if up_to_symmetry in self._seen:
            return None
        self._seen.add(up_to_symmetry)
        if not left and not farm.water_due:
            return Node(farm, steps, rank_of(farm, sets.objective.value(farm)), may_end=True)
        towers = sets.water.ceiling(farm, left)
        if towers is None:
            return None
        food, _ = self._best_order(left, farm.coins, farm.food)
        if food < 0:
            return None
        _, draws, turned, coins = self._target.ceiling
        ceiling = round(self._value_with(food) + towers, 6)
        return Node(farm, steps, (ceiling, draws, turned, coins), may_end=False)

    def children(self, parent: Node) -> Iterator[Node]:
        """The nodes with one more card of the set harvested."""
        sets, farm, left = self._sets, parent.position, self._left(parent.position)
        cards = self._payable(left, farm.coins, farm.food)
        if left and not left & sets.water.adding:
            # With no water to come, the order matters only for the food. So one order is enough.
            cards = [self._best_order(left, farm.coins, farm.food)[1]]
        for use in [None] if farm.water_due else [sets.uses[card] for card in cards]:
            for step, after in ways_to_harvest(farm, use):
                sets.check_time()
                child = self.node(after, (*parent.steps, step))
                if child:
                    yield child

    def _left(self, farm: Farm) -> int:
        bits = self._sets.outcomes.bits
        return self._target.cards & ~sum([bits.get(cell, 0) for cell in farm.harvested])

    def _find_tower_kinds(self, cards: int) -> list[int]:
        """A number for each tower, which is the same for towers that these cards cannot tell apart."""
        farm, kinds = self._sets.farm, []
        remaining = [terms for card, terms in enumerate(self._sets.terms) if cards >> card & 1]
        for tower in farm.towers:
            roles = [(tower in card.towers, tower in card.refills) for card in remaining]
            kinds.append((farm.layout.tower_capacity(tower), self._at_end.tower_capacity(tower), roles))
        return [kinds.index(kind) for kind in kinds]

    def _payable(self, cards: int, coins: int, food: int) -> list[int]:
        """Those of the cards for which there are enough coins and food. Of twins, the first will do."""
        sets = self._sets
        first_with: dict[Harvest, int] = {}
        for card, terms in enumerate(sets.terms):
            if cards >> card & 1 and terms.cost.coins <= coins and sets.food_after(card, food) is not None:
                first_with.setdefault(terms, card)
        return list(first_with.values())

    def _find_best_order(self, cards: int, coins: int, food: int) -> tuple[int, int]:
        """The most food left after all these cards, or -1 if no order pays, and the card to start with."""
        self._sets.check_time()
        most, first = -1 if cards else food, -1
        for card in self._payable(cards, coins, food):
            terms = self._sets.terms[card]
            coins_left = coins - terms.cost.coins + terms.gain.coins
            food_left = self._sets.food_after(card, food)
            at_end, _ = self._best_order(cards ^ 1 << card, coins_left, food_left)
            if at_end > most:
                most, first = at_end, card
            if most >= self._target.food:
                break
        return most, first

    def _find_value_with(self, food: int) -> float:
        """What the set is worth if it ends with so much food, leaving the towers aside."""
        sets, (_, cards, coins, _) = self._sets, self._target
        food = min(food, self._at_end.food_capacity)  # A card that turns may take room with it.
        return sets.objective.of_outcome(sets.outcomes.of(cards, coins, food), sets.farm.rules)
