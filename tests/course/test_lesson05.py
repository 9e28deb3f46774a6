from random import Random

import pytest

from gamekit import Match
from gamekit.course import lesson05 as lesson
from gamekit.course.checking.verdict import Status
from gamekit.course.material import guided_year

YEAR = (
    "pick Rice; build; at 2,1; pick Hogs; build; at 2,2; pick Shed; build; at 1,3; keep Hoe; equip 2,1; "
    "pick Plums; tower; at 2,3; pick Peaches; build; at 2,4; pick Rice; market 1; "
    "harvest 2,1; take 1,1; take 1,1; harvest 2,2; harvest 2,4; finish"
)
TOOLS = (
    "build; at 1,3; keep Bell; set aside; pick Hogs; build; at 2,2; attach Bell; "
    "harvest 1,2; harvest 2,2; finish"
)


def played(start, clicks):
    match = Match(start)
    for action in clicks.split("; "):
        match.apply(action)
        while match.state.to_move == 1:
            match.apply(guided_year.neighbour(match.state.view(1), Random(0)))
    return match


def test_a_board_puzzle_tells_unplayed_unfinished_and_other_games_apart():
    check = lesson.first_harvest.check
    assert check(Match(lesson.FIRST_HARVEST)).status is Status.NOT_ATTEMPTED
    assert "not finished" in check(played(lesson.FIRST_HARVEST, "harvest 1,2")).message
    assert "another game" in check(Match(lesson.TOOLS)).message
    assert "another game" in check(None).message


def test_the_first_harvest_passes_in_any_order_that_works():
    clicks = "harvest 2,3; harvest 1,3; harvest 1,2; harvest 2,2; finish"
    assert lesson.first_harvest.check(played(lesson.FIRST_HARVEST, clicks)).passed
    hungry = lesson.first_harvest.check(played(lesson.FIRST_HARVEST, clicks.replace("harvest 2,2; ", "")))
    assert "Hogs at (2, 2) turned face down" in hungry.message


def test_following_the_guide_passes_and_meets_every_piece_of_advice():
    match = played(guided_year.START, YEAR)
    assert lesson.first_year.check(match).passed
    assert len({guided_year.guide(state) for state in match.states}) == 6 + 3


def test_the_year_names_the_goal_that_is_missed():
    match = played(
        guided_year.START, YEAR.replace("equip 2,1", "set aside").replace("2,4; p", "2,4; set aside; p")
    )
    assert "lacks equipment in use" in lesson.first_year.check(match).message


def test_the_bell_on_the_bison_passes():
    assert lesson.equipment.check(played(lesson.TOOLS, TOOLS)).passed


@pytest.mark.parametrize(
    ("clicks", "cause"),
    [
        (TOOLS.replace("attach Bell", "set aside"), "stays aside"),
        (TOOLS.replace("Bell; set aside", "Hoe; equip 1,2").replace("attach Bell; ", ""), "may set it aside"),
    ],
)
def test_other_uses_of_the_tile_are_explained(clicks, cause):
    assert cause in lesson.equipment.check(played(lesson.TOOLS, clicks)).cause
