"""A small, quick Fields of Green for card design: one year, ten cards, and a bot that shops."""

from functools import lru_cache
from random import Random
from typing import Any

from gamekit.core.cells import Cell, manhattan
from gamekit.core.protocol import Action
from gamekit.fields_of_green import Build, Card, Deck, Farm, Market, Pick, Place, Rules

COIN = 0.65
"""What the shopper takes a coin to be worth, in points, while there is still something to buy."""


def _building(name: str, coins: int, vp: int, ability: str = "") -> Card:
    return Card(name, "building", copies=4, coins=coins, vp=vp, ability=ability)


def _construction(name: str, coins: int, vp: int, ability: str) -> Card:
    return Card(name, "construction", copies=7, coins=coins, vp=vp, ability=ability)


PLAIN = Deck(
    [
        _building("Bench", 1, 2),
        _building("Shed", 2, 2),
        _building("Dovecote", 3, 4),
        _building("Cottage", 5, 4),
        _building("Barn", 7, 6),
        _building("Farmhouse", 9, 7),
    ]
)
SUSPECTS = Deck(
    [
        _building("Palace", 14, 10),
        _building("Green", 3, 2, "end: gain 1 vp per adjacent building"),
        _construction("Pedlar", 1, 0, "now: gain 4 coins"),
        _construction("Ferry", 2, 1, "now: gain 2 coins per location within 2 steps"),
    ]
)
RULES = Rules(deck=PLAIN.adding(*SUSPECTS), years=1, hand_size=8, min_piles=1, start_coins=6)


def shopper(view: Any, rng: Random) -> Action:
    """Takes the card that adds most to its farm, coins included, or goes to market. It never plans ahead."""
    actions: tuple[Action, ...] = view.legal_actions()
    if len(actions) == 1:
        return actions[0]
    if view.step == "draw":
        return _fair_draw(actions, [len(pile) for pile in view.piles], rng)
    farm = view.farms[view.seat]
    last = view.round == view.rules.hand_size - 1 and view.year == view.rules.years
    barred = getattr(view, "barred", ())

    def gain(card: Card) -> float:
        return -1 if f"build {card.name}" in barred else _best_site(farm, card, last)[0]

    if view.step == "pick":
        return Pick(max((card for card in view.choices if Pick(card.name) in actions), key=gain).name)
    if view.step == "act":
        wanted = Build() if gain(view.card) > 0 else Market(0)
        return wanted if wanted in actions else actions[0]
    if view.step == "place" and view.job == Build():
        return Place(_best_site(farm, view.card, last)[1])
    return actions[0]


def _fair_draw(draws: tuple[Any, ...], sizes: list[int], rng: Random) -> Action:
    """As if the piles were one, so that every card is equally likely to turn up."""
    drawn = rng.sample(range(len(sizes)), sum(draws[0].split), counts=sizes)
    wanted = [drawn.count(pile) for pile in range(len(sizes))]
    nearest: Action = min(draws, key=lambda draw: sum(map(_apart, draw.split, wanted)))
    return nearest


def _apart(a: int, b: int) -> int:
    return abs(a - b)


@lru_cache(maxsize=1024)
def _best_site(farm: Farm, card: Card, last: bool) -> tuple[float, Cell]:
    """By how much building beats the market, and where."""
    sites = [cell for cell in _sites_to_try(farm, card) if not farm.preview(card, cell).refusal]
    base = _value(farm.market(), last)
    return max(((_value(farm.build(card, cell), last) - base, cell) for cell in sites), default=(-1, (0, 0)))


def _sites_to_try(farm: Farm, card: Card) -> list[Cell]:
    """Sites near the tower, so that the farm stays compact. For a plain card one will do."""
    sites = sorted(farm.sites(), key=lambda cell: manhattan(cell, farm.towers[0]))
    return sites[: 4 if card.ability else 1]


def _value(farm: Farm, last: bool) -> float:
    while cells := farm.harvestable():
        farm = farm.harvest(cells[0])
    if last:
        return farm.points()
    return farm.points() - farm.coins // farm.rules.coins_per_point + COIN * farm.coins
