"""The shell of the position editors: tools, an analysis redrawn live, undo, and a line of text to share."""

import json
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

import ipywidgets as widgets

from gamekit.core.answers import Answer, Remark, unbroken
from gamekit.core.cells import Cell
from gamekit.core.drawing.marks import target_cell
from gamekit.core.editing import ASK, Sketch
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.kept_work import Slot
from gamekit_widgets.access import Access
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.markup import html
from gamekit_widgets.panel import show_if, wrapping_row
from gamekit_widgets.work import ControlPanel

S = TypeVar("S", bound=Sketch)

_UNDO_DEPTH = 500


class Editor(ControlPanel, Generic[S]):
    """Edits a `Sketch` by clicks. `position`, `text`, `tool` and `analysis` can be set from code too.

    The notebook keeps what is done by hand, and a new run of the cell goes on from there.
    """

    def __init__(self, sketch: S, analysis: str) -> None:
        analyses = list(sketch.analyses())
        analysis = _one_of("analysis", analysis, analyses)
        self.sketch = self._start = sketch
        self.answer: Answer
        """The analysis that is on show."""
        self._past: deque[S] = deque(maxlen=_UNDO_DEPTH)
        self._future: list[S] = []
        self._shifts: deque[tuple[int, Cell]] = deque(maxlen=_UNDO_DEPTH)
        """For recent revisions of the drawing, how the cells were numbered."""
        self.canvas = Canvas(self._clicked, on_resize=self._draw, queue=True)
        self.canvas.layout.flex = "3 1 560px"
        self._tool = widgets.ToggleButtons(options=list(sketch.tools()), style={"button_width": "auto"})
        self._choice = widgets.Dropdown(**_field("Place"))
        self._analysis = widgets.Dropdown(options=analyses, value=analysis, **_field("Show"))
        self._numbers = {}
        for name in sketch.numbers():
            self._numbers[name] = widgets.BoundedIntText(**_field(name, f"{80 + 7 * len(name)}px"))
            self._watch(self._numbers[name], partial(self._number_typed, name))
        self._text = widgets.Text(continuous_update=False, **_field("Position", "100%"))
        self._details = widgets.HTML(layout={"flex": "1 1 240px", "margin": "4px 0 0 4px"})
        self._undo, self._redo = self._button("Undo", self.undo), self._button("Redo", self.redo)
        clear = self._button("Clear", lambda: self._edit(self.sketch.cleared()))
        self._again = self._button("Start again", self.start_again)
        self._room = self._button("More room", self._make_room)
        show_if(self._room, sketch.has_rim)
        buttons = self._undo, self._redo, self._again, clear, self._room
        super().__init__(
            [
                wrapping_row(self._tool, self._choice),
                wrapping_row(self._analysis, *self._numbers.values(), *buttons),
                wrapping_row(self.canvas, self._details),
                widgets.HBox([self._text], layout={"max_width": "960px"}),
                Access(),
            ]
        )
        self.add_class("gk-editor")
        self.keep_in(Slot("editor"))
        self._analysis_chosen()
        self._restore()
        self._watch(self._tool, lambda _: self._tool_chosen())
        self._watch(self._choice, lambda _: self._make_room())
        self._watch(self._analysis, lambda _: self._analysis_chosen())
        self._watch(self._text, lambda text: self._by_hand(self.sketch.with_position(text)))

    @property
    def position(self) -> Any:
        """The garden or farm as it stands now."""
        return self.sketch.position

    @position.setter
    def position(self, position: Any) -> None:
        with self.canvas.lock:
            self._edit(self.sketch.with_position(position))
            if self.kept.is_first_run:  # the cell is still setting up what the student starts from
                self._start = self.sketch
                self._show(self.sketch)
                self._restore()

    @property
    def text(self) -> str:
        """The position as one line to share."""
        return self.sketch.text

    @text.setter
    def text(self, text: str) -> None:
        self.position = text

    @property
    def tool(self) -> str:
        """The name of the tool that a click uses."""
        return str(self._tool.value)

    @tool.setter
    def tool(self, name: str) -> None:
        self._tool.value = _one_of("tool", name, self._tool.options)

    @property
    def analysis(self) -> str:
        """The name of the analysis on show."""
        return str(self._analysis.value)

    @analysis.setter
    def analysis(self, name: str) -> None:
        self._analysis.value = _one_of("analysis", name, self._analysis.options)

    def start_again(self) -> None:
        """Go back to the position that the cell began with. Undo takes this back."""
        self._by_hand(self._start)

    def undo(self) -> None:
        """Take back the last edit."""
        with self.canvas.lock:
            if self._past:
                self._future.append(self.sketch)
                self._show(self._past.pop())

    def redo(self) -> None:
        """Make again the edit that was last taken back."""
        with self.canvas.lock:
            if self._future:
                self._past.append(self.sketch)
                self._show(self._future.pop())

    def _clicked(self, target: str) -> None:
        # Building on the rim renumbers a farm, and this click may have been made before that was drawn.
        row, column = target_cell(target)
        then = now = self.sketch.shift
        for revision, shift in self._shifts:
            if revision <= self.canvas.clicked_on:
                then = shift
        cell = row + now[0] - then[0], column + now[1] - then[1]
        self._by_hand(self.sketch.use(self.tool, cell, self._choice.value or ""))

    def _by_hand(self, sketch: S) -> None:
        self._edit(sketch)
        self._keep()

    def _keep(self) -> None:
        work = None if self.sketch == self._start else self.sketch.record()
        self.keep(json.dumps(self._start.record()), work)

    def _words(self) -> list[str]:
        return [self.text]

    def _take(self, words: Sequence[str]) -> None:
        if len(words) != 1:
            raise InputError("an editor takes one text in quotes: its Position line.")
        self._edit(self.sketch.with_position(words[0]))

    def _restore(self) -> None:
        work = self.kept.load(json.dumps(self._start.record()))
        if work:
            with suppress(ValueError, LookupError, TypeError):  # a notebook can be edited by hand
                self._edit(self._start.with_record(work))

    def _make_room(self) -> None:
        """Add free cells around a farm. This moves the picture, so a click on the picture never does it."""
        self.sketch = self.sketch.with_room()
        self._draw()

    def _number_typed(self, name: str, value: int) -> None:
        self._by_hand(self.sketch.with_number(name, value))

    def _tool_chosen(self) -> None:
        self.analysis = self.sketch.tools()[self.tool].shown_by or self.analysis
        self._make_room()

    def _analysis_chosen(self) -> None:
        self._show(self.sketch)
        if self.sketch.wants_cell(self.analysis):
            self.tool = ASK
            self._draw()

    def _edit(self, sketch: S) -> None:
        with self.canvas.lock:
            if sketch != self.sketch:
                self._past.append(self.sketch)
                self._future.clear()
            self._show(sketch)

    def _show(self, sketch: S) -> None:
        self.sketch = sketch
        try:
            self.answer = sketch.answer(self.analysis)
        except InputError as refusal:  # the position stays editable when it is beyond an analysis
            self.answer = Remark(sketch.position, str(refusal))
        self._draw()

    def _draw(self) -> None:
        tool = self.sketch.tools()[self.tool]
        with self._quietly():
            self._text.value = self.sketch.text
            for name, number in self.sketch.numbers().items():
                self._numbers[name].max = number.most
                self._numbers[name].value = number.value
            if tool.choices and tuple(tool.choices) != self._choice.options:
                self._choice.options = tuple(tool.choices)
                self._choice.index = 0
        self._again.disabled = self.sketch == self._start
        # It keeps its place while hidden, or the picture would move when it appears.
        self._room.layout.visibility = "hidden" if self.sketch.with_room() is self.sketch else "visible"
        show_if(self._choice, tool.choices)
        self._undo.disabled, self._redo.disabled = not self._past, not self._future
        self._details.value = html("details", lines=map(unbroken, self.answer.details()))
        self.canvas.show(self.answer.draw(self.sketch.cells(), width=self.canvas.width).svg, tool.hint)
        self._shifts.append((self.canvas.revision, self.sketch.shift))

    def _still(self) -> str:
        return self.answer.draw().svg

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.text}>"


def _one_of(what: str, name: str, known: list[str]) -> str:
    for option in known:
        if option.casefold() == str(name).strip().casefold():
            return option
    hint = did_you_mean(str(name), known)
    raise InputError(f"the {what} must be one of {', '.join(known)}, not {quoted(name)}.{hint}")


def _field(label: str, width: str = "240px") -> dict[str, Any]:
    """The options that give a control its label and its width."""
    return {"description": label, "layout": {"width": width}, "style": {"description_width": "initial"}}
