"""One game between two entrants. The lab's referee plays it, so the true state never leaves this process."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from gamekit.classroom.contest.entrant import Entrant
from gamekit.classroom.pages import one_line
from gamekit.core.errors import InputError, quoted
from gamekit.core.match import Match
from gamekit.core.protocol import Bot
from gamekit.core.seats import Note, Seat
from gamekit.lab.running.playing import Failed, Finished, Referee
from gamekit.lab.running.records import GameRecord, Recorder, Schedule


class Played(NamedTuple):
    """One game of a tournament. Whatever is given per seat is in seat order."""

    number: int
    entrants: tuple[str, ...]
    wins: tuple[float, ...]
    """1, 0, or a half for a tie."""
    points: tuple[int, ...]
    """The final scores. Empty after a forfeit."""
    forfeits: tuple[str, ...]
    """Why each seat forfeited, or ""."""
    actions: tuple[str, ...]

    @property
    def result(self) -> str:
        """How it ended, in words."""
        if any(self.forfeits):
            seats = zip(self.entrants, self.forfeits, strict=True)
            return "; ".join(f"{name} forfeits: {why}" for name, why in seats if why)
        return f"{self.entrants[self.wins.index(1)]} wins" if 1 in self.wins else "a tie"

    def replay(self, schedule: Schedule) -> Match:
        """The game as a `Match`, with the entrants' names and any forfeit in its log."""
        match = schedule.replay(self.number, self.actions)
        match.seats = tuple(Seat(name, f"own:{name}") for name in self.entrants)
        if any(self.forfeits):
            match.notes = (Note(len(self.actions), self.result),)
        return match


@dataclass(frozen=True)
class _EntrantsReferee(Referee):
    """Its bots are entrants. Their time is limited by the turn, so they follow the game's recorder."""

    def seated(self, number: int, recorder: Recorder) -> list[Bot]:
        for bot in self.bots:
            cast(Entrant, bot).sit_down(recorder)
        return list(self.bots)


def play(schedule: Schedule, number: int, entrants: Sequence[Entrant]) -> Played:
    """Play the game with this number to its end, or to the first forfeit."""
    names = tuple(entrant.name for entrant in entrants)
    actions: list[str] = []
    for entrant in entrants:
        entrant.get_ready()
    if not any(entrant.forfeit for entrant in entrants):
        outcome = _EntrantsReferee(replace(schedule, names=names), tuple(entrants)).play(number)
        if isinstance(outcome, Finished):
            record = GameRecord(schedule, number, *outcome)
            return Played(number, names, record.wins, record.scores, ("", ""), tuple(record.actions))
        assert isinstance(outcome, Failed)
        loser, actions = entrants[outcome.seat], outcome.actions
        if outcome.refusal:
            loser.forfeit = f"played {quoted(loser.last_answer)}, which is illegal. {outcome.refusal}"
        elif not loser.forfeit:
            raise InputError(f"game {number} failed, and no entrant is to blame. {outcome.cause}")
    forfeits = tuple(one_line(entrant.forfeit) for entrant in entrants)
    wins = tuple(float(not why) for why in forfeits)
    return Played(number, names, wins, (), forfeits, tuple(actions))
