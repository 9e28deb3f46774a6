"""JupyterLite with the lessons."""

import json
import shutil
from pathlib import Path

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
    settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": _SITE}
    (source / "jupyter-lite.json").write_text(json.dumps(settings), encoding="utf-8")
    options = {
        "output_dir": str(site),
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,
        "federated_extensions": list(map(_installed_extension, _EXTENSIONS)),
    }
    (source / "jupyter_lite_config.json").write_text(
        json.dumps({"LiteBuildConfig": options}), encoding="utf-8"
    )
    run_module("build JupyterLite", "jupyterlite_core", "build", folder=source)


def _installed_extension(name: str) -> str:
    for folder in map(Path, jupyter_path("labextensions", name)):
        if folder.is_dir():
            return str(folder)
    raise InputError(f"the JupyterLab extension {name} is not installed. Install gamekit again with pip.")
