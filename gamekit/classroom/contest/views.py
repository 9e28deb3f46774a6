"""Sending a view without its rules, which the other side has. A deck is most of a view's size."""

import io
import pickle
from typing import Any

import cloudpickle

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
