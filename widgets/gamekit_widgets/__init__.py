"""Boards, editors and steppers for Jupyter. They draw and listen; the rules live in gamekit."""

import lazy_loader

# The stepper brings networkx, which a browser need not fetch in order to play.
# So each name in `__init__.pyi` is imported at its first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
