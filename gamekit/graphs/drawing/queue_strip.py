"""The strip under the diagrams: the queue, stack or sets, and the key to the colours."""

from collections.abc import Sequence

from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import arrow, badge
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted
from gamekit.graphs.drawing import colours
from gamekit.graphs.drawing.nodes_and_edges import short_name
from gamekit.graphs.step import Step
from gamekit.graphs.words import Graph, number

_KEY_LINE = 18
_Entry = tuple[str, str, str]


def heading(x: float, y: float, title: str, note: str = "") -> str:
    """A bold title with a quieter note after it."""
    parts = (
        svg.element("tspan", svg.safe(title), font_weight=700, fill=svg.INK),
        svg.element("tspan", svg.safe(note), dx=8, fill=svg.MUTED) if note else "",
    )
    return svg.element("text", *parts, x=x, y=y, font_size=12.5, text_anchor="start")


def draw_strip(graph: Graph, step: Step, box: Box, has_frontier: bool) -> tuple[str, float]:
    """The strip at the top of `box`, and its height. A run without a frontier lists its visits."""
    top = box.y + 18
    if step.flow is not None:
        title, note = f"Flow: {number(step.flow.value)}", f"after {counted(len(step.flow.paths), 'path')}"
        chips = [(" → ".join(short_name(graph, n) for n in p), colours.VISITED, "") for p in step.flow.paths]
        key = [("→", colours.WATER, "flow"), ("→", colours.PATH, "path"), ("→", colours.BACKWARD, "backward")]
        key += [("→", colours.CUT, "cut"), ("●", colours.VISITED, "source side")] * bool(step.visited)
    elif step.container in ("Tree", "Matching"):
        is_tree = step.container == "Tree"
        title, note = step.container, counted(len(step.edges), "edge" if is_tree else "pair")
        chips = [(" to ".join(short_name(graph, end) for end in e), colours.VISITED, "") for e in step.edges]
        key = [("—", colours.TREE, "taken" if is_tree else "paired"), ("—", colours.PATH, "new")]
        key += [("—", colours.CUT, "skipped") if is_tree else ("—", colours.BACKWARD, "given up")]
        key += [("○", colours.CUT, "too many"), ("●", colours.WAITING, "too few")] * bool(step.marked)
    elif step.groups:
        sets = colours.coloured_sets(graph, step)
        title, note = counted(len(step.groups), "set"), "root first"
        chips = [(_members(graph, tuple(group)), colour, str(len(group))) for group, colour in sets]
        chips += [(_members(graph, tuple(group)), "#fff", "") for group in step.groups if len(group) == 1]
        key = [("→", svg.INK, "parent"), ("○", colours.CURRENT, "root")]
        key += [("—", colours.PATH, "this edge"), ("—", colours.WAITING, "next edge")]
        if step.container == "Components":
            title, note, key = counted(len(step.groups), "component"), "", []
    else:
        nodes, colour = (step.frontier, colours.WAITING) if has_frontier else (step.visited, colours.VISITED)
        title, note = (step.container, "front first") if has_frontier else ("Visited", "newest first")
        note = "top first" if title == "Stack" else note
        badges = colours.badges(step)
        chips = [
            (short_name(graph, node), colour, badges.get(node, ""))
            for node in list(nodes)[:: 1 if note == "front first" else -1]
        ]
        key = [("○", colours.CURRENT, "now"), ("●", colours.VISITED, "visited")]
        key += [("●", colours.WAITING, "on the stack" if title == "Stack" else "waiting")] * has_frontier
        key += [("→", colours.TREE, "found from")] * bool(step.parent)
    beside = 7 * len(title + note) + _key_width(key) + 40 < box.width
    lines = [key] if beside else _wrapped(key, box.width - 16)
    height = 66 + (0 if beside else _KEY_LINE * len(lines))
    parts = (
        svg.rect(box._replace(height=height), svg.PANEL, 8, stroke=svg.LINE),
        heading(box.x + 12, top, title, note),
        *(
            _key(box.x + box.width - 12, top if beside else box.y + 74 + _KEY_LINE * n, line)
            for n, line in enumerate(lines)
        ),
        _chips(Box(box.x + 12, top + 14, box.width - 24, 26), chips),
    )
    return "".join(parts), height


def _key_width(entries: list[_Entry]) -> float:
    return sum(6.1 * len(words) + 34 for *_, words in entries)


def _wrapped(entries: list[_Entry], width: float) -> list[list[_Entry]]:
    lines: list[list[_Entry]] = [[]]
    for entry in entries:
        if _key_width([*lines[-1], entry]) > width:
            lines.append([])
        lines[-1].append(entry)
    return lines


def _members(graph: Graph, group: Sequence[object]) -> str:
    return " · ".join(short_name(graph, node) for node in group[:6]) + " …" * (len(group) > 6)


def _chips(row: Box, chips: list[_Entry]) -> str:
    """Each chip has words, a colour and perhaps a number. Those that do not fit are counted."""
    x, y, parts = row.x, row.y + 17.5, []
    for drawn, (words, colour, figure) in enumerate(chips):
        words = svg.shortened(words, min(60, int((row.width - 90) / 6.5)))
        width = max(30, 6.5 * len(words) + 16)
        if x + width > row.x + row.width - 70:
            parts.append(svg.text(x, y, f"+{len(chips) - drawn} more", 12, svg.MUTED))
            break
        parts += [
            svg.rect(Box(x, row.y, width, row.height), colour, 7, stroke=svg.MUTED),
            svg.text(x + width / 2, y, words, 12, anchor="middle"),
            badge((x + width - 2, row.y + 1), figure, size=svg.SMALLEST_TEXT) if figure else "",
        ]
        x += width + 6 + (3 + 3 * len(figure) if figure else 0)
    return "".join(parts) or svg.text(x, y, "empty", 12, svg.MUTED, font_style="italic")


def _key(right: float, y: float, entries: list[_Entry]) -> str:
    parts = []
    for shape, colour, words in reversed(entries):
        right -= 6.1 * len(words)
        x, middle = right - 12, y - 4
        samples = {
            "●": svg.circle((x, middle), 6, colour, stroke=svg.MUTED),
            "○": svg.circle((x, middle), 5.5, "#fff", stroke=colour, stroke_width=2.5),
            "→": arrow([(x - 10, middle), (x + 7, middle)], colour, 1.8),
            "—": svg.polyline([(x - 8, middle), (x + 5, middle)], colour, 5),
        }
        parts += [samples[shape], svg.text(right, y, words, 11.5, svg.MUTED)]
        right -= 34
    return "".join(parts)
