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
from gamekit.lab.intervals import among
from gamekit.lab.report import Report, columns, table_of
from gamekit.lab.running.arms import Arm, Bots, alone, distinct, named
from gamekit.lab.running.options import Options
from gamekit.lab.running.results import Results
from gamekit.lab.running.simulation import run
from gamekit.lab.studies.blindness import with_blindness_test
from gamekit.lab.studies.measures import Measure, Measured, Measures, chosen

CHANGE, MEAN = ("change", "low", "high"), ("mean", "low", "high")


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
    arms = {"before": _arm(game, bots, players, before), "after": _arm(game, bots, players, after)}
    report = comparison_report(chosen(measures, not callable(bots)), run(arms, **options))
    return with_blindness_test(report, arms.values(), options)


def comparison_report(wanted: dict[str, Measure], played: dict[Any, Results]) -> Report:
    """The report of `compare_rules`, from the games of its two arms."""
    found = {name: Measured(name, measure, list(played.values())) for name, measure in wanted.items()}
    rows, moved = {}, []
    for name, each in found.items():
        before, after = each.means
        clear = each.differ(0, 1, among(len(wanted)))
        rows[name] = {
            "before": before,
            "after": after,
            **columns("change", each.change(0, 1)),
            "clear": clear,
        }
        if clear:
            moved.append(f"{name} goes from {each.amount(0)} to {each.amount(1)}")
    table = table_of(rows, "measure")

    def draw() -> Figure:
        plots = []
        for name, each in found.items():
            row = table.loc[[name]]
            reach = 1.2 * (row[list(CHANGE)].iloc[0].abs().max() or 1)
            title = f"<b>{charts.short(name)}</b><br>{each.amount(0)} → {each.amount(1)}"
            dots = charts.Dots(row, CHANGE, "change", each.is_share, reference=0, span=(-reach, reach))
            plots.append((title, dots))
        return charts.small_multiples(plots, 150).update_yaxes(visible=False).update_layout(margin={"l": 30})

    summary = f"From the old rules to the new, {_verdict(moved, len(rows), played)}"
    shares = tuple(name for name in found if found[name].is_share)
    return Report("What the new rules change", summary, table, played, draw, shares, bool(moved))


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
    base, arms = _arm(game, bots, players, rules).example().rules, {}
    name = "value" if callable(setting) else checked_setting(base, setting)
    for value in distinct("values", values):
        varied = setting(value) if callable(setting) else dataclasses.replace(base, **{name: value})
        # As a table's index can hold it: None would turn into NaN there, and a tuple into levels.
        key = value if isinstance(value, Real | str) else str(value)
        arms[key] = _arm(game, bots, players, varied)
    report = sweep_report(name, chosen(measures, not callable(bots)), run(arms, **options))
    return with_blindness_test(report, arms.values(), options)


def sweep_report(name: str, wanted: dict[str, Measure], played: dict[Any, Results]) -> Report:
    """The report of `sweep`, from the games for each value of the setting with this name."""
    found = {title: Measured(title, measure, list(played.values())) for title, measure in wanted.items()}
    values, pairs = list(played), list(combinations(range(len(played)), 2))
    comparisons = len(wanted) * len(pairs)
    tables, plots, moved = {}, [], []
    for title, each in found.items():
        rows = [columns("mean", each.interval(arm)) for arm in range(len(values))]
        tables[title] = pd.DataFrame(rows, index=pd.Index(values, name=name))
        plots.append((f"<b>{charts.short(title)}</b>", charts.Curve(tables[title], MEAN, "", each.is_share)))
        gaps = {(a, b): abs(rows[a]["mean"] - rows[b]["mean"]) for a, b in pairs}
        clear = [pair for pair in pairs if each.differ(*pair, among(comparisons))]
        if clear:
            # Of equal gaps, the one that spans most of the sweep.
            a, b = max(clear, key=lambda pair: (gaps[pair], pair[1] - pair[0]))
            start, end = each.amount(a), each.amount(b)
            if b - a < len(values) - 1:
                start, end = f"{start} at {values[a]}", f"{end} at {values[b]}"
            moved.append(f"{title} goes from {start} to {end}")
    if not pairs:
        summary = f"With {name} at {values[0]} alone, there is nothing to compare."
    else:
        summary = f"As {name} goes from {values[0]} to {values[-1]}, {_verdict(moved, comparisons, played)}"
    table, draw = pd.concat(tables, names=["measure"]), partial(charts.small_multiples, plots, 230)
    shares = tuple(title for title in found if found[title].is_share)
    return Report(f"Sweep over {name}", summary, table, played, draw, shares, bool(moved) if pairs else None)


def _verdict(moved: list[str], comparisons: int, played: dict[Any, Results]) -> str:
    allowing = f", allowing for {comparisons} comparisons" if comparisons > 1 else ""
    if moved:
        return f"{'; '.join(moved)}. That is beyond chance{allowing}."
    last_game = next(iter(played.values()))[-1]
    deals = counted(last_game.deal + 1, "deal")
    return f"no change shows beyond chance in {deals}{allowing}. More games may find one."


def _arm(game: Game, bots: Bot | Bots, players: int, rules: Any) -> Arm:
    return alone(game, bots, players, rules) if callable(bots) else Arm(game, named(bots), rules)


def checked_setting(rules: Any, setting: str) -> str:
    """The name of a setting itself. Raises InputError if these Rules have no such one."""
    names = [field.name for field in dataclasses.fields(rules) if field.init]
    if setting not in names:
        raise InputError(
            f"these Rules have no setting {quoted(setting)}.{did_you_mean(str(setting), names)} "
            f"They have {', '.join(names)}."
        )
    return setting
