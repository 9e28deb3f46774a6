"""What exercises, puzzles and questions have in common, and the freest of them: the puzzle."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import wraps
from typing import Any

from gamekit.core.drawing.svg import Picture
from gamekit.core.watchdog import CutOff, Watchdog, described
from gamekit.course.checking.blanks import blank_in
from gamekit.course.checking.verdict import Exhibit, Hint, Status, Verdict

LINES_PER_SECOND = 200_000
"""A task that allows more seconds allows more of the student's lines."""


class Mistake(Exception):
    """Raised by a judge: what is wrong with an answer, and drawings that show it."""

    def __init__(self, words: str, *pictures: Picture, cause: str = "") -> None:
        super().__init__(words)
        self.pictures, self.cause = pictures, cause


@dataclass(eq=False, repr=False)
class Task:
    title: str
    _: KW_ONLY
    hints: tuple[str, ...] = ()
    seconds: float = 3
    """Processor time after which one call of the student's code is cut off."""
    status: Status = field(default=Status.NOT_ATTEMPTED, init=False)
    """How the last check went."""
    _hints_given: int = field(default=0, init=False)

    @property
    def passed(self) -> bool:
        return self.status is Status.PASSED

    def check(self, answer: Any) -> Verdict:
        """Judge an answer. Whatever the answer does, this returns a verdict and raises nothing."""
        if blank := blank_in(answer):
            verdict = Verdict(self.title, Status.NOT_ATTEMPTED, blank)
        else:
            verdict = self._judge(answer)
        self.status = verdict.status
        if verdict.passed:
            return verdict
        hints = [(self._hint_heading(number), hint) for number, hint in enumerate(self.hints, 1)]
        return replace(verdict, folded=(*hints, *verdict.folded))

    def hint(self) -> Hint:
        """The next hint. After the last one they start again."""
        if not self.hints:
            return Hint("No hint", "Make a guess: the check explains the answer.")
        index = self._hints_given % len(self.hints)
        self._hints_given += 1
        return Hint(self._hint_heading(index + 1), self.hints[index])

    def __repr__(self) -> str:
        return f"<{self.title}: {self.status}>"

    def _judge(self, answer: Any) -> Verdict:
        raise NotImplementedError

    def _watchdog(self) -> Watchdog:
        return Watchdog(int(self.seconds * LINES_PER_SECOND), self.seconds)

    def _hint_heading(self, number: int) -> str:
        return f"Hint {number} of {len(self.hints)}"


@dataclass(eq=False, repr=False, kw_only=True)
class Puzzle(Task):
    """The student hands in one thing, such as a garden, a played game or a bot: `puzzle.check(thing)`."""

    judge: Callable[[Any], str]
    """Returns what to say about a good answer, and raises Mistake for any other."""
    untouched: Callable[[Any], str] = lambda answer: ""
    """Says what to do if the answer is still as the lesson gave it, such as a board without a move."""
    watch_judge: bool = True
    """With False, only the calls of the student's function are watched, so a long judge runs faster."""

    def _judge(self, answer: Any) -> Verdict:
        try:
            if todo := self.untouched(answer):
                return Verdict(self.title, Status.NOT_ATTEMPTED, todo)
            return Verdict(self.title, Status.PASSED, self._praise(answer))
        except Mistake as mistake:
            exhibits = [Exhibit(picture=picture) for picture in mistake.pictures]
            return Verdict(self.title, Status.FAILED, str(mistake), mistake.cause, exhibits)
        except (Exception, SystemExit, CutOff) as error:
            return Verdict(self.title, Status.FAILED, described(error))

    def _praise(self, answer: Any) -> str:
        if self.watch_judge:
            return str(self._watchdog().call(self.judge, answer))
        if not callable(answer):
            return self.judge(answer)
        return self.judge(wraps(answer)(lambda *args: self._watchdog().call(answer, *args)))
