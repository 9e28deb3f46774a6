"""The static site in Firefox and in WebKit, the engine of Safari. Playwright cannot drive Debian's builds."""

import contextlib
import os
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import JavascriptException, StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.wait import WebDriverWait

from gamekit.core.shipped import lesson_files
from tests.support.browser import DOUBLE_CLICK_MS
from tests.support.programs import program
from tests.support.servers import PATIENCE
from tests.support.site import RUN_ALL_UNSEEN, hosting, numerics_fetched

pytestmark = pytest.mark.platforms

PANEL = "jupyterapp.shell.currentWidget"
CHOICE = "document.querySelector('[data-legal]')"
MOVE = "document.querySelector('[data-legal][data-target^=play]')"
_MIDDLE_OF = """arguments[0].scrollIntoView({ block: "center" });
const box = arguments[0].getBoundingClientRect();
return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round)"""


@contextlib.contextmanager
def firefox(proxy, env):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.proxy = program("firefox-esr", "firefox"), proxy
    options.add_argument("--headless")
    options.set_preference("javascript.options.wasm_optimizingjit", False)  # as for WebKit, below
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), env=env)) as driver:
        yield driver


@contextlib.contextmanager
def webkit(proxy, env):
    options, path = webdriver.WebKitGTKOptions(), program("WebKitWebDriver")
    options.proxy = proxy
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = env | {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # Without a graphics card it is very slow.
            env["JSC_useOMGJIT"] = "0"  # The optimising compiler would double the time of so short a visit.
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(path, env=env)) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with hosting(home) as dead_end:  # It gets what is meant for other hosts, and passes nothing on.
        address = dead_end.address.removeprefix("http://")
        proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
        with request.param(proxy, {**os.environ, "HOME": str(home)}) as driver:
            driver.set_window_size(1366, 900)
            yield driver


def until(driver, script):
    """The value of an expression in the page, once it has one."""
    waiting = WebDriverWait(driver, 3 * PATIENCE, 0.2, [JavascriptException, StaleElementReferenceException])
    try:
        return waiting.until(lambda _: driver.execute_script(f"return {script}"))
    except Exception as error:
        error.add_note(f"{script}\n{driver.find_element(By.TAG_NAME, 'body').text[:2000]}")
        raise


def click_a_choice(driver):
    """Click a move, or else a selection that leads to one, with the mouse. Waits for the answer."""
    until(driver, f"{CHOICE} && !/thinking/.test(document.querySelector('.gk-prompt').textContent)")
    revision = until(driver, "document.querySelector('.gk-canvas').dataset.revision")
    # WebKit's driver takes no part of a drawing for something to click on, so it is given the place.
    x, y = driver.execute_script(_MIDDLE_OF, until(driver, f"{MOVE} ?? {CHOICE}"))
    mouse = ActionBuilder(driver, duration=0)
    mouse.pointer_action.pause(DOUBLE_CLICK_MS / 1000).move_to_location(x, y).click()
    mouse.perform()
    until(driver, f"document.querySelector('.gk-canvas').dataset.revision !== '{revision}'")
    assert not driver.execute_script("return document.querySelector('.gk-message').textContent")


@pytest.mark.parametrize("game", ["sanssouci", "fields_of_green"])
def test_a_game_is_played_and_goes_on_without_the_host(driver, site, game):
    log = "document.querySelector('.gk-log')?.textContent"
    driver.get(f"{site.home}play/?game={game}&seed=1")
    for _ in range(20):
        click_a_choice(driver)
        if "bot" in driver.execute_script(f"return {log}").lower():
            break
    else:
        raise AssertionError("no bot has moved")
    if game == "sanssouci":  # The reload is tried once.
        return
    until(driver, f"document.body.dataset.kept && {CHOICE}")
    site.is_down = True
    try:
        # The driver's own refresh would pass the service worker by.
        driver.execute_script("window.isOld = true; setTimeout(() => location.reload())")
        until(driver, f"!window.isOld && /bot/i.test({log})")
    finally:
        site.is_down = False


def test_a_lesson_runs_to_its_end_and_draws_its_chart(driver, site):
    site.served.clear()
    driver.get(f"{site.home}lab/index.html?path=notebooks/solutions/{lesson_files()[4].name}")
    until(driver, f"window.jupyterapp && {PANEL}?.context?.isReady && {PANEL}.sessionContext.isReady")
    driver.execute_script(f"({RUN_ALL_UNSEEN})().finally(() => (window.hasRun = true))")
    until(driver, "window.hasRun")
    cells = driver.execute_script(f"return JSON.parse({PANEL}.model.toString()).cells")
    outputs = [(index, each) for index, cell in enumerate(cells) for each in cell.get("outputs", ())]
    assert [each for _, each in outputs if each["output_type"] == "error"] == []
    assert all(cell["execution_count"] for cell in cells if cell["cell_type"] == "code")
    for kind, drawn in {"plotly.v1": ".main-svg .trace", "gamekit.panel": ".gk-canvas [data-target]"}.items():
        index = next(
            index for index, each in outputs if f"application/vnd.{kind}+json" in each.get("data", {})
        )
        driver.execute_script(f"void {PANEL}.content.scrollToItem({index})")
        until(driver, f"document.querySelector('{drawn}') !== null")
    assert not numerics_fetched(site)
