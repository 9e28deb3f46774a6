from .starting import play
from .widget import Board

__all__ = ["Board", "play"]
