"""Whole games of Fields of Green, by clicks in JupyterLab."""

from collections import Counter
from random import Random

import pytest

BOARD = """
from gamekit import bots, fields_of_green
from gamekit_widgets import play
board = play(fields_of_green, {seats}, seed=3, rules=fields_of_green.Rules({rules}))
board
"""


def next_click(board, rng):
    """What a player in a hurry would click: build where possible, else a tower, else the market."""
    legal, prompt = board.legal(), board.prompt
    plays = [name for name in legal if name.startswith("play:")]
    if "reveal" in legal:
        return "reveal"
    if "shortcut:finish" in legal and (not plays or rng.random() < 0.5):
        return "shortcut:finish"
    if prompt.startswith("You cannot build"):
        modes = (name for mode in ("tower", "market") for name in legal if f'"mode":"{mode}"' in name)
        return next(modes, None) or plays[0]
    if prompt.startswith("Click a marked cell"):
        return rng.choice([name for name in plays if "\nat " in name])
    return rng.choice(
        plays or [name for name in legal if name.startswith('select:{"item"') and "," not in name]
    )


@pytest.mark.slow
def test_a_whole_game(lab):
    """test_small_screens.py has one of three players, by touch."""
    notebook = lab.open(BOARD.format(seats='["human", bots.greedy_bot]', rules="years=2"))
    board, rng, clicks = notebook.canvas(), Random(1), Counter()
    board.wait_for_turn()
    while not board.prompt.startswith("Game over"):
        name = next_click(board, rng)
        board.click(name)
        assert not board.message
        clicks[name.partition(":")[0]] += 1
        assert clicks.total() < 100, f"the game is a chore, or stuck at {board.prompt!r}"
        board.wait_for_turn()

    notebook.run("state = board.match.state; farm = state.farms[0]")
    over, locations, points = notebook.run("print(state.is_over, len(farm.locations), farm.points())").split()
    assert over == "True"
    assert int(locations) > 6
    assert clicks["shortcut"]
    assert board.locator.locator(f'[aria-label^="Player: {points} points"]').count() == 1


def test_a_turn_by_keys_and_a_refusal(lab):
    notebook = lab.open(BOARD.format(seats='["human", bots.random_bot]', rules="introductory=True"))
    board = notebook.canvas()
    board.wait_for_prompt("Select a card")
    board.target('select:{"item":0}').focus()
    board.press("Enter")
    board.wait_for_prompt("Click a marked cell")
    for _ in range(5):
        board.press("ArrowRight", redraws=False)
        if "\nbuild\n" in notebook.page.evaluate("document.activeElement.dataset.target"):
            break
    board.press("Enter")
    assert notebook.run("print(len(board.match.state.farms[0].locations))") == "3"

    with board.redraw():
        notebook.button("Undo").click()
    board.wait_for_prompt("Select a card")
    board.click('select:{"item":0}')
    board.click(next(name for name in board.targets() if name.endswith("build\nat 0,0")))
    assert board.message == "F11: (0, 0) is not orthogonally next to one of your locations."


def test_a_second_enter_on_finish_harvest_gives_up_no_card(lab):
    position = '"Ducks Potatoes Sheep / S1 Potatoes Cows"'
    notebook = lab.open(
        f"from gamekit.fields_of_green import practice\nfrom gamekit_widgets import play\n"
        f"board = play(practice({position}))\nboard"
    )
    board = notebook.canvas()
    board.wait_for_turn()
    board.target("shortcut:finish").focus()
    board.press("Enter")
    assert board.prompt.startswith("Finishing would turn Cows face down")
    board.press("Enter")
    assert "shortcut:finish" in board.legal()
    assert notebook.run("print(board.match.actions)").strip() == "()"
