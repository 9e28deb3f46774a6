"""Fields of Green for the board widget: what it draws, and what it plays without a click."""

from collections.abc import Sequence

from gamekit.core.drawing.scene import Look, Scene
from gamekit.core.protocol import Action
from gamekit.fields_of_green import View
from gamekit.fields_of_green.drawing.scene import draw_scene
from gamekit.fields_of_green.drawing.scene.bar import FINISH
from gamekit.fields_of_green.model.actions import FinishHarvest, HarvestCard

__all__ = ["forced", "is_mid_move", "scene", "shortcut"]


def scene(view: View, look: Look) -> Scene:
    return draw_scene(view, look)


def forced(view: View) -> Action | None:
    """The only legal action, unless it turns cards face down: the player is warned of that first."""
    actions = view.legal_actions()
    if len(actions) != 1 or (actions[0] == FinishHarvest() and view.farms[view.seat].unharvested()):
        return None
    return actions[0]


def is_mid_move(view: View) -> bool:
    """Whether the viewer is in the middle of paying water, where Undo does not stop."""
    return view.step == "pay"


def shortcut(view: View, name: str) -> Sequence[Action]:
    """The best way to finish the harvest.

    The board has warned of each card that cannot be paid for now. If the plan gives up any other card,
    it stops short of the end, so that the player sees the warning before that card turns.
    """
    from gamekit.fields_of_green.analysis import (
        finish_harvest,  # loads networkx, which a scene can do without
    )

    if name != FINISH:
        raise ValueError(f"there is no shortcut {name!r}.")
    plan = finish_harvest(view)
    played = (view.job, *plan)
    unwarned = any(HarvestCard(cell) not in played for cell in view.farms[view.seat].harvestable())
    return plan[:-1] if unwarned and len(plan) > 1 and plan[-1] == FinishHarvest() else plan
