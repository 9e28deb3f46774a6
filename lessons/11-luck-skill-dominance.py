# %% [markdown]
"""
# 11. Luck, skill and dominant strategies

- **Goal:** after this lesson you can
  - measure how much a game rewards good play;
  - find the dominated strategies in a table of results;
  - test whether an option matters, by forbidding it to one player.
- **Time:** 75 minutes.
- **Before this:** bots from [lesson 9](09-write-a-bot.ipynb), and intervals from [lesson 10](10-is-it-fair.ipynb).

Your opponent in this short game of Sanssouci is a good player with a bad habit: half of the time it does not think, and moves at random. **Play it; the game has only ten turns.** Then make `mistakes` smaller or larger, and run the cell again. At which value is it as strong as you?
"""

# %%
from IPython.display import display

from gamekit import bots, lab, sanssouci
from gamekit.course import lesson11 as lesson
from gamekit.course import progress
from gamekit_widgets import play

expert = bots.heuristic_bot
opponent = lab.careless(expert, mistakes=0.5)
short = sanssouci.Rules(colour_pairs=())  # fewer cards, so fewer turns
play(sanssouci, ["human", opponent], rules=short, names=["Player", "Careless"])

# %% [markdown]
"""
Did you win because you played better, or because you had luck with the tiles? One game cannot tell you. With people, even many games are hard to interpret, because nobody knows how good the players really are. With bots we know, because we can make a bot worse by an exact amount.

### Exercise 1: a careless player

`careless` takes a bot and returns a new bot. Fill in the inner function. With the chance `mistakes` it picks any of `view.legal_actions()` at random, and otherwise it asks `bot`. Use only `rng` for random choices: `rng.random()` is a number from 0 to 1, and `rng.choice(things)` picks one thing.
"""


# %%
def careless(bot, mistakes):
    """A bot like this one, which makes a share of its decisions at random."""

    def careless_bot(view, rng):
        """One decision: sometimes at random, and otherwise as the bot would make it."""
        # <solution>
        if rng.random() < mistakes:
            return rng.choice(view.legal_actions())
        return bot(view, rng)
        # </solution>

    return careless_bot


lesson.careless.check(careless)

# %% [markdown]
"""
## What do mistakes cost?

**Predict.** In Snakes and Ladders you roll the die and move that far. A careful player meets one who makes *every* decision at random, and they take turns to start. What share of the games does the careful player win?
"""

# %%
lesson.snakes.answer("50%")  # solution

# %% [markdown]
"""
That gives us a way to measure **skill**: it is what mistakes cost. In Snakes and Ladders they cost nothing. In chess, a single random move can lose the game. Where does Sanssouci lie?
"""

# %%
luck = lab.luck_and_skill(sanssouci, expert, mistakes=[0.1, 0.5], games=30, seed=1)
luck.figure

# %% tags=["solved-only"]
assert luck.table["low"][0.5] > 0.5
assert luck.table["skill"][0.1] < 0.5 < luck.table["skill"][0.5]
assert short.turns == 10

# %% [markdown]
"""
The left chart is the careful bot's win rate. It beats a very careless rival nearly always, but a slightly careless one still wins a fair number of games.

The right chart asks what makes the gap between the two scores. Each deal was played twice, with the seats swapped. The part of the gap that follows the better bot from seat to seat is skill. The part that stays with the seat, whoever sits there, is the luck of the deal. The rest is luck during play.

Notice that the two bars are different. "This game is 70% skill" means nothing unless you say who is playing. Between unequal players, skill decides. Between equals, luck decides, in any game, because nothing else is left.

## The skill ladder

So a better question is how many *levels* of player a game can tell apart. Call one player clearly better than another if they win at least 70% of their games. Put the worst player on the lowest **rung** (step) of a ladder, someone clearly better on the next rung, someone clearly better than *that* on the next, and so on.

Snakes and Ladders has one rung. Tic-tac-toe has very few, because everyone soon learns never to lose. Chess and Go have very many. The length of this [**skill ladder**](glossary.md#skill-ladder) is one meaning of a game's **depth**.

### Exercise 2: count the rungs

`players` is a list of names, weakest first, and `rates[a, b]` is how often `a` beats `b`, from 0 to 1. The weakest has the bottom rung already. Go through the others in order, and give one a new rung if it beats the top rung so far at least 70% of the time.

For example, take the players A, B and C. B beats A in 60% of games, so B gets no rung, and the top rung is still A. So we compare C with A, not with B. If C beats A in 75% of games, the ladder is A, C.
"""


# %%
def rungs(players, rates):
    """The players who get a rung, from the bottom up."""
    ladder = [players[0]]
    # <solution>
    for player in players[1:]:
        if rates[player, ladder[-1]] >= 0.7:
            ladder.append(player)
    # </solution>
    return ladder


lesson.rungs.check(rungs)

# %% [markdown]
"""
**Try.** Here are four players, from one who always moves at random to one who never does. Guess how many of them get a rung, then run the cell.
"""

# %%
shares = [1, 0.6, 0.3, 0]
players = {f"{share:.0%} random": lab.careless(expert, share) for share in shares}
league = lab.round_robin(sanssouci, players, games=16, seed=1)

ladder = lesson.rungs.working(list(players), dict(league.details["win_rate"]))
print(len(ladder), "rungs:", " < ".join(ladder))
league.figure

# %% tags=["solved-only"]
assert len(ladder) >= 3

# %% [markdown]
"""
Sixteen games for each pair give only a rough result, so another seed may give another number of rungs. (The two games of a deal share their luck, so the lab's intervals can be wider than lesson 10's rule says.) And we have only seen the part of the ladder that our players stand on. The real one goes on above the best bot that we have. The larger experiment tests that part: does a bot that searches for longer, with a larger "budget", keep getting better? Watch its lead in points, which shows small gains sooner than a win rate does.
"""

# %%
RUN_LARGE = False  # set to True: four or five minutes
if RUN_LARGE:
    display(lab.strength_by_budget(sanssouci, [10, 40, 160], expert, games=20, seed=1))

# %% [markdown]
"""
A longer ladder is not always a better game. Luck shortens it, and luck is also why a child can sometimes beat a parent. The designer must decide how much luck the game should have.

## False choices

A game loses depth if one of its options is never worth choosing. Children in Germany and France play rock, paper, scissors with a fourth sign, the *well* (a deep hole for water). Rock and scissors fall into the well, and paper covers it. The table shows what you get: 1 for a win, −1 for a loss.

| You show | against rock | against paper | against scissors | against well |
|---|--:|--:|--:|--:|
| **rock** | 0 | −1 | 1 | −1 |
| **paper** | 1 | 0 | −1 | 1 |
| **scissors** | −1 | 1 | 0 | −1 |
| **well** | 1 | −1 | 1 | 0 |

**Predict.** There is one sign that a clever player never needs. Which?
"""

# %%
lesson.useless.answer("rock")  # solution

# %% [markdown]
"""
A strategy is [**dominated**](glossary.md#dominated) if some other one is never worse and sometimes better, whatever the opponent does. Compare the rows of rock and well, column by column: 0 and 1, −1 and −1, 1 and 1, −1 and 0. The well is never worse, and twice better. If you remove the rock, what remains is the old game with a new name for one sign. The extra rule added nothing.

A **dominant** strategy is even worse for a game. It dominates all the others. Once the players have found it, they have nothing left to decide.

### Exercise 3: dominated strategies

`table` is a dict from each strategy to its row of results, such as `{"rock": [0, -1, 1, -1], ...}`. `zip(a, b)` walks through two rows side by side.
"""


# %%
def dominated(table):
    """The set of strategies for which some other is never worse, and at least once better."""
    # <solution>
    return {
        name
        for name, row in table.items()
        for other in table.values()
        if other != row and all(x >= y for x, y in zip(other, row, strict=True))
    }
    # </solution>


lesson.dominated.check(dominated)

# %% tags=["solved-only"]
from scipy.optimize import linprog


def assured(*signs):
    """What the best mix of these signs wins against any sign."""
    replies = [[-lesson.WELL[sign][reply] for sign in signs] + [1] for reply in range(4)]
    bounds = [(0, 1)] * len(signs) + [(None, None)]
    return -linprog([0] * len(signs) + [-1], replies, [0] * 4, [[1] * len(signs) + [0]], [1], bounds).fun


assert dominated(lesson.WELL) == {"rock"}
assert abs(assured("paper", "scissors", "well")) < 1e-9 and assured("rock", "scissors", "well") < -0.3

# %% [markdown]
"""
## Restricted play

Sanssouci has far too many strategies for a table. But there is another method. A player who may never show rock loses nothing by it. A player who may never show paper can never beat the well, and loses in the long run. So **take an option away from one player, and see what it costs them** against a free copy of themselves. Playing under such a ban is [**restricted play**](glossary.md#restricted-play).

- If the ban costs something, the option is useful.
- If it costs nothing, a player can do without the option *as long as the others remain*. It may be useless, like the rock. Or another option may do the same job. Imagine a sign called cloth that works exactly like paper. A ban on one of the two costs nothing, but a ban on both does. So before you remove two options, ban them together.
- If one ban costs everything, while a ban on all its alternatives together costs nothing, you have found a dominant strategy.

To ban a kind of action we need a name for it. Every action has **labels**. A noble's move is a `"noble step"` if it ends one row lower, and otherwise a `"noble jump"`:
"""

# %%
from gamekit.course.lesson09 import position

view = position(seed=1, turn=13, phase="noble").view(0)
for action in view.legal_actions():
    print(f"{action!s:<10}", view.labels(action))

# %% [markdown]
"""
### Exercise 4: ban an action

Return the legal actions that do not carry the label. If that leaves none, return them all, since the game must go on.
"""


# %%
def allowed(view, label):
    """What a player may do who has to avoid this label whenever possible."""
    # <solution>
    kept = [action for action in view.legal_actions() if label not in view.labels(action)]
    return kept or view.legal_actions()
    # </solution>


lesson.allowed.check(allowed)

# %% [markdown]
"""
The lab does the same, and also hides the banned actions from the bot's plans. That matters: a player who builds towards a jump and is only then told "no" would lose by the surprise, not by the ban.

**Predict.** A noble that steps through rows 4, 5 and 6 scores 15 points, and one that jumps to row 6 scores 6. Which does a good player need: `"steps"`, `"jumps"` or `"both"`?
"""

# %%
lesson.steps_or_jumps.answer("both")  # solution

# %%
bans = ["noble step", "noble jump"]
standard = lab.restricted_play(sanssouci, expert, bans, games=10, seed=1)
standard.figure

# %% [markdown]
"""
Look at the points lost, on the left. Ten games say little about a win rate, but these losses are so large that ten are enough. Neither way of moving can replace the other, so choosing between them is a real decision.

Now let us make the game worse on purpose. Suppose that a designer wants more drama, and lets only the last row score: 12 points there, and nothing on the way.
"""

# %%
all_or_nothing = sanssouci.Rules(row_values=(0, 0, 0, 0, 0, 12))
spoilt = lab.restricted_play(sanssouci, expert, bans, rules=all_or_nothing, games=10, seed=1)
spoilt.figure

# %% tags=["solved-only"]
assert (standard.table["worth_low"] > 5).all()
assert spoilt.table["worth"]["noble jump"] > 30
assert spoilt.table["worth"]["noble step"] < 8 and not spoilt.table["clear"]["noble step"]
assert sum(sanssouci.Rules().row_values[3:]) == 15

# %% [markdown]
"""
Doing without steps now costs little or nothing: a grey dot means that the loss could be chance. Doing without jumps costs very much. "Always jump to the bottom" is now almost dominant. The game has lost a decision, although its rules are as long as before.

**Try.** Can you find `row_values` that make jumps matter less than they do in the standard game? And with `"gardener"` or `"take row 6"` in `bans`, what does it cost to do without those? You may need more `games` to tell.

Be careful with all of these experiments. They measure the game *as this bot plays it*. An option that looks useless may only be one that the bot does not know how to use.

## Summary

- **Skill** is what mistakes cost. How much of a result is luck depends on the players as well as the game.
- The **skill ladder** counts how many levels of player a game tells apart.
- A **dominated** option is never needed, and a **dominant** one leaves nothing to decide.
- **Restricted play** finds both in games too large for a table: ban an option, and measure the loss.

**Outside games.** Biologists learn what a gene does by switching it off, and engineers learn which part of a system matters by leaving it out. Some auctions are designed so that bidding what you honestly think is a dominant strategy: there, it is good that the bidders have nothing to calculate.

The same method tells you what a single card is worth. That is [lesson 12, Design a card](12-design-a-card.ipynb).

## Further reading

- Jaffe and others, "Evaluating Competitive Game Balance with Restricted Play", 2012.
- Elias, Garfield and Gutschera, *Characteristics of Games*: luck and skill.
"""

# %%
progress(lesson)
