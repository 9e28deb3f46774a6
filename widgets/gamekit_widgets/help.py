"""How to play, and other pages to read, in a dialog over the board."""

from collections.abc import Callable
from html import escape
from inspect import cleandoc
from typing import Any

import anywidget
import traitlets

from gamekit.core.guide import guide_of, read_page
from gamekit.core.options import standard_values
from gamekit.core.protocol import Game
from gamekit.core.words import listed
from gamekit_widgets.access import static_text


class HelpButton(anywidget.AnyWidget):
    """A button that opens a page. `write` gives its HTML, and is not called until then.

    Inside a board, a click on anything with a `data-rule` opens the page at that rule.
    """

    _esm = static_text("help.js")
    _css = static_text("board.css") + static_text("help.css")

    description = traitlets.Unicode().tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, description: str, write: Callable[[], str]) -> None:
        super().__init__(description=description)
        self._write = write
        self.on_msg(lambda *_: self.click())

    def click(self) -> None:
        """Fill in `html`, as a click does."""
        try:
            self.html = self._write()
        except Exception as error:  # It would appear nowhere.
            self.html = f"<p>This page cannot be shown. {escape(f'{type(error).__name__}: {error}')}</p>"


def how_to_play(game: Game, rules: Any = None) -> str:
    """A game's goal, a turn in pictures, how `rules` differ from the standard, and the rules, as HTML."""
    guide = guide_of(game)
    if guide is None:
        paragraphs = (own_words(game) or "This game has no guide.").split("\n\n")
        return f"<h3>{escape(game.TITLE)}</h3>" + "".join(f"<p>{escape(each)}</p>" for each in paragraphs)
    steps = "".join(
        f"<li>{step.picture._repr_html_()}<p><b>{escape(step.title)}.</b> {escape(step.words)}</p></li>"
        for step in guide.steps()
    )
    changes = _changes(game, rules) if rules else ""
    return (
        f"<h3>The goal of {escape(game.TITLE)}</h3><p>{escape(guide.GOAL)}</p>"
        f'<h3>A turn</h3><ol class="gk-steps">{steps}</ol>'
        "<h3>On the board</h3><p>The bold line says what to do next, and blue frames mark what you may "
        "choose. A click anywhere else names the rule against it. Hint asks a coach, and Undo takes a "
        "move back. By keyboard, the arrow keys move between the choices and Enter takes one.</p>"
        f"<h3>The rules</h3>{changes}{read_page(guide, 'rules')}"
    )


def own_words(game: Game) -> str:
    """The docstring that a game's author gave it or a class that it builds on, or "" if there is none."""
    for holder in getattr(game, "__mro__", [game]):
        if holder.__name__ in ("OpenGame", "object"):
            break
        # A dataclass without a docstring gets its signature for one.
        if holder.__doc__ and not holder.__doc__.startswith(f"{holder.__name__}("):
            return cleandoc(holder.__doc__)
    return ""


def option_label(game: Game, name: str) -> str:
    """What a form calls a field of a game's `Rules`."""
    guide = guide_of(game)
    return (
        guide.OPTIONS[name].label if guide and name in guide.OPTIONS else name.replace("_", " ").capitalize()
    )


def _changes(game: Game, rules: Any) -> str:
    def told(name: str, value: Any) -> str:
        is_plain = isinstance(value, int) or (isinstance(value, tuple) and set(map(type, value)) == {int})
        words = ("on" if value else "off") if isinstance(value, bool) else value if is_plain else "changed"
        return f"{option_label(game, name)}: {words}"

    standard = standard_values(game).items()
    changes = [told(name, getattr(rules, name)) for name, value in standard if getattr(rules, name) != value]
    if house_rules := getattr(rules, "house_rules", ()):
        changes.append(f"House rules: {listed(rule.name for rule in house_rules)}")
    if not changes:
        return ""
    return f"<p><b>This game differs from the rules below.</b> {escape('; '.join(changes))}.</p>"
