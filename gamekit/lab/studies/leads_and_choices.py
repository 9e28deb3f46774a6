"""How a game feels along the way: whether the lead changes, and how much there is to choose."""

import math
from array import array
from collections import defaultdict
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from plotly.graph_objects import Figure

from gamekit.core.words import counted
from gamekit.lab import charts
from gamekit.lab.intervals import UNKNOWN, Sample, mean_interval, percent, share_interval
from gamekit.lab.report import Report, columns, table_of, with_games
from gamekit.lab.running.records import GameRecord
from gamekit.lab.running.results import Results


def lead_changes(results: Results) -> Report:
    """How often the lead changes hands, and how often the halfway leader loses.

    The lead is read after each round, from the scores as if the game ended there; a tie has no leader.
    `details` has, for each round, how often its leader goes on to win.
    """
    deals = [record.deal for record in with_games(results)]
    changes, comebacks, ever_led = [], Sample(), False
    leader_wins: dict[int, Sample] = defaultdict(Sample)
    for record in results:
        leaders = leaders_of(record)
        changes.append(changes_of_lead(leaders))
        for number, leader in enumerate(leaders, 1):
            wins = leader_wins[number]  # A round that nobody ever led gets a row too.
            if leader is not None:
                wins.add(record.wins[leader], record.deal)
                ever_led |= number < len(leaders)
        # A game of one round has no halfway, and only a game with a leader there can see a comeback.
        halfway_leader = leaders[(len(leaders) - 1) // 2] if len(leaders) > 1 else None
        if halfway_leader is not None:
            comebacks.add(halfway_leader not in record.winners, record.deal)
    estimates = {
        "lead changes per game": mean_interval(changes, deals),
        "games without a lead change": share_interval([count == 0 for count in changes], deals),
        "comebacks from halfway": comebacks.share(),
        "largest deficit the winner made up": mean_interval([_deficit(record) for record in results], deals),
    }
    if not ever_led:
        estimates = dict.fromkeys(estimates, UNKNOWN)
    table = table_of({name: columns("value", estimate) for name, estimate in estimates.items()}, "measure")
    rounds = {n: {"games": len(won), **columns("leader_wins", won.share())} for n, won in leader_wins.items()}
    by_round = table_of(rounds, "round")
    estimate, title, even = ("leader_wins", "low", "high"), "its leader wins the game", 1 / len(results.bots)
    holding = charts.Curve(by_round, estimate, title, share=True, reference=even, span=charts.NONE_TO_ALL)
    draw = partial(charts.grid, holding, partial(_histogram, changes))

    summary = f"The lead changes {np.mean(changes):.1f} times a game. "
    if not ever_led:
        summary = "In none of these games is anyone ahead before the last round, so there is no lead to lose."
    elif not comebacks:
        summary += "No game has a leader at halfway."
    else:
        games = counted(len(comebacks), "game")
        summary += (
            f"The halfway leader is overtaken in {percent(*comebacks.share())} of the {games} with one."
        )
    shares = ("games without a lead change", "comebacks from halfway")
    return Report("Lead changes and comebacks", summary, table, {"": results}, draw, shares, details=by_round)


def choices_per_turn(results: Results) -> Report:
    """For each turn of a player: its decisions, the options in each, and the ways to play the whole turn.

    `ways` multiplies the options along the line that was played, and is a geometric mean over the games.
    """
    # Flat arrays, because there can be millions of turns.
    seen: dict[int, array[float]] = defaultdict(lambda: array("d"))
    for record in with_games(results):
        for turns in record.choices:
            for turn, counts in enumerate(turns, 1):
                real = [count for count in counts if count > 1]
                seen[turn].extend((record.deal, len(real), sum(real), math.log(math.prod(real))))
    by_turn = {turn: np.asarray(rows).reshape(-1, 4) for turn, rows in seen.items()}
    table = table_of({turn: _choices(rows) for turn, rows in by_turn.items()}, "turn")
    overall = _choices(np.concatenate(list(by_turn.values())))

    ways = charts.Curve(table, ("ways", "low", "high"), "ways to play the turn", along="a player's turn")

    def draw() -> Figure:
        return charts.grid(ways).update_yaxes(rangemode="tozero")

    summary = (
        f"As these bots play, a typical turn can be played in {overall['ways']:,.1f} ways: "
        f"{overall['decisions']:.1f} decisions with {overall['options']:.1f} options each. "
        f"{overall['forced']:.0%} of turns leave no choice."
    )
    return Report("Choices per turn", summary, table, {"": results}, draw, ("forced",))


def leaders_of(record: GameRecord) -> list[int | None]:
    """The seat that is ahead after each round, or None in a tie."""
    return [
        points.index(max(points)) if points.count(max(points)) == 1 else None for points in record.timeline
    ]


def changes_of_lead(leaders: list[int | None]) -> int:
    """How often the lead passes to another seat, given the leader of each round. Ties are skipped."""
    without_ties = [leader for leader in leaders if leader is not None]
    return sum(a != b for a, b in pairwise(without_ties))


def _histogram(changes: list[int], figure: Figure, place: charts.Place) -> None:
    shares = (np.bincount(changes) / len(changes)).tolist()
    hover = "%{x} changes: %{y:.1%}<extra></extra>"
    figure.add_bar(y=shares, marker={"color": charts.ORANGE}, hovertemplate=hover, **place)
    figure.update_xaxes(title_text="lead changes<br>in a game", dtick=math.ceil(len(shares) / 12), **place)
    figure.update_yaxes(title_text="share of games", tickformat=".0%", **place)


def _deficit(record: GameRecord) -> int:
    return max(max(points) - points[winner] for points in record.timeline for winner in record.winners)


def _choices(turns: np.ndarray[Any, Any]) -> dict[str, float]:
    deals, decisions, options, log_ways = turns.T
    ways = mean_interval(log_ways, deals)
    return {
        **dict(zip(("ways", "low", "high"), np.exp(ways).tolist(), strict=True)),
        "decisions": float(decisions.mean()),
        "options": float(options.sum() / decisions.sum()) if decisions.any() else 1.0,
        "forced": float((decisions == 0).mean()),
    }
