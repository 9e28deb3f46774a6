import nbformat
import pytest

from gamekit import InputError
from gamekit.cli import main
from gamekit.core.shipped import shipped_lessons
from gamekit.site import manual
from tests.support.students import handed_in


def test_a_missing_program_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["site", str(tmp_path / "out")]) == 1
    assert "npm must be on PATH" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_folder_of_your_own_is_left_alone(tmp_path):
    from gamekit.site.build import build_site

    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InputError, match="holds something other"):
        build_site(tmp_path, tmp_path / "notebooks")
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_teachers_files_beside_the_lessons_are_not_published(tmp_path):
    from gamekit.site.build import copy_published

    ours = ["docs/site.md", "notebooks/02-gardens.ipynb", "notebooks/solutions/02-gardens.ipynb"]
    theirs = ["docs/marks.csv", "notebooks/roster.xlsx", "notebooks/week-1/able/02-gardens.ipynb"]
    copy_published(handed_in(tmp_path / "project", dict.fromkeys(ours + theirs, "")), tmp_path / "site")
    copied = (tmp_path / "site").rglob("*.*")
    assert sorted(path.relative_to(tmp_path / "site").as_posix() for path in copied) == ours


def test_the_lessons_that_need_numerics_import_them_first(tmp_path):
    from gamekit.site.build import copy_published

    copy_published(shipped_lessons().parent, tmp_path)
    lessons = sorted(tmp_path.glob("notebooks/*.ipynb"))
    first_cells = {int(path.name[:2]): nbformat.read(path, 4).cells[0].source for path in lessons}
    importing = [number for number, source in first_cells.items() if "\nimport numpy, pandas" in source]
    assert importing == [9, 10, 11, 12, 13, 17, 18]


@pytest.mark.parametrize("link", ["absent.md", "page.md#absent"])
def test_a_broken_link_fails_the_build(link, tmp_path, monkeypatch):
    monkeypatch.setattr(manual, "PUBLIC_PACKAGES", ())
    monkeypatch.setattr(manual, "_template", lambda name: "")
    (tmp_path / "docs").mkdir()
    (tmp_path / "README.md").write_text("# Title\n\n## Manual\n\n[Page](docs/page.md)\n")
    (tmp_path / "docs" / "page.md").write_text(f"# Page\n\n[Nowhere]({link})\n")
    with pytest.raises(InputError, match="absent"):
        manual.build_manual(tmp_path / "out", tmp_path, tmp_path / "scratch")
