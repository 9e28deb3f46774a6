# %% [markdown]
"""
# 2. Gardens are graphs

- **Goal:** after this lesson you can
  - describe a garden as a graph, and name its parts;
  - run breadth-first search by hand, and write it in Python;
  - recover a shortest path, and use an invariant to save work.
- **Time:** 60 minutes.
- **Before this:** the walking rules from [lesson 1](01-sanssouci-rules.ipynb); loops, sets and dicts in Python.

A noble walks from tile to tile: up, down, left or right, never over an empty space. In the garden below, the tiles that nobles can reach are dark green, and none of them lies in row 6, where a move scores most.

**Try.** Run the cell. Then **add one tile, by clicking a space, so that a noble can reach row 6.** A second click removes it.
"""

# %%
from collections import deque
from random import Random

import networkx as nx

from gamekit import bots, graphs, sanssouci
from gamekit.course import lesson02 as lesson
from gamekit.course import progress, worked
from gamekit_widgets import edit_garden, stepper

garden = lesson.GARDEN
editor = edit_garden(garden)
editor

# %% tags=["solved-only"]
editor = edit_garden(garden.with_cell((5, 4), "#"))  # the same as a click on row 5, column 4

# %%
lesson.one_tile.check(editor.garden)

# %% [markdown]
"""
You probably saw the answer at once. A program cannot look at a picture as you do. Still, it updated the dark area as soon as you clicked. In this lesson you write the code that does this.

## Keep only what matters

To know where a noble can walk, we do not need the colours, the motifs or even the grid. We need two things: the places where a noble can be, and which places are one step apart.

That is a [**graph**](glossary.md#graph). The places are its [**nodes**](glossary.md#node), and each possible step is an [**edge**](glossary.md#edge) between two nodes. Two nodes with an edge between them are [**neighbours**](glossary.md#neighbour). A noble can take each step in both directions, so this is an [**undirected graph**](glossary.md#undirected-graph).

We name a node by its cell, `(row, column)`, counted from 1 at the top left. Here is the same garden as a graph:
"""

# %%
graphs.draw_step(garden.graph())

# %% [markdown]
"""
A [**path**](glossary.md#path) is a sequence of different nodes, with an edge from each one to the next. A [**cycle**](glossary.md#cycle) is a path that returns to its first node, without using an edge twice.

A [**component**](glossary.md#component) is one whole piece of the graph: a node together with all nodes that paths lead to from it. A graph with only one component is [**connected**](glossary.md#connected).

**Predict.** How many components does this garden have? Replace the `...` with a number and run the cell.
"""

# %%
lesson.pieces.answer(4)  # solution

# %% [markdown]
"""
### Exercise 1: build the graph

The library [networkx](https://networkx.org) stores graphs for us. You need only four operations:

| Code | Meaning |
|---|---|
| `graph = nx.Graph()` | an empty graph |
| `graph.add_node(a)` | add a node |
| `graph.add_edge(a, b)` | join two nodes, in both directions |
| `graph[a]` | the neighbours of `a`, to loop over |

Make a node for every tile, gardeners included, and an edge wherever two tiles share a side. The check tries your function on dozens of gardens. If it goes wrong, you will see a small garden that shows how.
"""


# %%
def build_graph(garden):
    """A node for each tile, and an edge for each step that a noble can take."""
    graph = nx.Graph()
    tiles = garden.occupied()  # a set of (row, column)
    # <solution>
    for row, column in tiles:
        graph.add_node((row, column))
        for neighbour in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]:
            if neighbour in tiles:
                graph.add_edge((row, column), neighbour)
    # </solution>
    return graph


lesson.graph.check(build_graph)

# %% [markdown]
"""
## Spreading like water

How do we find everything that can be reached from one tile? Imagine that you pour water on it. First its neighbours get wet, then their neighbours, and so on, until nothing new gets wet.

A program does one thing at a time, so it keeps a [**queue**](glossary.md#queue): a waiting line, in which the oldest entry leaves first. The queue holds the tiles that the search has found, but whose neighbours it has not looked at yet. At first it holds only the start, at distance 0. Then the search repeats two steps until the queue is empty:

1. Take the tile at the *front* of the queue. We say that the search **visits** it.
2. Put each neighbour that has not been seen before at the *back*. Its distance is 1 more than that of the visited tile.

This is [**breadth-first search**](glossary.md#breadth-first-search).

### Worked example

We search a graph with five nodes from A. Follow the table and the pictures together. The small dark numbers are the distances.

| Visit | New neighbours | Queue afterwards |
|---|---|---|
| A, distance 0 | B and C, distance 1 | B, C |
| B, distance 1 | D, distance 2 | C, D |
| C, distance 1 | none: D has been seen already | D |
| D, distance 2 | E, distance 3 | E |
| E, distance 3 | none | empty |
"""

# %%
example = worked.sketch("AB AC BD CD DE", "AB./CDE")
worked.frames(example, graphs.breadth_first(example, "A"), only=[1, 2, 3, 4])

# %% [markdown]
"""
Now try it on a garden with a cycle.
"""

# %%
loop = lesson.LOOP
loop

# %% [markdown]
"""
**Predict.** The search starts at (1, 1), at distance 0. What distance will it give to the last tile that it finds?
"""

# %%
lesson.last_found.answer(6)  # solution

# %% [markdown]
"""
**Try.** Now you are the algorithm. Click the tile that the search visits next, and watch the queue as you go.
"""

# %%
stepper(graphs.breadth_first, loop.graph(), (1, 1), board=loop, predict=True)

# %% [markdown]
"""
Notice two things.

**The search remembers what it has seen.** Without that, it would go from (1, 1) to (1, 2) and back again for ever. With it, each tile enters the queue once, and each edge is looked at once from each end. So a garden of twice the size needs only twice the work.

**The queue is always in order of distance.** All tiles at distance 1 join it before any tile at distance 2, and so on. So the first time the search finds a tile, it has come by a shortest path, and the distance never has to be corrected.

### Exercise 2: breadth-first search

Write the loop. A `deque` is Python's queue: `queue.append(x)` adds at the back, and `queue.popleft()` takes from the front. The dict `steps` does two jobs: it holds the answer, and it is the memory of what has been seen. The check also counts your function's steps on a small garden and a very large one.
"""


# %%
def distances(garden, start):
    """A dict from each tile that can be reached from start to the fewest steps that it takes."""
    graph = garden.graph()
    steps = {start: 0}
    queue = deque([start])
    # <solution>
    while queue:
        here = queue.popleft()
        for neighbour in graph[here]:
            if neighbour not in steps:
                steps[neighbour] = steps[here] + 1
                queue.append(neighbour)
    # </solution>
    return steps


lesson.distances.check(distances)

# %% [markdown]
"""
**Try.** You can watch your own search, right or wrong. Copy your function into a new cell and call it `watch`. At the end of the `while` loop's body, add `yield here, steps`, where `here` is your name for the tile just taken from the queue. (`yield` hands out a value as `return` does, but lets the function carry on afterwards.) Then run `stepper(watch(loop, (1, 1)), loop.graph(), board=loop)`.

What if we always went on from the *newest* tile instead of the oldest? That is [**depth-first search**](glossary.md#depth-first-search). You would explore a maze in this way. Step through it, and look at the number that it gives to (2, 1), which lies right next to the start.
"""

# %%
stepper(graphs.depth_first, loop.graph(), (1, 1), board=loop)


# %% tags=["solved-only"]
def watch(garden, start):
    graph = garden.graph()
    steps = {start: 0}
    queue = deque([start])
    while queue:
        here = queue.popleft()
        for neighbour in graph[here]:
            if neighbour not in steps:
                steps[neighbour] = steps[here] + 1
                queue.append(neighbour)
        yield here, steps


watched = stepper(watch(loop, (1, 1)), loop.graph(), board=loop)
assert watched.steps[-1].distance == distances(loop, (1, 1))

*_, deep = graphs.depth_first(loop.graph(), (1, 1))
assert deep.distance[2, 1] == 11
assert deep.distance.keys() == distances(loop, (1, 1)).keys()
assert max(distances(loop, (1, 1)).values()) == distances(loop, (1, 1))[4, 4] == 6
assert nx.number_connected_components(garden.graph()) == 4

# %% [markdown]
"""
It gets there after 11 steps, by the long side of the cycle. Both searches find the same tiles, so both tell you *whether* there is a path. Only breadth-first search finds a *shortest* one.

### Exercise 3: find the way

The board draws an arrow along a noble's route, so it needs the path and not only its length. We can recover the path from the distances. Begin at the goal. If it is 6 steps from the start, then one of its neighbours is 5 steps from the start. Go there, and repeat until you reach distance 0.

In the worked example, E has distance 3. Its neighbour D has 2. Then B has 1 (C would be as good), and A has 0. Reverse this list to get the path A, B, D, E.

Return the cells from `start` to `goal`, both included. You may assume that a path exists.
"""


# %%
def route(garden, start, goal):
    """A shortest path from start to goal, as a list of cells."""
    graph = garden.graph()
    steps = distances(garden, start)
    # <solution>
    path = [goal]
    while path[-1] != start:
        path.append(min(graph[path[-1]], key=steps.get))
    return path[::-1]
    # </solution>


lesson.route.check(route)

# %% [markdown]
"""
## Nine nobles

After each tile, the game must list every legal move. Remember the rule: a noble may walk anywhere over tiles, but must **end in its own column, lower than it started, and not on a gardener**. Here is a garden in the middle of a game, with nobles in five different rows.
"""

# %%
midgame = sanssouci.Garden.from_text("""
    N#N##N###
    .#..N..#.
    .N#G...N.
    ...#.#.G#
    #..NG#..#
    ##...#...
""")
midgame

# %% [markdown]
"""
**Predict.** What is the smallest number of searches that finds all moves of all nine nobles, in any position of a real game?
"""

# %%
lesson.searches.answer(1)  # solution

# %% [markdown]
"""
Why should that hold in *every* game? The argument has three steps.

1. Row 1 is printed on the board, complete. So all of row 1 is one component from the start.
2. Every noble enters the garden through row 1 and walks only along edges. So it never leaves that component.
3. Tiles are never removed. Components can grow and merge, but they cannot break.

A statement that is true at the start, and that every move keeps true, is an [**invariant**](glossary.md#invariant). Our invariant says that all nobles can reach exactly the same tiles, wherever they stand. So one search is enough for all nine.

### Exercise 4: every move of every noble

Search once with your `distances`, and keep the tiles on which a move may end. Start from (1, 1), since some gardens in the check are narrower than nine columns. `garden.noble_row(column)` is the row of that column's noble, 0 on the terrace. `garden.kind(cell)` is `"G"` for a gardener.
"""


# %%
def noble_moves(garden):
    """The set of cells on which some noble may end a move."""
    # <solution>
    return {
        (row, column)
        for row, column in distances(garden, (1, 1))
        if row > garden.noble_row(column) and garden.kind((row, column)) != "G"
    }
    # </solution>


lesson.moves.check(noble_moves)

# %% [markdown]
"""
An argument can contain a mistake, so let us also test it. The next cell plays five games at random. At every decision it searches from each noble separately, and counts how many different answers it gets.
"""

# %%
rng = Random(1)
different_answers = []
for seed in range(5):
    state = sanssouci.new_game(players=2, seed=seed)
    while not state.is_over:
        mine = state.gardens[state.to_move]
        different_answers.append(len({mine.reach(column) for column in range(1, 10)}))
        state = state.apply(bots.random_bot(state.view(state.to_move), rng))

print(
    f"{len(different_answers)} positions; never more than {max(different_answers)} answer among nine nobles"
)

# %% tags=["solved-only"]
assert max(different_answers) == 1
assert len(set(midgame.nobles)) == 5

# %% [markdown]
"""
The program behind the board uses the same invariant, and so needs one search where it would need nine. Run `sanssouci.rules.walking.stops??` in a new cell to read its code for this rule. Beside it in that file, `stops_mask` is the quick form that searches once.

## Summary

- A **graph** records only what is joined to what. "Can I get there?" becomes "are we in the same **component**?"
- **Breadth-first search** visits nodes in order of distance, so it finds shortest paths. It needs a queue and a memory of what it has seen.
- To recover a path, go from the goal to a neighbour with a smaller distance, until you reach the start.
- An **invariant** can save more work than a faster loop would.

**Outside games.** The paint bucket of a drawing program is this search, with pixels as nodes. A garbage collector uses it to find the objects that a program can still reach. A journey planner uses it to find the trip with the fewest changes, and a social network to find how you know a stranger.

So far we have asked where nobles can go *now*. A player wants to know where they could go with a few more tiles. That is [lesson 3, The cheapest path](03-the-cheapest-path.ipynb).

## Further reading

- Cormen, Leiserson, Rivest and Stein, *Introduction to Algorithms*: the chapter "Elementary Graph Algorithms".
- Kleinberg and Tardos, *Algorithm Design*: chapter 3, "Graphs".
"""

# %%
progress(lesson)
