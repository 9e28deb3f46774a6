"""Fields of Green for the board widget: what it draws, and what it plays without a click."""

from collections.abc import Sequence

from gamekit.core.protocol import Action
from gamekit.fields_of_green import View
from gamekit.fields_of_green.drawing.scene import scene
from gamekit.fields_of_green.drawing.scene.buttons import FINISH
from gamekit.fields_of_green.drawing.scene.context import Focus
from gamekit.fields_of_green.drawing.scene.questions import plan_for
from gamekit.fields_of_green.model.actions import FinishHarvest

__all__ = ["forced", "is_mid_move", "is_sealed", "question", "scene", "shortcut"]


def forced(view: View) -> Action | None:
    """The only legal action, unless it turns cards face down: the player is warned of that first."""
    actions = view.legal_actions()
    if len(actions) != 1 or (actions[0] == FinishHarvest() and view.farm.unpaid()):
        return None
    return actions[0]


def is_mid_move(view: View) -> bool:
    """Whether the viewer is in the middle of paying water, where Undo does not stop."""
    return view.step == "pay"


def is_sealed(view: View) -> bool:
    """Whether all seats pick a card in secret now, so that none needs to wait for another (F8)."""
    return view.step == "pick" and view.players > 2


def question(view: View, name: str) -> str:
    """The selection that asks first, if finishing would give up a card that can be paid for; else ""."""
    return Focus(mode="finish").key() if name == FINISH and plan_for(view).given_up else ""


def shortcut(view: View, name: str) -> Sequence[Action]:
    """The actions behind the shortcut "finish": the best way to finish the harvest.

    If that gives up a card that can be paid for, they stop short of the end, so that no card turns unasked.
    """
    if name != FINISH:
        raise ValueError(f"there is no shortcut {name!r}.")
    plan = plan_for(view)
    if plan.given_up and plan.actions[-1] == FinishHarvest():
        return plan.actions[:-1]
    return plan.actions
