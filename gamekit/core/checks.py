"""Checks for values that come from users: settings, cells and saved records."""

import operator
from collections.abc import Mapping
from typing import Any, TypeVar

from gamekit.core.errors import InputError, quoted

T = TypeVar("T")


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """`value` as a plain int within its limits. numpy's integers pass; floats and booleans do not."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or not low <= number <= high:
        raise InputError(f"{name} must be a whole number from {low} to {high}, not {quoted(value)}.")
    return number


def of_type(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise InputError(f"{name} must be of type {kind.__name__}, not {quoted(value)}.")
    return value


def entry(record: object, key: str, kind: type[T]) -> T:
    """One entry of a JSON object, which must be there and of this type."""
    if not isinstance(record, Mapping) or key not in record:
        raise InputError(f"the entry {key!r} is missing.")
    return of_type(f"the entry {key!r}", record[key], kind)
