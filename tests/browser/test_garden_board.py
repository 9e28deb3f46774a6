import random

import pytest
from playwright.sync_api import expect

from gamekit import Match

IMPORTS = "from gamekit import bots, sanssouci\nfrom gamekit_widgets import play\n"
BOARD = IMPORTS + 'board = play(sanssouci, ["human", bots.greedy_bot], seed=1)\nboard'
NEAR_THE_END = (
    IMPORTS
    + """
from random import Random
state = sanssouci.new_game(2, seed=1)
while state.turns_done(1) < 15:
    state = state.apply(bots.greedy_bot(state.view(state.to_move), Random(1)))
board = play(state, ["human", bots.greedy_bot])
board
"""
)


def actions(notebook):
    return int(notebook.run("print(len(board.match.actions))"))


@pytest.mark.slow
def test_the_last_turns_by_mouse_lead_to_the_sheet(lab):
    """test_small_screens.py plays a whole game."""
    notebook = lab.open(NEAR_THE_END)
    board, rng = notebook.canvas(), random.Random(1)
    panel = notebook.page.locator(".gk-panel").bounding_box()
    assert panel["height"] <= notebook.page.locator(".jp-Notebook").bounding_box()["height"]
    while not board.prompt.startswith("Game over"):
        legal = board.legal()
        board.click(rng.choice([name for name in legal if name.startswith("play:")] or legal))
        assert not board.message
        board.wait_for_turn()
    totals = notebook.run("print(*(sheet.total for sheet in board.match.state.scores()))").split()
    expect(notebook.page.locator(".gk-sheets tr:last-child td:last-child")).to_have_text(totals)


def test_a_turn_by_keys(lab):
    notebook = lab.open(BOARD, dark=True)
    board = notebook.canvas()
    notebook.button("Download / Open").focus()
    for _ in range(2):  # past the slider, to the first side
        board.press("Tab", redraws=False)
    board.press("ArrowRight", redraws=False)
    board.press("b", redraws=False)
    board.press("Enter")
    board.wait_for_prompt("Take a tile")
    for _ in range(4):  # tile, card, perhaps a gardener, noble
        if notebook.run("print(board.match.state.turns_done(0))") == "1":
            board.press("Space")
    assert notebook.run("print(board.match.state.turns_done(0))") == "2"
    played = notebook.run("print(*board.match.actions, sep='|')").split("|")
    assert played[0] == "garden B"
    assert played[2].startswith("take ")
    assert notebook.page.locator(".jp-Cell").count() == 1


def test_touch_an_illegal_tap_and_undo(lab):
    notebook = lab.open(BOARD, touch=True)
    board = notebook.canvas()
    board.play_a_move()
    board.play_a_move()
    board.click("play:noble 6,9")
    assert board.message.startswith("S")
    with board.redraw():
        notebook.button("Undo").tap()
    board.wait_for_prompt("Take a tile")
    assert actions(notebook) == 2


def test_no_game_is_lost(lab, tmp_path):
    notebook = lab.open(BOARD)
    board, page = notebook.canvas(), notebook.page
    for _ in range(2):
        board.play_a_move()
    played = actions(notebook)
    notebook.button("Download / Open").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(tmp_path / "game.json")
    assert len(Match.load(tmp_path / "game.json").actions) == played
    code = page.get_by_label("This game's code").input_value()

    notebook.restart_kernel()
    notebook.run_all()
    board = notebook.canvas()
    board.wait_for_prompt("Choose a side")
    with board.redraw():
        notebook.button("Resume").click()
    assert actions(notebook) == played

    def upload(path):
        with board.redraw():
            with page.expect_file_chooser() as chooser:
                page.get_by_role("button", name="Open", exact=True).click()
            chooser.value.set_files(path)

    def start_anew():
        for name in ("New game", "Download / Open"):
            with board.redraw():
                notebook.button(name).click()

    start_anew()
    (tmp_path / "half.json").write_bytes((tmp_path / "game.json").read_bytes()[:500])
    upload(tmp_path / "half.json")
    assert "cut short" in board.message
    upload(tmp_path / "game.json")
    assert actions(notebook) == played

    start_anew()
    page.get_by_label("Paste a code").fill(code)
    with board.redraw():
        notebook.button("Restore").click()
    assert actions(notebook) == played


@pytest.mark.slow
def test_code_moves_the_board_and_a_new_run_frees_the_old_one(lab):
    notebook = lab.open(BOARD, 'board.match.apply("garden B");')
    notebook.canvas().wait_for_prompt("Take a tile")
    count = "from ipywidgets.widgets.widget import _instances; print(len(_instances))"
    before = notebook.run(count)
    for _ in range(3):
        notebook.run_all()
    assert notebook.run(count) == before
