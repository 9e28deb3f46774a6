# %% [markdown]
"""
# 6. Water and silo reach

- **Goal:** after this lesson you can
  - explain why distance on a farm differs from distance on a grid;
  - choose places for towers with a greedy method, and with an exact one;
  - prove a limit on how bad the greedy answer can be.
- **Time:** 60 minutes.
- **Before this:** the water and food rules from [lesson 5](05-fields-of-green-rules.ipynb); graphs from [lesson 2](02-gardens-are-graphs.ipynb); sets in Python.

A tower waters whatever is at most 2 steps away. The Rice below stands two cells from a full tower, but it gets no water.

Run the cell. Then **get water to the Rice by adding one location that is not a tower.** A click places a silo, and a second click removes it.
"""

# %%
from itertools import combinations
from math import comb
from random import Random

from gamekit import graphs
from gamekit.course import farms, progress, worked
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

On a grid, the natural measure is the difference in rows plus the difference in columns. It is called [**Manhattan distance**](glossary.md#manhattan-distance), after the grid of streets in New York. By this measure, the Rice was always 2 away from the tower.

But Manhattan has a street everywhere, and a farm does not. Water moves from one location to a neighbouring one, and a gap is not a step. So the farm is a [**graph**](glossary.md#graph), with a node for each location and an edge wherever two share a side. The distance that counts is the length of the shortest path in that graph. Here is the farm before you repaired it:
"""

# %%
graphs.draw_step(lesson.HORSESHOE.graph())

# %%
analysis.distance(lesson.HORSESHOE, (1, 1), (1, 3))

# %% [markdown]
"""
"Water reaches whatever is within Manhattan distance 2" is a claim about *all* farms. A thousand farms on which it holds would not prove it, but this one [**counterexample**](glossary.md#counterexample) shows that it is false.

### Exercise 1: what a tower reaches

Write the true rule. `graph[cell]` gives the neighbours of a cell. For only two steps you need no queue: take the neighbours, and then their neighbours. Leave out the tower itself.

In the picture above, one step from the tower (1, 1) leads to (2, 1). A second step leads to (2, 2), or back to the tower. So the answer there is `{(2, 1), (2, 2)}`.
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

Find a counterexample of your own. This tower and this Rice touch at a corner. **Join them into one farm, in such a way that the Rice still gets no water.** The editor makes room when you build at its border.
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
Are such farms rare? Let us build 200 farms with many gaps at random, and compare the two measures from a tower in each.
"""

# %%
rng = Random(6)
too_near = too_far = 0
for _ in range(200):
    farm = farms.random_farm(rng, farms.shuffled(rng, ["T3"] + ["Oats"] * 15))
    found = analysis.water_reach(farm)
    too_near += bool(found.by_manhattan - found.by_steps)
    too_far += bool(found.by_steps - found.by_manhattan)

print(f"Manhattan distance promises water that never comes on {too_near} farms of 200.")
print(f"It misses water that does come on {too_far}.")

# %% tags=["solved-only"]
assert too_far == 0 and 80 < too_near < 120
assert analysis.distance(lesson.HORSESHOE, (1, 1), (1, 3)).steps == 4

# %% [markdown]
"""
Manhattan distance is wrong on about half of these farms. But on a rectangular farm without gaps it is always right, and people usually choose such farms for a quick test. So this bug is easy to miss.

The zero has a reason. A step changes the row or the column by one, so no path is shorter than the Manhattan distance. We say that it is a [**lower bound**](glossary.md#lower-bound) on the true distance. If it says "too far", that is certain. If it says "near enough", you must count the steps.

For a player, this means that a farm without gaps is easier to water. Every card that you build also carries water to its neighbours.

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
Every silo reaches every card, so we can treat all food as **one number**. To see whether there is enough, compare two totals. Water is different. It never moves between towers, and each tower serves only the cards near it. So the total amount of water tells you very little.

So put your fields on the cells near towers. Put herds and silos further away, or into a gap where they carry water.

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
How would a program do that? A **site** is an empty cell next to the farm. The program does not need the map. For each site, it needs only the set of fields that a tower there would reach. Row 0 and column 0 lie just outside the farm.
"""

# %%
for site, fields in lesson.coverage(lesson.DRY).items():
    print(site, "reaches", *sorted(fields))

# %% [markdown]
"""
Now the task is to choose as few of these sets as possible that together hold every field. This is the [**set cover**](glossary.md#set-cover) problem.

The obvious method is to take the site that reaches the most dry fields, mark those fields as watered, and repeat. A method that takes what looks best now, and never changes an earlier choice, is called [**greedy**](glossary.md#greedy).

### Worked example

There are three sites X, Y and Z, and six fields A to F. An edge joins each site to the fields that it reaches.
"""

# %%
example = worked.sketch("XA XB XC YD YE YF ZB ZC ZD ZE", ".X..Y./ABCDEF/..Z...")
graphs.draw_step(example)

# %% [markdown]
"""
| Dry fields | X reaches | Y reaches | Z reaches | Greedy takes |
|---|--:|--:|--:|---|
| A, B, C, D, E, F | 3 | 3 | 4 | Z |
| A, F | 1 | 1 | 0 | X (Y is as good) |
| F | 0 | 1 | 0 | Y |

Notice that we count again in each round, and count only the fields that are still dry. Greedy uses three sites, although X and Y alone are enough.

### Exercise 4: greedy towers

Return the sites in the order in which you choose them. For sets, `a & b` is what they share, and `a - b` is `a` without `b`. `set().union(*sets)` combines a list of sets into one set, so `dry` begins as all the fields.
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
The site (2, 3) is the only one that reaches four fields, so greedy must take it. That leaves the two ends of the row, and each needs a tower of its own. So the site that looks best is not part of any best answer. Greedy counts *how many* fields are left. It does not see *how hard to reach* they are.

### Exercise 5: beat greedy

To be sure of the fewest sites, use [**brute force**](glossary.md#brute-force). Try every single site, then every pair, then every group of three, and so on. Stop at the first choice that reaches all fields. In the worked example, X, Y and Z each fail alone, and then the pair X, Y succeeds.

`combinations(covers, 2)` gives every pair of sites, and `combinations(covers, 3)` every group of three. Return the sites of the first choice that works. At least one field is dry.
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
Why use the greedy method, if the exact one needs only four lines? The next cell shows how often greedy is worse, and how many choices brute force may have to try.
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
A farm is small enough for brute force. A map of a whole country is not. Greedy is fast on any input, and here it was usually close.

## How bad can greedy be?

"Usually" is not a guarantee, but we can prove one. Suppose that *k* towers are enough for all *n* fields.

1. Those *k* sites reach all the fields that are still dry. So one of them reaches at least 1/*k* of the dry fields.
2. Greedy takes a site that is at least as good. So each greedy tower multiplies the number of dry fields by 1 − 1/*k*, or by less.
3. The number 1 − 1/*k*, multiplied by itself *k* times, is less than 1/*e*, about 0.37. So every *k* towers divide the number of dry fields by more than *e*.

After *k* × ln *n* towers, the *n* fields have been divided by more than *n*. Less than one field is dry, which means none. (ln is the logarithm to the base *e*: `math.log`.)

So with two fields or more, **greedy never takes more than ln *n* times the fewest towers,** rounded up. That factor is 2.4 for our 11 fields, and 7 for a thousand.

## Is there a quick, exact method?

For set cover in general, probably not. It is [**NP-hard**](glossary.md#np-hard). For us this means that nobody knows a method that is both exact and fast on every input, and most researchers believe that there is none.

Does this mean that placing towers is hard? Be careful about the direction. We turned every farm into a set cover problem, which is called a [**reduction**](glossary.md#reduction). It shows that towers are *no harder* than set cover, since a method for sets will place towers too. To show that towers are *hard*, you would have to go the other way, and turn every set cover problem into a farm. We have not done that, and farms are special: on a farm that is one long row, a single pass from left to right finds the fewest towers.

## Summary

- Distance on a farm is the length of a **shortest path**. Manhattan distance ignores gaps, so it is only a **lower bound**.
- One **counterexample** shows that a rule is false, even if the rule is often right.
- Goods that can go anywhere are one number. Goods with a reach need a graph.
- Placing towers is a case of **set cover**. The **greedy** method is fast. It is not always best, but it is worse by at most a factor of about ln *n*. **Brute force** is exact, but too slow for large inputs.

**Outside games.** A house across the river from a fire station is near on the map and far by road, so planners measure along streets, and then place their stations by set cover. The same problem chooses sites for phone masts, and the fewest tests that run every line of a program. Route planners use a lower bound, the straight line, to skip routes that cannot be the best: that is the idea of A* search.

A field with a tower in reach can still be dry, because other fields use that tower too. How to share the water is the subject of [lesson 7, Flows and cuts](07-flows-and-cuts.ipynb).

## Further reading

- Dasgupta, Papadimitriou and Vazirani, *Algorithms*: set cover in chapter 5, and reductions in chapter 8.
- Kleinberg and Tardos, *Algorithm Design*: chapter 11, "Approximation Algorithms".
"""

# %%
progress(lesson)
