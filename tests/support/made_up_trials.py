"""Audits of a made-up game whose worths are known. No game is played, so thousands of them are cheap."""

import numpy as np

from gamekit.lab.running.trials import HEADS
from gamekit.lab.studies.balance.evidence import TRIAL, Evidence
from gamekit.lab.studies.balance.rounds import USUAL_CHANCE, next_chances, round_ends
from gamekit.lab.studies.balance.verdicts import judge

NOISE = 6
"""The spread of a score that is due to no card on trial."""


def made_up_audit(worths, games, seed, tolerance=2.0, types=(), discards=0, told=None):
    """The real rounds and verdicts. Every fourth card is three times as rare, and luck has a long tail.

    `discards` is what taking each card gives on either side of the coin. `told` collects the cards and
    verdicts of the looks on the way.
    """
    rng, worths = np.random.default_rng(seed), np.asarray(worths, dtype=float)
    evidence = Evidence([str(card) for card in range(len(worths))], {str(n): t for n, t in enumerate(types)})
    copies = np.where(np.arange(len(worths)) % 4, 0.9, 0.3)
    chances = np.full(len(worths), USUAL_CHANCE)
    for look, end in enumerate(round_ends(games)):
        if look:
            settled = judge(evidence, tolerance, look=look)
            chances = np.array(list(next_chances(evidence, settled).values()))
            if told is not None:
                told += [(card, finding.verdict) for card, finding in settled.cards.items()]
        on_trial = rng.random((2 * (end - evidence.games), len(worths))) < chances
        met = on_trial * rng.poisson(copies, on_trial.shape)
        seats, cards = (np.repeat(index, met[met > 0]) for index in np.nonzero(met))
        turns = rng.integers(0, 24, len(seats))
        order = np.lexsort((turns, seats))
        seats, cards, turns = seats[order], cards[order], turns[order]
        built = rng.random(len(seats)) < HEADS
        # What a card gives varies from game to game, the more so the stronger it is.
        gains = built * worths[cards] * rng.exponential(1, len(seats))
        gains += np.broadcast_to(discards, worths.shape)[cards]
        luck = rng.gumbel(0, NOISE * 0.78, len(on_trial))
        scores = luck + np.bincount(seats, gains, len(on_trial))
        trials = np.zeros(len(seats), TRIAL)
        trials["game"], trials["seat"] = evidence.games + seats // 2, seats % 2
        trials["card"], trials["turn"], trials["built"], trials["chance"] = (
            cards,
            turns,
            built,
            chances[cards],
        )
        trials["outlook"] = luck[seats] * turns / 24 + rng.normal(0, 3, len(seats))
        trials["score"], trials["rivals_score"] = scores[seats].round(), scores[seats ^ 1]
        evidence.trials, evidence.games = np.concatenate([evidence.trials, trials]), end
        evidence.met.update(dict.fromkeys(evidence.cards, len(on_trial)))
        evidence.on_trial.update(dict(zip(evidence.cards, on_trial.sum(axis=0).tolist(), strict=True)))
    return judge(evidence, tolerance)
