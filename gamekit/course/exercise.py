"""An exercise: the student writes a function, and it is tried on many positions."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from gamekit.core.marks import Marks
from gamekit.core.svg import Picture
from gamekit.course.shapes import ANYTHING, Shape
from gamekit.course.task import Task
from gamekit.course.trial import Case, Trial, attempt, unfit, written
from gamekit.course.verdict import Exhibit, Status, Verdict

MOST_SHRINKING_CALLS = 400
WITNESSES = 8
"""So many wrong answers are collected, to tell one misconception from another."""


@dataclass(eq=False, repr=False, kw_only=True)
class Exercise(Task):
    """Write the function that the lesson asks for, then run `exercise.check(function)`.

    The check tries it on many positions. If it fails on one, the check makes that position as small as it
    can, and draws what was expected beside what your function returned. `exercise.hint()` gives a hint.
    """

    cases: Callable[[Random], Iterable[Case]]
    """The arguments of each call, small ones first."""
    expected: Callable[..., Any]
    """Gives one valid answer for a case."""
    returns: Shape = ANYTHING
    judge: Callable[..., str] | None = None
    """Where several answers are valid: `judge(answer, *case)` says what is wrong, or returns ""."""
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    """Misconceptions in words, each with a function that suffers from it."""
    smaller: Callable[..., Iterable[Case]] = lambda *case: ()
    """`smaller(*case)` yields valid cases that are one step simpler."""
    draw: Callable[..., Picture] | None = None
    """`draw(marks, *case)` draws a case. Without it, the first argument that can draw itself does."""
    praise: str = ""
    _solved_by: Callable[..., Any] | None = field(default=None, init=False)

    @property
    def working(self) -> Callable[..., Any]:
        """Your function if it has passed, and otherwise a stand-in, so that later cells run."""
        return self._solved_by if self.passed and self._solved_by else self.expected

    def _judge(self, answer: Any) -> Verdict:
        cases = list(self.cases(Random(self.title)))
        if problem := unfit(answer, cases[0]):
            return Verdict(self.title, Status.FAILED, problem)
        failures = self._failures(answer, cases)
        if not failures:
            self._solved_by = answer
            words = f"Right in all {len(cases)} cases. {self.praise}".strip()
            return Verdict(self.title, Status.PASSED, words)
        shown = self._shrunk(answer, failures[0])
        call = f"{getattr(answer, '__name__', 'f')}({', '.join(written(a, 160) for a in shown.case)})"
        message = f"`{call}`\n{self._fault(shown)}"
        cause = shown.advice or self._misconception(shown, failures)
        return Verdict(self.title, Status.FAILED, message, cause, self._exhibits(shown))

    def _failures(self, function: Callable[..., Any], cases: list[Case]) -> list[Trial]:
        failures: list[Trial] = []
        for case in cases:
            trial = attempt(function, case, self.returns, self._watchdog())
            if self._fault(trial):
                failures.append(trial)
                if trial.problem or len(failures) == WITNESSES:
                    break
        return failures

    def _fault(self, trial: Trial) -> str:
        if trial.problem:
            return trial.problem
        if self.judge:
            return self.judge(trial.answer, *trial.case)
        return "" if self._gives(self.expected, trial) else "This call returns the wrong answer."

    def _gives(self, function: Callable[..., Any], trial: Trial) -> bool:
        return self.returns.same(self.returns.read(function(*trial.case)), trial.answer)

    def _shrunk(self, function: Callable[..., Any], failure: Trial) -> Trial:
        """Simplify the case for as long as the function fails on it in the same way."""
        candidates = iter(() if failure.endless else self.smaller(*failure.case))
        for _ in range(MOST_SHRINKING_CALLS):
            if (case := next(candidates, None)) is None:
                break
            trial = attempt(function, case, self.returns, self._watchdog())
            if trial.endless:
                break
            if self._fault(trial) and bool(trial.problem) == bool(failure.problem):
                failure, candidates = trial, iter(self.smaller(*case))
        return failure

    def _misconception(self, shown: Trial, failures: list[Trial]) -> str:
        """The known mistake that goes wrong just as the student does: in the case shown, and most often."""
        if shown.problem:
            return ""
        answered = [trial for trial in failures if not trial.problem]
        matches = {
            words: sum(self._gives(wrong, trial) for trial in answered)
            for words, wrong in self.mistakes.items()
            if self._gives(wrong, shown)
        }
        best = max(matches, key=matches.__getitem__, default="")
        return best if best and 2 * matches[best] >= len(answered) else ""

    def _exhibits(self, trial: Trial) -> list[Exhibit]:
        expected, marks = self.returns.read(self.expected(*trial.case)), self.returns.marks
        heading = "One right answer" if self.judge else "Expected"
        # Where several answers are valid, a difference is no fault, so none is ringed.
        beside = (None, None) if self.judge else (trial.answer, expected)
        if marks:
            exhibits = [Exhibit(heading, self._drawn(marks(expected, beside[0]), trial), written(expected))]
        else:
            picture = self._drawn(Marks(), trial)
            exhibits = [Exhibit("The position", picture)] if picture else []
            exhibits.append(Exhibit(heading, value=written(expected)))
        if not trial.problem:
            picture = self._drawn(marks(trial.answer, beside[1]), trial) if marks else None
            exhibits.append(Exhibit("Yours", picture, written(trial.answer)))
        if trial.printed:
            exhibits.append(Exhibit("It printed", value="\n".join(trial.printed[:1000].splitlines()[:15])))
        return exhibits

    def _drawn(self, marks: Marks, trial: Trial) -> Picture | None:
        if any(abs(number) > 30 for cell in marks.cells() for number in cell):
            marks = Marks()  # a board that made room for such a cell would be huge
        if self.draw:
            return self.draw(marks, *trial.case)
        return next((each.draw(marks) for each in trial.case if hasattr(each, "draw")), None)
