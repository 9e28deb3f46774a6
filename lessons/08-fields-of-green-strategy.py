# %% [markdown]
"""
# 8. Fields of Green: strategy

- **Goal:** after this lesson you can
  - find the best order for a harvest, by trying all orders and by searching states;
  - compare cards by turning coins and food into points;
  - decide when to stop investing, and start to collect points.
- **Time:** 75 minutes, and 40 more for a game.
- **Before this:** [lesson 5](05-fields-of-green-rules.ipynb). Lessons [6](06-water-and-silo-reach.ipynb) and [7](07-flows-and-cuts.ipynb) help, but you can do without them.

Two fields will grow 3 food each, and two herds want 3 food each. The totals are equal.

**Try.** Run the cell, and harvest both fields and then both herds. Something goes wrong. Undo, and **feed both herds**. The harvest ends by itself once every card is paid for. (*Finish harvest* would do it all for you, so do not press it.)
"""

# %%
from collections import Counter
from itertools import permutations, product
from math import factorial
from random import Random

import networkx as nx

from gamekit import bots, fields_of_green, graphs
from gamekit.course import engines, progress
from gamekit.course import lesson08 as lesson
from gamekit.fields_of_green.drawing import draw_deck
from gamekit_widgets import play

harvest = play(lesson.ONE_SILO_HARVEST)
harvest

# %% tags=["solved-only"]
for action in ["harvest 1,1", "harvest 2,2", "harvest 1,5", "harvest 2,4", "finish"]:
    harvest.match.apply(action)

# %%
lesson.alternate.check(harvest.match)

# %% [markdown]
"""
## An idea that does not work

When jobs depend on each other, programmers draw an arrow from each job to the jobs that need its result. This is a [**directed graph**](glossary.md#directed-graph): the jobs are its *nodes*, and the arrows are its *edges*. Then they look for a [**topological order**](glossary.md#topological-order): an order of the jobs in which every arrow points forwards. A spreadsheet uses one to decide which cell to calculate first. ([Lesson 20](20-directed-graphs.ipynb) shows how to find one.)

Here each field can supply each herd. The next cell prints every topological order.
"""

# %%
supplies = nx.DiGraph(product(["Rice A", "Rice B"], ["Hogs A", "Hogs B"]))
for card in supplies:
    supplies.nodes[card]["bipartite"] = int("Hogs" in card)  # draws the fields above the herds

for order in nx.all_topological_sorts(supplies):
    print(*order, sep=", ")
graphs.draw_step(supplies)

# %% [markdown]
"""
**Predict.** How many of these four orders feed both herds?
"""

# %%
lesson.good_orders.answer(0)  # solution

# %% [markdown]
"""
An arrow says "this must come before that". But a herd does not need any particular field, only enough food. And a field may have to wait for a *herd*, to make room in the silo. Which card waits for which depends on the amounts in store at that moment, and the arrows know nothing about amounts.

There is a second problem. When there is not enough for all cards, you must choose which card gets nothing.
"""

# %%
lesson.HUNGRY

# %% [markdown]
"""
**Predict.** It is the last harvest, with 3 food in the silo. Who should eat: `"Turkeys"`, `"Hogs"` or `"both"`?
"""

# %%
lesson.who_eats.answer("Hogs")  # solution

# %% [markdown]
"""
There is a third problem: arrows can form a [**cycle**](glossary.md#cycle). The Donkey below eats food and fetches water, which grows food. A graph with a cycle has no topological order at all. So **a topological order is not enough to plan a harvest**. We need another method.

### Exercise 1: find the best order by hand

It is the last harvest. The tower can hold 3 and the silo 4. **List the six cards in an order that scores 15 points.** Name each by its `(row, column)`. Use pencil and paper, with one column for water and one for food. For the farm at the top of this lesson, such a table looks like this:

| Harvest | Water in both towers | Food in the silo |
|---|--:|--:|
| at the start | 4 | 0 |
| Rice | 2 | 3 |
| Hogs | 2 | 0 |
| Rice | 0 | 3 |
| Hogs | 0 | 0 |
"""

# %%
lesson.TANGLE

# %%
order = [(2, 3), (1, 1), (1, 3), (2, 1), (1, 2), (3, 1)]  # solution
lesson.tangle.check(order)

# %% [markdown]
"""
## Let the computer try them all

### Exercise 2: score an order

To compare orders we must be able to play one. A farm never changes: each of its methods returns a *new* farm. That is useful, since we can try any number of orders on the same one. Skip a card that cannot be paid for when its turn comes.

| Code | Meaning |
|:--|:--|
| `farm.harvestable()` | the cells of the cards that can be paid for now |
| `farm.harvest(cell)` | the farm after that card is harvested |
| `farm.finish_harvest()` | the farm after the remaining cards have turned face down |
| `farm.points()` | its final score |
"""


# %%
def score_order(farm, order):
    """The final score after harvesting in this order."""
    # <solution>
    for cell in order:
        if cell in farm.harvestable():
            farm = farm.harvest(cell)
    return farm.finish_harvest().points()
    # </solution>


lesson.score_order.check(score_order)

# %% [markdown]
"""
How hard was exercise 1? `permutations` gives every order of the six cards, so we can score them all.
"""

# %%
score = lesson.score_order.working
every_order = permutations(lesson.TANGLE.unharvested())
scores = Counter(score(lesson.TANGLE, order) for order in every_order)
for points, orders in sorted(scores.items()):
    print(f"{points:2} points {orders:4} orders  {'#' * round(orders / 5)}")

# %% tags=["solved-only"]
assert (scores.total(), max(scores), scores[15], min(scores)) == (720, 15, 8, 5)
assert [score(lesson.HUNGRY, [cell]) for cell in [(1, 1), (1, 3)]] == [2, 4]
cells = {"Rice A": (1, 1), "Rice B": (1, 5), "Hogs A": (2, 2), "Hogs B": (2, 4)}
sorts = [[cells[name] for name in order] for order in nx.all_topological_sorts(supplies)]
assert [score(lesson.ONE_SILO, order) for order in sorts] == [8] * 4
assert score(lesson.ONE_SILO, [(1, 1), (2, 2), (1, 5), (2, 4)]) > 8

# %% [markdown]
"""
The same farm scores anything from 5 to 15, and only 8 of the 720 orders reach the top.

### Exercise 3: the best order

Try every order, score each with your `score_order`, and return a best one. `max(things, key=f)` gives the thing for which `f(thing)` is largest. The farms in this check have at most one tower, so the order is the only choice to make.
"""


# %%
def best_order(farm):
    """An order of the harvest cards that scores as much as possible."""
    cards = farm.unharvested()
    return max(permutations(cards), key=lambda order: score_order(farm, order))  # solution


lesson.best_order.check(best_order)

# %% [markdown]
"""
This method is exact, but far too slow for a large farm: 12 cards have 479,001,600 orders. But most of that work is repeated. Turkeys and then Rice may leave the same farm as Rice and then Turkeys. What can happen next depends only on the farm, and not on the order that led to it.

So here is a graph that *does* fit the problem. Its nodes are not cards but [**states**](glossary.md#state): whole farms in the middle of a harvest. Each edge harvests one card. We can explore it with a list of states still to look at, and a set of those already seen, so that none is visited twice.
"""

# %%
seen = {lesson.TANGLE}
waiting = [lesson.TANGLE]
while waiting:
    farm = waiting.pop()
    for cell in farm.harvestable():
        after = farm.harvest(cell)
        if after not in seen:
            seen.add(after)
            waiting.append(after)

best = max(farm.finish_harvest().points() for farm in seen)
print(f"{len(seen)} states instead of {factorial(6)} orders, and the best scores {best}.")

# %% tags=["solved-only"]
assert best == 15 and len(seen) < 100 and factorial(12) == 479_001_600

# %% [markdown]
"""
Many orders lead to the same state, but we solve each state only once. This is the idea of [**dynamic programming**](glossary.md#dynamic-programming). `best_harvest()` builds on it, and also chooses the towers. It is what the board's *Finish harvest* button calls.
"""

# %%
lesson.TANGLE.best_harvest()

# %% [markdown]
"""
Without a computer, three simple rules give a good harvest:

- Feed a herd first, if the next field's food would not fit into the silo.
- Water a field before you fetch more water.
- Decide *before* you start which cards will get nothing.

## What is a card worth?

A good harvest makes the most of the farm you have. The larger question is which farm to build. We need one unit for everything. The final sheet gives us one: a coin is 1/3 of a point, and a food is 1/2.
"""

# %%
draw_deck(engines.CARDS)

# %% [markdown]
"""
**Predict.** In the last year you build Ponies, and feed them once with food that you would otherwise have kept. How many points does that gain you in total? Ignore the rounding. You may answer with a fraction, such as `1 / 3`.
"""

# %%
lesson.last_year.answer(2 / 3)  # solution

# %% [markdown]
"""
Built in year 1, the same card is harvested four times. Here is the same sum for each year, and for two other cards.
"""


# %%
def worth(year, printed, price, food_eaten=0, coins_earned=0):
    harvests = 5 - year
    return printed - price / 3 + harvests * (coins_earned / 3 - food_eaten / 2)


cards = {"Ponies": (1, 3, 2, 5), "Hogs": (2, 4, 3, 7), "Villa": (7, 9)}
print("Built in year     1     2     3     4")
for name, numbers in cards.items():
    print(f"{name:13}", *(f"{worth(year, *numbers):5.1f}" for year in (1, 2, 3, 4)))

# %% tags=["solved-only"]
assert abs(worth(4, 1, 3, 2, 5) - 2 / 3) < 1e-9
assert worth(1, 7, 9) == worth(4, 7, 9) == 4
assert all(worth(year, 2, 4, 3, 7) <= 4 + 1e-9 for year in (1, 2, 3, 4))

# %% [markdown]
"""
A herd loses value with every year that you wait. A Villa does not. So if you are going to build both, **the herd comes first**.

But the table also seems to say that no herd ever beats a Villa. Why not build Villas from the start? Let us try it in a small version of the game. You play alone, with three actions a year and a free choice, as often as you like, among the seven cards above, `"tower"`, `"silo"` and `"market"`. Water reaches everywhere, the market sells what food it can, and the harvests are played for you.
"""

# %%
monuments = [
    ["Villa", "market", "market"],
    ["Villa", "market", "market"],
    ["Villa", "market", "market"],
    ["market", "Villa", "Villa"],
]

for year, farm in enumerate(engines.play_plan(monuments), 1):
    print(f"After year {year}: {farm.points():2} points, {farm.coins:2} coins")

# %% [markdown]
"""
Five Villas are all that the money allows. The other seven actions go to the market, just to pay for them.

That is what the table missed. A coin is worth 1/3 of a point only if you are left holding it. Spent on a Villa, it brings 7/9 of a point. And a herd earns its coins every year *without using an action*. Cards that produce what you need to buy more cards are called an [**engine**](glossary.md#engine).

### Exercise 4: build an engine

**Change the plan until it scores at least 45.** You start with 15 coins, 3 water and 1 food, and each later year brings 3 coins, 2 water and 1 food. A tower costs 2 coins and comes with 3 water. The check shows your farm and what limited its score.
"""

# %%
plan = [
    ["Oats", "Oats", "Hogs"],  # student: ["Villa", "market", "market"],
    ["Oats", "Ponies", "tower"],  # student: ["Villa", "market", "market"],
    ["Villa", "Villa", "market"],  # student: ["Villa", "market", "market"],
    ["Villa", "Villa", "market"],  # student: ["market", "Villa", "Villa"],
]
lesson.engine.check(plan)

# %% [markdown]
"""
When you have tried several plans, compare three ways to play. The second never stops building its engine. The third builds the same engine for two years, and then spends what it earns.
"""

# %%
plans = {
    "points only": monuments,
    "engine only": [*lesson.OPENING, ["Oats", "Ponies", "tower"], ["Oats", "Ponies", "Turkeys"]],
    "engine, then points": [*lesson.OPENING, ["Villa", "Villa", "market"], ["Villa", "Villa", "market"]],
}
curves = {name: [farm.points() for farm in engines.play_plan(each)] for name, each in plans.items()}

print("The engine's first two years:", *lesson.OPENING, end="\n\n")
print("Score after year      1   2   3   4")
for name, curve in curves.items():
    print(f"{name:19}", *(f"{points:3}" for points in curve))

# %% tags=["solved-only"]
only_points, only_engine, both = curves.values()
assert only_engine[3] <= only_points[3] and monuments == lesson.MONUMENTS
assert 15 + 3 * 3 + 4 * 2 + 6 * 2 < 6 * 9  # all income, all food sold and six markets do not buy six Villas
assert both[0] < only_points[0] and both[1] < only_points[1]
assert both[3] >= 45 and both[3] > max(only_points[3], only_engine[3]) + 10

# %% [markdown]
"""
The winning plan is *behind* after two years. And an engine alone is no better than no engine: it ends with many coins, which score only 1/3 of a point each. In every game of this kind, you must find the right moment to stop growing and to start buying points.

## Back to the real game

In a real game you cannot order the cards you want, and water does not reach everywhere. Does the pattern still hold? Here is what the heuristic bot builds, year by year, in three games against itself with the full deck.
"""

# %%
GAMES = 3  # 100 games give steadier numbers in about half a minute

built = Counter()
for seed in range(GAMES):
    state, rng = fields_of_green.new_game(players=2, seed=seed), Random(seed)
    while not state.is_over:
        action = bots.heuristic_bot(state.view(state.to_move), rng)
        if action == fields_of_green.Build():
            built[state.card.type, state.year] += 1
        state = state.apply(action)

print("Built in year    1   2   3   4")
for kind in fields_of_green.TYPES:
    print(f"{kind:14}", *(f"{built[kind, year]:3}" for year in (1, 2, 3, 4)))

# %% tags=["solved-only"]
assert built["building", 3] + built["building", 4] > built["building", 1] + built["building", 2]
assert sum(built[kind, 1] - built[kind, 4] for kind in ("field", "livestock")) > 0

# %% [markdown]
"""
Fields and herds come early, and buildings late. That is one bot on our own deck, and its draws were tuned with this idea in mind, so take it as a hint and not as a law. [Lesson 11](11-luck-skill-dominance.ipynb) shows how to put a strategy to a proper test.

**Try.** Play that bot. Before each pick, ask yourself:

1. **Can I pay for it at every harvest?** Add up the water and the food first. A card that turns face down has cost you coins and an action for nothing.
2. **What do I have too little of?** Another herd is useless without food. Another field is useless without water.
3. **How many harvests are left?** Draw fields and livestock early, and buildings late.
4. **What am I leaving?** If you want a tower or the market, any card will do. Discard the one that your opponent wants most.

Afterwards, *Review* shows the turns that cost you most.
"""

# %%
play(fields_of_green, ["human", bots.heuristic_bot])

# %% [markdown]
"""
## Summary

- A **topological order** is not enough for a harvest: stores overflow, some cards get nothing, and supplies can form a cycle.
- Trying every order is exact, but the number of orders grows very fast. Searching **states**, each once, gives the same answer for far less work.
- To compare different things, measure them in one unit. But what a resource is worth depends on what you can still do with it.
- An **engine** is worth most early, and only if you turn its output into points in time.

**Outside games.** A factory with a small store between two machines has the silo's problem, and so do two programs joined by a buffer: the producer must wait for the consumer as well as the other way round. Dynamic programming compares DNA sequences and breaks paragraphs into lines. And when to stop investing and start spending is the question behind every pension plan.

You now know what a good player thinks about. In [lesson 9, Write a bot](09-write-a-bot.ipynb), you teach it to a program.

## Further reading

- Dasgupta, Papadimitriou and Vazirani, *Algorithms*: chapter 6, "Dynamic programming".
"""

# %%
progress(lesson)
