import itertools
import json
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest

from gamekit.classroom import problem_sheet
from gamekit.classroom.sheets.notebook import sheet_notebook
from gamekit.classroom.sheets.sheet import SHEETS, Sheet, sheet_in
from gamekit.core.errors import InputError
from gamekit.course.checking import typed
from gamekit.course.checking.verdict import Status
from gamekit_widgets import pick

ROOT = Path(__file__).parents[2]
SAMPLES = {
    code: answers
    for path in sorted(ROOT.glob("tests/samples/problem-sheets-*.json"))
    for code, answers in json.loads(path.read_text(encoding="utf-8")).items()
}
CODES = {Sheet.from_code(code).lesson: code for code in SAMPLES}


def test_every_lesson_of_the_two_units_but_the_start_has_a_sheet():
    routes = re.findall(
        r"\| (?:Graph|Design) unit \| ([\d, ]+) \|", (ROOT / "docs/teaching.md").read_text("utf-8")
    )
    assert len(routes) == 2
    assert set(map(int, ",".join(routes).split(","))) - {0} == set(SHEETS) == set(CODES)


@pytest.mark.parametrize("lesson", SHEETS)
def test_a_sheet_that_was_handed_out_keeps_its_answers(lesson):
    posed = Sheet.from_code(CODES[lesson]).questions
    for name, answer in SAMPLES[CODES[lesson]].items():
        assert posed[name].check(answer).passed


@pytest.mark.parametrize("lesson", SHEETS)
def test_the_notebook_is_valid_and_runs_untouched(lesson):
    sheet = Sheet.from_code(CODES[lesson])
    notebook = nbformat.reads(sheet_notebook(sheet, "Ada").decode(), as_version=4)
    nbformat.validate(notebook)
    names, verdicts = {}, []
    for source in (cell.source for cell in notebook.cells if cell.cell_type == "code"):
        if ".answer(" in source:
            verdicts.append(eval(source, names))
        else:
            exec(source, names)
    assert [verdict.status for verdict in verdicts] == [Status.NOT_ATTEMPTED] * 3


@pytest.mark.parametrize("lesson", SHEETS)
def test_a_student_is_told_the_same_of_a_right_and_a_wrong_answer(lesson):
    tasks = problem_sheet(CODES[lesson])
    for name, posed in Sheet.from_code(CODES[lesson]).questions.items():
        task = getattr(tasks, name)
        for answer in (posed.right, posed.tempting):
            receipt, written = task.answer(answer), posed.shape.write(posed.shape.read(answer))
            assert receipt.message == f"Your answer is {written}."
            assert not receipt.passed and not receipt.folded and not task.passed
        assert (task.right, task.fault, task.explanation) == (None, None, "")


@pytest.mark.parametrize(
    ("form", "plain", "typed"),
    [
        (typed.NUMBER, 0.25, ["0,25", "1/4", "25%", np.float64(0.25)]),
        (typed.NUMBERS, (4, 0, 7), [[4, 0, 7], "4 0 7", "[4, 0, 7]", "4, 0 and 7", np.array([4, 0, 7])]),
        (typed.CELLS, {(2, 1)}, [(2, 1), [2, 1], {(2, 1)}, [[2, 1]], "2,1", ["cell:2,1"]]),
        (typed.CELLS, {(2, 1), (0, 3)}, ["(2, 1), (0, 3)", ((0, 3), (2, 1))]),
        (typed.LETTERS, {"A", "C"}, ["ca", "A and C", "{A, C}", ["A", "C"], {"C", "A"}]),
        (typed.PATH, ("C", "A"), ["C->A", "C → A", "c-a", ("C", "A")]),
        (typed.PAIRS, {"AT", "BU"}, ["AT UB", "A-T, B-U", {"A": "T", "B": "U"}, [("T", "A"), "BU"]]),
    ],
)
def test_answers_are_read_as_students_type_them(form, plain, typed):
    assert [form.read(each) for each in typed] == [plain] * len(typed)


@pytest.mark.parametrize("lesson", [2, 14, 15, 17])
def test_nonsense_fails_and_a_blank_is_not_attempted(lesson):
    nonsense = [None, True, "?", float("nan"), 10**400, object(), [[[]]], {1: {}}, range(10**30), b"AB", {1}]
    for posed in Sheet.from_code(CODES[lesson]).questions.values():
        for answer in (*nonsense, itertools.count(), np.zeros(0), np.array(3.3), [(99, 99)], "ZZ"):
            assert posed.check(answer).status is Status.FAILED, answer
        assert {posed.check(answer).status for answer in (..., [], "", ())} == {Status.NOT_ATTEMPTED}


def test_a_changed_code_is_refused():
    code = CODES[14]
    assert sheet_in(f'sheet = problem_sheet("{code}")').code == code
    for changed in (code[:-9], code[:40] + code[44:], "", ..., Sheet(14, "Ada", {"way": [1]}).code):
        with pytest.raises(InputError, match="was changed"):
            problem_sheet(changed)


def test_clicks_make_an_answer_in_their_order():
    tasks = problem_sheet(CODES[14])
    board = pick(tasks.way)
    for node in "IEFED":
        board.canvas.click(node)
    assert "is I F D." in tasks.way.answer(board.chosen).message
    assert board.kept.entry["work"] == ["I", "F", "D"]
    with pytest.raises(InputError, match="something to click"):
        pick(tasks.visits)
