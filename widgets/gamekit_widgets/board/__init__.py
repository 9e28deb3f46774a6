"""The board on which any game is played."""

import lazy_loader

# The host and the static site use the rest of this package without ipywidgets.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
