"""What makes a garden promising. `benchmarks/fit_sanssouci.py` fits the weights by self-play.

A noble moves once a turn, so a game is won by having a deep stop to walk to in every turn. A stop in
row 1 or 2 can nearly always be had. What counts is a stop's *surplus*: its value above that going rate.
"""

from functools import lru_cache
from typing import NamedTuple

from gamekit.core.advice import Feature
from gamekit.sanssouci.model.cards import FREE, SLOT_ROWS, Display
from gamekit.sanssouci.model.garden_data import GardenData
from gamekit.sanssouci.model.grid import BIT, COLUMN, DOWN, GARDEN, ROW, below, flood
from gamekit.sanssouci.rules.scoring import full_line_points, order_points
from gamekit.sanssouci.rules.table import Seat
from gamekit.sanssouci.rules.taking import allowed_slots
from gamekit.sanssouci.rules.walking import stoppable
from gamekit.sanssouci.settings import Rules

FEATURES = (
    Feature("points", 1.0, "the score if the game ended now"),
    Feature("open_stops", 0.32, "the value of the best stops that nobles can reach, one per turn left"),
    Feature("deep_stops", 0.37, "the surplus of those stops: their value above an ordinary move's"),
    Feature("near_stops", 1.12, "the surplus of motifs that one more tile would join to the paths"),
    Feature("far_stops", 0.63, "the surplus of motifs that are cut off by more"),
    Feature("frontier", 0.15, "the surplus of free spaces beside the paths, below their nobles"),
    Feature("room", 0.29, "the surplus of all free spaces below their nobles"),
    Feature("rows", 1.29, "each unfinished row's bonus, times the chance of filling it in time"),
    Feature("columns", 1.18, "each unfinished column's bonus, times the chance of filling it"),
    Feature("order_stops", 0.32, "what your orders would gain from open and near stops"),
    Feature("order_room", 0.88, "what your orders would gain from open stops and free spaces"),
    Feature("overlay", 0.43, "the overlay's bonuses that are still to be had"),
    Feature("next_card", 0.18, "the best frontier space that the card you keep could fill from this display"),
    Feature("free_card", 1.63, "1 while your free choice card is in hand or still to come"),
)

GOING_RATE = 4 / 7
"""An ordinary move's share of the mean row value: 2 points in the standard game."""
PATIENCE = 4
"""With this many turns left, what needs one more tile is worth half as much."""
ROW_DELAY, COLUMN_DELAY = 2, 4
"""Roughly the turns it takes to get a tile for a given row or column."""


class Ground(NamedTuple):
    """What can be said of a garden without looking at its nobles. The first five are masks."""

    open: int
    """Stops that are joined to row 1."""
    near: int
    far: int
    frontier: int
    free: int
    bonuses: int
    rows: float
    columns: float
    overlay: float


@lru_cache(maxsize=256)
def fill_chances(turns: int, delay: int) -> tuple[float, ...]:
    """By the number of free spaces in a line: a rough chance that all of them will be filled."""
    return tuple((turns / (turns + delay * (n + 1))) ** n if 0 < n <= turns else 0 for n in range(10))


@lru_cache(maxsize=64)
def ranked_rows(row_values: tuple[int, ...]) -> tuple[tuple[int, int, float], ...]:
    """The mask, value and surplus of each row, the most valuable first."""
    rate = GOING_RATE * sum(row_values) / len(row_values)
    rows = [(ROW[row], value, max(0, value - rate)) for row, value in enumerate(row_values, 1)]
    return tuple(sorted(rows, key=lambda row: -row[1]))


@lru_cache(maxsize=8192)
def best_value(spaces: int, row_values: tuple[int, ...]) -> int:
    """What a noble would score on the best of these spaces."""
    return max((value for row, value in enumerate(row_values, 1) if spaces & ROW[row]), default=0)


def beside(spaces: int) -> int:
    """The mask of cells one step from these."""
    return spaces << 1 | spaces >> 1 | spaces << DOWN | spaces >> DOWN


def takeable(cards: tuple[str, ...], display: Display) -> int:
    """The spaces that the tiles within reach of these cards are meant for."""
    spaces = 0
    for card in cards:
        for slot in allowed_slots(card, display):
            spaces |= BIT.get((SLOT_ROWS[slot], display[slot]), 0)
    return spaces


class Judge:
    """Counts the features of one seat's garden, as it might be with `turns` turns to go."""

    def __init__(self, rules: Rules, seat: Seat, turns: int) -> None:
        self.rules, self.turns = rules, turns
        self.ranked = ranked_rows(rules.row_values)
        self.orders = [COLUMN[column] for column in seat.orders]
        bonuses = seat.overlay.bonuses if seat.overlay else ()
        self.prizes = [(BIT[bonus.cell], bonus.points) for bonus in bonuses if bonus.points > 0]
        self.row_bonuses = [(ROW[row], bonus) for row, bonus in enumerate(rules.row_bonuses, 1) if bonus]
        self.row_chances = fill_chances(turns, ROW_DELAY)
        self.column_chances = fill_chances(turns, COLUMN_DELAY)
        # Hopes fade as the turns run out: those that need one tile late, those that need several early.
        self.soon = turns / (turns + PATIENCE)
        self.eventually = turns / (rules.turns - 1)

    def ground(self, garden: GardenData) -> Ground:
        """The part of the count that a noble's move does not change."""
        tiles = garden.tiles
        free = GARDEN & ~tiles
        paths = flood(ROW[1], tiles)
        frontier = beside(paths) & free
        nearly = flood(paths | frontier, tiles | frontier)
        stops = stoppable(garden, self.rules.stop_on_gardeners)

        rows, columns, overlay, chances = 0.0, 0.0, 0, self.column_chances
        for row, bonus in self.row_bonuses:
            rows += bonus * self.row_chances[(free & row).bit_count()]
        for column in COLUMN[1:]:
            columns += chances[(free & column).bit_count()]
        for space, points in self.prizes:
            overlay += points if free & space else 0

        masks = stops & paths, stops & nearly & ~paths, stops & ~nearly, frontier, free
        bonuses = full_line_points(tiles, self.rules)
        return Ground(*masks, bonuses, rows, columns * self.rules.column_bonus, overlay * self.soon)

    def garden_features(self, ground: Ground, standing: int, scored: int) -> tuple[float, ...]:
        """The counts of the first twelve FEATURES. `scored` is what moves and the overlay have brought."""
        open_, near, far, frontier, free, bonuses, rows, columns, overlay = ground
        ahead = below(standing)

        moves = self.turns
        open_stops = deep_stops = near_stops = far_stops = frontier_spaces = room = 0.0
        for row, value, surplus in self.ranked:
            row &= ahead
            if moves and open_ & row:
                walked = min(moves, (open_ & row).bit_count())
                moves -= walked
                open_stops += value * walked
                deep_stops += surplus * walked
            if surplus:
                near_stops += surplus * (near & row).bit_count()
                far_stops += surplus * (far & row).bit_count()
                frontier_spaces += surplus * (frontier & row).bit_count()
                room += surplus * (free & row).bit_count()

        orders = order_stops = order_room = 0
        values = self.rules.row_values
        for column in self.orders:
            noble = standing & column
            now = order_points(noble, values)
            orders += now
            order_stops += best_value((open_ | near) & ahead & column | noble, values) - now
            order_room += best_value((open_ | free) & ahead & column | noble, values) - now

        return (
            scored + bonuses + orders,
            open_stops,
            deep_stops,
            near_stops * self.soon,
            far_stops * self.eventually,
            frontier_spaces * self.soon,
            room * self.eventually,
            rows,
            columns,
            order_stops if self.turns else 0,
            order_room * self.soon,
            overlay,
        )

    def card_features(self, wanted: int, hand: tuple[str, ...], deck: tuple[str, ...]) -> tuple[int, int]:
        """The counts of the last two FEATURES. `wanted` are the frontier spaces that `hand` could fill."""
        return best_value(wanted, self.rules.row_values), FREE in hand or FREE in deck


def count_features(rules: Rules, seat: Seat, display: Display) -> tuple[float, ...]:
    """Every feature of a seat between two of its turns, in the order of FEATURES."""
    judge, garden = Judge(rules, seat, len(seat.hand) + len(seat.deck)), seat.garden
    ground = judge.ground(garden)
    wanted = ground.frontier & below(garden.standing) & takeable(seat.hand, display)
    return (
        *judge.garden_features(ground, garden.standing, seat.scored),
        *judge.card_features(wanted, seat.hand, seat.deck),
    )
