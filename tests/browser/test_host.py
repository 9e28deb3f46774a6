"""`gamekit host` as a room meets it: a browser profile of a phone's size for each person."""

import contextlib

import pytest
from playwright.sync_api import expect

from gamekit import fields_of_green, lab, sanssouci
from gamekit.host import serve
from tests.support.browser import DOUBLE_CLICK_MS, TIMEOUT, CanvasOnPage, new_context
from tests.support.servers import free_port

PHONE = {"width": 390, "height": 760}
# A player inside the page, since a whole game through Playwright takes minutes. It presses Enter on a target.
PLAY_ON = """() => {
    let answered;
    setInterval(() => {
        const { revision } = document.querySelector(".gk-canvas").dataset;
        if (document.querySelector(".gk-turn").hidden || revision === answered) return;
        answered = revision;
        const legal = [...document.querySelectorAll("[data-legal]")];
        const moves = legal.filter((each) => !each.dataset.target.startsWith("select:"));
        const waysOn = legal.filter((each) => /{"item":\\d+}|"market"/.test(each.dataset.target));
        const choices = [moves, waysOn, legal].find((each) => each.length);
        const choice = choices[choices === moves ? 0 : Math.floor(Math.random() * choices.length)];
        choice.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    }, 20);
}"""


@pytest.fixture
def room(browser, tmp_path):
    """Gives a server for a game, and a page for each of these people at one table for three."""
    with contextlib.ExitStack() as stack:
        port = free_port()

        def room(game, *names, rules=None):
            host = serve(game, rules, store=tmp_path / "games.sqlite", port=port)
            stack.callback(host.stop)
            pages = []
            for name in names:
                page = stack.enter_context(new_context(browser, viewport=PHONE, has_touch=True)).new_page()
                page.goto(f"{host.address}/?code={host.code}")
                page.get_by_label("Your name").fill(name)
                page.get_by_role("button", name="Table 1" if pages else "For 3").tap()
                CanvasOnPage(page).wait_for_prompt("Waiting for players")
                pages.append(page)
            if pages:
                pages[0].get_by_role("button", name="Start with bots").tap()
            return host, pages

        yield room


def test_a_reload_and_a_restart_cost_nothing(room, expected_errors):
    expected_errors.append("WebSocket connection .* failed")
    host, (ann, ben) = room(sanssouci, "Ann", "Ben")
    expect(ann).to_have_title("Your turn: Sanssouci", timeout=TIMEOUT)
    CanvasOnPage(ann, touch=True).play_a_move()
    ann.reload()
    CanvasOnPage(ann).wait_for_prompt("Waiting for Ben")
    host.stop()
    expect(ben.locator(".gk-connection")).to_contain_text("Your game is kept")
    room(sanssouci)
    expect(ben.locator(".gk-connection")).to_be_empty(timeout=TIMEOUT)
    CanvasOnPage(ben, touch=True).play_a_move()
    ann.get_by_text("Since your last turn").tap()
    expect(ann.locator(".gk-log")).to_contain_text("Ben", timeout=TIMEOUT)
    expect(ann.locator(".gk-log")).to_be_in_viewport()
    ann.get_by_role("button", name="How to play").tap()
    expect(ann.get_by_role("dialog")).to_contain_text("noble")
    assert ann.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.slow
@pytest.mark.parametrize("game", [sanssouci, fields_of_green])
def test_two_phones_and_a_bot_play_a_whole_game(room, tmp_path, game):
    _, pages = room(game, "Ann", "Ben")
    for page in pages:
        page.evaluate(PLAY_ON)
    for page in pages:
        expect(page.get_by_role("button", name="Rematch")).to_be_visible(timeout=3 * TIMEOUT)
    ann, ben = pages
    expect(ben.locator(".gk-sheets")).to_contain_text("Ann")
    expect(ann.locator(".gk-prompt")).to_be_in_viewport()
    ann.get_by_role("radio", name="4").first.check()
    ann.get_by_role("button", name="Send").tap()
    expect(ann.get_by_text("Thank you")).to_be_visible()
    ann.get_by_role("button", name="Review").tap()
    expect(ann.locator("[data-slot=review]")).to_contain_text("Better:", timeout=TIMEOUT)
    ann.wait_for_timeout(2 * DOUBLE_CLICK_MS)  # or this would be the second half of a double tap
    ann.get_by_role("button", name="Close review").tap()
    ben.get_by_role("button", name="Rematch").tap()
    expect(ann.get_by_text("wants a rematch")).to_be_visible(timeout=TIMEOUT)
    ben.get_by_role("button", name="Start with bots").tap()
    expect(ben.locator(".gk-turn")).to_be_visible(timeout=TIMEOUT)
    assert len(lab.stored_games(tmp_path / "games.sqlite")) == 1
