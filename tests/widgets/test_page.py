import base64
from dataclasses import replace

import pytest

from gamekit import Match, fields_of_green, sanssouci
from gamekit.core import catalog
from gamekit.core.catalog import game_names
from gamekit.core.seats import Seat
from gamekit_widgets.board.seats import PERSON
from gamekit_widgets.page.controller import PageController
from gamekit_widgets.page.preview import well_played
from gamekit_widgets.screen import Screen
from tests.support.controls import offered

KEY = "a" * 32


class Visit(PageController):
    """The page, used through the messages that its script would send."""

    def press(self, control, value=None):
        self.screen.press(f"page:{control}", value)

    def choose(self, control, name, content, size=None):
        sent = content and base64.b64encode(content).decode()
        self.press(control, {"name": name, "size": size or len(content), "base64": sent})

    @property
    def match(self):
        return self.board.session.match

    @property
    def shown(self):
        return self.screen.values["setup"]


@pytest.fixture
def visit(tmp_path):
    def visit(key=KEY, games=None, first="", **link):
        def browser(news):
            if "kept" in news:
                games[news["kept"]["name"]] = news["kept"].get("game")

        page = Visit(Screen(browser), tmp_path / "saves" if games is None else None, first, preview=str)
        kept = {name: game for name, game in (games or {}).items() if game}
        page.press("arrive", {"key": key, "link": link, "games": kept, "width": 0})
        return page

    return visit


@pytest.fixture
def page(visit):
    return visit()


def move(page):
    page.screen.click("reveal")
    page.screen.click(f"play:{page.match.state.legal_actions()[0]}")
    assert not page.screen.message


@pytest.mark.parametrize("name", game_names())
def test_an_untouched_form_starts_the_standard_game(page, name):
    page.press("game", name)
    game = page.form.game
    assert [n for n in range(9) if f">{n} players<" in page.shown] == list(
        getattr(game, "PLAYERS", [2, 3, 4])
    )
    page.press("start")
    state = page.match.state
    assert (state.game.NAME, state.players, state.rules) == (name, 2, game.Rules())
    assert page.match.seats == (("Player", "human"), ("Greedy bot", "greedy"))


def test_the_form_sets_players_rules_tables_and_deal(page, tmp_path):
    layouts = sanssouci.Rules().layouts[::-1][:6]
    sanssouci.write_layouts(tmp_path / "mine.xlsx", layouts)
    page.choose("table:layouts", "mine.xlsx", (tmp_path / "mine.xlsx").read_bytes())
    page.press("set:count", "3")
    page.press("set:rule:expansion", "true")
    page.press("set:rule:hand_size", "3")
    page.press("set:deal", " 7 ")
    page.press("start")
    rules = sanssouci.Rules(expansion=True, hand_size=3, layouts=layouts)
    assert page.match.states[0] == sanssouci.new_game(3, 7, rules)
    assert [seat.name for seat in page.match.seats] == ["Player", "Greedy bot 2", "Greedy bot 3"]


def test_a_refusal_uses_the_forms_words_and_keeps_the_game(page):
    page.press("start")
    board = page.board
    page.press("game", "fields_of_green")
    page.press("set:rule:min_piles", "999")
    page.press("set:rule:towers", "999")
    page.press("start")
    assert "“Fewest piles” must be" in page.refusal and "“Towers” must be" in page.refusal
    assert page.board is board
    page.press("set:rule:towers", "")
    assert page.refusal == "“Towers” must be a whole number."


@pytest.mark.parametrize(
    ("content", "size", "cause"),
    [(b"no table", None, "there is no header row"), (None, 11_000_000, "this file has 11,000,000 bytes")],
)
def test_a_refused_table_blocks_every_start_until_it_is_removed(page, content, size, cause):
    page.choose("table:layouts", "<b>.csv", content, size)
    for _ in range(2):
        page.press("start")
        assert f"&lt;b&gt;.csv: {cause}" in page.shown and not page.board
    page.press("standard:layouts")
    page.press("start")
    assert page.board and not page.refusal


def test_a_doubtful_deck_is_taken_with_its_warning(page):
    page.press("game", "fields_of_green")
    deck = fields_of_green.Deck.standard().to_csv().replace("Barley", "Blé")
    page.choose("table:deck", "deck.csv", deck.removeprefix("\ufeff").encode("cp1252"))
    assert "gk-doubt" in page.shown and "read as Windows-1252" in page.shown
    page.press("start")
    assert page.match.state.rules.deck["Blé"]


@pytest.mark.parametrize("key", ["", "../other", "a" * 31 + "/"])
def test_a_key_that_is_not_ours_turns_autosave_off(visit, tmp_path, key):
    page = visit(key)
    page.press("start")
    move(page)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("in_browser", [False, True])
def test_resume_brings_back_the_last_game_in_its_own_seats(visit, tmp_path, in_browser):
    games = {} if in_browser else None
    page = visit(games=games)
    page.press("game", "fields_of_green")
    page.press("set:player1", PERSON)
    page.press("set:name1", "Ben")
    page.press("start")
    move(page)
    played = page.match

    page = visit(games=games)
    page.press("resume")
    assert (page.match.state, page.match.seats) == (played.state, played.seats)
    assert page.screen.prompt == "Hand the screen to Ben."
    assert bool(list(tmp_path.iterdir())) != in_browser


def test_a_link_starts_a_game_and_a_reload_goes_on_with_it(visit):
    page = visit(game="Fields-of-Green", seed="1")
    assert page.match.states[0] == fields_of_green.new_game(2, 1)
    move(page)
    again = visit(game="Fields-of-Green", seed="1", reloaded_during=page.screen.values["autosaved_as"])
    assert again.match.state == page.match.state


def test_a_game_that_was_set_up_is_kept_before_its_first_move(visit, tmp_path):
    page = visit()
    page.press("set:rule:hand_size", "3")
    page.press("start")
    for _ in range(3):
        page.screen.press("new_game")
    assert len(list(tmp_path.rglob("auto-*"))) == 1
    again = visit()
    again.press("resume")
    assert again.match.state == page.match.state


@pytest.mark.parametrize("by_code", [False, True])
def test_a_link_that_is_opened_again_offers_to_go_on(visit, by_code):
    match = Match(sanssouci.new_game(2, 5))
    match.seats = (Seat("Ann", "human"), Seat("Ben", "human"))
    link = {"code": match.to_code()} if by_code else {"game": "sanssouci", "seed": "5"}
    first = visit(**link)
    assert not first.screen.message
    move(first)
    move(visit(game="sanssouci", seed="6"))
    for _ in range(2):
        again = visit(**link)
        assert again.match.state == match.state and "Press Resume" in again.screen.message
    again.screen.press("resume")
    assert again.match.state == first.match.state
    move(again)
    assert not visit(code=again.match.to_code()).screen.message


def test_a_deck_stays_while_another_game_is_chosen_and_is_refused_only_while_it_is_too_small(page):
    page.press("game", "fields_of_green")
    standard = fields_of_green.Deck.standard()
    small = fields_of_green.Deck([replace(card, copies=1) for card in list(standard)[::2]])
    page.choose("table:deck", "small.csv", small.to_csv().encode())
    assert "small.csv cannot be played" in page.shown
    page.press("start")
    assert page.refusal and not page.board
    page.press("set:rule:years", "1")
    assert "small.csv will be your deck" in page.shown and not page.refusal
    page.press("game", "sanssouci")
    page.press("game", "fields_of_green")
    page.press("start")
    assert page.match.state.rules.deck == small


def test_a_link_holds_a_game(visit):
    page = visit(game="sanssouci", address="http://127.0.0.1/play/")
    move(page)
    page.screen.press("files")
    link = page.screen.values["files"].split('readonly value="')[2].partition('"')[0]
    address, _, code = link.partition("#code=")
    assert address == "http://127.0.0.1/play/"
    assert visit("b" * 32, code=code).match.state == page.match.state


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ({"game": "os"}, "no game"),
        ({"game": "sanssouci", "seed": "x"}, "deal number"),
        ({"code": "gk2.abc"}, "cut short"),
    ],
)
def test_a_bad_link_leads_to_the_first_screen_with_the_cause(visit, link, cause):
    page = visit(**link)
    assert cause in page.refusal and not page.board


def test_the_first_screen_opens_a_file_of_either_game(page):
    match = Match(fields_of_green.new_game(3, seed=1))
    page.choose("open_file", "game.json", match.to_json().encode())
    assert page.form.game is fields_of_green and page.match.state == match.state


def test_the_preview_is_of_a_farm_with_cards():
    farm = well_played(fields_of_green).farms[0]
    assert sum(bool(location.card) for location in farm.locations.values()) >= 5


def test_the_board_waits_while_the_first_screen_shows(page):
    page.press("start")
    move(page)
    played = page.match
    page.press("leave")
    assert page.screen.values["showing"] == "setup" and "page:back" in offered({"": page.shown})
    page.press("back")
    assert page.screen.values["showing"] == "board" and page.match is played


def test_a_game_without_heuristic_or_guide_is_offered_first_and_played(visit, monkeypatch):
    monkeypatch.setattr(catalog, "_registered", dict(catalog._registered))
    page = visit(first="tests.support.nim")
    page.press("start")
    assert page.match.state.game.TITLE == "Nim" and not {"hint", "graph"} & offered(page.screen.values)
    page.screen.press("help")
    assert "Nim" in page.screen.values["help"]
    while not page.match.state.is_over:
        move(page)
    page.screen.press("undo")
    again = visit()
    again.press("resume")
    assert again.match.state == page.match.state and not page.screen.message


NIMS = """
from dataclasses import dataclass
from tests.support import nim

@dataclass(frozen=True)
class Matches(nim.Nim):
    '''Take the last match.

    Take from one heap.'''

@dataclass(frozen=True)
class DrawnMatches(Matches):
    pass
"""


def test_two_people_play_the_last_game_of_a_file_by_the_rules_in_its_docstring(visit, monkeypatch, tmp_path):
    monkeypatch.setattr(catalog, "_registered", dict(catalog._registered))
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "matches.py").write_text(NIMS)
    page = visit(first=str(tmp_path / "matches.py"))
    assert page.form.game.TITLE == "DrawnMatches" and not well_played(page.form.game).is_over
    assert "Search bot" in page.shown and "Heuristic bot" not in page.shown
    page.press("set:player1", PERSON)
    page.press("start")
    page.screen.press("help")
    assert page.screen.values["help"].endswith("<p>Take the last match.</p><p>Take from one heap.</p>")
    page.screen.click("play:(0, 1)")
    assert page.screen.prompt == "Player 2 to move. Click a move."


def test_the_second_deck_is_one_button_away(page):
    page.press("game", "fields_of_green")
    page.press("second:deck")
    page.press("start")
    assert page.match.state.rules.deck == fields_of_green.Deck.second()


def test_a_games_own_link_can_be_pasted_as_its_code(page):
    match = Match(sanssouci.new_game(2, seed=3))
    page.press("open_code", {"code": f"https://example.org/play/#code={match.to_code()}"})
    assert page.match.states[0] == match.states[0]
