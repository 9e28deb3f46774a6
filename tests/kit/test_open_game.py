import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from random import Random

import pytest

from gamekit import IllegalAction, InputError, Match, SaveError, bots, check_game, kit, lab
from gamekit.core.catalog import load_game
from gamekit_widgets import play
from tests.support import nim
from tests.support.nim import Nim
from tests.support.playing import played


def test_a_game_in_three_methods_keeps_every_promise():
    assert repr(check_game(nim)) == "Nim kept every promise in 10 random games for 2 and 3 players."


def test_turns_pass_and_the_winner_scores():
    state = Nim.new_game().apply((0, 3))
    assert (state.heaps, state.to_move, state.view(0).legal_actions()) == ((0, 4), 1, ())
    end = state.apply(" 1, 4")
    assert (end.to_move, end.winners(), end.points(1), end.history) == (None, (1,), 1, ((0, 3), (1, 4)))
    with pytest.raises(IllegalAction, match=r"Nim: \(0, 1\) is no legal move"):
        state.apply((0, 1))
    with pytest.raises(IllegalAction, match="over"):
        end.narrate((0, 1))


def test_bots_and_the_lab_play_moves_that_are_plain_values():
    assert bots.greedy_bot(Nim.new_game().apply((0, 3)).view(1), Random(1)) == (1, 4)
    game = Nim.new_game(rules=Nim.Rules((1, 2)))
    assert bots.SearchBot(60)(game.view(0), Random(1)) == (1, 1)
    results = lab.simulate(Nim, [bots.greedy_bot, bots.random_bot], games=4, seed=1, progress=False)
    assert [record.replay().state.winners() for record in results] == [record.winners for record in results]


def test_it_saves_without_a_deal():
    match = played(Nim, [bots.random_bot] * 3, rules=Nim.Rules((2, 5, 1)))
    assert Match.from_code(match.to_code()).state == match.state
    with pytest.raises(SaveError, match="'other', which is not known here"):
        Match.from_json(match.to_json().replace('"nim"', '"other"'))


def test_people_share_a_screen_without_a_cover():
    board = play(Nim, ["human", "human"], autosave=False)
    for move in (0, 3), (1, 4):
        assert kit.play_target(move) in board.canvas.svg
        board.canvas.click(kit.play_target(move))
    assert board.match.state.winners() == (1,)


def test_slips_are_named():
    class Bare(kit.OpenGame):
        heap: int = 3

    @dataclass(frozen=True)
    class Silent(Nim):
        def after(self, move):
            replace(self)

    @dataclass(frozen=True)
    class Boolean(Nim):
        def winner(self):
            return False

    for slip, cause in [
        (Bare.new_game, "write @dataclass"),
        (lambda: Nim.new_game(4), "Nim is for 2 or 3 players, not 4"),
        (lambda: Silent.new_game().apply((0, 1)), "must return the next position"),
        (lambda: Boolean.new_game().to_move, "must return a seat"),
    ]:
        with pytest.raises(InputError, match=cause):
            slip()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("no_game_here.py", "x = 1", "no_game_here is no game: .* lacks NAME"),
        ("random.py", "", "cannot import random.py under that name"),
        ("absent.py", None, "there is no file"),
    ],
)
def test_a_file_without_a_game_is_refused(tmp_path, monkeypatch, name, text, cause):
    monkeypatch.setattr(sys, "path", list(sys.path))
    if text is not None:
        (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        load_game(str(tmp_path / name))


@pytest.mark.slow
@pytest.mark.parametrize("word", ["games/my_nim.py", "games.my_nim"])
def test_the_command_takes_a_file_or_a_module(tmp_path, word):
    (tmp_path / "games").mkdir()
    shutil.copy(nim.__file__, tmp_path / "games" / "my_nim.py")
    command = ["simulate", word, "--games", "4", "--jobs", "2", "--rule", "heaps=(2, 2)"]
    assert "4 games of Nim" in subprocess.check_output(
        [sys.executable, "-m", "gamekit", *command], cwd=tmp_path, text=True
    )
