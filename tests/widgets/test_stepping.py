import re
import threading
from pathlib import Path

import pytest
from ipywidgets.widgets.widget import _instances

from gamekit import InputError, graphs, sanssouci
from gamekit.course import Islands, droughts, lesson07, lesson15, lesson16
from gamekit.graphs.stepping.predict import WrongGuess
from gamekit_widgets import Stepper, stepper
from tests.support.graphs import diamond, two_towers
from tests.support.sizes import size_faults

GARDEN = sanssouci.Garden.from_text("###/..#/..#/#.#")


def garden_stepper(**options):
    return stepper(graphs.breadth_first, GARDEN.graph(), (1, 2), board=GARDEN, **options)


def test_back_and_forward_stay_within_the_steps():
    shown = garden_stepper()
    shown.back()
    shown.forward()
    assert (
        shown.canvas.prompt == "Visit (1, 2) at distance 0. Add (1, 1) and (1, 3) at distance 1 to the queue."
    )
    shown.go_to(-1)
    shown.forward()
    assert repr(shown) == "<Stepper: breadth_first, step 8 of 8>"
    assert "data-target" not in shown.canvas.svg


def test_board_and_diagram_both_take_guesses():
    shown = garden_stepper(predict=True)
    shown.canvas.click("cell:1,2")
    shown.canvas.click("cell:2,2")
    assert (shown.index, shown.canvas.message[:20]) == (1, "(2, 2) is not a node")
    shown.canvas.click("node:2")
    assert (shown.step.node, shown.canvas.message) == ((1, 3), "")
    shown.restart()
    assert (shown.index, shown.steps[2].node) == (0, (1, 1))


def test_a_claim_that_no_path_is_left_is_checked():
    shown = stepper(graphs.augmenting_paths, two_towers(), predict=True)
    shown.canvas.click("finished")
    assert "A path with room is left" in shown.canvas.message


def test_an_error_stands_beside_every_step():
    shown = stepper(lambda graph: (1 / n and "A" for n in (1, 1, 0)), diamond())
    shown.forward()
    assert shown.index == 1
    assert "ZeroDivisionError" in shown.canvas.svg
    assert "ZeroDivisionError" in repr(shown)


def test_the_still_picture_carries_the_sentence():
    bundle, _ = garden_stepper()._repr_mimebundle_()
    assert ">Start with (1, 2) at distance 0 in the queue.</text>" in bundle["image/svg+xml"]
    assert bundle["text/plain"] == "<Stepper: breadth_first, step 1 of 8>"


def test_closing_leaves_no_widget_or_thread():
    widgets, threads = set(_instances), threading.active_count()
    garden_stepper().close()
    assert set(_instances) <= widgets
    assert threading.active_count() == threads


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((diamond(), graphs.breadth_first), "comes first"),
        ((graphs.breadth_first, GARDEN), r"Pass its \.graph"),
        ((iter("AB"), diamond(), "A"), "no further arguments"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        stepper(*arguments)


def test_the_examples_in_the_docs_run_to_their_end(monkeypatch):
    problems, show = [], Stepper._show
    monkeypatch.setattr(
        Stepper, "_show", lambda self, walk: problems.append(walk.problem) or show(self, walk)
    )
    page = (Path(__file__).parents[2] / "docs" / "steppers.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    assert problems == [""] * 4


@pytest.mark.parametrize("width", [280, 374, 700, 960])
def test_the_lessons_steppers_can_be_read_and_clicked_at_any_width(width):
    for shown in (
        stepper(graphs.augmenting_paths, lesson07.CHAIN.water_network(), board=lesson07.CHAIN, predict=True),
        stepper(graphs.kruskal, lesson15.BRIDGES, board=lesson15.ISLANDS, predict=True),
        stepper(graphs.cut_nodes, lesson15.PLAN.graph(), (1, 1), board=lesson15.PLAN, predict=True),
        stepper(
            graphs.maximum_matching, droughts.graph_of(lesson16.SHORT), board=lesson16.SHORT, predict=True
        ),
        stepper(graphs.union_find, GARDEN.graph(), predict=True),
    ):
        shown.canvas.resize(width)
        for index in (2, -1):
            shown.go_to(index)
            assert size_faults(shown.canvas.svg, width) == []
        shown.close()


def test_a_click_on_an_island_of_the_board_or_on_an_edge_counts():
    islands = Islands(sanssouci.Garden.from_text("###/.../#.#"))
    joining = stepper(graphs.kruskal, islands.graph(), board=islands, predict=True)
    assert 'data-target="cell:3,3"' in joining.canvas.svg and 'data-target="edge:2"' in joining.canvas.svg
    joining._click("edge:2")
    joining._click("cell:3,3")
    assert joining.step.edges == (("B", "C"), ("A", "C"))


def test_a_click_on_a_tower_says_where_a_path_starts():
    room = stepper(graphs.maximum_matching, droughts.graph_of(lesson16.CROWDED), predict=True)
    with pytest.raises(WrongGuess, match="Start from a field without a tower"):
        room._walk.guess((3, 1))
