import json
import os
import shutil
import stat
from html import escape, unescape

import pytest

from gamekit.classroom import handout
from gamekit.classroom.handing_out.record import RECORD, read_record
from gamekit.classroom.sheets.sheet import sheet_in
from gamekit.cli import main
from gamekit.core.errors import InputError
from gamekit.core.shipped import shipped_lessons

pytestmark = pytest.mark.filterwarnings("ignore::gamekit.core.errors.InputWarning", "ignore:what was in")
CLASS = "name,id\nAda Byron,17\nBo Li,18\nBo Li,19\n"
SHEET = "14-problem-sheet.ipynb"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "class"


@pytest.fixture
def give(folder):
    def give(roster=CLASS, lessons=(14,), **options):
        (path := folder.with_name("roster.csv")).write_text(roster, encoding="utf-8")
        return handout(folder, path, lessons, **options)

    return give


def contents(folder):
    return {path: path.read_bytes() for path in folder.glob("*/*")}


def folders(result):
    return [student.folder for student in result.students]


def test_each_student_gets_the_lessons_and_a_sheet_of_their_own(give, folder):
    result = give(lessons=[14, 0, 14])
    assert sorted(path.name for path in folder.iterdir()) == ["Ada Byron", "Bo Li", "Bo Li 19", RECORD]
    lessons = ["00-start-here.ipynb", "14-weighted-paths.ipynb"]
    for student in (students := read_record(folder)):
        own = folder / student.folder
        assert {path.name for path in own.iterdir()} == {*lessons, SHEET, "14-worksheet.html", "glossary.md"}
        assert all((own / name).read_bytes() == (shipped_lessons() / name).read_bytes() for name in lessons)
        assert student.lessons == [0, 14]
        assert sheet_in((own / SHEET).read_text()) == student.sheets[14]
        assert student.sheets[14].owner == student.folder
    assert len({json.dumps(student.sheets[14].givens) for student in students}) == 3
    assert "no problem sheet for lesson 0" in str(result)


def test_the_answers_are_in_the_key_and_nowhere_in_the_class_folder(give, folder):
    result = give(lessons=[14, 15])
    handed = "".join(path.read_text(encoding="utf-8") for path in folder.rglob("*") if path.is_file())
    assert not result.keys.is_relative_to(folder)
    for lesson in (14, 15):
        key = (result.keys / f"{lesson}-key.html").read_text(encoding="utf-8")
        for student, part in zip(result.students, key.split("<article>")[1:], strict=True):
            assert student.folder in part
            for posed in student.sheets[lesson].questions.values():
                assert posed.written in part
                assert posed.explanation not in handed and f">{posed.written}<" not in handed
    assert "✓" in unescape(key)
    assert "✓" not in unescape((result.keys / "15-worksheets.html").read_text(encoding="utf-8"))


def test_nobody_can_make_the_same_sheet_again_unless_the_teacher_chose_a_seed(give, folder):
    def drawn(**options):
        shutil.rmtree(folder, ignore_errors=True)
        return give("Ada\n", **options).students[0].sheets

    assert drawn() != drawn()
    assert drawn(seed=1) == drawn(seed=1) != drawn(seed=2)


def test_a_second_run_adds_what_is_missing_and_changes_nothing(give, folder):
    first = give()
    (folder / "Ada Byron" / SHEET).write_text("my work")
    (folder / "Bo Li" / "14-weighted-paths.ipynb").write_text("")
    before = contents(folder)
    (folder / "Bo Li" / SHEET).unlink()
    second = give("id;Last name;First name\n19;Li;Bo\n20;Byron;ada\n18;Li;Bo\n17;Byron;Ada\n", [10, 14])
    assert folders(second) == ["Bo Li 19", "ada Byron 20", "Bo Li", "Ada Byron"]
    assert before.items() <= contents(folder).items()
    assert [each.sheets[14] for each in read_record(folder)[:3]] == [
        each.sheets[14] for each in first.students
    ]
    assert (second.written, second.kept) == (1 + 4 + 4 * 3, 11)
    assert "New: ada Byron 20" in str(second)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("name,id\nAda,0017\n", "name,id\nAda,17\n", ["Ada"]),
        ("Jose Garcia\n", "name,id\nGARCÍA José,17\n", ["Jose Garcia"]),
        ("José\nJose\n", "Jose\nJosé\n", ["Jose", "José"]),
        ("name\nBo\nbo\nBo\n", "name\nbo\nBo\nBo\n", ["bo 2", "Bo", "Bo 3"]),
        ("id,name\n1,Bo\n2,Bo\n", "id,name\n2,Bo\n1,Bo\n", ["Bo 2", "Bo"]),
        ("Bo,a@example.org\n", "Bo,b@example.org\nBo,a@example.org\n", ["Bo 2", "Bo"]),
        ("id,name\nTBD,Al\n", "id,name\nTBD,Bo\n17,Al\n", ["Bo", "Al"]),
        ("Al\n", "solutions\nhandout.json\n", ["solutions 2", "handout.json 2"]),
    ],
)
def test_students_are_recognised_in_a_changed_roster(give, first, second, expected):
    give(first, [0])
    assert folders(give(second, [0])) == expected


@pytest.mark.parametrize(
    ("first", "second", "match", "expected"),
    [
        ("id,name\n01,Bo\n02,Cy\n", "id,name\n01,Al\n02,Bo\n03,Cy\n", "name", ["Al", "Bo", "Cy"]),
        ("id,name\nsoon,Bo\n", "id,name\nsoon,Al\n", "name", ["Al"]),
        ("name,id\nAda Biron,17\n", "name,id\nAda Byron,17\n", "id", ["Ada Biron"]),
        ("name,email\nAda,a@example.org\n", "name,email\nAda King,A@example.org\n", "email", ["Ada"]),
        ("name,id\nBo,17\n", "name,id\nBo,18\n", "id", ["Bo 18"]),
        ("name,id,email\nBo,17,a@x.test\n", "name,id,email\nBo,17,b@x.test\n", "id", ["Bo"]),
        ("name,id\nBo,17\nBo,18\n", "Bo\n", "name", ["Bo"]),
        ("Bo\n", "name,id\nBo,17\nBo,18\n", "name", ["Bo", "Bo 18"]),
    ],
)
def test_where_id_address_and_name_disagree_the_teacher_decides(give, folder, first, second, match, expected):
    give(first, [0])
    record = (folder / RECORD).read_bytes()
    with pytest.raises(InputError, match="not sure that they are one student"):
        give(second, [0])
    assert (folder / RECORD).read_bytes() == record
    assert folders(give(second, [0], match=match)) == expected


def test_the_keys_of_one_class_never_replace_those_of_another(give, folder, tmp_path):
    key = give("Ada\n").keys / "14-key.html"
    first = key.read_bytes()
    with pytest.raises(InputError, match=r"holds the keys of \.\./class"):
        handout(tmp_path / "other", tmp_path / "roster.csv", [14], keys=key.parent)
    assert not (tmp_path / "other").exists()
    assert os.name != "posix" or stat.S_IMODE(key.parent.stat().st_mode) == 0o700
    folder.rename(tmp_path / "last year")
    with pytest.warns(UserWarning, match="is kept as"):
        give("Bo\n")
    assert key.with_stem("14-key (earlier)").read_bytes() == first


def test_who_is_no_longer_listed_keeps_folder_sheet_and_key(give, folder):
    give()
    before = contents(folder)
    result = give("name,id\nBo Li,18\n")
    assert contents(folder) == before and len(read_record(folder)) == 3
    assert "left alone: Ada Byron, Bo Li 19" in str(result)
    assert "Ada Byron" in (result.keys / "14-key.html").read_text(encoding="utf-8")


def test_a_lost_record_is_rebuilt_from_the_sheets_unless_one_was_swapped(give, folder):
    students = give().students
    (folder / RECORD).unlink()
    assert give().students == students
    (folder / RECORD).unlink()
    shutil.copy(folder / "Bo Li" / SHEET, folder / "Ada Byron")
    with pytest.raises(InputError, match="no sheet of this student's"):
        give()


def test_a_damaged_record_is_not_replaced(give, folder):
    give()
    (folder / RECORD).write_text('{"version": 2, "stud')
    with pytest.raises(InputError, match="cannot be read"):
        give()
    assert (folder / RECORD).read_text().endswith("stud")


def test_a_name_stays_text(give, folder):
    name = "<script>*Bo* $x$"
    result = give(f"{name}\n")
    for page in (*result.keys.glob("*.html"), *folder.glob("*/*.html")):
        assert escape(name) in page.read_text(encoding="utf-8")
    notebook = (folder / result.students[0].folder / SHEET).read_text()
    assert not any(part in notebook for part in ("<script", "*Bo*", "$"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--lessons", "2", "98", "99"], "there is no lesson 98 or 99. The lessons are 0 to "),
        (["--lessons", ","], "name at least one lesson"),
        (["--lessons", "2", "--keys", "class/keys"], "the keys must lie outside"),
        (["--lessons", "2", "--keys", "."], "holds something other"),
        (["--lessons", "2", "--roster", "none.csv"], "none.csv: No such file"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_text(CLASS)
    assert main(["handout", "class", "--roster", "roster.csv", *arguments]) == 1
    assert words in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["roster.csv"]


@pytest.mark.parametrize("word", ["two", "2.5", "7-2", "-1"])
def test_what_is_no_number_is_refused(capsys, word):
    with pytest.raises(SystemExit):
        main(["handout", "class", "--roster", "roster.csv", "--lessons", word])
    assert f"'{word}' is no lesson" in capsys.readouterr().err


def test_the_command_takes_lists_and_ranges(tmp_path, capsys):
    (tmp_path / "roster.txt").write_text("Wer\nAda\n")
    words = ["handout", str(tmp_path / "class"), "--roster", str(tmp_path / "roster.txt")]
    assert main([*words, "--lessons", "04,8", "12-13", "--name-column", "Wer", "--match", "name"]) == 0
    told = capsys.readouterr().out
    assert "1 student, lessons 4, 8, 12 and 13. 9 files written" in told and "below 'Wer'" in told
