"""Checks for values that come from users: settings, cells and saved records."""

import operator
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from gamekit.core.errors import InputError, quoted

T = TypeVar("T")


def without_numpy(value: Any) -> Any:
    """An array as a list, and one of numpy's numbers or booleans as Python's. Anything else as it is."""
    return value.tolist() if hasattr(type(value), "tolist") else value


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """`value` as a plain int within its limits. numpy's integers pass; floats and booleans do not."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or not low <= number <= high:
        raise InputError(f"{name} must be a whole number from {low} to {high}, not {quoted(value)}.")
    return number


def true_or_false(name: str, value: object) -> bool:
    return of_type(name, without_numpy(value), bool)


def of_type(name: str, value: object, kind: type[T]) -> T:
    if isinstance(value, kind):
        return value
    wanted, advice = kind.__name__, ""
    if value is kind:
        advice = f" Write {wanted}() with the brackets."
    elif type(value).__name__ == wanted:  # each game has its Rules
        advice = f" This one is from {type(value).__module__}, not from {kind.__module__}."
    elif isinstance(value, str | os.PathLike) and hasattr(kind, "from_csv"):
        advice = f" Read a file with {wanted}.from_csv."
    raise InputError(f"{name} must be of type {wanted}, not {quoted(value)}.{advice}")


def entry(record: object, key: str, kind: type[T]) -> T:
    """One entry of a JSON object, which must be there and of this type."""
    if not isinstance(record, Mapping) or key not in record:
        raise InputError(f"the entry {key!r} is missing.")
    return of_type(f"the entry {key!r}", record[key], kind)


def shuffle_of(name: str, found: object, expected: Sequence[T]) -> tuple[T, ...]:
    """A saved list as a tuple. It must hold exactly the `expected` numbers or names, in any order."""
    items = of_type(name, found, list)
    if not all(type(item) in (int, str) for item in items) or Counter(items) != Counter(expected):
        raise InputError(f"{name} does not hold what the rules put in it.")
    return tuple(items)
