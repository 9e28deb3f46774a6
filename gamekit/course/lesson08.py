"""The exercises of lesson 8, Fields of Green: strategy. The model answers are in the solved notebook."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.errors import InputError
from gamekit.core.words import listed
from gamekit.course import Exercise, Mistake, Puzzle, Question, shapes
from gamekit.course.checking.farm_puzzles import ending, full_harvest
from gamekit.course.material import engines, farms
from gamekit.fields_of_green import Farm

ONE_SILO = farms.farm("Rice T2 S0 T2 Rice / . Hogs . Hogs .")
ONE_SILO_HARVEST = ending(ONE_SILO)
HUNGRY = farms.farm("Turkeys S3 Hogs")
TANGLE = farms.farm("Rice Rice Donkey / Hogs T2 Turkeys / Hogs S2 .")
MONUMENTS = [*[["Villa", "market", "market"]] * 3, ["market", "Villa", "Villa"]]
OPENING = [["Oats", "Oats", "Hogs"], ["Oats", "Ponies", "tower"]]
TARGET = 45

_TRAPS = (
    "Turkeys S3 Hogs",
    "Oats T3 Rice / Hogs S2 Ponies",
    # These defeat greedy orders that look up to three cards ahead, orders that avoid spilling, and the
    # swapping of two cards for as long as that helps.
    "Rice T2 Hogs / Oats Donkey . / . S3 .",
    "Hogs T3 Donkey / Rice Oats . / . S3 .",
    "Rice Rice Donkey / Hogs T2 Turkeys / . S2 .",
    # Every card counts, and the herds, which are listed first, must wait.
    "Hogs Ponies Turkeys / . S1 . / Rice T3 Oats",
)

alternate = full_harvest(
    "Feed both herds",
    ONE_SILO_HARVEST,
    praise="Field, herd, field, herd: the silo was emptied before it could overflow.",
    cause="The silo holds 4. Two Rice in a row make 6 food, and 2 of them are lost.",
    when=lambda farm: farm.locations[1, 1].face_up and farm.locations[1, 5].face_up and farm.food == 1,
    hints=("Watch the silo. How much of the second Rice's food fits in?",),
)

good_orders = Question(
    "Orders that respect the arrows",
    right=0,
    explanation="All four put both fields first, so all four lose 2 food and leave a herd hungry.",
    mistakes={4: "They never ask for food before it is grown. But where is the food kept meanwhile?"},
)

who_eats = Question(
    "Who eats?",
    right="Hogs",
    choices=("Turkeys", "Hogs", "both"),
    explanation="The Hogs make 7 coins and keep their 2 printed points, which scores 4. The Turkeys make "
    "2 coins, keep 1 point and leave 2 food, which scores 2.",
    mistakes={
        "Turkeys": "They are cheap to feed, but the 2 food that they leave are too few for the Hogs.",
        "both": "Together they need 4 food.",
    },
)


def _after(farm: Farm, order: Sequence[Cell], give_up: bool = False) -> Farm:
    """The farm before the harvest is finished. A card that cannot be paid for is skipped."""
    for cell in order:
        if cell in farm.harvestable():
            farm = farm.harvest(cell)
        elif give_up:
            break
    return farm


def _points(farm: Farm, order: Sequence[Cell]) -> int:
    return _after(farm, order).finish_harvest().points()


def _fields_first(farm: Farm) -> list[Cell]:
    return sorted(farm.unharvested(), key=lambda cell: not farm.harvests()[cell].cost.water)


def _mark_order(order: Sequence[Cell], _: object = None) -> Marks:
    return Marks(labels={cell: f"#{number}" for number, cell in enumerate(order, 1)})


def _not_cards(order: Sequence[Cell], farm: Farm) -> str:
    others = [cell for cell in order if cell not in farm.unharvested()]
    if others:
        return f"There is no harvest card at {others[0]}."
    return "A card is named twice. Each is used only once." if len(set(order)) < len(order) else ""


def _judge_tangle(order: list[Cell]) -> str:
    fault = _not_cards(order, TANGLE)
    if fault:
        raise Mistake(fault)
    points, best = _points(TANGLE, order), TANGLE.best_harvest().farm.points()
    if points == best:
        return f"{best} points, and no order does better."
    lost = _after(TANGLE, order).unharvested()
    marks = Marks(labels=_mark_order(order).labels, tints=dict.fromkeys(lost, svg.BAD))
    words = f"That scores {points}, and {best} is possible. Face down: {listed(lost)}."
    raise Mistake(words, TANGLE.draw(marks), cause=_first_waste(TANGLE, order))


def _first_waste(farm: Farm, order: Sequence[Cell]) -> str:
    for cell in order:
        card = f"the {farm.locations[cell].name} at {cell}"
        refusal = farm.harvest_refusal(cell)
        if refusal:
            return f"It is too early for {card}. {refusal}"
        spilt = farm.spill(cell)
        if spilt:
            return f"{spilt} food from {card} does not fit in the silo. Let something eat first."
        if farm.harvests()[cell].gain.water + sum(farm.levels) > farm.rules.tower_capacity:
            return f"Water from {card} does not fit in the tower. Let a field drink first."
        farm = farm.harvest(cell)
    return "Not every card is in your list."


tangle = Puzzle(
    "Against the optimum",
    judge=_judge_tangle,
    takes=shapes.PATH,
    hints=(
        "All six cards can be paid for, but only if no food and no water is lost.",
        "Rice would overflow the silo, and the Donkey the tower. What is left to begin with?",
        "Turkeys, Rice, Donkey. Now the silo holds 3 and the tower 2.",
    ),
)


def _harvests(rng: Random) -> Iterator[tuple[Farm]]:
    """Farms with one tower, so that the order is the only choice."""
    for number in range(16):
        fields = rng.choices(["Oats", "Rice", "Plums"], k=1 + number // 8)
        herds = rng.choices(["Turkeys", "Ponies", "Hogs", "Donkey"], k=1 + (number > 2))
        cards = [*farms.shuffled(rng, [*fields, *herds]), ".", "."]
        tower, silo = f"T{rng.randint(1, 3)}", f"S{rng.randint(0, 4)}"
        yield (farms.farm(f"{cards[0]} {tower} {cards[1]} / {cards[2]} {silo} {cards[3]}"),)
    yield from ((farms.farm(text),) for text in _TRAPS)


def _orders(rng: Random) -> Iterator[tuple[Farm, list[Cell]]]:
    for (farm,) in _harvests(rng):
        for _ in range(2):
            yield farm, rng.sample(farm.unharvested(), len(farm.unharvested()))
    yield from ((HUNGRY, order) for order in ([], [(1, 1)]))
    yield ONE_SILO, [(2, 2), (1, 1), (1, 5), (2, 4)]


def _shorter(farm: Farm, order: list[Cell]) -> Iterator[tuple[Farm, list[Cell]]]:
    for (simpler,) in farms.smaller(farm):
        yield simpler, [cell for cell in order if cell in simpler.locations]


score_order = Exercise(
    "Score an order",
    cases=_orders,
    expected=_points,
    returns=shapes.NUMBER,
    mistakes={
        "Cards that were not paid for still score. `finish_harvest()` turns them face down.": (
            lambda farm, order: _after(farm, order).points()
        ),
        "The harvest stops at the first card that cannot be paid for. Skip it, and go on.": (
            lambda farm, order: _after(farm, order, give_up=True).finish_harvest().points()
        ),
        "These are the scores if nothing at all is harvested.": (lambda farm, order: _points(farm, [])),
    },
    smaller=_shorter,
    draw=lambda _, farm, order: farm.draw(_mark_order(order)),
    hints=(
        "Loop over the order, and harvest a cell only `if cell in farm.harvestable()`.",
        "Write `farm = farm.harvest(cell)`, and end with `farm.finish_harvest().points()`.",
    ),
)


def _judge_best(order: list[Cell], farm: Farm) -> str:
    points, best = _points(farm, order), farm.best_harvest().farm.points()
    worse = f"This order scores {points}, and {best} is possible."
    return _not_cards(order, farm) or (worse if points < best else "")


def _richest_next(farm: Farm) -> list[Cell]:
    if not farm.harvestable():
        return []
    cell = max(farm.harvestable(), key=lambda cell: farm.harvest(cell).points())
    return [cell, *_richest_next(farm.harvest(cell))]


best_order = Exercise(
    "The best order",
    cases=_harvests,
    expected=lambda farm: farm.best_harvest().order,
    returns=shapes.Shape(shapes.PATH.name, shapes.PATH.read, _mark_order),
    judge=_judge_best,
    mistakes={
        "The fields always come first. That can overflow the silo, or feed the wrong herd.": _fields_first,
        "The cards always come in reading order, whatever that scores.": Farm.unharvested,
        "Each step takes what scores most at once. That can leave no food for a better card.": _richest_next,
    },
    needs={"score_order": score_order},
    shortcuts=("best_harvest",),
    seconds=10,
    smaller=farms.smaller,
    hints=(
        "`permutations(cards)` gives every order.",
        "`max(orders, key=lambda order: ...)` picks the one with the highest score.",
    ),
    praise="Where several orders tie, any of them counts.",
)

last_year = Question(
    "Ponies in the last year",
    right=2 / 3,
    tolerance=0.04,
    explanation="1 printed point, minus 1 for the price, minus 1 for the food, plus 5/3 for the coins.",
    mistakes={
        5 / 3: "Both the 3 coins and the 2 food would have scored if you had kept them.",
        8 / 3: "That is the income alone. The price and the food would have scored too.",
        -1 / 3: "The card's own printed point is missing.",
    },
)


def _judge_engine(plan: Any) -> str:
    try:
        years = engines.play_plan(plan)
    except InputError as error:
        raise Mistake(f"This plan cannot be played: {error}") from None
    farm = years[-1]
    scores = ", ".join(str(each.points()) for each in years)
    if farm.points() >= TARGET:
        return f"Year by year: {scores}. A search found a plan that scores 50, but did not try every plan."
    words = f"Year by year: {scores}. The target is {TARGET}."
    raise Mistake(words, farm.draw(), cause=_weak_spot(years))


def _weak_spot(years: list[Farm]) -> str:
    for year, farm in enumerate(years, 1):
        lost = [place.card.name for place in farm.locations.values() if place.card and not place.face_up]
        if lost:
            return f"In year {year} there was no water or food for: {listed(lost)}. Check the totals."
    if years[-1].coins >= farms.DECK["Villa"].coins + 10:
        return f"You end with {years[-1].coins} coins, worth a third of a point each. Buy points earlier."
    if not any(harvest.gain.coins for harvest in years[0].harvests().values()):
        return "Nothing earns coins in year 1, when a herd would have four harvests ahead of it."
    return ""


engine = Puzzle(
    "Build an engine",
    judge=_judge_engine,
    untouched=lambda plan: "Change the plan, then run this cell again." if plan == MONUMENTS else "",
    seconds=10,
    hints=(
        "Spend the first two years on fields and herds, and most of the last two on Villas.",
        "Oats make the most food from a water. The upkeep brings only 2 water, so you will need a tower.",
        'Begin with `["Oats", "Oats", "Hogs"]` and `["Oats", "Ponies", "tower"]`.',
    ),
)
