import warnings

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit.classroom.handing_out.names import folder_name, on_disk
from gamekit.classroom.handing_out.roster import read_roster
from gamekit.core.errors import InputError, InputWarning

BOTH = ["Ada Byron", "José García"]


@pytest.fixture
def read(tmp_path):
    def read(content, name="class.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_roster(tmp_path / name, **options)

    with warnings.catch_warnings(action="error", category=InputWarning):
        yield read


def names(students):
    return [student.name for student in students]


@pytest.mark.parametrize(
    "content",
    [
        "name\nAda Byron\nJosé García\n",
        "Name\nByron, Ada\nGarcía, José",
        '\ufeffStudent,Group\r\n"Byron, Ada",A\r\n"García, José",B\r\n',
        "First name,Surname,ID number,Email address\nAda,Byron,17,a@x.test\nJosé,García,18,j@x.test\n",
        "Name;Vorname;Matr.-Nr.\nByron;Ada;17\nGarcía;José;18\n",
        "name,surname\nAda,Byron\nJosé,García\n",
        "name,first_name\nAda Byron,Ada\nJosé García,José\n",
        "Graphs, autumn term\n\nNo.\tLast Name\tFirst Name\n1\tByron\tAda\n\n2\tGarcía\tJosé\n",
        "Prénom;Nom\nAda;Byron\nJose\u0301;Garci\u0301a\n".encode("utf-16"),
        "  Ada   Byron \n\nJosé\xa0García\n\n",
        "Byron, Ada\nGarcía, José\n",
        "1. Ada Byron\n2. José García\n",
        "- Ada Byron\r- José García\r",
        "Ada Byron <a@example.org>\nJosé García <j@example.org>\n",
        "17;Byron, Ada;a@example.org\n18;García, José;n/a\n",
    ],
)
def test_the_same_class_however_it_is_saved(read, content):
    assert names(read(content, "class.txt")) == BOTH


@pytest.mark.parametrize("rows", [[["Last name", "First name", "ID"]], [], [["Autumn"], [], ["Name"]]])
def test_a_workbook(tmp_path, rows):
    book = openpyxl.Workbook()
    for row in (*rows, ["Byron", "Ada", 17], ["García", "José", 18.0]):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    with warnings.catch_warnings(action="ignore"):
        students = read_roster(tmp_path / "class.xlsx")
    assert [(each.name, each.id) for each in students] == [("Ada Byron", "17"), ("José García", "18")]


@pytest.mark.parametrize("id", ["100123", "100123.0", '"100,123"', "100 123", "\uff11\uff10\uff10123"])
@pytest.mark.parametrize("header", ["id,name,e-mail\n", ""])
def test_ids_and_addresses(read, header, id):
    (student,) = read(f"{header}{id},Ada Byron,ada@example.org\n")
    assert (student.name, student.id, student.email) == ("Ada Byron", "100123", "ada@example.org")


@pytest.mark.parametrize(
    "name", ["s1234", "ada@example.org", "Student 07", "Madonna", "李明", "Ana de la Cruz y de los Ríos Vega"]
)
def test_whatever_stands_alone_on_a_line_is_a_name(read, name):
    assert names(read(f"{name}\nBo Li\n")) == [name, "Bo Li"]


def test_names_with_more_commas_or_a_heading_in_them(read):
    assert names(read("Last, James\nKing, Jr., Bo\nAl Ray, III\n", "a.txt")) == [
        "James Last",
        "Bo King Jr.",
        "Al Ray III",
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('Student,ID\n    Points Possible,\n"Byron, Ada",17\n"García, José",18\n', "Points Possible"),
        ("name,id\nAda Byron,17\nJosé García,18\n\nPrinted on Monday,\n", "row 5, 'Printed on Monday'"),
        ("name,id\nAda Byron,17\nJosé García,18\nTotal,2\n", "row 4"),
        ("Autumn term\n\nAda Byron,17\nJosé García,18\n", "row 1"),
        ("# Monday\nAda Byron\nJosé García\n", "row 1"),
        ("Byron,Ada\nGarcía,José\n", "no header, so row 1 was read as 'Ada Byron'"),
        ("name,id\nAda Byron,17\nJosé García,18\nada byron,17\n", "rows 2 and 4 are the same student"),
        ("Ada Byron\nJosé García\n".encode("cp1252"), "Windows-1252"),
    ],
)
def test_what_may_be_misread_is_named(read, content, words):
    with pytest.warns(InputWarning, match=words):
        assert names(read(content)) == BOTH


def test_namesakes_are_two_students(read):
    assert len(read("name,id\nBo Li,17\nBo Li,18\n")) == 2
    with pytest.warns(InputWarning, match="rows 1 and 2 both say"):
        assert len(read("Bo Li\nBo Li\n")) == 2


def test_an_encoding_can_be_named(read):
    assert names(read("Łucja Dvořák\n".encode("cp1250"), encoding="cp1250")) == ["Łucja Dvořák"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "this is empty"),
        ("name\n", "no student"),
        ("name,id\n", "no rows"),
        ("name,id\nAda Byron,17\nBo Li,17\n", "rows 2 and 3 give two names the same id"),
        ("Ada Byron, Bo Li, Cy Young\n", "more than one name"),
        ("Jméno,Číslo\nAda Byron,17\nBo Li,18\n", "row 1 looks like a header"),
        ("name,id\nByron, Ada,17\n", "more cells than the header"),
        (f"name\n{'a' * 201}\n", "at most 200"),
        ("".join(f"Student {n}\n" for n in range(1001)), "at most 1,000 students"),
        (b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\nstream\n" + bytes(range(256)), "class.csv: this is not text"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(read, content, words):
    with pytest.raises(InputError, match=words):
        read(content)


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("Zoë O'Neil-Ray", "Zoë O'Neil-Ray"),
        ("../../etc/x", "etc x"),
        ("C:\\a|b?", "C a b"),
        ("Bo King Jr.", "Bo King Jr"),
        ("Con", "Con_"),
        ("nul.x", "nul_.x"),
        ("Con Murphy", "Con Murphy"),
        ("..", "student"),
        ("=1+1", "1 1"),
        ("अनिल", "अनिल"),
    ],
)
def test_folder_names(name, folder):
    assert folder_name(name, "", ()) == folder


@given(
    st.lists(st.text(max_size=120) | st.sampled_from(["Bo", "bo", "BO.", "Bo 2", "é", "e\u0301"]), max_size=8)
)
def test_folder_names_are_safe_and_differ_on_every_system(students):
    taken = set()
    for name in students:
        folder = folder_name(name, "", taken)
        assert on_disk(folder) not in taken and 0 < len(folder.encode()) < 100
        assert not set(folder) & set('<>:"/\\|?*\0\n') and folder[0] not in ". -" and folder[-1] not in ". "
        taken.add(on_disk(folder))
