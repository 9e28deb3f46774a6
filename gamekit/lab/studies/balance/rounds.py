"""An audit's games, in rounds. After each, the cards without a verdict get more of the trials."""

import json
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from gamekit.core.chance import stream
from gamekit.core.errors import InputError
from gamekit.core.outputs import checksum
from gamekit.lab.changed_rules import some_of
from gamekit.lab.running.arms import Arm
from gamekit.lab.running.experiment import Experiment
from gamekit.lab.running.options import Effort
from gamekit.lab.running.results import INTERRUPTED, Results
from gamekit.lab.running.trials import TrialReferee
from gamekit.lab.studies.balance.evidence import Evidence
from gamekit.lab.studies.balance.verdicts import FAIR, TOO_STRONG, TOO_WEAK, UNCLEAR, Findings, judge
from gamekit.lab.studies.cards import card_names

USUAL_CHANCE = 0.3
"""The share of the cards that it meets which a seat has on trial. With more, games are unlike real ones."""
LEAST_CHANCE, MOST_CHANCE = 0.03, 0.9
SETTLED = 0.3
"""A card with a verdict keeps this share of its trials, since the median and the discards need them."""
FIRST_ROUND, USUAL_ROUND = 100, 250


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
    tell: Callable[[str], object] = lambda news: None
    """Hears of the verdicts as they settle."""
    until_settled: bool = False
    """Whether to stop as soon as every card has a verdict."""

    def audit(
        self,
        arm: Arm,
        effort: Effort,
        watched: Mapping[str, float] | None = None,
        earlier: Evidence | None = None,
    ) -> Audited:
        """Play and judge, with any `earlier` games. `watched` gives some cards a fixed chance of a trial."""
        start = _start(arm, earlier, effort.seed)
        run, evidence = Experiment({"": arm}, replace(effort, seed=start.seeds[-1])), deepcopy(start)
        (plain,) = run.referees
        chances = dict.fromkeys(evidence.cards, USUAL_CHANCE)
        told: set[str] = set()
        try:
            for look, end in enumerate(round_ends(start.games + effort.most)):
                if end <= start.games:
                    continue
                if evidence.games:
                    settled = judge(evidence, self.tolerance, self.by_margin, self.only, max(1, look))
                    self._tell_news(settled, told, evidence.games)
                    verdicts = {finding.verdict for finding in settled.cards.values()}
                    if self.until_settled and run.games and UNCLEAR not in verdicts:
                        break
                    chances = chances if self.only else next_chances(evidence, settled)
                chances_now, by_copy = {**chances, **(watched or {})}, evidence.shares_discards
                run.referees = [TrialReferee(plain.schedule, plain.bots, False, chances_now, by_copy)]
                run.play(end - start.games, self.tick)
                evidence.add(islice(run.results()[""], evidence.games - start.games, None))
                if run.stopped:
                    break
        except KeyboardInterrupt:
            if not run.games:
                raise
            run.stopped, evidence = INTERRUPTED, start
            evidence.add(run.results()[""])
        findings = judge(evidence, self.tolerance, self.by_margin, self.only)
        return Audited(run.results()[""], evidence, findings)

    def _tell_news(self, settled: Findings, told: set[str], games: int) -> None:
        for verdict in (TOO_STRONG, TOO_WEAK, FAIR):
            new = [
                card for card, each in settled.cards.items() if each.verdict == verdict and card not in told
            ]
            if new:
                self.tell(f"{verdict.capitalize()}, after {games:,} games: {some_of(new)}.")
                told.update(new)


def _start(arm: Arm, earlier: Evidence | None, seed: int) -> Evidence:
    """The evidence before a run, with a seed at the end that gives deals which it has not seen."""
    example = arm.example()
    house_rules = [rule.name for rule in getattr(example.rules, "house_rules", ())]
    setup = [arm.game.NAME, list(arm.bots), arm.game.write_setup(example)["rules"], house_rules]
    types: dict[str, str] = getattr(example.rules, "card_types", dict)()
    fresh = Evidence(card_names(arm), types, checksum(json.dumps(setup, default=str).encode()))
    if earlier and earlier.setup != fresh.setup:
        raise InputError(
            "the earlier audit had another deck, other rules or other players, so these games cannot be "
            "added to it. After an edit, start afresh, and judge only the cards that changed."
        )
    start = deepcopy(earlier or fresh)
    while seed in start.seeds:
        seed = stream(seed, "more").getrandbits(31)
    start.seeds.append(seed)
    return start


def watched_chance(watched: int, cards: int) -> float:
    """The chance of being on trial for a few cards of a deck, which adds at most a third to all trials."""
    return min(MOST_CHANCE, USUAL_CHANCE * (1 + cards / watched / 3))


def round_ends(games: int) -> Iterator[int]:
    """How many games have been played after each round. The rounds grow, since judging takes time too."""
    end = 0
    while end < games:
        end = min(games, end + max(FIRST_ROUND, min(USUAL_ROUND, end // 2), end // 10))
        yield end


def next_chances(evidence: Evidence, findings: Findings) -> dict[str, float]:
    """Each card's chance of being on trial, so that the trials stay as many and go where they tell most."""
    found = [findings.cards[card] for card in evidence.cards]
    # A card with one copy gives few trials at a given chance, and so needs a higher one.
    yields = np.zeros(len(found))
    for index, card in enumerate(evidence.cards):
        yields[index] = (evidence.met[card] + 1) * (found[index].trials + 0.1) / (evidence.on_trial[card] + 1)
    noise = np.array([finding.error**2 * finding.trials for finding in found])
    usual = float(np.median(noise[noise > 0])) if (noise > 0).any() else 1.0
    noise = np.clip(np.nan_to_num(noise, nan=usual), usual / 2, usual * 2)
    wanted = noise * [1 if finding.verdict == UNCLEAR else SETTLED for finding in found] / yields
    budget, full = USUAL_CHANCE * yields.sum(), np.zeros(len(found), dtype=bool)
    while True:  # What a card cannot use goes to the others.
        chances = wanted * (budget - MOST_CHANCE * yields[full].sum()) / (wanted * yields)[~full].sum()
        if not (chances[~full] > MOST_CHANCE).any():
            break
        full |= chances > MOST_CHANCE
    chances = np.clip(chances, LEAST_CHANCE, MOST_CHANCE).round(3)
    return dict(zip(evidence.cards, chances.tolist(), strict=True))
