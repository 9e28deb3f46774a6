"""What a student clicks and saves in real JupyterLab earns its mark."""

import json
import shutil
import time
from random import Random

import pytest

from gamekit.classroom import grade
from gamekit.classroom.marking.papers import lesson_files
from gamekit.classroom.sheets.notebook import sheet_notebook
from gamekit.classroom.sheets.sheet import Sheet
from tests.support.browser import TIMEOUT

pytestmark = pytest.mark.slow


def marked(notebook, folder, last_click):
    """Hand the file in as soon as it holds the last click. No check has run since the clicks."""
    (path,), deadline = notebook.folder.glob("*.ipynb"), time.monotonic() + TIMEOUT / 1000
    while not ((text := path.read_text(encoding="utf-8")).endswith("}\n") and last_click(json.loads(text))):
        assert time.monotonic() < deadline, "the notebook was not saved"
        notebook.page.wait_for_timeout(100)
    (folder / "week" / "ann").mkdir(parents=True)
    shutil.copy(path, folder / "week" / "ann")
    (row,) = grade(folder / "week").rows
    return row.passed, row.failed, row.flags


def holding(words):
    return lambda saved: words in json.dumps([cell["metadata"].get("gamekit") for cell in saved["cells"]])


def test_a_turn_on_a_board(lab, tmp_path):
    notebook = lab.open(lesson_files()[1])
    for target in "select:orange pavilion", "play:take orange pavilion with free", "play:noble 4,3":
        notebook.canvas().click(target)
    assert marked(notebook, tmp_path, holding("noble 4,3")) == (1, "", "")


def test_a_tile_in_the_editor(lab, tmp_path):
    notebook = lab.open(lesson_files()[2])
    notebook.canvas().click("cell:5,4")
    assert marked(notebook, tmp_path, holding("editor 1")) == (1, "", "")


def test_a_problem_of_a_sheet(lab, tmp_path):
    sheet = Sheet.draw(2, "ann", Random(1))
    (tmp_path / sheet.file_name).write_bytes(sheet_notebook(sheet, "Ann"))
    notebook = lab.open(tmp_path / sheet.file_name)
    posed = next(posed for posed in sheet.questions.values() if posed.clicks)
    for name in posed.shape.clicks_for(posed.right):
        notebook.canvas().click(name)
    assert marked(notebook, tmp_path, holding(name)) == (1, "", "")
