"""The top strip: the year and its phase, and what is left in the common supply."""

from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted
from gamekit.fields_of_green import TYPES, View
from gamekit.fields_of_green.drawing import cards
from gamekit.fields_of_green.drawing.pictures import picture
from gamekit.fields_of_green.drawing.scene.context import Stage
from gamekit.fields_of_green.drawing.scene.pieces import HEADER, spoken

_GREEN, _PALE = "#2f5130", "#d5e3c3"


def moment(view: View) -> str:
    return "the game is over" if view.is_over else f"year {view.year} of {view.rules.years}, {view.phase}"


def draw(stage: Stage) -> str:
    view = stage.view
    year = "Game over" if view.is_over else f"Year {view.year} of {view.rules.years}"
    return "".join(
        (
            svg.rect(HEADER, _GREEN, 8),
            svg.rect(Box(0, 16, HEADER.width, 16), _GREEN, 0),
            svg.text(12, 21.5, year, 15, "#fff", bold=True),
            _phases(view),
            _supply(view),
            _discards(stage),
        )
    )


def _phases(view: View) -> str:
    actions = view.rules.hand_size
    now = "draw" if view.step == "draw" else view.phase
    action = f"Action {min(view.round + 1, actions)} of {actions}" if now == "draft" else f"{actions} actions"
    parts, x = [], 120.0
    for phase, words in {"upkeep": "Upkeep", "draw": "Draw", "draft": action, "harvest": "Harvest"}.items():
        width = 104 if phase == "draft" else 72
        points = f"{x},6 {x + width - 4},6 {x + width + 3},16 {x + width - 4},26 {x},26 {x + 7},16"
        fill, ink = ("#f6d873", svg.INK) if phase == now else ("#456a45", _PALE)
        parts.append(svg.element("polygon", points=points, fill=fill))
        parts.append(svg.text(x + width / 2 + 2, 20.5, words, 12, ink, "middle", bold=phase == now))
        x += width
    return spoken(moment(view), *parts)


def _supply(view: View) -> str:
    parts = [svg.text(520, 20.5, "Left:", 12, _PALE, "end")]
    for index, (kind, pile) in enumerate(zip(TYPES, view.piles, strict=True)):
        x, label = 527 + index * 45, f"{counted(len(pile), 'card')} in the {kind} pile"
        edge = svg.rect(Box(x, 5, 18, 22), radius=2, stroke=_PALE, stroke_width=1.5)
        parts.append(spoken(label, edge, cards.back(kind, Box(x, 5, 18, 22)), _count(x + 22, len(pile))))
    stocks = {"tower": view.towers_left, "silo": view.silos_left, "equipment": len(view.tiles)}
    for index, (name, left) in enumerate(stocks.items()):
        x = 724 + index * 47
        sign = svg.circle((x, 16), 12, _PALE) + picture(name, (x, 16), 19)
        parts.append(
            spoken(
                f"{counted(left, 'equipment tile' if name == 'equipment' else name)} left",
                sign,
                _count(x + 15, left),
            )
        )
    return "".join(parts)


def _count(x: float, number: int) -> str:
    return svg.text(x, 20.5, number, 12, "#fff", bold=True)


def _discards(stage: Stage) -> str:
    is_open, words = stage.focus.panel == "discards", f"Discards {len(stage.view.discards)}"
    return svg.target(
        stage.select(panel="" if is_open else "discards"),
        f"{'Hide' if is_open else 'Show'} the {counted(len(stage.view.discards), 'discard')}",
        svg.rect(Box(864, 4, 90, 24), _PALE if is_open else _GREEN, 6, stroke=_PALE),
        svg.text(909, 20.5, words, 12, svg.INK if is_open else "#fff", "middle", bold=True),
    )
