import json

import pytest

from gamekit import InputError
from gamekit.cli import main
from gamekit.cli.lessons import RECEIPT_OF_VERSION_2, START, copy_lessons, find_lessons
from gamekit.core import shipped
from gamekit.core.outputs import RECEIPT, checksum

SOLVED = (f"solutions/{START}", "solutions/01-a.ipynb")


@pytest.fixture
def release(tmp_path, monkeypatch):
    source = tmp_path / "shipped"
    strays = ("roster.csv", "01-a-Copy1.ipynb", "week/ann/01-a.ipynb")
    for name in (START, "01-a.ipynb", *SOLVED, *strays):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text("first release")
    monkeypatch.setattr(shipped, "shipped_lessons", lambda: source)
    shipped.lesson_files.cache_clear()
    yield source
    shipped.lesson_files.cache_clear()


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()} - {RECEIPT}


def test_the_command_copies_the_real_lessons(tmp_path):
    assert main(["lessons", str(tmp_path / "new" / "class")]) == 0
    assert START in names_in(tmp_path / "new" / "class")


def test_only_lessons_are_copied_and_solutions_only_on_request(release, tmp_path):
    copy_lessons(tmp_path / "class")
    assert names_in(tmp_path / "class") == {START, "01-a.ipynb", "glossary.md"}
    copy_lessons(tmp_path / "class", solutions=True)
    assert names_in(tmp_path / "class") == {START, "01-a.ipynb", "glossary.md", *SOLVED}


def test_a_new_release_renews_untouched_files_and_keeps_changed_ones(release, tmp_path):
    folder = tmp_path / "class"
    copy_lessons(folder)
    (folder / "01-a.ipynb").write_text("my work")
    for name in (START, "01-a.ipynb"):
        (release / name).write_text("second release")

    assert "1 copied, 1 up to date, 1 kept" in copy_lessons(folder)
    assert "kept 01-a.ipynb" in copy_lessons(folder)
    assert (folder / START).read_text() == "second release"
    assert (folder / "01-a.ipynb").read_text() == "my work"


@pytest.mark.parametrize("receipt", ["", "[]", "{}"])
def test_without_a_receipt_nothing_is_replaced(release, tmp_path, receipt):
    (tmp_path / START).write_text("my work")
    (tmp_path / RECEIPT).write_text(receipt)
    copy_lessons(tmp_path)
    assert (tmp_path / START).read_text() == "my work"


def test_the_receipt_of_version_2_still_tells_what_is_untouched(release, tmp_path):
    (tmp_path / START).write_text("as handed out")
    (tmp_path / "01-a.ipynb").write_text("my work")
    receipt = dict.fromkeys([START, "01-a.ipynb"], checksum(b"as handed out"))
    (tmp_path / RECEIPT_OF_VERSION_2).write_text(json.dumps(receipt))
    copy_lessons(tmp_path)
    assert [(tmp_path / name).read_text() for name in receipt] == ["first release", "my work"]


@pytest.mark.parametrize("words", ["lessons out", "handout out --roster shipped/roster.csv --lessons 1"])
def test_a_lesson_that_the_teacher_has_worked_in_is_not_given_away(release, monkeypatch, capsys, words):
    monkeypatch.chdir(release.parent)
    (release / "01-a.ipynb").write_text('{"cells": [{"execution_count": 3}]}')
    assert main(words.split()) == 1
    assert "may hold your answers" in capsys.readouterr().err and not (release.parent / "out").exists()


def test_a_file_in_place_of_the_folder_is_refused(release, capsys):
    assert main(["lessons", str(release / START)]) == 1
    assert "is a file, not a folder" in capsys.readouterr().err


def test_lab_finds_the_lessons_that_were_copied(release, tmp_path):
    here = tmp_path / "home"
    assert find_lessons(here) == here / "gamekit-lessons"
    copy_lessons(here / "monday")
    assert find_lessons(here) == find_lessons(here / "monday") == here / "monday"
    copy_lessons(here / "friday")
    with pytest.raises(InputError, match="friday, monday"):
        find_lessons(here)
