"""A sheet as a notebook. It holds the positions, and no answer."""

import json
import re
from typing import Any

from gamekit.classroom.sheets.sheet import Sheet

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_OPENING = """\
# Problem sheet {lesson}

For **{name}**. These positions were made for you; your neighbour has others.

Run each cell with Shift+Enter. Click where a picture asks for it, and else put your answer in place of \
the `...`. You are told how an answer was read, but not whether it is right. **Save the notebook before you \
hand it in:** your clicks are saved with it."""


def sheet_notebook(sheet: Sheet, name: str) -> bytes:
    """The content of the .ipynb file for the student of this name."""
    imports = "from gamekit.classroom import problem_sheet\n"
    imports += "from gamekit_widgets import pick\n" * any(each.clicks for each in sheet.questions.values())
    cells = [
        _words(_OPENING.format(lesson=sheet.lesson, name=_as_text(name))),
        _code(f'{imports}\nsheet = problem_sheet("{sheet.code}")  # leave this as it is'),
    ]
    for number, (key, question) in enumerate(sheet.questions.items(), 1):
        task, board = f"sheet.{key}", f"{key}_board"
        heading = f"## {number}. {question.title}\n\n{question.text.strip()}"
        if question.clicks:
            cells += [_words(heading), _code(f"{board} = pick({task})\n{board}")]
            cells += [_code(f"{task}.answer({board}.chosen)")]
        else:
            cells += [_words(f"{heading}\n\nAnswer with {question.shape.name}.")]
            cells += [_code(f"{task}.picture")] if question.drawing else []
            cells += [_code(f"{task}.answer(...)")]
    for number, cell in enumerate(cells):
        cell["id"] = f"sheet-{sheet.lesson}-{number}"
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1).encode()


def _words(text: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": text.splitlines(keepends=True)}


def _code(source: str) -> dict[str, Any]:
    return _words(source) | {"cell_type": "code", "execution_count": None, "outputs": []}


def _as_text(name: str) -> str:
    """Markdown in which a name is neither markup nor mathematics."""
    escaped = re.sub(r"[^\w\s,.'-]|_", lambda sign: f"&#{ord(sign[0])};", name)
    return escaped.replace("&#36;", "<span>&#36;</span>")
