"""JupyterLite with the lessons, and the settings of its two apps: the lessons, and the page to play on."""

import json
import shutil
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path

from gamekit.core.errors import InputError
from gamekit.site.programs import run_module
from gamekit.site.runtime import AT_START, build_runtime

_EXTENSIONS = (
    "@jupyter-widgets/jupyterlab-manager",
    "@jupyterlite/pyodide-kernel-extension",
    "anywidget",
    "jupyterlab-plotly",
)
_KERNEL = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": AT_START}}
_SITE = {
    "appName": "gamekit",
    "exposeAppInBrowser": True,
    "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": _KERNEL},
    "settingsOverrides": {
        "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
        "@jupyterlab/docmanager-extension:plugin": {
            "autosaveInterval": 3,  # A phone closes a tab without asking.
            "defaultViewers": {"markdown": "Markdown Preview"},
        },
    },
}


def build_jupyter(site: Path, content: Path, scratch: Path) -> None:
    """Build JupyterLite into `site`, with the files of the folder `content` in its file browser."""
    source = scratch / "lite"
    build_runtime(source / "static" / "pyodide", scratch)
    shutil.copytree(content, source / "files")
    _write_settings(source, _SITE)
    options = {
        "output_dir": str(site),
        "apps": ["lab", "repl"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,
        "federated_extensions": list(map(_installed_extension, _EXTENSIONS)),
    }
    (source / "jupyter_lite_config.json").write_text(
        json.dumps({"LiteBuildConfig": options}), encoding="utf-8"
    )
    run_module("build JupyterLite", "jupyterlite_core", "build", folder=source)

    # The console app becomes the page to play on. As it comes, it would run any Python that a link holds.
    play = (site / "repl").rename(site / "play")
    # The editor's commands need notebooks, which it lacks.
    disabled = ["@jupyterlite/repl-extension:console", "@jupyterlab/codemirror-extension:commands"]
    _write_settings(play, {**_settings(play), "disabledExtensions": disabled})

    # Every app loads each extension that the root lists, and plotly's is 5 MB.
    shared = _settings(site)
    extensions = shared.pop("federated_extensions")
    for_playing = [each for each in extensions if each["name"] != "jupyterlab-plotly"]
    _write_settings(site, shared)
    _write_settings(play, {**_settings(play), "federated_extensions": for_playing})
    _write_settings(site / "lab", {**_settings(site / "lab"), "federated_extensions": extensions})


def _settings(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / "jupyter-lite.json").read_bytes())["jupyter-config-data"])


def _write_settings(folder: Path, settings: dict[str, Any]) -> None:
    content = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (folder / "jupyter-lite.json").write_text(json.dumps(content), encoding="utf-8")


def _installed_extension(name: str) -> str:
    for folder in map(Path, jupyter_path("labextensions", name)):
        if folder.is_dir():
            return str(folder)
    raise InputError(f"the JupyterLab extension {name} is not installed. Install gamekit again with pip.")
