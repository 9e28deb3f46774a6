"""Whether a study's bot plays for its house rules. If not, the study measures the bot and not the rule."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean, median
from typing import Any, TypeVar

from gamekit.core.house_rules import HouseRule
from gamekit.core.protocol import Action, Bot
from gamekit.lab.changed_rules import some_of
from gamekit.lab.intervals import CONFIDENCE, is_beyond_chance
from gamekit.lab.report import Report
from gamekit.lab.running.arms import Arm
from gamekit.lab.running.results import Results
from gamekit.lab.running.simulation import run

FEWEST_GAMES, MOST_GAMES = 20, 60
AWARE, IGNORING = "aware", "ignoring"
CHECK = "If people can plan for it, these figures miss that. Check with a bot of your own that aims for it."

R = TypeVar("R", bound=Report)


def _ignoring(bot: Bot, view: Any, rng: Random) -> Action | str:
    """Play as the bot would by the printed rules, unless a house rule forbids that."""
    answer = bot(view.without_house_rules(), rng)
    return answer if str(answer) in map(str, view.legal_actions()) else bot(view, rng)


def with_blindness_test(report: R, arms: Iterable[Arm], options: Mapping[str, Any]) -> R:
    """The report, with advice on each house rule that a player could plan for. A plain ban needs none.

    The first bot of the last arm that has the rule plays against a copy of itself that ignores house rules.
    """
    played = next(iter(report.results.values()))
    last_arm = {rule.name: arm for arm in arms for rule in _to_plan_for(arm)}
    if not last_arm:
        return report
    if played.stopped or options.get("seconds") or len(played) < FEWEST_GAMES:
        untested = (
            f"Whether the bot plays for {some_of([*map(repr, last_arm)])} was not tested. That takes a "
            f"finished run of {FEWEST_GAMES} games or more, without a time limit."
        )
        return replace(report, advice=(*report.advice, untested))
    advice, games = list(report.advice), min(MOST_GAMES, len(played))
    for arm in {id(arm): arm for arm in last_arm.values()}.values():
        bot, *others = arm.bots.values()
        bots: dict[str, Bot] = {AWARE: bot, IGNORING: partial(_ignoring, bot)}
        bots |= {str(seat): other for seat, other in enumerate(others[1:])}
        duel = run(
            {"": replace(arm, bots=bots, rotate=True, same_luck=True)},
            games=games - games % len(bots),
            seed=played.seed,
            n_jobs=options.get("n_jobs"),
            progress=options.get("progress", True) is True,
        )[""]
        advice += [_finding(rule, duel) for rule in _to_plan_for(arm) if last_arm[rule.name] is arm]
    return replace(report, advice=tuple(advice))


def _to_plan_for(arm: Arm) -> list[HouseRule]:
    rules = getattr(arm.rules, "house_rules", ())
    return [
        rule
        for rule in rules
        if rule.points or rule.offers or rule.ends or (rule.gives and rule.at != "start")
    ]


def _finding(rule: HouseRule, duel: Results) -> str:
    """A rule that gives points is measured by those, and any other by the whole score."""

    def points(name: str) -> list[int]:
        seats = [(record, record.bots.index(name)) for record in duel]
        if rule.points:
            return [record.categories[seat][rule.name] for record, seat in seats]
        return [record.scores[seat] for record, seat in seats]

    aware, ignoring = points(AWARE), points(IGNORING)
    gains = [own - other for own, other in zip(aware, ignoring, strict=True)]
    by_the_rule = " by the rule" if rule.points else ""
    figures = (
        f"In {len(duel)} further games, it scored {fmean(aware):.1f} a game{by_the_rule}, "
        f"and a copy of it that ignores house rules {fmean(ignoring):.1f}."
    )
    if sum(gains) <= 0 or not is_beyond_chance(gains, [record.deal for record in duel], CONFIDENCE):
        return f"The bot seems blind to {rule.name!r}. {figures} {CHECK}"
    if rule.points and median(gains) <= 0:
        return f"The bot plays for {rule.name!r}, but mostly fails to earn it. {figures} {CHECK}"
    return f"The bot plays for {rule.name!r}. {figures}"
