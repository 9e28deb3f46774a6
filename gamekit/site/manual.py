"""The manual: the README and docs/ with search, and a reference made from the docstrings, by MkDocs."""

import json
import re
import shutil
from importlib import resources
from pathlib import Path

from gamekit.site.programs import run_module

PUBLIC_PACKAGES = (
    "gamekit",
    "gamekit.sanssouci",
    "gamekit.sanssouci.analysis",
    "gamekit.fields_of_green",
    "gamekit.fields_of_green.analysis",
    "gamekit.graphs",
    "gamekit.bots",
    "gamekit.lab",
    "gamekit.kit",
    "gamekit.course",
    "gamekit_widgets",
)
RULE_PAGES = ("sanssouci.md", "fields-of-green.md")
REFERENCE_WEIGHT = 0.0001
"""In a search. Every name in the reference is a heading, and a heading counts a thousand times."""
_LINK = re.compile(r"\]\(([\w-]+\.md)\)")
_REFERENCE = {
    "docstring_style": "google",
    "docstring_options": {"warnings": False},
    "extensions": ["gamekit.site.examples"],
    "filters": ["!^_"],
    "inherited_members": True,
    "merge_init_into_class": True,
    "separate_signature": True,
    "show_bases": False,
    "show_signature_annotations": True,
    "show_source": False,
}
_THEME = {
    "name": "material",
    "font": False,  # Its fonts would come from another host.
    "features": ["content.code.copy", "search.highlight"],
    "palette": [
        {"media": "(prefers-color-scheme: light)", "scheme": "default", "primary": "teal"},
        {"media": "(prefers-color-scheme: dark)", "scheme": "slate", "primary": "teal"},
    ],
}


def build_manual(target: Path, project: Path, scratch: Path) -> None:
    """Build the manual of `project`, a folder with README.md and docs/. A broken link raises InputError."""
    pages = scratch / "pages"
    shutil.copytree(project / "docs", pages)
    for file in project.glob("*.md"):
        text = file.read_text(encoding="utf-8").replace("](docs/", "](")
        (pages / file.name).write_text(text, encoding="utf-8")
    readme = (pages / "README.md").read_text(encoding="utf-8")
    (pages / "README.md").unlink()
    about, _, every_page = readme.partition("## Manual")
    (pages / "about.md").write_text(about, encoding="utf-8")
    (pages / "index.md").write_text(_template("manual-front.md") + every_page, encoding="utf-8")
    for page in filter(Path.exists, (pages / name for name in RULE_PAGES)):
        rules = f"{page.read_text(encoding='utf-8')}\n<style>\n{_template('manual-rules.css')}</style>\n"
        page.write_text(_search_weight(4) + rules, encoding="utf-8")
    (pages / "reference").mkdir()
    for package in PUBLIC_PACKAGES:
        (pages / "reference" / f"{package}.md").write_text(
            f"{_search_weight(REFERENCE_WEIGHT)}# {package}\n\n::: {package}\n", encoding="utf-8"
        )

    sources = [str(Path(str(resources.files(package))).parent) for package in ("gamekit", "gamekit_widgets")]
    settings = {
        "site_name": "gamekit",
        "docs_dir": str(pages),
        "site_dir": str(target),
        "theme": _THEME,
        "extra": {"homepage": "..", "generator": False},
        "nav": [
            "index.md",
            {"About gamekit": "about.md"},
            *_contents(every_page),
            {"Python reference": [f"reference/{name}.md" for name in PUBLIC_PACKAGES]},
        ],
        "markdown_extensions": [
            "pymdownx.highlight",
            "pymdownx.superfences",
            {"toc": {"permalink": True}},
        ],
        "plugins": [
            "search",
            {"mkdocstrings": {"handlers": {"python": {"paths": sources, "options": _REFERENCE}}}},
        ],
        "validation": dict.fromkeys(
            ("omitted_files", "absolute_links", "unrecognized_links", "anchors"), "warn"
        ),
    }
    (scratch / "mkdocs.yml").write_text(json.dumps(settings), encoding="utf-8")  # JSON is YAML too.
    run_module("build the manual", "mkdocs", "build", "--strict", folder=scratch)


def _template(name: str) -> str:
    return (resources.files("gamekit.site") / "templates" / name).read_text(encoding="utf-8")


def _search_weight(weight: float) -> str:
    """The top of a page whose hits count this many times as much as those of others."""
    return f"---\nsearch:\n  boost: {weight}\n---\n"


def _contents(every_page: str) -> list[str | dict[str, list[str]]]:
    """The pages that the README lists under "Manual", grouped by its subheadings."""
    first, *sections = every_page.split("\n### ")
    groups = [{section.partition("\n")[0]: _LINK.findall(section)} for section in sections]
    return [*_LINK.findall(first), *groups]
