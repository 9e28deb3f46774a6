# %% [markdown]
"""
# 21. Project: a bot built from graph algorithms

- **Goal:** after this project you can
  - recognise a shortest path, a matching and a search of a DAG inside a real problem;
  - combine your own algorithms into a bot that plays Sanssouci well;
  - measure what each part adds.
- **Time:** 3 to 4 hours. Each milestone is checked by itself, so you can stop after any of them.
- **Before this:** lessons [1](01-sanssouci-rules.ipynb), [3](03-the-cheapest-path.ipynb), [16](16-matching.ipynb) and [20](20-directed-graphs.ipynb). You do not need the lessons on bots.

The *greedy* bot takes the most points that it can get in this turn. It never builds a path for later. Your bot will do better, because it can estimate what a garden will score in the future.

| Milestone | Question | Method |
|--:|---|---|
| 1 | How many tiles does each space need? | shortest paths |
| 2 | Where could the nobles still stop? | the rules |
| 3 | Which of these stops fit into the remaining turns? | matching |
| 4 | What is the best way to play this turn? | depth-first search of a DAG |
| 5 | Does it win? | all four together |

This time you get less help: you choose how to write each function. Milestones 1 to 4 do not need each other's code. Milestone 5 needs all four.

**Try.** Play a few turns against the greedy bot. Which chances does it miss?
"""

# %%
from collections import deque
from functools import lru_cache

from gamekit import bots, graphs, sanssouci
from gamekit.course import lesson21 as lesson
from gamekit.course import progress, worked
from gamekit.sanssouci import analysis
from gamekit_widgets import play

play(sanssouci, ["human", bots.greedy_bot], seed=21)

# %% [markdown]
"""
## Milestone 1: the cost of every space

The **cost** of a space is the smallest number of new tiles that join it to row 1. If the space itself is empty, its own tile counts too.

### Worked example

Row 1 and the tile at (2, 1) are joined already, so they cost 0. The empty space (2, 3) costs 1. The tile at (3, 3) also costs 1, because it needs only the tile at (2, 3). The empty space (4, 3) costs 2.
"""

# %%
analysis.heat_map(lesson.SMALL)

# %% [markdown]
"""
Write this without networkx, because your bot will call it thousands of times. `tiles` is the set of cells that have a tile. Row 1 is always full. The check also counts your steps on a very large garden.
"""


# %%
def space_costs(tiles, rows, columns):
    """A dict from every cell to the fewest new tiles that join it to row 1."""
    # <solution>
    cost = {(1, 1): 0}
    queue = deque(cost)
    while queue:
        row, column = here = queue.popleft()
        for there in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]:
            if there in cost or not (1 <= there[0] <= rows and 1 <= there[1] <= columns):
                continue
            if there in tiles:
                cost[there] = cost[here]
                queue.appendleft(there)
            else:
                cost[there] = cost[here] + 1
                queue.append(there)
    return cost
    # </solution>


lesson.costs.check(space_costs)

# %% [markdown]
"""
## Milestone 2: the future stops

A **future stop** is a tile on which a noble could still end a move, now or when a path reaches it. It must be lower than the noble of its column, and it must not be a gardener. It scores the number of its row. We do not count empty spaces, because each of them needs one particular tile, which you may never get.

In the small garden above, the noble of column 1 stands in row 2, and has no tile below it. The other nobles are on the terrace. So the future stops are (1, 2) and (1, 3), each with 1 point for 0 tiles, and (3, 3), with 3 points for 1 tile.

Return one pair `(points, cost)` for each future stop, in any order. `costs` is the dict from milestone 1. `garden.noble_row(column)` is 0 for a noble on the terrace, and `garden.kind(cell)` is `"G"` for a gardener, and `"."` for an empty space.
"""


# %%
def future_stops(garden, costs):
    """A list with (points, cost) for each tile on which a noble could still stop."""
    # <solution>
    return [
        (row, cost)
        for (row, column), cost in costs.items()
        if row > garden.noble_row(column) and garden.kind((row, column)) not in "G."
    ]
    # </solution>


lesson.stops.check(future_stops)

# %% [markdown]
"""
## Milestone 3: stops and turns

We cannot just add up all future stops. Each turn scores only one stop, and each turn places only one tile. So a stop that needs 3 tiles cannot be scored before turn 3.

Make a [**bipartite graph**](glossary.md#bipartite-graph) with the stops on one side and the remaining turns 1, 2, 3, … on the other. A stop with the cost $k$ has an edge to turn $k$ and to every later turn. A stop with the cost 0 has an edge to every turn. A **schedule** is a [**matching**](glossary.md#matching) in this graph. We want the schedule with the highest total value.

(This is a simplified model. It ignores that different stops need different tiles, and that a noble cannot go back up. It only has to be good enough to compare gardens.)

### Worked example

Two turns are left, and there are four stops.

| Stop | Value | Cost | Possible turns | Decision |
|---|--:|--:|---|---|
| A | 6 | 2 | 2 | take it, in turn 2 |
| B | 5 | 2 | 2 | skip it: turn 2 is taken, and A cannot move |
| C | 3 | 0 | 1, 2 | take it, in turn 1 |
| D | 2 | 1 | 1, 2 | skip it: no turn is free |

The best total is 6 + 3 = 9.
"""

# %%
example = worked.sketch("A2 B2 C1 C2 D1 D2", "DCAB/.12.")
graphs.draw_step(example, graphs.Step(edges=[("A", "2"), ("C", "1")], container="Matching"))

# %% [markdown]
"""
The table follows a greedy method, like Kruskal's algorithm. Go through the stops from the highest value to the lowest. Take a stop if an [**augmenting path**](glossary.md#augmenting-path) gives it a turn. This is correct whenever the values belong to the nodes of one side, because an augmenting path never removes a stop that was taken earlier; the further reading has the full proof.

Our graph has a special shape. If you choose each stop's turn well, no stop ever has to move. Which free turn should a stop take, so that it leaves the most useful turns for the others?

`stops` is a list of pairs `(value, cost)`. No value is negative, and a value need not be a whole number. `turns` may be 0. Trying all schedules is too slow.
"""


# %%
def best_schedule(stops, turns):
    """The highest total value of stops that can each get a turn of their own."""
    # <solution>
    free = list(range(1, turns + 1))
    total = 0
    for value, cost in sorted(stops, reverse=True):
        for turn in free:
            if turn >= cost:  # the earliest possible turn: later turns suit more stops
                free.remove(turn)
                total += value
                break
    return total
    # </solution>


lesson.schedule.check(best_schedule)

# %% [markdown]
"""
## Milestone 4: the best turn

A turn consists of several actions: take a tile, perhaps place a gardener, and move a noble or pass. A [**state**](glossary.md#state) is the whole game at one moment. The states of one turn are the nodes of a [**directed acyclic graph**](glossary.md#directed-acyclic-graph), and the actions are its edges. We want the path to the best final state.

| Code | Meaning |
|---|---|
| `state.legal_actions()` | the edges out of this state |
| `state.apply(action)` | the state at the end of that edge. The old state does not change |
| `state.to_move != seat` | true when the turn of this player is over |
| `value(state, seat)` | a number that says how good a final state is for this player |

### Worked example

The turn starts at S. The final states C, D and E have the values 3, 7 and 5. Depth-first search gives each state its result when that state finishes.

| State | Best value | Path from there |
|---|--:|---|
| C, D, E | 3, 7, 5 | empty |
| A | 7 | to D |
| B | 5 | to E |
| S | 7 | to A, and then to D |
"""

# %%
example = worked.sketch("SA SB AC AD BE", "..S./.A.B/C.DE", directed=True)
values = {"S": "7", "A": "7", "B": "5", "C": "3", "D": "7", "E": "5"}
graphs.draw_step(example, graphs.Step(labels=values, path="SAD"))

# %% [markdown]
"""
Return both the best value and the list of actions that leads to it. Values can be negative. If several paths are equally good, return any of them.
"""


# %%
def best_turn(state, seat, value):
    """The highest value at the end of this seat's turn, and a list of the actions that lead there."""
    # <solution>
    if state.to_move != seat:
        return value(state, seat), []
    options = []
    for action in state.legal_actions():
        worth, rest = best_turn(state.apply(action), seat, value)
        options.append((worth, [action, *rest]))
    return max(options, key=lambda option: option[0])
    # </solution>


lesson.turn.check(best_turn)

# %% [markdown]
"""
## Milestone 5: win

A [**bot**](glossary.md#bot) is a function that gets a [**view**](glossary.md#view), which is what one player can see, and returns an action. The bot below guesses the hidden cards with `view.sample(rng)`. Then it uses your `best_turn`, and plays the first action of the path.

You write `promise`: an estimate of the points that the garden will still score. Use your first three milestones. `costs_of(tiles, 6, 9)` is your `space_costs` with a memory, so that it does not repeat a search for the same tiles.

Three questions are left for you:

- **How much does a stop add?** Without it, you could usually still score a point in row 1.
- **How much is a stop worth that still needs tiles?** You may never get those tiles. So its value should fall with its cost.
- **How much is a future point worth?** If it is worth as much as a point now, the bot has no reason to move a noble.

The check plays 16 games against the greedy bot: eight deals, each from both seats. Your bot must lead by **at least 8 points on average**. Change one number at a time, and write down each result.
"""

# %%
costs_of = lru_cache(maxsize=1000)(space_costs)


def promise(garden, turns):
    """An estimate of the points that this garden will score in so many more turns."""
    # <solution>
    stops = future_stops(garden, costs_of(garden.occupied(), 6, 9))
    likely = [((points - 1) * 0.6**cost, cost) for points, cost in stops]
    return 0.8 * best_schedule(likely, turns)
    # </solution>


def outlook(state, seat):
    turns_left = state.rules.turns - state.turns_done(seat)
    return state.points(seat) + promise(state.gardens[seat], turns_left)


def my_bot(view, rng):
    _, actions = best_turn(view.sample(rng), view.seat, outlook)
    return actions[0]


lesson.match.check(my_bot)

# %% [markdown]
"""
**Try.** Play against your own bot. Can you see what it is planning?
"""

# %%
play(sanssouci, ["human", my_bot if lesson.match.passed else bots.greedy_bot])

# %% [markdown]
"""
You chose your numbers on the same eight deals on which the check measures them. So the check's result is probably a little too good. The next cell plays new deals, and also meets the library's stronger bot.
"""

# %%
RUN_LARGE = False  # set to True: a minute or two
if RUN_LARGE and lesson.match.passed:
    for rival in [bots.greedy_bot, bots.heuristic_bot]:
        lead = lesson.average_lead(my_bot, rival, deals=range(100, 150))
        print(f"Average lead over {rival.__name__} in 100 games: {lead:+.1f}")

# %% [markdown]
"""
## Going further

These tasks are not marked automatically. For each, report the lead on new deals before and after your change.

1. **Remove one part.** Count only the stops with the cost 0. Or replace the schedule with a plain sum. How many points does each algorithm add?
2. **Use real prices.** Some motifs are rare. Give each empty space a weight, as in lesson 14, and use Dijkstra's algorithm.
3. **Use your order cards.** `state.seats[seat].orders` holds their columns. A stop in such a column is worth more.
4. **Enter a tournament.** Your teacher can run `gamekit tournament` on this notebook, which finds `my_bot`.

## Summary

- One real problem contained three graphs: the spaces of the garden, stops and turns, and the states of a turn.
- An exact algorithm on a simplified model can give a useful estimate.
- Test each part by itself. Then measure the whole, on cases that you did not use for tuning.

**Outside games.** A delivery company plans in the same way. Shortest paths give the travel times, a matching gives jobs to drivers, and a search compares the plans.

## Further reading

- Lawler, *Combinatorial Optimization: Networks and Matroids*: matroids and the greedy algorithm. The sets of stops that can all get a turn form a *transversal matroid*.
- Russell and Norvig, *Artificial Intelligence: A Modern Approach*: evaluation functions for games.
"""

# %%
progress(lesson)
