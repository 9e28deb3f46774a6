"""A drawing as numbered pieces, so that a redraw sends only those that the browser lacks."""

from typing import Any


class Pieces:
    """The pieces that one browser has. canvas.js puts them together again.

    A drawing is cut into sections at each `<g>`, and a section into pieces at each other `<g`. Most sections
    are as they were in the last drawing, and are not cut again. Both are known by their fingerprints,
    since a room could not hold the text of them all.

    Attributes:
        most: With more pieces than this, those that are not in use are emptied. By default they all are at
            once, so that a cover leaves nothing of a hand behind.
    """

    def __init__(self) -> None:
        self.most = 0
        self._numbers: dict[int, int] = {}
        self._sections: dict[int, list[int]] = {}
        self._free: list[int] = []

    def values(self, svg: str) -> dict[str, Any]:
        """What makes this drawing of the last: the `assembly`, and each changed piece as `p0`, `p1`..."""
        known, self._sections = self._sections, {}
        values: dict[str, Any] = {}
        assembly = []
        for section in svg.split("<g>"):
            key = _fingerprint(section)
            self._sections[key] = known.get(key) or self._cut(section, values)
            assembly.append(self._sections[key])
        if len(self._numbers) > self.most:
            self._empty_all_but(set().union(*assembly), values)
        return values | {"assembly": assembly}

    def _empty_all_but(self, used: set[int], values: dict[str, Any]) -> None:
        for key in [key for key, number in self._numbers.items() if number not in used]:
            number = self._numbers.pop(key)
            self._free.append(number)
            values[f"p{number}"] = ""

    def _cut(self, section: str, values: dict[str, Any]) -> list[int]:
        """The numbers of a section's pieces. The new ones are added to `values`."""
        numbers = []
        for piece in section.split("<g"):
            key = _fingerprint(piece)
            if key not in self._numbers:
                self._numbers[key] = self._free.pop() if self._free else len(self._numbers)
                values[f"p{self._numbers[key]}"] = piece
            numbers.append(self._numbers[key])
        return numbers


def _fingerprint(markup: str) -> int:
    """The hash and the length as one number. In a browser, the hash alone has only 32 bits."""
    return hash(markup) << 24 | len(markup)
