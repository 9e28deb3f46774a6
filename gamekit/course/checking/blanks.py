"""Tells an untouched exercise from a wrong one: a blank is written `...`."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from types import CodeType, FunctionType

from gamekit.core.watchdog import is_library


def blank_in(answer: object) -> str:
    """A sentence about the blank that is still to be filled, or "" if there is none."""
    if answer is ...:
        return "Replace the `...` with your answer and run the cell again."
    if not isinstance(answer, FunctionType):
        return ""
    if _has_blank(answer):
        return f"Replace each `...` in `{answer.__name__}` with your code and run the cell again."
    for helper in _helpers(answer, {answer}):
        if _has_blank(helper):
            return f"`{answer.__name__}` needs `{helper.__name__}`, which still has a `...`. Do that first."
    return ""


def _has_blank(function: FunctionType) -> bool:
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, SyntaxError):
        return False
    # In `tuple[int, ...]` the dots are no blank.
    types = [node.slice for node in ast.walk(tree) if isinstance(node, ast.Subscript)]
    spared = {part for node in types if isinstance(node, ast.Tuple) for part in node.elts}
    return any(isinstance(n, ast.Constant) and n.value is ... and n not in spared for n in ast.walk(tree))


def _helpers(function: FunctionType, seen: set[FunctionType]) -> Iterator[FunctionType]:
    """The student's other functions that this one calls, however indirectly."""
    for name in _names(function.__code__):
        helper = function.__globals__.get(name)
        if isinstance(helper, FunctionType) and helper not in seen:
            seen.add(helper)
            if not is_library(helper.__code__.co_filename):
                yield helper
                yield from _helpers(helper, seen)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
