"""Text that is fitted to its space, and never made smaller than `svg.SMALLEST_TEXT` for that.

SVG cannot wrap or measure, so widths are worked out here.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Box

ENDLESS = 1e6
"""A height at which nothing is cut short."""

_LEADING = 1.2
_MOST_SQUEEZE = 1.2
_UNBROKEN = re.compile(r"up to \d+[^ ]?(?= |$)|\d{1,3} [a-z]{2,5}\b[^ ]?(?= |$)|[^ ]+")
"""A word, or a figure with the words that it belongs to."""
# The letter widths of svg.FONT, in ems.
_EMS = {
    letter: ems
    for letters, ems in {
        "ijl'": 0.23,
        " \N{NO-BREAK SPACE}.,:;!ftI/": 0.28,
        "r()-“”": 0.34,
        "cksvxyzJ": 0.5,
        "abdeghnopquL0123456789?+\N{MINUS SIGN}": 0.56,
        "ABEFKPSTVXYZ": 0.66,
        "CDGHNOQRUw": 0.75,
        "mM": 0.84,
    }.items()
    for letter in letters
}


class Wrapped(NamedTuple):
    """Lines of text, and the size of their letters."""

    lines: tuple[str, ...]
    size: float

    @property
    def height(self) -> float:
        """The pixels from the top of the first line to the foot of the last."""
        return len(self.lines) * self.size * _LEADING


@lru_cache(maxsize=4096)
def _ems(words: str) -> float:
    return sum(_EMS.get(letter, 0.6 if "\x80" <= letter < "\u0250" else 1.0) for letter in words)


def width_of(words: str, size: float, bold: bool = False) -> float:
    """The pixels that the words take across, in letters of this size."""
    return _ems(words) * size * (1.08 if bold else 1)


def clipped(words: str, width: float, size: float, bold: bool = False) -> str:
    """As much of the words as fits, with an ellipsis if that is not all."""
    if width_of(words, size, bold) <= width + 0.01:
        return words
    words = words[: int(width / size / 0.23)]
    while words and width_of(words + "…", size, bold) > width:
        words = words[:-1]
    return words.rstrip() + "…"


@lru_cache(maxsize=8192)
def line(
    x: float,
    y: float,
    words: str,
    width: float,
    size: float,
    fill: str = svg.INK,
    anchor: str = "start",
    bold: bool = False,
) -> str:
    """One line no wider than `width`: first made a little smaller, then narrower, then cut short."""
    size = max(svg.SMALLEST_TEXT, size * 0.75, min(size, width / max(width_of(words, 1, bold), 1)))
    words = clipped(words, width * _MOST_SQUEEZE, size, bold)
    if width_of(words, size, bold) <= width + 0.01:
        return svg.text(x, y, words, size, fill, anchor, bold)
    return svg.text(x, y, words, size, fill, anchor, bold, textLength=width, lengthAdjust="spacingAndGlyphs")


@lru_cache(maxsize=4096)
def wrapped(words: str, width: float, height: float, size: float) -> Wrapped:
    """The words in lines that fit the space: first made a little smaller, then cut short."""
    for share in (1, 0.93, 0.86, 0.8, 0.72):
        tried = max(svg.SMALLEST_TEXT, size * share)
        lines: list[str] = []
        for part in words.split("\n"):
            lines += _lines(part, width, tried)
        most = max(1, int(height / (tried * _LEADING)))
        if len(lines) <= most or tried == svg.SMALLEST_TEXT:
            break
    if len(lines) > most:  # The last line takes all that is left, and is cut short below.
        lines[most - 1 :] = [" ".join(lines[most - 1 :])]
    return Wrapped(tuple(clipped(text, width, tried) for text in lines), tried)


@lru_cache(maxsize=2048)
def block(x: float, y: float, text: Wrapped, fill: str = svg.INK, anchor: str = "start") -> str:
    """Wrapped text whose top is at y."""
    return "".join(
        svg.text(x, y + text.size * (0.92 + n * _LEADING), words, text.size, fill, anchor)
        for n, words in enumerate(text.lines)
    )


def paragraph(box: Box, words: str, size: float, fill: str = svg.INK, centred: bool = False) -> str:
    """The words wrapped into a box, from its top left corner or around its centre."""
    text = wrapped(words, box.width, box.height, size)
    if centred:
        return block(box.centre[0], box.centre[1] - text.height / 2, text, fill, "middle")
    return block(box.x, box.y, text, fill)


def _lines(words: str, width: float, size: float) -> Iterator[str]:
    text, used = "", 0.0
    for word in _UNBROKEN.findall(words):
        needed = width_of(f" {word}" if text else word, size)
        if text and used + needed > width:
            yield text
            text, used = word, width_of(word, size)
        else:
            text, used = f"{text} {word}".lstrip(), used + needed
    if text:
        yield text
