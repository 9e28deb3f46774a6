"""The three node-link diagrams: a graph under search, a flow, and its residual graph."""

from itertools import pairwise
from numbers import Real

from gamekit.core.drawing import svg
from gamekit.graphs.costs import arcs
from gamekit.graphs.drawing.colours import BACKWARD, CUT, PATH, TREE, WAITING, WATER, step_marks
from gamekit.graphs.drawing.nodes_and_edges import EDGE, Line, Pen, edge_target
from gamekit.graphs.flow import Flow
from gamekit.graphs.step import Step
from gamekit.graphs.words import Edge, Graph, Node, is_cell, number


def graph_diagram(pen: Pen, step: Step, clickable: bool) -> str:
    """The graph's edges and nodes as SVG, coloured for this step."""
    graph, marks = pen.graph, step_marks(pen.graph, step)
    on_edges, on_nodes = shown_weights(graph, step.weight)
    on_edges.update(step.edge_labels)
    choose_edges = clickable and step.container == "Tree"
    lines: dict[Edge, Line] = {}
    for index, (u, v) in enumerate(graph.edges()):
        back, label = graph.has_edge(v, u), on_edges.get((u, v), "")
        # On a grid, two arrows between all neighbours would hide everything else.
        may_merge = not graph.is_directed() or is_cell(graph, u) or is_cell(graph, v)
        two_way = back and may_merge and label == on_edges.get((v, u), "")
        if not (two_way and (v, u) in lines):
            lines[u, v] = Line(head=not two_way, bent=back and not two_way, label=label)
            if choose_edges:
                lines[u, v] = lines[u, v]._replace(label=label or "·", target=edge_target(index))

    def stress(u: Node, v: Node, colour: str, width: float, head: bool = True) -> None:
        shared = (v, u) in lines and not lines[v, u].head
        plain = lines.pop((v, u) if shared else (u, v), Line(dashes="3 4"))
        lines[u, v] = plain._replace(colour=colour, width=width, head=head)

    for u, v in step.edges:
        stress(u, v, TREE, 5, head=False)
    for u, v in step.cut:
        stress(u, v, CUT, 2.6, head=graph.is_directed())
    pointers = []
    if step.container == "Matching":
        for turn, (u, v) in enumerate(pairwise(step.path)):
            stress(u, v, BACKWARD if turn % 2 else PATH, 4.5)
    elif step.groups:
        for ends, colour in ((tuple(step.frontier), WAITING), (step.path, PATH)):
            for u, v in pairwise(ends):
                stress(u, v, colour, 6, head=False)
        pointer = Line(svg.INK, 1.5, head=True, bent=True)
        pointers = [pen.edge(node, above, pointer) for (node, above), _, _ in marks.trails]
    else:
        for trail in marks.trails:
            for u, v in pairwise(trail.cells):
                stress(u, v, trail.colour, 2.6 if trail.colour == TREE else 4.5)
    edges = [pen.edge(u, v, line) for (u, v), line in lines.items()]
    return "".join([*edges, *pointers, pen.nodes(marks, on_nodes, clickable)])


def main_attribute(graph: Graph) -> str:
    """The numbers to show on a graph that no algorithm is at work on."""
    return "capacity" if any("capacity" in data for *_, data in graph.edges(data=True)) else "weight"


def shown_weights(graph: Graph, attribute: str | None) -> tuple[dict[Edge, str], dict[Node, str]]:
    """The numbers on edges and on nodes. Two-way arcs that only say what it costs to enter go on the node."""
    on_nodes = {node: data[attribute] for node, data in graph.nodes(data=True) if attribute in data}
    on_edges: dict[Edge, float] = {}
    for u, v, data in arcs(graph):
        if attribute is not None and isinstance(data.get(attribute), Real):
            on_edges[u, v] = min(data[attribute], on_edges.get((u, v), data[attribute]))
    entering = {v: weight for (_, v), weight in on_edges.items()}
    lopsided = any(on_edges.get((v, u), weight) != weight for (u, v), weight in on_edges.items())
    if lopsided and not on_nodes and all(entering[v] == weight for (_, v), weight in on_edges.items()):
        on_edges, on_nodes = {}, entering
    return (
        {edge: number(weight) for edge, weight in on_edges.items()},
        {node: f"+{number(float(w))}" for node, w in on_nodes.items() if isinstance(w, Real) and w},
    )


def flow_diagram(pen: Pen, step: Step, flow: Flow, clickable: bool) -> str:
    """Each edge with its flow and capacity, thicker the more it carries."""
    most, moves, edges = max([1e-9, *flow.amounts.values()]), list(pairwise(step.path)), []
    for (u, v), limit in flow.capacities.items():
        amount = flow.amounts[u, v]
        colour = CUT if (u, v) in step.cut else WATER if amount else EDGE
        if (u, v) in moves or ((v, u) in moves and amount):
            colour = PATH if (u, v) in moves else BACKWARD
        width = 1.6 if colour == EDGE else 2.2 + 2.5 * float(amount / most)
        label = f"{number(amount)}/{number(limit)}"
        edges.append(pen.edge(u, v, Line(colour, width, True, (v, u) in flow.capacities, label=label)))
    return "".join([*edges, pen.nodes(step_marks(pen.graph, step), {}, clickable)])


def residual_diagram(pen: Pen, step: Step, flow: Flow, clickable: bool) -> str:
    """What can still be sent, forward and backward. A full edge of the cut stays in sight."""
    moves, residual, edges = list(pairwise(step.path)), flow.residual(), []
    for u, v, data in residual.edges(data=True):
        line = Line(svg.MUTED, 1.8, True, residual.has_edge(v, u), label=number(data["capacity"]))
        if data["backward"]:
            line = line._replace(colour=BACKWARD, dashes="5 5", bent=line.bent or (v, u) in step.cut)
        if (u, v) in moves:
            line = line._replace(colour=PATH, width=4, dashes=line.dashes and "5 8")
        edges.append(pen.edge(u, v, line))
    edges += [pen.edge(u, v, Line(CUT, 3, True, flow.room(v, u) > 0, label="full")) for u, v in step.cut]
    return "".join([*edges, pen.nodes(step_marks(pen.graph, step), {}, clickable)])
