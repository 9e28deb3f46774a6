"""Boards on a phone and on a small laptop, as the browser lays them out."""

from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser import TIMEOUT, hurried_click
from tests.support.sizes import size_faults_on_page

PHONE, LAPTOP = {"width": 390, "height": 720}, {"width": 1280, "height": 720}
IMPORTS = "from gamekit import bots, fields_of_green as fog, sanssouci\nfrom gamekit_widgets import play\n"
LARGE_FARM = """
farm = fog.Farm.from_text(" / ".join(["T3 Barley Hens S1 " * 2] * 8), coins=20)
play(fog.practice(farm, ["Barley", "Barley", "Hens"]))
"""


def on_a_phone(lab, cell):
    notebook = lab.open(IMPORTS + cell, touch=True, run=False)
    notebook.page.evaluate("jupyterapp.shell.collapseLeft()")
    notebook.page.set_viewport_size(PHONE)
    notebook.run_all()
    board = notebook.canvas()
    board.wait_for_layout()
    return board


def touch(page, start, end):
    """Fingers go down on the points of `start`, move to those of `end`, rest, and lift."""
    browser = page.context.new_cdp_session(page)
    for step in (0, 1, 2, 3, 4, 5, 5):
        points = [
            {"x": x + (to_x - x) * step / 5, "y": y + (to_y - y) * step / 5}
            for (x, y), (to_x, to_y) in zip(start, end, strict=True)
        ]
        browser.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
        )
        page.wait_for_timeout(200 if step == 5 else 20)
    browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.slow
def test_a_large_farm_pans_by_touch_and_keeps_its_zoom(lab):
    board = on_a_phone(lab, LARGE_FARM)
    frame = board.locator.locator(".gk-scroller[aria-label*=farm]")
    board.click('select:{"item":0}')
    assert size_faults_on_page(board) == []

    def place():
        return frame.evaluate("frame => [frame.scrollLeft, frame.scrollTop, frame.scrollWidth]")

    frame.scroll_into_view_if_needed()
    box, before, revision = frame.bounding_box(), place(), board.revision
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch(board.page, [(x, y)], [(x - 60, y - 60)])
    panned = place()
    assert panned[0] > before[0] + 20 and panned[1] > before[1] + 20
    touch(board.page, [(x - 30, y), (x + 30, y)], [(x - 45, y), (x + 45, y)])
    zoomed = place()
    assert zoomed[2] == pytest.approx(1.5 * before[2], rel=0.1)
    assert board.revision == revision

    board.click(next(name for name in board.legal() if "market" in name))
    board.click(next(name for name in board.legal() if name.endswith("market 0")))
    assert place() == pytest.approx(zoomed, abs=2)


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        "sanssouci, ['human', *[bots.random_bot] * 3], 1, sanssouci.Rules(expansion=True, colour_pairs=())",
        "fog, ['human', bots.random_bot, bots.random_bot], 1, fog.Rules(years=1, hand_size=4)",
    ],
    ids=["Sanssouci", "Fields of Green"],
)
def test_all_through_a_game_on_a_phone_text_can_be_read_and_targets_hit(lab, game):
    board, rng = on_a_phone(lab, f"play({game})"), Random(1)
    board.wait_for_turn()
    while not board.prompt.startswith("Game over"):
        assert size_faults_on_page(board) == []
        board.click(hurried_click(board, rng))
        board.wait_for_turn()
    assert size_faults_on_page(board) == []


def test_in_the_start_notebook_the_prompt_and_the_hand_are_in_view_without_scrolling(lab):
    notebook = lab.open(Path(__file__).parents[2] / "notebooks/00-start-here.ipynb", run=False)
    notebook.page.set_viewport_size(LAPTOP)
    notebook.page.locator(".jp-CodeCell .cm-content", has_text="play(sanssouci").first.click()
    notebook.page.keyboard.press("Shift+Enter")
    board = notebook.canvas()
    board.wait_for_layout()
    board.play_a_move()
    board.wait_for_turn()
    for part in (".gk-prompt", "[aria-label^='Card: ']"):
        expect(board.locator.locator(part).first).to_be_in_viewport(ratio=1, timeout=TIMEOUT)
    _, room = notebook.scroll_to(0)
    assert board.locator.bounding_box()["height"] <= room
    assert size_faults_on_page(board) == []
