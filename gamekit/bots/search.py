"""Monte Carlo search: guess the hidden cards, play each candidate on, and keep what does best on average."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real
from random import Random

from gamekit.bots.heuristic import HeuristicBot, find_heuristic, heuristic_bot
from gamekit.bots.rollouts import GuidedRollouts, RandomRollouts, Rollouts
from gamekit.bots.simple import choices
from gamekit.core.advice import Plan
from gamekit.core.checks import of_type, whole_number
from gamekit.core.errors import InputError, quoted
from gamekit.core.protocol import Action, View

DEFAULT_ITERATIONS = 200
MAX_ITERATIONS = 10_000_000
MAX_SECONDS = 3600


@dataclass
class Candidate:
    """A plan that is being searched."""

    plan: Plan
    total: float
    """The sum of its results. All that are still in the race have had the same worlds, so sums compare."""


class SearchBot:
    """A bot that guesses the hidden cards many times, and plays each promising move on in every guess.

    >>> from gamekit import sanssouci
    >>> state = sanssouci.practice(sanssouci.Garden(), ["vine"], ["vine"] * 10)
    >>> SearchBot(iterations=20)(state.apply("take white vine with vine").view(0), Random(1))
    <noble 2,9>

    Args:
        iterations: Rollouts for each turn, shared among its decisions; 200 unless `seconds` is given.
            The choice then depends on the view and the generator alone.
        seconds: Time for each turn, in place of `iterations`.
        guide: The bot that picks the candidates and plays the rollouts. With None, or in a game that has
            no heuristic, every action is a candidate and rollouts are random.
        clock: What measures the seconds.
    """

    def __init__(
        self,
        iterations: int | None = None,
        seconds: float | None = None,
        *,
        guide: HeuristicBot | None = heuristic_bot,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        if seconds is None:
            wanted = DEFAULT_ITERATIONS if iterations is None else iterations
            iterations = whole_number("iterations", wanted, 1, MAX_ITERATIONS)
        elif iterations is not None:
            raise InputError("give SearchBot iterations or seconds, not both.")
        elif isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < seconds <= MAX_SECONDS:
            raise InputError(f"seconds must be above 0 and at most {MAX_SECONDS}, not {quoted(seconds)}.")
        self.iterations, self.seconds, self.clock = iterations, seconds, clock
        self.guide = None if guide is None else of_type("guide", guide, HeuristicBot)
        self.__name__ = repr(self)

    def __call__(self, view: View, rng: Random) -> Action:
        """The action that did best for this view, in worlds drawn with `rng`."""
        actions = choices(view)
        if len(actions) == 1:
            return actions[0]
        started = self.clock()
        heuristic = find_heuristic(view.game) if self.guide else None
        rollouts: Rollouts = RandomRollouts()
        if heuristic and self.guide:
            rollouts = GuidedRollouts(heuristic, self.guide.weights(view.game))
        budget = rollouts.effort(view, rng) * (self.iterations or self.seconds or 0)

        def spent(played: int) -> float:
            return (played if self.iterations else self.clock() - started) / budget if budget else 1

        return race(view, rollouts.candidates(view, rng), rollouts, spent, rng).actions[0]

    def __repr__(self) -> str:
        budget = f"iterations={self.iterations}" if self.iterations else f"seconds={self.seconds:g}"
        guide = "" if self.guide is heuristic_bot else f", guide={self.guide}"
        return f"SearchBot({budget}{guide})"


def race(
    view: View, plans: Sequence[Plan], rollouts: Rollouts, spent: Callable[[int], float], rng: Random
) -> Plan:
    """The plan that wins by successive halving: the worse half drops out at even steps of the budget.

    `spent(rollouts played)` is the share of the budget that is gone.
    """
    field = [Candidate(plan, rollouts.trust * plan.value) for plan in plans]
    stages = math.ceil(math.log2(len(field)))
    played = 0
    for stage in range(1, stages + 1):
        while spent(played) < stage / stages:
            # One world and one seed for all, so that luck cancels out of the comparison.
            world, seed = view.sample(rng), rng.getrandbits(64)
            results = []
            for candidate in field:
                if spent(played) >= 1:
                    break
                results.append(rollouts.result(world, candidate.plan, seed))
                played += 1
            if len(results) < len(field) and played > len(results):
                break  # A part of a round is worth keeping only if there is nothing else to go by.
            field = field[: len(results)] or field
            for candidate, result in zip(field, results, strict=False):
                candidate.total += result
        field.sort(key=lambda candidate: candidate.total, reverse=True)
        field = field[: math.ceil(len(field) / 2)]
    return field[0].plan
