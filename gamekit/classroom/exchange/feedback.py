"""Feedback as a ZIP file that Canvas or Moodle hands on to the students."""

import re
from collections.abc import Iterable
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat import v4 as nbformat

from gamekit.classroom.exchange.sorting import Person
from gamekit.classroom.handing_out.gradebook import CANVAS, MOODLE
from gamekit.classroom.pages import notebook_of, zipped

PAGE = "feedback.html"
_TEXT = (".txt", ".py", ".json", ".md")


def feedback_zip(pages: Iterable[tuple[Person, bytes]]) -> bytes:
    """The content of the ZIP file, given each student's page."""
    return zipped(file for person, page in pages for file in _files(person, page))


def _files(person: Person, page: bytes) -> list[tuple[str, bytes]]:
    """The one file for this student, or none if there is nothing to attach it to."""
    for delivery in person.deliveries:
        if delivery.system == MOODLE:
            _, prefix, name = min(delivery.parts, key=lambda part: "_file" not in part[1])
            return [(prefix + PAGE if name else f"{prefix}/{PAGE}", page)]
        if delivery.system != CANVAS:
            return [(f"{person.student.folder}/{PAGE}", page)]
        # Canvas gives it the name of the student's own file. So it must be of the same kind to open.
        for kinds, convert in (((".ipynb",), _as_notebook), ((".zip",), _as_zip), (_TEXT, _as_text)):
            for _, prefix, name in reversed(delivery.parts):
                if Path(name).suffix.lower() in kinds:
                    return [(f"{prefix}feedback{Path(name).suffix}", convert(page))]
    return []


def _as_zip(page: bytes) -> bytes:
    return zipped([(PAGE, page)])


def _as_text(page: bytes) -> bytes:
    text = BeautifulSoup(_body(page), "html.parser").get_text()
    return re.sub(r"\n\s*\n\s*", "\n\n", text).strip().encode()


def _as_notebook(page: bytes) -> bytes:
    """The page is a cell's output, where neither Markdown nor a `$` means anything."""
    shown = {"text/html": _body(page), "text/plain": _as_text(page).decode()}
    cell = nbformat.new_code_cell("# Your feedback is below. Do not run this cell.")
    cell.outputs = [nbformat.new_output("display_data", shown)]
    return notebook_of([cell])


def _body(page: bytes) -> str:
    """Without the styles, which would change the whole of Jupyter."""
    return page.decode().partition("</style>")[2].removesuffix("\n").removesuffix("</html>")
