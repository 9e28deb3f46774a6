"""Sheets are printed to PDF by Chromium, and measured there."""

import itertools

import pypdfium2
import pytest

from gamekit import fields_of_green, sanssouci
from gamekit.cli import main
from gamekit.fields_of_green import Card, Deck
from tests.support.browser import new_page

MM = 72 / 25.4


def printed(browser, html):
    with new_page(browser) as page:
        page.set_content(html)
        return pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))


def cuts(page):
    """Where the marks above and on the left of the pieces lie, in millimetres."""
    boxes = [[edge / MM for edge in each.get_bounds()] for each in page.get_objects(max_depth=1)]
    upright = {
        round((x0 + x1) / 2, 1) for x0, y0, x1, y1 in boxes if x1 - x0 < 1 and 4 < y1 - y0 < 6 and y0 > 266
    }
    level = {
        round((y0 + y1) / 2, 1) for x0, y0, x1, y1 in boxes if y1 - y0 < 1 and 4 < x1 - x0 < 6 and x0 < 10
    }
    return sorted(upright), sorted(level)


def widest_shape(page):
    """The centre of the widest shape that is no larger than a card, in millimetres."""
    boxes = [[edge / MM for edge in each.get_bounds()] for each in page.get_objects(max_depth=1)]
    x0, y0, x1, y1 = max((box for box in boxes if box[2] - box[0] < 65), key=lambda box: box[2] - box[0])
    return (x0 + x1) / 2, (y0 + y1) / 2


def gaps(places):
    return [after - before for before, after in itertools.pairwise(places)]


@pytest.mark.parametrize(("paper", "size"), [("A4", (210, 297)), ("letter", (215.9, 279.4))])
def test_cards_come_out_at_63_by_88_with_all_their_words(browser, tmp_path, paper, size):
    ability = "; ".join(
        ["end: gain 2 vp per adjacent livestock, and 1 vp per field within 2 steps up to 6"] * 3
    )
    wordy = Card("<b>A Very Long Name & Then Some More</b>", "building", copies=10, ability=ability)
    deck, out = tmp_path / "deck.csv", tmp_path / "cards.html"
    Deck.standard().adding(wordy).to_csv(deck)
    words = ["--rule", f"deck={deck}", "--only-changes", "--paper", paper, "--out", str(out)]
    assert main(["print", "fields_of_green", *words]) == 0

    pages = printed(browser, out.read_text(encoding="utf-8"))
    assert len(pages) == 5  # two sheets with their backs, and the parts list
    assert [side / MM for side in pages[0].get_size()] == pytest.approx(size, abs=0.4)
    across, down = cuts(pages[0])
    assert gaps(across) == pytest.approx([63] * 3, abs=0.15)
    assert gaps(down) == pytest.approx([88] * 3, abs=0.15)
    text = "".join(pages[2].get_textpage().get_text_bounded().split())
    assert "".join(wordy.name.split()) in text
    assert "".join(ability.split()) in text
    assert "textLength" not in out.read_text(encoding="utf-8")

    # The tenth card is alone on its sheet. Held against the light, its back must lie right behind it.
    front, back = (widest_shape(pages[number]) for number in (2, 3))
    assert (front[0] + back[0], front[1]) == pytest.approx((size[0], back[1]), abs=0.3)


@pytest.mark.parametrize(
    ("rules", "sheets"),
    [(fields_of_green.Rules(), 24), (sanssouci.Rules(expansion=True), 14)],
    ids=["cards", "gardens"],
)
def test_no_sheet_runs_over(browser, rules, sheets):
    assert len(printed(browser, rules.print_sheets(paper="Letter").html)) == 2 * sheets + 2
