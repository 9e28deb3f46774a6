"""What the conformance suite needs to know about Sanssouci."""

from collections import Counter
from dataclasses import replace

from gamekit.sanssouci import Garden, Rules, Take
from gamekit.sanssouci.rules.knowledge import shuffled
from gamekit.sanssouci.rules.sides import starting_garden

VARIANTS = [
    Rules(),
    Rules(expansion=True),
    Rules(hand_size=3, order_cards=1, stop_on_gardeners=True, colour_pairs=[("white", "violet")]),
]


def inventory(state):
    laid = sum(
        (seat.garden.tiles ^ starting_garden(Garden, seat.kit).tiles).bit_count() for seat in state.seats
    )
    tiles = laid + (state.phase == "gardener") + len(state.pile) + sum(map(bool, state.display))
    takes = [action for action in state.history if isinstance(action, Take)]
    motifs = [*(take.cell[1] for take in takes), *state.pile, *filter(None, state.display)]
    cards = [
        *(take.card for take in takes),
        *(card for seat in state.seats for card in seat.hand + seat.deck),
    ]
    nobles = sum(garden.standing.bit_count() for garden in state.gardens)
    return Counter([*motifs, *cards]) + Counter(tiles=tiles, nobles=nobles)


def with_other_secrets(state, seat, rng):
    orders = list(shuffled((c for c in range(1, 10) if c not in state.seats[seat].orders), rng))
    seats = []
    for number, each in enumerate(state.seats):
        if number == seat:
            seats.append(each._replace(deck=shuffled(each.deck, rng)))
            continue
        cards, size = shuffled(each.hand + each.deck, rng), len(each.hand)
        kit = (
            each.kit if state.is_over else each.kit._replace(orders=tuple(orders.pop() for _ in each.orders))
        )
        seats.append(each._replace(hand=cards[:size], deck=cards[size:], kit=kit))
    return replace(state, seats=tuple(seats), pile=shuffled(state.pile, rng), deal=None)


def hidden(state, seat):
    return state.pile, tuple((each.hand, each.deck, each.orders) for each in state.seats)
