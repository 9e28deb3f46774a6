"""Abilities that leave their owner a choice (F24). Options count from 1."""

from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import changed
from gamekit.fields_of_green.model.goods import NOTHING, Choice, Option
from gamekit.fields_of_green.rules import supply
from gamekit.fields_of_green.rules.counting import total
from gamekit.fields_of_green.rules.farm_data import F, FarmData


def due(farm: FarmData) -> Choice | None:
    """The first of the farm's `choices_due`. It may be declined if it is optional or cannot be paid."""
    if not farm.choices_due:
        return None
    (cell, clause), layout = farm.choices_due[0], farm.layout_now
    options = tuple(
        Option(total(layout, cell, each.pays), total(layout, cell, each.gains), layout.refills(cell, each))
        for each in clause.options()
    )
    may_decline = clause.optional or not payable(farm, Choice(cell, options))
    return Choice(cell, (*options, Option()) if may_decline else options)


def payable(farm: FarmData, choice: Choice) -> list[int]:
    """The numbers of the options that the farm can pay for."""
    numbered = enumerate(choice.options, 1)
    return [n for n, option in numbered if supply.lacking_at(farm, choice.cell, option.cost) is NOTHING]


def choose_refusal(farm: FarmData, choice: Choice | None, number: int) -> IllegalAction | None:
    """Why the option with this number is not `payable`."""
    if not choice:
        return IllegalAction("F24", "no ability waits for a choice.")
    name, count = farm.locations[choice.cell].name, len(choice.options)
    if not 1 <= number <= count:
        return IllegalAction("F24", f"the {name} at {choice.cell} has no option {number}, only {count}.")
    cost = choice.options[number - 1].cost
    return supply.cost_refusal(farm, choice.cell, cost, f"option {number} costs", "F24")


def choose(farm: F, choice: Choice, number: int) -> F:
    """The farm after taking this option of the choice that is `due`."""
    cost, gain, refills = choice.options[number - 1]
    farm = changed(farm, choices_due=farm.choices_due[1:])
    farm = supply.pay(farm, cost, ())
    return supply.receive(farm, gain, refills)
