import nbformat
import pytest

from gamekit.core import shipped
from lessons import build

SOURCE = '''# %% [markdown]
"""
See [the guide](../docs/teaching.md).
"""

# %%
from gamekit.course import lesson02 as lesson

# %% tags=["solved-only"]
assert lesson
'''


@pytest.mark.parametrize(
    ("code", "student", "solved"),
    [
        ("x = f(a=1)  # solution", "x = ...", "x = f(a=1)"),
        ("    return a == b  # solution", "    return ...", "    return a == b"),
        ("lesson.q.answer((1, 2))  # solution", "lesson.q.answer(...)", "lesson.q.answer((1, 2))"),
        ("f(1, 2)  # student: f(1, ...)", "f(1, ...)", "f(1, 2)"),
        ("a\n  # <solution>\n  b\n  # </solution>\nc", "a\n  ...  # your code here\nc", "a\n  b\nc"),
        ("# <solution> loop here\nb\n# </solution>", "...  # loop here", "b"),
    ],
)
def test_markers(code, student, solved):
    assert (build.for_student(code), build.solved(code)) == (student, solved)


@pytest.mark.parametrize("code", ["# <solution>\nsecret", "print(42)  # solution"])
def test_a_marker_that_would_leak_the_answer_is_refused(code):
    with pytest.raises(ValueError, match=r"partner|blank"):
        build.for_student(code)


def test_both_notebooks_of_a_source(tmp_path):
    def built(text):
        (source := tmp_path / "99-x.py").write_text(text)
        return [nbformat.reads(text, 4).cells for text in build.notebooks_of(source).values()]

    student, solved = built(SOURCE)
    assert [cell.source for cell in solved[len(student) :]] == [
        "assert lesson",
        "progress(lesson).assert_complete()",
    ]
    assert "(../../docs/teaching.md)" in solved[1].source
    longer, _ = built("# %%\nprint()\n\n" + SOURCE)
    assert [cell.id for cell in longer[2:]] == [cell.id for cell in student[1:]]


def test_the_first_cell_gets_the_teachers_address_and_does_nothing_where_gamekit_is(monkeypatch):
    address = "C:\\Kurs für alle\\gamekit.whl"
    monkeypatch.setenv("GAMEKIT_INSTALL_FROM", address)
    first = nbformat.reads(shipped.blank_lesson(shipped.lesson_files()[2]).decode(), 4).cells[0]
    names = {}
    exec(first.source, names)
    assert names["ADDRESS"] == address
    assert "get_ipython" not in names


def test_every_cell_has_its_place_in_a_slide_show(tmp_path):
    prose = '# %% [markdown]\n"""\n# Title\n\nText.\n\n## Part\n\nText.\n\n### Exercise\n"""\n\n'
    code = SOURCE[SOURCE.index("# %%\n") :]
    (source := tmp_path / "99-x.py").write_text(f"{prose}# %%\nprint()\n\n{code}")
    _, solved = (nbformat.reads(text, 4).cells for text in build.notebooks_of(source).values())
    kinds = [cell.metadata.slideshow.slide_type for cell in solved]
    assert kinds == ["skip", "slide", "slide", "subslide", "-", "fragment", "skip", "skip"]
