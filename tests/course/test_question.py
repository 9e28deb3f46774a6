from fractions import Fraction

import pytest

from gamekit.course import Question

share = Question(
    "Share", right=0.25, tolerance=0.01, explanation="One of four.", mistakes={0.75: "The rest."}
)
choice = Question("Choice", right="yes", choices=("yes", "no"), explanation="It is.")


@pytest.mark.parametrize("answer", [0.25, 0.255, "25%", "25 %", "1/4", "0,25", Fraction(1, 4)])
def test_a_number_may_be_written_in_many_ways(answer):
    assert share.answer(answer).passed


@pytest.mark.parametrize("answer", [None, True, "many", "1/0", [0.25], 10**400])
def test_what_is_no_number_is_asked_for_again(answer):
    assert "Answer with a number" in share.answer(answer).message


def test_a_wrong_answer_keeps_the_right_one_folded_away():
    verdict = share.answer(0.75)
    assert (verdict.passed, verdict.cause) == (False, "The rest.")
    assert "0.25" not in repr(verdict)
    assert verdict.folded[-1] == ("Show the answer", "0.25 ± 0.01. One of four.")


def test_choices_forgive_case_and_list_themselves():
    assert choice.answer(" Yes. ").passed
    assert choice.answer(True).passed
    assert '`"yes"`, `"no"`' in choice.answer("perhaps").message


def test_a_comma_before_three_digits_is_thousands_unless_a_zero_leads():
    assert Question("Games", right=2500, explanation="").answer("2,500").passed
    assert Question("Share", right=0.125, explanation="").answer("0,125").passed
