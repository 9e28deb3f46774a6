"""The board on which any game is played."""

from gamekit_widgets.board.starting import play
from gamekit_widgets.board.widget import Board

__all__ = ["Board", "play"]
