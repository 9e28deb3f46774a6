"""The student's copy of a teacher's lesson: no solution, no model answer and no hidden case."""

import ast
import copy
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from gamekit.classroom.authoring.markers import BLOCK, LINE, SOLVED_ONLY, for_student
from gamekit.classroom.authoring.own_lesson import OwnLesson
from gamekit.classroom.authoring.stand_in import packed_examples
from gamekit.classroom.pages import notebook_of
from gamekit.classroom.running.notebooks import bound_names, parsed
from gamekit.core.errors import InputError
from gamekit.course.checking.attempts import copied
from gamekit.course.checking.exercise import Exercise
from gamekit.course.checking.question import Question
from gamekit.course.checking.task import Puzzle, Task

EXAMPLES = 2
"""The first cases of an exercise, on which students can try their function, if more stay hidden."""
_SHOWN = ("hints", "points", "seconds", "shortcuts", "returns", "choices", "shape", "text")
"""The arguments of a task that give nothing away."""

Edit = tuple[ast.stmt | ast.expr, str]
"""A part of a cell, and the code that takes its place."""


def student_copy(lesson: OwnLesson) -> bytes:
    """The content of the notebook. Raises InputError if a secret cannot be cut out."""
    cells = copy.deepcopy(_given(lesson))
    code = [cell for cell in cells if cell.cell_type == "code"]
    for cell, source in zip(code, student_cells(lesson), strict=True):
        cell.update(source=source, outputs=[], execution_count=None)
    # The metadata holds what the teacher has clicked.
    return notebook_of({**cell, "metadata": {}} for cell in cells if cell.source)


def student_cells(lesson: OwnLesson) -> tuple[str, ...]:
    """The source of each code cell of the student's copy."""
    try:
        return tuple(
            _Cutter(lesson).cut([cell.source for cell in _given(lesson) if cell.cell_type == "code"])
        )
    except InputError as error:
        raise InputError(f"{lesson.path.name}: {error}") from None


def _given(lesson: OwnLesson) -> list[Any]:
    return [cell for cell in lesson.cells if SOLVED_ONLY not in cell.metadata.get("tags", ())]


class _Cutter:
    def __init__(self, lesson: OwnLesson) -> None:
        self._tasks = lesson.tasks
        self._defined: set[str] = set()
        self._secret: set[str] = set()
        """The names that the cut parts of the tasks use."""
        self._models: set[str] = set()
        """Those among them that give right answers."""
        self._answers: dict[str, Task] = {}
        """The names that are handed to checks."""

    def cut(self, cells: list[str]) -> list[str]:
        cells = [_edited(cell, list(self._stand_ins(cell))) for cell in cells]
        for name in self._tasks.keys() - self._defined:
            raise InputError(f"define `{name}` in a cell that students get, as in: {name} = Exercise(...)")
        cells = [_edited(cell, list(self._blank_checks(cell))) for cell in cells]
        cells = [for_student(_edited(cell, list(self._blank_answers(cell)))) for cell in cells]
        hidden = self._hidden_names([statement for cell in cells for statement in parsed(cell).body])
        return [
            _edited(cell, [(each, "") for each in parsed(cell).body if _sets(each) & hidden]).strip()
            for cell in cells
        ]

    def _stand_ins(self, cell: str) -> Iterator[Edit]:
        for statement in parsed(cell).body:
            match statement:
                case ast.Assign([ast.Name(name)], ast.Call() as call) | ast.AnnAssign(
                    ast.Name(name), _, ast.Call() as call
                ) if name in self._tasks:
                    self._defined.add(name)
                    task = self._tasks[name]
                    if not (isinstance(task, Question) and task.prediction):
                        yield statement, self._stand_in(name, task, call)

    def _stand_in(self, name: str, task: Task, call: ast.Call) -> str:
        arguments = [repr(task.title)]
        self._secret |= _uses(call.func).union(*map(_uses, call.args))
        for keyword in call.keywords:
            if keyword.arg in _SHOWN:
                arguments.append(ast.unparse(keyword))
            else:
                self._secret |= _uses(keyword)
            if keyword.arg == "expected":
                self._models |= _uses(keyword)
        if isinstance(task, Question):
            kind, module = "Question", "course"
            arguments += ["right=None", "explanation=''"]
        else:
            kind, module = "MarkedLater", "classroom"
            arguments.append(f"examples={_examples(task)!r}")
        lines = "".join(f"    {argument},\n" for argument in arguments)
        return f"from gamekit.{module} import {kind}\n\n{name} = {kind}(\n{lines})"

    def _blank_checks(self, cell: str) -> Iterator[Edit]:
        """An answer that stands in the check itself goes, whether or not it is marked as a solution."""
        for node in ast.walk(parsed(cell)):
            match node:
                case ast.Call(ast.Attribute(ast.Name(name), "check" | "answer" as verb), [answer, *_]) if (
                    name in self._tasks
                ):
                    if isinstance(answer, ast.Name):
                        self._answers[answer.id] = self._tasks[name]
                    elif not _comes_from_a_board(answer, self._tasks[name]):
                        yield node, f"{name}.{verb}(...)"

    def _blank_answers(self, cell: str) -> Iterator[Edit]:
        """An answer without any marker goes whole."""
        for statement in parsed(cell).body:
            text = "\n".join(cell.splitlines()[statement.lineno - 1 : statement.end_lineno])
            if "# <solution>" in text or BLOCK.search(text) or LINE.search(text):
                continue
            match statement:
                case ast.FunctionDef(name) | ast.ClassDef(name) if name in self._answers:
                    blank = copy.copy(statement)
                    blank.body = [*statement.body[: bool(ast.get_docstring(statement))]]
                    blank.body.append(ast.Expr(ast.Constant(...)))
                    yield statement, ast.unparse(blank)
                case ast.Assign([ast.Name(name)], value) if name in self._answers:
                    if not _comes_from_a_board(value, self._answers[name]):
                        yield value, "..."

    def _hidden_names(self, statements: list[ast.stmt]) -> set[str]:
        """The names that serve only the cut parts, such as a model answer and a list of cases."""
        secret = _reached(self._secret, statements)
        open_to_all = [each for each in statements if not _sets(each) & secret]
        needed = _reached(set[str]().union(*map(_uses, open_to_all)), statements)
        functions = {each.name for each in statements if isinstance(each, ast.FunctionDef)}
        for name in self._models & functions & needed - self._answers.keys():
            if not any(_has_blank(each) for each in statements if name in _sets(each)):
                raise InputError(
                    f"`{name}` gives the expected answers, and students' cells use it too. "
                    f"Mark its solution, or tag those cells {SOLVED_ONLY}."
                )
        return secret - needed - self._tasks.keys()


def _examples(task: Task) -> str:
    if not isinstance(task, Exercise) or task.judge or not task.expected:
        return ""
    cases = list(islice(task.cases(Random(task.title)), 2 * EXAMPLES + 1))
    if len(cases) <= 2 * EXAMPLES:
        return ""
    return packed_examples([(case, task.expected(*copied(case))) for case in cases[:EXAMPLES]])


def _comes_from_a_board(answer: ast.expr, task: Task) -> bool:
    """As `board.match` and `editor.garden` do, which are the student's own."""
    is_made = isinstance(task, Puzzle) and isinstance(answer, ast.Call)
    return is_made or (isinstance(answer, ast.Attribute) and not isinstance(task, Exercise))


def _has_blank(statement: ast.stmt) -> bool:
    return any(isinstance(node, ast.Constant) and node.value is ... for node in ast.walk(statement))


def _uses(node: ast.AST) -> set[str]:
    names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
    own = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    return names - own


def _sets(statement: ast.stmt) -> set[str]:
    """The names that a statement defines or adds to, as `cases.append(...)` does. Imports always stay."""
    match statement:
        case ast.Import() | ast.ImportFrom():
            return set()
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "add" | "update"))):
            return {name}
        case ast.Assign([ast.Subscript(ast.Name(name))]):
            return {name}
        case ast.For(body=body):
            return set[str]().union(*map(_sets, body))
    return set(bound_names(statement))


def _reached(names: set[str], statements: list[ast.stmt]) -> set[str]:
    """These names, and all from which they are made."""
    while True:
        more = set[str]().union(*(_uses(each) for each in statements if _sets(each) & names))
        if more <= names:
            return names
        names = names | more


def _edited(cell: str, edits: list[Edit]) -> str:
    """The syntax tree counts columns in bytes, and the last edit comes first so that none moves."""
    lines = cell.encode().splitlines(keepends=True)
    for node, code in sorted(edits, key=lambda edit: (-edit[0].lineno, -edit[0].col_offset)):
        first = min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", ()))]) - 1
        last = (node.end_lineno or node.lineno) - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        if isinstance(node, ast.stmt) and after.lstrip().startswith(b"#"):
            after = b"\n"
        lines[first : last + 1] = [before + code.encode() + after]
    return b"".join(lines).decode()
