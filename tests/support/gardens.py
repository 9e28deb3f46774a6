"""Small gardens, and reach worked out without networkx or bit masks."""

from itertools import product

from hypothesis import strategies as st

from gamekit.core.cells import neighbours
from gamekit.sanssouci import Garden


def spaces(garden):
    return list(product(range(1, garden.rows + 1), range(1, garden.columns + 1)))


def spread(seeds, tiles):
    area = frozenset(seeds)
    while more := {near for cell in area for near in neighbours(cell) if near in tiles} - area:
        area |= more
    return area


def joined_to_row_1(tiles):
    return spread({cell for cell in tiles if cell[0] == 1}, tiles)


@st.composite
def fragments(draw, most_rows=5):
    rows, columns = draw(st.integers(2, most_rows)), draw(st.integers(1, 4))
    garden = Garden.from_text("/".join(["." * columns] * rows))
    for cell in spaces(garden):
        garden = garden.with_cell(cell, draw(st.sampled_from("####.N" if cell[0] == 1 else "#...GN")))
    return garden
