"""Pieces of a game at their true size on sheets of paper, as HTML that a browser prints."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Box
from gamekit.core.errors import InputError, quoted
from gamekit.core.outputs import OutputFile
from gamekit.core.templates import render
from gamekit.core.words import counted

PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4)}
MARGIN = 7
"""In millimetres, like every length here. It holds the cut marks, and three cards fit down a Letter page."""
MAX_PIECES = 2_000


class Piece(NamedTuple):
    """One thing to cut out: its size, what it is, and SVG markup in millimetres from its top left corner."""

    width: float
    height: float
    label: str
    markup: str


@dataclass(frozen=True, repr=False)
class PrintSheets:
    """Sheets to print and cut. At the end of a cell they show the first sheet and a link to them all."""

    title: str
    pieces: tuple[Piece, ...]
    paper: str

    @property
    def html(self) -> str:
        """A page that needs no other file."""
        width, height = PAPERS[self.paper]
        sheets = map(self._drawn, self._by_sheet())
        size = {"paper": self.paper, "width": width, "height": height}
        return render(
            "gamekit.core.drawing", "print_sheets", title=f"{self.title}: {self}", sheets=sheets, **size
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the sheets to a file whose name ends in .html."""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            name = f"{Path(path).stem}.html"
            raise InputError(f"the sheets are HTML, which a browser prints or saves as PDF. Call it {name}.")
        OutputFile(path, "sheets to print").write(self.html.encode())

    def _grid(self) -> tuple[int, int]:
        (width, height), piece = PAPERS[self.paper], self.pieces[0]
        return int((width - 2 * MARGIN) // piece.width), int((height - 2 * MARGIN) // piece.height)

    def _by_sheet(self) -> list[Sequence[Piece]]:
        columns, rows = self._grid()
        starts = range(0, len(self.pieces), columns * rows)
        return [self.pieces[start : start + columns * rows] for start in starts]

    def _drawn(self, pieces: Sequence[Piece]) -> str:
        (width, height), (columns, rows) = PAPERS[self.paper], self._grid()
        across, down = pieces[0].width, pieces[0].height
        xs = [(width - columns * across) / 2 + n * across for n in range(columns + 1)]
        ys = [(height - rows * down) / 2 + n * down for n in range(rows + 1)]
        placed = (
            svg.group(
                svg.rect(Box(0, 0, across, down), radius=0, stroke="#ccc", stroke_width=0.1, class_="edge"),
                piece.markup,
                transform=f"translate({xs[n % columns]:g} {ys[n // columns]:g})",
                class_="piece",
                role="img",
                aria_label=piece.label,
            )
            for n, piece in enumerate(pieces)
        )
        # A hair shorter than the paper: rounding would otherwise push a blank page after each sheet.
        size = {"width": f"{width}mm", "height": f"{height - 1}mm", "viewBox": f"0 0 {width} {height - 1}"}
        marks = _cut_marks(xs, ys)
        return svg.element(
            "svg",
            *placed,
            *marks,
            xmlns="http://www.w3.org/2000/svg",
            class_="sheet",
            font_family=svg.FONT,
            **size,
        )

    def __str__(self) -> str:
        sheets = counted(len(self._by_sheet()), "sheet")
        return f"{counted(len(self.pieces), 'piece')} on {sheets} of {self.paper}"

    def _repr_html_(self) -> str:
        page = svg.data_address("text/html", self.html.encode())
        first_sheet = svg.data_address("image/svg+xml", self._drawn(self._by_sheet()[0]).encode())
        return render(
            "gamekit.core.drawing", "print_preview", summary=self, page=page, first_sheet=first_sheet
        )

    def __repr__(self) -> str:
        return f"<{self}>"


def print_sheets(
    title: str, pieces: Sequence[Piece], paper: str, path: str | os.PathLike[str] | None
) -> PrintSheets:
    """These pieces, all of one size, on "A4" or "Letter" paper; written to `path` if there is one."""
    if str(paper).capitalize() not in PAPERS:
        raise InputError(f"paper must be 'A4' or 'Letter', not {quoted(paper)}.")
    if not pieces:
        raise InputError("there is nothing to print: these rules have no piece, or no changed one.")
    if len(pieces) > MAX_PIECES:
        raise InputError(f"at most {MAX_PIECES:,} pieces are printed at once, not {len(pieces):,}.")
    sheets = PrintSheets(title, tuple(pieces), paper.capitalize())
    if path is not None:
        sheets.save(path)
    return sheets


def _cut_marks(xs: Sequence[float], ys: Sequence[float]) -> Iterator[str]:
    """A short line in the margin at both ends of each cut."""
    for near, far in ((-0.5, -5), (0.5, 5)):
        end = 0 if near < 0 else -1
        for x in xs:
            yield svg.polyline([(x, ys[end] + near), (x, ys[end] + far)], "#000", 0.2, class_="cut")
        for y in ys:
            yield svg.polyline([(xs[end] + near, y), (xs[end] + far, y)], "#000", 0.2, class_="cut")
