"""A drawing as numbered pieces, so that a redraw sends only those that the browser lacks."""

import sys
from typing import Any


class Pieces:
    """The pieces that one browser has. canvas.js puts them together again.

    A drawing is cut into sections at each `<g>`, and a section into pieces at each other `<g`. Most sections
    are as they were in the last drawing, and are not cut again.
    """

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._free: list[int] = []
        self._sections: dict[tuple[int, int], list[int]] = {}
        """The pieces of each section, by its length and hash. A room could not hold all their text."""

    def values(self, svg: str) -> dict[str, Any]:
        """What turns the last drawing into this one: the `assembly`, and each changed piece as `p0`, `p1`...

        A piece that is no longer used is emptied, so a cover leaves nothing of a hand behind.
        """
        known, self._sections = self._sections, {}
        values: dict[str, Any] = {"assembly": []}
        for section in svg.split("<g>"):
            key = len(section), hash(section)
            numbers = known.get(key) or [self._number(piece, values) for piece in section.split("<g")]
            self._sections[key] = numbers
            values["assembly"].append(numbers)
        used = set().union(*values["assembly"])
        for piece in [piece for piece, number in self._numbers.items() if number not in used]:
            self._free.append(self._numbers.pop(piece))
            values[f"p{self._free[-1]}"] = ""
        return values

    def _number(self, piece: str, values: dict[str, Any]) -> int:
        if piece not in self._numbers:
            piece = sys.intern(piece)  # All screens show the same icons.
            number = self._free.pop() if self._free else len(self._numbers)
            self._numbers[piece], values[f"p{number}"] = number, piece
        return self._numbers[piece]
