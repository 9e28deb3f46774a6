"""A program that follows the latest release's manual or lessons keeps working. Other names are free."""

import re

import griffe
import pytest

from tests.support.release import ROOT, unpack_release

ELSEWHERE = (
    "gamekit.course.classroom.",
    "Row.word",
    "Score.tower",
    "Worth.tower",
    "Board.__init__",
    "Garden.stops_mask",
    "ReviewPanel.turn",
)
"""Imported by a test below, since griffe cannot follow a lazy name; or shown only as another thing's word."""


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


def is_still_inherited(breakage, shown):
    """griffe takes a base class for removed if its file has moved, or another class has come between."""

    def names(bases):
        return {base.canonical_path.rpartition(".")[2] for base in bases}

    return breakage.kind is griffe.BreakageKind.CLASS_REMOVED_BASE and names(
        breakage.old_value
    ) & shown <= names(base for ancestor in (breakage.obj, *breakage.obj.mro()) for base in ancestor.bases)


def manual_and_lessons(root):
    pages = [root / "README.md", *root.glob("docs/*.md"), *root.glob("lessons/[0-9]*.py")]
    return {page: page.read_text("utf-8") for page in pages if page.name != "architecture.md"}


def names_shown(root):
    """The words in the code of the manual and the lessons."""
    code = []
    for page, text in manual_and_lessons(root).items():
        code += re.findall("`+[^`]+`+", text)
        code += [re.sub('(?s)""".*?"""|#[^\n]*', "", text)] if page.suffix == ".py" else []
    return set(re.findall(r"\w+", " ".join(code)))


def is_shown(breakage, shown):
    """Whether the changed thing is shown, and the class that it belongs to, and the changed argument."""
    names = {part for part in breakage.obj.path.split(".")[:-1] if part[0].isupper()} | {breakage.obj.name}
    if "PARAMETER" in breakage.kind.name and breakage.old_value:
        names.add(breakage.old_value.name)
    return names - {"__init__"} <= shown and breakage.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE


def breaks(old_root, new_root):
    shown = names_shown(old_root)
    return [
        f"{each.obj.path}: {each.kind.value} {each.old_value if 'PARAMETER' in each.kind.name else ''}"
        for old, new in zip(api_of(old_root), api_of(new_root), strict=True)
        for each in griffe.find_breaking_changes(promising_only_exports(old), new)
        if is_shown(each, shown) and not is_still_inherited(each, shown)
        if not any(part in each.obj.path for part in ELSEWHERE)
    ]


def test_every_name_method_and_argument_that_was_shown_is_still_there(release):
    assert breaks(release, ROOT) == []


def test_the_comparison_sees_planted_breaks(release, tmp_path):
    changed = unpack_release(tmp_path)
    for file, before, after in [
        ("gamekit/sanssouci/garden.py", "def noble_moves(", "def moves("),
        ("gamekit/core/match.py", "def save(self, path", "def save(self, file"),
        ("gamekit/sanssouci/garden.py", "def gardener_mask(", "def mask("),
        ("gamekit/core/errors.py", "SaveError(ValueError)", "SaveError(Exception)"),
    ]:
        (changed / file).write_text((changed / file).read_text("utf-8").replace(before, after), "utf-8")
    found = " ".join(breaks(release, changed))
    assert "Garden.noble_moves" in found and "Match.save" in found and "SaveError: Base class" in found
    assert "gardener_mask" not in found


def test_every_import_that_a_doc_or_lesson_showed_works(release):
    text = "\n".join(manual_and_lessons(release).values())
    imports = set(re.findall(r"^ *((?:from gamekit[\w.]* )?import [\w., ]+)$", text, re.M))
    assert len(imports) > 50
    for line in imports:
        exec(line, {})
    exec("from gamekit.course.classroom import grade, handout, problem_sheet, tournament", {})
