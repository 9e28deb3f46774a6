# %% [markdown]
"""
# 10. Is it fair?

- **Goal:** after this lesson you can
  - measure whether the first player has an advantage;
  - say how far such a measurement can be trusted, with a p-value and a confidence interval;
  - explain why many tests of a fair game produce false alarms.
- **Time:** 60 minutes.
- **Before this:** what a bot is, from the start of [lesson 9](09-write-a-bot.ipynb). You need no statistics.

Two players take turns to roll a die and race to 20. There are three versions of the rules, A, B and C, and exactly one is **fair**: each player wins half of the games in the long run.

Run the cell, and **find the fair one.** Start with 10 games, as you might play in one evening. Each `evening` has new dice rolls.
"""

# %%
from math import sqrt
from random import Random

from IPython.display import display
from ipywidgets import interact

from gamekit import bots, lab, sanssouci
from gamekit.course import lesson10 as lesson
from gamekit.course import plots, progress
from gamekit.course.races import race


@interact(rules=["A", "B", "C"], games=[10, 30, 100, 300, 1000, 3000], evening=(1, 20))
def watch(rules="A", games=10, evening=1):
    rng = Random(f"{rules} {evening}")
    return plots.running_rate([race(rules, rng) == 0 for game in range(games)])


# %% [markdown]
"""
Which is fair: `"A"`, `"B"` or `"C"`? Put your answer in place of the `...`.
"""

# %%
lesson.fair_race.answer("B")  # solution

# %% [markdown]
"""
Here are the three rules.

- **A.** The first to reach 20 wins. If both would get there in the same round, the first player is there first, and so wins 62% of all games.
- **B.** The round is always finished, and whoever is further wins. If they are on the same space, they roll again. Now the order of play makes no difference at all, so B is exactly fair.
- **C.** As A, but the second player starts one space ahead. That helps, but not enough: the first player wins 55%.

For a dice race, we can calculate these numbers exactly. For a real game we cannot. We can only play and count, and you have seen that a count can be misleading. This lesson shows how to draw the right conclusion from a count.
"""

# %% tags=["solved-only"]
from functools import cache


@cache
def chance_of_mover(mine, theirs):
    rolls = range(mine + 1, mine + 7)
    return sum(1 if space >= 20 else 1 - chance_of_mover(theirs, space) for space in rolls) / 6


assert round(chance_of_mover(0, 0), 2) == 0.62
assert round(chance_of_mover(0, 1), 2) == 0.55

# %% [markdown]
"""
### Exercise 1: win rate

First, the counting. Seats are numbered from 0, and each game is recorded as a tuple of its winners, since real games can be tied. A tie is one win, shared equally among its two or more winners. So in `[(0,), (1,), (0, 1), (0,)]`, seat 0 has two and a half wins in four games: a [**win rate**](glossary.md#win-rate) of 0.625.
"""


# %%
def win_rate(games, seat):
    """The seat's share of the wins, from 0 to 1."""
    # <solution>
    return sum(1 / len(winners) for winners in games if seat in winners) / len(games)
    # </solution>


lesson.win_rate.check(win_rate)

# %% [markdown]
"""
## Could it be chance?

You try out your new game ten times, and the first player wins seven. Should you change the rules?

**Predict.** Suppose that the game is perfectly fair. How often will ten games end 7 to 3 or even more unevenly, for either player: about `"1 in 3"`, `"1 in 20"` or `"1 in 100"`?
"""

# %%
lesson.seven_of_ten.answer("1 in 3")  # solution

# %% [markdown]
"""
This is a central question of statistics: *if there were no real effect, how often would I see a result like this?* You need no formula to answer it. A fair game is a coin toss, and a computer can toss coins all day.

### Exercise 2: how often does chance do this?

Simulate 1,000 evenings. On each, a fair game is played `games` times; `rng.random() < 0.5` is one toss. Return the share of evenings that are at least as uneven as the real one, in either direction. Measure that in wins: out of 10, both 7 and 3 are 2 away from half.

Here is a small example for 7 wins in 10 games, with only five evenings. Two of the five count, so the answer would be 0.4.

| Wins on a simulated evening | 5 | 3 | 6 | 8 | 4 |
|---|--:|--:|--:|--:|--:|
| Distance from half | 0 | **2** | 1 | **3** | 1 |
"""


# %%
def by_chance(wins, games, rng):
    """How often a fair game gives a result at least as far from half as `wins` is."""
    # <solution>
    as_uneven = 0
    for _ in range(1000):
        tossed = sum(rng.random() < 0.5 for game in range(games))
        if abs(tossed - games / 2) >= abs(wins - games / 2):
            as_uneven += 1
    return as_uneven / 1000
    # </solution>


lesson.surprise.check(by_chance)

# %%
for wins, games in [(7, 10), (14, 20), (35, 50), (70, 100)]:
    chance = lesson.surprise.working(wins, games, Random(1))
    print(f"{wins:>2} of {games:>3}: a fair game does that on {chance:.1%} of evenings")

# %% [markdown]
"""
(`lesson.surprise.working` is your function once it has passed, and a stand-in until then.)

The win rate is 70% in every line, but the evidence goes from very weak to very strong. **A win rate means nothing without the number of games behind it.**

The number that you computed is a [**p-value**](glossary.md#p-value). By convention, a p-value below 5% is taken as evidence of a real effect. Be careful about its meaning. It says how often a fair game would give such a result. It is *not* the probability that your game is fair.

## How many games?

Over 100 games, the measured win rate of a fair game varies. On 19 evenings in 20 it is between about 40% and 60%.

**Predict.** How many games does it take to make that range half as wide, to between 45% and 55%?
"""

# %%
lesson.halving.answer(400)  # solution

# %% [markdown]
"""
**Try.** The next cell measures this range. For each number of games it simulates 1,000 evenings. It removes the 5% that are furthest from 50%, and reports how far away the others can be. Look for a pattern.
"""

# %%
rng = Random(1)
margins = {}
for games in [25, 100, 400, 1600]:
    rates = [sum(rng.choices([0, 1], k=games)) / games for evening in range(1000)]
    misses = sorted(abs(rate - 0.5) for rate in rates)
    margins[games] = misses[950]
    print(f"{games:>5} games: within {margins[games]:>5.1%}")

# %% tags=["solved-only"]
from math import comb

assert all(0.85 < margins[games] * sqrt(games) < 1.15 for games in margins)
assert round(2 * sum(comb(10, wins) for wins in range(7, 11)) / 2**10, 2) == 0.34
assert win_rate([(0,), (1,), (0, 1), (0,)], 0) == 0.625
assert 2500 // 52 == 48

# %% [markdown]
"""
This largest normal error is called the **margin**. It shrinks more slowly than the number of games grows.

Now look at it from the other side. If what we measure is nearly always within the margin of the truth, then the truth is nearly always within the margin of what we measure. So 60 wins in 100 games say: the true rate is somewhere from 50% to 70%.

That range is a 95% [**confidence interval**](glossary.md#confidence-interval). Of all the intervals made in this way, about 95% contain the true rate.

### Exercise 3: an interval

**Find a simple formula for the margin** that fits the table above, for any number of games. Then return both ends as shares: `interval(60, 100)` is `(0.5, 0.7)`. You may want `sqrt(x)`, the square root.
"""


# %%
def interval(wins, games):
    """The lowest and the highest win rate that fit this result, as (low, high)."""
    # <solution>
    rate, margin = wins / games, 1 / sqrt(games)
    return rate - margin, rate + margin
    # </solution>


lesson.interval.check(interval)

# %% [markdown]
r"""
The margin shrinks with the square root of the games:

$$\text{margin} \approx \frac{1}{\sqrt{\text{games}}}$$

This rule is for rates near a half. Towards 0% or 100% it is more cautious than it needs to be.

**Predict.** You want to know a win rate to within 2% either way. How many games do you need?
"""

# %%
lesson.enough.answer(2500)  # solution

# %% [markdown]
"""
## Is Sanssouci fair?

Like race B, Sanssouci gives everyone the same number of turns. But the first player has first pick of the tiles, so we cannot be sure by argument. To measure [**seat advantage**](glossary.md#seat-advantage), put the *same* bot in both seats. Then the seat is the only difference between the players.
"""

# %%
results = lab.self_play(sanssouci, bots.heuristic_bot, games=100, seed=1)
print("Win rate of seat 0:", lesson.win_rate.working([game.winners for game in results], 0))
seats = lab.seat_advantage(results)
seats

# %% tags=["solved-only"]
assert not seats.significant
assert 0.18 < seats.table["high"].iloc[0] - seats.table["low"].iloc[0] < 0.22

# %% [markdown]
"""
The line through each dot is its interval. `lab`, the library's kit of experiments, has a more exact formula than ours, but you can see on the left that the margin is close to 10%. Both lines cross the dashes at 50%.

Have we shown that Sanssouci is fair? **No.** We have only failed to show that it is unfair. That is a much weaker statement. An advantage like race C's would be invisible here. The honest report is the interval itself: "with these bots, the first seat's true rate lies between here and there." If that is not exact enough, play more games. And if the larger run finds an advantage, try another `seed` before you believe it. The next section shows why.
"""

# %%
RUN_LARGE = False  # set to True: a minute or two
if RUN_LARGE:
    display(lab.seat_advantage(lab.self_play(sanssouci, bots.heuristic_bot, games=2500, seed=2)))

# %% [markdown]
"""
## Thirty students

A teacher hands race B, which we *know* to be fair, to a class of 30. Each student plays 1,000 games with dice of their own, works out the interval, and reports "unfair" if it misses 50%. Nobody cheats and nobody miscounts.

**Predict.** Is it `"unlikely"`, `"about even"` or `"likely"` that somebody reports "unfair"?
"""

# %%
lesson.someone.answer("likely")  # solution

# %% [markdown]
"""
Here is such a class. Each vertical line is one student's interval, and it is thick and red if it misses 50%.
"""


# %%
def experiment(seed, games=1000):
    rng = Random(seed)
    wins = sum(race("B", rng) == 0 for game in range(games))
    return lesson.interval.working(wins, games)


@interact(school=(1, 20))
def one_class(school=1):
    return plots.class_results([experiment(f"{school} {student}") for student in range(1, 31)])


# %% [markdown]
"""
**Try.** Move the slider to visit other schools. How often is there a class without a red line?

A 95% interval misses the true value one time in 20. That is exactly what 95% means. Such a miss is a [**false alarm**](glossary.md#false-alarm). To the student who gets it, it looks exactly like a discovery. And that student is more likely to report the result than those who found nothing.

### Exercise 4: at least one false alarm

Each test has the same `risk` of a false alarm, independently of the others. What is the probability of at least one false alarm? We cannot add the risks: 30 times 5% is more than 100%.
"""


# %%
def any_alarm(tests, risk):
    """The chance that at least one of so many tests raises a false alarm."""
    # <solution>
    return 1 - (1 - risk) ** tests
    # </solution>


lesson.any_alarm.check(any_alarm)

# %%
for tests in [1, 5, 14, 30, 100]:
    print(f"{tests:>3} tests at 5%: {lesson.any_alarm.working(tests, 0.05):.0%}")

# %% [markdown]
"""
Thirty tests with a risk of 5% each give 79%. Our rule for the margin is a little cautious, and over 1,000 games it misses only 4.6% of the time, so for our class it is 76%. And you do not need a class for this to happen. A designer who tests 30 cards, or one card in 30 ways, *is* the 30 students. So is one who checks after every game and stops as soon as the result looks exciting.

There are two ways to protect yourself. One is to be stricter when you ask many questions: with 30 tests, allow each a risk of only 5% / 30. The lab does this whenever it calls a result "beyond chance". The other is simpler: **try it again with new dice.** A real effect appears again, and luck usually does not. Let every student who raised the alarm in the first five schools have a second try:
"""

# %%
alarms, repeated = 0, 0
for seed in [f"{school} {student}" for school in range(1, 6) for student in range(1, 31)]:
    low, high = experiment(seed)
    if not low <= 0.5 <= high:
        alarms += 1
        low, high = experiment(seed + " second try")
        repeated += not low <= 0.5 <= high

print(f"{alarms} of 150 students raised the alarm. On a second try: {repeated}.")

# %% tags=["solved-only"]
assert round(any_alarm(30, 0.05), 2) == 0.79
ends = {wins: interval(wins, 1000) for wins in range(1001)}
risk = sum(comb(1000, wins) for wins, (low, high) in ends.items() if not low <= 0.5 <= high) / 2**1000
assert (round(risk, 3), round(any_alarm(30, risk), 2)) == (0.046, 0.76)
assert any_alarm(14, risk) < 0.5 < any_alarm(15, risk)
assert any_alarm(30, 0.05 / 30) < 0.05
assert alarms >= 3 and repeated < alarms / 3
assert ">0 of 30" not in one_class(1).svg

# %% [markdown]
"""
## Summary

- To measure [**seat advantage**](glossary.md#seat-advantage), let the same bot play every seat.
- Before you believe a result, ask how often chance alone would give it.
- Report a win rate with its **interval**. The margin is about 1 / √games, so twice the precision costs four times the games.
- Finding no advantage is not the same as finding that there is none.
- Many tests bring **false alarms**. Count the questions that you asked, and repeat what you found.

**Outside games.** An opinion poll of 1,000 people has a margin of about 3% for the same reason. A web shop that compares 30 colours for a button will probably find a "winner". And when many research teams study one useless medicine, and only those who find an effect publish, the journals contain many false alarms.

A coin toss is perfectly fair, and nobody plays it for an evening. A good game must also reward good play. That is [lesson 11, Luck, skill and dominant strategies](11-luck-skill-dominance.ipynb).

## Further reading

- Diez, Çetinkaya-Rundel and Barr, *OpenIntro Statistics*: the chapter "Foundations for inference".
- Ioannidis, "Why Most Published Research Findings Are False", *PLoS Medicine*, 2005.
"""

# %%
progress(lesson)
