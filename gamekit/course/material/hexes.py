"""Hex, ready made: what lesson 17 opens with, and holds the student's own against."""

import math
from collections.abc import Set
from dataclasses import dataclass, replace
from itertools import combinations, product
from random import Random
from typing import Any, Self

from gamekit.core.cells import Cell, text_rows
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks, badge, cell_target
from gamekit.core.drawing.scene import Look, Scene, play_target
from gamekit.core.drawing.svg import Picture, Point
from gamekit.kit import OpenGame

RED, BLUE = svg.SEAT_COLOURS[:2]
STEPS = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))
WIDEST_CELL = 64


def cells(size: int) -> list[Cell]:
    """Every `(row, column)` of a board, in reading order."""
    return list(product(range(1, size + 1), range(1, size + 1)))


def neighbours(cell: Cell, size: int) -> set[Cell]:
    """The cells of a board that touch this one."""
    around = ((cell[0] + down, cell[1] + right) for down, right in STEPS)
    return {(row, column) for row, column in around if 1 <= row <= size and 1 <= column <= size}


def connects(stones: Set[Cell], size: int) -> bool:
    """Whether a chain of these stones joins the top row to the bottom row."""
    waiting = [stone for stone in stones if stone[0] == 1]
    unseen = set(stones).difference(waiting)
    for row, column in waiting:
        if row == size:
            return True
        for down, right in STEPS:
            near = (row + down, column + right)
            if near in unseen:
                unseen.remove(near)
                waiting.append(near)
    return False


def mirrored(stones: Set[Cell]) -> frozenset[Cell]:
    """The stones with rows and columns exchanged, which turns Blue's task into Red's."""
    return frozenset((column, row) for row, column in stones)


def empty_cells(position: Any) -> list[Cell]:
    """The cells without a stone, in reading order."""
    return [
        cell for cell in cells(position.rules.size) if cell not in position.red and cell not in position.blue
    ]


@dataclass(frozen=True, repr=False)
class Hex(OpenGame):
    """Take turns to put a stone on an empty cell. Red joins top and bottom, Blue left and right."""

    NAME = "course_hex"

    @dataclass(frozen=True)
    class Rules:
        """The board has `size` rows and as many columns."""

        size: int = 5

    red: frozenset[Cell] = frozenset()
    blue: frozenset[Cell] = frozenset()

    @classmethod
    def from_text(cls, text: str) -> Self:
        """The position with these rows of "R", "B" and ".", parted by "/".

        >>> Hex.from_text("RB./.R./B..").apply((1, 3)).apply((3, 3)).apply((3, 2)).winner()
        0
        """
        rows = text_rows(text)
        signs = {(row, column): rows[row - 1][column - 1] for row, column in cells(len(rows))}
        red = frozenset(cell for cell in signs if signs[cell] == "R")
        blue = frozenset(cell for cell in signs if signs[cell] == "B")
        return cls(red, blue, rules=cls.Rules(len(rows)), turns=(len(red), len(blue)))

    def moves(self) -> list[Any]:
        """The empty cells."""
        return empty_cells(self)

    def after(self, move: Cell) -> Self:
        """The position with the mover's stone on this cell."""
        return replace(self, blue=self.blue | {move}) if self.mover else replace(self, red=self.red | {move})

    def winner(self) -> int | None:
        """0 if Red has joined its sides, 1 if Blue has, and else None."""
        size = self.rules.size
        return 0 if connects(self.red, size) else 1 if connects(mirrored(self.blue), size) else None

    def scene(self, look: Look) -> Scene:
        """The board, on which each empty cell can be clicked."""
        goal = "You are Blue: join left and right." if self.mover else "You are Red: join top and bottom."
        pairs = [
            (a, b)
            for own in (self.red, self.blue)
            for a, b in combinations(sorted(own), 2)
            if b in neighbours(a, self.rules.size)
        ]
        marks = Marks(edges=pairs if look.graph else ())
        return Scene(
            picture(self, marks, width=look.width, active=look.active), f"{goal} Click an empty cell."
        )

    def draw(self, marks: Marks | None = None) -> Picture:
        """A picture of the board, with the tints, rings, labels and targets of `marks`."""
        return picture(self, marks, 360)

    def __repr__(self) -> str:
        signs = {**dict.fromkeys(self.red, "R"), **dict.fromkeys(self.blue, "B")}
        lines = range(1, self.rules.size + 1)
        rows = ("".join(signs.get((row, column), ".") for column in lines) for row in lines)
        return f"Hex.from_text({'/'.join(rows)!r})"


def picture(position: Any, marks: Marks | None = None, width: int = 560, active: bool = False) -> Picture:
    """Any position with `red`, `blue` and `rules.size`, at most `width` pixels wide."""
    size, marks = position.rules.size, marks or Marks()
    step = min(WIDEST_CELL, (width - 20) / (1.5 * size - 0.5))
    radius = step / math.sqrt(3)

    def centre(row: int, column: int) -> Point:
        return 10 + step * (column + row / 2 - 1), 12 + radius * (1.5 * row - 0.5)

    def corners(cell: Cell, *numbers: int, scale: float = 1) -> list[Point]:
        """Corner 0 is at the top, and the others follow clockwise."""
        (x, y), turns = centre(*cell), [math.pi / 3 * number for number in numbers or range(6)]
        return [(x + scale * radius * math.sin(turn), y - scale * radius * math.cos(turn)) for turn in turns]

    parts = []
    for n in range(1, size + 1):
        parts += [svg.polyline(corners(*side), RED, 12) for side in (((1, n), 5, 0, 1), ((size, n), 2, 3, 4))]
        parts += [
            svg.polyline(corners(*side), BLUE, 12) for side in (((n, 1), 3, 4, 5), ((n, size), 0, 1, 2))
        ]
    for cell in cells(size):
        (x, y), name = centre(*cell), f"{cell[0]},{cell[1]}"
        face = svg.polygon(corners(cell), svg.PANEL, stroke=svg.MUTED)
        if cell in marks.tints:
            face += svg.polygon(corners(cell), marks.tints[cell], fill_opacity=0.35)
        if cell in marks.rings:
            face += svg.polygon(corners(cell, scale=0.9), stroke=marks.rings[cell], stroke_width=3)
        colour = RED if cell in position.red else BLUE if cell in position.blue else None
        if colour:  # The bar points to the stone's two sides, for those who cannot tell the colours apart.
            dx, dy = (0, step / 5) if colour == RED else (step / 5, 0)
            face += svg.circle((x, y), 0.38 * step, colour)
            face += svg.polyline([(x - dx, y - dy), (x + dx, y + dy)], "#fff", 3)
        elif cell not in marks.labels:
            face += svg.text(x, y + 4, name, 12, svg.MUTED, "middle")
        if cell in marks.labels:
            face += badge((x, y), marks.labels[cell])
        if cell in marks.targets:
            face = svg.target(cell_target(cell), marks.targets[cell], face)
        parts.append(
            svg.target(play_target(str(cell)), f"Cell {name}", face) if active and not colour else face
        )
    parts += [svg.polyline([centre(*a), centre(*b)], svg.INK, 4) for a, b in marks.edges]
    label = f"Hex. Red has {sorted(position.red)}, and Blue {sorted(position.blue)}."
    right, bottom = centre(size, size)
    return svg.document(round(right + step / 2 + 10), round(bottom + radius + 12), label, *parts)


def random_position(rng: Random, size: int, empty: int) -> Hex:
    """A position from a random game, with this many empty cells and no winner yet."""
    while True:
        stones = rng.sample(cells(size), size**2 - empty)
        red, blue = frozenset(stones[::2]), frozenset(stones[1::2])
        position = Hex(red, blue, rules=Hex.Rules(size), turns=(len(red), len(blue)))
        if not position.is_over:
            return position


def can_win(position: Any) -> bool:
    """Whether the seat whose turn it is can force a win. It tries every line, so keep to ten empty cells."""
    return any(not can_win(position.apply(move)) for move in position.legal_actions())


def exact_share(position: Any) -> float:
    """The chance that Red wins if both play at random from here."""
    empty = empty_cells(position)
    fillings = list(combinations(empty, len(empty[position.mover :: 2])))
    return sum(connects(position.red | set(reds), position.rules.size) for reds in fillings) / len(fillings)


def red_share(position: Any, playouts: int, rng: Random) -> float:
    """The share of this many random games from here that Red wins."""
    empty, size = empty_cells(position), position.rules.size
    reds = len(empty[position.mover :: 2])
    return (
        sum(connects(position.red.union(rng.sample(empty, reds)), size) for _ in range(playouts)) / playouts
    )


def quick_bot(view: Any, rng: Random, playouts: int = 150) -> Cell:
    """Monte Carlo search in which every playout counts for each cell that the mover got in it."""
    empty, size = empty_cells(view), view.rules.size
    got, won = dict.fromkeys(empty, 0), dict.fromkeys(empty, 0)
    own = view.red if view.mover == 0 else mirrored(view.blue)
    for _ in range(playouts):
        taken = rng.sample(empty, (len(empty) + 1) // 2)
        wins = connects(own.union(taken if view.mover == 0 else mirrored(set(taken))), size)
        for cell in taken:
            got[cell] += 1
            won[cell] += wins
    return max(empty, key=lambda cell: (won[cell] + 0.5) / (got[cell] + 1))
