"""The canvas by itself, with drawings made for each test."""

import contextlib
from random import Random

import pytest
from playwright.sync_api import expect

from gamekit import sanssouci
from gamekit.core.catalog import part_of
from gamekit.core.drawing.scene import Look
from gamekit_widgets.canvas import Canvas
from tests.support.browser import TIMEOUT, new_page
from tests.support.farm_scenes import random_game
from tests.support.jupyter import Lab
from tests.support.playouts import random_states
from tests.support.servers import jupyter_lab

# Every click puts a target of another name on the same spot. Under it lie a plus button and a large frame.
CELL = """
from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Box
from gamekit_widgets.canvas import Canvas

clicks = []
def draw():
    def spot(name, box, **options):
        return svg.target(name, name, svg.rect(box, "#9bd"), **options)
    cells = [spot(f"{r},{c}", Box(50 * c, 50 * r, 48, 48)) for r in range(12) for c in range(12)]
    picture = svg.document(
        canvas.width, 300, "Test",
        spot(f"after {len(clicks)}", Box(0, 0, 80, 40)),
        spot("plus", Box(100, 0, 80, 40), repeats=True),
        svg.frame(Box(0, 50, 250, 250), Box(0, 0, 600, 600), "grid", "A grid", *cells),
    )
    canvas.show(picture.svg, f"{len(clicks)} clicks at {canvas.width}")
canvas = Canvas(lambda name: (clicks.append(name), draw()), draw)
draw()
canvas
"""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def clicks(notebook):
    """All that Python has heard. A last click on "plus" shows that nothing is still on its way."""
    notebook.canvas().click("plus")
    return notebook.run("print(*clicks[:-1], sep='|'); clicks.clear(); draw()")


def slow_double_click(canvas, name):
    """The second half lands on the next drawing."""
    mouse = canvas.page.mouse
    with canvas.redraw():
        mouse.click(*middle(canvas.target(name)))
    mouse.down(click_count=2)
    mouse.up(click_count=2)


@pytest.mark.slow
def test_clicks_keys_and_frames(lab):
    notebook = lab.open(CELL, "1 + 1")
    canvas, page = notebook.canvas(), notebook.page
    page.set_viewport_size({"width": 700, "height": 768})
    expect(canvas.locator.locator(".gk-prompt")).not_to_contain_text("at 960", timeout=TIMEOUT)
    canvas.wait_for_layout()

    slow_double_click(canvas, "after 0")
    assert clicks(notebook) == "after 0"
    canvas.target("after 0").wait_for()
    slow_double_click(canvas, "plus")
    canvas.wait_for_prompt("2 clicks")
    assert clicks(notebook) == "plus|plus"

    canvas.target("after 0").focus()
    with canvas.redraw():
        page.keyboard.down("Enter")
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.keyboard.press("Shift+Enter")
    page.wait_for_function("jupyterapp.shell.currentWidget.content.activeCellIndex === 1")
    assert clicks(notebook) == "after 0"

    # A drag is no click, and neither place nor zoom is lost by a redraw, which leaves the cells alone.
    canvas.wait_for_prompt("0 clicks")
    canvas.locator.evaluate("canvas => canvas.scrollIntoView({ block: 'center' })")
    cell = canvas.target("6,6")
    x, y = middle(cell)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 60, y - 40, steps=3)
    page.mouse.up()
    assert middle(cell) == pytest.approx((x - 60, y - 40), abs=1)
    page.get_by_role("button", name="Zoom in").click()
    before = cell.bounding_box()
    assert before["width"] > 60
    cell.evaluate("cell => (cell.untouched = true)")
    assert clicks(notebook) == ""
    assert cell.bounding_box() == before
    assert cell.evaluate("cell => cell.untouched")

    # Edits queue behind a slow kernel, and each half of a double click is one.
    notebook.run(
        "import time; canvas.queue = True; heard = canvas.on_target\n"
        "canvas.on_target = lambda name: (time.sleep(0.2), heard(name))"
    )
    canvas.wait_for_prompt("0 clicks")
    names = ["6,6", "6,7", "7,7", "7,6"]
    for spot in [middle(canvas.target(name)) for name in names]:
        page.mouse.click(*spot)
    canvas.wait_for_prompt("4 clicks")
    canvas.target("6,6").dblclick()
    canvas.wait_for_prompt("6 clicks")
    assert clicks(notebook).split("|") == [*names, "6,6", "6,6"]


@pytest.mark.slow
def test_a_busy_kernel_is_not_called_gone_but_a_restarted_one_is(lab):
    notebook = lab.open(CELL + "canvas.recovery = 'Press Resume.'\ncanvas")
    canvas, page = notebook.canvas(), notebook.page
    notice = canvas.locator.locator(".gk-connection")
    notebook.run(
        "import os, time\n"
        "def slow(name):\n"
        "    while not os.path.exists('go'): time.sleep(0.05)\n"
        "canvas.on_target = slow"
    )
    canvas.target("plus").click()
    expect(notice).to_contain_text("busy", timeout=TIMEOUT)
    expect(canvas.locator).to_have_attribute("data-connection", "waiting")
    (notebook.folder / "go").touch()
    expect(notice).to_be_empty(timeout=TIMEOUT)
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(notice).to_contain_text("restarted, so clicks here do nothing. Press Resume.", timeout=TIMEOUT)


@pytest.mark.slow
def test_a_lost_server_is_reported(browser, tmp_path, expected_errors):
    expected_errors.append("ERR_CONNECTION_REFUSED|Failed to fetch")
    with contextlib.ExitStack() as stack:
        with jupyter_lab(tmp_path / "home", tmp_path) as server:
            notebook = stack.enter_context(contextlib.closing(Lab(server, tmp_path, browser))).open(CELL)
            notice = notebook.canvas().locator.locator(".gk-connection")
        expect(notice).to_contain_text("Run the cell again", timeout=TIMEOUT)


# The canvas's script on a blank page, with a model that is no more than its state.
MOUNT = """async script => {
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const { render } = (await import(address)).default;
    window.mount = (state) => {
        const [el, listeners] = [document.body.appendChild(document.createElement("div")), []];
        const on = (event, listener) => event === "change:revision" && listeners.push(listener);
        const stop = render({ el, model: { get: (name) => state[name], on, off() {}, send() {} } });
        const drawing = () => [...el.querySelectorAll(".gk-paper > svg, .gk-scroller > svg")];
        const show = (next) => (Object.assign(state, next), listeners.forEach((listener) => listener()));
        return { drawing, show, remove: () => (stop(), el.remove()) };
    };
}"""
SAME_AS_DRAWN_ANEW = """state => {
    (window.patched ??= mount(state)).show(state);
    const anew = mount(state);
    const [ours, theirs] = [patched.drawing(), anew.drawing()];
    anew.remove();
    return ours.length === theirs.length && theirs.every((part, n) => part.isEqualNode(ours[n]));
}"""


def drawings():
    rng = Random(1)
    for states in (random_game(2, 1)[-50:], random_states(sanssouci.new_game(2, 1))[40:]):
        for n, state in enumerate(states[:24]):
            selected = rng.choice(["", '{"item":0}', '{"panel":"discards"}'])
            look = Look(active=True, selected=selected, width=(960, 374, 270)[n // 8])
            yield part_of(state.game, "board").scene(state.view(state.to_move), look).picture.svg
    yield from (
        "",
        "<svg><g><g/><text>a</text></g></svg>",
        "<svg><g><g/><text>b</text></g></svg>",
        "<svg><g>",
    )


def test_a_patched_drawing_is_the_same_as_one_drawn_anew(browser):
    with new_page(browser) as page, contextlib.closing(Canvas()) as canvas:
        page.evaluate(MOUNT, canvas.get_state()["_esm"])
        for markup in drawings():
            canvas.show(markup)
            state = canvas.values
            assert page.evaluate(SAME_AS_DRAWN_ANEW, state), f"drawing {canvas.revision}"
