"""Two small tools that keep immutable values fast."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")

if TYPE_CHECKING:
    lazy = cached_property
else:

    class lazy:
        """`functools.cached_property` without the lock that slows it on Python 3.11."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self.compute, self.name, self.__doc__ = compute, compute.__name__, compute.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self.name] = self.compute(instance)
            return value


def changed(value: T, **changes: object) -> T:
    """`dataclasses.replace` at a fraction of the cost, for a class that caches and checks nothing."""
    copy = object.__new__(type(value))
    copy.__dict__.update(value.__dict__, **changes)
    return copy
