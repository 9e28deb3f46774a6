"""What a change of rules does: two Rules side by side, or one value swept over a range."""

import dataclasses
from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any, Unpack

import pandas as pd
from plotly.graph_objects import Figure

from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.protocol import Bot, Game
from gamekit.lab import charts
from gamekit.lab.intervals import (
    CONFIDENCE,
    Estimate,
    among,
    mean_interval,
    share_change_interval,
    share_interval,
)
from gamekit.lab.report import Report, columns, table_of
from gamekit.lab.running.lineups import Bots, Lineup, alone, listed, named
from gamekit.lab.running.results import Results
from gamekit.lab.running.simulation import Options, run
from gamekit.lab.studies.measures import Measured, Measures, chosen, measured
from gamekit.lab.studies.restrictions import by_clarity


def compare_rules(
    game: Game,
    before: Any,
    after: Any,
    bots: Bot | Bots,
    *,
    measures: Measures | None = None,
    players: int = 2,
    **options: Unpack[Options],
) -> Report:
    """Play the same deals under two Rules, and measure the change deal by deal.

    bots: one bot for all `players`, or a list or dict as for `simulate`.
    measures: names of standard measures, or a dict of your own functions of a GameRecord.
    """
    arms = {"before": _lineup(game, bots, players, before), "after": _lineup(game, bots, players, after)}
    wanted = chosen(measures, not callable(bots))
    played = run(arms, **options)
    deals = _deals(played["before"])
    rows, shares = {}, []
    for name, measure in wanted.items():
        old, new = (measured(results, name, measure) for results in played.values())
        rows[name] = {
            "before": old.values.mean(),
            "after": new.values.mean(),
            **columns("change", _change(old, new, deals, CONFIDENCE)),
            "clear": _change(old, new, deals, among(len(wanted))).excludes(0),
        }
        shares += [name] if old.is_share and new.is_share else []
    table = table_of(rows, "measure")

    def amount(name: str, column: str) -> str:
        return _amount(rows[name][column], name in shares)

    def draw() -> Figure:
        titles = [
            f"<b>{charts.short(name)}</b>: {amount(name, 'before')} → {amount(name, 'after')}"
            for name in rows
        ]
        figure = charts.small_multiples(titles, 140)
        for panel, name in enumerate(rows):
            one, estimate = table.loc[[name]], ("change", "low", "high")
            charts.dots(
                figure,
                panel,
                one,
                estimate,
                "change",
                share=name in shares,
                reference=0,
                colour=by_clarity(one),
            )
            reach = 1.2 * (one[list(estimate)].iloc[0].abs().max() or 1)
            figure.update_xaxes(range=[-reach, reach], **charts.at(figure, panel))
        return figure.update_yaxes(visible=False).update_layout(margin={"l": 30})

    moved = [
        f"{name} goes from {amount(name, 'before')} to {amount(name, 'after')}"
        for name in rows
        if rows[name]["clear"]
    ]
    summary = f"From the old rules to the new, {_verdict(moved, len(rows))}"
    return Report("What the new rules change", summary, table, played, draw, tuple(shares), bool(moved))


def sweep(
    game: Game,
    setting: str | Callable[[Any], Any],
    values: Iterable[Any],
    bots: Bot | Bots,
    *,
    measures: Measures | None = None,
    players: int = 2,
    rules: Any = None,
    **options: Unpack[Options],
) -> Report:
    """Play the same deals for each value of one setting. The table has a row per measure and value.

    setting: the name of a field of `rules`, or a function from a value to Rules.
    `bots` and `measures` are as in `compare_rules`. The verdict compares the first value with the last.
    """
    base = _lineup(game, bots, players, rules).example().rules
    name = setting if isinstance(setting, str) else "value"
    rules_for = _setter(base, setting)
    arms = {_key(value): _lineup(game, bots, players, rules_for(value)) for value in listed("values", values)}
    wanted = chosen(measures, not callable(bots))
    played = run(arms, **options)
    deals = _deals(next(iter(played.values())))
    curves, shares, moved = {}, [], []
    for title, measure in wanted.items():
        found = [measured(results, title, measure) for results in played.values()]
        shares += [title] if all(each.is_share for each in found) else []
        interval = share_interval if title in shares else mean_interval
        rows = [columns("mean", interval(each.values, deals)) for each in found]
        curves[title] = pd.DataFrame(rows, index=pd.Index(list(played), name=name))
        if _change(found[0], found[-1], deals, among(len(wanted))).excludes(0):
            start, end = (_amount(each.values.mean(), title in shares) for each in (found[0], found[-1]))
            moved.append(f"{title} goes from {start} to {end}")
    table = pd.concat(curves, names=["measure"])

    def draw() -> Figure:
        figure = charts.small_multiples([f"<b>{charts.short(title)}</b>" for title in curves], 250)
        for panel, (title, rows) in enumerate(curves.items()):
            charts.curve(figure, panel, rows, ("mean", "low", "high"), (name, ""), share=title in shares)
        return figure

    first, last = table.index[0][1], table.index[-1][1]
    summary = f"As {name} goes from {first} to {last}, {_verdict(moved, len(wanted))}"
    return Report(f"Sweep over {name}", summary, table, played, draw, tuple(shares), bool(moved))


def _verdict(moved: list[str], measures: int) -> str:
    allowing = f", allowing for {measures} comparisons" if measures > 1 else ""
    if moved:
        return f"{'; '.join(moved)}. That is beyond chance{allowing}."
    return f"nothing changes beyond chance{allowing}. A change within the intervals may remain."


def _amount(value: float, share: bool) -> str:
    return f"{value:.0%}" if share else f"{value:.2f}"


def _lineup(game: Game, bots: Bot | Bots, players: int, rules: Any) -> Lineup:
    return alone(game, bots, players, rules) if callable(bots) else Lineup(game, named(bots), rules)


def _deals(results: Results) -> list[int]:
    return [record.deal for record in results]


def _change(old: Measured, new: Measured, deals: list[int], confidence: float) -> Estimate:
    interval = share_change_interval if old.is_share and new.is_share else mean_interval
    return interval(new.values - old.values, deals, confidence)


def _setter(rules: Any, setting: str | Callable[[Any], Any]) -> Callable[[Any], Any]:
    if callable(setting):
        return setting
    names = [field.name for field in dataclasses.fields(rules) if field.init]
    if setting not in names:
        raise InputError(
            f"these Rules have no setting {quoted(setting)}.{did_you_mean(str(setting), names)} "
            f"They have {', '.join(names)}."
        )
    return lambda value: dataclasses.replace(rules, **{setting: value})


def _key(value: object) -> object:
    """A value as a table's index can hold it: None would turn into NaN there, and a tuple into levels."""
    return value if isinstance(value, Real | str) else str(value)
