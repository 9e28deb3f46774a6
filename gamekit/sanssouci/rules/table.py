"""What lies on the table: the part that a state and a view share."""

from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from gamekit.core.catalog import find_game
from gamekit.core.cells import Cell
from gamekit.core.drawing.svg import Drawn
from gamekit.core.protocol import Action, Game
from gamekit.core.scores import ScoreLine, ScoreSheet
from gamekit.sanssouci.garden import Garden
from gamekit.sanssouci.model.actions import GARDENERS, MOVES, PASS, TAKES, ChooseSide, MoveNoble, Take
from gamekit.sanssouci.model.cards import Display, allowed_slots
from gamekit.sanssouci.model.components import Layout, Overlay
from gamekit.sanssouci.model.grid import BIT, picked
from gamekit.sanssouci.settings import Rules

NAME: Final = "sanssouci"

Phase = Literal["garden", "overlay", "take", "gardener", "noble", "over"]
"""What the seat to move decides: a side of its garden or overlay, or one of a turn's three steps."""


_MOVES = {BIT[cell]: action for cell, action in MOVES.items()}
_GARDENERS = {BIT[cell]: action for cell, action in GARDENERS.items()}


class Kit(NamedTuple):
    """What a seat was dealt for the whole game. Once a side is chosen, only that side is left."""

    orders: tuple[int, ...]
    layouts: tuple[Layout, ...]
    overlays: tuple[Overlay, ...]


class Seat(NamedTuple):
    garden: Garden
    hand: tuple[str, ...]
    deck: tuple[str, ...]
    noble_points: int
    overlay_points: int
    kit: Kit

    @property
    def orders(self) -> tuple[int, ...]:
        return self.kit.orders

    @property
    def overlay(self) -> Overlay | None:
        return self.kit.overlays[0] if self.kit.overlays else None


@dataclass(frozen=True, slots=True, repr=False)
class Table(Drawn):
    rules: Rules
    seats: tuple[Seat, ...]
    display: Display
    to_move: int | None
    phase: Phase
    tile: Cell | None
    """This turn's tile: the taken space that it was meant for, until it is placed; then where it lies."""
    spaces: int
    """The mask of spaces on which the gardener may be placed, or a noble may stop, in those two phases."""

    @property
    def game(self) -> Game:
        return find_game(NAME)

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def gardens(self) -> tuple[Garden, ...]:
        return tuple([seat.garden for seat in self.seats])

    def legal_actions(self) -> tuple[Action, ...]:
        if self.to_move is None:
            return ()
        if self.phase == "noble":
            return (*picked(self.spaces, _MOVES), PASS)
        if self.phase == "gardener":
            return tuple(picked(self.spaces, _GARDENERS))
        seat, display = self.seats[self.to_move], self.display
        if self.phase == "take":
            takes, last = [], None
            for card in seat.hand:
                by_slot = TAKES[card]
                for slot in allowed_slots(card, display):
                    take = by_slot[slot][display[slot]]
                    if take is not last:  # twin tiles on one colour are one choice
                        takes.append(last := take)
            return tuple(takes)
        sides = seat.kit.layouts if self.phase == "garden" else seat.kit.overlays
        return tuple(ChooseSide(self.phase, each.side) for each in sides)

    def scores(self) -> tuple[ScoreSheet, ...]:
        return tuple(self._sheet(seat) for seat in self.seats)

    def labels(self, action: Action) -> tuple[str, ...]:
        verb = str(action).split()[0]
        if isinstance(action, Take):
            return verb, f"take row {action.cell[0]}", f"play {action.card}"
        if isinstance(action, MoveNoble):
            assert self.to_move is not None
            row, column = action.cell
            jump = row - self.seats[self.to_move].garden.noble_row(column) > 1
            return verb, "noble jump" if jump else "noble step"
        if isinstance(action, ChooseSide):
            assert self.to_move is not None
            kit = self.seats[self.to_move].kit
            board = (kit.layouts if action.piece == "garden" else kit.overlays)[0].board
            return verb, f"{verb} {board} {action.side}"
        return (verb,)

    def _sheet(self, seat: Seat) -> ScoreSheet:
        lines = [ScoreLine("noble moves", "noble moves", seat.noble_points, "S12")]
        if seat.overlay:
            lines.append(ScoreLine("overlay", "overlay spaces", seat.overlay_points, "S19"))
        return ScoreSheet((*lines, *seat.garden.score(seat.orders, self.rules)))

    def _summary(self) -> str:
        doing = "over" if self.is_over else f"seat {self.to_move} to choose: {self.phase}"
        return f"{doing}; points {', '.join(str(sheet.total) for sheet in self.scores())}"
