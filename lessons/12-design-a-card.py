# %% [markdown]
"""
# 12. Design a card

- **Goal:** write a card of your own in a spreadsheet, put a price on it, and track down a broken card that the obvious statistic hides.
- **Time:** 90 minutes, and 45 more with people at a table.
- **Before this:** building and scoring from [lesson 5](05-fields-of-green-rules.ipynb), and restricted play from [lesson 11](11-luck-skill-dominance.ipynb).

A card in Fields of Green is a name, a price, some points and a sentence. The game reads that sentence and does what it says. Run the cell and **change the card.** Try `now: gain 5 coins`, or `end: gain 2 vp per adjacent tower`. Then make a spelling mistake on purpose.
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

Inventing a card takes a minute. Finding out whether it is any good takes hundreds of games, so we will work with a small, quick version of the game. The **village** lasts one year of eight turns, and each player starts with 6 coins. On each turn you take a card and either build it, or throw it away at the market for 2 coins. Coins left at the end are worth 1 point for every 3.

These are its ten cards. **One of them is broken:** it gives so much for so small a price that a player who goes without it seldom wins. Make a guess now, and keep it to yourself.
"""

# %%
deck = RULES.deck
deck

# %% [markdown]
"""
### Exercise 1: write a card

Designers keep their cards in a spreadsheet, a row to a card. Choose a file name, and the next cell makes one with three example rows. It never writes over a file that exists, so it is safe to run again.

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

The check reads your file, shuffles your card into the village, and lets two bots play. They are simple shoppers: each takes whatever adds most to its farm right now, and never plans ahead.
"""

# %% tags=["solved-only"]
with file_name.open("a", encoding="utf-8") as file:  # the same as typing a row and saving
    file.write("Pond,building,,4,3,0,0,2,end: gain 1 vp per card in this row\n")

# %%
lesson.sheet.check(file_name)

# %% [markdown]
"""
## What should it cost?

You probably took your card's price out of the air. The deck can do better. Seven of its cards have no ability, and simply turn coins into points. They show the going rate.

**Try.** Move the line until it fits these cards as well as you can make it. Each red stroke is a miss. The title adds up the squares of the misses, so that one large miss counts for more than several small ones. Can you get it under 1.5?
"""

# %%
plain = [card for card in deck if not card.ability]


@interact(base=(0.0, 4.0, 0.1), per_coin=(0.0, 1.2, 0.02))
def by_eye(base=3.0, per_coin=0.2):
    return plots.cost_curve(plain, base, per_coin)


# %% [markdown]
r"""
This line is the deck's **cost curve**. The best one, with the smallest sum of squared misses, is called the **least squares** line, and there is a recipe for it.

1. Measure every card from the average card. Let $x$ be its coins minus the average coins, and $y$ its points minus the average points.
2. Add up $x \times y$ over the cards, and divide by the sum of $x \times x$. That is `per_coin`. (The product is positive for a dear card with many points, and for a cheap one with few. The more such cards, the steeper the line.)
3. The line passes through the average card. So `base` is the average points, less `per_coin` times the average coins.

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
A coin buys about 0.6 points. But why does the line not start at zero? Because every card has a second price that is not printed on it: it uses up a turn, in which you could have had 2 coins at the market. Those would buy about 1.2 points, which is very nearly where the line starts.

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
Price your own card in the same way, and correct your file if you like. But notice the words *you expect*. A cost curve is only as good as your guess at what an ability will do in a real game. Somebody guessed wrong about one of the village's cards, and arithmetic will not find it. We need evidence.

## Who wins?

The obvious evidence is to play many games, and to see which cards the winners built. We note two things about every player: what they built, and whether they won (1 for a win, 0 for a loss, 0.5 for a tie).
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

Take the players who built this card at least once. How often did they win? You may rely on there being such a player. We will try it on four suspects: the three cards with an ability, and the one with the most points.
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
**Predict.** Players who build the Palace win most often. Going by these figures alone, is the Palace too strong: `"yes"`, `"no"` or `"cannot tell"`?
"""

# %%
lesson.proof.answer("cannot tell")  # solution

# %% [markdown]
"""
People who own yachts are rich, but buying a yacht will not make you rich. When something in the background causes both the thing that you look at and the outcome, it is called a **confounder**. Here that could be money:

```
                  ┌──▶  builds the Palace
plenty of coins ──┤
                  └──▶  wins
```

More games do not help. They only measure the misleading number more exactly. The way out is to stop watching and **intervene**. *We* decide who may build a card, whether they are rich or poor: one bot is banned from it, its twin is not, and they play each deal from both seats. Now the ban is the only difference between them, so whatever it costs is the card's doing.
"""

# %%
worth = lab.card_worth(fields_of_green, shopper, suspects, rules=RULES, games=40, seed=1)
worth.figure

# %% [markdown]
"""
### Exercise 4: find it and fix it

The left chart shows what each ban costs; a grey dot means that the loss could be chance. Which card is the broken one? Change that card alone, so that a ban on it costs no more than 1.5 points and it is still worth building. `deck.changing("Shed", coins=3)` gives a deck with one card changed; `vp=` and `ability=` work too. The check runs the ban again with your deck.
"""

# %%
repaired = deck.changing("Ferry", coins=7)  # student: repaired = deck  # change this
lesson.repair.check(repaired)

# %% [markdown]
"""
## How it hid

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
There is the confounder. Ferries bring the coins, and the coins bring both the Palace and the win. Without a Ferry hardly anybody gets a Palace, so the Palace collects the credit for the Ferry's work.

And why was the Ferry's own win rate not higher? Because it is so good that most players build one, often both in the same game, and one of those two must lose. **With two players, a card that everybody builds has a win rate of 50%, however broken it is.**

## A rare card

Our limit of 1.5 points has a blind spot. A ban costs what the card gains in one play, *times how often it is played*, and the village has seven Ferries. Let us print just one, and then make that one twice as generous. Guess what the two bans will cost, and run the cell.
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
The very same card now passes our test with ease. Even the golden one, which pays twice as much, looks far milder than the card that you repaired.

To judge a card and not its number of copies, we must intervene at a finer grain. In an **audit**, a player is now and then made to take a card, and *a coin* says whether it is built or discarded. The difference that this makes to the final score is what one play is worth. Since the coin decides, it does not matter who is rich, how rare the card is, or whether the bot likes it.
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
The shaded band is *fair*: within 1.5 points of the middle card. The golden Ferry stands clear of it. Where a card's line crosses the edge of the band, the verdict is *unclear*, which asks for more games and is no acquittal.

The two tests answer different questions, and a designer needs both. The audit rates the Palace highly: it is a fine card for the few who can pay for it. One play of the plain Ferry is worth no more, and an audit would let it pass. It broke the village by being that good, cheap *and* everywhere, which is what a ban measures.

## Your card on trial

Now audit your own card, in the repaired village. If it lies outside the band, change the file and run the next cell again. That loop is most of a designer's work.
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
The shopper never plans, so it undervalues a card that needs preparing, and in one year an income has no time to pay. For a second opinion, try your card in the full game with the library's stronger bot. Farms grow much larger there, so an ability that counts cards can be worth far more.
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
A **playtest** is an experiment too, so plan it like one.

1. **Write down one question,** and what would count as a no. "Can a newcomer score my card unaided?" can be answered in an evening. "Is it good?" cannot.
2. **Find two people who have not seen the card.** Explain the village, but not your card, and say that the game is on trial and they are not. Ask before you record anyone.
3. **Watch, and keep quiet.** Ask them to think aloud. If they ask what a card means, ask what they think it means. The printed card will not have you beside it.
4. **Note what they do,** with the turn: a card read twice, a card nobody takes, a wrong score, a long pause, a laugh.
5. **Afterwards, ask about moments.** "Which choice was hardest?" tells you more than "Did you like it?", to which friends say yes. Trust their complaints more than their remedies.
6. **Change one thing,** print that card again, and find two new people.

Three games cannot measure a win rate: by lesson 10's rule, the margin is 58%. But one player who misreads your card proves that it can be misread. So ask bots *how much*, and ask people *what goes wrong*.

## What you have learned

- Cards are data: a row in a spreadsheet, with a sentence that the game can read.
- A **cost curve**, fitted by **least squares**, gives a first price. It rests on your guess at what an ability does.
- **Win rate when built** mixes up what a card does with who gets to build it. That is **confounding**, and more games do not cure it.
- To learn what something causes, **intervene**: ban it for one of two equal players, or let a coin decide who builds it.
- A ban measures a card's strength times how often it turns up. An **audit** measures one play, and so finds a rare card too.
- Bots measure balance. Whether a card is clear, and fun, you learn only by watching people.

**Outside games.** People who take vitamins are healthier, but they also smoke less and earn more. Patients in intensive care die more often than others, and not because of the care. That is why a new medicine is tested by drawing lots for who gets it. Least squares is everywhere too: an estate agent's price per square metre is a cost curve.

A card is a small change. In [lesson 13, Change a rule](13-change-a-rule.ipynb), you change the game itself.
"""

# %%
progress(lesson)
