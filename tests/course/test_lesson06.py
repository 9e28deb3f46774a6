import pytest

from gamekit.course import lesson06 as lesson
from gamekit.course.checking.verdict import Status
from gamekit.course.material.farms import farm
from gamekit.fields_of_green import analysis

ROW = "Oats Oats Oats Oats Oats"


@pytest.mark.parametrize(
    ("puzzle", "text", "passed", "words"),
    [
        (lesson.bridge, "T3 Turkeys Rice / S0 S0 S0", True, "2 steps"),
        (lesson.bridge, "S0 . . / T3 . Rice / S0 S0 S0", False, "still out of reach"),
        (lesson.bridge, "T3 T3 Rice / S0 S0 S0", False, "not a tower"),
        (lesson.bridge, "T3 Rice . / S0 S0 S0", False, "stays where it is"),
        (lesson.corner, "S0 T3 . / S0 . Rice / S0 S0 S0", True, "6 steps"),
        (lesson.corner, "T3 S0 / . Rice", False, "in 2 steps"),
        (lesson.corner, "S0 . / T3 . / . Rice", False, "one piece"),
        (lesson.corner, "T3 Rice", False, "at a corner"),
        (lesson.two_towers, f". T3 . . . / {ROW} / . . . S0 T3 / . . . Oats .", True, "Two towers"),
        (lesson.two_towers, f"{ROW} / T3 . T3 S0 T3 / . . . Oats .", False, "with 3 towers"),
        (lesson.two_towers, f"{ROW} / . . T3 S0 . / . . . Oats .", False, "(1, 1) and (1, 5)"),
        (lesson.two_towers, f"{ROW} / . T3 S0 S0 T3 / . . . Oats .", False, "nothing else"),
    ],
)
def test_the_editor_puzzles(puzzle, text, passed, words):
    verdict = puzzle.check(farm(text))
    assert verdict.passed == passed
    assert words in verdict.message


def test_an_unedited_farm_is_not_attempted():
    assert lesson.two_towers.check(lesson.DRY).status is Status.NOT_ATTEMPTED


def test_a_wrong_kind_of_answer_is_not_sent_to_the_editor_of_another_puzzle():
    """In this lesson, only the first of three editors is called `editor`."""
    assert lesson.corner.check("T3 Rice").message == "Hand in the editor's `.farm`."


def test_greedy_may_break_ties_the_other_way():
    def last_of_the_best(position):
        return analysis.siting.greedy_cover(dict(reversed(analysis.tower_sites(position).covers.items())))

    assert lesson.greedy.check(last_of_the_best).passed


def test_the_fewest_sites_may_come_in_any_order_but_are_not_greedy():
    def backwards(position):
        return lesson.fewest.expected(position)[::-1]

    assert lesson.fewest.check(backwards).passed
    assert not lesson.greedy.check(backwards).passed
