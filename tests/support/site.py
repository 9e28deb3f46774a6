"""The static site as a plain host serves it, below a path, and a visitor who can reach nothing else."""

import contextlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.support.browser import TIMEOUT, WINDOW

BELOW = "school/games"


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_request(self, code="-", size="-"):
        if code == 200:
            self.server.served.append(Path(self.translate_path(self.path)))

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosting(folder):
    """A server for the folder, with its `address` and the files that it has `served`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.served, server.address = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextlib.contextmanager
def visitor(browser, viewport=WINDOW, **options):
    """A page. Its requests to other hosts are stopped, and listed in `page.outside`."""
    with contextlib.closing(browser.new_context(viewport=viewport, **options)) as context:
        outside = []

        def stop(route):
            outside.append(route.request.url)
            route.abort()

        context.route(lambda address: not address.startswith("http://127.0.0.1:"), stop)
        page = context.new_page()
        page.outside = outside
        page.set_default_timeout(TIMEOUT)
        yield page
