import contextlib
import csv
import datetime
import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gamekit import InputError, InputWarning
from gamekit.core.tables import read_table, table_bytes, write_table
from gamekit.core.tables.rows import has_control_characters, tidy
from gamekit.core.tables.sheets import MAX_BYTES, MAX_ROWS
from gamekit.core.tables.workbook import MAX_UNPACKED_BYTES

pytestmark = pytest.mark.filterwarnings("error::gamekit.InputWarning")

COLUMNS = ["name", "type", "coins"]
PLAIN = "name,type,coins\nRübe,field,3\nOld Mill,building,0\n"
CARDS = [("Rübe", "field", 3), ("Old Mill", "building", 0)]


def cards(source, encoding=None):
    table = read_table(source, COLUMNS, optional=["subtype"], encoding=encoding)
    found = [
        (
            row.text("name", 40, required=True),
            row.word("type", ["field", "building"]),
            row.whole_number("coins", -9, 99),
        )
        for row in table
    ]
    kept = [card for card, row in zip(found, table, strict=True) if row.ok]
    table.drop_notes()
    table.refuse_duplicates("name")
    table.check()
    return kept


def problems(source):
    with pytest.raises(InputError) as caught:
        cards(source)
    return caught.value.problems


def workbook(*rows, **other_sheets):
    book = openpyxl.Workbook()
    for title, content in {**other_sheets, "Deck": rows}.items():
        sheet = book.create_sheet(title)
        for row in content:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def with_member(content, name, change):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member.endswith(name) else old.read(member))
    return stream.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_every_encoding_reads_alike_with_every_separator_and_line_ending(encoding):
    for separator in ",;\t":
        for ending in ("\n", "\r\n", "\r"):
            assert cards(PLAIN.replace(",", separator).replace("\n", ending).encode(encoding)) == CARDS


WESTERN_NAMES = ["Château", "Œillet", "Maïs", "Piña", "Ñandú", "Größe", "Ærø", "Bees™", "Café€", "½", "«Été»"]


@pytest.mark.parametrize("name", WESTERN_NAMES)
def test_letters_are_never_garbled_and_a_guess_is_told(name):
    text = PLAIN.replace("Rübe", name)
    for encoding in ("utf-8", "utf-16"):
        assert cards(text.encode(encoding))[0][0] == name
    with pytest.warns(
        InputWarning, match=f"Windows-1252, which gives '{name}' in row 2.*CSV UTF-8.*encoding="
    ):
        assert cards(text.encode("cp1252"))[0][0] == name


def test_an_encoding_can_be_named():
    content = PLAIN.replace("Rübe", "Łąka").encode("cp1250")
    assert cards(content, "cp1250")[0][0] == "Łąka"
    for wrong in ("utf-8", "polish"):
        with pytest.raises(InputError, match=f"cannot be read with encoding='{wrong}'"):
            cards(content, wrong)


@pytest.mark.parametrize(
    ("source", "doubt"),
    [
        (PLAIN.replace("Old", "Buildings,,\nOld"), "row 3, 'Buildings', was taken for a note"),
        (PLAIN + "Bees\n", "row 4, 'Bees', was taken for a note"),
        (PLAIN + "\nSecond draft, March\n", "row 5, 'Second draft, March', was taken for a note"),
    ],
)
def test_a_doubtful_reading_names_its_row(source, doubt):
    with pytest.warns(InputWarning, match=doubt):
        assert cards(source) == CARDS


@pytest.mark.parametrize("separator", ",;\t")
def test_columns_that_were_never_split_are_split(separator):
    lines = [[line.replace(",", separator)] for line in PLAIN.splitlines()]
    assert cards(workbook(["A title"], [], *lines)) == CARDS
    assert "row 6, column 'type'" in problems(workbook([], [], *lines, [separator.join("AB1")]))[0]


SAVED_FORMS = {
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "unusual sep line": "SEP=^\r\n" + PLAIN.replace(",", "^"),
    "title": "My deck; name, version 2\n,,\n" + PLAIN,
    "blank rows": PLAIN.replace("\n", "\n\n,,\n \xa0, ,\n"),
    "reordered, extra": "coins,note,type,name\n3,x,field,Rübe\n0,,building,Old Mill\n,only a note,,\n",
    "pandas index": ",name,type,coins\n0,Rübe,field,3.0\n1,Old Mill,building,\n",
    "case": "NAME,Type,Coins\nRübe,FIELD,3\nOld Mill,Building,0",
    "spaces": ' name ,\xa0type,coins\n "Rübe" ,field\xa0, 3\u202f\nOld\xa0 Mill\u200b,building,0\n',
    "decimal comma": "name;type;coins\nRübe;field;3,0\nOld Mill;building;0,00\n",
    "quoted decimal comma": PLAIN.replace("3", '"3,0"'),
    "full-width digit": PLAIN.replace("3", "\uff13"),
    "note below": PLAIN + "\nSecond draft\nAsk about prices\n",
    "totals": PLAIN + "Total,,3\n",
    "saved without being split": "".join(f'"{line}"\n' for line in PLAIN.splitlines()),
    "notes left out": PLAIN.replace("coins", "coins,notes"),
    "a long title": "Notes; and, more\n" * 100 + PLAIN,
    "trailing separators": PLAIN.replace("3", "3,,"),
    "line break in a cell": PLAIN.replace("Old Mill", '"Old\nMill"'),
    "decomposed accent": PLAIN.replace("ü", "u\u0308"),
    "header repeated": PLAIN.replace("Old", "name,type,coins\nOld"),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_text_reads_alike_however_it_was_saved(form):
    assert cards(SAVED_FORMS[form].encode()) == CARDS


def test_a_source_is_a_path_an_open_file_or_the_content(tmp_path):
    path = tmp_path / "deck.csv"
    path.write_text(PLAIN, encoding="utf-8")
    for source in (path, str(path), PLAIN, io.StringIO(PLAIN), io.BytesIO(PLAIN.encode())):
        assert cards(source) == CARDS
    assert "a table is a path" in problems(None)[0]
    with pytest.raises(FileNotFoundError):
        cards(tmp_path / "absent.csv")


def test_the_table_is_found_anywhere_in_a_workbook():
    rows = [["My deck"], [], [None, "Coins", "Name", "Type"], [None, 3.0, "Rübe", "field", "a note"]]
    assert cards(workbook(*rows, [], [None, None, "Old Mill", "building"], Notes=[["name"]])) == CARDS


def test_a_merged_cell_counts_in_each_of_its_rows():
    def merged(area):
        book = workbook(COLUMNS, ["A", "field", 3], ["B"], ["C", "building"])
        tag = b'</sheetData><mergeCells><mergeCell ref="B2:B3"/><mergeCell ref="%s"/></mergeCells>' % area
        return with_member(book, "sheet2.xml", lambda xml: xml.replace(b"</sheetData>", tag))

    assert cards(merged(b"C2:C3")) == [("A", "field", 3), ("B", "field", 3), ("C", "building", 0)]
    assert "merged ones included" in problems(merged(b"C2:XFD1048576"))[0]


def test_two_different_tables_in_a_workbook_are_ambiguous():
    (problem,) = problems(workbook(COLUMNS, *CARDS, Old=[COLUMNS, CARDS[0]]))
    assert "'Old' and 'Deck' both" in problem


def test_a_formula_gives_its_result_and_never_passes_for_empty():
    uncalculated = workbook(COLUMNS, ["=1+1", "field", "=1+2"])
    assert problems(uncalculated) == (
        "row 2, column 'coins', value '=1+2': this must be a whole number from -9 to 99.",
    )
    calculated = with_member(
        uncalculated, "sheet2.xml", lambda xml: xml.replace(b"1+2</f><v />", b"1+2</f><v>3</v>")
    )
    assert cards(calculated) == [("=1+1", "field", 3)]


def test_all_problems_come_at_once_with_file_row_column_and_value(tmp_path):
    path = tmp_path / "deck.csv"
    path.write_text("Title\n\nname,type,coins\nBarley,feild,1.5\n\nBARLEY,field,100\n,field,1\n")
    assert problems(path) == (
        "deck.csv: row 4, column 'type', value 'feild': this must be one of field, building. "
        "Did you mean 'field'?",
        "deck.csv: row 4, column 'coins', value '1.5': this must be a whole number from -9 to 99.",
        "deck.csv: row 6, column 'coins', value '100': this must be a whole number from -9 to 99.",
        "deck.csv: row 6, column 'name', value 'BARLEY': this is a duplicate: row 4 has the same name.",
        "deck.csv: row 7, column 'name', value '': this cell must not be empty.",
    )


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        *((PLAIN.replace("3", day), "a date") for day in ("03.01.1900", "1/3/00", "3-Jan", "2024-01-03")),
        (workbook(COLUMNS, ["A", "field", datetime.date(2024, 5, 1)]), "a date"),
        (workbook(COLUMNS, [datetime.date(2024, 5, 1), "field", 1]), "a date"),
        (workbook(COLUMNS, ["A", "field", True]), "whole number"),
        *((PLAIN.replace("3", bad), "whole number") for bad in ("nan", "inf", "1_0", "3²", "9" * 5000)),
        (PLAIN.replace("3", "1.000"), "could mean 1 or 1000"),
        (PLAIN.replace("3", "3,0"), "more cells than the header"),
        (PLAIN.replace(",0", ""), "row 3 has 2 of the header's 3 cells"),
        ("name,type,coins,notes\nA,field,\n", "row 2 has 3 of the header's 4 cells"),
        ('name,type,coins,notes\nA,field,1,"cheap\nB,field,2,\n', "row 2 has a quotation mark"),
        ("Notes\n" * 101 + PLAIN, "At most 100 rows with text may stand above the header"),
        (PLAIN.replace("Rübe", "Šťáva").encode("cp1250"), "not text in UTF-8, UTF-16 or Windows-1252"),
        (PLAIN.replace("Rübe", "#NAME?"), "error of a formula"),
        (PLAIN.replace("Rübe", "x" * 41), "at most 40 characters"),
        (PLAIN.replace("Rübe", "a\x07"), "cannot be shown"),
        (PLAIN.replace("Rübe", '"Rübe'), "row 2 has a quotation mark"),
        (PLAIN.replace("coins", "coin"), "no column 'coins'. Is 'coin' meant"),
        (PLAIN.replace("coins", "coins,subtyp"), "no column 'subtype'"),
        (PLAIN.replace("coins", "coins,Name"), "'name' 2 times"),
        (PLAIN.encode("utf-8-sig").decode("cp1252"), "opened in another encoding"),
        ("name,type,coins\n", "no rows"),
        ("a,b\n1,2\n", "no header row with the columns name, type, coins"),
        (b"", "empty"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor a workbook"),
        (workbook(COLUMNS, *CARDS)[:-40], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_a_refusal_names_its_cause(source, cause):
    (problem,) = problems(source)
    assert cause in problem


def test_a_message_stays_short_however_many_rows_are_wrong():
    with pytest.raises(InputError, match="and 988 more") as caught:
        cards("name,type,coins\n" + "".join(f"card {n},feild,1\n" for n in range(1000)))
    assert len(caught.value.problems) == 1000 and len(str(caught.value)) < 2000


def test_limits():
    assert "bytes" in problems(b"x" * (MAX_BYTES + 1))[0]
    assert "rows" in problems(PLAIN + "a,field,1\n" * MAX_ROWS)[0]
    small = workbook(COLUMNS, *CARDS)
    assert "unpacks" in problems(with_member(small, "sheet2.xml", lambda x: x + b" " * MAX_UNPACKED_BYTES))[0]
    wide_rows = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(9, 999))
    wide = with_member(small, "sheet2.xml", lambda x: x.replace(b"</sheetData>", wide_rows + b"</sheetData>"))
    assert "cells" in problems(wide)[0]


def test_the_limits_hold_for_all_sheets_together():
    def stretched(row, sheets):
        book = workbook(COLUMNS, *CARDS, **{f"Other {n}": [["x"]] for n in range(sheets)})
        return with_member(book, ".xml", lambda xml: xml.replace(b"</sheetData>", row + b"</sheetData>"))

    tall = b'<row r="1048576"><c r="A1048576"/></row>'
    assert cards(stretched(tall, 1)) == CARDS
    assert "rows together" in problems(stretched(tall, 40))[0]
    wide = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(9, 19))
    assert "cells" in problems(stretched(wide, 40))[0]


def test_text_that_a_spreadsheet_would_run_or_convert_is_written_as_text(tmp_path):
    names = ["=1+1", "+A1", "-x", "@SUM(1)", "007", "1" * 12, "1/2", "May 1", "TRUE"]
    rows = [[name, -2] for name in [*names, "<b>", "'Tis", "Mayfield 2 b", "2026001"]]
    write_table(tmp_path / "t.csv", ["name", "n"], rows)
    written = list(csv.reader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))[1:]
    assert written == [[f"'{name}" if name in names else name, "-2"] for name, _ in rows]

    write_table(tmp_path / "t.xlsx", ["name", "n"], rows)
    _, *cells = openpyxl.load_workbook(tmp_path / "t.xlsx").active.rows
    assert [[name.value, n.value] for name, n in cells] == rows
    assert {name.data_type for name, _ in cells} == {"s"}


def test_a_failed_export_keeps_the_old_file(tmp_path):
    path = tmp_path / "t.xlsx"
    path.write_bytes(b"old")
    with pytest.raises(InputError, match="cannot store"):
        write_table(path, ["name"], [["a\0"]])
    assert path.read_bytes() == b"old"


NAMES = (st.text(max_size=12) | st.text("='\"+-@,;|1 e", max_size=6)).map(tidy)


@given(
    st.lists(st.tuples(NAMES.filter(lambda name: not has_control_characters(name)), st.integers(-99, 99))),
    st.sampled_from(["csv", "tsv", "xlsx"]),
)
@example([("'=1+1", 1), ("''7", 2), ("=1+1", 3)], "xlsx")
def test_what_is_written_reads_back(rows, form):
    rows = [("first", 0), *rows]
    table = read_table(table_bytes(["name", "n"], rows, form), ["name", "n"])
    assert [(row.text("name"), row.whole_number("n", -99, 99)) for row in table] == rows


def damaged(content):
    return st.builds(
        lambda start, length, patch: content[:start] + patch + content[start + length :],
        st.integers(0, len(content)),
        st.integers(0, 8),
        st.binary(max_size=6) | st.text(',;"\r\n\t=.1e-', max_size=6).map(str.encode),
    )


BOOK = workbook(COLUMNS, *CARDS)
SHEET = zipfile.ZipFile(io.BytesIO(BOOK)).read("xl/worksheets/sheet2.xml")


@pytest.mark.parametrize(
    "sources",
    [
        st.binary(),
        st.text().map(lambda text: f"name,type,coins\n{text},field,{text}"),
        st.text().map(lambda text: f"sep={text[:1]}\n{PLAIN}"),
        damaged(PLAIN.encode()) | damaged(PLAIN.encode("utf-16")),
        damaged(BOOK),
        damaged(SHEET).map(lambda xml: with_member(BOOK, "sheet2.xml", lambda _: xml)),
    ],
    ids=["bytes", "cells", "sep", "damaged text", "damaged archive", "damaged sheet"],
)
@given(data=st.data())
def test_any_content_gives_a_value_or_our_error(sources, data):
    with contextlib.suppress(InputError, InputWarning):
        assert all(name and -9 <= coins <= 99 for name, _, coins in cards(data.draw(sources)))


def test_reading_text_does_not_load_openpyxl():
    code = "from gamekit.core.tables import *; read_table('a\\n1', ['a']); import sys; print(*sys.modules)"
    assert "openpyxl" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
