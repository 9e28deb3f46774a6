import warnings

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit.classroom.handing_out.names import folder_name
from gamekit.classroom.handing_out.roster import read_roster
from gamekit.core.errors import InputError, InputWarning
from gamekit.core.files import on_disk

BOTH = ["Ada Byron", "José García"]


@pytest.fixture
def read(tmp_path):
    def read(content, name="class.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_roster(tmp_path / name, **options).students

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
        "Student #,Preferred Name,Email\n1001,Ada Byron,a@x.test\n1002,José García,j@x.test\n",
        '"Name (Last, First)",ID\n"Byron, Ada",1001\n"García, José",1002\n',
        "Nom complet;Adresse e-mail\nAda Byron;a@x.test\nJosé García;j@x.test\n",
        "name,id,email\nAda Byron,TBD,none\nJosé García,TBD,none\n",
    ],
)
def test_the_same_class_however_it_is_saved(read, content):
    assert names(read(content, "class.txt")) == BOTH


@pytest.mark.parametrize("above", [[], [["Autumn"], []]])
def test_a_workbook(tmp_path, above):
    book = openpyxl.Workbook()
    for row in (*above, ["Last name", "First name", "ID"], ["Byron", "Ada", 17], ["García", "José", 18.0]):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    students, reading = read_roster(tmp_path / "class.xlsx")
    assert [(each.name, each.id) for each in students] == [("Ada Byron", "17"), ("José García", "18")]
    assert reading == (
        "Read class.xlsx: name from 'First name' and 'Last name', id from 'ID', email from no column. "
        "That gives 2 students, of whom the first is 'Ada Byron, 17'."
    )


def test_a_second_surname_is_kept(read):
    assert names(read("Nombre;Primer apellido;Segundo apellido\nAna;García;López\nLuis;Ruiz;Ruiz\n")) == [
        "Ana García López",
        "Luis Ruiz Ruiz",
    ]


def test_a_first_name_that_is_part_of_the_surname_is_kept(read):
    assert names(read("first name,last name\nJosé,San José\n")) == ["José San José"]


def test_nan_is_a_name(read):
    assert (
        names(read("Nan\nNull\nBo\n")) == names(read("name,id\nNan,1\nNull,2\nBo,3")) == ["Nan", "Null", "Bo"]
    )


def test_columns_can_be_named(read):
    content = "Třída 1\nPříjmení;Jméno;Číslo;ID\nByron;Ada;17;1\n"
    (student,) = read(content, named={"name": ["jméno", "Příjmení"], "id": "Číslo"})
    assert (student.name, student.id) == ("Ada Byron", "17")
    assert read("id,name\n1,Ada\n", named={"id": ""})[0].id == ""
    assert names(read("Schüler\nAda Byron\nJosé García\n", named={"name": "Schüler"})) == BOTH
    with pytest.raises(InputError, match="no column 'Nr'"):
        read("id,name\n1,Ada\n", named={"id": "Nr"})


@pytest.mark.parametrize("id", ["100123", "100123.0", '"100,123"', "100 123", "\uff11\uff10\uff10123"])
def test_ids_and_addresses(read, id):
    (student,) = read(f"Student #,name,e-mail\n{id},Ada Byron,ada@example.org\n")
    assert (student.name, student.id, student.email) == ("Ada Byron", "100123", "ada@example.org")


@pytest.mark.parametrize(
    "name", ["s1234", "ada@example.org", "Student 07", "Madonna", "李明", "Ana de la Cruz y de los Ríos Vega"]
)
def test_whatever_stands_alone_on_a_line_is_a_name(read, name):
    assert names(read(f"Al Ray\n{name}\nBo Li\n")) == ["Al Ray", name, "Bo Li"]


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
        ("name,id\nAda Byron,17\nJosé García,18\n\nPrinted: Monday\n", "row 5, 'Printed: Monday'"),
        ("name,email\nAda Byron,no@x.test\nJosé García,no@x.test\n", "several students have the address"),
        ("name,id\nAda Byron,17\nJosé García,18\nTotal,2\n", "row 4"),
        ("# Monday\nAda Byron\nJosé García\n", "row 1"),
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
        ("Ada Byron, Bo Li, Cy Young\n", "more than a name"),
        ("Byron,Ada\nGarcía,José\n", "no heading says what it holds"),
        ("Schüler\nJörg Müller\nEva Meier\n", "'Schüler': this looks unlike the names below it"),
        ("Jméno studenta\nJörg Müller\nEva Meier\n", "may be a heading"),
        ("Student #,Rufname\n1001,Ada Byron\n", "not clear which of 'Student #' and 'Rufname' hold the name"),
        ("Student,Rufname\n1001,Ada Byron\n", "has no name"),
        ("Nombre;Apellido;Apellido 2\nAna;García;López\n", "not clear which"),
        ("name,id\nAda Byron,17\n\nBo Li,\n", "row 4, 'Bo Li', may be a note"),
        ("Jméno,Číslo\nAda Byron,17\nBo Li,18\n", "no heading says what it holds"),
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
