"""The playing surface: what a view looks like, and what each click on it means."""

from gamekit.core.cells import Cell, neighbours
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks, Trail, arrow, badge, draw_marks
from gamekit.core.drawing.scene import HEIGHT, WIDTH, Look, Scene, note_target, play_target, select_target
from gamekit.core.drawing.svg import Box
from gamekit.core.protocol import Action
from gamekit.sanssouci.drawing import icons, panels
from gamekit.sanssouci.drawing.garden import (
    Plot,
    describe,
    describe_space,
    garden_layers,
    nobles,
    row_labels,
    tile,
)
from gamekit.sanssouci.model.actions import PASS, ChooseSide, MoveNoble, PlaceGardener, Take, tile_name
from gamekit.sanssouci.model.cards import SLOT_ROWS, card_title
from gamekit.sanssouci.model.grid import COLUMNS, GARDEN, ROWS, cells, motif_of
from gamekit.sanssouci.rules import sides, taking
from gamekit.sanssouci.state import View

PLOT = Plot(50, 24, 55)
DISPLAY = Plot(578, 24, 55)
PLAYERS = Box(698, 8, 254, HEIGHT - 10)
HAND = Box(8, 417, 330, 66)
ORDERS = Box(350, 417, 200, 66)
PASS_BUTTON = Box(578, 430, 110, 40)


def scene(view: View, look: Look) -> Scene:
    legal = view.legal_actions() if look.active else ()
    choosing_side = view.to_move == view.seat and view.phase in ("garden", "overlay")
    picture = svg.document(
        WIDTH,
        HEIGHT,
        f"Sanssouci. {describe(view.garden)}",
        panels.players(PLAYERS, view, look),
        panels.orders(ORDERS, view),
        panels.display_frame(DISPLAY, view),
        _sides(view, look) if choosing_side else _garden(view, look, legal),
        _display(view, look, legal),
        _hand(view, look, legal),
        svg.button(PASS_BUTTON, "Pass", play_target(PASS)) if PASS in legal else "",
    )
    return Scene(picture, _prompt(view, look))


def forced(view: View) -> Action | None:
    """A lone gardener space or side needs no click. A take always does, so that each turn is seen."""
    legal = view.legal_actions()
    return legal[0] if len(legal) == 1 and view.phase != "take" else None


def _prompt(view: View, look: Look) -> str:
    if view.phase in ("garden", "overlay"):
        return f"Choose a side of your {view.phase}."
    if view.phase == "gardener":
        assert view.tile
        return f"The {tile_name(view.tile)} space is taken: place the gardener on a marked space."
    if view.phase == "noble":
        return "Move one noble: click a marked space to score it. Or pass."
    if look.selected in view.hand:
        return f"Click a marked display tile to take it with “{card_title(look.selected)}”."
    if look.selected:
        return f"Click a marked card to take the {look.selected} with it."
    return "Take a tile: click a marked display tile, then a card from your hand (or the card first)."


def _sides(view: View, look: Look) -> str:
    parts = []
    for n, choice in enumerate(view.legal_actions()):
        assert isinstance(choice, ChooseSide)
        seat = sides.with_side(view.seats[view.seat], choice)
        board = (seat.kit.layouts if choice.piece == "garden" else seat.kit.overlays)[0].board
        overlay, garden = seat.overlay, seat.garden
        box = Box(8 + n * 282, 70, 276, 262)
        title = f"{svg.shortened(board, 22)}, side {choice.side}"
        face = (
            svg.rect(box, svg.PANEL, 10, stroke=svg.CHOICE if look.active else svg.LINE, stroke_width=2.5),
            svg.text(box.centre[0], box.y + 30, title, 16, anchor="middle", bold=True),
            garden_layers(garden, Plot(box.x + 7.5, box.y + 52, 29), svg.SEAT_COLOURS[view.seat], overlay),
        )
        printed = ", ".join(tile_name(cell) for cell in cells(garden.tiles) if cell[0] > 1)
        label = f"{title}. Pre-printed: {printed}"
        parts.append(svg.target(play_target(choice), label, *face) if look.active else "".join(face))
    if view.rules.expansion:
        key = "Overlay spaces score when filled with M a motif, G a gardener, E either."
        parts.append(svg.text(287, 356, key, 12.5, svg.MUTED, "middle"))
    return "".join(parts)


def _garden(view: View, look: Look, legal: tuple[Action, ...]) -> str:
    garden, overlay = view.garden, view.seats[view.seat].overlay
    parts = [
        row_labels(PLOT, garden, view.rules),
        garden_layers(garden, PLOT, svg.SEAT_COLOURS[view.seat], overlay),
        panels.column_labels(PLOT, view),
        _graph(view) if look.graph else "",
    ]
    if view.tile and view.to_move == view.seat:
        parts.append(svg.rect(PLOT.box(view.tile).inset(1), radius=7, stroke=svg.GOLD, stroke_width=4))
    if view.phase == "take" and look.selected:
        chosen = (a for a in legal if isinstance(a, Take) and look.selected in (a.card, tile_name(a.cell)))
        parts += [
            _landing(view, cell, look.selected not in view.hand) for cell in sorted({a.cell for a in chosen})
        ]
    stops = [action.cell for action in legal if isinstance(action, MoveNoble)]
    parts += [_route(view, cell) for cell in stops if look.selected == motif_of(cell[1])]
    if look.active:
        parts += [_space(view, cell, legal) for cell in cells(GARDEN)]
        if view.phase == "noble":
            parts += [_noble(view, column, stops) for column in range(1, COLUMNS + 1)]
    return "".join(parts)


def _space(view: View, cell: Cell, legal: tuple[Action, ...]) -> str:
    box, label = PLOT.box(cell), describe_space(view.garden, cell)
    free = not view.garden.is_occupied(cell)
    action = PlaceGardener(cell) if view.phase == "gardener" else MoveNoble(cell)
    if action not in legal:
        return svg.target(play_target(action), label, svg.rect(box, "transparent"), legal=False)
    ring = _ring(box, svg.CHOICE)
    if free:
        preview = tile(box, 0)
        return svg.target(play_target(action), f"Place the gardener in {label}", ring, preview=preview)
    points = view.rules.row_values[cell[0] - 1]
    label = f"Move the {motif_of(cell[1])} noble to row {cell[0]} for {points} points"
    score = badge((box.x + box.width - 14, box.y + 12), f"+{points}", svg.CHOICE)
    return svg.target(play_target(action), label, ring, score, preview=_route(view, cell))


def _noble(view: View, column: int, stops: list[Cell]) -> str:
    """A tap on a noble draws its routes, since a touch screen cannot hover."""
    row = view.garden.noble_row(column)
    if any(stop[1] == column for stop in stops):
        name = select_target(motif_of(column))
    else:
        name = play_target(MoveNoble((min(row + 1, ROWS), column)))
    area = svg.rect(PLOT.box((row, column)), "transparent")
    return svg.target(name, f"The {motif_of(column)} noble: show its routes", area, legal=False)


def _route(view: View, cell: Cell) -> str:
    return draw_marks(Marks(trails=[Trail(view.garden.route(cell), svg.SELECTED)]), PLOT.box)


def _landing(view: View, cell: Cell, in_full: bool = True) -> str:
    """Where a display tile would go: its own space, or as a gardener one of several."""
    box = PLOT.box(cell)
    if not view.garden.is_occupied(cell):
        return svg.group(tile(box, cell[1]), opacity=0.8 if in_full else 0.45) + _ring(
            box, svg.SELECTED, "5 4"
        )
    spaces = [PLOT.box(each) for each in sorted(view.garden.gardener_spaces(cell))] if in_full else []
    ghosts = svg.group(*(icons.gardener(each.inset(10)) for each in spaces), opacity=0.7)
    rings = "".join(_ring(each, svg.SELECTED, "5 4") for each in spaces)
    return ghosts + rings + badge(box.centre, "taken", svg.SELECTED, 11)


def _display(view: View, look: Look, legal: tuple[Action, ...]) -> str:
    parts = []
    for slot, cell in enumerate(zip(SLOT_ROWS, view.display, strict=True)):
        if not cell[1]:
            continue
        box, name = DISPLAY.box((cell[0], slot % 2 + 1)), tile_name(cell)
        face = tile(box.inset(2), cell[1])
        cards = [action.card for action in legal if isinstance(action, Take) and action.cell == cell]
        if not look.active:
            parts.append(svg.group(face, role="img", aria_label=f"Display: {name}"))
            continue
        if look.selected in view.hand:
            click, allowed = play_target(Take(look.selected, cell)), look.selected in cards
        elif cards:
            click, allowed = select_target("" if look.selected == name else name), True
        elif view.phase == "take":
            banned = [take for take in taking.takes(view) if take.cell == cell]  # by a house rule
            click = (
                play_target(banned[0]) if banned else note_target(str(taking.no_card_for(view.hand, cell)))
            )
            allowed = False
        else:
            click, allowed = play_target(Take("free", cell)), False
        label = f"Display: {name}" + (", would be a gardener" if view.garden.is_occupied(cell) else "")
        if allowed:
            ring = _ring(box, svg.SELECTED if look.selected == name else svg.CHOICE)
            ends = [(box.x, box.centre[1]), (PLOT.box(cell).x + PLOT.size, box.centre[1])]
            preview = _landing(view, cell) + arrow(ends, svg.SELECTED, 2.5)
            parts.append(svg.target(click, label, face, ring, preview=preview))
        else:
            dimmed = svg.group(face, opacity=0.45) if view.phase == "take" else face
            parts.append(svg.target(click, label, dimmed, legal=False))
    return "".join(parts)


def _hand(view: View, look: Look, legal: tuple[Action, ...]) -> str:
    left = len(view.seats[view.seat].deck)
    parts = [panels.heading(HAND.x, HAND.y - 5, f"Your hand ({left} more in your deck)")]
    wanted = next((a.cell for a in legal if isinstance(a, Take) and tile_name(a.cell) == look.selected), None)
    step = min(150, HAND.width / max(1, len(view.hand)))
    for n, card in enumerate(view.hand):
        box, label = Box(HAND.x + n * step, HAND.y, step - 8, HAND.height), f"Card: {card_title(card)}"
        face = panels.card_face(box, card, view.display)
        if not look.active or view.phase != "take":
            parts.append(svg.group(face, role="img", aria_label=label))
            continue
        if wanted:
            click, allowed = play_target(Take(card, wanted)), Take(card, wanted) in legal
        else:
            click, allowed = select_target("" if look.selected == card else card), True
        if allowed:
            face += _ring(box.inset(-2), svg.SELECTED if look.selected == card else svg.CHOICE)
        parts.append(
            svg.target(click, label, face if allowed else svg.group(face, opacity=0.45), legal=allowed)
        )
    return "".join(parts)


def _graph(view: View) -> str:
    garden = view.garden
    occupied = cells(garden.tiles)
    reached = {cell for column in range(1, COLUMNS + 1) for cell in garden.reach(column)}
    edges = [(a, b) for a in occupied for b in (a, *neighbours(a)[2:]) if garden.is_occupied(b)]
    marks = Marks(tints={cell: "#8cc4ff" for cell in occupied if cell in reached}, edges=edges)
    stops = (svg.circle(PLOT.box(cell).centre, 6, svg.INK) for cell in sorted(garden.noble_moves(view.rules)))
    key = "Blue: nobles reach it. Filled node: one may stop."
    wash = svg.rect(PLOT.whole(garden), "#fff", fill_opacity=0.35)
    legend = svg.text(DISPLAY.x + 110, 411, key, 11, svg.CHOICE, "end")
    standing = nobles(garden, PLOT, svg.SEAT_COLOURS[view.seat])
    return wash + draw_marks(marks, PLOT.box) + "".join(stops) + standing + legend


def _ring(box: Box, colour: str, dashes: str | None = None) -> str:
    return svg.rect(box.inset(2), "transparent", 7, stroke=colour, stroke_width=3, stroke_dasharray=dashes)
