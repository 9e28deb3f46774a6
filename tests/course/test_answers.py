"""Answers as students might write them, typed into the blanks of the lessons.

In answers/*.txt each follows a heading:

    ## 02-route right
    ## 02-route wrong                      it fails, and no cause is claimed
    ## 02-route wrong: some words          it fails, and the verdict has these words
    ## 07-push 07-water_plan wrong: ...    it fills the first blank, and the second task is checked
"""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from gamekit.course import Exercise
from gamekit.course.checking.verdict import Status
from tests.support.solutions import solutions

ANSWER = re.compile(r"^## ([\w -]+?) (right|wrong)(?:: (.*))?\n((?:(?!## ).*\n)+)", re.MULTILINE)


def answers():
    for path in sorted((Path(__file__).parent / "answers").glob("*.txt")):
        for number, (names, kind, words, code) in enumerate(ANSWER.findall(path.read_text("utf-8")), 1):
            yield pytest.param(names.split(), kind, words, code, id=f"{path.stem}{number}-{names}-{kind}")


@pytest.mark.slow
@pytest.mark.parametrize(("names", "kind", "words", "code"), list(answers()))
def test_an_answer_gets_a_true_verdict(names, kind, words, code):
    filled, checked = solutions()[names[0]], solutions()[names[-1]]
    verdict = checked.task.check(checked.function(filled.text_with(code)))
    assert verdict.status is (Status.PASSED if kind == "right" else Status.FAILED), verdict
    assert words in f"{verdict.message} {verdict.cause}" if words else not verdict.cause, verdict


@pytest.mark.parametrize("solution", solutions().values(), ids=str)
def test_a_blank_is_not_attempted(solution):
    assert solution.task.check(solution.blank()).status is Status.NOT_ATTEMPTED


@pytest.mark.slow
@pytest.mark.parametrize("solution", solutions().values(), ids=str)
def test_the_model_answer_passes_on_fresh_cases_and_takes_no_shortcut(solution):
    """A seed changes no puzzle and no check of growth. Those must pass in the solved notebook."""
    function = solution.function()
    assert solution.task.shortcuts_in(function) == []
    if isinstance(solution.task, Exercise):
        task = replace(solution.task, growth=None)
        assert [seed for seed in range(5) if not task.accepts(function, seed=seed)] == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", ["x0", "x6"])  # the second leads by 6 points, by luck
def test_a_bot_whose_promise_is_noise_does_not_qualify(seed):
    entry = solutions()["09-entry"]
    bot = entry.function(
        entry.text_with(f'return Random(f"{seed} {{garden.tiles}} {{garden.standing}}").random()')
    )
    assert entry.task.check(bot).status is Status.FAILED
