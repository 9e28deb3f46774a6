"""The static site's size, and the megabytes and seconds until the first move can be made.

python -m benchmarks.static_site [FOLDER...]    sites that are built already, to be measured in turns
"""

import gzip
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from gamekit.cli import main
from tests.support.browser import CanvasOnPage, chromium
from tests.support.site import hosting, visitor

VISITS = 3


def megabytes(files: list[Path]) -> str:
    contents = [file.read_bytes() for file in set(files) if file.is_file()]
    plain, packed = sum(map(len, contents)), sum(len(gzip.compress(each, 6)) for each in contents)
    return f"{plain / 1e6:.1f} MB, {packed / 1e6:.1f} MB with gzip"


def first_move(browser, site: Path, game: str) -> tuple[float, list[Path], list[Path]]:
    """The seconds, the files that the start needs, and those with all that is then kept for a later visit."""
    with hosting(site) as host, visitor(browser) as page:
        start = time.perf_counter()
        page.goto(f"{host.address}/play/?game={game}&seed=1")
        CanvasOnPage(page).locator.locator("[data-legal]").first.wait_for()
        seconds = time.perf_counter() - start
        keeps = page.locator("[data-files]").count()
        if keeps:
            page.locator("[data-kept]").wait_for()
    # Keeping begins once the board is on show, with a request for the service worker.
    end = [file.name for file in host.served].index("service-worker.js") if keeps else None
    return seconds, host.served[:end], host.served


def measure(sites: list[Path]) -> None:
    for site in sites:
        print(f"{site}: {sum(file.stat().st_size for file in site.rglob('*')) / 1e6:.0f} MB")
    with chromium() as browser:
        for game in ("sanssouci", "fields_of_green"):
            visits = defaultdict(list)
            for site in sites * VISITS:
                visits[site].append(first_move(browser, site, game))
            for site in sites:
                seconds, needed, kept = zip(*visits[site], strict=True)
                times = f"{statistics.median(seconds):.1f} s ({min(seconds):.1f} to {max(seconds):.1f})"
                print(f"{site}, {game}: {times}, {megabytes(needed[0])}; in all {megabytes(kept[0])}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if len(sys.argv) < 2:
            main(["site", scratch])
        measure(list(map(Path, sys.argv[1:] or [scratch])))
