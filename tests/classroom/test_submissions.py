"""What is found in the students' folders, before anything runs."""

import pytest

from gamekit.classroom.handing_out.record import Student
from tests.support.students import SECOND, handed_in, lesson, notebook, submissions_in


def found(folder, files, record=(), lessons=()):
    submissions = submissions_in(handed_in(folder / "in", files), record, lessons)
    return [(each.student, str(each.paper), each.problem.partition(":")[0]) for each in submissions]


@pytest.mark.parametrize(
    ("name", "text", "paper", "problem"),
    [
        ("07-flows-and-cuts.ipynb", lesson(2), "lesson 2", ""),
        ("zip/Homework.IPYNB", "\ufeff" + lesson(16), "lesson 16", ""),
        ("x.ipynb.json", lesson(0), "lesson 0", ""),
        ("x.ipynb", lesson(3, {"lesson03": ""}), "lesson 3", ""),
        ("x.ipynb", lesson(3, {"lesson03": lambda code: f"import lesson02\n{code}"}), "lesson 3", ""),
        (f"Copy of {SECOND}", lesson(2)[:-9], "lesson 2", "the file is damaged"),
        (SECOND, '{"cells": 7}', "lesson 2", "the file is damaged"),
        (SECOND, "", "lesson 2", "the file is empty"),
        ("x.ipynb", notebook("1"), "None", "it is neither a lesson nor a problem sheet, and was not run"),
    ],
    ids=range(9),
)
def test_a_notebook_is_known_by_its_code_or_else_by_its_name(tmp_path, name, text, paper, problem):
    files = {f"ann/{name}": text, "ann/.ipynb_checkpoints/x.ipynb": "", "ann/solutions/x.ipynb": ""}
    assert found(tmp_path, files) == [("ann", paper, problem)]


FILES = {"ann/a.ipynb": lesson(2), "ann/b.ipynb": lesson(7), "Bob/a.ipynb": lesson(2), "cy/notes.txt": ""}


def test_without_a_record_what_most_hand_in_is_due(tmp_path):
    assert found(tmp_path, FILES) == [
        ("ann", "lesson 2", ""),
        ("ann", "lesson 7", ""),
        ("Bob", "lesson 2", ""),
        ("cy", "lesson 2", "missing"),
    ]


def test_named_lessons_are_due_and_all_others_left_out(tmp_path):
    assert found(tmp_path, FILES, lessons=[7]) == [
        ("ann", "lesson 7", ""),
        ("Bob", "lesson 7", "missing"),
        ("cy", "lesson 7", "missing"),
    ]


def test_the_record_says_what_is_due_also_of_a_student_without_a_folder(tmp_path):
    record = [Student(name, folder=name, lessons=[3]) for name in ("bob", "dee")]
    assert [row for row in found(tmp_path, FILES, record) if row[0] in ("Bob", "bob", "dee")] == [
        ("Bob", "lesson 2", ""),
        ("Bob", "lesson 3", "missing"),
        ("dee", "lesson 3", "missing"),
    ]
