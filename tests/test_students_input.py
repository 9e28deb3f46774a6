"""What a student may well type: it works as meant, or the error says what to write."""

import numpy as np
import pytest

from gamekit import IllegalAction, InputError, Match, fields_of_green, sanssouci
from gamekit.fields_of_green import Deck
from gamekit.sanssouci import Garden, Layout, MoveNoble, Overlay, PlaceGardener, Take
from tests.support.fields_of_green import DECK, EQUIPMENT, farm
from tests.support.playouts import random_states

GARDEN = Garden.from_text("N########/..#....../#G#....../........./........./.........")
each_game = pytest.mark.parametrize("game", [sanssouci, fields_of_green], ids=lambda game: game.NAME)
each_cell_type = pytest.mark.parametrize("spelled", [list, np.array, lambda cell: tuple(map(np.int64, cell))])


@each_game
def test_rules_in_the_place_of_the_seed_are_not_ignored(game):
    with pytest.raises(InputError, match="rules="):
        game.new_game(2, game.Rules())
    assert game.new_game(2, np.int64(1)) == game.new_game(2, 1)


@each_game
def test_an_action_may_be_copied_as_it_prints(game):
    for state in random_states(game.new_game(seed=1))[:-1]:
        action = state.legal_actions()[0]
        assert state.apply(repr(action)) == state.apply(action)
        assert state.narrate(str(action)) == state.narrate(action)


@each_cell_type
def test_any_spelling_of_a_cell_plays_and_saves_in_sanssouci(spelled):
    states = random_states(sanssouci.new_game(seed=1))
    match = Match(states[0])
    for action in states[-1].history:
        if isinstance(action, Take):
            match.apply(Take(action.card, spelled(action.cell)))
        else:
            match.apply(type(action)(spelled(action.cell)) if hasattr(action, "cell") else action)
    assert match.to_json() == Match(states[-1]).to_json()
    assert GARDEN.is_occupied(spelled((2, 3)))
    assert GARDEN.gardener_spaces(spelled((2, 3))) == GARDEN.gardener_spaces((2, 3))


@each_cell_type
def test_any_spelling_of_a_cell_serves_on_a_farm(spelled):
    small, tower, barley = farm("T3 Barley S3"), spelled((1, 1)), spelled((1, 2))
    assert small.harvest(barley, [tower]) == farm("T2 Barley* S4")
    assert small.with_water(tower, 1) == farm("T1 Barley S3")
    assert small.reach_of(tower) == small.reach_of((1, 1))
    assert small.spill(barley) == 1


def test_a_farm_takes_cards_and_tiles_by_name():
    small = farm("T3 Barley", coins=9)
    assert small.build("mill", (1, 3)) == small.build(DECK["Mill"], (1, 3))
    assert (small.price("Mill").coins, small.preview("Mill", (1, 3)).points) == (7, 3)
    assert small.hosts("Hoe") == ((1, 2),)
    assert small.equip("Hoe", (1, 2)) == small.equip(EQUIPMENT["Hoe"], (1, 2))


def test_rules_take_numpy_values():
    rules = sanssouci.Rules(row_values=np.arange(1, 7), expansion=np.True_)
    assert repr(rules) == repr(sanssouci.Rules(expansion=True))
    assert fields_of_green.Rules(split_water=np.False_).split_water is False


def test_a_practice_hand_is_spelled_as_freely_as_notation():
    assert sanssouci.practice(GARDEN, hand="grey+white").view(0).hand == ("white+grey",)


def test_an_overlay_without_the_expansion_says_how_to_get_one():
    with pytest.raises(IllegalAction, match=r"S18: .*expansion=True"):
        sanssouci.practice(GARDEN).apply("overlay A")


@pytest.mark.parametrize(
    ("attempt", "advice"),
    [
        (lambda: PlaceGardener((2.0, 3.0)), "whole numbers"),
        (lambda: MoveNoble((True, 1)), "whole numbers"),
        (lambda: Garden("N########"), "Garden.from_text"),
        (lambda: GARDEN.score(orders=5), "a list of column numbers"),
        (lambda: GARDEN.noble_row(0), "from 1 to 9"),
        (lambda: sanssouci.practice(5), "of type Garden"),
        (lambda: Layout("Mine", "A", 5), "come in lists"),
        (lambda: Overlay("Mine", "A", [(3, 5)], bonuses=[((3, 5), "motif")]), "cell, filling, points"),
        (lambda: sanssouci.Rules(layouts="mine.csv"), "read_layouts"),
        (lambda: sanssouci.new_game(rules=sanssouci.Rules), "with the brackets"),
        (lambda: sanssouci.new_game(rules=fields_of_green.Rules()), "from gamekit.fields_of_green"),
        (lambda: fields_of_green.Rules(deck="mine.csv"), "Deck.from_csv"),
        (lambda: Deck("mine.csv"), "Deck.from_csv"),
    ],
)
def test_a_slip_is_answered_with_what_to_write(attempt, advice):
    with pytest.raises(InputError, match=advice):
        attempt()
