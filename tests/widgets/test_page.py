import datetime

import ipywidgets
import pytest
from traitlets import Bunch

from gamekit import sanssouci
from gamekit.core.catalog import game_names
from gamekit_widgets import panel
from gamekit_widgets.page import Page
from gamekit_widgets.page.forms import PERSON, PLAYERS, names_of


@pytest.fixture
def page(tmp_path):
    page = Page(tmp_path / "saves")
    yield page
    page.close()


def upload(field, name, content):
    now = datetime.datetime.now()
    field.value = [Bunch(name=name, type="", size=len(content), last_modified=now, content=content)]


@pytest.mark.parametrize("name", game_names())
def test_an_untouched_form_starts_the_standard_game(page, name):
    page.games.value = name
    assert [count for _, count in page.seats.count.options] == [2, 3, 4]
    page.start.click()
    state = page.board.match.state
    assert (state.game.NAME, state.players, state.rules) == (name, 2, page.game.Rules())


def test_the_form_sets_players_rules_tables_and_deal(page, tmp_path):
    layouts = sanssouci.Rules().layouts[::-1][:6]
    sanssouci.write_layouts(tmp_path / "mine.xlsx", layouts)
    upload(page.options.tables["layouts"], "mine.xlsx", (tmp_path / "mine.xlsx").read_bytes())
    page.seats.count.value = 3
    page.options.switches["expansion"].value = True
    page.options.numbers["hand_size"].value = 3
    page.options.deal.value = " 7 "
    page.start.click()
    rules = sanssouci.Rules(expansion=True, hand_size=3, layouts=layouts)
    assert page.board.match.states[0] == sanssouci.new_game(3, 7, rules)


def test_a_refusal_is_shown_as_text_and_keeps_the_game(page):
    page.start.click()
    board = page.board
    page.options.numbers["hand_size"].value = 99
    page.start.click()
    assert "hand_size must be" in page.refusal.value
    upload(page.options.tables["layouts"], "<b>.csv", b"no table")
    page.start.click()
    assert "&lt;b&gt;.csv: there is no header row" in page.refusal.value
    assert page.board is board and board.comm


@pytest.mark.parametrize("key", ["", "../other", "a" * 31 + "/"])
def test_a_key_that_is_not_ours_turns_autosave_off(page, tmp_path, key):
    page.visitor.key = key
    page.start.click()
    assert page.board and not list(tmp_path.iterdir())


def test_new_games_do_not_pile_up_widgets(page):
    live = ipywidgets.widgets.widget._instances
    for left_by_another_test in panel._live.keys() - {page}:
        left_by_another_test.close()
    page.start.click()
    before = len(live)
    for name in [*game_names()[::-1]] * 10:
        page.games.value = name
        page.start.click()
    assert len(live) == before and page.comm


def test_seats_get_distinct_names():
    bot = list(PLAYERS)[1]
    seating = [(PERSON, ""), (PERSON, "Ada"), (bot, ""), (bot, "")]
    assert names_of(seating) == ["Player 1", "Ada", "Random bot 3", "Random bot 4"]
