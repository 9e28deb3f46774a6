# %% [markdown]
"""
# 17. Make a game

- **Goal:** after this lesson you can
  - write the rules of a board game so that people and bots can play it;
  - solve a small position with minimax, and play a large one with random playouts;
  - measure the first player's advantage, and what the swap rule does to it.
- **Time:** 100 minutes.
- **Before this:** bots from [lesson 9](09-write-a-bot.ipynb) and intervals from [lesson 10](10-is-it-fair.ipynb); sets, recursion and a first look at classes in Python. Union-find is explained as we go.

You have an idea for a game. How can you find out whether it is good? In this lesson we build one game from the beginning, and measure it. The game is **Hex**, and it has very few rules. Red and Blue take turns to put a stone on an empty cell. Red wins by joining the top and bottom with a chain of stones, Blue by joining left and right.

**Try.** Run the cell. You are Red. **Beat the novice**, a weak bot. You may use Undo.
"""

# %%
from dataclasses import dataclass, field, replace
from random import Random

import gamekit
from gamekit import graphs, kit, lab
from gamekit.course import lesson17 as lesson
from gamekit.course import progress, worked
from gamekit.kit import svg
from gamekit_widgets import play, stepper

board = play(lesson.START, ["human", lesson.novice])
board

# %% tags=["solved-only"]
won, rng = gamekit.Match(lesson.START), Random(1)
while not won.state.is_over:
    view = won.state.view(won.state.to_move)
    won.apply(lesson.novice(view, rng) if view.seat else lesson.quick_bot(view, rng, 500))
board = play(won, ["human", lesson.novice], autosave=False)

# %%
lesson.first_game.check(board.match)

# %% [markdown]
"""
The rules say nothing about draws. Did the inventor forget?

**Predict.** Fill 1,000 boards to the last cell, with 13 red and 12 blue stones at random. On how many has neither player a chain?
"""

# %%
lesson.draws.answer(0)  # solution

# %% [markdown]
"""
## The board is a graph

A cell is `(row, column)`, as in our other games. Each row is pushed half a cell further to the right, so a cell touches six others.
"""

# %%
lesson.around((3, 3))

# %% [markdown]
"""
### Exercise 1: six neighbours

Find the pattern in the picture. Cells at the edge have fewer.
"""


# %%
def neighbours(cell, size):
    """The set of cells that touch this one, on a board of size by size."""
    row, column = cell
    # <solution>
    steps = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]
    around = [(row + down, column + right) for down, right in steps]
    return {(r, c) for r, c in around if 1 <= r <= size and 1 <= c <= size}
    # </solution>


lesson.touching.check(neighbours)

# %% [markdown]
"""
## Who has won?

Has Red won here? Your eye follows the chains. A program needs a method.
"""

# %%
lesson.CHAINS.draw()

# %% [markdown]
"""
We do not need a route. We only need to know which stones are connected. [**Union-find**](glossary.md#union-find) stores exactly that. Every stone starts as a group of its own, and each group is known by one member, its **root**. For each pair that touches, *find* the two roots, and if they differ, make one the parent of the other. That is a *union*.

One trick makes the question simple. Add two nodes that are not on the board, `"top"` and `"bottom"`, which touch every stone in their row. Red has won exactly if those two have the same root.

For example, on a board with two rows, Red has a stone A in the top row and a stone B in the bottom row, and they touch. Call the two extra nodes T and U. Three unions put T and U into one group, so Red has won.
"""

# %%
example = worked.sketch("TA BU AB", "TA/UB")
worked.frames(example, graphs.union_find(example, [("T", "A"), ("B", "U"), ("A", "B")]), only=[1, 2, 3])

# %% [markdown]
"""
**Try.** For each edge, click the root that both ends will have. The smaller group goes under the larger; if they are equal, either root will do. Watch for the moment when top and bottom meet.
"""

# %%
unions = stepper(graphs.union_find, lesson.red_graph(lesson.CHAINS), lesson.JOINS, predict=True)
unions

# %% tags=["solved-only"]
assert not unions.problem and lesson.CHAINS.winner() == 0
assert len(lesson.JOINS) == lesson.red_graph(lesson.CHAINS).number_of_edges()
assert any({"top", "bottom"} <= set(group) for group in unions.steps[-1].groups)

# %% [markdown]
"""
### Exercise 2: is it a win?

`find` and `union` are written. Make the unions, and answer the question. (`lesson.touching.working` is your function once it has passed, and a stand-in until then.)
"""

# %%
touching = lesson.touching.working


def connects(stones, size):
    """Whether a chain of these stones joins the top row to the bottom row."""
    parent = {node: node for node in [*stones, "top", "bottom"]}

    def find(node):
        while parent[node] != node:
            node = parent[node]
        return node

    def union(a, b):
        parent[find(a)] = find(b)

    # <solution> use touching(stone, size), union and find
    for stone in stones:
        for other in touching(stone, size) & stones:
            union(stone, other)
        if stone[0] == 1:
            union(stone, "top")
        if stone[0] == size:
            union(stone, "bottom")
    return find("top") == find("bottom")
    # </solution>


lesson.chain.check(connects)

# %% [markdown]
"""
Blue needs no second function. `lesson.mirrored(stones)` exchanges rows and columns, which turns Blue's task into Red's. Now you can test your prediction.
"""

# %%
joined = lesson.chain.working

rng, outcomes = Random(17), {"Red": 0, "Blue": 0, "both": 0, "neither": 0}
for _ in range(1000):
    red = set(rng.sample(lesson.cells(5), 13))
    blue = set(lesson.cells(5)) - red
    red_won, blue_won = joined(red, 5), joined(lesson.mirrored(blue), 5)
    outcomes[["neither", "Red", "Blue", "both"][red_won + 2 * blue_won]] += 1
outcomes

# %% tags=["solved-only"]
assert outcomes["both"] == outcomes["neither"] == 0

# %% [markdown]
"""
## The rules as code

A game answers three questions about a position: **what may I do**, **what happens then**, and **has somebody won**? `kit.OpenGame` supplies the rest: whose turn it is (`self.mover`, 0 for Red and 1 for Blue), refusing illegal moves, saving, and all that bots and the lab need.

The fields of the class are the position, and their defaults are the empty board. A position never changes. `replace(self, red=...)` makes a new one that differs in that field.

### Exercise 3: the rules of Hex
"""


# %%
@dataclass(frozen=True)
class Hex(kit.OpenGame):
    """Red joins top and bottom, Blue left and right."""

    @dataclass(frozen=True)
    class Rules:
        size: int = 5

    red: frozenset = frozenset()
    blue: frozenset = frozenset()

    def moves(self):
        """A list of the cells that the mover may play."""
        board = lesson.cells(self.rules.size)
        return [cell for cell in board if cell not in self.red | self.blue]  # solution

    def after(self, move):
        """The position with one more stone of the mover's colour."""
        # <solution>
        if self.mover == 0:
            return replace(self, red=self.red | {move})
        return replace(self, blue=self.blue | {move})
        # </solution>

    def winner(self):
        if joined(self.red, self.rules.size):
            return 0
        if joined(lesson.mirrored(self.blue), self.rules.size):
            return 1
        return None


lesson.own_game.check(Hex)

# %% [markdown]
"""
That check compared your Hex with ours. For a game that you invent there is nothing to compare with. But some things must be true of every game. For example, a move must not change the old position. `gamekit.check_game` calls these things *promises*, and tests them in random games.
"""

# %%
Game = Hex if lesson.own_game.passed else lesson.Hex  # ours stands in until yours has passed
gamekit.check_game(Game)

# %% [markdown]
"""
Here is a version that looks just as good, and plays a whole game without an error.
"""


# %%
@dataclass(frozen=True)
class CarelessHex(Game):
    red: set = field(default_factory=set)
    blue: set = field(default_factory=set)

    def after(self, move):
        (self.blue if self.mover else self.red).add(move)
        return self


start = CarelessHex.new_game()
later = start.apply((3, 3))

# %% [markdown]
"""
**Predict.** How many red stones does `start` have now?
"""

# %%
lesson.careless.answer(1)  # solution

# %%
try:
    gamekit.check_game(CarelessHex)
except kit.BrokenPromise as broken:
    print(broken)

# %% tags=["solved-only"]
assert Game is Hex and len(start.red) == 1

# %% [markdown]
"""
## A board to click

Your game can be played already: `play(Game)` would show a button for each move. For a real board, write `scene`. It draws shapes, and wraps each one that can be clicked in a **target** that names its move. The board knows no rule. It hands that name to your game.
"""


# %%
class DrawnHex(Game):
    def scene(self, look):
        size, (red, blue) = self.rules.size, svg.SEAT_COLOURS[:2]

        def centre(row, column):
            return 48 * column + 24 * row, 42 * row + 16

        top_left, top_right = centre(0.3, 0.3), centre(0.3, size + 0.7)
        low_left, low_right = centre(size + 0.7, 0.3), centre(size + 0.7, size + 0.7)
        parts = [
            svg.polyline([top_left, top_right], red, 6),
            svg.polyline([low_left, low_right], red, 6),
            svg.polyline([top_left, low_left], blue, 6),
            svg.polyline([top_right, low_right], blue, 6),
        ]
        for cell in lesson.cells(size):
            colour = red if cell in self.red else blue if cell in self.blue else svg.PANEL
            shape = svg.circle(centre(*cell), 23, colour, stroke=svg.MUTED)
            if look.active and cell in self.legal_actions():
                shape = svg.target(kit.play_target(cell), f"Cell {cell}", shape)
            parts.append(shape)
        picture = svg.document(low_right[0] + 24, low_right[1] + 28, "Hex", *parts)
        return kit.Scene(picture, "Click an empty cell.")


gamekit.check_game(DrawnHex)

# %% [markdown]
"""
**Try.** Play both sides for a few moves; Undo and saving work without any more code. Then change how the board looks. Can you draw a ring round the last stone, `self.history[-1]`?
"""

# %%
play(DrawnHex, ["human", "human"], names=["Red", "Blue"])

# %% [markdown]
"""
## Perfect play

To judge a design you need good players. On a small board we can have perfect ones. [**Minimax**](glossary.md#minimax) gives a position the value +1 if the player to move can force a win, and −1 if not. What is good for my opponent is bad for me. So to get the value of a position, take the value after each move, change its sign, and keep the largest.

### Worked example

Each node is a position, and each arrow is a move. The game is over at C, D and F. There the player to move has just lost, so the value is −1.

| Position | Values after its moves | With the sign changed | Value |
|---|---|---|--:|
| A | C: −1, D: −1 | +1, +1 | +1 |
| E | F: −1 | +1 | +1 |
| B | E: +1 | −1 | −1 |
| S | A: +1, B: −1 | −1, +1 | +1 |

So the player to move at S wins, by moving to B.
"""

# %%
moves = worked.sketch("SA SB AC AD BE EF", "..S../.A.B./C.DEF", directed=True)
values = {"S": "+1", "A": "+1", "B": "-1", "C": "-1", "D": "-1", "E": "+1", "F": "-1"}
graphs.draw_step(moves, graphs.Step(labels=values))


# %%
visited = []


def by_minimax(position):
    visited.append(position)
    if position.is_over:
        return -1  # the opponent has just completed a chain
    return max([-by_minimax(position.apply(move)) for move in position.legal_actions()])


print(f"The value is {by_minimax(lesson.ENDGAME):+}, after looking at {len(visited):,} positions.")
lesson.ENDGAME.draw()

# %% [markdown]
"""
That is a lot of work for seven empty cells. With *n* empty cells there are up to *n*! = *n* × (*n* − 1) × … × 1 ways to continue. But much of the work is not needed. Nothing is better than a win, so once one move wins, the others do not matter. In the worked example, C already shows that A has the value +1, so we can skip D. This is called **pruning**.

### Exercise 4: stop at the first win
"""


# %%
def can_win(position):
    """Whether the seat whose turn it is can force a win."""
    # <solution>
    return any(not can_win(position.apply(move)) for move in position.legal_actions())
    # </solution>


lesson.minimax.check(can_win)

# %% [markdown]
"""
In a game with scores, the same idea is **alpha-beta pruning**: stop looking at my moves as soon as one is so good for me that my opponent, who has a better choice earlier on, would never let me get here. The answer is always that of full minimax.

**Predict.** On the empty 3 by 3 board, how many of Red's nine first moves win against perfect play?
"""

# %%
lesson.openings.answer(5)  # solution

# %%
small = Game.new_game(rules=Game.Rules(size=3))
perfect = {cell: not lesson.minimax.working(small.apply(cell)) for cell in small.legal_actions()}
lesson.show(3, perfect)

# %% tags=["solved-only"]
assert [cell for cell in perfect if perfect[cell]] == [(1, 3), (2, 1), (2, 2), (2, 3), (3, 1)]
assert len(visited) > 5000

# %% [markdown]
"""
Red wins on *every* size of board, and the proof needs no search. Suppose that Blue had a winning strategy. Red could put a stone anywhere, pretend to be the second player, and follow that strategy, mirrored. An extra stone never hurts, so Red would win too. Both cannot win, so Blue has no such strategy; and as there are no draws, Red has one. This is **strategy stealing**. It does not say what the strategy is.

## Good enough play

Even with pruning, 5 by 5 is far beyond this search. The [**Monte Carlo method**](glossary.md#monte-carlo-method) gives an estimate instead. It plays from the position to the end with random moves, many times, and counts the wins. Each such game is a **playout**; lesson 9 called it a rollout.

In Hex that is cheap. A finished chain cannot be undone, and the other colour can then never finish one. So there is no need to look for a winner after each stone: fill the whole board, and look once.

### Exercise 5: random playouts

Shuffle the empty cells, and give them to the two players in turn. Be careful about who gets the first. If the shuffled cells are `[a, b, c]` and Blue is to move, then Red gets only `b`.
"""


# %%
def red_share(position, playouts, rng):
    """The share of this many random games from here that Red wins."""
    empty, size = lesson.empty_cells(position), position.rules.size
    # <solution> use rng.shuffle(empty), position.mover, position.red and joined
    wins = 0
    for _ in range(playouts):
        rng.shuffle(empty)
        reds = empty[position.mover :: 2]
        wins += joined(position.red | set(reds), size)
    return wins / playouts
    # </solution>


lesson.playouts.check(red_share)

# %% [markdown]
"""
A bot tries each move, and keeps the one whose playouts go best. Nobody has told it about the centre, or about blocking.

**Try.** This time you are Blue. Can you still win?
"""


# %%
def monte_carlo(view, rng):
    def chance(move):
        share = lesson.playouts.working(view.apply(move), 100, rng)
        return share if view.seat == 0 else 1 - share

    return max(view.legal_actions(), key=chance)


play(DrawnHex, [monte_carlo, "human"])

# %% [markdown]
"""
## Is it fair?

In theory Red wins. But players are not perfect, so does it matter in practice? Ask the lab. To keep the wait short we use 4 by 4, and `lesson.quick_bot`: the same search, but each playout counts for every cell that the mover got in it.

Red opens on each cell in turn, and the bot plays on for both sides. Turning the board by 180 degrees changes nothing, so half the cells are enough.
"""

# %%
FOUR = Game.Rules(size=4)


def opens_on(cell):
    return lambda view, rng: lesson.quick_bot(view, rng) if view.red or view.blue else cell


rates = {}
for row, column in lesson.cells(4)[:8]:
    games = lab.self_play(Game, opens_on((row, column)), rules=FOUR, games=50, seed=1, progress=False)
    rates[row, column] = rates[5 - row, 5 - column] = sum(game.wins[0] for game in games) / len(games)

lesson.show(4, rates)

# %% tags=["solved-only"]
assert {cell for cell in rates if rates[cell] > 0.85} == {(1, 4), (2, 3), (3, 2), (4, 1)}

# %% [markdown]
"""
Each number is Red's share of 50 games, so its 95% interval reaches up to 14 percentage points in each direction. Still, the result is clear: if Red opens on the short diagonal, Red nearly always wins. That is a weakness of the design.

Hex players use the [**swap rule**](glossary.md#swap-rule) against this. After the first stone, Blue may take that stone instead of moving. The stone turns blue, and is mirrored. The rule needs only a few lines. We make it a setting, so that the lab can compare games with and without it.
"""


# %%
class SwapHex(Game):
    @dataclass(frozen=True)
    class Rules:
        size: int = 4
        swap: bool = False

    def moves(self):
        may_swap = self.rules.swap and self.turns == (1, 0)  # Red has moved once, and Blue not yet
        return [*super().moves(), "swap"] if may_swap else super().moves()

    def after(self, move):
        if move == "swap":
            return replace(self, red=frozenset(), blue=lesson.mirrored(self.red))
        return super().after(move)


def knows_the_table(choose_opening):
    """A bot that opens as this function says, and swaps any stone that wins more often than not."""

    def bot(view, rng):
        if view.turns == (0, 0):
            return choose_opening(rates)
        if "swap" in view.legal_actions() and rates[min(view.red)] > 0.5:
            return "swap"
        return lesson.quick_bot(view, rng)

    return bot


def strongest(rates):
    return max(rates, key=rates.get)


# %% [markdown]
"""
**Predict.** Red still opens on the strongest cell. With the swap rule, does Red win `"above"`, `"about"` or `"below"` half of the games?
"""

# %%
lesson.swapped.answer("below")  # solution

# %%
without, with_swap = SwapHex.Rules(), SwapHex.Rules(swap=True)
naive = lab.compare_rules(
    SwapHex, without, with_swap, knows_the_table(strongest), measures="first seat wins", games=60, seed=2
)
naive

# %% [markdown]
"""
A careless study would stop here, and report that the swap rule ruins the game. But **players change how they play when a rule changes**, and our Red did not.

### Exercise 6: cut the cake

`rates` maps each opening to how often its owner wins. Blue knows it too, and will swap whenever that is better for Blue. Which opening is best for Red now?
"""


# %%
def best_opening(rates):
    """The cell on which Red should open, if Blue may swap."""
    return max(rates, key=lambda cell: min(rates[cell], 1 - rates[cell]))  # solution


lesson.opening.check(best_opening)

# %% [markdown]
"""
We chose that cell because its 50 games came out close to even, and some of that was luck. So measure it on fresh games.
"""

# %%
adapted = knows_the_table(lesson.opening.working)
seats = lab.seat_advantage(lab.self_play(SwapHex, adapted, rules=with_swap, games=150, seed=3))
seats

# %% tags=["solved-only"]
assert naive.table.loc["first seat wins", "before"] > 0.9 > 0.1 > naive.table.loc["first seat wins", "after"]
assert 0.25 < seats.table["win_rate"].iloc[0] < 0.4 and seats.significant

# %% [markdown]
"""
**The game is still not fair.** Red now wins only about one game in three, and the interval does not include 50%.

| Rules and players | Red wins | The advantage belongs to |
|---|---|---|
| no swap rule | more than 9 games in 10 | Red, very strongly |
| swap rule, Red opens as before | less than 1 game in 10 | Blue, very strongly |
| swap rule, Red opens carefully | about 1 game in 3 | Blue, less strongly |

We could have predicted this. Suppose that an opening wins a share $p$ of games. Blue chooses the better side, so Red gets the smaller of $p$ and $1 - p$. That is never more than a half. Between perfect players, $p$ is always 0 or 1, and Blue always wins.

So the swap rule gives the advantage to Blue. It makes the advantage *small* only if some opening has $p$ close to a half for these players. Our small board has only eight different openings, and the one that we chose is not that close. A larger board has many more to choose from.

## Summary

- A game is three functions on positions that never change: **moves, after, winner**. `check_game` finds mistakes that you would not notice by playing.
- **Union-find** answers "are these connected?", and two extra nodes turn a whole side into one.
- **Minimax** is exact, and **pruning** skips what cannot change its answer. Where that is still too slow, **random playouts** play well with no knowledge at all.
- Measure a rule with players who have **adapted** to it. The **swap rule** made the advantage smaller and gave it to Blue. It did not remove it.

**Outside games.** Whether scattered cells join one side to the other is *percolation*, the model of water moving through rock. "One cuts, the other chooses" divides inheritances, and some contracts between business partners use it: one names a price, and the other decides whether to buy or to sell.

**Your turn.** Change `winner` so that a chain *loses*, or forbid the centre as a first move, or begin again with a game of your own. Run `check_game`, and let `SearchBot()` from `gamekit.bots`, which plays any game, tell you whether the first seat has an advantage. Saved as `my_game.py`, it also works on the command line: `gamekit simulate my_game.py`. In [lesson 18](18-your-own-card-or-dice-game.ipynb) you add cards and dice.

## Further reading

- Hayward and Toft, *Hex: The Full Story*.
- Russell and Norvig, *Artificial Intelligence: A Modern Approach*: minimax and alpha-beta pruning.
"""

# %%
progress(lesson)
