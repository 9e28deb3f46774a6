"""Downloads and gradebooks, before anything runs."""

import io
import zipfile

import pytest

from gamekit.classroom.exchange.archives import Allowance, unpack
from gamekit.classroom.exchange.downloads import opened
from gamekit.classroom.exchange.sorting import sort_out
from gamekit.classroom.handing_out.gradebook import read_gradebook, required_gradebook
from gamekit.classroom.handing_out.record import Student
from gamekit.classroom.handing_out.roster import read_roster
from gamekit.classroom.pages import zipped
from gamekit.core.errors import InputError

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (91),Week 4 (92),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,5.00,(read only)
"Able, Student",41,007,able@example.org,G,,EX,
"Baker, Student",42,008,baker@example.org,G,3.00,,
"Student, Test",49,,a1b2c3,G,,,
"""
MOODLE = """\
\ufeffIdentifiant,Nom complet,Courriel,Statut,Note,Note maximale,Modifiable,Remis,Noté,Commentaire\r
Participant41,Student Able,able@example.org,Remis,,"10,00",Oui,-,-,\r
Participant42,Student Baker,baker@example.org,Remis,"10,00","10,00",Oui,-,-,=1+1\r
"""
ANONYMOUS = """\
Identifier,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade)
Participant 41,Submitted,,10.00,Yes,-,-
Participant 42,Submitted,,10.00,Yes,-,-
"""
GOOGLE = """\
Last Name,First Name,Email Address,Week 3
Date,,,2-Mar-2026
Points,,,10
Able,Student,able@example.org,
Baker,Student,baker@example.org,
"""
SEMICOLONS = CANVAS.replace(",", ";").replace("; ", ", ").replace(".00", ",00").replace('"', "")


def saved(folder, text):
    (folder / "book.csv").write_bytes(text.encode())
    return folder / "book.csv"


@pytest.mark.parametrize(("text", "ids"), [(CANVAS, ["007", "008"]), (MOODLE, ["", ""]), (GOOGLE, ["", ""])])
def test_a_gradebook_is_a_roster_of_its_students_alone(tmp_path, text, ids):
    students = read_roster(saved(tmp_path, text)).students
    assert [(each.name, each.email) for each in students] == [
        ("Student Able", "able@example.org"),
        ("Student Baker", "baker@example.org"),
    ]
    assert [each.id for each in students] == ids


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        (CANVAS, "G,,EX", "G,6.67,EX"),
        (SEMICOLONS, "G;;EX", "G;6,67;EX"),
        (MOODLE, "Remis,,", 'Remis,"6,67",'),
        (ANONYMOUS, "41,Submitted,,", "41,Submitted,6.67,"),
        (GOOGLE, "able@example.org,", "able@example.org,6.67"),
    ],
)
def test_one_cell_is_filled_in_and_no_other_byte_changes(tmp_path, text, before, after):
    book = required_gradebook(saved(tmp_path, text))
    assert book.filled(book.column("week 3"), {book.entries[0].row: 2 / 3}).decode() == text.replace(
        before, after
    )


def test_excused_stays_excused_and_a_column_is_never_guessed(tmp_path):
    book = required_gradebook(saved(tmp_path, CANVAS))
    assert book.filled(book.column("92"), {book.entries[0].row: 1}).decode() == CANVAS
    for name in (None, "Week"):
        with pytest.raises(InputError, match=r"--column: 'Week 3 \(91\)' or 'Week 4 \(92\)'"):
            book.column(name)
    with pytest.raises(InputError, match="has no maximum"):
        required_gradebook(saved(tmp_path, CANVAS.replace("10.00", "0.00"))).column("Week 3")


@pytest.mark.parametrize("id", ["s1", "student1"])
def test_another_table_is_no_gradebook(tmp_path, id):
    text = f"id,last name,first name,term,year,group,email\n{id},Able,Student,spring,2026,A,a@example.org\n"
    assert read_gradebook(saved(tmp_path, text)) is None


def sorted_out(tmp_path, names, book=None, record=()):
    inner = zipped([("deep.zip", zipped([("a.ipynb", b"")]))])
    (tmp_path / "all.zip").write_bytes(zipped((name, inner * name.endswith(".zip")) for name in names))
    book = book and required_gradebook(saved(tmp_path, book))
    found = sort_out(opened(tmp_path / "all.zip", tmp_path), tmp_path / "work", record, book, ["02-sheet"])
    files = [path.relative_to(tmp_path / "work").as_posix() for path in tmp_path.glob("work/*/**/*.*")]
    return sorted(files), found.unmatched


@pytest.mark.parametrize(
    ("book", "able", "baker"),
    [
        (CANVAS, "ablestudent_41_7_a.ipynb", "другой_LATE_42_8_1_2_b.ipynb"),
        (CANVAS, "all/Able, Student/a.ipynb", "all/008/1_2_b.ipynb"),
        (MOODLE, "X_41_assignsubmission_file/a.ipynb", "Y_42_assignsubmission_file_/1_2_b.ipynb"),
        (MOODLE, "X_41_assignsubmission_file_a.ipynb", "Y_42_assignsubmission_file_1_2_b.ipynb"),
        (GOOGLE, "able@example.org/a.ipynb", "student baker/1_2_b.ipynb"),
    ],
)
def test_each_layout_gives_each_student_their_own_files(tmp_path, book, able, baker):
    files, unmatched = sorted_out(tmp_path, [able, baker, "__MACOSX/x", ".DS_Store"], book)
    assert (sorted(file.partition("/")[2] for file in files), unmatched) == (["1_2_b.ipynb", "a.ipynb"], [])


def test_what_fits_nobody_is_listed_and_goes_to_nobody(tmp_path):
    names = ["ablestudent_77_7_a.ipynb", "anon_Xy3_8_a.ipynb", "studenttest_49_9_a.ipynb", "x.ipynb"]
    files, unmatched = sorted_out(tmp_path, [*names, "bakerstudent_42_5_all.zip"], CANVAS)
    assert unmatched == ["ablestudent_77_7_a.ipynb", "anon_Xy3_8_a.ipynb", "x.ipynb"]
    assert files == ["Student Baker/all/deep/a.ipynb", "ablestudent/a.ipynb", "anon_Xy3/a.ipynb"]


def test_anonymous_work_is_kept_apart(tmp_path):
    names = [f"Participant_{number}_assignsubmission_file/a.ipynb" for number in (41, 42)]
    assert sorted_out(tmp_path, names, ANONYMOUS) == (
        ["Participant 41/a.ipynb", "Participant 42/a.ipynb"],
        [],
    )


def test_flat_files_are_named_after_their_students(tmp_path):
    names = ["ann.ipynb", "ann_02-sheet (1).ipynb", "bob.ipynb", "02-sheet.ipynb"]
    files = ["ann/ann.ipynb", "ann/ann_02-sheet (1).ipynb", "bob/bob.ipynb"]
    assert sorted_out(tmp_path, names) == (files, ["02-sheet.ipynb"])


def test_namesakes_are_not_guessed_at_without_a_gradebook(tmp_path):
    names = [f"Bo Li_{number}_assignsubmission_file/a.ipynb" for number in (41, 42)]
    names.append("Al_43_assignsubmission_file/a.ipynb")
    record = [
        Student("Bo Li", folder="Bo Li"),
        Student("Bo Li", folder="Bo Li 2"),
        Student("Al", folder="Al"),
    ]
    assert sorted_out(tmp_path, names, record=record)[1] == [name.partition("/")[0] for name in names[:2]]


def test_two_folders_are_not_taken_for_one_student(tmp_path):
    with pytest.raises(InputError, match="would both count as one student's"):
        sorted_out(tmp_path, ["bo li/a.ipynb", "bo  li/a.ipynb"], record=[Student("Bo Li", folder="Bo Li")])


def test_unpacking_stays_inside_its_folder_and_its_limits(tmp_path):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        odd_on_windows = "why? /a.", "why* /a"
        for name in (
            "../up",
            f"{tmp_path}/absolute",
            "a\\..\\..\\back",
            "x" * 300 + ".ipynb",
            *odd_on_windows,
        ):
            archive.writestr(name, "x")
        link = zipfile.ZipInfo("link")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, str(tmp_path))
    (tmp_path / "a.zip").write_bytes(content.getvalue())
    unpack(tmp_path / "a.zip", tmp_path / "in", Allowance())
    assert {path.name for path in tmp_path.iterdir()} == {"a.zip", "in"}
    assert sum(path.is_file() and not path.is_symlink() for path in tmp_path.glob("in/**/*")) == 7
    for allowance in (Allowance(files=4), Allowance(size=4)):
        with pytest.raises(InputError, match="unpacks to more than"):
            unpack(tmp_path / "a.zip", tmp_path / "other", allowance)
    assert not (tmp_path / "other").exists()
