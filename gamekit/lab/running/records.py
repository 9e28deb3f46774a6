"""What is kept of a simulated game: little enough for many thousands, and enough to replay it."""

import json
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

from gamekit.core.chance import stream
from gamekit.core.match import Match
from gamekit.core.protocol import State


@dataclass(frozen=True)
class Schedule:
    """Which deal each game gets and who sits where. It all follows from the seed and the game's number."""

    example: State = field(repr=False)
    """Any first state. It carries the game and its rules and, unlike a module, can be pickled."""
    names: tuple[str, ...]
    seed: int
    rotate: bool
    """Whether a deal is played once for every seating, or just once."""
    deal_bits: int = 31
    """The size of a deal's seed. Where a bot might try to find it, it needs more."""

    @property
    def games_per_deal(self) -> int:
        """How many games in a row share a deal."""
        return len(self.names) if self.rotate else 1

    def deal(self, number: int) -> int:
        """The number of the deal that a game gets."""
        return number // self.games_per_deal

    def seating(self, number: int) -> tuple[int, ...]:
        """For each seat, the index of its bot."""
        if not self.rotate:
            return tuple(range(len(self.names)))
        deal, shift = divmod(number, len(self.names))
        # Rotation alone would give a bot the same neighbours in every game.
        orders = list(permutations(range(1, len(self.names))))
        order = (0, *orders[deal % len(orders)])
        return order[shift:] + order[:shift]

    def first_state(self, number: int) -> State:
        """The game with this number, freshly dealt."""
        seed = stream(self.seed, "deal", self.deal(number)).getrandbits(self.deal_bits)
        return self.example.game.new_game(len(self.names), seed, self.example.rules)

    def replay(self, number: int, actions: Iterable[str]) -> Match:
        """The game with this number, after these actions."""
        match = Match(self.first_state(number))
        for action in actions:
            match.apply(action)
        return match


@dataclass(frozen=True, slots=True, repr=False)
class GameRecord:
    """One finished game. Whatever is given per seat is in seat order."""

    _schedule: Schedule
    number: int
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    _packed: bytes

    @property
    def deal(self) -> int:
        """The number of its deal. Games with the same deal share their luck."""
        return self._schedule.deal(self.number)

    @property
    def bots(self) -> tuple[str, ...]:
        """The name of the bot in each seat."""
        return tuple(self._schedule.names[index] for index in self._schedule.seating(self.number))

    @property
    def wins(self) -> tuple[float, ...]:
        """1, 0, or a share of a tied win."""
        return tuple((seat in self.winners) / len(self.winners) for seat in range(len(self.scores)))

    @property
    def margins(self) -> tuple[float, ...]:
        """Each score less the mean of the others."""
        total, others = sum(self.scores), len(self.scores) - 1
        return tuple(score - (total - score) / others for score in self.scores)

    @property
    def actions(self) -> list[str]:
        """Every action, in notation."""
        return list(self._unpack("actions"))

    @property
    def categories(self) -> list[dict[str, int]]:
        """Each seat's points by where they came from."""
        return list(self._unpack("categories"))

    @property
    def timeline(self) -> list[list[int]]:
        """The seats' points after each round, which is a turn for everyone. The last is the final score."""
        return list(self._unpack("timeline"))

    @property
    def choices(self) -> list[list[list[int]]]:
        """`choices[seat][turn]` has the number of legal actions at each decision of that turn."""
        return list(self._unpack("choices"))

    @property
    def labels(self) -> list[Counter[str]]:
        """How often each seat took an action with each label."""
        return [Counter(counts) for counts in self._unpack("labels")]

    def uses(self, label: str) -> int:
        """How often anyone took an action with this label."""
        return sum(counts[label] for counts in self.labels)

    def replay(self) -> Match:
        """The whole game, from its recorded actions. No bot is asked again."""
        return self._schedule.replay(self.number, self.actions)

    def _unpack(self, key: str) -> Any:
        return json.loads(zlib.decompress(self._packed))[key]

    def __repr__(self) -> str:
        seats = ", ".join(f"{bot} {score}" for bot, score in zip(self.bots, self.scores, strict=True))
        return f"<Game {self.number}: {seats}>"


class Recorder:
    """Takes notes while a game is played, and packs them for a GameRecord."""

    def __init__(self, first: State) -> None:
        self.state = first
        """Where the game stands."""
        self.seats = range(first.players)
        self.actions: list[str] = []
        self.timeline: list[list[int]] = []
        self.choices: list[list[list[int]]] = [[] for _ in self.seats]
        self.labels: list[Counter[str]] = [Counter() for _ in self.seats]
        self.experiment: dict[str, Any] = {}
        """What an experiment wants to keep besides, as JSON data."""

    def note(self, seat: int, after: State) -> None:
        """Note the action by which a seat has led the game to this state."""
        before, self.state = self.state, after
        action = after.history[-1]
        self.actions.append(str(action))
        for label in before.labels(action):
            self.labels[seat][label] += 1
        turns, turn = self.choices[seat], before.turns_done(seat)
        while len(turns) <= turn:
            turns.append([])
        turns[turn].append(len(before.legal_actions()))
        if after.is_over or all(after.turns_done(each) > len(self.timeline) for each in self.seats):
            self.timeline.append([after.points(each) for each in self.seats])

    def pack(self) -> bytes:
        """The notes and the final score sheets, compressed."""
        notes = {
            **self.experiment,
            "actions": self.actions,
            "timeline": self.timeline,
            "choices": self.choices,
            "labels": self.labels,
            "categories": [sheet.by_category() for sheet in self.state.scores()],
        }
        return zlib.compress(json.dumps(notes, separators=(",", ":")).encode())
