"""Whether a drawing can be read and played: worked out from its SVG, or measured in a browser."""

import re
from xml.etree import ElementTree

from gamekit.core.drawing.lettering import width_of

SMALLEST_TEXT, SMALLEST_TARGET = 11, 32

_PLACED = re.compile(r"translate\((\S+) (\S+)\) scale\((\S+)\)")


def size_faults(markup, width):
    """Each text or legal target that is too small or cut off, and a drawing wider than `width`."""
    root = ElementTree.fromstring(markup)
    across, down = float(root.get("width")), float(root.get("height"))
    faults = [f"{across} px wide"] * (across > width)
    return faults + list(_faults(root, 0, 0, 1, (0, 0, across, down)))


def _faults(parent, dx, dy, scale, room):
    for node in parent:
        tag = node.tag.partition("}")[2]
        if tag == "text":
            yield from _text_faults(node, dx, dy, scale, room)
        elif node.get("data-frame"):
            yield from _faults(node, 0, 0, 1, tuple(map(float, node.get("data-extent").split())))
        elif placed := _PLACED.fullmatch(node.get("transform", "")):
            x, y, by = map(float, placed.groups())
            yield from _faults(node, dx + x * scale, dy + y * scale, scale * by, room)
        elif tag == "g" and node.get("display") != "none":
            if node.get("data-legal"):
                yield from _target_faults(node, dx, dy, scale, room)
            yield from _faults(node, dx, dy, scale, room)


def _text_faults(node, dx, dy, scale, room):
    words, size = "".join(node.itertext()), float(node.get("font-size")) * scale
    length = float(node.get("textLength", 0)) * scale or width_of(words, size)
    left = (
        dx
        + float(node.get("x")) * scale
        - length * {"start": 0, "middle": 0.5, "end": 1}[node.get("text-anchor")]
    )
    if words and size < SMALLEST_TEXT:
        yield f"{words!r} is {size:.2f} px"
    if words and not _inside(
        (left, dy + float(node.get("y")) * scale - size * 0.7, length, size * 0.7), room
    ):
        yield f"{words!r} is cut off"


def _target_faults(node, dx, dy, scale, room):
    rects = (
        [float(rect.get(name)) * scale for name in ("x", "y", "width", "height")]
        for rect in node.findall("{*}rect")
    )
    x, y, width, height = max(rects, key=lambda rect: rect[2] * rect[3])
    if min(width, height) < SMALLEST_TARGET:
        yield f"{node.get('aria-label')!r} is {width:.1f} by {height:.1f} px"
    if not _inside((dx + x, dy + y, width, height), room):
        yield f"{node.get('aria-label')!r} is cut off"


def _inside(box, room):
    return all(room[n] - 1 <= box[n] and box[n] + box[n + 2] <= room[n] + room[n + 2] + 1 for n in (0, 1))


def size_faults_on_page(canvas):
    """The same for a `CanvasOnPage`, as the browser has laid it out."""
    return canvas.locator.evaluate(_MEASURE, [SMALLEST_TEXT, SMALLEST_TARGET])


_MEASURE = """(canvas, [text, target]) => {
    const faults = [];
    for (const node of canvas.querySelectorAll("text")) {
        const size = parseFloat(getComputedStyle(node).fontSize) * node.getScreenCTM().a;
        const shows = node.getBoundingClientRect().width > 0;
        if (shows && size < text - 0.005) faults.push(`${node.textContent} is ${size} px`);
    }
    for (const node of canvas.querySelectorAll("[data-legal], .gk-zoom:not([hidden]) button")) {
        const { width, height } = node.getBoundingClientRect();
        const side = Math.min(width, height);
        if (node.checkVisibility() && side < target - 0.005) faults.push(`${node.ariaLabel} is ${side} px`);
    }
    const { left, right } = canvas.querySelector(".gk-picture").getBoundingClientRect();
    if (left < 0 || right > innerWidth) faults.push(`the picture reaches from ${left} to ${right}`);
    return faults;
}"""
