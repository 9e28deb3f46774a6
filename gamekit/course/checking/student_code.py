"""Reads a student's source, so that feedback can say what the code does instead of guessing."""

import ast
import dis
import inspect
import textwrap
from collections.abc import Iterator
from types import CodeType, FunctionType

from gamekit.core.watchdog import is_library

_GLOBAL = ("LOAD_GLOBAL",)
_MEMBER = ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")
LOOPS = (ast.For, ast.While)
_KEEP_THE_RESULT = ("apply", "harvest", "finish_harvest", "with_cell")
"""Methods of positions that return a new position, so that calling one for its effect does nothing."""


class Code:
    """The source of a student's function, for the `clues` of an exercise. Its helpers are left out.

    A pattern is one Python expression or statement, in which `_` stands for any expression.

    >>> code = Code(ast.parse("while queue: here = queue.pop()"))
    >>> code.has("_.pop()"), code.has("_.pop(0)"), code.has_in_loop("here = _")
    (True, False, True)
    """

    def __init__(self, tree: ast.AST) -> None:
        self.tree = tree

    def has(self, pattern: str) -> bool:
        """Whether the pattern occurs anywhere."""
        return _occurs(pattern, self.tree)

    def has_in_loop(self, pattern: str) -> bool:
        """Whether the pattern occurs in the body of a `for` or `while` loop."""
        return any(
            _occurs(pattern, line) for loop in self.nodes(*LOOPS) for line in getattr(loop, "body", ())
        )

    def nodes(self, *kinds: type[ast.AST]) -> list[ast.AST]:
        """The syntax nodes of these kinds, such as `ast.While`."""
        return [node for node in ast.walk(self.tree) if isinstance(node, kinds)]


def code_of(function: object) -> Code | None:
    """The function's source, or None if it cannot be found."""
    if not isinstance(function, FunctionType):
        return None
    try:
        return Code(ast.parse(textwrap.dedent(inspect.getsource(function))))
    except (OSError, SyntaxError):
        return None


def with_helpers(function: object) -> list[FunctionType]:
    """The function, then the student's other functions that it names, however indirectly."""
    found = [function] if isinstance(function, FunctionType) else []
    for caller in found:  # grows on the way
        for name in _names_in(caller.__code__, _GLOBAL):
            helper = caller.__globals__.get(name)
            if isinstance(helper, FunctionType) and helper not in found and is_students(helper):
                found.append(helper)
    return found


def is_students(function: FunctionType) -> bool:
    """Whether the function was written outside gamekit and the other installed packages."""
    return not is_library(function.__code__.co_filename)


def library_names(function: object) -> set[str]:
    """The names of the methods and library functions that the function or its helpers mention."""
    names: set[str] = set()
    mentioned = [function]
    for each in with_helpers(function):
        names.update(_names_in(each.__code__, _MEMBER))
        mentioned += [each.__globals__.get(name) for name in _names_in(each.__code__, _GLOBAL)]
    foreign = (each for each in mentioned if not (isinstance(each, FunctionType) and is_students(each)))
    return names | {getattr(each, "__name__", "") for each in foreign if callable(each)}


def _names_in(code: CodeType, operations: tuple[str, ...]) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in operations)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner, operations)


def slip_in(function: object) -> str:
    """A sentence about a slip that is wrong in any exercise, in the function or a helper; or ""."""
    for each in filter(is_students, with_helpers(function)):
        code = code_of(each)
        for node in ast.walk(code.tree) if code else ():
            match node:
                case ast.For(body=body) | ast.While(body=body) if _returns_at_once(body):
                    return (
                        f"In `{each.__name__}`, a `return` stands inside a loop and under no condition, so "
                        "that loop ends in its first round. Check its indentation."
                    )
                case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), method))) if method in _KEEP_THE_RESULT:
                    if not (code and code.nodes(ast.Try)):  # there it may be a test of legality
                        return (
                            f"The result of `{ast.unparse(node)}` is thrown away. A position never changes, "
                            f"so keep the new one: `{owner} = {ast.unparse(node)}`."
                        )
    return ""


def _returns_at_once(body: list[ast.stmt]) -> bool:
    skips = any(isinstance(node, ast.Continue) for line in body for node in ast.walk(line))
    return not skips and any(isinstance(line, ast.Return) for line in body)


def _occurs(pattern: str, tree: ast.AST) -> bool:
    wanted = ast.parse(pattern).body[0]
    return any(
        _fits(wanted.value if isinstance(wanted, ast.Expr) else wanted, node) for node in ast.walk(tree)
    )


def _fits(pattern: object, node: object) -> bool:
    if isinstance(pattern, ast.Name) and pattern.id == "_":
        return isinstance(node, ast.expr)
    if isinstance(pattern, list) and isinstance(node, list):
        return len(pattern) == len(node) and all(map(_fits, pattern, node))
    if isinstance(pattern, ast.AST):
        parts = (name for name in pattern._fields if name != "ctx")
        return type(pattern) is type(node) and all(
            _fits(getattr(pattern, n), getattr(node, n)) for n in parts
        )
    return pattern == node
