"""Plans for one turn: each tile that can be taken, each place for it, and the noble's move after that.

The planner holds no rule. It tries the steps of a turn on one garden, through the functions in `rules`.
"""

from operator import attrgetter, mul
from typing import NamedTuple

from gamekit.core.advice import Plan, Weights, barred_labels
from gamekit.core.cells import Cell
from gamekit.core.protocol import Action
from gamekit.sanssouci.heuristic.features import FEATURES, Ground, Judge, count_features, takeable
from gamekit.sanssouci.model.actions import GARDENERS, MOVES, PASS, ChooseSide, MoveNoble, PlaceGardener, Take
from gamekit.sanssouci.model.grid import BIT, below, cells, mask_of
from gamekit.sanssouci.rules import laying, sides, taking, walking
from gamekit.sanssouci.rules.table import Seat, mover
from gamekit.sanssouci.state import State, View

LOOKAHEAD = 3
EFFORT = {"garden": 0, "overlay": 0, "take": 0.76, "gardener": 0.12, "noble": 0.12}
LAST_RESORT = 1000
UNFORESEEN = 0.65
"""What a turn still to come adds beyond the features, as a share of the mean row value."""
_VALUE = attrgetter("value")


class Ending(NamedTuple):
    """A noble's move or a pass, and the garden that it leaves."""

    value: float
    stop: Cell | None
    frontier: int
    standing: int

    @property
    def action(self) -> Action:
        """The move, or the pass."""
        return MOVES[self.stop] if self.stop else PASS


def plans(view: View | State, weights: Weights, most: int | None = None) -> list[Plan]:
    """The best plan that starts with each legal action, best first. With `most`, only that many, roughly."""
    planner = Planner(view, weights, thorough=most is None)
    found = [planner.best_plan(action) for action in view.legal_actions()]
    return sorted(found, key=lambda plan: -plan.value)[:most]


def outlook(state: State, seat: int, weights: Weights) -> float:
    """The final score that this seat can expect."""
    own, values = state.seats[seat], state.rules.row_values
    if state.to_move == seat and state.phase in ("gardener", "noble"):
        foreseen = plans(state, weights, 1)[0].value
    else:
        foreseen = seat_value(state, own, weights)
    return foreseen + UNFORESEEN * sum(values) / len(values) * (len(own.hand) + len(own.deck))


def effort(view: View) -> float:
    """The share of a turn's search that this decision deserves."""
    return EFFORT[view.phase]


def seat_value(table: View | State, seat: Seat, weights: Weights) -> float:
    """The weighted sum of a seat's features, between two of its turns."""
    counts = count_features(table.rules, seat, table.display)
    return sum([weights[feature.name] * count for feature, count in zip(FEATURES, counts, strict=True)])


class Planner:
    """Plans for the seat to move. It reads only what that seat may know, even if it is given a state.

    Unless it is `thorough`, it does not try every noble's move again after every tile: only the move
    that was best before the tile, and those that the tile makes possible.
    """

    def __init__(self, table: View | State, weights: Weights, thorough: bool) -> None:
        self.table, self.weights, self.thorough = table, weights, thorough
        self.seat = seat = mover(table)
        self.garden, self.scored = seat.garden, seat.scored
        self.judge = Judge(table.rules, seat, len(seat.hand) + len(seat.deck) - (table.phase == "take"))
        *self.garden_weights, self.next_card, self.free_card = [weights[feature.name] for feature in FEATURES]
        self.ahead = below(seat.garden.standing)
        ground = self.judge.ground(seat.garden)
        self.stops = walking.stops_mask(seat.garden, table.rules.stop_on_gardeners)
        self.endings = {stop: self.ending(ground, stop, 0) for stop in [*cells(self.stops), None]}
        self.barred = barred_labels(table)
        if self.barred:
            self.ahead &= ~mask_of(c for c in cells(self.ahead) if self.barred & {*table.labels(MOVES[c])})
        allowed = [stop for stop in self.endings if not stop or BIT[stop] & self.ahead]
        self.favourites = sorted(allowed, key=lambda stop: -self.endings[stop].value)
        self.placed: dict[tuple[Cell, str], Ending] = {}

    def best_plan(self, first: Action) -> Plan:
        """The best rest of the turn after this legal action."""
        hand, display = self.seat.hand, self.table.display
        options: list[tuple[tuple[Action, ...], Ending]]
        if isinstance(first, ChooseSide):
            return self.choose_side(self.seat, first)
        if isinstance(first, Take):
            hand = tuple([card for card in hand if card != first.card])
            display = taking.without_tile(display, first.cell)
            if laying.is_gardener(self.garden, first.cell):
                spaces = cells(laying.gardener_mask(self.garden, first.cell))
                options = [((first, GARDENERS[cell]), self.place(cell, "gardener")) for cell in spaces]
            else:
                options = [((first,), self.place(first.cell, "motif"))]
        elif isinstance(first, PlaceGardener):
            options = [((first,), self.place(first.cell, "gardener"))]
        else:
            options = [((), self.endings[first.cell if isinstance(first, MoveNoble) else None])]

        actions, ending = max(options, key=lambda option: option[1].value)
        wanted = ending.frontier & below(ending.standing) & takeable(hand, display)
        next_card, free_card = self.judge.card_features(wanted, hand, self.seat.deck)
        value = ending.value + self.next_card * next_card + self.free_card * free_card
        if len(actions) == 2 and "gardener" in self.barred:
            value -= LAST_RESORT
        return Plan((*actions, ending.action), value)

    def place(self, cell: Cell, filling: str) -> Ending:
        """The best ending of a turn that puts a "motif" or a "gardener" on this cell."""
        if (cell, filling) not in self.placed:
            garden, gained = laying.laid(self.seat, cell, filling)
            ground = self.judge.ground(garden)
            opened = ground.open & self.ahead & ~self.stops
            if opened:  # Many tiles open no stop.
                opened &= walking.stops_mask(garden, self.table.rules.stop_on_gardeners)
            stops = (self.favourites if self.thorough else self.shortlist(cell[1])) + cells(opened)
            endings = [self.ending(ground, stop, gained) for stop in stops]
            self.placed[cell, filling] = max(endings, key=_VALUE)
        return self.placed[cell, filling]

    def shortlist(self, column: int) -> list[Cell | None]:
        """The best moves so far, down to the first that cannot run past a new tile in this column."""
        stops = []
        for stop in self.favourites:
            stops.append(stop)
            if stop is None or stop[1] != column:
                break
        return stops

    def ending(self, ground: Ground, stop: Cell | None, gained: int) -> Ending:
        """The value of walking to `stop`, or with None of passing, after a tile that scored `gained`."""
        standing, points = self.garden.standing, 0
        if stop:
            standing, points = walking.walked(standing, stop, self.table.rules.row_values)
        counts = self.judge.garden_features(ground, standing, self.scored + gained + points)
        return Ending(sum(map(mul, self.garden_weights, counts)), stop, ground.frontier, standing)

    def choose_side(self, seat: Seat, choice: ChooseSide) -> Plan:
        """The value of a side, with the best side of the overlay if that is still to be chosen."""
        seat = sides.with_side(seat, choice)
        if choice.piece == "garden" and seat.overlay:
            rests = [self.choose_side(seat, ChooseSide("overlay", each.side)) for each in seat.kit.overlays]
            rest = max(rests, key=_VALUE)
            return Plan((choice, *rest.actions), rest.value)
        return Plan((choice,), seat_value(self.table, seat, self.weights))
