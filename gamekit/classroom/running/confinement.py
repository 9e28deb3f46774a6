"""What students' code may see: the installation, its own folder, and nothing else of this computer."""

import json
import os
import socket
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gamekit.core.errors import InputError
from gamekit.core.files import lies_in
from gamekit.core.words import listed

SECONDS_TO_PROBE = 300
WAYS_ON = (
    "Run this in WSL 2 or in a Linux container. Or, if you trust this code as you would your own, "
    "add --trust-the-code (in Python: trust_the_code=True)."
)
_SYSTEM = (
    "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/local/lib /usr/share/zoneinfo /usr/share/fonts "
    "/etc/ld.so.cache /etc/localtime /etc/mime.types /dev/urandom /dev/zero /nix/store "
    "/proc/self /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu /sys/fs/cgroup "
    "/System/Library /opt/homebrew/Cellar /usr/local/Cellar"
)
"""Not all of /usr, since an installation there has the solved lessons in its `share`."""
_MACOS = """(version 1) (deny default) (import "system.sb") (deny network*)
(allow process-fork process-exec sysctl-read file-read-metadata) (allow signal (target same-sandbox))"""


class Confinement(NamedTuple):
    """How to start a process for students' code. `confined` makes one."""

    imports: tuple[Path, ...]
    """Where the process looks for modules, besides Python's own places."""
    readable: tuple[Path, ...]
    trusted: bool
    """If True, the process has all the rights of the user."""

    def command(self, module: str, writable: Sequence[Path]) -> list[str]:
        """The command that runs this module, and lets it write only into these folders."""
        python = [sys.executable, "-P"]  # -P: a student's random.py must not replace Python's.
        read, write = list(map(str, self.readable)), [os.devnull, *map(str, writable)]
        if self.trusted:
            return [*python, "-m", module]
        if sys.platform == "darwin":
            profile = [_MACOS, _allow("file-read* file-map-executable", read), _allow("file*", write)]
            return ["/usr/bin/sandbox-exec", "-p", "\n".join(profile), *python, "-m", module]
        return [*python, str(Path(__file__).with_name("landlock.py")), json.dumps([read, write]), module]

    def environment(self, folder: Path) -> dict[str, str]:
        """The variables of a process that works in this folder. Unless it is trusted, none is the user's."""
        home = folder / ".temporary"  # An answer may name a file in it, so it outlasts the process.
        home.mkdir(exist_ok=True)
        variables = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath])}
        variables |= {"HOME": str(home), "LANG": "C.UTF-8"}
        if "LD_LIBRARY_PATH" in os.environ:  # Some builds of Python do not start without it.
            variables["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH"]
        if self.trusted:
            variables = {name: value for name, value in os.environ.items() if not name.startswith("GAMEKIT_")}
        # With more threads, numpy would spend the limit many times over.
        variables |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
        return variables | {
            "PYTHONPATH": os.pathsep.join(map(str, self.imports)),
            "PYTHONHASHSEED": "0",
            "PYTHONIOENCODING": "utf-8:replace",
            "TMPDIR": str(home),
            "IPYTHONDIR": str(home),
            "MPLBACKEND": "agg",
            "PIP_NO_INDEX": "1",
            "GAMEKIT_UNATTENDED": "1",
        }


@contextmanager
def confined(trusted: bool, private: Path, modules: Iterable[str] = ()) -> Iterator[Confinement]:
    """A confinement that has been tried. Raises InputError if it does not hold.

    Args:
        trusted: Confine nothing.
        private: The students' work, which must lie where none of them can read it.
        modules: Top-level modules of the user's own that the code needs, such as a game.
    """
    if trusted:
        yield Confinement(tuple(Path(folder).absolute() for folder in sys.path), (), True)
        return
    if sys.platform not in ("linux", "darwin"):
        raise InputError(f"this system cannot confine students' code, so none was run. {WAYS_ON}")
    with TemporaryDirectory(prefix="gamekit-modules-") as name:
        links = Path(name).resolve()
        readable = [links, *map(Path, _SYSTEM.split()), *_installation()]
        # The folder round a checkout or a game's file holds much else. So only links lead to them.
        for module in {"gamekit", "gamekit_widgets", *modules}:
            for path in own_files(module):
                (links / path.name).symlink_to(path)
                readable.append(path)
        for folder in readable:
            if lies_in(private, folder):
                raise InputError(f"{private} lies in {folder}, which students' code can read. Move it.")
        elsewhere = [path for path in _package_folders() if not path.is_relative_to(sys.prefix)]
        confinement = Confinement((links, *elsewhere), tuple(readable), False)
        _prove(confinement)
        yield confinement


def own_files(module: str) -> list[Path]:
    """The file or folder of a top-level module, unless it is missing or part of the installation."""
    spec = getattr(sys.modules[module], "__spec__", None) if module in sys.modules else find_spec(module)
    if not spec or module == "__main__":
        return []
    places = list(spec.submodule_search_locations or ([spec.origin] if spec.has_location else []))
    paths = [Path(str(place)).resolve() for place in places[:1]]
    return [path for path in paths if not any(map(path.is_relative_to, _installation()))]


def _package_folders() -> list[Path]:
    return [Path(folder) for folder in sys.path if Path(folder).name in ("site-packages", "dist-packages")]


def _installation() -> list[Path]:
    paths = [Path(sys.executable), Path(sysconfig.get_path("stdlib")), *_package_folders()]
    for prefix in {sys.prefix, sys.base_prefix}:
        paths += [Path(prefix, part) for part in ("bin", "lib", "lib64", "pyvenv.cfg", "Python", "Resources")]
    return [path.resolve() for path in paths]


def _allow(rights: str, paths: Sequence[str]) -> str:
    places = (f"(subpath {json.dumps(os.path.realpath(path), ensure_ascii=False)})" for path in paths)
    return f"(allow {rights} {' '.join(places)})"


def _prove(confinement: Confinement) -> None:
    """Let `probe.py` try a file and listeners that are made for it. Raises InputError if it reaches one."""
    with (
        TemporaryDirectory(prefix="gamekit-") as outside,
        TemporaryDirectory(prefix="gamekit-probe-") as own,
        socket.socket() as listener,
        socket.socket(socket.AF_UNIX) as local,
    ):
        Path(outside, "key").write_text("key")
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        with suppress(OSError):  # A socket's path may have only about 100 letters.
            local.bind(f"{outside}/socket")
            local.listen()
        port = str(listener.getsockname()[1])
        command = [*confinement.command(f"{__package__}.probe", [Path(own)]), outside, port]
        variables = confinement.environment(Path(own))
        try:
            ran = subprocess.run(
                command, cwd=own, env=variables, capture_output=True, text=True, timeout=SECONDS_TO_PROBE
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            fault = f"The probe did not run: {error}"
        else:
            if ran.returncode:
                fault = f"The probe failed: {ran.stderr.strip().rpartition(os.linesep)[2]}"
            else:
                breaches = json.loads(ran.stdout)
                fault = f"The probe could {listed(breaches)}" if breaches else ""
    if fault:
        raise InputError(f"students' code cannot be confined here, so none was run. {fault}. {WAYS_ON}")
