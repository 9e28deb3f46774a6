"""What holds for every lesson. The notebooks themselves are run by nbval and by the grader."""

import importlib
import re
from pathlib import Path

import nbformat
import pytest

from gamekit import course
from gamekit.course import Exercise, Question
from gamekit.course.checking.progress import tasks_of
from gamekit.course.checking.verdict import Status
from lessons import build

MODULES = [
    importlib.import_module(f"gamekit.course.{path.stem}")
    for path in sorted(Path(course.__file__).parent.glob("lesson[0-9][0-9].py"))
]


def every(kind):
    return [
        pytest.param(task, id=f"{module.__name__.split('.')[-1]}-{task.title}")
        for module in MODULES
        for task in tasks_of(module).values()
        if isinstance(task, kind)
    ]


each_source = pytest.mark.parametrize("source", build.sources(), ids=lambda path: f"lesson{path.stem}")


@each_source
def test_the_notebooks_are_current(source):
    for path, text in build.notebooks_of(source).items():
        assert path.read_text(encoding="utf-8") == text, "run `make lessons`"


@each_source
def test_a_lesson_states_its_goal_time_and_prerequisites(source):
    first = nbformat.read(build.NOTEBOOKS / f"{source.stem}.ipynb", 4).cells[1].source
    if not source.name.startswith("00"):
        assert all(f"**{heading}:**" in first for heading in ("Goal", "Time", "Before this"))
    assert first.startswith("# ")


@each_source
def test_links_lead_somewhere(source):
    for path, text in build.notebooks_of(source).items():
        prose = "\n".join(c.source for c in nbformat.reads(text, 4).cells if c.cell_type == "markdown")
        links = re.findall(r"\]\((?!https?:)([^)#\s]+\.\w+)[)#]", prose)
        assert [link for link in links if not (path.parent / link).exists()] == []


def test_the_lessons_have_the_current_glossary():
    assert (build.NOTEBOOKS / "glossary.md").read_bytes() == build.GLOSSARY.read_bytes(), "run `make lessons`"


@each_source
def test_every_linked_term_is_in_the_glossary(source):
    headings = re.findall(r"^### (.*)", build.GLOSSARY.read_text(encoding="utf-8"), re.MULTILINE)
    anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
    assert set(re.findall(r"glossary\.md#([^)]*)", source.read_text(encoding="utf-8"))) <= anchors


@pytest.mark.parametrize("module", MODULES[1:], ids=lambda module: module.__name__)
def test_a_lesson_has_three_exercises_with_hints(module):
    exercises = [task for task in tasks_of(module).values() if not isinstance(task, Question)]
    assert len(exercises) >= 3
    assert all(exercise.hints for exercise in exercises)


@pytest.mark.parametrize("exercise", every(Exercise))
def test_an_exercise_accepts_a_right_answer(exercise):
    assert exercise.check(exercise.expected).passed


@pytest.mark.parametrize("exercise", every(Exercise))
def test_an_exercise_catches_and_names_each_known_mistake(exercise):
    for words, wrong in exercise.mistakes.items():
        verdict = exercise.check(wrong)
        assert (verdict.status, verdict.cause) == (Status.FAILED, words)
        assert "Likely cause" in verdict._repr_html_()


@pytest.mark.parametrize("question", every(Question))
def test_a_question_tells_right_from_tempting(question):
    assert question.answer(question.right).passed
    for wrong, why in question.mistakes.items():
        verdict = question.answer(wrong)
        assert (verdict.status, verdict.cause) == (Status.FAILED, why)
