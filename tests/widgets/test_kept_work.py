"""Clicked work, with a stand-in for the notebook and the kernel. tests/browser has the real ones."""

import re
import sys
from random import Random
from types import SimpleNamespace

import networkx as nx
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from gamekit import InputError, graphs, sanssouci
from gamekit.classroom.sheets.sheet import Sheet
from gamekit.core import kept_work
from gamekit.course import lesson07, lesson17
from gamekit_widgets import edit_farm, edit_garden, pick, play, stepper
from tests.support.kept_work import Notebook
from tests.widgets.test_editors import control


def chain():
    shown = stepper(
        graphs.augmenting_paths, lesson07.CHAIN.water_network(), first=lesson07.NEAREST_FIRST, predict=True
    )
    shown.go_to(4)
    return shown


def farm():
    editor = edit_farm("T3 S0")
    editor.tool = "Silo"
    return editor


CELLS = {
    "garden": lambda: edit_garden("###/..."),
    "twin": lambda: edit_garden("###/..."),
    "farm": farm,
    "search": lambda: stepper(graphs.breadth_first, nx.cycle_graph(4), 0, predict=True),
    "chain": chain,
}


def work_in(widget):
    if hasattr(widget, "text"):
        return widget.text
    # Steps that were only watched are no work.
    return (widget.index, widget.guessed, widget.canvas.svg) if widget.kept.entry else None


class Student(RuleBasedStateMachine):
    cells = st.sampled_from(list(CELLS))

    def __init__(self):
        super().__init__()
        self.notebook = Notebook(pytest.MonkeyPatch(), CELLS)
        self.start = {cell: work_in(self.notebook.execute(cell)) for cell in CELLS}
        self.work, self.marked = dict(self.start), {}

    def teardown(self):
        for widget in self.notebook.shown.values():
            widget.close()
        self.notebook.patch.undo()

    @rule(cell=cells, numbers=st.lists(st.integers(0, 11), min_size=1, max_size=4))
    def click(self, cell, numbers):
        widget = self.notebook.shown[cell]
        for number in numbers:
            targets = [part.partition('"')[0] for part in widget.canvas.svg.split('data-target="')[1:]]
            if targets:
                widget.canvas.click(targets[number % len(targets)])
        self.work[cell] = work_in(widget)

    @rule(cell=cells, name=st.sampled_from(["Undo", "Redo", "Clear", "Back", "Show me"]))
    def press(self, cell, name):
        if button := control(self.notebook.shown[cell], name):
            button.click()
            self.work[cell] = work_in(self.notebook.shown[cell])

    @rule(cell=cells)
    def start_again(self, cell):
        control(self.notebook.shown[cell], "Start again").click()
        self.work[cell] = self.start[cell]
        assert not self.notebook.metadata.get(cell)

    @rule(cell=cells)
    def run_again(self, cell):
        self.notebook.execute(cell)

    @rule()
    def restart(self):
        self.notebook.restart()
        for cell in CELLS:
            self.notebook.execute(cell)

    @rule()
    def mark_elsewhere(self):
        """Making a widget is what takes time, so a cell is marked again only if something is new in it."""
        now = {cell: (repr(self.notebook.metadata.get(cell)), self.work[cell]) for cell in CELLS}
        changed, self.marked = [cell for cell in CELLS if now[cell] != self.marked.get(cell)], now
        with pytest.MonkeyPatch.context() as patch:
            teacher = Notebook(patch, CELLS)
            kept_work.use_notebook(self.notebook.saved())
            for cell in changed:
                assert work_in(teacher.execute(cell, front_end=False)) == self.work[cell]
                teacher.shown[cell].close()

    @invariant()
    def nothing_is_lost(self):
        assert {cell: work_in(widget) for cell, widget in self.notebook.shown.items()} == self.work


def test_no_mix_of_clicks_reruns_and_restarts_loses_work():
    Student.TestCase.settings = settings(max_examples=6, stateful_step_count=14)
    Student.TestCase().runTest()


@pytest.mark.slow
def test_no_long_mix_loses_work():
    Student.TestCase.settings = settings(max_examples=30, stateful_step_count=30)
    Student.TestCase().runTest()


@pytest.fixture
def notebook(monkeypatch):
    return Notebook(monkeypatch, CELLS)


def puzzle(garden):
    return play(sanssouci.practice(sanssouci.Garden.from_text(garden), ["free", "vine"]))


def weighted(cost):
    graph = nx.Graph([(0, 1, {"weight": 2}), (0, 2, {"weight": cost})])
    return stepper(graphs.dijkstra, graph, 0, predict=True)


PLOT = "/".join(["#" * 9, *["." * 9] * 5])


@pytest.mark.parametrize(
    ("meant", "typo"),
    [
        (lambda: edit_garden("###/..."), lambda: edit_garden("##/..")),
        (lambda: puzzle(PLOT), lambda: puzzle(PLOT[:-1] + "G")),
        (lambda: weighted(1), lambda: weighted(3)),
    ],
    ids=["editor", "board", "stepper"],
)
def test_work_comes_back_with_its_start_whatever_was_clicked_on_another(notebook, meant, typo):
    def click(widget, *choices):
        for choice in choices:
            legal = re.findall('data-target="([^"]*)" data-legal', widget.canvas.svg)
            if hasattr(widget, "match"):
                legal = [f"play:{action}" for action in widget.match.state.legal_actions()]
            for name in ["node:0", "node:1", "node:2"] if hasattr(widget, "steps") else [legal[choice]]:
                widget.canvas.click(name)
        return widget.canvas.svg

    start = notebook.execute("cell", meant).canvas.svg
    work = click(notebook.shown["cell"], -1)
    other = notebook.execute("cell", typo)
    control(other, "Start again").click()
    other_work = click(other, -2)
    notebook.restart()
    assert notebook.execute("cell", meant).canvas.svg == work != start
    control(notebook.shown["cell"], "Start again").click()
    notebook.restart()
    assert notebook.execute("cell", meant).canvas.svg == start
    assert notebook.execute("cell", typo).canvas.svg == other_work


def test_a_state_of_a_one_class_game_is_played_from_and_kept_also_after_new_game(notebook):
    assert play(lesson17.ENDGAME).match.state == lesson17.ENDGAME
    notebook.cells = {"hex": lambda: play(lesson17.START, ["human", lesson17.novice])}
    board = notebook.execute("hex")
    board.canvas.click("play:(1, 1)")
    board.canvas.press("new_game")
    board.canvas.click("play:(3, 3)")
    notebook.restart()
    assert notebook.execute("hex").match.actions == board.match.actions


def test_a_position_that_the_cell_sets_is_the_start(notebook):
    def make():
        editor = edit_garden()
        editor.text = "###/..."
        return editor

    notebook.execute("garden", make).canvas.click("cell:2,1")
    editor = notebook.execute("garden", make)
    assert editor.text == "###/#.."
    editor.start_again()
    assert editor.text == "###/..."


def test_what_a_later_cell_does_is_not_kept(notebook):
    notebook.execute("garden").text = "###/###"
    notebook.execute("search").guess(0)
    assert not notebook.metadata


def test_the_chain_remembers_which_path_was_found_by_hand(notebook):
    shown = notebook.execute("chain")
    assert shown.canvas.prompt == "The first moves have been made. Go on from here."
    for target in ["cell:1,8", "cell:1,6", "cell:1,5", "cell:1,3", "cell:1,2", "cell:1,1"]:
        shown.canvas.click(target)
    shown.canvas.click(f"node:{list(lesson07.CHAIN.water_network()).index('sink')}")
    notebook.restart()
    shown = notebook.execute("chain")
    assert (shown.step.flow.value, shown.guessed) == (6, {6})
    for name, index in [("Back", 4), ("Back", 4), ("Show me", 5), ("Show me", 6)]:
        control(shown, name).click()
        assert (shown.index, shown.guessed) == (index, set())
    control(shown, "Start again").click()
    assert shown.index == 4


@pytest.mark.parametrize("junk", [7, "x", [[]], [["guess", []]], [["go", "x"]], {"text": 3}, {"text": "?"}])
@pytest.mark.parametrize(
    ("cell", "target"), [("garden", "cell:2,1"), ("farm", "cell:2,1"), ("search", "node:0")]
)
def test_damaged_work_leaves_the_start(notebook, junk, cell, target):
    start = notebook.execute(cell).canvas.svg
    notebook.shown[cell].canvas.click(target)
    next(iter(notebook.metadata[cell].values()))["work"] = junk
    notebook.restart()
    assert notebook.execute(cell).canvas.svg == start


def named(widget):
    widget.find_name({"_": widget, "mine": widget})
    return widget


def test_work_counts_as_kept_only_once_the_front_end_says_so(notebook):
    editor = named(notebook.execute("garden"))
    assert editor.note.is_kept
    editor.canvas.click("cell:2,1")
    assert (editor.note.is_kept, editor.note.line) == (False, 'mine.enter("###/#..")')
    assert "not saved" in editor.canvas.recovery
    notebook.save()
    assert (editor.note.is_kept, editor.note.line) == (True, "")
    editor.start_again()
    assert not editor.note.is_kept


def test_work_that_only_the_kernel_remembers_is_not_kept_until_it_is_typed(monkeypatch):
    notebook = Notebook(monkeypatch, CELLS, writes=False)
    notebook.execute("garden").canvas.click("cell:2,1")
    assert named(notebook.execute("garden")).note.line == 'mine.enter("###/#..")'
    editor = named(notebook.execute("garden", lambda: CELLS["garden"]().enter("###/#..")))
    assert editor.note.is_kept
    editor.start_again()
    assert editor.note.line == 'mine.enter("###/...")'


def test_the_newer_of_a_typed_line_and_clicks_wins(notebook):
    notebook.execute("garden").canvas.click("cell:2,1")
    notebook.cells = {"garden": lambda: edit_garden("###/...").enter("###/.#.")}
    editor = notebook.execute("garden")
    assert editor.text == "###/.#."
    editor.canvas.click("cell:2,3")
    notebook.restart()
    assert notebook.execute("garden").text == "###/.##"


def test_a_typed_run_tells_what_was_shown_from_what_was_guessed(notebook):
    search = named(notebook.execute("search"))
    search.canvas.click("node:0")
    for name in ("Show me", "Show me", "Back"):
        control(search, name).click()
    typed = eval(search.note.line, {"mine": CELLS["search"]()})
    assert (typed.index, typed.guessed) == (search.index, search.guessed) == (2, {1})


def test_a_sheets_picture_has_a_typed_form(notebook):
    problem = next(each for each in Sheet.draw(2, "ann", Random(1)).questions.values() if each.clicks)
    picker = named(notebook.execute("sheet", lambda: pick(problem)))
    picker.canvas.click(re.findall('data-target="([^"]*)" data-legal', picker.canvas.svg)[0])
    assert eval(picker.note.line, {"mine": pick(problem)}).chosen == picker.chosen != []
    with pytest.raises(InputError, match="no 'nowhere' to click"):
        picker.enter("nowhere")


@pytest.mark.parametrize(
    ("cell", "work", "cause"),
    [
        ("search", ["0", "2"], "move 2, '2', is wrong"),
        ("search", ["Z"], "no node"),
        ("search", [0], "each part"),
        ("garden", [], "Position line"),
    ],
)
def test_a_typed_line_that_is_wrong_is_refused_and_changes_nothing(notebook, cell, work, cause):
    widget = notebook.execute(cell)
    before = widget.canvas.svg
    with pytest.raises(InputError, match=cause):
        widget.enter(*work)
    assert widget.canvas.svg == before


def test_a_panel_switches_on_colabs_widget_manager(monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="manager.js")
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    _, metadata = edit_garden()._repr_mimebundle_()
    assert list(metadata.values()) == [{"colab": {"custom_widget_manager": {"url": "manager.js"}}}]


def test_a_notebook_that_cannot_be_read_is_named(notebook, tmp_path):
    with pytest.raises(InputError, match=r"missing\.ipynb"):
        kept_work.use_notebook(tmp_path / "missing.ipynb")
