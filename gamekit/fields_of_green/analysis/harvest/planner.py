"""`best_harvest`: setting the search to work on a farm."""

import math
from collections.abc import Callable, Iterator
from numbers import Real

from gamekit.core.checks import of_type
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.fields_of_green.analysis.harvest.card_sets import CardSets, SetHarvests
from gamekit.fields_of_green.analysis.harvest.objectives import Objective, Score, Worth, growth
from gamekit.fields_of_green.analysis.harvest.plan import HarvestPlan, rank_of, ways_to_go_on
from gamekit.fields_of_green.analysis.harvest.search import MAX_NODES, Node, OutOfBudget, Search
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.language.clauses import Amount

OBJECTIVES: dict[str, Objective] = {
    "score": Score(),
    "growth": growth(years_left=2),
    "coins": Worth(coin=1),
    "food": Worth(food=1),
}

_FEW_CARDS = 12


def best_harvest(
    farm: Farm, objective: str | Objective | Callable[[Farm], float] = "score", seconds: float | None = None
) -> HarvestPlan:
    """The cards to harvest, their order and their towers that leave the best farm, also in mid-harvest.

    `objective` is "score" (F22), "growth" (for the earlier years), "coins", "food", a `Score` or `Worth`
    with other weights, or any function from the finished farm to a number, which is much slower.

    If the search would take more than `seconds`, the plan is the best found and its `proven` is False.
    The default is 2, but 10 for at most 12 cards, so that a busy machine does not lose the proof.

    Equipment on the farm counts in full. A tile not yet drawn is unknown: the plan assumes that it changes
    nothing in this harvest, and for "score" a draw only breaks ties. House rules need a game, so under
    them the plan is for the printed rules and is not `proven`. `finish_plan` keeps to them.

    >>> best_harvest(Farm.from_text("Hens S0 Barley T1")).actions
    (<harvest 1,3>, <harvest 1,1>, <finish>)
    """
    of_type("farm", farm, Farm)
    if isinstance(objective, str):
        objective = OBJECTIVES.get(objective, objective)
    value = objective.value if isinstance(objective, Objective) else _checked(objective)
    has_ceilings = isinstance(objective, Objective) and not _goods_may_hurt(farm)
    if seconds is None:
        seconds = 10 if has_ceilings and len(farm.unharvested()) <= _FEW_CARDS else 2
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) >= 0:
        raise InputError(f"seconds must be a number from 0 up, not {quoted(seconds)}.")

    def every_step(parent: Node) -> Iterator[Node]:
        for step, after in ways_to_go_on(parent.position):
            yield Node(after, (*parent.steps, step), rank_of(after, value(after)), may_end=True)

    search, must_pour = Search(seconds), farm.water_due and farm.towers_with_room()
    root = Node(farm, (), rank_of(farm, value(farm)), may_end=not must_pour)
    try:
        if isinstance(objective, Objective) and has_ceilings:
            next(search.dives(root, every_step), None)  # So there is a plan however short the time.
            _search_set_by_set(search, CardSets(farm, objective, search.check_time))
        else:
            search.run(root, every_step)
        proven = not farm.rules.house_rules
    except OutOfBudget:
        proven = False
    assert search.best
    return HarvestPlan(farm, search.best.steps, search.best.rank[0], proven)


def _search_set_by_set(search: Search, sets: CardSets) -> None:
    """Search the sets of cards, the most promising first, until none can beat the best harvest found."""
    searched = set()
    width, is_complete = 4, False  # Few sets at first, so that a good plan stands when the time is up.
    while not is_complete:
        if width * len(sets.uses) > 2 * MAX_NODES:
            raise OutOfBudget
        ranked, is_complete = sets.ranked(width)
        for target in ranked:
            if not search.is_beaten_by(target.ceiling):
                break
            if target in searched:
                continue
            searched.add(target)
            harvests = SetHarvests(sets, target)
            root = harvests.node(sets.farm)
            if root:
                search.run(root, harvests.children, prune=True)
        width = 2**_FEW_CARDS if len(sets.uses) <= _FEW_CARDS else 4 * width


def _goods_may_hurt(farm: Farm) -> bool:
    """Whether an ability spoils the ceilings, which need fixed yields, and more food never to be worse."""
    for _, clause in farm.layout.clauses("harvest"):
        for amount in clause.amounts():
            loses_coins = amount.good == "coins" and amount.number < 0
            if loses_coins or any(count.of_goods for count in amount.counts()):
                return True
    for _, clause in farm.layout.clauses("end"):
        for amount in clause.amounts():
            has_upper_limit = any(test.most is not None for test in amount.tests())
            less_is_better = amount in clause.pays or amount.number < 0 or has_upper_limit
            if _counts(amount, "water") or (_counts(amount, "food") and less_is_better):
                return True
    return False


def _counts(amount: Amount, good: str) -> bool:
    return any(count.of == good for count in amount.counts())


def _checked(function: object) -> Callable[[Farm], float]:
    """A user's objective as a function of the farm before its unpaid cards turn."""
    if not callable(function):
        hint = did_you_mean(str(function), OBJECTIVES)
        names = ", ".join(map(repr, OBJECTIVES))
        raise InputError(f"the objective is one of {names} or a function, not {quoted(function)}.{hint}")

    def value(farm: Farm) -> float:
        number = function(farm.finish_harvest())
        if not isinstance(number, Real) or math.isnan(number):
            raise InputError(f"the objective must return a number, not {quoted(number)}.")
        return float(number)

    return value
