"""An exercise, as students meet it: untouched, wrong, broken, endless and right."""

import time

import networkx as nx
import pytest

from gamekit import sanssouci
from gamekit.course import Exercise, lesson02
from gamekit.course.checking import progress, shapes
from gamekit.course.checking.verdict import Status
from gamekit.course.material import gardens


@pytest.fixture
def moves():
    return Exercise(
        "Moves",
        cases=lambda rng: ((garden,) for garden in gardens.random_gardens(rng, 12)),
        expected=sanssouci.Garden.noble_moves,
        returns=shapes.CELLS,
        mistakes={"Stopping on a gardener.": on_gardeners},
        smaller=gardens.smaller,
        draw=gardens.draw,
        hints=("First <b>hint</b>.", "Second hint."),
        seconds=0.2,
    )


def on_gardeners(garden):
    return {cell for cell in garden.reach(1) if cell[0] > garden.noble_row(cell[1])}


def untouched(garden):
    """As the lesson gives it."""
    while garden:
        ...


def uses_untouched(garden):
    return {cell for cell in garden.occupied() if cell in untouched(garden)}


@pytest.mark.parametrize("answer", [..., untouched, uses_untouched])
def test_a_blank_is_not_attempted(moves, answer):
    assert moves.check(answer).status is Status.NOT_ATTEMPTED


def test_dots_in_a_type_are_no_blank(moves):
    def typed(garden) -> tuple[tuple[int, int], ...]:
        return tuple(garden.noble_moves())

    assert moves.check(typed).passed


@pytest.mark.parametrize("container", [list, set, iter, lambda cells: [list(cell) for cell in cells]])
def test_any_collection_of_cells_is_accepted(moves, container):
    assert moves.check(lambda garden: container(garden.noble_moves())).passed


def test_a_failure_is_shrunk_drawn_and_named(moves):
    verdict = moves.check(lambda garden: on_gardeners(garden))
    assert "Garden.from_text('##/.G')" in verdict.message or "Garden.from_text('##/G.')" in verdict.message
    assert verdict.cause == "Stopping on a gardener."
    expected, yours = verdict.exhibits
    assert (expected.heading, expected.value) == ("Expected", "{(1, 1), (1, 2)}")
    assert yours.value.startswith("{(1, 1), (1, 2), (2, ")
    assert expected.picture != yours.picture
    assert verdict._repr_html_().count("<svg") == 2


def test_an_unknown_mistake_gets_no_invented_cause(moves):
    verdict = moves.check(lambda garden: {(0, 0), (99, -5)})
    assert (verdict.status, verdict.cause) == (Status.FAILED, "")


def test_an_error_is_reported_with_its_line(moves):
    def broken(garden):
        return {}[garden.rows]

    assert "KeyError: 2 (in broken, line" in moves.check(broken).message
    assert "return {}[garden.rows]" in moves.check(broken).message


def spins(garden):
    while True:
        pass


def spins_on_one_line(garden):
    while True: pass  # fmt: skip  # noqa: E701


def sleeps(garden):
    while True:
        time.sleep(0.05)


def swallows(garden):
    while True:
        try:
            spins(garden)
        except:  # noqa: E722
            garden = None


def yields_for_ever(garden):
    while True:
        yield 1, 1


def keeps_a_library_busy(garden):
    return max(nx.all_simple_paths(nx.grid_2d_graph(9, 9), (0, 0), (8, 8)), key=len)


@pytest.mark.parametrize(
    "endless", [spins, spins_on_one_line, sleeps, swallows, yields_for_ever, keeps_a_library_busy]
)
def test_endless_code_is_cut_off(moves, endless):
    assert "never end" in moves.check(endless).message


def recurses(garden):
    return recurses(garden)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (recurses, "calls itself without end"),
        (lambda garden: None, "`return` is missing"),
        (lambda garden: 7, "It returned `7`, but should return a set of cells"),
        (lambda garden: ["12"], "should return a set of cells"),
        (lambda garden: exit(), "not yet"),
        (lambda: set(), "must take 1 argument"),
        ({(1, 1)}, "without brackets"),
    ],
)
def test_other_slips_are_explained(moves, answer, words):
    assert words in repr(moves.check(answer))


def test_only_the_failing_call_s_printing_is_shown(moves, capsys):
    verdict = moves.check(lambda garden: print("<rows>", garden.rows) or set())
    assert verdict.exhibits[-1].value == "<rows> 2"
    assert "<rows>" not in verdict._repr_html_()
    assert capsys.readouterr().out == ""


def test_a_function_may_spoil_its_arguments():
    last = Exercise("Last", cases=lambda rng: [([1, 2],), ([3],)], expected=lambda row: row[-1])
    assert last.check(list.pop).passed


def test_hints_come_one_at_a_time(moves):
    assert [moves.hint().heading for _ in range(3)] == ["Hint 1 of 2", "Hint 2 of 2", "Hint 1 of 2"]
    html = moves.check(...)._repr_html_()
    assert html.index("Hint 2 of 2") < html.index("</details>")
    assert "<b>hint</b>" not in html


def test_later_cells_get_a_working_function(moves):
    def right(garden):
        return garden.noble_moves()

    moves.check(right)
    assert moves.working is right
    moves.check(on_gardeners)
    assert moves.working is moves.expected


def test_a_lesson_is_complete_only_when_every_check_has_passed():
    lesson02.pieces.answer(...)
    with pytest.raises(AssertionError, match=r"How many components\?: not attempted"):
        progress(lesson02).assert_complete()
