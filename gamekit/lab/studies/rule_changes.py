"""What a change of rules does: two Rules side by side, or one value swept over a range."""

import dataclasses
from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations
from numbers import Real
from typing import Any, Unpack

import pandas as pd
from plotly.graph_objects import Figure

from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.protocol import Bot, Game
from gamekit.core.words import counted
from gamekit.lab import charts
from gamekit.lab.intervals import (
    CONFIDENCE,
    Estimate,
    among,
    is_beyond_chance,
    mean_interval,
    share_change_interval,
    share_interval,
)
from gamekit.lab.report import Report, columns, table_of
from gamekit.lab.running.lineups import Bots, Lineup, alone, listed, named
from gamekit.lab.running.options import Options
from gamekit.lab.running.results import Results
from gamekit.lab.running.simulation import run
from gamekit.lab.studies.blindness import with_blindness_test
from gamekit.lab.studies.measures import Measure, Measured, Measures, chosen, measured
from gamekit.lab.studies.restrictions import by_clarity
from gamekit.lab.studies.stepwise import Study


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

    Args:
        game: A game's package.
        before: The old `Rules`.
        after: The new ones.
        bots: One bot for all `players`, or a list or dict as for `simulate`.
        measures: Names of standard measures, or a dict of your own functions of a GameRecord.
        players: How many seats a single bot takes.
        **options: As for `simulate`; `games` are played under each of the two.

    Returns:
        A report with a row for each measure.

    >>> from gamekit import bots, sanssouci
    >>> old, new = sanssouci.Rules(), sanssouci.Rules(hand_size=3)
    >>> compare_rules(sanssouci, old, new, bots.random_bot, games=2, seed=1).changed_rules
    'For after: hand_size=3. Otherwise standard rules.'
    """
    study = plan_comparison(game, before, after, bots, measures=measures, players=players)
    return with_blindness_test(study.report(run(study.arms, **options)), study.arms.values(), options)


def plan_comparison(
    game: Game,
    before: Any,
    after: Any,
    bots: Bot | Bots,
    *,
    measures: Measures | None = None,
    players: int = 2,
) -> Study:
    """`compare_rules` before any game is played, for `Stepwise`."""
    arms = {"before": _lineup(game, bots, players, before), "after": _lineup(game, bots, players, after)}
    return Study(arms, partial(_comparison, chosen(measures, not callable(bots))))


def _comparison(wanted: dict[str, Measure], played: dict[Any, Results]) -> Report:
    deals = _deals(played["before"])
    rows, shares = {}, []
    for name, measure in wanted.items():
        old, new = (measured(results, name, measure) for results in played.values())
        rows[name] = {
            "before": old.values.mean(),
            "after": new.values.mean(),
            **columns("change", _change(old, new, deals, CONFIDENCE)),
            "clear": _differ(old, new, deals, among(len(wanted))),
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
    summary = f"From the old rules to the new, {_verdict(moved, len(rows), deals)}"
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

    Args:
        game: A game's package.
        setting: The name of a field of `rules`, or a function from a value to Rules.
        values: Those to try. The verdict compares each with every other.
        bots: As for `compare_rules`.
        measures: Likewise.
        players: Likewise.
        rules: The other rules, if not the standard ones.
        **options: As for `simulate`; `games` are played for each value.
    """
    study = plan_sweep(game, setting, values, bots, measures=measures, players=players, rules=rules)
    return with_blindness_test(study.report(run(study.arms, **options)), study.arms.values(), options)


def plan_sweep(
    game: Game,
    setting: str | Callable[[Any], Any],
    values: Iterable[Any],
    bots: Bot | Bots,
    *,
    measures: Measures | None = None,
    players: int = 2,
    rules: Any = None,
) -> Study:
    """`sweep` before any game is played, for `Stepwise`."""
    rules_for = _setter(_lineup(game, bots, players, rules).example().rules, setting)
    arms = {_key(value): _lineup(game, bots, players, rules_for(value)) for value in listed("values", values)}
    name = setting if isinstance(setting, str) else "value"
    return Study(arms, partial(_sweep, name, chosen(measures, not callable(bots))))


def _sweep(name: str, wanted: dict[str, Measure], played: dict[Any, Results]) -> Report:
    values, pairs = list(played), list(combinations(range(len(played)), 2))
    comparisons = len(wanted) * len(pairs)
    deals = _deals(next(iter(played.values())))
    curves, shares, moved = {}, [], []
    for title, measure in wanted.items():
        found = [measured(results, title, measure) for results in played.values()]
        shares += [title] if all(each.is_share for each in found) else []
        interval = share_interval if title in shares else mean_interval
        rows = [columns("mean", interval(each.values, deals)) for each in found]
        curves[title] = pd.DataFrame(rows, index=pd.Index(list(played), name=name))
        means = [row["mean"] for row in rows]
        clear = [(a, b) for a, b in pairs if _differ(found[a], found[b], deals, among(comparisons))]
        if clear:
            # Of equal gaps, the one that spans most of the sweep.
            a, b = max(clear, key=lambda pair: (abs(means[pair[0]] - means[pair[1]]), pair[1] - pair[0]))
            start, end = (_amount(means[each], title in shares) for each in (a, b))
            if b - a < len(values) - 1:
                start, end = f"{start} at {values[a]}", f"{end} at {values[b]}"
            moved.append(f"{title} goes from {start} to {end}")
    table = pd.concat(curves, names=["measure"])

    def draw() -> Figure:
        figure = charts.small_multiples([f"<b>{charts.short(title)}</b>" for title in curves], 250)
        for panel, (title, rows) in enumerate(curves.items()):
            charts.curve(figure, panel, rows, ("mean", "low", "high"), (name, ""), share=title in shares)
        return figure

    if not pairs:
        summary = f"With {name} at {values[0]} alone, there is nothing to compare."
    else:
        summary = f"As {name} goes from {values[0]} to {values[-1]}, {_verdict(moved, comparisons, deals)}"
    significant = bool(moved) if pairs else None
    return Report(f"Sweep over {name}", summary, table, played, draw, tuple(shares), significant)


def _verdict(moved: list[str], comparisons: int, deals: list[int]) -> str:
    allowing = f", allowing for {comparisons} comparisons" if comparisons > 1 else ""
    if moved:
        return f"{'; '.join(moved)}. That is beyond chance{allowing}."
    return (
        f"no change shows beyond chance in {counted(len(set(deals)), 'deal')}{allowing}. "
        "More games may find one."
    )


def _amount(value: float, share: bool) -> str:
    return f"{value:.0%}" if share else f"{value:.2f}"


def _lineup(game: Game, bots: Bot | Bots, players: int, rules: Any) -> Lineup:
    return alone(game, bots, players, rules) if callable(bots) else Lineup(game, named(bots), rules)


def _deals(results: Results) -> list[int]:
    return [record.deal for record in results]


def _change(old: Measured, new: Measured, deals: list[int], confidence: float) -> Estimate:
    interval = share_change_interval if old.is_share and new.is_share else mean_interval
    return interval(new.values - old.values, deals, confidence)


def _differ(old: Measured, new: Measured, deals: list[int], confidence: float) -> bool:
    if old.is_share and new.is_share:
        return _change(old, new, deals, confidence).excludes(0)
    return is_beyond_chance(new.values - old.values, deals, confidence)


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
