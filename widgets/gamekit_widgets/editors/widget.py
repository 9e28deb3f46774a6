"""The shell of the position editors: tools, an analysis redrawn live, undo, and a line of text to share."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

import ipywidgets as widgets

from gamekit.core.answers import Answer, Remark, unbroken
from gamekit.core.drawing.marks import target_cell
from gamekit.core.editing import ASK, Sketch
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.panel import Panel, as_text, show_if, wrapping_row

S = TypeVar("S", bound=Sketch)

_UNDO_DEPTH = 500


class Editor(Panel, Generic[S]):
    """Edits a `Sketch` by clicks. `position`, `text`, `tool` and `analysis` can be set from code too."""

    canvas: Canvas

    def __init__(self, sketch: S, analysis: str) -> None:
        analysis = _one_of("analysis", analysis, list(sketch.analyses()))
        self.sketch = sketch
        self.answer: Answer
        """The analysis that is on show."""
        self._past: deque[S] = deque(maxlen=_UNDO_DEPTH)
        self._future: list[S] = []
        self._drawing = False
        self.canvas = Canvas(self._clicked)
        self._tool = widgets.ToggleButtons(options=list(sketch.tools()), style={"button_width": "auto"})
        self._choice = widgets.Dropdown(description="Place", **_sized("240px"))
        self._analysis = widgets.Dropdown(
            options=list(sketch.analyses()), value=analysis, description="Show", **_sized("240px")
        )
        self._numbers = {
            name: widgets.BoundedIntText(
                max=number.most, description=name, **_sized(f"{80 + 7 * len(name)}px")
            )
            for name, number in sketch.numbers().items()
        }
        self._text = widgets.Text(description="Position", continuous_update=False, **_sized("100%"))
        self._details = widgets.HTML(layout={"flex": "1 1 240px", "margin": "28px 0 0 12px"})
        self._undo, self._redo = self._button("Undo", self.undo), self._button("Redo", self.redo)
        clear = self._button("Clear", lambda: self._edit(self.sketch.cleared()))
        super().__init__(
            [
                wrapping_row(self._tool, self._choice),
                wrapping_row(self._analysis, *self._numbers.values(), self._undo, self._redo, clear),
                wrapping_row(self.canvas, self._details),
                widgets.HBox([self._text], layout={"max_width": "960px"}),
            ]
        )
        self._analysis_chosen()
        self._watch(self._tool, lambda _: self._tool_chosen())
        self._watch(self._analysis, lambda _: self._analysis_chosen())
        self._watch(self._text, partial(setattr, self, "text"))
        for name, box in self._numbers.items():
            self._watch(box, partial(self._number_typed, name))

    @property
    def position(self) -> Any:
        return self.sketch.position

    @position.setter
    def position(self, position: Any) -> None:
        self._edit(self.sketch.with_position(position))

    @property
    def text(self) -> str:
        """The position as one line to share."""
        return self.sketch.text

    @text.setter
    def text(self, text: str) -> None:
        self._edit(self.sketch.with_position(text))

    @property
    def tool(self) -> str:
        return str(self._tool.value)

    @tool.setter
    def tool(self, name: str) -> None:
        self._tool.value = _one_of("tool", name, self._tool.options)

    @property
    def analysis(self) -> str:
        return str(self._analysis.value)

    @analysis.setter
    def analysis(self, name: str) -> None:
        self._analysis.value = _one_of("analysis", name, self._analysis.options)

    def undo(self) -> None:
        with self.canvas.lock:
            if self._past:
                self._future.append(self.sketch)
                self._show(self._past.pop())

    def redo(self) -> None:
        with self.canvas.lock:
            if self._future:
                self._past.append(self.sketch)
                self._show(self._future.pop())

    def _clicked(self, target: str) -> None:
        self._edit(self.sketch.use(self.tool, target_cell(target), self._choice.value or ""))

    def _number_typed(self, name: str, value: int) -> None:
        self._edit(self.sketch.with_number(name, value))

    def _tool_chosen(self) -> None:
        self.analysis = self.sketch.tools()[self.tool].shown_by or self.analysis
        self._draw(self.answer)

    def _analysis_chosen(self) -> None:
        self._show(self.sketch)
        if self.sketch.wants_cell(self.analysis):
            self.tool = ASK
            self._draw(self.answer)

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
        self._draw(self.answer)

    def _draw(self, answer: Answer) -> None:
        tool = self.sketch.tools()[self.tool]
        self._drawing = True
        try:
            self._text.value = self.sketch.text
            for name, number in self.sketch.numbers().items():
                self._numbers[name].max = number.most
                self._numbers[name].value = number.value
        finally:
            self._drawing = False
        if tool.choices and tuple(tool.choices) != self._choice.options:
            self._choice.options = tuple(tool.choices)
            self._choice.index = 0
        show_if(self._choice, tool.choices)
        self._undo.disabled, self._redo.disabled = not self._past, not self._future
        lines = "".join(as_text(unbroken(line), "div") for line in answer.details())
        self._details.value = f'<div style="line-height:1.4; display:grid; gap:6px">{lines}</div>'
        self.canvas.show(answer.draw(self.sketch.cells()).svg, tool.hint)

    def _watch(self, control: widgets.Widget, react: Callable[[Any], None]) -> None:
        """React when the user changes a control, but not when `_draw` does."""

        def changed(change: Any) -> None:
            with self.canvas.guarded():
                if not self._drawing:
                    react(change.new)

        control.observe(changed, "value")

    def _button(self, words: str, act: Callable[[], None]) -> widgets.Button:
        def pressed(_: object) -> None:
            with self.canvas.guarded():
                act()

        button = widgets.Button(description=words, layout={"width": "auto"})
        button.on_click(pressed)
        return button

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.text}>"


def _one_of(what: str, name: str, known: list[str]) -> str:
    for option in known:
        if option.casefold() == str(name).strip().casefold():
            return option
    hint = did_you_mean(str(name), known)
    raise InputError(f"the {what} must be one of {', '.join(known)}, not {quoted(name)}.{hint}")


def _sized(width: str) -> dict[str, Any]:
    return {"layout": {"width": width}, "style": {"description_width": "initial"}}
