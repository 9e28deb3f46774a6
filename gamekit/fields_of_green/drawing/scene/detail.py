"""The detail panel: whatever is selected, large, or else where the score comes from."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.layout import Column, below, scrolled
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted
from gamekit.fields_of_green import Build, Card, Farm, Tile
from gamekit.fields_of_green.drawing import cards
from gamekit.fields_of_green.drawing.pictures import picture
from gamekit.fields_of_green.drawing.scene import harvest_list, sites
from gamekit.fields_of_green.drawing.scene.context import Context
from gamekit.fields_of_green.drawing.scene.panels import button, chip, spoken, titled
from gamekit.fields_of_green.rules import scoring

_SIDE_BY_SIDE_FROM = 290


class _Page(NamedTuple):
    """A title or a card, and what is written under it or beside it."""

    subject: str | Card | Tile
    fill: Callable[[Column], None]


def draw(context: Context) -> str:
    """The panel. Where it is not beside the farm, what is opened by a click shows in the tray instead."""
    box = context.areas.detail
    shown = opened(context, box) if context.areas.has_side else ""
    if shown:
        return shown
    if context.view.is_over and context.view.players > 1:
        return _standings(context, box)
    if context.visiting:
        return _their_cards(context, box) or _score(context, box)
    design = context.item or (context.picked if context.job == Build() else None)
    if design:
        return _page(_Page(design, sites.legend if context.job == Build() else _notes([])), box, "selected")
    return _score(context, box)


def opened(context: Context, box: Box, closable: bool = False) -> str:
    """The location or the list that the viewer has opened, or "". It has a Close button if `closable`."""
    farm, focus = context.shown_farm, context.focus
    if focus.panel == "discards":
        page = _discards(context.view.discards)
    elif focus.panel == "spare" and farm.spare:
        notes = [f"{tile.name} (for: {tile.host}). {tile.ability}" for tile in farm.spare]
        page = _Page("Set aside, 1 point each", _notes(notes))
    elif focus.cell is not None and focus.cell in farm.locations:
        page = _location(farm, focus.cell)
    else:
        return ""
    key = f"opened {focus.panel} {focus.cell}"
    if not closable:
        return _page(page, box, key)
    return _page(page, box._replace(height=box.height - 38), key) + button(
        below(box, box.height - 34), "Close", context.select()
    )


def score_lines(context: Context, box: Box) -> str:
    """The whole sheet of the enlarged farm."""
    lines = [(line.label, line.points) for line in context.view.scores()[context.shown_seat] if line.points]
    return _sheet(f"Final score: {context.look.names[context.shown_seat]}", tuple(lines), box, total=True)


def _score(context: Context, box: Box) -> str:
    view, seat = context.view, context.shown_seat
    sheet = view.scores()[seat] if view.rules.house_rules else _printed_sheet(view.farms[seat])
    lines = [line for line in sheet.by_category().items() if line[1] or box.height > 200]
    return _sheet("If the game ended now", tuple(lines), box, total=True)


_printed_sheet = lru_cache(maxsize=600)(scoring.sheet)


def _standings(context: Context, box: Box) -> str:
    view = context.view
    lines = [(name, view.points(seat)) for seat, name in enumerate(context.look.names[: view.players])]
    return _sheet("Points", tuple(sorted(lines, key=lambda line: -line[1])), box, total=False)


@lru_cache(maxsize=600)
def _sheet(title: str, lines: tuple[tuple[str, int], ...], box: Box, total: bool) -> str:
    step = max(15, min(22, (box.height - 56) / max(1, len(lines))))

    def fill(column: Column) -> None:
        for words, points in lines:
            row, ink = column.take(step, 0), svg.INK if points else svg.MUTED
            words, y = words[:1].upper() + words[1:], row.centre[1] + 4
            column.add(lettering.line(row.x + 3, y, words, row.width - 32, 12, ink))
            column.add(svg.text(row.right - 4, y, points, 12, ink, "end", bold=bool(points)))
        if total:
            row = column.take(26)
            column.add(
                svg.polyline([(row.x + 3, row.y + 4), (row.right - 4, row.y + 4)], svg.LINE, 1),
                svg.text(row.x + 3, row.y + 21, "Total", 13, bold=True),
                svg.text(row.right - 4, row.y + 21, sum(n for _, n in lines), 13, anchor="end", bold=True),
            )

    return titled(box, title, title, fill)


def _their_cards(context: Context, box: Box) -> str:
    """Another seat's revealed pick, or its hand as far as the viewer remembers it."""
    pick, hand = context.view.picks[context.shown_seat], context.view.hands[context.shown_seat]
    if pick and not pick.is_hidden:
        page = _Page(pick, _notes([f"{context.look.names[context.shown_seat]} picked this card."]))
    else:
        page = _Page("What you know of this hand", partial(_chips, [(card, "") for card in hand], 150))
    return _page(page, box, "their cards") if hand or page.subject is pick else ""


def _discards(discards: Sequence[Card]) -> _Page:
    counts = sorted(Counter(discards).items(), key=lambda pair: pair[0].name)
    named = [(card, f"{card.name} \N{MULTIPLICATION SIGN}{n}" if n > 1 else "") for card, n in counts]
    return _Page("Discards" if discards else "No card is discarded yet", partial(_chips, named, 86))


def _chips(named: Sequence[tuple[Card, str]], least: float, column: Column) -> None:
    boxes = column.take_grid(len(named), max(1, int(column.box.width / least)), 20, 2)
    column.add(*(chip(card, box, words) for (card, words), box in zip(named, boxes, strict=True)))


def _page(page: _Page, box: Box, key: str) -> str:
    if isinstance(page.subject, str):
        return titled(box, page.subject, key, page.fill)
    design = page.subject

    def face(at: Box) -> str:
        scale = max(1, min(1.4, at.height / 150, at.width / 136))
        return spoken(cards.describe(design), cards.large_face(design, at, scale))

    if box.width >= _SIDE_BY_SIDE_FROM and box.height < 260:
        card = box._replace(width=min(190, box.width * 0.46))
        rest = Box(card.right + 8, box.y, box.right - card.right - 8, box.height)
        return face(card) + scrolled(rest, key, design.name, page.fill)

    def fill(column: Column) -> None:
        trial = Column(column.box)
        page.fill(trial)
        spare = box.height - trial.height - 6
        column.add(
            face(column.take(max(118, cards.height_for(design, column.box.width), min(236, spare)), 5))
        )
        page.fill(column)

    return scrolled(box, key, design.name, fill)


def _notes(notes: Sequence[str], art: str = "") -> Callable[[Column], None]:
    def fill(column: Column) -> None:
        if art and column.box.height > 200:
            column.add(picture(art, column.take(58).centre, 56))
        for note in notes:
            column.write(note, indent=3)

    return fill


def _location(farm: Farm, cell: Cell) -> _Page:
    location, rules = farm.locations[cell], farm.rules
    notes = [f"With {tile.name}: {tile.ability}" for tile in location.equipment]
    if location.card and not location.face_up:
        return _Page(location.card, _notes(["Face down: no points, type or ability until it is restored."]))
    if location.card:
        if cell in farm.harvests():
            notes.insert(0, f"Here it {harvest_list.terms(farm, cell)}.")
        return _Page(location.card, _notes([*notes, _supply(farm, cell)]))
    if location.kind == "tower":
        reached = sum(other in farm.locations for other in farm.reach_of(cell))
        facts = [
            f"Holds {farm.water[cell]} of {farm.tower_capacity(cell)} water.",
            f"It supplies the shaded cells, {counted(reached, 'location')} so far. "
            "A step goes from a location to the next and never crosses a gap.",
            "An empty tower scores 1 point at the end.",
        ]
    else:
        reach = "any distance" if rules.silo_reach is None else counted(rules.silo_reach, "step")
        facts = [
            f"The silos share their food: {farm.food} of {farm.food_capacity}.",
            f"Food travels {reach}.",
        ]
    return _Page(f"{location.name.capitalize()} at {cell}", _notes([*facts, *notes], location.kind))


def _supply(farm: Farm, cell: Cell) -> str:
    towers, silos = farm.towers_in_reach(cell), farm.silos_in_reach(cell)
    water = sum(farm.water[tower] for tower in towers)
    watered = f"{counted(len(towers), 'tower')} with {water} water" if towers else "no tower"
    return f"In reach: {watered}, {counted(len(silos), 'silo') if silos else 'no silo'}."
