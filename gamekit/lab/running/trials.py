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
HEADS = 2 / 3
"""The chance that the coin says build. Builds tell more than discards, and upset the game less."""


class Lot(NamedTuple):
    """A seat has met a card, and drawn lots for whether it goes on trial."""

    card: str
    chance: float
    on_trial: bool


class Trial(NamedTuple):
    """One toss of the coin, and how the game stood just before it."""

    card: str
    built: bool
    turn: int
    lots: int
    """How many lots the seat had drawn."""
    waiting: int
    """How many other cards on offer were on trial, and so would take up its next turns."""
    points: int
    outlook: float
    """The final score that the seat could expect."""
    rivals_outlook: float


def trials_of(record: GameRecord) -> list[tuple[list[Lot], list[Trial]]]:
    """Each seat's lots and trials, in a game that a TrialReferee played."""
    return [
        ([Lot(*lot) for lot in lots], [Trial(*trial) for trial in trials])
        for lots, trials in record._unpack("trials")
    ]


@dataclass(frozen=True)
class TrialReferee(Referee):
    """Puts each card that a seat meets on trial, with the card's own chance."""

    chances: Mapping[str, float] = field(default_factory=dict)
    by_copy: bool = False
    """Whether a lot holds for one copy while it is on offer, or for all copies in the whole game."""

    def seated(self, number: int, recorder: Recorder) -> list[Bot]:
        """The bots of the game with this number, each made to try its cards on trial."""
        testers = [
            _Tester(bot, self, recorder, stream(self.schedule.seed, "trials", number, seat))
            for seat, bot in enumerate(super().seated(number, recorder))
        ]
        recorder.experiment["trials"] = [(tester.lots, tester.trials) for tester in testers]
        return [*testers]


class _Tester:
    """Plays as its bot does, until it can build a card on trial. The bot itself sees only its view."""

    def __init__(self, bot: Bot, referee: TrialReferee, recorder: Recorder, luck: Random) -> None:
        self._bot, self._referee, self._recorder, self._luck = bot, referee, recorder, luck
        self._labels = {
            f"{verb} {card}": (verb, card) for verb, card in product((BUILD, PICK), referee.chances)
        }
        self.lots: list[Lot] = []
        self.trials: list[Trial] = []
        self._on_trial: dict[str, bool] = {}
        self._turn = -1
        self._on_offer: list[str] = []
        self._taken: set[str] = set()
        self._refused: set[str] = set()

    def __call__(self, view: View, rng: Random) -> Action | str:
        ways = []  # to build or pick a card: the verb, the card and the action
        for action in view.legal_actions():
            ways += [(*self._labels[label], action) for label in view.labels(action) if label in self._labels]
        if not ways:
            return self._bot(view, rng)
        state = self._recorder.state
        self._draw_lots(state.turns_done(view.seat), [card for _, card, _ in ways])
        self._taken.update(card for verb, card, _ in ways if verb == BUILD)
        ways = [(verb, card, action) for verb, card, action in ways if self._on_trial[card]]
        for verb, card, action in self._luck.sample(ways, len(ways)):
            if verb == BUILD:
                return self._toss(view, rng, card)
            if _could_then_build(state, action, card):
                return action
        return self._bot(view, rng)

    def _draw_lots(self, turn: int, cards: list[str]) -> None:
        if turn != self._turn:
            if self._referee.by_copy:
                still_there = set(cards) - self._taken
                self._on_trial = {card: lot for card, lot in self._on_trial.items() if card in still_there}
            self._turn, self._on_offer, self._taken, self._refused = turn, cards, set(), set()
        for card in cards:
            if card not in self._on_trial:
                chance = self._referee.chances[card]
                self._on_trial[card] = self._luck.random() < chance
                self.lots.append(Lot(card, chance, self._on_trial[card]))

    def _toss(self, view: View, rng: Random, card: str) -> Action | str:
        builds = {action: _builds(view, action) for action in view.legal_actions()}
        with_it = tuple(action for action, labels in builds.items() if f"{BUILD} {card}" in labels)
        without = tuple(action for action, labels in builds.items() if not labels)
        # Where a player must build something, the other side of the coin is to build something else.
        without = without or tuple(action for action in builds if action not in with_it)
        if not without:
            return self._bot(view, rng)
        if card not in self._refused:  # After the action of a house rule, the same card comes up again.
            built = self._luck.random() < HEADS
            waiting = sum(self._on_trial[other] for other in set(self._on_offer) - {card})
            standing = _standing(self._recorder.state, view.seat)
            self.trials.append(Trial(card, built, self._turn, len(self.lots), waiting, *standing))
            if built and len(with_it) == 1:
                return with_it[0]
            if built:
                return choice_among(with_it, self._bot, view, rng, frozenset())
            self._refused.add(card)
        barred = frozenset[str]().union(*(builds[action] for action in builds if action not in without))
        return choice_among(without, self._bot, view, rng, barred)


def _builds(position: View | State, action: Action) -> list[str]:
    return [label for label in position.labels(action) if label.startswith(f"{BUILD} ")]


def _could_then_build(world: State, pick: Action, card: str) -> bool:
    seat, state = world.to_move, world.apply(pick)
    while state.to_move not in (seat, None):  # Others decide between a sealed pick and its use.
        state = state.apply(state.legal_actions()[0])
    return any(f"{BUILD} {card}" in state.labels(action) for action in state.legal_actions())


def _standing(state: State, seat: int) -> tuple[int, float, float]:
    """A seat's points, its outlook and its rivals'. They only take noise out, so a poor forecast will do."""
    seats, heuristic = range(state.players), find_heuristic(state.game)
    weights = heuristic_bot.weights(state.game) if heuristic else {}
    outlooks = [
        heuristic.outlook(state, each, weights) if heuristic else state.points(each) for each in seats
    ]
    own = outlooks.pop(seat)
    return state.points(seat), round(own, 1), round(fmean(outlooks), 1)
