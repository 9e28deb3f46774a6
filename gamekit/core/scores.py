"""Itemised score sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gamekit.core.templates import render


class ScoreLine(NamedTuple):
    """One line of a score sheet: its category, its label, its points, and the id of its rule."""

    category: str
    """Where the points come from, the same in every game played: "full rows"."""
    label: str
    """This line in this position: "row 2 is full"."""
    points: int
    rule: str


@dataclass(frozen=True, repr=False)
class ScoreSheet:
    """A seat's points, line by line. It shows as a table, and a `for` loop gives its lines.

    >>> sheet = ScoreSheet((ScoreLine("rows", "row 2", 8, "S14"), ScoreLine("rows", "row 3", 7, "S14")))
    >>> sheet.total, sheet.by_category()
    (15, {'rows': 15})
    """

    lines: tuple[ScoreLine, ...]

    @property
    def total(self) -> int:
        """The sum of all lines."""
        return sum(line.points for line in self.lines)

    def by_category(self) -> dict[str, int]:
        """The sum of the lines of each category."""
        totals: dict[str, int] = {}
        for line in self.lines:
            totals[line.category] = totals.get(line.category, 0) + line.points
        return totals

    def __iter__(self) -> Iterator[ScoreLine]:
        return iter(self.lines)

    def __repr__(self) -> str:
        rows = [f"{line.points:4}  {line.label} ({line.rule})" for line in self.lines]
        return "\n".join([*rows, f"{self.total:4}  total"])

    def _repr_html_(self) -> str:
        return render("gamekit.core.drawing", "score_sheet", sheet=self)


def best_seats(standings: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """The seats with the highest standing: points first, then each tie-break."""
    best = max(standings)
    return tuple(seat for seat, standing in enumerate(standings) if standing == best)
