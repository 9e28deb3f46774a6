# %% [markdown]
"""
# 3. The cheapest path

- **Goal:** after this lesson you can
  - find the fewest tiles that open a space, with 0-1 search;
  - join two targets more cheaply than with two separate paths;
  - keep track of components with union-find, and use it in an experiment.
- **Time:** 90 minutes. *Keeping track of islands* is a good place for a break.
- **Before this:** breadth-first search, from [lesson 2](02-gardens-are-graphs.ipynb).

There is a rose arch at the bottom of this garden, in row 6 and column 7, and no noble can get to it. You have only 18 tiles in a whole game, so each one is important.

**Try.** Run the cell, and click to add tiles until that rose arch turns dark green, which means that it is in reach. **Use as few as you can.**
"""

# %%
from collections import deque
from random import Random

import networkx as nx
import plotly.graph_objects as go

from gamekit import graphs
from gamekit.course import lesson03 as lesson
from gamekit.course import progress, worked
from gamekit.sanssouci import analysis
from gamekit_widgets import edit_garden, stepper

garden = lesson.GARDEN
editor = edit_garden(garden)
editor

# %% tags=["solved-only"]
clicked = garden.with_cell((3, 3), "#").with_cell((3, 4), "#").with_cell((6, 5), "#")
editor = edit_garden(clicked)

# %%
lesson.opening.check(editor.garden)

# %% [markdown]
"""
## Steps are free, tiles are not

In lesson 2 the best path was the one with the fewest steps. But steps cost a player nothing. The player pays for the *empty spaces* on the way, because each needs a tile.

So we change the graph. Every space becomes a node, empty or not, and gets a number, its [**weight**](glossary.md#weight): 1 if it is empty, 0 if it has a tile. The **cost** of a path is the sum of the weights along it, both ends included.
"""


# %%
def whole_plot(garden):
    """The graph of all spaces. A node's weight is the number of tiles that it needs."""
    graph = nx.grid_2d_graph(range(1, garden.rows + 1), range(1, garden.columns + 1))
    for cell in graph:
        graph.nodes[cell]["weight"] = 0 if garden.is_occupied(cell) else 1
    return graph


small = lesson.SMALL
small

# %% [markdown]
"""
**Predict.** What does the cheapest path from row 1 to the bottom right corner, (4, 3), cost?
"""

# %%
lesson.corner_cost.answer(1)  # solution

# %% [markdown]
"""
Breadth-first search works because its queue is always in order of distance. With weights, this order is lost. A free step leads to a cell that costs *the same* as the current one. But that cell would wait at the back of the queue, behind more expensive cells.

A small change repairs this. **A cell that costs nothing extra goes to the front of the queue.** A cell that costs 1 goes to the back, as before. This is [**0-1 search**](glossary.md#0-1-search). It needs a `deque`: a queue to which you can add at both ends.

### Worked example

Here B and D are empty spaces with weight 1, and the other nodes are free. We start at A.

| Visit | New neighbours | Queue afterwards, with costs |
|---|---|---|
| A, cost 0 | B costs 1: to the back. C is free: to the front. | C 0, B 1 |
| C, cost 0 | D costs 1: to the back. | B 1, D 1 |
| B, cost 1 | E is free: to the front. | E 1, D 1 |

C was found after B, but it is visited first.
"""

# %%
example = worked.sketch("AB AC CD BD BE", "ABE/CD.")
nx.set_node_attributes(example, {"A": 0, "B": 1, "C": 0, "D": 1, "E": 0}, "weight")
worked.frames(example, graphs.zero_one_search(example, "A"), only=[1, 2, 3])

# %% [markdown]
"""
**Try.** Click the cell that the search visits next. Notice that it visits all free cells before it pays for one.
"""

# %%
stepper(graphs.zero_one_search, whole_plot(small), (1, 1), board=small, predict=True)

# %% [markdown]
"""
Why is this correct? At any moment the queue holds at most two different costs, with the lower cost in front. So cells still leave the queue cheapest first. Also, a cell has the same weight from every side. So the first neighbour that finds a cell gives it its lowest possible cost. (If the weights were on the edges, a later neighbour could offer less, and the search would have to check for that.)

### Exercise 1: 0-1 search

Adapt your breadth-first search. `graph.nodes[cell]["weight"]` is a cell's weight, and `queue.appendleft(cell)` puts it at the front. The check looks at your function's work as well as its answers: a search that corrects its costs again and again is too slow.
"""


# %%
def tile_costs(garden, start):
    """A dict from every cell to the fewest empty spaces on a path from start to it, both ends included."""
    graph = whole_plot(garden)
    cost = {start: graph.nodes[start]["weight"]}
    queue = deque([start])
    # <solution>
    while queue:
        here = queue.popleft()
        for neighbour in graph[here]:
            if neighbour not in cost:
                price = graph.nodes[neighbour]["weight"]
                cost[neighbour] = cost[here] + price
                if price == 0:
                    queue.appendleft(neighbour)
                else:
                    queue.append(neighbour)
    # </solution>
    return cost


lesson.costs.check(tile_costs)

# %% [markdown]
"""
Row 1 is full, so walking along it is free, and a search from (1, 1) gives the price of opening every space in the garden. Here is that map for the first garden. Find the rose arch, and follow the numbers back to the green: they never rise on the way.
"""

# %%
analysis.heat_map(garden)

# %% [markdown]
"""
If weights can have any size, two ends are not enough. We must then always take the cheapest waiting node, wherever it is in the queue. That is [**Dijkstra's algorithm**](glossary.md#dijkstras-algorithm), which you write in [lesson 14](14-weighted-paths.ipynb).

## Two targets

You hold two order cards, so you want *two* nobles at the bottom. In this garden, each of the two targets costs 4 tiles by itself.
"""

# %%
lesson.TWO_ORDERS

# %% [markdown]
"""
**Predict.** How many tiles does it take to open both?
"""

# %%
lesson.together.answer(7)  # solution

# %% [markdown]
"""
We cannot just add the two costs, because both nobles can use the same tile. We want the cheapest [**tree**](glossary.md#tree) that joins row 1 and the targets. A tree is a connected graph without a cycle. A cheapest tree that joins some given nodes is a [**Steiner tree**](glossary.md#steiner-tree).

With two targets, this tree has the shape of a Y. A **trunk** leads from row 1 to a space that we call the **fork**. From the fork, one branch leads to each target. A part may have length 0: if one target lies on the way to the other, that target is the fork. Two separate paths have their fork in row 1.

Each of the three parts must be a cheapest path. Otherwise we could replace it, and get a cheaper tree. We do not know where the fork is, but there are only 54 spaces, so we can try them all.

### Worked example

Take the garden above, and try the empty space (5, 3) as the fork. Each cost includes both ends of the path.

| Path | Empty spaces on it | Cost |
|---|---|--:|
| row 1 to the fork | (2, 3), (3, 3), (4, 3), (5, 3) | 4 |
| target (6, 3) to the fork | (5, 3) | 1 |
| target (6, 7) to the fork | (6, 6), (6, 5), (6, 4), (5, 3) | 4 |

The sum is 9. But all three paths pay for the fork, which needs only one tile. So this tree costs 9 − 2 = 7.
"""

# %%
analysis.tiles_needed(lesson.TWO_ORDERS, (6, 3), (6, 7))  # one of the trees that cost 7

# %% [markdown]
"""
### Exercise 2: the best fork

The three searches are done for you, with your `tile_costs`, and `garden.is_occupied(cell)` says whether a space has a tile. Be careful with the fork: what changes if it has a tile already?
"""


# %%
def tiles_for_two(garden, a, b):
    """The fewest tiles that join both a and b to row 1."""
    top = tile_costs(garden, (1, 1))
    from_a = tile_costs(garden, a)
    from_b = tile_costs(garden, b)
    # <solution>

    def total(fork):
        paid_too_often = 0 if garden.is_occupied(fork) else 2
        return top[fork] + from_a[fork] + from_b[fork] - paid_too_often

    return min(total(fork) for fork in top)
    # </solution>


lesson.trunk.check(tiles_for_two)

# %% [markdown]
"""
With more targets there are more forks, and the work grows fast: the method in `analysis.tiles_needed` does about three times the work for each target that you add. Nobody knows a method that is fast for any number of targets. In a small garden this is no problem.

**Try.** Choose the *Ask* tool, and click spaces to add or drop targets. Watch the trunk move.
"""

# %%
edit_garden(garden, "Tiles needed", ask=[(6, 2), (6, 7), (4, 9)])

# %% tags=["solved-only"]
assert tile_costs(garden, (1, 1)) == analysis.heat_map(garden)
assert tile_costs(small, (1, 1))[4, 3] == 1
assert [tile_costs(lesson.TWO_ORDERS, (1, 1))[6, column] for column in (3, 7)] == [4, 4]
assert tiles_for_two(lesson.TWO_ORDERS, (6, 3), (6, 7)) == 7
assert len(whole_plot(garden)) == 54

# %% [markdown]
"""
## Keeping track of islands

During a game, tiles arrive one at a time. After each tile we ask the same question: what is joined to what? A new search each time would repeat most of the work. Tiles are never removed, so components can only *merge*. There is a data structure for exactly this situation.

In [**union-find**](glossary.md#union-find), every tile points to a **parent** in its component. If you follow the parents, you arrive at a tile that points to itself. This tile is the **root**, and we use it as the name of the component.

- **Find:** two tiles are joined exactly if they have the same root.
- **Union:** to merge two components, make one root the parent of the other. This is one assignment, even for large components.

### Worked example

At first A, B, C and D are each their own root.

1. Union of A and B: the roots are A and B. B gets the parent A.
2. Union of C and D: the roots are C and D. D gets the parent C.
3. Union of B and D: the roots are A and C. So **C** gets the parent A. If we changed the parent of D, then C would be left behind.

Now `find` goes from D to C to A. In the pictures, each thin black arrow points to a parent.
"""

# %%
example = worked.sketch("AB CD BD", "AB/CD")
worked.frames(example, graphs.union_find(example, [("A", "B"), ("C", "D"), ("B", "D")]), only=[1, 2, 3])

# %% [markdown]
"""
**Try.** Step through union-find on a garden. One edge changes nothing. Why?
"""

# %%
stepper(graphs.union_find, lesson.ISLANDS.graph(), board=lesson.ISLANDS)

# %% [markdown]
"""
That edge closed a cycle: both of its ends had the same root already.

### Exercise 3: union

`find` is written for you, with one improvement: on its way up, it points tiles at their grandparents, so that the next `find` is shorter. Write `union`. The check counts components with it.
"""


# %%
def find(parent, cell):
    """The root of this cell's component."""
    while parent[cell] != cell:
        parent[cell] = parent[parent[cell]]
        cell = parent[cell]
    return cell


def union(parent, a, b):
    """Merge the components of a and b."""
    # <solution>
    parent[find(parent, b)] = find(parent, a)
    # </solution>


def count_components(garden):
    graph = garden.graph()
    parent = {cell: cell for cell in graph}
    for a, b in graph.edges:
        union(parent, a, b)
    return sum(parent[cell] == cell for cell in graph)


lesson.groups.check(count_components)

# %% [markdown]
"""
## When does a garden open by itself?

Below row 1 there are 45 spaces. By the end of a game 24 of them are filled: 6 printed and 18 laid.

**Predict.** Suppose that those 24 were placed completely at random. How often would some path lead from row 1 to row 6? Answer `"one in ten"`, `"one in three"`, `"two in three"` or `"nine in ten"`.
"""

# %%
lesson.random_garden_opens.answer("two in three")  # solution

# %% [markdown]
"""
### Exercise 4: the moment it opens

To measure it, we lay tiles in a random order and note when the way opens. Asking "is *any* tile of the last row joined to row 1?" seems to be many questions. With two extra nodes it is only one: `"top"` stands for row 1, and `"bottom"` is joined to every tile of the last row.

For each new tile, join it to its neighbours that are already there, to `"top"` if it lies in row 2, and to `"bottom"` if it lies in the last row. Use your `union` and `find`, and return `count` as soon as `"top"` and `"bottom"` have the same root.
"""


# %%
def tiles_until_open(order, rows):
    """How many of these cells are laid, one by one, by the time that the last row is joined to row 1."""
    parent = {"top": "top", "bottom": "bottom"}
    for count, cell in enumerate(order, start=1):
        parent[cell] = cell
        row, column = cell
        # <solution>
        for neighbour in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]:
            if neighbour in parent:
                union(parent, cell, neighbour)
        if row == 2:
            union(parent, cell, "top")
        if row == rows:
            union(parent, cell, "bottom")
        if find(parent, "top") == find(parent, "bottom"):
            return count
        # </solution>


lesson.percolation.check(tiles_until_open)

# %% [markdown]
"""
Now the experiment, on the real garden and on two much larger ones. Each curve shows how many gardens are open by the time that a given share of their spaces is filled.
"""

# %%
until_open = lesson.percolation.working  # your function, or a stand-in until yours passes


def opening_shares(rows, columns, trials):
    """For each of many random gardens, the share of its spaces that was filled when it opened."""
    rng = Random(1)
    spaces = [(row, column) for row in range(2, rows + 1) for column in range(1, columns + 1)]
    return sorted(until_open(rng.sample(spaces, len(spaces)), rows) / len(spaces) for _ in range(trials))


RUN_LARGE = False  # True adds a garden of 200 by 300, which takes about 15 seconds
sizes = [(6, 9, 1000), (20, 30, 100), (60, 90, 30)] + [(200, 300, 100)] * RUN_LARGE
shares = {(rows, columns): opening_shares(rows, columns, trials) for rows, columns, trials in sizes}

chart = go.Figure()
for (rows, columns), found in shares.items():
    opened = [number / len(found) for number in range(len(found) + 1)]
    chart.add_scatter(
        x=[0, *found, 1], y=[*opened, 1], name=f"{rows} by {columns}", line_shape="hv", mode="lines"
    )
chart.add_vline(x=24 / 45, line_dash="dot", annotation_text="24 of 45", annotation_position="top left")
chart.update_xaxes(title="spaces filled", tickformat=".0%")
chart.update_yaxes(title="gardens that are open", tickformat=".0%")
chart.update_layout(height=380, margin={"t": 20}, template="plotly_white")
chart.update_layout(modebar_remove=["sendChartToCloud"])
chart.show()

real = shares[6, 9]
print(f"With 24 random tiles, {sum(share <= 24 / 45 for share in real) / len(real):.0%} of gardens are open.")

# %% tags=["solved-only"]
assert 0.6 < sum(share <= 24 / 45 for share in real) / len(real) < 0.72
assert 0.57 < shares[60, 90][15] < 0.61
assert sum(share <= 15 / 45 for share in real) / len(real) < 0.1

# %% [markdown]
"""
The larger the garden, the steeper the curve. For a huge garden it jumps at about 59%. A little below that, the garden is almost certainly closed. A little above, it is almost certainly open. The study of such random connections is called [**percolation**](glossary.md#percolation), and the place of the jump is the **percolation threshold**.

Now find the real game on the curve. Halfway through, with 15 spaces filled, fewer than one random garden in ten is open. At the end it is on the steep part of the curve, where each tile matters most. With far fewer tiles, deep paths would be out of reach; with far more, everyone would get them for nothing. Between these extremes, a good plan makes a difference.

## Summary

- Choose **weights** that count what you really pay for. The shortest path and the cheapest path can be very different.
- With weights of 0 and 1, put free steps at the front of the queue: **0-1 search**.
- Paths to several targets share a trunk, so the cheapest **tree** can cost less than the sum of its paths.
- When groups only merge, **union-find** keeps track of them without searching.
- A large random grid changes from closed to open suddenly, near a **threshold**.

**Outside games.** A navigation app uses an improved form of Dijkstra's algorithm, with minutes as weights. Chip designers and cable companies look for Steiner trees to save wire. Union-find merges duplicate records in databases. Percolation describes when water gets through ground coffee, and when a fire crosses a forest.

You can now open paths cheaply. [Lesson 4](04-sanssouci-strategy.ipynb) is about getting the most points out of them; the graph algorithms go on in [lesson 6](06-water-and-silo-reach.ipynb), after the rules in [lesson 5](05-fields-of-green-rules.ipynb).

## Further reading

- Sedgewick and Wayne, *Algorithms*, 4th edition: section 1.5, on union-find.
- Stauffer and Aharony, *Introduction to Percolation Theory*.
"""

# %%
progress(lesson)
