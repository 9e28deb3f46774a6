# %% [markdown]
"""
# 7. Flows and cuts

- **Goal:** after this lesson you can
  - describe the watering of a farm as a flow network;
  - find a maximum flow with augmenting paths, by hand and in Python;
  - use a minimum cut to prove that no plan delivers more.
- **Time:** 75 minutes.
- **Before this:** reach from [lesson 6](06-water-and-silo-reach.ipynb); breadth-first search from [lesson 2](02-gardens-are-graphs.ipynb); dicts in Python.

Two towers hold 2 water each, and two fields need 2 each. What could go wrong?

**Try.** Run the cell. Click the **middle** Rice, and take its water from the tower right beside it, as anyone would. Look at the other Rice. Then Undo, and **water both**. The harvest ends by itself once every card is paid for. (*Finish harvest* would do it all for you, so do not press it.)
"""

# %%
from itertools import combinations, pairwise
from random import Random

import networkx as nx

from gamekit import graphs
from gamekit.course import farms, progress, worked
from gamekit.course import lesson07 as lesson
from gamekit.fields_of_green import analysis
from gamekit_widgets import edit_farm, play, stepper

harvest = play(lesson.ROW_HARVEST)
harvest

# %% tags=["solved-only"]
for action in ["harvest 1,3", "take 1,5", "take 1,5", "harvest 1,1", "finish"]:
    harvest.match.apply(action)

# %%
lesson.by_hand.check(harvest.match)

# %% [markdown]
"""
"Use the nearest tower" is a greedy rule, and like the one in lesson 6 it can make an early choice that is bad later. With two fields you can undo and try again. With ten fields and five towers you need a method. This time there is one that is both fast and exact.

## A farm as a network

Forget the grid, and keep only which tower can give water to which field. Water moves in one direction, so each edge is now an arrow. This is a [**directed graph**](glossary.md#directed-graph).

Add two nodes that are not on the farm: a **source** that fills the towers, and a **sink** that collects the water from the fields. Think of each edge as a pipe. Its [**capacity**](glossary.md#capacity) is the most that it can carry:

- source → tower: the water that the tower holds;
- tower → field, if it is in reach: the water that the field needs;
- field → sink: the water that the field needs.

Here is the farm that you have just watered. Nodes are named by `row,column`, so 1,3 is the middle Rice.
"""

# %%
network = lesson.ROW.water_network()
graphs.draw_step(network)

# %% [markdown]
"""
A [**flow**](glossary.md#flow) says how much water runs along each edge. It must follow two rules:

1. No edge carries more than its capacity.
2. All water that enters a tower or a field also leaves it.

Every way to share the water is a flow, and every flow in whole numbers is a way to share the water. So we are looking for a **maximum flow**: one that brings as much as possible to the sink.

A natural plan is to find a path from source to sink that has room, fill it, and repeat. Here is the network after the obvious first path, from the left tower to the middle Rice. A label such as 2/2 means "carries 2, of a capacity of 2". We will come to the panel on the right in a moment.
"""

# %%
tempting = ["source", (1, 2), (1, 3), "sink"]
flow = graphs.Flow(network).pushed(tempting)
graphs.draw_step(network, graphs.Step(flow=flow), lesson.ROW)

# %% [markdown]
"""
**Predict.** Is there another path from source to sink that follows the arrows of the network and has room on every edge? Answer `"yes"` or `"no"`.
"""

# %%
lesson.stuck.answer("no")  # solution

# %% [markdown]
"""
## Taking water back

Think of how two farmers would solve this. The owner of the right tower says to the middle Rice: "Take my water instead. Then you can *hand back* what you took from the left tower, and that can go to the left Rice."

That is a path too, if we allow it to go **backwards** along an edge that carries water:

source → right tower → middle Rice ⇢ left tower → left Rice → sink

No water really runs backwards. The backward step only cancels an earlier decision. So each edge allows two moves:

- forwards, by as much as its unused capacity;
- backwards, by as much as it carries now.

We call this amount the **room** of the move. (Textbooks say *residual capacity*.) All moves that have room form the [**residual graph**](glossary.md#residual-graph). A path from source to sink in the residual graph is an [**augmenting path**](glossary.md#augmenting-path). To *augment* means to increase.

**Try.** Press *Forward* to see the mistake made, and then repaired. Dashed edges are the backward ones.
"""

# %%
repair = stepper(graphs.augmenting_paths, network, board=lesson.ROW, first=[tempting])
repair

# %% [markdown]
"""
### Exercise 1: a long augmenting path

In this longer farm, two fields have drunk from their nearest towers, and the Rice on the far left is dry. The only water left is at the other end, seven steps away.

**Find the augmenting path.** Click its nodes in order, beginning with a tower and ending with the sink.
"""

# %%
chain = stepper(
    graphs.augmenting_paths,
    lesson.CHAIN.water_network(),
    board=lesson.CHAIN,
    first=lesson.NEAREST_FIRST,
    predict=True,
    from_step=4,  # just after the two greedy paths
)
chain

# %% tags=["solved-only"]
assert not repair.problem and not chain.problem
assert repair.steps[2].flow.value == 2 and repair.steps[-1].flow.value == 4
assert chain.step.flow.value == 4 and lesson.CHAIN.steps_from((1, 8))[1, 1] == 7
for node in [(1, 8), (1, 6), (1, 5), (1, 3), (1, 2), (1, 1), "sink"]:
    chain.guess(node)

# %%
lesson.reroute.check(chain)

# %% [markdown]
"""
No drop travelled more than 2 steps, and yet spare water at one end of the farm has helped a field at the other.

## The algorithm

We need only one data structure: a dict `room`, where `room[a, b]` is how much more can move from `a` to `b`. At the start, each edge has its capacity and each backward edge has 0. The next cell shows it for one tower and one field. `find_path` is the breadth-first search of lesson 2, over the edges that have room.
"""

# %%
room = lesson.empty_room(farms.farm("T3 Rice"))
for (a, b), amount in room.items():
    print(f"from {a!s:6} to {b!s:6}: {amount}")

lesson.find_path(room)

# %% [markdown]
"""
### Worked example

The path is source → tower → field → sink. Its three edges have room 3, 2 and 2. The smallest of these is 2, so we send 2. This smallest room is called the **bottleneck** of the path.

| Edge | Room forwards | Room backwards |
|---|---|---|
| source → tower | 3 becomes 1 | 0 becomes 2 |
| tower → field | 2 becomes 0 | 0 becomes 2 |
| field → sink | 2 becomes 0 | 0 becomes 2 |

Afterwards no path with room reaches the sink, so the algorithm stops.
"""

# %%
example = farms.farm("T3 Rice").water_network()
worked.frames(example, graphs.augmenting_paths(example), only=[1, 2])

# %% [markdown]
"""
### Exercise 2: push along a path

Send as much as fits through the narrowest edge of the path. Each edge of the path loses that much room, and **its backward edge gains it**. The code does not need to know which edges are real pipes. It treats forward and backward edges in the same way.
"""


# %%
def push(room, path):
    """Send as much as fits along the path, and return the changed room."""
    edges = list(pairwise(path))  # for [a, b, c] this is [(a, b), (b, c)]
    # <solution>
    amount = min(room[a, b] for a, b in edges)
    for a, b in edges:
        room[a, b] -= amount
        room[b, a] += amount
    # </solution>
    return room


lesson.push.check(push)

# %% [markdown]
"""
### Exercise 3: the most water

Now use your `push` on one augmenting path after another, until `lesson.find_path(room)` returns `None`. Then read the plan from `room`. The water that went from a tower to a field is exactly the amount that could be given back.
"""


# %%
def water_plan(farm):
    """A dict from (tower, field) to the water sent, in a maximum flow."""
    room = lesson.empty_room(farm)
    pipes = farm.water_network().edges(farm.towers)  # each is (tower, field)
    # <solution>
    while path := lesson.find_path(room):
        room = push(room, path)
    return {(tower, field): room[field, tower] for tower, field in pipes}
    # </solution>


lesson.water_plan.check(water_plan)

# %% [markdown]
"""
This is the [**Ford-Fulkerson method**](glossary.md#ford-fulkerson-method). With breadth-first search to find the paths, it is called **Edmonds-Karp**. It must end, because each path delivers at least 1 more water and the towers hold only so much. And since it only adds and subtracts whole numbers, it never needs half a unit of water.

But the greedy method also ended, and it was wrong. Why should we trust this one when it says that no path is left?

## Proving that no plan is better
"""

# %%
lesson.LOPSIDED

# %% [markdown]
"""
**Predict.** These towers hold 4 water, and these fields need 4. How much can be delivered?
"""

# %%
lesson.most_water.answer(1)  # solution

# %% [markdown]
"""
Notice what convinced you. You did not try every plan. You said: *these two fields need 4, and reach only this tower's 1.* One sentence, which anybody can check, rules out all plans at once.

### Exercise 4: prove the shortage

The next farm holds 7 water and needs 7. Each field, taken alone, has enough in reach. Yet the best flow falls short.
"""

# %%
analysis.max_flow(lesson.SHORT)

# %% [markdown]
"""
Your friend thinks that a better plan could water all fields. **Name a set of fields that together need more than all the towers in their reach hold.** Write it like `{(1, 1), (3, 3)}`.
"""

# %%
lesson.proof.check({(1, 1), (1, 3), (1, 6)})  # solution

# %% [markdown]
"""
In the network, such an argument is a [**cut**](glossary.md#cut). Split the nodes into two groups, one with the source and one with the sink. The cut consists of the edges that lead from the first group to the second. Its **capacity** is the sum of their capacities. All water must cross these edges, so **no flow is larger than the capacity of any cut**.

Your proof cuts the pipes that fill the two upper towers, 2 + 2, and the pipes that drain the two other fields, 1 + 1. That makes 6. We have a flow of 6 and a cut of 6, so neither can be improved. The cut is drawn in red. Try to get from source to sink in the network without using it.
"""

# %%
short_network = lesson.SHORT.water_network()
*_, last = graphs.augmenting_paths(short_network)
cut = analysis.min_cut(lesson.SHORT).edges
graphs.draw_step(short_network, graphs.Step(flow=last.flow, cut=cut))

# %% tags=["solved-only"]
assert sum(lesson.SHORT.water.values()) == sum(farms.thirst(lesson.SHORT).values()) == 7
assert last.flow.value == 6 and analysis.max_flow(lesson.LOPSIDED).value == 1
assert set(cut) == {("source", (1, 2)), ("source", (1, 5)), ((2, 5), "sink"), ((3, 3), "sink")}
assert sorted(short_network.edges[edge]["capacity"] for edge in cut) == [1, 1, 2, 2]

# %% [markdown]
"""
Was it luck that a cut was equal to the flow? No. Here is the proof. When no augmenting path is left, sort the nodes into two groups. Call a node *wet* if a path with room still leads to it from the source. The sink is not wet, or we would not have stopped.

1. Every edge *out of* the wet group is full. If it had room, the node at its end would be wet too.
2. Every edge *into* the group is empty. If it carried water, that could be handed back, and the node at its start would be wet too.
3. So all that leaves the group stays out, and arrives at the sink. The flow equals the capacity of the edges out of the group, and those edges are a cut.

This is the [**max-flow min-cut theorem**](glossary.md#max-flow-min-cut-theorem): the largest flow always equals the smallest cut. So when the algorithm finds no more paths, the nodes that it can still reach prove that its flow is a maximum.

## From a cut to a set of fields

Your friend does not want a cut, though, but a set of fields that need more than they can reach. The fields that are not wet look like the obvious choice. Let us try them.
"""

# %%
residual = last.flow.residual()  # a graph of the moves that still have room
needs = farms.thirst(lesson.SHORT)
not_wet = needs.keys() - nx.descendants(residual, "source")
towers = {tower for field in not_wet for tower in lesson.SHORT.towers_in_reach(field)}
supply = sum(lesson.SHORT.water[tower] for tower in towers)

print(len(not_wet), "fields need", sum(needs[field] for field in not_wet))
print(len(towers), "towers in their reach hold", supply)

# %% tags=["solved-only"]
assert not_wet == set(needs) and towers == set(lesson.SHORT.towers)
assert set(last.cut) - set(cut) == {((3, 4), field) for field in [(2, 5), (3, 3)]}

# %% [markdown]
"""
That proves nothing. The lower tower has water to spare, but its pipes to the Plums and the Oats are full, because a pipe carries only what its field needs. So this cut goes through those two pipes. Our set then includes two fields that have enough water, and we must count all the water in their tower. A network can have several minimum cuts, and not every one shows a shortage.

### Exercise 5: find the proof

The red cut above did give a shortage, and the residual graph holds that one too. **Find it, on any farm.** Which fields compete for the water that is missing? Try your idea on the diagram first.

`nx.descendants(graph, node)` is the set of nodes to which a path leads from `node`, and `nx.ancestors(graph, node)` the set from which one leads to it. If every field is served, return an empty set.
"""


# %%
def shortage(farm):
    """A set of fields that need more water than they can reach, if any."""
    fields = set(farms.thirst(farm))
    *_, last = graphs.augmenting_paths(farm.water_network())  # keeps only the last step
    residual = last.flow.residual()  # a graph of the moves that still have room
    return nx.ancestors(residual, "sink") & fields  # solution


lesson.shortage.check(shortage)

# %% [markdown]
"""
## Why that always works

*Read on once you have found it.*

Call a node *thirsty* if a path with room leads from it to the sink. A field that is left dry is thirsty, and the source is not. Just as before, every edge into the thirsty group is full, and every edge out of it is empty.

1. **Every tower in reach of a thirsty field is thirsty.** Suppose that one were not. Then its pipe leads into the group and is full, so it brings all that the field needs. The field's edge to the sink is then full and its other pipes are empty, which leaves it only one move: back to that tower. So the field is thirsty only if the tower is.
2. **A thirsty tower gives all its water to thirsty fields.** Its edge from the source leads into the group, so it is full. Its pipes to other fields lead out, so they are empty.
3. So the thirsty fields get every drop in their reach, and one of them is still dry. They need more than they can reach.

That settles it: **either every field can be watered, or some set of fields needs more than it can reach**. There is no other way to fail. Let us test that against brute force, which tries every set of fields and knows nothing of flows.
"""


# %%
def some_set_is_short(farm):
    needs = farms.thirst(farm)
    for size in range(1, len(needs) + 1):
        for fields in combinations(needs, size):
            towers = {tower for field in fields for tower in farm.towers_in_reach(field)}
            supply = sum(farm.water[tower] for tower in towers)
            if sum(needs[field] for field in fields) > supply:
                return True
    return False


rng = Random(7)
pieces = ["T3", "T3", "T2", "Rice", "Rice", "Oats", "Oats", "S0"]
short = agreed = 0
for _ in range(100):
    farm = farms.random_farm(rng, farms.shuffled(rng, pieces))
    flow = analysis.max_flow(farm)
    short += flow.value < flow.demand
    agreed += (flow.value < flow.demand) == some_set_is_short(farm)

print(f"{short} of 100 farms are short of water. The two methods agree on {agreed}.")

# %% tags=["solved-only"]
assert agreed == 100 and 10 < short < 90
for _ in range(100):  # the steps of the proof
    farm = farms.random_farm(rng, farms.shuffled(rng, pieces))
    *_, end = graphs.augmenting_paths(farm.water_network())
    thirsty = nx.ancestors(end.flow.residual(), "sink")
    in_reach = {tower for field in shortage(farm) for tower in farm.towers_in_reach(field)}
    assert in_reach <= thirsty
    given = sum(end.flow.amounts[field, "sink"] for field in shortage(farm))
    assert given == sum(farm.water[tower] for tower in in_reach)

# %% [markdown]
"""
A cut also tells you what to do. More water helps only if the fields of the shortage can reach it.

**Try.** With the *Water* tool, each click adds 1 to a tower, and empties a full one. Which towers can end the shortage? And how little could the lower tower hold before the shortage spreads?
"""

# %%
editor = edit_farm(lesson.SHORT, "Minimum cut")
editor.tool = "Water"
editor

# %% tags=["solved-only"]
assert not analysis.min_cut(lesson.SHORT.with_water((1, 2), 3)).shortages

# %% [markdown]
"""
## Summary

- Sharing limited supplies is a **maximum flow** problem: add a source and a sink, and write each limit as a capacity.
- Filling paths greedily gets stuck. **Backward edges** let a later path correct an earlier one, and that is enough to reach the maximum.
- A **cut** limits every flow, and the smallest cut equals the largest flow. So the answer comes with a proof that is easy to check.

**Outside games.** The same algorithm assigns nurses to shifts and students to projects, and when that is impossible the cut names the group that asks for too much. It finds the bottleneck of a rail or data network. Photo editors have used a minimum cut to separate a figure from its background.

A flow has its limits. It may give a field half of what it needs, but in the game such a field produces nothing. A flow also ignores food, and the order of the cards. A real harvest is the subject of [lesson 8, Fields of Green: strategy](08-fields-of-green-strategy.ipynb). The graph algorithms go on in [lesson 14, Weighted paths](14-weighted-paths.ipynb).

## Further reading

- Kleinberg and Tardos, *Algorithm Design*: chapter 7, "Network Flow".
- Ford and Fulkerson, "Maximal Flow Through a Network", *Canadian Journal of Mathematics*, 1956.
"""

# %%
progress(lesson)
