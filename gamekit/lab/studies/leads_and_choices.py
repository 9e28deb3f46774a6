"""How a game feels along the way: whether the lead changes, and how much there is to choose."""

import math
from array import array
from collections import defaultdict
from itertools import pairwise
from typing import Any

import numpy as np
from plotly.graph_objects import Figure

from gamekit.core.words import counted
from gamekit.lab import charts
from gamekit.lab.intervals import UNKNOWN, mean_interval, share_interval
from gamekit.lab.report import Report, columns, percent, table_of, with_games
from gamekit.lab.running.records import GameRecord
from gamekit.lab.running.results import Results


def lead_changes(results: Results) -> Report:
    """How often the lead changes hands, and how often the halfway leader loses.

    The lead is read after each round, from the scores as if the game ended there; a tie has no leader.
    `details` has, for each round, how often its leader goes on to win.
    """
    deals = [record.deal for record in with_games(results)]
    leaders = [leaders_of(record) for record in results]
    changes = [changes_of_lead(each) for each in leaders]
    # A game of one round has no halfway, and only a game with a leader there can see a comeback.
    comebacks = [
        (leader not in record.winners, record.deal)
        for each, record in zip(leaders, results, strict=True)
        if len(each) > 1 and (leader := each[(len(each) - 1) // 2]) is not None
    ]
    estimates = {
        "lead changes per game": mean_interval(changes, deals),
        "games without a lead change": share_interval([count == 0 for count in changes], deals),
        "comebacks from halfway": share_interval([lost for lost, _ in comebacks], [d for _, d in comebacks]),
        "largest deficit the winner made up": mean_interval([_deficit(record) for record in results], deals),
    }
    ever_led = any(leader is not None for each in leaders for leader in each[:-1])
    if not ever_led:
        estimates = dict.fromkeys(estimates, UNKNOWN)
    table = table_of({name: columns("value", estimate) for name, estimate in estimates.items()}, "measure")

    rounds = {}
    for index in range(max(map(len, leaders))):
        led = [
            (record.wins[leader], record.deal)
            for record, each in zip(results, leaders, strict=True)
            if index < len(each) and (leader := each[index]) is not None
        ]
        held = share_interval([win for win, _ in led], [deal for _, deal in led])
        rounds[index + 1] = {"games": len(led), **columns("leader_wins", held)}
    by_round = table_of(rounds, "round")

    def draw() -> Figure:
        figure = charts.panels(2, horizontal_spacing=0.12)
        estimate, titles = ("leader_wins", "low", "high"), ("round", "its leader wins the game")
        charts.curve(figure, 0, by_round, estimate, titles, share=True, reference=1 / len(results.bots))
        figure.update_yaxes(range=[0, 1.03], col=1)
        shares = (np.bincount(changes) / len(changes)).tolist()
        hover = "%{x} changes: %{y:.1%}<extra></extra>"
        figure.add_bar(y=shares, marker={"color": charts.ORANGE}, hovertemplate=hover, row=1, col=2)
        figure.update_xaxes(title_text="lead changes in a game", dtick=math.ceil(len(shares) / 12), col=2)
        return figure.update_yaxes(title_text="share of games", tickformat=".0%", col=2)

    summary = f"The lead changes {np.mean(changes):.1f} times a game. "
    if not ever_led:
        summary = "In none of these games is anyone ahead before the last round, so there is no lead to lose."
    elif not comebacks:
        summary += "No game has a leader at halfway."
    else:
        summary += (
            f"The halfway leader is overtaken in {percent(*estimates['comebacks from halfway'])} of the "
            f"{counted(len(comebacks), 'game')} with one."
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

    def draw() -> Figure:
        figure = charts.panels()
        titles = ("a player's turn", "ways to play the turn")
        charts.curve(figure, 0, table, ("ways", "low", "high"), titles)
        return figure.update_yaxes(rangemode="tozero")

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
    return sum(a != b for a, b in pairwise(leader for leader in leaders if leader is not None))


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
