"""One game between two entrants. The true state never leaves this process."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gamekit.classroom.contest.entrant import Entrant, Forfeit
from gamekit.classroom.pages import one_line
from gamekit.core.chance import stream
from gamekit.core.errors import IllegalAction, InputError, quoted
from gamekit.core.match import Match
from gamekit.core.protocol import Game, State
from gamekit.core.saves import MAX_ACTIONS
from gamekit.core.seats import Note, Seat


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
        seats = list(zip(self.entrants, self.wins, self.forfeits, strict=True))
        words = [f"{name} forfeits: {why}" for name, _, why in seats if why]
        return "; ".join(words or [f"{name} wins" for name, win, _ in seats if win == 1]) or "a tie"


class Referee(NamedTuple):
    """Deals and plays the games of one tournament. All chance follows from the seed and a game's number."""

    game: Game
    rules: Any
    seed: int

    def first_state(self, number: int) -> State:
        """No deal is played twice, since a bot could remember the order of its piles."""
        return self.game.new_game(2, stream(self.seed, "deal", number).getrandbits(63), self.rules)

    def play(self, number: int, entrants: Sequence[Entrant]) -> Played:
        """Play the game with this number to its end, or to the first forfeit."""
        state, names = self.first_state(number), tuple(entrant.name for entrant in entrants)
        forfeits = [_not_ready(entrant) for entrant in entrants]
        seeds = {seat: stream(self.seed, "bot", number, seat).getrandbits(63) for seat in (0, 1)}
        used: dict[tuple[int, int], float] = {}
        actions: list[str] = []
        while not any(forfeits) and (seat := state.to_move) is not None:
            if len(actions) >= MAX_ACTIONS:
                raise InputError(f"game {number} is not over after {MAX_ACTIONS:,} actions.")
            turn = seat, state.turns_done(seat)
            try:
                view = state.view(seat)
                notation, used[turn] = entrants[seat].decide(view, seeds.pop(seat, None), used.get(turn, 0))
                state = state.apply(notation)
                actions.append(notation)
            except Forfeit as forfeit:
                forfeits[seat] = one_line(forfeit)
            except IllegalAction as refusal:
                forfeits[seat] = one_line(f"played {quoted(notation)}, which is illegal. {refusal}")
        if any(forfeits):
            wins = tuple(float(not why) for why in forfeits)
            return Played(number, names, wins, (), tuple(forfeits), tuple(actions))
        winners = state.winners()
        wins = tuple((seat in winners) / len(winners) if winners else 0.5 for seat in (0, 1))
        return Played(number, names, wins, (state.points(0), state.points(1)), ("", ""), tuple(actions))

    def replay(self, played: Played) -> Match:
        """The game as a `Match`, with the entrants' names and any forfeit in its log."""
        match = Match(self.first_state(played.number))
        for notation in played.actions:
            match.apply(notation)
        match.seats = tuple(Seat(name, f"own:{name}") for name in played.entrants)
        if any(played.forfeits):
            match.notes = (Note(len(played.actions), played.result),)
        return match


def _not_ready(entrant: Entrant) -> str:
    try:
        if not entrant.unfit:
            entrant.start()
    except Forfeit as forfeit:
        return one_line(forfeit)
    return entrant.unfit
