"""The exercises of lesson 12, Design a card. The model answers are in the solved notebook."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean, linear_regression
from typing import Any

from gamekit import fields_of_green, lab
from gamekit.core.errors import InputError
from gamekit.course import Exercise, Mistake, Puzzle, Question, shapes, village
from gamekit.course.material import plots
from gamekit.fields_of_green import Card, Deck

EXAMPLES = Deck([village.PLAIN["Barn"], village.SUSPECTS["Green"], village.SUSPECTS["Pedlar"]])
PLANTED = "Ferry"
MOST_WORTH = 1.5
FEWEST_BUILDS = 0.2
_GAME: Any = fields_of_green


def start_sheet(name: Any) -> str:
    """Make a spreadsheet with three example cards. A file that exists is never touched."""
    if not isinstance(name, str | os.PathLike):
        return 'Choose a name for your file, in quotes, such as "my-cards.csv".'
    path = Path(name)
    if path.suffix.lower() not in (".csv", ".xlsx"):
        return "The name must end in .csv or .xlsx."
    if path.exists():
        return f"{path.name} is there already, and stays as you left it."
    if not path.parent.is_dir():
        return f"There is no folder {path.parent}."
    EXAMPLES.to_csv(path)
    return f"Made {path.name}. You will find it in the file browser."


def own_cards(name: Any) -> Deck:
    """The cards in the file whose names the village does not have."""
    return Deck(card for card in Deck.from_csv(Path(name)) if card.name not in village.RULES.deck)


def _sheet_untouched(name: Any) -> str:
    if not isinstance(name, str | os.PathLike) or not Path(name).is_file():
        return "Make the file with the cell above first."
    try:
        unchanged = Deck.from_csv(Path(name)) == EXAMPLES
    except InputError:
        return ""
    return "Add a row to the file, save it, and run this cell again." if unchanged else ""


def _judge_sheet(name: Any) -> str:
    try:
        cards = own_cards(name)
        rules = replace(village.RULES, deck=village.RULES.deck.adding(*cards))
    except InputError as error:
        raise Mistake(str(error)) from None
    if not cards:
        taken = ", ".join(card.name for card in village.RULES.deck)
        raise Mistake("There is no new card in the file.", cause=f"These names are taken: {taken}.")
    able = [card for card in cards if card.ability and card.copies]
    if not able:
        raise Mistake("Give your card an ability, and at least one copy.", cards.draw())
    results = lab.self_play(_GAME, village.shopper, rules=rules, games=16, seed=12, progress=False)
    builds = {card.name: sum(record.uses(f"build {card.name}") for record in results) for card in able}
    if not any(builds.values()):
        cause = (
            "The shoppers build a card only if they can pay for it, and if it adds more in this one year "
            "than the 2 coins of the market would."
        )
        raise Mistake(f"In {len(results)} games nobody built it.", Deck(able).draw(), cause=cause)
    counts = ", ".join(f"{name} {count} times" for name, count in builds.items())
    return f"Your card is in the game. In {len(results)} games the bots built {counts}."


sheet = Puzzle(
    "Write a card",
    judge=_judge_sheet,
    untouched=_sheet_untouched,
    watch_judge=False,
    hints=(
        "Copy the row of the Green, give it a new name, and change one thing at a time.",
        "In a text editor, a row could be `Pond,building,,4,3,0,0,1,end: gain 1 vp per adjacent card`.",
    ),
)


def _price_lists(rng: Random) -> Iterator[tuple[list[int], list[int]]]:
    for number in range(40):
        coins = sorted(rng.sample(range(1, 13), 3 + number // 8))
        yield coins, [round(1.5 + 0.7 * price + rng.uniform(-1.5, 1.5)) for price in coins]
    yield from (([5, 1, 5, 2], [3, 2, 6, 2]), ([2, 9, 4], [8, 1, 7]), ([1, 3], [4, 4]))


def _fit(coins: list[int], points: list[int]) -> tuple[float, float]:
    per_coin, base = linear_regression(coins, points)
    return base, per_coin


def _through_the_ends(coins: list[int], points: list[int]) -> tuple[float, float]:
    per_coin = (points[-1] - points[0]) / (coins[-1] - coins[0])
    return points[0] - per_coin * coins[0], per_coin


fit = Exercise(
    "Fit the cost curve",
    cases=_price_lists,
    expected=_fit,
    returns=shapes.Shape(
        "two numbers, (base, per_coin)",
        shapes.interval(digits=3).read,
        same=lambda a, b: all(abs(x - y) < 0.02 for x, y in zip(a, b, strict=True)),
    ),
    mistakes={
        "The two numbers are swapped: `base` comes first.": lambda coins, points: _fit(coins, points)[::-1],
        "That is all points divided by all coins, with a line through zero. Measure from the averages.": (
            lambda coins, points: (0, sum(points) / sum(coins))
        ),
        "The line goes through the first and the last card only. Use all the cards.": _through_the_ends,
        "`base` is the average card's points. Subtract `per_coin` times the average coins.": (
            lambda coins, points: (fmean(points), _fit(coins, points)[1])
        ),
    },
    shortcuts=("linear_regression", "polyfit", "linregress", "lstsq"),
    draw=lambda marks, coins, points: plots.cost_curve(
        [Card(name, "building", coins=c, vp=p) for name, c, p in zip("ABCDEFG", coins, points, strict=False)],
        *_fit(coins, points),
    ),
    hints=(
        "Begin with `x = [c - mean(coins) for c in coins]`, and the same for `y` with the points.",
        "`per_coin` is `sum(a * b for a, b in zip(x, y))` divided by `sum(a * a for a in x)`.",
        "Then `base = mean(points) - per_coin * mean(coins)`. Return `base, per_coin`.",
    ),
)

fair_price = Question(
    "A fair price",
    right=7.5,
    tolerance=0.7,
    explanation="With the ability the card gives 6 points. The line reaches 6 between 7 and 8 coins.",
    mistakes={
        2.7: "That pays for the printed points alone. The ability has to be paid for too.",
        6: "That is what it gives in points. At what price does the line reach that height?",
        9.7: "The line does not start at zero. Subtract `base` from the points before you divide.",
    },
)

Players = list[tuple[list[str], float]]


def _players(rng: Random) -> Iterator[tuple[Players, str]]:
    for number in range(60):
        count = 3 + number // 10
        farms = [rng.choices(["Barn", "Shed", "Palace"], k=rng.randint(1, 3)) for _ in range(count)]
        yield [(built, rng.choice([0, 0, 1, 1, 0.5])) for built in farms], farms[0][0]
    yield [(["Barn"], 1), ([], 0), (["Barn Owl"], 0), (["Shed", "Barn"], 0.5)], "Barn"


def _builders(players: Players, name: str) -> list[float]:
    return [win for built, win in players if name in built]


when_built = Exercise(
    "Win rate when built",
    cases=_players,
    expected=lambda players, name: fmean(_builders(players, name)),
    returns=shapes.NUMBER,
    mistakes={
        "It divides by all players. Only those who built the card belong in the average.": (
            lambda players, name: sum(_builders(players, name)) / len(players)
        ),
        "A player who built two copies counts twice.": lambda players, name: fmean(
            win for built, win in players for card in built if card == name
        ),
        "That is the share of winners who built it. We want the share of builders who won.": (
            lambda players, name: sum(_builders(players, name)) / (sum(win for _, win in players) or 1)
        ),
        "A shared win counts in full. Average the numbers as they are.": (
            lambda players, name: fmean(win > 0 for win in _builders(players, name))
        ),
    },
    smaller=lambda players, name: ((players[:n] + players[n + 1 :], name) for n in range(1, len(players))),
    hints=(
        "Loop with `for built, win in players`, and keep `win` if `name in built`.",
        "Return the `mean` of what you kept.",
    ),
)

proof = Question(
    "Is the Palace too strong?",
    right="cannot tell",
    choices=("yes", "no", "cannot tell"),
    explanation="Perhaps the Palace makes players win. Or perhaps only a player who is winning already can "
    "afford one. Both explanations give the same table.",
    mistakes={
        "yes": "Who has 14 coins to spare, in a game that starts with 6?",
        "no": "It might be. Nothing in the table rules that out either.",
    },
)


def _changed(deck: Deck) -> list[str]:
    names = dict.fromkeys(card.name for card in (*village.RULES.deck, *deck))
    return [
        n for n in names if n not in deck or n not in village.RULES.deck or deck[n] != village.RULES.deck[n]
    ]


def _judge_repair(deck: Deck) -> str:
    changed = _changed(deck)
    if len(changed) > 1:
        raise Mistake(
            f"You have changed {', '.join(changed)}. Change one card, so that you know what helped."
        )
    if changed != [PLANTED]:
        cause = "Few can afford it, and they win largely because they are rich. Look at what a ban costs."
        raise Mistake(f"{changed[0]} is not the broken card.", cause=cause if changed == ["Palace"] else "")
    if PLANTED not in deck or deck[PLANTED].copies != village.RULES.deck[PLANTED].copies:
        raise Mistake("Keep all its copies. A ban on a rare card costs little, however strong the card is.")
    rules = replace(village.RULES, deck=deck)
    ban = lab.card_prices(
        _GAME, village.shopper, [PLANTED], [0], rules=rules, games=40, seed=1, progress=False
    )
    worth, builds = ban.table[["worth", "builds"]].iloc[0]
    words = f"A ban now costs {worth:.1f} points, and a free player builds it {builds:.1f} times a game."
    if builds < FEWEST_BUILDS:
        raise Mistake(
            words, deck[PLANTED].draw(), cause="The change is too large. Now nobody wants the card."
        )
    if worth > MOST_WORTH:
        raise Mistake(words, deck[PLANTED].draw(), cause="It is the right card, and it is still too good.")
    return f"{words} It is a card like the others."


repair = Puzzle(
    "Find it and fix it",
    judge=_judge_repair,
    takes=shapes.Shape("a deck, such as `deck.changing(name, coins=5)`", shapes.instance_of(Deck)),
    untouched=lambda deck: "Change one card, and run the cell again." if deck == village.RULES.deck else "",
    watch_judge=False,
    hints=(
        "Which ban costs most? Look at the left half of the chart.",
        "How many locations lie within 2 steps of a good site, in the middle of a game? So how many coins "
        "does the card really bring?",
        "One or two coins more is not enough. Try about five more, or halve what the ability gives.",
    ),
)
