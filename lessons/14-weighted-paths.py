# %% [markdown]
r"""
# 14. Weighted paths

- **Goal:** after this lesson you can
  - find cheapest paths with Dijkstra's algorithm and with A\*, by hand and in Python;
  - recover the path itself, and not only its cost;
  - compare algorithms by how their work grows, in big O notation.
- **Time:** 90 minutes. *Counting the steps* is a good place for a break.
- **Before this:** the cheapest path from [lesson 3](03-the-cheapest-path.ipynb); dicts and tuples in Python.

Two tiles would open the way to the rose arch in row 6, column 7. But both are rose arches, and nearly all rose arches have been taken already. Should you wait for them, or build a longer path from more common tiles?

Let us put a price on waiting. A space costs 12, divided by the number of tiles of its motif that are still to come. With four to come it costs 3, and with only one, 12.

**Try.** Run the cell. Each empty space shows its price. Click to add tiles until row 6, column 7 turns dark green, **as cheaply as you can.**
"""

# %%
from heapq import heappop, heappush
from math import inf
from random import Random

from gamekit import graphs
from gamekit.course import lesson14 as lesson
from gamekit.course import price_maps, progress, worked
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
## Islands and links

You probably did not think about single spaces. You saw **islands** of tiles, on which walking is free, and short **links** of new tiles between them. That is a much smaller graph. Its nodes are the islands: row 1 is A, and the goal is E.

Each edge is the cheapest link between two islands, if that link needs only one or two tiles. The edge's [**weight**](glossary.md#weight) is the price of the link. A link may bend: the one from A to C goes round the expensive space.
"""

# %%
link_graph = lesson.BRIDGES  # the islands, and the links between them
graphs.draw_step(link_graph, None, lesson.ISLANDS)

# %% [markdown]
"""
We will keep such a graph as a dict of dicts: for each node, its neighbours with their prices. So `links["A"]["B"]` is 3. This form is called [**adjacency lists**](glossary.md#adjacency-list). (*Adjacent* means neighbouring.)
"""

# %%
links = price_maps.as_dicts(link_graph)
links

# %% [markdown]
"""
The searches of lessons 2 and 3 fixed a node's cost at the moment when they *found* it, and never looked at it again. Suppose that we do the same here. We start at A, always visit the cheapest node that is waiting, and give each new neighbour a cost that never changes.

**Predict.** What cost does that search give to E?
"""

# %%
lesson.first_offer.answer(20)  # solution

# %% [markdown]
"""
We call the cost of a node's neighbour plus the edge between them an **offer** for that node. In lesson 3, a space cost the same from every side, so the first offer was always the best. Now the price depends on the edge, and a later offer can be better.

## Take any better offer

So let every cost be temporary. The start costs 0. Every other node costs infinity (∞) until we find a path to it. To [**relax**](glossary.md#relax) an edge from `here` to `there` is to ask: *is the cost of here, plus the edge, less than the cost of there?* If it is, we lower the cost of there.

A **round** relaxes every edge once. We repeat rounds until one of them changes nothing. This is the [**Bellman-Ford algorithm**](glossary.md#bellman-ford-algorithm).

Why are the costs right at the end?

1. No cost is too low, because every finite cost is the cost of a real route.
2. No cost is too high. Follow a cheapest path from the start. No edge on it can be relaxed any more. So each node costs at most as much as the node before it plus the edge, and that is its true cost.

### Worked example

We start at C, and in each round take the edges out of A, B, C and D in this order.

| After | A | B | C | D | What changed |
|---|--:|--:|--:|--:|---|
| the start | ∞ | ∞ | 0 | ∞ | |
| round 1 | 5 | 1 | 0 | ∞ | C offers 5 to A, and 1 to B |
| round 2 | 3 | 1 | 0 | 7 | A offers 5 + 2 to D. Then B offers 1 + 2 to A |
| round 3 | 3 | 1 | 0 | 5 | A offers 3 + 2 to D |
| round 4 | 3 | 1 | 0 | 5 | nothing, so we stop |
"""

# %%
example = worked.sketch("CA5 CB1 BA2 AD2", "CAD/B..")
worked.frames(example, graphs.bellman_ford(example, "C"), only=[2, 3, 4, 5])

# %% [markdown]
"""
### Exercise 1: relax until nothing changes

`graph[here].items()` gives each neighbour with its price. Do not use a fixed number of rounds: a larger graph can need more.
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

That works, but it relaxes the same edges many times, often from nodes whose cost will fall again later. Could we wait until a node's cost is *final*, and relax its edges just once?

A node is *waiting* if it has an offer but has not been visited. Look at the cheapest waiting node. Any other path to it must leave the visited nodes through some waiting node. That node costs at least as much already, and the rest of the path cannot lower the cost. So **the cost of the cheapest waiting node is final**.

Visit that node, relax its edges, and repeat. This is [**Dijkstra's algorithm**](glossary.md#dijkstras-algorithm). The argument needs every weight to be 0 or more. [Lesson 19](19-negative-weights.ipynb) shows what happens otherwise.

### Worked example

Here is the same small graph, again from C. Each node is now visited only once.

| Visit | Offers that it makes | Waiting afterwards |
|---|---|---|
| C at 0 | 5 to A, 1 to B | B 1, A 5 |
| B at 1 | 3 to A, which is better than 5 | A 3 |
| A at 3 | 5 to D | D 5 |
| D at 5 | none that is better | nothing |
"""

# %%
worked.frames(example, graphs.dijkstra(example, "C"), only=[1, 2, 3, 4])

# %% [markdown]
"""
### Exercise 2: be the algorithm

Click the nodes in the order in which they are visited, starting with A. You can click in the garden or in the graph. Watch the number on E.
"""

# %%
search = stepper(graphs.dijkstra, link_graph, "A", board=lesson.ISLANDS, predict=True)
search

# %% tags=["solved-only"]
for node in "ABDCFE":
    search.guess(node)

# %%
lesson.be_dijkstra.check(search)

# %% [markdown]
"""
In code, we must find the cheapest of many offers, again and again. A [**heap**](glossary.md#heap) is a list that is kept partly sorted for this purpose. `heappush` adds an entry, and `heappop` removes the smallest. Each moves only a few other entries: about 10 in a heap of a thousand, and 20 in a heap of a million. Python compares tuples by their first part, so we put the cost first.
"""

# %%
offers = []
for offer in [(20, "E"), (9, "F"), (13, "E")]:
    heappush(offers, offer)

heappop(offers), heappop(offers), heappop(offers)

# %% [markdown]
"""
### Exercise 3: Dijkstra with a heap

Python's heap cannot change an entry. So we just push a better offer too, like the two offers for E above. The worse offer comes out later. What should your code do with it? The check also counts your steps on a large map.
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
## Recovering the path

We know that E costs 13, but a player also needs to know *where* to build. For that, each node remembers which neighbour made its best offer. This neighbour is the node's [**parent**](glossary.md#parent-pointer). The blue arrows in the pictures lead from each parent to its child.

In the small example, the parent of A is first C, and then B when B makes a better offer. To get the path to D, follow the parents backwards: D, A, B, C. Then reverse the list.
"""

# %%
*_, finished = graphs.dijkstra(link_graph, "A")  # the last step of the search
parent = finished.parent

path = ["E"]
while path[-1] in parent:  # only the start has no parent
    path.append(parent[path[-1]])
path.reverse()

print("The parents:", parent)
graphs.draw_step(link_graph, graphs.Step(path=path, sentence=" → ".join(path)), lesson.ISLANDS)

# %% tags=["solved-only"]
assert path == ["A", "B", "F", "E"]

# %% [markdown]
"""
**Try.** Change `"E"` to another island. One search gives the paths to all of them. You add parents to your own code in [lesson 19](19-negative-weights.ipynb).

## Counting the steps

On six islands, both of your functions answer at once. To see which is better we could time them, but a time depends on the computer. So we count the steps that each takes, and watch how the count **grows** when the map doubles. These maps are built to be the worst case for `by_rounds`.
"""

# %%
if lesson.rounds.passed and lesson.heap_search.passed:
    print(f"{'nodes':>6}{'by_rounds':>12}{'dijkstra':>12}")
    for size in [25, 50, 100, 200]:
        worst = price_maps.shortcuts(size)
        slow, fast = (price_maps.steps_taken(method, worst, 0) for method in (by_rounds, dijkstra))
        print(f"{size:6}{slow:12,}{fast:12,}")
else:
    print("This counts the steps of your own functions. Finish exercises 1 and 3, and run it again.")

# %% tags=["solved-only"]
assert dijkstra(links, "A") == by_rounds(links, "A") == lesson.COSTS
for method, low, high in [(by_rounds, 3.8, 4.2), (dijkstra, 2, 2.5)]:
    half, whole = (price_maps.steps_taken(method, price_maps.shortcuts(size), 0) for size in (100, 200))
    assert low < whole / half < high

# %% [markdown]
r"""
Each doubling makes one count four times as large, and the other a little more than twice. Longer code for the same method would change the counts, but not these factors. So we describe an algorithm by how its work grows.

Suppose that a connected graph has $n$ nodes and $m$ edges.

- **Bellman-Ford.** Each round looks at all $m$ edges. After round $k$, every node whose cheapest path has at most $k$ edges is right. A path has at most $n - 1$ edges, so there are at most $n$ rounds, with the last one that changes nothing. We write $O(n \cdot m)$.
- **Dijkstra.** It pushes and pops at most two offers for each edge, one from each end. Each time, the heap moves about $\log n$ entries. That is $O(m \log n)$.

This is [**big O**](glossary.md#big-o) notation. $O(n \cdot m)$ means: *for large graphs, the number of steps is at most some constant times* $n \cdot m$.

The way in which the graph is stored also matters. We could use a table with a row and a column for each node: an [**adjacency matrix**](glossary.md#adjacency-matrix). To find a node's neighbours, the search must then read its whole row, though nearly all of it says "no edge".

**Predict.** Take the graph of all spaces of a garden, and then of a garden with twice as many spaces. How many times as many entries does its table have?
"""

# %%
lesson.doubling.answer(4)  # solution

# %% [markdown]
r"""
With a table, even the best search reads $O(n^2)$ entries. A town map has a few roads at each crossing, however large the town is, and that is why adjacency lists are the usual choice.

## Knowing where you are going

Dijkstra spreads evenly in all directions. It visited D, on the far left, although you can see that this is the wrong direction. We can give the algorithm this knowledge, as an **estimate** of the cost from each node to the goal. [**A\* search**](glossary.md#a-search) (say "A star") visits the node with the lowest *cost so far plus estimate*. It stops when it visits the goal.

### Worked example

We go from S to G. The estimates are 4 for S, 5 for L, 2 for R and 0 for G.

| Visit | Waiting afterwards, as cost + estimate |
|---|---|
| S | R at 2 + 2 = 4, L at 1 + 5 = 6 |
| R | G at 4 + 0 = 4, L at 6 |
| G | we stop, with the cost 4 |

Dijkstra's algorithm would visit L first, because L costs only 1. A\* never visits it.
"""

# %%
road = worked.sketch("SL1 SR2 RG2", "LSRG")
guided = graphs.a_star(road, "S", goal="G", estimate={"S": 4, "L": 5, "R": 2, "G": 0})
worked.frames(road, guided, only=[1, 2, 3])

# %% [markdown]
r"""
Where do we get an estimate? From an easier problem. Lesson 3 tells us the fewest tiles from each island to E, and no tile costs less than 3. So three times that number is never more than the true cost. An estimate that is never too high is called [**admissible**](glossary.md#admissible).

**Try.** Click the nodes in the order in which A\* visits them. Which island does it never visit?
"""

# %%
careful = {island: 3 * tiles for island, tiles in lesson.TILES_TO_E.items()}
stepper(graphs.a_star, link_graph, "A", goal="E", estimate=careful, board=lesson.ISLANDS, predict=True)

# %% [markdown]
r"""
Why is the answer still right? This estimate is 0 at the goal, and along any edge it falls by at most the weight of that edge. Such an estimate is called [**consistent**](glossary.md#consistent). With it, *cost plus estimate* never falls along a path. That is all that the argument for Dijkstra's algorithm needed.

Every consistent estimate is admissible, but not every admissible one is consistent. With an estimate that is only admissible, A\* still finds a cheapest path if it may visit a node again after a better offer. Our version visits each node once, so it needs a consistent estimate.

### Exercise 4: A\*

`estimate` is a consistent estimate, as a dict, and some path always leads to the goal. Be careful: the estimate changes only the *order* of the offers. It is not part of their cost.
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
A higher estimate pulls the search more strongly towards the goal. So why not use a very high one? Suppose that we estimate 12 for each tile that is still needed, instead of 3. This estimate is not admissible.

**Predict.** What cost does A\* then report for E?
"""

# %%
lesson.too_hopeful.answer(20)  # solution

# %% [markdown]
"""
A high estimate saves work, but can give a worse path. Here is this effect on a larger map: 40 by 40 cells, where each step costs 2, 3 or 4. The estimate is some price for each step to the goal, counted along rows and columns. With 0 it is Dijkstra's algorithm.

**Try.** Up to which price is the estimate consistent? Compare that with the table, and try other prices.
"""

# %%
rng = Random(1)
country = price_maps.grid(40, 40, lambda: rng.randint(2, 4))
start, goal = (20, 10), (28, 36)


def estimates(price):
    return {(row, column): price * (abs(row - goal[0]) + abs(column - goal[1])) for row, column in country}


if lesson.guided_search.passed:
    for price in [0, 1, 2, 3, 4]:
        trip = (country, start, goal, estimates(price))
        print(
            f"{price} a step: a path for {a_star(*trip)}, in {price_maps.steps_taken(a_star, *trip):6,} steps"
        )
else:
    print("This counts the steps of your own function. Finish exercise 4, and run it again.")

# %% tags=["solved-only"]
costs = [a_star(country, start, goal, estimates(price)) for price in (0, 2, 4)]
assert costs[0] == costs[1] < costs[2]
assert a_star(links, "A", "E", {island: 12 * tiles for island, tiles in lesson.TILES_TO_E.items()}) == 20
assert "D" not in list(graphs.a_star(link_graph, "A", goal="E", estimate=careful))[-1].visited

# %% [markdown]
r"""
## Summary

- With weights on edges, the first way to be found need not be the cheapest. **Relaxing** an edge takes any better offer.
- If no weight is negative, the cheapest waiting node is final. **Dijkstra's algorithm** finds it with a **heap**.
- To recover a path, record each node's **parent**, and follow the parents back from the goal.
- **Big O** says how the steps grow with the input. **Adjacency lists** keep that growth small when nodes have few edges.
- **A\*** adds an estimate of what is left. With a **consistent** estimate it finds a cheapest path. With one that is not **admissible**, it may miss that path.

**Outside games.** Routers run Dijkstra's algorithm to decide where your packets go next. Characters in video games and robots in warehouses find their way by A\*, often with an estimate that is too high on purpose, since a good path now is worth more than the best one later.

So far every path had one goal. [Lesson 15](15-depth-first-search-and-spanning-trees.ipynb) joins all the islands at once, and finds the tiles on which other tiles depend.

## Further reading

- Cormen, Leiserson, Rivest and Stein, *Introduction to Algorithms*: the chapter "Single-Source Shortest Paths".
- Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum Cost Paths", 1968.
"""

# %%
progress(lesson)
