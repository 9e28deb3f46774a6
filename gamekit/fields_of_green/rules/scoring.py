"""The final score (F22)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gamekit.core.scores import ScoreLine, ScoreSheet
from gamekit.core.words import counted
from gamekit.fields_of_green.model.goods import NOTHING, Goods
from gamekit.fields_of_green.rules.layout import EndAbility
from gamekit.fields_of_green.settings import Rules

if TYPE_CHECKING:
    from gamekit.fields_of_green.farm import Farm


def points(farm: "Farm") -> int:
    layout = farm.layout
    used, coins, food = _settle(farm)
    return (
        layout.printed_points
        + farm.vp
        + sum([ability.points for ability in used])
        + len(farm.spare)
        + coins // layout.rules.coins_per_point
        + food // layout.rules.food_per_point
        + farm.levels.count(0)
    )


def sheet(farm: "Farm") -> ScoreSheet:
    """The same sum as `points`, line by line."""
    rules = farm.rules
    used, coins, food = _settle(farm)
    empty_towers = farm.levels.count(0)
    lines = [
        ("cards", "points printed on face-up cards", farm.layout.printed_points),
        ("point tokens", "point tokens", farm.vp),
        *(("equipment", _label(ability), ability.points) for ability in used if ability.is_equipment),
        ("unplaced equipment", counted(len(farm.spare), "unplaced tile"), len(farm.spare)),
        ("coins", counted(coins, "coin"), coins // rules.coins_per_point),
        ("food", f"{food} food", food // rules.food_per_point),
        ("empty towers", counted(empty_towers, "empty tower"), empty_towers),
        *(
            ("game-end cards", _label(ability), ability.points)
            for ability in used
            if not ability.is_equipment
        ),
    ]
    return ScoreSheet(tuple(ScoreLine(*line, "F22") for line in lines))


def coins_left(farm: "Farm") -> int:
    """F22: equipment that costs coins at the end is settled before coins are counted."""
    return _settle(farm)[1]


def price_in_points(ability: EndAbility, rules: Rules) -> float:
    """What the goods that an end ability asks for would score if they were kept."""
    return ability.cost.coins / rules.coins_per_point + ability.cost.food / rules.food_per_point


def _label(ability: EndAbility) -> str:
    return f"{ability.name} at {ability.cell}" + (f", for {ability.cost}" if any(ability.cost) else "")


def _settle(farm: "Farm") -> tuple[Sequence[EndAbility], int, int]:
    """The end abilities that score, and the coins and food left after paying for those worth their price."""
    layout = farm.layout
    abilities = layout.end_abilities
    offers = [ability for ability in abilities if ability.cost != NOTHING]
    if not offers:
        return abilities, farm.coins, farm.food
    for_coins = [offer for offer in offers if offer.cost.coins]
    for_food = [offer for offer in offers if offer.cost.food and layout.silos_in_reach(offer.cell)]
    coins, bought = _best_buy(for_coins, farm.coins, layout.rules.coins_per_point)
    food, traded = _best_buy(for_food, farm.food, layout.rules.food_per_point)
    return [*(ability for ability in abilities if ability.cost == NOTHING), *bought, *traded], coins, food


def _best_buy(offers: list[EndAbility], purse: int, per_point: int) -> tuple[int, tuple[EndAbility, ...]]:
    """A knapsack: the offers that leave the most points, and then the most in the purse (F23)."""
    best: dict[int, tuple[int, tuple[EndAbility, ...]]] = {purse: (0, ())}
    for offer in offers:
        price = _price(offer.cost)
        for left, (gained, bought) in list(best.items()):
            if price <= left and gained + offer.points > best.get(left - price, (0, ()))[0]:
                best[left - price] = (gained + offer.points, (*bought, offer))
    left = max(best, key=lambda left: (best[left][0] + left // per_point, left))
    return left, best[left][1]


def _price(cost: Goods) -> int:
    return cost.coins or cost.food
