"""The page of `gamekit play`, served by Voila."""

import contextlib

from playwright.sync_api import expect

from gamekit import Match
from tests.support.browser import TIMEOUT, CanvasOnPage, new_page
from tests.support.servers import gamekit_play


def button(page, name):
    return page.get_by_role("button", name=name)


def code_on(page):
    button(page, "Download / Open").click()
    field = page.get_by_label("This game's code")
    expect(field).not_to_have_value("", timeout=TIMEOUT)
    return field.input_value()


def test_a_visitor_sets_up_a_game_and_finds_it_again_while_another_does_not(browser, tmp_path):
    with (
        gamekit_play(tmp_path / "home", tmp_path) as server,
        contextlib.closing(new_page(browser)) as ada,
        contextlib.closing(new_page(browser)) as ben,
    ):
        ada.goto(server.url())
        button(ada, "3 players").click()
        ada.get_by_label("Player 3").select_option(label="Random bot: plays anything")
        ada.get_by_placeholder("Name (optional)").first.fill("<b>Ada")
        ada.get_by_label("Expansion").check()
        assert ada.get_by_alt_text("A game in progress").evaluate("picture => picture.naturalWidth")
        button(ada, "Start the game").click()
        board = CanvasOnPage(ada)
        board.play_a_move()
        board.wait_for_turn()
        code = code_on(ada)
        match = Match.from_code(code)
        assert (match.state.players, match.state.rules.expansion) == (3, True)
        assert match.actions

        ada.reload()
        button(ada, "Resume your last game").click()
        assert code_on(ada) == code
        assert all(name in board.locator.text_content() for name in ("<b>Ada", "Greedy bot", "Random bot"))

        ben.goto(server.url())
        button(ben, "Start the game").click()
        assert not Match.from_code(code_on(ben)).actions
        assert not button(ben, "Resume").count()
        assert not ben.get_by_label("Autosaved").is_visible()
        assert len(list(tmp_path.glob("gamekit-saves/*"))) == 2
