# %% [markdown]
"""
# 14. Weighted paths

- **Goal:** find the cheapest path when steps have any price, and tell a fast method from a slow one by counting.
- **Time:** 90 minutes. *Counting the steps* is a good place for a break.
- **Before this:** the cheapest path from [lesson 3](03-the-cheapest-path.ipynb); dicts and tuples in Python.

Two tiles would open the way to the rose arch in row 6, column 7. But both are rose arches, and you have watched nearly all of those go by. Should you wait for them, or build a longer way from tiles that are plentiful?

Let us put a price on waiting. A space costs 12, divided by the number of tiles of its motif that are still to come. With four to come it costs 3, and with only one, 12.

**Try.** Run the cell. Each empty space shows its price. Click to add tiles until row 6, column 7 turns dark green, **as cheaply as you can.**
"""

# %%
from heapq import heappop, heappush
from math import inf
from random import Random

from gamekit import graphs
from gamekit.course import lesson14 as lesson
from gamekit.course import price_maps, progress
from gamekit_widgets import edit_garden, stepper

editor = edit_garden(lesson.GARDEN, "Prices", prices=lesson.ISLANDS.prices)
editor

# %% tags=["solved-only"]
for cell in [(2, 4), (5, 4), (5, 5), (6, 6)]:
    editor.position = editor.garden.with_cell(cell, "#")

# %%
lesson.cheap_route.check(editor.garden)

# %% [markdown]
"""
## Islands and bridges

You probably did not think space by space. You saw **islands** of tiles, on which walking is free, and short **bridges** of new tiles between them. That is a much smaller graph. Row 1 is the island A, and the goal is E. Each edge is the cheapest bridge between two islands, if it takes one or two tiles, and its **weight** is that bridge's price. A bridge may bend: the one from A to C goes round the dear space.
"""

# %%
graphs.draw_step(lesson.BRIDGES, None, lesson.ISLANDS)

# %% [markdown]
"""
We will keep such a graph as a dict of dicts: for each node, its neighbours with their prices. So `bridges["A"]["B"]` is 3. This form is called **adjacency lists**.
"""

# %%
bridges = price_maps.as_dicts(lesson.BRIDGES)
bridges

# %% [markdown]
"""
The searches of lessons 2 and 3 fixed a node's cost at the moment when they *found* it, and never looked at it again. Suppose that we do the same here. We start at A, always visit the cheapest node that is waiting, and give each new neighbour its cost for good.

**Predict.** What cost does that search give to E?
"""

# %%
lesson.first_offer.answer(20)  # solution

# %% [markdown]
"""
In lesson 3 this could not happen. A space cost the same from every side, so the first neighbour to find it made the best offer. Now the price depends on the edge, and a later offer can be better.

## Take any better offer

So treat every cost as provisional. The start costs 0, and all else is infinitely dear until we know better. To **relax** an edge from `here` to `there` is to ask: *is the cost of here, plus the edge, less than the cost of there?* If so, lower the cost of there.

Relaxing never does harm, since every cost that it writes belongs to some real path. And once no edge can be relaxed, all costs are right: go along a cheapest path from the start, and each node on it must be at most as dear as that path makes it.

### Exercise 1: relax until nothing changes

`graph[here].items()` gives each neighbour with its price. How will you know when to stop?
"""


# %%
def by_rounds(graph, start):
    """A dict from each node to the cost of a cheapest path from start."""
    cost = {node: 0 if node == start else inf for node in graph}
    # <solution>
    changed = True
    while changed:
        changed = False
        for here in graph:
            for there, price in graph[here].items():
                if cost[here] + price < cost[there]:
                    cost[there] = cost[here] + price
                    changed = True
    # </solution>
    return cost


lesson.rounds.check(by_rounds)

# %% [markdown]
"""
## Cheapest first

That works, but it relaxes the same edges over and over, often from nodes whose cost is about to fall anyway. Could we wait until a node's cost is *final*, and relax its edges just once?

Look at the cheapest of all the nodes that are waiting. Any other way to it would have to pass through another waiting node, which costs at least as much already, and no edge gives money back. So **the cheapest waiting node is final**. Visit it, relax its edges, and repeat. This is **Dijkstra's algorithm**. It needs every price to be 0 or more.

### Exercise 2: be the algorithm

Click the nodes in the order in which they are visited, starting with A. Watch the badge on E.
"""

# %%
search = stepper(graphs.dijkstra, lesson.BRIDGES, "A", board=lesson.ISLANDS, predict=True)
search

# %% tags=["solved-only"]
for node in "ABDCFE":
    search.guess(node)

# %%
lesson.be_dijkstra.check(search)

# %% [markdown]
"""
To do this in code we need the cheapest of many offers, again and again. A **heap** is a list that is kept just tidy enough for that. Adding an entry or taking out the least moves only a few others: about 10 among a thousand, and 20 among a million. Tuples are compared by their first part, so the price goes first.
"""

# %%
offers = []
for offer in [(20, "E"), (9, "F"), (13, "E")]:
    heappush(offers, offer)

heappop(offers), heappop(offers), heappop(offers)

# %% [markdown]
"""
### Exercise 3: Dijkstra with a heap

A heap cannot change an entry, so a better offer is simply pushed as well, like the two for E above. The worse one comes out later, and you must decide what to do with it. The check also counts your steps on a large map.
"""


# %%
def dijkstra(graph, start):
    """A dict from each node to the cost of a cheapest path from start."""
    cost = {}  # only costs that are final
    heap = [(0, start)]  # offers, each as (cost, node)
    # <solution>
    while heap:
        so_far, here = heappop(heap)
        if here not in cost:
            cost[here] = so_far
            for there, price in graph[here].items():
                heappush(heap, (so_far + price, there))
    # </solution>
    return cost


lesson.heap_search.check(dijkstra)

# %% [markdown]
"""
## Counting the steps

On six islands, both of your functions answer at once. To see which is better we could time them, but a time depends on the computer. So we count the steps that each takes, and watch how the count **grows** when the map doubles. These maps are chosen to be as awkward for `by_rounds` as can be.
"""

# %%
if lesson.rounds.passed and lesson.heap_search.passed:
    print(f"{'nodes':>6}{'by_rounds':>12}{'dijkstra':>12}")
    for size in [25, 50, 100, 200]:
        awkward = price_maps.shortcuts(size)
        slow, fast = (price_maps.steps_taken(method, awkward, 0) for method in (by_rounds, dijkstra))
        print(f"{size:6}{slow:12,}{fast:12,}")
else:
    print("This counts the steps of your own functions. Finish exercises 1 and 3, and run it again.")

# %% tags=["solved-only"]
assert dijkstra(bridges, "A") == by_rounds(bridges, "A") == lesson.COSTS
for method, low, high in [(by_rounds, 3.8, 4.2), (dijkstra, 2, 2.5)]:
    half, whole = (price_maps.steps_taken(method, price_maps.shortcuts(size), 0) for size in (100, 200))
    assert low < whole / half < high

# %% [markdown]
r"""
Each doubling makes one count four times as large, and the other a little more than twice. Wordier code would change the counts, but not those factors. So the factors are what we name.

Say that a graph has $n$ nodes and $m$ edges. Each round looks at all $m$ edges, and gets at least one more node of every cheapest path right. No such path needs more than $n$ nodes, so there are at most $n$ rounds. We write $O(n \cdot m)$, and say "big O": *at worst, the steps grow no faster than this, give or take a constant factor*. Dijkstra pushes and pops an offer for each edge, and each time the heap moves about $\log n$ entries. That is $O(m \log n)$.

The way in which the graph is stored counts too. We could have used a table with a row and a column for each node, an **adjacency matrix**. To find a node's neighbours, the search must then read its whole row, though nearly all of it says "no edge".

**Predict.** Take the graph of all spaces of a garden, and then of a garden with twice as many spaces. How many times as many entries does its table have?
"""

# %%
lesson.doubling.answer(4)  # solution

# %% [markdown]
r"""
With a table, even the best search reads $O(n^2)$ entries. A town map has a few roads at each crossing, however large the town is, and that is why adjacency lists are the usual choice.

## Knowing where you are going

Dijkstra spreads evenly in all directions. It visited D, on the far left, although you could see at a glance that this is the wrong way. We can give it that glance: an **estimate** of the cost from each node to the goal. **A\*** (say "A star") visits the node with the least *cost so far plus estimate*, and stops when that is the goal.

Where do we get an estimate? From an easier problem. Lesson 3 tells us the fewest tiles from each island to E, and no tile costs less than 3. So three times that number is never too much.

**Try.** Click the nodes in the order in which A\* visits them. Which island does it never visit?
"""

# %%
modest = {island: 3 * tiles for island, tiles in lesson.TILES_TO_E.items()}
stepper(graphs.a_star, lesson.BRIDGES, "A", goal="E", estimate=modest, board=lesson.ISLANDS, predict=True)

# %% [markdown]
r"""
Why is the answer still right? Along any edge, this estimate falls by no more than the edge costs; it is **consistent**. So *cost plus estimate* never falls along a path, which is all that Dijkstra's argument needed.

### Exercise 4: A\*

`estimate` is a consistent estimate, as a dict, and some path always leads to the goal. Take care that the estimate changes only the *order* of the offers, and not what they cost.
"""


# %%
def a_star(graph, start, goal, estimate):
    """The cost of a cheapest path from start to goal."""
    done = set()
    heap = [(estimate[start], 0, start)]  # offers, each as (cost + estimate, cost, node)
    # <solution>
    while heap:
        _, so_far, here = heappop(heap)
        if here == goal:
            return so_far
        if here not in done:
            done.add(here)
            for there, price in graph[here].items():
                cost = so_far + price
                heappush(heap, (cost + estimate[there], cost, there))
    # </solution>


lesson.guided_search.check(a_star)

# %% [markdown]
r"""
A higher estimate steers harder. So why be modest? Suppose that we reckon 12 for each tile that is still needed, in place of 3.

**Predict.** What cost does A\* then report for E?
"""

# %%
lesson.too_hopeful.answer(20)  # solution

# %% [markdown]
"""
Here is that bargain on a larger map: 40 by 40 cells, where each step costs 2, 3 or 4. The estimate is some price for each step to the goal, counted along rows and columns. With 0 it is Dijkstra's algorithm.

**Try.** Up to which price is the estimate consistent? Compare that with the table, and try other prices.
"""

# %%
rng = Random(1)
country = price_maps.grid(40, 40, lambda: rng.randint(2, 4))
start, goal = (20, 10), (28, 36)


def reckoning(price):
    return {(row, column): price * (abs(row - goal[0]) + abs(column - goal[1])) for row, column in country}


if lesson.guided_search.passed:
    for price in [0, 1, 2, 3, 4]:
        trip = (country, start, goal, reckoning(price))
        print(
            f"{price} a step: a path for {a_star(*trip)}, in {price_maps.steps_taken(a_star, *trip):6,} steps"
        )
else:
    print("This counts the steps of your own function. Finish exercise 4, and run it again.")

# %% tags=["solved-only"]
costs = [a_star(country, start, goal, reckoning(price)) for price in (0, 2, 4)]
assert costs[0] == costs[1] < costs[2]
assert a_star(bridges, "A", "E", {island: 12 * tiles for island, tiles in lesson.TILES_TO_E.items()}) == 20
assert "D" not in list(graphs.a_star(lesson.BRIDGES, "A", goal="E", estimate=modest))[-1].visited

# %% [markdown]
r"""
## What you have learned

- With weights on edges, the first way to be found need not be the cheapest. **Relaxing** an edge takes any better offer.
- If no weight is negative, the cheapest waiting node is final. **Dijkstra's algorithm** finds it with a **heap**.
- **Big O** says how the steps grow with the input. **Adjacency lists** keep that growth small when nodes have few edges.
- **A\*** adds an estimate of what is left. A consistent one saves work and costs nothing; a bolder one saves more, and may miss the best path.

**Outside games.** Routers run Dijkstra's algorithm to decide where your packets go next. Characters in video games and robots in warehouses find their way by A\*, often with an estimate that is too bold on purpose, since a good path now is worth more than the best one later.

So far every path had one goal. [Lesson 15](15-depth-first-search-and-spanning-trees.ipynb) joins all the islands at once, and asks which tile you can least afford to miss.
"""

# %%
progress(lesson)
