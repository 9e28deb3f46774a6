"""The stepper in real JupyterLab."""

import pytest
from playwright.sync_api import expect

SET_UP = """
from gamekit import fields_of_green, graphs, sanssouci
from gamekit_widgets import stepper
garden = sanssouci.Garden.from_text("###/..#/..#/#.#")
"""
FLOW = """
rice = fields_of_green.Card("Rice", "field", ability="harvest: pay 2 water to gain 2 food")
farm = fields_of_green.Farm.from_text("Rice T2 Rice S0 T2", deck=fields_of_green.Deck([rice]))
stepper(graphs.augmenting_paths, farm.water_network(), board=farm, predict=True)
"""
SEARCH = "search = stepper(graphs.breadth_first, garden.graph(), (1, 2), board=garden)\nsearch"
COUNTS = """
import threading
from ipywidgets.widgets.widget import _instances
print(len(_instances), threading.active_count())
"""


def test_watching_and_predicting_a_search(lab):
    notebook = lab.open(SET_UP, SEARCH)
    canvas = notebook.canvas()
    with canvas.redraw():
        notebook.button("Forward").click()
    assert canvas.prompt.startswith("Visit (1, 2) at distance 0.")
    with canvas.redraw():
        notebook.button("Back").click()
    assert canvas.prompt.startswith("Start with (1, 2)")

    with canvas.redraw():
        notebook.page.get_by_label("Predict").check()
    canvas.click("cell:1,2")
    canvas.click("cell:3,3")
    assert canvas.message == "(3, 3) is not in the queue: the search has not found a way to it yet."
    canvas.click("node:2")
    assert canvas.prompt.startswith("Right. (1, 1) would have been as good. Visit (1, 3)")

    with canvas.redraw():
        notebook.page.get_by_label("Predict").uncheck()
    notebook.page.locator(".gk-stepper .widget-play button").first.click()
    canvas.wait_for_prompt("the search reached 6 of 7 nodes")

    before = notebook.run(COUNTS)
    notebook.run_all()
    assert notebook.run(COUNTS) == before


@pytest.mark.slow
def test_routing_water_by_hand_and_faulty_generators(lab):
    notebook = lab.open(
        SET_UP,
        FLOW,
        "def broken(graph):\n    yield (1, 1)\n    yield graph[9, 9]\n\nstepper(broken, garden.graph())",
        "def spins(graph):\n    yield (1, 1)\n    while True: pass\n\nstepper(spins, garden.graph())",
    )
    canvas = notebook.canvas()

    def send(*cells):
        for cell in cells:
            canvas.click(f"cell:{cell}")
        with canvas.redraw():
            canvas.locator.get_by_role("button", name="sink", exact=True).last.click()

    send("1,2", "1,3")
    expect(canvas.locator).to_contain_text("Stuck going forward")
    canvas.click("cell:1,2")
    assert "is full" in canvas.message
    canvas.click("finished")
    assert canvas.message.startswith("More can flow.")
    send("1,5", "1,3", "1,2", "1,1")
    assert "takes back flow" in canvas.prompt
    canvas.click("finished")
    assert "minimum cut" in canvas.prompt

    problems = notebook.page.locator(".gk-problem")
    expect(problems.first).to_contain_text("yield graph[9, 9]")
    expect(problems.last).to_contain_text("Cut off after 1 step")
    assert notebook.canvas(1).prompt == "Visit (1, 1)."
