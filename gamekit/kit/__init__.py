"""For a game of your own: a base class for the rules, cards and dice, and a clickable board."""

from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import Look, Scene, note_target, play_target, select_target
from gamekit.core.drawing.svg import Box
from gamekit.core.errors import IllegalAction
from gamekit.core.protocol import Action
from gamekit.core.scores import ScoreLine, ScoreSheet
from gamekit.kit.conformance import check_game
from gamekit.kit.deck import Card, Deck, DeckRules
from gamekit.kit.open_game import OpenGame
from gamekit.kit.pieces import Dice, Pile
from gamekit.kit.playthrough import BrokenPromise

__all__ = [
    "Action",
    "Box",
    "BrokenPromise",
    "Card",
    "Deck",
    "DeckRules",
    "Dice",
    "IllegalAction",
    "Look",
    "OpenGame",
    "Pile",
    "Scene",
    "ScoreLine",
    "ScoreSheet",
    "check_game",
    "note_target",
    "play_target",
    "select_target",
    "svg",
]
