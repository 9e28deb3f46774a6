# %% [markdown]
"""
# 16. Matching

- **Goal:** after this lesson you can
  - find a maximum matching in a bipartite graph, with augmenting paths;
  - prove that a matching is maximum, by naming a set with too few neighbours;
  - state and use Hall's theorem.
- **Time:** 75 minutes.
- **Before this:** augmenting paths from [lesson 7](07-flows-and-cuts.ipynb); depth-first search from [lesson 15](15-depth-first-search-and-spanning-trees.ipynb).

It is the last harvest, and your towers are nearly dry. Each has 1 water left, and each field of Oats needs 1. Four towers, four fields: can you water them all?

**Try.** Run the cell. Click a field, and then the tower that it drinks from; water travels at most 2 steps. **Water all four**, and Undo if you get stuck. The harvest ends by itself once every card is paid for. (*Finish harvest* would do it all for you, so do not press it.)
"""

# %%
from random import Random

import networkx as nx

from gamekit import graphs
from gamekit.course import droughts, progress, worked
from gamekit.course import lesson16 as lesson
from gamekit_widgets import edit_farm, play, stepper

harvest = play(lesson.DROUGHT_HARVEST)
harvest

# %% tags=["solved-only"]
for field, tower in [("3,5", "3,4"), ("2,5", "1,4"), ("2,4", "1,3"), ("2,2", "2,1")]:
    harvest.match.apply(f"harvest {field}")
    if f"take {tower}" in map(str, harvest.match.state.legal_actions()):
        harvest.match.apply(f"take {tower}")
harvest.match.apply("finish")

# %%
lesson.by_hand.check(harvest.match)

# %% [markdown]
"""
## Two sides

Put the fields in one row and the towers in another. Draw an edge wherever a tower is in reach of a field. Every edge joins one row to the other. Such a graph is a [**bipartite graph**](glossary.md#bipartite-graph).

A plan is a set of edges of which no two share a node. This is a [**matching**](glossary.md#matching). We want a **maximum matching**: one with as many edges as possible.

Here is the matching that you get if each field in turn takes its nearest free tower. One field and one tower have no partner, and no edge joins them. So no edge can be added. Such a matching is called **maximal**. As you have seen, a maximal matching need not be maximum.
"""

# %%
hasty = [((2, 2), (2, 1)), ((2, 4), (1, 4)), ((2, 5), (3, 4))]
opening, *_ = graphs.maximum_matching(droughts.graph_of(lesson.DROUGHT), first=hasty)
graphs.draw_step(droughts.graph_of(lesson.DROUGHT), opening, lesson.DROUGHT)

# %% [markdown]
"""
**Predict.** On another farm, with ten fields and ten towers, this greedy method gets stuck after 3 pairs. At most how many pairs could the best plan have?
"""

# %%
lesson.at_most.answer(6)  # solution

# %% [markdown]
"""
## Augmenting paths

Call the field that uses a tower its **owner**. If all towers of a dry field are taken, it can ask an owner to move to another tower. That owner may have to ask another one, and so on, until some field finds a free tower.

These requests form a path. It starts at a dry field, and ends at a free tower. Its edges are outside and inside the matching in turn. So it has **one more unused edge than used edges**. Now **swap**: use the unused edges of the path, and stop using the others. The matching grows by one.

This is the [**augmenting path**](glossary.md#augmenting-path) of lesson 7, in a network where every capacity is 1. A used edge is a backward step.

### Worked example

There are two fields A and B, and two towers X and Y. A owns X. B is dry, and reaches only X.

1. B asks for X, so A must move.
2. A can reach Y, which is free. The augmenting path is B, X, A, Y.
3. We swap. Now B owns X, and A owns Y.
"""

# %%
example = worked.sketch("AX AY BX", "BA/XY")
nx.set_node_attributes(example, {"A": 0, "B": 0, "X": 1, "Y": 1}, "bipartite")
worked.frames(example, graphs.maximum_matching(example, first=[("A", "X")]), only=[1, 2, 3])

# %% [markdown]
"""
### Exercise 1: make room

Thick edges are the pairs so far. Click the dry field, and then one tower after another, until you reach one that is free.
"""

# %%
room = stepper(
    graphs.maximum_matching,
    droughts.graph_of(lesson.CROWDED),
    board=lesson.CROWDED,
    first=lesson.NEAREST_FIRST,
    predict=True,
)
room

# %% tags=["solved-only"]
for node in [(3, 5), (3, 3), (1, 4), (3, 2), (3, 1)]:
    room.guess(node)

# %%
lesson.make_room.check(room)

# %% [markdown]
"""
### Exercise 2: swap along a path

We keep a matching as a dict `owner`, from each tower that is taken to its field. The path is a list: a dry field, a tower, that tower's owner, another tower, and so on up to a free tower. In the worked example, the path `[B, X, A, Y]` turns `{X: A}` into `{X: B, Y: A}`.
"""


# %%
def swap(owner, path):
    """Give each field on the path its new tower, and return the changed owner."""
    # <solution>
    for place in range(0, len(path), 2):
        owner[path[place + 1]] = path[place]
    # </solution>
    return owner


lesson.swap.check(swap)

# %% [markdown]
"""
## The algorithm

One depth-first search can both find the path and swap it. A field tries its towers one by one. If a tower is taken, the field asks the owner to find other water. That is the same task for another field, so the function calls itself. If the call returns `True`, the field takes the tower. So the swaps happen while the calls return.

In the worked example, the call for B tries X, and makes a call for A. That call skips X, takes Y, and returns `True`. Then B takes X.

Two fields could ask each other for ever. To prevent this, one search tries each tower only once.
"""

# %%
droughts.reach_of(lesson.DROUGHT)

# %% [markdown]
"""
### Exercise 3: the most pairs

Write `find_water`. `reach` is a dict like the one above, and `tried` is the set of towers that this search has asked about. If there is no way, `owner` must stay as it was.
"""


# %%
def find_water(field, reach, owner, tried):
    """Get this field a tower, moving other fields if necessary. Return whether that worked."""
    # <solution>
    for tower in reach[field]:
        if tower not in tried:
            tried.add(tower)
            if tower not in owner or find_water(owner[tower], reach, owner, tried):
                owner[tower] = field
                return True
    return False
    # </solution>


def most_pairs(farm):
    reach = droughts.reach_of(farm)
    owner = {}
    for field in reach:
        find_water(field, reach, owner, set())
    return owner


lesson.pairs.check(most_pairs)

# %% [markdown]
r"""
That is one search for each field: $O(n \cdot m)$ steps, for $n$ fields and $m$ edges. Is it better than the greedy method in practice? Let us see how often a player who just takes the nearest free tower loses a field that could have been saved.
"""

# %%
best = lesson.pairs.working  # your function, or a stand-in until yours passes


def nearest_first(farm):
    owner = {}
    for field, towers in droughts.reach_of(farm).items():
        free = [tower for tower in towers if tower not in owner]
        if free:
            owner[free[0]] = field
    return owner


rng = Random(16)
losses = {}
for size in [2, 4, 6, 8]:
    sample = [droughts.random_drought(rng, size, size) for _ in range(100)]
    losses[size] = sum(len(nearest_first(farm)) < len(best(farm)) for farm in sample)
    print(f"{size} fields and {size} towers: greedy loses a field on {losses[size]} of 100 farms")

# %% tags=["solved-only"]
assert losses[2] < losses[4] < losses[8] and losses[8] > 30
assert nearest_first(lesson.DROUGHT) == {tower: field for field, tower in hasty}

# %% [markdown]
"""
## When some must stay dry

This farm has six fields and six towers, and every field has a tower in reach. Yet the algorithm waters only five.
"""

# %%
lesson.SHORT

# %% [markdown]
"""
### Exercise 4: prove the shortage

"My program found nothing" will not convince a friend. **Name a set of fields that together reach fewer towers than there are fields in the set.** Write it like `{(1, 1), (3, 2)}`.
"""

# %%
lesson.proof.check({(1, 4), (2, 4), (3, 4), (4, 4)})  # solution

# %% [markdown]
"""
Is there always such a set when the algorithm fails? Think of a dry field whose search has failed, and of all the towers that it asked about.

1. Each of those towers has an owner, or the search would have succeeded.
2. Each of those owners was asked in turn, so *its* towers are among them too.
3. So the owners and the dry field together reach only these towers. There is one owner for each tower, so this set has one more field than towers.

This proves [**Hall's theorem**](glossary.md#halls-theorem): every field can have its own tower *exactly if* every set of fields reaches at least as many towers as it has members.

## Why the matching is maximum

So far we know that if a search fails, then *some* field must stay dry. That is not yet enough. If our algorithm leaves three fields dry, could a better plan leave only one?

1. After a search fails, the owners of its towers never change. These owners reach no other towers, so no later augmenting path can pass through them to a free tower.
2. Suppose that $d$ fields are dry at the end. Put them into one set $S$, together with all owners that their searches asked.
3. All towers in reach of $S$ are owned by fields of $S$. Every field of $S$ owns one, except the $d$ dry fields. So $S$ reaches exactly $|S| - d$ towers, where $|S|$ is the size of $S$.
4. In *any* plan, the fields of $S$ can use only these towers. So at least $d$ of them stay dry.

Our plan leaves exactly $d$ fields dry, so it is a maximum matching. The set $S$ is a proof that anybody can check.

**Try.** Go to the last step to see the set. Then read the steps before it: which field was the unlucky one? Could it have been another?
"""

# %%
stuck = stepper(graphs.maximum_matching, droughts.graph_of(lesson.SHORT), board=lesson.SHORT)
stuck

# %% [markdown]
"""
### Exercise 5: find the proof

On some farms several fields stay dry. Return a set like $S$: if $d$ fields stay dry, it has $d$ more fields than towers in reach. If no field stays dry, you may return the empty set. Use a search. Trying all sets of fields is too slow.
"""


# %%
def too_many(farm):
    """A set of fields that outnumber the towers in their reach by as many as must stay dry."""
    reach = droughts.reach_of(farm)
    owner = droughts.best_owners(farm)  # a largest matching, as your most_pairs gives it
    # <solution>
    waiting = [field for field in reach if field not in owner.values()]
    fields = set(waiting)
    while waiting:
        for tower in reach[waiting.pop()]:
            if owner[tower] not in fields:
                fields.add(owner[tower])
                waiting.append(owner[tower])
    return fields
    # </solution>


lesson.rivals.check(too_many)

# %% [markdown]
"""
The set also tells you what to do: new water helps only where one of *these* fields can reach it.

**Try.** With the *Tower* tool, add a tower that ends the shortage, and then one that does not. A second click removes it.
"""

# %%
editor = edit_farm(lesson.SHORT, "Maximum flow")
editor.tool = "Tower"
editor

# %% tags=["solved-only"]
assert len(most_pairs(lesson.SHORT)) == 5 and too_many(lesson.SHORT) == set(stuck.steps[-1].marked)

# %% [markdown]
"""
A designer can use the theorem without running anything. Suppose that you draw starting farms for a new game, and take care that each field reaches exactly two towers, and each tower exactly two fields.

**Predict.** Can every field of such a farm have a tower of its own? Answer `"always"`, `"sometimes"` or `"never"`.
"""

# %%
lesson.even_farm.answer("always")  # solution

# %% [markdown]
"""
## Summary

- A **matching** in a **bipartite graph** pairs things of two kinds. The greedy method finds at least half as many pairs as a maximum matching has.
- An **augmenting path** alternates between unused and used edges. Swapping along it adds one pair, and every node that had a partner still has one.
- **Hall's theorem:** all can be paired unless some set has too few neighbours. A search that fails finds such a set.
- All failed searches together give a set that proves that the matching is **maximum**.

**Outside games.** Matchings put teachers into time slots, drivers with passengers, and donated kidneys with patients. When a timetable cannot be made, Hall's set is the explanation that a person can act on: "these five classes all need one of these four rooms".

[Lesson 19](19-negative-weights.ipynb) returns to cheapest paths, with edges that pay you money. To use graphs in a game of your own, go to [lesson 17](17-make-a-game.ipynb).

## Further reading

- Kleinberg and Tardos, *Algorithm Design*: section 7.5, on bipartite matching and Hall's theorem.
- Hall, "On Representatives of Subsets", *Journal of the London Mathematical Society*, 1935.
"""

# %%
progress(lesson)
