"""What a student clicks and saves in real JupyterLab earns its mark."""

import shutil
from random import Random

import pytest

from gamekit.classroom import grade
from gamekit.classroom.marking.papers import lesson_files
from gamekit.classroom.sheets.notebook import sheet_notebook
from gamekit.classroom.sheets.sheet import Sheet

pytestmark = pytest.mark.slow


def marked(notebook, folder, last_click):
    """Hand the file in as soon as it holds the last click. No check has run since the clicks."""
    path = notebook.saved(last_click)
    (folder / "week" / "ann").mkdir(parents=True)
    shutil.copy(path, folder / "week" / "ann")
    (row,) = grade(folder / "week").rows
    return row.passed, row.failed, row.flags


def test_a_game_against_a_bot(lab, tmp_path):
    """tests/widgets/test_clicked_tasks.py has every other task, without a browser."""
    notebook = lab.open(lesson_files()[17], run=False)
    notebook.run_until("board = play(")
    board = notebook.canvas()
    for cell in (1, 5), (4, 3), (2, 4), (3, 3), (5, 2):
        board.wait_for_turn()
        board.click(f"play:{cell}")
    assert marked(notebook, tmp_path, "(5, 2)") == (1, "", "")


def test_a_problem_of_a_sheet(lab, tmp_path):
    sheet = Sheet.draw(2, "ann", Random(1))
    (tmp_path / sheet.file_name).write_bytes(sheet_notebook(sheet, "Ann"))
    notebook = lab.open(tmp_path / sheet.file_name)
    posed = next(posed for posed in sheet.questions.values() if posed.clicks)
    for name in posed.shape.clicks_for(posed.right):
        notebook.canvas().click(name)
    assert marked(notebook, tmp_path, name) == (1, "", "")
