"""The exercises of lesson 7, Flows and cuts. The model answers are in the solved notebook."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice, pairwise
from random import Random
from typing import Any

import networkx as nx

from gamekit import graphs
from gamekit.core.cells import Cell
from gamekit.core.drawing.marks import Marks, Trail
from gamekit.core.drawing.svg import Picture
from gamekit.course import Exercise, Growth, Mistake, Puzzle, Question, shapes
from gamekit.course.checking.farm_puzzles import ending, full_harvest
from gamekit.course.material import farms
from gamekit.fields_of_green import Farm, analysis
from gamekit.fields_of_green.analysis.water import SINK, SOURCE, Node, pipes

Room = dict[tuple[Node, Node], int]
Plan = dict[tuple[Cell, Cell], int]

_read_room = shapes.dict_of(shapes.pair_of(shapes.ANYTHING.read, shapes.ANYTHING.read), shapes.number)

ROW = farms.farm("Rice T2 Rice S0 T2")
ROW_HARVEST = ending(farms.farm("Rice T2 Rice S0 T2 / . . . S0 ."))
CHAIN = farms.farm("Rice T2 Rice S0 T2 Rice S0 T2")
NEAREST_FIRST = ((SOURCE, (1, 2), (1, 3), SINK), (SOURCE, (1, 5), (1, 6), SINK))
LOPSIDED = farms.farm("Rice T1 Rice S0 S0 T3")
SHORT = farms.farm("Rice T2 Oats S0 T2 Rice / . . . . Plums . / . . Oats T3 S0 .")

_TRAPS = (
    "T2 S0 Rice T2 Rice",
    "Rice T2 Rice / T2 . . ",
    ". Oats T1 Oats / T1 S0 . .",
    # These defeat plans that serve the most constrained field from the least wanted tower.
    ". T3 . . / Rice S0 Rice Rice / T1 . . T2",
    ". . T3 . . / . . T1 Peaches T1 / . Peaches Oats . . / T2 T2 Peaches . .",
    ". . S0 . / T3 Rice Oats T3 / Rice Peaches Rice . / . . T2 T3",
    ". . . T1 . / . Rice Oats T2 . / Oats T3 Rice T1 Rice / . Oats T2 . .",
    ". . . T2 / Oats . Rice Oats / T2 S0 Oats . / . . T1 T1",
    # This one defeats five ways of always filling the pipe whose ends have the fewest choices.
    ". Oats . . / . T1 Oats Peaches / . T3 T2 . / S0 T1 Oats . / . T3 Oats .",
    # Here the proof takes four fields or more, and the dry fields with their near rivals are too few, while
    # all the fields that are linked to them, or that the source cannot reach, are too many.
    ". . Rice Rice / Peaches T3 T1 T3 / . . . Rice",
    "Rice Rice T2 . . / . . T3 Oats T3 / . . T2 . . / . Oats Rice . . / . . Oats . .",
    ". . . T3 . / . T3 . T2 . / Peaches Rice Peaches Peaches Oats / T3 . T1 S0 . / . . Rice . .",
    # An empty tower, a field that no tower reaches, and a shortage that needs no second field.
    "T0 Oats S0 S0 T3 S0 S0 Oats",
    "T3 Oats S0 Oats",
)

by_hand = full_harvest(
    "Water both fields",
    ROW_HARVEST,
    praise="The middle field had to drink from the tower that is further away.",
    cause="The middle Rice took water from the only tower that the left one can reach.",
    when=lambda farm: not farm.locations[1, 1].face_up and farm.water[1, 2] < 2,
    hints=("Which towers can the left Rice reach? Leave that water alone.",),
)

stuck = Question(
    "One more path?",
    right="no",
    choices=("yes", "no"),
    explanation="The right tower's only edge leads to the middle Rice, whose edge to the sink "
    "is full. Going forwards we are stuck at 2, although we know that 4 is possible.",
    mistakes={"yes": "Follow it with your finger. Each edge on the way needs unused capacity."},
)


def _flow_of(stepper: Any) -> graphs.Flow | None:
    flow = getattr(getattr(stepper, "step", None), "flow", None)
    return flow if isinstance(flow, graphs.Flow) and set(flow.graph) == set(CHAIN.water_network()) else None


def _judge_chain(stepper: Any) -> str:
    flow = _flow_of(stepper)
    if not flow:
        raise Mistake("Hand in the stepper itself, the one with this farm.")
    if flow.value < 6:
        raise Mistake(f"{flow.value:g} of 6 water arrive. Go on until the left Rice has its share.")
    # A path has one step in which it is found and one in which it is filled. The chain visits every node.
    chains = {2 * number for number, path in enumerate(flow.paths, 1) if len(path) == len(flow.graph)}
    if not chains:
        raise Mistake(
            "All 6 water arrive, but not by the path that the exercise asks for. Begin with the middle Rice "
            "drinking from the left tower and the right Rice from the middle one, and find the path from "
            "there."
        )
    if not chains & stepper.guessed:
        raise Mistake("That path was shown to you. Go back, and click its nodes yourself.")
    return "One path moved two fields to other towers, and neither of them lost its water."


def _chain_untouched(stepper: Any) -> str:
    flow = _flow_of(stepper)
    untouched = flow and flow.paths == NEAREST_FIRST
    return "Click a path up to the sink in the diagram above, then run this cell again." if untouched else ""


reroute = Puzzle(
    "A chain of favours",
    judge=_judge_chain,
    untouched=_chain_untouched,
    hints=(
        "Only the tower on the far right has water left. Start there.",
        "From a field that is full, go backwards to the tower that supplies it now.",
        "Click the columns 8, 6, 5, 3, 2 and 1, and then the sink.",
    ),
)


def empty_room(farm: Farm) -> Room:
    """The room on each edge of the water network before any water flows: none on the backward edges."""
    room: Room = {}
    for tail, head, capacity in farm.water_network().edges(data="capacity"):
        room[tail, head], room[head, tail] = capacity, 0
    return room


def find_path(room: Room) -> list[Node] | None:
    """A shortest path from "source" to "sink" over edges that have room, or None.

    >>> find_path(empty_room(farms.farm("T3 Rice")))
    ['source', (1, 1), (1, 2), 'sink']
    """
    graph = _open_edges(room)
    return list(nx.shortest_path(graph, SOURCE, SINK)) if nx.has_path(graph, SOURCE, SINK) else None


def _open_edges(room: Room) -> nx.DiGraph[Node]:
    graph: nx.DiGraph[Node] = nx.DiGraph()
    graph.add_node(SOURCE)
    graph.add_edges_from((*edge, {"capacity": left}) for edge, left in room.items() if left > 0)
    graph.add_node(SINK)
    return graph


def _pushed(room: Room, path: list[Node], amount: int = 0, forward: int = 1, backward: int = 1) -> Room:
    """With the defaults this is right. The other values make the usual mistakes."""
    after, amount = dict(room), amount or min(room[edge] for edge in pairwise(path))
    for tail, head in pairwise(path):
        after[tail, head] -= forward * amount
        after[head, tail] += backward * amount
    return after


def _thirsty_farms(rng: Random) -> Iterator[tuple[Farm]]:
    yield from ((farm,) for farm in (ROW, LOPSIDED, CHAIN, SHORT, *map(farms.farm, _TRAPS)))
    for number in range(20):
        towers = [f"T{rng.randint(1, 3)}" for _ in range(2 + number // 10)]
        fields = rng.choices(["Oats", "Rice", "Rice", "Peaches"], k=2 + number // 7)
        yield (farms.random_farm(rng, farms.shuffled(rng, [*towers, *fields, "S0"])),)


def _pushes(rng: Random) -> Iterator[tuple[Room, list[Node]]]:
    for farm in (farms.farm("T3 Rice"), *(farm for (farm,) in islice(_thirsty_farms(rng), 8))):
        room = empty_room(farm)
        while path := find_path(room):
            yield room, path
            room = _pushed(room, path)
    # Paths with one and two backward steps, on which each edge in turn is the narrowest.
    for farm, columns in ((ROW, (5, 3, 2, 1)), (CHAIN, (8, 6, 5, 3, 2, 1))):
        path = [SOURCE, *((1, column) for column in columns), SINK]
        for narrowest in [*pairwise(path)] * 2:
            room = {edge: rng.randint(0, 4) for edge in empty_room(farm)}
            room |= {edge: rng.randint(4, 6) for edge in pairwise(path)} | {narrowest: rng.randint(1, 3)}
            yield room, path


def _chain_of(fields: int) -> tuple[Farm]:
    """Every field is needed for the proof: they share their towers, and are short by 1 in all."""
    words = ["T1", *["S0 Rice T2"] * (fields - 1), "S0 Rice T0"]
    return (farms.farm(" ".join(words)),)


def _judge_push(after: Room, room: Room, path: list[Node]) -> str:
    for edge, left in _pushed(room, path).items():
        if after.get(edge) != left:
            entry = f"`room[{edge[0]!r}, {edge[1]!r}]`"
            return f"{entry} was {room[edge]} and should become {left}, not {after.get(edge)}."
    extra = [edge for edge in after if edge not in room]
    return f"`{extra[0]}` has been added, and is no edge of the network." if extra else ""


def _draw_room(_: Marks, room: Room, path: list[Node]) -> Picture:
    return graphs.draw_step(_open_edges(room))


push = Exercise(
    "Push along a path",
    cases=_pushes,
    expected=_pushed,
    returns=shapes.Shape("the dict `room`", _read_room),
    judge=_judge_push,
    mistakes={
        "The backward edges gain no room, so this water could never be rerouted.": (
            lambda room, path: _pushed(room, path, backward=0)
        ),
        "The backward edges lose room. They should gain what the forward edges lose.": (
            lambda room, path: _pushed(room, path, backward=-1)
        ),
        "A backward edge ends with just the amount sent. It should keep the room that it had, too.": (
            lambda room, path: _pushed(room | {(b, a): 0 for a, b in pairwise(path)}, path)
        ),
        "Only 1 water is sent. Send as much as the narrowest edge allows.": (
            lambda room, path: _pushed(room, path, amount=1)
        ),
        "The amount is what the first edge allows. It must fit through every edge.": (
            lambda room, path: _pushed(room, path, amount=room[path[0], path[1]])
        ),
        "The amount is what the first and the last edge allow. An edge between them can be narrower.": (
            lambda room, path: _pushed(room, path, min(room[path[0], path[1]], room[path[-2], path[-1]]))
        ),
    },
    shortcuts=("pushed", "_pushed"),
    draw=_draw_room,
    hints=(
        "The amount is the smallest `room[a, b]` among the edges of the path.",
        "For each edge, take the amount from `room[a, b]` and add it to `room[b, a]`.",
    ),
)


def _read_plan(value: Any) -> dict[tuple[Cell, Cell], float]:
    plan = shapes.dict_of(shapes.pair_of(shapes.cell, shapes.cell), shapes.number)(value)
    return {pipe: water for pipe, water in plan.items() if water}


def _judge_plan(plan: Plan, farm: Farm) -> str:
    needs = farms.thirst(farm)
    used: Counter[Cell] = Counter()
    for (tower, field), water in plan.items():
        if field not in needs or tower not in farm.towers_in_reach(field):
            return f"Each key should be a tower and a field in its reach, and `{tower, field}` is not."
        if water < 0 or water != int(water):
            return f"{water} is no amount of water."
        used.update({tower: water, field: water})
    for cell, most in (farm.water | needs).items():
        if used[cell] > most:
            if cell in needs:
                return f"The field at {cell} gets {used[cell]} water, but needs only {most}."
            return f"The tower at {cell} gives {used[cell]} water, but holds only {most}."
    total, best = sum(plan.values()), analysis.max_flow(farm).value
    return "" if total == best else f"This delivers {total} water, and {best} is possible."


def _final_room(farm: Farm, backward: bool = True, most_paths: int = 99) -> Room:
    room = empty_room(farm)
    forward = {edge for edge, left in room.items() if left}
    for _ in range(most_paths):
        path = find_path(room if backward else {e: room[e] for e in room if e in forward})
        if not path:
            break
        room = _pushed(room, path)
    return room


def _pairs(farm: Farm) -> list[tuple[Cell, Cell]]:
    return [(tower, field) for field in farms.thirst(farm) for tower in farm.towers_in_reach(field)]


def _plan_in(farm: Farm, room: Room) -> Plan:
    return {(tower, field): room[field, tower] for tower, field in _pairs(farm)}


def _spare_in(farm: Farm, room: Room) -> Plan:
    return {pair: room[pair] for pair in _pairs(farm)}


def _draw_plan(marks: Marks, farm: Farm) -> Picture:
    """The shape knows only the ends of each pipe. The farm knows the way between them."""
    routed = [trail._replace(cells=farm.path(*trail.cells) or trail.cells) for trail in marks.trails]
    return farm.draw(Marks(trails=routed))


water_plan = Exercise(
    "The most water",
    cases=_thirsty_farms,
    expected=lambda farm: analysis.max_flow(farm).flows,
    returns=shapes.Shape(
        "a dict from (tower, field) to water, such as {((1, 2), (1, 1)): 2}",
        _read_plan,
        lambda plan, _: Marks(trails=[Trail(pair, label=f"{water:g}") for pair, water in plan.items()]),
    ),
    judge=_judge_plan,
    mistakes={
        "The plan holds the water of the first path only. Go on until `find_path` returns None.": (
            lambda farm: _plan_in(farm, _final_room(farm, most_paths=1))
        ),
        "This is the room that is left, `room[tower, field]`. What was sent is `room[field, tower]`.": (
            lambda farm: _spare_in(farm, _final_room(farm))
        ),
        "This is the plan in which water is never taken back, so that an early choice "
        "blocks a later field.": (lambda farm: _plan_in(farm, _final_room(farm, backward=False))),
    },
    needs={"push": push},
    shortcuts=("max_flow", "maximum_flow", "edmonds_karp", "augmenting_paths"),
    smaller=farms.smaller,
    draw=_draw_plan,
    hints=(
        "Call `lesson.find_path(room)`. While it gives a path, push along it and ask again.",
        "A backward edge starts at 0 and gains whatever is sent. So `room[field, tower]` is the water sent.",
        "Return `{(tower, field): room[field, tower] for tower, field in pipes}`.",
    ),
    praise="Any plan that delivers the most counts.",
)

most_water = Question(
    "How much arrives?",
    right=1,
    explanation="The full tower reaches neither field.",
    mistakes={4: "That compares the totals. How far is the full tower from the nearer Rice?"},
    picture=lambda: analysis.min_cut(LOPSIDED).draw(),
)


def _judge_shortage(fields: Collection[Cell], farm: Farm) -> str:
    if not fields:
        return "There is a shortage here, but no field is named." if _short(farm) else ""
    return farms.supply(farm).proof_fault(fields)


def _judge_proof(fields: Collection[Cell]) -> str:
    fault = _judge_shortage(fields, SHORT)
    if fault:
        reached = {(tower, field): 0 for tower, field in _pairs(SHORT) if field in fields}
        trails = [trail._replace(label="") for trail in pipes(SHORT, reached)]
        cause = "A field that can reach the lower tower brings all of that tower's water into the sum."
        generous = any(tower == max(SHORT.towers) for tower, _ in reached)
        raise Mistake(fault, SHORT.draw(Marks(trails=trails)), cause=cause if generous else "")
    need, supply = farms.supply(SHORT).balance(fields)
    return f"They need {need} and can reach only {supply}. No plan can change that."


proof = Puzzle(
    "Prove the shortage",
    judge=_judge_proof,
    takes=shapes.CELLS,
    hints=(
        "No single field is short, and no pair. Look for three.",
        "Which fields cannot reach the lower tower?",
    ),
)


def _short(farm: Farm) -> set[Cell]:
    return {field for each in analysis.min_cut(farm).shortages for field in each.cards}


def _not_full(farm: Farm) -> set[Cell]:
    flow = analysis.max_flow(farm)
    return {field for field, need in farms.thirst(farm).items() if flow.received(field) < need}


def _beyond_the_source(farm: Farm) -> set[Cell]:
    *_, last = graphs.augmenting_paths(farm.water_network())
    return set(farms.thirst(farm)).difference(last.visited)


def _short_alone(farm: Farm) -> set[Cell]:
    return {field for field in farms.thirst(farm) if not _judge_shortage([field], farm)}


shortage = Exercise(
    "Find the proof",
    cases=_thirsty_farms,
    expected=_short,
    returns=shapes.CELLS,
    judge=_judge_shortage,
    mistakes={
        "Only the fields left dry are named. The proof also needs those that drank their water.": _not_full,
        "Only fields that are short by themselves are named. Fields that share a tower can be "
        "short together.": _short_alone,
        "The answer is all fields or none, by the totals. Extra water in one place does not "
        "help in another.": (
            lambda farm: () if _judge_shortage(farms.thirst(farm), farm) else farms.thirst(farm)
        ),
        "These are the fields that the source cannot reach. A field behind a full pipe is among them, "
        "although its tower may have enough.": _beyond_the_source,
    },
    growth=Growth(
        lambda rng: (_chain_of(4), _chain_of(14)),
        most=30,
        advice="The farms have 4 fields and 14. The residual graph shows the set, with no need to try any.",
    ),
    shortcuts=("min_cut", "minimum_cut"),
    smaller=farms.smaller,
    hints=(
        "Start from a field that is left dry. Which fields could give it their water? And who "
        "could give to those?",
        'You want the fields from which a path with room leads to "sink".',
        '`nx.ancestors(residual, "sink")` has towers in it as well. `a & b` is what two sets share.',
    ),
    praise="Any set of fields that needs more than it can reach counts.",
)
