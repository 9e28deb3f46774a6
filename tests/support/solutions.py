"""The functions that a lesson's source hands to its checks: as solved, as blank, or with other code."""

import ast
import importlib
import linecache
import textwrap
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path

from lessons import build

_numbers = count()


@dataclass(frozen=True)
class Solution:
    """One `lesson.NAME.check(function)` in a lesson, whose function has lines under a solution marker."""

    source: Path
    name: str

    @property
    def lesson(self):
        return self.source.name[:2]

    @property
    def task(self):
        return getattr(importlib.import_module(f"gamekit.course.lesson{self.lesson}"), self.name)

    @property
    def text(self):
        return self.source.read_text(encoding="utf-8")

    def __str__(self):
        return f"{self.lesson}-{self.name}"

    def markers(self):
        """The solution markers since the check before, in the definitions that this check needs."""
        checks = _checks(self.text)
        _, end = checks[self.name]
        start = max((line for _, line in checks.values() if line < end), default=0)
        spans = [(s.lineno, s.end_lineno) for s in self.statements(self.text) if s.lineno > start]
        found = [*build.BLOCK.finditer(self.text), *build.LINE.finditer(self.text)]
        return [m for m in found if any(low <= self.lines_of(m)[0] <= high for low, high in spans)]

    def lines_of(self, marker):
        return range(
            self.text.count("\n", 0, marker.start()) + 1, self.text.count("\n", 0, marker.end() - 1) + 2
        )

    def statements(self, text):
        """The top-level statements that the checked function needs, in order."""
        argument, line = _checks(text)[self.name]
        earlier = [each for each in _tree(text).body if each.lineno < line]
        binders = {name: each for each in earlier for name in _bound(each)}
        needed, waiting = set(), [argument]
        while waiting:
            for name in _free(waiting.pop()) & binders.keys():
                if binders[name] not in needed:
                    needed.add(binders[name])
                    waiting.append(binders[name])
        return [each for each in earlier if each in needed]

    def function(self, text=None, statements=None):
        """What the check is handed if the lesson has this text, or these statements in place of its own."""
        text = text or self.text
        filename, names = f"<cell {next(_numbers)}>", {"__name__": "__main__"}
        linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
        exec(compile(ast.Module(statements or self.statements(text), []), filename, "exec"), names)
        return eval(ast.unparse(_checks(text)[self.name][0]), names)

    def blank(self):
        """The function as students find it."""
        return self.function(build.for_student(self.text))

    def text_with(self, code):
        """The lesson, with this code in the exercise's one blank."""
        (marker,) = self.markers()
        return f"{self.text[: marker.start()]}{textwrap.indent(code, marker[1])}\n{self.text[marker.end() :]}"


@cache
def solutions():
    """Those of every lesson, by names such as "02-route"."""
    found = (Solution(path, name) for path in build.sources() for name in _checks(path.read_text("utf-8")))
    return {str(each): each for each in found if _is_code(each) and each.markers()}


def _is_code(solution):
    argument, _ = _checks(solution.text)[solution.name]
    definitions = (s for s in _tree(solution.text).body if isinstance(s, ast.FunctionDef | ast.ClassDef))
    return isinstance(argument, ast.Name) and any(each.name == argument.id for each in definitions)


_tree = cache(ast.parse)


@cache
def _checks(text):
    """For each task, the argument and the line of its first check."""
    found = {}
    for statement in _tree(text).body:
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(ast.Attribute(ast.Name("lesson"), name), "check"), [given])):
                found.setdefault(name, (given, statement.lineno))
    return found


def _bound(statement):
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Import(names) | ast.ImportFrom(names=names):
            return {(each.asname or each.name).partition(".")[0] for each in names}
        case ast.Assign():
            return _names(statement, ast.Store)
    return set()


def _free(node):
    arguments = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    return _names(node, ast.Load) - _names(node, ast.Store) - arguments


def _names(node, context):
    return {
        each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, context)
    }
