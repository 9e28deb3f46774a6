from playwright.sync_api import expect

from tests.support.browser import TIMEOUT

CELL = """
from random import Random
from gamekit import Match, bots, sanssouci
from gamekit_widgets import play

match, rng = Match(sanssouci.new_game(2, seed=4)), Random(1)
while not match.state.is_over:
    match.apply(bots.greedy_bot(match.state.view(match.state.to_move), rng))
play(match, ["human", bots.greedy_bot], names=["$a$ <i>", "Bot"], autosave=False)
"""


def test_review_charts_the_game_and_opens_its_costliest_turns(lab):
    notebook = lab.open(CELL)
    page = notebook.page
    notebook.canvas(0).wait_for_prompt("Game over")
    notebook.button("Review").click()

    expect(page.get_by_alt_text("Points after each turn")).to_be_visible(timeout=TIMEOUT)
    board = notebook.canvas()
    board.wait_for_prompt("after the better move")
    first = board.prompt
    with board.redraw():
        page.locator("button", has_text="2. Turn").click()
    assert board.prompt != first
    with board.redraw():
        page.locator("button", has_text="As played").click()
    assert board.prompt.endswith("as it was played.")
    expect(page.locator("[data-slot=review] p")).to_contain_text("As played: $a$ <i> ")
    notebook.button("Close review").click()
    board.wait_for_prompt("Game over")

    page.locator(".gk-sheets").get_by_role("button", name="S12").first.press("Enter")
    expect(page.locator("dialog [aria-current]")).to_contain_text("S12 You score", timeout=TIMEOUT)
