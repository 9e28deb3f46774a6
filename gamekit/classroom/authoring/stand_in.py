"""What a student has in place of a task whose answers and cases only the teacher holds."""

import base64
import pickle
from dataclasses import dataclass, field, replace
from typing import Any

from gamekit.core.words import counted
from gamekit.course.checking.attempts import Case
from gamekit.course.checking.exercise import Exercise
from gamekit.course.checking.shapes import ANYTHING, Shape
from gamekit.course.checking.task import Task
from gamekit.course.checking.verdict import Receipt, Status, Verdict


@dataclass(eq=False, repr=False, kw_only=True)
class MarkedLater(Task):
    """A task that your teacher marks. `check(answer)` hands in, and tries the examples if there are any."""

    examples: str = ""
    """Cases with their right answers, as `packed_examples` writes them."""
    returns: Shape = ANYTHING
    working: Any = field(default=None, init=False)
    """The latest answer, for the cells that follow."""

    def check(self, answer: Any, *, seed: int | str | None = None) -> Verdict:
        """Hand in an answer."""
        self.working = answer
        return super().check(answer, seed=seed)

    def _judge(self, answer: Any, seed: int | str | None) -> Verdict:
        examples = pickle.loads(base64.b64decode(self.examples)) if self.examples else []
        for case, right in examples:
            verdict = self._tried(answer, case, right)
            if not verdict.passed:
                return replace(verdict, folded=())
        words = f"Right in {counted(len(examples), 'example')}. " if examples else ""
        words += "It is judged when your work is marked. Save the notebook to keep it."
        return Receipt(self.title, Status.NOT_ATTEMPTED, words)

    def _tried(self, answer: Any, case: Case, right: Any) -> Verdict:
        example = Exercise(
            self.title,
            cases=lambda rng: [case],
            expected=lambda *case: right,
            returns=self.returns,
            seconds=self.seconds,
        )
        return example.check(answer)


def packed_examples(examples: list[tuple[Case, Any]]) -> str:
    """Cases and their answers as one word, or "" if they hold something that only the teacher has."""
    try:
        return base64.b64encode(pickle.dumps(examples, protocol=4)).decode()
    except (pickle.PicklingError, AttributeError, TypeError):
        return ""
