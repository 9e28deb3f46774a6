"""The exercises of lesson 11, Luck, skill and dominant strategies. The solved notebook has the answers."""

from collections.abc import Callable, Iterator
from itertools import pairwise, permutations
from random import Random
from statistics import fmean
from typing import Any

from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.core.protocol import Action
from gamekit.course import lesson09
from gamekit.course.checking import shapes
from gamekit.course.checking.exercise import Exercise
from gamekit.course.checking.question import Question
from gamekit.course.checking.task import Mistake, Puzzle
from gamekit.sanssouci import View

CALLS = 600
CLEARLY = 0.7
"""The win rate that makes one player clearly better than another."""

WELL = {
    #           rock, paper, scissors, well
    "rock": [0, -1, 1, -1],
    "paper": [1, 0, -1, 1],
    "scissors": [-1, 1, 0, -1],
    "well": [1, -1, 1, 0],
}


def _judge_careless(make: Any) -> str:
    if not callable(make):
        raise Mistake("Hand in the function itself, without brackets after its name.")
    view = lesson09.position(1, 13, "noble").view(0)
    actions = view.legal_actions()
    for mistakes in (0.25, 0, 1, 0.6):
        bot = make(lambda view, rng: actions[-1], mistakes)
        if not callable(bot):
            raise Mistake("`careless` must return a bot: the inner function itself, without calling it.")
        first, again = ([bot(view, rng) for _ in range(CALLS)] for rng in (Random(1), Random(1)))
        if odd := [answer for answer in first if answer not in actions]:
            cause = "Return `bot(view, rng)`, the bot's action, or else one of `view.legal_actions()`."
            raise Mistake(f"The bot returned `{odd[0]!r}`, which is no legal action.", cause=cause)
        # A random choice is sometimes the careful one.
        share = fmean(answer != actions[-1] for answer in first) * len(actions) / (len(actions) - 1)
        if abs(share - mistakes) > 0.09:
            words = f"With `mistakes={mistakes}`, about {min(share, 1):.0%} of {CALLS} decisions were random."
            raise Mistake(words, cause=_cause(share, mistakes))
        if mistakes and set(first) != set(actions):
            raise Mistake("Some legal actions never came up.", cause="Let `rng.choice` pick the mistake.")
        if first != again:
            cause = "It uses the `random` module. Take all chance from `rng`, so that experiments repeat."
            raise Mistake("With the same seed, the bot made different decisions.", cause=cause)
    return "The library has the same thing as `lab.careless`, which we use from here on."


def _cause(share: float, mistakes: float) -> str:
    if abs(share - (1 - mistakes)) <= 0.09:
        return "The test is the wrong way round. `rng.random() < mistakes` is true that often."
    return "Toss afresh at every decision, inside the inner function, and compare with `mistakes`."


careless = Puzzle(
    "A careless player",
    judge=_judge_careless,
    hints=(
        "`rng.random()` is a number from 0 to 1, so `rng.random() < 0.25` is true a quarter of the time.",
        "If it is true, return `rng.choice(view.legal_actions())`. Otherwise return `bot(view, rng)`.",
    ),
)

snakes = Question(
    "Snakes and Ladders",
    right=0.5,
    tolerance=0.02,
    explanation="There is never more than one legal action, so a random decision is the careful decision. "
    "Where mistakes cost nothing, there is no skill.",
    mistakes={1: "What could the careless player do wrong?", 50.0: 'Write a share, such as 0.25 or "25%".'},
)

Rates = dict[tuple[str, str], float]


def _leagues(rng: Random) -> Iterator[tuple[list[str], Rates]]:
    for number in range(60):
        names = list("ABCDEF"[: 3 + number // 15])
        levels = dict(zip(names, sorted(rng.uniform(0, 0.8 * len(names)) for _ in names), strict=True))
        pairs = permutations(names, 2)
        yield names, {(a, b): round(1 / (1 + 2.5 ** (levels[b] - levels[a])), 2) for a, b in pairs}


def _climb(beats: Callable[[Rates, str, list[str]], bool]) -> Callable[[list[str], Rates], list[str]]:
    def climb(players: list[str], rates: Rates) -> list[str]:
        ladder = players[:1]
        for player in players[1:]:
            if beats(rates, player, ladder):
                ladder.append(player)
        return ladder

    return climb


def _fewer_players(players: list[str], rates: Rates) -> Iterator[tuple[list[str], Rates]]:
    for gone in players if len(players) > 2 else ():
        yield [name for name in players if name != gone], {p: r for p, r in rates.items() if gone not in p}


def _names(value: Any) -> list[str]:
    if isinstance(value, str) or not all(isinstance(name, str) for name in value):
        raise TypeError
    return list(value)


_rungs = _climb(lambda rates, player, ladder: rates[player, ladder[-1]] >= CLEARLY)

rungs = Exercise(
    "Count the rungs",
    cases=_leagues,
    expected=_rungs,
    returns=shapes.Shape("a list of players' names", _names),
    mistakes={
        "Each player is compared with the one before it in the list. Compare with the top rung so far, "
        "`ladder[-1]`: small steps add up.": lambda players, rates: (
            players[:1] + [b for a, b in pairwise(players) if rates[b, a] >= CLEARLY]
        ),
        "Everyone is compared with the weakest player. A new rung must beat the top rung, `ladder[-1]`.": (
            _climb(lambda rates, player, ladder: rates[player, ladder[0]] >= CLEARLY)
        ),
        "Nobody gets a new rung. `rates[a, b]` is how often `a` beats `b`, and 70% is 0.7.": (
            _climb(lambda rates, player, ladder: rates[ladder[-1], player] >= CLEARLY)
        ),
        "Any edge counts as a rung. It takes a win rate of at least 0.7.": (
            _climb(lambda rates, player, ladder: rates[player, ladder[-1]] > 0.5)
        ),
        "A win rate of exactly 0.7 is enough.": (
            _climb(lambda rates, player, ladder: rates[player, ladder[-1]] > CLEARLY)
        ),
    },
    smaller=_fewer_players,
    hints=(
        "Go through `players[1:]` in order. The top rung so far is `ladder[-1]`.",
        "Append the player if `rates[player, ladder[-1]] >= 0.7`.",
    ),
)

useless = Question(
    "The useless sign",
    right="rock",
    choices=tuple(WELL),
    explanation="Compare the rows of rock and well. Whatever the opponent shows, the well does as well or "
    "better.",
    mistakes={
        "scissors": "Scissors lose twice, but nothing else beats paper.",
        "paper": "Nothing else beats the well.",
        "well": "The well wins twice and loses once.",
    },
)

Payoffs = dict[str, list[int]]


def _payoffs(rng: Random) -> Iterator[tuple[Payoffs]]:
    for number in range(120):
        rows, columns = 2 + number // 40, 2 + number // 60
        yield ({name: [rng.randint(0, 3) for _ in range(columns)] for name in "ABCD"[:rows]},)


def _losers(beats: Callable[[list[int], list[int]], bool]) -> Callable[[Payoffs], set[str]]:
    return lambda table: {b for a, b in permutations(table, 2) if beats(table[a], table[b])}


def _never_worse(a: list[int], b: list[int]) -> bool:
    return all(x >= y for x, y in zip(a, b, strict=True))


dominated = Exercise(
    "Dominated strategies",
    cases=_payoffs,
    expected=_losers(lambda a, b: _never_worse(a, b) and a != b),
    returns=shapes.Shape("a set of names", lambda value: frozenset(_names(value))),
    mistakes={
        "A lower total is taken for being dominated. A strategy that is best against even one reply has "
        "its use.": _losers(lambda a, b: sum(a) > sum(b)),
        "The other strategy is required to be better everywhere. Never worse and once better is enough.": (
            _losers(lambda a, b: all(x > y for x, y in zip(a, b, strict=True)))
        ),
        "Two equal rows count as dominating each other. One must be better somewhere.": _losers(_never_worse),
        "Every row is compared with itself, and is never worse. It must also be better somewhere.": set,
        "These are the strategies that dominate. Return the ones that are dominated.": (
            _losers(lambda a, b: _never_worse(b, a) and a != b)
        ),
        "The lists are compared with `>`, which stops at the first difference. Use `all` and `zip`.": (
            _losers(lambda a, b: a > b)
        ),
    },
    hints=(
        "`all(x >= y for x, y in zip(other, row))` says that `other` is never worse than `row`.",
        "If it is never worse and `other != row`, it must be better somewhere.",
        "Keep a name if that holds for `any` row among `table.values()`.",
    ),
)


def _unbarred(view: View, label: str) -> list[Action]:
    return [action for action in view.legal_actions() if label not in view.labels(action)]


def _bars(rng: Random) -> Iterator[tuple[View, str]]:
    for phase, labels in (("noble", ("noble jump", "noble step", "noble")), ("take", ("take row 6", "take"))):
        for turn in range(3, 12):
            view = lesson09.position(turn, turn, phase).view(0)
            yield from ((view, label) for label in labels)


def _actions(value: Any) -> frozenset[Action]:
    if not all(isinstance(action, Action) for action in value):
        raise TypeError
    return frozenset(value)


def _draw_bar(marks: Marks, view: View, label: str) -> Picture:
    barred = (
        getattr(action, "cell", None) for action in view.legal_actions() if label in view.labels(action)
    )
    crosses = {cell: "\N{MULTIPLICATION SIGN}" for cell in barred if cell}
    return view.garden.draw(Marks(labels=crosses, caption=f'The crosses mark "{label}".'))


allowed = Exercise(
    "Tie one hand",
    cases=_bars,
    expected=lambda view, label: _unbarred(view, label) or view.legal_actions(),
    returns=shapes.Shape("a list of actions", _actions),
    mistakes={
        "When everything is banned, nothing is left and the game cannot go on. Allow it all then.": _unbarred,
        "It keeps the banned actions and drops the others.": lambda view, label: (
            [a for a in view.legal_actions() if label in view.labels(a)] or view.legal_actions()
        ),
        "Nothing is ever banned. An action has several labels, so ask whether this one is `in` them.": (
            lambda view, label: view.legal_actions()
        ),
        "It looks for the label in the action's own text. Ask `view.labels(action)`.": lambda view, label: (
            [a for a in view.legal_actions() if label not in str(a)] or view.legal_actions()
        ),
    },
    draw=_draw_bar,
    hints=(
        "Keep each action of `view.legal_actions()` for which `label not in view.labels(action)`.",
        "An empty list counts as false, so `kept or view.legal_actions()` covers the case with nothing left.",
    ),
)

steps_or_jumps = Question(
    "Steps or jumps?",
    right="both",
    choices=("steps", "jumps", "both"),
    explanation="Each ban costs many points. Steps get the most out of a column, but a player who may not "
    "jump is stuck behind every gap and every gardener.",
    mistakes={
        "steps": "Think of a noble with a gardener right below it, in a game without jumps.",
        "jumps": "Nine nobles have 18 turns to fill. Without steps they soon run out of garden.",
    },
)
