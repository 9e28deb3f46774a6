"""What users stored with any release still opens. Never change a file in samples/; add one per new format."""

from pathlib import Path

import pytest

from gamekit import Match, fields_of_green, sanssouci

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize(
    ("name", "actions", "points"),
    [
        ("sanssouci-1", 131, [83, 90, 101]),
        ("fields-of-green-1", 377, [67, 64, 64]),
        ("fields-of-green-offer-1", 252, [76, 70]),
    ],
)
def test_a_saved_game_and_its_code_replay_to_the_same_end(name, actions, points):
    match = Match.load(SAMPLES / f"{name}.json")
    assert (len(match.actions), match.state.is_over) == (actions, True)
    assert [sheet.total for sheet in match.state.scores()] == points
    assert Match.from_code((SAMPLES / f"{name}.code.txt").read_text()).state == match.state


def test_deck_and_equipment_tables_open():
    saved = Match.load(SAMPLES / "fields-of-green-offer-1.json").state.rules
    assert fields_of_green.Deck.from_csv(SAMPLES / "deck-1.csv") == saved.deck
    assert fields_of_green.Equipment.from_csv(SAMPLES / "equipment-1.csv") == saved.equipment


def test_layout_and_overlay_tables_open():
    saved = Match.load(SAMPLES / "sanssouci-1.json").state.rules
    assert sanssouci.read_layouts(SAMPLES / "layouts-1.csv") == saved.layouts
    assert sanssouci.read_overlays(SAMPLES / "overlays-1.csv") == saved.overlays
