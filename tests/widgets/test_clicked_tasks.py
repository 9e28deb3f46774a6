"""Every task of a shipped lesson that is answered by clicks survives a restart, and earns its mark."""

import ast
import json
import re
from functools import cache
from pathlib import Path

import pytest

from gamekit.classroom import grade
from gamekit.classroom.marking.papers import lesson_files
from tests.support.kept_work import Notebook
from tests.widgets.test_editors import control

RELEASED = json.loads((Path(__file__).parents[1] / "samples/clicked-work-2.json").read_bytes())
"""What format version 2 wrote into each widget's cell for the clicks below. It kept none in lesson 17."""

# A board gets actions, a stepper nodes, a garden editor cells, and a farm editor its Position line.
CLICKS = {
    (1, "first_turn"): "take orange pavilion with free; noble 4,3",
    (1, "detour"): "take violet pavilion with violet+turquoise; noble 6,6",
    (1, "bridge"): "take white vine with vine; gardener 2,2; noble 5,3",
    (1, "last_turn"): "take grey stairway with free; noble 6,6",
    (1, "overlay"): "take grey stairway with grey+orange; gardener 5,5; noble 3,5",
    (2, "one_tile"): "5,4",
    (3, "opening"): "3,3; 3,4; 6,5",
    (4, "ladder"): "take white labyrinth with white+grey; noble 4,8; take white pavilion with white+orange; "
    "noble 5,8; take orange labyrinth with grey+orange; noble 6,8",
    (5, "first_harvest"): "harvest 1,2; harvest 1,3; harvest 2,2; harvest 2,3; finish",
    (5, "first_year"): "pick Rice; build; at 2,1; pick Hogs; build; at 2,2; pick Shed; build; at 1,3; "
    "keep Hoe; equip 2,1; pick Plums; tower; at 2,3; pick Peaches; build; at 2,4; pick Rice; market 1; "
    "harvest 2,1; take 1,1; take 1,1; harvest 2,2; harvest 2,4; finish",
    (5, "equipment"): "build; at 1,3; keep Bell; set aside; pick Hogs; build; at 2,2; attach Bell; "
    "harvest 1,2; harvest 2,2; finish",
    (6, "bridge"): "T3 S0 Rice / S0 S0 S0",
    (6, "corner"): "S0 S0 S0 / T3 . S0 / . Rice S0",
    (6, "two_towers"): "Oats Oats Oats Oats Oats / . T3 . S0 T3 / . . . Oats .",
    (7, "by_hand"): "harvest 1,3; take 1,5; take 1,5; harvest 1,1; finish",
    (7, "reroute"): "(1, 8); (1, 6); (1, 5); (1, 3); (1, 2); (1, 1); sink",
    (8, "alternate"): "harvest 1,1; harvest 2,2; harvest 1,5; harvest 2,4; finish",
    (14, "cheap_route"): "2,4; 5,4; 5,5; 6,6",
    (14, "be_dijkstra"): "A; B; D; C; F; E",
    (15, "weak_spot"): "3,4",
    (15, "be_kruskal"): "B; C; D; E; F",
    (16, "by_hand"): "harvest 3,5; take 3,4; harvest 2,5; take 1,4; harvest 2,4; take 1,3; harvest 2,2; "
    "take 2,1; finish",
    (16, "make_room"): "(3, 5); (3, 3); (1, 4); (3, 2); (3, 1)",
    (17, "first_game"): "(1, 5); (4, 3); (2, 4); (3, 3); (5, 2)",
    (19, "be_bellman_ford"): "Flour; Eggs; Bread; Flour; Cake; Cake; Bread; Cake",
    (20, "be_the_search"): "Well; Oats; Donkey; Oats; Plums; Plums; Donkey; Hogs; Fair; Fair; Hogs; Hens; "
    "Fair; Hens; Oats; Plums; Well",
}


def click(widget, clicks):
    for each in clicks.split("; "):
        if hasattr(widget, "match"):
            if each in map(str, widget.match.state.legal_actions()):  # The board plays what is forced.
                widget.canvas.click(f"play:{each}")
        elif hasattr(widget, "steps"):
            widget.canvas.click(f"node:{list(map(str, widget._walk.graph)).index(each)}")
        elif hasattr(widget, "garden"):
            widget.canvas.click(f"cell:{each}")
        else:
            control(widget, "Position").value = each
        assert not widget.canvas.message


def code_cells(notebook):
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


@cache
def sources(number):
    return ["".join(cell["source"]) for cell in code_cells(json.loads(lesson_files()[number].read_bytes()))]


def clicked_tasks(number):
    """For each task whose check is handed a widget: the index of the widget's cell, its name, the check."""
    widgets, tasks = {}, {}
    for index, source in enumerate(sources(number)):
        for name in re.findall(r"^(\w+) = (?:play|edit_garden|edit_farm|stepper)\(", source, re.MULTILINE):
            widgets[name] = index
        for check in re.finditer(r"lesson\.(\w+)\.check\((\w+).*\)", source):
            if check[2] in widgets:
                tasks[check[1]] = widgets[check[2]], check[2], check[0]
    return tasks


def run_widget_cell(notebook, number, task, pasted=""):
    """In a new kernel, run the lesson's imports and assignments that the cell needs, and then the cell."""
    index, name, _ = clicked_tasks(number)[task]
    needed, cell = [], ast.parse(sources(number)[index])
    wanted = {node.id for node in ast.walk(cell) if isinstance(node, ast.Name)} - {name}
    for statement in reversed(ast.parse("\n".join(sources(number)[:index])).body):
        names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        is_wanted = isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) in wanted
        if is_wanted or isinstance(statement, ast.Import | ast.ImportFrom):
            needed.insert(0, ast.unparse(statement))
            wanted |= names
    variables = {}
    notebook.restart()
    exec("\n".join(needed), variables)
    source = f"{sources(number)[index]}\n{pasted}"
    notebook.execute(task, lambda: exec(source, variables) or variables[name]).find_name(variables)
    return variables


def passes(notebook, number, task, pasted=""):
    return eval(clicked_tasks(number)[task][2], run_widget_cell(notebook, number, task, pasted)).passed


def clicked(monkeypatch, number, task):
    notebook = Notebook(monkeypatch)
    assert not passes(notebook, number, task)
    click(notebook.shown[task], CLICKS[number, task])
    return notebook


def test_every_clicked_task_is_listed():
    found = {(number, task) for number in lesson_files() for task in clicked_tasks(number)}
    assert found == set(CLICKS)


@pytest.mark.parametrize(("number", "task"), CLICKS)
def test_the_clicks_survive_a_restart_and_so_does_their_typed_form(monkeypatch, number, task):
    notebook = clicked(monkeypatch, number, task)
    line = notebook.shown[task].note.line
    assert passes(notebook, number, task)
    notebook.metadata.clear()
    assert passes(notebook, number, task, pasted=line)
    assert notebook.shown[task].note.is_kept


@pytest.mark.parametrize("key", RELEASED)
def test_what_version_2_kept_still_passes(monkeypatch, key):
    number, task = key.split()
    notebook = Notebook(monkeypatch)
    notebook.metadata[task] = RELEASED[key]
    assert passes(notebook, int(number), task)


@pytest.mark.slow
def test_clicks_and_typed_lines_earn_their_marks(monkeypatch, tmp_path):
    (tmp_path / "able").mkdir()
    for number in {number for number, _ in CLICKS}:
        saved = json.loads(lesson_files()[number].read_bytes())
        for task, (index, _, _) in clicked_tasks(number).items():
            cell, notebook = code_cells(saved)[index], clicked(monkeypatch, number, task)
            if list(CLICKS).index((number, task)) % 2:
                cell["source"] += ["\n", notebook.shown[task].note.line]
            else:
                cell["metadata"]["gamekit"] = notebook.metadata[task]
        (tmp_path / "able" / lesson_files()[number].name).write_text(json.dumps(saved), encoding="utf-8")
    marks = {row.assignment: row.passed for row in grade(tmp_path).rows}
    assert marks == {f"lesson {number}": len(clicked_tasks(number)) for number, _ in CLICKS}
