"""A sheet as a notebook. It holds the positions, and no answer."""

import json
import re
from typing import Any

from gamekit.classroom.sheets import function
from gamekit.classroom.sheets.sheet import ClassSheets, Sheet, wording

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_OPENING = """\
# Problem sheet {lesson}

{whose} These positions were made for you; your neighbour has others.

Run each cell with Shift+Enter. Click where a picture asks for it, and else put your answer in place of \
the `...`. You are told how an answer was read, but not whether it is right. **Save the notebook before you \
hand it in.** If a picture says that your clicks are not saved, do what it says first.

Work by hand, or with code of your own. The solvers of gamekit and networkx are switched off when your work \
is marked, so an answer that calls one earns nothing."""
_FUNCTION = """\
## {number}. {title}

Write a function that answers problem {problem} for any position of its kind. It gets a position in the form \
of yours, which the next cell shows, and returns {shape}. It is marked on positions that nobody has seen."""

Cell = dict[str, Any]


def sheet_notebook(sheet: Sheet, name: str) -> bytes:
    """The content of the .ipynb file for the student of this name."""
    opening = _OPENING.format(lesson=sheet.lesson, whose=f"For **{_as_text(name)}**.")
    start = (
        f'{_imports(sheet, "problem_sheet")}\nsheet = problem_sheet("{sheet.code}")  # leave this as it is'
    )
    return _notebook(sheet, [_words(opening), _code(start), *_problems(sheet, is_personal=True)])


def class_notebook(sheets: ClassSheets, example: Sheet, asked_for: str) -> bytes:
    """The content of the one .ipynb file for everybody. `asked_for` is what they type, such as "id"."""
    opening = _OPENING.format(
        lesson=sheets.lesson, whose=f"**First type your {asked_for} in the cell below.**"
    )
    start = _imports(example, "problem_sheet, show_problem")
    start += f'\nsheet = problem_sheet("{sheets.code}", my_id)'
    cells = [_words(opening), _code(f'my_id = ""  # your {asked_for}, between the quotes')]
    cells.append(_code(f"# Run this cell, and leave it as it is.\n{start}"))
    cells[-1]["metadata"] = {"jupyter": {"source_hidden": True}}
    return _notebook(example, cells + _problems(example, is_personal=False))


def _imports(sheet: Sheet, names: str) -> str:
    has_clicks = any(each.clicks for each in sheet.questions.values())
    return f"from gamekit.classroom import {names}\n" + "from gamekit_widgets import pick\n" * has_clicks


def _problems(sheet: Sheet, is_personal: bool) -> list[Cell]:
    cells = []
    for number, (key, question) in enumerate(sheet.questions.items(), 1):
        task, board, heading = f"sheet.{key}", f"{key}_board", f"## {number}. {question.title}"
        if is_personal:
            cells += [_words(f"{heading}\n\n{wording(question)}")]
        else:
            cells += [_words(heading), _code(f"show_problem({task})")]
        if question.clicks:
            cells += [_code(f"{board} = pick({task})\n{board}"), _code(f"{task}.answer({board}.chosen)")]
        else:
            cells += [_code(f"{task}.picture")] if question.drawing else []
            cells += [_code(f"{task}.answer(...)")]
    if sheet.as_function:
        names, question = list(sheet.questions), sheet.questions[sheet.as_function]
        places = {"number": len(names) + 1, "problem": names.index(sheet.as_function) + 1}
        shown = ".edges(data=True)" if hasattr(question.position, "edges") else ""
        cells += [
            _words(_FUNCTION.format(**places, title=function.TITLE, shape=question.shape.name)),
            _code(f"position = sheet.{sheet.as_function}.position\nposition{shown}"),
            _code(f"def solve(position):\n    ...  # your code here\n\n\nsheet.{function.NAME}.check(solve)"),
        ]
    return cells


def _notebook(sheet: Sheet, cells: list[Cell]) -> bytes:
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
