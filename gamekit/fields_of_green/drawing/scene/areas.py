"""Where the areas of a scene lie: in three columns, two or one, as the width allows."""

from functools import lru_cache
from typing import NamedTuple

from gamekit.core.drawing.layout import below
from gamekit.core.drawing.scene import HEIGHT
from gamekit.core.drawing.svg import Box

THREE_COLUMNS_FROM, TWO_COLUMNS_FROM = 790, 560

_HEADER, _OWNER, _BUTTONS, _GAP = 36, 36, 41, 5
_NOTE_BESIDE_BUTTONS_FROM = 420
_SUPPLY_IN_HEADER_FROM = 680


class Areas(NamedTuple):
    """A box for each part of the table. They depend on width and players alone, so nothing moves in play."""

    width: int
    height: float
    header: Box
    tray: Box
    """Whatever the viewer chooses from."""
    owner: Box
    land: Box
    bar: Box
    """The buttons: under the farm or, in one column, between the tray and the farm."""
    note: Box | None
    """For a remark on the buttons, if it has no room beside them."""
    others: Box
    detail: Box
    supply: Box | None
    """A strip at the foot for the common supply, if the header has no room for it."""

    @property
    def has_side(self) -> bool:
        """Whether the detail panel is beside the farm. If not, it may be scrolled out of sight."""
        return self.width >= THREE_COLUMNS_FROM

    @property
    def is_stacked(self) -> bool:
        """Whether everything is in one column, as on a phone."""
        return self.width < TWO_COLUMNS_FROM


@lru_cache(maxsize=64)
def areas_for(width: int, players: int) -> Areas:
    """The areas of a scene that is so many pixels wide."""
    top, full = _HEADER + _GAP, Box(6, 0, width - 12, 0)
    tall = HEIGHT - top - 6
    if width >= THREE_COLUMNS_FROM:
        tray = Box(6, top, max(216, round(width * 0.2625)), tall)
        across = max(170, round(width * 0.208))
        side = Box(width - 6 - across, top, across, tall)
        farm = Box(tray.right + 6, top, side.x - tray.right - 12, tall)
        others = side._replace(height={1: -_GAP, 2: 150, 3: 170}.get(players, 204))
        detail = Box(side.x, others.bottom + _GAP, across, side.bottom - others.bottom - _GAP)
    elif width >= TWO_COLUMNS_FROM:
        tray = Box(6, top, min(252, round(width * 0.39)), tall)
        farm = Box(tray.right + 6, top, width - tray.right - 12, tall)
        others = Box(tray.x, farm.bottom + _GAP, tray.width, 204)
        detail = (
            others._replace(x=farm.x, width=farm.width) if players > 1 else others._replace(width=full.width)
        )
    else:
        full = Box(4, 0, width - 8, 0)
        tray = full._replace(y=top, height=238 if width >= 330 else 320)
        farm = full._replace(y=tray.bottom + _GAP, height=400)
        others = full._replace(y=farm.bottom + _GAP, height=(players - 1) * 82 - _GAP)
        detail = full._replace(y=others.bottom + _GAP, height=190)
    owner, bar, note = farm._replace(height=_OWNER), below(farm, farm.height - _BUTTONS), None
    if farm.width < _NOTE_BESIDE_BUTTONS_FROM or width < TWO_COLUMNS_FROM:
        note = below(farm, farm.height - (29 if farm.width >= 330 else 42))
        bar = bar._replace(y=note.y - _BUTTONS - 2)
    foot = bar.y - _GAP
    if note and width < TWO_COLUMNS_FROM:  # so that a short screen cuts off meadow, and no button
        bar, owner, foot = bar._replace(y=farm.y), owner._replace(y=farm.y + _BUTTONS + _GAP), note.y - 2
    supply = full._replace(y=detail.bottom + _GAP, height=32) if width < _SUPPLY_IN_HEADER_FROM else None
    return Areas(
        width,
        (supply or detail).bottom + 6,
        Box(0, 0, width, _HEADER),
        tray,
        owner,
        farm._replace(y=owner.bottom, height=foot - owner.bottom),
        bar,
        note,
        others,
        detail,
        supply,
    )
