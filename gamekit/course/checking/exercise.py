"""An exercise: the student writes a function, and it is tried on many positions."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Any

from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.core.watchdog import described
from gamekit.course.checking.shapes import ANYTHING, Shape
from gamekit.course.checking.task import Task
from gamekit.course.checking.trial import Case, Trial, attempt, unfit, written
from gamekit.course.checking.verdict import Exhibit, Status, Verdict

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
        failures = list(islice(filter(self._fault, self._trials(answer, cases)), WITNESSES))
        if not failures:
            self._solved_by = answer
            words = f"Right in all {len(cases)} cases. {self.praise}".strip()
            return Verdict(self.title, Status.PASSED, words)
        shown = self._shrunk(answer, failures[0])
        call = f"{getattr(answer, '__name__', 'f')}({', '.join(written(a, 160) for a in shown.case)})"
        message = f"`{call}`\n{self._fault(shown)}"
        cause = shown.advice or self._misconception(shown, failures, self._trials(answer, cases))
        return Verdict(self.title, Status.FAILED, message, cause, self._exhibits(shown))

    def _trials(self, function: Callable[..., Any], cases: list[Case]) -> Iterator[Trial]:
        """A trial per case, up to the first that gives no answer."""
        for case in cases:
            yield (trial := attempt(function, case, self.returns, self._watchdog()))
            if trial.problem:
                return

    def _fault(self, trial: Trial) -> str:
        if trial.problem:
            return trial.problem
        try:
            if self.judge:
                return self.judge(trial.answer, *trial.case)
            return "" if self._gives(self.expected, trial) else "This call returns the wrong answer."
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            return f"The answer makes no sense in this case: {described(error)}"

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

    def _misconception(self, shown: Trial, failures: list[Trial], every: Iterator[Trial]) -> str:
        """The known mistake whose answers are most like the student's, and the same in the case shown."""

        def alike(words: str, trials: list[Trial]) -> int:
            count = 0
            for trial in trials:
                with suppress(TypeError, ValueError):  # an answer that cannot even be compared
                    count += not trial.problem and self._gives(self.mistakes[words], trial)
            return count

        likely = [w for w in self.mistakes if alike(w, [shown]) and 2 * alike(w, failures) >= len(failures)]
        if len(likely) > 1:
            trials = list(every)
            return max(likely, key=lambda words: alike(words, trials))
        return likely[0] if likely else ""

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
