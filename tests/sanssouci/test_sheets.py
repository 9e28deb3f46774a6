import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit import InputError, Match, sanssouci
from gamekit.sanssouci import Bonus, Layout, Overlay, Rules

HEADER = "board,side,row,labyrinth,statue,pavilion,topiary,stairway,fountain,rose arch,herb spiral,vine\n"


def blank(board, *rows):
    return "".join(f"{board},A,{row},,,,,,,,,\n" for row in rows)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_sheets_round_trip(tmp_path, suffix):
    path, rules = tmp_path / f"sides.{suffix}", Rules()
    layouts = (*rules.layouts, Layout("=1+1", "A", ()))
    sanssouci.write_layouts(path, layouts)
    assert sanssouci.read_layouts(path) == layouts
    sanssouci.write_overlays(path, rules.overlays)
    assert sanssouci.read_overlays(path) == rules.overlays


SPACES = st.tuples(st.integers(2, 6), st.integers(1, 9))
NAMES = st.text("aZé0 1.,;'\"=+-@#/", min_size=1, max_size=40).filter(
    lambda name: name == " ".join(name.split())
)
FILLED = st.tuples(st.sampled_from(["motif", "gardener", "either"]), st.integers(-99, 99))


@given(NAMES, st.sampled_from("AB"), st.sets(SPACES, max_size=10), st.dictionaries(SPACES, FILLED))
def test_any_side_reads_back(tmp_path_factory, name, side, printed, bonuses):
    path = tmp_path_factory.getbasetemp() / "any-side.csv"
    bonuses = [Bonus(cell, *bonus) for cell, bonus in bonuses.items() if cell not in printed]
    layout, overlay = Layout(name, side, printed), Overlay(name, side, [(3, 5)], printed, bonuses)
    sanssouci.write_layouts(path, [layout])
    assert sanssouci.read_layouts(path) == (layout,)
    sanssouci.write_overlays(path, [overlay])
    assert sanssouci.read_overlays(path) == (overlay,)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("name", ["my board", " My board", "My  board"])
@pytest.mark.parametrize(
    ("make", "write", "read"),
    [
        (Layout, sanssouci.write_layouts, sanssouci.read_layouts),
        (Overlay, sanssouci.write_overlays, sanssouci.read_overlays),
    ],
)
def test_two_boards_never_become_one(tmp_path, suffix, name, make, write, read):
    path = tmp_path / f"sides.{suffix}"
    with pytest.raises(InputError, match=f"'My board' and {name!r} would become one"):
        write(path, [make("My board", "A", [(3, 5)]), make(name, "B", [(3, 5)])])
    assert not path.exists()
    write(path, [make(name, "B", [(3, 5)])])
    assert read(path)[0].board.lower() == "my board"


def test_an_overlay_sheet_looks_like_the_overlay():
    text = (
        HEADER
        + "Mine,a,3,,,,,X,,,,\nmine,A,4.0,,,,Motif + 2,plain,either \u22121,,,\n"
        + blank("Mine", 2, 5, 6)
    )
    bonuses = (Bonus((4, 4), "motif", 2), Bonus((4, 6), "either", -1))
    assert sanssouci.read_overlays(text) == (Overlay("Mine", "A", [(4, 5)], [(3, 5)], bonuses),)


def test_every_problem_is_listed_with_its_place():
    text = (
        HEADER
        + "M,A,3,,,,,x,,,,\nM,A,3,,,,,,,,,\nM,C,4,motiv +2,,,,,,,,\nM,A,9,,motif 1.5,,,,,,,\n"
        + blank("M", 5)
    )
    with pytest.raises(InputError) as caught:
        sanssouci.read_overlays(text)
    assert len(caught.value.problems) == 5
    assert "row 4, column 'labyrinth', value 'motiv +2'" in str(caught.value)
    assert "Did you mean 'motif'?" in str(caught.value)


def test_an_overlay_needs_its_tip():
    with pytest.raises(InputError, match="S18"):
        sanssouci.read_overlays(HEADER + "M,A,4,x,,,,,,,,\n" + blank("M", 2, 3, 5, 6))


def test_a_mistyped_name_does_not_make_a_new_board():
    with pytest.raises(InputError, match="row 6: side A of 'Mime' needs a line for each"):
        sanssouci.read_layouts(HEADER + blank("Mine", 2, 3, 4, 5) + blank("Mime", 6))


@given(st.lists(st.sampled_from(["x", "", "A", "3", "motif +2", "plain"]) | st.text(max_size=4), max_size=11))
def test_any_cells_give_sides_or_our_error(cells):
    for read in (sanssouci.read_layouts, sanssouci.read_overlays):
        try:
            assert read(HEADER + "M,A," + ",".join(cells) + "\n" + blank("M", 2, 4, 5, 6))
        except InputError as error:
            assert error.problems


def test_a_game_on_custom_layouts_opens_without_their_file():
    rules = Rules(layouts=sanssouci.read_layouts(HEADER + blank("<b>", 2, 3, 4, 5, 6)))
    state = Match.from_json(Match(sanssouci.new_game(2, 1, rules)).to_json()).state
    assert state.rules == rules
    assert "&lt;b&gt;, side A" in state._repr_svg_()
