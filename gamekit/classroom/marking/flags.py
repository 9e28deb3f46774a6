"""What deserves a teacher's look, as far as the code shows it. A flag changes no mark."""

import ast
import copy
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from gamekit.classroom.handing_out.names import folder_key
from gamekit.classroom.marking.outcomes import Marked
from gamekit.classroom.marking.papers import Paper, lesson_notebook
from gamekit.classroom.marking.reading import HandIn, first_name, hand_ins, last_name, nodes_in
from gamekit.classroom.marking.submissions import Submission
from gamekit.classroom.pages import one_line
from gamekit.classroom.running.notebooks import Notebook, bound_names
from gamekit.classroom.sheets.sheet import sheet_in
from gamekit.core.words import listed
from gamekit.course.checking.verdict import Status

LONG = 30
"""Words and signs of a student's own in one answer. Below that, honest answers are often the same."""
LONG_TOGETHER = 60
"""Shorter answers are flagged if so much of a notebook is the same, in at least three answers."""
LONG_RENAMED = 150
"""Answers that differ only in their names are flagged from so much on, in at least two answers."""
MOST_NAMED = 4
_SHIPPED = ""
"""In place of a student's name."""


class _Work(NamedTuple):
    """The functions and classes of one answer, without comments, docstrings and layout."""

    code: str
    nameless: str
    size: int
    """Of the lines that neither the lesson nor a hint gives."""


def add_flags(everything: Sequence[Marked]) -> None:
    """Add to the `flags` of each notebook."""
    works: dict[Paper, list[tuple[Marked, dict[str, _Work]]]] = defaultdict(list)
    for marked in everything:
        paper, notebook = marked.submission.paper, marked.submission.notebook
        if not (paper and notebook and marked.has_mark):
            continue
        try:
            marked.flags[:0] = [
                *_swapped_sheet(marked.submission, notebook),
                *_solved_copy(paper, notebook),
                *_our_answers(paper, notebook),
                *_changed_checks(notebook),
            ]
            works[paper].append((marked, _works(paper, marked, notebook)))
        except RecursionError:
            marked.flags.append("has code that is nested too deeply to be compared")
    for paper, group in works.items():
        _flag_shared_sheets([marked for marked, _ in group])
        for marked, work in group:
            student = marked.submission.student
            others = [(each.submission.student, theirs) for each, theirs in group]
            others = [(name, theirs) for name, theirs in others if name != student]
            marked.flags += _copies(paper, work, [(_SHIPPED, _solution(paper)), *others])
            marked.flags = list(dict.fromkeys(map(one_line, marked.flags)))


def _swapped_sheet(submission: Submission, notebook: Notebook) -> Iterator[str]:
    sheet = sheet_in("\n".join(notebook.cells)) if submission.sheet else None
    if sheet and submission.sheet and sheet.givens != submission.sheet.givens:
        if sheet.owner and folder_key(sheet.owner) != folder_key(submission.sheet.owner):
            yield f"is the sheet that was made for {sheet.owner}"
        elif sheet.owner:
            yield "has other problems than were handed out"
        else:
            yield "was opened with another student's id, and is marked against this student's own problems"


def _flag_shared_sheets(group: Sequence[Marked]) -> None:
    """Where nobody knows whose a sheet is, as with anonymous marking, two should still not have the same."""
    holders: dict[str, list[Marked]] = defaultdict(list)
    for marked in group:
        if marked.submission.sheet:
            holders[repr(marked.submission.sheet.givens)].append(marked)
    for same in holders.values():
        for marked in same:
            others = [
                each.submission.student for each in same if each.submission.folder != marked.submission.folder
            ]
            if others:
                marked.flags.append(f"has the same problems as {_some(others)}")


def _solved_copy(paper: Paper, notebook: Notebook) -> Iterator[str]:
    if paper.module and _own_tests(paper.number).intersection(notebook.cells):
        yield "has cells that only the shipped solution has"


@cache
def _own_tests(number: int) -> set[str]:
    """The cells with which the solved copy of a lesson tests itself."""
    blank, solved = (lesson_notebook(number, solved=solved).cells for solved in (False, True))
    return {cell for cell in solved if re.search("^assert |assert_complete", cell, re.M)} - set(blank)


def _our_answers(paper: Paper, notebook: Notebook) -> Iterator[str]:
    """`.working` is meant to be used, except in the answer to its own task."""
    nodes, titles = nodes_in(notebook.trees()), paper.titles
    own = {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            own.update(*map(bound_names, node.body))
    for owner, part in _parts_read(nodes):
        task = last_name(owner) if first_name(owner) != last_name(owner) or paper.number == 0 else ""
        if task in titles:
            if part in ("right", "expected"):
                yield f"{titles[task]}: reads our answer, .{part}"
        elif part in {"right", "expected", "working"} - own:
            yield f"reads {ast.unparse(owner)}.{part}"
        elif last_name(owner) == "lesson" and re.match("_[^_]", part):
            yield f"reads lesson.{part}, a private part of the checks"
    for name, place in hand_ins(notebook, titles).items():
        used = nodes_in([place.answer, *place.needs()])
        if any((last_name(owner), part) == (name, "working") for owner, part in _parts_read(used)):
            yield f"{titles[name]}: hands back our answer, .working"
    if paper.is_sheet and any(last_name(node) in ("questions", "pose") for node in nodes):
        yield "calls the code that solves the problem sheets"


def _parts_read(nodes: Sequence[ast.AST]) -> Iterator[tuple[ast.expr, str]]:
    for node in nodes:
        match node:
            case ast.Attribute(owner, part, ast.Load()):
                yield owner, part
            case ast.Call(ast.Name("getattr"), [owner, ast.Constant(str(part)), *_]):
                yield owner, part


def _changed_checks(notebook: Notebook) -> Iterator[str]:
    nodes = nodes_in(notebook.trees())
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom | ast.Import)]
    ours = set[str]().union(*(bound_names(node) for node in imports if "gamekit.course" in ast.unparse(node)))
    for node in nodes:
        match node:
            case ast.Attribute(owner, _, ast.Store() | ast.Del()) | ast.Call(
                ast.Name("setattr" | "delattr"), [owner, *_]
            ) if first_name(owner) in ours:
                yield f"changes the checks: {one_line(ast.unparse(node), 60)}"


def _copies(
    paper: Paper, work: dict[str, _Work], others: Sequence[tuple[str, dict[str, _Work]]]
) -> list[str]:
    found: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for name, theirs in others:
        same, renamed = (_alike(work, theirs, attrgetter(part)) for part in ("code", "nameless"))
        if len(same) < 3 or sum(work[task].size for task in same) < LONG_TOGETHER:
            same = [task for task in same if work[task].size >= LONG]
        if len(renamed) > max(1, len(same)) and sum(work[task].size for task in renamed) >= LONG_RENAMED:
            found["same code, but for names, as", tuple(renamed)].append(name)
        elif same:
            found["same code as", tuple(same)].append(name)
        if name == _SHIPPED:  # Two copies of our solution say nothing about each other.
            flagged = set[str]().union(*(tasks for _, tasks in found))
            work = {task: each for task, each in work.items() if task not in flagged}
    return [
        f"{listed(paper.titles[task] for task in tasks)}: {words} {_some(names)}"
        for (words, tasks), names in found.items()
    ]


def _alike(work: dict[str, _Work], theirs: dict[str, _Work], part: Callable[[_Work], str]) -> list[str]:
    return [
        task for task in work if work[task].size and task in theirs and part(work[task]) == part(theirs[task])
    ]


def _some(names: Sequence[str]) -> str:
    shown = [name or "the shipped solution" for name in dict.fromkeys(names)]
    more = len(shown) - MOST_NAMED
    return listed([*shown[:MOST_NAMED], f"{more} more"] if more > 0 else shown)


def _works(paper: Paper, marked: Marked, notebook: Notebook) -> dict[str, _Work]:
    places = hand_ins(notebook, paper.titles)
    everything = list(chain.from_iterable(tree.body for tree in notebook.trees()))
    places = {name: place._replace(before=everything) for name, place in paper.shipped().items()} | places
    return {
        name: _work(paper, name, places[name])
        for name in paper.shipped()
        if name in marked.outcomes and marked.outcomes[name].status is not Status.NOT_ATTEMPTED
    }


@cache
def _solution(paper: Paper) -> dict[str, _Work]:
    return {name: _work(paper, name, place) for name, place in paper.shipped(solved=True).items()}


def _work(paper: Paper, name: str, place: HandIn) -> _Work:
    trees = _definitions(paper, name, place)
    code = "\n".join(map(ast.unparse, trees))
    given = "\n".join(map(ast.unparse, _definitions(paper, name, paper.shipped()[name])))
    given_lines = set(map(str.strip, given.splitlines()))
    hinted = set(re.findall("`([^`]+)`", " ".join(paper.tasks[name].hints)))
    lines = [line for line in map(str.strip, code.splitlines()) if line not in given_lines]
    lines = [line for line in lines if not {line, line.rstrip(":"), line.removeprefix("return ")} & hinted]
    return _Work(code, _nameless(trees), len(re.findall(r"\w+|\S", "\n".join(lines))))


def _definitions(paper: Paper, name: str, place: HandIn) -> list[ast.stmt]:
    """Copies of the answer's functions and classes, leaving out those that answer other tasks."""
    others = {each.expression for task, each in paper.shipped().items() if task != name}
    needed = place.needs(others - {place.expression})
    trees = [copy.deepcopy(each) for each in needed if isinstance(each, ast.FunctionDef | ast.ClassDef)]
    for node in nodes_in(trees):
        body = getattr(node, "body", None)
        if isinstance(body, list):  # Docstrings go, and `...` left standing.
            body[:] = [s for s in body if not (isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant))]
    return list(trees)


def _nameless(trees: Sequence[ast.stmt]) -> str:
    """The code with its variables numbered in order of appearance. This changes the trees."""
    nodes = nodes_in(trees)
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    numbers: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.arg):
            node.arg = numbers.setdefault(node.arg, f"_{len(numbers)}")
        elif isinstance(node, ast.Name) and node.id in own:
            node.id = numbers.setdefault(node.id, f"_{len(numbers)}")
    return "\n".join(map(ast.unparse, trees))
