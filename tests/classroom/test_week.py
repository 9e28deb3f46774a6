"""Thirty students through the five steps: hand out, post one file, download, grade, upload."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

import nbformat
import pytest

from gamekit.classroom.handing_out.record import read_record
from gamekit.classroom.pages import zipped
from gamekit.cli import main
from tests.support.students import OWN_LESSON, filled

pytestmark = pytest.mark.slow
NAMES = [f"{letter}ble" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"] + ["Bäcker", "学生", "Twin", "Twin"]
LATE, DOUBLED, RENAMED, DAMAGED, LOOPING, PACKED, HALF, SPECIAL = range(8)
MISSING = range(8, 20)
DIJKSTRA = """costs, order = {"A": 0}, []
    while len(order) < 6:
        order.append(min(costs.keys() - set(order), key=costs.get))
        for node, edge in position[order[-1]].items():
            costs[node] = min(costs.get(node, 999), costs[order[-1]] + edge["weight"])
    return order"""


def handed_out(rows, lesson, name):
    """The notebook of this name in the one file that is posted."""
    with open("book.csv", "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)
    assert main(["handout", "week", "--roster", "book.csv", "--lessons", lesson]) == 0
    return zipfile.ZipFile("week-to-post.zip").read(name)


def uploads(number, name, blank, work):
    """The files of one student, by their own names."""
    if number == LOOPING:
        saved = json.loads(work)
        saved["cells"].insert(0, {"cell_type": "code", "source": "while True: pass"})
        work = json.dumps(saved).encode()
    return {
        DOUBLED: {name: work, f"copy of {name}": blank},
        RENAMED: {"final_2_1 (3).ipynb": work},
        DAMAGED: {name: work[:200]},
        PACKED: {"work.zip": zipped([(f"work/{name}", work)])},
    }.get(number, {} if number in MISSING else {name: work})


def graded(files, *words):
    Path("all.zip").write_bytes(zipped(files.items()))
    outputs = ["--gradebook-out", "out.csv", "--feedback-zip", "feedback.zip", "--csv", "marks.csv"]
    inputs = ["all.zip", "--handout", "week", "--gradebook", "book.csv", "--seconds", "5"]
    code = main(["grade", *inputs, *outputs, *words])
    with (
        open("out.csv", encoding="utf-8-sig", newline="") as out,
        open("marks.csv", encoding="utf-8-sig") as marks,
    ):
        return code, list(csv.reader(out)), list(csv.DictReader(marks)), zipfile.ZipFile("feedback.zip")


def test_a_week_with_canvas_and_a_problem_sheet(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows = [
        [
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            "Week 2 (8)",
            "Week 3 (9)",
            "Final Score",
        ],
        ["    Points Possible", "", "", "", "", "5.00", "10.00", "(read only)"],
        *(
            [f"{name}, Student", f"{400 + n}", f"00{n + 1}", f"s{n}", "G", "1.5", "", "30"]
            for n, name in enumerate(NAMES)
        ),
        ["Student, Test", "999", "", "a1b2c3", "G", "", "", ""],
    ]
    rows[2 + 20][6] = "EX"
    blank, files = handed_out(rows, "14", "14-problem-sheet.ipynb"), {}
    assert b"Student" not in blank
    record = read_record(Path("week"))
    for number, name in enumerate(NAMES):
        student = record[number - 1 if number == SPECIAL else number]  # has typed a neighbour's id
        answers = {'my_id = ""': f'my_id = "{student.id}"'}
        for key, question in student.sheets[14].questions.items():
            answers[f"sheet.{key}.answer({key}_board.chosen)"] = f"sheet.{key}.answer({question.right})"
            answers[f"sheet.{key}.answer(...)"] = f"sheet.{key}.answer({question.right})"
        if number not in (HALF, SPECIAL):
            answers["...  # your code here"] = DIJKSTRA
        start = f"{name.lower()}student_{'LATE_' * (number == LATE)}{400 + number}"
        own = uploads(number, "14-problem-sheet.ipynb", blank, filled(blank, answers))
        files |= {f"{start}_{70 + place}_{file}": own[file] for place, file in enumerate(own)}
    files["gonestudent_777_5_x.ipynb"] = b""

    code, out, marks, feedback = graded(files, "--column", "Week 3", "--points", "function=2")
    assert code == 1 and "matched to a student: gonestudent_777_5_x.ipynb" in capsys.readouterr().err
    # A neighbour's answer may happen to be right.
    mine, theirs = (record[number].sheets[14].questions for number in (SPECIAL, SPECIAL - 1))
    lucky = sum(mine[key].accepts(theirs[key].right) for key in mine)
    for number in set(range(30)) - {*MISSING, 20}:
        rows[2 + number][6] = {DAMAGED: "0.00", HALF: "6.00", SPECIAL: f"{2 * lucky}.00"}.get(number, "10.00")
    assert out == rows
    assert {row["gradebook_id"] for row in marks if row["late"]} == {"400"}
    assert {row["gradebook_id"] for row in marks if row["flags"]} == {f"{400 + SPECIAL}"}
    # Canvas takes the first two numbers for the student and the file, and uses that file's name.
    kinds = {tuple(re.findall(r"(?<=_)\d+(?=_)", name)[:2]): Path(name).suffix for name in files}
    for name in feedback.namelist():
        kind = kinds[tuple(re.findall(r"(?<=_)\d+(?=_)", name)[:2])]
        if kind == ".zip":
            assert b"5 of 5 points" in zipfile.ZipFile(io.BytesIO(feedback.read(name))).read("feedback.html")
        else:
            nbformat.validate(json.loads(feedback.read(name)))
    assert len(feedback.namelist()) == 30 - len(MISSING) + 1


def test_a_week_with_moodle_and_a_lesson_of_ones_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sums.py").write_text(OWN_LESSON)

    def worksheet(first):
        header = "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet"
        rest = ["Abgegeben", "", "6,00", "Ja", "Montag, 2. März 2026, 09:00", "-"]
        people = enumerate(NAMES)
        return [
            header.split(","),
            *(
                [f"Teilnehmer/in{first + n}", f"Student {name}", f"s{n}@example.org", *rest]
                for n, name in people
            ),
        ]

    blank, files = handed_out(worksheet(100), "sums.py", "sums.ipynb"), {}
    rows = worksheet(5500)  # Last week's numbers are not this week's.
    with open("book.csv", "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)
    for number, name in enumerate(NAMES):
        body = "while True: pass" if number == SPECIAL else "return sum(range(n + 1))"
        work = filled(
            blank, {"...  # your code here": body, "answer(...)": f"answer({5050 - (number == HALF)})"}
        )
        for file, content in uploads(number, "sums.ipynb", blank, work).items():
            files[f"Student {name}_{5500 + number}_assignsubmission_file/{file}"] = content
    files["Student Ible_5508_assignsubmission_onlinetext/onlinetext.html"] = b"I am ill."

    code, out, marks, feedback = graded(files)
    for number in set(range(30)) - set(MISSING):
        rows[1 + number][4] = {DAMAGED: "0,00", HALF: "4,50", SPECIAL: "1,50"}.get(number, "6,00")
    assert (code, out) == (0, rows)
    assert not any(row["flags"] for row in marks)
    assert {row["passed"] for row in marks if row["gradebook_id"] == "5510"} == {""}
    assert set(feedback.namelist()) == {f"{name.partition('/')[0]}/feedback.html" for name in files}
    page = feedback.read("Student Gble_5506_assignsubmission_file/feedback.html").decode()
    assert "Feedback for Student Gble" in page and "3 of 4 points" in page
