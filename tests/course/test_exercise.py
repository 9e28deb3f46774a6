"""An exercise, as students meet it: untouched, wrong, broken, endless and right."""

import re
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

from gamekit import sanssouci
from gamekit.core.errors import InputError
from gamekit.course import Exercise, Growth, Mistake, Puzzle, lesson02, progress
from gamekit.course.checking import shapes, task
from gamekit.course.checking.verdict import Status
from gamekit.course.material import gardens
from tests.support.clock import counted_time  # noqa: F401

pytestmark = pytest.mark.usefixtures("counted_time")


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


def right_below_the_dots(garden):
    ...  # your code here
    return garden.noble_moves()


def right_above_the_dots(garden):
    moves = garden.noble_moves()
    ...
    return moves


def right_with_a_dead_blank(garden):
    return right_above_the_dots(garden)
    return ...


@pytest.mark.parametrize("answer", [right_below_the_dots, right_above_the_dots, right_with_a_dead_blank])
def test_right_code_passes_with_the_dots_left_in(moves, answer):
    assert moves.check(answer).passed


def test_wrong_code_gets_feedback_with_the_dots_left_in(moves):
    def wrong(garden):
        found = set()
        for cell in on_gardeners(garden):
            found.add(cell)
        ...
        return found

    assert moves.check(wrong).cause == "Stopping on a gardener."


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
    assert verdict._repr_html_().count("<img") == 2


def test_an_unknown_mistake_gets_no_invented_cause(moves):
    verdict = moves.check(lambda garden: {(0, 0), (99, -5)})
    assert (verdict.status, verdict.cause) == (Status.FAILED, "")


def test_a_mistake_is_named_only_if_every_answer_fits_it(moves):
    assert moves.check(lambda garden: on_gardeners(garden) if garden.rows < 6 else set()).cause == ""


def test_a_clue_and_a_slip_are_read_from_the_code(moves):
    def lowest_only(garden):
        return {max(garden.noble_moves())}

    def returns_early(garden):
        for cell in garden.noble_moves():
            return {cell}

    moves.clues = {"It takes the largest.": lambda code: code.has("max(_)")}
    assert moves.check(lowest_only).cause == "It takes the largest."
    assert "ends in its first round" in moves.check(returns_early).cause
    assert moves.check(lambda garden: max([])).cause == ""


def test_a_faulty_helper_is_named_and_a_sound_one_is_not(moves):
    count = Exercise(
        "Count",
        cases=moves.cases,
        expected=lambda garden: len(garden.noble_moves()),
        needs={"on_gardeners": moves, "right_below_the_dots": moves},
    )
    assert '`on_gardeners`, which fails "Moves"' in count.check(lambda g: len(on_gardeners(g))).cause
    assert count.check(lambda garden: len(right_below_the_dots(garden)) + 1).cause == ""
    assert count.check(lambda garden: sanssouci.on_gardeners if garden is None else 0).cause == ""
    assert moves.status is Status.NOT_ATTEMPTED


def test_a_seed_gives_fresh_cases(moves):
    seen = {}
    moves.check(lambda garden: seen.setdefault(garden, garden.noble_moves()))
    assert moves.accepts(seen.get)
    assert not moves.check(seen.get, seed=1).passed
    assert moves.check(sanssouci.Garden.noble_moves, seed=1).passed


def test_observers_hear_of_checks_only(moves, monkeypatch):
    heard = []
    monkeypatch.setattr(task, "OBSERVERS", [lambda *news: heard.append(news)])
    moves.accepts(on_gardeners)
    assert heard == []
    verdict = moves.check(on_gardeners)
    assert heard == [(moves, on_gardeners, verdict)]


def test_shortcuts_are_found_in_helpers_too(moves):
    def noble_moves(garden):
        return on_gardeners(garden)

    moves.shortcuts = ("noble_moves", "reach")
    assert moves.shortcuts_in(noble_moves) == ["reach"]
    assert moves.shortcuts_in(right_with_a_dead_blank) == ["noble_moves"]
    assert "noble_moves" in moves.shortcuts_in(sanssouci.Garden.noble_moves)


def test_work_is_judged_by_its_growth():
    def lowest(row):
        return next(a for a in row if all(a <= b for b in reversed(row)))

    def wordy(row):
        best = row[0]
        for entry in row:
            for _ in range(20):
                best = min(best, entry)
        return best

    growth = Growth(lambda rng: (([1] * 9 + [0],), ([1] * 50 + [0] + [1] * 49,)), most=20, advice="Once.")
    least = Exercise("Least", cases=lambda rng: [([2, 1, 3],)], expected=min, growth=growth)
    assert least.check(wordy).passed
    assert "too much work" in least.check(lowest).message


def raises_for_a_wrong_root(root, square):
    if root * root != square:
        raise Mistake("No root.", cause="Seen.")


@pytest.mark.parametrize(
    "judge",
    [
        lambda root, square: root * root == square,
        lambda root, square: np.isclose(root * root, square),
        lambda root, square: "" if root * root == square else "No root.",
        raises_for_a_wrong_root,
    ],
)
def test_a_judge_needs_no_expected_answer_and_may_say_true_or_false(judge):
    root = Exercise("Root", cases=lambda rng: [(4,), (9,)], judge=judge)
    verdict = root.check(lambda square: 2)
    assert (verdict.status, verdict.exhibits[-1].value) == (Status.FAILED, "2")
    with pytest.raises(InputError, match="no stand-in"):
        root.working(4)
    assert root.check(lambda square: -(square**0.5)).passed
    assert root.working(4) == -2


def test_an_exercise_needs_a_way_to_judge():
    with pytest.raises(InputError, match="`expected`, a `judge`"):
        Exercise("Nothing", cases=lambda rng: [(1,)])


def test_a_puzzle_s_judge_may_say_true_or_false():
    even = Puzzle("Even", judge=lambda number: np.int8(number) % 2 == 0)
    assert [even.check(number).passed for number in (1, 2)] == [False, True]


def test_the_guide_s_examples_run():
    guide = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", guide.split("## Writing an exercise")[1], re.DOTALL):
        exec(example, names)
    assert names["wrong"].cause in names["size"].mistakes
    assert names["size"].check(lambda garden: len(garden.occupied())).passed
    assert names["any_stop"].passed
    assert not names["any_stop"].check(lambda garden: (6, 9)).passed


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
    "endless", [spins, spins_on_one_line, swallows, yields_for_ever, keeps_a_library_busy]
)
def test_endless_code_is_cut_off(moves, endless):
    assert "never end" in moves.check(endless).message


def test_an_endless_search_is_told_only_what_was_seen(moves):
    def forgets(garden):
        queue = [(1, 1)]
        for cell in queue:
            queue.append(cell)

    assert "`queue` has grown to" in moves.check(forgets).cause
    assert moves.check(spins).cause == ""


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
