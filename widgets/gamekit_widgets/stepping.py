"""The stepper: an algorithm's steps on the board and as a diagram, to watch or to predict."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from gamekit.core.answers import Drawable
from gamekit.core.checks import whole_number
from gamekit.core.drawing.marks import target_cell
from gamekit.core.errors import InputError, quoted
from gamekit.core.kept_work import Slot
from gamekit.graphs.drawing.nodes_and_edges import target_node
from gamekit.graphs.drawing.step_picture import FINISHED, StepDrawer, check_drawable
from gamekit.graphs.step import Step
from gamekit.graphs.stepping.predict import WrongGuess
from gamekit.graphs.stepping.walkthrough import Walkthrough, check_algorithm
from gamekit.graphs.words import Graph, Node, node_on
from gamekit_widgets.access import Access
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.panel import show_if, wrapping_row
from gamekit_widgets.work import ControlPanel

MILLISECONDS_PER_STEP = 1100
_MOST_MOVES = 20_000
_GO, _UNDO, _GUESS = "go", "undo", "guess"
Move = tuple[str, Any]
"""Go to an index, undo, guess a node, or say that the flow is finished."""


def stepper(
    algorithm: Callable[..., Any] | Iterable[Any],
    graph: Graph,
    /,
    *args: Any,
    board: Drawable | None = None,
    predict: bool = False,
    from_step: int = 0,
    **options: Any,
) -> "Stepper":
    """Return a widget that steps through `algorithm(graph, *args, **options)`.

    Args:
        algorithm: one of `gamekit.graphs`, or a generator function of your own.
        graph: a networkx graph.
        board: the garden or farm whose cells are the graph's nodes.
        predict: whether you make each move yourself. The notebook keeps the moves that you click.
        from_step: the index of the step to begin at, and to which Start again goes back.

    >>> import networkx as nx
    >>> from gamekit import graphs
    >>> search = stepper(graphs.breadth_first, nx.Graph(["AB", "BC"]), "A")
    >>> search.forward()
    >>> search.step.frontier
    ('B',)
    """
    check_algorithm(algorithm)
    check_drawable(graph, board)
    walk = Walkthrough.of(algorithm, graph, *args, **options)
    if from_step:
        walk = walk.starting_at(whole_number("from_step", from_step, 0, len(walk.steps) - 1))
    return Stepper(walk, board, predict, getattr(algorithm, "__name__", "steps"))


class Stepper(ControlPanel):
    """What `stepper` returns."""

    def __init__(self, walk: Walkthrough, board: Drawable | None, predict: bool, title: str) -> None:
        self._first = self._walk = walk
        self._title = title
        self._drawer = StepDrawer(walk.graph, walk.steps, board)
        self._restored = False
        self._moves: list[Move] = []
        super().__init__()
        self.canvas = Canvas(self._click, on_resize=lambda: self._show(self._walk))
        restart = self._button("Start again", self._reset, "fast-backward")
        self._back = self._button("Back", lambda: self._make(self._one_back()), "step-backward")
        self._forward = self._button("Forward", lambda: self._make((_GO, self.index + 1)), "step-forward")
        # The browser keeps the time, so playing needs no thread.
        self._play = widgets.Play(interval=MILLISECONDS_PER_STEP, show_repeat=False)
        self._slider = widgets.IntSlider(
            description="Step",
            readout=False,
            layout={"flex": "1 1 130px", "width": "auto"},
            style={"description_width": "initial"},
        )
        self._counter = widgets.HTML(
            layout={"min_width": "64px", "margin": "2px 2px 2px auto", "padding": "0 0 0 10px"}
        )
        self._predict = widgets.Checkbox(bool(predict), description="Predict", indent=False)
        self._predict.layout.width = "84px"
        for control in (self._play, self._slider):
            self._watch(control, lambda index: self._make((_GO, index)))
        self._watch(self._predict, lambda _: self._make((_GO, self.index)))
        controls = restart, self._back, self._forward, self._play, self._slider, self._counter
        bar = wrapping_row(*controls, self._predict, max_width="960px")
        self.children = bar, self.canvas, Access()
        self.add_class("gk-stepper")
        self.keep_in(Slot("stepper"))
        self._show(walk)
        self._restore()

    @property
    def steps(self) -> tuple[Step, ...]:
        """Every step of the run, those to come included."""
        return self._walk.steps

    @property
    def step(self) -> Step:
        """The step on show."""
        return self._walk.step

    @property
    def index(self) -> int:
        """The place of the step on show in `steps`."""
        return self._walk.index

    @property
    def guessed(self) -> frozenset[int]:
        """The indices of the steps so far that were reached by a right guess, and not by being shown."""
        return self._walk.guessed

    @property
    def problem(self) -> str:
        """Why the generator ended early, or "" if it finished."""
        return self._walk.problem

    @property
    def predict(self) -> bool:
        """Whether you make each move yourself. It can be set."""
        return bool(self._predict.value)

    @predict.setter
    def predict(self, on: bool) -> None:
        self._predict.value = bool(on)

    def go_to(self, index: int) -> None:
        """Show `steps[index]`; -1 is the last.

        In the cell that makes a stepper with `predict`, this is where the student starts, as `from_step`.
        """
        index = index + len(self.steps) if index < 0 else index
        if self.predict and self.kept.is_first_run and (self._restored or not self._moves):
            self._first = self._first.starting_at(index)
            self._reset()
            self._restore()
        else:
            self._from_code((_GO, index))

    def forward(self) -> None:
        """Show the next step."""
        self._from_code((_GO, self.index + 1))

    def back(self) -> None:
        """Show the step before, or in predict mode take back a guess."""
        self._from_code(self._one_back())

    def restart(self) -> None:
        """Go to the first step, and forget the choices made in predict mode."""
        if not self.kept.is_first_run:
            self._reset()
            self._keep()
        elif not self._restored:
            self._reset()

    def guess(self, node: Node) -> None:
        """Act as if this node was clicked in predict mode. For `kruskal` it may be an edge, as a pair."""
        self.predict = True
        self._from_code((_GUESS, node))

    def _one_back(self) -> Move:
        return (_UNDO, 0) if self.predict else (_GO, self.index - 1)

    def _click(self, target: str) -> None:
        if target == FINISHED:
            self._make((FINISHED, 0))
        else:
            graph, is_cell = self._walk.graph, target.startswith("cell:")
            node = node_on(graph, target_cell(target)) if is_cell else target_node(graph, target)
            self.predict = True
            self._make((_GUESS, node))
        self._keep()

    def _from_code(self, move: Move) -> None:
        # The moves that were brought back begin with those that this cell makes.
        if not (self._restored and self.kept.is_first_run):
            self._make(move)

    def _make(self, move: Move) -> None:
        with self.canvas.guarded():
            try:
                walk = _after(self._walk, move)
            except WrongGuess as reason:
                self.canvas.show(None, self.canvas.prompt, str(reason))
                return
            if (walk.index, walk.path) != (self.index, self._walk.path):
                self._moves.append(move)
            self._show(walk)

    def _reset(self) -> None:
        with self.canvas.guarded():
            self._moves, self._restored = [], False
            self._show(self._first)

    def _start_text(self) -> str:
        graph = self._first.graph
        edges = [edge if graph.is_directed() else sorted(map(repr, edge)) for edge in graph.edges()]
        return repr((self._title, self._first.start, sorted(map(repr, graph)), sorted(map(repr, edges))))

    def _steps_text(self) -> str:
        """Tells runs on one graph apart that differ in their weights or arguments."""
        return "\n".join(step.sentence for step in self._first.steps)

    def _keep(self) -> None:
        """Merely watching is no work, so nothing is kept until there is a guess."""
        moves = [[kind, repr(detail) if kind == _GUESS else detail] for kind, detail in self._moves]
        has_guess = any(kind in (_GUESS, FINISHED) for kind, _ in moves)
        self.keep(self._start_text(), moves if has_guess else None, self._steps_text())

    def _guessable(self) -> list[Any]:
        graph = self._first.graph
        return [*graph.edges(), *((v, u) for u, v in graph.edges()), *graph]

    def _words(self) -> list[str]:
        return list(map(_in_words, self._moves))

    def _take(self, words: Sequence[str]) -> None:
        guesses = [(_GUESS, each) for each in self._guessable()]
        known = {_in_words(move): move for move in [(_UNDO, 0), (FINISHED, 0), *guesses]}
        walk, moves = self._first, []
        for number, word in enumerate(words, 1):
            step = re.fullmatch(r"<step ([0-9]{1,9})>", word)
            move = (_GO, int(step[1]) - 1) if step else known.get(word)
            if move is None:
                raise InputError(f"move {number}, {quoted(word)}, is no node of this graph.")
            try:
                walk = _after(walk, move)
            except WrongGuess as reason:
                raise InputError(f"move {number}, {quoted(word)}, is wrong. {reason}") from None
            moves.append(move)
        self._show_moves(moves, walk)

    def _show_moves(self, moves: list[Move], walk: Walkthrough) -> None:
        self._moves, self._restored = moves, True
        with self._quietly():
            self.predict = True
        self._show(walk)

    def _restore(self) -> None:
        """Make the kept moves again, as far as they are right."""
        walk, nodes = self._first, {repr(each): each for each in self._guessable()}
        with suppress(ValueError, LookupError, TypeError):  # a notebook can be edited by hand
            kept = self.kept.load(self._start_text(), self._steps_text()) or []
            for kind, detail in kept[:_MOST_MOVES]:
                move = kind, nodes[detail] if kind == _GUESS else int(detail)
                walk = _after(walk, move)
                self._moves.append(move)
        if self._moves:
            self._show_moves(self._moves, walk)

    def _show(self, walk: Walkthrough) -> None:
        step = replace(walk.step, path=walk.path) if walk.path else walk.step
        question = walk.question if self.predict else ""
        picture = self._drawer.draw(step, question, walk.problem, width=self.canvas.width)
        self._walk = walk
        with self._quietly():
            self._update_controls(walk)
        # The sentence of a step that the student never saw would read as an instruction.
        taking_over = question and 0 < walk.start == walk.index
        sentence = "The first moves have been made. Go on from here." if taking_over else step.sentence
        self.canvas.show(picture.svg, f"{walk.verdict} {sentence}".strip())

    def _update_controls(self, walk: Walkthrough) -> None:
        last = len(walk.steps) - 1
        for control in (self._play, self._slider):
            control.max, control.value = last, walk.index
            show_if(control, not self.predict)
        if self.predict or walk.index == last:
            self._play.playing = self._play._playing = False  # The second is its name in ipywidgets 7.
        self._back.disabled = walk.index == (walk.start if self.predict else 0) and len(walk.path) <= 1
        self._forward.disabled = walk.index == last
        self._forward.description = "Show me" if self.predict else "Forward"
        # The number of steps to come would give away how many paths are left.
        self._counter.value = f"Step {walk.index + 1}" if self.predict else f"{walk.index + 1} of {last + 1}"

    def _still(self) -> str:
        return self._drawer.draw(self.step, problem=self.problem, caption=True).svg

    def __repr__(self) -> str:
        problem = f". {self.problem}" if self.problem else ""
        return f"<Stepper: {self._title}, step {self.index + 1} of {len(self.steps)}{problem}>"


def _in_words(move: Move) -> str:
    """A move as it is typed: a node or an edge, or else what a button did, in angle brackets."""
    kind, detail = move
    if kind == _GUESS:
        return str(detail)
    return f"<step {detail + 1}>" if kind == _GO else f"<{kind}>"


def _after(walk: Walkthrough, move: Move) -> Walkthrough:
    kind, detail = move
    if kind == _GUESS:
        return walk.guess(detail)
    if kind == _GO:
        return walk.go_to(detail)
    return walk.undo() if kind == _UNDO else walk.claim_finished()
