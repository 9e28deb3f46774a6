"""The forms that an answer on a problem sheet may take, and how each is read as students type it."""

import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from gamekit.core.cells import Cell
from gamekit.course.checking import shapes
from gamekit.course.checking.question import number_in


class Form(NamedTuple):
    """One kind of answer."""

    wanted: str
    """Follows "Answer with"."""
    read: Callable[[Any], Any]
    """An answer in its plain form. Raises TypeError or ValueError if it has another."""
    write: Callable[[Any], str]


def _number(answer: Any) -> float:
    if (number := number_in(answer)) is None or not math.isfinite(number):
        raise ValueError
    return number


def _cells(answer: Any) -> frozenset[Cell]:
    if isinstance(answer, str):
        numbers = [int(digits) for digits in re.findall(r"-?\d+", answer)]
        answer = list(zip(numbers[::2], numbers[1::2], strict=True))
    alone = isinstance(answer, tuple) and all(isinstance(each, int) for each in answer)
    return frozenset(map(shapes.cell, [answer] if alone else answer))


def _letters(answer: Any) -> tuple[str, ...]:
    text = answer if isinstance(answer, str) else " ".join(answer)
    if not re.fullmatch(r"[A-Z\s,;>-]*", text := re.sub(r"\band\b", "", text).upper()):
        raise ValueError
    return tuple(re.findall("[A-Z]", text))


def _pairs(answer: Any) -> frozenset[str]:
    letters = _letters(answer if isinstance(answer, str) else map("".join, _items(answer)))
    return frozenset("".join(sorted(pair)) for pair in zip(letters[::2], letters[1::2], strict=True))


def _items(answer: Any) -> Any:
    return answer.items() if isinstance(answer, dict) else answer


def _in_order(things: Any) -> str:
    return ", ".join(map(str, sorted(things))) or "none"


NUMBER = Form("a number", _number, lambda number: f"{number:.4g}" if number % 1 else f"{number:.0f}")
NUMBERS = Form(
    "a list of numbers, such as `[4, 0, 7]`",
    lambda answer: tuple(
        map(_number, re.findall(r"[^\s,;]+", answer) if isinstance(answer, str) else answer)
    ),
    lambda numbers: ", ".join(map(NUMBER.write, numbers)),
)
CELLS = Form("a set of cells, such as `{(2, 1), (3, 4)}`", _cells, _in_order)
NEW_TILES = Form("the editor's `.garden`", _cells, _in_order)
"""Clicked in the garden editor. What is read is the cells of the tiles that were added."""
LETTERS = Form('letters in quotes, such as `"A C"`', lambda answer: frozenset(_letters(answer)), _in_order)
PATH = Form('letters in order, in quotes, such as `"A C B"`', _letters, " ".join)
PAIRS = Form('pairs of letters in quotes, such as `"AB CE"`', _pairs, _in_order)
