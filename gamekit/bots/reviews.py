"""A look back at a game: how the scores grew, and which turns cost the most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from gamekit.bots.coach import Choice, explained
from gamekit.bots.heuristic import HeuristicBot, heuristic_bot, heuristic_of
from gamekit.bots.tables import html_table
from gamekit.core.checks import of_type, whole_number
from gamekit.core.errors import InputError, quoted
from gamekit.core.match import Match
from gamekit.core.protocol import Action

if TYPE_CHECKING:
    import plotly.graph_objects as go

SLIGHT = 0.25
"""A loss of fewer points than this is within the coach's own error, and is not called a mistake."""
MOST_TOLD = 6


class Mistake(NamedTuple):
    """Where a turn first went wrong."""

    at: int
    """The decision was made in `match.states[at]`."""
    until: int
    """The turn was over in `match.states[until]`."""
    played: str
    """What the seat did from there on, in words that follow its name."""
    better: Choice


@dataclass(frozen=True)
class Turn:
    seat: int
    number: int
    """How many turns the seat had finished. Turn 0 is its opening, such as choosing a side."""
    actions: tuple[Action, ...]
    score: int
    """The seat's points after this turn, secret ones included."""
    cost: float
    """Expected points given away over the turn's decisions, by what the seat knew at each."""
    mistake: Mistake | None


@dataclass(frozen=True, repr=False)
class Review:
    names: tuple[str, ...]
    turns: tuple[Turn, ...]

    def costliest(self, most: int = 5, seats: int | Sequence[int] | None = None) -> tuple[Turn, ...]:
        """The turns with a mistake, the dearest first: of one seat, of several, or of all."""
        everyone = range(len(self.names))
        given = everyone if seats is None else seats if isinstance(seats, Sequence) else [seats]
        chosen = [whole_number("a seat", seat, 0, len(everyone) - 1) for seat in given]
        faulty = [turn for turn in self.turns if turn.mistake and turn.seat in chosen]
        return tuple(sorted(faulty, key=lambda turn: -turn.cost)[: whole_number("most", most, 0, 10_000)])

    def chart(self, marked: Sequence[Turn] | None = None) -> "go.Figure":
        """Each seat's score turn by turn, with numbers on the `marked` turns: the costliest, unless given."""
        from gamekit.bots.chart import score_chart

        return score_chart(self, self.costliest() if marked is None else marked)

    def __repr__(self) -> str:
        lines = [
            f"{t.cost:5.1f}  {self.names[t.seat]}, turn {t.number}: {m.played}\n       Better: {m.better}"
            for t, m in self._worst()
        ]
        return "\n".join(lines) or "The coach found no mistake."

    def _repr_html_(self) -> str:
        if not self.costliest():
            return escape(repr(self))
        rows = [(self.names[t.seat], t.number, t.cost, m.played, str(m.better)) for t, m in self._worst()]
        return html_table(("Player", "Turn", "Cost", "Played", "Better"), rows)

    def _worst(self) -> list[tuple[Turn, Mistake]]:
        return [(turn, turn.mistake) for turn in self.costliest() if turn.mistake]


def review(
    match: Match, names: Sequence[str] | None = None, *, coach: HeuristicBot = heuristic_bot
) -> Review:
    """Judge every turn of a match so far. Each decision is judged on its seat's view, never on hindsight."""
    players = of_type("match", match, Match).state.players
    if names is None:
        names = [f"Seat {seat}" for seat in range(players)]
    if isinstance(names, str) or not isinstance(names, Sequence) or len(names) != players:
        raise InputError(f"names must list one name for each of the {players} seats, not {quoted(names)}.")
    turns = tuple(_judged(match, seat, number, steps, coach) for seat, number, steps in _turns(match))
    return Review(tuple(map(str, names)), turns)


def _turns(match: Match) -> Iterator[tuple[int, int, list[int]]]:
    """The seat, the number and the indices of the actions of each turn, in the order in which they began."""
    steps: dict[tuple[int, int], list[int]] = {}
    for index, state in enumerate(match.states[:-1]):
        assert state.to_move is not None
        steps.setdefault((state.to_move, state.turns_done(state.to_move)), []).append(index)
    for (seat, number), indices in steps.items():
        yield seat, number, indices


def _judged(match: Match, seat: int, number: int, steps: list[int], coach: HeuristicBot) -> Turn:
    states, actions, game = match.states, match.actions, match.state.game
    heuristic, weights = heuristic_of(game), coach.weights(game)
    cost, mistake, until = 0.0, None, steps[-1] + 1
    for at in steps:
        view = states[at].view(seat)
        if len(view.legal_actions()) == 1:
            continue
        plans = heuristic.plans(view, weights)
        best, played = plans[0], next(plan for plan in plans if plan.actions[0] == actions[at])
        cost += best.value - played.value
        if not mistake and best.value - played.value >= SLIGHT:
            story = [states[step].narrate(actions[step]) for step in steps if step >= at]
            told = "; ".join(story[:MOST_TOLD]) + ("; and so on" if len(story) > MOST_TOLD else "")
            mistake = Mistake(at, until, told, explained(view, best, best, coach))
    return Turn(seat, number, tuple(actions[at] for at in steps), states[until].points(seat), cost, mistake)
