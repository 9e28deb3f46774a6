"""The static site as a plain host serves it, below a path, and a visitor who can reach nothing else."""

import contextlib
import hashlib
import json
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock

from gamekit.cli import main
from tests.support.browser import new_context
from tests.support.programs import program

BELOW = "school/games"
NUMPY = "numpy==2.6.0rc1 --python-version=3.14 --platform=pyemscripten_2026_0_wasm32"
"""numpy's own build for the browser. PyPI has none of pandas or scipy."""
RUN_ALL_UNSEEN = """async () => {
    document.body.style.display = "none";
    await jupyterapp.commands.execute("notebook:run-all-cells");
    document.body.style.display = "";
}"""
"""Runs the open notebook. Scrolling to each cell and painting it would take twice as long as its Python."""


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_request(self, code="-", size="-"):
        if code == 200:
            self.server.served.append(Path(self.translate_path(self.path)))

    def log_message(self, *_):
        pass

    def handle(self):
        with contextlib.suppress(ConnectionError):  # A tab was closed in the middle of a download.
            if not self.server.is_down:
                super().handle()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # A browser asks for many files at once.
    is_down = False


@contextlib.contextmanager
def hosting(folder):
    """A server for the folder, with its `address` and the files that it has `served`. It can be `is_down`."""
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.served, server.address = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextlib.contextmanager
def built_site(folder):
    """A host with the site's `folder` and `home`. The site is built unless another process has done it."""
    program("npm")
    root = folder / "site-host"
    with FileLock(folder / "site.lock"):
        if not (root / "is-built").exists():
            assert main(["site", str(root / BELOW)]) == 0
            _stand_in_for_numerics(root)
            (root / "is-built").touch()
    with hosting(root) as host:
        host.folder, host.home = root / BELOW, f"{host.address}/{BELOW}/"
        yield host


def _stand_in_for_numerics(root):
    """/elsewhere takes the place of Pyodide's host: the real numpy, an empty pandas and a damaged scipy."""
    lock_file, elsewhere = root / BELOW / "static/pyodide/pyodide-lock.json", root / "elsewhere"
    lock = json.loads(lock_file.read_bytes())
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", "--dest", elsewhere]
    subprocess.run([*pip, *NUMPY.split()], check=True)
    for name, code in {"numpy": None, "pandas": "import numpy", "scipy": ""}.items():
        entry = lock["packages"][name]
        assert entry["file_name"].startswith("https://")
        wheel = elsewhere / entry["file_name"].rpartition("/")[2]
        if code is None:
            (wheel,) = elsewhere.glob("numpy-*.whl")
        else:
            with zipfile.ZipFile(wheel, "w") as archive:
                archive.writestr(f"{name}/__init__.py", code)
                archive.writestr("-".join(wheel.name.split("-")[:2]) + ".dist-info/METADATA", "")
        entry["file_name"] = f"/elsewhere/{wheel.name}"
        entry["sha256"] = hashlib.sha256(wheel.read_bytes()).hexdigest()
        entry["depends"] = [each for each in entry["depends"] if each == "numpy"]
    wheel.write_bytes(b"cut short")
    lock_file.write_text(json.dumps(lock))


def numerics_fetched(host):
    return [file.name for file in host.served if file.parent.name == "elsewhere"]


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
