"""The static site as a plain host serves it, below a path, and a visitor who can reach nothing else."""

import contextlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.browser import new_context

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
def visitor(browser, **options):
    """A page. Its requests to other hosts fail, as all do in `chromium`, and are listed in `page.outside`."""
    with new_context(browser, **options) as context:
        page = context.new_page()
        page.outside = []

        def note(request):
            if urlsplit(request.url).hostname not in ("127.0.0.1", None):
                page.outside.append(request.url)

        context.on("request", note)
        yield page
