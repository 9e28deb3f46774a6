"""The exercises of lesson 11, Luck, skill and dominant strategies. The solved notebook has the answers."""

from collections.abc import Callable, Iterator
from itertools import pairwise, permutations
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any

from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.core.protocol import Action
from gamekit.course import Exercise, Mistake, Puzzle, Question, lesson09, shapes
from gamekit.course.checking.task import require_function
from gamekit.sanssouci import View

CALLS = 1500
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
    require_function(make, 2)
    view = lesson09.position(1, 13, "noble").view(0)
    actions = view.legal_actions()

    def careful(shown: Any, rng: Any) -> Action:
        if shown is not view or not isinstance(rng, Random):
            raise Mistake("`bot` was not asked as a bot must be: `bot(view, rng)`.")
        return actions[1]

    for mistakes in (0.25, 0, 1, 0.6, 0.04):
        bot = make(careful, mistakes)
        if not callable(bot):
            raise Mistake("`careless` must return a bot: the inner function itself, without calling it.")
        first, again, other = ([bot(view, rng) for _ in range(CALLS)] for rng in map(Random, (1, 1, 2)))
        odd = [answer for answer in first if answer not in actions]
        if odd:
            cause = "Return `bot(view, rng)`, the bot's action, or else one of `view.legal_actions()`."
            raise Mistake(f"The bot returned `{odd[0]!r}`, which is no legal action.", cause=cause)
        if mistakes == 1 and len(set(first)) > 1 and actions[1] not in first:
            raise Mistake(
                "A random choice never hit the careful action. Every legal action must have its chance."
            )
        # A random choice is sometimes the careful one.
        unlike = mistakes * (len(actions) - 1) / len(actions)
        seen = fmean(answer != actions[1] for answer in first)
        if abs(seen - unlike) > 4 * sqrt(unlike * (1 - unlike) / CALLS):
            words = (
                f"With `mistakes={mistakes}`, {seen:.0%} of {CALLS} decisions were not the careful one. "
                f"With {len(actions)} legal actions, that should be about {unlike:.0%}."
            )
            raise Mistake(words, cause=_cause(seen * len(actions) / (len(actions) - 1), mistakes))
        if mistakes and set(first) != set(actions):
            raise Mistake("Some legal actions never came up.", cause="Let `rng.choice` pick the mistake.")
        if first != again:
            cause = "Its chance comes from elsewhere than `rng`, so an experiment could not be repeated."
            raise Mistake("With the same seed, the bot made different decisions.", cause=cause)
        if mistakes and first == other:
            raise Mistake(
                "With another seed, the bot made the very same decisions. Take all chance from `rng`."
            )
    return "The library has the same thing as `lab.careless`, which we use from here on."


def _cause(share: float, mistakes: float) -> str:
    if abs(share - (1 - mistakes)) <= 0.05 and mistakes not in (0, 1):
        return "The share is reversed: that is how often it should be careful."
    if share == 0 and mistakes:
        return "It never chose at random. Every decision needs a new random number."
    return ""


careless = Puzzle(
    "A careless player",
    judge=_judge_careless,
    shortcuts=("careless",),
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
    # Just enough, just too little, and a top player who beats the top rung but not the weakest.
    for ba, ca, cb in ((0.7, 0.9, 0.7), (0.69, 0.7, 0.5), (0.699, 0.8, 0.6), (0.8, 0.6, 0.75)):
        wins = {("Bo", "Zoe"): ba, ("Al", "Zoe"): ca, ("Al", "Bo"): cb}
        yield ["Zoe", "Bo", "Al"], wins | {(b, a): round(1 - rate, 3) for (a, b), rate in wins.items()}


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


_rungs = _climb(lambda rates, player, ladder: rates[player, ladder[-1]] >= CLEARLY)

rungs = Exercise(
    "Count the rungs",
    cases=_leagues,
    expected=_rungs,
    returns=shapes.Shape("a list of players' names", shapes.list_of(shapes.instance_of(str))),
    mistakes={
        "Each player is compared with the one before it in the list. Compare with the top rung so far, "
        "`ladder[-1]`: small steps add up.": lambda players, rates: (
            players[:1] + [b for a, b in pairwise(players) if rates[b, a] >= CLEARLY]
        ),
        "Everyone is compared with the weakest player. A new rung must beat the top rung, `ladder[-1]`.": (
            _climb(lambda rates, player, ladder: rates[player, ladder[0]] >= CLEARLY)
        ),
        "Nobody ever gets a new rung. `rates[a, b]` is how often `a` beats `b`, and 70% is 0.7.": (
            lambda players, rates: players[:1]
        ),
        "Any advantage counts as a rung. It takes a win rate of at least 0.7.": (
            _climb(lambda rates, player, ladder: rates[player, ladder[-1]] > 0.5)
        ),
        "A win rate of exactly 0.7 gets no rung, but it is enough.": (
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
    yield from (
        ({"A": [-1, 0]},),
        ({"A": [-2, -1, 0, 1], "B": [-1, -1, 0, 0], "C": [-1, -1, -1, 0]},),
        (WELL,),
    )


def _losers(beats: Callable[[list[int], list[int]], bool]) -> Callable[[Payoffs], set[str]]:
    return lambda table: {b for a, b in permutations(table, 2) if beats(table[a], table[b])}


def _never_worse(a: list[int], b: list[int]) -> bool:
    return all(x >= y for x, y in zip(a, b, strict=True))


dominated = Exercise(
    "Dominated strategies",
    cases=_payoffs,
    expected=_losers(lambda a, b: _never_worse(a, b) and a != b),
    returns=shapes.Shape("a set of names", shapes.set_of(shapes.instance_of(str))),
    mistakes={
        "A lower total is treated as dominated. A strategy that is best against even one reply has "
        "its use.": _losers(lambda a, b: sum(a) > sum(b)),
        "The other strategy is required to be better everywhere. Never worse and once better is enough.": (
            _losers(lambda a, b: all(x > y for x, y in zip(a, b, strict=True)))
        ),
        "Two equal rows count as dominating each other. One must be better somewhere.": _losers(_never_worse),
        "Every strategy is named. A row is never worse than itself, but it is not better "
        "anywhere either.": set,
        "These are the strategies that dominate. Return the ones that are dominated.": (
            _losers(lambda a, b: _never_worse(b, a) and a != b)
        ),
        "Rows are judged by their first difference alone, as `>` does with lists. Every column counts.": (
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
            view = lesson09.position(rng.randrange(10**6), turn, phase).view(0)
            # A part of a label is no label.
            yield from ((view, label) for label in (*labels, "pass", "jump", "row 6"))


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
    returns=shapes.Shape("a list of actions", shapes.set_of(shapes.instance_of(Action))),
    mistakes={
        "When everything is banned, nothing is left and the game cannot go on. Allow it all then.": _unbarred,
        "It keeps the banned actions and drops the others.": lambda view, label: (
            [a for a in view.legal_actions() if label in view.labels(a)] or view.legal_actions()
        ),
        "Nothing is ever banned. An action has several labels, and one that matches is enough.": (
            lambda view, label: view.legal_actions()
        ),
        "Actions are banned if the label occurs in their own text. Go by "
        "`view.labels(action)`.": lambda view, label: (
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
        "jumps": "Nine nobles have 18 turns to fill. Without steps they soon have no moves left.",
    },
)
