"""The shapes of answers that students type or click. Each takes the many ways to write the same thing."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from gamekit.core.cells import Cell
from gamekit.core.drawing.marks import cell_target
from gamekit.course.checking.shapes import Shape, cell

MOST_PARTS = 500
_BETWEEN = r"[\s,;>→()\[\]{}-]"


def one_of(choices: Sequence[str]) -> Shape:
    """One of these words, in any letter case. True and False stand for "yes" and "no"."""

    def read(answer: Any) -> str:
        if isinstance(answer, bool):
            answer = "yes" if answer else "no"
        word = " ".join(str(answer).casefold().split()).rstrip(".")
        return choices[[choice.casefold() for choice in choices].index(word)]

    return Shape("one of " + ", ".join(f'`"{choice}"`' for choice in choices), read, write='"{}"'.format)


def _parts(answer: Any) -> list[Any]:
    if not isinstance(answer, Collection) or len(answer) > MOST_PARTS:
        raise TypeError
    if isinstance(answer, str):
        return [answer]
    return list(answer.items() if isinstance(answer, Mapping) else answer)


def _number(answer: Any) -> float:
    """Reads 0.25, "0,25", "1/4", "25%" and "2,500", which is thousands as the lessons write them."""
    if isinstance(answer, str):
        text = answer.replace(" ", "")
        text = text.replace(",", "" if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text) else ".")
        answer = float(text[:-1]) / 100 if text.endswith("%") else Fraction(text) if "/" in text else text
    if isinstance(answer, bool) or not math.isfinite(float(answer)):
        raise ValueError
    return float(answer)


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
    return frozenset(map(cell, parts))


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


NUMBER = Shape("a number", _number, write=_figure)
NUMBERS = Shape(
    "a list of numbers, such as `[4, 0, 7]`",
    _numbers,
    write=lambda each: ", ".join(map(_figure, each)),
    click=_figure,
)
NUMBER_SET = replace(
    NUMBERS, read=lambda answer: frozenset(_numbers(answer)), write=lambda each: NUMBERS.write(sorted(each))
)
CELLS = Shape(
    "`(row, column)` of each cell, such as `{(2, 1), (3, 4)}`", _cells, write=_in_order, click=cell_target
)
LETTERS = Shape(
    'letters in quotes, such as `"A C"`', lambda answer: frozenset(_letters(answer)), write=_in_order
)
PATH = Shape('letters in order, in quotes, such as `"A C B"`', _letters, write=" ".join)
PAIRS = Shape('pairs of letters in quotes, such as `"AB CE"`', _pairs, write=_in_order)
