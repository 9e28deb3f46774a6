"""The stepper: an algorithm's steps on the board and as a diagram, to watch or to predict."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from gamekit.core.drawing.marks import target_cell
from gamekit.graphs.drawing.nodes_and_edges import target_node
from gamekit.graphs.drawing.step_picture import FINISHED, Drawable, StepDrawer, check_drawable
from gamekit.graphs.step import Step
from gamekit.graphs.stepping.predict import WrongGuess
from gamekit.graphs.stepping.walkthrough import Walkthrough, check_algorithm
from gamekit.graphs.words import Graph, Node
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.panel import Panel, as_text, show_if, wrapping_row

MILLISECONDS_PER_STEP = 1100


def stepper(
    algorithm: Callable[..., Any] | Iterable[Any],
    graph: Graph,
    /,
    *args: Any,
    board: Drawable | None = None,
    predict: bool = False,
    **options: Any,
) -> "Stepper":
    """Step through `algorithm(graph, *args, **options)`: one of gamekit.graphs, or a generator of your own.

    `board` is the garden or farm whose cells are the graph's nodes. With `predict`, you make each move.
    """
    check_algorithm(algorithm)
    check_drawable(graph, board)
    walk = Walkthrough.of(algorithm, graph, *args, **options)
    return Stepper(walk, board, predict, getattr(algorithm, "__name__", "steps"))


class Stepper(Panel):
    canvas: Canvas

    def __init__(self, walk: Walkthrough, board: Drawable | None, predict: bool, title: str) -> None:
        self._first = self._walk = walk
        self._title = title
        self._drawer = StepDrawer(walk.graph, walk.steps, board)
        self._drawer.draw(walk.step)  # A board that cannot be drawn should fail in the cell.
        self._drawing = False
        super().__init__()
        self.canvas = Canvas(self._click)
        self._restart = self._button("Start again", "fast-backward", self.restart)
        self._back = self._button("Back", "step-backward", self.back)
        self._forward = self._button("Forward", "step-forward", self.forward)
        # The browser keeps the time, so playing needs no thread.
        self._play = widgets.Play(interval=MILLISECONDS_PER_STEP, show_repeat=False)
        self._slider = widgets.IntSlider(readout=False, layout={"flex": "1 1 90px", "width": "auto"})
        self._counter = widgets.HTML(
            layout={"min_width": "110px", "margin": "2px 2px 2px auto", "padding": "0 0 0 10px"}
        )
        self._predict = widgets.Checkbox(bool(predict), description="Predict", indent=False)
        self._predict.layout.width = "84px"
        for control in (self._play, self._slider):
            control.observe(self._moved, "value")
        self._predict.observe(lambda _: self.go_to(self.index), "value")
        controls = self._restart, self._back, self._forward, self._play, self._slider, self._counter
        bar = wrapping_row(*controls, self._predict, max_width="960px")
        self.children = bar, self.canvas
        self.add_class("gk-stepper")
        self._show(walk)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._walk.steps

    @property
    def step(self) -> Step:
        return self._walk.step

    @property
    def index(self) -> int:
        return self._walk.index

    @property
    def problem(self) -> str:
        """Why the generator ended early, or "" if it finished."""
        return self._walk.problem

    @property
    def predict(self) -> bool:
        return bool(self._predict.value)

    @predict.setter
    def predict(self, on: bool) -> None:
        self._predict.value = bool(on)

    def go_to(self, index: int) -> None:
        """Show `steps[index]`; -1 is the last."""
        self._change(lambda walk: walk.go_to(index + len(walk.steps) if index < 0 else index))

    def forward(self) -> None:
        self._change(lambda walk: walk.go_to(walk.index + 1))

    def back(self) -> None:
        self._change(lambda walk: walk.undo() if self.predict else walk.go_to(walk.index - 1))

    def restart(self) -> None:
        """Go to the first step, and forget the choices made in predict mode."""
        self._change(lambda _: self._first)

    def guess(self, node: Node) -> None:
        """Act as if this node was clicked in predict mode."""
        self.predict = True
        self._change(lambda walk: walk.guess(node))

    def _click(self, target: str) -> None:
        if target == FINISHED:
            self._change(Walkthrough.claim_finished)
        else:
            self.guess(
                target_cell(target) if target.startswith("cell:") else target_node(self._walk.graph, target)
            )

    def _moved(self, change: dict[str, Any]) -> None:
        with self.canvas.lock:
            if not self._drawing:
                self.go_to(change["new"])

    def _change(self, move: Callable[[Walkthrough], Walkthrough]) -> None:
        with self.canvas.guarded():
            try:
                self._show(move(self._walk))
            except WrongGuess as reason:
                self.canvas.show(self.canvas.svg, self.canvas.prompt, str(reason))

    def _show(self, walk: Walkthrough) -> None:
        step = replace(walk.step, path=walk.path) if walk.path else walk.step
        question = walk.question if self.predict else ""
        picture = self._drawer.draw(step, question, walk.problem)
        self._walk = walk
        self._drawing = True
        try:
            self._update_controls(walk)
        finally:
            self._drawing = False
        self.canvas.show(picture.svg, f"{walk.verdict} {step.sentence}".strip())

    def _update_controls(self, walk: Walkthrough) -> None:
        last = len(walk.steps) - 1
        for control in (self._play, self._slider):
            control.max, control.value = last, walk.index
            show_if(control, not self.predict)
        if self.predict:
            self._play.playing = False
        self._back.disabled = walk.index == 0 and len(walk.path) <= 1
        self._forward.disabled = walk.index == last
        self._forward.description = "Show me" if self.predict else "Forward"
        # The number of steps to come would give away how many paths are left.
        self._counter.value = as_text(f"Step {walk.index + 1}" + ("" if self.predict else f" of {last + 1}"))

    def _button(self, words: str, icon: str, action: Callable[[], None]) -> widgets.Button:
        button = widgets.Button(description=words, icon=icon, layout={"width": "112px"})
        button.on_click(lambda _: action())
        return button

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        still = self._drawer.draw(self.step, problem=self.problem, caption=True)
        return super()._repr_mimebundle_(**options) | {"image/svg+xml": still.svg}

    def __repr__(self) -> str:
        problem = f". {self.problem}" if self.problem else ""
        return f"<Stepper: {self._title}, step {self.index + 1} of {len(self.steps)}{problem}>"
