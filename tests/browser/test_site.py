"""The static site, served below a path, in Chromium with no other host in reach. See test_page.py too."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from gamekit import Match, bots, fields_of_green
from gamekit.core.seats import Seat
from tests.support.browser import TIMEOUT, CanvasOnPage
from tests.support.playing import played
from tests.support.site import hosting, visitor

pytestmark = pytest.mark.platforms

PHONE = {"width": 390, "height": 720}


@pytest.fixture
def page(browser):
    with visitor(browser) as page:
        yield page
        assert not page.outside


@pytest.fixture
def own_host(site, tmp_path):
    """A host with a copy of what playing needs, which a test may change."""
    shutil.copytree(site.folder / "play", tmp_path / "games" / "play")
    for name in ("index.html", "site.css", "service-worker.js", "lab/favicon.ico"):
        (tmp_path / "games" / name).parent.mkdir(exist_ok=True)
        shutil.copy(site.folder / name, tmp_path / "games" / name)
    with hosting(tmp_path) as host:
        host.home = f"{host.address}/games/"
        (host.build,) = [path for path in (tmp_path / "games" / "play").iterdir() if path.is_dir()]
        yield host


def in_a_harvest():
    """The code of a game in which a person may finish the harvest, for which networkx is imported."""
    whole = played(fields_of_green, [bots.greedy_bot] * 2, 1, fields_of_green.Rules(years=1))
    match = Match(whole.states[0])
    match.seats = Seat("Able", "human"), Seat("Greedy bot", "greedy")
    for action in whole.actions:
        if match.state.to_move == 0 and any(
            str(each).startswith("harvest") for each in match.state.legal_actions()
        ):
            return match.to_code()
        match.apply(action)
    raise AssertionError("this game has no harvest")


def test_a_second_visit_needs_no_network_and_a_new_build_replaces_the_old(
    page, own_host, tmp_path, expected_errors
):
    expected_errors.append("favicon.ico")
    page.goto(f"{own_host.home}play/?game=spyglass&seed=1")
    CanvasOnPage(page).play_a_move()
    page.locator("[data-kept]").wait_for()
    names = [file.name for file in own_host.served]
    at_first = own_host.served[: names.index("service-worker.js")]
    assert sum(file.stat().st_size for file in at_first) < 8_000_000

    build = own_host.build.rename(own_host.build.with_name("newer"))
    index = build.parent / "index.html"
    index.write_bytes(index.read_bytes().replace(own_host.build.name.encode(), b"newer"))
    page.reload()
    expect(page.locator(".gk-log li").first).to_be_visible(timeout=TIMEOUT)
    page.locator("[data-kept]").wait_for()
    (cache,) = [name for name in page.evaluate("caches.keys()") if name.startswith("gamekit")]
    assert "/newer/" in cache

    own_host.is_down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(own_host.home)
    page.get_by_role("link", name="Against a bot").click()
    page.get_by_role("button", name="Fields of Green").click()
    expect(page.locator(".gk-setup")).to_contain_text("Draft cards", timeout=TIMEOUT)
    page.get_by_role("button", name="House rules").click()
    fields_of_green.Deck.second().to_csv(tmp_path / "mine.xlsx")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Your own deck").click()
    chooser.value.set_files(tmp_path / "mine.xlsx")
    expect(page.locator(".gk-form .gk-notice").first).to_have_text(
        "mine.xlsx will be your deck.", timeout=TIMEOUT
    )
    page.get_by_label("Paste a code").fill(in_a_harvest())
    page.get_by_role("button", name="Restore").click()
    board = CanvasOnPage(page)
    board.wait_for_layout()
    board.click(next(name for name in board.legal() if "finish" in name))
    assert not board.message


def test_a_file_that_does_not_come_is_named(page, own_host, expected_errors):
    expected_errors.append("wasm")
    (own_host.build / "pyodide.asm.wasm.gzip").unlink()
    page.goto(f"{own_host.home}play/")
    expect(page.locator("#loading")).to_contain_text("pyodide.asm.wasm could not be fetched", timeout=TIMEOUT)


def test_the_manual_can_be_searched(page, site):
    page.goto(site.home)
    page.get_by_role("link", name="Manual").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("The gamekit manual")
    search = page.get_by_role("textbox", name="Search")
    search.press_sequentially("gardener")
    best = page.locator(".md-search-result__link[href*='h=gardener']").first
    expect(best).to_have_attribute("href", re.compile("manual/(sanssouci|glossary)/"), timeout=TIMEOUT)
    search.clear()
    search.press_sequentially("noble_moves")
    page.locator(".md-search-result__link[href*='Garden.noble_moves']").first.click()
    expect(page.locator(".doc-function", has_text="noble_moves").first).to_contain_text(">>>")

    page.set_viewport_size(PHONE)
    page.goto(f"{site.home}manual/sanssouci/")
    assert page.get_by_role("cell", name="Begin your turn").bounding_box()["width"] > 300
