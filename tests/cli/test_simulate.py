import sys

import pandas as pd
import pytest

import gamekit
from gamekit import bots, fields_of_green, sanssouci
from gamekit.cli import main
from gamekit.cli.arguments import bots_from, rules_from


def simulate(words, *more):
    return main(["simulate", *words.split(), *map(str, more)])


def test_the_csv_file_holds_the_games_that_the_library_plays(tmp_path, capsys):
    assert simulate("sanssouci greedy random --games 4 --seed 1 --csv", tmp_path / "games.csv") == 0
    players = {"greedy": bots.greedy_bot, "random": bots.random_bot}
    expected = gamekit.simulate(sanssouci, players, games=4, seed=1).to_frame()
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "games.csv"), expected)
    assert "4 games of Sanssouci" in capsys.readouterr().out


def test_a_round_robin_numbers_its_games_through(tmp_path):
    assert simulate("Fields-of-Green random random random --round-robin --games 2 --csv", tmp_path / "g") == 0
    games = pd.read_csv(tmp_path / "g")
    assert games.groupby("game").size().to_dict() == dict.fromkeys(range(6), 2)
    assert games["bot"].value_counts().to_dict() == {"random": 4, "random 2": 4, "random 3": 4}


def test_a_bot_from_a_file_plays_and_its_failure_is_told(tmp_path, capsys):
    file = tmp_path / "mine.py"
    file.write_text("def first(view, rng): return view.legal_actions()[0]\ndef bad(view, rng): return 1 / 0")
    assert simulate("sanssouci random", f"{file}:first", "--games=2") == 0
    assert "first" in capsys.readouterr().out
    assert simulate("sanssouci random", f"{file}:bad", "--games=2") == 1
    assert 'mine.py", line 2' in capsys.readouterr().err


def test_a_bot_file_may_import_a_module_beside_it(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", [*sys.path])
    (tmp_path / "beside_my_bot.py").write_text("def first(view, rng): return view.legal_actions()[0]")
    (tmp_path / "mine.py").write_text("from beside_my_bot import first")
    assert simulate("sanssouci random", f"{tmp_path / 'mine.py'}:first", "--games=2") == 0


def test_a_form_that_cannot_be_written_is_refused_before_the_games(tmp_path, capsys):
    assert simulate("sanssouci random random --csv", tmp_path / "games.ods") == 1
    told = capsys.readouterr()
    assert "Use .xlsx or .csv" in told.err and not told.out


def test_search_takes_iterations_or_seconds():
    _, counted, timed = bots_from(["search", "search:50", "search:0.5s"]).values()
    assert (counted.iterations, timed.seconds) == (50, 0.5)


def test_rules_come_from_words_and_from_spreadsheets(tmp_path):
    layouts = sanssouci.Rules().layouts[:2]
    sanssouci.write_layouts(tmp_path / "layouts.xlsx", layouts)
    changes = ["expansion=Yes", "hand-size = 3", "row_values=1,1,1,2,2,2", f"layouts={tmp_path}/layouts.xlsx"]
    assert rules_from(sanssouci, changes) == sanssouci.Rules(
        expansion=True, hand_size=3, row_values=(1, 1, 1, 2, 2, 2), layouts=layouts
    )
    deck = fields_of_green.Deck.standard().without("Mill")
    deck.to_csv(tmp_path / "deck.csv")
    assert rules_from(fields_of_green, [f"deck={tmp_path}/deck.csv"]).deck == deck


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("chess", "the games are sanssouci, fields_of_green"),
        ("sanssouci gredy random", "Did you mean 'greedy'?"),
        ("sanssouci random", "players"),
        ("sanssouci --games 0", "games must be"),
        ("sanssouci --rule handsize=3", "Did you mean 'hand_size'?"),
        ("sanssouci --rule hand_size", "hand_size=VALUE"),
        ("sanssouci --rule hand_size=many", "hand_size must be"),
        ("sanssouci --rule layouts=absent.csv", "absent.csv: No such file"),
        ("sanssouci --csv absent/games.csv", "no folder absent"),
    ],
)
def test_a_mistake_is_told_in_one_line(words, cause, capsys):
    assert simulate(words) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
