"""The green strips: the year and its phase, the discards, and what is left in the common supply."""

from functools import lru_cache

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.layout import below, grid
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted
from gamekit.fields_of_green import TYPES, View
from gamekit.fields_of_green.drawing import cards
from gamekit.fields_of_green.drawing.pictures import picture
from gamekit.fields_of_green.drawing.scene.context import Context
from gamekit.fields_of_green.drawing.scene.panels import spoken

_GREEN, _PALE = "#2f5130", "#d5e3c3"
_ALL_PHASES, _SUPPLY = 324, 350


def moment(view: View) -> str:
    """The year and the phase in words."""
    return "the game is over" if view.is_over else f"year {view.year} of {view.rules.years}, {view.phase}"


def draw(context: Context) -> str:
    """The strip along the top and, in a narrow scene, the one at the foot."""
    view, top, foot = context.view, context.areas.header, context.areas.supply
    year = "Game over" if view.is_over else f"Year {view.year} of {view.rules.years}"
    size, across = (15, 92) if top.width >= 330 else (12, 66)
    discards = Box(top.right - across - 3, 2, across, top.height - 4)
    supply = foot or Box(discards.x - _SUPPLY - 4, 0, _SUPPLY, top.height)
    left = 6 + size * 0.8 + lettering.width_of(year, size, bold=True)
    now, actions = "draw" if view.step == "draw" else view.phase, view.rules.hand_size
    action = f"Action {min(view.round + 1, actions)} of {actions}" if now == "draft" else f"{actions} actions"
    return "".join(
        (
            svg.rect(top, _GREEN, 8),
            svg.rect(below(top, 16), _GREEN, 0),
            svg.text(size * 0.7, 23, year, size, "#fff", bold=True),
            spoken(moment(view), _phases(now, action, left, (discards.x if foot else supply.x) - left - 4)),
            svg.rect(foot, _GREEN, 7) if foot else "",
            _supply(
                tuple(map(len, view.piles)), (view.towers_left, view.silos_left, len(view.tiles)), supply
            ),
            _discards(context, discards),
        )
    )


@lru_cache(maxsize=256)
def _phases(now: str, action: str, x: float, room: float) -> str:
    parts = []
    for phase, words in {"upkeep": "Upkeep", "draw": "Draw", "draft": action, "harvest": "Harvest"}.items():
        if phase == now or room >= _ALL_PHASES:
            width = min(room, 104 if phase == "draft" else 72)
            corners = ((0, 7), (width - 4, 7), (width + 3, 18), (width - 4, 29), (0, 29), (7, 18))
            points = " ".join(f"{x + across:.0f},{y}" for across, y in corners)
            fill, ink = ("#f6d873", svg.INK) if phase == now else ("#456a45", _PALE)
            parts.append(svg.element("polygon", points=points, fill=fill))
            parts.append(
                lettering.line(x + width / 2 + 3, 22.5, words, width - 10, 12, ink, "middle", phase == now)
            )
            x += width
    return "".join(parts)


@lru_cache(maxsize=600)
def _supply(piles: tuple[int, ...], stocks: tuple[int, int, int], box: Box) -> str:
    y, indent = box.centre[1], 38 if box.width >= 320 else 4
    parts = [svg.text(box.x + 33, y + 4.5, "Left:", 12, _PALE, "end") if indent > 4 else ""]
    slots = list(grid(box._replace(x=box.x + indent, width=box.width - indent), 1, 7, 0))
    size = min(24, slots[0].width - 17)
    for kind, pile, (x, *_) in zip(TYPES, piles, slots, strict=False):
        back = Box(x + size * 0.1, y - size * 0.46, size * 0.76, size * 0.92)
        sign = svg.rect(back, radius=2, stroke=_PALE, stroke_width=1.5) + cards.back(kind, back)
        parts.append(spoken(f"{counted(pile, 'card')} in the {kind} pile", sign, _count(x + size, y, pile)))
    for name, left, (x, *_) in zip(("tower", "silo", "equipment"), stocks, slots[4:], strict=True):
        sign = svg.circle((x + size / 2, y), size / 2, _PALE) + picture(name, (x + size / 2, y), size * 0.8)
        words = f"{counted(left, 'equipment tile' if name == 'equipment' else name)} left"
        parts.append(spoken(words, sign, _count(x + size + 2, y, left)))
    return "".join(parts)


def _count(x: float, y: float, number: int) -> str:
    return svg.text(x, y + 4.5, number, 12, "#fff", bold=True)


def _discards(context: Context, box: Box) -> str:
    is_open, count = context.focus.panel == "discards", len(context.view.discards)
    ink = svg.INK if is_open else "#fff"
    return svg.target(
        context.select(panel="" if is_open else "discards"),
        f"{'Hide' if is_open else 'Show'} the {counted(count, 'discard')}",
        svg.rect(box),
        svg.rect(box.inset(2), _PALE if is_open else _GREEN, 6, stroke=_PALE),
        lettering.line(box.centre[0], 22.5, f"Discards {count}", box.width - 8, 12, ink, "middle", bold=True),
    )
