"""What a student sees after a check."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Picture
from gamekit.core.templates import render

_CELL = re.compile(r"(\(-?\d+, -?\d+\)(?:: \d+)?,?)")
"""A line may not break inside a cell, such as "(2, 3): 1,"."""


class Status(StrEnum):
    """How a check went."""

    NOT_ATTEMPTED = "not attempted"
    FAILED = "not yet"
    PASSED = "correct"

    @property
    def colour(self) -> str:
        """That of its label."""
        return {"not attempted": svg.MUTED, "not yet": svg.BAD, "correct": svg.GOOD}[self]


class Exhibit(NamedTuple):
    """One of the things that a verdict shows side by side."""

    heading: str = ""
    picture: Picture | None = None
    value: str = ""


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check. It is true if the check passed, and shows itself in a notebook.

    All its words are plain text, in which `backticks` mark code.
    """

    title: str
    status: Status
    message: str
    cause: str = ""
    """What the code or its answers show about the reason, or "" if they show nothing certain."""
    exhibits: Sequence[Exhibit] = ()
    folded: Sequence[tuple[str, str]] = ()
    """A heading and its text. Each is hidden until the one before it has been opened."""

    @property
    def passed(self) -> bool:
        """Whether the answer was right."""
        return self.status is Status.PASSED

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [f"{self.title}: {self.status}. {self.message}"]
        lines += [f"Likely cause: {self.cause}"] if self.cause else []
        lines += [f"{exhibit.heading}: {exhibit.value}" for exhibit in self.exhibits if exhibit.value]
        return "\n".join(lines)

    def as_html(self, label: str) -> str:
        """The verdict under this label. Its drawings are images, which can do nothing to their page."""
        return render("gamekit.course", "verdict", verdict=self, label=label, between_cells=_CELL.split)

    def _repr_html_(self) -> str:
        return self.as_html(self.status)


class Receipt(Verdict):
    """Says how an answer was read, and not whether it is right."""

    def __repr__(self) -> str:
        return f"{self.title}: {self.message}"

    def _repr_html_(self) -> str:
        return note(self.title, self.message, svg.CHOICE)


@dataclass(frozen=True, repr=False)
class Hint:
    """One hint, which shows itself in a notebook."""

    heading: str
    words: str

    def __repr__(self) -> str:
        return f"{self.heading}: {self.words}"

    def _repr_html_(self) -> str:
        return note(self.heading, self.words)


def note(heading: str, words: str, colour: str = svg.GOLD) -> str:
    """Plain words beside a coloured bar, as HTML."""
    return render("gamekit.course", "note", heading=heading, words=words, colour=colour)
