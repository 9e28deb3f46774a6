"""The lower right panel: whatever is selected, large, or else where the score comes from."""

import math
from collections import Counter
from collections.abc import Sequence

from gamekit.core.cells import Cell
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted
from gamekit.fields_of_green import Build, Card, Farm, Tile
from gamekit.fields_of_green.drawing import cards
from gamekit.fields_of_green.drawing.pictures import picture
from gamekit.fields_of_green.drawing.scene import harvesting, sites
from gamekit.fields_of_green.drawing.scene.context import Stage
from gamekit.fields_of_green.drawing.scene.pieces import below, chip, detail_box, grid, heading, panel, spoken


def draw(stage: Stage) -> str:
    box, farm, focus = detail_box(stage.view.players), stage.shown_farm, stage.focus
    if focus.panel == "discards":
        return _discards(stage.view.discards, box)
    if focus.panel == "spare" and farm.spare:
        notes = [f"{tile.name} (for: {tile.host}). {tile.ability}" for tile in farm.spare]
        return panel(box) + heading(box, "Set aside, 1 point each") + _notes(notes, below(box.inset(8), 16))
    if focus.cell is not None and focus.cell in farm.locations:
        return _location(farm, focus.cell, box)
    if stage.view.is_over and stage.view.players > 1:
        return _standings(stage, box)
    if stage.visiting:
        return _their_cards(stage, box) or _score(stage, box)
    legend = ""
    if stage.job == Build():
        box = box._replace(height=min(240, box.height - sites.LEGEND_HEIGHT))
        legend = sites.legend(box._replace(y=box.y + box.height + 2))
    return (_large(stage.item, box, []) if stage.item else _score(stage, box)) + legend


def score_lines(stage: Stage, box: Box) -> str:
    """The whole sheet of the enlarged farm."""
    lines = [(line.label, line.points) for line in stage.shown_farm.score() if line.points]
    return _sheet(f"Final score: {stage.look.names[stage.shown_seat]}", lines, box, total=True)


def _score(stage: Stage, box: Box) -> str:
    lines = [line for line in stage.shown_farm.score().by_category().items() if line[1] or box.height > 200]
    return _sheet("If the game ended now", lines, box, total=True)


def _standings(stage: Stage, box: Box) -> str:
    lines = [(name, farm.points()) for name, farm in zip(stage.look.names, stage.view.farms, strict=False)]
    return _sheet("Points", sorted(lines, key=lambda line: -line[1]), box, total=False)


def _sheet(title: str, lines: list[tuple[str, int]], box: Box, total: bool) -> str:
    most = int((box.height - 52) / 13)
    if len(lines) > most:
        rest = lines[most - 1 :]
        lines = [*lines[: most - 1], (f"{len(rest)} more lines", sum(points for _, points in rest))]
    step, right = min(22, (box.height - 52) / max(1, len(lines))), box.x + box.width - 9
    parts, y = [panel(box), heading(box, title)], box.y + 20
    for words, points in lines:
        y += step
        ink = svg.INK if points else svg.MUTED
        parts.append(lettering.line(box.x + 8, y, words[:1].upper() + words[1:], box.width - 42, 12, ink))
        parts.append(svg.text(right, y, points, 12, ink, "end", bold=bool(points)))
    if total:
        parts.append(svg.polyline([(box.x + 8, y + 8), (right, y + 8)], svg.LINE, 1))
        parts.append(svg.text(box.x + 8, y + 25, "Total", 13, bold=True))
        parts.append(svg.text(right, y + 25, sum(points for _, points in lines), 13, anchor="end", bold=True))
    return "".join(parts)


def _their_cards(stage: Stage, box: Box) -> str:
    """Another seat's revealed pick, or its hand as far as the viewer remembers it."""
    pick, hand = stage.view.picks[stage.shown_seat], stage.view.hands[stage.shown_seat]
    if pick and not pick.is_hidden:
        return _large(pick, box, [f"{stage.look.names[stage.shown_seat]} picked this card."])
    if not hand:
        return ""
    boxes = grid(below(box.inset(5), 19), max(7, len(hand)), 1, 3)
    chips = (chip(card, at) for card, at in zip(hand, boxes, strict=False))
    return panel(box) + heading(box, "What you know of this hand") + "".join(chips)


def _discards(discards: Sequence[Card], box: Box) -> str:
    area = below(box.inset(5), 19)
    counts = sorted(Counter(discards).items(), key=lambda pair: pair[0].name)
    rows = max(math.ceil(len(counts) / 2), int(area.height / 22))
    times = "\N{NO-BREAK SPACE}\N{MULTIPLICATION SIGN}"
    names = [f"{card.name}{times}{count}" if count > 1 else card.name for card, count in counts]
    if area.height / rows < 15:
        shown = _notes([", ".join(names)], area.inset(3))
    else:
        boxes = grid(area, rows, 2, 2)
        shown = "".join(
            chip(card, at, name) for (card, _), name, at in zip(counts, names, boxes, strict=False)
        )
    return panel(box) + heading(box, "Discards" if discards else "No card is discarded yet") + shown


def _large(design: Card | Tile, box: Box, notes: list[str]) -> str:
    needed = sum(lettering.wrapped(note, box.width - 8, 200, 11.5).height + 3 for note in notes)
    height = max(118, min(236, box.height - needed - 5 * bool(notes)))
    face = cards.face(design, box._replace(height=height), min(1.4, max(1, height / 150)))
    rest = Box(box.x + 4, box.y + height + 5, box.width - 8, box.height - height - 5)
    return spoken(cards.describe(design), face) + _notes(notes, rest)


def _notes(notes: list[str], box: Box) -> str:
    """Paragraphs that share a box, in the largest lettering that lets them all in."""
    for size in (11.5, 10.5, 9.5):
        texts = [lettering.wrapped(note, box.width, 1000, size) for note in notes]
        if sum(text.height + 3 for text in texts) <= box.height + 3:
            break
    else:
        return spoken(" ".join(notes), lettering.paragraph(box, " ".join(notes), 10.5))
    parts, y = [], box.y
    for text in texts:
        parts.append(lettering.block(box.x, y, text))
        y += text.height + 3
    return "".join(parts)


def _location(farm: Farm, cell: Cell, box: Box) -> str:
    location, rules = farm.locations[cell], farm.rules
    notes = [f"With {tile.name}: {tile.ability}" for tile in location.equipment]
    if location.card and not location.face_up:
        return _large(location.card, box, ["Face down: no points, type or ability until it is restored."])
    if location.card:
        if cell in farm.harvests():
            notes.insert(0, f"Here it {harvesting.terms(farm, cell)}.")
        return _large(location.card, box, [*notes, _supply(farm, cell)])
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
    title = heading(box, f"{location.name.capitalize()} at {cell}")
    art = picture(location.kind, (box.centre[0], box.y + 52), 56)
    return panel(box) + title + art + _notes([*facts, *notes], below(box.inset(8), 80))


def _supply(farm: Farm, cell: Cell) -> str:
    towers, silos = farm.towers_in_reach(cell), farm.silos_in_reach(cell)
    water = sum(farm.water[tower] for tower in towers)
    watered = f"{counted(len(towers), 'tower')} with {water} water" if towers else "no tower"
    return f"In reach: {watered}, {counted(len(silos), 'silo') if silos else 'no silo'}."
