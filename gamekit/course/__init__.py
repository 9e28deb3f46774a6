"""Exercises that check themselves. Each lesson has a module: `from gamekit.course import lesson02`."""

import lazy_loader

import gamekit.course.checking.progress  # noqa: F401 (it reads the progress from the cell that imports this)

# The material takes as long to import as all the rest, and a lesson needs only a part of it.
# So each name in `__init__.pyi` is imported at its first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
