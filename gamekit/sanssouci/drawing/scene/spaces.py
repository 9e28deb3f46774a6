"""The viewer's garden with its labels, and what a click on each of its spaces means."""

from functools import lru_cache

from gamekit.core.cells import Cell, neighbours
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.marks import Marks, arrow, badge, draw_marks
from gamekit.core.drawing.scene import play_target, select_target
from gamekit.core.drawing.svg import Box
from gamekit.sanssouci.drawing import icons
from gamekit.sanssouci.drawing.garden import ROW_PAINT, Plot, describe_space, garden_layers, nobles, tile
from gamekit.sanssouci.drawing.scene.areas import Areas
from gamekit.sanssouci.drawing.scene.context import Context, ring
from gamekit.sanssouci.model.actions import MoveNoble, PlaceGardener, Take, tile_name
from gamekit.sanssouci.model.grid import COLUMNS, GARDEN, ROWS, cells, colour_of, motif_of
from gamekit.sanssouci.rules.walking import walked
from gamekit.sanssouci.state import View

_NAMED_FROM = 44
"""The smallest space over which the name of its column fits."""


def draw(context: Context) -> str:
    """The garden, what the selection would do in it, and a target for each space."""
    view, look, areas, legal = context
    garden, plot, marked = view.garden, areas.plot, []
    if view.tile and view.to_move == view.seat:
        marked.append(svg.rect(plot.box(view.tile).inset(1), radius=7, stroke=svg.GOLD, stroke_width=4))
    if view.phase == "take" and look.selected:
        chosen = {
            a.cell for a in legal if isinstance(a, Take) and look.selected in (a.card, tile_name(a.cell))
        }
        marked += [landing(view, plot, cell, look.selected not in view.hand) for cell in sorted(chosen)]
    stops = [action.cell for action in legal if isinstance(action, MoveNoble)]
    marked += [_route(view, plot, cell) for cell in stops if look.selected == motif_of(cell[1])]
    targets = _spaces(context) if look.active else []
    if look.active and view.phase == "noble":
        targets += [_noble(view, plot, column, stops) for column in range(1, COLUMNS + 1)]
    return "".join(
        (
            _row_labels(areas, view.rules.row_values, view.rules.row_bonuses),
            garden_layers(garden, plot, svg.SEAT_COLOURS[view.seat], view.seats[view.seat].overlay),
            _column_labels(plot, tuple(view.orders)),
            svg.group(_graph(view, plot) if look.graph else "", *marked),
            svg.group(*targets),
        )
    )


def landing(view: View, plot: Plot, cell: Cell, in_full: bool = True) -> str:
    """Where a display tile would go: its own space, or as a gardener one of several."""
    box = plot.box(cell)
    if not view.garden.is_occupied(cell):
        ghost = svg.group(tile(box, cell[1]), opacity=0.8 if in_full else 0.45)
        return ghost + ring(box, svg.SELECTED, "5 4")
    spaces = [plot.box(each) for each in sorted(view.garden.gardener_spaces(cell))] if in_full else []
    ghosts = svg.group(*(icons.gardener(each.inset(plot.size * 0.18)) for each in spaces), opacity=0.7)
    rings = "".join(ring(each, svg.SELECTED, "5 4") for each in spaces)
    return ghosts + rings + badge(box.centre, "taken", svg.SELECTED, 11)


def _spaces(context: Context) -> list[str]:
    """A target for each space. A click on a closed one plays all the same, to be told why not."""
    view, plot = context.view, context.areas.plot
    action = PlaceGardener if view.phase == "gardener" else MoveNoble
    offered = {each.cell for each in context.legal if isinstance(each, action)}
    return [
        _open_space(view, plot, cell, play_target(action(cell)))
        if cell in offered
        else _closed_space(plot, cell, view.garden.kind(cell), action)
        for cell in cells(GARDEN)
    ]


@lru_cache(maxsize=4096)
def _closed_space(plot: Plot, cell: Cell, kind: str, action: type[PlaceGardener | MoveNoble]) -> str:
    return _closed(play_target(action(cell)), describe_space(cell, kind), plot.box(cell))


def _open_space(view: View, plot: Plot, cell: Cell, name: str) -> str:
    box, label = plot.box(cell), describe_space(cell, view.garden.kind(cell))
    if not view.garden.is_occupied(cell):
        return svg.target(name, f"Place the gardener in {label}", ring(box, svg.CHOICE), preview=tile(box, 0))
    _, points = walked(view.garden.standing, cell, view.rules.row_values)
    label = f"Move the {motif_of(cell[1])} noble to row {cell[0]} for {points} points"
    if plot.size >= _NAMED_FROM:
        score = badge((box.right - 14, box.y + 12), f"+{points}", svg.CHOICE)
    else:
        score = badge((box.right - 11, box.y + 9), f"+{points}", svg.CHOICE, 11)
    return svg.target(name, label, ring(box, svg.CHOICE), score, preview=_route(view, plot, cell))


def _closed(name: str, label: str, box: Box) -> str:
    return svg.target(name, label, svg.rect(box, "transparent"), legal=False)


def _noble(view: View, plot: Plot, column: int, stops: list[Cell]) -> str:
    """A tap on a noble draws its routes, since a touch screen cannot hover."""
    row = view.garden.noble_row(column)
    if any(stop[1] == column for stop in stops):
        name = select_target(motif_of(column))
    else:
        name = play_target(MoveNoble((min(row + 1, ROWS), column)))
    return _closed(name, f"The {motif_of(column)} noble: show its routes", plot.box((row, column)))


def _route(view: View, plot: Plot, cell: Cell) -> str:
    centres = [plot.box(step).centre for step in view.garden.route(cell)]
    return svg.group(arrow(centres, svg.SELECTED), pointer_events="none")


def _graph(view: View, plot: Plot) -> str:
    garden, whole = view.garden, plot.whole(view.garden)
    occupied = cells(garden.tiles)
    reached = frozenset().union(*map(garden.reach, range(1, COLUMNS + 1)))
    edges = [(a, b) for a in occupied for b in (a, *neighbours(a)[2:]) if garden.is_occupied(b)]
    marks = Marks(tints={cell: "#8cc4ff" for cell in occupied if cell in reached}, edges=edges)
    stops = (svg.circle(plot.box(cell).centre, 6, svg.INK) for cell in sorted(garden.noble_moves(view.rules)))
    key = svg.text(
        whole.x, whole.bottom + 13, "Blue: nobles reach it. Filled node: one may stop.", 11, svg.CHOICE
    )
    standing = nobles(garden, plot, svg.SEAT_COLOURS[view.seat])
    return (
        svg.rect(whole, "#fff", fill_opacity=0.35)
        + draw_marks(marks, plot.box)
        + "".join(stops)
        + standing
        + key
    )


@lru_cache(maxsize=64)
def _row_labels(areas: Areas, values: tuple[int, ...], bonuses: tuple[int, ...]) -> str:
    """Left of each row its value and colour; right of it, if there is room, its bonus when full."""
    labels, narrow = [], areas.is_stacked
    for row, (value, bonus) in enumerate(zip(values, bonuses, strict=True), 1):
        band, across = areas.plot.row(row, COLUMNS), 19 if narrow else 50
        tag = Box(band.x - across - 3, band.y + 2, across, band.height - 4)
        (x, y), name = tag.centre, colour_of(row)[0].upper() if narrow else colour_of(row)
        labels += [
            svg.rect(tag, ROW_PAINT[row], 5, stroke=svg.LINE),
            lettering.line(
                x, y + 1 - narrow, str(value), across, 14 if narrow else 19, anchor="middle", bold=True
            ),
            svg.text(x, y + (11.5 if narrow else 14), name, 11, anchor="middle"),
        ]
        if bonus and band.right + 22 <= areas.table.right:
            x = band.right + (12 if narrow else 16)
            labels.append(svg.text(x, y - 2, "full", 11, svg.MUTED, "middle"))
            labels.append(svg.text(x, y + 11, f"+{bonus}", 12, svg.MUTED, "middle", True))
    return svg.group(*labels, aria_hidden="true")


@lru_cache(maxsize=512)
def _column_labels(plot: Plot, orders: tuple[int, ...]) -> str:
    """The names or the numbers of the columns, with the ordered ones picked out."""
    parts, named = [], plot.size >= _NAMED_FROM
    for column in range(1, COLUMNS + 1):
        box, ordered = plot.box((0, column)), column in orders
        if named:
            parts.append(svg.text(box.x + 2, box.y + 11, column, 11))
        if ordered:
            parts.append(svg.rect(Box(box.x, box.y - 16, box.width, 15), "#f6d776", 4))
        words = motif_of(column) if named else str(column)
        if lettering.width_of(words, 11) > box.width - 1:
            words = words.split()[-1]
        bold = ordered and lettering.width_of(words, 11, bold=True) <= box.width - 1
        parts.append(
            lettering.line(box.centre[0], box.y - 4.5, words, box.width - 0.5, 11, svg.INK, "middle", bold)
        )
    return svg.group(*parts, aria_hidden="true")
