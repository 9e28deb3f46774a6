# %% [markdown]
"""
# 15. Depth-first search and spanning trees

- **Goal:** after this lesson you can
  - write depth-first search, and use it to find all articulation points of a graph;
  - find a minimum spanning tree with Kruskal's algorithm, and explain why it is correct;
  - keep union-find fast with union by size.
- **Time:** 100 minutes. *Joining all the islands* is a good place for a break.
- **Before this:** union-find from [lesson 3](03-the-cheapest-path.ipynb); islands and big O from [lesson 14](14-weighted-paths.ipynb); a function that calls itself.

Here is the garden that you hope to have at the end of the game. But you will not get every tile that you wish for: an opponent may take one. Which tile do you need most?

**Try.** Run the cell, and play the opponent. Click to remove **one** tile below row 1, so that as many other tiles as possible are out of reach. Those tiles lose their blue ring. Clicking again puts a tile back.
"""

# %%
from random import Random

from gamekit import graphs
from gamekit.course import Islands, gardens, progress, worked
from gamekit.course import lesson15 as lesson
from gamekit_widgets import edit_garden, stepper

editor = edit_garden(lesson.PLAN)
editor

# %% tags=["solved-only"]
editor.position = lesson.PLAN.with_cell((3, 4), ".")

# %%
lesson.weak_spot.check(editor.garden)

# %% [markdown]
r"""
If removing a node splits a connected graph into several components, that node is an [**articulation point**](glossary.md#articulation-point). A shorter name is **cut node**. (An *edge* whose removal splits the graph is called a [**bridge**](glossary.md#bridge).)

You could find all cut nodes as you just did: remove each tile in turn, and search again. With $n$ tiles and $m$ edges, that is $n$ searches, or $O(n \cdot m)$ steps. We will find them all with *one* search.

## Depth-first search

Breadth-first search spreads in all directions at once. [**Depth-first search**](glossary.md#depth-first-search) is like one person in a maze. Go on to a new tile whenever there is one, and go back only when there is none.

It needs no queue. We use [**recursion**](glossary.md#recursion): a function that calls itself. Each call waits until the call that it made has returned. The waiting calls form a [**stack**](glossary.md#stack), which remembers the way back.

### Worked example

We start at A, and try neighbours in alphabetical order.

1. From A we go to B, from B to D, and from D to C.
2. The neighbours of C are A and D. Both have been visited, so we go back to D.
3. D has nothing new, so we go back to B. B still has the new neighbour E, and we go there.

So the parent of C is D, although C is also a neighbour of A.
"""

# %%
example = worked.sketch("AB AC BD CD BE", "ABE/CD.")
worked.frames(example, graphs.depth_first(example, "A"), only=[2, 3, 4, 5])

# %% [markdown]
"""
### Exercise 1: a depth-first tree

Finish `explore`, and record in `parent` from which tile each new one was entered.
"""


# %%
def search_tree(garden):
    """A dict from each tile that is joined to (1, 1) to its parent in a depth-first search."""
    graph = garden.graph()
    parent = {(1, 1): None}

    def explore(here):
        """Visit every new tile that can be reached from here."""
        # <solution>
        for neighbour in graph[here]:
            if neighbour not in parent:
                parent[neighbour] = here
                explore(neighbour)
        # </solution>

    explore((1, 1))
    return parent


lesson.search_tree.check(search_tree)

# %% [markdown]
"""
The edges from parents to children are the [**tree edges**](glossary.md#tree-edge). They form a [**tree**](glossary.md#tree): a connected graph without a [**cycle**](glossary.md#cycle). The start is its **root**. A tile's **depth** is the number of tree edges between the root and that tile.

From now on, *above* and *below* refer to the tree, and not to the rows of the garden. The nodes above a node are its **ancestors**, and those below it are its **descendants**. A **branch** under a node is one of its children with all of that child's descendants.

Here is such a tree for the plan, with the depths. The tree edges are blue arrows. The search did not use the grey edges.
"""

# %%
*_, finished = graphs.depth_first(lesson.PLAN.graph(), (1, 1))
graphs.draw_step(lesson.PLAN.graph(), finished)

# %% [markdown]
"""
Follow the arrows back from the deeper end of a grey edge. Do you pass its other end?

**Predict.** In some other garden, could a depth-first search leave an edge between two *different* branches, so that neither end lies above the other? Answer `"yes"` or `"no"`.
"""

# %%
lesson.crossing.answer("no")  # solution

# %% [markdown]
"""
## Finding the cut nodes

So in an [**undirected graph**](glossary.md#undirected-graph), every edge joins a node to one of its ancestors or descendants. The only edges that leave a branch lead *upwards*. (In a directed graph this is false: an edge can lead from one branch to an earlier one. You will see that in [lesson 20](20-directed-graphs.ipynb).)

Give each node a second number, its **low**. Look at the node and all of its descendants, and at all of their neighbours. The low is the smallest depth among these. It tells us how high the branch can reach with one edge.

There are two rules for cut nodes:

- **A node other than the root** is a cut node exactly if it has a child whose low is not less than the node's own depth. That child's branch has no edge to anything above the node, so removing the node cuts it off.
- **The root** is a cut node exactly if it has two or more children. Nothing is above the root, so the first rule would always say yes. But no edge joins two branches, so they are connected only through the root.

### Worked example

Take the small graph from above. We compute a node's low when the search leaves it, so children come before their parents.

| Node | Depth | Low | Reason | Cut node? |
|---|--:|--:|---|---|
| C | 3 | 0 | it has an edge to A | no: it has no child |
| D | 2 | 0 | its child C has low 0 | no: 0 is less than 2 |
| E | 2 | 1 | its only neighbour is B | no: it has no child |
| B | 1 | 0 | it has an edge to A | **yes**: its child E has low 1, which is not less than 1 |
| A | 0 | 0 | it is the root | no: it has only one child |
"""

# %%
worked.frames(example, graphs.cut_nodes(example, "A"), only=[3, 4, 7, -1])

# %% [markdown]
"""
**Try.** Press *Forward*, and watch how the lows are passed up when the search goes back. Then tick *Predict*, press *Start again*, and lead the search another way. Do the cut nodes change?
"""

# %%
lows = stepper(graphs.cut_nodes, lesson.SMALL.graph(), (1, 1), board=lesson.SMALL)
lows

# %% tags=["solved-only"]
assert set(lows.steps[-1].marked) == {(2, 2), (3, 2)}

# %% [markdown]
"""
### Exercise 2: every tile that matters

This time `explore` returns the low of `here`. It adds `here` to `needed` if the first rule holds. Each neighbour is either new, or has a depth already. Both kinds can make the low smaller.

You do not need the rule for the root here. The root (1, 1) lies in row 1, which is printed on the board and cannot be missing. The last line leaves out all of row 1.
"""


# %%
def needed_tiles(garden):
    """The tiles below row 1 without which some other tile is cut off from row 1."""
    graph = garden.graph()
    depth = {(1, 1): 0}
    needed = set()

    def explore(here):
        low = depth[here]
        # <solution>
        for neighbour in graph[here]:
            if neighbour in depth:
                low = min(low, depth[neighbour])
            else:
                depth[neighbour] = depth[here] + 1
                branch = explore(neighbour)
                low = min(low, branch)
                if branch >= depth[here]:
                    needed.add(here)
        # </solution>
        return low

    explore((1, 1))
    return {cell for cell in needed if cell[0] > 1}


lesson.cut_tiles.check(needed_tiles)

# %% [markdown]
"""
Each edge is looked at twice, once from each end, so this takes $O(n + m)$ steps. Here is what it says about the plan. Take these tiles when you see them. If you miss one of the other tiles, the rest stays connected.
"""

# %%
weak = lesson.cut_tiles.working(lesson.PLAN)  # your function, or a stand-in until yours passes
graphs.draw_step(
    lesson.PLAN.graph(), graphs.Step(marked=weak, sentence="The cut nodes are ringed."), lesson.PLAN
)

# %% [markdown]
"""
## Joining all the islands

Now think of the start of a game. Your printed tiles lie far apart, and each is a stop at which a noble could score. What is the cheapest way to open them all?

As in lesson 14, the islands are the nodes, and an edge is a link of new tiles. This time its weight is simply the number of tiles that it takes.
"""

# %%
link_graph = lesson.BRIDGES  # the islands, and the links between them
graphs.draw_step(link_graph, None, lesson.ISLANDS)

# %% [markdown]
"""
**Predict.** Ignore the weights for now. How many *edges* does it take to join these six islands?
"""

# %%
lesson.fewest_bridges.answer(5)  # solution

# %% [markdown]
"""
A set of edges that joins all nodes and has no cycle is a [**spanning tree**](glossary.md#spanning-tree). Your depth-first tree was one. We want the one with the lowest total weight: a **minimum spanning tree**.

[**Kruskal's algorithm**](glossary.md#kruskals-algorithm) is greedy. It goes through the edges from the cheapest to the most expensive. It takes each edge, unless the edge's ends are already in the same component. We also call such a component a *piece*.

### Worked example

| Edge | Weight | Decision | Pieces afterwards |
|---|--:|---|---|
| A to B | 1 | take it | AB, C, D |
| A to C | 2 | take it | ABC, D |
| B to C | 3 | skip it: it would close a cycle | ABC, D |
| C to D | 4 | take it | ABCD |

The tree costs 1 + 2 + 4 = 7.
"""

# %%
towns = worked.sketch("AB1 AC2 BC3 CD4 BD5", "AB/CD")
worked.frames(towns, graphs.kruskal(towns), only=[1, 2, 3])

# %% [markdown]
"""
### Exercise 3: be the algorithm

Click the weight of each edge that is taken, or one of its ends. Nodes of one colour are in the same piece.
"""

# %%
joining = stepper(graphs.kruskal, link_graph, board=lesson.ISLANDS, predict=True)
joining

# %% tags=["solved-only"]
for island in "BCDEF":
    joining.guess(island)

# %%
lesson.be_kruskal.check(joining)

# %% [markdown]
r"""
Greedy methods failed in lessons 6 and 7. Why does this one work? We show that after every step, some minimum spanning tree contains all the edges that we have taken. At the start this is true, because we have taken none.

1. Let $T$ be such a tree, and let $e$ be the edge that we take next. If $T$ contains $e$, we are done.
2. Otherwise, add $e$ to $T$. This closes a cycle.
3. The edge $e$ leaves one of our pieces. So the cycle has another edge $f$ that leaves the same piece. We have not taken $f$.
4. $e$ is a cheapest edge between different pieces, so $f$ costs at least as much as $e$.
5. Remove $f$. The result is a spanning tree that costs no more than $T$, and it contains $e$ and all our earlier edges.

This kind of proof is called an **exchange argument**.

## Union by size

Kruskal's algorithm often asks whether two nodes are in the same piece. [**Union-find**](glossary.md#union-find) answers that question. In lesson 3, either root could become the parent of the other. With bad luck, this makes one long chain, and `find` must follow all of it.

The solution is to **put the root of the smaller piece under the root of the larger**. Then a node gets one step further from its root only when the size of its piece at least doubles. That can happen at most $\log_2 n$ times.

For example, A is the root of a piece with 3 nodes, and D is alone. Their union makes A the parent of D, and the size of A becomes 4. No node is more than one step from the root. In the other direction, B and C would be two steps away.
"""

# %%
joins = [("A", "B"), ("A", "C"), ("D", "C")]
four = worked.sketch("AB AC DC", "AB/CD")
worked.frames(four, graphs.union_find(four, joins), only=[2, 3])

# %% [markdown]
"""
### Exercise 4: union by size

`size[root]` is the number of islands in that root's piece. Keep it up to date.
"""


# %%
def find(parent, island):
    """The root of this island's piece."""
    while parent[island] != island:
        island = parent[island]
    return island


def union(parent, size, a, b):
    """Merge the pieces of a and b, the smaller under the larger, and return both dicts."""
    # <solution>
    big, small = find(parent, a), find(parent, b)
    if big != small:
        if size[big] < size[small]:
            big, small = small, big
        parent[small] = big
        size[big] += size[small]
    # </solution>
    return parent, size


lesson.union_by_size.check(union)

# %% [markdown]
"""
### Exercise 5: the cheapest links

Each link is a tuple such as `(2, "A", "D")`, with its price first. They come in no particular order.
"""


# %%
def cheapest_links(islands, links):
    """A list of links that joins all islands for the least total price."""
    parent = {island: island for island in islands}
    size = dict.fromkeys(islands, 1)
    chosen = []
    # <solution>
    for price, a, b in sorted(links):
        if find(parent, a) != find(parent, b):
            union(parent, size, a, b)
            chosen.append((price, a, b))
    # </solution>
    return chosen


lesson.spanning_tree.check(cheapest_links)

# %% [markdown]
"""
## Quick, or exact?

The five links of the minimum spanning tree take 6 tiles between them. Look at the garden once more, as a player.
"""

# %%
edit_garden(lesson.SCATTERED, "Components")

# %% [markdown]
"""
**Predict.** What is the fewest tiles that make this garden one piece? You may try it out above.
"""

# %%
lesson.fewest_tiles.answer(5)  # solution

# %% [markdown]
r"""
Kruskal gave the exact answer to a slightly different question, in which paths may meet only on islands. If they may fork anywhere, we are back at the **Steiner tree** of lesson 3, where our method does three times the work for each further island. Most of Kruskal's work is to sort the links, which takes $O(m \log m)$ steps. How many extra tiles does this speed cost? Let us try both on random gardens.
"""

# %%
choose = lesson.spanning_tree.working  # your function, or a stand-in until yours passes
rng = Random(15)
extra = []
for _ in range(40):
    garden = gardens.random_garden(rng, 6, 9, 0.14)
    islands = Islands(garden)
    graph = islands.graph()
    if 4 <= len(graph) <= 7:
        chosen = choose(list(graph), [(price, a, b) for a, b, price in graph.edges(data="weight")])
        quick = {tile for _, a, b in chosen for tile in graph[a][b]["tiles"]}
        exact = garden.tiles_needed(*(cells[0] for cells in islands.cells.values()))
        extra.append(len(quick) - len(exact))

for tiles in sorted(set(extra)):
    print(f"{tiles} more than the fewest possible: {extra.count(tiles)} of {len(extra)} gardens")

# %% tags=["solved-only"]
assert min(extra) == 0 < max(extra) <= 3 and sum(extra) < len(extra)
assert sum(link_graph.edges[edge]["weight"] for edge in joining.step.edges) == 6
assert len(lesson.SCATTERED.tiles_needed(*(cells[0] for cells in lesson.ISLANDS.cells.values()))) == 5

# %% [markdown]
"""
On average, the quick answer has less than one tile too many. We can also prove a limit.

1. Walk all the way round the best Steiner tree, so that you use each of its edges once in each direction.
2. This walk leads from island to island, and reaches all of them. So it consists of links that join all islands. Kruskal's links cost no more than these.
3. The walk passes each new tile at most four times, once for each of its sides.

So the quick answer costs at most four times as much as the best. (In textbooks the weights lie on edges. The walk uses each edge twice, so there the factor is two.)

## Summary

- In an undirected graph, **depth-first search** leaves no edge between different branches.
- So one search finds all **articulation points**. Compare each child's **low** with its parent's depth. For the root, count the children.
- A **spanning tree** joins all nodes with the fewest edges. **Kruskal's algorithm** finds the cheapest, and an **exchange argument** proves that it is correct.
- **Union by size** keeps the trees of union-find shallow.
- When the exact answer is too slow, solve an easier problem exactly, and then **measure** what you lose, and **prove a limit** on it.

**Outside games.** Network engineers look for cut nodes to find the one switch whose failure splits a building. The first method for minimum spanning trees was made in the 1920s, to bring electricity to Moravia. Stop Kruskal early, and the pieces are clusters of similar things: a common way to sort data into groups.

In [lesson 16](16-matching.ipynb), depth-first search shares out the last water on a farm.

## Further reading

- Kleinberg and Tardos, *Algorithm Design*: chapter 4, on minimum spanning trees and union-find.
- Tarjan, "Depth-First Search and Linear Graph Algorithms", *SIAM Journal on Computing*, 1972.
"""

# %%
progress(lesson)
