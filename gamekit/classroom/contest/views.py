"""Sending views to another process. They go without their rules, since a deck is most of a view's size."""

import io
import pickle
import sys
from types import ModuleType
from typing import Any

import cloudpickle

from gamekit.classroom.contest.entries import imported_by
from gamekit.classroom.running.confinement import own_files
from gamekit.core.protocol import View


def without_rules(view: View, rules: Any) -> bytes:
    """The view as bytes, in which `rules` is only mentioned."""

    class Sender(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, value: object) -> str | None:
            return "rules" if value is rules and rules is not None else None

    file = io.BytesIO()
    Sender(file).dump(view)
    return file.getvalue()


def with_rules(content: bytes, rules: Any) -> View:
    """The view that `without_rules` was given."""

    class Receiver(pickle.Unpickler):
        def persistent_load(self, _name: str) -> Any:
            return rules

    view: View = Receiver(io.BytesIO(content)).load()
    return view


def own_modules(*things: object) -> set[str]:
    """The user's modules, outside the installation, that another process needs to unpickle these things."""
    named = set()

    class Lister(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
            named.add(str(name).partition(".")[0])
            return super().reducer_override(value)

    Lister(io.BytesIO()).dump(things)
    modules = [name for name in named if name in sys.modules and name not in ("gamekit", "gamekit_widgets")]
    for name in modules:  # grows on the way
        for path in own_files(name):
            imported = imported_by(list(path.rglob("*.py")) if path.is_dir() else [path]) - {"gamekit"}
            modules += imported.intersection(sys.modules).difference(modules)
    return set(modules)
