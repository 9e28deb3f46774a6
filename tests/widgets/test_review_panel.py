import pytest

from gamekit import Match, bots, fields_of_green, sanssouci
from gamekit.core.catalog import part_of
from gamekit.core.drawing.scene import Look
from gamekit_widgets import review
from tests.support.playing import played

NAMES = ("A", "B", "C")


@pytest.mark.parametrize("game", [sanssouci, fields_of_green])
def test_each_costly_turn_opens_before_as_played_and_with_the_better_move(game):
    match = played(game, [bots.random_bot] * 3, 1)
    panel = review(match, NAMES, seats=[1])
    turns = panel.review.costliest(5, 1)
    assert panel.canvas.values["review"].count(" points</button>") == len(turns) == 5
    for index, turn in enumerate(turns):
        panel.canvas.press("reviewed", str(index))
        shown = {}
        for moment in ("Before", "As played", "Better move"):
            panel.canvas.press("reviewed", moment)
            shown[moment] = panel.canvas.svg
            assert not panel.canvas.message
        before = match.states[turn.mistake.at].view(1)
        assert shown["Before"] == part_of(game, "board").scene(before, Look(NAMES)).picture.svg
        assert len(set(shown.values())) == 3
    panel.close()


def test_a_match_without_a_mistake_says_so():
    panel = review(Match(sanssouci.new_game()))
    assert "no mistake" in panel.canvas.values["review"]
    panel.close()
