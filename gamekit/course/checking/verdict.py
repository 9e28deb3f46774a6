"""What a student sees after a check."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from html import escape
from typing import NamedTuple

from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Picture


class Status(StrEnum):
    """How a check went."""

    NOT_ATTEMPTED = "not attempted"
    FAILED = "not yet"
    PASSED = "correct"


COLOURS = {Status.NOT_ATTEMPTED: svg.MUTED, Status.FAILED: svg.BAD, Status.PASSED: svg.GOOD}
UNBROKEN = r'<span style="white-space:nowrap">\g<0></span>'


class Exhibit(NamedTuple):
    """One of the things that a verdict shows side by side."""

    heading: str = ""
    picture: Picture | None = None
    value: str = ""


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check. It is true if the check passed, and shows itself in a notebook.

    All its words are plain text, in which `backticks` mark code.
    """

    title: str
    status: Status
    message: str
    cause: str = ""
    """What the code or its answers show about the reason, or "" if they show nothing certain."""
    exhibits: Sequence[Exhibit] = ()
    folded: Sequence[tuple[str, str]] = ()
    """A heading and its text. Each is hidden until the one before it has been opened."""

    @property
    def passed(self) -> bool:
        """Whether the answer was right."""
        return self.status is Status.PASSED

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [f"{self.title}: {self.status}. {self.message}"]
        lines += [f"Likely cause: {self.cause}"] if self.cause else []
        lines += [f"{exhibit.heading}: {exhibit.value}" for exhibit in self.exhibits if exhibit.value]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        exhibits = "".join(map(_exhibit, self.exhibits))
        return boxed(
            COLOURS[self.status],
            f"<div>{chip(self.status)} <b>{escape(self.title)}</b></div>",
            paragraph(self.message),
            paragraph(self.cause, "<b>Likely cause:</b> ") if self.cause else "",
            f'<div style="display:flex;flex-wrap:wrap;gap:4px 16px">{exhibits}</div>' if exhibits else "",
            _folded(self.folded),
        )


@dataclass(frozen=True, repr=False)
class Hint:
    """One hint, which shows itself in a notebook."""

    heading: str
    words: str

    def __repr__(self) -> str:
        return f"{self.heading}: {self.words}"

    def _repr_html_(self) -> str:
        return boxed(svg.GOLD, paragraph(self.words, f"<b>{escape(self.heading)}:</b> "))


def boxed(colour: str, *parts: str) -> str:
    """The HTML parts beside a coloured bar. No other colour is set, so they follow the notebook's theme."""
    style = f"border-left:4px solid {colour};padding:2px 0 2px 12px;margin:4px 0;line-height:1.5"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{"".join(parts)}</div>'


def chip(status: Status) -> str:
    """The status as a coloured label, in HTML."""
    style = f"background:{COLOURS[status]};color:#fff;border-radius:9px;padding:1px 9px;white-space:nowrap"
    return f'<span style="{style}">{status}</span>'


def paragraph(words: str, lead: str = "") -> str:
    """Plain words as HTML, with `backticks` as code, after the HTML in `lead`."""
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(words))
    return f'<div style="margin:4px 0;max-width:56em;white-space:pre-wrap">{lead}{marked}</div>'


def _exhibit(exhibit: Exhibit) -> str:
    heading = f"<div><b>{escape(exhibit.heading)}</b></div>" if exhibit.heading else ""
    picture = f"<div>{exhibit.picture.svg}</div>" if exhibit.picture else ""
    style = "font-family:monospace;font-size:90%;white-space:pre-wrap;overflow-wrap:anywhere;max-width:26em"
    cells_whole = re.sub(r"\(-?\d+, -?\d+\)(: \d+)?,?", UNBROKEN, escape(exhibit.value))
    value = f'<div style="{style}">{cells_whole}</div>' if exhibit.value else ""
    return f'<div style="margin:4px 0;max-width:100%">{heading}{picture}{value}</div>'


def _folded(entries: Sequence[tuple[str, str]]) -> str:
    if not entries:
        return ""
    (heading, words), *rest = entries
    summary = f'<summary style="cursor:pointer;display:list-item">{escape(heading)}</summary>'
    return f"<details>{summary}{paragraph(words)}{_folded(rest)}</details>"
