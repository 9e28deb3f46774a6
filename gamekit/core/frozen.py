"""What keeps immutable values fast. Nothing here changes what a program means.

A simulated game makes a new frozen dataclass for every decision. The standard tools cost more than the
rules do: a frozen `__init__` sets each field through `object.__setattr__`, `dataclasses.replace`
inspects the fields first, and `functools.cached_property` takes a lock on Python 3.11.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")


def changed(value: T, **changes: object) -> T:
    """A copy of a frozen dataclass with some fields changed: a quick `dataclasses.replace`.

    It skips `__post_init__` and copies cached values, so it is for classes that check and cache nothing.
    For one with slots, see `quick`.

    >>> from dataclasses import dataclass
    >>> @dataclass(frozen=True)
    ... class Purse:
    ...     coins: int
    >>> changed(Purse(3), coins=4)
    Purse(coins=4)
    """
    copy = object.__new__(type(value))
    object.__setattr__(copy, "__dict__", value.__dict__ | changes)
    return copy


if TYPE_CHECKING:
    lazy = cached_property
else:

    class lazy:
        """A property that is worked out on first use and then kept: a quick `cached_property`."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self.compute, self.name, self.__doc__ = compute, compute.__name__, compute.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self.name] = self.compute(instance)
            return value


@cache
def _quick(cls: Any) -> Any:
    unfrozen = {"__slots__": (), "__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    scope = {"cls": cls, "new": object.__new__, "Writable": type(cls.__name__, (cls,), unfrozen)}
    names = [each.name for each in fields(cls)]
    # As `dataclasses` does for `__init__`, write the function out, so that it needs no loop.
    steps = ["it = new(Writable)", *(f"it.{name} = {name}" for name in names), "it.__class__ = cls"]
    exec(f"def make({', '.join(names)}): {'; '.join(steps)}; return it", scope)
    scope["make"].__defaults__ = tuple(each.default for each in fields(cls) if each.default is not MISSING)
    return scope["make"]


quick: Callable[[type[T]], Callable[..., T]] = _quick  # type: ignore[assignment]
"""`quick(cls)(...)` is a quicker `cls(...)`, for a frozen dataclass with slots that checks nothing.

It fills a writable subclass by plain assignment, and then turns that into a true `cls`.
"""


quick_tuple: Callable[[type[T], tuple[Any, ...]], T] = tuple.__new__  # type: ignore[assignment]
"""`quick_tuple(cls, values)` is `cls(*values)` at half the cost, for a NamedTuple given all its fields."""
