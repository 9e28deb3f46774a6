"""Widgets whose clicks are a student's work. Where the notebook does not keep it, it can be typed."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Self

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.core.getipython import get_ipython

from gamekit.core.checks import of_type
from gamekit.core.kept_work import Slot
from gamekit_widgets import keeper
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.markup import script, static_text
from gamekit_widgets.panel import Panel

KEPT = "Run the cell again; what you clicked is kept."
NOT_KEPT = "Your latest clicks are not saved. If there is a line to copy below, put it into the cell."


class WorkNote(anywidget.AnyWidget):
    """Shows nothing while the work is kept. Otherwise it says so, and offers a line to paste."""

    _esm = script("copy", "work-note")
    _css = static_text("work-note.css")

    is_kept = traitlets.Bool(True).tag(sync=True)
    line = traitlets.Unicode().tag(sync=True)
    """Empty if the widget has no name by which code could reach it."""


class WorkPanel(Panel):
    """A panel that keeps its work in the notebook once `keep_in` has given it a slot.

    A subclass says its work as a list of strings in `_words`, and takes such a list in `_take`.
    """

    canvas: Canvas
    children: Sequence[Any]
    note: WorkNote | None = None
    _entered: list[str] | None = None
    _name = ""

    def enter(self, *work: str) -> Self:
        """Put this work in place of what was clicked, and return the widget. It is marked like the clicks.

        The widget shows this call, ready to copy, whenever the notebook has not kept its clicks.
        """
        with self.canvas.lock:
            self._take([of_type("each part of the work", part, str) for part in work])
            self._entered = self._words()
            if self.kept:
                # Clicks that were made on top of this very line are newer than it.
                later = self.kept.load(json.dumps(self._entered))
                if isinstance(later, list) and all(isinstance(part, str) for part in later):
                    with suppress(ValueError):  # a notebook can be edited by hand
                        self._take(later)
                self.tell_if_kept()
        return self

    def keep_in(self, slot: Slot) -> None:
        """Keep the work in this slot from now on."""
        self.kept, self.note = slot, WorkNote()
        self.children = (*self.children, self.note)
        keeper.listeners.add(self)
        # The cell gives the widget its name, and a later cell may give that name to another.
        _after_this_cell(self.find_name)

    def keep(self, start: str, work: Any, detail: str = "") -> None:
        """Save the work after a click. The arguments are those of `Slot.save`."""
        assert self.kept
        if self._entered is None:
            self.kept.save(start, work, detail)
        else:
            words = self._words()
            self.kept.save(json.dumps(self._entered), None if words == self._entered else words)
        self.tell_if_kept()

    def find_name(self, variables: Mapping[str, Any]) -> None:
        """Learn which of the notebook's variables holds this widget."""
        names = (name for name, value in variables.items() if value is self and not name.startswith("_"))
        self._name = next(names, "")
        self.tell_if_kept()

    def tell_if_kept(self) -> None:
        """Bring the note under the widget up to date."""
        if not (self.kept and self.note and self.note.comm):
            return
        with self.canvas.lock, self.note.hold_sync():
            is_kept = self.kept.is_confirmed
            arguments = ", ".join(json.dumps(word, ensure_ascii=False) for word in self._words())
            self.note.line = f"{self._name}.enter({arguments})" if self._name and not is_kept else ""
            self.note.is_kept = is_kept
            self.canvas.recovery = KEPT if is_kept else NOT_KEPT

    def _words(self) -> list[str]:
        """The work as it stands."""
        raise NotImplementedError

    def _take(self, words: Sequence[str]) -> None:
        """Show this work, or raise a ValueError and change nothing."""
        raise NotImplementedError


class ControlPanel(WorkPanel):
    """A work panel with ipywidgets' buttons and fields beside its canvas. It saves its work in `_keep`."""

    kept: Slot
    _is_quiet = False

    def _button(self, words: str, act: Callable[[], object], icon: str = "") -> widgets.Button:
        """A button whose effect is kept."""

        def pressed(_: object) -> None:
            with self.canvas.guarded():
                act()
                self._keep()

        button = widgets.Button(description=words, icon=icon, layout={"width": "fit-content"})
        button.on_click(pressed)
        return button

    def _watch(self, control: widgets.Widget, react: Callable[[Any], object]) -> None:
        """Call `react` with a control's new value, unless that was set `_quietly`."""

        def changed(change: Any) -> None:
            with self.canvas.guarded():
                if not self._is_quiet:
                    react(change.new)

        control.observe(changed, "value")

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """For setting the controls to what is on show."""
        self._is_quiet = True
        try:
            yield
        finally:
            self._is_quiet = False

    def _keep(self) -> None:
        raise NotImplementedError


def _after_this_cell(call: Callable[[Mapping[str, Any]], None]) -> None:
    """Call this once with the notebook's variables, when the running cell has ended."""
    shell: Any = get_ipython()

    def ended(_result: object) -> None:
        shell.events.unregister("post_run_cell", ended)
        call(shell.user_ns)

    if shell:
        shell.events.register("post_run_cell", ended)
