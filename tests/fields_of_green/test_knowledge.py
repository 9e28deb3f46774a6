"""Equal public histories give equal views, also once the equipment stack has gone round."""

from itertools import product
from random import Random

import pytest

from gamekit.fields_of_green import Card, Deck, Equipment, Rules, State, Tile, new_game
from gamekit.fields_of_green.rules.table import StackedTile
from tests.support.fields_of_green import busy_choice, random_states

TILES = Equipment([Tile(name, "location", copies=3) for name in "ABC"])
DECK = Deck(
    Card(f"Shed {kind}", kind, copies=12, ability="now: gain 1 equipment")
    for kind in ("field", "livestock", "construction", "building")
)
RULES = Rules(DECK, TILES, years=1)


def keeping(names, seen_by):
    """Seat 0 of three has drawn these tiles, which these others have seen before."""
    table = new_game(3, 0, RULES)._table.copy()
    table.tiles, table.step = (), "keep"
    table.drawn = tuple(StackedTile(TILES[name], seen | 1) for name, seen in zip(names, seen_by, strict=True))
    return State(table)


def test_every_draw_of_three_tiles_looks_the_same_afterwards_if_it_did_before():
    after = {}
    for names, seen_by in product(product("AB", repeat=3), product((0, 2, 4, 6), repeat=3)):
        state = keeping(names, seen_by)
        for action in state.legal_actions():
            view = state.apply(action).view(1)
            assert after.setdefault((state.view(1), action), view) == view, (names, seen_by, action)


@pytest.mark.parametrize(
    ("names", "seen_by", "known"),
    [
        ("ABA", (2, 2, 2), ["B", "A"]),
        ("AAB", (0, 2, 2), ["", "B"]),
        ("ABC", (2, 0, 2), ["", "C"]),
        ("ABA", (0, 2, 2), ["", ""]),
    ],
)
def test_a_seat_remembers_just_what_it_can_be_sure_of(names, seen_by, known):
    state = keeping(names, seen_by).apply("keep A")
    assert [tile.name for tile in state.tiles] == list(names[1:])  # the order that saved games rely on
    assert [tile.name for tile in state.view(1).tiles] == known


@pytest.mark.parametrize("players", [2, 3, 4])
def test_in_whole_games_a_state_that_fits_a_view_gives_the_same_view_after_a_keep(players):
    rng, compared = Random(0), 0
    for seed in range(4):
        for state in random_states(players, seed, RULES, busy_choice):
            for seat in range(players) if state.step == "keep" else ():
                twin = state.view(seat).sample(rng)
                assert twin.view(seat) == state.view(seat)
                for action in set(state.legal_actions()) & set(twin.legal_actions()):
                    assert twin.apply(action).view(seat) == state.apply(action).view(seat)
                    compared += 1
    assert compared > 100
