# %% [markdown]
"""
# 1. Sanssouci: the rules

- **Goal:** after this lesson you can
  - play a whole game of Sanssouci, and count its score;
  - write one of its rules as a Python function.
- **Time:** 45 minutes, and 20 more for the game.
- **Before this:** [lesson 0](00-start-here.ipynb), for how to run a cell. One exercise needs `if` and sets in Python.

You are building a palace garden. Nine nobles wait on the **terrace** at the top, and they want to take a walk. On each turn you place one tile, and you may walk one noble down the paths. The lower the noble stops, the more points you score.

**Try.** Run the cell and play one turn. Click a tile in the *display*, to the right of the garden, then the card in your hand, and then the space where a noble should stop. **Can you score 4 points?** Undo lets you try again. When you have it, run the cell under the board to check.
"""

# %%
from gamekit import IllegalAction, bots, sanssouci
from gamekit.course import lesson01 as lesson
from gamekit.course import progress
from gamekit_widgets import play

first = play(lesson.FIRST_TURN)
first

# %% tags=["solved-only"]
for action in ["take orange pavilion with free", "noble 4,3"]:
    first.match.apply(action)
# %%
lesson.first_turn.check(first.match)

# %% [markdown]
"""
That was a whole turn. A game has 18 turns. The rest of this lesson explains the details. Each rule has a number, such as S8, which the board shows when it refuses a click. Try an illegal click sometimes, to read the reason.

## Where a tile goes

Your garden has 6 rows and 9 columns (S1). Each column belongs to one **motif** (a kind of picture), from the labyrinth on the left to the vine on the right. Each row has a colour and a value. All of row 1 is printed on the board, with six more spaces further down, and these count as tiles (S2).

The **display** holds ten tiles that all players share, two beside each of rows 2 to 6 (S6). This is the main idea of the game: **you choose a tile, but not its place.** Its motif fixes the column, and the colour it lay on fixes the row (S8). The pavilion on orange had to go to row 4 of the pavilion column. A tile does not have to touch another tile.

## Which tile you may take

You pay for the tile with one of the two cards in your hand (S7). Your deck has 18 cards, one for each turn (S4):

| Cards | Kind | It takes |
|--:|---|---|
| 8 | two colours | one of the four tiles on those colours |
| 9 | a motif | a tile with that motif |
| 1 | free choice | any tile |

**Predict.** You play the statue card, but there is no statue in the display. How many of its ten tiles can you choose from? Replace the `...` with your guess.
"""

# %%
lesson.statue_card.answer(10)  # solution

# %% [markdown]
"""
**Try.** For practice, this hand has three cards. Click each in turn to see which tiles it could take. Point at a tile to see where it would land.
"""

# %%
play(lesson.CARDS)

# %% [markdown]
"""
So a motif card is strongest when its motif is *missing*. The board marks such a card as **wild**, and [lesson 4](04-sanssouci-strategy.ipynb) calculates how often that happens. After each turn the display is refilled and you draw a card (S13).

## How nobles walk

Each column has its own noble (S3). After laying your tile you may move one of them:

- It walks over tiles, in steps up, down, left or right, as far as it likes. It may pass other nobles. It never crosses an empty space (S10).
- It must **end in its own column, lower than it started**, and not on a gardener, the brown tile with a figure on it (S11).
"""

# %%
lesson.WALK

# %% [markdown]
"""
**Predict.** The pavilion noble, in column 3, stands in row 2. It walks round through column 4 and stops in row 5. How many points does that score?
"""

# %%
lesson.move_score.answer(5)  # solution

# %% [markdown]
"""
**Predict.** The fountain noble, in column 6, is still on the terrace. On how many different spaces could it end its move?
"""

# %%
lesson.fountain_stops.answer(5)  # solution

# %% [markdown]
"""
This is the only way to score during the basic game: **a move scores the number of the row where it ends** (S12).

### Exercise 1: the long way round

You have one turn. Score **6 points**. If you cannot see the paths, switch on *Graph*.
"""

# %%
detour = play(lesson.DETOUR)
detour

# %% tags=["solved-only"]
for action in ["take violet pavilion with violet+turquoise", "noble 6,6"]:
    detour.match.apply(action)
# %%
lesson.detour.check(detour.match)

# %% [markdown]
"""
## Gardeners

Sooner or later you take a tile whose space is already taken. Then you turn it over, and it becomes a **gardener**. It goes on any free space in the *same row or the same column*. Only if both are full may it go anywhere (S9).

A noble may walk over a gardener, but may not stop on it. So a gardener seems to be a weak tile. But it is the only tile whose place you can choose.

### Exercise 2: a gardener as a bridge

Your card allows one tile only, and its space is taken. Score **5 points**.
"""

# %%
bridge = play(lesson.BRIDGE)
bridge

# %% tags=["solved-only"]
for action in ["take white vine with vine", "gardener 2,2", "noble 5,3"]:
    bridge.match.apply(action)

# %%
lesson.bridge.check(bridge.match)

# %% [markdown]
"""
### Exercise 3: write the rule

A good way to test whether you understand a rule is to write it as code. A **cell** is a pair `(row, column)`. You get the cell that a tile is meant for. Return the set of all cells where the tile may be placed, as a motif or as a gardener. If there is only one such cell, return a set with one member: `{cell}`.

The check tries your function on many gardens, and draws a small one if it finds a difference.
"""


# %%
def landing_spaces(garden, cell):
    """The set of cells where a tile that is meant for this cell may be put."""
    row, column = cell
    spaces = {(r, c) for r in range(1, garden.rows + 1) for c in range(1, garden.columns + 1)}
    free = spaces - garden.occupied()
    # <solution>
    if cell in free:
        return {cell}
    in_line = {(r, c) for r, c in free if r == row or c == column}
    return in_line or free
    # </solution>


lesson.landing.check(landing_spaces)

# %% [markdown]
"""
## The end of the game

After everyone's 18th turn, three bonuses are added to the points from moves:

| Bonus | Points | Rule |
|---|---|---|
| a full row | 8, 7, 6, 5 or 4, for rows 2 to 6 | S14 |
| a full column | 5 | S15 |
| each of your two **order cards** | the row in which that column's noble stands | S16 |

Gardeners help to fill a row or a column. Order cards are dealt at the start and kept secret (S5). The most points win, and a tie goes to the player with more gardeners (S17).

### Exercise 4: the last turn

The score at the top right already includes the bonuses as they stand. Raise it by **16 points**.
"""

# %%
last = play(lesson.LAST_TURN)
last

# %% tags=["solved-only"]
for action in ["take grey stairway with free", "noble 6,6"]:
    last.match.apply(action)
# %%
lesson.last_turn.check(last.match)

# %% [markdown]
"""
## The expansion

With the expansion, each player lays an **overlay** on the garden before the first turn. It replaces the spaces that it covers (S18). Some of its spaces pay a bonus or charge a penalty at the moment they are filled. Each says whether it means a motif, a gardener or either (S19).

### Exercise 5: bonus and penalty

The deepest move is not always the best. Score **6 points**.
"""

# %%
expansion = play(lesson.OVERLAY)
expansion

# %% tags=["solved-only"]
for action in ["take grey stairway with grey+orange", "gardener 5,5", "noble 3,5"]:
    expansion.match.apply(action)

# %%
lesson.overlay.check(expansion.match)

# %% [markdown]
"""
## Four rules that people get wrong

Each of these mistakes has appeared in a published review of the game.

1. *Must you move a noble?* No. You may pass. A noble can never go back up, so each move leaves it fewer moves for later.
2. *Does a move score the number of rows travelled?* No. It scores the row where it ends. One step from row 5 to row 6 scores 6.
3. *Does a noble move exactly one row?* No. It may go down any number of rows in one move.
4. *Can you always choose to place a gardener?* No. Only if the tile's own space is taken.

Behind the board is a program that knows the rules. You can ask it such questions yourself. Here we try mistake 4 in the first position of this lesson. Change the second action to `"pass"`, `"noble 4,3"` or `"noble 4,4"` and run the cell again.
"""

# %%
state = lesson.FIRST_TURN.apply("take orange pavilion with free")
try:
    state = state.apply("gardener 4,4")
    print("Allowed. Your score is", state.points(0))
except IllegalAction as refusal:
    print(refusal)

# %% tags=["solved-only"]
rules, deal = sanssouci.Rules(), sanssouci.new_game(2, seed=1)
assert (rules.turns, len(rules.colour_pairs), len(sanssouci.MOTIFS), len(deal.display)) == (18, 8, 9, 10)
assert (rules.row_bonuses[1:], rules.column_bonus) == ((8, 7, 6, 5, 4), 5)
assert (rules.hand_size, rules.order_cards) == (2, 2)
assert all(len(layout.printed) == 6 for layout in rules.layouts)
assert sum(take.card == "statue" for take in lesson.CARDS.legal_actions()) == 10
assert sum(column == 6 for _, column in lesson.WALK.noble_moves()) == 5
assert "pass" in map(str, state.legal_actions())
assert (5, 3) in lesson.WALK.noble_moves()

# %% [markdown]
"""
## A whole game

You know all the rules. You begin by choosing one of the two sides of your garden, and of your overlay. Your opponent is the *greedy* bot, which takes the most points it can see this turn and never thinks about the next. *Hint* asks a coach, and *Review*, after the game, shows which turns cost you most.

For the basic game, change `True` to `False`. To play a friend, write `["human", "human"]`. Up to four can play.
"""

# %%
play(sanssouci, ["human", bots.greedy_bot], rules=sanssouci.Rules(expansion=True))

# %% [markdown]
"""
## Summary

- A turn is: play a card, take a tile, and walk a noble if you want to.
- The tile decides its own place. If that place is taken, it becomes a gardener, and you decide.
- A noble may leave its column on the way, but it ends lower in its own column and scores that row.
- Full rows, full columns and order cards score at the end.

**Outside games.** When you write a rule as a function, you must decide every unclear case: what if the row *and* the column are full? People who turn tax laws or ticket prices into software answer such questions every day. They test their code as the check tested yours, on many generated cases.

How does the board know at once where nine nobles can walk? That is [lesson 2, Gardens are graphs](02-gardens-are-graphs.ipynb). If you want to learn to win first, go to [lesson 4, scoring and strategy](04-sanssouci-strategy.ipynb).

## Further reading

- The page *Sanssouci* in gamekit's manual lists every rule with its number.
"""

# %%
progress(lesson)
