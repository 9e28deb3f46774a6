"""A sheet as a notebook. It holds the positions, and no answer."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from gamekit.classroom.pages import notebook_of
from gamekit.classroom.sheets import function
from gamekit.classroom.sheets.sheet import ClassSheets, Sheet, wording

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


def sheet_notebook(sheet: Sheet, name: str) -> bytes:
    """The content of the .ipynb file for the student of this name."""
    opening = _OPENING.format(lesson=sheet.lesson, whose=f"For **{_as_text(name)}**.")
    start = (
        f'{_imports(sheet, "problem_sheet")}\nsheet = problem_sheet("{sheet.code}")  # leave this as it is'
    )
    cells = [new_markdown_cell(opening), new_code_cell(start), *_problems(sheet, is_personal=True)]
    return notebook_of(cells, f"sheet-{sheet.lesson}")


def class_notebook(sheets: ClassSheets, example: Sheet, asked_for: str) -> bytes:
    """The content of the one .ipynb file for everybody. `asked_for` is what they type, such as "id"."""
    opening = _OPENING.format(
        lesson=sheets.lesson, whose=f"**First type your {asked_for} in the cell below.**"
    )
    start = _imports(example, "problem_sheet, show_problem")
    start += f'\nsheet = problem_sheet("{sheets.code}", my_id)'
    cells = [new_markdown_cell(opening), new_code_cell(f'my_id = ""  # your {asked_for}, between the quotes')]
    cells.append(new_code_cell(f"# Run this cell, and leave it as it is.\n{start}"))
    cells[-1]["metadata"] = {"jupyter": {"source_hidden": True}}
    return notebook_of(cells + _problems(example, is_personal=False), f"sheet-{example.lesson}")


def _imports(sheet: Sheet, names: str) -> str:
    has_clicks = any(each.clicks for each in sheet.questions.values())
    return f"from gamekit.classroom import {names}\n" + "from gamekit_widgets import pick\n" * has_clicks


def _problems(sheet: Sheet, is_personal: bool) -> list[NotebookNode]:
    cells = []
    for number, (key, question) in enumerate(sheet.questions.items(), 1):
        task, board, heading = f"sheet.{key}", f"{key}_board", f"## {number}. {question.title}"
        if is_personal:
            cells += [new_markdown_cell(f"{heading}\n\n{wording(question)}")]
        else:
            cells += [new_markdown_cell(heading), new_code_cell(f"show_problem({task})")]
        if question.clicks:
            cells += [
                new_code_cell(f"{board} = pick({task})\n{board}"),
                new_code_cell(f"{task}.answer({board}.chosen)"),
            ]
        else:
            cells += [new_code_cell(f"{task}.picture")] if question.drawing else []
            cells += [new_code_cell(f"{task}.answer(...)")]
    if sheet.as_function:
        names, question = list(sheet.questions), sheet.questions[sheet.as_function]
        places = {"number": len(names) + 1, "problem": names.index(sheet.as_function) + 1}
        shown = ".edges(data=True)" if hasattr(question.position, "edges") else ""
        cells += [
            new_markdown_cell(_FUNCTION.format(**places, title=function.TITLE, shape=question.shape.name)),
            new_code_cell(f"position = sheet.{sheet.as_function}.position\nposition{shown}"),
            new_code_cell(
                f"def solve(position):\n    ...  # your code here\n\n\nsheet.{function.NAME}.check(solve)"
            ),
        ]
    return cells


def _as_text(name: str) -> str:
    """Markdown in which a name is neither markup nor mathematics."""
    escaped = re.sub(r"[^\w\s,.'-]|_", lambda sign: f"&#{ord(sign[0])};", name)
    return escaped.replace("&#36;", "<span>&#36;</span>")
