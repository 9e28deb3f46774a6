# %% [markdown]
"""
# 5. Fields of Green: rules and scoring

- **Goal:** after this lesson you can
  - play a whole game of Fields of Green, with both forms of the draft and with equipment;
  - add up a final score, by hand and in Python.
- **Time:** 60 minutes, and 40 more for a whole game.
- **Before this:** [lesson 0](00-start-here.ipynb), for how to run a cell; functions and lists in Python. You need not know Sanssouci.

You run a farm made of cards. Fields turn water into food, animals turn food into coins, and coins buy more cards. Once a year, at the **harvest**, every field needs its water, and every herd (a card with animals) needs its food.

**Try.** Run the cell and **harvest all four cards**, by clicking them one at a time. Each shows what it takes and what it gives: drops are water, sacks are food and stars are points. Undo lets you try again. When all four are done, the harvest ends by itself. Then run the cell under the board.
"""

# %%
from itertools import product

from ipywidgets import HTML, VBox

from gamekit import bots, fields_of_green
from gamekit.course import guided_year, progress
from gamekit.course import lesson05 as lesson
from gamekit.fields_of_green.drawing import draw_deck
from gamekit_widgets import play

first = play(lesson.FIRST_HARVEST)
first

# %% tags=["solved-only"]
for action in ["harvest 1,2", "harvest 1,3", "harvest 2,2", "harvest 2,3", "finish"]:
    first.match.apply(action)
assert first.match.state.farms[0].coins == 9

# %%
lesson.first_harvest.check(first.match)

# %% [markdown]
"""
That chain, **water to food to coins**, is the main idea of the game. The rest is about getting the right cards into the right places. Each rule has a number, such as F12, which the board shows when it refuses a click.

## Four years, four kinds of card

A game lasts four years. In each you get **six actions**, and then comes the harvest (F3). That makes 24 actions in all, so each one is valuable. You start with 15 coins, a **tower** with 3 water and a **silo** with 1 food (F2).

The cards come in four piles (F1). Here is one from each. A card shows its price, the victory points (**vp**) that it is worth at the end, and an ability whose first word says when it applies.
"""

# %%
draw_deck(lesson.ONE_OF_EACH)

# %% [markdown]
"""
**Fields** and **livestock** (farm animals) work at every harvest. **Constructions** help in other ways, often just once. **Buildings** are expensive, and do nothing until they score at the end. (The lessons use a few plain cards of their own. The full deck has more kinds of card. It is also our own design, not the published deck.)

## One card, five things to do with it

Each action begins with picking a card. You may build it, or throw it away to do something else:

| Action | The card is | You pay | You get |
|:--|:--|:--|:--|
| Build (F11) | added to your farm | its price | its points and its ability |
| Tower (F14) | discarded | 2 coins | a new tower, with 3 water |
| Silo (F15) | discarded | nothing | a new, empty silo |
| Market (F16) | discarded | 0, 1 or 2 food | 2 coins, and 2 more for each food |
| Restore (F17) | discarded | 1 coin | one of your face-down cards turned up again |

Cards, towers and silos are all **locations**. A new location must share a side with one that you have, and it never moves again.
"""

# %%
lesson.SMALL

# %% [markdown]
"""
**Predict.** This farm began with the tower and the silo. On how many different cells could its next card go? Replace the `...` with a number.
"""

# %%
lesson.places.answer(10)  # solution

# %% [markdown]
"""
**Predict.** The same farm has 12 coins. You pick a Bakery, priced 6, and use it for a tower. Then you pick Hogs, priced 4, and use them for a silo. How many coins are left?
"""

# %%
lesson.coins_left.answer(10)  # solution

# %% tags=["solved-only"]
real = fields_of_green.Rules()
assert (real.years, real.hand_size, real.start_coins, real.start_water, real.start_food) == (4, 6, 15, 3, 1)
assert (real.tower_capacity, real.silo_capacity, real.water_reach, real.silo_reach) == (3, 4, 2, None)
assert (real.income_coins, real.income_water, real.income_food) == (3, 2, 1)
assert (real.market_coins, real.food_price, real.market_limit, real.restore_price) == (2, 2, 2, 1)
assert len(lesson.SMALL.sites()) == 10
assert lesson.SMALL.build_tower((2, 1)).build_silo((2, 2)).coins == 10

# %% [markdown]
"""
## Water is local, food is not

A tower holds 3 water and a silo 4 food. Whatever does not fit is lost (F5).

A card can take water only from towers **at most 2 steps away**, where a step leads from one location to the next and never across a gap (F12). It may take some from one tower and the rest from another. Food is simpler: **any silo feeds any card**, at any distance (F13).

At the harvest you use each card once, in the order you like (F18). A card that you cannot or will not pay for turns face down and becomes an **open area**, with no points and no ability until you restore it (F19).

### Exercise 1: a guided year

With two players, the year's 12 cards are shuffled and six are turned face up as the **offer**. You take one and act, your neighbour does the same, and two more are turned up (F10). So you always see what you are leaving to the other side.

This game lasts one year, and the line with the orange bar guides you through it. **Finish with a field, livestock, a second tower and a piece of equipment in use, and with no card face down.**
"""

# %%
year = play(guided_year.START, ["human", guided_year.neighbour])
guide = HTML()


def show_advice(change=None):
    guide.value = guided_year.guide(year.match.state)


show_advice()
year.canvas.observe(show_advice, "svg")  # and again whenever the board is redrawn
VBox([guide, year])

# %% tags=["solved-only"]
from random import Random

clicks = """pick Rice; build; at 2,1; pick Hogs; build; at 2,2; pick Shed; build; at 1,3; keep Hoe; equip 2,1
pick Plums; tower; at 2,3; pick Peaches; build; at 2,4; pick Rice; market 1
harvest 2,1; take 1,1; take 1,1; harvest 2,2; harvest 2,4; finish"""
for action in clicks.replace("\n", "; ").split("; "):
    year.match.apply(action)
    while year.match.state.to_move == 1:
        year.match.apply(guided_year.neighbour(year.match.state.view(1), Random(0)))

# %%
lesson.first_year.check(year.match)

# %% [markdown]
"""
In a whole game, the next player would now go first, and the new year would open with the **upkeep**: everyone gains 3 coins, 2 water and 1 food (F4). Notice how little that is. One Rice needs all the water of a year.

## The draft

Passing cards round and picking one at a time is called a [**draft**](glossary.md#draft). With three or four players it is secret (F8):

1. Everyone holds a hand of six cards and picks one, face down.
2. The rest of each hand is passed on.
3. The picks are revealed together, and only then does each player choose an action, from the first player on (F9).

This happens six times. Hands go to the next seat in years 1 and 3, and **the other way** in years 2 and 4, so that you do not always pick after the same neighbour.

**Predict.** Three people play. You like two cards in your first hand and can take only one. How many cards will that hand hold when it comes back to you?
"""

# %%
lesson.cards_back.answer(3)  # solution

# %% [markdown]
"""
**Try.** Here is a year for three, with the full deck. Before your first pick, choose a second card that you hope to see again. Is it still there at your fourth pick? You need not play to the end.
"""

# %%
one_year = fields_of_green.Rules(years=1, introductory=True)
seats = ["human", bots.heuristic_bot, bots.heuristic_bot]
play(fields_of_green, seats, seed=5, rules=one_year)

# %% tags=["solved-only"]
state, rng = fields_of_green.new_game(3, 5, one_year), Random(0)
while state.step != "pick":
    state = state.apply(state.legal_actions()[0])
dealt = state.hands[0]
while state.round < 3:
    state = state.apply(rng.choice(state.legal_actions()))
assert len(state.hands[0]) == 3 and set(state.hands[0]) <= set(dealt)

# %% [markdown]
"""
### Exercise 2: is this draw legal?

Where did those cards come from? At the start of a year each player draws **six cards from at least three of the four piles**, and announces how many from each before seeing any (F6). You choose what kinds of card go round, but not who gets them. So far you have played in **introductory mode**, which makes the choice for you: 3-2-1-0 in the first year, and more buildings later (F7).

Write the rule. A `split` is four numbers, such as `(3, 2, 1, 0)`, for fields, livestock, constructions and buildings. Assume that every pile has enough cards.
"""


# %%
def legal_draw(split):
    """True if a player may draw so many cards from each of the four piles."""
    return sum(split) == 6 and split.count(0) <= 1  # solution


lesson.legal_draw.check(legal_draw)

# %% [markdown]
"""
Now that the rule is code, we can use it to answer questions. How many different draws does it allow?
"""

# %%
splits = [split for split in product(range(7), repeat=4) if sum(split) == 6]
legal = [split for split in splits if lesson.legal_draw.working(split)]
print(f"{len(legal)} of the {len(splits)} ways to draw six cards are legal.")
print(f"The most that can come from one pile is {max(max(split) for split in legal)}.")

# %% [markdown]
"""
## Equipment

Some abilities give **equipment**. You draw three tiles and keep one (F20). Each tile names its **host**, the kind of location that it fits. A location holds at most two tiles, and they must differ. If the host turns face down, its tiles are lost.

You may place the tile at once, or **set it aside**. Later, you can put such a tile only on a new location, *at the moment when you build it* (F21).

### Exercise 3: a tile that must wait

Two actions are left in the game. You have picked a Shed, and Hogs will be your last card. **Score 10 points.**
"""

# %%
tools = play(lesson.TOOLS)
tools

# %% tags=["solved-only"]
clicks = """build; at 1,3; keep Bell; set aside; pick Hogs; build; at 2,2; attach Bell
harvest 1,2; harvest 2,2; finish"""
for action in clicks.replace("\n", "; ").split("; "):
    tools.match.apply(action)

# %%
lesson.equipment.check(tools.match)

# %% [markdown]
"""
## The final sheet

After the fourth harvest, nearly everything on the farm is worth something (F22):

| What | Points |
|:--|:--|
| face-up cards | as printed |
| point tokens, won by abilities | 1 each |
| coins | 1 for every 3, rounded down |
| food | 1 for every 2, rounded down |
| *empty* towers | 1 each |
| tiles still set aside | 1 each |
| "end" abilities of cards and tiles | as they say |

The player with the most points wins. A tie goes to the farm with more locations, then to more coins, and after that it is shared (F23).

**Predict.** It is the last harvest. Your Plums have 1 point printed on them and say "pay 1 water to gain 1 vp". Their tower holds exactly 1 water. How many points more do you score by harvesting them than by leaving them?
"""

# %%
lesson.empty_tower.answer(3)  # solution

# %% tags=["solved-only"]
from gamekit.course import farms

plums = farms.farm("T1 Plums")
assert plums.harvest((1, 2)).finish_harvest().points() - plums.finish_harvest().points() == 3

# %% [markdown]
"""
Here is a small farm at the end of a game. Try to add it up before you run the second cell. The Bakery scores 2 for each field beside it, and the Bell on the Hogs scores 3. At the bottom right are two point tokens and a tile that was set aside.
"""

# %%
lesson.FINISHED

# %%
lesson.FINISHED.score()

# %% [markdown]
"""
### Exercise 4: add it up

Write the sheet as a function. The farms in this check have no "end" abilities, so the first six lines of the table are enough. The list `cards` is made for you, and each `place` in it is a location that holds a card.

| Code | Meaning |
|:--|:--|
| `place.card.vp`, `place.face_up` | a card's printed points, and whether it lies face up |
| `farm.vp`, `farm.coins`, `farm.food` | the numbers of point tokens, coins and food |
| `farm.water` | a dict from each tower to the water in it |
| `farm.spare` | a tuple of the tiles that are set aside |
"""


# %%
def final_score(farm):
    """The points of a farm that has no "end" abilities."""
    cards = [place for place in farm.locations.values() if place.card]
    # <solution>
    printed = sum(place.card.vp for place in cards if place.face_up)
    empty_towers = list(farm.water.values()).count(0)
    return printed + farm.vp + farm.coins // 3 + farm.food // 2 + empty_towers + len(farm.spare)
    # </solution>


lesson.final_score.check(final_score)

# %% [markdown]
"""
## Five rules that people get wrong

Published reviews of the game have made each of these mistakes, so even an experienced player may teach them to you.

1. *Paying for a silo.* It is free. Only the tower costs 2 coins (F14, F15).
2. *Limiting food to 2 steps.* Only water has a reach (F12, F13).
3. *Always passing the same way.* The direction changes every year (F8).
4. *Making every card touch the first tower or silo.* Any of your locations will do (F11).
5. *Drawing from just one or two piles.* It must be at least three (F6).

## A whole game

You know all the rules now. This game is in introductory mode, against a bot that thinks only of the present turn. **Hint** suggests a move and says why, and **Finish harvest** plays a harvest for you. Change `True` to `False` to choose your own draws.
"""

# %%
rules = fields_of_green.Rules(introductory=True)
play(fields_of_green, ["human", bots.greedy_bot], rules=rules)

# %% [markdown]
"""
## Summary

- A year is six actions and a harvest. Any card can be built, or given up for a tower, a silo, the market or a restoration.
- Water becomes food and food becomes coins. Water travels 2 steps, food any distance, and both stores overflow.
- You must pay for a harvest card every year. If you do not, it turns face down.
- In a **draft**, each pick also decides what the others can have.
- The final sheet sets the exchange rates: 3 coins, 2 food or one empty tower make a point.

**Outside games.** Sports leagues share out new players by a draft, and some universities share out places on courses that way. People who turn a tax law into code do what you did in this lesson. The hard part is to notice the words "at least" and "rounded down".

"At most 2 steps" sounds like the simplest rule of all. [Lesson 6, Water and silo reach](06-water-and-silo-reach.ipynb) shows what is hidden in it.

## Further reading

- The page *Fields of Green* in gamekit's manual lists every rule with its number.
"""

# %%
progress(lesson)
