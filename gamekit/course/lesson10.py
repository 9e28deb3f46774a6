"""The exercises of lesson 10, Is it fair? The model answers are in the solved notebook."""

from collections.abc import Callable, Iterator
from math import comb, sqrt
from random import Random

from gamekit.course import Exercise, Question, shapes
from gamekit.course.checking.attempts import Rng

Winners = list[tuple[int, ...]]

fair_race = Question(
    "Which race is fair?",
    right="B",
    choices=("A", "B", "C"),
    explanation="With 10 or 30 games any of the three can look fair, or unfair. It takes about a thousand to "
    "tell B from C.",
    mistakes={
        "A": "Play A 1,000 times. The line settles well above the dashes.",
        "C": "C is close. Try 1,000 games on a few evenings: does it ever end below 50%?",
    },
)


def _tables(rng: Random) -> Iterator[tuple[Winners, int]]:
    for number in range(60):
        seats = range(2 + number // 20)
        sizes = rng.choices([1, 2, len(seats)], [6, 2, 1], k=2 + number // 6)
        yield [tuple(sorted(rng.sample(seats, size))) for size in sizes], rng.choice(seats)
    yield [(1,), (1,)], 0


def _rate(credit: Callable[[tuple[int, ...]], float]) -> Callable[[Winners, int], float]:
    return lambda games, seat: sum(credit(winners) for winners in games if seat in winners) / len(games)


_win_rate = _rate(lambda winners: 1 / len(winners))

win_rate = Exercise(
    "Win rate",
    cases=_tables,
    expected=_win_rate,
    returns=shapes.NUMBER,
    mistakes={
        "A shared win counts in full, so the seats' rates add up to more than 1.": _rate(lambda winners: 1),
        "A shared win counts as a loss.": _rate(lambda winners: len(winners) == 1),
        "A shared win always counts half, but three or four players can share one.": (
            _rate(lambda winners: 1 if len(winners) == 1 else 0.5)
        ),
        "That is the number of wins. Divide by the number of games.": (
            lambda games, seat: _win_rate(games, seat) * len(games)
        ),
        "That is a percentage. Return a share from 0 to 1.": lambda games, seat: 100 * _win_rate(games, seat),
    },
    smaller=lambda games, seat: (
        (games[:n] + games[n + 1 :], seat) for n in range(len(games)) if len(games) > 2
    ),
    hints=(
        "Loop over the games. Only those with `seat in winners` add anything.",
        "Such a game adds `1 / len(winners)`. At the end, divide by `len(games)`.",
    ),
)

seven_of_ten = Question(
    "Seven out of ten",
    right="1 in 3",
    choices=("1 in 3", "1 in 20", "1 in 100"),
    explanation="It is 34%. A result of 7 to 3 proves nothing: fair games often end like that.",
    mistakes=dict.fromkeys(
        ("1 in 20", "1 in 100"), "Most people expect short runs to be far more even than they are."
    ),
)


def _chance(counts: Callable[[float, float], bool]) -> Callable[..., float]:
    """The exact chance of the results for which `counts(its lead over half, the observed lead)`."""

    def chance(wins: int, games: int, rng: Random) -> float:
        ways = sum(comb(games, n) for n in range(games + 1) if counts(n - games / 2, wins - games / 2))
        return ways * 0.5**games

    return chance


def _evenings(rng: Random) -> Iterator[tuple[int, int, Random]]:
    games = rng.randint(11, 20)
    results = [
        (3, 4),
        (2, 6),
        (4, 5),
        (1, 5),
        (3, 6),
        (6, 10),
        (3, 10),
        (9, 10),
        (2, 2),
        (games // 2 + 2, games),
    ]
    return ((wins, games, Rng(rng.random())) for wins, games in results)


def _by_rates(wins: int, games: int, rng: Random) -> float:
    counted = (n for n in range(games + 1) if abs(n / games - 0.5) >= abs(wins / games - 0.5))
    return sum(comb(games, n) for n in counted) * 0.5**games


surprise = Exercise(
    "How often does chance do this?",
    cases=_evenings,
    expected=_chance(lambda lead, seen: abs(lead) >= abs(seen)),
    # Four and a half standard errors of 1,000 repeats, so that any honest simulation passes. What is
    # certain must come out as 1.
    returns=shapes.Shape(
        "a number", shapes.number, same=lambda a, b: abs(a - b) < (0.072 if a < 1 else 1e-9)
    ),
    mistakes={
        "Only results in the first player's favour count. We would be just as surprised the other way "
        "round.": _chance(lambda lead, seen: lead >= seen),
        "Results that are exactly as uneven are left out. They count too.": _chance(
            lambda lead, seen: abs(lead) > abs(seen)
        ),
        "Only this exact result counts. More uneven ones count too.": _chance(
            lambda lead, seen: lead == seen
        ),
        "The answer is right above half, and always 1 when `wins` is under half. A lead for the other "
        "side is as uneven.": _chance(lambda lead, seen: abs(lead) >= seen),
        "These are the answers that comparing win rates gives. Fractions are rounded, so two equal distances "
        "can differ very slightly. Compare numbers of wins.": _by_rates,
    },
    hints=(
        "Write `sum(rng.random() < 0.5 for game in range(games))` for the wins of one imaginary evening.",
        "How uneven a result is: `abs(wins - games / 2)`.",
        "Repeat 1,000 times. Count the evenings at least as uneven as the real one, and divide by 1,000.",
    ),
    shortcuts=("binomtest", "binom"),
    praise="A simulation is never exact, so anything close counts.",
)

halving = Question(
    "Half the margin",
    right=400,
    explanation="Half the margin takes four times the games. Precision is expensive.",
    mistakes={200: "Twice the games is the natural guess, but it removes less than a third of the margin."},
)


def _around(margin: Callable[[int], float]) -> Callable[[int, int], tuple[float, float]]:
    return lambda wins, games: (wins / games - margin(games), wins / games + margin(games))


interval = Exercise(
    "An interval",
    cases=lambda rng: [
        (60, 100),
        (220, 400),
        *((round(games * rng.uniform(0.43, 0.57)), games) for games in (50, *rng.sample(range(60, 9000), 6))),
    ],
    expected=_around(lambda games: 1 / sqrt(games)),
    # Loose enough for the textbook's formula, with 1.96 and the observed rate.
    returns=shapes.interval(digits=4),
    mistakes={
        "The margin is 1 / games, which shrinks far faster than the margin in the table.": _around(
            lambda games: 1 / games
        ),
        "The margin is halved. The whole of it goes on each side.": _around(lambda games: 0.5 / sqrt(games)),
        "The ends are swapped: low comes first.": _around(lambda games: -1 / sqrt(games)),
        "The interval lies around 50%. It belongs around the rate that you measured.": (
            lambda wins, games: (0.5 - 1 / sqrt(games), 0.5 + 1 / sqrt(games))
        ),
        "The interval lies around the number of wins. Divide them by the games first.": (
            lambda wins, games: (wins - 1 / sqrt(games), wins + 1 / sqrt(games))
        ),
    },
    shortcuts=("share_interval", "binomtest"),
    hints=(
        "Each line of the table has 4 times the games and half the margin. What is 1 divided by the margin?",
        "The rate is `wins / games`, and the margin is `1 / sqrt(games)`.",
        "Return `rate - margin, rate + margin`.",
    ),
)

enough = Question(
    "How many games?",
    right=2500,
    tolerance=100,
    explanation="1 / 50 is 2%, and 50 is the square root of 2,500. A group that plays once a week would "
    "need 48 years, which is why designers use bots.",
    mistakes={
        50: "That is the square root of the number of games.",
        625: "That gives a margin of 4%. The margin is what goes on each side, so it must be 2%.",
    },
)

someone = Question(
    "Thirty students",
    right="likely",
    choices=("unlikely", "about even", "likely"),
    explanation="Each student runs only a small risk, but there are thirty of them. You will work out the "
    "exact chance in a moment.",
    mistakes={
        "unlikely": "That is true of any one student. The question is about all thirty together.",
        "about even": "That would be right for a class of about 15.",
    },
)

any_alarm = Exercise(
    "At least one false alarm",
    cases=lambda rng: [
        (2, 0.1),
        (3, 0.2),
        (1, 0.05),
        (2, 0.5),
        (30, 0.05),
        (44, 0.05),
        (100, 0.01),
        (0, 0.05),
        *((rng.randint(2, 60), rng.randint(1, 30) / 100) for _ in range(5)),
    ],
    expected=lambda tests, risk: 1 - (1 - risk) ** tests,
    returns=shapes.NUMBER,
    mistakes={
        "The risks are added. That counts a class with two alarms twice, and 30 students would give 150%.": (
            lambda tests, risk: tests * risk
        ),
        "That is the chance that every test raises an alarm.": lambda tests, risk: risk**tests,
        "That is the chance of no alarm at all. Take it from 1.": lambda tests, risk: (1 - risk) ** tests,
        "These are the answers for a risk of 5%, whatever `risk` is.": lambda tests, risk: 1 - 0.95**tests,
    },
    hints=(
        "There are many ways to have at least one alarm. How many ways are there to have none?",
        "One test gives no alarm with the chance `1 - risk`.",
        "For independent tests, multiply: none gives an alarm with the chance `(1 - risk) ** tests`.",
        "In every other case there is at least one alarm.",
    ),
)
