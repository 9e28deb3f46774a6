"""Take the pictures of the README and the tutorial in a real JupyterLab. Run by `make images`."""

import re
from pathlib import Path

from tests.support.jupyter import running_lab

FOLDER = Path(__file__).parents[2] / "docs" / "images"

SET_UP = """
from random import Random
from gamekit import Match, bots, fields_of_green, sanssouci
from gamekit.fields_of_green import Card, Deck, Rules
from gamekit_widgets import play

def played_until(game, is_pictured):
    match, rng = Match(game.new_game(2, seed=3)), Random(0)
    while match.state.to_move != 0 or not is_pictured(match.state):
        match.apply(bots.heuristic_bot(match.state.view(match.state.to_move), rng))
    return play(match, ["human", bots.heuristic_bot], autosave=False)

def nobles_can_walk(state):
    walks = [action for action in state.legal_actions() if str(action).startswith("noble")]
    return state.turns_done(0) >= 12 and len(walks) >= 3
"""
SANSSOUCI = "played_until(sanssouci, nobles_can_walk)"
FIELDS_OF_GREEN = 'played_until(fields_of_green, lambda state: state.year == 3 and state.step == "pick")'
FIRST_CARD = """
beehive = Card("Beehive", "livestock", coins=2, vp=1, ability="harvest: gain 1 coin per adjacent field")
rules = Rules(deck=Deck.standard().adding(beehive))
farm = fields_of_green.Farm.from_text("Barley T3 Wheat / . S1 .", rules=rules, coins=10)
play(fields_of_green.practice(farm, ["Beehive", "Barley", "Hens"]))
"""


def point_at_the_longest_walk(board):
    walks = [name for name in board.legal() if name.startswith("play:noble")]
    board.target(max(walks)).hover()


def select_a_card(board):
    """Select a card whose harvest depends on its neighbours, so that the free cells differ."""
    cards = board.locator.locator("[data-legal][data-target^='select:']")
    board.click(
        cards.filter(has_text=re.compile("harvest:.*per adjacent")).first.get_attribute("data-target")
    )
    board.wait_for_prompt("Click a marked cell")
    board.page.mouse.move(0, 0)


PICTURES = {
    "sanssouci": (SANSSOUCI, point_at_the_longest_walk),
    "fields-of-green": (FIELDS_OF_GREEN, select_a_card),
    "first-card": (FIRST_CARD, select_a_card),
}


def main():
    with running_lab() as lab:
        for name, (cell, pose) in PICTURES.items():
            notebook = lab.open(SET_UP, cell.strip(), run=False)
            notebook.page.set_viewport_size({"width": 1500, "height": 1300})
            notebook.run_all()
            board = notebook.canvas()
            board.wait_for_layout()
            pose(board)
            notebook.page.locator(".gk-board").screenshot(path=FOLDER / f"{name}.png")
            print(FOLDER / f"{name}.png")
            lab.tidy()


if __name__ == "__main__":
    main()
