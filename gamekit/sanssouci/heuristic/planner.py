"""Plans for one turn: each tile that can be taken, each place for it, and the noble's move after that."""

from operator import mul
from typing import NamedTuple

from gamekit.core.advice import Plan, Weights, barred_labels
from gamekit.core.cells import Cell
from gamekit.core.protocol import Action
from gamekit.sanssouci.heuristic.features import FEATURES, Ground, Judge, count_features, takeable
from gamekit.sanssouci.model.actions import GARDENERS, MOVES, PASS, ChooseSide, MoveNoble, PlaceGardener, Take
from gamekit.sanssouci.model.cards import SLOT_ROWS, Display
from gamekit.sanssouci.model.grid import BIT, COLUMN, GARDEN, below, cells, mask_of
from gamekit.sanssouci.rules.table import Kit, Seat, Table
from gamekit.sanssouci.state import starting_garden, with_side

LOOKAHEAD = 3
EFFORT = {"garden": 0, "overlay": 0, "take": 0.76, "gardener": 0.12, "noble": 0.12}
LAST_RESORT = 1000
UNFORESEEN = 0.65
"""What a turn still to come adds beyond the features, as a share of the mean row value."""


class Ending(NamedTuple):
    """A noble's move or a pass, and the garden that it leaves."""

    value: float
    stop: Cell | None
    frontier: int
    """Those frontier spaces that still lie below their nobles."""

    @property
    def action(self) -> Action:
        return MOVES[self.stop] if self.stop else PASS


def plans(view: Table, weights: Weights, most: int | None = None) -> list[Plan]:
    planner = Planner(view, weights, thorough=most is None)
    found = [planner.best_plan(action) for action in view.legal_actions()]
    return sorted(found, key=lambda plan: -plan.value)[:most]


def outlook(state: Table, seat: int, weights: Weights) -> float:
    own, values = state.seats[seat], state.rules.row_values
    if state.to_move == seat and state.phase in ("gardener", "noble"):
        foreseen = plans(state, weights, 1)[0].value
    else:
        foreseen = seat_value(state, own, weights)
    return foreseen + UNFORESEEN * sum(values) / len(values) * (len(own.hand) + len(own.deck))


def effort(view: Table) -> float:
    return EFFORT[view.phase]


def seat_value(table: Table, seat: Seat, weights: Weights) -> float:
    counts = count_features(table.rules, seat, table.display)
    return sum([weights[feature.name] * count for feature, count in zip(FEATURES, counts, strict=True)])


def without_tile(display: Display, cell: Cell) -> Display:
    slot = display.index(cell[1], SLOT_ROWS.index(cell[0]))
    return (*display[:slot], 0, *display[slot + 1 :])


class Planner:
    """Plans for the seat to move. It reads only what that seat may know, even if it is given a state.

    Unless it is `thorough`, it does not try every noble's move again after every tile: only the move
    that was best before the tile, and those that the tile makes possible.
    """

    def __init__(self, table: Table, weights: Weights, thorough: bool) -> None:
        assert table.to_move is not None
        self.table, self.weights, self.thorough = table, weights, thorough
        self.seat = seat = table.seats[table.to_move]
        self.garden, self.scored = seat.garden, seat.noble_points + seat.overlay_points
        self.judge = Judge(table.rules, seat, len(seat.hand) + len(seat.deck) - (table.phase == "take"))
        *self.garden_weights, self.next_card, self.free_card = [weights[feature.name] for feature in FEATURES]
        self.ahead = below(seat.garden.standing)
        ground = self.judge.ground(seat.garden.tiles, seat.garden.gardeners)
        self.stops = ground.open & self.ahead
        self.endings = {stop: self.ending(ground, stop, 0) for stop in [*cells(self.stops), None]}
        self.barred = barred_labels(table)
        if self.barred:
            self.ahead &= ~mask_of(c for c in cells(self.ahead) if self.barred & {*table.labels(MOVES[c])})
        allowed = [stop for stop in self.endings if not stop or BIT[stop] & self.ahead]
        self.favourites = sorted(allowed, key=lambda stop: -self.endings[stop].value)
        self.placed: dict[tuple[Cell, str], Ending] = {}

    def best_plan(self, first: Action) -> Plan:
        hand, display = self.seat.hand, self.table.display
        options: list[tuple[tuple[Action, ...], Ending]]
        if isinstance(first, ChooseSide):
            return self.choose_side(self.seat.kit, first)
        if isinstance(first, Take):
            hand = tuple([card for card in hand if card != first.card])
            display = without_tile(display, first.cell)
            if self.garden.tiles & BIT[first.cell]:
                spaces = cells(self.garden.gardener_mask(first.cell, GARDEN))
                options = [((first, GARDENERS[cell]), self.place(cell, "gardener")) for cell in spaces]
            else:
                options = [((first,), self.place(first.cell, "motif"))]
        elif isinstance(first, PlaceGardener):
            options = [((first,), self.place(first.cell, "gardener"))]
        else:
            options = [((), self.endings[first.cell if isinstance(first, MoveNoble) else None])]

        actions, ending = max(options, key=lambda option: option[1].value)
        wanted = ending.frontier & takeable(hand, display)
        next_card, free_card = self.judge.card_features(wanted, hand, self.seat.deck)
        value = ending.value + self.next_card * next_card + self.free_card * free_card
        if len(actions) == 2 and "gardener" in self.barred:
            value -= LAST_RESORT
        return Plan((*actions, ending.action), value)

    def place(self, cell: Cell, filling: str) -> Ending:
        """The best ending of a turn that puts a "motif" or a "gardener" on this cell."""
        if (cell, filling) not in self.placed:
            garden, space, overlay = self.garden, BIT[cell], self.seat.overlay
            gardeners = garden.gardeners | space if filling == "gardener" else garden.gardeners
            ground = self.judge.ground(garden.tiles | space, gardeners)
            gained = overlay.points(cell, filling) if overlay else 0
            stops = self.favourites if self.thorough else self.shortlist(cell[1])
            self.placed[cell, filling] = max(
                [
                    self.ending(ground, stop, gained)
                    for stop in stops + cells(ground.open & self.ahead & ~self.stops)
                ],
                key=lambda ending: ending.value,
            )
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
        standing = self.garden.standing
        if stop:
            row, column = stop
            standing = standing & ~(COLUMN[column] | BIT[0, column]) | BIT[stop]
            gained += self.table.rules.row_values[row - 1]
        counts = self.judge.garden_features(ground, standing, self.scored + gained)
        return Ending(sum(map(mul, self.garden_weights, counts)), stop, ground.frontier & below(standing))

    def choose_side(self, kit: Kit, choice: ChooseSide) -> Plan:
        kit = with_side(kit, choice)
        if choice.piece == "garden" and kit.overlays:
            rests = [self.choose_side(kit, ChooseSide("overlay", overlay.side)) for overlay in kit.overlays]
            rest = max(rests, key=lambda plan: plan.value)
            return Plan((choice, *rest.actions), rest.value)
        seat = self.seat._replace(garden=starting_garden(kit), kit=kit)
        return Plan((choice,), seat_value(self.table, seat, self.weights))
