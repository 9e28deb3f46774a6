"""The board of a game that has not drawn one: its cards, dice and counters, and a button for each move."""

import math
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import partial
from types import SimpleNamespace
from typing import Any, cast
from xml.etree import ElementTree

from gamekit.core.catalog import optional_part
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.scene import Board, Look, Scene, play_target
from gamekit.core.drawing.svg import Box
from gamekit.core.house_actions import HouseAction
from gamekit.core.protocol import Game
from gamekit.kit.deck import Card
from gamekit.kit.slips import HIDDEN

WIDEST, MARGIN, GAP, LETTER = 720, 12, 6, 8
_PIPS = {1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}


class _Page:
    """Places boxes from left to right, and starts a new line where the width runs out."""

    def __init__(self, look: Look) -> None:
        self.width = min(look.width, WIDEST)
        self.parts: list[str] = []
        self.x = self.y = self.bottom = float(MARGIN)

    def box(self, width: float, height: float) -> Box:
        if self.x + width > self.width - MARGIN:
            self.new_line()
        box = Box(self.x, self.y, min(width, self.width - 2 * MARGIN), height)
        self.x, self.bottom = self.x + width + GAP, max(self.bottom, self.y + height + GAP)
        return box

    def new_line(self) -> None:
        self.x, self.y = MARGIN, self.bottom

    def scene(self, label: str, moves: Sequence[Any], look: Look) -> Scene:
        self.bottom += GAP
        self.new_line()
        for move in moves if look.active else ():
            caption = svg.shortened(str(move), (self.width - 2 * MARGIN) // LETTER - 4)
            box = self.box(max(56, LETTER * len(caption) + 26), 38)
            self.parts.append(svg.button(box, caption, play_target(move)))
        return Scene(svg.document(self.width, self.bottom + GAP, label, *self.parts), "Click a move.")


def board_of(game: Game) -> Board:
    """A game's board. In place of a missing `scene` or `forced`, it has one that suits any game."""
    own = optional_part(game, "board") or game
    board = SimpleNamespace(scene=plain_scene, forced=lambda view: None)
    for name in ("scene", "forced", "shortcut", "question", "is_mid_move", "is_sealed"):
        if hasattr(own, name):
            setattr(board, name, getattr(own, name))
    board.scene = partial(_with_house_actions, board.scene)
    return cast(Board, board)


def _with_house_actions(draw: Callable[[Any, Look], Scene], view: Any, look: Look) -> Scene:
    """A game's own scene and, under it, a button for each action of a house rule."""
    scene = draw(view, look)
    actions = [action for action in view.legal_actions() if isinstance(action, HouseAction)]
    if not (actions and look.active):
        return scene
    width, height = map(float, ElementTree.fromstring(scene.picture.svg).attrib["viewBox"].split()[2:])
    page = _Page(look)
    page.width, page.bottom = int(width), height
    page.parts.append(scene.picture.svg.partition(">")[2].removesuffix("</svg>"))
    return page.scene("The board, with house rules", actions, look)._replace(prompt=scene.prompt)


def plain_scene(view: Any, look: Look) -> Scene:
    """A position of any game in words and, while the viewer may act, a button for each move."""
    page = _Page(look)
    for line in repr(view).splitlines():
        for part in textwrap.wrap(line, (page.width - 2 * MARGIN) // LETTER) or [""]:
            box = page.box(page.width, 12)
            page.parts.append(
                svg.text(box.x, box.y + 12, part, font_family="monospace", style="white-space:pre")
            )
    return page.scene(repr(view), view.legal_actions(), look)


def pieces_scene(view: Any, look: Look) -> Scene:
    """A position of a game with cards or dice: what all share, then each seat's own, the viewer's last."""
    page, said = _Page(look), []
    for seat in [None, *sorted(range(view.players), key=lambda seat: seat == view.seat)]:
        if seat is not None:
            page.bottom += GAP
            page.new_line()
            box = page.box(lettering.width_of(look.names[seat], 15, True) + 6, 28)
            name = lettering.clipped(look.names[seat], box.width, 15, True)
            page.parts.append(svg.text(box.x, box.y + 19, name, 15, svg.SEAT_COLOURS[seat % 4], bold=True))
            said.append(look.names[seat])
        for words in _counters(view, seat):
            box = page.box(lettering.width_of(words, 14) + 22, 28)
            caption = lettering.clipped(words, box.width - 16, 14)
            page.parts += [
                svg.rect(box, svg.PANEL, 14, stroke=svg.LINE),
                svg.text(box.x + 11, box.y + 19, caption, 14),
            ]
            said.append(words)
        page.new_line()
        if seat is None and view._pieces.dice:
            page.parts += [_die(page.box(48, 48), number) for number in view._pieces.dice]
            said.append(f"dice {view._pieces.dice}")
        for name, pile in view._PILES.items():
            if pile.each_seat == (seat is not None):
                cards = getattr(view, name) if seat is None else getattr(view, name)[seat]
                is_hand = look.active and seat == view.seat and pile.seen_by == "owner"
                _pile(page, name, cards, pile.seen_by == "nobody", view.legal_actions() if is_hand else ())
                said.append(f"{name} {' '.join(map(str, cards)) or 'empty'}")
    drawn = "".join(page.parts)
    others = [move for move in view.legal_actions() if f'"{svg.safe(play_target(move))}"' not in drawn]
    scene = page.scene("; ".join(said), others, look)
    return scene._replace(prompt="Click a card or a move.") if "data-target" in drawn else scene


def _counters(view: Any, seat: int | None) -> Iterator[str]:
    """The game's own fields in words. A tuple with a number for each seat is shown with the seats."""
    for name in [each.name for each in fields(view) if each.repr]:
        value = getattr(view, name)
        is_many = isinstance(value, tuple | list)
        by_seat = is_many and len(value) == view.players and all(type(each) is int for each in value)
        if by_seat and seat is not None:
            yield f"{name.replace('_', ' ')}: {value[seat]}"
        elif not by_seat and seat is None and value not in (None, (), ""):
            yield f"{name.replace('_', ' ')}: {', '.join(map(str, value)) if is_many else value}"


def _pile(page: _Page, name: str, cards: Sequence[Any], stacked: bool, moves: Sequence[Any]) -> None:
    """A pile under its name. A card that is itself one of the moves can be clicked."""
    # Of a face-down pile, the top card will do, and any that the viewer has seen.
    last_seen = max((place for place, card in enumerate(cards) if card is not HIDDEN), default=0)
    shown = cards[: last_seen + 1] if stacked else cards
    width, height = (104, 120) if any(isinstance(card, Card) for card in shown) else (44, 60)
    label, across = f"{name.replace('_', ' ')} ({len(cards)})", (page.width - 2 * MARGIN) // (width + 4)
    rows = max(1, math.ceil(len(shown) / across))
    wide = max(min(across, len(shown)) * (width + 4), lettering.width_of(label, 12), width)
    area = page.box(wide + 8, 14 + rows * (height + 4))
    page.parts.append(svg.text(area.x, area.y + 11, label, 12, svg.MUTED))
    if not shown:
        empty = Box(area.x, area.y + 17, width, height)
        page.parts.append(svg.rect(empty, radius=6, stroke=svg.LINE, stroke_dasharray="4 3"))
    for place, card in enumerate(shown):
        row, column = divmod(place, across)
        box = Box(area.x + column * (width + 4), area.y + 17 + row * (height + 4), width, height)
        face = _card(box, card)
        is_move = card is not HIDDEN and card in moves
        page.parts.append(svg.target(play_target(card), f"Play {card}", face) if is_move else face)


def _card(box: Box, card: Any) -> str:
    if card is HIDDEN:
        return svg.rect(box, svg.CHOICE, 6) + svg.rect(box.inset(5), radius=3, stroke=svg.PANEL)
    face = svg.rect(box, svg.PANEL, 6, stroke=svg.INK)
    if isinstance(card, Card):
        words = "\n".join([card.name, ", ".join(card.figures()), card.text])
        return face + lettering.paragraph(box.inset(5), words, 13, centred=True)
    return face + lettering.paragraph(box.inset(3), str(card), 22 if len(str(card)) < 3 else 12, centred=True)


def _die(box: Box, number: int) -> str:
    face = svg.rect(box, svg.PANEL, 9, stroke=svg.INK)
    if number not in _PIPS:
        return face + lettering.paragraph(box, str(number), 22, centred=True)
    pips = [(box.x + 12 + 12 * (spot % 3), box.y + 12 + 12 * (spot // 3)) for spot in _PIPS[number]]
    return face + "".join(svg.circle(pip, 4, svg.INK) for pip in pips)
