"""Fields of Green without the draft or the map, so that only the economy is left to think about."""

from collections.abc import Sequence
from dataclasses import replace

from gamekit.core.errors import IllegalAction, InputError, did_you_mean, quoted
from gamekit.course.material import farms
from gamekit.fields_of_green import Farm
from gamekit.fields_of_green.analysis import Worth

CARDS = tuple(farms.DECK[name] for name in ("Oats", "Rice", "Plums", "Turkeys", "Ponies", "Hogs", "Villa"))
CHOICES = (*(card.name for card in CARDS), "tower", "silo", "market")
ACTIONS = 3
COLUMNS = 5
RULES = replace(farms.RULES, water_reach=2 * COLUMNS)
KEEP_GOING = Worth(point=1, coin=0.5, water=0.7, food=0.7, harvests_ahead=1)
"""What the harvests before the last aim for."""


def play_plan(plan: Sequence[Sequence[str]]) -> list[Farm]:
    """The farm after each harvest, for a plan of three actions a year. The harvests are played for you."""
    if not (_is_list_of(RULES.years, plan) and all(_is_list_of(ACTIONS, year) for year in plan)):
        raise InputError(f"a plan is a list of {RULES.years} years, each a list of {ACTIONS} actions.")
    farm, after_harvests = Farm.starting(RULES), []
    for year, actions in enumerate(plan, 1):
        if year > 1:
            farm = _after_upkeep(farm)
        for action in actions:
            try:
                farm = _after_action(farm, action)
            except IllegalAction as refusal:
                raise InputError(f"year {year}, {action}: {refusal}") from None
        farm = farm.best_harvest("score" if year == RULES.years else KEEP_GOING).farm
        after_harvests.append(farm)
    return after_harvests


def _is_list_of(length: int, value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) == length


def _after_upkeep(farm: Farm) -> Farm:
    farm = farm.upkeep()
    while farm.water_due:
        farm = farm.pour(max(farm.towers_with_room(), key=farm.water.__getitem__))
    return farm


def _after_action(farm: Farm, action: str) -> Farm:
    row, column = divmod(len(farm.locations), COLUMNS)
    cell, word = (row + 1, column + 1), str(action).strip().casefold()
    if word == "market":
        return farm.market(min(farm.food, RULES.market_limit))
    if word == "tower":
        return farm.build_tower(cell)
    if word == "silo":
        return farm.build_silo(cell)
    for card in CARDS:
        if word == card.name.casefold():
            return farm.build(card, cell)
    hint = did_you_mean(str(action), CHOICES)
    raise InputError(f"an action is one of {', '.join(CHOICES)}, not {quoted(action)}.{hint}")
