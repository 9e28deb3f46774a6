"""A lesson's first puzzle and its check, as a student meets them."""

from playwright.sync_api import expect

BOARD = """
from gamekit.course import lesson01 as lesson
from gamekit_widgets import play
first = play(lesson.FIRST_TURN)
first
"""


def test_hints_unfold_and_a_clicked_turn_passes(lab):
    notebook = lab.open(BOARD.strip(), "lesson.first_turn.check(first.match)")
    verdict = notebook.page.locator(".jp-OutputArea").last
    expect(verdict).to_contain_text("not attempted")
    expect(verdict.get_by_text("Hint 2 of 2")).to_be_hidden()
    verdict.get_by_text("Hint 1 of 2").click()
    expect(verdict.get_by_text("Hint 2 of 2")).to_be_visible()

    board = notebook.canvas()
    board.click("select:orange pavilion")
    board.click("play:take orange pavilion with free")
    board.click("play:noble 4,3")
    assert "correct. 4 points" in notebook.run("print(repr(lesson.first_turn.check(first.match)))")
