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

HEIGHT = 66


def heading(x: float, y: float, title: str, note: str = "") -> str:
    parts = (
        svg.element("tspan", svg.safe(title), font_weight=700, fill=svg.INK),
        svg.element("tspan", svg.safe(note), dx=8, fill=svg.MUTED) if note else "",
    )
    return svg.element("text", *parts, x=x, y=y, font_size=12.5)


def draw_strip(graph: Graph, step: Step, box: Box, has_frontier: bool) -> str:
    """Without a frontier anywhere in the run, the strip lists the visits so far."""
    top = box.y + 18
    if step.flow is not None:
        title, note = f"Flow: {number(step.flow.value)}", f"after {counted(len(step.flow.paths), 'path')}"
        chips = [(" → ".join(short_name(graph, n) for n in p), colours.VISITED, "") for p in step.flow.paths]
        key = [("→", colours.WATER, "flow"), ("→", colours.PATH, "path"), ("→", colours.BACKWARD, "backward")]
        key += [("→", colours.CUT, "cut"), ("●", colours.VISITED, "source side")] * bool(step.visited)
    elif step.groups:
        sets = colours.coloured_sets(graph, step)
        title, note = counted(len(step.groups), "set"), "root first"
        chips = [(_members(graph, tuple(group)), colour, str(len(group))) for group, colour in sets]
        chips += [(_members(graph, tuple(group)), "#fff", "") for group in step.groups if len(group) == 1]
        key = [("→", svg.INK, "parent"), ("○", colours.CURRENT, "root")]
        key += [("—", colours.PATH, "this edge"), ("—", colours.WAITING, "next edge")]
    else:
        nodes, colour = (step.frontier, colours.WAITING) if has_frontier else (step.visited, colours.VISITED)
        title, note = (step.container, "front first") if has_frontier else ("Visited", "newest first")
        note = "top first" if title == "Stack" else note
        chips = [
            (short_name(graph, node), colour, number(step.distance[node]) if node in step.distance else "")
            for node in list(nodes)[:: 1 if note == "front first" else -1]
        ]
        key = [("○", colours.CURRENT, "now"), ("●", colours.VISITED, "visited")]
        key += [("●", colours.WAITING, "on the stack" if title == "Stack" else "waiting")] * has_frontier
        key += [("→", colours.TREE, "found from")] * bool(step.parent)
    return "".join(
        (
            svg.rect(box, svg.PANEL, 8, stroke=svg.LINE),
            heading(box.x + 12, top, title, note),
            _key(box.x + box.width - 12, top, key),
            _chips(Box(box.x + 12, top + 14, box.width - 24, 26), chips),
        )
    )


def _members(graph: Graph, group: Sequence[object]) -> str:
    return " · ".join(short_name(graph, node) for node in group[:6]) + " …" * (len(group) > 6)


def _chips(row: Box, chips: list[tuple[str, str, str]]) -> str:
    """Each chip has words, a colour and perhaps a number. Those that do not fit are counted."""
    x, y, parts = row.x, row.y + 17.5, []
    for drawn, (words, colour, figure) in enumerate(chips):
        words = svg.shortened(words, 60)
        width = max(30, 6.5 * len(words) + 16)
        if x + width > row.x + row.width - 70:
            parts.append(svg.text(x, y, f"+{len(chips) - drawn} more", 12, svg.MUTED))
            break
        parts += [
            svg.rect(Box(x, row.y, width, row.height), colour, 7, stroke=svg.MUTED),
            svg.text(x + width / 2, y, words, 12, anchor="middle"),
            badge((x + width - 2, row.y + 1), figure, size=10) if figure else "",
        ]
        x += width + (12 if figure else 6)
    return "".join(parts) or svg.text(x, y, "empty", 12, svg.MUTED, font_style="italic")


def _key(right: float, y: float, entries: list[tuple[str, str, str]]) -> str:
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
