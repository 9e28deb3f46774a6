"""Making frozen dataclasses quickly."""

from dataclasses import field, fields, make_dataclass
from typing import Any, TypeVar

T = TypeVar("T")


def quick_constructor(cls: type[T]) -> type[T]:
    """A stand-in for calling a frozen dataclass with slots, at half the cost. It returns a true `cls`.

    A frozen `__init__` sets each field through `object.__setattr__`, which is a quarter of the time of
    a simulated move. This fills a writable subclass by plain assignment, then turns it into `cls`.
    """

    def freeze(draft: Any) -> None:
        draft.__class__ = cls

    columns = [(each.name, Any, field(default=each.default)) for each in fields(cls)]  # type: ignore[arg-type]
    plain: Any = make_dataclass(cls.__name__, columns, namespace={"__post_init__": freeze})
    writable = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    return type(
        cls.__name__,
        (cls,),
        {"__slots__": (), "__init__": plain.__init__, "__post_init__": freeze, **writable},
    )
