"""A picture on which an answer is put together by clicks."""

from typing import TYPE_CHECKING

import ipywidgets as widgets

from gamekit.core.errors import InputError, quoted
from gamekit.core.kept_work import Slot
from gamekit_widgets.access import Access
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.panel import Panel

if TYPE_CHECKING:
    from gamekit.classroom.sheets.sheet import SheetTask


class Picker(Panel):
    """A click chooses a part of the picture, and another drops it. The notebook keeps what is chosen."""

    canvas: Canvas
    kept: Slot

    def __init__(self, problem: "SheetTask") -> None:
        if not getattr(problem, "clicks", "") or not problem.drawing:
            raise InputError(
                f"this takes a problem of a sheet that has something to click, not {quoted(problem)}."
            )
        self._problem, self._drawing = problem, problem.drawing
        self.kept = Slot("picker")
        self.canvas = Canvas(self._clicked, on_resize=self._draw, queue=True)
        self.canvas.recovery = "Run the cell again; what you clicked is kept."
        self._again = widgets.Button(description="Start again", layout={"width": "fit-content"})
        self._again.on_click(lambda _: self._choose([]))
        super().__init__([self.canvas, self._again, Access()])
        work, empty = self.kept.load(problem.start), self._drawing([], self.canvas.width).svg
        # A notebook can be edited by hand.
        names = [name for name in work if isinstance(name, str)] if isinstance(work, list) else []
        self._chosen = [name for name in dict.fromkeys(names) if f'data-target="{name}"' in empty]
        self._draw()

    @property
    def chosen(self) -> list[str]:
        """The names of what is chosen, in the order of the clicks."""
        return list(self._chosen)

    def _clicked(self, name: str) -> None:
        others = [each for each in self._chosen if each != name]
        self._choose(others if name in self._chosen else [*others, name])

    def _choose(self, names: list[str]) -> None:
        with self.canvas.guarded():
            self._chosen = names
            self.kept.save(self._problem.start, names or None)
            self._draw()

    def _draw(self) -> None:
        self._again.disabled = not self._chosen
        prompt = f"{self._problem.clicks} A second click takes it back."
        self.canvas.show(self._drawing(self._chosen, self.canvas.width).svg, prompt)

    def __repr__(self) -> str:
        return f"<Picker: {' '.join(self._chosen)}>"


def pick(problem: "SheetTask") -> Picker:
    """Show a problem of a sheet from `gamekit handout`, to be answered by clicks. Hand in its `.chosen`."""
    return Picker(problem)
