"""The standings of a round robin, for the lab's bots and for a class's entries alike."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamekit.lab.intervals import among, percent, share_interval


class Side(NamedTuple):
    """How one two-player game went for one of its players."""

    entrant: str
    opponent: str
    deal: int
    win: float
    forfeit: str = ""
    """Why it forfeited, if it did."""


class Standing(NamedTuple):
    """One entrant's row. `low` and `high` bound the win rate with 95% confidence."""

    rank: int
    entrant: str
    games: int
    wins: float
    win_rate: float
    low: float
    high: float
    forfeits: int
    reason: str
    """Its commonest cause of a forfeit."""


def standings(sides: Iterable[Side]) -> list[Standing]:
    """A row for each entrant, the best first. Those with the same win rate share a rank."""
    by_entrant: dict[str, list[Side]] = defaultdict(list)
    for side in sides:
        by_entrant[side.entrant].append(side)
    rows = []
    for entrant, own in by_entrant.items():
        wins = [side.win for side in own]
        rate, low, high = share_interval(wins, [side.deal for side in own])
        reasons = Counter(side.forfeit for side in own if side.forfeit)
        reason = reasons.most_common(1)[0][0] if reasons else ""
        rows.append(Standing(0, entrant, len(own), sum(wins), rate, low, high, reasons.total(), reason))
    rows.sort(key=lambda row: -row.win_rate)
    rates = [row.win_rate for row in rows]
    return [row._replace(rank=1 + rates.index(row.win_rate)) for row in rows]


def first_place(rows: Sequence[Standing], sides: Iterable[Side]) -> str:
    """Who is first, and whether the games show it to be stronger than the runner-up."""
    first, second = rows[:2]
    if first.rank == second.rank:
        return "The first place is shared, which does not show any of them to be the strongest."
    words = f"{first.entrant} comes first in these games."
    final = [side for side in sides if (side.entrant, side.opponent) == (first.entrant, second.entrant)]
    if final:
        wins, deals = [side.win for side in final], [side.deal for side in final]
        words += f" Against {second.entrant}, the runner-up, it wins {percent(*share_interval(wins, deals))}."
        # The two were chosen by their results, so any of the pairs might have stood here.
        pairs = len(rows) * (len(rows) - 1) // 2
        if share_interval(wins, deals, among(pairs)).low > 0.5:
            return words
    if first.low > second.high:
        return f"{words} Against the whole field it is clearly ahead."
    return f"{words} That does not show it to be the stronger of the two."
