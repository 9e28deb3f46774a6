# %% [markdown]
"""
# 20. Directed graphs

- **Goal:** after this lesson you can
  - run depth-first search on a directed graph, and name the four kinds of edge;
  - find a cycle, or else a topological order;
  - find the strong components with Kosaraju's algorithm.
- **Time:** 100 minutes. *Strong components* is a good place for a break.
- **Before this:** depth-first search from [lesson 15](15-depth-first-search-and-spanning-trees.ipynb); the harvest from [lesson 5](05-fields-of-green-rules.ipynb).

Here are seven cards for Fields of Green. One card **feeds** another if it produces something that the other needs. A designer wants to know which cards depend on which, and whether some cards can feed each other in a circle.

**Try.** Run the cell. Can you find two cards that feed each other?
"""

# %%
from gamekit import graphs
from gamekit.course import lesson20 as lesson
from gamekit.course import progress, worked
from gamekit_widgets import stepper

lesson.CARDS

# %% [markdown]
"""
Draw an arrow from each card to every card that it feeds. The result is a [**directed graph**](glossary.md#directed-graph): each edge can be followed in one direction only. A [**path**](glossary.md#path) or a [**cycle**](glossary.md#cycle) must follow the arrows.
"""

# %%
graphs.draw_step(lesson.FEEDS)

# %% [markdown]
"""
In code, we store such a graph as a dict from each node to a list of the nodes that its arrows lead to.
"""

# %%
feeds = {card: list(lesson.FEEDS[card]) for card in lesson.FEEDS}
feeds

# %% [markdown]
"""
**Predict.** How many *other* cards can you reach from the Donkey, along paths of any length?
"""

# %%
lesson.reached.answer(5)  # solution

# %% [markdown]
"""
## Four kinds of edge

[**Depth-first search**](glossary.md#depth-first-search) works as in lesson 15. But one start may not reach every node. So when the search ends, we start it again at the next node that is still new.

At any moment, each node is in one of three states:

- **new:** the search has not found it yet (white in the pictures);
- **on the [**stack**](glossary.md#stack):** it has been found, and its call has not returned (yellow);
- **finished:** all of its edges have been followed, and its call has returned (blue).

When the search looks at an edge from `here` to `there`, the state of `there` gives the kind of the edge.

| `there` is | Kind | The edge leads to |
|---|---|---|
| new | [**tree edge**](glossary.md#tree-edge) | a child, where the search goes next |
| on the stack | [**back edge**](glossary.md#back-edge) | an ancestor, or `here` itself |
| finished, and was found after `here` | [**forward edge**](glossary.md#forward-edge) | a descendant that was reached in another way |
| finished, and was found before `here` | [**cross edge**](glossary.md#cross-edge) | another branch, or an earlier search |

In an undirected graph, no edge joins two branches. Here one can, because the earlier branch could not follow that edge against its arrow.

### Worked example

We start at A, and follow edges in alphabetical order. The small numbers show the order in which the nodes are found.

| Edge | State of its end | Kind |
|---|---|---|
| A → B | new | tree |
| B → C | new | tree |
| C → A | on the stack | back. Then C and B finish. |
| A → C | finished, found after A | forward |
| A → D | new | tree |
| D → C | finished, found before D | cross. Then D and A finish. |
"""

# %%
example = worked.sketch("AB BC CA AC AD DC", ".B./A.C/.D.", directed=True)
worked.frames(example, graphs.edge_kinds(example), only=[4, 7, 9])

# %% [markdown]
"""
### Exercise 1: be the algorithm

Start at the Well. Follow each card's edges in the order of its list in `feeds`. Click the end of each edge, even if that card has been found already. When a card has no edge left, click the card itself to finish it. Say the kind of each edge before you click.
"""

# %%
search = stepper(graphs.edge_kinds, lesson.FEEDS, predict=True)
search

# %% tags=["solved-only"]
clicks = "Well Oats Donkey Oats Plums Plums Donkey Hogs Fair Fair Hogs Hens Fair Hens Oats Plums Well"
for card in clicks.split():
    search.guess(card)

# %%
lesson.be_the_search.check(search)

# %% [markdown]
"""
### Exercise 2: the kind of every edge

Finish `explore`. Begin with `found[here] = len(found)`. Then, for each edge, set `kinds[here, there]` to `"tree"`, `"back"`, `"forward"` or `"cross"`. Follow the edges in the order of the list `graph[here]`.
"""


# %%
def edge_kinds(graph):
    """A dict from each edge (here, there) to its kind."""
    found = {}  # for each node that has been found, how many were found before it
    finished = set()
    kinds = {}

    def explore(here):
        """Follow and name all edges out of here."""
        # <solution>
        found[here] = len(found)
        for there in graph[here]:
            if there not in found:
                kinds[here, there] = "tree"
                explore(there)
            elif there not in finished:
                kinds[here, there] = "back"
            elif found[there] > found[here]:
                kinds[here, there] = "forward"
            else:
                kinds[here, there] = "cross"
        finished.add(here)
        # </solution>

    for node in graph:
        if node not in found:
            explore(node)
    return kinds


lesson.kinds.check(edge_kinds)

# %% [markdown]
"""
## Cycles

**A directed graph has a cycle exactly if the search finds a back edge.**

- A back edge leads to an ancestor. The tree edges lead from that ancestor down to `here`. Together they form a cycle.
- Now suppose that there is a cycle. Take its node that the search finds first. All other nodes of the cycle are still new and can be reached from it. So they are found while it is on the stack. The cycle's edge into that first node is therefore a back edge.

**Predict.** A friend tests for cycles more simply: "If an edge leads to a node that has been found already, there is a cycle." Is that right for directed graphs? Answer `"yes"` or `"no"`.
"""

# %%
lesson.seen_before.answer("no")  # solution

# %%
kinds = lesson.kinds.working(feeds)  # your function, or a stand-in until yours passes
print("Back edges:", [edge for edge in kinds if kinds[edge] == "back"])

# %% [markdown]
"""
## Topological order

In which order should you explain the cards to a new player? You would like each card to come after all cards that feed it. An order in which every arrow points forwards is a [**topological order**](glossary.md#topological-order).

With a cycle this is impossible, because some arrow of the cycle must point backwards. A directed graph without a cycle is called a [**directed acyclic graph**](glossary.md#directed-acyclic-graph), or **DAG**. Every DAG has a topological order, and depth-first search finds one.

Write down each node when it *finishes*. This is the [**finishing order**](glossary.md#finishing-order). Now take any edge from `here` to `there`.

- If it is a tree edge, `there` finishes before the search returns to `here`.
- If it is a forward or cross edge, `there` has finished already.
- It cannot be a back edge, because a DAG has no cycle.

So `there` always finishes before `here`. **The finishing order, reversed, is a topological order.** The search takes $O(n + m)$ steps.

### Worked example

The search goes from A to B to D. D finishes, then B. It goes on to C, which finishes, and then A finishes. The finishing order is D, B, C, A. Reversed, it is A, C, B, D.

The order in which the nodes were *found* is A, B, D, C. That is not a topological order, because the arrow from C to D points backwards in it.
"""

# %%
example = worked.sketch("AB AC BD CD", "AB/CD", directed=True)
worked.frames(example, graphs.edge_kinds(example), only=[4, 7, -1])

# %% [markdown]
"""
### Exercise 3: the finishing order

Write a depth-first search of the whole graph that lists the nodes as they finish. Take nodes and edges in the order in which the dict has them. The graph may have cycles: we need this function for those graphs too.
"""


# %%
def finishing_order(graph):
    """All nodes, in the order in which a depth-first search finishes them."""
    found, order = set(), []
    # <solution>

    def explore(here):
        found.add(here)
        for there in graph[here]:
            if there not in found:
                explore(there)
        order.append(here)

    for node in graph:
        if node not in found:
            explore(node)
    # </solution>
    return order


lesson.finishing.check(finishing_order)

# %% [markdown]
"""
### Exercise 4: an order, or a cycle

Use `finishing(graph)` to return a topological order. If the graph has a cycle, return an empty list. You can recognise that case without another search: what must be true of every edge in your order?
"""

# %%
finishing = lesson.finishing.working  # your function, or a stand-in until yours passes


def topological_order(graph):
    """The nodes in an order in which every edge points forwards, or [] if there is no such order."""
    # <solution>
    order = finishing(graph)[::-1]
    place = {node: number for number, node in enumerate(order)}
    if all(place[here] < place[there] for here in graph for there in graph[here]):
        return order
    return []
    # </solution>


lesson.topological.check(topological_order)

# %%
without_donkey = {card: [fed for fed in feeds[card] if fed != "Donkey"] for card in feeds if card != "Donkey"}
print("All cards:", lesson.topological.working(feeds))
print("Without the Donkey:", lesson.topological.working(without_donkey))

# %% [markdown]
"""
In a real harvest, amounts matter too. [Lesson 8](08-fields-of-green-strategy.ipynb) shows why a topological order is not always a good order to harvest in.

## Strong components

Oats and the Donkey can each reach the other. A largest group of nodes that can all reach each other is a [**strong component**](glossary.md#strong-component). A node that lies on no cycle is a strong component by itself.

If you shrink each strong component to one node, the result is a DAG. (A cycle through several components would make them one component.) So strong components show a designer the groups of cards that keep each other running, and the order of those groups.

[**Kosaraju's algorithm**](glossary.md#kosarajus-algorithm) finds them with two searches:

1. Compute the finishing order.
2. Take the node that finished last, among those that have no component yet. Search from it *against* the arrows, through nodes that have no component yet. The nodes that you reach are its component. Repeat.

### Worked example

The first search goes A, B, C, D. The finishing order is D, C, B, A.

1. A finished last. Against the arrows, it reaches only B. The first component is A, B.
2. Of the other nodes, C finished last. Against the arrows it reaches D. It also has an arrow from B, but B has a component already. The second component is C, D.

A search from A *along* the arrows would reach all four nodes. That is why we go against them.
"""

# %%
example = worked.sketch("AB BA BC CD DC", "AB/DC", directed=True)
worked.frames(example, graphs.strong_components(example), only=[0, 1, 2])

# %% [markdown]
"""
Why does this work? Suppose that an edge leads from a component $X$ to another component $Y$. Then **the last node of $X$ finishes after all nodes of $Y$**:

- If the search enters $X$ first, it explores all of $Y$ before that first node of $X$ finishes.
- If it enters $Y$ first, it finishes all of $Y$ before it enters $X$, because no path leads from $Y$ to $X$.

So no remaining component has an edge into the component of the node that finished last. A search against the arrows therefore cannot leave this component. And it reaches all of the component, because all of its nodes have a path to the start.

**Try.** Step through the algorithm on the cards.
"""

# %%
stepper(graphs.strong_components, lesson.FEEDS)

# %% [markdown]
"""
### Exercise 5: Kosaraju's algorithm

Return a list of sets, in any order. `arrows_into[node]` lists the nodes that have an edge *to* this node. The second search may be depth-first or breadth-first.
"""


# %%
def reverse(graph):
    """The graph with every arrow turned round."""
    arrows_into = {node: [] for node in graph}
    for here in graph:
        for there in graph[here]:
            arrows_into[there].append(here)
    return arrows_into


def strong_components(graph):
    """A list with the set of nodes of each strong component."""
    arrows_into = reverse(graph)
    components, placed = [], set()
    # <solution> use finishing(graph)
    for start in finishing(graph)[::-1]:
        if start not in placed:
            placed.add(start)
            component = [start]
            for here in component:  # the list grows while we go through it
                for there in arrows_into[here]:
                    if there not in placed:
                        placed.add(there)
                        component.append(there)
            components.append(set(component))
    # </solution>
    return components


lesson.components.check(strong_components)

# %% [markdown]
"""
**Predict.** You add a Pump, which pays coins to gain water. Hogs and Hens feed it, and it feeds Oats and Plums. How many cards does the largest strong component have now?
"""

# %%
lesson.pump.answer(5)  # solution

# %%
with_pump = {**feeds, "Hogs": ["Fair", "Pump"], "Hens": ["Fair", "Pump"], "Pump": ["Oats", "Plums"]}
for component in lesson.components.working(with_pump):
    print(*sorted(component))

# %% tags=["solved-only"]
assert max(map(len, strong_components(with_pump))) == 5
assert set(kinds.values()) == {"tree", "back", "forward", "cross"}
assert topological_order(feeds) == [] and topological_order(without_donkey)[0] == "Well"

# %% [markdown]
"""
One new card has joined most of the deck into one component. Every cycle lies inside a strong component. So these are the cards to test for a combination that pays for ever, as in [lesson 19](19-negative-weights.ipynb).

## Summary

- In a directed graph, depth-first search finds **tree**, **back**, **forward** and **cross** edges.
- There is a **cycle** exactly if there is a back edge.
- In a **DAG**, the reversed finishing order is a **topological order**.
- **Kosaraju's algorithm** finds the **strong components** with a second search, against the arrows.
- Each of these takes $O(n + m)$ steps.

**Outside games.** A package manager installs libraries in topological order. A spreadsheet reports a "circular reference" when its formulas have a cycle. A compiler uses strong components to find the functions that call each other.

You now have all the algorithms of this unit. In [lesson 21](21-graph-project.ipynb) you build a bot from some of them.

## Further reading

- Dasgupta, Papadimitriou and Vazirani, *Algorithms*: chapter 3, "Decompositions of graphs".
- Cormen, Leiserson, Rivest and Stein, *Introduction to Algorithms*: the chapter "Elementary Graph Algorithms".
"""

# %%
progress(lesson)
