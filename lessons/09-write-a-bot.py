# %% [markdown]
"""
# 9. Write a bot

- **Goal:** after this lesson you can
  - write a bot that plans its whole turn with recursion;
  - choose a move when cards are hidden, by trying it in many possible worlds;
  - write a heuristic that is good enough for a tournament.
- **Time:** 90 minutes.
- **Before this:** the rules of Sanssouci from [lesson 1](01-sanssouci-rules.ipynb); functions, lists and dicts in Python. You need none of the graph lessons.

A designer who wants to know whether a game works needs thousands of games, and no friend has time for that. So the design lessons begin by building the players.

A [**bot**](glossary.md#bot) is a function. It is shown what one player may see, and it returns an action. Here is a complete one. Run the cell and **play a few turns against it.** Then change `[0]` to `[-1]`, run the cell again, and see what that does to its nobles.
"""

# %%
from pathlib import Path
from random import Random
from statistics import mean

from IPython.display import display

import gamekit
from gamekit import bots, lab, sanssouci
from gamekit.course import lesson09 as lesson
from gamekit.course import progress
from gamekit_widgets import play


def hasty_bot(view, rng):
    return view.legal_actions()[0]


play(sanssouci, ["human", hasty_bot], seed=9)

# %% [markdown]
"""
## What a bot sees

The bot is called once for every **decision**. A turn has two or three: which tile to take, perhaps where to put a gardener, and which noble to move. Here is a late position. The tile has been laid, and these are the choices:
"""

# %%
state = lesson.position(seed=1, turn=13, phase="noble")
view = state.view(0)
print(view.legal_actions())
view.garden

# %% [markdown]
"""
`noble 5,4` walks the noble of column 4 to row 5. To choose well, a bot wants to try each action and see what happens. But it has only a [**view**](glossary.md#view): what one player knows. To try an action, it needs a [**state**](glossary.md#state): the whole game, with the other player's hand and the order of every pile.

So the bot guesses the rest. `view.sample(rng)` shuffles everything that it cannot see into one possible **world**: a state that might be the real one. (`rng` is the bot's own random number generator.)

| Code | Meaning |
|---|---|
| `view.seat` | the bot's seat: 0 or 1 |
| `view.legal_actions()` | what it may do now; a state has this too |
| `world = view.sample(rng)` | a possible state |
| `world.apply(action)` | a *new* state, after the action; `world` stays as it was |
| `world.points(seat)` | that seat's score if the game ended here |

### Exercise 1: look one step ahead

Return an action after which the bot has the most points. A loop that remembers the best so far will do. So will `max(things, key=lambda thing: ...)`, which gives the thing for which the formula after the colon is largest.
"""


# %%
def one_step_bot(view, rng):
    """The action that scores most at once."""
    world = view.sample(rng)
    # <solution>
    return max(view.legal_actions(), key=lambda action: world.apply(action).points(view.seat))
    # </solution>


lesson.one_step.check(one_step_bot)

# %% [markdown]
"""
**Predict.** This bot makes one of its decisions almost blindly. Is it the choice of `"tile"`, or of `"noble"`?
"""

# %%
lesson.blind_spot.answer("tile")  # solution

# %% [markdown]
"""
## The whole turn

The solution is to look further ahead. Each tile leads to several noble moves, so the ways to play a turn branch like a tree:

```
now ─┬─ take the grey vine ─────┬─ noble 3,9   3 points
     │                          └─ pass        0 points
     └─ take the violet statue ─┬─ noble 5,2   5 points
                                ├─ noble 2,2   2 points
                                └─ pass        0 points
```

Work from right to left. Taking the vine is worth 3, the larger of 3 and 0. Taking the statue is worth 5, the largest of 5, 2 and 0. We take the largest because the next choice is also ours. So the position *now* is worth 5. That gives a rule for any point in the tree. *If the turn is over, the position is worth its points. If not, it is worth as much as the best position that one action leads to.*

The rule refers to itself, and so can the code: a function may call itself on the next position. That is [**recursion**](glossary.md#recursion). It ends, because every turn ends.

### Exercise 2: look to the end of the turn

The turn is over when `state.to_move != seat`. Judge such a position by calling `value(state, seat)`: the argument `value` is itself a function. For now it will count the points, but later you will pass in a better measure.
"""


# %%
def best_ending(state, seat, value):
    """The highest value that this seat can reach by the end of its turn."""
    # <solution>
    if state.to_move != seat:
        return value(state, seat)
    return max(best_ending(state.apply(action), seat, value) for action in state.legal_actions())
    # </solution>


lesson.whole_turn.check(best_ending)

# %% [markdown]
"""
A bot that takes the most it can get this turn, with no thought for the next, is called [**greedy**](glossary.md#greedy). The next cell builds one and lets it play the one-step bot. Each **deal**, one shuffle of the cards and tiles, is played twice with the seats swapped, so that neither bot has the better cards. The [**seed**](glossary.md#seed) picks the deals: the same seed always gives the same ones.

(`lesson.whole_turn.working` is your function once it has passed, and a stand-in until then.)
"""


# %%
def plan_turn(view, rng, value):
    """The first action on the way to the best ending. Chance settles ties."""
    world, actions = view.sample(rng), list(view.legal_actions())
    rng.shuffle(actions)
    best = lesson.whole_turn.working
    return max(actions, key=lambda action: best(world.apply(action), view.seat, value))


def points(state, seat):
    return state.points(seat)


def greedy_bot(view, rng):
    return plan_turn(view, rng, points)


rivals = {"greedy": greedy_bot, "one step": lesson.one_step.working}
duel = gamekit.simulate(sanssouci, rivals, games=20, seed=1)
duel

# %% tags=["solved-only"]
scores = lab.win_rates(duel).table["score"]
assert scores["greedy"] > scores["one step"] + 15 and lab.win_rates(duel).significant

# %% [markdown]
"""
Looking one more decision ahead is worth more than 15 points a game. (The line through each dot shows how far the figure can be trusted. That is the subject of the next lesson.)

## Beyond the turn

Look at the late position again. The numbers are what each move scores now.
"""

# %%
lesson.moves_and_points(view)

# %% [markdown]
"""
**Predict.** Five more turns follow this one. The greedy bot plays `"noble 6,4"`. Is that better in the end, or is `"noble 5,4"`?
"""

# %%
lesson.patience.answer("noble 5,4")  # solution

# %% [markdown]
"""
How could a program find that out? It cannot search the tree to the end of the game, because that tree is far too large. Also, we do not know what the tree looks like. That depends on cards and tiles that are still face down. Here are three worlds that all fit our view:
"""

# %%
rng = Random(3)
for _ in range(3):
    world = view.sample(rng)
    me, rival = world.seats
    print(f"My next card: {me.deck[0]:<17} Their hand: {', '.join(rival.hand)}")

# %% [markdown]
"""
If you cannot calculate something, you can often try it. Pick a world, make the move, and let a quick, simple bot finish the game for both players. That is a [**rollout**](glossary.md#rollout). One rollout tells you almost nothing. But a move that scores more over hundreds of rollouts is probably better. Estimating a number from random trials is called the [**Monte Carlo method**](glossary.md#monte-carlo-method).

### Exercise 3: play it out

Let `bot` make every decision, for both seats, until `state.is_over`. It must be shown the view of the player whose decision it is: `state.view(state.to_move)`.
"""


# %%
def rollout(state, seat, bot, rng):
    """The final points of this seat, if the bot plays the game to its end for everyone."""
    # <solution>
    while not state.is_over:
        state = state.apply(bot(state.view(state.to_move), rng))
    return state.points(seat)
    # </solution>


lesson.rollout.check(rollout)

# %% [markdown]
"""
**Try.** The next cell tries every action in each of many worlds. Change `worlds=300` to `worlds=3`, and run it with a few other seeds in `Random(1)`: which action looks best? How many worlds does it take before the answer stops changing?
"""


# %%
def try_actions(view, rng, worlds):
    """For each legal action, a list with the final score in each world."""
    outcomes = {action: [] for action in view.legal_actions()}
    for _ in range(worlds):
        world = view.sample(rng)
        for action in outcomes:
            score = lesson.rollout.working(world.apply(action), view.seat, bots.random_bot, rng)
            outcomes[action].append(score)
    return outcomes


outcomes = try_actions(view, Random(1), worlds=300)
for action, scores in outcomes.items():
    print(f"{action!s:<10} average {mean(scores):.1f}   worst {min(scores)}   best {max(scores)}")

# %% tags=["solved-only"]
averages = {str(action): mean(scores) for action, scores in outcomes.items()}
assert averages["noble 5,4"] > averages["noble 6,4"]
assert all(max(scores) - min(scores) > 10 for scores in outcomes.values())
assert str(greedy_bot(view, Random(1))) == "noble 6,4"
assert state.rules.turns - state.turns_done(0) == 5

# %% [markdown]
"""
Nobody told the program that a noble in row 6 cannot move again. It found the better move only by counting points.

### Exercise 4: choose for all worlds

You must choose before you learn which world is the real one. You could judge each action by its best score, by its worst score, by its average, or by the number of worlds in which it is the best action. **Which rule earns the most points in the long run?** Write that one. `outcomes` is a dict from each action to its scores, one for each world.
"""


# %%
def choose(outcomes):
    """The action that earns the most points in the long run."""
    # <solution>
    return max(outcomes, key=lambda action: mean(outcomes[action]))
    # </solution>


lesson.on_average.check(choose)

# %% [markdown]
"""
A plain average treats all worlds as equally likely. That is right if the opponent's moves tell us nothing. But an opponent who did not take a good tile probably had no card for it. `view.sample` ignores such information. A strong player would use it, and give some worlds more weight than others.

Put rollouts and this choice together, and you have a **search bot**. It knows no strategy, and not even which game it is playing. Here it plays a shortened game against the random bot, imagining just two worlds for each decision.
"""


# %%
def search_bot(worlds):
    return lambda view, rng: lesson.on_average.working(try_actions(view, rng, worlds))


short = sanssouci.Rules(colour_pairs=())  # fewer cards, so only ten turns
rivals = {"search": search_bot(worlds=2), "random": bots.random_bot}
trial = gamekit.simulate(sanssouci, rivals, rules=short, games=6, seed=1)
for game in trial:
    print(game)

# %% tags=["solved-only"]
assert lab.win_rates(trial).table["win_rate"]["search"] > 0.5 and short.turns == 10

# %% [markdown]
"""
Its weakness is time. You saw how many rollouts it takes to get one close decision right, and with only a few it loses to the greedy bot. If you have a few minutes, see how it improves when it may think for longer. The "budget" in the chart is the number of worlds.
"""

# %%
RUN_LARGE = False  # set to True: two or three minutes
if RUN_LARGE:
    worlds = [1, 4, 16]
    display(lab.strength_by_budget(sanssouci, worlds, make_bot=search_bot, games=20))

# %% [markdown]
"""
## Judgement

People do not play hundreds of games in their heads. They look at a garden and judge how good it is. A simple rule that turns such a judgement into a number is a [**heuristic**](glossary.md#heuristic). It is sometimes wrong, but it is very fast.

### Exercise 5: qualify for the tournament

`my_bot` plans its turn like the greedy bot, but adds `promise(garden)` to the points. Write that function: how many points is this garden still going to bring? To qualify, your bot must score more than the greedy bot over 32 games, by more than luck explains. A small lead proves little, so the library's coach also compares each of your bot's turns with the greedy bot's. It takes about ten seconds. There is no one right answer, so expect to try several.

| Code | Meaning |
|---|---|
| `garden.noble_moves()` | every `(row, column)` to which a noble could move now |
| `garden.occupied()` | every `(row, column)` with a tile |
| `garden.noble_row(column)` | the row of that column's noble; 0 on the terrace |
"""


# %%
def promise(garden):
    """A guess at the points that this garden has in store."""
    # <solution>
    ready = sum(row for row, column in garden.noble_moves())
    ahead = sum(row for row, column in garden.occupied() if row > garden.noble_row(column))
    return 0.3 * ready + 0.15 * ahead
    # </solution>


def hopes(state, seat):
    return state.points(seat) + promise(state.gardens[seat])


def my_bot(view, rng):
    return plan_turn(view, rng, hopes)


lesson.entry.check(my_bot)

# %% [markdown]
"""
## The tournament

In a **round robin**, everyone plays everyone. `lab`, the library's kit of experiments, runs one for us. The favourite is the library's `heuristic_bot`. It is built like yours, with a longer list of things that it hopes for, and with weights that were fitted over thousands of games.
"""

# %%
field = {
    "one step": lesson.one_step.working,
    "greedy": bots.greedy_bot,
    "heuristic": bots.heuristic_bot,
}
if lesson.entry.passed:
    field["mine"] = my_bot

tournament = lab.round_robin(sanssouci, field, games=10, seed=1)
tournament

# %% tags=["solved-only"]
assert tournament.table.index[0] == "heuristic" and tournament.table.index[-1] == "one step"

# %% [markdown]
"""
Read the square by rows: each number is how often that row's bot beat the bot of that column. Now change the seed and run it again. With only ten games a pairing, the order behind the favourite can change. So do not trust a single tournament too much.

### Against your neighbours

Make a folder `entries` beside this notebook. Put in it a saved copy of each neighbour's lesson 9, named after them, and run the next cell. Each entry's `my_bot` plays in a process of its own, so nobody's `promise` replaces yours, and a crash or an endless loop costs only that game. It does run their code on your computer, so take notebooks only from people whom you trust. For a whole class there is the command `gamekit tournament`.
"""

# %%
if Path("entries").is_dir():
    from gamekit import classroom

    display(classroom.tournament(sanssouci, "entries", bots=field, games=10))
else:
    print("There is no folder called entries yet.")

# %% [markdown]
"""
The library's strongest player, `bots.SearchBot`, joins the two ideas of this lesson. A heuristic picks a few candidates and plays the rollouts, and sampled worlds decide among them. To meet it, put `bots.SearchBot(seconds=1)` in place of `hasty_bot` on the board at the top. Or put `my_bot` there, and find out what it misses.

## Summary

- A **bot** is a function from a view to an action. It tries actions out in a **world** that it has guessed to fit its view.
- **Recursion** searches a tree of choices: a position is worth as much as its best continuation.
- When things are hidden, sample many worlds and take the action that is best **on average**, not the one with the best case.
- **Rollouts** need no knowledge but much time. A **heuristic** needs knowledge but little time. Strong bots use both.

**Outside games.** A weather service runs its model from dozens of starting states that all fit today's measurements, and "30% chance of rain" comes from counting the wet ones. Robots plan in the same way: imagine many futures, and choose what does well across them.

How many games would it take to be *sure* that one bot is better, or that one seat is? That is [lesson 10, Is it fair?](10-is-it-fair.ipynb)

## Further reading

- Russell and Norvig, *Artificial Intelligence: A Modern Approach*: the chapter on adversarial search and games.
- Browne and others, "A Survey of Monte Carlo Tree Search Methods", 2012.
"""

# %%
progress(lesson)
