"""The final score (F22) and who wins (F23)."""

from collections.abc import Iterable, Sequence

from gamekit.core.scores import ScoreLine, ScoreSheet, best_seats
from gamekit.core.words import counted
from gamekit.fields_of_green.model.goods import NOTHING, Goods
from gamekit.fields_of_green.rules.farm_data import FarmData
from gamekit.fields_of_green.rules.layout import EndAbility
from gamekit.fields_of_green.settings import Rules


def _parts(farm: FarmData, used: Sequence[EndAbility], coins: int, food: int) -> tuple[int, ...]:
    """F22: the points for each thing that scores, once the end abilities are paid for."""
    rules = farm.layout.rules
    return (
        farm.layout.printed_points,
        farm.vp,
        len(farm.spare),
        coins // rules.coins_per_point,
        food // rules.food_per_point,
        farm.levels.count(0),
        *[ability.points for ability in used],
    )


def points(farm: FarmData) -> int:
    """The farm's score if the game ended now."""
    return sum(_parts(farm, *_settle(farm)))


def sheet(farm: FarmData) -> ScoreSheet:
    """The same score, with a labelled line for each part."""
    used, coins, food = _settle(farm)
    cards, tokens, tiles, for_coins, for_food, empty_towers, *_ = _parts(farm, used, coins, food)
    lines = [
        ("cards", "points printed on face-up cards", cards),
        ("point tokens", "point tokens", tokens),
        *(("equipment", _label(end), end.points) for end in used if end.is_equipment),
        ("unplaced equipment", counted(tiles, "unplaced tile"), tiles),
        ("coins", counted(coins, "coin"), for_coins),
        ("food", f"{food} food", for_food),
        ("empty towers", counted(empty_towers, "empty tower"), empty_towers),
        *(("game-end cards", _label(end), end.points) for end in used if not end.is_equipment),
    ]
    return ScoreSheet(tuple(ScoreLine(*line, "F22") for line in lines))


def winners(farms: Sequence[FarmData], totals: Iterable[int]) -> tuple[int, ...]:
    """F23: the seats with most points, then most locations, open areas included, then most coins left."""
    standings = zip(totals, farms, strict=True)
    return best_seats([(total, len(farm.locations), _settle(farm)[1]) for total, farm in standings])


def price_in_points(ability: EndAbility, rules: Rules) -> float:
    """What the goods that an end ability asks for would score if they were kept."""
    return ability.cost.coins / rules.coins_per_point + ability.cost.food / rules.food_per_point


def _label(ability: EndAbility) -> str:
    return f"{ability.name} at {ability.cell}" + (f", for {ability.cost}" if any(ability.cost) else "")


def _settle(farm: FarmData) -> tuple[Sequence[EndAbility], int, int]:
    """The end abilities that score, and the coins and food left after paying for those worth their price."""
    layout = farm.layout_now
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
