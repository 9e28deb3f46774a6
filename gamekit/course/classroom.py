"""`gamekit.classroom`, under the name by which problem sheets import it."""

from gamekit.classroom import __all__, __dir__, __getattr__  # type: ignore[attr-defined]  # noqa: F401
