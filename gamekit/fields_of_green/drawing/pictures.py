"""The pictures in pictures.svg, the colours of the card types, and rows of goods."""

import re
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from gamekit.core.drawing import svg
from gamekit.core.drawing.lettering import width_of
from gamekit.core.drawing.svg import Point
from gamekit.fields_of_green import Card, Goods
from gamekit.fields_of_green.language.clauses import SUBTYPES
from gamekit.fields_of_green.rules.layout import Harvest

Sign = tuple[object, str]
"""A figure, and the name of the picture that follows it. Either may be empty."""

WATER = "#1670b8"
FOOD = "#a85a12"
WARNING = "#8a4b00"


class Palette(NamedTuple):
    """The colours of one type of card."""

    dark: str
    """Carries white lettering."""
    ground: str
    sky: str


PALETTES = {
    "field": Palette("#3d7a2c", "#b5d98c", "#e6f3d2"),
    "livestock": Palette("#9a5b14", "#ecc98a", "#fcefd3"),
    "construction": Palette("#4a6177", "#bccbd6", "#e6edf2"),
    "building": Palette("#a23b3b", "#e9b9ac", "#fbe6df"),
    "equipment": Palette("#26696b", "#aed6d2", "#e0f2ef"),
}

_CROPS = {
    "corn": "corn maize",
    "grapes": "grape vine",
    "cherries": "cherr plum",
    "berry": "berr",
    "pumpkin": "pumpkin squash",
    "cabbage": "cabbage lettuce kale",
    "beans": "bean peas lentil",
    "potatoes": "potato",
    "millet": "millet rice oat clover",
    "tree": "orchard tree",
}
_ANIMALS = {
    "dog": "dog collie",
    "sheep": "sheep lamb ewe",
    "goat": "goat",
    "duck": "duck",
    "goose": "geese goose swan dove",
    "ox": "oxen buffalo",
    "cattle": "cattle bull",
    "hive": "bee",
}
_STRUCTURES = {
    "signpost": "road path",
    "saw": "saw timber",
    "heap": "compost heap quarry",
    "anvil": "forge smith",
    "cistern": "cistern pond",
    "well": "well spring",
    "stall": "stall market",
    "fence": "fence hedge paddock gate",
    "pump": "pump",
    "channel": "aqueduct canal channel ditch sluice",
    "cart": "cart wagon shop pedlar",
    "hive": "hive apiary",
    "shed": "shed smoke",
    "barn": "barn stable granary larder",
    "mill": "mill",
    "inn": "inn tavern",
    "lookout": "lookout tower",
    "museum": "museum bank",
    "cider": "cider brewery",
    "churn": "creamery cheese",
    "bath": "bath",
    "manor": "manor estate",
    "works": "guild works bakery",
    "hall": "hall school counting",
    "cottage": "cottage lodge hermit",
}
_PICTURED_WORDS = {
    "field": _CROPS,
    "livestock": _ANIMALS,
    "construction": _STRUCTURES,
    "building": _STRUCTURES,
}
"""For each type, the pictures that parts of a name call for. The first that fits is taken."""
_BY_TYPE = {
    "field": ("cabbage", "beans"),
    "livestock": ("sheep", "goat"),
    "construction": ("shed", "cart", "fence"),
    "building": ("house", "barn", "hall", "cottage"),
}


@cache
def _symbols() -> dict[str, str]:
    # Drawings use no ids, so each picture is copied in wherever it appears.
    source = (files(__package__) / "pictures.svg").read_text(encoding="utf-8")
    return dict(re.findall(r'<symbol id="(\w+)">(.*?)</symbol>', source, re.DOTALL))


@lru_cache(maxsize=4096)
def picture(name: str, centre: Point, size: float) -> str:
    """The picture of this name in pictures.svg, `size` pixels across."""
    x, y = centre[0] - size / 2, centre[1] - size / 2
    return (
        f'<g transform="translate({x:.1f} {y:.1f}) scale({size / 48:.3f})" fill="none" stroke="#3b2f22" '
        f'stroke-width="1.3" stroke-linejoin="round" stroke-linecap="round">{_symbols()[name]}</g>'
    )


@lru_cache(maxsize=512)
def portrait(card: Card) -> str:
    """The picture for a card: by a word in its name, else by its subtype or type, so any new card has one."""
    name = card.name.casefold()
    for pictured, words in _PICTURED_WORDS[card.type].items():
        if any(word in name for word in words.split()):
            return pictured
    if card.subtype in SUBTYPES:
        return card.subtype
    choices = _BY_TYPE[card.type]
    return choices[zlib.crc32(name.encode(errors="replace")) % len(choices)]


def type_sign(card_type: str, centre: Point, size: float) -> str:
    """The round sign of a type of card."""
    return svg.circle(centre, size / 2, PALETTES[card_type].dark) + picture(card_type, centre, size * 0.64)


def star(points: object, centre: Point, size: float) -> str:
    """A star with points on it. It is larger than `size` if the figure could not be read otherwise."""
    (x, y), share = centre, 0.52 if len(str(points)) < 2 else 0.42
    size = max(size, svg.SMALLEST_TEXT / share)
    figure = svg.text(x, y + size * share * 0.46, points, size * share, "#fff", "middle", True)
    return picture("vp", centre, size) + figure


class Strip(NamedTuple):
    """A row of figures and pictures, drawn with its left end and its middle line at the origin."""

    markup: str
    width: float
    size: float

    def fits(self, room: float) -> bool:
        """Whether it can be shrunk into so many pixels across and still be read."""
        return self.width * min(1, svg.SMALLEST_TEXT / self.size) <= room

    def at(self, x: float, y: float, most: float = 1000, anchor: str = "start") -> str:
        """The row with its `anchor` at (x, y), shrunk towards `most` pixels as far as it stays legible."""
        scale = min(1, max(most / max(self.width, 1), svg.SMALLEST_TEXT / self.size + 0.001))
        shift = {"start": 0, "middle": 0.5, "end": 1}[anchor] * self.width * scale
        return svg.placed(x - shift, y, scale, self.markup)


def strip(items: Iterable[Sign], size: float, gap: float = 3, fill: str = svg.INK) -> Strip:
    """The signs in a row, `gap` apart, with figures of this size."""
    return _strip(tuple(items), size, gap, fill)


@lru_cache(maxsize=2048)
def _strip(items: tuple[Sign, ...], size: float, gap: float, fill: str) -> Strip:
    parts, x = [], 0.0
    for figure, name in items:
        words = str(figure)
        if words:
            parts.append(svg.text(x, size * 0.36, words, size, fill, bold=True))
            x += width_of(words, size) * (1.08 if words[-1].isalpha() else 1) + size * 0.06
        if name:
            across = size * (0.9 if name in ("arrow", "water") else 1.12)
            parts.append(picture(name, (x + across / 2, 0), size * (0.9 if name == "arrow" else 1.12)))
            x += across
        x += gap
    return Strip("".join(parts), max(0, x - gap), size)


def first_fitting(room: float, *strips: Strip) -> Strip:
    """The first of the rows that fits so many pixels across, or else an empty one."""
    return next((row for row in strips if row.fits(room)), strip([], svg.SMALLEST_TEXT))


def amounts(goods: Goods) -> list[Sign]:
    """The goods as items for `strip`, without those of which there are none."""
    return [(amount, name) for name, amount in goods._asdict().items() if amount]


@lru_cache(maxsize=512)
def recipe(options: tuple[Harvest, ...], size: float, room: float) -> Strip:
    """What a harvest takes and gives, with its alternatives, or as much of that as fits `room`."""
    costs = [amounts(option.cost) for option in options]
    gains = [[*amounts(each.gain), *[("", "tower")] * bool(each.refills)] or [(0, "")] for each in options]
    arrow: list[Sign] = [("", "arrow")]
    if all(gain == gains[0] for gain in gains) or all(cost == costs[0] for cost in costs):
        taken, given = _either(costs), _either(gains)
    else:
        taken, given = costs[0], [*gains[0], ("/…", "")]
    ways = (
        taken + arrow + given,
        taken + arrow + _without_figures(given),
        _without_figures(taken) + arrow + _without_figures(given),
        arrow + _without_figures(given),
    )
    return first_fitting(room, *(strip(signs, size, size * 0.1) for signs in ways))


def _either(ways: list[list[Sign]]) -> list[Sign]:
    different = dict.fromkeys(tuple(way) for way in ways)
    if len(different) == 1:
        return ways[0]
    return [sign for way in different for sign in (("/", ""), *(way or [(0, "")]))][1:]


def _without_figures(signs: list[Sign]) -> list[Sign]:
    """A loss keeps its minus, and an alternative its stroke."""
    return [(figure if not name else "-" * str(figure).startswith("-"), name) for figure, name in signs]
