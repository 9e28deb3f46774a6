"""The static site's size, and the megabytes and seconds until the first move can be made.

python -m benchmarks.static_site [FOLDER]    FOLDER is a site that is built already
"""

import gzip
import statistics
import sys
import tempfile
import time
from pathlib import Path

from gamekit.cli import main
from tests.support.browser import CanvasOnPage, chromium
from tests.support.site import hosting, visitor


def first_move(browser, host, game: str) -> float:
    with visitor(browser) as page:
        host.served.clear()
        start = time.perf_counter()
        page.goto(f"{host.address}/play/?game={game}&seed=1")
        CanvasOnPage(page).locator.locator("[data-legal]").first.wait_for()
        return time.perf_counter() - start


def measure(site: Path) -> None:
    print(f"The site: {sum(file.stat().st_size for file in site.rglob('*')) / 1e6:.0f} MB")
    with hosting(site) as host, chromium() as browser:
        for game in ("sanssouci", "fields_of_green"):
            seconds = statistics.median(first_move(browser, host, game) for _ in range(3))
            contents = [file.read_bytes() for file in set(host.served) if file.is_file()]
            plain, packed = sum(map(len, contents)), sum(len(gzip.compress(each)) for each in contents)
            print(f"{game}: {seconds:.1f} s, {plain / 1e6:.1f} MB, {packed / 1e6:.1f} MB with gzip")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if len(sys.argv) < 2:
            main(["site", scratch])
        measure(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
