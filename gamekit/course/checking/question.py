"""A prediction: the student commits to a number or a choice, and is told why it is right or wrong."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from gamekit.core.drawing.svg import Picture
from gamekit.core.errors import quoted
from gamekit.course.checking.task import Task
from gamekit.course.checking.verdict import Exhibit, Status, Verdict


@dataclass(eq=False, repr=False, kw_only=True)
class Question(Task):
    """Replace the `...` in `question.answer(...)` with a number, or with a choice in quotes.

    >>> share = Question("One of four", right=0.25, explanation="A quarter.")
    >>> share.answer("25%")
    One of four: correct. A quarter.
    """

    right: float | str
    explanation: str
    choices: tuple[str, ...] = ()
    tolerance: float = 1e-9
    mistakes: Mapping[float | str, str] = field(default_factory=dict)
    """Tempting wrong answers, and the thought behind each."""
    picture: Callable[[], Picture] | None = None
    """Shown with the explanation."""

    def answer(self, value: Any) -> Verdict:
        """Judge a number, such as 0.25, "1/4" or "25%", or one of the choices, and return the verdict."""
        return self.check(value)

    def _judge(self, answer: Any, seed: int | str | None) -> Verdict:
        value = self._choice(answer) if self.choices else number_in(answer)
        if value is None:
            wanted = "one of " + ", ".join(f'`"{c}"`' for c in self.choices) if self.choices else "a number"
            return Verdict(self.title, Status.FAILED, f"Answer with {wanted}, not `{quoted(answer)}`.")
        if self._same(value, self.right):
            exhibits = [Exhibit(picture=self.picture())] if self.picture else []
            return Verdict(self.title, Status.PASSED, self.explanation, exhibits=exhibits)
        cause = next((why for wrong, why in self.mistakes.items() if self._same(value, wrong)), "")
        reveal = [("Show the answer", f"{_written(self.right)}. {self.explanation}")]
        return Verdict(self.title, Status.FAILED, f"It is not {_written(value)}.", cause, folded=reveal)

    def _choice(self, answer: Any) -> str | None:
        if isinstance(answer, bool):
            answer = "yes" if answer else "no"
        word = " ".join(str(answer).casefold().split()).rstrip(".")
        return next((choice for choice in self.choices if choice.casefold() == word), None)

    def _same(self, a: float | str, b: float | str) -> bool:
        return a == b if isinstance(a, str) or isinstance(b, str) else abs(a - b) <= self.tolerance


def number_in(answer: Any) -> float | None:
    """Reads 0.25, "0,25", "1/4", "25%" and "2,500", which is thousands as the lessons write them."""
    try:
        if not isinstance(answer, str):
            return None if isinstance(answer, bool) else float(answer)
        text = answer.replace(" ", "")
        text = text.replace(",", "" if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text) else ".")
        if text.endswith("%"):
            return float(text[:-1]) / 100
        return float(Fraction(text) if "/" in text else text)
    except (TypeError, ValueError, ArithmeticError):
        return None


def _written(value: float | str) -> str:
    return f'"{value}"' if isinstance(value, str) else f"{value:.6g}"
