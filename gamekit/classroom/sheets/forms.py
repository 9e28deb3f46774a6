"""The forms that an answer on a problem sheet may take, and how each is read as students type or click it."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.drawing.marks import cell_target
from gamekit.course.checking import shapes
from gamekit.course.checking.question import number_in

MOST_PARTS = 500
_BETWEEN = r"[\s,;>→()\[\]{}-]"


class Form(NamedTuple):
    """One kind of answer."""

    wanted: str
    """Follows "Answer with"."""
    read: Callable[[Any], Any]
    """An answer in its plain form. Raises TypeError or ValueError if it has another."""
    write: Callable[[Any], str]
    """A plain answer in words."""
    name: Callable[[Any], str] = str
    """What a click on one part of a plain answer reports."""

    def names(self, answer: Any) -> list[str]:
        """The clicks that give this answer."""
        plain = self.read(answer)
        return list(map(self.name, sorted(plain) if isinstance(plain, frozenset) else plain))


def _parts(answer: Any) -> list[Any]:
    if not isinstance(answer, Collection) or len(answer) > MOST_PARTS:
        raise TypeError
    if isinstance(answer, str):
        return [answer]
    return list(answer.items() if isinstance(answer, Mapping) else answer)


def _number(answer: Any) -> float:
    if (number := number_in(answer)) is None or not math.isfinite(number):
        raise ValueError
    return number


def _numbers(answer: Any) -> tuple[float, ...]:
    parts = _parts(answer)
    if isinstance(answer, str):
        parts = re.findall(r"[^\s,;()\[\]{}]+", answer.replace(" and ", " "))
    return tuple(map(_number, parts))


def _cells(answer: Any) -> frozenset[Cell]:
    parts = _parts(answer)
    if all(isinstance(part, str) for part in parts):
        numbers = [int(digits) for digits in re.findall(r"-?\d+", " ".join(parts))]
        if parts and not numbers:
            raise ValueError
        parts = list(zip(numbers[::2], numbers[1::2], strict=True))
    elif isinstance(answer, tuple | list) and not isinstance(parts[0], Collection):
        parts = [parts]
    return frozenset(map(shapes.cell, parts))


def _letters(answer: Any) -> tuple[str, ...]:
    text = " ".join(part if isinstance(part, str) else " ".join(_parts(part)) for part in _parts(answer))
    text = re.sub(r"\band\b", "", text).upper()
    if not re.fullmatch(f"(?:[A-Z]|{_BETWEEN})*", text):
        raise ValueError
    return tuple(re.findall("[A-Z]", text))


def _pairs(answer: Any) -> frozenset[str]:
    letters = _letters(answer)
    return frozenset("".join(sorted(pair)) for pair in zip(letters[::2], letters[1::2], strict=True))


def _figure(number: float) -> str:
    return f"{round(number, 4):.12g}"


def _in_order(things: Any) -> str:
    return ", ".join(map(str, sorted(things)))


NUMBER = Form("a number", _number, _figure)
NUMBERS = Form(
    "a list of numbers, such as `[4, 0, 7]`", _numbers, lambda each: ", ".join(map(_figure, each)), _figure
)
NUMBER_SET = NUMBERS._replace(
    read=lambda answer: frozenset(_numbers(answer)), write=lambda each: NUMBERS.write(sorted(each))
)
CELLS = Form("`(row, column)` of each cell, such as `{(2, 1), (3, 4)}`", _cells, _in_order, cell_target)
LETTERS = Form('letters in quotes, such as `"A C"`', lambda answer: frozenset(_letters(answer)), _in_order)
PATH = Form('letters in order, in quotes, such as `"A C B"`', _letters, " ".join)
PAIRS = Form('pairs of letters in quotes, such as `"AB CE"`', _pairs, _in_order)
