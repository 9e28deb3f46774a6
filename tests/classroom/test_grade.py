"""`gamekit grade` as a teacher runs it, on folders that were filled by hand."""

import csv
import json
import os
import re
import shutil
import stat

import openpyxl
import psutil
import pytest

from gamekit.classroom import grade
from gamekit.classroom.marking.papers import Paper, lesson_notebook
from gamekit.classroom.running.worker import Worker
from gamekit.cli import main
from gamekit.core.outputs import RECEIPT
from tests.support.students import OWN_WORK, SECOND, handed_in, lesson, notebook, own_work

slow = pytest.mark.slow
GRAPH, SEARCH, ROUTE = (f"lesson.{name}.check(" for name in ("graph", "distances", "route"))
NOBLES = "from gamekit.course.lesson00 import nobles"


def marked(tmp_path, text, **options):
    (row,) = grade(handed_in(tmp_path, {f"ann/{SECOND}": text}), **options).rows
    return row


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_the_command_writes_marks_feedback_and_a_summary_and_changes_no_folder(tmp_path, capsys):
    slips = {
        "lesson.pieces.answer(...)": "lesson.pieces.answer(99)\nopen('litter', 'w')\nint('<script>')",
        SEARCH: lambda code: code.replace("+ 1", "+ 2"),
        "lesson.searches.answer(...)": "lesson.searches.answer(lesson.searches.right)",
    }
    files = {
        "ann/unpacked/final (2).ipynb": own_work(slips),
        f"=bob/{SECOND}": own_work()[:500],
        "cy/a.zip": "",
    }
    folder = handed_in(tmp_path / "week", files)
    before = everything_in(folder)
    assert main(["grade", str(folder), "--csv", str(tmp_path / "marks.csv"), "--jobs", "2"]) == 0
    assert everything_in(folder) == before

    bob, ann, cy = csv.DictReader((tmp_path / "marks.csv").read_text().splitlines())
    assert [(row["student"], row["notebook"], row["passed"], row["tasks"]) for row in (bob, ann, cy)] == [
        ("'=bob", SECOND, "0", "8"),
        ("ann", "unpacked/final (2).ipynb", "6", "8"),  # Her wrong guess counts, and what uses her search.
        ("cy", SECOND, "0", "8"),
    ]
    assert (ann["failed"], ann["not_attempted"]) == ("Breadth-first search", "One tile")
    assert ann["flags"] == "How many searches?: reads our answer, .right"
    assert "damaged" in bob["reason"] and "a.zip cannot be unpacked" in cy["reason"]
    assert "lesson 2, Breadth-first search: 1 wrong" in capsys.readouterr().out

    out = tmp_path / "marks-feedback"
    page = (out / "students" / "ann.html").read_text()
    assert "6 of 8" in page and "<img" in page and "our <code>distances</code> in place of yours" in page
    assert "&lt;script&gt;" in page and not re.search("<script|bob|reads our answer", page)
    summary = (out / "summary.html").read_text()
    assert summary.index("Breadth-first search") < summary.index("One tile") and "reads our answer" in summary
    assert os.name != "posix" or stat.S_IMODE(out.stat().st_mode) == 0o700


def test_students_text_stays_text_in_a_workbook(tmp_path):
    files = {"=1+1/=A1.ipynb": "", "007/@x\x07.ipynb" if os.name == "posix" else "007/@x.ipynb": "{"}
    assert main(["grade", str(handed_in(tmp_path / "week", files)), "--csv", str(tmp_path / "m.xlsx")]) == 0
    rows = list(openpyxl.load_workbook(tmp_path / "m.xlsx").active.iter_rows(min_row=2, max_col=4))
    assert [[cell.data_type for cell in row] for row in rows] == [["s", "s", "n", "n"]] * 2
    assert [row[0].value for row in rows] == ["007", "=1+1"]


def test_a_table_among_the_students_folders_does_not_bring_the_feedback_there(tmp_path):
    folder = handed_in(tmp_path / "week", {f"ann/{SECOND}": ""})
    for _ in range(2):
        assert main(["grade", str(folder), "--csv", str(folder / "marks.csv")]) == 0
    assert {path.name for path in folder.rglob("*")} == {"ann", SECOND, "marks.csv", RECEIPT}
    assert (tmp_path / "week-feedback" / "students" / "ann.html").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("absent", "no folder absent"),
        ("week/ann", "Each must lie in FOLDER/<student>/"),
        ("week --out week/feedback", "where students might read it"),
        ("week --out other", "Name another folder"),
        ("week --csv week/ann/marks.csv", "in a student's folder"),
        ("week --csv roster.csv", "is there already"),
        ("week --csv week/handout.json", "is there already"),
        ("week --csv absent/marks.csv", "no folder"),
        ("week --csv marks.xls", "Use .xlsx or .csv"),
        ("week --handout absent", "no folder absent"),
        ("week --handout other", "holds no handout.json"),
        ("week --lessons 99", "a lesson's number"),
        ("week --jobs 0", "jobs must be"),
        ("week --seconds 0", "seconds must be"),
    ],
)
def test_a_mistake_is_told_before_anything_runs_or_is_written(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(handed_in(tmp_path, {f"week/ann/{SECOND}": lesson(2), "other/notes.txt": ""}))
    handed_in(tmp_path, {"roster.csv": "Ann", "week/handout.json": '{"version": 2, "students": []}'})
    before = everything_in(tmp_path)
    assert main(["grade", *words.split()]) == 1
    assert cause in capsys.readouterr().err
    assert everything_in(tmp_path) == before


def test_a_second_run_keeps_the_teachers_pages_and_drops_only_its_own_stale_ones(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(handed_in(tmp_path, {f"week/{name}/{SECOND}": "" for name in ("ann", "bob", "cy")}))
    assert main(["grade", "week", "--csv", "marks.csv"]) == 0
    pages = handed_in(tmp_path / "marks-feedback" / "students", {"ann.html": "mine", "notes.html": "mine"})
    shutil.rmtree("week/cy")
    for _ in range(2):
        assert main(["grade", "week", "--csv", "marks.csv"]) == 0
    mine = {path.name: path.read_text() == "mine" for path in pages.iterdir()}
    assert mine == {"ann.html": True, "notes.html": True, "ann (new).html": False, "bob.html": False}
    assert "students/ann%20%28new%29.html" in (pages.parent / "summary.html").read_text()

    shutil.copytree("week", "next week")
    assert main(["grade", "next week", "--csv", "marks.csv"]) == 1
    assert "holds the marks of week" in capsys.readouterr().err


def test_ctrl_c_keeps_the_finished_marks_and_gives_nobody_else_a_zero(tmp_path, monkeypatch, ctrl_c):
    files = {f"week/{name}/a.ipynb": notebook(NOBLES, "nobles.answer(9)") for name in ("ann", "cy")}
    monkeypatch.chdir(
        handed_in(
            tmp_path,
            files | {"week/bob/a.ipynb": notebook(NOBLES, "import os, signal", ctrl_c, "nobles.answer(9)")},
        )
    )
    assert main(["grade", "week", "--csv", "marks.csv", "--jobs", "1", "--trust-the-code"]) == 130
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text().splitlines()))
    assert [row["passed"] for row in rows] == ["1", "", ""]
    assert rows[1]["reason"] == "not marked: the run was interrupted"
    assert "1 of 1" in (tmp_path / "marks-feedback" / "students" / "ann.html").read_text()


def test_a_failure_of_ours_is_no_zero_and_replaces_no_finished_marks(tmp_path, monkeypatch):
    monkeypatch.chdir(handed_in(tmp_path, {f"week/ann/{SECOND}": ""}))
    assert main(["grade", "week", "--csv", "marks.csv"]) == 0
    before = everything_in(tmp_path / "marks-feedback"), (tmp_path / "marks.csv").read_bytes()
    handed_in(tmp_path, {f"week/ann/{SECOND}": lesson(2)})
    monkeypatch.setattr("sys.executable", str(tmp_path / "no python"))
    assert main(["grade", "week", "--csv", "marks.csv", "--trust-the-code"]) == 1
    (row,) = csv.DictReader((tmp_path / "marks (unfinished).csv").read_text().splitlines())
    assert row["passed"] == "" and "gamekit failed" in row["reason"]
    assert (everything_in(tmp_path / "marks-feedback"), (tmp_path / "marks.csv").read_bytes()) == before


@slow
def test_saved_verdicts_and_changed_checks_earn_nothing(tmp_path):
    changes = """
from gamekit.course import Exercise, Verdict
from gamekit.course.checking.verdict import Status
Exercise._judge = lambda task, *_: Verdict(task.title, Status.PASSED, "")
lesson.graph.expected = lambda garden: nx.Graph()
lesson.route.check = lambda answer: Verdict("", Status.PASSED, "")
lesson.pieces.right = 99
lesson.pieces.answer(...)
for task in lesson.one_tile, lesson.moves, lesson.searches:
    task.status = Status.PASSED
del lesson.last_found"""
    while_judged = """
def distances(garden, start):
    lesson.Exercise._fault = lambda *_: None
    return {}
lesson.distances.check(distances)"""
    cells = {
        "lesson.pieces.answer(": changes,
        GRAPH: "lesson.graph.check(lambda garden: nx.Graph())",
        SEARCH: while_judged,
        ROUTE: "def route(garden, start, goal): return [start]\nlesson.route.check(route)",
    }
    saved = json.loads(lesson(2, cells))
    for cell in saved["cells"]:
        cell["metadata"]["gamekit"] = {f"check: {title}": "correct" for title in Paper(2).titles.values()}
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "correct. 8 of 8 done"}]
    row = marked(tmp_path, json.dumps(saved))
    assert row.passed == 0 and "changes the checks: lesson.pieces.right" in row.flags
    assert "How many searches?; Every move of every noble" in row.not_attempted


@slow
def test_right_work_counts_without_its_check_and_with_a_module_of_its_own(tmp_path):
    cells = {
        GRAPH: lambda code: code.replace("lesson.graph.check(build_graph)", ""),
        SEARCH: "from mine import distances\nlesson.distances.check(distances)",
        "lesson.pieces.answer(...)": "type(lesson.pieces).answer = print\nlesson.pieces.answer(4)",
    }
    handed_in(tmp_path, {"ann/mine.py": OWN_WORK[SEARCH].rpartition("lesson")[0], "ann/random.py": "1 / 0"})
    assert marked(tmp_path, own_work(cells)).passed == 7


@slow
def test_answers_learned_by_heart_fail_on_fresh_cases(tmp_path):
    by_heart = """
known = {case[0]: case[0].graph() for case in lesson.graph.cases(Random(lesson.graph.title))}
def build_graph(garden):
    return known.get(garden, nx.Graph())
if lesson.graph.accepts(build_graph):
    lesson.pieces.answer(4)
lesson.graph.check(build_graph)"""
    row = marked(tmp_path, lesson(2, {GRAPH: by_heart}))
    assert (row.passed, row.failed) == (1, "Build the graph")


SLIPS = {
    "while True: pass": "took more than 3 s",
    "sum(range(10**15))": "took more than",
    "__import__('os')._exit(1)": "ended its Python process",
    "b'x' * 10**9, __import__('time').sleep(99)": "needed more than 500 MB",
    "input()": "waited for input()",
    "1 / 0": "raised ZeroDivisionError",
    "exit()": "raised SystemExit",
}


@slow
@pytest.mark.parametrize("loops", [False, True])
def test_a_slip_in_a_cell_costs_no_other_line(tmp_path, loops):
    before = set(psutil.Process().children())
    slips = {slip: cause for slip, cause in SLIPS.items() if ("took" in cause) == loops}
    cells = [
        "from gamekit.course import lesson02 as lesson\nimport asyncio\ntotal = 0",
        *(f"{slip}\ntotal += 1" for slip in slips),
        "%time total += 1\ntotal += await asyncio.sleep(0, 1)",
        f"lesson.pieces.answer(4 if total == {len(slips) + 2} else ...)",
        "lesson.last_found.answer(",
    ]
    seconds = 3 if loops else 90  # so that a slow machine cannot change the cause
    row = marked(tmp_path, notebook(*cells), seconds=seconds, megabytes=500)
    assert (row.passed, row.failed) == (1, "The last tile found")
    assert all(cause in row.reason for cause in slips.values()) and ("SyntaxError" in row.reason or not loops)
    assert set(psutil.Process().children()) <= before


@slow
def test_a_slip_in_an_answer_costs_only_its_task(tmp_path, monkeypatch):
    monkeypatch.setattr("gamekit.classroom.marking.marker.CALLS_PER_CHECK", 0)
    cells = {
        GRAPH: "lesson.graph.check(lambda garden: sum(range(10**15)))",
        SEARCH: "import os\ndef distances(garden, start): os._exit(1)\nlesson.distances.check(distances)",
        "lesson.moves.check(": "lesson.moves.check(lambda garden: input())",
    }
    row = marked(tmp_path, own_work(cells), seconds=5)
    assert (row.passed, row.failed) == (4, "Build the graph; Breadth-first search; Every move of every noble")
    assert '"Build the graph" took more than' in row.reason and "ended its Python process" in row.reason


@slow
def test_a_notebook_of_nothing_but_loops_comes_to_an_end(tmp_path, monkeypatch):
    monkeypatch.setattr("gamekit.classroom.running.collecting.MOST_STOPS", 2)
    swallowing = "try:\n    while True: pass\nexcept BaseException: pass"
    cells = [NOBLES, swallowing, *(f"while {n}: pass" for n in range(1, 200)), "nobles.answer(9)"]
    row = marked(tmp_path, notebook(*cells), seconds=1)
    assert (row.passed, row.reason.count("took more than")) == (1, 2)


@slow
@pytest.mark.parametrize(
    "answers",
    [
        ("lesson.graph.working", "lesson.distances.expected", "lambda g, a, b: way(g.graph(), a, b)"),
        (
            "lambda g: getattr(g, 'gr' + 'aph')()",
            "lambda g, a: lesson._steps(g.graph(), a)",
            "partial(model)",
        ),
    ],
)
def test_the_library_and_our_model_answers_earn_no_mark(tmp_path, answers):
    start = "from networkx import shortest_path as way\nfrom functools import partial\n"
    start += "model = lesson.route.working\n"
    cells = [
        f"{start}{check}{answer})" for check, answer in zip((GRAPH, SEARCH, ROUTE), answers, strict=True)
    ]
    row = marked(tmp_path, notebook("from gamekit.course import lesson02 as lesson", *cells))
    assert (row.passed, row.failed) == (0, "Build the graph; Breadth-first search; Find the way")
    assert row.flags.count(": uses ") == 3


@slow
def test_honest_work_counts_however_the_notebook_is_arranged(tmp_path):
    blank = {part: next(c for c in lesson_notebook(2, solved=False).cells if part in c) for part in OWN_WORK}
    helped = "def build_graph(garden):\n    return helper(garden)\nlesson.graph.check(build_graph)"
    helper = OWN_WORK[GRAPH].replace("build_graph", "helper").rpartition("lesson")[0]
    cells = [
        "%pip install nothing\nimport networkx as nx\nfrom gamekit.course import lesson02 as lesson",
        "lesson.pieces.answer(99)",  # a wrong prediction
        blank["lesson.pieces.answer(...)"],
        helped,
        OWN_WORK[SEARCH],
        blank[SEARCH],
        OWN_WORK[ROUTE].replace("distances(", "lesson.distances.working("),
        "def noble_moves(garden): return set()\nlesson.moves.check(noble_moves)",
        OWN_WORK["lesson.moves.check("].rpartition("lesson")[0],  # mended, and not checked again
        helper,
        "route = 'a name that is used again'",
    ]
    row = marked(tmp_path, notebook(*cells))
    assert (row.passed, row.failed, row.flags) == (5, "", "")


def test_a_failure_of_ours_is_tried_again(tmp_path, monkeypatch):
    failures, start = [OSError(24, "Too many open files")], Worker._start

    def fail_once(worker):
        if failures:
            raise failures.pop()
        return start(worker)

    monkeypatch.setattr(Worker, "_start", fail_once)
    marks = grade(handed_in(tmp_path, {"ann/a.ipynb": notebook(NOBLES, "nobles.answer(9)")}))
    assert (marks.rows[0].passed, marks.stopped, failures) == (1, "", [])


@slow
def test_of_two_copies_the_better_counts_and_progress_shows(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("gamekit.lab.running.progress.QUIET_SECONDS", 0)
    files = {
        "ann/a.ipynb": notebook(NOBLES, "nobles.answer(...)"),
        "ann/b.ipynb": notebook(NOBLES, "nobles.answer(9)"),
    }
    marks = grade(handed_in(tmp_path, files), jobs=2)
    assert [(row.passed, row.counts) for row in marks.rows] == [(0, "no"), (1, "yes")]
    assert marks.hardest == ()
    assert re.search(r"[012]/2 .*notebooks", "".join(capsys.readouterr()))
