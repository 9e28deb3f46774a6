"""The problems of lessons 10 to 13, on the results of experiments. All figures are made up."""

import math
from collections.abc import Sequence
from itertools import permutations
from random import Random
from statistics import linear_regression, mean, stdev

from gamekit.classroom.sheets.problem import LETTERS, Given, columns, lettered, numbers, problem, table
from gamekit.core.words import listed
from gamekit.course.checking import typed
from gamekit.course.checking.question import Question


def _studies(rng: Random) -> Given:
    sizes = [rng.choice([25, 100, 400, 900, 1600, 2500]) for _ in range(7)]
    return [(round(games / 2 + rng.uniform(-2.2, 2.2) * math.sqrt(games)), games) for games in sizes]


@problem("Which seats are unfair?", _studies, 3, 4, "unfair games")
def unfair(*rows: list[int]) -> Question | None:
    margins_off = {
        LETTERS[n]: abs(wins / games - 0.5) * math.sqrt(games) for n, (wins, games) in enumerate(rows)
    }
    if any(0.8 < off < 1.2 for off in margins_off.values()):
        return None  # so that the lesson's rule and an exact interval agree
    shown = [letter for letter, off in margins_off.items() if off > 1]
    return Question(
        text="Seven games were tested for an advantage of either seat."
        + columns(["game", "wins of seat 0", "played"], lettered(rows))
        + "With a margin of 1/√played, for which games does the interval leave out 50%?",
        right=shown,
        explanation=f"The win rates are {listed(f'{off:.1f}' for off in margins_off.values())} margins away "
        "from 50%.",
        effort=len(shown),
        tempting=[LETTERS[n] for n, (wins, games) in enumerate(rows) if abs(wins / games - 0.5) > 0.05],
        shape=typed.LETTERS,
    )


@problem("Enough to convince", lambda rng: [rng.randint(200, 2000)])
def convincing(games: int) -> Question | None:
    edge = games / 2 + math.sqrt(games)
    if not 0.1 < edge % 1 < 0.9:
        return None  # so that rounding on the way does no harm
    return Question(
        text=f"You play {games} games. With a margin of 1/√games, what is the smallest number of wins for "
        "which the whole interval lies above 50%?",
        right=math.floor(edge) + 1,
        explanation=f"The wins must exceed {games}/2 + √{games} = {edge:.1f}.",
        tempting=games // 2 + 1,
        position=games,
    )


@problem("False alarms", lambda rng: [rng.randint(8, 60), rng.randint(1, 6)])
def alarm(tests: int, percent: int) -> Question | None:
    return Question(
        text=f"{tests} designers each test a fair game, independently. Each test raises a false alarm with a "
        f"chance of {percent}%. What is the chance that at least one does? Give a share from 0 to 1, to "
        "two decimals.",
        right=1 - (1 - percent / 100) ** tests,
        explanation=f"It is 1 - {1 - percent / 100:g} to the power of {tests}.",
        tempting=min(1, tests * percent / 100),
        tolerance=0.0051,
    )


def _league(rng: Random) -> Given:
    skills = sorted(rng.uniform(0, 4.5) for _ in range(8))
    return [[round(100 / (1 + math.exp(b - a))) for b in skills[:n]] for n, a in enumerate(skills)][1:]


@problem("The skill ladder", _league, 4, 4, "rungs")
def ladder(*rows: list[int]) -> Question | None:
    rungs = [0]
    for player, rates in enumerate(rows, 1):
        rungs += [player] * (rates[rungs[-1]] >= 70)
    lines = [[LETTERS[n], *(f"{rate}%" for rate in row), *[" "] * (7 - n)] for n, row in enumerate(rows, 1)]
    return Question(
        text="How often the player of each row beats the player of each column:"
        + table([" ", *LETTERS[:7]], lines)
        + "A has the lowest rung. Going on from B to H, a player gets a rung by beating the holder of the "
        "last rung at least 70% of the time. Name all who have a rung.",
        right=[LETTERS[player] for player in rungs],
        explanation="Each is compared with the holder of the last rung, not with the player before.",
        effort=len(rungs),
        tempting=["A", *(LETTERS[n] for n, row in enumerate(rows, 1) if row[-1] >= 70)],
        shape=typed.LETTERS,
    )


def _dominates(a: Sequence[float], b: Sequence[float]) -> bool:
    return tuple(a) != tuple(b) and all(x >= y for x, y in zip(a, b, strict=True))


def _payoffs(rows: Sequence[Sequence[int]]) -> str:
    header = ["strategy", *(f"against {n}" for n in range(1, len(rows[0]) + 1))]
    return "The points of your strategies against each of the opponent's:" + table(header, lettered(rows))


@problem("Dominated strategies", lambda rng: numbers(rng, 6, 4, 0, 9), 2, 3, "dominated strategies")
def dominated(*rows: list[int]) -> Question | None:
    by = {LETTERS[a]: LETTERS[b] for a, b in permutations(range(6), 2) if _dominates(rows[b], rows[a])}
    return Question(
        text=_payoffs(rows)
        + "Name every strategy for which some other is never worse, and at least once better.",
        right=list(by),
        explanation=f"{listed(f'{better} dominates {worse}' for worse, better in by.items())}.",
        effort=len(by),
        tempting=sorted(LETTERS[:6], key=lambda letter: sum(rows[LETTERS.index(letter)]))[: len(by)],
        shape=typed.LETTERS,
    )


@problem("Poor, but needed", lambda rng: numbers(rng, 4, 3, 2, 9), 2, 5, "answers that work")
def niche(*rows: list[int]) -> Question | None:
    total, most = min(map(sum, rows)) - 2, max(map(max, rows)) - 1
    if any(_dominates(a, b) for a, b in permutations(rows, 2)):
        return None

    def fault(row: Sequence[float]) -> str:
        if len(row) != 3 or sum(row) != total or not all(value in range(2, most + 1) for value in row):
            return f"That is not three whole numbers from 2 to {most} that add up to {total}."
        better = [LETTERS[n] for n, other in enumerate(rows) if _dominates(other, row)]
        return f"It is dominated by {listed(better)}." if better else ""

    tried = [(a, b, total - a - b) for a in range(2, 10) for b in range(2, 10)]
    good = [row for row in tried if not fault(row)]
    return Question(
        text=_payoffs(rows)
        + f"Invent a fifth strategy that none of these dominates. Its three whole numbers "
        f"must lie from 2 to {most}, and add up to only {total}.",
        right=good[0] if good else (),
        explanation=f"A low total does not make it dominated. Right are {listed(good)}.",
        effort=len(good),
        tempting=(total // 3, (total + 1) // 3, (total + 2) // 3),
        shape=typed.NUMBERS,
        fault=fault,
    )


def _cards(rng: Random) -> Given:
    slope = rng.uniform(0.8, 2.6)
    return [
        (coins, round(2 + slope * coins + rng.uniform(-3, 3)))
        for coins in sorted(rng.sample(range(1, 11), 5))
    ]


@problem("The cost curve", _cards)
def slope(*cards: list[int]) -> Question | None:
    if mean(card[0] for card in cards) % 1:
        return None  # to keep the arithmetic easy
    line = linear_regression([card[0] for card in cards], [card[1] for card in cards])
    return Question(
        text="The cards of a deck bring these points:"
        + columns(["card", "price", "points"], lettered(cards))
        + "Fit a line by least squares. How many points per coin is its slope, to two decimals?",
        right=line.slope,
        explanation=f"The line is {line.intercept:.2f} + {line.slope:.2f} \N{MULTIPLICATION SIGN} price.",
        tempting=(cards[-1][1] - cards[0][1]) / (cards[-1][0] - cards[0][0]),
        tolerance=0.011,
    )


def _builders(rng: Random) -> Given:
    rich, poor, gain = rng.randint(60, 85), rng.randint(25, 40), rng.randint(-14, 8)
    many, few = rng.choice([300, 400, 500]), 100
    groups = [(many, rich + gain), (few, rich), (few, poor + gain), (many, poor)]
    return [(players, players * rate // 100) for players, rate in groups]


@problem("Who builds it?", _builders)
def confounded(*groups: list[int]) -> Question | None:
    rates = [100 * wins / players for players, wins in groups]
    built, others = (100 * (a[1] + b[1]) / (a[0] + b[0]) for a, b in (groups[::2], groups[1::2]))
    names = ["rich, built it", "rich, did not", "poor, built it", "poor, did not"]
    return Question(
        text="Players were rich or poor when a card came up, and built it or did not."
        + columns(
            [" ", "players", "wins"], ([name, *group] for name, group in zip(names, groups, strict=True))
        )
        + "If wealth is the only confounder, by how many percentage points does building the card change a "
        "player's win rate? Give a plain number, which is negative for a loss.",
        right=rates[0] - rates[1],
        explanation="Compare the rich with the rich, and the poor with the poor. Pooled, it seems "
        f"{built - others:+.0f}.",
        tempting=built - others,
        tolerance=0.1,
    )


def _new_cards(rng: Random) -> Given:
    base, per_coin, years = rng.randint(1, 5), rng.randint(2, 3), rng.randint(3, 7)
    return base, per_coin, years, [rng.randint(2, 5) for _ in range(3)], rng.randint(1, 9)


@problem("Price a card", _new_cards)
def price(base: int, per_coin: int, years: int, ability: list[int], printed: int) -> Question | None:
    cost, gain, rate = ability[0] - 1, ability[1] + 2, ability[2]
    worth = printed + years * (gain - cost / rate)
    if abs((worth - base) / per_coin % 1 - 0.5) < 0.1:
        return None
    return Question(
        text=f"A deck's cost curve is points = {base} + {per_coin} \N{MULTIPLICATION SIGN} price. A new "
        f"card has {printed} vp printed on it, and is harvested {years} times. Each harvest costs {cost} "
        f"food and brings {gain} vp, and {rate} food are worth 1 vp. Which whole price puts it nearest to "
        "the curve?",
        right=round((worth - base) / per_coin),
        explanation=f"It is worth {worth:.1f} points, which the curve gives at a price of "
        f"{(worth - base) / per_coin:.2f}.",
        tempting=round((printed + years * gain - base) / per_coin),
    )


def _deals(rng: Random) -> Given:
    gain = rng.randint(1, 6)
    scores = (rng.randint(30, 70) for _ in range(6))
    return [(before, before + gain + rng.randint(-5, 5)) for before in scores]


@problem("A paired test", _deals)
def paired(*deals: list[int]) -> Question | None:
    before, after = zip(*deals, strict=True)
    changes = [new - old for old, new in deals]
    if sum(changes) % len(changes):
        return None  # to keep the arithmetic easy
    margin = 2 * stdev(changes) / math.sqrt(len(changes))
    return Question(
        text="The same six deals were played under the old rule and the new."
        + table(["deal", *range(1, 7)], [["old score", *before], ["new score", *after]])
        + "With a margin of 2 \N{MULTIPLICATION SIGN} stdev / √deals, where stdev divides by deals - 1, "
        "what is the lower end of the interval for the average gain? Give one decimal.",
        right=mean(changes) - margin,
        explanation=f"The gains are {listed(changes)}: on average {mean(changes):.2f}, with a margin of "
        f"{margin:.2f}.",
        tempting=mean(changes) - 2 * math.hypot(stdev(before), stdev(after)) / math.sqrt(len(deals)),
        tolerance=0.051,
    )


def _claims(rng: Random) -> Given:
    lows = (rng.randint(-4, 8) for _ in range(7))
    return [(low, low + rng.randint(3, 8), rng.randint(1, 9)) for low in lows]


@problem("Three verdicts", _claims, 3, 3, "undecided claims")
def undecided(*claims: list[int]) -> Question | None:
    if any(enough in (low, high) for low, high, enough in claims):
        return None
    open_ones = [LETTERS[n] for n, (low, high, enough) in enumerate(claims) if low < enough < high]
    studies = [(enough, f"{low} to {high}") for low, high, enough in claims]
    return Question(
        text="Each study claims that its change gains at least so many points."
        + columns(["study", "claim", "interval"], lettered(studies))
        + "Which claims are neither confirmed nor refuted?",
        right=open_ones,
        explanation="Their intervals hold the claimed gain. Whether they hold 0 is another question.",
        effort=len(open_ones),
        tempting=[LETTERS[n] for n, (low, high, _) in enumerate(claims) if low <= 0 <= high],
        shape=typed.LETTERS,
    )


@problem("The winner's curse", lambda rng: numbers(rng, 6, 3, -9, 19))
def curse(*rows: list[int]) -> Question | None:
    first, *fresh = best = max(rows)
    if [row[0] for row in rows].count(first) > 1 or mean(fresh) > first - 4:
        return None
    return Question(
        text="Six changes were tried, and the one with the largest gain on the first seed was chosen. "
        "Later all were tried again, with as many games."
        + columns(["change", "first seed", "second seed", "third seed"], lettered(rows))
        + "Using every figure that the choice has not biased, what gain do you report for the chosen change?",
        right=mean(fresh),
        explanation=f"It was chosen for its {first}, so only {listed(fresh)} count.",
        tempting=mean(best),
    )
