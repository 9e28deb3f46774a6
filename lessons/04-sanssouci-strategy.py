# %% [markdown]
"""
# 4. Sanssouci: scoring and strategy

- **Goal:** after this lesson you can
  - count the final score of a garden;
  - decide when a noble should take a small step, and when it should jump;
  - calculate the probability that a card is wild.
- **Time:** 75 minutes.
- **Before this:** [lesson 1](01-sanssouci-rules.ipynb), and ideally a game or two. Lessons 2 and 3 are not needed.

You have built a fine path down the herb spiral column, and three turns are left.

**Try.** Play them. A noble that walks straight to the end scores 6 points. **Can you score 15?** (The board counts 5 more, for the full column.)
"""

# %%
from collections import Counter
from random import Random

import plotly.graph_objects as go

from gamekit import bots, sanssouci
from gamekit.course import lesson04 as lesson
from gamekit.course import progress
from gamekit_widgets import play

board = play(lesson.LADDER)
board

# %% tags=["solved-only"]
for row, take in [
    (4, "take white labyrinth with white+grey"),
    (5, "take white pavilion with white+orange"),
    (6, "take orange labyrinth with grey+orange"),
]:
    board.match.apply(take)
    board.match.apply(f"noble {row},8")

# %%
lesson.ladder.check(board.match)

# %% [markdown]
"""
The same path was worth 6 points or 15, depending only on how you walked it. We will come back to that. First, to play for points, we must be able to count them.

## Scoring a garden

At the end, a full row scores 10 minus its number (but row 1 scores nothing), a full column scores 5, and each order card scores the row of that column's noble. Here is a finished garden. Its owner holds the orders for the pavilion, column 3, and the rose arch, column 7.
"""

# %%
lesson.FINISHED

# %% [markdown]
"""
**Predict.** How many bonus points does it earn?
"""

# %%
lesson.bonuses.answer(23)  # solution

# %% [markdown]
"""
### Exercise 1: the end bonuses

Now let the computer count. `garden.is_occupied((row, column))` says whether a space is filled, and `garden.noble_row(column)` gives a noble's row, 0 on the terrace. `orders` is a list of column numbers.
"""


# %%
def end_bonus(garden, orders):
    """The points for full rows, full columns and order cards, in a garden of 6 rows and 9 columns."""
    # <solution>
    points = sum(garden.noble_row(column) for column in orders)
    for row in range(2, 7):
        if all(garden.is_occupied((row, column)) for column in range(1, 10)):
            points += 10 - row
    for column in range(1, 10):
        if all(garden.is_occupied((row, column)) for row in range(1, 7)):
            points += 5
    return points
    # </solution>


lesson.end_bonus.check(end_bonus)

# %% [markdown]
"""
Which of these bonuses are important? We can ask a good player. The *heuristic* bot plays ten games against itself here, and we average its score sheets.
"""

# %%
rng, sheets = Random(1), []
for seed in range(10):
    state = sanssouci.new_game(players=2, seed=seed)
    while not state.is_over:
        state = state.apply(bots.heuristic_bot(state.view(state.to_move), rng))
    sheets += state.scores()

totals = sum((Counter(sheet.by_category()) for sheet in sheets), Counter())
for source, points in totals.most_common():
    average = points / len(sheets)
    print(f"{source:>12} {average:5.1f}", "#" * round(average))

# %% tags=["solved-only"]
assert totals["noble moves"] > 2 * (totals.total() - totals["noble moves"])
assert lesson.FINISHED.score(lesson.ORDERS).total == end_bonus(lesson.FINISHED, lesson.ORDERS) == 23
assert len(lesson.FINISHED.occupied()) == 9 + 6 + 18

# %% [markdown]
"""
The bonuses look attractive, but moves bring more than twice as many points as all bonuses together. A full row needs nine tiles and scores at most 8 points. Two normal moves score as much. So the nobles decide the game.

## Step or jump?

Call a space on which a noble could end a move a **stop**. Each stop can be scored once, since nobles never go back up. For the same reason, a noble that **jumps** past a stop loses it for ever. **Stepping** from stop to stop loses none, but each step takes a turn.

### Exercise 2: the most points in a fixed garden

Begin with an easier game, in which no more tiles arrive. `garden.noble_moves()` is the set of all stops, as `(row, column)`. What is the most that the nobles can score in a given number of turns? There may be fewer stops than turns.

For example, suppose that there are stops in rows 1, 4 and 6 of one column, and you have two turns. Going to row 4 and then to row 6 scores 10. Going to row 6 first scores only 6. Think before you type: the answer needs only two lines.
"""


# %%
def most_points(garden, turns):
    """The most points that this many noble moves can score, if the garden stays as it is."""
    # <solution>
    rows = sorted((row for row, column in garden.noble_moves()), reverse=True)
    return sum(rows[:turns])
    # </solution>


lesson.most_points.check(most_points)

# %% [markdown]
"""
Why is no plan better? Each turn scores one stop, so no plan can score more than the sum of the best stops. And we can really get that sum: a noble that visits its stops from the top down never passes one that it still needs. This is a common form of proof: show a limit, and then show a plan that reaches the limit.

In the real game, new stops keep arriving. Let us compare two simple strategies, which we call *habits*, over whole games. One always takes the stop nearest the terrace, so that it never wastes any. The other always takes the deepest.

**Predict.** Which scores more, `"step"` or `"jump"`?
"""

# %%
lesson.better_habit.answer("jump")  # solution


# %%
def step(stops, turns_left):
    return min(stops)  # cells compare by their row first


def jump(stops, turns_left):
    return max(stops)


# The heuristic bot lays the tiles, our function moves the nobles, and both habits get the same 30 deals.
stepping, jumping = lesson.average_score(step), lesson.average_score(jump)
print(f"always step: {stepping:.1f} points\nalways jump: {jumping:.1f} points")

# %% tags=["solved-only"]
assert jumping > stepping + 15

# %% [markdown]
"""
Stepping was best in the first puzzle, but here it loses clearly. The reason is that **you have fewer turns than stops**. Row 1 alone has nine stops, and you have only 18 moves. If you use a turn to score 1 point, you lose whatever else that turn could have scored. This loss is called the [**opportunity cost**](glossary.md#opportunity-cost).

So do not ask whether a stop scores something. Ask whether it scores more than the weakest move that you would otherwise make.

### Exercise 3: do better than always jumping

Write a habit between the two extremes. `stops` is a sorted list of cells and is never empty; `turns_left` includes this turn. Return one of the stops, or `None` to pass. The check asks for an average of **2 points more than jumping** on the same 30 deals, from a habit that does not always jump.
"""


# %%
def my_habit(stops, turns_left):
    """The stop to which a noble should walk now."""
    # <solution>
    deepest = max(stops)
    on_the_way = [(row, column) for row, column in stops if column == deepest[1] and row >= 3]
    return min(on_the_way[-turns_left:], default=deepest)
    # </solution>


lesson.habit.check(my_habit)

# %% [markdown]
"""
## How often is a motif card wild?

Half your cards show a motif. Such a card usually leaves you a tile or two to choose from, but if its motif is missing from the display, you may take any of the ten.

**Predict.** A two-player game has 45 tiles, 5 of each of the 9 motifs. How often does the first display have no fountain? Answer `"one in twenty"`, `"one in ten"`, `"one in four"` or `"one in two"`.
"""

# %%
lesson.wild_guess.answer("one in four")  # solution

# %% [markdown]
r"""
To calculate it, turn the tiles over one at a time. The first is not a fountain in 40 cases out of 45. Then 44 tiles are left, and 39 of them are not fountains. And so on. None of the ten tiles may be a fountain, so we multiply:

$$\frac{40}{45} \times \frac{39}{44} \times \frac{38}{43} \times \dots \times \frac{31}{36}$$

### Exercise 4: the chance of a wild card

Write this for any pile, so that we can ask other questions with it. Return a number from 0 to 1.
"""


# %%
def chance_of_none(copies, tiles, drawn):
    """The chance that none of a motif's copies is among `drawn` tiles from a shuffled pile of `tiles`."""
    # <solution>
    chance = 1
    for n in range(drawn):
        chance *= (tiles - copies - n) / (tiles - n)
    return chance
    # </solution>


lesson.wild.check(chance_of_none)

# %% [markdown]
"""
It is good to check a formula in a second way. Let us deal real games, and count how often a motif is missing.
"""

# %%
chance = lesson.wild.working  # your function, or a stand-in until yours passes

displays = [sanssouci.new_game(players=2, seed=seed).display for seed in range(500)]
missing = sum(9 - len(set(display)) for display in displays) / (9 * len(displays))
print(f"formula: {chance(5, 45, 10):.1%}    500 deals: {missing:.1%}")

# %% [markdown]
"""
They agree, at about 27%. Here is a question from a real game. Your fountain card is wild, but you want to play your other card first. **Will it still be wild next turn?**

In a two-player game, two new tiles appear before then. Tiles are taken openly, so if you count the fountains that have gone, you know how many are still in the pile. The chart shows the chance that neither new tile is a fountain. (Your real chance is a little better, since your opponent may take a fountain away again.)
"""

# %%
chart = go.Figure()
piles = list(range(35, 7, -1))
for copies in (1, 3, 5):
    stays = [chance(copies, pile, 2) for pile in piles]
    chart.add_scatter(x=piles, y=stays, name=f"{copies} still to come", mode="lines")
chart.update_xaxes(title="tiles face down (the game runs from left to right)", autorange="reversed")
chart.update_yaxes(title="still wild next turn", tickformat=".0%", range=[0, 1])
chart.update_layout(height=360, margin={"t": 20}, template="plotly_white")
chart.update_layout(modebar_remove=["sendChartToCloud"])
chart

# %% tags=["solved-only"]
assert round(chance(5, 45, 10), 2) == 0.27
assert abs(missing - chance(5, 45, 10)) < 0.015
assert round(chance(5, 35, 2), 2) == 0.73
assert chance(5, 15, 2) < 0.5

# %% [markdown]
"""
At the start, that chance is 73%. If all five fountains are among the last 15 tiles, it is below 50%, so use the card now. And once all five have been taken, it is a second free choice for the rest of the game.

## Use it in a game

The heuristic bot uses these ideas. Play against it, and press *Review* afterwards to see which of your turns cost the most.
"""

# %%
play(sanssouci, ["human", bots.heuristic_bot])

# %% [markdown]
"""
## Summary

- Most points come from moves. Build so that every turn has a deep stop to walk to, and take bonuses when they lie on the way.
- Step through the deep rows and jump over the upper ones, because a turn has an **opportunity cost**. Near the end, keep only as many stops as you have turns.
- A motif card is wild about one time in four, and counting tiles tells you whether it will last.
- To compare two habits, let them play the same deals. To trust a formula, simulate it.

**Outside games.** An airline that refuses to sell its last seats cheaply is reasoning like your noble: a seat, like a turn, can be used only once. The wild-card formula is the *hypergeometric distribution*, which tells an inspector how likely a sample is to miss every faulty part in a batch.

Next comes the second game, in [lesson 5](05-fields-of-green-rules.ipynb). If you enjoyed exercise 3, you can write a whole bot in [lesson 9](09-write-a-bot.ipynb).

## Further reading

- Grinstead and Snell, *Introduction to Probability*: conditional probability, and the hypergeometric distribution.
"""

# %%
progress(lesson)
