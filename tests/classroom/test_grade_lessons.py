"""Our own lessons under `gamekit grade`: untouched, solved, and as the latest release had them.

Each is run to its end once: an untouched lesson here, and a solved one by nbval. Under the grader no
task has `passed`, so the simulations left out of a solution do the same work in the untouched lesson.
"""

import ast
import re
import textwrap

import nbformat
import pytest

from gamekit.classroom import grade
from gamekit.classroom.marking.papers import Paper, lesson_files, lesson_notebook
from gamekit.classroom.marking.reading import hand_ins
from gamekit.classroom.running.notebooks import read_notebook
from tests.support.release import unpack_release
from tests.support.students import handed_in

pytestmark = pytest.mark.slow
each_lesson = pytest.mark.parametrize("number", lesson_files())


def graded(tmp_path, text, number):
    return grade(handed_in(tmp_path, {f"ann/{lesson_files()[number].name}": text}), seed=number).rows[0]


def without_experiments(path, number):
    """The notebook, in which the simulations that no answer needs are still read for flags, but not run."""
    notebook, saved = read_notebook(path), nbformat.read(path, 4)
    places = hand_ins(notebook, Paper(number).titles).values()
    needed = {ast.dump(statement) for place in places for statement in place.needs()}
    cells = [cell for cell in saved.cells if cell.cell_type == "code"]
    for cell, tree in zip(cells, notebook.trees(), strict=True):
        is_needed = re.search(r"\.(check|answer)\(", cell.source) or needed & set(map(ast.dump, tree.body))
        if re.search(r"\blab\.|simulate\(", cell.source) and not is_needed:
            cell.source = "if False:\n" + textwrap.indent(cell.source, "    ")
    return nbformat.writes(saved)


def assert_every_mark(solved, number):
    assert (solved.passed, solved.reason) == (len(Paper(number).tasks), "")
    assert "shipped solution" in solved.flags
    assert [flag for flag in solved.flags.split("; ") if "shipped solution" not in flag] == []


def assert_no_mark_and_no_error(blank):
    assert (blank.passed, blank.failed, blank.flags, blank.reason) == (0, "", "", "")


@each_lesson
def test_an_untouched_lesson_runs_to_its_end_and_earns_nothing(tmp_path, number):
    assert_no_mark_and_no_error(graded(tmp_path, lesson_files()[number].read_text("utf-8"), number))


def test_an_error_in_the_last_cell_of_an_untouched_lesson_is_seen(tmp_path):
    saved = nbformat.read(lesson_files()[2], 4)
    saved.cells.append(nbformat.v4.new_code_cell("1 / 0"))
    assert "ZeroDivisionError" in graded(tmp_path, nbformat.writes(saved), 2).reason


@each_lesson
def test_a_solution_earns_every_mark(tmp_path, number):
    text = without_experiments(lesson_notebook(number, solved=True).path, number)
    assert_every_mark(graded(tmp_path, text, number), number)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return unpack_release(tmp_path_factory.mktemp("release")) / "notebooks"


@pytest.mark.parametrize("number", range(18))
def test_so_does_a_copy_of_a_released_lesson(tmp_path, released, number):
    """One that lacks only today's first cell, which installs gamekit, is covered by the test above."""
    path = released / "solutions" / lesson_files()[number].name
    if read_notebook(path).cells != lesson_notebook(number, solved=True).cells[1:]:
        assert_every_mark(graded(tmp_path, without_experiments(path, number), number), number)


def test_an_untouched_copy_of_a_released_lesson_earns_nothing(tmp_path, released):
    assert_no_mark_and_no_error(graded(tmp_path, (released / lesson_files()[2].name).read_text("utf-8"), 2))
