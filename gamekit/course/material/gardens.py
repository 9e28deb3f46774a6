"""Gardens to try a student's function on, and ways to make them smaller."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.sanssouci import Garden
from gamekit.sanssouci.analysis.costs import all_cells
from gamekit.sanssouci.model.grid import COLUMNS, ROWS

__all__ = ["draw", "random_garden", "random_gardens", "smaller"]


def random_garden(rng: Random, rows: int, columns: int, density: float) -> Garden:
    """A garden as play leaves one: row 1 is full, and nobles stand only where they could have walked."""
    signs, weights = ".#G", (1 - density, 0.8 * density, 0.2 * density)
    lines = ["#" * columns, *("".join(rng.choices(signs, weights, k=columns)) for _ in range(rows - 1))]
    garden = Garden.from_text("/".join(lines))
    for cell in sorted(garden.noble_moves()):
        if rng.random() < 0.25:
            garden = garden.with_cell(cell, "N")
    return garden


def random_gardens(rng: Random, count: int = 60, low: float = 0.35, high: float = 0.85) -> Iterator[Garden]:
    """Yield `count` gardens with a share of `low` to `high` filled. They grow from 3 by 3 to full size.

    >>> [(garden.rows, garden.columns) for garden in random_gardens(Random(1), 3)]
    [(3, 3), (4, 6), (6, 9)]
    """
    for number in range(count):
        grown = min(1.0, 1.5 * number / count)
        rows, columns = round(3 + (ROWS - 3) * grown), round(3 + (COLUMNS - 3) * grown)
        yield random_garden(rng, rows, columns, rng.uniform(low, high))


def smaller(garden: Garden, *rest: Any) -> Iterator[tuple[Any, ...]]:
    """Simpler gardens, in which any cells among the other arguments stay as they are."""
    kept = [each for each in rest if isinstance(each, tuple)]
    for simpler in _simpler(garden):
        cells = all_cells(simpler)
        if all(cell in cells and simpler.is_occupied(cell) == garden.is_occupied(cell) for cell in kept):
            yield simpler, *rest


def draw(marks: Marks, garden: Garden, *rest: Any) -> Picture:
    """The garden with the marks that lie on it, and a star on any cells among the other arguments."""
    inside = set(all_cells(garden))
    stars = {each: "★" for each in rest if isinstance(each, tuple)}
    shown = replace(
        marks,
        tints={cell: colour for cell, colour in marks.tints.items() if cell in inside},
        rings={cell: colour for cell, colour in marks.rings.items() if cell in inside},
        labels={cell: label for cell, label in {**stars, **marks.labels}.items() if cell in inside},
        edges=[edge for edge in marks.edges if inside.issuperset(edge)],
    )
    return garden.draw(shown)


def _simpler(garden: Garden) -> Iterator[Garden]:
    lines = garden.to_text().split("/")
    candidates = []
    if garden.rows > 2:
        for gone in reversed(range(1, garden.rows)):
            candidates.append(Garden.from_text("/".join(lines[:gone] + lines[gone + 1 :])))
    if garden.columns > 2:
        for gone in reversed(range(garden.columns)):
            candidates.append(Garden.from_text("/".join(line[:gone] + line[gone + 1 :] for line in lines)))
    yield from filter(_is_playable, candidates)
    for cell in reversed(all_cells(garden)):
        kind = garden.kind(cell)
        for plainer in "." * (kind != "." and cell[0] > 1) + "#" * (kind in "GN"):
            simpler = garden.with_cell(cell, plainer)
            if _is_playable(simpler):
                yield simpler


def _is_playable(garden: Garden) -> bool:
    joined = garden.reach(1)
    return all((1, 1) in joined and (row or 1, c) in joined for c, row in enumerate(garden.nobles, 1))
