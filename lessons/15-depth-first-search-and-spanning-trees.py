# %% [markdown]
"""
# 15. Depth-first search and spanning trees

- **Goal:** find every weak spot of a garden in a single search, and join many islands quickly and cheaply.
- **Time:** 100 minutes. *Joining all the islands* is a good place for a break.
- **Before this:** union-find from [lesson 3](03-the-cheapest-path.ipynb); islands and big O from [lesson 14](14-weighted-paths.ipynb); a function that calls itself.

Here is the garden that you hope to have at the end of the game. But you will not get every tile that you wish for: an opponent may snatch one. Which can you least afford to miss?

**Try.** Run the cell, and play the spiteful opponent. Click to take away **one** tile below row 1, so that as many others as possible are out of reach, and lose their blue ring. Clicking again puts a tile back.
"""

# %%
from random import Random

from gamekit import graphs
from gamekit.course import Islands, gardens, progress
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
A node without which a graph falls apart is a **cut node**. You could find them all as you just did: take each tile away in turn, and search again. With $n$ tiles and $m$ edges, that is $n$ searches, or $O(n \cdot m)$ steps. We will find them all in *one* search. But it has to be the right kind.

## Deep first

Breadth-first search spreads like a ripple. **Depth-first search** is one person in a maze: go on to a new tile whenever there is one, and go back only when there is none. It needs no queue. A function that calls itself remembers the way back, because each call waits for the one that it made.

### Exercise 1: a depth-first tree

Finish `explore`, and note in `parent` from which tile each new one was entered.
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
The parents form a **tree**: a graph in one piece without a loop. The start is its top, and a tile's **depth** is the number of arrows that lead to it from there. From now on, *above* and *below* mean nearer to the start and further from it along the tree, whatever the rows are. Here is such a tree for the plan, with the depths. Its edges are the blue arrows, and the grey edges were not needed.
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
## A way round

That is what makes this search special. The only way out of a branch is *upwards*, by an edge to a tile that lies above it in the tree.

So give each tile a second number, its **low**: the least depth that it, or any tile below it, touches by an edge. Now stand on a tile, and look at one branch under it. If the branch's low is less than your depth, it has a way round you. If not, it hangs from you alone, and you are a cut node.

**Try.** Press *Forward*, and watch the lows travel up as the search backs out. Then tick *Predict*, press *Start again*, and lead the search another way. Do the cut nodes change?
"""

# %%
lows = stepper(graphs.cut_nodes, lesson.SMALL.graph(), (1, 1), board=lesson.SMALL)
lows

# %% tags=["solved-only"]
assert set(lows.steps[-1].marked) == {(2, 2), (3, 2)}

# %% [markdown]
"""
### Exercise 2: every tile that matters

This time `explore` returns the low of `here`, and adds `here` to `needed` if a branch hangs from it alone. Each neighbour is either new, or has a depth already, and both kinds can lower the low. Row 1 is printed and cannot go missing, so the last line leaves it out.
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
Each edge is looked at twice, once from each end, so this takes $O(n + m)$ steps. Here is what it says about the plan. Take these tiles when you see them; any one of the others can be missed without harm to the rest.
"""

# %%
weak = lesson.cut_tiles.working(lesson.PLAN)  # your function, or a stand-in until yours passes
graphs.draw_step(
    lesson.PLAN.graph(), graphs.Step(marked=weak, sentence="The cut nodes are ringed."), lesson.PLAN
)

# %% [markdown]
"""
## Joining all the islands

Now to the start of a game. Your printed tiles lie scattered, and each is a stop at which a noble could score. What is the cheapest way to open them all?

As in lesson 14, the islands are the nodes, and an edge is a bridge. This time its weight is simply the number of tiles that it takes.
"""

# %%
graphs.draw_step(lesson.BRIDGES, None, lesson.ISLANDS)

# %% [markdown]
"""
**Predict.** Never mind the tiles yet. How many *bridges* does it take to join these six islands?
"""

# %%
lesson.fewest_bridges.answer(5)  # solution

# %% [markdown]
"""
Edges that join all nodes without a loop are a **spanning tree**; your depth-first tree was one. We want the cheapest, a **minimum spanning tree**. **Kruskal's algorithm** is as greedy as can be: go through the edges from cheap to dear, and take each one unless its ends are joined already.

### Exercise 3: be the algorithm

Click an end of each edge that is taken. Nodes of one colour are joined.
"""

# %%
joining = stepper(graphs.kruskal, lesson.BRIDGES, board=lesson.ISLANDS, predict=True)
joining

# %% tags=["solved-only"]
for island in "BCDEF":
    joining.guess(island)

# %%
lesson.be_kruskal.check(joining)

# %% [markdown]
r"""
Greedy methods let us down in lessons 6 and 7. Why not here? Suppose that a best tree has all the edges that we took so far, but not the one that we take next. Add that edge to it. This closes a loop, and the loop must have another edge that runs between two of our pieces. That one costs at least as much as ours, since ours is the cheapest such edge. Throw it out, and we have a tree that is no dearer and has our edge too. So no step ever spoils our chance of a best tree.

"Are these two joined already?" is the question that union-find answers. In lesson 3 we hung either root under the other. With bad luck that makes one long chain, which `find` must climb every time. The cure is to **hang the smaller piece under the larger**. Then an island gets further from its root only when its piece at least doubles, and that cannot happen more than $\log_2 n$ times.

### Exercise 4: union by size

`size[root]` is the number of islands in that root's piece. Keep it true.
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
### Exercise 5: the cheapest bridges

Each bridge is a tuple such as `(2, "A", "D")`, with its price first. They come in no particular order.
"""


# %%
def cheapest_bridges(islands, bridges):
    """A list of bridges that joins all islands for the least total price."""
    parent = {island: island for island in islands}
    size = dict.fromkeys(islands, 1)
    chosen = []
    # <solution>
    for price, a, b in sorted(bridges):
        if find(parent, a) != find(parent, b):
            union(parent, size, a, b)
            chosen.append((price, a, b))
    # </solution>
    return chosen


lesson.spanning_tree.check(cheapest_bridges)

# %% [markdown]
"""
## Quick, or exact?

The five bridges of the minimum spanning tree take 6 tiles between them. Look at the garden once more, as a player.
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
Kruskal gave the exact answer to a slightly different question, in which paths may meet only on islands. If they may fork anywhere, we are back at the **Steiner tree** of lesson 3, whose work triples with each further stop. Kruskal needs only to sort the bridges, $O(m \log m)$. What does that speed cost us? Let us try both on random gardens.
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
assert sum(lesson.BRIDGES.edges[edge]["weight"] for edge in joining.step.edges) == 6
assert len(lesson.SCATTERED.tiles_needed(*(cells[0] for cells in lesson.ISLANDS.cells.values()))) == 5

# %% [markdown]
"""
Less than one tile too many, on average. There is a guarantee as well. Walk all the way round the best Steiner tree, as if with one hand on a hedge. The walk goes from island to island, so it is made of bridges that join them all, and Kruskal's cost no more than those. It passes each new tile at most four times, once for each of its sides. So the quick answer is never more than four times the best. (Where the prices lie on edges, the walk passes each just twice, and the factor is two.)

## What you have learned

- **Depth-first search** leaves no edge between different branches. So one number for each node, its **low**, shows every **cut node** in a single search.
- A **spanning tree** joins all nodes with the fewest edges. **Kruskal's algorithm** finds the cheapest, and an exchange of edges proves that greed is safe here.
- **Union by size** keeps the trees of union-find shallow.
- When the exact answer is too slow, solve an easier problem exactly, and then **measure and bound** what you lose.

**Outside games.** Network engineers look for cut nodes to find the one switch whose failure splits a building. The first method for minimum spanning trees was made in the 1920s, to bring electricity to Moravia. Stop Kruskal early, and the pieces are clusters of similar things: a common way to sort data into groups.

Depth-first search has one more job to do, in [lesson 16](16-matching.ipynb): making room on a farm that has run dry.
"""

# %%
progress(lesson)
