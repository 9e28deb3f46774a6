"""What people did at the tables of `gamekit host`, beside what bots do under the same rules."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from statistics import median
from typing import Any, NamedTuple, Unpack

import pandas as pd
from plotly.graph_objects import Figure

from gamekit.core.errors import InputError
from gamekit.core.match import Match
from gamekit.core.protocol import Bot, State
from gamekit.core.words import counted, listed
from gamekit.lab import charts
from gamekit.lab.intervals import UNKNOWN, Estimate, among, mean_interval, share_interval
from gamekit.lab.report import Report, columns, table_of
from gamekit.lab.running.options import Options
from gamekit.lab.running.records import GameRecord, Recorder, Schedule
from gamekit.lab.running.results import Results
from gamekit.lab.running.simulation import self_play
from gamekit.lab.running.store import QUESTIONS, Store, TableRecord
from gamekit.lab.studies.balance.audit import lineup_for

Path = str | os.PathLike[str]
MOST_CHOICES = 60
PEOPLE, BOTS = ("people", "low", "high"), ("bots", "bots_low", "bots_high")


@dataclass(frozen=True)
class _Played(Schedule):
    """Games whose deals were stored, and follow from no seed."""

    firsts: tuple[State, ...] = ()

    def first_state(self, number: int) -> State:
        return self.firsts[number]


class _Observed(NamedTuple):
    """The values of one measure, each with the number of its game."""

    values: list[float]
    games: list[int]


def stored_games(store: Path, *, players: int | None = None, house_rules: Iterable[Any] = ()) -> Results:
    """The finished games in a store of `gamekit host`, without names, for any study of `Results`.

    Only games with the same rules and number of players can be compared. This takes those of the newest game,
    or of the newest with so many `players`. Give the `house_rules` that were played with.
    """
    return _opened(store, players, house_rules)[0]


def people_and_bots(
    store: Path,
    bot: Bot | None = None,
    *,
    players: int | None = None,
    house_rules: Iterable[Any] = (),
    **options: Unpack[Options],
) -> Report:
    """Set the games that `stored_games` gives beside games of `bot`, by default the game's best quick one.

    The table has scores, the first seat's wins, the length, how often each card was taken when it was on
    offer, the time for a decision, the refusals by rule, and the ratings. `details` has the written answers.
    """
    people, tables, left_out = _opened(store, players, house_rules)
    seats = len(people.bots)
    bot = next(iter(lineup_for(people.game, bot, seats, people.rules).bots.values()))
    simulated = self_play(people.game, bot, players=seats, rules=people.rules, **{"games": 100} | options)
    humans = [[seat for seat in range(seats) if table.players[seat] == "human"] for table in tables]
    ours, theirs = _measures(people, humans), _measures(simulated, [range(seats)] * len(simulated))
    names = [name for name in ours if name[0] == "game"] + _card_choices(ours)
    rows = {}
    for name in names:
        rows[name] = {
            **columns("people", _estimate(name, ours[name])),
            "cases": len(ours[name].values),
            **columns("bots", _estimate(name, theirs[name]), "bots_"),
        }
    compared, strictly = table_of(rows, "measure", "of"), among(len(names))
    differ = [
        name[1]
        for name in names
        if _apart(*(_estimate(name, each[name], strictly) for each in (ours, theirs)))
    ]
    for name, values in _only_people(tables):
        rows[name] = {"people": values[0], "cases": values[1]}
    table = table_of(rows, "measure", "of")
    written = [each[2] for record in tables for each in record.answers.values() if each[2]]

    def draw() -> Figure:
        shares = compared.drop(index="game", level=0).droplevel(0)
        figure = charts.row_panels(list(shares.index), 2)
        charts.dots(figure, 0, shares, PEOPLE, "people take it", share=True)
        charts.dots(figure, 1, shares, BOTS, "bots take it", share=True, colour=charts.ORANGE)
        return figure.update_xaxes(range=[-0.02, 1.02])

    summary = _summary(len(people), left_out, differ, tables, written)
    results = {"people": people, "bots": simulated}
    details = pd.DataFrame({QUESTIONS[2]: written})
    return Report("People and bots", summary, table, results, draw, ("taken",), bool(differ), details)


def _opened(
    path: Path, players: int | None, house_rules: Iterable[Any]
) -> tuple[Results, list[TableRecord], int]:
    """The comparable games, the record of each one's table, and how many finished games are left out."""
    with closing(Store(path)) as store:
        finished = [each for each in store.tables().values() if each.is_over and "human" in each.players]
    house_rules = list(house_rules)
    wanted = [record for record in finished if players in (None, len(record.players))]
    if not wanted:
        raise InputError(
            f"{store.path.name} holds no finished game of people{f' for {players}' if players else ''}."
        )
    newest = Match.from_json(wanted[-1].game, house_rules).state
    tables, firsts, outcomes = [], [], []
    for record in wanted:
        states = Match.from_json(record.game, house_rules).states
        if (states[0].game, states[0].players, states[0].rules) == (
            newest.game,
            newest.players,
            newest.rules,
        ):
            recorder = Recorder(states[0])
            for state in states[1:]:
                recorder.note(recorder.state.to_move or 0, state)
            tables.append(record)
            firsts.append(states[0])
            outcomes.append((tuple(map(state.points, recorder.seats)), state.winners(), recorder.pack()))
    seats = tuple(f"seat {seat}" for seat in range(newest.players))
    schedule = _Played(firsts[0], seats, 0, rotate=False, firsts=tuple(firsts))
    records = [GameRecord(schedule, number, *outcome) for number, outcome in enumerate(outcomes)]
    return Results(schedule, records), tables, len(finished) - len(tables)


def _measures(results: Results, seats: Sequence[Sequence[int]]) -> dict[tuple[str, str], _Observed]:
    """What these seats of each game scored and chose."""
    found: dict[tuple[str, str], _Observed] = defaultdict(lambda: _Observed([], []))

    def note(kind: str, name: str, value: float) -> None:
        found[kind, name].values.append(value)
        found[kind, name].games.append(record.number)

    for record, theirs in zip(results, seats, strict=True):
        match = record.replay()
        for seat in theirs:
            note("game", "score", record.scores[seat])
        note("game", "length in actions", len(match.actions))
        if len(theirs) == len(record.scores):  # Between a person and a bot, skill would pass for the seat.
            note("game", "share of wins for the first seat", record.wins[0])
        for state, chosen in zip(match.states, match.actions, strict=False):
            actions = state.legal_actions() if state.to_move in theirs else ()
            offered = Counter(label for action in actions for label in state.labels(action))
            for label, count in offered.items():
                if count < len(actions):
                    note("taken", label, label in state.labels(chosen))
    return found


def _card_choices(found: dict[tuple[str, str], _Observed]) -> list[tuple[str, str]]:
    """The choices between cards where the game has any, and else the commonest ones."""
    choices = sorted(
        (name for name in found if name[0] == "taken"), key=lambda name: -len(found[name].values)
    )
    cards = [name for name in choices if name[1].startswith(("pick ", "play "))]
    return sorted((cards or choices)[:MOST_CHOICES])


def _estimate(name: tuple[str, str], observed: _Observed, confidence: float = 0.95) -> Estimate:
    if not observed.values:
        return UNKNOWN
    is_share = name[0] == "taken" or name[1].startswith("share")
    return (share_interval if is_share else mean_interval)(observed.values, observed.games, confidence)


def _apart(a: Estimate, b: Estimate) -> bool:
    return a.low > b.high or b.low > a.high


def _only_people(tables: Sequence[TableRecord]) -> Iterator[tuple[tuple[str, str], tuple[float, int]]]:
    """The rows that bots have nothing for: each one's value, and the number of cases behind it."""
    seconds = [each for table in tables for each in table.seconds]
    if seconds:
        yield ("time", "median seconds for a decision"), (float(median(seconds)), len(seconds))
    for rule, count in Counter(rule for table in tables for rule in table.refusals).most_common():
        yield ("refusals in a game", rule), (count / len(tables), count)
    for place, question in enumerate(QUESTIONS[:2]):
        ratings = [int(each[place]) for table in tables for each in table.answers.values() if each[place]]
        if ratings:
            yield ("answers", question), (sum(ratings) / len(ratings), len(ratings))


def _summary(
    games: int, left_out: int, differ: list[str], tables: Sequence[TableRecord], written: list[str]
) -> str:
    said = [f"People played {counted(games, 'game')}."]
    said += [f"{left_out} more had other rules or another number of players."] if left_out else []
    said += [f"They differ from the bots by more than chance in: {listed(differ)}."] if differ else []
    said += [] if differ else ["No difference from the bots is beyond chance."]
    if games < 100:
        said.append(
            f"So few games show little: a win rate from them can be off by {games**-0.5:.0%}. They can "
            "show what people misread, but not that a game is fair."
        )
    refusals = Counter(rule for table in tables for rule in table.refusals).most_common(1)
    said += [f"The rule that refused most clicks was {rule} ({count})." for rule, count in refusals]
    if written:
        said.append("They would change: " + "; ".join(f"“{each}”" for each in written[:20]) + ".")
    return " ".join(said)
