"""The problems of lessons 1 to 3, on gardens."""

from collections.abc import Callable
from itertools import combinations
from random import Random

import networkx as nx

from gamekit.classroom.sheets.drawings import on_cells
from gamekit.classroom.sheets.problem import LETTERS, Given, problem
from gamekit.core.cells import Cell, manhattan
from gamekit.core.words import listed
from gamekit.course.checking import typed
from gamekit.course.checking.question import Question
from gamekit.course.material.gardens import random_garden
from gamekit.sanssouci import Garden

SPACES = [(row, column) for row in range(1, 7) for column in range(1, 10)]


def gardens(density: float, cells: int = 0, nobles: bool = False) -> Callable[[Random], Given]:
    """Invents the text of a garden, and the rows and columns of so many cells in its lower half."""

    def invent(rng: Random) -> Given:
        text = random_garden(rng, 6, 9, density).to_text()
        chosen = [number for cell in rng.sample(SPACES[27:], cells) for number in cell]
        return text if nobles else text.replace("N", "#"), *chosen

    return invent


def _free(garden: Garden) -> list[Cell]:
    return [cell for cell in SPACES if not garden.is_occupied(cell)]


def _filled(garden: Garden, cells: frozenset[Cell]) -> Garden:
    for cell in cells:
        garden = garden.with_cell(cell, "#")
    return garden


@problem("Where can the nobles go?", gardens(0.5, nobles=True), 10, 11, "tiles to mark")
def moves(text: str) -> Question | None:
    garden = Garden.from_text(text)
    stops = set(garden.noble_moves())
    return Question(
        text="Mark every tile on which a noble could end a move now.",
        right=stops,
        explanation="They are joined to row 1, lie below their column's noble, and are no gardeners.",
        effort=len(stops),
        tempting={(row, column) for row, column in garden.reach(1) if row > garden.noble_row(column)},
        drawing=on_cells(garden, "Click each tile.", choices=sorted(garden.occupied())),
    )


@problem("A gardener", gardens(0.6, 1), 5, 6, "free spaces in line")
def gardener(text: str, row: int, column: int) -> Question | None:
    garden = Garden.from_text(text)
    if not garden.is_occupied((row, column)):
        return None
    spaces = set(garden.gardener_spaces((row, column)))
    return Question(
        text=f"You take a tile for the starred space, {(row, column)}. Mark every space on which it may go.",
        right=spaces,
        explanation="Its own space is taken, so it becomes a gardener on a free space in the same row or "
        "column.",
        effort=len(spaces),
        tempting={(r, c) for r, c in spaces if r == row},
        drawing=on_cells(garden, "Click each space.", stars=[(row, column)], choices=SPACES),
    )


def _late_garden(rng: Random) -> Given:
    return random_garden(rng, 6, 9, 0.8).to_text(), sorted(rng.sample(range(1, 10), 2))


@problem("The bonuses at the end", _late_garden, 5, 6, "bonuses")
def bonuses(text: str, orders: list[int]) -> Question | None:
    garden = Garden.from_text(text)
    sheet = garden.score(orders)
    points = [line.points for line in sheet.lines if line.points]
    return Question(
        text=f"The game ends with this garden. Your order cards are those of the columns {listed(orders)}. "
        "How many points do full rows, full columns and order cards bring together?",
        right=sheet.total,
        explanation=f"Rows, columns and orders bring {' + '.join(map(str, points))}.",
        effort=len(points),
        tempting=garden.score().total,
        drawing=on_cells(garden),
    )


@problem("Components", gardens(0.42), 27, 29, "tiles")
def components(text: str) -> Question | None:
    garden = Garden.from_text(text)
    graph = garden.graph()
    sizes = _sizes(graph)
    if len(sizes) != 5:
        return None
    corners = [(a, b) for a, b in combinations(graph, 2) if abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1]
    return Question(
        text="How many tiles are in each component of this garden's graph? Begin with the largest.",
        right=sizes,
        explanation="Tiles that touch at a corner are not joined. Gardeners count, and so does a lone tile.",
        effort=len(graph),
        tempting=_sizes(nx.compose(graph, nx.Graph(corners))),
        shape=typed.NUMBERS,
        fault=lambda found: "" if sorted(found, reverse=True) == sizes else "Those are not the sizes.",
        drawing=on_cells(garden),
    )


def _sizes(graph: "nx.Graph[Cell]") -> list[int]:
    return sorted(map(len, nx.connected_components(graph)), reverse=True)


@problem("Breadth-first search", gardens(0.62, 2), 22, 26, "tiles nearer than the goal")
def steps(text: str, *ends: int) -> Question | None:
    garden, start, goal = Garden.from_text(text), (ends[0], ends[1]), (ends[2], ends[3])
    paths = nx.single_source_shortest_path(garden.graph(), start) if garden.is_occupied(start) else {}
    if goal not in paths:
        return None
    return Question(
        text=f"How many steps has a shortest walk over tiles from {start} to {goal}?",
        right=len(paths[goal]) - 1,
        explanation=f"One such walk is {', '.join(map(str, paths[goal]))}.",
        effort=sum(len(path) < len(paths[goal]) for path in paths.values()),
        tempting=manhattan(start, goal),
        drawing=on_cells(garden, stars=(start, goal)),
    )


@problem("The best single tile", gardens(0.42), 5, 6, "spaces that join something")
def one_tile(text: str) -> Question | None:
    garden = Garden.from_text(text)
    reach = len(garden.reach(1))
    gains = {cell: len(garden.with_cell(cell, "#").reach(1)) - reach for cell in _free(garden)}
    best = max(gains, key=gains.__getitem__)
    joins = [cell for cell in gains if gains[cell] > 1]
    if sum(gain == gains[best] for gain in gains.values()) > 2:
        return None

    def fault(cells: frozenset[Cell]) -> str:
        if len(cells) != 1:
            return f"That is {len(cells)} tiles, not one."
        gain = gains.get(min(cells), 0)
        return "" if gain == gains[best] else f"That brings {gain} into reach, and {gains[best]} is possible."

    return Question(
        text="Add one tile, so that as many tiles as possible are joined to row 1.",
        right={best},
        explanation=f"It brings {gains[best]} tiles into reach, itself included. "
        "Any tile that does so is right.",
        effort=len(joins),
        tempting=joins[:1],
        fault=fault,
        drawing=on_cells(garden, "Click the space of the new tile.", choices=_free(garden)),
    )


@problem("What does a space cost?", gardens(0.3, 3), 8, 9, "new tiles on the three paths")
def costs(text: str, *places: int) -> Question | None:
    garden, cells = Garden.from_text(text), sorted(zip(places[::2], places[1::2], strict=True))
    if any(map(garden.is_occupied, cells)):
        return None
    paths = [sorted(garden.tiles_needed(cell)) for cell in cells]
    return Question(
        text=f"Take each of the spaces {listed(cells)} by itself. How many new tiles does it take, at least, "
        "until it has a tile that is joined to row 1?",
        right=list(map(len, paths)),
        explanation=f"The new tiles go on: {'; '.join(map(listed, paths))}.",
        effort=sum(map(len, paths)),
        tempting=[
            sum(not garden.is_occupied((r, column)) for r in range(1, row + 1)) for row, column in cells
        ],
        shape=typed.NUMBERS,
        drawing=on_cells(garden, stars=cells),
    )


@problem("Two spaces at once", gardens(0.3, 2), 5, 5, "tiles needed")
def trunk(text: str, *ends: int) -> Question | None:
    garden, targets = Garden.from_text(text), ((ends[0], ends[1]), (ends[2], ends[3]))
    if manhattan(*targets) < 3 or any(map(garden.is_occupied, targets)):
        return None
    needed = garden.tiles_needed(*targets)

    def fault(cells: frozenset[Cell]) -> str:
        taken = sorted(cells.difference(_free(garden)))
        if taken:
            return f"There is no free space {listed(taken, 'or')}."
        cut_off = [cell for cell in targets if cell not in _filled(garden, cells).reach(1)]
        if cut_off:
            return f"That does not join {listed(cut_off)} to row 1."
        return "" if len(cells) == len(needed) else f"That takes {len(cells)} tiles; {len(needed)} will do."

    return Question(
        text=f"Add as few tiles as you can, so that both {listed(targets)} have a tile that is joined "
        "to row 1.",
        right=set(needed),
        explanation=f"The two paths share a trunk. Any {len(needed)} tiles that join both are right.",
        effort=len(needed),
        tempting={cell for target in targets for cell in garden.tiles_needed(target)},
        fault=fault,
        drawing=on_cells(garden, "Click the space of each new tile.", stars=targets, choices=_free(garden)),
    )


def _unions(rng: Random) -> Given:
    return rng.sample(["".join(pair) for pair in combinations(LETTERS, 2)], 12)


@problem("Union-find", _unions, 7, 8, "nodes in the group")
def group(*pairs: str) -> Question | None:
    graph = nx.Graph([(pair[0], pair[1]) for pair in pairs])
    graph.add_nodes_from(LETTERS)
    members = nx.node_connected_component(graph, "A")
    once_through = {"A"}
    for pair in pairs:
        once_through.update(pair if once_through.intersection(pair) else "")
    return Question(
        text="The sixteen nodes A to P begin in groups of their own. Then these pairs are united: "
        f"{', '.join(pairs)}. Name all nodes that are in the group of A, and A too.",
        right=members,
        explanation="A union joins two whole groups, and not only the two nodes.",
        effort=len(members),
        tempting=once_through,
        shape=typed.LETTERS,
        position=list(pairs),
    )
