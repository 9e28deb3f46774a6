import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit import fields_of_green
from gamekit.core.drawing import lettering
from gamekit.core.drawing.marks import Marks, Trail
from gamekit.fields_of_green import Card, Deck, Equipment, Farm
from gamekit.fields_of_green.drawing import draw_deck
from gamekit.fields_of_green.drawing.pictures import portrait
from tests.support.farm_scenes import texts

DECK = Deck([Card("Rye", "field", "cereal", ability="harvest: pay 1 water to gain 2 food")])


@pytest.mark.parametrize("designs", [Deck.standard(), Equipment.standard()], ids=["cards", "equipment"])
def test_a_sheet_shows_every_name_and_ability_in_full(designs):
    words = " ".join(texts(designs._repr_svg_()))
    for design in designs:
        assert design.name in words
        assert design.ability in words


def test_the_longest_ability_is_shown_in_full_on_a_large_card():
    clause = "pay 1 food per livestock in this cluster to gain 3 coins per construction within 2 steps"
    card = Card("Ark", "livestock", ability=f"now: {clause}; upkeep: {clause}; harvest: {clause}")
    assert len(card.ability) == 290
    assert card.ability in " ".join(texts(card._repr_svg_()))


@pytest.mark.parametrize("name", ["<b>&amp;", "=1+1", '"$x$"', "Kühe 牛"])
def test_a_name_stays_text(name):
    assert name in texts(Card(name, "building").draw().svg)


def test_a_card_gets_a_picture_by_its_name_or_else_its_subtype():
    assert portrait(Card("Millet", "field", "cereal")) == "millet"
    assert portrait(Card("Old Mill", "building")) == "mill"
    assert portrait(Card("Spelt", "field", "cereal")) == "cereal"


def test_empty_things_and_card_backs_draw():
    state = fields_of_green.new_game(2, seed=1)
    back = state.view(0).piles[0][0]
    assert texts(draw_deck([]).svg) == texts(back._repr_svg_()) == []
    assert "Year 1 of 4" in texts(state._repr_svg_())


def test_a_farm_shows_its_stores_where_they_lie():
    farm = Farm.from_text("T2 Rye . / S4 ~Rye S1", deck=DECK, coins=7)
    assert {"Tower 2/3", "Silo 4/4", "Silo 1/4", "Rye", "(Rye)", "7", "5/8"} <= set(texts(farm._repr_svg_()))


def test_a_field_that_no_tower_reaches_is_marked():
    svg = Farm.from_text("T3 . Rye / S0 Rye S0", deck=DECK).draw().svg
    assert "Rye at (1, 3), out of every tower" in svg
    assert "Rye at (2, 2), out of" not in svg


def test_marks_outside_the_farm_get_room():
    marks = Marks(
        labels={(0, 1): "x"}, trails=[Trail([(1, 1), (1, 0)])], targets={(2, 2): "Add"}, caption="Why?"
    )
    svg = Farm.from_text("T3 S1").draw(marks).svg
    assert {"x", "0", "Why?"} <= set(texts(svg))
    assert 'data-target="cell:2,2"' in svg


@given(st.text("Wim 牛", max_size=120), st.integers(30, 200), st.integers(14, 90))
def test_wrapped_text_stays_in_its_space(words, width, height):
    text = lettering.wrapped(words, width, height, 11)
    assert text.height <= height
    assert all(lettering.width_of(line, text.size) <= width + 0.1 for line in text.lines)
