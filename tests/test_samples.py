"""What users stored with any release still opens. Never change a file in samples/; add one per new format."""

from pathlib import Path

import pytest

from gamekit import HouseRule, Match, SaveError, fields_of_green, sanssouci

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize(
    ("name", "actions", "points"),
    [
        ("sanssouci-1", 131, [83, 90, 101]),
        ("fields-of-green-1", 377, [67, 64, 64]),
        ("fields-of-green-offer-1", 252, [76, 70]),
        ("sanssouci-2", 130, [81, 85, 92]),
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


def test_the_decks_that_we_shipped_open_with_their_sentences_respelled():
    assert fields_of_green.Deck.from_csv(SAMPLES / "deck-1.csv")["Creamery"].ability.endswith("up to 6 vp")
    assert fields_of_green.Deck.from_csv(SAMPLES / "second-deck-2.csv") == fields_of_green.Deck.second()


def test_a_game_whose_cards_had_two_readings_replays_as_it_was_played():
    match = Match.load(SAMPLES / "two-readings-2.json")
    assert [sheet.total for sheet in match.state.scores()] == [46, 40]
    assert (
        match.state.rules.deck["Field 3"].ability == "harvest: pay 1 water to either gain 3 food or lose 1 vp"
    )
    assert Match.from_json(match.to_json()).state == match.state


def test_version_3_holds_what_its_house_rules_did():
    match = Match.load(SAMPLES / "fields-of-green-3.json", [HouseRule("Size", points=locations)])
    assert [sheet.total for sheet in match.state.scores()] == [22, 17]
    with pytest.raises(SaveError, match="a house rule has changed"):
        Match.load(SAMPLES / "fields-of-green-3.json", [HouseRule("Size", points=lambda position, seat: 2)])


def locations(position, seat):
    return len(position.farms[seat].locations)


def test_layout_and_overlay_tables_open():
    saved = Match.load(SAMPLES / "sanssouci-1.json").state.rules
    assert sanssouci.read_layouts(SAMPLES / "layouts-1.csv") == saved.layouts
    assert sanssouci.read_overlays(SAMPLES / "overlays-1.csv") == saved.overlays


def test_version_1_knows_no_seats_and_version_2_holds_them_with_the_notes():
    assert Match.load(SAMPLES / "sanssouci-1.json").seats == (("", ""),) * 3
    match = Match.load(SAMPLES / "sanssouci-2.json")
    assert match.seats == (("Zoë", "human"), ("Search bot", "search:1s"), ("My bot", "own:my_bot"))
    assert match.notes == ((7, "Undo went back past something that had been revealed."),)


def test_a_game_in_progress_with_a_house_rule_and_the_second_deck_opens():
    rules = [HouseRule("Head start", points=lambda position, seat: 3 * seat)]
    match = Match.load(SAMPLES / "fields-of-green-2.json", rules)
    assert Match.from_code((SAMPLES / "fields-of-green-2.code.txt").read_text(), rules).state == match.state
    assert match.seats == (("Player 1", "human"), ("Player 2", "human"))
    assert (len(match.actions), [sheet.total for sheet in match.state.scores()]) == (150, [39, 41])
