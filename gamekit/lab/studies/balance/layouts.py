"""The audit of a game's boards: what each side of each board does to its owner's score."""

import math
from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean, stdev

import numpy as np

from gamekit.core.protocol import Action, Bot, View
from gamekit.lab.running.arms import Arm
from gamekit.lab.running.results import Results
from gamekit.lab.studies.balance import advice
from gamekit.lab.studies.balance.effects import FEWEST_TOSSES, Effects
from gamekit.lab.studies.balance.verdicts import Findings, against_medians

LAYOUT_GAMES = 1000
LABEL = "garden"
"""Sanssouci labels the choice of a side "garden Board A"."""

KEY = {
    "verdict": advice.KEY["verdict"],
    "worth, low, high": "The points that this side gives above the median side, with a 95% interval.",
    "trials": "The games in which somebody had it.",
    "more_games": "For an unclear side, about how many more games would settle it.",
}


def _side_by_lot(bot: Bot, view: View, rng: Random) -> Action | str:
    """Play as the bot does, but draw lots for the side. Boards are dealt at random anyway."""
    sides = [action for action in view.legal_actions() if str(action).startswith(f"{LABEL} ")]
    return rng.choice(sides) if sides else bot(view, rng)


def with_sides_by_lot(arm: Arm) -> Arm:
    """The same players, with no say in their layouts. So a difference in score is caused by the layout."""
    return replace(arm, bots={name: partial(_side_by_lot, bot) for name, bot in arm.bots.items()})


def judge_layouts(results: Results, tolerance: float, by_margin: bool) -> Findings:
    """Judge each side against a band of `tolerance` points around the median side."""
    outcomes: dict[str, list[float]] = {f"{each.board} {each.side}": [] for each in results.rules.layouts}
    for record in results:
        seats = list(zip(record.labels, record.margins if by_margin else record.scores, strict=True))
        for name, values in outcomes.items():
            owners = [outcome for labels, outcome in seats if labels[f"{LABEL} {name}"]]
            if owners:  # Two owners in one game share their luck, and so count once.
                values.append(fmean(owners))
    means, errors, freedom = np.array([_measured(values) for values in outcomes.values()]).T
    if not np.isnan(means).all():
        means = means - np.nanmedian(means)
    found, band = against_medians(Effects(means, errors, freedom), [""] * len(means), tolerance, len(means))
    sides = zip(outcomes.items(), found, strict=True)
    return Findings(band, {name: finding._replace(trials=len(values)) for (name, values), finding in sides})


def _measured(values: list[float]) -> tuple[float, float, float]:
    """The mean, its standard error, and the degrees of freedom."""
    if len(values) < FEWEST_TOSSES:
        return math.nan, math.nan, math.nan
    return fmean(values), stdev(values) / math.sqrt(len(values)), len(values) - 1
