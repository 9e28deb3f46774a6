"""What people did at the tables of `gamekit host`, beside what bots do under the same rules."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from statistics import fmean, median
from typing import Any, Unpack

import pandas as pd

from gamekit.core.errors import InputError
from gamekit.core.protocol import Bot, State
from gamekit.core.words import counted, listed
from gamekit.lab import charts
from gamekit.lab.intervals import CONFIDENCE, Estimate, Sample, among, mean_interval, share_interval
from gamekit.lab.report import Report, columns, table_of
from gamekit.lab.running.arms import best_quick_bot
from gamekit.lab.running.options import Options
from gamekit.lab.running.records import GameRecord, Recorder, Schedule
from gamekit.lab.running.results import Results
from gamekit.lab.running.simulation import self_play
from gamekit.lab.running.store import QUESTIONS, Store, TableRecord
from gamekit.lab.studies.usage import offers

Path = str | os.PathLike[str]
Row = tuple[str, str]
"""A measure, and what it is of."""
MOST_CHOICES = 60
PEOPLE, BOTS = ("people", "low", "high"), ("bots", "bots_low", "bots_high")


@dataclass(frozen=True)
class _Played(Schedule):
    """Games whose deals were stored, and follow from no seed."""

    firsts: tuple[State, ...] = ()

    def first_state(self, number: int) -> State:
        return self.firsts[number]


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
    bot = best_quick_bot(people.game) if bot is None else bot
    simulated = self_play(people.game, bot, players=seats, rules=people.rules, **{"games": 100} | options)
    humans = [[seat for seat in range(seats) if table.players[seat] == "human"] for table in tables]
    ours, theirs = _measures(people, humans), _measures(simulated, [range(seats)] * len(simulated))
    names = [name for name in ours if name[0] == "game"] + _card_choices(ours)
    rows, differ = {}, []
    for name in names:
        rows[name] = {
            **columns("people", _estimate(name, ours[name])),
            "cases": len(ours[name]),
            **columns("bots", _estimate(name, theirs[name]), "bots_"),
        }
        a, b = (_estimate(name, each[name], among(len(names))) for each in (ours, theirs))
        if a.low > b.high or b.low > a.high:
            differ.append(name[1])
    taken = table_of(rows, "measure", "of").drop(index="game", level=0).droplevel(0)
    by_people = charts.Dots(taken, PEOPLE, "people take it", share=True, span=charts.NONE_TO_ALL)
    by_bots = replace(by_people, estimate=BOTS, title="bots take it", colour=charts.ORANGE)
    draw = partial(charts.by_row, taken.index, by_people, by_bots)
    table = table_of(rows | _only_people(tables), "measure", "of")
    written = [each[2] for record in tables for each in record.answers.values() if each[2]]
    summary = _summary(tables, left_out, differ, written)
    results = {"bots": simulated, "people": people}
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
    newest = wanted[-1].match(house_rules).state
    setting = attrgetter("game", "players", "rules")
    tables, firsts, outcomes = [], [], []
    for record in wanted:
        states = record.match(house_rules).states
        if setting(states[0]) == setting(newest):
            recorder = Recorder(states[0])
            for state in states[1:]:
                recorder.note(recorder.state.to_move or 0, state)
            tables.append(record)
            firsts.append(states[0])
            outcomes.append((tuple(map(state.points, recorder.seats)), state.winners(), recorder.pack()))
    seats = tuple(f"seat {seat}" for seat in range(newest.players))
    # A report tells deals apart by their seed, so these get one that the bots are unlikely to have.
    schedule = _Played(firsts[0], seats, -1, rotate=False, firsts=tuple(firsts))
    records = [GameRecord(schedule, number, *outcome) for number, outcome in enumerate(outcomes)]
    return Results(schedule, records), tables, len(finished) - len(tables)


def _measures(results: Results, seats: Sequence[Sequence[int]]) -> dict[Row, Sample]:
    """What these seats of each game scored and chose."""
    found: dict[Row, Sample] = defaultdict(Sample)
    for record, theirs in zip(results, seats, strict=True):
        for seat in theirs:
            found["game", "score"].add(record.scores[seat], record.deal)
        found["game", "length in actions"].add(len(record.actions), record.deal)
        if len(theirs) == len(record.scores):  # Between a person and a bot, skill would pass for the seat.
            found["game", "share of wins for the first seat"].add(record.wins[0], record.deal)
        for label, taken in offers(record, theirs):
            found["taken", label].add(taken, record.deal)
    return found


def _card_choices(found: dict[Row, Sample]) -> list[Row]:
    """The choices between cards where the game has any, and else the commonest ones."""
    choices = sorted((name for name in found if name[0] == "taken"), key=lambda name: -len(found[name]))
    cards = [name for name in choices if name[1].startswith(("pick ", "play "))]
    return sorted((cards or choices)[:MOST_CHOICES])


def _estimate(name: Row, sample: Sample, confidence: float = CONFIDENCE) -> Estimate:
    is_share = name[0] == "taken" or name[1].startswith("share")
    return (share_interval if is_share else mean_interval)(sample.values, sample.deals, confidence)


def _only_people(tables: Sequence[TableRecord]) -> dict[Row, dict[str, float]]:
    """The rows that bots have nothing for."""
    rows = {}
    seconds = [each for table in tables for each in table.seconds]
    if seconds:
        usual = float(median(seconds))
        rows["time", "median seconds for a decision"] = {"people": usual, "cases": len(seconds)}
    for rule, count in Counter(rule for table in tables for rule in table.refusals).most_common():
        rows["refusals in a game", rule] = {"people": count / len(tables), "cases": count}
    for place, question in enumerate(QUESTIONS[:2]):
        ratings = [int(each[place]) for table in tables for each in table.answers.values() if each[place]]
        if ratings:
            rows["answers", question] = {"people": fmean(ratings), "cases": len(ratings)}
    return rows


def _summary(tables: Sequence[TableRecord], left_out: int, differ: list[str], written: list[str]) -> str:
    games = len(tables)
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
