# %% [markdown]
"""
# Start here

**Click the box of code below and press Shift+Enter** (or the ▶ button above). A board appears, and its bold line always says what to do next.
"""

# %%
from gamekit import bots, sanssouci
from gamekit_widgets import play

play(sanssouci, ["human", bots.greedy_bot])

# %% [markdown]
"""
This is **Sanssouci**. Each turn you take a tile for your garden, and then walk a noble down the paths that your tiles make: the lower it stops, the more you score. That is enough to begin with, and either side of the garden will do. Whatever you may click is outlined in blue, a wrong click tells you the rule, *Hint* asks a coach, and *Undo* forgives everything.

## Keeping your game

Every move is saved beside this notebook. If the board stops answering, run its cell again and press *Resume*.

**On Binder, that is not enough.** The server and all its files vanish after about ten idle minutes. Before a break, press *Download / Open* on the board and download the game or copy its code; the same button brings it back. To keep a notebook with your answers, choose *File ▸ Download*. Memory is short there too, so choose *Kernel ▸ Shut Down Kernel* when you leave a lesson.

## The second game

In **Fields of Green** you draft cards to build a farm, and every field needs water from a tower nearby. It has more rules, which [lesson 5](05-fields-of-green-rules.ipynb) teaches, but you are welcome to look now.
"""

# %%
from gamekit import fields_of_green

play(fields_of_green, ["human", bots.greedy_bot])

# %% [markdown]
"""
## Choose your route

These two games hide a good deal of computer science. A garden is a graph, and a noble's walk is a search. Watering a farm is a flow through a network. And whether a game is fair is a question that you can settle by experiment, with bots that play it a thousand times. The course needs basic Python (loops, functions, lists and dicts) and nothing else.

| If you want to | Take lessons |
|---|---|
| play well | 1, 4, 5, 8 |
| learn graph algorithms | 1, 2, 3, 5, 6, 7, then 14, 15, 16 |
| write bots and design games | 1, 5, 9, 10, 11, 12, 13, 17 |
| make a game of your own, soon | 1, 9, 10, 17 |
| get a taste in two hours | 1, 2 |

| | Lesson | The question |
|--:|---|---|
| 1 | [Sanssouci: the rules](01-sanssouci-rules.ipynb) | How do I play? |
| 2 | [Gardens are graphs](02-gardens-are-graphs.ipynb) | Where can the nobles walk? |
| 3 | [The cheapest path](03-the-cheapest-path.ipynb) | How few tiles would open that space? |
| 4 | [Sanssouci: scoring and strategy](04-sanssouci-strategy.ipynb) | Should a noble step or jump? |
| 5 | [Fields of Green: rules and scoring](05-fields-of-green-rules.ipynb) | How do I run a farm? |
| 6 | [Water and silo reach](06-water-and-silo-reach.ipynb) | Where should the next tower go? |
| 7 | [Flows and cuts](07-flows-and-cuts.ipynb) | Is there enough water, and can I prove it? |
| 8 | [Fields of Green: strategy](08-fields-of-green-strategy.ipynb) | In what order should I harvest? |
| 9 | [Write a bot](09-write-a-bot.ipynb) | How does a program plan without seeing the cards? |
| 10 | [Is it fair?](10-is-it-fair.ipynb) | Does going first help? |
| 11 | [Luck, skill and dominant strategies](11-luck-skill-dominance.ipynb) | Does the better player win? |
| 12 | [Design a card](12-design-a-card.ipynb) | What should it cost? |
| 13 | [Change a rule](13-change-a-rule.ipynb) | Did my change make the game better? |
| 14 | [Weighted paths](14-weighted-paths.ipynb) | Which way is cheapest, when steps have any price? |
| 15 | [Depth-first search and spanning trees](15-depth-first-search-and-spanning-trees.ipynb) | Which tile does every route depend on? |
| 16 | [Matching](16-matching.ipynb) | Can everything be paired off, and if not, why not? |
| 17 | [Make a game](17-make-a-game.ipynb) | How do I turn rules of my own into a game? |

## How a lesson works

Run the cells from top to bottom with Shift+Enter. Wherever you see `...`, something is left for you: a guess, or a few lines of code. Try it here. Run the cell as it is, then replace the `...` with a wrong answer, and then with the right one: **how many nobles stand on your terrace at the start?**
"""

# %%
from gamekit.course.lesson00 import nobles

nobles.answer(9)  # solution

# %% tags=["solved-only"]
assert nobles.passed
assert sanssouci.new_game(2).gardens[0].nobles == (0,) * 9

# %% [markdown]
"""
A wrong answer costs nothing, and you can skip any exercise: the cells after it still run. If a notebook gets into a muddle, choose *Kernel ▸ Restart Kernel and Run All Cells*.

On to [lesson 1](01-sanssouci-rules.ipynb).

---

*This is an unofficial teaching project. Sanssouci is by Michael Kiesling (Ravensburger) and Fields of Green by Vangelis Bagiartakis (Artipia Games). The artwork, garden layouts and farm cards here are our own stand-ins.*
"""
