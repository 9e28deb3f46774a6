"""No command destroys a user's work. The cases of a class's week are in tests/classroom/."""

import os
import shutil
import signal
import sys
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from gamekit import InputError, bots, lab, sanssouci
from gamekit.cli import main
from gamekit.core import outputs
from gamekit.core.outputs import RECEIPT, OutputFile, OutputFolder
from gamekit.fields_of_green import Deck

SIMULATE = "simulate sanssouci random random --games 2 --csv"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])


def gamekit(words):
    return main(words.split())


def slipping_bot(slip, after_games):
    """Each game brings a new random stream."""
    Path("mine.py").write_text(
        "import os, signal\nstreams = {}\ndef bot(view, rng):\n    streams[id(rng)] = rng\n"
        f"    if len(streams) > {after_games}: {slip}\n    return view.legal_actions()[0]"
    )


def games_in(name):
    return pd.read_csv(name)["game"].nunique()


@pytest.mark.parametrize(
    "words", [f"{SIMULATE} out.csv", f"{SIMULATE} out.xlsx", "print sanssouci --out out.html"]
)
def test_a_command_replaces_its_own_file_until_somebody_changes_it(words, capsys):
    assert gamekit(words) == gamekit(words) == 0
    (file,) = Path().glob("out*")
    if file.suffix == ".xlsx":
        book = openpyxl.load_workbook(file)
        book.create_sheet("My notes")
        book.save(file)
    else:
        file.write_bytes(file.read_bytes() + b"my note")
    mine = file.read_bytes()
    assert gamekit(words) == 1
    assert "has been changed" in capsys.readouterr().err and file.read_bytes() == mine


@pytest.mark.parametrize(
    ("words", "name", "cause"),
    [
        ("simulate fields_of_green --rule deck=deck.csv --csv", "deck.csv", "is an input"),
        ("simulate sanssouci mine.py:bot random --csv", "mine.py", "is an input"),
        (SIMULATE, "deck.csv", "holds an exported table"),
        (SIMULATE, "mine.py", "does not know it as its own"),
    ],
)
def test_an_input_or_another_file_is_refused_before_the_games(words, name, cause, capsys):
    Deck.standard().to_csv("deck.csv")
    slipping_bot("1 / 0", 0)
    before = Path(name).read_bytes()
    assert gamekit(f"{words} {name}") == 1
    assert cause in capsys.readouterr().err and Path(name).read_bytes() == before


@pytest.mark.parametrize(
    ("slip", "code"),
    [("1 / 0", 1), ("raise KeyboardInterrupt", 0), ("signal.raise_signal(signal.SIGTERM)", 0)],
)
def test_finished_games_are_kept_whatever_ends_the_run_and_replace_nothing(slip, code):
    slipping_bot(slip, after_games=3)
    words = "simulate sanssouci mine.py:bot random --csv games.csv --games"
    assert gamekit(f"{words} 9") == code
    assert games_in("games.csv") == 3
    assert gamekit(f"{words} 2") == 0
    assert gamekit(f"{words} 9") == code
    assert (games_in("games.csv"), games_in("games (unfinished).csv")) == (2, 3)
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_a_failure_in_a_round_robin_keeps_the_games_of_every_pair():
    slipping_bot("1 / 0", after_games=4)
    assert gamekit("simulate sanssouci mine.py:bot random random --round-robin --csv games.csv") == 1
    assert games_in("games.csv") == 6


def test_the_games_are_written_before_anything_is_printed(monkeypatch):
    with open(os.devnull) as unwritable:
        monkeypatch.setattr(sys, "stdout", unwritable)
        assert gamekit(f"{SIMULATE} games.csv") == 1
    assert games_in("games.csv") == 2


def test_a_file_that_is_opened_in_excel_during_the_run_costs_nothing(monkeypatch):
    OutputFile("marks.csv", "marks").write(b"old")
    file, replace = OutputFile("marks.csv", "marks"), Path.replace

    def as_on_windows(draft, target):
        if target.name == "marks.csv":
            raise PermissionError(13, "Permission denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.warns(UserWarning, match=r"the new one is .*marks \(new\).csv"):
        assert file.write(b"new").read_bytes() == b"new"
    assert Path("marks.csv").read_bytes() == b"old"


def test_a_result_that_fits_nowhere_in_its_folder_goes_to_a_temporary_one(tmp_path, monkeypatch):
    monkeypatch.setattr(outputs.tempfile, "tempdir", str(tmp_path))
    Path("stick").mkdir()
    file = OutputFile("stick/marks.csv", "marks")
    Path("stick").rmdir()
    Path("stick").touch()
    with pytest.warns(UserWarning, match="the new one is"):
        assert file.write(b"new").read_bytes() == b"new"


@pytest.mark.parametrize("words", [f"{SIMULATE} out.csv", "print sanssouci --out out.html"])
def test_a_result_without_a_receipt_is_renamed_and_kept(words):
    assert gamekit(words) == 0
    (file,) = Path().glob("out*")
    file.write_bytes(old := file.read_bytes() + b"perhaps edited")
    Path(RECEIPT).unlink()
    assert gamekit(words) == gamekit(words) == 0
    assert file.with_stem("out (earlier)").read_bytes() == old != file.read_bytes()


def test_a_report_does_not_replace_a_page_of_ones_own():
    report = lab.win_rates(lab.simulate(sanssouci, [bots.random_bot] * 2, games=2))
    Path("mine.html").write_text("mine")
    with pytest.raises(InputError, match="is there already"):
        report.to_html("mine.html")


def test_exporting_again_keeps_the_edited_table():
    Deck.standard().without("Mill").to_csv("deck.csv")
    Deck.standard().to_csv("deck.csv")
    Path("deck.csv").write_text("my cards")
    with pytest.warns(UserWarning, match="is kept as"):
        Deck.standard().to_csv("deck.csv")
    assert Deck.from_csv("deck.csv") == Deck.standard()
    assert [file.read_text() for file in Path().glob("deck (*")] == ["my cards"]


def test_a_folder_loses_only_what_is_stale_and_unchanged_also_after_a_move():
    with OutputFolder("a/out", "pages", Path("a/week").resolve()).open() as first:
        for name in ("stale", "edited", "again"):
            first.write(name, b"first")
    shutil.move("a", "b")
    for name in ("edited", "added"):
        Path("b/out", name).write_text("mine")
    with OutputFolder("b/out", "pages", Path("b/week").resolve()).open() as second:
        second.remove_all_but([second.write("again", b"second")])
    found = {file.name: file.read_text() for file in Path("b/out").glob("[a-z]*")}
    assert found == {"edited": "mine", "added": "mine", "again": "second"}


@pytest.mark.parametrize("of_version_2", [False, True])
def test_a_site_is_built_again_round_the_files_that_were_edited(monkeypatch, of_version_2):
    from gamekit.site import build

    def built(text):
        def write_pages(site):
            for name in ("index.html", "site.css"):
                (site / name).write_text(text)

        monkeypatch.setattr(build, "_write_pages", write_pages)
        build.build_site(Path("site"), Path("notebooks"))

    monkeypatch.setattr(build, "build_manual", lambda folder, *_: folder.mkdir())
    monkeypatch.setattr(build, "build_jupyter", lambda folder, *_: folder.mkdir())
    monkeypatch.setattr(build, "build_playing", lambda *_: None)
    built("first")
    Path("site/index.html").write_text("mine")
    if of_version_2:
        Path("site", RECEIPT).unlink()
        Path("site", outputs.MARKER).rename(Path("site", build.MARK_OF_VERSION_2))
        for time, name in enumerate(["site.css", build.MARK_OF_VERSION_2, "index.html"]):
            os.utime(Path("site", name), (time, time))
    with pytest.warns(UserWarning, match="index.html"):
        built("second")
    assert [Path("site", name).read_text() for name in ("index.html", "site.css")] == ["mine", "second"]
