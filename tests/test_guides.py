"""How to play agrees with the manual and with the games."""

import re

import pytest

from gamekit import fields_of_green, sanssouci
from gamekit.core.guide import guide_of, read_page
from gamekit.core.options import standard_values, table_readers
from gamekit_widgets.help import how_to_play
from tests.support import guide_pages

GAMES = [sanssouci, fields_of_green]


def test_the_shipped_pages_are_those_of_the_manual():
    stale = [path.name for path, text in guide_pages.pages().items() if path.read_text("utf-8") != text]
    assert not stale, "run: python -m tests.support.guide_pages"


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_that_the_code_cites_has_its_text(game):
    source = "".join(path.read_text("utf-8") for path in guide_of(game).DATA.parent.rglob("*.py"))
    cited = set(re.findall(rf'"({game.TITLE[0]}[0-9]+)"', source))
    assert len(cited) > 10
    assert cited <= set(re.findall('data-rule-text="(.*?)"', read_page(guide_of(game), "rules")))


@pytest.mark.parametrize("game", GAMES)
def test_every_option_of_the_form_says_what_it_does(game):
    on_form = {name for name, value in standard_values(game).items() if isinstance(value, int)}
    assert set(guide_of(game).OPTIONS) == on_form | set(table_readers(game))


@pytest.mark.parametrize("game", GAMES)
def test_the_tables_to_download_are_the_standard_ones(game):
    for name, read in table_readers(game).items():
        assert read((guide_of(game).DATA / f"{name}.csv").read_bytes()) == standard_values(game)[name]


def test_how_to_play_names_what_differs_from_the_standard():
    assert "differs" not in how_to_play(sanssouci, sanssouci.Rules())
    page = how_to_play(sanssouci, sanssouci.Rules(hand_size=3, expansion=True))
    assert "Hand size: 3; Expansion: on." in page and page.count("<img") == 4
