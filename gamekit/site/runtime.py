"""Python for the browser: Pyodide, and the wheels of gamekit and of what it imports."""

import hashlib
import io
import json
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from importlib import metadata, resources
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from gamekit.core.shipped import DISTRIBUTION
from gamekit.site.programs import run, run_module

ALWAYS_NEEDED = ("anywidget", "ipywidgets", "jinja2", "lark", "lazy-loader")
ON_FIRST_USE = ("beautifulsoup4", "joblib", "networkx", "openpyxl", "plotly", "tqdm")
AT_START = ("comm", "ipython", "jedi", "micropip", DISTRIBUTION)
"""The kernel would install the first four one after the other. Named here, they load side by side."""

_NOT_IN_A_BROWSER = {"jedi", "jupyterlab-widgets", "pexpect", "psutil", "widgetsnbextension"}
_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "os_name": "posix", "extra": ""}
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")


def build_runtime(target: Path, scratch: Path) -> None:
    """Fill `target` with the runtime, the wheels, and the lock file that lists them."""
    target.mkdir(parents=True)
    package = _fetch_pyodide(scratch)
    for name in _RUNTIME:
        shutil.copy(package / name, target)
    lock = json.loads((package / "pyodide-lock.json").read_bytes())
    for entry in lock["packages"].values():
        entry["file_name"] = f"{PYODIDE_CDN_URL}/{entry['file_name']}"

    needs = with_their_needs([*ALWAYS_NEEDED, *ON_FIRST_USE, "comm", "ipython"])
    # The versions installed here, because the site's JavaScript is taken from them too.
    pins = [f"{name}=={metadata.version(name)}" for name in needs if name != "markupsafe"]
    pins.append(f"micropip=={lock['packages']['micropip']['version']}")
    options = [
        "--no-deps",
        "--only-binary=:all:",
        "--platform=any",
        f"--python-version={PYODIDE_PYTHON_VERSION}",
    ]
    run_module("fetch the wheels", "pip", "download", *options, *pins, folder=target)
    _write_wheel(target, DISTRIBUTION, metadata.version(DISTRIBUTION), ["gamekit", "gamekit_widgets"])
    # It is published only with its C part, but works without.
    _write_wheel(target, "markupsafe", metadata.version("markupsafe"), ["markupsafe"])
    # The kernel insists on jedi, which is 5 MB. IPython completes names without it.
    _write_wheel(target, "jedi", "0", [])
    # plotly shows no figure without it, and only reads its version. The real one needs compiled packages.
    _write_wheel(target, "nbformat", "5", [], {"nbformat.py": '__version__ = "5"\n'})

    needs["plotly"].append("nbformat")
    needs[DISTRIBUTION] = list(ALWAYS_NEEDED)
    for wheel in sorted(target.glob("*.whl")):
        entry = lock_entry(wheel, needs)
        lock["packages"][entry["name"]] = entry
    (target / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


def _fetch_pyodide(scratch: Path) -> Path:
    npm = shutil.which("npm") or "npm"
    printed = run("fetch Pyodide", npm, "pack", "--silent", f"pyodide@{PYODIDE_VERSION}", folder=scratch)
    shutil.unpack_archive(scratch / printed.split()[-1], scratch, filter="data")
    return scratch / "package"


def with_their_needs(names: Iterable[str]) -> dict[str, list[str]]:
    """These distributions and all that they require in a browser, each with its own requirements."""
    needs: dict[str, list[str]] = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        required = map(Requirement, metadata.requires(name) or ())
        wanted = {canonicalize_name(r.name) for r in required if not r.marker or r.marker.evaluate(_BROWSER)}
        needs[name] = sorted(wanted - _NOT_IN_A_BROWSER)
        waiting += [each for each in needs[name] if each not in needs]
    return needs


def _write_wheel(
    folder: Path, name: str, version: str, packages: Iterable[str], texts: Mapping[str, str] | None = None
) -> None:
    """From the installed files, since an installation has no project to build from, and from `texts`."""
    stem = f"{name.replace('-', '_')}-{version}"
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as wheel:
        for package in packages:
            root = Path(str(resources.files(package)))
            for file in sorted(root.rglob("*")):
                if file.is_file() and "__pycache__" not in file.parts and file.suffix != ".so":
                    wheel.write(file, file.relative_to(root.parent))
        for file_name, text in (texts or {}).items():
            wheel.writestr(file_name, text)
        wheel.writestr(
            f"{stem}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        )
    # A name of its own for each build, or a browser's cache would serve the old wheel to a new lock file.
    (folder / f"{stem}-{zlib.crc32(content.getvalue())}-py3-none-any.whl").write_bytes(content.getvalue())


def lock_entry(wheel: Path, needs: dict[str, list[str]]) -> dict[str, Any]:
    """What Pyodide's lock file says of a wheel. `needs` has the requirements of each distribution."""
    name, version, *_ = parse_wheel_filename(wheel.name)
    with zipfile.ZipFile(wheel) as archive:
        tops = {member.split("/")[0].removesuffix(".py") for member in archive.namelist()}
    return {
        "name": name,
        "version": str(version),
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "imports": sorted(filter(str.isidentifier, tops)),
        "depends": needs.get(name, []),
        "install_dir": "site",
        "package_type": "package",
        "unvendored_tests": False,
    }
