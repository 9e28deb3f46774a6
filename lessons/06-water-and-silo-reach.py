# %% [markdown]
"""
# 6. Water and silo reach

- **Goal:** see why distance on a farm is not distance on a grid, why water is harder than food, and how to place fewer towers than the obvious method does.
- **Time:** 60 minutes.
- **Before this:** the water and food rules from [lesson 5](05-fields-of-green-rules.ipynb); graphs from [lesson 2](02-gardens-are-graphs.ipynb); sets in Python.

A tower waters whatever is at most 2 steps away. The Rice below stands two cells from a full tower, and it is going to dry out.

Run the cell. Then **get water to the Rice by adding one location that is not a tower.** A click places a silo, and a second click removes it.
"""

# %%
from itertools import combinations
from math import comb
from random import Random

from gamekit import graphs
from gamekit.course import farms, progress
from gamekit.course import lesson06 as lesson
from gamekit.fields_of_green import analysis
from gamekit_widgets import edit_farm

editor = edit_farm(lesson.HORSESHOE)
editor.tool = "Silo"
editor

# %% tags=["solved-only"]
editor.text = "T3 S0 Rice / S0 S0 S0"  # the same as a click on row 1, column 2

# %%
lesson.bridge.check(editor.farm)

# %% [markdown]
"""
## Two ways to measure

On a grid, the natural measure is rows apart plus columns apart. It is called **Manhattan distance**, after a city where you walk along blocks and never through them. It needs nothing but the two cells, and it says that the Rice was 2 away all along.

But Manhattan has a street everywhere, and a farm does not. Water moves from one location to a neighbouring one, and a gap is not a step. So the farm is a **graph**, with a node for each location and an edge wherever two share a side. The distance that counts is the length of the shortest path in that graph. Here is the farm before you mended it:
"""

# %%
graphs.draw_step(lesson.HORSESHOE.graph())

# %%
analysis.distance(lesson.HORSESHOE, (1, 1), (1, 3))

# %% [markdown]
"""
"Water reaches whatever is within Manhattan distance 2" is a claim about *all* farms. A thousand farms on which it holds would not prove it, but this one **counterexample** refutes it.

### Exercise 1: what a tower reaches

Write the true rule. `graph[cell]` gives the neighbours of a cell. With only two steps to go you need no queue: take the neighbours, and then their neighbours. Leave the tower itself out.
"""


# %%
def in_reach(farm, tower):
    """The set of other locations that are at most 2 steps from the tower."""
    graph = farm.graph()
    # <solution>
    one_step = set(graph[tower])
    two_steps = {far for near in one_step for far in graph[near]}
    return (one_step | two_steps) - {tower}
    # </solution>


lesson.reach.check(in_reach)

# %% [markdown]
"""
## How wrong can Manhattan be?

**Predict.** We have seen two locations that are 2 apart by Manhattan distance and 4 by steps. Is there a farm in which they are 2 apart by Manhattan distance and **3** by steps? Answer `"yes"` or `"no"`.
"""

# %%
lesson.three_steps.answer("no")  # solution

# %% [markdown]
"""
### Exercise 2: so near and yet so far

Find a counterexample of your own. This tower and this Rice touch at a corner. **Join them into one farm, in such a way that the Rice still gets no water.** The editor makes room when you build on its rim.
"""

# %%
corner = edit_farm(lesson.CORNER)
corner.tool = "Silo"
corner

# %% tags=["solved-only"]
corner.text = "S0 S0 S0 / T3 . S0 / . Rice S0"

# %%
lesson.corner.check(corner.farm)

# %% [markdown]
"""
Are such farms freaks? Let us grow 200 straggly farms at random, and compare the two measures from a tower in each.
"""

# %%
rng = Random(6)
too_hopeful = too_gloomy = 0
for _ in range(200):
    farm = farms.random_farm(rng, farms.shuffled(rng, ["T3"] + ["Oats"] * 15))
    found = analysis.water_reach(farm)
    too_hopeful += bool(found.by_manhattan - found.by_steps)
    too_gloomy += bool(found.by_steps - found.by_manhattan)

print(f"Manhattan distance promises water that never comes on {too_hopeful} farms of 200.")
print(f"It overlooks water that does come on {too_gloomy}.")

# %% tags=["solved-only"]
assert too_gloomy == 0 and 80 < too_hopeful < 120
assert analysis.distance(lesson.HORSESHOE, (1, 1), (1, 3)).steps == 4

# %% [markdown]
"""
It is wrong on about half of these. Yet on a tidy farm without gaps it is always right, and tidy farms are the ones that people make up for a quick test. That is what makes it a dangerous bug.

The zero is no accident. A step changes the row or the column by one, so no path can be shorter than the Manhattan distance. That makes it a **lower bound**. If Manhattan says "too far", believe it. If it says "near enough", go and count.

For a player the lesson is that compact farms are easier to water, and that every card you build is also a piece of pipe.

## Is there enough?

This farm has 4 food, and herds that need 3 and 1. It has 6 water, and two fields that need 2 each.
"""

# %%
lesson.STORES

# %% [markdown]
"""
**Predict.** How many of the two herds can be fed from what is in the silo?
"""

# %%
lesson.herds_fed.answer(2)  # solution

# %% [markdown]
"""
**Predict.** How many of the two fields can be watered?
"""

# %%
lesson.fields_watered.answer(1)  # solution

# %% tags=["solved-only"]
assert lesson.STORES.harvest((1, 5)).harvest((2, 5)).food == 0
assert (1, 4) not in lesson.STORES.harvest((1, 2)).harvestable()
assert (sum(lesson.STORES.water.values()), lesson.STORES.food) == (6, 4)

# %% [markdown]
"""
Every silo reaches every card, so all food is **one pool**. "Is there enough?" is a comparison of two totals, and you could forget where the silos are. Water never moves between towers, and each tower serves its own patch. The total tells you very little.

That suggests a division of labour. Give the cells near towers to your fields. Put herds and silos on the outskirts, or in a gap where they carry water on.

## Where should the towers go?

A tower costs 2 coins and, worse, one of your 24 actions. So we want few of them. For the rest of this lesson we ask only whether each field has *a tower in reach*, and leave the amounts for later.

### Exercise 3: as few towers as you can

Six fields, and no water. The arrows will show where it goes. **Add towers until every field has one in reach. Use as few as you can.**
"""

# %%
siting = edit_farm(lesson.DRY, "Maximum flow")
siting.tool = "Tower"
siting

# %% tags=["solved-only"]
siting.text = "Oats Oats Oats Oats Oats / . T3 . S0 T3 / . . . Oats ."

# %%
lesson.two_towers.check(siting.farm)

# %% [markdown]
"""
How would a program do that? First it can throw the map away. All that matters about a **site**, an empty cell next to the farm, is the set of fields that a tower there would reach. Row 0 and column 0 lie just outside the farm.
"""

# %%
for site, fields in lesson.coverage(lesson.DRY).items():
    print(site, "reaches", *sorted(fields))

# %% [markdown]
"""
Now the task is to choose as few of these sets as possible that together hold every field. This is the **set cover** problem.

The obvious method is to take the site that reaches the most dry fields, cross those off, and repeat. A method that takes whatever looks best now, and never goes back, is called **greedy**.

### Exercise 4: greedy towers

Return the sites in the order in which you choose them. For sets, `a & b` is what they share, and `a - b` is `a` without `b`. `set().union(*sets)` pours a whole list of sets into one, so `dry` begins as all the fields.
"""


# %%
def greedy_sites(farm):
    """Sites for towers, each reaching as many still dry fields as possible."""
    covers = lesson.coverage(farm)  # a dict from each site to a set of fields
    dry = set().union(*covers.values())
    chosen = []
    # <solution>
    while dry:
        best = max(covers, key=lambda site: len(covers[site] & dry))
        chosen.append(best)
        dry -= covers[best]
    # </solution>
    return chosen


lesson.greedy.check(greedy_sites)

# %% [markdown]
"""
Here is the greedy choice on the farm that you solved by hand, ringed in gold, beside a best one in blue.
"""

# %%
analysis.tower_sites(lesson.DRY)

# %% tags=["solved-only"]
covers = lesson.coverage(lesson.DRY)
assert len(greedy_sites(lesson.DRY)) == 3
assert [site for site in covers if len(covers[site]) >= 4] == [(2, 3)]
assert set(farms.thirst(lesson.DRY)) - covers[2, 3] == {(1, 1), (1, 5)}

# %% [markdown]
"""
The site (2, 3) is the only one that reaches four fields, so greedy must take it. That leaves the two ends of the row, and each needs a tower of its own. The best first move, judged alone, is part of no best answer. Greedy counts *how many* fields are left, and not *how awkward* they are.

### Exercise 5: beat greedy

To be sure of the fewest, try every single site, then every pair, then every three, and stop at the first choice that works. `combinations(covers, 2)` gives every pair of sites, and `combinations(covers, 3)` every three. Return the sites of that first choice. At least one field is dry.
"""


# %%
def fewest_sites(farm):
    """As few sites as possible that together reach every dry field."""
    covers = lesson.coverage(farm)
    dry = set().union(*covers.values())
    # <solution>
    for count in range(len(covers) + 1):
        for sites in combinations(covers, count):
            if set().union(*(covers[site] for site in sites)) == dry:
                return sites
    # </solution>


lesson.fewest.check(fewest_sites)

# %% [markdown]
"""
Why would anyone be greedy, if the exact answer takes four lines? Look at how often greedy loses, and at what certainty costs.
"""

# %%
rng = Random(1)
extra = []
for _ in range(100):
    found = analysis.tower_sites(farms.random_farm(rng, ["S0"] + ["Oats"] * 11))
    extra.append(len(found.greedy) - len(found.exact))

print(f"Greedy is best on {extra.count(0)} farms of 100, and never more than {max(extra)} over.\n")
for sites, towers in [(15, 2), (30, 5), (100, 15), (300, 40)]:
    print(f"Ways to choose {towers:2} of {sites:3} sites: {comb(sites, towers):,}")

# %% tags=["solved-only"]
from math import ceil, log

assert 50 < extra.count(0) < 100
rng = Random(1)
for _ in range(100):
    found = analysis.tower_sites(farms.random_farm(rng, ["S0"] + ["Oats"] * 11))
    assert len(found.greedy) <= ceil(len(found.exact) * log(11))
assert (round(log(11), 1), round(log(1000))) == (2.4, 7)
assert all((1 - 1 / k) ** k < 0.37 for k in range(1, 1000))

# %% [markdown]
"""
A farm is small enough to search. A county is not. Greedy is fast on any input, and here it was usually close.

## How bad can greedy be?

"Usually" is no promise, but we can prove one. Suppose that *k* towers are enough for all *n* fields. Then, whichever fields are still dry, those *k* sites reach them all, so one of them reaches at least 1/*k* of them. Greedy takes a site that is at least as good.

So each greedy tower leaves at most the share 1 − 1/*k* of the dry fields, and *k* towers in a row leave less than 1/*e* of them, about 37%. After *k* × ln *n* towers, less than one field is left, which means none. (ln is the logarithm to the base *e*: `math.log`.)

So with two fields or more, **greedy never takes more than ln *n* times the fewest towers,** rounded up. That factor is 2.4 for our 11 fields, and 7 for a thousand.

## Is there a quick, exact method?

For set cover in general, probably not. It is **NP-hard**: nobody knows a method that is both exact and fast on every input, and most researchers believe that there is none.

Does that make towers hard? Mind the direction. We turned every farm into a set cover problem, which is called a **reduction**. It shows that towers are *no harder* than set cover, since a method for sets will place towers too. To show that towers are *hard*, you would have to go the other way, and turn every set cover problem into a farm. We have not done that, and farms are special: on a farm that is one long row, a single sweep from left to right finds the fewest towers.

## What you have learned

- Distance on a farm is the length of a **shortest path**. Manhattan distance ignores gaps, so it is only a **lower bound**.
- One **counterexample** refutes a rule, however often the rule is right.
- Goods that can go anywhere are one number. Goods with a reach need a graph.
- Placing towers is a case of **set cover**. The **greedy** method is quick and can be beaten, but only by a factor of ln *n*. Trying everything is exact and soon too slow.

**Outside games.** A house across the river from a fire station is near on the map and far by road, so planners measure along streets, and then place their stations by set cover. The same problem chooses sites for phone masts, and the fewest tests that run every line of a program. Route planners use a lower bound, the straight line, to rule out hopeless detours: that is the idea of A* search.

Having a tower in reach is not yet having water, because neighbours drink from it too. Sharing it out is [lesson 7, Flows and cuts](07-flows-and-cuts.ipynb).
"""

# %%
progress(lesson)
