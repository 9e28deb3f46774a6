import csv

import nbformat
import psutil
import pytest

from gamekit import InputError, Match, bots, fields_of_green, sanssouci
from gamekit.classroom import tournament
from gamekit.classroom.contest.entries import bot_file, find_entries
from gamekit.cli import main
from gamekit.cli.lessons import shipped_lessons

FIRST = "def my_bot(view, rng):\n    return view.legal_actions()[0]\n"
HELPED = "import helper\ndef my_bot(view, rng):\n    return view.legal_actions()[helper.INDEX]\n"
SHORT = sanssouci.Rules(colour_pairs=())


def once(slip):
    """A bot that slips in its first game only. It leaves a file, since its process may not survive."""
    return (
        "import os, time\ndef my_bot(view, rng):\n    if not os.path.exists('slipped'):\n"
        f"        open('slipped', 'w').close()\n        {slip}\n    return view.legal_actions()[0]\n"
    )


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


@pytest.mark.parametrize(
    ("slip", "reason"),
    [
        ("while True: pass", "took more than 0.5 s for a turn"),
        pytest.param("1 / 0", "raised ZeroDivisionError", marks=pytest.mark.slow),
        pytest.param("raise SystemExit", "raised SystemExit", marks=pytest.mark.slow),
        pytest.param("input()", "raised EOFError", marks=pytest.mark.slow),
        pytest.param("return 'noble 9,9'", "which is illegal", marks=pytest.mark.slow),
        pytest.param("return None", "played 'None'", marks=pytest.mark.slow),
        pytest.param("os._exit(3)", "ended its Python process", marks=pytest.mark.slow),
        pytest.param("time.sleep(1000)", "took more than", marks=pytest.mark.slow),
        pytest.param("sum(range(10**15))", "took more than", marks=pytest.mark.slow),
    ],
)
def test_a_slip_forfeits_that_game_and_no_more(tmp_path, slip, reason):
    before = set(psutil.Process().children())
    folder = entered(tmp_path, {"slips.py": once(slip), "sound.py": "print('hello')\n" + FIRST})
    standings = tournament(sanssouci, folder, games=3, turn_seconds=0.5, rules=SHORT)
    slips, sound = rows_of(standings)["slips"], rows_of(standings)["sound"]
    assert (slips.forfeits, sound.forfeits, sound.games) == (1, 0, 3)
    assert reason in slips.reason
    assert standings.games[0].wins == (0, 1) and standings.replay(3).state.is_over
    assert set(psutil.Process().children()) <= before


@pytest.mark.slow
def test_a_bot_that_eats_memory_forfeits(tmp_path):
    folder = entered(tmp_path, {"eats.py": once("food = [0] * 10**8; time.sleep(100)"), "sound.py": FIRST})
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
    ],
)
def test_a_mistake_is_told_before_any_game(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(entered(tmp_path, {"one/a.py": FIRST, "two/a.py": FIRST, "two/b.py": FIRST}))
    assert main(["tournament", "sanssouci", *words.split()]) == 1
    assert cause in capsys.readouterr().err
