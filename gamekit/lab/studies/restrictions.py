"""Restricted play: what a bot loses when it must do without something that its rivals may use."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Unpack

import numpy as np
import pandas as pd

from gamekit.core.chance import stream
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.protocol import Bot, Game, State
from gamekit.lab import charts
from gamekit.lab.changed_rules import some_of
from gamekit.lab.intervals import among, is_beyond_chance, mean_interval, share_interval
from gamekit.lab.report import Report, columns, table_of
from gamekit.lab.running.arms import Arm, alone, distinct
from gamekit.lab.running.handicaps import barred
from gamekit.lab.running.options import Options
from gamekit.lab.running.results import Results
from gamekit.lab.running.simulation import run
from gamekit.lab.running.trials import BUILD

BARRED = "barred"
WORTH = ("worth", "worth_low", "worth_high")
SCOUTING_GAMES = 200


def restricted_play(
    game: Game,
    bot: Bot,
    labels: Iterable[str | Sequence[str]],
    *,
    players: int = 2,
    rules: Any = None,
    **options: Unpack[Options],
) -> Report:
    """For each label, or tuple of labels, one bot that is barred from it plays free copies of itself.

    `worth` is the points by which it then trails them, `win_rate` what it still wins. `uses` is how often a
    free bot does it in a game, and `forced` how often the barred one had no other way.
    """
    bars = [
        (each,) if isinstance(each, str) else tuple(distinct("a group of labels", each))
        for each in distinct("labels", [labels] if isinstance(labels, str) else labels)
    ]
    by_name = {" + ".join(map(str, bar)): bar for bar in bars}
    free = alone(game, bot, players, rules)
    arms = {name: one_barred(free, bar) for name, bar in by_name.items()}
    _check_labels(free.example(), [label for bar in bars for label in bar])
    played = run(arms, **options)
    rows = {name: cost_of_bar(played[name], bar, len(bars)) for name, bar in by_name.items()}
    table = table_of(rows, "without").sort_values("worth", ascending=False, kind="stable")
    lost = charts.Dots(table, WORTH, "points lost", reference=0)
    title = "win rate against free copies"
    wins = charts.Dots(table, charts.WIN_RATE, title, share=True, reference=1 / players)
    draw = partial(charts.by_row, [f"without {name}" for name in table.index], lost, wins)
    summary = costliest("Doing without", table)
    leaky = list(table.index[table["forced"] > table["uses"] / 10])
    if leaky:
        summary += f" The barred bot often had no way around {some_of(leaky)}, so that cost is understated."
    significant = bool(table["clear"].any())
    return Report("Restricted play", summary, table, played, draw, charts.WIN_RATE, significant)


def one_barred(free: Arm, labels: Sequence[str]) -> Arm:
    """The same players, of which the first may take no action with these labels.

    If the bar changes nothing, the bots tie exactly over each deal. So no control games are needed.
    """
    bot, *others = free.bots.values()
    bots = {BARRED: barred(bot, *labels)} | {f"free {number}": each for number, each in enumerate(others, 1)}
    return Arm(free.game, bots, free.rules, same_luck=True)


def cost_of_bar(results: Results, labels: Sequence[str], comparisons: int) -> dict[str, Any]:
    """A table's row for the games of `one_barred`, as one of several comparisons."""
    frame = results.to_frame()
    of_each_seat = (counts for record in results for counts in record.labels)
    frame["uses"] = [sum(counts[label] for label in labels) for counts in of_each_seat]
    # A deal that was played from some seats only would add its luck to the bar's effect.
    whole_deals = len(results) // len(results.bots)
    frame = frame[frame["deal"] < max(1, whole_deals)]
    rows, free = frame[frame["bot"] == BARRED], frame[frame["bot"] != BARRED]
    return {
        **columns("worth", mean_interval(-rows["margin"], rows["deal"]), "worth_"),
        "clear": is_beyond_chance(rows["margin"], rows["deal"], among(comparisons)),
        **columns("win_rate", share_interval(rows["win"], rows["deal"])),
        "uses": free["uses"].mean(),
        "forced": rows["uses"].mean(),
    }


def points_lost(table: pd.DataFrame) -> str:
    """The worth in a table's first row, with its interval, for a sentence."""
    worth, low, high = table[list(WORTH)].iloc[0]
    return f"{worth:z.1f} points" + ("" if np.isnan(low) else f" (95% interval {low:z.1f} to {high:z.1f})")


def costliest(bar: str, table: pd.DataFrame) -> str:
    """Sentences on a table that is sorted by worth. They also explain the chart's colours."""
    clear, first = int(table["clear"].sum()), f"{bar} {table.index[0]}"
    if len(table) == 1:
        chance = "That is more than chance explains." if clear else "Chance could explain that."
        return f"{first} costs {points_lost(table)}. {chance}"
    if table["worth_low"].iloc[0] > table["worth_high"].fillna(table["worth"]).iloc[1:].max():
        top = f"{first} costs most: {points_lost(table)}."
    else:
        top = f"{first} costs {points_lost(table)}. None measures more, but the order is uncertain."
    beyond = f"{clear} of them {'is' if clear == 1 else 'are'} beyond chance (blue)."
    return f"{top} Allowing for {len(table)} comparisons, {beyond if clear else 'none is beyond chance.'}"


def _check_labels(example: State, labels: Sequence[str]) -> None:
    """A misspelt label would bar nothing and seem to be worth nothing, so look for each in random games."""
    # Random play may never afford a dear card.
    cards = example.rules.card_names() if hasattr(example.rules, "card_names") else ()
    seen = dict.fromkeys(f"{BUILD} {card}" for card in cards)
    for seed in range(SCOUTING_GAMES):
        state, rng = example.game.new_game(example.players, seed, example.rules), stream(seed, "scout")
        while not state.is_over:
            actions = state.legal_actions()
            seen |= dict.fromkeys(label for action in actions for label in state.labels(action))
            state = state.apply(rng.choice(actions))
        if all(label in seen for label in labels):
            return
    general = ", ".join(sorted(label for label in seen if " " not in label))
    raise InputError(
        *(
            f"no action in {SCOUTING_GAMES} random games has the label {quoted(label)}."
            f"{did_you_mean(label, seen)} The general labels are: {general}."
            for label in labels
            if label not in seen
        )
    )
