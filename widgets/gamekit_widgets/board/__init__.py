"""The board on which any game is played."""

from gamekit_widgets.board.widget import Board, play

__all__ = ["Board", "play"]
