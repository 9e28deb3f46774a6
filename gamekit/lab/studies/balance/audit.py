"""The audit: a verdict on every card of a deck, from one experiment."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Unpack

import pandas as pd

from gamekit.core.errors import InputError, quoted
from gamekit.core.protocol import Bot, Game
from gamekit.core.words import counted, listed
from gamekit.lab.changed_rules import changed_cards
from gamekit.lab.report import Report, columns, kept_in, table_of
from gamekit.lab.running.arms import Arm, alone, best_quick_bot
from gamekit.lab.running.options import Effort, Options, above_zero
from gamekit.lab.running.progress import reporting, telling
from gamekit.lab.running.results import Results
from gamekit.lab.running.simulation import run
from gamekit.lab.studies.balance import advice, layouts
from gamekit.lab.studies.balance.chart import worth_chart
from gamekit.lab.studies.balance.evidence import Evidence
from gamekit.lab.studies.balance.rounds import MOST_CHANCE, Audited, Auditor, watched_chance
from gamekit.lab.studies.balance.verdicts import (
    ALONE,
    FAULTY,
    FEWEST_PEERS,
    NEVER_BUILT,
    ON_RIVALS,
    OR_ITS_PEER,
    VERDICTS,
    Band,
    Findings,
)
from gamekit.lab.studies.blindness import with_blindness_test
from gamekit.lab.studies.cards import card_names

AUDIT_GAMES = 3000
FEW_CARDS_GAMES = 600
SELDOM, ENOUGH_SEATS = 0.01, 100
"""A card is shunned if so many free players, or more, build fewer copies each than this."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AuditReport(Report):
    """A report with a row for each card, from the furthest above its fair band to the furthest below."""

    band: Band
    """The fair band around the median of the whole deck. The table has that of each card's own type."""
    _evidence: Evidence | None = None
    """Its page keeps this, for a later audit to add to."""


def audit(
    game: Game,
    bot: Bot | None = None,
    *,
    rules: Any = None,
    players: int = 2,
    band: float = 2.0,
    by: Literal["score", "margin"] = "score",
    cards: Iterable[str] | None = None,
    only_changes: bool = False,
    add_to: AuditReport | str | os.PathLike[str] | None = None,
    **options: Unpack[Options],
) -> AuditReport:
    """Find the cards of a deck that are too strong or too weak.

    Now and then a player is made to take a card, and a coin says whether it builds or discards it. A card's
    worth is the difference that this makes to the final score. So it does not depend on whether the bot
    likes the card, or on how many copies there are.

    Args:
        game: A game with cards to build, such as `gamekit.fields_of_green`. For `gamekit.sanssouci`, the
            sides of the boards are judged instead.
        bot: Makes every other decision, in all seats. Left out, it is the game's heuristic bot.
        rules: The `Rules` with the deck, if not the standard ones.
        players: How many play each game.
        band: A card is fair if its worth is within so many points of the median card of its type.
        by: "score" is the builder's own. "margin" is its lead over the rivals, which takes about twice the
            games, and is right for cards that harm or help them.
        cards: Judge only the cards with these names, which takes far fewer games.
        only_changes: Judge only the cards that differ from the standard deck, besides any in `cards`.
        add_to: An earlier audit of the same rules, or the page that it wrote. Its games count too.
        **options: As for `simulate`. `games` is for all cards. Left out, it is 3,000 for a deck, 600 for
            a few cards, and 1,000 for boards; an audit of cards then stops early if every verdict is settled.

    Returns:
        A report. Its `table` has, for each card, the `verdict` ("too strong", "too weak", "fair" or
        "unclear"), the `worth` with its 95% interval from `low` to `high`, the fair band from
        `fair_low` to `fair_high`, and the `builds` per game of a player who is free to choose.
        Its `advice` says what to do next.

    >>> from gamekit import fields_of_green
    >>> from gamekit.course import village
    >>> report = audit(fields_of_green, village.shopper, rules=village.RULES, games=20, seed=1)
    >>> report.table.loc["Shed", "verdict"]  # 20 games are far too few
    'unclear'
    """
    arm, judged_by = arm_for(game, bot, players, rules), checked_judging(band, by)
    rules, no_budget = arm.example().rules, options.get("games") is None and options.get("seconds") is None
    if hasattr(rules, "layouts") and not hasattr(rules, "card_names"):
        if cards is not None or only_changes:
            raise InputError(f"{game.TITLE} has no cards to choose from. Its layouts are audited together.")
        if add_to is not None:
            raise InputError("an audit of layouts cannot add to an earlier one. Ask for more games at once.")
        if no_budget:
            options["games"] = layouts.LAYOUT_GAMES
        results = run({"": layouts.with_sides_by_lot(arm)}, **options)[""]
        report = _layouts_report(results, layouts.judge_layouts(results, *judged_by))
        return with_blindness_test(report, [arm], options)
    only, games, watched = _chosen(arm, cards, only_changes), AUDIT_GAMES, None
    if only:
        chance = watched_chance(len(only), len(card_names(arm)))
        games, watched = int(round(FEW_CARDS_GAMES * MOST_CHANCE / chance, -2)), dict.fromkeys(only, chance)
    earlier = None if add_to is None else _evidence_of(add_to)
    effort = Effort.of(options, games)
    with reporting(effort.progress, effort.games) as tick:
        auditor = Auditor(*judged_by, tick, only, telling(effort.progress), until_settled=no_budget)
        report = audit_report(auditor.audit(arm, effort, watched, earlier))
    return with_blindness_test(report, [arm], options)


def _evidence_of(earlier: object) -> Evidence:
    """What a report, or its page, has kept of an audit. Raises InputError."""
    if isinstance(earlier, AuditReport) and earlier._evidence:
        return earlier._evidence
    if not isinstance(earlier, str | os.PathLike):
        raise InputError(f"add_to must be an audit of a deck, or its page, not a {type(earlier).__name__}.")
    try:
        return Evidence.from_json(kept_in(Path(earlier).expanduser().read_text("utf-8", "replace")))
    except (OSError, InputError) as error:
        raise InputError(f"cannot add to {earlier}: {getattr(error, 'strerror', error)}") from None


def _chosen(arm: Arm, cards: Iterable[str] | None, only_changes: bool) -> tuple[str, ...]:
    """The cards to judge. Empty for the whole deck."""
    deck = card_names(arm)
    names = [] if cards is None else card_names(arm, cards)
    if only_changes:
        names += [name for name in changed_cards(arm.example().rules) if name not in names]
        if not names:
            raise InputError("no card of this deck differs from the standard one, so there is none to judge.")
    return tuple(names) if len(names) < len(deck) else ()


def arm_for(game: Game, bot: Bot | None, players: int, rules: Any) -> Arm:
    """One bot in every seat: the given one, or else the best quick one that the game has."""
    if bot is not None and type(bot).__name__ == "Rules":
        raise InputError("the second argument is the bot. Give the rules as rules=...")
    return alone(game, best_quick_bot(game) if bot is None else bot, players, rules)


def checked_judging(band: object, by: object) -> tuple[float, bool]:
    """The half width of the fair band, and whether cards are judged by the margin. Raises InputError."""
    if by not in ("score", "margin"):
        raise InputError(f"by must be 'score' or 'margin', not {quoted(by)}.")
    return above_zero("band", band), by == "margin"


def audit_report(audited: Audited) -> AuditReport:
    """The table, chart and summary of an audit that has been played."""
    evidence, (band, found), rules = audited.evidence, audited.findings, audited.results.rules
    rows, shunned = {}, []
    for card, finding in found.items():
        free_seats = evidence.free_seats(card)
        builds = evidence.free_builds[card] / (free_seats or math.nan)
        if builds < SELDOM and free_seats >= ENOUGH_SEATS:
            shunned.append(card)
        rows[card] = {
            "verdict": finding.verdict,
            **columns("worth", finding.worth),
            "fair_low": finding.band.low,
            "fair_high": finding.band.high,
            "early": finding.early,
            "late": finding.late,
            "trials": finding.trials,
            "builds": builds,
            "note": finding.note or (advice.SHUNNED if card in shunned else ""),
            "more_games": advice.more_games(finding, evidence.games),
            **(rules.card_text(card) if hasattr(rules, "card_text") else {}),
        }
    table = table_of(rows, "card").astype({"more_games": "Int64"})
    above = table["worth"] - table["fair_low"].fillna(0)
    table = table.loc[above.sort_values(ascending=False, kind="stable").index]
    finer = {
        card: columns("worth", found[card].strict, "strict_") | {"affordable": found[card].reach.value}
        for card in table.index
    }
    return AuditReport(
        "Audit of the deck",
        _summary(table, audited.findings),
        table,
        {"": audited.results},
        lambda: worth_chart(table, audited.findings),
        significant=bool(table["verdict"].isin(FAULTY).any()),
        details=table_of(finer, "card"),
        advice=(
            *advice.on_faults(table),
            *advice.on_shunned(shunned),
            *advice.on_unclear(table, advice.ADD),
        ),
        key=advice.KEY,
        band=band,
        _evidence=evidence,
        _earlier_games=evidence.games - len(audited.results),
    )


def _layouts_report(results: Results, findings: Findings) -> AuditReport:
    rows = {
        side: {
            "verdict": finding.verdict,
            **columns("worth", finding.worth),
            "trials": finding.trials,
            "more_games": advice.more_games(finding, len(results)),
        }
        for side, finding in findings.cards.items()
    }
    table = table_of(rows, "layout").astype({"more_games": "Int64"}).sort_values("worth", ascending=False)
    sides = table.groupby("verdict").groups
    said = [f"{verdict.capitalize()}: {listed(sides[verdict])}." for verdict in VERDICTS if verdict in sides]
    if math.isnan(findings.band.low):
        said = ["No side was played often enough to measure its worth. Play more games."]
    else:
        said.append(
            f"Fair is within {findings.band.high:g} points of the median side. Boards and sides were dealt "
            "at random, so a difference beyond chance is caused by the layout."
        )
    faulty = bool(table["verdict"].isin(FAULTY).any())
    mend = (
        "Move, add or remove printed spaces on the faulty sides, and audit again. Mend a strong side first: "
        "players choose their side, and so can avoid a weak one."
    )
    afresh = f"A run starts afresh, so ask for the {len(results):,} of this one too."
    return AuditReport(
        "Audit of the layouts",
        " ".join(said),
        table,
        {"": results},
        lambda: worth_chart(table, findings),
        significant=faulty,
        advice=(*[mend] * faulty, *advice.on_unclear(table, afresh)),
        key=layouts.KEY,
        band=findings.band,
    )


def _summary(table: pd.DataFrame, findings: Findings) -> str:
    def named(rows: pd.DataFrame) -> str:
        names = []
        for card, worth, note in rows[["worth", "note"]].itertuples():
            why = {NEVER_BUILT: note, OR_ITS_PEER: f"{worth:+z.1f}, {note}"}.get(note, f"{worth:+z.1f}")
            names.append(f"{card} ({why})")
        return listed(names)

    strong, weak, fair, unclear = (table[table["verdict"] == verdict] for verdict in VERDICTS)
    said = [f"Too strong: {named(strong)}."] if len(strong) else []
    said += [f"Too weak: {named(weak[::-1])}."] if len(weak) else []
    if math.isnan(findings.band.low):
        return " ".join([*said, "No card had enough trials to measure its worth. Play more games."])
    said = said or ["No card is shown to be too strong or too weak."]
    said.append(f"Of {counted(len(table), 'card')}, fair: {len(fair)}; unclear: {len(unclear)}.")
    suspects = unclear[(unclear["low"] > unclear["fair_high"]) | (unclear["high"] < unclear["fair_low"])]
    if len(suspects):
        said.append(f"Suspect, but not proved among so many cards: {named(suspects)}.")
    rivals = unclear[unclear["note"] == ON_RIVALS]
    if len(rivals):
        said.append(f"Audit by the margin to judge what changes the rivals' scores: {named(rivals)}.")
    lonely = unclear[unclear["note"] == ALONE]
    if len(lonely):
        said.append(
            f"A type needs {FEWEST_PEERS} designs to compare, so only a gross fault shows in {named(lonely)}."
        )
    bands = findings.bands
    fair_for = [
        f"{band.low:z.1f} to {band.high:z.1f}" + (f" ({peers or 'the rest'})" if any(bands) else "")
        for peers, band in bands.items()
    ]
    said.append(
        "Worth is the points gained by building a card instead of discarding it, as this bot goes on to "
        f"play. Fair is around the median card{' of its type' if any(bands) else ''}: {listed(fair_for)}."
    )
    return " ".join(said)
