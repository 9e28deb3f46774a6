"""The games' tables give what their author meant, or a message that names the row."""

import difflib
import itertools
import re
import string
import warnings

import pytest

from gamekit import InputError, InputWarning, sanssouci
from gamekit.cli import main
from gamekit.core.tables import read_table, table_bytes
from gamekit.fields_of_green import Deck, Equipment, Rules

pytestmark = pytest.mark.filterwarnings("error::gamekit.InputWarning")

HEADER = "name,type,subtype,copies,coins,water,food,vp,ability"
WHEAT = "Wheat,field,,3,3,0,0,2,harvest: pay 1 water to gain 2 food"


@pytest.mark.parametrize("table", [Deck, Equipment])
def test_abilities_that_were_cut_at_semicolons_are_joined(table):
    standard = table.standard()
    columns = next(iter(standard)).columns()
    cut = [[*design.row()[:-1], *design.ability.split(";")] for design in standard]
    content = table_bytes([*columns, ""], [[*row, ""][: len(columns) + 1] for row in cut], "xlsx")
    with pytest.warns(InputWarning) as caught:
        assert table.from_csv(content) == standard
    rows = [number for number, design in enumerate(standard, 2) if ";" in design.ability]
    assert rows == [int(number) for number in re.findall(r"row (\d+)", str(caught[0].message))]


@pytest.mark.parametrize(
    "rest", ["and 1 vp", "or lose 1 vp", "per adjacent field", "end: gain 1 vp", "end: gian 1 vp"]
)
def test_an_ability_that_slips_into_the_notes_is_refused(rest):
    with pytest.raises(InputError, match=f"row 2.*'{rest}', under 'notes'"):
        Deck.from_csv(f"{HEADER},notes\n{WHEAT}, {rest}")


@pytest.mark.parametrize("note", ["too strong", "to be tested", "todo: art", "and so on", "2"])
def test_a_real_note_is_left_in_peace(note):
    assert len(Deck.from_csv(f"{HEADER},notes\n{WHEAT},{note}")) == 1


def test_empty_copies_are_refused_and_zero_is_not():
    with pytest.raises(InputError, match=r"row 2, column 'copies'.*how many copies"):
        Deck.from_csv(f"{HEADER}\nBees,livestock,,,2,,,1,")
    assert not Deck.from_csv(f"{HEADER}\nBees,livestock,,0,2,,,1,").copies()


def test_a_wrong_card_under_a_gap_is_no_note():
    with pytest.raises(InputError, match="row 4, column 'type'"):
        Deck.from_csv(f"{HEADER}\n{WHEAT}\n\nBees,livestok,,3,2,,,1,")


def test_every_reader_takes_an_encoding_and_a_note_below(tmp_path):
    rules, path = sanssouci.Rules(), tmp_path / "table.csv"
    for write, read, value in [
        (lambda path, deck: deck.to_csv(path), Deck.from_csv, Deck.standard()),
        (lambda path, tiles: tiles.to_csv(path), Equipment.from_csv, Equipment.standard()),
        (sanssouci.write_layouts, sanssouci.read_layouts, rules.layouts),
        (sanssouci.write_overlays, sanssouci.read_overlays, rules.overlays),
    ]:
        write(path, value)
        assert read(path.read_bytes() + "\r\nDruhá část".encode("cp1250"), encoding="cp1250") == value


def test_subtypes_of_their_own_cost_no_square(monkeypatch):
    words = ["zq" + "".join(letters) for letters in itertools.product(string.ascii_lowercase, repeat=2)]
    compared, nearest = [], difflib.get_close_matches
    monkeypatch.setattr(
        difflib,
        "get_close_matches",
        lambda word, known, **options: compared.append(len(known)) or nearest(word, known, **options),
    )

    def comparisons(count):
        compared.clear()
        rows = [f"{w},field,{w},1,0,0,0,0,end: gain 1 vp per adjacent x{w} field" for w in words[:count]]
        with pytest.raises(InputError, match=f"{count} problems"):
            Rules(deck=Deck.from_csv("\n".join([HEADER, *rows])))
        return sum(compared)

    assert comparisons(50) * 5 > comparisons(200)


@pytest.mark.parametrize(("suffix", "start"), [("csv", b"game,"), ("tsv", b"game\t"), ("xlsx", b"PK")])
def test_a_command_tells_the_doubt_and_writes_through_the_one_writer(suffix, start, tmp_path, capsys):
    warnings.simplefilter("always", InputWarning)
    deck, games = tmp_path / "deck.csv", tmp_path / f"games.{suffix}"
    deck.write_bytes(f"{Deck.standard().to_csv()}Bees\n".encode())
    words = [
        "fields_of_green",
        "random",
        "random",
        "--games",
        "2",
        "--rule",
        f"deck={deck}",
        "--csv",
        str(games),
    ]
    assert main(["simulate", *words]) == 0
    assert (
        "gamekit simulate: warning: deck.csv: row 46, 'Bees', was taken for a note" in capsys.readouterr().err
    )
    assert games.read_bytes().startswith(start)
    assert [row.whole_number("seat", 0, 1) for row in read_table(games, ["seat"])] == [0, 1, 0, 1]
