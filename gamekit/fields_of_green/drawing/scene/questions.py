"""Questions that take the tray's place, each with a button for every answer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.layout import Column
from gamekit.core.drawing.scene import play_target
from gamekit.core.protocol import Action
from gamekit.core.words import listed
from gamekit.fields_of_green import Farm, View
from gamekit.fields_of_green.drawing.scene.context import Context, after
from gamekit.fields_of_green.drawing.scene.panels import button, titled
from gamekit.fields_of_green.model.actions import Choose, FinishHarvest

if TYPE_CHECKING:
    from gamekit.fields_of_green.analysis import FinishPlan


class _Answer(NamedTuple):
    words: str
    target: str
    colour: str = svg.CHOICE
    legal: bool = True
    default: bool = False


@lru_cache(maxsize=32)
def plan_for(view: View) -> "FinishPlan":
    """How "Finish harvest" would play. It is kept, since finding it can take two seconds."""
    from gamekit.fields_of_green.analysis import finish_plan  # loads networkx, which a scene can do without

    return finish_plan(view)


def turning(context: Context) -> tuple[Cell, ...]:
    """The cards that would turn face down, while the viewer is asked about them. Else there are none."""
    if not context.step or context.focus.mode != "finish":
        return ()
    plan = plan_for(context.view)
    return plan.turning if plan.given_up else ()


def named(farm: Farm, cells: Sequence[Cell]) -> str:
    """The cards on these cells in words, each with its cell."""
    return listed([f"{farm.locations[cell].name} at {cell}" for cell in cells])


def before_finishing(context: Context) -> str:
    """Names every card that the best plan turns face down, says which could be kept, and asks."""
    plan, farm = plan_for(context.view), context.farm
    them = "it" if len(plan.turning) == 1 else "them"
    payable = them if plan.given_up == plan.turning else named(farm, plan.given_up)
    words = f"The best plan found leaves {named(farm, plan.turning)} to turn face down. "
    answers = [_Answer(f"Give {them} up and finish", play_target(*plan.actions), svg.BAD)]
    if plan.keeping:
        words += f"Another plan may keep {payable}, but the farm would be rated lower."
        answers.append(_Answer(_keeping(context.view, plan.keeping), play_target(*plan.keeping)))
    else:
        words += f"Another plan may keep {payable}, but none was found that turns fewer cards."
    answers.append(_Answer("Back: I will choose", context.select(mode=""), default=True))
    return _question(context, "Give up a card?" if them == "it" else "Give up cards?", words, answers)


def choice(context: Context) -> str:
    """The options of an ability, each a button. One that is closed plays all the same, to be told why."""
    offered = context.view.choice
    assert offered is not None
    location = context.farm.locations[offered.cell]
    abilities = [each.ability for each in (location.card, *location.equipment) if each and each.ability]
    answers = [
        _Answer(str(option).capitalize(), play_target(Choose(n)), legal=context.allows(Choose(n)))
        for n, option in enumerate(offered.options, 1)
    ]
    return _question(context, f"{location.name} at {offered.cell}", "\n".join(abilities), answers)


def _keeping(view: View, actions: Sequence[Action]) -> str:
    if actions[-1] != FinishHarvest():
        return "Keep as many cards as possible"
    lost = after(view, *actions[:-1]).farm.unpaid()
    return f"Finish, turning only {named(view.farm, lost)}" if lost else "Finish and keep every card"


def _question(context: Context, title: str, question: str, answers: Sequence[_Answer]) -> str:
    def fill(column: Column) -> None:
        column.write(question, 12, indent=3)
        column.take(0, 2)
        for answer in answers:
            text = lettering.wrapped(answer.words, column.box.width * 0.86, lettering.ENDLESS, 12)
            box = column.take(max(35, text.height + 10)).inset(1)
            words, target, colour, legal, default = answer
            column.add(button(box, words, target, colour=colour, legal=legal, default=default))

    return titled(context.areas.tray, title, "question", fill)
