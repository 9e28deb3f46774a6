import gc
from random import Random
from types import SimpleNamespace
from xml.etree import ElementTree

import ipywidgets
import pytest

from gamekit.core.drawing.marks import cell_target
from gamekit.core.errors import InputError
from gamekit.course import farms
from gamekit.fields_of_green import Card, Deck, Farm
from gamekit.sanssouci import Garden
from gamekit_widgets import edit_farm, edit_garden
from tests.support.harvests import DECK


def click(editor, tool, *cells):
    editor.tool = tool
    for cell in cells:
        editor.canvas.click(cell_target(cell))


def control(widget, description):
    if hasattr(widget, "match"):  # A board's controls are no widgets.
        press = {"Undo": "undo", "Redo": "redo", "Start again": "new_game"}.get(description)
        return press and SimpleNamespace(click=lambda: widget.canvas.press(press))
    if getattr(widget, "description", None) == description:
        return widget
    found = (control(child, description) for child in getattr(widget, "children", ()))
    return next((match for match in found if match is not None), None)


def test_clicks_add_and_remove_tiles_gardeners_and_nobles():
    editor = edit_garden("###/.../...")
    click(editor, "Tile", (2, 1), (1, 3))
    click(editor, "Gardener", (2, 2))
    click(editor, "Noble", (1, 1), (3, 1))
    assert editor.text == "##./#G./N.." and editor.garden == Garden.from_text(editor.text)
    click(editor, "Noble", (3, 1))
    click(editor, "Gardener", (2, 2))
    assert repr(editor) == "<GardenEditor: ##./#../#..>"


def test_the_analysis_follows_each_edit_and_undo():
    editor = edit_garden("###/.../.../#.#", "tiles needed")
    assert editor.tool == "Ask"
    click(editor, "Ask", (4, 1), (4, 3))
    assert len(editor.answer) == 3 and "takes 3 tiles" in editor.canvas.svg
    click(editor, "Tile", (4, 2))
    assert len(editor.answer) == 2
    control(editor, "Undo").click()
    assert len(editor.answer) == 3
    control(editor, "Redo").click()
    control(editor, "Clear").click()
    assert editor.text == "###/.../.../..."
    editor.undo()
    assert editor.text == "###/.../.../###"


def test_a_garden_from_the_table_is_scored_with_its_orders():
    editor = edit_garden()
    control(editor, "Position").value = "#########/#####G###/#......../#......../N......../#........"
    click(editor, "Order", (3, 1), (1, 5))
    control(editor, "Points so far").value = 40
    assert editor.orders == (1, 5)
    assert editor.score().total == 40 + 8 + 5 + 5 + 0
    assert str(editor.answer) == "Score: 58."


def test_a_wrong_line_is_explained_and_loses_nothing():
    editor = edit_garden("###/#..")
    control(editor, "Position").value = "###/#x."
    assert "row 2, column 2" in editor.canvas.message and editor.text == "###/#.."
    assert control(editor, "Position").value == "###/#x."


def test_building_a_farm_by_clicks():
    editor = edit_farm(deck=DECK, analysis="Maximum flow")
    control(editor, "Place").value = "Rice"
    click(editor, "Card", (2, 1), (1, 0))
    assert editor.text == "Rice T3 S1 / . Rice . | 15 coins" and editor.answer.value == 3
    click(editor, "Water", (1, 2), (1, 2))
    click(editor, "Food", (1, 3))
    click(editor, "Turn", (2, 2))
    click(editor, "Tower", (2, 3))
    control(editor, "Coins").value = 4
    assert editor.text == "Rice T1 S2 / . ~Rice T3 | 4 coins" and editor.answer.value == 1
    assert Farm.from_text(editor.text, deck=DECK) == editor.farm


def test_a_second_click_on_the_rim_removes_what_the_first_built():
    editor = edit_farm("T3 S0")
    editor.tool = "Silo"
    before, drawn = editor.sketch.cells(), editor.canvas.revision
    editor.canvas.click("cell:0,2", drawn)
    assert editor.text == ". S0 / T3 S0" and len(editor.sketch.cells()) == len(before)
    editor.canvas.click("cell:0,2", drawn)
    assert editor.text == "T3 S0"
    control(editor, "More room").click()
    assert len(editor.sketch.cells()) == len(before)


def test_clicks_that_waited_in_the_queue_mean_the_cells_that_were_seen():
    editor = edit_farm("T3")
    editor.tool = "Silo"
    drawn = editor.canvas.revision
    for cell in ("0,1", "1,0", "1,2", "2,1"):
        editor.canvas.click(f"cell:{cell}", drawn)
    assert editor.text == ". S0 . / S0 T3 S0 / . S0 ."
    control(editor, "More room").click()
    assert len(editor.sketch.cells()) == 25


@pytest.mark.parametrize("tool", ["Card", "Tower", "Silo"])
def test_nothing_is_built_over_a_field(tool):
    editor = edit_farm("T3 Rice", deck=DECK)
    editor.tool = "Card"
    control(editor, "Place").value = next(card.name for card in DECK if card.name != "Rice")
    click(editor, tool, (1, 2))
    assert editor.text == "T3 Rice" and "Remove tool" in editor.canvas.message


def test_food_goes_into_the_silo_that_is_clicked():
    editor = edit_farm("S0 T3 S0", "Silo reach")
    click(editor, "Food", (1, 3), (1, 3), (1, 1))
    click(editor, "Tower", (0, 1))
    assert editor.farm.food == 3 and editor.answer.position.food_by_silo() == {(2, 1): 1, (2, 3): 2}
    click(editor, "Remove", (2, 3))
    assert editor.farm.food == 1


def test_water_reach_shows_every_tower_until_one_is_asked_about():
    editor = edit_farm("T3 S0 S0 S0 S0 S0 T3")
    assert set(editor.answer.marks().tints) == {(1, 2), (1, 3), (1, 5), (1, 6)}
    click(editor, "Ask", (1, 7))
    assert set(editor.answer.marks().tints) == {(1, 5), (1, 6)}


def test_a_lessons_line_opens_in_a_plain_editor():
    line = edit_farm(farms.farm("Peaches T2 Villa")).text
    assert edit_farm(line).text == line
    editor = edit_farm()
    control(editor, "Position").value = line
    assert editor.text == line and "Peaches" in control(editor, "Place").options
    with pytest.raises(InputError, match="Peaches"):
        edit_farm(line, deck=Deck([Card("Kale", "field")]))


def test_a_score_line_ends_in_its_points():
    assert "15 coins (F22): +5" in edit_farm(analysis="Score").answer.details()


def test_the_question_moves_with_a_farm_that_shifts():
    editor = edit_farm("T3 S0 T1", ask=[(1, 3)])
    click(editor, "Silo", (0, 1), (2, 0))
    assert editor.answer.tower == (2, 4)


def test_equipment_goes_only_on_its_host():
    editor = edit_farm("T3 Barley")
    editor.tool = "Equipment"
    tile = next(tile for tile in editor.farm.rules.equipment if editor.farm.hosts(tile) == ((1, 2),))
    control(editor, "Place").value = tile.name
    click(editor, "Equipment", (1, 1))
    assert editor.canvas.message.startswith("F20")
    click(editor, "Equipment", (1, 2))
    assert editor.farm.locations[1, 2].equipment == (tile,)
    click(editor, "Equipment", (1, 2))
    assert editor.text == "T3 Barley"


def test_a_farm_can_be_taken_apart_and_begun_again():
    editor = edit_farm("T3")
    click(editor, "Remove", (1, 1))
    assert "no tower" in str(editor.answer)
    click(editor, "Silo", (1, 1))
    assert editor.text == "S0"


@pytest.mark.parametrize("open_editor", [lambda: edit_garden("####/..../#..."), edit_farm])
def test_random_clicking_always_draws_and_the_text_always_reads_back(open_editor):
    rng, editor = Random(1), open_editor()
    for analysis in list(editor.sketch.analyses()) * 2:
        editor.analysis = analysis
        for _ in range(6):
            click(editor, rng.choice(list(editor.sketch.tools())), rng.choice(list(editor.sketch.cells())))
            assert "Error" not in editor.canvas.message
            assert editor.sketch.with_position(editor.text).position == editor.position
        ElementTree.fromstring(editor.answer._repr_svg_())
        assert "0x" not in repr(editor.answer)


def test_a_name_stays_text():
    deck = Deck([Card("<b>$x$", "field", ability="harvest: gain 1 food")])
    editor = edit_farm("S0 <b>$x$", "Best harvest", deck=deck)
    assert "&lt;b&gt;" in editor._details.value and "<b>" not in editor._details.value + editor.canvas.svg


def test_wrong_arguments_are_refused():
    with pytest.raises(InputError, match="Did you mean 'Heat map'"):
        edit_garden(analysis="heatmap")
    with pytest.raises(InputError, match="column"):
        edit_garden(orders=[10])
    with pytest.raises(InputError, match="Farm"):
        edit_farm(Garden())


def test_an_editor_has_a_still_picture_and_leaves_nothing_behind():
    gc.collect()
    before = set(ipywidgets.widgets.widget._instances)
    editor = edit_garden()
    still = "".join(ElementTree.fromstring(editor._repr_mimebundle_()[0]["image/svg+xml"]).itertext())
    assert "9 tiles in reach" in still and "anywidget" in still
    editor.close()
    assert set(ipywidgets.widgets.widget._instances) <= before
