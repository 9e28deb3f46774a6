# %% [markdown]
"""
# 18. Your own card or dice game

- **Goal:** after this lesson you can
  - turn an idea for a card or dice game into rules that run;
  - check those rules, and measure whether the game is fair and rewards good play;
  - let friends play your game, on one screen or on their phones.
- **Time:** 90 minutes, and as long as you like for your own game.
- **Before this:** `moves` and `after` from [lesson 17](17-make-a-game.ipynb); intervals from [lesson 10](10-is-it-fair.ipynb).

A game starts as one sentence. Here is ours: *big fish are worth more, but they escape more often.* We will take this idea through five steps, and then you take an idea of your own through the same steps.

1. Write the rules in words.
2. Write them as code.
3. Check the code.
4. Measure the game with bots, and change it.
5. Play it with people.

**Try.** Run the cell, and play the finished game once. Click a fish, and the die is rolled for you.
"""

# %%
from dataclasses import dataclass, replace

import gamekit
from gamekit import bots, kit, lab
from gamekit.course import lesson18 as lesson
from gamekit.course import progress
from gamekit_widgets import play

play(lesson.Fishing, ["human", bots.random_bot])

# %% [markdown]
"""
## Step 1: the rules in words

Before you write code, answer five questions. If you cannot answer one, the idea is not yet a game.

| Question | Fishing |
|---|---|
| What are the pieces? | 24 fish cards, four of each size from 1 to 6. One die. |
| Who sees what? | The *deck* is face down. Three fish lie face up in the *pond*. Each player's *basket* is face up. |
| What does a player decide? | Which fish of the pond to try to catch. |
| What happens then? | Roll the die. If it shows at least the fish's size, the fish goes into your basket. Otherwise it escapes to the *sea*. A new fish enters the pond. |
| When does it end, and who wins? | When a basket holds fish of total size 8 or more, or the pond is empty. The larger total wins. |

Is the decision interesting? We can calculate a little before we build anything. The [**expected value**](glossary.md#expected-value) of a choice is its average result in the long run. Multiply each result by its probability, and add.

### Worked example

You try to catch a fish of size 5.

| The die shows | ⚀ | ⚁ | ⚂ | ⚃ | ⚄ | ⚅ |
|---|--:|--:|--:|--:|--:|--:|
| You get | 0 | 0 | 0 | 0 | 5 | 5 |

Each result has the probability 1/6. So the expected value is (5 + 5) / 6, about 1.67.

### Exercise 1: the value of a fish

Write this for any size of fish and any die. The die shows the numbers from 1 to `sides`. A fish may be larger than the highest number.
"""


# %%
def average_catch(size, sides):
    """The expected points from one try at a fish of this size."""
    return sum(size for roll in range(1, sides + 1) if roll >= size) / sides  # solution


lesson.average_catch.check(average_catch)

# %%
value = lesson.average_catch.working  # your function, or a stand-in until yours passes
for size in range(1, 7):
    print(f"size {size}: {value(size, 6):.2f}", "#" * round(10 * value(size, 6)))

# %% [markdown]
"""
The biggest fish is not the best. Also, a player who needs only 1 more point should choose differently from a player who is far behind. So there is something to decide.

## Step 2: the rules as code

As in lesson 17, a game is a class with `moves` and `after`. New are the pieces. You say where cards lie and who sees them. The kit then shuffles, hides cards, and draws a board.

| In the class | Meaning |
|---|---|
| `deck = kit.Pile(cards)` | a shuffled pile, face down |
| `pond = kit.Pile(seen_by="all")` | a face-up pile, empty at first |
| `basket = kit.Pile(seen_by="all", each_seat=True)` | one for each player: `self.basket[seat]` |
| `hand = kit.Pile(seen_by="owner")` | one for each player, which only that player sees |
| `dice = kit.Dice()` | `self.dice` is a tuple of the numbers that were last rolled |

A position never changes. So each of these methods returns a **new** position, which you must keep:

| Code | The new position |
|---|---|
| `game = self.roll()` | after one roll. The number is `game.dice[0]` |
| `game = game.play_card(card, source, target)` | after this card has moved from one pile to another |
| `game = game.draw_cards(source, target)` | after the top card has moved, if there is one |

Always name the piles of the newest position: write `game.pond`, and not `self.pond`, once you have a `game`.

### Exercise 2: one turn of Fishing

Write `after`. The `move` is the size of the chosen fish. Roll once, move that fish to the mover's basket or to the sea, and put one new fish into the pond. The mover's seat is `self.mover`.
"""


# %%
@dataclass(frozen=True)
class Fishing(kit.OpenGame):
    """Choose a fish, and roll at least its size to catch it. Reach the goal to end the game."""

    @dataclass(frozen=True)
    class Rules:
        goal: int = 8
        equal_turns: bool = False  # for step 4

    deck = kit.Pile([1, 2, 3, 4, 5, 6] * 4)
    pond = kit.Pile(seen_by="all")
    sea = kit.Pile(seen_by="all")
    basket = kit.Pile(seen_by="all", each_seat=True)
    dice = kit.Dice()

    def set_up(self):
        return self.draw_cards(self.deck, self.pond, 3)

    def moves(self):
        goal_reached = max(self.points(0), self.points(1)) >= self.rules.goal
        last_turn_is_due = self.rules.equal_turns and self.mover == 1
        if goal_reached and not last_turn_is_due:
            return []  # with no moves, the game is over
        return sorted(set(self.pond))

    def after(self, move):
        """The position after the mover has tried to catch a fish of this size."""
        # <solution>
        game = self.roll()
        target = game.basket[self.mover] if game.dice[0] >= move else game.sea
        game = game.play_card(move, game.pond, target)
        return game.draw_cards(game.deck, game.pond)
        # </solution>

    def points(self, seat):
        return sum(self.basket[seat])


lesson.one_turn.check(Fishing)

# %% [markdown]
"""
## Step 3: check the code

`check_game` plays random games, and tests what must be true of every game. For example, the game must end, a saved game must open, and no player may learn a secret. It cannot know whether these are the rules that you *meant*. For that, play a few turns yourself.
"""

# %%
Game = Fishing if lesson.one_turn.passed else lesson.Fishing  # ours stands in until yours has passed
gamekit.check_game(Game)

# %% [markdown]
"""
Here is a new idea for a rule: you may wait for a turn, but only if the next fish in the deck is large.
"""


# %%
class PatientFishing(Game):
    def moves(self):
        fish = super().moves()
        return [*fish, "wait"] if fish and self.deck and self.deck[0] > 3 else fish

    def after(self, move):
        return self if move == "wait" else super().after(move)


# %% [markdown]
"""
**Predict.** Will `check_game` accept this game? Answer `"yes"` or `"no"`.
"""

# %%
lesson.peeking.answer("no")  # solution

# %%
try:
    print(gamekit.check_game(PatientFishing))
except kit.BrokenPromise as broken:
    print(broken)

# %% [markdown]
"""
## Step 4: measure, and change

Ask two questions about every new game. **Do decisions matter?** If they do, a thinking player beats a random one. **Is it fair?** If it is, two equal players win equally often.

### Exercise 3: a thinking player

Write a bot that takes a fish with the highest expected value. `view.legal_actions()` gives the sizes in the pond, and `value(size, 6)` is your function from exercise 1.
"""


# %%
def angler(view, rng):
    """The size of a fish in the pond with the highest expected value."""
    return max(view.legal_actions(), key=lambda size: value(size, 6))  # solution


lesson.angler.check(angler)

# %%
bot = lesson.angler.working
skill = lab.win_rates(gamekit.simulate(Game, {"angler": bot, "random": bots.random_bot}, games=200, seed=1))
skill

# %% [markdown]
"""
The angler wins more often, but the random player still wins many games. So this is a light game with much luck. That is fine for a short game, if it is what you wanted.

**Predict.** Two anglers play each other. Who wins more often: `"first"`, `"second"` or `"neither"`?
"""

# %%
lesson.first_seat.answer("first")  # solution

# %%
seats = lab.seat_advantage(lab.self_play(Game, bot, games=300, seed=2))
seats

# %% [markdown]
"""
The cause is the same as in race A of lesson 10: the first player often gets one more turn. So we change one rule. With `equal_turns`, the second player always gets the last turn. Put every rule that you are unsure about into `Rules`. Then you can compare versions without changing the code.
"""

# %%
equal = Game.Rules(equal_turns=True)
repaired = lab.seat_advantage(lab.self_play(Game, bot, rules=equal, games=300, seed=3))
repaired

# %% tags=["solved-only"]
assert skill.significant and 0.5 < skill.table["win_rate"]["angler"] < 0.7
assert seats.significant and seats.table["win_rate"].iloc[0] > 0.5
assert not repaired.significant

# %% [markdown]
"""
Now both intervals include 50%. A small advantage may remain. Also, our bot ignores the score. A person who has the last turn knows exactly which fish they need, and may gain from that.

## Your own game

### Exercise 4: from your idea to a game

Write your idea in one sentence, and answer the five questions of step 1. Keep the first version very small: one kind of decision, and about ten turns. If you need an idea, take one of these:

- **Stop in time.** Draw cards for points until you stop. If you draw the same number twice, you lose them.
- **Bid.** A die shows the prize. Each player plays one card from a secret hand, and the higher card wins it.
- **Share.** Roll three dice. Take one for yourself, and give one to your opponent.

Then write the class. It needs a `Pile` or `Dice`, and the methods `moves`, `after` and `points`. For a counter, add a field such as `score: tuple = (0, 0)`, and change it with `replace(game, score=...)`. The docstring is shown to players as the rules.

The check runs `check_game`. It also tests that players have choices, and that different seats can win. To read a complete example, run `from gamekit.examples import pig, spyglass` and then `pig??` or `spyglass??`.
"""


# %%
@dataclass(frozen=True)
class MyGame(kit.OpenGame):
    """Put your rules here, in a few sentences."""

    # <solution> your pieces, and moves, after and points
    # A die shows the prize. Each player plays one card, and the higher card wins the prize.
    deck = kit.Pile(range(1, 13))
    hand = kit.Pile(seen_by="owner")
    table = kit.Pile(seen_by="all", each_seat=True)
    discards = kit.Pile(seen_by="all")
    dice = kit.Dice()
    score: tuple = (0, 0)

    def set_up(self):
        game = self.draw_cards(self.deck, self.hand[0], 4)
        return game.draw_cards(game.deck, game.hand[1], 4).roll()

    def moves(self):
        return sorted(self.hand[self.mover])

    def after(self, move):
        game = self.play_card(move, self.hand[self.mover], self.table[self.mover])
        if self.mover == 0:
            return game
        score = list(game.score)
        score[0 if game.table[0][0] > move else 1] += game.dice[0]
        for seat in (0, 1):
            game = game.draw_cards(game.table[seat], game.discards)
        return replace(game, score=tuple(score)).roll()

    def points(self, seat):
        return self.score[seat]
        # </solution>


lesson.own_game.check(MyGame)

# %% [markdown]
"""
Now ask the two questions of step 4. You do not need to write a bot: `SearchBot` plays any game. The first run is small, so its intervals are wide. Use more `games` before you change a rule.
"""

# %%
if lesson.own_game.passed:
    thinker = bots.SearchBot(iterations=12)
    duel = gamekit.simulate(MyGame, {"search": thinker, "random": bots.random_bot}, games=10, seed=1)
    print(lab.win_rates(duel).summary)
    print(lab.seat_advantage(lab.self_play(MyGame, thinker, games=10, seed=2)).summary)
else:
    print("This cell measures your own game. Finish exercise 4, and run it again.")

# %% [markdown]
"""
| If you find that | Try this |
|---|---|
| the random bot wins as often as the search bot | Give players more information before they choose, or make the options more different. |
| one seat wins too often | Give equal turns, change who starts in each round, or give the other seat some points. |
| many games end in a tie | Use a wider range of points. |

## Step 5: play it with people

**On one screen.** Run the next cell, and pass the computer between you. If your game has secret cards, the board covers them between turns.
"""

# %%
play(MyGame if lesson.own_game.passed else Game, ["human", "human"])

# %% [markdown]
"""
**On phones.** First put your game into a file of its own.

1. Choose *File ▸ New ▸ Python File*, and name it `my_game.py`.
2. Write the two lines `from dataclasses import dataclass, replace` and `from gamekit import kit`.
3. Copy your class below them, with its `@dataclass` line, and save.

Then open a terminal in that folder, and run `gamekit host my_game.py --room`. It tells you how your friends can join from their phones. Each of them sees only their own cards. This needs gamekit on your own computer; it does not work on Binder or in the browser version.

While they play, do not explain and do not help. Write down where they hesitate, and where they laugh. [Lesson 12](12-design-a-card.ipynb) has a plan for such a [**playtest**](glossary.md#playtest). Then change one rule, and go back to step 3.

## Summary

- Start with one sentence. Then say what the pieces are, who sees what, what players decide, and how the game ends.
- An **expected value** can show whether a decision is interesting, before you write any code.
- **Piles** and **dice** say what is secret and what is random. `check_game` tests that the rules respect this.
- Measure whether decisions matter, and whether the seats are equal. Change one rule at a time.
- Only people can tell you whether the game is fun.

**Outside games.** Most products are made in this way: build a small version, test it, change one thing, and test again.

## Further reading

- The page *A game with cards or dice* in gamekit's manual: secret bids, showing cards, and decks from a spreadsheet.
- Reiner Knizia, *Dice Games Properly Explained*.
- Jesse Schell, *The Art of Game Design: A Book of Lenses*.
"""

# %%
progress(lesson)
