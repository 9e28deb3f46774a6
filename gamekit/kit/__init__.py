"""All that a game of your own needs: a base class for the rules, and the pieces of a clickable board."""

from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import Look, Scene, note_target, play_target, select_target
from gamekit.core.drawing.svg import Box
from gamekit.core.errors import IllegalAction
from gamekit.core.protocol import Action
from gamekit.core.scores import ScoreLine, ScoreSheet
from gamekit.kit.conformance import BrokenPromise, check_game
from gamekit.kit.open_game import OpenGame

__all__ = [
    "Action",
    "Box",
    "BrokenPromise",
    "IllegalAction",
    "Look",
    "OpenGame",
    "Scene",
    "ScoreLine",
    "ScoreSheet",
    "check_game",
    "note_target",
    "play_target",
    "select_target",
    "svg",
]
