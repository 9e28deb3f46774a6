# %% [markdown]
"""
# 19. Negative weights

- **Goal:** after this lesson you can
  - return a cheapest path, and not only its cost;
  - explain why Dijkstra's algorithm fails with negative weights, and use Bellman-Ford instead;
  - find a negative cycle: a combination of cards that makes money for ever.
- **Time:** 90 minutes.
- **Before this:** relaxing edges and Dijkstra's algorithm, from [lesson 14](14-weighted-paths.ipynb).

You are designing a trading game. A player holds one good at a time. Each card turns one good into another, and can be used any number of times. Most cards cost coins, but some *pay* coins.

| Card | Turns | Into | Coins |
|---|---|---|---|
| Mill | Grain | Flour | you pay 2 |
| Henhouse | Grain | Eggs | you pay 5 |
| Neighbour | Eggs | Flour | you **get** 4 |
| Oven | Flour | Bread | you pay 1 |
| Bakery | Bread | Cake | you pay 2 |
| Kitchen | Eggs | Cake | you pay 1 |

This is a [**directed graph**](glossary.md#directed-graph). The goods are the nodes, and each card is an edge with an arrow. Its weight is what you pay, so a card that pays you has a **negative weight**.

**Try.** Run the cell. You have Grain. What is the cheapest way to get Cake?
"""

# %%
from heapq import heappop, heappush
from math import inf

from gamekit import graphs
from gamekit.course import lesson19 as lesson
from gamekit.course import price_maps, progress, worked
from gamekit_widgets import stepper

graphs.draw_step(lesson.MARKET)

# %%
lesson.cake.answer(4)  # solution

# %% [markdown]
"""
## The path itself

A player wants to know which cards to use. So first we make Dijkstra's algorithm return the path. For now, no weight is negative.

Each offer on the heap gets a third part: the node that made the offer. When an offer is accepted, that node becomes the [**parent**](glossary.md#parent-pointer). At the end, we follow the parents from the goal back to the start.

### Worked example

We want the cheapest path from A to D.

| Offer taken from the heap | Decision | Parents so far |
|---|---|---|
| 0 for A | accept | A has none |
| 1 for C, from A | accept | C: A |
| 3 for B, from C | accept | C: A, B: C |
| 4 for B, from A | ignore it: B is finished | no change |
| 5 for D, from B | accept | C: A, B: C, D: B |

From D, the parents lead to B, C and A. So the path is A, C, B, D.
"""

# %%
example = worked.sketch("AB4 AC1 CB2 BD2", "ABD/C..", directed=True)
worked.frames(example, graphs.dijkstra(example, "A", goal="D"), only=[1, 2, -1])

# %% [markdown]
"""
### Exercise 1: a cheapest path

As in lesson 14, `graph[here]` is a dict from each neighbour to the weight of the edge. Edges now have a direction. Return the list of nodes from `start` to `goal`, with both included. You may assume that a path exists.
"""


# %%
def cheapest_path(graph, start, goal):
    """A cheapest path from start to goal, as a list of nodes. No weight is negative."""
    parent = {}  # only for nodes that are finished
    heap = [(0, start, None)]  # offers, each as (cost, node, the node that made the offer)
    # <solution>
    while heap:
        so_far, here, before = heappop(heap)
        if here not in parent:
            parent[here] = before
            for there, price in graph[here].items():
                heappush(heap, (so_far + price, there, here))
    path = [goal]
    while path[-1] != start:
        path.append(parent[path[-1]])
    return path[::-1]
    # </solution>


lesson.cheapest_path.check(cheapest_path)

# %% [markdown]
"""
## Where Dijkstra's algorithm fails

Now go back to the market at the top. Dijkstra's algorithm visits the cheapest waiting node, and never changes the cost of a visited node.

**Predict.** It starts at Grain. What cost does it give to Flour?
"""

# %%
lesson.too_early.answer(2)  # solution

# %%
market = price_maps.as_dicts(lesson.MARKET)
if lesson.cheapest_path.passed:
    print("Dijkstra's path to Cake:", *cheapest_path(market, "Grain", "Cake"))

# %% [markdown]
"""
That path costs 5, but you found one for 4. In lesson 14 we argued that no other path to the cheapest waiting node can be better, because *the rest of a path cannot lower its cost*. With a negative weight, it can.

Here is an idea for a repair. Add 4 to every weight, so that none is negative. Then run Dijkstra's algorithm.

**Predict.** Does this always find a path that is cheapest in the original graph? Answer `"yes"` or `"no"`.
"""

# %%
lesson.shifted.answer("no")  # solution

# %% [markdown]
r"""
## Bellman-Ford

The first method of lesson 14 never treats a cost as final. It just [**relaxes**](glossary.md#relax) every edge, round after round. This is the [**Bellman-Ford algorithm**](glossary.md#bellman-ford-algorithm), and it works with negative weights.

There is one condition. A [**negative cycle**](glossary.md#negative-cycle) is a cycle whose weights add up to less than 0. You can go round it again and again, and each time the cost falls. Then there is no cheapest route. For now, suppose that the graph has no negative cycle.

1. Going round a cycle then never helps. So some cheapest route repeats no node, and has at most $n - 1$ edges.
2. After round 1, the first edge of this route has been relaxed. After round 2, the second edge has been relaxed after the first. And so on.
3. So after $n - 1$ rounds, every cost is right. Each round looks at $m$ edges, which makes $O(n \cdot m)$ steps.

### Worked example

We start at A. Each round takes the edges in the order A → B, A → C, B → D, C → B. The parent is in brackets.

| After | A | B | C | D |
|---|--:|--:|--:|--:|
| the start | 0 | ∞ | ∞ | ∞ |
| A → B, A → C and B → D in round 1 | 0 | 1 (A) | 4 (A) | 3 (B) |
| C → B in round 1 | 0 | **−1 (C)** | 4 (A) | 3 (B) |
| round 2 | 0 | −1 (C) | 4 (A) | **1 (B)** |

B became cheaper after its own edge had been relaxed. So D needed a second round. Round 3 changes nothing.
"""

# %%
example = worked.sketch("AB1 AC4 BD2 CB-5", "ABD/C..", directed=True)
worked.frames(example, graphs.bellman_ford(example, "A"), only=[3, 4, 5])

# %% [markdown]
"""
### Exercise 2: be the algorithm

Each round takes the edges out of Grain, Flour, Eggs, Bread and Cake, in this order. If a node has two edges, the one to Flour comes first. Click each node at the moment when its cost falls.
"""

# %%
trading = stepper(graphs.bellman_ford, lesson.MARKET, "Grain", predict=True)
trading

# %% tags=["solved-only"]
for good in ["Flour", "Eggs", "Bread", "Flour", "Cake", "Cake", "Bread", "Cake"]:
    trading.guess(good)
assert cheapest_path(market, "Grain", "Cake") == ["Grain", "Flour", "Bread", "Cake"]

# %%
lesson.be_bellman_ford.check(trading)

# %% [markdown]
"""
### Exercise 3: Bellman-Ford with parents

Whenever a cost falls, record the parent too. The graph has no negative cycle. A node that cannot be reached keeps the cost `inf`, and gets no parent. The start has no parent either.
"""


# %%
def bellman_ford(graph, start):
    """Two dicts: the cost of each node, and the node before it on a cheapest path."""
    cost = {node: 0 if node == start else inf for node in graph}
    parent = {}
    # <solution>
    for _ in range(len(graph) - 1):
        for here in graph:
            for there, price in graph[here].items():
                if cost[here] + price < cost[there]:
                    cost[there] = cost[here] + price
                    parent[there] = here
    # </solution>
    return cost, parent


lesson.bellman_ford.check(bellman_ford)

# %% [markdown]
"""
## A combination that pays for ever

You add one more card to the game. The **Fair** turns Cake into Grain, and pays 5 coins. That seems reasonable: by the obvious way, through the Mill, a Cake costs exactly 5.

**Predict.** A player starts with Grain, and goes round the best cycle once. How many coins does the player gain?
"""

# %%
graphs.draw_step(lesson.WITH_FAIR)

# %%
lesson.profit.answer(1)  # solution

# %% [markdown]
"""
A player can repeat this for ever, so the game is broken. No single card is the problem, and in a deck of a hundred cards you would not see it. Bellman-Ford finds it for you.

- **Without a negative cycle,** all costs are final after $n - 1$ rounds. So round $n$ changes nothing.
- **With a negative cycle that the start can reach,** every round changes something. Suppose that no edge of the cycle could be relaxed. Then along each edge, the cost would rise by at most the edge's weight. Once round the cycle, the cost does not rise at all, so the weights would add up to 0 or more. But they add up to less.

So **run one more round**. If a cost still falls, there is a negative cycle. To find cycles anywhere in the graph, let *every* node start with the cost 0.

To get the cycle itself, take a node whose cost fell in round $n$. It may lie on the cycle, or somewhere after it. Follow the parents $n$ times, and you are certainly on the cycle. Then follow them once round, and reverse the list.

### Worked example

The cycle A, B, C has the weight 1 + 1 − 3 = −1. In round 4, the cost of D still falls. Four steps along the parents lead from D to C, B, A and C. From there, the parents give C, B, A. Reversed, that is the cycle A, B, C.
"""

# %%
example = worked.sketch("AB1 BC1 CA-3 CD1", "AB./.CD", directed=True)
worked.frames(example, graphs.bellman_ford(example, "A"), only=[4, 8, -1])

# %% [markdown]
"""
### Exercise 4: find the combination

Return the nodes of one negative cycle, in the direction of the arrows, with each node once. If the graph has none, return an empty list.
"""


# %%
def negative_cycle(graph):
    """The nodes of a negative cycle in order, or [] if there is none."""
    cost = dict.fromkeys(graph, 0)
    parent = {}
    # <solution>
    for _ in graph:
        lowered = None
        for here in graph:
            for there, price in graph[here].items():
                if cost[here] + price < cost[there]:
                    cost[there] = cost[here] + price
                    parent[there] = here
                    lowered = there
    if lowered is None:
        return []
    for _ in graph:
        lowered = parent[lowered]
    cycle = [lowered]
    while parent[cycle[-1]] != lowered:
        cycle.append(parent[cycle[-1]])
    return cycle[::-1]
    # </solution>


lesson.negative_cycle.check(negative_cycle)

# %% [markdown]
"""
Now use it as a designer. How much may the Fair pay?
"""

# %%
find_cycle = lesson.negative_cycle.working  # your function, or a stand-in until yours passes
for coins in range(3, 7):
    with_fair = {**market, "Cake": {"Grain": -coins}}
    print(f"The Fair pays {coins}:", " → ".join(find_cycle(with_fair)) or "no cycle makes money")

# %% tags=["solved-only"]
assert bellman_ford(market, "Grain")[0]["Cake"] == 4
assert not find_cycle({**market, "Cake": {"Grain": -4}}) and find_cycle({**market, "Cake": {"Grain": -5}})

# %% [markdown]
r"""
The Fair may pay at most 4, the cost of the cheapest path from Grain to Cake. This is why many card games allow each card only once per turn. In Fields of Green, each card works once per harvest.

## Summary

- To return a path, record a **parent** whenever you accept an offer, and follow the parents back from the goal.
- **Dijkstra's algorithm** can be wrong if a weight is negative. Adding a constant to all weights does not repair it.
- **Bellman-Ford** allows negative weights. It needs $n - 1$ rounds, and $O(n \cdot m)$ steps.
- If a cost still falls in round $n$, there is a **negative cycle**, and the parents lead to it.

**Outside games.** Traders look for a cycle of currency exchanges that ends with more money than it began with. With minus the logarithm of each exchange rate as the weight, that is a negative cycle. An electric car gains energy when it drives downhill, so its route planner has negative weights too.

[Lesson 20](20-directed-graphs.ipynb) finds the cycles of a directed graph much faster, when weights do not matter.

## Further reading

- Kleinberg and Tardos, *Algorithm Design*: sections 6.8 and 6.10, on shortest paths and negative cycles.
- Sedgewick and Wayne, *Algorithms*, 4th edition: section 4.4, with the example of currency exchange.
"""

# %%
progress(lesson)
