"""What can be told from a notebook's code without running it."""

import ast
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from gamekit.classroom.running.notebooks import Notebook, bound_names


class HandIn(NamedTuple):
    """A call such as `lesson.route.check(route)`."""

    cell: int
    answer: ast.expr
    before: Sequence[ast.stmt]
    """The statements of the notebook that come before it."""

    @property
    def expression(self) -> str:
        """The answer as code, or "" while it is `...`."""
        text = ast.unparse(self.answer)
        return "" if text == "..." else text

    def needs(self, stopping_at: Collection[str] = ()) -> list[ast.stmt]:
        """The statements that the answer is made from, in their order, without those that bind some names."""
        latest: dict[str, ast.stmt] = {}
        for statement in self.before:
            latest |= dict.fromkeys(bound_names(statement), statement)
        needed: list[ast.AST] = [self.answer]
        for node in needed:  # grows on the way
            names = _free_names(node) & latest.keys() - set(stopping_at)
            needed += {latest[name] for name in names}.difference(needed)
        return [statement for statement in self.before if statement in needed]

    def names_used(self) -> set[str]:
        """The names that the answer relies on, however indirectly, whether or not anything defines them."""
        return _free_names(self.answer).union(*map(_free_names, self.needs()))


def hand_ins(notebook: Notebook, tasks: Collection[str]) -> dict[str, HandIn]:
    """For each of these tasks, the last place at which the notebook hands in an answer."""
    found: dict[str, HandIn] = {}
    before: list[ast.stmt] = []
    for cell, tree in enumerate(notebook.trees()):
        for statement in tree.body:
            for node in ast.walk(statement):
                match node:
                    case ast.Call(ast.Attribute(owner, "check" | "answer"), [_, *_] as parts):
                        if last_name(owner) in tasks:
                            answer = parts[0] if len(parts) == 1 else ast.Tuple(list(parts), ast.Load())
                            found[last_name(owner)] = HandIn(cell, answer, tuple(before))
            before.append(statement)
    return found


def nodes_in(trees: Iterable[ast.AST]) -> list[ast.AST]:
    """Every node of these syntax trees."""
    return list(chain.from_iterable(map(ast.walk, trees)))


def last_name(node: ast.AST) -> str:
    """The `route` of `route` and of `lesson.route`."""
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def first_name(node: ast.AST) -> str:
    """The `lesson` of `lesson.route.hints[0]`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _free_names(node: ast.AST) -> set[str]:
    names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
    own = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    own |= {each.id for each in names if isinstance(each.ctx, ast.Store)}
    return {each.id for each in names} - own
