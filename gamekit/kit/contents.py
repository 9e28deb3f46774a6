"""Looking inside a position of any game, past whatever its `==` leaves out."""

from collections.abc import Iterator, Mapping
from functools import cache
from inspect import getattr_static, ismemberdescriptor
from random import Random
from types import FunctionType, ModuleType
from typing import Any

_WHOLE = (str, bytes, int, float, type(None), type, ModuleType)


def contents(position: Any) -> Any:
    """All that a position holds but its rules, as nested plain values that later changes cannot reach."""
    known: dict[int, tuple[object, object]] = {id(position.rules): (position.rules, "the rules")}

    def plain(thing: object) -> object:
        if isinstance(thing, _WHOLE):
            return thing
        if id(thing) not in known:
            known[id(thing)] = thing, "itself"  # Holding `thing` keeps its id from being used again.
            parts = {name: plain(part) for name, part in _parts(thing)}
            known[id(thing)] = thing, (type(thing).__name__, parts)
        return known[id(thing)][1]

    return plain(position)


def everything_in(position: Any) -> Iterator[object]:
    """Each object that can be reached from a position, apart from itself and its rules."""
    met, waiting = {id(position): position, id(position.rules): position.rules}, [position]
    while waiting:
        for _, part in _parts(waiting.pop()):
            if id(part) not in met and not isinstance(part, _WHOLE):
                met[id(part)] = part
                waiting.append(part)
                yield part


def difference(a: Any, b: Any) -> str:
    """Where two unequal `contents` first differ, as a path such as "seats.1.hand"."""
    path = []
    while isinstance(a, tuple) and isinstance(b, tuple) and a[1].keys() == b[1].keys() and a[1] != b[1]:
        name = next(name for name in a[1] if a[1][name] != b[1][name])
        path.append(str(name))
        a, b = a[1][name], b[1][name]
    return ".".join(path) or "its fields"


def _parts(thing: Any) -> Iterator[tuple[object, object]]:
    kind: type = type(thing)
    if isinstance(thing, Mapping):
        yield from thing.items()
    elif isinstance(thing, set | frozenset):
        yield from ((member, member) for member in thing)
    elif isinstance(thing, tuple | list | bytearray):
        yield from zip(getattr(thing, "_fields", range(len(thing))), thing, strict=True)
    elif isinstance(thing, Random):
        yield "state", hash(thing.getstate()[1])
    elif isinstance(thing, FunctionType):
        yield from enumerate(cell.cell_contents for cell in thing.__closure__ or ())
    elif hasattr(kind, "tolist"):
        yield "values", thing.tolist()
    else:
        # A name that the class defines as a property is a cached result, which may come and go.
        loose = [name for name in getattr(thing, "__dict__", ()) if name not in _described(kind)]
        yield from ((name, getattr(thing, name, None)) for name in (*_slots(kind), *loose))


@cache
def _described(kind: type) -> frozenset[str]:
    return frozenset(name for name in dir(kind) if hasattr(getattr_static(kind, name, None), "__get__"))


@cache
def _slots(kind: type) -> tuple[str, ...]:
    return tuple(name for name in dir(kind) if ismemberdescriptor(getattr_static(kind, name, None)))
