"""Orchard, a tiny third game whose balance is known, as a control for the lab's statistics.

Each seat has its own hidden pile. A turn shows two of its cards; the seat builds one, for its points less
its price, or rests for 1 point. The seats never meet, so the game is fair unless `head_start` is set.
"""

import sys
from dataclasses import asdict, dataclass, field, replace

from gamekit.core.chance import stream
from gamekit.core.checks import of_type, whole_number
from gamekit.core.errors import IllegalAction
from gamekit.core.protocol import Action
from gamekit.core.scores import ScoreLine, ScoreSheet, best_seats

NAME = "orchard"
TITLE = "Orchard"


@dataclass(frozen=True)
class Rules:
    cards: tuple = (("Apple", 5), ("Pear", 5), ("Plum", 5), ("Quince", 3), ("Weed", 0))
    turns: int = 4
    head_start: int = 0
    """Points that seat 0 begins with."""
    trophy_at: int = 0
    """If set, a seat with this many points may build a Trophy besides its turn. It is worth nothing."""

    def __post_init__(self):
        whole_number("turns", self.turns, 1, 30)

    def card_names(self):
        return (*dict(self.cards), *(["Trophy"] if self.trophy_at else []))

    def repriced(self, name, by):
        return replace(self, cards=tuple((card, points - by * (card == name)) for card, points in self.cards))


@dataclass(frozen=True, repr=False)
class Move(Action):
    text: str

    def __str__(self):
        return self.text


@dataclass(frozen=True)
class Position:
    rules: Rules
    piles: tuple
    built: tuple
    """For each seat, what each finished turn gave: a card's name or "rest"."""
    trophies: tuple = ()

    @property
    def game(self):
        return sys.modules[__name__]

    @property
    def players(self):
        return len(self.built)

    @property
    def to_move(self):
        turn, seat = divmod(sum(map(len, self.built)), self.players)
        return seat if turn < self.rules.turns else None

    @property
    def is_over(self):
        return self.to_move is None

    def legal_actions(self):
        seat = self.to_move
        if seat is None or not self.piles[seat]:
            return ()
        if 0 < self.rules.trophy_at <= self.points(seat) and seat not in self.trophies:
            return Move("build Trophy"), Move("decline")
        return (*(Move(f"build {card}") for card in self.piles[seat][0]), Move("rest"))

    def labels(self, action):
        return tuple(dict.fromkeys((action.text.split()[0], action.text)))

    def turns_done(self, seat):
        return len(self.built[seat])

    def points(self, seat):
        return sum(self._points(seat).values())

    def scores(self):
        return tuple(
            ScoreSheet(
                tuple(ScoreLine(name, name, points, "O1") for name, points in self._points(seat).items())
            )
            for seat in range(self.players)
        )

    def _points(self, seat):
        values, built = dict(self.rules.cards), self.built[seat]
        return {
            "trees": sum(values.get(card, 0) for card in built),
            "rest": built.count("rest"),
            "head start": self.rules.head_start * (seat == 0),
        }


@dataclass(frozen=True)
class View(Position):
    seat: int = 0

    def sample(self, rng):
        piles = tuple(
            seen + _pile(self.rules, self.rules.turns - len(built) - len(seen), rng)
            for seen, built in zip(self.piles, self.built, strict=True)
        )
        return State(self.rules, piles, self.built, self.trophies)


@dataclass(frozen=True)
class State(Position):
    deal: object = field(default=None, compare=False)
    history: tuple = field(default=(), compare=False)

    def apply(self, action):
        move, seat = Move(str(action)), self.to_move
        if move not in self.legal_actions():
            raise IllegalAction("O2", f"{move} is not on offer.")
        piles, built, trophies = list(self.piles), list(self.built), self.trophies
        if move.text in ("build Trophy", "decline"):
            trophies += (seat,)
        else:
            piles[seat] = piles[seat][1:]
            built[seat] += (move.text.removeprefix("build "),)
        return State(self.rules, tuple(piles), tuple(built), trophies, self.deal, (*self.history, move))

    def view(self, seat):
        seen = tuple(pile[:1] if each == seat == self.to_move else () for each, pile in enumerate(self.piles))
        return View(self.rules, seen, self.built, self.trophies, seat)

    def winners(self):
        return best_seats([(self.points(seat),) for seat in range(self.players)])

    def narrate(self, action):
        return f"plays {action}"


def new_game(players=2, seed=None, rules=None):
    rules, rng = of_type("rules", rules or Rules(), Rules), stream(seed, "deal")
    return _start(
        rules, tuple(_pile(rules, rules.turns, rng) for _ in range(whole_number("players", players, 2, 4)))
    )


def write_setup(state):
    return {"rules": asdict(state.rules), "deal": state.deal}


def read_setup(record):
    rules = Rules(**{name: _tuples(value) for name, value in record["rules"].items()})
    return _start(rules, _tuples(record["deal"]))


def any_move(view, rng):
    return rng.choice(view.legal_actions())


def best_move(view, rng):
    """Takes the most points, and a Trophy when it can."""
    values = {f"build {card}": points for card, points in view.rules.cards} | {"rest": 1, "build Trophy": 1}
    return max(view.legal_actions(), key=lambda action: values.get(action.text, 0))


def _start(rules, piles):
    return State(rules, piles, ((),) * len(piles), deal=piles)


def _pile(rules, turns, rng):
    return tuple(tuple(card for card, _ in rng.sample(rules.cards, 2)) for _ in range(turns))


def _tuples(value):
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
