"""Garden layouts and overlays as pieces to print."""

from collections.abc import Iterable

from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.printing import Piece
from gamekit.core.drawing.svg import Box
from gamekit.sanssouci.drawing import icons
from gamekit.sanssouci.drawing.garden import GRAVEL, OVERLAY, ROW_PAINT, tile
from gamekit.sanssouci.model.components import Layout, Overlay
from gamekit.sanssouci.model.grid import COLOURS, COLUMNS, MOTIFS, ROWS
from gamekit.sanssouci.settings import Rules, standard_rules

WIDTH, HEIGHT = 189, 132
"""In millimetres: two to a sheet."""
SCALE = 0.3
"""Millimetres to a unit of the drawing, which makes a space 18 mm."""
SPACE, LEFT, TOP = 60, 50, 70


def pieces(rules: Rules, only_changes: bool) -> list[Piece]:
    """A piece for each side of a board or an overlay, or only for those that differ from the standard."""
    standard = standard_rules()
    same_numbers = (rules.row_values, rules.row_bonuses, rules.column_bonus) == (
        standard.row_values,
        standard.row_bonuses,
        standard.column_bonus,
    )
    boards = [
        each for each in rules.layouts if not (only_changes and same_numbers and each in standard.layouts)
    ]
    in_use = rules.overlays if rules.expansion or rules.overlays != standard.overlays else ()
    overlays = [each for each in in_use if not (only_changes and each in standard.overlays)]
    return [*(_board(each, rules) for each in boards), *map(_overlay, overlays)]


def _board(layout: Layout, rules: Rules) -> Piece:
    rows, columns = range(1, ROWS + 1), range(1, COLUMNS + 1)
    terrace = Box(LEFT, TOP - 40, COLUMNS * SPACE, 40)
    parts = [svg.rect(terrace, ROW_PAINT[0], 0)]
    parts += [svg.text(_box((1, c)).centre[0], TOP - 5, MOTIFS[c - 1], 10, anchor="middle") for c in columns]
    for row in rows:
        y = _box((row, 1)).centre[1]
        parts.append(svg.text(LEFT - 24, y, rules.row_values[row - 1], 20, anchor="middle", bold=True))
        parts.append(svg.text(LEFT - 24, y + 14, COLOURS[row - 1], 9, anchor="middle"))
        bonus = rules.row_bonuses[row - 1]
        if bonus:
            parts.append(svg.text(terrace.x + terrace.width + 18, y - 4, "full", 10, anchor="middle"))
            parts.append(svg.text(terrace.x + terrace.width + 18, y + 10, f"+{bonus}", 13, anchor="middle"))
    parts.append(
        svg.text(LEFT + terrace.width, 22, f"A full column: +{rules.column_bonus}", 12, anchor="end")
    )
    spaces = _spaces(
        [(r, c) for r in rows for c in columns], [*((1, c) for c in columns), *layout.printed], GRAVEL
    )
    return _piece(f"{layout.board}, side {layout.side}", *parts, spaces)


def _overlay(overlay: Overlay) -> Piece:
    parts = [_spaces(overlay.covered, overlay.printed, OVERLAY)]
    for bonus in overlay.bonuses:
        box, colour = _box(bonus.cell), svg.GOOD if bonus.points > 0 else svg.BAD
        x, y = box.centre
        parts.append(svg.rect(box.inset(4), "#fff", 6, stroke=colour))
        parts.append(svg.text(x, y + 2, f"{bonus.points:+}", 22, colour, "middle", bold=True))
        parts.append(svg.text(x, y + 18, bonus.filling, 11, anchor="middle"))
    advice = svg.text(LEFT, 42, "Cut round its edge. Its tip lies on the grey stairway.", 12)
    return _piece(f"Overlay {overlay.board}, side {overlay.side}", advice, *parts)


def _spaces(cells: Iterable[Cell], printed: Iterable[Cell], edge: str) -> str:
    empty = (
        svg.rect(_box(cell), ROW_PAINT[cell[0]], 0, stroke=edge)
        + icons.motif(cell[1], _box(cell).inset(11), faint=True)
        for cell in cells
    )
    return svg.group(*empty, *(tile(_box(cell), cell[1]) for cell in printed))


def _box(cell: Cell) -> Box:
    return Box(LEFT + (cell[1] - 1) * SPACE, TOP + (cell[0] - 1) * SPACE, SPACE, SPACE)


def _piece(title: str, *parts: str) -> Piece:
    return Piece(
        WIDTH, HEIGHT, title, svg.placed(0, 0, SCALE, svg.text(LEFT, 22, title, 14, bold=True), *parts)
    )
