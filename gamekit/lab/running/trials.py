"""Games with cards on trial: a seat takes such a card, and a coin says whether it builds or discards it.

The bot has no say in either, so the outcome does not depend on what it thinks of the card.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from random import Random
from statistics import fmean
from typing import NamedTuple

from gamekit.bots.heuristic import find_heuristic, heuristic_bot
from gamekit.core.chance import stream
from gamekit.core.protocol import Action, Bot, State, View
from gamekit.lab.running.handicaps import choice_among
from gamekit.lab.running.playing import Referee
from gamekit.lab.running.records import GameRecord, Recorder

BUILD, PICK = "build", "pick"
"""A game labels the playing of a card "build Name", and taking it, if that is a step, "pick Name"."""


class Trial(NamedTuple):
    """One toss of the coin."""

    seat: int
    card: str
    built: bool
    turn: int
    outlook: float
    """The score that the seat could expect just before the toss."""
    rivals_outlook: float


class TrialNotes(NamedTuple):
    """What happened to the cards on trial in one game."""

    on_trial: list[dict[str, float]]
    """For each seat, its cards on trial, each with the chance that it had of being one."""
    offered: list[list[str]]
    """For each seat, those of them that it could have taken."""
    trials: list[Trial]


def trials_of(record: GameRecord) -> TrialNotes:
    """The notes of a game that a TrialReferee played."""
    on_trial, offered, trials = record._unpack("trials")
    return TrialNotes(on_trial, offered, [Trial(*trial) for trial in trials])


@dataclass(frozen=True)
class TrialReferee(Referee):
    """Puts each card on trial, for each seat of each game, with the card's own chance."""

    chances: Mapping[str, float] = field(default_factory=dict)

    def seated(self, number: int, recorder: Recorder) -> list[Bot]:
        """The bots of the game with this number, each made to try its cards on trial."""
        recorder.experiment["trials"] = notes = TrialNotes([], [], [])
        testers: list[Bot] = []
        for seat, bot in enumerate(super().seated(number, recorder)):
            lots = stream(self.schedule.seed, "trials", number, seat)
            notes.on_trial.append({card: p for card, p in self.chances.items() if lots.random() < p})
            notes.offered.append([])
            testers.append(_Tester(bot, seat, notes, lots))
        return testers


class _Tester:
    """Plays as its bot does, until it can build a card on trial."""

    def __init__(self, bot: Bot, seat: int, notes: TrialNotes, lots: Random) -> None:
        self._bot, self._trials, self._offered, self._lots = bot, notes.trials, notes.offered[seat], lots
        steps = product((BUILD, PICK), notes.on_trial[seat])
        self._labels = {f"{verb} {card}": (verb, card) for verb, card in steps}

    def __call__(self, view: View, rng: Random) -> Action | str:
        ways = []  # to build or pick a card on trial: the verb, the card and the action
        for action in view.legal_actions():
            ways += [(*self._labels[label], action) for label in view.labels(action) if label in self._labels]
        if not ways:
            return self._bot(view, rng)
        for _, card, _ in ways:
            if card not in self._offered:
                self._offered.append(card)
        world = view.sample(Random(0))
        for verb, card, action in self._lots.sample(ways, len(ways)):
            if verb == BUILD:
                return self._toss(view, rng, card, world)
            if _could_then_build(world, action, card):
                return action
        return self._bot(view, rng)

    def _toss(self, view: View, rng: Random, card: str, world: State) -> Action | str:
        builds = {action: _builds(view, action) for action in view.legal_actions()}
        with_it = tuple(action for action, labels in builds.items() if f"{BUILD} {card}" in labels)
        without = tuple(action for action, labels in builds.items() if not labels)
        # Where a player must build something, the other side of the coin is to build something else.
        without = without or tuple(action for action in builds if action not in with_it)
        if not without:
            return self._bot(view, rng)
        built = self._lots.random() < 0.5
        turn = world.turns_done(view.seat)
        self._trials.append(Trial(view.seat, card, built, turn, *_outlooks(world, view.seat)))
        if built:
            return (
                with_it[0] if len(with_it) == 1 else choice_among(with_it, self._bot, view, rng, frozenset())
            )
        barred = frozenset[str]().union(*(builds[action] for action in builds if action not in without))
        return choice_among(without, self._bot, view, rng, barred)


def _builds(position: View | State, action: Action) -> list[str]:
    return [label for label in position.labels(action) if label.startswith(f"{BUILD} ")]


def _could_then_build(world: State, pick: Action, card: str) -> bool:
    seat, state = world.to_move, world.apply(pick)
    while state.to_move not in (seat, None):  # Others decide between a sealed pick and its use.
        state = state.apply(state.legal_actions()[0])
    return any(f"{BUILD} {card}" in state.labels(action) for action in state.legal_actions())


def _outlooks(world: State, seat: int) -> tuple[float, float]:
    """For a seat and for its rivals. They only take noise out: a poor forecast biases nothing."""
    seats, heuristic = range(world.players), find_heuristic(world.game)
    weights = heuristic_bot.weights(world.game) if heuristic else {}
    points = [heuristic.outlook(world, each, weights) if heuristic else world.points(each) for each in seats]
    return round(points[seat], 1), round(fmean(points[each] for each in seats if each != seat), 1)
