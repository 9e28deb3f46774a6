"""Tells an untouched exercise from a wrong one: a blank is written `...`."""

import ast
from itertools import product

from gamekit.course.checking.student_code import Code, code_of, with_helpers


def blank_in(answer: object) -> str:
    """A sentence about the blank that is still to be filled, or "" if there is none.

    A `...` line that was left standing beside the student's own code is no blank.
    """
    if answer is ...:
        return "Replace the `...` with your answer and run the cell again."
    functions = with_helpers(answer)
    for function in functions:
        code = code_of(function)
        if code and _has_blank(code.tree):
            name = functions[0].__name__
            if function is answer:
                return f"Replace each `...` in `{name}` with your code and run the cell again."
            return f"`{name}` needs `{function.__name__}`, which still has a `...`. Do that first."
    return ""


def is_empty(answer: object) -> bool:
    """Whether this is `...`, or a function of nothing but `...` and a docstring: not worth trying."""
    match code_of(answer):
        case Code(tree=ast.Module([ast.FunctionDef(body=body)])):
            return all(map(_is_constant, body)) and any(map(_is_dots, ast.walk(body[-1])))
    return answer is ...


def _has_blank(tree: ast.AST) -> bool:
    for node, part in product(ast.walk(tree), ("body", "orelse", "finalbody")):
        block = getattr(node, part, None)
        if isinstance(block, list) and _block_is_blank(block):
            return True
    return False


def _block_is_blank(block: list[ast.stmt]) -> bool:
    for index, line in enumerate(block):
        before, after = block[:index], block[index + 1 :]
        if isinstance(line, ast.Expr) and _is_dots(line.value):
            if all(map(_prepares, before)) and not _stores(before[-1:]) and all(map(_hands_back, after)):
                return True
        elif _has_dots_for_a_value(line) and not any(isinstance(each, ast.Return) for each in before):
            return True
    return False


def _has_dots_for_a_value(line: ast.stmt) -> bool:
    """As in `return ...`. In `tuple[int, ...]` the dots are no blank."""
    waiting = [part for part in ast.iter_child_nodes(line) if isinstance(part, ast.expr)]
    while waiting:
        node = waiting.pop()
        if _is_dots(node):
            return True
        if not isinstance(node, ast.Subscript):
            waiting += [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    return False


def _prepares(line: ast.stmt) -> bool:
    """Whether a lesson might give this line before a blank: an assignment, a helper, or an early exit."""
    if isinstance(line, ast.If):
        return not line.orelse and isinstance(line.body[-1], ast.Continue | ast.Break | ast.Return)
    return _is_constant(line) or isinstance(line, ast.Assign | ast.AnnAssign | ast.FunctionDef | ast.Nonlocal)


def _stores(lines: list[ast.stmt]) -> bool:
    """As `parent[a] = b` does, which may be a whole answer."""
    return any(isinstance(line, ast.Assign) and isinstance(line.targets[0], ast.Subscript) for line in lines)


def _hands_back(line: ast.stmt) -> bool:
    """Whether a lesson might give this line after a blank: it returns or yields what is there."""
    match line:
        case ast.Return(value) | ast.Expr(ast.Yield(value)):
            parts = value.elts if isinstance(value, ast.Tuple) else [value]
            return all(isinstance(part, ast.Name | ast.Constant) for part in parts)
    return False


def _is_constant(line: ast.stmt) -> bool:
    return isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)


def _is_dots(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value is ...
