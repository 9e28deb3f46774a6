"""The page of `gamekit play`, served by Voila, and the same page on the static site."""

import contextlib
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from gamekit import Match, bots, fields_of_green, sanssouci
from gamekit.cli.servers import PAGE
from gamekit.core.seats import Seat
from tests.support.browser import DOUBLE_CLICK_MS, TIMEOUT, CanvasOnPage, new_page
from tests.support.playing import played
from tests.support.servers import gamekit_play

PHONE = {"width": 390, "height": 720}


def on_both(*marks):
    """Run a test on Voila, with these marks, and on the static site."""
    hosts = [pytest.param("voila", marks=marks), pytest.param("site", marks=pytest.mark.platforms)]
    return pytest.mark.parametrize("visit", hosts, indirect=True)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with gamekit_play(tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("cwd")) as server:
        yield server


@pytest.fixture
def visit(browser, request):
    on_the_site = getattr(request, "param", "") == "site"
    home = (
        f"{request.getfixturevalue('site').home}play/"
        if on_the_site
        else request.getfixturevalue("server").url()
    )
    with contextlib.ExitStack() as pages:

        def visit(path="", viewport=None, **options):
            page = pages.enter_context(new_page(browser, **options))
            if viewport:
                page.set_viewport_size(viewport)
            page.goto(home + path)
            return page

        yield visit


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shows(locator, text=""):
    expect(locator).to_be_visible(timeout=TIMEOUT)
    expect(locator).to_contain_text(text, timeout=TIMEOUT)


def unfold(page):
    """A narrow board keeps some controls behind More."""
    page.locator(".gk-canvas[data-revision]").wait_for()
    if button(page, "More").is_visible():
        button(page, "More").click()


def field_in_drawer(page, label="This game's code"):
    unfold(page)
    button(page, "Download / Open").click()
    field = page.get_by_label(label)
    expect(field).not_to_have_value("", timeout=TIMEOUT)
    return field.input_value()


def choose(page, name, path):
    with page.expect_file_chooser() as chooser:
        button(page, name).click()
    chooser.value.set_files(path)


def assert_accessible(page):
    rules = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
    violations = Axe().run(page, options=rules).response["violations"]
    assert [(each["id"], node["html"][:200]) for each in violations for node in each["nodes"]] == []


def assert_nothing_cut_off(page):
    cut = page.locator(".gk-page :is(button, label, input, select, a):visible").evaluate_all(
        """all => all.filter(one => one.getBoundingClientRect().right > innerWidth
            || (!one.matches("input, select") && one.scrollWidth > one.clientWidth + 1 && one.clientWidth))
            .map(one => one.outerHTML)"""
    )
    assert cut == []


@on_both()
def test_two_people_keep_their_seats_and_secrets_through_a_reload_and_on_another_browser(visit):
    ada = visit()
    button(ada, "Players: people and bots").click()
    button(ada, "3 players").click()
    ada.get_by_label("Player 2").select_option(label="A person at this screen")
    ada.get_by_label("Player 3").select_option(label="Random bot: plays anything")
    ada.get_by_label("Name").first.fill("<b>Ada")
    button(ada, "Start the game").click()
    board = CanvasOnPage(ada)
    board.wait_for_prompt("Hand the screen to <b>Ada.")
    ada.reload()  # before the first move
    button(ada, "Resume your last game").click()
    board.wait_for_prompt("Hand the screen to <b>Ada.")
    board.click("reveal")

    # The second half of a double click, slow enough for the cover to be there, on the cover's button.
    board.click("play:garden A")
    box = board.target("reveal").bounding_box()
    ada.mouse.move(box["x"] + 20, box["y"] + 20)
    ada.mouse.down(click_count=2)
    ada.mouse.up(click_count=2)
    link = field_in_drawer(ada, "Link to this game")
    assert board.targets() == ["reveal"]
    shows(ada.locator(".gk-log"), "Download was opened")

    ada.reload()
    button(ada, "Resume your last game").click()
    board.wait_for_prompt("Hand the screen to Player 2.")
    button(ada, "Undo").click()
    board.wait_for_prompt("Hand the screen to <b>Ada.")
    shows(ada.locator(".gk-log"), "Undo took back a decision of <b>Ada.")

    ben = visit("#" + link.partition("#")[2])
    CanvasOnPage(ben).wait_for_prompt("Hand the screen to Player 2.")
    match = Match.from_code(field_in_drawer(ben))
    assert ([seat.player for seat in match.seats], len(match.actions)) == (["human", "human", "random"], 1)
    assert not ben.get_by_label("Autosaved").is_visible()


@on_both()
def test_the_next_hand_is_never_one_more_tap_or_enter_away(visit):
    match = Match(fields_of_green.new_game(3, 1, fields_of_green.Rules(introductory=True)))
    match.seats = (Seat("Ann", "human"),) * 3
    page = visit(f"#code={match.to_code()}", PHONE, touch=True)
    board = CanvasOnPage(page, touch=True)
    board.wait_for_prompt("Hand the screen to Ann 1.")
    board.wait_for_layout()
    usual = board.target("reveal").bounding_box()
    x, y = usual["x"] + usual["width"] / 2, usual["y"] + usual["height"] / 2
    board.click("reveal")
    board.click('select:{"item":0}')

    # The card is sealed by a tap on the very spot where the button would come.
    seal = board.target(next(name for name in board.legal() if name.startswith("play:pick")))
    with board.redraw():
        seal.dispatch_event("click", {"detail": 1, "clientX": x, "clientY": y})
    board.wait_for_prompt("Hand the screen to Ann 2.")
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_timeout(2 * DOUBLE_CLICK_MS)
    page.touchscreen.tap(x, y)
    unfold(page)
    with board.redraw():
        button(page, "Graph").tap()  # Its answer comes after any to the tap.
    assert board.targets() == ["reveal"]

    board.click("reveal")
    board.target('select:{"item":0}').focus()
    board.press("Enter")
    board.target(next(name for name in board.legal() if name.startswith("play:pick"))).focus()
    board.press("Enter")
    board.wait_for_prompt("Hand the screen to Ann 3.")
    expect(page.locator(".gk-picture")).to_be_focused()

    # The same link again, in a new tab.
    later = page.context.new_page()
    page.close()
    later.goto(page.url)
    board = CanvasOnPage(later)
    assert "Press Resume" in board.message
    button(later, "Resume").click()
    board.wait_for_prompt("Hand the screen to Ann 3.")


@on_both()
def test_a_stranger_on_a_dark_phone_learns_the_rules_and_reloads(visit):
    page = visit("?game=sanssouci&seed=1", PHONE, dark=True, touch=True)
    board = CanvasOnPage(page, touch=True)
    board.wait_for_prompt("Choose a side")
    assert page.evaluate("getComputedStyle(document.documentElement).backgroundColor") == "rgb(21, 21, 21)"
    board.play_a_move()
    board.wait_for_turn()
    board.click("play:noble 6,9")
    rule = board.message.partition(":")[0]
    button(page, rule).tap()
    expect(page.locator("dialog [aria-current]")).to_be_in_viewport(timeout=TIMEOUT)
    shows(page.locator("dialog [aria-current] > b"), rule)
    expect(page.locator("dialog[open] img")).to_have_count(4)
    assert_accessible(page)
    button(page, "Close").tap()

    before = Match.from_code(field_in_drawer(page))
    assert before.states[0] == sanssouci.new_game(2, 1)
    assert_nothing_cut_off(page)
    assert_accessible(page)
    page.reload()
    assert Match.from_code(field_in_drawer(page)).state == before.state


@pytest.mark.slow
def test_a_reload_leaves_no_kernel_behind_on_a_jupyter_server_such_as_binders(lab):
    shutil.copy(PAGE, lab.root / "page.ipynb")
    with new_page(lab.browser) as page:
        page.goto(lab.server.url("voila/render/page.ipynb"))
        page.get_by_alt_text("A game in progress").wait_for()
        first = page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text).kernelId")
        assert first in str(lab.server.request("GET", "api/kernels"))
        page.reload()
        for _ in range(TIMEOUT // 200):
            if first not in str(kernels := lab.server.request("GET", "api/kernels")):
                break
            page.wait_for_timeout(200)
        assert first not in str(kernels)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "press", "notice"),
    [("", "Start the game", ".gk-stopped"), ("?game=sanssouci", "Hint", ".gk-connection")],
)
def test_a_button_tells_that_the_server_has_ended_the_kernel(visit, path, press, notice):
    page = visit(path)
    page.locator(".gk-canvas svg, .gk-preview-picture img").first.wait_for()
    kernel = page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text).kernelId")
    page.evaluate("id => fetch(`/voila/api/shutdown/${id}?${document.cookie}`, { method: 'POST' })", kernel)
    button(page, press).click()
    shows(page.locator(notice), "Reload the page")


@on_both(pytest.mark.slow)
def test_a_designer_by_keyboard_and_files_that_are_refused(visit, tmp_path):
    page = visit()
    button(page, "Fields of Green").click()
    shows(page.locator(".gk-setup"), "Draft cards")
    button(page, "House rules").press("Enter")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the standard deck").click()
    download.value.save_as(tmp_path / "deck.csv")
    assert fields_of_green.Deck.from_csv(tmp_path / "deck.csv") == fields_of_green.Deck.standard()
    button(page, "The card language").press("Enter")
    shows(page.locator("dialog[open]"), "harvest: pay 1 water")
    page.keyboard.press("Escape")
    assert_accessible(page)

    (tmp_path / "huge.json").write_bytes(b" " * 11_000_000)
    choose(page, "Open", tmp_path / "huge.json")
    shows(page.locator(".gk-answer"), "11,000,000 bytes, and the limit is 2,000,000")
    choose(page, "Your own deck", tmp_path / "huge.json")
    button(page, "Start the game").click()
    shows(page.locator(".gk-answer"), "Use the standard deck")
    page.set_viewport_size(PHONE)
    assert_nothing_cut_off(page)
    choose(page, "Your own deck", tmp_path / "deck.csv")
    shows(page.locator(".gk-accepted"), "deck.csv will be your deck")

    button(page, "Start the game").press("Enter")
    picture = page.locator(".gk-picture")
    expect(picture).to_be_focused(timeout=TIMEOUT)
    expect(button(page, "Undo")).to_be_in_viewport(timeout=TIMEOUT)
    button(page, "Hint").press("Enter")
    button(page, "Play 1").press("Enter")
    expect(picture).to_be_focused(timeout=TIMEOUT)
    unfold(page)
    expect(page.get_by_role("slider", name="History")).to_be_visible()


@on_both(pytest.mark.slow)
@pytest.mark.parametrize(
    ("game", "short"),
    [(sanssouci, {"colour_pairs": ()}), (fields_of_green, {"years": 1})],
    ids=["garden", "farm"],
)
def test_a_phone_shows_the_prompt_and_the_winner_and_a_keyboard_takes_the_game_away(visit, game, short):
    page = visit(f"?game={game.NAME}&seed=1", PHONE)
    board, prompt = CanvasOnPage(page), page.locator(".gk-prompt")
    board.play_a_move()
    board.wait_for_turn()
    button(page, "Back to the set-up").scroll_into_view_if_needed()
    expect(prompt).to_be_in_viewport(ratio=1)

    unfold(page)
    button(page, "Download / Open").press("Enter")
    with page.expect_download():
        page.get_by_role("link", name="Download").press("Enter")
    button(page, "Copy").last.press("Enter")
    shows(button(page, "Copied"))
    pasted = page.get_by_role("textbox", name="Paste a code")
    pasted.press("Control+V")
    expect(pasted).to_have_value(page.get_by_label("Link to this game").input_value())

    finished = played(game, [bots.random_bot] * 2, 1, game.Rules(**short))
    finished.seats = Seat("Able", "human"), Seat("Random bot", "random")
    pasted.fill(finished.to_code())
    pasted.press("Enter")
    board.wait_for_prompt("win")
    expect(prompt).to_be_in_viewport(ratio=1)
    button(page, "Back to the set-up").scroll_into_view_if_needed()
    expect(prompt).to_be_in_viewport(ratio=1)
    button(page, "Review").click()
    shows(button(page, "Close review"))
    assert not board.message
