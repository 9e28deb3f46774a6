"""What marking finds: for a task, and for a notebook."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gamekit.classroom.marking.submissions import Submission
from gamekit.core.drawing.svg import Picture
from gamekit.course.checking.verdict import Exhibit, Status, Verdict


def read_verdict(title: str, data: Mapping[str, Any]) -> Verdict:
    """What the examiner has sent. Raises LookupError, TypeError or ValueError for anything else."""
    exhibits = []
    for heading, svg, value in data["exhibits"]:
        # Many students fail on the same position, whose drawing is then held only once.
        drawing = sys.intern(str(svg).encode(errors="replace").decode())
        exhibits.append(Exhibit(str(heading), Picture(drawing) if drawing else None, str(value)))
    folded = [(str(heading), str(text)) for heading, text in data["folded"]]
    return Verdict(title, Status(data["status"]), str(data["message"]), str(data["cause"]), exhibits, folded)


@dataclass(eq=False)
class Marked:
    """One notebook, or the lack of one, after marking."""

    submission: Submission
    worth: Mapping[str, float] = field(default_factory=dict)
    """The points of each task that counts, by its name."""
    outcomes: dict[str, Verdict] = field(default_factory=dict)
    """By the task's name. Empty if the notebook could not be run."""
    notes: list[str] = field(default_factory=list)
    """What kept the notebook, a cell or a check from reaching its end."""
    flags: list[str] = field(default_factory=list)
    """What deserves the teacher's look. No student's page shows it."""
    has_mark: bool = True
    """False if marking did not get through, which is not the student's fault."""

    @classmethod
    def unmarked(cls, submission: Submission, worth: Mapping[str, float], why: str) -> "Marked":
        """A notebook that gets no mark, and so no 0 either."""
        return cls(submission, worth, notes=[f"not marked: {why}"], has_mark=False)

    @property
    def titles(self) -> dict[str, str]:
        """The title of each task that counts, by its name."""
        titles = self.submission.paper.titles if self.submission.paper else {}
        return {name: titles[name] for name in self.worth}

    @property
    def points(self) -> float:
        """What the tasks that are passed are worth."""
        return sum(self.worth[name] for name, outcome in self.outcomes.items() if outcome.passed)

    @property
    def passed(self) -> int:
        """How many tasks earn their mark."""
        return sum(outcome.passed for outcome in self.outcomes.values())

    def titles_with(self, status: Status) -> list[str]:
        """The titles of the tasks that went this way."""
        return [self.titles[name] for name, outcome in self.outcomes.items() if outcome.status is status]
