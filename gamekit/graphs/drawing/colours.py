"""Which colour means what. The board and the diagram both draw these marks, so they always agree."""

import colorsys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, product

from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks, Trail
from gamekit.graphs.flow import Flow
from gamekit.graphs.step import Step
from gamekit.graphs.words import Graph, Node, cells_among, cells_of, name, number

VISITED = "#9cc9ef"
WAITING = "#ffd95e"
CURRENT = svg.SELECTED
TREE = "#2f6ea5"
PATH = svg.GOOD
WATER = "#1769c2"
BACKWARD = "#b85c00"
CUT = svg.BAD


def step_marks(graph: Graph, step: Step) -> Marks:
    """Marks on any nodes, cells or not."""
    rings = {} if step.node is None else {step.node: CURRENT}
    path = [Trail(step.path, PATH)] if step.path else []
    if step.flow is not None:
        return Marks(dict.fromkeys(step.visited, VISITED), dict.fromkeys(step.path, PATH))
    if step.container == "Matching":
        paired = dict.fromkeys((end for edge in step.edges for end in edge), VISITED)
        rings = {step.path[-1]: CURRENT} if step.path else dict.fromkeys(step.marked, CUT)
        return Marks(paired | dict.fromkeys(step.visited, WAITING), rings, trails=path)
    rings = dict.fromkeys(step.marked, CUT) | {
        node: ring for node, ring in rings.items() if node not in step.marked
    }
    if step.groups:
        tints = {node: colour for group, colour in coloured_sets(graph, step) for node in group}
        if step.container in ("Tree", "Components"):
            return Marks(tints)
        roots = {next(iter(group)): CURRENT for group in step.groups if len(group) > 1}
        return Marks(tints, roots, trails=_pointers(step))
    tints = dict.fromkeys(step.visited, VISITED)
    tints |= {node: WAITING for node in step.frontier if node not in tints or step.container == "Stack"}
    labels = badges(step)
    tree = [Trail((above, node), TREE) for node, above in step.parent.items() if node != above]
    return Marks(tints, rings, labels, [*tree, *path])


def badges(step: Step) -> Mapping[Node, str]:
    """The few characters that each node wears."""
    return step.labels or {node: number(distance) for node, distance in step.distance.items()}


def _pointers(step: Step) -> list[Trail]:
    """Arrows to parents. Among many nodes, only those from this edge and the next to their roots."""
    nodes = list(step.parent)
    if len(nodes) > 12:
        nodes = [node for end in (*step.path, *step.frontier) for node in _ancestry(step, end)]
    above = {node: step.parent.get(node, node) for node in nodes}
    return [Trail((node, parent), svg.INK) for node, parent in above.items() if node != parent]


def coloured_sets(graph: Graph, step: Step) -> list[tuple[Collection[Node], str]]:
    """The sets of several nodes. A set keeps its colour for as long as it keeps its root."""
    place = {node: index for index, node in enumerate(graph)}
    return [(group, _pastel(place[next(iter(group))])) for group in step.groups if len(group) > 1]


def _pastel(index: int) -> str:
    return _colour((0.57 + index * 0.382) % 1, 0.74, 0.7)


def _stronger(tint: str) -> str:
    """A board has colours of its own, so a pastel would not show on it."""
    hue, _, _ = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(tint[1:])))
    return _colour(hue, 0.47, 0.95)


def _colour(hue: float, lightness: float, saturation: float) -> str:
    return "#" + bytes(int(part * 255) for part in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()


def board_marks(graph: Graph, step: Step, clickable: bool) -> Marks:
    """The marks that lie on cells. The board shows the route to the current node, not the whole tree."""
    marks = step_marks(graph, step)
    if step.flow is not None:
        marks = _with_water(marks, step.flow, step.path)
    elif step.container == "Matching":
        moves = list(pairwise(step.path))
        pairs = [Trail(edge[::-1], WATER) for edge in step.edges if edge[::-1] not in moves]
        planned = [
            Trail(move, BACKWARD) if n % 2 else Trail(move[::-1], PATH) for n, move in enumerate(moves)
        ]
        marks = replace(marks, trails=[*pairs, *planned])
    elif step.groups:
        marks = replace(marks, trails=[*(Trail(edge, TREE) for edge in step.edges), Trail(step.path, PATH)])
    else:
        way = Trail(_ancestry(step, step.node)[::-1], CURRENT)
        waiting = {node: _stronger(WAITING) for node, tint in marks.tints.items() if tint == WAITING}
        marks = replace(marks, rings={**waiting, **marks.rings})
        marks = replace(marks, trails=[Trail(step.path, PATH) if step.path else way])
    trails = [trail._replace(cells=cells_among(graph, trail.cells)) for trail in marks.trails]
    return Marks(
        tints={cell: _stronger(tint) for node, tint in marks.tints.items() for cell in cells_of(graph, node)},
        rings={cell: ring for node, ring in marks.rings.items() for cell in cells_of(graph, node)},
        labels={cell: marks.labels[cell] for cell in cells_among(graph, marks.labels)},
        caption=marks.caption,
        trails=[trail for trail in trails if len(trail.cells) > 1],
        targets=_targets(graph) if clickable else {},
        focus=next(iter(cells_among(graph, latest_nodes(step))), None),
    )


def latest_nodes(step: Step) -> list[Node]:
    """Where the step happens, latest first, for a picture that is too large to show whole."""
    return [node for node in (step.node, *reversed(step.path)) if node is not None]


def _ancestry(step: Step, node: Node) -> list[Node]:
    way = [node]
    while way[-1] in step.parent and step.parent[way[-1]] not in way:
        way.append(step.parent[way[-1]])
    return way


def _with_water(marks: Marks, flow: Flow, path: Sequence[Node]) -> Marks:
    """Each cell shows how much of its supply or need is in use."""
    labels = {
        v if u == flow.source else u: f"{number(flow.amounts[u, v])}/{number(limit)}"
        for (u, v), limit in flow.capacities.items()
        if u == flow.source or v == flow.sink
    }
    moves = list(pairwise(path))
    running = [
        Trail(edge, WATER, number(amount))
        for edge, amount in flow.amounts.items()
        if amount and edge not in moves and edge[::-1] not in moves
    ]
    planned = [Trail(move, BACKWARD if flow.returnable(*move) else PATH) for move in moves]
    return replace(marks, labels=labels, trails=[*running, *planned], caption="Dark badges: flow / capacity")


def _targets(graph: Graph) -> dict[Node, str]:
    """The graph's cells and the gaps between them, since a click on a gap deserves an answer too."""
    cells: dict[Node, str] = {cell: name(graph, node) for node in graph for cell in cells_of(graph, node)}
    spans = [range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True)]
    if not cells or len(spans[0]) * len(spans[1]) > 1000:
        return dict(cells)
    return {cell: cells.get(cell) or name(graph, cell) for cell in product(*spans)}
