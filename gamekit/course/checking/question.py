"""A question whose answer is a value: a prediction in a lesson, or a problem on a sheet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gamekit.core.drawing.svg import Picture
from gamekit.course.checking import typed
from gamekit.course.checking.shapes import Shape
from gamekit.course.checking.task import Task
from gamekit.course.checking.verdict import Exhibit, Receipt, Status, Verdict


@dataclass(frozen=True)
class Drawing:
    """The picture of a problem on a sheet, and how to answer on it."""

    draw: Callable[[Sequence[str], int | None], Picture]
    position: Any = None
    """What it shows."""
    clicks: str = ""
    """What to click, if the answer can be given on the drawing."""
    shape: Shape = typed.NUMBER
    """The kind of answer that those clicks give."""

    def __call__(self, chosen: Sequence[str], width: int | None) -> Picture:
        """The picture with these parts chosen, for so many pixels. With None, it takes no clicks."""
        return self.draw(chosen, width)


@dataclass(eq=False, repr=False, kw_only=True)
class Question(Task):
    """Replace the `...` in `question.answer(...)` with a number, or with a choice in quotes.

    >>> share = Question("One of four", right=0.25, explanation="A quarter.")
    >>> share.answer("25%")
    One of four: correct. A quarter.
    """

    right: Any
    """One right answer. With None, as on a student's sheet, an answer is read back and not judged."""
    explanation: str
    choices: tuple[str, ...] = ()
    shape: Shape = typed.NUMBER
    """The kind of answer, where there are no `choices` and no `clicks`."""
    tolerance: float = 1e-9
    fault: Callable[[Any], str] | None = None
    """Where several answers are right: says what is wrong with one, or returns ""."""
    mistakes: Mapping[float | str, str] = field(default_factory=dict)
    """Tempting wrong answers, and the thought behind each."""
    picture: Picture | Callable[[], Picture] | None = None
    """Shown with the explanation."""
    prediction: bool = False
    """In a lesson of your own: any guess earns the points, as it does for every question of ours."""

    # A problem on a sheet has no lesson round it, so it brings its own words and picture.
    text: str = ""
    """What is asked, in Markdown."""
    position: Any = None
    """What the student's code can work with: a garden, a farm, a graph, or the figures of the text.

    By default it is what the drawing shows, or else the data that the problem was made from.
    """
    drawing: Drawing | None = None
    start: str = ""
    """Tells this position from any other, so that clicks made on another are not taken for it."""
    effort: int = 0
    """How much work it is, so that all students can be given as much."""
    tempting: Any = None
    """What a likely shortcut gives. Only problems on which that is wrong are handed out."""

    def __post_init__(self) -> None:
        if self.choices:
            self.shape = typed.one_of(self.choices)
        elif self.drawing and self.clicks:
            self.shape = self.drawing.shape

    @property
    def clicks(self) -> str:
        """What to click, if the answer can be given on the drawing."""
        return self.drawing.clicks if self.drawing else ""

    def answer(self, value: Any = (), *more: Any) -> Verdict:
        """Judge a number, such as 0.25, "1/4" or "25%", or one of the choices, and return the verdict."""
        verdict = self.check((value, *more) if more else value)
        # What a picker has chosen can change after this call, and its verdict then follows the clicks.
        return value.follow(verdict) if hasattr(value, "follow") else verdict

    def what_is_wrong(self, value: Any) -> str:
        """Why an answer that `shape` has read is wrong, or "" if it is right."""
        if self.fault:
            return self.fault(value)
        return "" if self._same(value, self.right) else f"It is not {self.shape.write(value)}."

    @property
    def written(self) -> str:
        """The right answer in words."""
        leeway = f" ± {self.tolerance:.1g}" if self.tolerance > 1e-6 else ""
        return self.shape.write(self.shape.read(self.right)) + leeway

    def without_its_answer(self) -> "Question":
        """A copy to hand to a student before the marking."""
        return replace(self, right=None, explanation="", fault=None, tempting=None, effort=0)

    def left_to_do(self, answer: Any) -> str:
        """What to do if nothing is typed or clicked; or ""."""
        if isinstance(answer, str | list | tuple | set) and not answer:
            todo = "Click in the picture above" if self.clicks else "Put your answer between the brackets"
            return f"{todo}, then run this cell again."
        return ""

    def _judge(self, answer: Any, seed: int | str | None) -> Verdict:
        if self.left_to_do(answer):
            return Verdict(self.title, Status.NOT_ATTEMPTED, self.left_to_do(answer))
        try:
            value = self.shape.read(answer)
        except (TypeError, ValueError, ArithmeticError):
            return Verdict(self.title, Status.FAILED, f"Answer with {self.shape.name}.")
        if self.right is None:
            words = f"Your answer is {self.shape.write(value)}."
            return Receipt(self.title, Status.NOT_ATTEMPTED, words)
        picture = self.picture() if callable(self.picture) else self.picture
        exhibits = [Exhibit(picture=picture)] if picture else []
        wrong = self.what_is_wrong(value)
        if not wrong:
            return Verdict(self.title, Status.PASSED, self.explanation, exhibits=exhibits)
        cause = next((why for mistake, why in self.mistakes.items() if self._same(value, mistake)), "")
        reveal = [("Show the answer", f"{self.written}. {self.explanation}")]
        # A problem's own drawing gives nothing away. A lesson's picture would.
        return Verdict(self.title, Status.FAILED, wrong, cause, exhibits if self.drawing else (), reveal)

    def _same(self, value: Any, answer: Any) -> bool:
        other = self.shape.read(answer)
        return bool(abs(value - other) <= self.tolerance if self.shape is typed.NUMBER else value == other)
