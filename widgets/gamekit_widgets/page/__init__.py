"""The page that `gamekit play` serves: choose a game and play it, without code."""

from gamekit_widgets.page.widget import Page

__all__ = ["Page"]
