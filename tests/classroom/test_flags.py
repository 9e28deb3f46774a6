"""The flags that are read from the code. Those that need a run are in test_grade.py."""

import re

import pytest

from gamekit.classroom.marking.flags import add_flags
from gamekit.classroom.marking.outcomes import Marked
from gamekit.classroom.marking.papers import lesson_files
from gamekit.course.checking.verdict import Status, Verdict
from tests.support.students import OWN_WORK, handed_in, lesson, own_work, submissions_in

GRAPH, SEARCH, ROUTE = (f"lesson.{name}.check(" for name in ("graph", "distances", "route"))
AS_TAUGHT = """while queue:
        here = queue.popleft()
        for neighbour in graph[here]:
            if neighbour not in steps:
                steps[neighbour] = steps[here] + 1
                queue.append(neighbour)"""


def flags(folder, **texts):
    submissions = submissions_in(handed_in(folder / "in", {f"{n}/a.ipynb": t for n, t in texts.items()}))
    marked = [
        Marked(s, s.paper.points, dict.fromkeys(s.paper.titles, Verdict("", Status.PASSED, "")))
        for s in submissions
    ]
    add_flags(marked)
    return {each.submission.student: "; ".join(each.flags) for each in marked}


@pytest.mark.parametrize("number", lesson_files())
def test_what_a_lesson_gives_is_never_flagged(tmp_path, number):
    assert flags(tmp_path, ann=lesson(number), bob=lesson(number)) == {"ann": "", "bob": ""}


@pytest.mark.parametrize(
    ("code", "flag"),
    [
        ("lesson.route.check(lesson.route.working)", "Find the way: hands back our answer, .working"),
        ("f = lesson.route.working\ndef g(*a): return f(*a)\nlesson.route.check(g)", "hands back our answer"),
        ("lesson.route.check(lambda *a: lesson.route.expected(*a))", "reads our answer, .expected"),
        ("print(getattr(lesson.pieces, 'right'))", "How many components?: reads our answer, .right"),
        ("for task in [lesson.route]: task.check(task.working)", "reads task.working"),
        ("lesson.route.check(lesson._route)", "reads lesson._route"),
        ("setattr(lesson.route, 'cases', None)", "changes the checks"),
    ],
)
def test_our_own_answers_are_flagged(tmp_path, code, flag):
    assert flag in flags(tmp_path, ann=own_work({ROUTE: code}))["ann"]


@pytest.mark.parametrize(
    "code",
    [
        OWN_WORK[ROUTE].replace("distances(", "lesson.distances.working("),
        OWN_WORK[ROUTE] + "\nway = lesson.route.working\nlesson.route.check(route)",
        "class Tree:\n    right = None\nprint(Tree().right)",
        "def grow(tree):\n    tree.right = tree.right or 1",
    ],
)
def test_a_stand_in_for_another_task_and_a_word_of_ones_own_are_not(tmp_path, code):
    assert flags(tmp_path, ann=own_work({ROUTE: code})) == {"ann": ""}


def test_code_that_is_too_deep_to_compare_costs_no_run(tmp_path):
    deep = f"def route(garden, start, goal): return {'+'.join('1' * 400)}\nlesson.route.check(route)"
    assert "nested too deeply" in flags(tmp_path, ann=own_work({ROUTE: deep}))["ann"]


def test_a_short_answer_that_anybody_would_write_is_not_flagged(tmp_path):
    taught = lesson(2, {SEARCH: lambda code: re.sub(r"\.\.\..*", AS_TAUGHT, code)})
    assert flags(tmp_path, ann=taught, bob=taught) == {"ann": "", "bob": ""}


def test_the_same_code_is_flagged_whatever_its_comments_and_layout(tmp_path):
    ann = lesson(2, {GRAPH: OWN_WORK[GRAPH]})
    bob = lesson(2, {GRAPH: OWN_WORK[GRAPH].replace(":\n", ":  # mine\n    'Mine.'\n\n").replace(", ", ",")})
    assert flags(tmp_path, ann=ann, bob=bob, cy=lesson(2)) == {
        "ann": "Build the graph: same code as bob",
        "bob": "Build the graph: same code as ann",
        "cy": "",
    }


def test_a_whole_notebook_with_other_names_is_flagged(tmp_path):
    renamed = {part: re.sub(r"\b(tiles?)\b", r"my_\1", code) for part, code in OWN_WORK.items()}
    found = flags(tmp_path, ann=own_work(), bob=lesson(2, renamed))
    assert found["ann"].endswith("and Every move of every noble: same code, but for names, as bob")


def test_copies_of_the_solution_name_it_and_not_each_other(tmp_path):
    found = flags(tmp_path, ann=lesson(2, solved=True), bob=lesson(2, solved=True))
    assert "same code as the shipped solution" in found["ann"] and "bob" not in found["ann"]
