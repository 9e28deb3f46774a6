"""All that an audit has seen: its trials as an array, which a later audit can add to."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gamekit.core.checks import entry
from gamekit.core.errors import InputError
from gamekit.lab.running.records import GameRecord
from gamekit.lab.running.trials import BUILD, Lot, Trial, trials_of

VERSION = 3
LARGE_DECK = 20
"""Among so many designs, one copy more or less hardly changes what a player will be offered."""

TRIAL = np.dtype(
    [(name, np.int32) for name in ("game", "seat", "card", "turn", "waiting", "points", "score")]
    + [("built", np.bool_)]
    + [(name, np.float64) for name in ("chance", "later_lots", "outlook", "rivals_outlook", "rivals_score")]
)
Trials = NDArray[Any]
"""Rows of TRIAL, by game, seat and time. `card` is an index into the deck's names, and `later_lots` says how
many more of the seat's later lots brought a trial than was to be expected."""
_PLAIN = {"cards": list, "types": dict, "setup": str, "seeds": list, "games": int, "seats": int}
_COUNTS = ("met", "on_trial", "offered", "tried", "free_builds")


@dataclass(eq=False)
class Evidence:
    """The trials of many games, and some counts for each card."""

    cards: Sequence[str]
    types: Mapping[str, str]
    """The type of each card, in a game that has several."""
    setup: str = ""
    """A checksum of the rules and the players. Only games with the same one may be added."""
    seeds: list[int] = field(default_factory=list)
    games: int = 0
    seats: int = 0
    trials: Trials = field(default_factory=lambda: np.zeros(0, TRIAL))
    met: Counter[str] = field(default_factory=Counter)
    """How often a lot was drawn for the card."""
    on_trial: Counter[str] = field(default_factory=Counter)
    """How many of those lots put it on trial."""
    offered: Counter[str] = field(default_factory=Counter)
    """The seats that had it on trial at some time."""
    tried: Counter[str] = field(default_factory=Counter)
    """Of those, the seats that could also pay for it."""
    free_builds: Counter[str] = field(default_factory=Counter)
    """The copies that were built by the bot's own choice."""

    @property
    def shares_discards(self) -> bool:
        """Whether the discards of a whole type can stand in for those of each of its cards."""
        return bool(self.types) and len(self.cards) >= LARGE_DECK

    def free_seats(self, card: str) -> float:
        """How many seats' worth of play were free to build this card or not."""
        return self.seats * (1 - self.on_trial[card] / max(1, self.met[card]))

    def add(self, records: Iterable[GameRecord]) -> None:
        """Take in more games of a TrialReferee."""
        index, rows = {card: place for place, card in enumerate(self.cards)}, []
        for record in records:
            labels = record.labels
            for seat, (lots, trials) in enumerate(trials_of(record)):
                self._count(lots, trials, labels[seat])
                rivals_score = fmean(record.scores[:seat] + record.scores[seat + 1 :])
                chances = {lot.card: lot.chance for lot in lots}
                for trial in trials:
                    row = trial._asdict() | {
                        "game": self.games,
                        "seat": seat,
                        "card": index[trial.card],
                        "chance": chances[trial.card],
                        "later_lots": round(sum(lot.on_trial - lot.chance for lot in lots[trial.lots :]), 2),
                        "score": record.scores[seat],
                        "rivals_score": rivals_score,
                    }
                    rows.append(tuple(row[name] for name in TRIAL.names or ()))
            self.games += 1
        self.trials = np.concatenate([self.trials, np.array(rows, TRIAL)])

    def _count(self, lots: list[Lot], trials: list[Trial], labels: Counter[str]) -> None:
        on_trial = [lot.card for lot in lots if lot.on_trial]
        self.seats += 1
        self.met.update(lot.card for lot in lots)
        self.on_trial.update(on_trial)
        self.offered.update(set(on_trial))
        self.tried.update({trial.card for trial in trials})
        self.free_builds.update({card: labels[f"{BUILD} {card}"] for card in self.cards})
        self.free_builds.subtract(trial.card for trial in trials if trial.built)

    def to_data(self) -> dict[str, Any]:
        """Everything as JSON data."""
        trials = {name: self.trials[name].tolist() for name in TRIAL.names or ()}
        return vars(self) | {"version": VERSION, "trials": trials}

    @classmethod
    def from_json(cls, text: str) -> Self:
        """The evidence whose `to_data` this text holds. Raises InputError."""
        try:
            data = json.loads(text)
            if entry(data, "version", int) > VERSION:
                raise InputError("a newer gamekit made it. Upgrade to add to it.")
            columns = [entry(data["trials"], name, list) for name in TRIAL.names or ()]
            plain: dict[str, Any] = {name: entry(data, name, kind) for name, kind in _PLAIN.items()}
            counts: dict[str, Any] = {name: Counter(entry(data, name, dict)) for name in _COUNTS}
            return cls(**plain, **counts, trials=np.array(list(zip(*columns, strict=True)), TRIAL))
        except (ValueError, TypeError, KeyError, OverflowError) as error:
            raise InputError(f"its trials cannot be read: {error}") from None
