"""The problems of lessons 1 to 3, on gardens."""

from collections.abc import Callable
from itertools import combinations
from random import Random

import networkx as nx

from gamekit.core.cells import Cell, manhattan
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.words import listed
from gamekit.course.classroom.sheets import forms
from gamekit.course.classroom.sheets.problem import LETTERS, Given, Posed, problem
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


def ringed(*cells: Cell) -> Marks:
    """A ring and a star on each cell. The star shows in grey print too."""
    return Marks(rings=dict.fromkeys(cells, svg.SELECTED), labels=dict.fromkeys(cells, "★"))


def _filled(garden: Garden, cells: frozenset[Cell]) -> Garden:
    for cell in cells.intersection(SPACES) - garden.occupied():
        garden = garden.with_cell(cell, "#")
    return garden


@problem("Where can the nobles go?", gardens(0.55, nobles=True), 22, 25, "tiles in reach")
def moves(text: str) -> Posed | None:
    garden = Garden.from_text(text)
    stops, reach = garden.noble_moves(), garden.reach(1)
    return Posed(
        text="On how many different tiles could a noble end a move now?",
        answer=len(stops),
        why=f"They are {listed(sorted(stops))}: in reach, below their column's noble, and no gardeners.",
        effort=len(reach),
        tempting=sum(row > garden.noble_row(column) for row, column in reach),
        position=garden,
    )


@problem("A gardener", gardens(0.6, 1), 5, 6, "free spaces in line")
def gardener(text: str, row: int, column: int) -> Posed | None:
    garden = Garden.from_text(text)
    if not garden.is_occupied((row, column)):
        return None
    spaces = {(r, c) for r, c in SPACES if (r == row or c == column) and not garden.is_occupied((r, c))}
    return Posed(
        text=f"You take a tile for the starred space, {(row, column)}. Name every space on which it may go.",
        answer=spaces,
        why="Its own space is taken, so it becomes a gardener on a free space in the same row or column.",
        effort=len(spaces),
        tempting={(r, c) for r, c in spaces if r == row},
        form=forms.CELLS,
        position=garden,
        marks=ringed((row, column)),
    )


def _late_garden(rng: Random) -> Given:
    return random_garden(rng, 6, 9, 0.8).to_text(), sorted(rng.sample(range(1, 10), 2))


@problem("The bonuses at the end", _late_garden, 5, 6, "bonuses")
def bonuses(text: str, orders: list[int]) -> Posed | None:
    garden = Garden.from_text(text)
    sheet = garden.score(orders)
    points = [line.points for line in sheet.lines if line.points]
    return Posed(
        text=f"The game ends with this garden. Your order cards are those of the columns {listed(orders)}. "
        "How many points do full rows, full columns and order cards bring together?",
        answer=sheet.total,
        why=f"Rows, columns and orders bring {' + '.join(map(str, points))}.",
        effort=len(points),
        tempting=garden.score().total,
        position=garden,
    )


@problem("Components", gardens(0.42), 27, 29, "tiles")
def components(text: str) -> Posed | None:
    garden = Garden.from_text(text)
    graph = garden.graph()
    sizes = sorted(map(len, nx.connected_components(graph)), reverse=True)
    corners = [(a, b) for a, b in combinations(graph, 2) if abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1]
    return Posed(
        text="How many components does this garden's graph have?",
        answer=len(sizes),
        why=f"They have {listed(sizes)} tiles. Tiles that touch at a corner are not joined.",
        effort=len(graph),
        tempting=nx.number_connected_components(nx.Graph([*graph.edges, *corners, *((a, a) for a in graph)])),
        position=garden,
    )


@problem("Breadth-first search", gardens(0.62, 2), 22, 26, "tiles nearer than the goal")
def steps(text: str, *ends: int) -> Posed | None:
    garden, start, goal = Garden.from_text(text), (ends[0], ends[1]), (ends[2], ends[3])
    paths = nx.single_source_shortest_path(garden.graph(), start) if garden.is_occupied(start) else {}
    if goal not in paths:
        return None
    return Posed(
        text=f"How many steps has a shortest walk over tiles from {start} to {goal}?",
        answer=len(paths[goal]) - 1,
        why=f"One such walk is {', '.join(map(str, paths[goal]))}.",
        effort=sum(len(path) < len(paths[goal]) for path in paths.values()),
        tempting=manhattan(start, goal),
        position=garden,
        marks=ringed(start, goal),
    )


@problem("The best single tile", gardens(0.42), 5, 6, "spaces that join something")
def one_tile(text: str) -> Posed | None:
    garden = Garden.from_text(text)
    reach = len(garden.reach(1))
    gains = {cell: len(_filled(garden, frozenset([cell])).reach(1)) - reach for cell in SPACES}
    best = max(gains, key=gains.__getitem__)
    joins = [cell for cell in SPACES if gains[cell] > 1]
    if sum(gain == gains[best] for gain in gains.values()) > 2:
        return None

    def fault(cells: frozenset[Cell]) -> str:
        if len(cells) != 1:
            return f"That is {len(cells)} tiles, not one."
        gain = gains.get(min(cells), 0)
        return "" if gain == gains[best] else f"That brings {gain} into reach, and {gains[best]} is possible."

    return Posed(
        text="Add one tile, so that as many tiles as possible are joined to row 1.",
        answer={best},
        why=f"It brings {gains[best]} tiles into reach, itself included. Any tile that does so is right.",
        effort=len(joins),
        tempting=joins[:1],
        form=forms.NEW_TILES,
        fault=fault,
        position=garden,
    )


@problem("What does a space cost?", gardens(0.27, 1), 20, 22, "tiles")
def cost(text: str, row: int, column: int) -> Posed | None:
    garden = Garden.from_text(text)
    needed = garden.tiles_needed((row, column))
    if len(needed) < 2:
        return None
    return Posed(
        text=f"How many new tiles does it take, at least, until {(row, column)} has a tile that is joined "
        "to row 1?",
        answer=len(needed),
        why=f"Tiles on {listed(sorted(needed))} do it.",
        effort=len(garden.occupied()),
        tempting=sum(not garden.is_occupied((above, column)) for above in range(1, row + 1)),
        position=garden,
        marks=ringed((row, column)),
    )


@problem("Two spaces at once", gardens(0.3, 2), 5, 5, "tiles needed")
def trunk(text: str, *ends: int) -> Posed | None:
    garden, targets = Garden.from_text(text), ((ends[0], ends[1]), (ends[2], ends[3]))
    if manhattan(*targets) < 3:
        return None
    needed = garden.tiles_needed(*targets)

    def fault(cells: frozenset[Cell]) -> str:
        if cut_off := [cell for cell in targets if cell not in _filled(garden, cells).reach(1)]:
            return f"That does not join {listed(cut_off)} to row 1."
        return "" if len(cells) == len(needed) else f"That takes {len(cells)} tiles; {len(needed)} will do."

    return Posed(
        text=f"Add as few tiles as you can, so that both {listed(targets)} have a tile that is joined "
        "to row 1.",
        answer=set(needed),
        why=f"The two paths share a trunk. Any {len(needed)} tiles that join both are right.",
        effort=len(needed),
        tempting={cell for target in targets for cell in garden.tiles_needed(target)},
        form=forms.NEW_TILES,
        fault=fault,
        position=garden,
        marks=ringed(*targets),
    )


def _unions(rng: Random) -> Given:
    return rng.sample(["".join(pair) for pair in combinations(LETTERS, 2)], 12)


@problem("Union-find", _unions, 1, 2, "unions that change nothing")
def groups(*pairs: str) -> Posed | None:
    graph = nx.Graph([(pair[0], pair[1]) for pair in pairs])
    graph.add_nodes_from(LETTERS)
    found = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
    return Posed(
        text=f"The sixteen nodes A to P begin in groups of their own. Then these pairs are united: "
        f"{', '.join(pairs)}. How many nodes are in the largest group?",
        answer=len(found[0]),
        why=f"The groups are {listed(map(''.join, found))}.",
        effort=len(pairs) - len(LETTERS) + len(found),
        tempting=len(pairs) + 1,
        position=list(pairs),
    )


SHEETS = {1: (moves, gardener, bonuses), 2: (components, steps, one_tile), 3: (cost, trunk, groups)}
