"""Notebooks as students hand them in."""

import json

from nbformat.v4 import new_code_cell

from gamekit.classroom.exchange.sorting import sort_out
from gamekit.classroom.marking.papers import lesson_files
from gamekit.classroom.marking.submissions import find_submissions

SECOND = "02-gardens-are-graphs.ipynb"
OWN_WORK = {
    "lesson.pieces.answer(...)": "lesson.pieces.answer(4)",
    "lesson.last_found.answer(...)": "lesson.last_found.answer(6)",
    "lesson.searches.answer(...)": "lesson.searches.answer(1)",
    "lesson.graph.check(": """
def build_graph(garden):
    graph, tiles = nx.Graph(), garden.occupied()
    graph.add_nodes_from(tiles)
    graph.add_edges_from((a, b) for a in tiles for b in [(a[0] + 1, a[1]), (a[0], a[1] + 1)] if b in tiles)
    return graph

lesson.graph.check(build_graph)""",
    "lesson.distances.check(": """
def distances(garden, start):
    graph, steps, order = garden.graph(), {start: 0}, [start]
    for tile in order:
        new = [other for other in graph[tile] if other not in steps]
        steps.update(dict.fromkeys(new, steps[tile] + 1))
        order += new
    return steps

lesson.distances.check(distances)""",
    "lesson.route.check(": """
def route(garden, start, goal):
    graph, left, way = garden.graph(), distances(garden, goal), [start]
    for remaining in reversed(range(left[start])):
        way.append(next(tile for tile in graph[way[-1]] if left[tile] == remaining))
    return way

lesson.route.check(route)""",
    "lesson.moves.check(": """
def noble_moves(garden):
    free = [tile for tile in distances(garden, (1, 1)) if garden.kind(tile) != "G"]
    return {tile for tile in free if garden.noble_row(tile[1]) < tile[0]}

lesson.moves.check(noble_moves)""",
}
"""Right answers to seven of the eight tasks of lesson 2, by a part of the cell that each replaces."""


def lesson(number, cells=(), *, solved=False):
    """The text of a lesson. Each key of `cells` is a part of a cell, and its value what takes its place."""
    path = lesson_files()[number]
    saved = json.loads((path.parent / "solutions" / path.name if solved else path).read_bytes())
    code = [cell for cell in saved["cells"] if cell["cell_type"] == "code"]
    for part, source in dict(cells).items():
        cell = next(cell for cell in code if part in "".join(cell["source"]))
        cell["source"] = source("".join(cell["source"])) if callable(source) else source
    return json.dumps(saved)


def own_work(cells=()):
    """Lesson 2 with `OWN_WORK`, and then with these changes."""
    changed = dict(OWN_WORK)
    for part, source in dict(cells).items():
        changed[part] = source(changed[part]) if callable(source) and part in changed else source
    return lesson(2, changed)


def notebook(*cells):
    return json.dumps({"cells": list(map(new_code_cell, cells)), "metadata": {}, "nbformat": 4})


def handed_in(folder, files):
    """Write the texts under these paths into the folder, and return it."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


OWN_LESSON = """\
# %% [markdown]
# # Sums

# %%
from gamekit.course import Exercise, Question, shapes

SECRET = [(977,), (1013,)]
SECRET.append((4099,))


def model(n):
    return n * (n + 1) // 2


triangle = Exercise(
    "Add up",
    cases=lambda rng: [(1,), (4,), *SECRET],
    expected=model,
    returns=shapes.NUMBER,
    hints=("Use `range`.",),
    points=3,
)
gauss = Question("Up to 100", right=5050, explanation="Fifty pairs.")


# %%
def add_up(n):
    # <solution>
    return sum(range(n + 1))
    # </solution>


triangle.check(add_up)

# %%
gauss.answer(5050)

# %% tags=["solved-only"]
assert model(3) == 6
"""
"""A teacher's lesson, as a script."""


def filled(text, answers):
    """A notebook in which each key of `answers` is replaced by its value."""
    saved = json.loads(text)
    for cell in saved["cells"]:
        cell["source"] = "".join(cell["source"])
        for blank, answer in answers.items():
            cell["source"] = cell["source"].replace(blank, answer)
    return json.dumps(saved).encode()


def submissions_in(folder, record=(), lessons=()):
    """What `grade` finds in a folder. Its sorted copy comes to lie beside it."""
    work = folder.with_name("sorted")
    people = sort_out(folder, work, record, None).people.values()
    return find_submissions(work, [each.student for each in people], lessons)
