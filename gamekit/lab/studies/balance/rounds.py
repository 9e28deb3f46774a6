"""An audit's games, in rounds. After each, the doubtful cards get more of the trials."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np

from gamekit.lab.running.lineups import Lineup
from gamekit.lab.running.options import Effort
from gamekit.lab.running.records import Schedule
from gamekit.lab.running.results import INTERRUPTED, Results, Tally
from gamekit.lab.running.simulation import play
from gamekit.lab.running.trials import TrialReferee
from gamekit.lab.studies.balance.evidence import Evidence
from gamekit.lab.studies.balance.verdicts import FAIR, UNCLEAR, Finding, Findings, judge
from gamekit.lab.studies.cards import card_names

USUAL_CHANCE = 0.2
"""The share of its cards that a seat has on trial. With more, the games would be unlike real ones."""
LEAST_CHANCE, MOST_CHANCE = 0.03, 0.9
FIRST_ROUND = 100


@dataclass(frozen=True)
class Audited:
    """The games of one audit and what they show."""

    results: Results
    evidence: Evidence
    findings: Findings


@dataclass(frozen=True)
class Auditor:
    """Plays audits that are all judged alike, and counts their games on one progress bar."""

    tolerance: float
    by_margin: bool
    tick: Callable[[], object]
    only: tuple[str, ...] = ()
    """The cards to judge, if not all. The others keep their usual trials, since they give the fair band."""

    def audit(self, lineup: Lineup, effort: Effort, watched: Mapping[str, float] | None = None) -> Audited:
        """Play and judge. `watched` gives some cards a fixed chance of being on trial."""
        schedule = Schedule(lineup.example(), tuple(lineup.bots), effort.seed, rotate=False)
        types: dict[str, str] = getattr(schedule.example.rules, "card_types", dict)()
        tally, evidence = Tally([schedule]), Evidence(card_names(lineup), types)
        chances = dict.fromkeys(evidence.cards, USUAL_CHANCE)
        try:
            for end in round_ends(effort.most):
                if evidence.games and not self.only:
                    chances = next_chances(evidence, judge(evidence, self.tolerance, self.by_margin))
                referee = TrialReferee(
                    schedule, (*lineup.bots.values(),), False, {**chances, **(watched or {})}
                )
                play([referee], end, effort, tally, self.tick)
                evidence.add(islice(tally.results()[0], evidence.games, None))
                if tally.stopped:
                    break
        except KeyboardInterrupt:
            if not tally.games:
                raise
            tally.stopped, evidence = INTERRUPTED, Evidence(evidence.cards, types)
            evidence.add(tally.results()[0])
        findings = judge(evidence, self.tolerance, self.by_margin, self.only)
        return Audited(tally.results()[0], evidence, findings)


def watched_chance(watched: int, cards: int) -> float:
    """The chance of being on trial for a few cards of a deck, which adds at most a third to all trials."""
    return min(MOST_CHANCE, USUAL_CHANCE * (1 + cards / watched / 3))


def round_ends(games: int) -> Iterator[int]:
    """How many games have been played after each round. A round adds half as many as went before it."""
    end = 0
    while end < games:
        end = min(games, end + max(FIRST_ROUND, end // 2))
        yield end


def next_chances(evidence: Evidence, findings: Findings) -> dict[str, float]:
    """Each card's chance of being on trial, so that the trials stay as many and go where they tell most."""
    found = [findings.cards[card] for card in evidence.cards]
    # A card with one copy gives few trials for each time that it is on trial, and so needs a higher chance.
    yields = np.array([(f.trials + 0.1) / (evidence.on_trial[c] + 1) for c, f in findings.cards.items()])
    noise = np.array([finding.error**2 * finding.trials for finding in found])
    usual = float(np.median(noise[noise > 0])) if (noise > 0).any() else 1.0
    noise = np.clip(np.nan_to_num(noise, nan=usual), usual / 2, usual * 2)
    wanted = noise * [_doubt(finding) for finding in found] / yields
    budget, full = USUAL_CHANCE * yields.sum(), np.zeros(len(found), dtype=bool)
    while True:  # What a card cannot use goes to the others.
        chances = wanted * (budget - MOST_CHANCE * yields[full].sum()) / (wanted * yields)[~full].sum()
        if not (chances[~full] > MOST_CHANCE).any():
            break
        full |= chances > MOST_CHANCE
    chances = np.clip(chances, LEAST_CHANCE, MOST_CHANCE).round(3)
    return dict(zip(evidence.cards, chances.tolist(), strict=True))


def _doubt(finding: Finding) -> float:
    """Most for a card that may well be outside the band and is not yet shown to be."""
    if finding.verdict != UNCLEAR:
        return 0.3 if finding.verdict == FAIR else 0.6
    if math.isnan(finding.error):
        return 1
    beyond = max(finding.worth.value - finding.band.high, finding.band.low - finding.worth.value)
    return 1 + 4 * min(1, max(0, beyond / (finding.error or 1)))
