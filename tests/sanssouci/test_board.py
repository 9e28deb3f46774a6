from xml.etree import ElementTree

import pytest

from gamekit import IllegalAction
from gamekit.core.drawing.scene import Look
from gamekit.sanssouci import Rules, board, new_game, practice
from tests.support.playouts import random_states


def targets(view, selected="", legal=True):
    drawing = ElementTree.fromstring(board.scene(view, Look(active=True, selected=selected)).picture.svg)
    found = [
        each for each in drawing.iter() if each.get("data-target") and bool(each.get("data-legal")) == legal
    ]
    assert all(each.get("aria-label") for each in found)
    return [each.get("data-target").split(":", 1) for each in found]


@pytest.mark.parametrize("rules", [Rules(), Rules(expansion=True, hand_size=4)])
def test_the_marked_clicks_are_exactly_the_legal_actions(rules):
    for state in random_states(new_game(3, 1, rules))[:-1:5]:
        view = state.view(state.to_move)
        first = targets(view)
        second = [each for kind, key in first if kind == "select" for each in targets(view, key)]
        assert {text for kind, text in first + second if kind == "play"} == set(
            map(str, state.legal_actions())
        )
        for kind, text in targets(view, legal=False):
            if kind == "play":
                with pytest.raises(IllegalAction):
                    state.apply(text)


def test_a_tile_that_no_card_takes_says_why():
    view = practice("#########" + "/........." * 5, ["vine"], ["vine"] + ["statue"] * 9).view(0)
    note = "S7: no card of yours takes the grey statue: “vine” must take a vine while the display has one."
    assert ["note", note] in targets(view, legal=False)


def test_the_graph_switch_draws_a_node_per_tile():
    view = practice("#########/#......../......#.." + "/........." * 3).view(0)
    plain, graph = (board.scene(view, Look(graph=on)).picture.svg for on in (False, True))
    assert graph.count('r="6" fill="#fff"') - plain.count('r="6" fill="#fff"') == 11
