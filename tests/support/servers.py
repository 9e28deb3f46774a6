"""Jupyter servers for tests: on the loopback address, with a token, apart from the user's own settings."""

import contextlib
import http.client
import json
import os
import secrets
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

PATIENCE = int(os.environ.get("GAMEKIT_PATIENCE", 120))
"""Seconds to wait for anything. Only a failing test waits that long."""

JUPYTER_LAB = (sys.executable, "-m", "jupyterlab")


@dataclass(frozen=True)
class Server:
    port: int
    token: str = ""

    def url(self, path=""):
        query = f"{'&' if '?' in path else '?'}token={self.token}" if self.token else ""
        return f"http://127.0.0.1:{self.port}/{path}{query}"

    def request(self, method, path):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE)) as connection:
            connection.request(method, f"/{path}", headers={"Authorization": f"token {self.token}"})
            return json.loads(connection.getresponse().read() or "null")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serving(command, port, home, cwd, env=None):
    """Run a server until the block ends. `home` takes its settings and its log."""
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = {**(env or os.environ), **{name: str(home / name.lower()) for name in folders}}
    home.mkdir(parents=True, exist_ok=True)
    log = home / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.STDOUT
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not _listens(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextlib.contextmanager
def jupyter_lab(home, root, command=JUPYTER_LAB, env=None, without=()):
    """Run JupyterLab in the folder `root`, through any command that passes options on to it.

    `without` names extensions to switch off.
    """
    _write_settings(home, "labconfig/page_config.json", {"disabledExtensions": dict.fromkeys(without, True)})
    server = Server(free_port(), secrets.token_hex(16))
    _override_settings(home, "apputils-extension/notification", fetchNews="false")
    # Follows the browser, so that one server shows both themes.
    _override_settings(home, "apputils-extension/themes", **{"adaptive-theme": True})
    options = [
        "--no-browser",
        "--ip=127.0.0.1",
        f"--port={server.port}",
        "--ServerApp.port_retries=0",
        f"--IdentityProvider.token={server.token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    with serving([*command, *options], server.port, home, root, env):
        yield server


@contextlib.contextmanager
def gamekit_play(home, cwd, command=(sys.executable, "-m", "gamekit", "play"), env=None):
    """Run the page that visitors play on."""
    server = Server(free_port())
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={server.port}", "--Voila.port_retries=0"]
    with serving([*command, *options], server.port, home, cwd, env):
        yield server


def _override_settings(home, plugin, **settings):
    _write_settings(home, f"lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings", settings)


def _write_settings(home, name, settings):
    path = Path(home, "jupyter_config_dir", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(settings))


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
