"""Chromium, and a gamekit canvas as a test meets it on any page."""

import contextlib
import json
import os
import re
import shutil

from playwright.sync_api import Error, expect, sync_playwright

from tests.support.servers import PATIENCE

TIMEOUT = PATIENCE * 1000
WINDOW = {"width": 1366, "height": 768}
DOUBLE_CLICK_MS = 450
ONLY_THIS_COMPUTER = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
expect.set_options(timeout=TIMEOUT)


class NoChromium(Exception):
    pass


@contextlib.contextmanager
def chromium():
    """The browser that CHROMIUM names, or one on PATH, or else Playwright's own."""
    # The headless shell is the same engine without a window's trimmings, and much quicker to open pages in.
    names = (
        os.environ.get("CHROMIUM"),
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    path = next(filter(None, (shutil.which(name) for name in names if name)), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=path, args=["--disable-gpu", "--disable-quic", ONLY_THIS_COMPUTER]
            )
        except Error as error:
            raise NoChromium(
                "Chromium does not start. Put it on PATH, name it in the variable CHROMIUM, or run "
                f"`python -m playwright install chromium`. {error.message.splitlines()[0]}"
            ) from error
        with contextlib.closing(browser):
            yield browser


console_errors = []
"""What any page has thrown or logged as an error. tests/browser/conftest.py fails a test that leaves one."""


def new_context(browser, **options):
    """A browser profile that shares no cookies or storage with any other, and whose errors are recorded."""

    def logged(message):
        if message.type == "error":
            console_errors.append(f"{message.text} [{message.location['url']}]")

    context = browser.new_context(**{"viewport": WINDOW, **options})
    context.set_default_timeout(TIMEOUT)
    context.on("console", logged)
    context.on("weberror", lambda thrown: console_errors.append(thrown.error.stack or thrown.error.message))
    return context


@contextlib.contextmanager
def new_page(browser, *, dark=False, touch=False):
    """A page in a profile of its own."""
    with new_context(browser, color_scheme="dark" if dark else "light", has_touch=touch) as context:
        yield context.new_page()


class CanvasOnPage:
    """The `index`-th canvas of a page, played as a person would play it."""

    def __init__(self, page, index=0, *, touch=False):
        self.page = page
        self.touch = touch
        self.locator = page.locator(".gk-canvas[data-revision]").nth(index)
        self.locator.wait_for(state="attached")

    @property
    def revision(self):
        return int(self.locator.get_attribute("data-revision"))

    @property
    def prompt(self):
        return self.locator.locator(".gk-prompt").text_content()

    @property
    def message(self):
        return self.locator.locator(".gk-message").text_content()

    def target(self, name):
        # A CSS string is a JSON string, but for the way it writes a line break.
        value = json.dumps(name, ensure_ascii=False).replace("\\n", "\\a ")
        return self.locator.locator(f"[data-target={value}]").first

    def targets(self):
        return self._names("[data-target]")

    def legal(self):
        return self._names("[data-legal]")

    def click(self, name):
        """Click or tap a target, and wait for the answer."""
        assert name in self.targets(), f"no target {name!r}; {self.prompt!r} allows {self.legal()}"
        if self.target(name).evaluate(_UNDER_THE_LAST_CLICK):
            self.page.wait_for_timeout(DOUBLE_CLICK_MS)
        with self.redraw():
            if self.touch:
                self.target(name).tap()
            else:
                self.target(name).click()

    def play_a_move(self):
        """Click legal targets, whatever the game, until one of them plays an action."""
        for _ in range(10):
            self.wait_for_turn()
            legal = self.legal()
            move = next((name for name in legal if name.startswith("play:")), None)
            self.click(move or legal[0])
            assert not self.message
            if move:
                return
        raise AssertionError(f"no move to play: {self.prompt}")

    def press(self, key, *, redraws=True):
        """Press a key wherever the focus is."""
        with self.redraw() if redraws else contextlib.nullcontext():
            self.page.keyboard.press(key)

    @contextlib.contextmanager
    def redraw(self):
        """Wait, at the end of the block, until the canvas has been drawn anew."""
        before = self.revision
        yield
        self.locator.evaluate(_UNTIL_REDRAWN, [str(before), TIMEOUT])

    def wait_for_prompt(self, text):
        expect(self.locator.locator(".gk-prompt")).to_contain_text(text, timeout=TIMEOUT)

    def wait_for_layout(self):
        """Wait until the drawing is one that was laid out for the canvas's width, and so is not shrunk."""
        self.page.wait_for_function(_NOT_SHRUNK, arg=self.locator.element_handle(), polling=100)

    def wait_for_turn(self):
        """Wait until no bot is thinking."""
        thinking = re.compile("is thinking…$|is still thinking")
        expect(self.locator.locator(".gk-prompt")).not_to_have_text(thinking, timeout=TIMEOUT)

    def screenshot(self, path):
        self.locator.screenshot(path=path)

    def _names(self, selector):
        return self.locator.locator(selector).evaluate_all("all => all.map(one => one.dataset.target)")


def hurried_click(board, rng):
    """What a player in a hurry would click in either game: a move, or else a selection that leads to one."""
    legal = board.legal()
    moves = [name for name in legal if not name.startswith("select:")]
    if board.prompt.startswith("Finishing would give up"):
        return moves[0]
    ways_on = [
        name for name in legal if re.fullmatch(r'select:([a-z ]+|\{"item":\d+\}|.*"mode":"market".*)', name)
    ]
    return rng.choice(moves or ways_on or legal)


# Two quick clicks on one spot would be a double click.
_UNDER_THE_LAST_CLICK = """target => {
    target.scrollIntoViewIfNeeded();
    const box = target.getBoundingClientRect();
    const [x, y] = window.lastClicked ?? [NaN, NaN];
    window.lastClicked = [box.x + box.width / 2, box.y + box.height / 2];
    return Math.hypot(lastClicked[0] - x, lastClicked[1] - y) < 40;
}"""

_NOT_SHRUNK = """canvas => {
    const drawing = canvas.querySelector(".gk-paper > svg");
    return drawing.viewBox.baseVal.width <= drawing.getBoundingClientRect().width + 0.5;
}"""

# An observer answers at once, where Playwright's polling would add up over the clicks of a whole game.
_UNTIL_REDRAWN = """(canvas, [before, timeout]) => new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("the canvas was not drawn anew")), timeout);
    const observer = new MutationObserver(look);
    function look() {
        if (canvas.isConnected && canvas.dataset.revision === before) return;
        clearTimeout(timer);
        observer.disconnect();
        resolve();
    }
    observer.observe(document.body, { attributeFilter: ["data-revision"], childList: true, subtree: true });
    look();
})"""


if __name__ == "__main__":
    try:
        with chromium() as found:
            print(f"Browser tests will use Chromium {found.version}.")
    except NoChromium as missing:
        raise SystemExit(missing) from None
