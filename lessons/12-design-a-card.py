# %% [markdown]
"""
# 12. Design a card

- **Goal:** after this lesson you can
  - write a card in a spreadsheet, and choose its price with a fitted line;
  - explain why the cards of the winners need not be the strongest cards;
  - find a card that is too strong with an experiment, and test a card with people.
- **Time:** 90 minutes, and 45 more with people at a table.
- **Before this:** building and scoring from [lesson 5](05-fields-of-green-rules.ipynb), and restricted play from [lesson 11](11-luck-skill-dominance.ipynb).

A card in Fields of Green has a name, a price, some points and one sentence. The game reads that sentence and does what it says.

**Try.** Run the cell and **change the card.** Try `now: gain 5 coins`, or `end: gain 2 vp per adjacent tower`. Then make a spelling mistake on purpose, and read the message.
"""

# %%
from dataclasses import replace
from statistics import mean

from IPython.display import display
from ipywidgets import Text, interact

from gamekit import bots, fields_of_green, lab
from gamekit.core.errors import InputError
from gamekit.course import lesson12 as lesson
from gamekit.course import plots, progress
from gamekit.course.village import RULES, shopper
from gamekit.fields_of_green import Card

sentence = Text("end: gain 1 vp per adjacent card", layout={"width": "40em"})


@interact(name="Pond", coins=(0, 15), vp=(0, 12), ability=sentence)
def sketch(name, ability, coins=3, vp=1):
    try:
        return Card(name, "building", coins=coins, vp=vp, ability=ability)
    except InputError as problem:
        print(problem)


# %% [markdown]
"""
## The village

You can invent a card in a minute, but you need hundreds of games to find out whether it is good. So we use a small, quick version of the game, the **village**. It lasts one year of eight turns, and each player starts with 6 coins. On each turn you take a card. You either build it, or discard it at the market for 2 coins. At the end, every 3 coins are worth 1 point.

These are its ten cards. **One of them is broken.** Designers say this of a card that gives far too much for its price, so that a player without it rarely wins. Guess now which card it is.
"""

# %%
deck = RULES.deck
deck

# %% [markdown]
"""
### Exercise 1: write a card

Designers keep their cards in a spreadsheet, with one row for each card. Choose a file name, and the next cell makes one with three example rows. It never writes over a file that exists, so it is safe to run again.

- With `"my-cards.csv"` you can stay in JupyterLab: right-click the file in the file browser and choose *Open With*, then *Editor*.
- With `"my-cards.xlsx"`, open it in Excel or LibreOffice. If Jupyter runs on another computer, download the file and upload it again.
"""

# %% tags=["solved-only"]
# This solved copy keeps its file in a temporary folder, so that it cannot touch yours.
from pathlib import Path
from tempfile import TemporaryDirectory

folder = TemporaryDirectory()

# %%
file_name = Path(folder.name, "my-cards.csv")  # student: file_name = ...  # such as "my-cards.csv"
print(lesson.start_sheet(file_name))

# %% [markdown]
"""
**Add a row with a card of your own, and save the file.** It is easiest to copy the Green's row and give it a new name. `coins` is the price and `vp` the printed points; leave `subtype` empty, and `water` and `food` at 0. Here are some abilities to start from:

| When | For example |
|---|---|
| as you build it | `now: gain 1 coin per building` |
| at the harvest | `harvest: pay 1 water to gain 2 vp` |
| at the end | `end: gain 1 vp per card in this row` |
| with a condition | `end: gain 4 vp if no adjacent building` |
| with a limit | `end: gain 2 vp per construction up to 6 vp` |

The check reads your file, adds your card to the village, and lets two bots play. We call these bots *shoppers*. A shopper takes whatever adds most to its farm now, and never plans ahead.
"""

# %% tags=["solved-only"]
with file_name.open("a", encoding="utf-8") as file:  # the same as typing a row and saving
    file.write("Pond,building,,4,3,0,0,2,end: gain 1 vp per card in this row\n")

# %%
lesson.sheet.check(file_name)

# %% [markdown]
"""
## What should it cost?

You probably guessed your card's price. The deck can give a better answer. Seven of its cards have no ability: they only turn coins into points. They show how many points a coin normally buys.

**Try.** Move the line until it fits these cards as well as possible. Each red mark is an **error**: the distance between a card and the line. The title shows the sum of the squared errors. Squaring makes one large error count more than several small ones. Can you get the sum below 1.5?
"""

# %%
plain = [card for card in deck if not card.ability]


@interact(base=(0.0, 4.0, 0.1), per_coin=(0.0, 1.2, 0.02))
def by_eye(base=3.0, per_coin=0.2):
    return plots.cost_curve(plain, base, per_coin)


# %% [markdown]
r"""
This line is the deck's **cost curve**. The line with the smallest sum of squared errors is the [**least squares**](glossary.md#least-squares) line. Three steps compute it.

1. For each card, let $x$ be its coins minus the average coins. Let $y$ be its points minus the average points.
2. Add up $x \times y$ over all cards, and divide by the sum of $x \times x$. The result is the slope, `per_coin`.
3. The line passes through the average card. So `base` is the average points minus `per_coin` times the average coins.

### Worked example

Three cards cost 1, 3 and 5 coins, and give 2, 2 and 5 points. The average card costs 3 coins and gives 3 points.

| Coins | Points | $x$ | $y$ | $x \times y$ | $x \times x$ |
|--:|--:|--:|--:|--:|--:|
| 1 | 2 | −2 | −1 | 2 | 4 |
| 3 | 2 | 0 | −1 | 0 | 0 |
| 5 | 5 | 2 | 2 | 4 | 4 |
| | | | **sum** | 6 | 8 |

So `per_coin` is 6 / 8 = 0.75, and `base` is 3 − 0.75 × 3 = 0.75.
"""

# %%
three = [Card("A", "building", coins=1, vp=2), Card("B", "building", coins=3, vp=2)]
three.append(Card("C", "building", coins=5, vp=5))
plots.cost_curve(three, 0.75, 0.75)

# %% [markdown]
"""
### Exercise 2: fit the cost curve

`coins` and `points` are two lists, with an entry for each card. `mean(numbers)` gives an average.
"""


# %%
def fit_line(coins, points):
    """The least squares line, as (base, per_coin)."""
    # <solution>
    x = [price - mean(coins) for price in coins]
    y = [score - mean(points) for score in points]
    per_coin = sum(a * b for a, b in zip(x, y, strict=True)) / sum(a * a for a in x)
    return mean(points) - per_coin * mean(coins), per_coin
    # </solution>


lesson.fit.check(fit_line)

# %%
coins, points = [card.coins for card in plain], [card.vp for card in plain]
base, per_coin = lesson.fit.working(coins, points)
plots.cost_curve(plain, base, per_coin)

# %% [markdown]
"""
A coin buys about 0.6 points. Why does the line not start at zero? Every card has a second price, which is not printed on it: building it uses a turn. In that turn you could have taken 2 coins at the market. Those coins would buy about 1.2 points, and that is almost exactly where the line starts.

**Predict.** A new card has 3 printed points and `end: gain 1 vp per adjacent card`. You expect it to have three such neighbours. By the curve, how many coins should it cost?
"""

# %%
lesson.fair_price.answer(7)  # solution

# %% tags=["solved-only"]
assert (len(deck), len(plain)) == (10, 7)
assert round(per_coin, 1) == 0.6 and round(2 * per_coin, 1) == 1.2 and abs(base - 1.2) < 0.2
assert 7 < (6 - base) / per_coin < 8
assert sum((card.vp - base - per_coin * card.coins) ** 2 for card in plain) < 1.4

# %% [markdown]
"""
Compute a price for your own card in the same way, and correct your file if you like. But notice the words *you expect*. The price depends on your guess about what the ability does in a real game. For one of the village's cards that guess was wrong, and the line cannot tell us which. We need evidence from games.

## Who wins?

The obvious method is to play many games, and to see which cards the winners built. We record two things about every player: what they built, and whether they won (1 for a win, 0 for a loss, 0.5 for a tie).
"""

# %%
results = lab.self_play(fields_of_green, shopper, rules=RULES, games=150, seed=1)

players = []
for game in results:
    for counts, win in zip(game.labels, game.wins, strict=True):
        built = [card.name for card in deck for copy in range(counts[f"build {card.name}"])]
        players.append((built, win))

players[:4]

# %% [markdown]
"""
### Exercise 3: win rate when built

Take the players who built this card at least once. How often did they win? You may assume that there is such a player. We will use your function on four cards that we suspect: the three with an ability, and the one with the most points.
"""


# %%
def win_rate_when_built(players, name):
    """The average of `win` over the players who built this card."""
    # <solution>
    return mean(win for built, win in players if name in built)
    # </solution>


lesson.when_built.check(win_rate_when_built)

# %%
suspects = ["Green", "Pedlar", "Ferry", "Palace"]
rates = {name: lesson.when_built.working(players, name) for name in suspects}
for name in sorted(rates, key=rates.get, reverse=True):
    print(f"{name:<8}{rates[name]:>5.0%}  {'█' * round(40 * rates[name])}")

# %% [markdown]
"""
**Predict.** Players who build the Palace win most often. From these numbers alone, is the Palace too strong: `"yes"`, `"no"` or `"cannot tell"`?
"""

# %%
lesson.proof.answer("cannot tell")  # solution

# %% [markdown]
"""
People who own large boats are rich, but buying a boat will not make you rich. Sometimes a third thing causes both what you observe and the result. That third thing is a [**confounder**](glossary.md#confounder). Here it could be money:

```
                  ┌──▶  builds the Palace
plenty of coins ──┤
                  └──▶  wins
```

More games do not help. They only measure the misleading number more exactly. The solution is an [**intervention**](glossary.md#intervention): *we* decide who may build a card, whether that player is rich or poor.

We take two copies of one bot, and forbid one of them to build the card. This is a **ban**. They play each deal twice, once from each seat. The ban is now the only difference between them. So if the banned bot scores less, the card is the cause.
"""

# %%
worth = lab.card_worth(fields_of_green, shopper, suspects, rules=RULES, games=40, seed=1)
worth.figure

# %% [markdown]
"""
### Exercise 4: find it and fix it

The left chart shows how many points each ban costs. A grey dot means that the loss could be chance. Which card is the broken one?

Change only that card. A ban on it must then cost at most 1.5 points, and the card must still be worth building. `deck.changing("Shed", coins=3)` gives a deck with one card changed; `vp=` and `ability=` work too. The check repeats the experiment with your deck.
"""

# %%
repaired = deck.changing("Ferry", coins=7)  # student: repaired = deck  # change this
lesson.repair.check(repaired)

# %% [markdown]
"""
## Why the win rates did not show it

*Read on once you have found it.*

On the first turn, with only a tower and a silo to count, the Ferry brings about as much as the Pedlar. But farms grow, and a Ferry in the middle of one brings far more. Here are our players again, grouped by how many Ferries they built:
"""

# %%
by_ferries = {}
for built, win in players:
    by_ferries.setdefault(min(built.count("Ferry"), 2), []).append(("Palace" in built, win))

print("Ferries  players  build a Palace  win")
for ferries, group in sorted(by_ferries.items()):
    palaces, wins = mean(palace for palace, win in group), mean(win for palace, win in group)
    print(f"{['none', 'one', 'more'][ferries]:<7}{len(group):>9}{palaces:>16.0%}{wins:>5.0%}")

# %% tags=["solved-only"]
assert max(rates, key=rates.get) == "Palace"
assert worth.table.index[0] == "Ferry" and worth.table["worth"]["Ferry"] > 2 * worth.table["worth"]["Palace"]
assert mean(palace for palace, win in by_ferries[0]) < 0.05 < mean(palace for palace, win in by_ferries[2])
assert mean(win for palace, win in by_ferries[0]) < 0.2
assert worth.table["worth"].drop("Ferry").max() < 1.2
assert sum("Ferry" in built for built, win in players) > 0.6 * len(players)

# %% [markdown]
"""
The Ferry is the confounder. Ferries bring coins, and coins bring both the Palace and the win. Almost nobody can pay for a Palace without a Ferry. So the Palace seems to cause wins that the Ferry causes.

Why was the Ferry's own win rate not higher? It is so good that most players build one. Often both players of a game do, and one of them must lose. **With two players, a card that everybody builds has a win rate of 50%, however strong it is.**

## A rare card

Our limit of 1.5 points can miss a broken card. The cost of a ban is the gain from one play of the card, *multiplied by how often it is played*. The village has seven Ferries. Let us keep only one. Then let us make that one pay twice as much, and call it the golden Ferry. Guess what the two bans will cost, and run the cell.
"""

# %%
rare = deck.changing("Ferry", copies=1)
golden = rare.changing("Ferry", ability="now: gain 4 coins per location within 2 steps")

bans = {"seven Ferries": worth.table["worth"]["Ferry"]}
for name, cards in [("one Ferry", rare), ("one golden Ferry", golden)]:
    rules = replace(RULES, deck=cards)
    ban = lab.card_worth(fields_of_green, shopper, ["Ferry"], rules=rules, games=100, seed=1)
    bans[name] = ban.table["worth"]["Ferry"]

for name, cost in bans.items():
    print(f"A ban on {name} costs {cost:.1f} points.")

# %% [markdown]
"""
The same card now passes our test easily. Even the golden Ferry looks much weaker than the card that you repaired.

We want to judge the card itself, and not its number of copies. So we intervene in a single turn. In an **audit**, a player is sometimes made to take a card, and *a coin toss* decides whether it is built or discarded. The average difference in the final score is the value of one play. Chance decides, so it does not matter who is rich, how rare the card is, or whether the bot likes it.
"""

# %%
rules = replace(RULES, deck=golden)
audit = lab.audit(fields_of_green, shopper, rules=rules, games=400, band=1.5, seed=1)
audit.figure

# %% tags=["solved-only"]
assert bans["one Ferry"] < 0.75 and bans["one golden Ferry"] < 0.6 * bans["seven Ferries"]
assert list(audit.table.index[audit.table["verdict"] == "too strong"]) == ["Ferry"]
assert audit.table["worth"]["Palace"] > audit.table["worth"].median()

# %% [markdown]
"""
The shaded band means *fair*: within 1.5 points of the middle card. The golden Ferry is clearly outside it. If a card's line crosses the edge of the band, the result is *unclear*. This does not mean that the card is fair. It means that we need more games.

The two tests answer different questions, and a designer needs both. The audit gives the Palace a high value: it is a good card for the few players who can pay for it. One play of the normal Ferry is worth no more than that, so an audit would accept it. The Ferry broke the village because it is good, cheap *and* common. That is what a ban measures.

## Test your own card

Now audit your own card, in the repaired village. If it lies outside the band, change the file and run the next cell again. Most of a designer's work is this: change, measure, and change again.
"""

# %%
rules = RULES
if lesson.sheet.passed and lesson.repair.passed:
    mine = lesson.own_cards(file_name)
    rules = replace(RULES, deck=repaired.adding(*mine))
    trial = lab.audit(fields_of_green, shopper, rules=rules, games=400, band=1.5, seed=2)
    display(mine, trial.figure)
else:
    print("This cell needs exercises 1 and 4.")

# %% [markdown]
"""
The shopper never plans, so it gets too little from a card that needs preparation. Also, a card that pays every year pays only once in the village. So try your card in the full game too, with the library's stronger bot. Farms grow much larger there, and an ability that counts cards can be worth much more.
"""

# %%
RUN_LARGE = False  # set to True: five minutes
if lesson.sheet.passed:
    mine = lesson.own_cards(file_name)
    others = [card for card in fields_of_green.Deck.standard() if card.name not in mine]
    full = fields_of_green.Rules(deck=mine.adding(*others))
    if RUN_LARGE:
        display(lab.audit(fields_of_green, bots.heuristic_bot, rules=full, seconds=300))

# %% [markdown]
"""
To play with it yourself, run this in a new cell:

```python
from gamekit_widgets import play

play(fields_of_green, rules=full)
```

## Try it on people

No bot misreads a card, forgets to score it or gets bored. People do all three, and you will see it only at a table. The next cell makes sheets of the village, with your card once it has passed. Print them, cut them out, and add some coins, and scraps of paper for each player's tower and silo.
"""

# %%
rules.print_sheets(only_changes=True)

# %% [markdown]
"""
In a [**playtest**](glossary.md#playtest), people play while you watch. It is an experiment too, so plan it like one.

1. **Write down one question,** and what would count as a no. "Can a newcomer score my card without help?" can be answered in an evening. "Is it good?" cannot.
2. **Find two people who have not seen the card.** Explain the village, but not your card, and say that you are testing the game, not them. Ask before you record anyone.
3. **Watch, and keep quiet.** Ask them to think aloud. If they ask what a card means, ask what they think it means. The printed card will not have you beside it.
4. **Note what they do,** with the turn: a card read twice, a card nobody takes, a wrong score, a long pause, a laugh.
5. **Afterwards, ask about moments.** "Which choice was hardest?" tells you more than "Did you like it?", to which friends say yes. Players are usually right about what is wrong, and less often right about how to fix it.
6. **Change one thing,** print that card again, and find two new people.

People can also play on their phones, with the whole deck and your card. The computer then takes notes for you. On your own computer, run this in a new cell, and let them scan the code:

```python
from gamekit.host import serve

serve(fields_of_green, full, room=True, store="playtest.sqlite")
```

When they have finished, run this. It sets their games beside the bots' games. Look at how often they took your card, and at the rules that refused their clicks.

```python
lab.people_and_bots("playtest.sqlite")
```

Three games cannot measure a win rate: by lesson 10's rule, the margin is 58%. But one player who misreads your card proves that it can be misread. So ask bots *how much*, and ask people *what goes wrong*.

## Summary

- Cards are data: a row in a spreadsheet, with a sentence that the game can read.
- A **cost curve**, fitted by **least squares**, gives a first price. The price depends on your guess about the ability.
- **Win rate when built** mixes up what a card does with who gets to build it. That is **confounding**, and more games do not remove it.
- To learn what something causes, **intervene**: ban it for one of two equal players, or let a coin toss decide who builds it.
- A ban measures a card's strength times how often it appears. An **audit** measures one play, and so finds a rare card too.
- Bots measure balance. Whether a card is clear, and fun, you learn only by watching people.

**Outside games.** People who take vitamins are healthier, but they also smoke less and earn more. Patients in intensive care die more often than others, and not because of the care. That is why a new medicine is tested by choosing at random who gets it. Least squares is common too: a line through the sizes and prices of flats is a cost curve.

A card is a small change. In [lesson 13, Change a rule](13-change-a-rule.ipynb), you change the game itself.

## Further reading

- Judea Pearl and Dana Mackenzie, *The Book of Why*: confounders and interventions, with few formulas.
- Tracy Fullerton, *Game Design Workshop*: the chapter on playtesting.
"""

# %%
progress(lesson)
