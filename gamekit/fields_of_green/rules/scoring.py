"""The final score (F22) and who wins (F23)."""

from collections.abc import Iterable, Sequence

from gamekit.core.scores import ScoreLine, ScoreSheet, best_seats
from gamekit.core.words import counted
from gamekit.fields_of_green.model.goods import NOTHING
from gamekit.fields_of_green.rules.farm_data import FarmData
from gamekit.fields_of_green.rules.layout import EndAbility
from gamekit.fields_of_green.settings import Rules


def sheet(farm: FarmData) -> ScoreSheet:
    """F22: the farm's score if the game ended now, with a line for each thing that scores."""
    rules = farm.rules
    used, coins, food = _pay_for(farm.layout_now.end_abilities, farm.coins, farm.food, rules)
    empty_towers = sum(map(tower_points, farm.levels))
    lines = [
        ("cards", "points printed on face-up cards", farm.layout.printed_points),
        ("point tokens", "point tokens", farm.vp),
        *(("equipment", _label(end), end.points) for end in used if end.is_equipment),
        ("unplaced equipment", counted(len(farm.spare), "unplaced tile"), len(farm.spare)),
        ("coins", counted(coins, "coin"), coins // rules.coins_per_point),
        ("food", f"{food} food", food // rules.food_per_point),
        ("empty towers", counted(empty_towers, "empty tower"), empty_towers),
        *(("game-end cards", _label(end), end.points) for end in used if not end.is_equipment),
    ]
    return ScoreSheet(tuple(ScoreLine(*line, "F22") for line in lines))


def points(farm: FarmData) -> int:
    """The total of `sheet`, without the words. Its three parts are what forecasts ask for."""
    at_end = end_points(farm.layout_now.end_abilities, farm.coins, farm.food, farm.rules)
    return points_won(farm) + at_end + sum(map(tower_points, farm.levels))


def points_won(farm: FarmData) -> int:
    """The points for face-up cards, point tokens and tiles set aside."""
    return farm.layout.printed_points + farm.vp + len(farm.spare)


def end_points(abilities: Sequence[EndAbility], coins: int, food: int, rules: Rules) -> int:
    """The points for these end abilities, and for the coins and food that are left after paying for them."""
    used, coins, food = _pay_for(abilities, coins, food, rules)
    return sum([end.points for end in used]) + coins // rules.coins_per_point + food // rules.food_per_point


def tower_points(water: int) -> int:
    """The points for a tower that holds so much water: 1 if it is empty."""
    return 0 if water else 1


def winners(farms: Sequence[FarmData], totals: Iterable[int]) -> tuple[int, ...]:
    """F23: the seats with most points, then most locations, open areas included, then most coins left."""
    standings = []
    for total, farm in zip(totals, farms, strict=True):
        _, coins_left, _ = _pay_for(farm.layout_now.end_abilities, farm.coins, farm.food, farm.rules)
        standings.append((total, len(farm.locations), coins_left))
    return best_seats(standings)


def price_in_points(ability: EndAbility, rules: Rules) -> float:
    """What the goods that an end ability asks for would score if they were kept."""
    return ability.cost.coins / rules.coins_per_point + ability.cost.food / rules.food_per_point


def _label(ability: EndAbility) -> str:
    return f"{ability.name} at {ability.cell}" + (f", for {ability.cost}" if any(ability.cost) else "")


def _pay_for(
    abilities: Sequence[EndAbility], coins: int, food: int, rules: Rules
) -> tuple[Sequence[EndAbility], int, int]:
    """The end abilities that score, and the coins and food left after paying for those worth their price."""
    free = [end for end in abilities if end.cost == NOTHING]
    if len(free) == len(abilities):
        return free, coins, food
    coins, bought = _best_buy([end for end in abilities if end.cost.coins], coins, rules.coins_per_point)
    food, traded = _best_buy([end for end in abilities if end.cost.food], food, rules.food_per_point)
    return [*free, *bought, *traded], coins, food


def _best_buy(offers: list[EndAbility], purse: int, per_point: int) -> tuple[int, tuple[EndAbility, ...]]:
    """A knapsack: the offers that leave the most points, and then the most in the purse (F23)."""
    best: dict[int, tuple[int, tuple[EndAbility, ...]]] = {purse: (0, ())}  # by what is left in the purse
    for offer in offers:
        price = offer.cost.coins or offer.cost.food
        for left, (gained, bought) in list(best.items()):
            if price <= left and gained + offer.points > best.get(left - price, (0, ()))[0]:
                best[left - price] = (gained + offer.points, (*bought, offer))
    left = max(best, key=lambda left: (best[left][0] + left // per_point, left))
    return left, best[left][1]
