# %% [markdown]
"""
# 16. Matching

- **Goal:** pair things off so that as few as possible are left over, and prove it when some must be.
- **Time:** 75 minutes.
- **Before this:** augmenting paths from [lesson 7](07-flows-and-cuts.ipynb); depth-first search from [lesson 15](15-depth-first-search-and-spanning-trees.ipynb).

It is the last harvest, and your towers are nearly dry. Each has 1 water left, and each field of Oats needs 1. Four towers, four fields: can you save them all?

**Try.** Run the cell. Click a field, and then the tower that it drinks from; water travels at most 2 steps. **Water all four**, and Undo if you get stuck. The harvest ends by itself once every card is paid for. (*Finish harvest* would do it all for you, so leave it alone.)
"""

# %%
from random import Random

from gamekit import graphs
from gamekit.course import droughts, progress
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

Put the fields in one row and the towers in another, and draw an edge wherever a tower is in reach. Every edge runs between the two rows, and such a graph is called **bipartite**. A plan is a set of edges of which no two share a node: a **matching**.

Here is the matching that you get if each field in turn takes its nearest free tower. One field and one tower are left over, and no edge joins them.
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
## Moving over

A dry field need not give up because its towers are taken. It can ask an owner: "Could you drink somewhere else?" That owner may have to ask another, and so on, until someone finds a free tower. The path of requests runs along an edge that is not in the matching, then one that is, then one that is not. It starts at a dry field and ends at a free tower, so it has **one more unused edge than used ones**. Swap the two kinds, and the matching has grown by one.

You know this path. It is the **augmenting path** of lesson 7, with every capacity 1, and a used edge is its backward step.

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

We keep a matching as a dict `owner`, from each tower that is taken to its field. The path is a list: a dry field, a tower, that tower's owner, another tower, and so on up to a free tower.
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

Depth-first search can find the path and swap it in one go. A field tries its towers. If one is taken, it asks the owner to find water elsewhere, which is the same task again. When that call comes back with a yes, the tower is free to take, and so the swaps happen on the way back.

Two fields could ask each other for ever. So during one search, each tower is asked about only once.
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
    """Get this field a tower, moving others over if need be. Return whether that worked."""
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
That is one search for each field: $O(n \cdot m)$ steps, for $n$ fields and $m$ edges. Is it worth the trouble? Let us see how often a player who just takes the nearest free tower loses a field that could have been saved.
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

"My program found nothing" will not convince a friend. **Name a set of fields that, between them, reach fewer towers than they are.** Write it like `{(1, 1), (3, 2)}`.
"""

# %%
lesson.proof.check({(1, 4), (2, 4), (3, 4), (4, 4)})  # solution

# %% [markdown]
"""
Is there always such a set when the algorithm fails? Think of a dry field whose search has failed, and of all the towers that it asked about.

1. Each of those towers has an owner, or the search would have succeeded.
2. Each of those owners was asked in turn, so *its* towers are among them too.
3. So the owners and the dry field together reach only these towers, and they are one field more.

This is **Hall's theorem**: every field can have a tower of its own, *unless* some set of fields reaches fewer towers than it has members. It also shows that the algorithm never stops too early, since where it fails, everyone must.

**Try.** Go to the last step to see the set. Then read the steps before it: which field was the unlucky one? Could it have been another?
"""

# %%
stuck = stepper(graphs.maximum_matching, droughts.graph_of(lesson.SHORT), board=lesson.SHORT)
stuck

# %% [markdown]
"""
### Exercise 5: find the proof

On some farms several fields stay dry. Return one set of fields that outnumbers its towers by that many, and so proves the whole loss at once. If none stays dry, the empty set will do.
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
The set is also advice: new water helps only where one of *these* fields can reach it.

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
## What you have learned

- Pairing two kinds of things is a **matching** in a **bipartite** graph. Greedy pairing gets at least half of the best, and often not all.
- An **augmenting path** alternates between unused and used edges. Swapping along it adds one pair, and takes nobody's partner away without giving another.
- **Hall's theorem:** all can be paired unless some set has too few neighbours. The search that fails hands you that set.

**Outside games.** Matchings put teachers into time slots, drivers with passengers, and donated kidneys with patients. When a timetable cannot be made, Hall's set is the explanation that a person can act on: "these five classes all need one of these four rooms".

You have now met the searches, paths, trees, flows and matchings of a first course on graphs. To use some of them in a game of your own, go on to [lesson 17](17-make-a-game.ipynb).
"""

# %%
progress(lesson)
