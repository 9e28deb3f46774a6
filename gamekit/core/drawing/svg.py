"""Small pieces for writing SVG. Text and attribute values are always escaped.

Drawings paint their own paper so that they read in light and dark themes, and use no ids,
which would collide between outputs.

A room draws four screens for each move, so the drawing packages cache much. A cached function gets all that
it draws as arguments, and so cannot show one seat what was drawn for another.
"""

import base64
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from html import escape, unescape
from typing import NamedTuple

from gamekit.core.templates import render

PAPER = "#f7f3e8"
PANEL = "#fffdf7"
LINE = "#cfc6ae"
GRID_LINE = "#e9e3d2"
INK = "#2b2a26"
MUTED = "#68645a"
CHOICE = "#0b63ce"
"""Marks what may be clicked."""
SELECTED = "#b8338a"
GOOD = "#1c7c3c"
BAD = "#c0341d"
GOLD = "#e0a815"
SEAT_COLOURS = ("#b3312c", "#1f5fa8", "#8a6a00", "#3c3c46")
FONT = "Helvetica,Arial,'Liberation Sans',sans-serif"  # equal widths everywhere, so fitted text fits
SMALLEST_TEXT, SMALLEST_TARGET = 11, 32
"""In pixels: what can still be read, and hit with a finger."""

Point = tuple[float, float]

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Box(NamedTuple):
    """A rectangle: its top left corner and its size, in pixels."""

    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        """The point in the middle."""
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def right(self) -> float:
        """The x of the right edge."""
        return self.x + self.width

    @property
    def bottom(self) -> float:
        """The y of the lower edge."""
        return self.y + self.height

    def inset(self, margin: float) -> "Box":
        """The box with `margin` taken off every side. A negative margin enlarges it."""
        return Box(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)


class Drawn:
    """Shows itself at the end of a cell, shrunk to fit where it is wider than the notebook."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        # JupyterLab clips an SVG output that is too wide, but scales an image in HTML.
        drawing = self._repr_svg_()
        label = re.search('aria-label="([^"]*)"', drawing)
        return image_html(drawing, unescape(label[1]) if label else "")


def image_html(drawing: str, label: str) -> str:
    """An HTML image of an SVG drawing. `label` describes it to a screen reader."""
    return render(
        "gamekit.core.drawing", "image", address=data_address("image/svg+xml", drawing.encode()), label=label
    )


def data_address(media_type: str, content: bytes) -> str:
    """A URL that holds the content itself, for an image or a download."""
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


@dataclass(frozen=True, repr=False)
class Picture(Drawn):
    """A finished drawing, which shows itself at the end of a cell."""

    svg: str

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<Picture>"


def safe(value: object) -> str:
    """A value as ASCII text that can stand in markup, with a float rounded to two places."""
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    # For a single "…", Python would take two bytes for every letter of the drawing.
    return escape(_NOT_XML.sub("", str(value))).encode("ascii", "xmlcharrefreplace").decode()


def plotly_text(value: object) -> str:
    """Text that plotly will show as it stands, and not as markup or mathematics."""
    return escape(str(value), quote=False).replace("$", "&#36;")


def element(tag: str, *children: str, **attributes: object) -> str:
    """One element, whose children are markup.

    Among the attributes `stroke_width=2` is stroke-width, `class_` is class, and None is left out.
    """
    written = "".join([_attribute(name, value) for name, value in attributes.items() if value is not None])
    return "".join((f"<{tag}{written}>", *children, f"</{tag}>")) if children else f"<{tag}{written}/>"


@lru_cache(maxsize=8192, typed=True)  # escaping the same few values is most of the work of a drawing
def _attribute(name: str, value: object) -> str:
    return f' {name.rstrip("_").replace("_", "-")}="{safe(value)}"'


def group(*children: str, **attributes: object) -> str:
    """The children as one element, whose attributes they inherit."""
    if children and not attributes:
        return "".join(("<g>", *children, "</g>"))
    return element("g", *children, **attributes)


def placed(x: float, y: float, scale: float, *children: str) -> str:
    """The children enlarged by `scale`, with their origin moved to (x, y)."""
    return "".join((f'<g transform="translate({x:.1f} {y:.1f}) scale({scale:.3f})">', *children, "</g>"))


@lru_cache(maxsize=8192)
def rect(box: Box, fill: str = "none", radius: float = 4, **attributes: object) -> str:
    """A rectangle whose corners are rounded by `radius`."""
    x, y, width, height = box
    return element("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, **attributes)


def circle(centre: Point, radius: float, fill: str = "none", **attributes: object) -> str:
    """A circle around a point."""
    return element("circle", cx=centre[0], cy=centre[1], r=radius, fill=fill, **attributes)


def polygon(points: Iterable[Point], fill: str = "none", **attributes: object) -> str:
    """A closed shape with these corners."""
    return element("polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points), fill=fill, **attributes)


def polyline(points: Iterable[Point], stroke: str, width: float = 2, **attributes: object) -> str:
    """A line of the colour `stroke` through the points."""
    return element(
        "polyline",
        points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points),
        fill="none",
        stroke=stroke,
        stroke_width=width,
        stroke_linecap="round",
        stroke_linejoin="round",
        **attributes,
    )


@lru_cache(maxsize=8192, typed=True)
def text(
    x: float,
    y: float,
    words: object,
    size: float = 13,
    fill: str = INK,
    anchor: str = "start",
    bold: bool = False,
    **attributes: object,
) -> str:
    """One line of text whose baseline is at y."""
    weight = 700 if bold else None
    style = {"font_size": size, "fill": fill, "text_anchor": anchor, "font_weight": weight}
    return element("text", safe(words), x=x, y=y, **style, **attributes)


def shortened(words: str, most: int) -> str:
    """The words in at most so many letters, the last an ellipsis if some are left out."""
    return words if len(words) <= most else words[: most - 1] + "…"


def target(
    name: str,
    label: str,
    *children: str,
    legal: bool = True,
    preview: str = "",
    repeats: bool = False,
    default: bool = False,
) -> str:
    """Something to click. A live board reports `name`; screen readers and tooltips say `label`.

    The keyboard visits legal targets. `preview` is markup that shows while the target is hovered or focused.
    A double click counts once, unless the target `repeats`, as a plus button does. A `default` target
    gets the keyboard's focus when the drawing appears.
    """
    clickable = "".join((_opening(name, label, legal, repeats, default), *children, "</g>"))
    # Beside the target, not in it, so that the target's box is what one can click.
    return clickable + (
        group(preview, class_="gk-preview", display="none", pointer_events="none") if preview else ""
    )


@lru_cache(maxsize=8192)
def _opening(name: str, label: str, legal: bool, repeats: bool, default: bool) -> str:
    """A target up to where its children begin."""
    return group(
        element("title", safe(label)),
        class_="gk-target",
        role="button",
        aria_label=label,
        data_target=name,
        data_legal="true" if legal else None,
        data_repeats="true" if repeats else None,
        data_default="true" if default else None,
        tabindex=-1,
    ).removesuffix("</g>")


def button(
    box: Box, words: str, name: str, primary: bool = False, legal: bool = True, default: bool = False
) -> str:
    """A target called `name` that looks like a button. A `primary` one is filled with colour."""
    colour = CHOICE if legal else MUTED
    x, y = box.centre
    face = rect(box, colour if primary else PANEL, 6, stroke=colour, stroke_width=1.5)
    caption = text(x, y + 4.5, words, 13, "#fff" if primary else colour, "middle", bold=True)
    return target(name, words, face, caption, legal=legal, default=default)


def frame(
    box: Box,
    extent: Box,
    key: str,
    label: str,
    *children: str,
    focus: Point | None = None,
    zooms: bool = True,
) -> str:
    """A window at `box` on children that fill `extent`, at their own size. Nothing may be drawn over it.

    Children that fit are centred. If they do not, a live board lets them be panned and zoomed, and keeps
    place and zoom from one drawing to the next by `key`. A still picture shrinks them to fit.

    Args:
        box: Where the window lies on the paper.
        extent: What the children cover, in coordinates of their own.
        key: The frame's name, the same in every drawing.
        label: What it shows, for a screen reader.
        children: Markup.
        focus: A point to start on. Whenever it changes, it is brought into view.
        zooms: False for a list, which only scrolls, and of which a still picture shows the beginning.
    """
    spare_x, spare_y = box.width - extent.width, box.height - extent.height
    if min(spare_x, spare_y) > -0.5:
        return placed(box.x - extent.x + spare_x / 2, box.y - extent.y + spare_y / 2, 1, *children)
    start = box._replace(x=extent.x - max(0, spare_x) / 2, y=extent.y - max(0, spare_y) / 2)
    return element(
        "svg",
        *children,
        **box._asdict(),
        viewBox=_numbers(*(extent if zooms else start)),
        aria_label=label,
        data_frame=key,
        data_extent=_numbers(*extent),
        data_focus=_numbers(*focus) if focus else None,
        data_zooms="true" if zooms else None,
    )


def _numbers(*values: float) -> str:
    return " ".join(map(safe, values))


def document(width: float, height: float, label: str, *children: str) -> Picture:
    """A whole drawing on paper. `label` describes it to a screen reader."""
    return Picture(
        element(
            "svg",
            rect(Box(0, 0, width, height), PAPER, 8),
            *children,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width:g} {height:g}",
            width=width,
            height=height,
            role="group",
            aria_label=label,
            font_family=FONT,
            style="max-width:100%;height:auto",
        )
    )
