"""Boards, editors and steppers for Jupyter. They draw and listen; the rules live in gamekit."""

from gamekit_widgets.board import Board, play

__all__ = ["Board", "play"]
