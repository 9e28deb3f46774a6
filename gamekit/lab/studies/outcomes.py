"""Who wins, from which seat, and with which points."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import pandas as pd

from gamekit.core.errors import InputError
from gamekit.lab import charts
from gamekit.lab.intervals import among, mean_interval, percent, share_interval
from gamekit.lab.report import Report, columns, table_of, win_rate_of, with_games
from gamekit.lab.running.results import Results

SCORE = ("score", "score_low", "score_high")


def win_rates(results: Results) -> Report:
    """A report on some games: each bot's share of the wins and its mean score, with 95% intervals.

    >>> from gamekit import bots, sanssouci, simulate
    >>> report = win_rates(simulate(sanssouci, [bots.greedy_bot, bots.random_bot], games=2, seed=1))
    >>> report.table["win_rate"].to_dict(), report.significant  # two games prove nothing
    ({'greedy_bot': 1.0, 'random_bot': 0.0}, False)
    """
    table, clear = _against_even_share(with_games(results), "bot", results.bots)
    best = table["win_rate"].idxmax()
    summary = f"{best} wins {percent(*win_rate_of(table, best))}. " + (
        "The bots differ by more than chance explains."
        if clear
        else "That is within chance of an even share: these games do not tell the bots apart."
    )
    return _report("Win rates", summary, table, results, clear)


def seat_advantage(results: Results) -> Report:
    """Each seat's share of the wins. A fair game is called unfair in at most 5% of such tests."""
    seats = range(len(with_games(results).bots))
    table, clear = _against_even_share(results, "seat", seats)
    best = table["win_rate"].idxmax()
    summary = (
        f"Seat {best} wins {percent(*win_rate_of(table, best))}, where a fair share is {1 / len(seats):.0%}. "
    ) + (
        "The seats differ by more than chance explains."
        if clear
        else "These games show no seat advantage, though one within the intervals may remain."
    )
    return _report("Seat advantage", summary, table, results, clear)


def score_sources(results: Results) -> Report:
    """Mean points by category of the score sheet. `details` has them for each bot."""
    frame = with_games(results).to_frame()
    points = pd.DataFrame([sheet for record in results for sheet in record.categories]).fillna(0)
    won = frame["win"] > 0
    rows = {
        category: {
            **columns("points", mean_interval(values, frame["deal"])),
            "share": values.sum() / (frame["score"].sum() or float("nan")),
            "winners": values[won].mean(),
            "others": values[~won].mean(),
        }
        for category, values in points.items()
    }
    if not rows:
        raise InputError("nobody scored in these games.")
    table = table_of(rows, "category").sort_values("points", ascending=False, kind="stable")
    by_bot = points.groupby(frame["bot"]).mean().T.loc[table.index, list(results.bots)]
    edge = (table["winners"] - table["others"]).fillna(0)
    summary = (
        f"The largest source in these games is {table.index[0]}, with {table['points'].iloc[0]:.1f} of "
        f"{frame['score'].mean():.1f} points."
    )
    if edge.max() > 0:
        summary += f" Their winners gained most on the others in {edge.idxmax()}: {edge.max():.1f} points."

    means = charts.Dots(table, ("points", "low", "high"), "points per player", reference=0)
    draw = partial(charts.by_row, table.index, means, charts.Bars(edge, "winners' points less the others'"))
    return Report("Where points come from", summary, table, {"": results}, draw, ("share",), details=by_bot)


def standing(rows: pd.DataFrame, measure: str = "score") -> dict[str, Any]:
    """The wins and the mean score, or "margin", of some rows of `Results.to_frame()`, as a row of a table."""
    return {
        "games": len(rows),
        **columns("win_rate", share_interval(rows["win"], rows["deal"])),
        **columns(measure, mean_interval(rows[measure], rows["deal"]), f"{measure}_"),
    }


def _against_even_share(results: Results, by: str, keys: Sequence[Hashable]) -> tuple[pd.DataFrame, bool]:
    """The standing of each bot or seat, and whether any is clearly off an even share."""
    frame = results.to_frame()
    groups = {key: frame[frame[by] == key] for key in keys}
    # With two, one's wins are the other's losses: a single comparison.
    confidence = among(1 if len(keys) == 2 else len(keys))
    clear = any(
        share_interval(rows["win"], rows["deal"], confidence).excludes(1 / len(keys))
        for rows in groups.values()
    )
    return table_of({key: standing(rows) for key, rows in groups.items()}, by), clear


def _report(title: str, summary: str, table: pd.DataFrame, results: Results, clear: bool) -> Report:
    names = [f"seat {key}" if table.index.name == "seat" else key for key in table.index]
    axis, even = "win rate, with its 95% interval", 1 / len(table)
    wins = charts.Dots(table, charts.WIN_RATE, axis, share=True, reference=even, span=charts.NONE_TO_ALL)
    draw = partial(charts.by_row, names, wins, charts.Dots(table, SCORE, "mean score", colour=charts.ORANGE))
    return Report(title, summary, table, {"": results}, draw, charts.WIN_RATE, clear)
