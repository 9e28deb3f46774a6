"""The whole site: a front page, the page to play on, the lessons and the manual."""

import re
import tempfile
from importlib import resources
from pathlib import Path

from gamekit import fields_of_green, sanssouci
from gamekit.core.outputs import MARKER, OutputFolder, checksum
from gamekit.core.shipped import with_address
from gamekit.core.templates import render
from gamekit.site.jupyter import build_jupyter
from gamekit.site.manual import build_manual
from gamekit.site.playing import build_playing
from gamekit_widgets.page.preview import well_played

MARK_OF_VERSION_2 = ".gamekit-site"
"""The last file that such a build made. So a file that is no newer has not been edited since."""
PUBLISHED = (
    "README.md",
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    "docs/**/*.md",
    "docs/images/*",
    "notebooks/glossary.md",
    "notebooks/[0-9][0-9]-*.ipynb",
    "notebooks/solutions/[0-9][0-9]-*.ipynb",
)
"""All that the site takes from the project. A checkout's folders may also hold a class list or marks."""


def build_site(out: Path, lessons: Path) -> None:
    """Build the site into `out`, with the notebooks in `lessons` and the README and docs/ beside them.

    Nothing is written until all is built. In an earlier site, files that were added or edited stay.
    """
    unedited = _files_of_version_2(out)
    if unedited:
        (out / MARKER).touch()
    target = OutputFolder(out, "a site")
    with tempfile.TemporaryDirectory(prefix="gamekit-site-") as folder:
        scratch = Path(folder)
        site = scratch / "site"
        project = scratch / "project"
        copy_published(lessons.parent, project)
        print("Building the manual…")
        build_manual(scratch / "manual", project, scratch)
        print("Fetching Python for the browser, and building JupyterLite…")
        build_jupyter(site, project, scratch)
        print("Compiling the page to play on…")
        build_playing(site / "play", site / "static" / "pyodide", scratch / "playing")
        (scratch / "manual").rename(site / "manual")
        _write_pages(site)
        # Without .nojekyll, GitHub Pages leaves out files whose names begin with an underscore.
        (site / ".nojekyll").touch()
        with target.open() as outputs:
            outputs.adopt(unedited)
            written = {outputs.write(name, file.read_bytes()) for name, file in _files_in(site).items()}
            outputs.remove_all_but(written)


def copy_published(project: Path, target: Path) -> None:
    """Copy the `PUBLISHED` files in their folders, so that the links between them hold."""
    for pattern in PUBLISHED:
        for file in project.glob(pattern):
            copy = target / file.relative_to(project)
            copy.parent.mkdir(parents=True, exist_ok=True)
            content = file.read_bytes()
            copy.write_bytes(_for_the_site(content) if file.suffix == ".ipynb" else content)


def _for_the_site(lesson: bytes) -> bytes:
    """A lesson that uses the lab first imports numerics, since any browser can load what a cell imports."""
    if re.search(rb"from gamekit import [\w, ]*\blab\b", lesson):
        first_import = b"from importlib.util import find_spec"
        lesson = lesson.replace(first_import, b"import numpy, pandas, scipy\\n" + first_import, 1)
    return with_address(lesson)


def _files_in(folder: Path) -> dict[str, Path]:
    return {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()}


def _files_of_version_2(out: Path) -> dict[str, str]:
    """The checksum of each unedited file of a site that was built without a receipt."""
    mark = out / MARK_OF_VERSION_2
    if not mark.exists():
        return {}
    built = mark.stat().st_mtime
    files = _files_in(out).items()
    return {name: checksum(file.read_bytes()) for name, file in files if file.stat().st_mtime <= built}


def _write_pages(site: Path) -> None:
    templates = resources.files("gamekit.site") / "templates"
    for name in ("site.css", "lab/restore-widgets.js"):
        (site / name).write_bytes((templates / name).read_bytes())
    worker = site / "service-worker.js"
    worker.write_bytes((templates / "play" / "offline.js").read_bytes() + worker.read_bytes())
    lab = site / "lab" / "index.html"
    head = render("gamekit.site", "lab/head")
    lab.write_text(lab.read_text(encoding="utf-8").replace("</head>", f"{head}</head>"), encoding="utf-8")
    page = render("gamekit.site", "index", garden=well_played(sanssouci), farm=well_played(fields_of_green))
    (site / "index.html").write_text(page, encoding="utf-8")
