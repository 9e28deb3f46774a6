"""In a browser, fetches a package when gamekit first imports it. Only Pyodide loads this module.

Pyodide itself fetches what a cell's own text imports, before the cell runs. That misses the pandas behind
a report and the plotly behind a button. A package with compiled parts must be linked, which only Pyodide's
loader does, and not every browser can wait for that inside an import. Every browser can wait for a plain
download, so a wheel of pure Python is unpacked here, checked against the checksum in Pyodide's lock file.
"""

import hashlib
import io
import sys
import sysconfig
import traceback
import zipfile
from importlib.machinery import ModuleSpec, PathFinder
from urllib.parse import urljoin

import js
import pyodide_js
from pyodide.ffi import JsException, can_run_sync, run_sync


class Fetcher:
    """The last finder on `sys.meta_path`, so it is asked only for what is not installed."""

    def __init__(self) -> None:
        self._packages = pyodide_js.lockfile.packages.to_py()
        self._providers = {top: name for name, entry in self._packages.items() for top in entry["imports"]}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Where the module `name` is once it has been fetched, or None if it is not ours to fetch."""
        if name not in self._providers:
            return None
        # Libraries try to import numpy just to see whether it is there. But they all count on Python's own
        # modules, of which the page to play on starts with only a part.
        if name not in sys.stdlib_module_names and not _importer().startswith("gamekit"):
            return None
        self._install(self._providers[name])
        # `invalidate_caches` would import modules that may be the very ones being fetched.
        sys.path_importer_cache.pop(sysconfig.get_path("purelib"), None)
        return PathFinder.find_spec(name)

    def _install(self, package: str) -> None:
        entry = self._packages[package.lower().replace("_", "-")]
        if hasattr(pyodide_js.loadedPackages, entry["name"]):
            return
        if not entry["file_name"].endswith("-none-any.whl"):
            _load_and_link(entry["name"])
            return
        for needed in entry["depends"]:
            self._install(needed)
        address = urljoin(pyodide_js.lockfileBaseUrl, entry["file_name"])
        content = _fetch(address)
        if hashlib.sha256(content).hexdigest() != entry["sha256"]:
            raise ImportError(
                f"this needs {package}, which could not be fetched from {address}. "
                "Check the connection, and try again."
            )
        zipfile.ZipFile(io.BytesIO(content)).extractall(sysconfig.get_path("purelib"))
        setattr(pyodide_js.loadedPackages, entry["name"], "default channel")


def _load_and_link(package: str) -> None:
    """Let Pyodide load a package and all that it needs. Raises ImportError if it is not there afterwards."""
    if not can_run_sync():
        # A cell's own imports are loaded before it runs, in any browser.
        raise ImportError(
            f"this needs {package}, which this browser cannot fetch in the middle of a cell. "
            "Run a cell with `import numpy, pandas, scipy`, and then this one again."
        )
    run_sync(pyodide_js.loadPackage(package, messageCallback=lambda _: None, errorCallback=lambda _: None))
    if not hasattr(pyodide_js.loadedPackages, package):
        raise ImportError(
            f"this needs {package}, which could not be fetched. Check the connection, and try again."
        )


def _importer() -> str:
    names = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(sys._getframe(2)))
    return next((name for name in names if "importlib" not in name), "")


def _fetch(address: str) -> bytes:
    request = js.XMLHttpRequest.new()
    request.open("GET", address, False)
    request.responseType = "arraybuffer"
    try:
        request.send()
    except JsException:
        return b""
    return bytes(request.response.to_bytes())
