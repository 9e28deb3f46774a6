"""Our files through real LibreOffice and pandas, and theirs through our reader."""

import os
import shutil
import subprocess

import openpyxl
import pandas as pd
import pytest

from gamekit import InputError, InputWarning, sanssouci
from gamekit.fields_of_green import Card, Deck, Equipment

pytestmark = pytest.mark.filterwarnings("error::gamekit.InputWarning")

AWKWARD_NAMES = ["=1+1", "<b>", "@home", "007", "May 1", "TRUE", "Rübe", 'Say "hay"', "Oats, rolled"]


@pytest.fixture(scope="module")
def deck():
    return Deck([*Deck.standard(), *(Card(name, "field") for name in AWKWARD_NAMES)])


@pytest.fixture
def libreoffice(tmp_path):
    if not shutil.which("soffice") and not os.environ.get("CI"):
        pytest.skip("LibreOffice's soffice is not on PATH")

    def convert(path, form, *options):
        folder, suffix = tmp_path / "converted", form.partition(":")[0]
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", form, "--outdir", folder, *options, path]
        subprocess.run(command, check=True, capture_output=True, timeout=300)
        return folder / f"{path.stem}.{suffix}"

    return convert


@pytest.mark.slow
def test_a_deck_survives_libreoffice(deck, libreoffice, tmp_path):
    text, book = tmp_path / "from-text.csv", tmp_path / "from-workbook.xlsx"
    deck.to_csv(text)
    deck.to_csv(book)
    # Split at commas and semicolons (44/59), as its dialog proposes. It does not look for UTF-8 (76) itself.
    for reopened in (libreoffice(text, "xlsx", "--infilter=CSV:44/59,34,76"), libreoffice(book, "xlsx")):
        assert Deck.from_csv(reopened) == deck
        assert {cell.data_type for cell in openpyxl.load_workbook(reopened).active["A"]} == {"s"}
    # Semicolons (59) and Windows-1252 (1), as a German office saves them.
    german = libreoffice(book, "csv:Text - txt - csv (StarCalc):59,34,1")
    assert "Rübe;".encode("cp1252") in german.read_bytes()
    with pytest.warns(InputWarning, match="Rübe"):
        assert Deck.from_csv(german) == deck
    with pytest.raises(InputError, match="never split"):
        Deck.from_csv(libreoffice(text, "xlsx", "--infilter=CSV:59,34,76"))


def test_every_kind_of_table_survives_pandas(deck, tmp_path):
    rules, ours, text, book = sanssouci.Rules(), tmp_path / "a.csv", tmp_path / "b.csv", tmp_path / "b.xlsx"
    kinds = [
        (deck, lambda path, deck: deck.to_csv(path), Deck.from_csv),
        (Equipment.standard(), lambda path, tiles: tiles.to_csv(path), Equipment.from_csv),
        (rules.layouts, sanssouci.write_layouts, sanssouci.read_layouts),
        (rules.overlays, sanssouci.write_overlays, sanssouci.read_overlays),
    ]
    for value, write, read in kinds:
        write(ours, value)
        frame = pd.read_csv(ours)
        frame = frame.astype(dict.fromkeys(frame.select_dtypes("number"), float)).replace(0, None)
        frame.to_csv(text, sep=";", decimal=",", encoding="utf-16")
        frame.to_excel(book)
        assert read(text) == read(book) == value
