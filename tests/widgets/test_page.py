from dataclasses import replace

import ipywidgets
import pytest

from gamekit import Match, fields_of_green, sanssouci
from gamekit.core import catalog
from gamekit.core.catalog import game_names
from gamekit.core.seats import Seat
from gamekit_widgets import panel
from gamekit_widgets.board.seats import PERSON
from gamekit_widgets.page import Page
from gamekit_widgets.page.preview import well_played
from tests.support.controls import offered

KEY = "a" * 32


@pytest.fixture
def visit(tmp_path):
    pages = []

    def visit(key=KEY, games=None, **link):
        pages.append(page := Page(tmp_path / "saves"))
        if games is not None:
            page.visitor.keeps_games = True
            page.visitor.send = lambda change: games.update({change["name"]: change.get("game")})
        kept = {name: game for name, game in (games or {}).items() if game}
        page.visitor.receive({"key": key, "link": link, "games": kept})
        return page

    yield visit
    for page in pages:
        page.close()


@pytest.fixture
def page(visit):
    return visit()


def move(page):
    page.board.canvas.click("reveal")
    page.board.canvas.click(f"play:{page.board.match.state.legal_actions()[0]}")
    assert not page.board.canvas.message


@pytest.mark.parametrize("name", game_names())
@pytest.mark.parametrize("unfolded", [False, True])
def test_an_untouched_form_starts_the_standard_game(page, name, unfolded):
    page.games.value = name
    if unfolded:
        assert [count for _, count in page.seats.count.options] == list(
            getattr(page.game, "PLAYERS", [2, 3, 4])
        )
    page.start.click()
    state = page.board.match.state
    assert (state.game.NAME, state.players, state.rules) == (name, 2, page.game.Rules())
    assert page.board.match.seats == (("Player", "human"), ("Greedy bot", "greedy"))


def test_the_form_sets_players_rules_tables_and_deal(page, tmp_path):
    layouts = sanssouci.Rules().layouts[::-1][:6]
    sanssouci.write_layouts(tmp_path / "mine.xlsx", layouts)
    page.options.tables["layouts"].upload.choose("mine.xlsx", (tmp_path / "mine.xlsx").read_bytes())
    page.seats.count.value = 3
    page.options.switches["expansion"].value = True
    page.options.numbers["hand_size"].value = 3
    page.options.deal.value = " 7 "
    page.start.click()
    rules = sanssouci.Rules(expansion=True, hand_size=3, layouts=layouts)
    assert page.board.match.states[0] == sanssouci.new_game(3, 7, rules)
    assert [seat.name for seat in page.board.match.seats] == ["Player", "Greedy bot 2", "Greedy bot 3"]


def test_a_refusal_uses_the_forms_words_and_keeps_the_game(page):
    page.start.click()
    board = page.board
    page.games.value = "fields_of_green"
    page.options.numbers["min_piles"].value = page.options.numbers["towers"].value = 999
    page.start.click()
    assert "“Fewest piles” must be" in page.refusal.value and "“Towers” must be" in page.refusal.value
    assert page.board is board and board.comm


@pytest.mark.parametrize(
    ("content", "size", "cause"),
    [(b"no table", None, "there is no header row"), (None, 11_000_000, "this file has 11,000,000 bytes")],
)
def test_a_refused_table_blocks_every_start_until_it_is_removed(page, content, size, cause):
    field = page.options.tables["layouts"]
    field.upload.choose("<b>.csv", content, size)
    for _ in range(2):
        page.start.click()
        assert f"&lt;b&gt;.csv: {cause}" in page.refusal.value and not page.board
    field.remove.click()
    page.start.click()
    assert page.board and not page.refusal.value


def test_a_doubtful_deck_is_taken_with_its_warning(page):
    page.games.value = "fields_of_green"
    deck = fields_of_green.Deck.standard().to_csv().replace("Barley", "Blé")
    field = page.options.tables["deck"]
    field.upload.choose("deck.csv", deck.removeprefix("\ufeff").encode("cp1252"))
    assert "gk-doubt" in field.report.value and "read as Windows-1252" in field.report.value
    page.start.click()
    assert page.board.match.state.rules.deck["Blé"]


@pytest.mark.parametrize("key", ["", "../other", "a" * 31 + "/"])
def test_a_key_that_is_not_ours_turns_autosave_off(visit, tmp_path, key):
    page = visit(key)
    page.start.click()
    move(page)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("in_browser", [False, True])
def test_resume_brings_back_the_last_game_in_its_own_seats(visit, tmp_path, in_browser):
    games = {} if in_browser else None
    page = visit(games=games)
    page.games.value = "fields_of_green"
    page.seats.rows[1].kind.value, page.seats.rows[1].name.value = PERSON, "Ben"
    page.start.click()
    move(page)
    played = page.board.match

    page = visit(games=games)
    page.resume.click()
    assert (page.board.match.state, page.board.match.seats) == (played.state, played.seats)
    assert page.board.canvas.prompt == "Hand the screen to Ben."
    assert bool(list(tmp_path.iterdir())) != in_browser


def test_a_link_starts_a_game_and_a_reload_goes_on_with_it(visit):
    page = visit(game="Fields-of-Green", seed="1")
    assert page.board.match.states[0] == fields_of_green.new_game(2, 1)
    move(page)
    again = visit(game="Fields-of-Green", seed="1", reloaded_during=page.visitor.playing)
    assert again.board.match.state == page.board.match.state


def test_a_game_that_was_set_up_is_kept_before_its_first_move(visit, tmp_path):
    page = visit()
    page.options.numbers["hand_size"].value = 3
    page.start.click()
    for _ in range(3):
        page.board.canvas.press("new_game")
    assert len(list(tmp_path.rglob("auto-*"))) == 1
    again = visit()
    again.resume.click()
    assert again.board.match.state == page.board.match.state


@pytest.mark.parametrize("by_code", [False, True])
def test_a_link_that_is_opened_again_offers_to_go_on(visit, by_code):
    match = Match(sanssouci.new_game(2, 5))
    match.seats = (Seat("Ann", "human"), Seat("Ben", "human"))
    link = {"code": match.to_code()} if by_code else {"game": "sanssouci", "seed": "5"}
    first = visit(**link)
    assert not first.board.canvas.message
    move(first)
    move(visit(game="sanssouci", seed="6"))
    for _ in range(2):
        again = visit(**link)
        assert again.board.match.state == match.state and "Press Resume" in again.board.canvas.message
    again.board.canvas.press("resume")
    assert again.board.match.state == first.board.match.state
    move(again)
    assert not visit(code=again.board.match.to_code()).board.canvas.message


def test_a_deck_stays_while_another_game_is_chosen_and_is_refused_only_while_it_is_too_small(page):
    page.games.value = "fields_of_green"
    standard = fields_of_green.Deck.standard()
    small = fields_of_green.Deck([replace(card, copies=1) for card in list(standard)[::2]])
    field = page.options.tables["deck"]
    field.upload.choose("small.csv", small.to_csv().encode())
    assert "small.csv cannot be played" in field.report.value
    page.start.click()
    assert page.refusal.value and not page.board
    page.options.numbers["years"].value = 1
    assert "small.csv will be your deck" in field.report.value and not page.refusal.value
    page.games.value = "sanssouci"
    page.games.value = "fields_of_green"
    page.start.click()
    assert page.board.match.state.rules.deck == small


def test_a_link_holds_a_game(visit):
    page = visit(game="sanssouci", address="http://127.0.0.1/play/")
    move(page)
    page.board.canvas.press("files")
    link = page.board.canvas.values["files"].split('readonly value="')[2].partition('"')[0]
    address, _, code = link.partition("#code=")
    assert address == "http://127.0.0.1/play/"
    assert visit("b" * 32, code=code).board.match.state == page.board.match.state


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
    assert cause in page.refusal.value and not page.board


def test_the_first_screen_opens_a_file_of_either_game(page):
    match = Match(fields_of_green.new_game(3, seed=1))
    page.opener.upload.choose("game.json", match.to_json().encode())
    assert page.game is fields_of_green and page.board.match.state == match.state


def test_the_preview_is_of_a_farm_with_cards():
    farm = well_played(fields_of_green).farms[0]
    assert sum(bool(location.card) for location in farm.locations.values()) >= 5


def test_new_games_do_not_pile_up_widgets(page):
    live = ipywidgets.widgets.widget._instances
    for left_by_another_test in panel._live.keys() - {page}:
        left_by_another_test.close()
    for name in game_names()[::-1]:
        page.games.value = name
        page.start.click()
    before = len(live)
    for name in [*game_names()[::-1]] * 3:
        page.games.value = name
        page.start.click()
    assert len(live) == before and page.comm


def test_a_game_without_heuristic_or_guide_is_offered_first_and_played(visit, monkeypatch):
    monkeypatch.setattr(catalog, "_registered", dict(catalog._registered))
    monkeypatch.setenv("GAMEKIT_GAME", "tests.support.nim")
    page = visit()
    page.start.click()
    board = page.board
    assert board.match.state.game.TITLE == "Nim" and not {"hint", "graph"} & offered(board.canvas.values)
    board.canvas.press("help")
    assert "Nim" in board.canvas.values["help"]
    while not board.match.state.is_over:
        move(page)
    board.canvas.press("undo")
    again = visit()
    again.resume.click()
    assert again.board.match.state == board.match.state and not board.canvas.message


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
    monkeypatch.setenv("GAMEKIT_GAME", str(tmp_path / "matches.py"))
    page = visit()
    assert page.game.TITLE == "DrawnMatches" and not well_played(page.game).is_over
    second = page.seats.rows[1].kind
    assert [label.split()[0] for label in second.options] == ["A", "Random", "Greedy", "Search"]
    second.index = 0
    page.start.click()
    page.board.canvas.press("help")
    assert page.board.canvas.values["help"].endswith("<p>Take the last match.</p><p>Take from one heap.</p>")
    page.board.canvas.click("play:(0, 1)")
    assert page.board.canvas.prompt == "Player 2 to move. Click a move."


def test_the_second_deck_is_one_button_away(page):
    page.games.value = "fields_of_green"
    page.options.tables["deck"].second.click()
    page.start.click()
    assert page.board.match.state.rules.deck == fields_of_green.Deck.second()


def test_a_games_own_link_can_be_pasted_as_its_code(page):
    match = Match(sanssouci.new_game(2, seed=3))
    page.opener.pasted.value = f"https://example.org/play/#code={match.to_code()}"
    page.opener.restore.click()
    assert page.board.match.states[0] == match.states[0]
