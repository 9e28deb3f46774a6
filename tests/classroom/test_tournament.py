import csv
import os
import shutil
import sys
from pathlib import Path

import nbformat
import psutil
import pytest

from gamekit import InputError, Match, bots, fields_of_green, sanssouci
from gamekit.classroom import tournament
from gamekit.classroom.contest.entries import bot_file, find_entries
from gamekit.classroom.pages import zipped
from gamekit.cli import main
from gamekit.core import catalog
from gamekit.core.shipped import shipped_lessons
from tests.support import nim

FIRST = "def my_bot(view, rng):\n    return view.legal_actions()[0]\n"
HELPED = "import helper\ndef my_bot(view, rng):\n    return view.legal_actions()[helper.INDEX]\n"
SHORT = sanssouci.Rules(colour_pairs=())


def slipping(*slips):
    """A bot with a slip for each of its first games. A file counts them, as its process may not survive."""
    return f"""
import os, signal, time
def my_bot(view, rng):
    if not hasattr(rng, "seen"):
        rng.seen = open("games", "a").write("x")
        slips = {slips!r}[os.path.getsize("games") - 1 :]
        if slips:
            return eval(slips[0])
    return view.legal_actions()[0]
"""


def notebook(*cells):
    return nbformat.writes(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells))))


def entered(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def rows_of(standings):
    return {row.entrant: row for row in standings.rows}


def test_the_command_writes_standings_a_chart_and_games_that_replay(tmp_path, capsys):
    files = {"a/bot.py": HELPED, "a/helper.py": "INDEX = 0", "b/bot.py": HELPED, "b/helper.py": "INDEX = -1"}
    folder = entered(tmp_path / "entries", files | {"c.py": "def my_bot(:"})
    words = ["tournament", "sanssouci", str(folder), "--games", "2", "--csv", str(tmp_path / "out.csv")]
    assert main(words) == 0
    rows = {row["entrant"]: row for row in csv.DictReader((tmp_path / "out.csv").read_text().splitlines())}
    assert {name: row["forfeits"] for name, row in rows.items()} == {"a": "0", "b": "0", "c": "4"}
    assert "SyntaxError" in rows["c"]["reason"] and "SyntaxError" in capsys.readouterr().out
    assert sum(float(row["win_rate"]) for row in rows.values()) == 1.5
    assert all(float(r["low"]) <= float(r["win_rate"]) <= float(r["high"]) for r in rows.values())
    assert "<svg" in (tmp_path / "out-games" / "standings.html").read_text()

    matches = [Match.load(file) for file in sorted((tmp_path / "out-games" / "games").iterdir())]
    whole = [match for match in matches if match.state.is_over]
    assert [[seat.name for seat in match.seats] for match in whole] == [["a", "b"], ["b", "a"]]
    assert len({match.state.deal for match in matches}) == 6
    for match in whole:  # Each has used its own helper.py.
        for state, action in zip(match.states, match.actions, strict=False):
            assert action == state.legal_actions()[{"a": 0, "b": -1}[match.seats[state.to_move].name]]
    assert {path.name for path in folder.rglob("*")} == {"a", "b", "c.py", "bot.py", "helper.py"}


SLIPS = {
    "exec('while True: pass')": "took more than 0.5 s for a turn",
    "1 / 0": "raised ZeroDivisionError",
    "input()": "raised EOFError",
    "exit()": "raised SystemExit",
    "'noble 9,9'": "which is illegal",
    "None": "played 'None'",
    "os._exit(3)": "ended its Python process",
    "time.sleep(1000)": "took more than",
    "sum(range(10**15))": "took more than",
}


def test_a_slip_forfeits_that_game_and_no_more(tmp_path):
    before = set(psutil.Process().children())
    folder = entered(tmp_path, {"slips.py": slipping(*SLIPS), "sound.py": "print('hello')\n" + FIRST})
    standings = tournament(sanssouci, folder, games=len(SLIPS) + 1, turn_seconds=0.5, rules=SHORT)
    for game, reason in zip(standings.games, SLIPS.values(), strict=False):
        seat = game.entrants.index("slips")
        assert reason in game.forfeits[seat] and (game.wins[seat], game.wins[1 - seat]) == (0, 1)
    assert [(row.entrant, row.forfeits) for row in standings.rows] == [("sound", 0), ("slips", len(SLIPS))]
    assert "took more than" in standings.rows[1].reason and standings.replay(len(SLIPS) + 1).state.is_over
    assert set(psutil.Process().children()) <= before


def test_a_second_tournament_keeps_the_games_of_the_first_and_an_interrupted_one_its_own(
    tmp_path, monkeypatch, ctrl_c
):
    monkeypatch.chdir(entered(tmp_path, {"entries/a.py": FIRST, "entries/b.py": FIRST}))
    words = ["tournament", "sanssouci", "entries", "--csv", "out.csv", "--games"]
    assert main([*words, "1"]) == 0
    (first,) = tmp_path.glob("out-games/games/*")
    kept = {
        path: path.read_bytes() for path in (first, Path(shutil.copy(first, first.with_stem("game-final"))))
    }
    with open(os.devnull) as unwritable, monkeypatch.context() as patch:  # Printing fails, after the saving.
        patch.setattr(sys, "stdout", unwritable)
        assert main([*words, "2"]) == 1
    assert len(list(tmp_path.glob("out-games/games/*"))) == 4
    kept |= {
        path: path.read_bytes() for path in (tmp_path / "out.csv", tmp_path / "out-games/standings.html")
    }

    entered(tmp_path, {"entries/a.py": slipping(*["view.legal_actions()[0]"] * 3, ctrl_c)})
    assert main([*words, "9", "--trust-the-code"]) == 130
    rows = csv.DictReader((tmp_path / "out (unfinished).csv").read_text().splitlines())
    assert [(row["games"], row["forfeits"]) for row in rows] == [("3", "0")] * 2
    assert "was interrupted" in (tmp_path / "out-games (unfinished)" / "standings.html").read_text()
    assert {path: path.read_bytes() for path in kept} == kept


@pytest.mark.slow
def test_a_bot_that_eats_memory_forfeits(tmp_path):
    folder = entered(tmp_path, {"eats.py": slipping("[0] * 10**8, time.sleep(100)"), "sound.py": FIRST})
    row = rows_of(tournament(sanssouci, folder, games=2, turn_seconds=60, megabytes=300, rules=SHORT))["eats"]
    assert (row.forfeits, row.reason) == (1, "needed more than 300 MB of memory")


@pytest.mark.slow
def test_no_state_can_be_found_in_a_bots_process(tmp_path):
    looking = (
        "import gc\nfrom gamekit.sanssouci import State\ndef my_bot(view, rng):\n"
        "    assert not any(isinstance(each, State) for each in gc.get_objects())\n"
        "    return view.legal_actions()[0]"
    )
    folder = entered(tmp_path, {"looks.py": looking, "sound.py": FIRST})
    assert (
        rows_of(tournament(sanssouci, folder, games=1, turn_seconds=60, rules=SHORT))["looks"].forfeits == 0
    )


@pytest.mark.slow
def test_notebooks_enter_despite_their_other_cells(tmp_path):
    cached = "from functools import cache\n@cache\ndef zero(n): return zero(n - 1) if n else 0"
    bot = "%time x = 1\ndef my_bot(view, rng): return view.legal_actions()[zero(3)]"
    files = {
        "messy.ipynb": notebook("1 / 0", cached + "\nimport os; os._exit(1)", "def (", bot),
        "lesson/renamed.ipynb": (shipped_lessons() / "solutions" / "09-write-a-bot.ipynb").read_text(),
        "damaged.ipynb": notebook(FIRST)[:-20],
        "empty.ipynb": notebook("x = 1"),
    }
    rows = rows_of(tournament(sanssouci, entered(tmp_path, files), games=2, turn_seconds=20, seed=1))
    assert {name: row.forfeits for name, row in rows.items()} == {
        "lesson": 0,
        "messy": 0,
        "damaged": 6,
        "empty": 6,
    }
    assert (rows["lesson"].win_rate, rows["damaged"].win_rate) == (1, 0)
    assert "damaged" in rows["damaged"].reason and "gives no my_bot" in rows["empty"].reason


@pytest.mark.slow
def test_the_seed_gives_the_same_games_however_many_run_at_once(tmp_path):
    field = dict.fromkeys("abcd", bots.random_bot)
    runs = [tournament(fields_of_green, tmp_path, bots=field, games=1, seed=4, jobs=n).games for n in (1, 2)]
    assert runs[0] == runs[1] and len({frozenset(game.entrants) for game in runs[0]}) == 6
    assert not any(why for game in runs[0] for why in game.forfeits)


def test_entries_are_named_after_their_files_and_helpers_are_none(tmp_path):
    files = {
        "a.py": HELPED,
        "helper.py": "",
        "b.py": "",
        "b.ipynb": "",
        "notes.txt": "",
        "c/x.py": "",
    }
    entered(tmp_path, files | {".ipynb_checkpoints/a.ipynb": "", "__pycache__/a.pyc": ""})
    assert [entry.name for entry in find_entries(tmp_path)] == ["a", "b.ipynb", "b.py", "c"]


@pytest.mark.parametrize(
    ("files", "meant"),
    [
        ({"x.py": FIRST, "test.py": "print(my_bot)"}, "x.py"),
        ({"zip/inner/x.py": FIRST}, "x.py"),
        ({"old.py": FIRST, "my_bot.py": FIRST}, "my_bot.py"),
        ({"base.py": FIRST, "x.py": "import base\n" + FIRST}, "x.py"),
        ({"x.py": FIRST, "y.py": FIRST}, "x.py and y.py each define"),
        ({"x.py": ""}, "no .py or .ipynb in the folder defines"),
    ],
)
def test_a_folder_enters_the_file_that_is_meant(tmp_path, files, meant):
    entered(tmp_path / "entry", files)
    try:
        found = bot_file(find_entries(tmp_path)[0]).name
    except InputError as error:
        found = str(error)
    assert found.startswith(meant)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("absent", "no folder absent"),
        ("one", "2 to 200 entrants, not 1"),
        ("two --games 0", "games must be"),
        ("two --turn-seconds 0", "seconds must be"),
        ("two --csv absent/x.csv", "no folder"),
        ("two --out one", "Name another folder"),
        ("two --csv two/a.py", "is there already"),
    ],
)
def test_a_mistake_is_told_before_any_game(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(entered(tmp_path, {"one/a.py": FIRST, "two/a.py": FIRST, "two/b.py": FIRST}))
    assert main(["tournament", "sanssouci", *words.split()]) == 1
    assert cause in capsys.readouterr().err


def test_a_single_file_gets_its_helpers_and_nothing_of_its_rivals(tmp_path):
    looking = "import glob\nassert sorted(glob.glob('[a-z]*')) == ['a.py', 'helper.py', 'w.json']\n"
    files = {"a.py": looking + HELPED, "helper.py": "INDEX = 0", "w.json": "", "b.py": FIRST, "x.txt": ""}
    standings = tournament(sanssouci, entered(tmp_path, files), games=1, turn_seconds=20, rules=SHORT)
    assert [row.reason for row in standings.rows] == ["", ""]


def test_a_download_plays_a_game_of_ones_own_whose_neighbours_stay_hidden(tmp_path, monkeypatch, capsys):
    game = "import size_of_heap\n" + Path(nim.__file__).read_text().replace('"nim"', '"own_nim"')
    monkeypatch.chdir(entered(tmp_path, {"own_nim.py": game, "size_of_heap.py": "", "key.py": ""}))
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr("gamekit.core.catalog._registered", dict(catalog._registered))
    files = {
        "ablestudent_41_7_bot.py": FIRST.encode(),
        "bakerstudent_LATE_42_8_all.zip": zipped(
            [("x/bot.py", HELPED.encode()), ("x/helper.py", b"INDEX = 0")]
        ),
        "curiousstudent_43_9_bot.py": f"open({str(tmp_path / 'key.py')!r})\n{FIRST}".encode(),
        "stray.py": b"",
    }
    Path("all.zip").write_bytes(zipped(files.items()))
    assert main(["tournament", "own_nim.py", "all.zip", "--games", "1", "--csv", "out.csv"]) == 1
    assert "matched to a student: stray.py" in capsys.readouterr().err
    rows = {row["entrant"]: row["reason"] for row in csv.DictReader(Path("out.csv").read_text().splitlines())}
    assert "PermissionError" in rows.pop("curiousstudent")
    assert rows == {"ablestudent": "", "bakerstudent": ""}
