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
This is **Sanssouci**. On each turn you take a tile for your garden. Then you walk a noble down the paths that your tiles make. The lower the noble stops, the more points you score.

That is enough to begin. First choose a side of the garden; either is fine. Everything that you may click has a blue outline, and a wrong click shows you the rule. *Hint* suggests a move, and *Undo* takes a move back.

## Keeping your game

Every move is saved beside this notebook. If the board stops answering, run its cell again and press *Resume*. To take a game with you, press *Download / Open* on the board and download the game or copy its code; the same button brings it back. To take a notebook with your answers, choose *File ▸ Download*.

| Where you are | How long your files stay |
|---|---|
| your own computer | until you delete them |
| the gamekit website | in this one browser, until you clear its data |
| Binder | until about ten minutes without activity, so **download before a break** |
| Colab | games go when the session ends. Run the cell above the title first, in every lesson |

## The second game

In **Fields of Green** you pick cards to build a farm, and every field needs water from a tower nearby. It has more rules, which [lesson 5](05-fields-of-green-rules.ipynb) teaches, but you are welcome to look now.
"""

# %%
from gamekit import fields_of_green

play(fields_of_green, ["human", bots.greedy_bot])

# %% [markdown]
"""
## Choose your route

These two games contain a lot of computer science. A garden is a graph, and a noble's walk is a search. Watering a farm is a flow through a network. And you can test whether a game is fair by letting bots play it a thousand times.

You need basic Python: loops, functions, lists and dicts. Each new term is explained where it first appears, and again in the [glossary](glossary.md).

| If you want to | Take lessons |
|---|---|
| play well | 1, 4, 5, 8 |
| learn graph algorithms | 1, 2, 3, 5, 6, 7, then 14, 15, 16, 19, 20 and the project, 21 |
| write bots and design games | 1, 5, 9, 10, 11, 12, 13, 17, 18 |
| make a game of your own, soon | 1, 9, 10, 17, 18 |
| try the course for two hours | 1, 2 |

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
| 16 | [Matching](16-matching.ipynb) | Can everything get a partner, and if not, why not? |
| 17 | [Make a game](17-make-a-game.ipynb) | How do I turn rules of my own into a game? |
| 18 | [Your own card or dice game](18-your-own-card-or-dice-game.ipynb) | How do I get from an idea to an evening with friends? |
| 19 | [Negative weights](19-negative-weights.ipynb) | Can these cards make money for ever? |
| 20 | [Directed graphs](20-directed-graphs.ipynb) | Which card feeds which, and where are the cycles? |
| 21 | [Project: a bot built from graph algorithms](21-graph-project.ipynb) | Can my own algorithms win the game? |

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
A wrong answer costs nothing, and you can skip any exercise: the cells after it still run. If a notebook behaves strangely, choose *Kernel ▸ Restart Kernel and Run All Cells*.

Continue with [lesson 1](01-sanssouci-rules.ipynb).

---

*This is an unofficial teaching project. Sanssouci is by Michael Kiesling (Ravensburger) and Fields of Green by Vangelis Bagiartakis (Artipia Games). The artwork, garden layouts and farm cards here are our own.*
"""
