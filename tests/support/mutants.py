"""Small wrong changes to the model answers, one at a time.

Mutation tools change files and run a test suite. A model answer is a few lines in a notebook's cell, and
its test is one call, so the changes are made here on its syntax tree.
"""

import ast
import copy
from itertools import permutations

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr, ast.Sub],
    ast.BitOr: [ast.BitAnd, ast.BitXor],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
COMPARISONS = {
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_MIXED_UP = "min max, sum max, any all, pop popleft, append appendleft, mean max, union intersection"
NAMES = [pair for words in _MIXED_UP.split(", ") for pair in permutations(words.split())]


def mutants(solution):
    """Yield each change as "old -> new", with the function that it gives."""
    statements = solution.statements(solution.text)
    lines = {line for marker in solution.markers() for line in solution.lines_of(marker)}
    seen = set()
    for index, statement in enumerate(statements):
        for line, holder, field, place, new in _changes(statement, statement, _variables(statement)):
            if line.lineno not in lines:
                continue
            copies, before = {}, _head(line)
            changed = copy.deepcopy(statement, copies)
            if place is None:
                setattr(copies[id(holder)], field, new)
            else:
                getattr(copies[id(holder)], field)[place] = new
            after = new if isinstance(new, ast.stmt) else copies[id(line)]
            words = f"{before} -> {_head(ast.fix_missing_locations(after))}"
            if (text := ast.unparse(ast.fix_missing_locations(changed))) not in seen:
                seen.add(text)
                yield (
                    words,
                    solution.function(statements=[*statements[:index], changed, *statements[index + 1 :]]),
                )


def _head(statement):
    return ast.unparse(statement).splitlines()[0]


def _variables(function):
    """Names that stand side by side, as in `for a, b in` or `def f(a, b)`, and so get mixed up."""
    groups = [
        [each.arg for each in node.args] for node in ast.walk(function) if isinstance(node, ast.arguments)
    ]
    for node in ast.walk(function):
        if isinstance(node, ast.Tuple) and isinstance(node.ctx, ast.Store):
            groups.append([each.id for each in node.elts if isinstance(each, ast.Name)])
    return sorted({pair for group in groups for pair in permutations(group, 2) if "_" not in pair})


def _changes(node, line, variables):
    """Yield the statement, the node, its field, the place in that field if it is a list, and what to put."""
    for field, value in ast.iter_fields(node):
        for place, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(child, ast.AST):
                within = child if isinstance(child, ast.stmt) else line
                for new in _instead_of(child, variables):
                    yield within, node, field, place, copy.deepcopy(new)
                if field in ("test", "ifs") and not isinstance(node, ast.While):
                    yield from ((line, node, field, place, ast.Constant(fixed)) for fixed in (True, False))
                yield from _changes(child, within, variables)


def _instead_of(node, variables):
    for kind in (OPERATORS | COMPARISONS).get(type(node), ()):
        yield kind()
    match node:
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(int(number)):
            yield from (ast.Constant(number + step) for step in (1, -1))
        case ast.Constant(float(number)):
            yield from (ast.Constant(round(number + step, 9)) for step in (0.1, -0.1))
        case ast.Name(name, ast.Load()):
            yield from (ast.Name(new, ast.Load()) for old, new in (*NAMES, *variables) if old == name)
        case ast.Attribute(owner, name, context):
            yield from (ast.Attribute(owner, new, context) for old, new in NAMES if old == name)
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.BoolOp(_, values):
            yield from values
        case ast.UnaryOp(_, operand) | ast.Call(ast.Name("abs" | "sqrt" | "sorted"), [operand]):
            yield operand
        case ast.Subscript(whole, ast.Slice(), ast.Load()):
            yield whole
        case ast.List([_, _, *_] as entries, ast.Load()):
            yield from (ast.List(entries[:n] + entries[n + 1 :], ast.Load()) for n in range(len(entries)))
        case ast.While(test, body):
            if not any(isinstance(each, ast.Break | ast.Continue) for each in ast.walk(node)):
                yield ast.If(test, body, [])
        case ast.AugAssign(target, _, value):
            yield from (ast.Pass(), ast.Assign([target], value))
        case ast.Continue():
            yield from (ast.Pass(), ast.Break())
        case ast.Expr(ast.Call()) | ast.Assign() | ast.Return() | ast.Break():
            yield ast.Pass()
