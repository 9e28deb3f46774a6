"""The exercises of lesson 13, Change a rule. The model answers are in the solved notebook."""

from collections.abc import Callable, Iterator, Mapping
from itertools import cycle
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from gamekit import lab
from gamekit.course import Exercise, Mistake, Puzzle, Question, shapes
from gamekit.course.checking import typed

testable = Question(
    "Which can be tested?",
    right="C",
    choices=("A", "B", "C"),
    explanation="It names the change, the measure, and how much would be enough. Games could prove it wrong.",
    mistakes={
        "A": "It may be true, but what would you count, and what result would prove it wrong?",
        "B": "Almost any change does something. Since no result could refute it, no result can support it.",
    },
)

ByDeal = Mapping[int, float]


def _experiments(rng: Random) -> Iterator[tuple[ByDeal, ByDeal]]:
    for number in range(30):
        numbers = range(3 + number // 6) if number < 20 else rng.sample(range(100), 6)
        before = {deal: rng.randint(5, 14) for deal in numbers}
        deals = rng.sample(list(before), len(before))
        yield before, {deal: before[deal] + rng.randint(-2, 3) for deal in deals}


def _numbers(value: Any) -> list[float]:
    if isinstance(value, dict):
        value = value.values()
    return list(map(shapes.number, value))


def _paired(order: Callable[[Any], Any]) -> Callable[[ByDeal, ByDeal], list[float]]:
    return lambda before, after: [
        new - old for old, new in zip(order(before.values()), order(after.values()), strict=True)
    ]


changes = Exercise(
    "Deal by deal",
    cases=_experiments,
    expected=lambda before, after: [after[deal] - before[deal] for deal in before],
    returns=shapes.Shape(
        "a list of numbers, one for each deal", _numbers, same=lambda a, b: sorted(a) == sorted(b)
    ),
    mistakes={
        "The sign is reversed. A change is after minus before.": (
            lambda before, after: [before[deal] - after[deal] for deal in before]
        ),
        "The games are paired by their place in the dict. Pair them by their deal, the key.": _paired(list),
        "The games are paired by rank, which hides how much the changes vary. Pair by deal.": _paired(sorted),
        "The sign is dropped. A deal that got worse must count against the new rule.": (
            lambda before, after: [abs(after[deal] - before[deal]) for deal in before]
        ),
    },
    hints=("Loop `for deal in before`.", "The change in that deal is `after[deal] - before[deal]`."),
    praise="Their order does not matter.",
)


def _around(margin: Callable[[float, int], float]) -> Callable[[list[int]], tuple[float, float]]:
    def ends(values: list[int]) -> tuple[float, float]:
        reach = margin(stdev(values), len(values))
        return fmean(values) - reach, fmean(values) + reach

    return ends


interval = Exercise(
    "An interval for an average",
    cases=lambda rng: (
        ([rng.randint(-2, 4) * scale for _ in range(count)],)
        for count, scale in zip(range(16, 100, 7), cycle([1, 1, 10, 0.25]))
    ),
    expected=_around(lambda spread, count: 2 * spread / sqrt(count)),
    # Loose enough for 1.96 or Student's t in place of 2, and for either kind of standard deviation.
    returns=shapes.interval(digits=3),
    mistakes={
        "That is the range in which single games fall. An average is steadier: divide by the square root "
        "of their number.": _around(lambda spread, count: 2 * spread),
        "The margin is divided by the number of values, and not by its square root.": _around(
            lambda spread, count: 2 * spread / count
        ),
        "The margin is half of what it should be. Such an interval is right only two times in three.": (
            _around(lambda spread, count: spread / sqrt(count))
        ),
        "That is the margin for a win rate. Other measures have a spread of their own: `stdev(values)`.": (
            _around(lambda spread, count: 1 / sqrt(count))
        ),
    },
    shortcuts=("mean_interval", "ttest_1samp"),
    hints=(
        "Twice the standard deviation gives twice the margin. And a standard deviation of 0.5 "
        "must give `1 / sqrt(n)`.",
        "The margin is `2 * stdev(values) / sqrt(len(values))`.",
        "Return `mean(values) - margin, mean(values) + margin`.",
    ),
)


def _verdict(low: float, high: float, enough: float) -> str:
    return "confirmed" if low >= enough else "refuted" if high < enough else "undecided"


verdict = Exercise(
    "The verdict",
    cases=lambda rng: [
        (low, low + width, enough)
        for enough in (1, 0.5, 3, -1, rng.randint(4, 40) / 4)
        for low in (0.2, -0.4, 1.3, -2.1, 2.2, 3.4, -0.1, enough, enough - 2, enough - 0.01)
        for width in (2, 0.25, 0.65)
    ],
    expected=_verdict,
    returns=typed.one_of(("confirmed", "refuted", "undecided")),
    mistakes={
        "The interval is compared with 0. A change can be real and still too small: compare with `enough`.": (
            lambda low, high, enough: _verdict(low, high, 0)
        ),
        "Not confirmed is treated as refuted. While `enough` lies inside the interval, you do not know.": (
            lambda low, high, enough: "confirmed" if low >= enough else "refuted"
        ),
        "It uses only the middle of the interval. The truth may lie anywhere from `low` to `high`.": (
            lambda low, high, enough: "confirmed" if (low + high) / 2 >= enough else "refuted"
        ),
        "It is confirmed as soon as it could be true. Even `low` must be enough.": (
            lambda low, high, enough: "confirmed" if high >= enough else "refuted"
        ),
    },
    hints=(
        "It is confirmed if even the low end is enough.",
        "It is refuted if even the high end is not enough. Anything else is undecided.",
    ),
)

second_try = Question(
    "The best name, tried again",
    right="vanish",
    choices=("grow", "stay", "vanish"),
    explanation="A name changes nothing but the shuffle. The winner was the luckiest, and luck does not "
    "carry over to new deals.",
    mistakes=dict.fromkeys(("grow", "stay"), "The bot cannot read. So why did that name win?"),
)


class Study(NamedTuple):
    """Two reports of `lab.compare_rules`, the change that would be enough, and what you conclude."""

    first: "lab.Report"
    second: "lab.Report"
    enough: float
    """Negative if the hypothesis is that the measure falls."""
    conclusion: Any


def _rules(report: "lab.Report") -> list[Any]:
    return [results.rules for results in report.results.values()]


def _is_study(study: Any) -> bool:
    return isinstance(study, Study) and all(
        isinstance(report, lab.Report) and list(report.results) == ["before", "after"] for report in study[:2]
    )


def _study_untouched(study: Any) -> str:
    if _is_study(study) and _rules(study.first)[0] == _rules(study.first)[1]:
        return "Change a rule in `new_rules`, and run the cells again from there."
    return "Replace the `...` with your conclusion." if _is_study(study) and study.conclusion is ... else ""


def _judge_study(study: Any) -> str:
    if not _is_study(study):
        raise Mistake("Hand in `lesson.Study(first, second, enough, conclusion)`, as in the lesson.")
    first, second, enough, conclusion = study
    if len(first.table) != 1 or list(first.table.index) != list(second.table.index):
        raise Mistake("Both runs must have the same single measure.", cause="Choose it before you look.")
    if _rules(first) != _rules(second):
        raise Mistake("The two runs test different rules. A new idea needs its own first run.")
    if first.results["after"].seed == second.results["after"].seed:
        cause = "The same seed gives the same deals with the same luck, so it must agree."
        raise Mistake("The second run has the seed of the first.", cause=cause)
    if not enough:
        raise Mistake("Say how large a change would matter: `enough` must not be 0.")
    low, high = second.table[["low", "high"]].iloc[0].fillna(second.table["change"].iloc[0])
    right = _verdict(low, high, enough) if enough > 0 else _verdict(-high, -low, -enough)
    facts = f"On fresh deals the change is from {low:+.2f} to {high:+.2f}, and you asked for {enough:+g}."
    if str(conclusion).strip().lower() != right:
        cause = 'Use only the second run: "confirmed", "refuted" or "undecided", as in exercise 3.'
        raise Mistake(f"{facts} That does not make it `{conclusion!r}`.", cause=cause)
    return f"{facts} So it is {right}. Any of the three verdicts is a result, if it was reached this way."


own_study = Puzzle(
    "Your own rule",
    judge=_judge_study,
    untouched=_study_untouched,
    hints=(
        "For example: `sanssouci.Rules(column_bonus=10)` raises the mean score by at least 5.",
        "Give the second run a seed that you have not used, and read `low` and `high` in its table.",
    ),
)
