"""What a teacher gets to see: pages of one file each, without scripts, and lines in the terminal."""

import io
import json
import os
import re
import zipfile
from collections.abc import Iterable
from html import escape
from typing import Any
from urllib.parse import quote

from gamekit.core import templates


def render(template: str, **values: Any) -> str:
    """The HTML of a file in `templates/`. Text among the values is escaped."""
    templates.environment("gamekit.classroom").filters.update(
        percent="{:.0%}".format,
        points=lambda points: f"{round(points, 2):g}",
        with_code=_with_code,
        link=lambda name: quote(os.fsencode(name)),
    )
    return templates.render("gamekit.classroom", template, **values)


def page(template: str, **values: Any) -> bytes:
    """What `render` gives, as the content of a file."""
    return render(template, **values).encode(errors="replace")


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """A ZIP file of these names and contents. The same files give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files:
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def notebook_of(cells: Iterable[Any], prefix: str = "cell") -> bytes:
    """The content of an .ipynb file with these cells of nbformat's. The same cells give the same bytes."""
    numbered = [{**cell, "id": f"{prefix}-{number}"} for number, cell in enumerate(cells)]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    notebook = {"cells": numbered, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1).encode()


def one_line(words: object, most: int = 400) -> str:
    """Text that came from a student, made fit for a terminal or a cell of a spreadsheet."""
    text = " ".join("".join(c if c.isprintable() else " " for c in str(words)[: 4 * most]).split())
    return text if len(text) <= most else text[: most - 1] + "…"


def _with_code(words: str) -> str:
    """Escaped text, in which what stood between backticks is code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(words))
