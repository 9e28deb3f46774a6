"""A teacher's own lesson: the student's copy, and its marks."""

import json

import jupytext
import nbformat
import pytest

from gamekit.classroom import grade
from gamekit.classroom.authoring.own_lesson import read_own_lesson
from gamekit.classroom.authoring.student_copy import student_cells, student_copy
from gamekit.core.errors import InputError
from tests.support.students import OWN_LESSON, filled, handed_in, notebook

UNMARKED = OWN_LESSON.replace("    # <solution>\n", "").replace("    # </solution>\n", "")


def read(folder, text, name="sums.py"):
    return read_own_lesson(handed_in(folder, {name: text}) / name)


@pytest.mark.parametrize("form", ["script", "notebook", "without markers"])
def test_the_copy_holds_no_secret_runs_and_tries_the_examples(tmp_path, form):
    if form == "notebook":
        saved = jupytext.reads(OWN_LESSON, "py")
        saved.cells[-2].outputs = [nbformat.v4.new_output("stream", text="5050")]
        saved.cells.insert(1, nbformat.v4.new_code_cell("%pip install nothing"))
        lesson = read(tmp_path, nbformat.writes(saved), "sums.ipynb")
    else:
        lesson = read(tmp_path, OWN_LESSON if form == "script" else UNMARKED)
    text = student_copy(lesson).decode()
    nbformat.validate(json.loads(text))
    for secret in ("977", "4099", "model", "// 2", "sum(", "5050", "Fifty"):
        assert secret not in text
    names = {}
    exec("\n".join(cell for cell in student_cells(lesson) if not cell.startswith("%")), names)
    assert "Right in 2 examples" in names["triangle"].check(lambda n: {1: 1, 4: 10}[n]).message
    assert "Expected: 10" in str(names["triangle"].check(lambda n: n))
    assert "Your answer is 7" in names["gauss"].answer(7).message


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (' tags=["solved-only"]', "", "`model` gives the expected answers"),
        ("    # </solution>\n", "", "has no partner"),
        ("model(3) == 6", "False", "code cell 4 raised AssertionError"),
        ('"Up to 100"', '"Add up"', "a title of its own"),
        ("points=3", "points=-1", "points must be"),
        (OWN_LESSON, "x = 1", "defines no task"),
    ],
    ids=range(6),
)
def test_a_lesson_that_would_leak_or_cannot_be_marked_is_refused(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause):
        student_copy(read(tmp_path, OWN_LESSON.replace(old, new)))


def test_it_is_marked_on_the_hidden_cases_and_ours_can_be_reweighed(tmp_path):
    lesson = read(tmp_path, OWN_LESSON)
    answers = {"...  # your code here": "return {1: 1, 4: 10}.get(n)", "answer(...)": "answer(5050)"}
    files = {
        "ann/x.ipynb": filled(student_copy(lesson), answers).decode(),
        "ann/y.ipynb": notebook("from gamekit.course import lesson02 as lesson", "lesson.pieces.answer(1)"),
    }
    week, points = handed_in(tmp_path / "week", files), {"lesson 2": 0, "lesson 2.pieces": 2.5}
    marks = grade(week, lessons=[2, lesson.path], points=points)
    assert [(row.assignment, row.tasks, row.points, row.out_of) for row in marks.rows] == [
        ("lesson 2", 1, 2.5, 2.5),
        ("sums", 2, 1, 4),
    ]
    assert marks.totals == {"ann": (3.5, 6.5)}
    with pytest.raises(InputError, match="no task that is marked is called 'piece'"):
        grade(week, lessons=[2], points={"piece": 1})
