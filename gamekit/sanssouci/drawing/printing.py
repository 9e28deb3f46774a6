"""All parts of the game as pieces to print."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice

from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.printing import Piece, PrintSet
from gamekit.core.drawing.svg import Box
from gamekit.sanssouci.dealing import Side, boards_of
from gamekit.sanssouci.drawing import icons
from gamekit.sanssouci.drawing.garden import GRAVEL, OVERLAY, ROW_PAINT, tile
from gamekit.sanssouci.drawing.rule_summary import rule_summary
from gamekit.sanssouci.model.cards import MOTIF_COLUMNS, PAIR_ROWS, SLOT_ROWS, card_title
from gamekit.sanssouci.model.components import Layout, Overlay
from gamekit.sanssouci.model.grid import COLOURS, COLUMNS, MOTIFS, ROWS
from gamekit.sanssouci.settings import Rules, standard_rules

WIDTH, HEIGHT = 189, 132
"""Of a board, in millimetres: two to a sheet."""
CARD, TILE = Box(0, 0, 44, 66), Box(0, 0, 17, 17)
SCALE = 0.3
"""Millimetres to a unit of a board's drawing, which makes a space 18 mm."""
SPACE, LEFT, TOP = 60, 50, 70
PLAYERS = dict(zip(("red", "blue", "gold", "black"), svg.SEAT_COLOURS, strict=True))


def print_set(rules: Rules, only_changes: bool) -> PrintSet:
    """All that four players need, or only what the standard game and its expansion lack."""
    standard = standard_rules()
    with_overlays = rules.expansion or rules.overlays != standard.overlays
    whole = PrintSet(list(_pieces(rules, with_overlays)), rule_summary(rules))
    if not only_changes:
        return whole
    return whole.without(PrintSet(list(_pieces(standard, True)), rule_summary(standard)))


def _pieces(rules: Rules, with_overlays: bool) -> Iterator[Piece]:
    for first, *others in _for_everybody(rules.layouts):
        back = _board(others[0], rules).markup if others else ""
        yield _board(first, rules)._replace(back=back)
    if with_overlays:  # The two sides of an overlay differ in shape, so each is a piece of its own.
        for sides in _for_everybody(rules.overlays):
            yield from map(_overlay, sides)
    yield _display()
    yield _score_track()
    for player, colour in PLAYERS.items():
        for card in rules.cards():
            yield _card(card, card_title(card), player, colour, f"cards: {player}")
    for motif in MOTIFS:
        yield _card(motif, f"order: {motif}", "order", icons.HEDGE, "order cards")
    for column in rules.tiles(len(PLAYERS)):
        front, back = (
            svg.placed(0, 0, TILE.width / SPACE, tile(Box(0, 0, SPACE, SPACE), n)) for n in (column, 0)
        )
        yield Piece(TILE.width, TILE.height, MOTIFS[column - 1], front, back, "tiles, with a gardener behind")
    for player, colour in PLAYERS.items():
        noble = icons.noble(TILE.inset(1), colour)
        yield from [Piece(TILE.width, TILE.height, f"{player} noble", noble, part="nobles")] * COLUMNS
        front, back = (_marker(words, colour) for words in ("score", "+100"))
        yield Piece(TILE.width, TILE.height, f"{player} score marker", front, back, "score markers")


def _for_everybody(sides: Sequence[Side]) -> Iterable[tuple[Side, ...]]:
    """The sides of each board. S2: with fewer boards than players, boards are dealt again."""
    boards = boards_of(sides).values()
    return islice(cycle(boards), max(len(boards), len(PLAYERS)))


def _card(card: str, title: str, owner: str, colour: str, part: str) -> Piece:
    middle, art = CARD.width / 2, Box(7, 12, 30, 30)
    if card in MOTIF_COLUMNS:
        sign = icons.motif(MOTIF_COLUMNS[card], art)
    else:
        rows = PAIR_ROWS.get(card, range(2, ROWS + 1))
        height = art.height / len(rows)
        stripes = [Box(art.x, art.y + n * height, art.width, height) for n in range(len(rows))]
        sign = "".join(
            svg.rect(stripe, ROW_PAINT[row], 0, stroke=GRAVEL, stroke_width=0.3)
            for stripe, row in zip(stripes, rows, strict=True)
        )
    frame = svg.rect(CARD.inset(2), radius=3, stroke=colour, stroke_width=0.8)
    front = frame + sign + svg.text(middle, 53, title, 3.7, anchor="middle", bold=True)
    back = svg.rect(CARD.inset(4), colour, 3) + svg.text(middle, 35, owner, 7, "#fff", "middle", bold=True)
    return Piece(CARD.width, CARD.height, title, front, back, part)


def _marker(words: str, colour: str) -> str:
    x, y = TILE.centre
    return svg.circle((x, y), 7, colour) + svg.text(x, y + 1.4, words, 4, "#fff", "middle", bold=True)


def _display() -> Piece:
    parts = []
    for slot, row in enumerate(SLOT_ROWS):
        box = Box(230 + slot % 2 * 80, 45 + slot // 2 * 76, 70, 70)
        parts.append(svg.rect(box, ROW_PAINT[row], 6, stroke=GRAVEL))
        if slot % 2 == 0:
            parts.append(svg.text(box.x - 14, box.centre[1] + 6, COLOURS[row - 1], 18, anchor="end"))
    return _piece("Display", "display", *parts)


def _score_track() -> Piece:
    parts = []
    for points in range(100):
        box = Box(25 + points % 10 * 58, 34 + points // 10 * 39, 58, 39)
        parts.append(svg.rect(box, "#fff" if points % 5 else ROW_PAINT[1], 0, stroke=GRAVEL))
        parts.append(svg.text(box.centre[0], box.centre[1] + 6, points, 16, anchor="middle"))
    return _piece("Score track", "score track", *parts)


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
    return _piece(f"{layout.board}, side {layout.side}", "gardens", *parts, spaces)


def _overlay(overlay: Overlay) -> Piece:
    parts = [_spaces(overlay.covered, overlay.printed, OVERLAY)]
    for bonus in overlay.bonuses:
        box, colour = _box(bonus.cell), svg.GOOD if bonus.points > 0 else svg.BAD
        x, y = box.centre
        parts.append(svg.rect(box.inset(4), "#fff", 6, stroke=colour))
        parts.append(svg.text(x, y + 2, f"{bonus.points:+}", 22, colour, "middle", bold=True))
        parts.append(svg.text(x, y + 18, bonus.filling, 11, anchor="middle"))
    advice = svg.text(LEFT, 42, "Cut round its edge. Its tip lies on the grey stairway.", 12)
    return _piece(f"Overlay {overlay.board}, side {overlay.side}", "sides of overlays", advice, *parts)


def _spaces(cells: Iterable[Cell], printed: Iterable[Cell], edge: str) -> str:
    empty = (
        svg.rect(_box(cell), ROW_PAINT[cell[0]], 0, stroke=edge)
        + icons.motif(cell[1], _box(cell).inset(11), faint=True)
        for cell in cells
    )
    return svg.group(*empty, *(tile(_box(cell), cell[1]) for cell in printed))


def _box(cell: Cell) -> Box:
    return Box(LEFT + (cell[1] - 1) * SPACE, TOP + (cell[0] - 1) * SPACE, SPACE, SPACE)


def _piece(title: str, part: str, *drawn: str) -> Piece:
    markup = svg.placed(0, 0, SCALE, svg.text(LEFT, 22, title, 14, bold=True), *drawn)
    return Piece(WIDTH, HEIGHT, title, markup, part=part)
