"""The controls round a board, on a blank page. A notebook has the same, but takes far longer to open."""

from collections import ChainMap

import pytest
from playwright.sync_api import expect

from gamekit import Match, sanssouci
from gamekit_widgets.board.autosave import Autosave, FolderStore
from gamekit_widgets.board.controller import Controller
from gamekit_widgets.board.seated_match import SeatedMatch
from gamekit_widgets.board.seats import PERSON, Lineup
from gamekit_widgets.board.session import Session
from gamekit_widgets.markup import board_script, board_style
from gamekit_widgets.screen import Screen
from tests.support.browser import TIMEOUT, CanvasOnPage, new_page
from tests.support.playouts import random_states

MOUNT = """async ([script, values]) => {
    const { mountBoard } = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    const send = async (message) => (await toPython(message)).forEach(board.take);
    const board = mountBoard(document.querySelector("main"), send);
    board.take(values);
}"""


@pytest.fixture
def page(browser, tmp_path):
    """A phone that shows a board for two people."""
    seated = SeatedMatch(Match(sanssouci.new_game(2, 1)), Lineup.of(["human", "human"]), 1)
    sent = []
    screen = Screen(sent.append)
    Controller(Session(seated, Autosave(FolderStore(tmp_path), "sanssouci")), screen)

    def to_python(message):
        sent.clear()
        screen.receive(message)
        return list(sent)

    with new_page(browser) as page:
        page.set_viewport_size({"width": 270, "height": 720})
        page.set_content(
            f'<!doctype html><style>{board_style()}</style><body style="margin: 0"><main></main>'
        )
        page.expose_function("toPython", to_python)
        page.evaluate(MOUNT, [board_script(), dict(ChainMap(*reversed(sent)))])
        CanvasOnPage(page).wait_for_layout()
        yield page


def button(page, name):
    return page.get_by_role("button", name=name)


def test_a_phone_has_one_row_of_buttons_and_the_rest_behind_more(page):
    assert page.locator(".gk-bar").bounding_box()["height"] < 40
    expect(button(page, "Graph")).to_be_hidden()
    button(page, "More").click()
    button(page, "Graph").dblclick()
    with CanvasOnPage(page).redraw():
        button(page, "Download / Open").click()
    expect(page.get_by_label("Paste a code")).to_be_visible(timeout=TIMEOUT)
    expect(button(page, "Graph")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("document.documentElement.scrollWidth") <= 270


def test_seats_history_and_autosaved_games(page, tmp_path):
    board = CanvasOnPage(page)
    board.click("reveal")
    board.click("play:garden A")
    button(page, "More").click()
    button(page, "Download / Open").click()
    page.get_by_label("Paste a code").fill(Match(random_states(sanssouci.new_game(2, 2))[2]).to_code())
    page.keyboard.press("Enter")
    expect(page.get_by_label("Player 1")).to_be_focused(timeout=TIMEOUT)
    page.get_by_label("Player 2").select_option(PERSON)
    page.get_by_label("Name").first.fill("<b>Ann")
    button(page, "Play on").click()
    board.wait_for_prompt("Hand the screen to <b>Ann.")
    board.click("reveal")

    history = page.get_by_role("slider", name="History")
    history.press("Home")
    board.wait_for_prompt("After 0 of 2 actions")
    history.press("End")
    board.wait_for_prompt("Take a tile")

    button(page, "Download / Open").click()
    page.get_by_label("Autosaved").select_option(index=1)
    board.wait_for_prompt("Hand the screen to Player 2.")
    button(page, "Download / Open").click()
    page.get_by_text("Delete…").click()
    with board.redraw():
        button(page, "Delete 1 other game for good").click()
    assert len(list(tmp_path.iterdir())) == 1
