"""Make the student's and the solved notebook of each lesson from its source in this folder.

python lessons/build.py        every lesson
python lessons/build.py 2 11   lessons 2 and 11
"""

import argparse
import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import jupytext
import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gamekit.classroom.authoring.markers import BLOCK, LINE, SOLVED_ONLY, for_student, solved  # noqa: F401

SOURCES = Path(__file__).parent
NOTEBOOKS = SOURCES.parent / "notebooks"
GLOSSARY = SOURCES.parent / "docs" / "glossary.md"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}

INSTALL = """\
# Installs gamekit where it is missing, as on Colab. Elsewhere it does nothing.
from importlib.util import find_spec

ADDRESS = ""
if not find_spec("gamekit_widgets"):
    from IPython import get_ipython

    assert ADDRESS, "Ask your teacher for gamekit's address, and put it after ADDRESS."
    get_ipython().run_line_magic("pip", f'install --quiet "{ADDRESS}"')"""
"""The first cell of every lesson. `gamekit.core.shipped.with_address` fills in the address."""

SLIDE_BREAK = re.compile(r"\n\n(?=###? |\*\*Outside games)")


def sources() -> list[Path]:
    return sorted(SOURCES.glob("[0-9][0-9]-*.py"))


def slide_type(kind: str, text: str, previous: str) -> str:
    """A section starts a slide, and other prose a subslide. Code stays with the prose that leads to it."""
    if kind == "markdown":
        return "slide" if re.match(r"##? ", text) else "subslide"
    return "-" if previous == "markdown" else "fragment"


def notebooks_of(source: Path) -> dict[Path, str]:
    """The text of both notebooks, by their paths."""
    folded = {"jupyter": {"source_hidden": True}, "slideshow": {"slide_type": "skip"}}
    install = new_code_cell(INSTALL, id="install", metadata=folded)
    student, solution, seen = [install], [install], Counter()
    previous = ""
    for kind, text, solved_only in _cells(source):
        # An id follows from the cell's own text, so an edit shows in the diff of that cell alone.
        seen[text] += 1
        name = hashlib.sha256(f"{seen[text]} {text}".encode()).hexdigest()[:8]
        slide = "skip" if solved_only else slide_type(kind, text, previous)
        details = {"id": name, "metadata": {"slideshow": {"slide_type": slide}}}
        if kind == "markdown":
            blank, filled = (new_markdown_cell(each, **details) for each in (text, _one_folder_down(text)))
        else:
            blank, filled = (new_code_cell(version(text), **details) for version in (for_student, solved))
        solution.append(filled)
        if not solved_only:
            student.append(blank)
            previous = kind
    if any(re.search(r"\blesson\d\d as lesson\b", cell.source) for cell in solution):
        hidden = {"slideshow": {"slide_type": "skip"}}
        solution.append(new_code_cell("progress(lesson).assert_complete()", id="all-passed", metadata=hidden))
    return {
        NOTEBOOKS / f"{source.stem}.ipynb": _text(student),
        NOTEBOOKS / "solutions" / f"{source.stem}.ipynb": _text(solution),
    }


def _cells(source: Path) -> Iterator[tuple[str, str, bool]]:
    """Each cell's kind, its text and whether it is solved-only. Prose is split where a slide can begin."""
    for cell in jupytext.read(source, fmt="py:percent").cells:
        for text in SLIDE_BREAK.split(cell.source) if cell.cell_type == "markdown" else [cell.source]:
            yield cell.cell_type, text, SOLVED_ONLY in cell.metadata.get("tags", ())


def _one_folder_down(markdown: str) -> str:
    return (
        markdown.replace("](../", "](../../")
        .replace("](solutions/", "](")
        .replace("](glossary", "](../glossary")
    )


def _text(cells: list[nbformat.NotebookNode]) -> str:
    return nbformat.writes(new_notebook(cells=cells, metadata=METADATA)) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("numbers", nargs="*", type=int, metavar="NUMBER")
    by_number = {int(source.name[:2]): source for source in sources()}
    numbers = parser.parse_args().numbers or list(by_number)
    if unknown := [number for number in numbers if number not in by_number]:
        parser.error(f"there is no lesson {unknown[0]}")
    # Jupyter cannot follow a link out of its folder, so the lessons get their own copy.
    (NOTEBOOKS / GLOSSARY.name).write_bytes(GLOSSARY.read_bytes())
    for number in numbers:
        for path, text in notebooks_of(by_number[number]).items():
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
            print(path.relative_to(NOTEBOOKS.parent))


if __name__ == "__main__":
    main()
