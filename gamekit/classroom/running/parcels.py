"""Carrying a student's answer, with the functions and data that it uses, into another process.

What the notebook defines travels by value. gamekit and all other libraries travel by name, so the other
process uses its own copies of them, and no change that the notebook made to them arrives there.
"""

import functools
import io
import linecache
import marshal
import pickle
import sys
from contextlib import suppress
from types import CodeType, SimpleNamespace
from typing import Any

import cloudpickle

MOST_BYTES = 100_000_000
_CACHED: Any = type(functools.cache(len))
"""A function under `@cache`, which pickle would look for by its name."""


def packed(answer: object) -> bytes:
    """The answer as bytes, with the text of the notebook's cells, which checks and error messages quote."""
    # IPython enters each cell as a file without a time of change.
    cells = {name: entry for name, entry in linecache.cache.items() if len(entry) == 4 and entry[1] is None}
    content = _dumps((cells, answer))
    if len(content) > MOST_BYTES:
        raise ValueError(f"with the data that it uses, it is larger than {MOST_BYTES // 1_000_000} MB")
    return content


def unpacked(parcel: bytes) -> Any:
    """The answer that was packed. This can run the student's code, so it belongs in a worker."""
    cells, answer = pickle.loads(parcel)
    linecache.cache.update(cells)
    return answer


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle may drop the file's name, by which source is found.
            return marshal.loads, (marshal.dumps(value),)
        widgets = sys.modules.get("ipywidgets")
        if widgets and isinstance(value, widgets.Widget):
            return SimpleNamespace, (), _readings(value, widgets.Widget)
        if isinstance(value, _CACHED) and value.__module__ == "__main__":
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def _dumps(value: object) -> bytes:
    file = io.BytesIO()
    _Packer(file).dump(value)
    return file.getvalue()


def _readings(widget: Any, widget_class: type) -> dict[str, Any]:
    """What a board, an editor or a stepper shows. The widget itself is tied to its kernel."""
    ours = [kind for kind in type(widget).__mro__ if kind.__module__.startswith("gamekit_widgets")]
    names = []
    for kind in ours:
        names += [name for name, part in vars(kind).items() if isinstance(part, property)]
    readings = {}
    for name in (*names, *vars(widget)):
        with suppress(Exception):
            if name.startswith("_"):
                continue
            value = getattr(widget, name)
            if not isinstance(value, widget_class):
                cloudpickle.dumps(value)
                readings[name] = value
    return readings
