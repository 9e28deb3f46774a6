# %% [markdown]
"""
# 17. Make a game

- **Goal:** turn a page of rules into a game that you can click, that bots can play, and whose fairness you can measure.
- **Time:** 100 minutes.
- **Before this:** bots from [lesson 9](09-write-a-bot.ipynb) and intervals from [lesson 10](10-is-it-fair.ipynb); sets, recursion and a first look at classes in Python. Union-find is explained as we go.

You have an idea for a game. How soon can you know whether it is any good? We will take one from nothing to a measured answer. It is **Hex**, and these are all its rules: Red and Blue take turns to put a stone on an empty cell. Red wins by joining the top and bottom with a chain of stones, Blue by joining left and right.

**Try.** Run the cell. You are Red. **Beat the novice**; Undo is allowed.
"""

# %%
from dataclasses import dataclass, field, replace
from random import Random

import gamekit
from gamekit import graphs, kit, lab
from gamekit.course import lesson17 as lesson
from gamekit.course import progress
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

Read the pattern off the picture. Cells at the edge have fewer.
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
We need no route, only to know which stones hang together. **Union-find** keeps just that. Every stone starts as a group of its own, and each group is known by one member, its **root**. For each pair that touches, *find* the two roots, and if they differ hang one under the other: that is a *union*.

One trick makes the question simple. Add two nodes that are not on the board, `"top"` and `"bottom"`, which touch every stone in their row. Red has won exactly if those two have the same root.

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

A game answers three questions about a position: **what may I do**, **what happens then**, and **has somebody won**? `kit.OpenGame` supplies the rest for any game without secrets or chance: whose turn it is (`self.mover`, 0 for Red and 1 for Blue), refusing illegal moves, saving, and all that bots and the lab need.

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
That check compared your Hex with ours. For a game that you invent there is nothing to compare with. But every game must keep some promises, and `gamekit.check_game` tries them all on random games.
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
**Try.** Play both sides for a few moves; Undo and saving have come for free. Then make the board your own. Can you ring the last stone, `self.history[-1]`?
"""

# %%
play(DrawnHex, ["human", "human"], names=["Red", "Blue"])

# %% [markdown]
"""
## Perfect play

To judge a design you need good players. On a small board we can have perfect ones. **Minimax** gives a position the value +1 if the mover can force a win, and −1 if not. What is good for my opponent is bad for me, so the value of a position is the best of *minus* the values that its moves lead to.
"""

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
All that for seven empty cells! With *n* of them there are up to *n*! ways to go on. But much of the work is wasted: nothing is better than a win, so once one move wins, the others do not matter. Skipping them is called **pruning**.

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

Even with pruning, 5 by 5 is far beyond this search. **Monte Carlo search** gives up certainty: judge a position by playing it out at random, many times.

In Hex that is cheap. A finished chain cannot be undone, and the other colour can then never finish one. So there is no need to look for a winner after each stone: fill the whole board, and look once.

### Exercise 5: random playouts

Take care who gets the first of the empty cells.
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

Red opens on each cell in turn, and the bot plays on for both sides. Giving the board half a turn changes nothing, so half the cells are enough.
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
Each number is Red's share of 50 games, so its 95% interval reaches as far as 14 points either way. Even so the verdict is plain: whoever knows the short diagonal wins nearly always. That is a flaw in the design.

Hex players repair it with the **swap rule**. After the first stone, Blue may take it over instead of moving: it turns blue, and is mirrored. The rule takes a few lines, behind a switch so that the lab can compare.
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
A careless study would stop here, and report that the swap rule ruins the game. But **a new rule calls for new play**, and we measured it with a bot that had not adapted.

### Exercise 6: cut the cake

`rates` maps each opening to how often its owner wins. Blue knows it too, and will swap whenever that pays. Which opening is best for Red now?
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
fair = lab.seat_advantage(lab.self_play(SwapHex, adapted, rules=with_swap, games=150, seed=3))
fair

# %% tags=["solved-only"]
assert naive.table.loc["first seat wins", "before"] > 0.9 > 0.1 > naive.table.loc["first seat wins", "after"]
assert 0.25 < fair.table["win_rate"].iloc[0] < 0.55

# %% [markdown]
"""
From nearly certain to about two to one. It is not even, and we could not expect that: Blue picks the better side, so between perfect players the swap rule makes *Blue* the winner. It works because, among the openings, there is one that the players at the table cannot call. A larger board has more to choose from.

## What you have learned

- A game is three functions on positions that never change: **moves, after, winner**. `check_game` finds the slips that playing does not.
- **Union-find** answers "are these connected?", and two extra nodes turn a whole side into one.
- **Minimax** is exact, and **pruning** skips what cannot change its answer. Where that is still too slow, **random playouts** play well with no knowledge at all.
- Measure a rule with players who have **adapted** to it.

**Outside games.** Whether scattered cells join one side to the other is *percolation*, the model of water seeping through rock. "One cuts, the other chooses" divides inheritances, and some contracts between business partners use it: one names a price, and the other decides whether to buy or to sell.

**Your turn.** Change `winner` so that a chain *loses*, or forbid the centre as a first move, or begin again with a game of your own. Run `check_game`, and let `SearchBot()` from `gamekit.bots`, which plays any game, tell you whether the first seat has an edge. Saved as `my_game.py`, it also works on the command line: `gamekit simulate my_game.py`. The manual's page *Your own rule, your own game* has the rest of the kit.
"""

# %%
progress(lesson)
