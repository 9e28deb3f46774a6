"""At any width, all through a game, text can be read and targets can be hit."""

from random import Random
from xml.etree import ElementTree

import pytest

from gamekit import fields_of_green, sanssouci
from gamekit.core.catalog import part_of
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.scene import NARROWEST, WIDTH, Look
from gamekit.core.drawing.svg import Box
from tests.support.farm_scenes import random_game
from tests.support.playouts import random_states
from tests.support.sizes import size_faults

NAMES = ("Player", "Heuristic bot", "A name that goes on and on", "W" * 12)
GAMES = {
    "garden for 2": lambda: random_states(sanssouci.new_game(2, 1)),
    "garden for 3, many cards": lambda: random_states(
        sanssouci.new_game(3, 2, sanssouci.Rules(hand_size=6, order_cards=3))
    ),
    "garden for 4, expansion": lambda: random_states(
        sanssouci.new_game(4, 3, sanssouci.Rules(expansion=True))
    ),
    "farm for 2": lambda: random_game(2, 1),
    "farm for 3, large market": lambda: random_game(
        3, 5, fields_of_green.Rules(introductory=True, market_limit=6, tower_capacity=8)
    ),
    "farm for 3, second deck": lambda: random_game(
        3, 7, fields_of_green.Rules(deck=fields_of_green.Deck.second())
    ),
    "farm for 4": lambda: random_game(4, 3),
    "farm for 2, many cards": lambda: random_game(2, 6, fields_of_green.Rules(hand_size=10, years=2)),
}


def faults_along(states, rng):
    """Draws each state at a phone's width or any other, and again after each of two random selections."""
    for state in states:
        width, selected = rng.choice([374, rng.randint(NARROWEST, WIDTH)]), ""
        view, board = state.view(state.to_move or 0), part_of(state.game, "board")
        for _ in range(3):
            look = Look(NAMES, not state.is_over, selected, rng.random() < 0.2, width)
            markup = board.scene(view, look).picture.svg
            yield from (
                f"{fault}, at {width} px, action {len(state.history)}, {selected}"
                for fault in size_faults(markup, width)
            )
            names = [node.get("data-target", "") for node in ElementTree.fromstring(markup).iter()]
            keys = [name.removeprefix("select:") for name in names if name.startswith("select:")]
            if not keys:
                break
            selected = rng.choice(keys[: rng.choice([6, None])])


@pytest.mark.parametrize("game", GAMES)
def test_some_moments_of_a_game(game):
    states, rng = GAMES[game](), Random(1)
    assert list(faults_along([states[0], *rng.sample(states, 4), states[-1]], rng)) == []


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_all_through_a_game(game):
    assert list(faults_along(GAMES[game]()[::3], Random(2))) == []


@pytest.mark.parametrize("width", [NARROWEST, 374, 600])
def test_the_drawings_that_editors_and_steppers_use(width):
    farm = random_game(2, 1)[-1].farms[0]
    garden = GAMES["garden for 2"]()[-1].gardens[0]
    for position, cells in ((farm, farm.sites()), (garden, [(1, 1), (6, 9)])):
        marks = Marks(targets=dict.fromkeys(cells, "Here"), caption="Some words. " * 20, width=width)
        assert size_faults(position.draw(marks).svg, width) == []


def test_the_measure_finds_planted_faults():
    shrunk = svg.placed(0, 0, 0.5, svg.text(0, 40, "small", 20), svg.button(Box(0, 60, 100, 60), "", "low"))
    parts = shrunk, svg.text(90, 20, "overhanging"), svg.button(Box(80, 50, 40, 40), "", "out")
    assert size_faults(svg.document(100, 100, "", *parts).svg, 99) == [
        "100.0 px wide",
        "'small' is 10.00 px",
        "'' is 50.0 by 30.0 px",
        "'overhanging' is cut off",
        "'' is cut off",
    ]
