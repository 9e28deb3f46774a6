"""The page to play on: Pyodide in a worker, and the page's own front end, without Jupyter."""

import gzip
import hashlib
import json
import lzma
import shutil
from importlib import resources
from pathlib import Path

from gamekit.core.templates import render
from gamekit.site.programs import run
from gamekit.site.runtime import lock_entry, with_their_needs
from gamekit_widgets.markup import page_script, page_style

AT_START = ("gamekit", "gamekit_widgets", "jinja2", "lark", "lazy_loader", "markupsafe")
NOT_FOR_PLAYING = ("classroom", "cli", "course", "graphs", "host", "lab", "learning", "site")
"""Packages of gamekit."""
ON_FIRST_USE = ("beautifulsoup4", "networkx", "openpyxl")
"""For a table of one's own, and for the advice at the end of a harvest."""
REST = "rest_of_python-0-py3-none-any.whl"

_TEMPLATES = resources.files("gamekit.site") / "templates" / "play"
_PRECOMPILE = """
import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/work", "..");
python.FS.chdir("/work");
try {
  python.runPython(python.FS.readFile("precompile.py", { encoding: "utf8" }));
} catch (error) {
  console.error(error.message); // Node itself would print all of Pyodide's one line of source.
  process.exitCode = 1;
}
"""


def build_playing(target: Path, runtime: Path, scratch: Path) -> None:
    """Write the page into `target`. `runtime` is the folder with Pyodide and the wheels that the lessons use.

    All but index.html goes into a folder that is named after its content. So a file in it never changes,
    and a browser can keep it until the page names another folder.
    """
    files = _python(runtime, scratch)
    files |= {name: (_TEMPLATES / name).read_bytes() for name in ("start.js", "worker.js")}
    files |= {"page.js": page_script().encode(), "page.css": page_style().encode()}
    build = hashlib.sha256(b"".join(files[name] for name in sorted(files))).hexdigest()[:12]
    (target / build).mkdir(parents=True)
    for name, content in files.items():
        (target / build / name).write_bytes(content)
    page = render("gamekit.site", "play/index", build=build, files=sorted(files))
    (target / "index.html").write_text(page, encoding="utf-8")


def _python(runtime: Path, scratch: Path) -> dict[str, bytes]:
    """The files of Python and its packages. They are packed here, since many hosts would not do it."""
    pyodide = scratch / "pyodide"
    shutil.copytree(runtime, pyodide, ignore=shutil.ignore_patterns("*.whl"))
    _copy_packages(scratch / "packages")
    shutil.copy(Path(__file__).with_name("precompile.py"), scratch)
    (pyodide / "precompile.mjs").write_text(_PRECOMPILE, encoding="utf-8")
    run("compile Python for the browser", shutil.which("node") or "node", "precompile.mjs", folder=pyodide)

    lock = json.loads((runtime / "pyodide-lock.json").read_bytes())
    later = {name: lock["packages"][name] for name in sorted(with_their_needs(ON_FIRST_USE))}
    files = {entry["file_name"]: (runtime / entry["file_name"]).read_bytes() for entry in later.values()}
    rest = lock_entry((scratch / "rest.zip").rename(scratch / REST), {})
    lock["packages"] = later | {rest["name"]: rest}
    return files | {
        REST: (scratch / REST).read_bytes(),
        "pyodide-lock.json": json.dumps(lock).encode(),
        "pyodide.mjs": (runtime / "pyodide.mjs").read_bytes(),
        "pyodide.asm.mjs": (runtime / "pyodide.asm.mjs").read_bytes(),
        # A host would serve a name that ends in .gz as if it had packed the file itself.
        "pyodide.asm.wasm.gzip": gzip.compress((runtime / "pyodide.asm.wasm").read_bytes(), mtime=0),
        "python_stdlib.zip.gzip": gzip.compress((scratch / "first.zip").read_bytes(), mtime=0),
        "packages.zip.lzma": lzma.compress((scratch / "packages.zip").read_bytes()),
    }


def _copy_packages(target: Path) -> None:
    for name in AT_START:
        left_out = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd", "*.c")
        shutil.copytree(str(resources.files(name)), target / name, ignore=left_out)
    for name in NOT_FOR_PLAYING:
        shutil.rmtree(target / "gamekit" / name)
