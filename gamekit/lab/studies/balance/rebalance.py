"""Better prices for the cards that an audit accuses, confirmed on fresh deals."""

import math
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, Literal, Unpack

import pandas as pd

from gamekit.core.chance import stream
from gamekit.core.errors import InputError
from gamekit.core.protocol import Bot, Game
from gamekit.core.words import counted, listed
from gamekit.lab.changed_rules import rules_in_words, some_of
from gamekit.lab.report import Report, table_of
from gamekit.lab.running.options import Effort, Options
from gamekit.lab.running.progress import reporting
from gamekit.lab.running.results import INTERRUPTED
from gamekit.lab.studies.balance import prices
from gamekit.lab.studies.balance.audit import AuditReport, arm_for, audit_report, checked_judging
from gamekit.lab.studies.balance.chart import WORTH, worth_chart
from gamekit.lab.studies.balance.prices import PriceSearch
from gamekit.lab.studies.balance.rounds import Audited, Auditor, watched_chance
from gamekit.lab.studies.balance.verdicts import FAULTY, UNCLEAR

REBALANCE_GAMES = 6000
SHARES = (0.4, *[0.05] * 5, 0.35)
"""Of the games or the time: the audit, five searches for prices, and the audit that confirms them."""
FEWEST_GAMES = 20
BEFORE, AFTER = "before", "after"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RebalanceReport(Report):
    """A report with a row for each card, the repriced ones first."""

    rules: Any
    """The same rules with the proposed prices."""
    before: AuditReport
    """The audit at the old prices."""
    after: AuditReport | None
    """The audit at the new prices, on fresh deals. None if no card was accused, or after an interrupt."""

    @cached_property
    def changed_rules(self) -> str:
        """A sentence on how the rules with the proposed prices differ from the standard."""
        return rules_in_words({"": self.rules})


def rebalance(
    game: Game,
    bot: Bot | None = None,
    *,
    rules: Any = None,
    players: int = 2,
    band: float = 2.0,
    by: Literal["score", "margin"] = "score",
    **options: Unpack[Options],
) -> RebalanceReport:
    """Audit a deck, search for prices that make its faulty cards fair, and confirm them on fresh deals.

    It takes the arguments of `audit`, but for `cards` and `only_changes`.
    `games` is the most that it plays in all, 6,000 if left out.

    Returns:
        A report whose `rules` have the new prices. In its `table`, a faulty card's `outcome` is "mended",
        "unconfirmed", "not yet mended" or "no price mends". One that is not mended gets the best price found.
    """
    arm, judged_by = arm_for(game, bot, players, rules), checked_judging(band, by)
    effort = Effort.of(options, REBALANCE_GAMES)
    if effort.most < FEWEST_GAMES:
        raise InputError(f"a rebalance needs at least {FEWEST_GAMES} games, and thousands to find anything.")
    base, (auditing, *searching, confirming) = arm.example().rules, _efforts(effort)
    with reporting(effort.progress, effort.games) as tick:
        auditor = Auditor(*judged_by, tick)
        latest = auditor.audit(arm, auditing)
        played = {BEFORE: latest}
        found = latest.findings.cards
        accused = [card for card in found if found[card].verdict in FAULTY]
        searches = {card: PriceSearch(base, card, found[card]) for card in accused}
        for number, stage in enumerate([*searching, confirming], 1):
            changes = {card: each.next_change(stage is confirming) for card, each in searches.items()}
            if not searches or latest.results.stopped == INTERRUPTED:
                break
            chance = watched_chance(len(searches), len(found))
            watched = None if stage is confirming else dict.fromkeys(searches, chance)
            try:
                latest = auditor.audit(replace(arm, rules=_repriced(base, changes)), stage, watched)
            except KeyboardInterrupt:
                latest.results.stopped = INTERRUPTED
                break
            played[AFTER if stage is confirming else f"search {number}"] = latest
            for card, search in searches.items():
                search.note(changes[card], latest.findings.cards[card])
    return _report(played, searches, changes, _repriced(base, changes))


def _efforts(whole: Effort) -> Iterator[Effort]:
    """Each stage's part of the games and of the time, with deals of its own."""
    now = time.time()
    for stage, (start, end) in enumerate(pairwise(accumulate(SHARES, initial=0.0))):
        yield replace(
            whole,
            games=whole.games and max(1, round(end * whole.games) - round(start * whole.games)),
            deadline=whole.deadline and now + end * (whole.deadline - now),
            seed=stream(whole.seed, "rebalance", stage).getrandbits(31) if stage else whole.seed,
        )


def _repriced(rules: Any, changes: Mapping[str, int]) -> Any:
    for card, change in changes.items():
        rules = rules.repriced(card, change)
    return rules


def _report(
    played: dict[str, Audited], searches: dict[str, PriceSearch], changes: dict[str, int], rules: Any
) -> RebalanceReport:
    before = audit_report(played[BEFORE])
    after = audit_report(played[AFTER]) if AFTER in played else None
    now = (after or before).table[["verdict", *WORTH]].copy()
    outcomes = dict.fromkeys(searches, prices.UNCONFIRMED)
    if after:
        found = played[AFTER].findings.cards
        outcomes = {card: search.outcome(changes[card], found[card]) for card, search in searches.items()}
    else:  # What was measured at the old price says nothing of the new one.
        now.loc[list(searches), "verdict"] = UNCLEAR
        now.loc[list(searches), list(WORTH)] = math.nan
    cards = [*searches, *(card for card in now.index if card not in searches)]
    rows = {card: {"outcome": outcomes.get(card, ""), "price_change": changes.get(card, 0)} for card in cards}
    table = table_of(rows, "card").join(before.table[["verdict", "worth"]].add_prefix("old_")).join(now)
    earlier = {card: float(before.table["worth"][card]) for card in searches}
    summary = f"No price was changed. {before.summary}"
    if searches:
        summary = _summary(table, searches, tested=bool(after))
    return RebalanceReport(
        "Better prices",
        summary,
        table,
        {stage: audited.results for stage, audited in played.items()},
        lambda: worth_chart(table, played.get(AFTER, played[BEFORE]).findings, earlier),
        significant=before.significant,
        rules=rules,
        before=before,
        after=after,
    )


def _summary(table: pd.DataFrame, searches: dict[str, PriceSearch], tested: bool) -> str:
    def priced(card: str) -> str:
        old, change, verdict = searches[card].price, table["price_change"][card], table["verdict"][card]
        price = f"{change:+d} coins" if old is None else f"from {old} to {counted(old + change, 'coin')}"
        paid = searches[card].paid_by(change)
        price += f", which {paid:.0%} of those who met it could pay" if change > 0 and paid else ""
        return f"{card} ({price}{f', still {verdict}' if verdict == table['old_verdict'][card] else ''})"

    openings = {
        prices.MENDED: "Mended, and fair on fresh deals",
        prices.UNCONFIRMED: "Repriced, but fresh deals leave it unclear" if tested else "Repriced, untested",
        prices.NOT_MENDED: "Not yet mended; run again from the new prices",
        prices.HOPELESS: "No price that players can pay mends these, so change what they do",
    }
    cards = table.groupby("outcome").groups
    said = [f"{openings[each]}: {listed(map(priced, cards[each]))}." for each in openings if each in cards]
    others = table[table["outcome"] == ""]
    fresh = [f"{card} ({verdict})" for card, verdict in others["verdict"].items() if verdict in FAULTY]
    if fresh:
        said.append(f"The last audit also accuses {some_of(fresh)}; run again from the new prices.")
    unclear = int((others["verdict"] == UNCLEAR).sum())
    if unclear:
        said.append(f"Unclear, and left at the old price: {counted(unclear, 'other card')}.")
    return " ".join(said)
