"""An exercise: the student writes a function, and it is tried on many positions."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.core.errors import InputError
from gamekit.core.watchdog import described
from gamekit.course.checking.attempts import Attempt, Case, attempt, copied, unfit, written
from gamekit.course.checking.growth import Growth
from gamekit.course.checking.shapes import ANYTHING, Shape
from gamekit.course.checking.student_code import Code, code_of, is_students, slip_in, with_helpers
from gamekit.course.checking.task import Mistake, Task, is_words
from gamekit.course.checking.verdict import Exhibit, Status, Verdict

MOST_SHRINKING_CALLS = 400
WRONG = "This call returns the wrong answer."
_NONSENSE = (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)
"""What an answer of an unforeseen kind can make a judge or a comparison raise."""


def _nothing_smaller(*case: Any) -> Iterable[Case]:
    """Yield no simpler case, so that a failure is shown as it was found."""
    return ()


@dataclass(eq=False, repr=False, kw_only=True)
class Exercise(Task):
    """Write the function that the lesson asks for, then run `exercise.check(function)`.

    The check tries it on many positions. If it fails on one, the check makes that position as small as it
    can, and draws what was expected beside what your function returned. `exercise.hint()` gives a hint.

    >>> double = Exercise("Double", cases=lambda rng: [(2,), (3,)], expected=lambda n: 2 * n)
    >>> double.check(lambda n: n + n)
    Double: correct. Right in all 2 cases.
    >>> double.check(lambda n: n * n).passed
    False
    """

    cases: Callable[[Random], Iterable[Case]]
    """Takes a random generator, and gives the arguments of each call, small ones first."""
    expected: Callable[..., Any] | None = None
    """Gives one valid answer for a case. It may be left out if there is a judge."""
    returns: Shape = ANYTHING
    judge: Callable[..., str | bool] | None = None
    """Where several answers are valid: `judge(answer, *case)` returns True or "" for a good one.

    For any other it returns False or what is wrong, or raises Mistake.
    """
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    """Wrong functions, each under words that describe its answers.

    The words are shown if the student's answers are the same in every case. Quite different code may give
    those answers, so the words must not guess at the code.
    """
    clues: Mapping[str, Callable[[Code], bool]] = field(default_factory=dict)
    """Sentences about a failing function's code, each with a test of whether it is true."""
    needs: Mapping[str, Task] = field(default_factory=dict)
    """Helpers that the student wrote earlier, by name, with the task that checks each."""
    growth: Growth | None = None
    """A check of the function's work, made once its answers are right."""
    smaller: Callable[..., Iterable[Case]] = _nothing_smaller
    """`smaller(*case)` yields valid cases that are one step simpler."""
    draw: Callable[..., Picture] | None = None
    """`draw(marks, *case)` draws a case. Without it, the first argument that can draw itself does."""
    praise: str = ""
    _solved_by: Callable[..., Any] | None = field(default=None, init=False)
    _latest_cases: tuple[object, list[Case]] | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        if not (self.expected or self.judge):
            raise InputError(f"the exercise {self.title!r} needs `expected`, a `judge`, or both.")

    @property
    def working(self) -> Callable[..., Any]:
        """Your function if it has passed, and otherwise a stand-in, so that later cells run."""
        function = self._solved_by if self.passed and self._solved_by else self.expected
        if function:
            return function
        raise InputError(f"{self.title!r} has no stand-in, so this needs a function that has passed.")

    def _judge(self, answer: Any, seed: int | str | None) -> Verdict:
        cases = self._cases(seed)
        problem = unfit(answer, cases[0])
        if problem:
            return Verdict(self.title, Status.FAILED, problem)
        failure = next(filter(self._fault, self._attempts(answer, cases)), None)
        if failure:
            shown = self._shrunk(answer, failure)
            call = f"{getattr(answer, '__name__', 'f')}({', '.join(written(a, 160) for a in shown.case)})"
            message = f"`{call}`\n{self._fault(shown)}"
            return Verdict(
                self.title, Status.FAILED, message, self._cause(answer, shown, cases), self._shown(shown)
            )
        at_scale = self._fault_at_scale(answer)
        if at_scale:
            words = f"Right in all {len(cases)} cases, {at_scale}"
            return Verdict(self.title, Status.FAILED, words, self._faulty_helper(answer))
        self._solved_by = answer
        return Verdict(self.title, Status.PASSED, f"Right in all {len(cases)} cases. {self.praise}".strip())

    def _accepts(self, answer: Any, seed: int | str | None) -> bool:
        cases = self._cases(seed)
        if unfit(answer, cases[0]) or any(map(self._fault, self._attempts(answer, cases))):
            return False
        return not self._fault_at_scale(answer)

    def _fault_at_scale(self, function: Callable[..., Any]) -> str:
        def is_wrong(tried: Attempt) -> bool:
            try:
                return bool(self._objection(tried))
            except _NONSENSE:  # The judge may be unable to handle the large case.
                return False

        return self.growth.fault(function, Random(self.title), self.returns, is_wrong) if self.growth else ""

    def _cases(self, seed: int | str | None) -> list[Case]:
        if self._latest_cases is None or self._latest_cases[0] != (seed, self.cases):
            rng = Random(self.title if seed is None else f"{self.title} {seed}")
            self._latest_cases = (seed, self.cases), list(self.cases(rng))
        return self._latest_cases[1]

    def _attempts(self, function: Callable[..., Any], cases: list[Case]) -> Iterator[Attempt]:
        return (attempt(function, case, self.returns, self._watchdog()) for case in cases)

    def _fault(self, tried: Attempt) -> Mistake | None:
        if tried.problem:
            return Mistake(tried.problem, cause=tried.advice)
        try:
            return self._objection(tried)
        except _NONSENSE as error:
            return Mistake(f"The answer makes no sense in this case: {described(error)}")

    def _objection(self, tried: Attempt) -> Mistake | None:
        try:
            said = (
                self.judge(tried.answer, *copied(tried.case))
                if self.judge
                else self._gives(self.expected, tried)
            )
        except Mistake as mistake:
            return mistake
        if is_words(said):
            return Mistake(str(said)) if said else None
        return None if said else Mistake(WRONG)

    def _gives(self, function: Any, tried: Attempt) -> bool:
        return self.returns.same(self.returns.read(function(*copied(tried.case))), tried.answer)

    def _shrunk(self, function: Callable[..., Any], failure: Attempt) -> Attempt:
        """Simplify the case for as long as the function fails on it in the same way."""
        candidates = iter(() if failure.endless else self.smaller(*failure.case))
        for _ in range(MOST_SHRINKING_CALLS):
            case = next(candidates, None)
            if case is None:
                break
            tried = attempt(function, case, self.returns, self._watchdog())
            if tried.endless:
                break
            if self._fault(tried) and bool(tried.problem) == bool(failure.problem):
                failure, candidates = tried, iter(self.smaller(*case))
        return failure

    def _cause(self, function: Callable[..., Any], shown: Attempt, cases: list[Case]) -> str:
        """Only what is known: first from the code, then from the answers."""
        fault = self._fault(shown)
        return (
            self._faulty_helper(function)
            or ("" if shown.crashed else self._clue(function) or slip_in(function))
            or (fault.cause if fault else "")
            or self._known_mistake(function, shown, cases)
        )

    def _faulty_helper(self, function: Callable[..., Any]) -> str:
        for helper in with_helpers(function)[1:]:
            task = self.needs.get(helper.__name__)
            if task and not task.accepts(helper):
                return f'It relies on your `{helper.__name__}`, which fails "{task.title}". Fix that first.'
        return ""

    def _clue(self, function: Any) -> str:
        code = code_of(function)
        if not (code and is_students(function)):
            return ""
        return next((words for words, holds in self.clues.items() if holds(code)), "")

    def _known_mistake(self, function: Callable[..., Any], shown: Attempt, cases: list[Case]) -> str:
        alike = [words for words in self.mistakes if self._is_like(words, shown)]
        for tried in self._attempts(function, cases) if alike else ():
            alike = [words for words in alike if self._is_like(words, tried)]
            if not alike:
                break
        return alike[0] if alike else ""

    def _is_like(self, words: str, tried: Attempt) -> bool:
        try:
            return not tried.problem and self._gives(self.mistakes[words], tried)
        except _NONSENSE:
            return False

    def _shown(self, tried: Attempt) -> list[Exhibit]:
        """The position, a right answer and the student's, as far as there are any."""
        marks, exhibits = self.returns.marks, []
        expected = self.returns.read(self.expected(*copied(tried.case))) if self.expected else None
        # Where several answers are valid, a difference is no fault, so none is ringed.
        beside = (None, None) if self.judge else (tried.answer, expected)
        picture = None if marks and self.expected else self._drawn(Marks(), tried)
        if picture:
            exhibits.append(Exhibit("The position", picture))
        if self.expected:
            picture = self._drawn(marks(expected, beside[0]), tried) if marks else None
            exhibits.append(
                Exhibit("One right answer" if self.judge else "Expected", picture, written(expected))
            )
        if not tried.problem:
            picture = self._drawn(marks(tried.answer, beside[1]), tried) if marks else None
            exhibits.append(Exhibit("Yours", picture, written(tried.answer)))
        if tried.printed:
            exhibits.append(Exhibit("It printed", value="\n".join(tried.printed[:1000].splitlines()[:15])))
        return exhibits

    def _drawn(self, marks: Marks, tried: Attempt) -> Picture | None:
        if any(abs(number) > 30 for cell in marks.cells() for number in cell):
            marks = Marks()  # a board that made room for such a cell would be huge
        if self.draw:
            return self.draw(marks, *tried.case)
        return next((each.draw(marks) for each in tried.case if hasattr(each, "draw")), None)
