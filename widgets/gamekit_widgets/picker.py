"""A picture on which an answer is put together by clicks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import ipywidgets as widgets

from gamekit.core.errors import InputError, quoted
from gamekit.core.kept_work import Slot, running_cell
from gamekit_widgets.access import Access
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.panel import Panel
from gamekit_widgets.work import ControlPanel

if TYPE_CHECKING:
    from gamekit.course.checking.question import Question
    from gamekit.course.checking.verdict import Verdict


class ReadBack(Panel):
    """The output of a sheet's answer cell: how the clicked answer was read. It follows later clicks."""

    def __init__(self, problem: "Question", verdict: "Verdict") -> None:
        self._words = widgets.HTML()
        super().__init__([self._words])
        self.show(verdict)
        _read_backs[self] = problem.start

    def show(self, verdict: "Verdict") -> None:
        """Show what the problem's check said."""
        self._verdict, self._words.value = verdict, verdict._repr_html_()

    def close(self) -> None:
        """Release the panel, and stop following."""
        _read_backs.pop(self, None)
        super().close()

    def __repr__(self) -> str:
        return repr(self._verdict)


_read_backs: dict[ReadBack, str] = {}
"""Each with the `start` of its problem, by which it also follows the picker of a new run of the cell."""


class Chosen(list[str]):
    """The names of what is chosen in a picker. A problem that is handed this list calls `follow`."""

    def __init__(self, names: list[str], problem: "Question") -> None:
        super().__init__(names)
        self._problem = problem

    def follow(self, verdict: "Verdict") -> "Verdict | ReadBack":
        """What the answer cell should show for this verdict: in a notebook, a panel that stays up to date."""
        return ReadBack(self._problem, verdict) if running_cell().cell else verdict


class Picker(ControlPanel):
    """A click chooses a part of the picture, and another drops it. The notebook keeps what is chosen."""

    def __init__(self, problem: "Question") -> None:
        if not getattr(problem, "clicks", "") or not problem.drawing:
            raise InputError(
                f"this takes a problem of a sheet that has something to click, not {quoted(problem)}."
            )
        self._problem, self._drawing = problem, problem.drawing
        self.canvas = Canvas(self._clicked, on_resize=self._draw, queue=True)
        self._again = self._button("Start again", lambda: self._take([]))
        super().__init__([self.canvas, self._again, Access()])
        self.keep_in(Slot("picker"))
        work = self.kept.load(problem.start)
        # A notebook can be edited by hand.
        names = [name for name in work if isinstance(name, str)] if isinstance(work, list) else []
        self._chosen = self._in_the_picture(names)
        self._draw()

    @property
    def chosen(self) -> list[str]:
        """The names of what is chosen, in the order of the clicks."""
        return Chosen(self._chosen, self._problem)

    def _clicked(self, name: str) -> None:
        others = [each for each in self._chosen if each != name]
        self._chosen = others if name in self._chosen else [*others, name]
        self._keep()
        self._show_choice()

    def _keep(self) -> None:
        self.keep(self._problem.start, self._chosen or None)

    def _words(self) -> list[str]:
        return list(self._chosen)

    def _take(self, words: Sequence[str]) -> None:
        known = self._in_the_picture(words)
        for word in words:
            if word not in known:
                raise InputError(f"this picture has no {quoted(word)} to click.")
        self._chosen = known
        self._show_choice()

    def _in_the_picture(self, names: Sequence[str]) -> list[str]:
        empty = self._drawing([], self.canvas.width).svg
        return [name for name in dict.fromkeys(names) if f'data-target="{name}"' in empty]

    def _show_choice(self) -> None:
        self._draw()
        for read_back, start in list(_read_backs.items()):
            if start == self._problem.start:
                read_back.show(self._problem.check(self.chosen))

    def _draw(self) -> None:
        self._again.disabled = not self._chosen
        prompt = f"{self._problem.clicks} A second click takes it back."
        self.canvas.show(self._drawing(self._chosen, self.canvas.width).svg, prompt)

    def __repr__(self) -> str:
        return f"<Picker: {' '.join(self._chosen)}>"


def pick(problem: "Question") -> Picker:
    """Show a problem of a sheet from `gamekit handout`, to be answered by clicks. Hand in its `.chosen`."""
    return Picker(problem)
