"""The page that `gamekit play` and the static site serve: choose a game and play it, without code."""

import lazy_loader

# The site plays without Jupyter's widgets, so `Page` is imported at its first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
