# %% [markdown]
"""
# 13. Change a rule

- **Goal:** after this lesson you can
  - turn an idea for a rule into a hypothesis that can be tested;
  - test it by playing the same deals under both rules;
  - explain why the best of several tries must be tested again on new deals.
- **Time:** 75 minutes.
- **Before this:** intervals and false alarms from [lesson 10](10-is-it-fair.ipynb), and the village from [lesson 12](12-design-a-card.ipynb).

Every number in a rule book was somebody's decision. Why do you hold two cards in Sanssouci, and not one, or five? Run the cell, then **press the blue Run button** under it to have bots play with each size of hand. Then choose something else to vary.
"""

# %%
from dataclasses import replace
from math import sqrt
from statistics import mean, stdev

from gamekit import HouseRule, bots, fields_of_green, lab, sanssouci
from gamekit.course import lesson13 as lesson
from gamekit.course import plots, progress
from gamekit.course.village import RULES, shopper
from gamekit_widgets import sweep

sweep(sanssouci, "hand_size", bots=[bots.heuristic_bot], games=30)

# %% [markdown]
"""
This is a good way to get ideas, but a bad way to test them. There are six charts for every setting, so some line will probably bend by chance. You are in the situation of the thirty students in lesson 10. This lesson shows how to get from "that looks interesting" to a result that you can trust.

## State your claim first

We go back to the village, with its Ferry repaired. Suppose that players complain: "I spend half of the game at the market, because I cannot afford anything." You think of giving them more money to start with.

**Predict.** Which of these could an experiment prove wrong?

- **A.** Starting with more coins makes the game more fun.
- **B.** Starting with 10 coins instead of 6 has an effect on the game.
- **C.** Starting with 10 coins instead of 6 gets at least 0.5 more cards built in a game, on average.
"""

# %%
lesson.testable.answer("C")  # solution

# %% [markdown]
"""
A [**hypothesis**](glossary.md#hypothesis) names three things: one change, one measure, and how large an effect is **enough** to make the change useful. Write them down *before* the first game. Afterwards, it is too easy to believe that you expected whatever you found.
"""

# %%
old = RULES.repriced("Ferry", by=5)
new = replace(old, start_coins=10)  # the change: a copy of the rules, with one value replaced


def cards_built(game):  # the measure: both players together
    return game.uses("build")


enough = 0.5

# %% [markdown]
"""
Now we play 50 games under each set of rules. The **seed** decides how the cards are shuffled. We use the same seed both times, so each deal is played once under the old rules and once under the new.
"""


# %%
def measure(rules, seed, games=50):
    """A dict from the number of each deal to the cards built in it."""
    results = lab.self_play(fields_of_green, shopper, rules=rules, games=games, seed=seed)
    return {game.deal: cards_built(game) for game in results}


before, after = measure(old, seed=1), measure(new, seed=1)
print(f"Average before: {mean(before.values()):.2f}   after: {mean(after.values()):.2f}")
plots.pairs(before, after, "cards built")

# %% [markdown]
"""
Look at the chart in two ways. From left to right, the deals are very different: some have many cheap cards and some have few. Compared with that, our change is small. Now compare each ring with its own dot. The dot is often higher, and rarely lower.

## Compare the same deals

To find out whether new running shoes are faster, you would not time one crowd in the old shoes and a different crowd in the new. You would time each runner in both. The differences between the runners then cancel, and only the effect of the shoes remains. That is a [**paired test**](glossary.md#paired-test). In our test, the deals are the runners.

| Deal | Before | After | Change |
|--:|--:|--:|--:|
| 0 | 8 | 9 | +1 |
| 1 | 11 | 13 | +2 |
| 2 | 5 | 5 | 0 |

In this small example the results range from 5 to 13, but the changes only from 0 to 2.

### Exercise 1: deal by deal

`before` and `after` are dicts from the number of a deal to its result, such as `{0: 8, 1: 11}`. Return a list with the change in each deal. Both have the same keys, though perhaps not in the same order.
"""


# %%
def changes(before, after):
    """A list with the change in each deal: positive where the new rules gave more."""
    # <solution>
    return [after[deal] - before[deal] for deal in before]
    # </solution>


lesson.changes.check(changes)

# %% [markdown]
r"""
The average of these changes is our estimate. How far can it be trusted? In lesson 10 the margin of a win rate was $1/\sqrt{n}$ for $n$ games. For other measures we also need to know how much they vary. The [**standard deviation**](glossary.md#standard-deviation) measures that: it is the typical distance of a value from the average, and `stdev(values)` computes it.

### Exercise 2: an interval for an average

**Find the general rule from the old one.** Wins and losses are 1 and 0, each of them 0.5 away from their average, so lesson 10's margin is the one for a standard deviation of 0.5. What must happen to the margin if every value is multiplied by ten?
"""


# %%
def interval(values):
    """The 95% interval for the average of these values, as (low, high)."""
    # <solution>
    margin = 2 * stdev(values) / sqrt(len(values))
    return mean(values) - margin, mean(values) + margin
    # </solution>


lesson.interval.check(interval)

# %% [markdown]
r"""
$$\text{margin} \approx \frac{2 \times \text{standard deviation}}{\sqrt{n}}$$

With fewer than about 20 values, the 2 should be a little larger. The lab takes care of that.

**Try.** What did we gain by pairing? The next cell computes the interval twice: once from our paired games, and once with the new rules played on 50 *other* deals.
"""

# %%
paired = lesson.changes.working(before, after)
unpaired = lesson.changes.working(before, measure(new, seed=2))

for name, values in [("same deals", paired), ("other deals", unpaired)]:
    low, high = lesson.interval.working(values)
    print(f"{name:<12} from {low:+.2f} to {high:+.2f}   standard deviation {stdev(values):.2f}")

saving = (stdev(unpaired) / stdev(paired)) ** 2
print(f"Without pairing, the same precision takes {saving:.0f} times as many games.")

# %% [markdown]
"""
There are two ways to shrink a margin: more games, or less variation. Pairing gives less variation without any extra games.

It does not always work this well. In Sanssouci, one different choice changes which tiles come up, and after a few turns the two games have little in common. Pairing then gains little, but it is still the first thing to try.

### Exercise 3: the verdict

Now compare the interval with the hypothesis. There are three cases. People often forget the third. (*Refuted* means shown to be wrong.)

```
          enough
            ┆  ├──────┤    "confirmed"   all of the interval is enough
  ├──────┤  ┆              "refuted"     none of it is
        ├───┆──┤           "undecided"   it could be either
```
"""


# %%
def verdict(low, high, enough):
    """What the interval says about the claim that the change is at least `enough`."""
    # <solution>
    if low >= enough:
        return "confirmed"
    if high < enough:
        return "refuted"
    return "undecided"
    # </solution>


lesson.verdict.check(verdict)

# %%
low, high = lesson.interval.working(paired)
print(f"The change is from {low:+.2f} to {high:+.2f}, and {enough} is enough.")
lesson.verdict.working(low, high, enough)

# %% [markdown]
"""
## The winner's curse

In real life this would not have been your first try. You would have tried 8 coins, and a cheaper Barn, and a better market, and kept whatever looked best. Here is what that does to a result.

We try seven changes that *cannot* work: each gives the Barn a new name. The bot does not read names. But the deck is sorted by name before it is shuffled, so each name brings different luck.
"""


# %%
def renamed(name):
    return replace(old, deck=old.deck.changing("Barn", name=name))


gains = {}
few = {deal: before[deal] for deal in range(12)}
for name in ["Byre", "Dairy", "Estate", "Forge", "Hall", "Rectory", "Tavern"]:
    gains[name] = mean(lesson.changes.working(few, measure(renamed(name), seed=1, games=12)))
    print(f"{name:<8}{gains[name]:+.2f} cards a game")

best = max(gains, key=gains.get)
shared = mean(gains.values())
print(f"The best name is {best}. The average name gains {shared:+.2f}.")

# %% [markdown]
"""
The best name looks as good as our four extra coins! Two kinds of luck caused this, each about half of it.

- **A shared baseline.** All names are compared with the same twelve old games, and by chance those had low results. This raises all seven gains equally. It could also have lowered them. The average name's gain shows it.
- **Picking the best.** The rest is how far the luckiest of seven stands above their average. This part always makes the result look better than it is.

**Predict.** We test the best name again, on deals that it has never seen. Will its gain `"grow"`, `"stay"` or `"vanish"`?
"""

# %%
lesson.second_try.answer("vanish")  # solution

# %%
fresh = measure(old, seed=3, games=100)
retrial = {}
for name, rules in [(best, renamed(best)), ("10 coins", new)]:
    again = lesson.changes.working(fresh, measure(rules, seed=3, games=100))
    low, high = lesson.interval.working(again)
    retrial[name] = lesson.verdict.working(low, high, enough)
    print(f"{name:<9} on fresh deals: from {low:+.2f} to {high:+.2f}, {retrial[name]}")

# %% tags=["solved-only"]
assert saving > 2
assert sum(change > 0 for change in paired) > 4 * sum(change < 0 for change in paired)
assert 6 < mean(before.values()) < 10  # of 16 turns, about half go to the market
assert gains[best] >= 0.9 * mean(paired) and min(gains.values()) >= 0
assert 0.4 < shared / gains[best] < 0.6
assert mean(few.values()) < mean(before.values())
assert retrial == {best: "refuted", "10 coins": "confirmed"}

# %% [markdown]
"""
Every measurement is the truth plus some luck. When you pick the best of several, you pick partly for truth and partly for luck, so the winner's figure is too high on average. That second part of the Barn's gain is the [**winner's curse**](glossary.md#winners-curse). It affects real improvements too: they are usually smaller than they looked when you chose them.

The solution is to use different games for choosing and for judging. Explore as much as you like. Then test the one thing that you chose, once, on a **fresh seed**, and report *that* figure. The new name fails this test, and the extra coins pass it.

## A rule that is not a number

Most ideas are not a new value for an old number. In Sanssouci a gardener scores nothing by itself. What if **the player with the most gardeners scored 10 points**? A **house rule** says that in a few lines: a name, and a function that gives a seat's extra points. The bots play for it, and the board gives it a line on the score sheet.

Our hypothesis: the prize gets at least 1 more gardener laid in a game. Guess whether it does, and run the cell.
"""


# %%
def most_gardeners(position, seat):
    counts = [garden.to_text().count("G") for garden in position.gardens]
    mine = counts.pop(seat)
    return 10 if mine > max(counts) else 0


prize = sanssouci.Rules(house_rules=[HouseRule("Most gardeners", points=most_gardeners)])
laid = {"gardeners laid": lambda game: game.uses("gardener")}
contest = lab.compare_rules(
    sanssouci, sanssouci.Rules(), prize, bots.heuristic_bot, measures=laid, games=12, seed=1
)

low, high = contest.table[["low", "high"]].iloc[0]
print(f"The change is from {low:+.1f} to {high:+.1f}: {lesson.verdict.working(low, high, 1)}.")

# %% tags=["solved-only"]
assert low > 1

# %% [markdown]
"""
The bots do lay more gardeners. A house rule can also take something away: `HouseRule("No passing", forbids=lambda position, action: str(action) == "pass")` refuses that action whenever there is another.

## Your own rule

Now do the whole thing yourself, in Sanssouci. `lab.compare_rules` is the paired test that you have just written.

- **You can change** any of these standard values: `hand_size=2`, `order_cards=2`, `column_bonus=5`, `row_values=(1, 2, 3, 4, 5, 6)`, `stop_on_gardeners=False`. Or add `house_rules=[...]` of your own.
- **You can measure** the `"mean score"`, the `"winning margin"` (are games close?), `"lead changes"` (are they exciting?), `"options per decision"` or `"first seat wins"` (a share, so 0.05 is five games in a hundred).

### Exercise 4: state it, test it, confirm it

Write your hypothesis into the first three lines, and only then run the cell. A change goes between the brackets, as in `sanssouci.Rules(hand_size=3)`. If you expect the measure to fall, make `my_enough` negative.
"""

# %%
new_rules = sanssouci.Rules(stop_on_gardeners=True)  # student: new_rules = sanssouci.Rules()  # your change
my_measure = "mean score"
my_enough = 2


def experiment(seed, games=20):
    standard, bot = sanssouci.Rules(), bots.heuristic_bot
    options = {"measures": my_measure, "games": games, "seed": seed}
    return lab.compare_rules(sanssouci, standard, new_rules, bot, **options)


first = experiment(seed=1)
first

# %% [markdown]
"""
Go back and try other ideas if you like. When you have settled on one, run it on a seed that you have not used. If the first interval was wide, decide on more `games` now, and not after you have seen the result.
"""

# %%
second = experiment(seed=2, games=30)  # student: second = experiment(seed=1, games=30)  # choose a fresh seed
second

# %% [markdown]
"""
Compare `low` and `high` of this second run with `my_enough`. Is your hypothesis `"confirmed"`, `"refuted"` or `"undecided"`? Any of the three passes the check, if it is what the interval says. (The lab's "beyond chance" says only that the change is not 0.)
"""

# %%
conclusion = "confirmed"  # solution
lesson.own_study.check(lesson.Study(first, second, my_enough, conclusion))

# %% [markdown]
"""
One question is left, and no bot can answer it: is the game more *fun*? Simulation removes the changes that do not work as you meant. Then your friends need to test only the others. To play yours, run this in a new cell:

```python
from gamekit_widgets import play

play(sanssouci, rules=new_rules)
```

## Summary

- A **hypothesis** names a change, a measure and how much is enough, before any game is played.
- A **house rule** adds points or bans an action, and is tested like any other change.
- A **paired test** plays the same deals under both rules, so that the luck of the deal cancels.
- An interval can confirm a claim, refute it, or leave it **undecided**.
- The best of many tries looks better than it is. Confirm it on a **fresh seed**.

**Outside games.** Medical trials register their hypothesis before the first patient is treated. Machine learning keeps a test set locked away until the model has been chosen. Programmers time the old and the new code on the same inputs. And last year's best fund or best school is usually a little more ordinary this year, for the same reason as our Barn.

You can now build players, measure a game, and change it for reasons that you can defend. In [lesson 17](17-make-a-game.ipynb) you make a whole game of your own. Or think of a rule that annoys you in a game that you love, and find out whether you are right.

## Further reading

- Kohavi, Tang and Xu, *Trustworthy Online Controlled Experiments*.
- Simmons, Nelson and Simonsohn, "False-Positive Psychology", *Psychological Science*, 2011.
"""

# %%
progress(lesson)
