"""A program written against the latest release keeps working."""

import re

import griffe
import pytest

from tests.support.release import ROOT, unpack_release

HARMLESS = {
    # They were passed on to the two parameters that it now names.
    ("Farm.best_harvest", "PARAMETER_REMOVED", "args"),
    ("Farm.best_harvest", "PARAMETER_REMOVED", "options"),
    # A lambda became a named function that does the same.
    ("Exercise.__init__", "PARAMETER_CHANGED_DEFAULT", "smaller"),
    ("Puzzle.__init__", "PARAMETER_CHANGED_DEFAULT", "untouched"),
}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return unpack_release(tmp_path_factory.mktemp("release"))


def api_of(root):
    loader = griffe.GriffeLoader(search_paths=[root, root / "widgets"], allow_inspection=False)
    packages = [loader.load(name, try_relative_path=False) for name in ("gamekit", "gamekit_widgets")]
    assert all(package.filepath.is_relative_to(root) for package in packages)
    loader.resolve_aliases(external=False)
    return packages


def promising_only_exports(module):
    """griffe takes every module for public. Ours are where they have an `__all__`."""
    for inner in module.members.values():
        if not inner.is_alias and inner.is_module:
            inner.public = inner.is_init_module or inner.exports is not None
            promising_only_exports(inner)
    return module


def is_still_inherited(breakage):
    """griffe takes a base class for removed if its file has moved, or another class has come between."""

    def names(bases):
        return {base.canonical_path.rpartition(".")[2] for base in bases}

    return breakage.kind is griffe.BreakageKind.CLASS_REMOVED_BASE and names(breakage.old_value) <= names(
        base for ancestor in (breakage.obj, *breakage.obj.mro()) for base in ancestor.bases
    )


def is_harmless(breakage):
    method = ".".join(breakage.obj.path.split(".")[-2:])
    return (method, breakage.kind.name, getattr(breakage.old_value, "name", None)) in HARMLESS


def breaks(old_root, new_root):
    return [
        f"{each.obj.path}: {each.kind.value} {each.old_value if 'PARAMETER' in each.kind.name else ''}"
        for old, new in zip(api_of(old_root), api_of(new_root), strict=True)
        for each in griffe.find_breaking_changes(promising_only_exports(old), new)
        if not (is_still_inherited(each) or is_harmless(each))
    ]


def test_every_exported_name_method_and_argument_is_still_there(release):
    assert breaks(release, ROOT) == []


def test_the_comparison_sees_planted_breaks(release, tmp_path):
    changed = unpack_release(tmp_path)
    for file, before, after in [
        ("gamekit/sanssouci/garden.py", "def noble_moves(", "def moves("),
        ("gamekit/core/match.py", "def save(self, path", "def save(self, file"),
        ("widgets/gamekit_widgets/sweep_panel.py", "SweepPanel(w.VBox)", "SweepPanel(w.HBox)"),
    ]:
        (changed / file).write_text((changed / file).read_text("utf-8").replace(before, after), "utf-8")
    found = " ".join(breaks(release, changed))
    assert "Garden.noble_moves" in found and "Match.save" in found and "SweepPanel: Base class" in found


def test_every_import_that_a_doc_or_lesson_showed_works(release):
    pages = [release / "README.md", *release.glob("docs/*.md"), *release.glob("lessons/[0-9]*.py")]
    text = "\n".join(page.read_text("utf-8") for page in pages)
    imports = set(re.findall(r"^ *((?:from gamekit[\w.]* )?import [\w., ]+)$", text, re.M))
    assert len(imports) > 50
    for line in imports:
        exec(line, {})
    exec("from gamekit.core.advice import barred_labels", {})
