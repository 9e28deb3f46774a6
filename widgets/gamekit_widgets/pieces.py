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
        self._pieces: dict[int, str] = {}
        self._free: list[int] = []
        self._sections: dict[tuple[int, int], list[int]] = {}
        """The pieces of each section, by its length and hash. A room could not hold all their text."""

    def values(self, svg: str) -> dict[str, Any]:
        """What turns the last drawing into this one: the `assembly`, and each changed piece as `p0`, `p1`...

        A piece that is no longer used is emptied, so a cover leaves nothing of a hand behind.
        """
        known, self._sections = self._sections, {}
        values: dict[str, Any] = {}
        assembly = []
        for section in svg.split("<g>"):
            key = len(section), hash(section)
            self._sections[key] = known.get(key) or self._cut(section, values)
            assembly.append(self._sections[key])
        for number in sorted(self._pieces.keys() - set().union(*assembly)):
            del self._numbers[self._pieces.pop(number)]
            self._free.append(number)
            values[f"p{number}"] = ""
        return values | {"assembly": assembly}

    def _cut(self, section: str, values: dict[str, Any]) -> list[int]:
        """The numbers of a section's pieces. The new ones are added to `values`."""
        pieces = section.split("<g")
        for piece in pieces:
            if piece not in self._numbers:
                number = self._free.pop() if self._free else len(self._numbers)
                shared = sys.intern(piece)  # All screens show the same icons.
                self._numbers[shared], self._pieces[number], values[f"p{number}"] = number, shared, shared
        return [self._numbers[piece] for piece in pieces]
