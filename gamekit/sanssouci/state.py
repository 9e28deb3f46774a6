"""The true state of a game, one seat's view of it, and how an action leads to the next state."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, TypeVar

from gamekit.core.cells import Cell
from gamekit.core.checks import whole_number
from gamekit.core.drawing.scene import Look
from gamekit.core.frozen import quick_constructor
from gamekit.core.protocol import Action
from gamekit.core.scores import best_seats
from gamekit.sanssouci.garden import Garden
from gamekit.sanssouci.model.actions import ChooseSide, MoveNoble, Pass, PlaceGardener, Take, parse
from gamekit.sanssouci.model.cards import SLOT_ROWS, Display, allowed_slots
from gamekit.sanssouci.model.grid import BIT, COLUMN, COLUMNS, GARDEN, ROW, mask_of
from gamekit.sanssouci.rules import turns as refusals
from gamekit.sanssouci.rules.narration import narrate
from gamekit.sanssouci.rules.table import Kit, Phase, Seat, Table

T = TypeVar("T")


class Deal(NamedTuple):
    """Everything that chance decides: per seat a kit and a shuffled deck, and the shuffled tiles."""

    kits: tuple[Kit, ...]
    decks: tuple[tuple[str, ...], ...]
    tiles: tuple[int, ...]


@dataclass(frozen=True, slots=True, repr=False)
class State(Table):
    """A game of Sanssouci at one moment, secrets included. See `gamekit.core.protocol.State`."""

    pile: tuple[int, ...]
    deal: Deal | None = field(default=None, compare=False)
    history: tuple[Action, ...] = field(default=(), compare=False)

    def apply(self, action: Action | str) -> "State":
        if self.to_move is not None:
            seat, phase = self.seats[self.to_move], self.phase
            if phase == "take" and isinstance(action, Take):
                return self._take(seat, action)
            if phase == "noble" and isinstance(action, MoveNoble):
                return self._move_noble(seat, action)
            if phase == "noble" and isinstance(action, Pass):
                return self._end_turn(action, seat, seat.garden, 0)
            if phase == "gardener" and isinstance(action, PlaceGardener):
                return self._place_gardener(seat, action)
            if isinstance(action, ChooseSide) and action in self.legal_actions():
                return self._choose_side(seat, action)
        if isinstance(action, ChooseSide | Take | PlaceGardener | MoveNoble | Pass):
            raise refusals.out_of_turn(self, action)
        return self.apply(parse(action))

    def view(self, seat: int) -> "View":
        seat = self._checked(seat)
        seats = tuple([_as_seen(each, n == seat, self.is_over) for n, each in enumerate(self.seats)])
        table = self.rules, seats, self.display, self.to_move, self.phase, self.tile, self.spaces
        return View(*table, seat, tuple([len(each.hand) for each in self.seats]), tuple(sorted(self.pile)))

    def points(self, seat: int) -> int:
        garden, _, _, noble_points, overlay_points, kit = self.seats[self._checked(seat)]
        return noble_points + overlay_points + garden.end_points(kit.orders, self.rules)

    def winners(self) -> tuple[int, ...]:
        """S17: most points, then most gardeners."""
        return best_seats([(self.points(n), g.gardeners.bit_count()) for n, g in enumerate(self.gardens)])

    def turns_done(self, seat: int) -> int:
        """Choosing sides counts as a seat's first turn."""
        seat = self._checked(seat)
        if self.phase in ("garden", "overlay"):
            assert self.to_move is not None
            return int(seat < self.to_move)
        played = self.rules.turns - len(self.seats[seat].hand) - len(self.seats[seat].deck)
        return played if seat == self.to_move and self.phase != "take" else played + 1

    def narrate(self, action: Action | str) -> str:
        return narrate(self, self.apply(action).history[-1] if isinstance(action, str) else action)

    def _checked(self, seat: int) -> int:
        return whole_number("seat", seat, 0, len(self.seats) - 1)

    def _choose_side(self, seat: Seat, action: ChooseSide) -> "State":
        """S2, S18: each seat in turn chooses the side of its garden, then of its overlay."""
        assert self.to_move is not None
        kit = with_side(seat.kit, action)
        seat = Seat(starting_garden(kit), seat.hand, seat.deck, 0, 0, kit)
        if action.piece == "garden" and kit.overlays:
            return self._then(action, seat, self.display, self.pile, self.to_move, "overlay")
        following = (self.to_move + 1) % len(self.seats)
        return self._then(action, seat, self.display, self.pile, following, "garden" if following else "take")

    def _take(self, seat: Seat, action: Take) -> "State":
        """S7: play a card and take a tile that it allows."""
        card, (row, motif) = action.card, action.cell
        for slot in allowed_slots(card, self.display) if card in seat.hand else ():
            if self.display[slot] == motif and SLOT_ROWS[slot] == row:
                break
        else:
            raise refusals.cannot_take(self, seat, action)
        display, hand = list(self.display), list(seat.hand)
        display[slot] = 0
        hand.remove(card)
        if not seat.garden.tiles & BIT[action.cell]:  # S8
            return self._lay(action, seat, tuple(hand), tuple(display), "motif")
        spaces = seat.garden.gardener_mask(action.cell, GARDEN)  # S9
        seat = Seat(seat.garden, tuple(hand), *seat[2:])
        return self._then(
            action, seat, tuple(display), self.pile, self.to_move, "gardener", action.cell, spaces
        )

    def _place_gardener(self, seat: Seat, action: PlaceGardener) -> "State":
        assert self.tile
        if not BIT.get(action.cell, 0) & self.spaces:
            raise refusals.cannot_place(seat.garden, self.tile, action.cell)
        return self._lay(action, seat, seat.hand, self.display, "gardener")

    def _lay(
        self, action: Take | PlaceGardener, seat: Seat, hand: tuple[str, ...], display: Display, filling: str
    ) -> "State":
        """Put the tile down as a "motif" or a "gardener". An overlay scores it at once (S19)."""
        garden, _, deck, noble_points, overlay_points, kit = seat
        space = BIT[action.cell]
        gardeners = garden.gardeners | space if filling == "gardener" else garden.gardeners
        garden = _garden(garden.tiles | space, gardeners, garden.standing)
        if kit.overlays:
            overlay_points += kit.overlays[0].points(action.cell, filling)
        seat = Seat(garden, hand, deck, noble_points, overlay_points, kit)
        stops = garden.stops_mask(self.rules.stop_on_gardeners)
        return self._then(action, seat, display, self.pile, self.to_move, "noble", action.cell, stops)

    def _move_noble(self, seat: Seat, action: MoveNoble) -> "State":
        """S12: a move scores the value of the row in which it ends."""
        garden, stop = seat.garden, BIT.get(action.cell, 0)
        if not stop & self.spaces:
            raise refusals.cannot_move(garden, action.cell, self.rules)
        row, column = action.cell
        standing = garden.standing & ~(COLUMN[column] | BIT[0, column]) | stop
        garden = _garden(garden.tiles, garden.gardeners, standing)
        return self._end_turn(action, seat, garden, self.rules.row_values[row - 1])

    def _end_turn(self, action: Action, seat: Seat, garden: Garden, points: int) -> "State":
        """S13: refill the display and draw a card. The game ends when the cards have run out."""
        assert self.to_move is not None
        display = list(self.display)
        if self.pile:
            display[display.index(0)] = self.pile[0]
        _, hand, deck, noble_points, overlay_points, kit = seat
        seat = Seat(garden, hand + deck[:1], deck[1:], noble_points + points, overlay_points, kit)
        following = (self.to_move + 1) % len(self.seats)
        if following == 0 and not seat.hand:
            return self._then(action, seat, tuple(display), self.pile[1:], None, "over")
        return self._then(action, seat, tuple(display), self.pile[1:], following, "take")

    def _then(
        self,
        action: Action,
        seat: Seat,
        display: Display,
        pile: tuple[int, ...],
        to_move: int | None,
        phase: Phase,
        tile: Cell | None = None,
        spaces: int = 0,
    ) -> "State":
        """The next state, in which `seat` is what the acting seat has become."""
        assert self.to_move is not None
        seats = list(self.seats)
        seats[self.to_move] = seat
        history = self.history + (action,)  # noqa: RUF005 (unpacking copies twice)
        return _state(
            self.rules, tuple(seats), display, to_move, phase, tile, spaces, pile, self.deal, history
        )

    def _repr_svg_(self) -> str:
        return self.view(self.to_move or 0)._repr_svg_()

    def __repr__(self) -> str:
        return f"<Sanssouci: {self._summary()}>"


@dataclass(frozen=True, slots=True, repr=False)
class View(Table):
    """What one seat knows. Another seat's `hand` and `orders` are empty here.

    Cards and tiles are played openly, so what is left of them is known, but not its order:
    each `deck` holds, sorted, the cards of that seat that this seat has not seen.
    """

    seat: int
    hand_sizes: tuple[int, ...]
    unseen_tiles: tuple[int, ...]

    @property
    def garden(self) -> Garden:
        return self.seats[self.seat].garden

    @property
    def hand(self) -> tuple[str, ...]:
        return self.seats[self.seat].hand

    @property
    def orders(self) -> tuple[int, ...]:
        return self.seats[self.seat].orders

    def legal_actions(self) -> tuple[Action, ...]:
        return Table.legal_actions(self) if self.to_move == self.seat else ()

    def sample(self, rng: Random) -> State:
        orders = shuffled((c for c in range(1, COLUMNS + 1) if c not in self.orders), rng)
        seats = []
        for number, seat in enumerate(self.seats):
            cards, kit, size = seat.hand + shuffled(seat.deck, rng), seat.kit, self.hand_sizes[number]
            if number != self.seat and not self.is_over:
                count = self.rules.order_cards
                kit, orders = Kit(tuple(sorted(orders[:count])), kit.layouts, kit.overlays), orders[count:]
            seats.append(Seat(seat.garden, cards[:size], cards[size:], *seat[3:5], kit))
        pile = shuffled(self.unseen_tiles, rng)
        return _state(
            self.rules, tuple(seats), self.display, self.to_move, self.phase, self.tile, self.spaces, pile
        )

    def _repr_svg_(self) -> str:
        from gamekit.sanssouci.board import scene

        return scene(self, Look()).picture.svg

    def __repr__(self) -> str:
        return f"<Sanssouci as seat {self.seat} sees it: {self._summary()}>"


_state, _garden = quick_constructor(State), quick_constructor(Garden)


def with_side(kit: Kit, choice: ChooseSide) -> Kit:
    if choice.piece == "garden":
        return kit._replace(layouts=tuple(each for each in kit.layouts if each.side == choice.side))
    return kit._replace(overlays=tuple(each for each in kit.overlays if each.side == choice.side))


def starting_garden(kit: Kit) -> Garden:
    """S2, S18: the pre-printed spaces, with the overlay replacing those that it covers.

    Until a side is chosen, the first one lies face up.
    """
    printed = mask_of(kit.layouts[0].printed)
    for overlay in kit.overlays[:1]:
        printed = printed & ~mask_of(overlay.covered) | mask_of(overlay.printed)
    return Garden(ROW[1] | printed)


def shuffled(things: Iterable[T], rng: Random) -> tuple[T, ...]:
    pile = list(things)
    rng.shuffle(pile)
    return tuple(pile)


def _as_seen(seat: Seat, own: bool, over: bool) -> Seat:
    """S4, S5: hands and orders are secret, and nobody knows the order of a deck."""
    garden, hand, deck, noble_points, overlay_points, kit = seat
    if not own:
        hand, deck = (), hand + deck
        if not over:
            kit = Kit((), kit.layouts, kit.overlays)
    return Seat(garden, hand, tuple(sorted(deck)), noble_points, overlay_points, kit)
