"""A week from `gamekit handout` to `gamekit grade`."""

import json
import os
import re
import shutil
from pathlib import Path
from random import Random

import pytest

from gamekit.classroom import grade, handout
from gamekit.classroom.handing_out.record import RECORD, read_record
from gamekit.classroom.sheets import function
from gamekit.classroom.sheets.sheet import SHEETS, Sheet
from tests.support.students import handed_in, notebook

pytestmark = pytest.mark.slow


def handed_out(tmp_path, lessons, *names):
    """Only the sheets are left in the folders, since the lessons have tests of their own."""
    (tmp_path / "roster.csv").write_text("\n".join(["name,email", *(f"{n},{n}@example.org" for n in names)]))
    handout(tmp_path / "week", tmp_path / "roster.csv", lessons, seed=1)
    for path in (tmp_path / "week").glob("*/*.ipynb"):
        if "problem-sheet" not in path.name:
            path.unlink()
    return tmp_path / "week", read_record(tmp_path / "week")


def solve(folder, student, lesson):
    sheet = student.sheets[lesson]
    path = folder / student.folder / sheet.file_name
    saved = json.loads(path.read_bytes())
    for name, posed in sheet.questions.items():
        (cell,) = (c for c in saved["cells"] if f"sheet.{name}.answer(" in "".join(c["source"]))
        cell["source"] = f"sheet.{name}.answer({posed.right!r})"
    path.write_text(json.dumps(saved))
    return path


def sheets_of(marks):
    return [row for row in marks.rows if row.assignment.startswith("sheet")]


def test_a_handout_of_version_2_is_added_to_and_marked(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "samples" / "handout-2", tmp_path, dirs_exist_ok=True)
    sheet = tmp_path / "week" / "Able Student" / "10-problem-sheet.ipynb"
    text = sheet.with_suffix(".json").read_text(encoding="utf-8")  # so named that no formatter touches it
    for answer in ("['A', 'C', 'D']", "884", "0.708"):  # from its key
        text = text.replace("answer(...)", f"answer({answer})", 1)
    sheet.write_text(text, encoding="utf-8")
    old_key = (tmp_path / "week-keys" / "10-key.html").read_bytes()
    (tmp_path / "roster.csv").write_text("name,id\nBaker Student,1002\nAble Student,1001\n")
    with pytest.warns(UserWarning, match="is kept as"):
        report = handout(tmp_path / "week", tmp_path / "roster.csv", [10])
    assert [student.name for student in report.new] == ["Baker Student"]
    assert "Baker" in (report.keys / "10-key.html").read_text(encoding="utf-8")
    assert (report.keys / "10-key (earlier).html").read_bytes() == old_key
    for path in [*tmp_path.glob("week/*/10-is*"), *tmp_path.glob("week/Baker*/*")]:
        path.unlink(missing_ok=True)
    able = sheets_of(grade(tmp_path / "week"))[0]
    assert (able.passed, able.tasks, able.flags, able.email) == (3, 3, "", "able@example.org")


def test_right_answers_earn_every_mark_of_every_sheet(tmp_path):
    folder, (ann,) = handed_out(tmp_path, SHEETS, "ann")
    for lesson in SHEETS:
        solve(folder, ann, lesson)
    rows = [(row.passed, row.flags, row.reason) for row in sheets_of(grade(folder))]
    assert rows == [(len(problems), "", "") for problems in SHEETS.values()]


def test_a_sheet_is_marked_against_the_problems_that_were_handed_out(tmp_path):
    folder, (ann, bob, cy, dee) = handed_out(tmp_path, [2], "ann", "bob", "cy", "dee")
    solved = solve(folder, ann, 2)
    shutil.copy(solved, folder / bob.folder)
    solved.rename(solved.with_name("done.ipynb"))
    shutil.rmtree(folder / dee.folder)
    marks, full = grade(folder), len(SHEETS[2])
    own, copied, untouched, absent = sheets_of(marks)
    assert (own.passed, own.flags, own.notebook, own.email) == (full, "", "done.ipynb", "ann@example.org")
    assert copied.passed <= 1 and copied.flags == f"is the sheet that was made for {ann.folder}"
    assert (untouched.student, untouched.passed, untouched.failed, untouched.reason) == (cy.folder, 0, "", "")
    assert (absent.tasks, absent.reason) == (full + 1, "missing: nothing was handed in")
    assert all(row.reason.startswith("missing") for row in marks.rows if row.assignment == "lesson 2")

    shutil.rmtree(folder / cy.folder)
    (tmp_path / "out").mkdir()
    (folder / RECORD).rename(tmp_path / "out" / RECORD)
    assert sheets_of(grade(folder, handout=tmp_path / "out"))[:2] == [own, copied]
    own, copied = grade(folder).rows
    assert (own.passed, copied.passed, copied.reason) == (full, 0, "it is another student's sheet")


def test_a_solver_earns_nothing_and_neither_do_many_guesses(tmp_path):
    folder, (ann, bob) = handed_out(tmp_path, [14], "ann", "bob")
    cells = [
        f"from gamekit.classroom import problem_sheet\nsheet = problem_sheet({ann.sheets[14].code!r})",
        "import networkx as nx\nfrom gamekit.classroom.sheets.sheet import Sheet",
        f"sheet.visits.answer(Sheet.from_code({ann.sheets[14].code!r}).questions['visits'].right)",
        "sheet.way.answer(nx.dijkstra_path(sheet.way.position, 'I', 'D'))",
        f"sheet.guided.answer({ann.sheets[14].questions['guided'].right})",
        "sheet.function.check(lambda g: list(nx.single_source_dijkstra_path_length(g, 'A'))[:6])",
    ]
    handed_in(folder, {"ann/14-problem-sheet.ipynb": notebook(*cells)})
    right = solve(folder, bob, 14)
    os.utime(right, (0, 0))
    answers = [f"sheet.{name}.answer('AB')" for name in bob.sheets[14].questions]
    handed_in(
        folder,
        {"bob/guess.ipynb": notebook(cells[0].replace(ann.sheets[14].code, bob.sheets[14].code), *answers)},
    )
    rows = [(row.passed, row.counts) for row in sheets_of(grade(folder))]
    assert rows == [(1, "yes"), (3, "no"), (0, "yes")]


@pytest.mark.parametrize("lesson", SHEETS)
def test_the_function_of_a_sheet_needs_the_method_and_no_more_than_the_position(lesson):
    sheet = Sheet.draw(lesson, "ann", Random(1))
    task, own = sheet.tasks()[function.NAME], sheet.questions[sheet.as_function]
    assert task.accepts(task.expected, seed=1) and not task.accepts(lambda position: own.right, seed=1)
    # Whatever differs in the words of two such problems stands in a table, or in the position.
    other = Sheet.draw(lesson, "bob", Random(2)).questions[sheet.as_function]
    own_words, other_words = (set(re.findall(r"\w+", re.sub(r"(?m)^\|.*", "", q.text))) for q in (own, other))
    assert own_words - other_words <= set(re.findall(r"\w+", repr(own.position)))
