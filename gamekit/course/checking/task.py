"""What exercises, puzzles and questions have in common, and the freest of them: the puzzle."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import wraps
from typing import Any

from gamekit.core.drawing.svg import Picture
from gamekit.core.watchdog import CutOff, Watchdog, described
from gamekit.course.checking.attempts import unfit
from gamekit.course.checking.blanks import blank_in, is_empty
from gamekit.course.checking.shapes import Shape
from gamekit.course.checking.student_code import library_names, slip_in
from gamekit.course.checking.verdict import Exhibit, Hint, Status, Verdict

LINES_PER_SECOND = 200_000
"""A task that allows more seconds allows more of the student's lines."""
OBSERVERS: list[Callable[["Task", Any, Verdict], None]] = []
"""Each is called with the task, the answer and the verdict after every check."""


class Mistake(Exception):
    """Raised by a judge to fail an answer.

    Args:
        words: What is wrong with the answer.
        pictures: Drawings that show it.
        cause: Why, if the answer itself shows that.
    """

    def __init__(self, words: str, *pictures: Picture, cause: str = "") -> None:
        super().__init__(words)
        self.pictures, self.cause = pictures, cause


@dataclass(eq=False, repr=False)
class Task:
    """Anything in a lesson that can be checked: an exercise, a puzzle or a question."""

    title: str = ""
    _: KW_ONLY
    hints: tuple[str, ...] = ()
    points: float = 1
    """What it is worth when it is graded."""
    seconds: float = 3
    """Processor time after which one call of the student's code is cut off."""
    shortcuts: tuple[str, ...] = ()
    """The names of library functions that would do the task for the student. See `shortcuts_in`."""
    status: Status = field(default=Status.NOT_ATTEMPTED, init=False)
    """How the last check went."""
    _hints_given: int = field(default=0, init=False)

    @property
    def passed(self) -> bool:
        """Whether the last check passed."""
        return self.status is Status.PASSED

    def check(self, answer: Any, *, seed: int | str | None = None) -> Verdict:
        """Judge an answer. Whatever the answer does, this returns a verdict and raises nothing.

        With a `seed`, an exercise draws other cases than those that students see.
        """
        blank = blank_in(answer)
        if blank and not self.accepts(answer, seed=seed):
            verdict = Verdict(self.title, Status.NOT_ATTEMPTED, blank)
        else:
            verdict = self._judge(answer, seed)
        self.status = verdict.status
        if not verdict.passed:
            hints = [(self._hint_heading(number), hint) for number, hint in enumerate(self.hints, 1)]
            verdict = replace(verdict, folded=(*hints, *verdict.folded))
        elif seed is None and self.shortcuts_in(answer):
            warning = f"If it calls the library's `{self.shortcuts_in(answer)[0]}`, it earns no mark."
            verdict = replace(verdict, message=f"{verdict.message} {warning}")
        for observer in OBSERVERS:
            observer(self, answer, verdict)
        return verdict

    def accepts(self, answer: Any, *, seed: int | str | None = None) -> bool:
        """Whether `check` would pass this answer. It is quicker, and leaves the task's status as it is."""
        return not is_empty(answer) and self._accepts(answer, seed)

    def left_to_do(self, answer: Any) -> str:
        """What to do if the answer is still as the lesson gave it, such as an unplayed board; or ""."""
        return ""

    def shortcuts_in(self, function: object) -> list[str]:
        """Those of `shortcuts` that the function or one of its helpers names. Calling one earns no mark."""
        named = library_names(function)
        return [name for name in self.shortcuts if name in named]

    def hint(self) -> Hint:
        """The next hint. After the last one they start again."""
        if not self.hints:
            return Hint("No hint", "Make a guess: the check explains the answer.")
        index = self._hints_given % len(self.hints)
        self._hints_given += 1
        return Hint(self._hint_heading(index + 1), self.hints[index])

    def __repr__(self) -> str:
        return f"<{self.title}: {self.status}>"

    def _judge(self, answer: Any, seed: int | str | None) -> Verdict:
        raise NotImplementedError

    def _accepts(self, answer: Any, seed: int | str | None) -> bool:
        return self._judge(answer, seed).passed

    def _watchdog(self) -> Watchdog:
        return Watchdog(int(self.seconds * LINES_PER_SECOND), self.seconds)

    def _hint_heading(self, number: int) -> str:
        return f"Hint {number} of {len(self.hints)}"


def _always_attempted(answer: Any) -> str:
    """Return "" for any answer, so that each is judged."""
    return ""


@dataclass(eq=False, repr=False, kw_only=True)
class Puzzle(Task):
    """The student hands in one thing, such as a garden, a played game or a bot: `puzzle.check(thing)`.

    >>> even = Puzzle("An even number", judge=lambda number: number % 2 == 0)
    >>> even.check(4).passed, even.check(5).passed
    (True, False)
    """

    judge: Callable[[Any], str | bool]
    """Returns what to say about a good answer, and raises Mistake for any other. Or returns a bool."""
    takes: Shape | None = None
    """The kind of answer, if it is known. The judge gets its plain form, and any other kind is sent back."""
    untouched: Callable[[Any], str] = _always_attempted
    """Says what to do if the answer is still as the lesson gave it, such as a board without a move."""
    watch_judge: bool = True
    """With False, only the calls of the student's function are watched, so a long judge runs faster."""

    def left_to_do(self, answer: Any) -> str:
        """What `untouched` says."""
        return self.untouched(answer)

    def _judge(self, answer: Any, seed: int | str | None) -> Verdict:
        try:
            todo = self.untouched(answer)
            if todo:
                return Verdict(self.title, Status.NOT_ATTEMPTED, todo)
            said = self._ask_judge(answer)
            if not is_words(said) and not said:
                raise Mistake("That is not it yet.")
            return Verdict(self.title, Status.PASSED, said if isinstance(said, str) else "")
        except Mistake as mistake:
            exhibits = [Exhibit(picture=picture) for picture in mistake.pictures]
            return Verdict(self.title, Status.FAILED, str(mistake), mistake.cause, exhibits)
        except (Exception, SystemExit, CutOff) as error:
            cause = slip_in(answer) if isinstance(error, CutOff) else ""
            return Verdict(self.title, Status.FAILED, described(error), cause)

    def _ask_judge(self, answer: Any) -> Any:
        if self.watch_judge:
            return self._watchdog().call(self._read_and_judge, answer)
        if not callable(answer):
            return self._read_and_judge(answer)
        return self._read_and_judge(wraps(answer)(lambda *args: self._watchdog().call(answer, *args)))

    def _read_and_judge(self, answer: Any) -> Any:
        if not self.takes:
            return self.judge(answer)
        try:
            plain = self.takes.read(answer)
        except (TypeError, ValueError):
            raise Mistake(f"Hand in {self.takes.name}.") from None
        return self.judge(plain)


def require_function(answer: Any, arguments: int) -> None:
    """Raise a Mistake unless the answer is a function of so many arguments."""
    problem = unfit(answer, (None,) * arguments)
    if problem:
        raise Mistake(problem)


def is_words(said: object) -> bool:
    """Whether a judge answered in words, or with None for no words, and not with True or False."""
    return said is None or isinstance(said, str)
