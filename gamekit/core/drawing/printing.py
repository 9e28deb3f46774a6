"""Pieces of a game at their true size on sheets of paper, as HTML that a browser prints."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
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
MAX_PIECES = 3_000


class Piece(NamedTuple):
    """One thing to cut out: its size, what it is, and SVG markup in millimetres from its top left corner."""

    width: float
    height: float
    label: str
    markup: str
    back: str = ""
    """The markup of its other side."""
    part: str = ""
    """The line of the parts list that counts it."""


class PrintSet(NamedTuple):
    """The pieces of a game, and its rule summary as paragraphs by their headings."""

    pieces: Sequence[Piece]
    summary: Mapping[str, str]

    def without(self, at_hand: "PrintSet") -> "PrintSet":
        """What someone who has printed another set still needs."""
        missing = Counter(self.pieces) - Counter(at_hand.pieces)
        return PrintSet(list(missing.elements()), {} if self.summary == at_hand.summary else self.summary)


@dataclass(frozen=True, repr=False)
class PrintSheets:
    """Sheets to print and cut. At the end of a cell they show the first sheet and a link to them all."""

    title: str
    pieces: tuple[Piece, ...]
    paper: str
    summary: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def parts(self) -> dict[str, int]:
        """The parts list: how many pieces there are of each kind."""
        return dict(Counter(piece.part for piece in self.pieces if piece.part))

    @property
    def two_sided(self) -> bool:
        """Whether any piece has a back. Then every sheet is followed by its back, even a blank one."""
        return any(piece.back for piece in self.pieces)

    @property
    def html(self) -> str:
        """A page that needs no other file. Words come last, so that their length cannot shift the backs."""
        width, height = PAPERS[self.paper]
        sides = (False, True) if self.two_sided else (False,)
        return render(
            "gamekit.core.drawing",
            "print_sheets",
            title=self.title,
            contents=self,
            pages=[self._drawn(pieces, is_back) for pieces in self._by_sheet() for is_back in sides],
            two_sided=self.two_sided,
            summary=self.summary,
            parts=self.parts,
            width=width,
            height=height,
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the sheets to a file whose name ends in .html."""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            name = f"{Path(path).stem}.html"
            raise InputError(f"the sheets are HTML, which a browser prints or saves as PDF. Call it {name}.")
        OutputFile(path, "sheets to print").write(self.html.encode())

    def _grid(self, piece: Piece) -> tuple[int, int]:
        width, height = PAPERS[self.paper]
        return int((width - 2 * MARGIN) // piece.width), int((height - 2 * MARGIN) // piece.height)

    def _by_sheet(self) -> list[Sequence[Piece]]:
        """A sheet holds pieces of one size, so that every cut runs right across it."""
        by_size: dict[tuple[float, float], list[Piece]] = {}
        for piece in self.pieces:
            by_size.setdefault((piece.width, piece.height), []).append(piece)
        sheets: list[Sequence[Piece]] = []
        for pieces in by_size.values():
            columns, rows = self._grid(pieces[0])
            starts = range(0, len(pieces), columns * rows)
            sheets += [pieces[start : start + columns * rows] for start in starts]
        return sheets

    def _drawn(self, pieces: Sequence[Piece], is_back: bool = False) -> str:
        (width, height), (columns, rows) = PAPERS[self.paper], self._grid(pieces[0])
        across, down = pieces[0].width, pieces[0].height
        xs = [(width - columns * across) / 2 + n * across for n in range(columns + 1)]
        ys = [(height - rows * down) / 2 + n * down for n in range(rows + 1)]
        edge = svg.rect(Box(0, 0, across, down), radius=0, stroke="#ccc", stroke_width=0.1, class_="edge")
        placed = []
        for number, piece in enumerate(pieces):
            row, column = divmod(number, columns)
            if is_back:  # The grid is centred, so turning the sheet over only reverses the columns.
                column = columns - 1 - column
            placed.append(
                svg.group(
                    piece.back if is_back else edge + piece.markup,
                    transform=f"translate({xs[column]:g} {ys[row]:g})",
                    class_="back" if is_back else "piece",
                    role="img",
                    aria_label=f"Back of {piece.label}" if is_back else piece.label,
                )
            )
        # A hair shorter than the paper: rounding would otherwise push a blank page after each sheet.
        size = {"width": f"{width}mm", "height": f"{height - 1}mm", "viewBox": f"0 0 {width} {height - 1}"}
        marks = () if is_back else _cut_marks(xs, ys)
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
        if not self.pieces:
            return f"a rule summary on {self.paper}"
        sheets = counted(len(self._by_sheet()), "two-sided sheet" if self.two_sided else "sheet")
        rules = ", and a rule summary" if self.summary else ""
        return f"{counted(len(self.pieces), 'piece')} on {sheets} of {self.paper}{rules}"

    def _repr_html_(self) -> str:
        page = svg.data_address("text/html", self.html.encode())
        first_sheet = ""
        if self.pieces:
            first_sheet = svg.data_address("image/svg+xml", self._drawn(self._by_sheet()[0]).encode())
        return render(
            "gamekit.core.drawing", "print_preview", summary=self, page=page, first_sheet=first_sheet
        )

    def __repr__(self) -> str:
        return f"<{self}>"


def print_sheets(
    title: str,
    pieces: Sequence[Piece],
    paper: str,
    path: str | os.PathLike[str] | None,
    summary: Mapping[str, str] | None = None,
) -> PrintSheets:
    """These pieces and a rule summary on "A4" or "Letter" paper; written to `path` if there is one."""
    if str(paper).capitalize() not in PAPERS:
        raise InputError(f"paper must be 'A4' or 'Letter', not {quoted(paper)}.")
    if not pieces and not summary:
        raise InputError("there is nothing to print: these rules have no piece, or no changed one.")
    if len(pieces) > MAX_PIECES:
        raise InputError(f"at most {MAX_PIECES:,} pieces are printed at once, not {len(pieces):,}.")
    sheets = PrintSheets(title, tuple(pieces), paper.capitalize(), summary or {})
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
