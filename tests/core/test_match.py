import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit import IllegalAction, InputError, Match, SaveError, sanssouci
from gamekit.core import saves
from gamekit.core.seats import Note, Seat
from tests.support.playouts import random_states

STATES = random_states(sanssouci.new_game(seed=1))
SAVED = Match(STATES[30]).to_json()


def changed(**entries):
    return json.dumps(json.loads(SAVED) | entries)


def test_undo_and_redo():
    match = Match(STATES[0])
    first, second = match.apply("garden B"), match.apply("garden A")
    assert (match.undo(), match.redo(), match.undo()) == (first, second, first)
    match.apply("garden B")
    assert list(map(str, match.actions)) == ["garden B", "garden B"]
    with pytest.raises(ValueError, match="no action to redo"):
        match.redo()
    with pytest.raises(ValueError, match="no action to undo"):
        Match(STATES[0]).undo()


def test_a_refusal_changes_nothing():
    match = Match(STATES[0])
    with pytest.raises(IllegalAction):
        match.apply("pass")
    assert match.states == (STATES[0],)


def test_a_match_begun_in_the_middle_saves_the_whole_game():
    assert Match.from_json(SAVED).states == tuple(STATES[:31])


def test_seats_and_notes_travel_in_files_and_codes():
    match = Match(STATES[4])
    match.seats = (Seat("Zo\xeb \ud800", "human"), Seat("x" * 500, "search:1s"))
    match.note("Seen by all.")
    for opened in (Match.from_json(match.to_json()), Match.from_code(match.to_code())):
        assert opened.seats == (Seat("Zo\xeb ?", "human"), Seat("x" * 200, "search:1s"))
        assert opened.notes == (Note(4, "Seen by all."),)


def test_a_save_that_names_no_seats_opens_with_unknown_ones():
    assert (Match(STATES[0]).seats, Match.from_json(SAVED).seats) == ((), (Seat(), Seat()))


def test_a_note_is_made_once_and_outlives_an_undo():
    match = Match.from_json(SAVED)
    match.note("Seen by all.")
    match.note("Seen by all.")
    match.undo()
    assert Match.from_code(match.to_code()).notes == (Note(29, "Seen by all."),)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_an_editor(tmp_path, encoding):
    text = json.dumps(json.loads(SAVED), indent=4, sort_keys=True)
    (tmp_path / "game.json").write_text(text, encoding=encoding, newline="\r\n")
    assert Match.load(tmp_path / "game.json").state == STATES[30]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAVED[:-40], "cut short"),
        ("", "cut short"),
        ("[" * 100_000, "no saved game"),
        ('{"cells": []}', "no saved game"),
        (" " * saves.MAX_BYTES + SAVED, "at most 2,000,000 bytes"),
        (changed(version=4), "newer gamekit in format version 4"),
        (changed(seats=[{"name": "Ada", "player": "human"}]), "must list 2 players, not 1"),
        (changed(seats=["human", "greedy"]), "'name' is missing"),
        (changed(notes=[{"after": 31, "text": ""}]), "from 0 to 30, not 31"),
        (changed(game="os"), "^this is a game of 'os', which is not known here"),
        (changed(house_rules=["No market"]), "^this game needs house rules .*: 'No market'"),
        (changed(actions=["garden A", "garden B", "pass"]), "move 3, 'pass', is illegal. S7"),
        (changed(actions=["garden A"]), "altered"),
        (changed(actions=["pass"] * 10_001), "at most 10,000 actions"),
        (changed(deal={}), "'seats' is missing"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_save_is_refused_with_the_cause(text, cause):
    with pytest.raises(SaveError, match=cause):
        Match.from_json(text)


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError("disk full")

    path = tmp_path / "game.json"
    Match(STATES[5]).save(path)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="disk full"):
        Match(STATES[9]).save(path)
    assert Match.load(path).state == STATES[5]
    assert list(tmp_path.iterdir()) == [path]


def test_a_code_survives_a_mail_program():
    code = Match(STATES[-1]).to_code()
    assert Match.from_code(f' "{code[:70]}\r\n{code[70:]}"\xa0').state == STATES[-1]
    assert Match.from_code(f"\u201c{code}\u201d").state == STATES[-1]


def test_a_bad_code_is_refused_with_the_cause():
    code = Match(STATES[-1]).to_code()
    for bad, cause in [
        (code[:-9], "cut short"),
        (code[:99] + code[103:], "altered"),
        ("gk4" + code[3:], "newer"),
        ("hello", "no game code"),
        (None, "no game code"),
    ]:
        with pytest.raises(SaveError, match=cause):
            Match.from_code(bad)


@given(st.binary(), st.text())
def test_any_bytes_or_text_give_our_error(content, text):
    for attempt in (lambda: Match.from_json(content), lambda: Match.from_code("gk1." + text)):
        with pytest.raises(SaveError):
            attempt()


@pytest.mark.parametrize("start", [sanssouci, STATES[0].view(0), Match(STATES[0])])
def test_a_match_starts_from_a_state_only(start):
    with pytest.raises(InputError, match="starts from a state"):
        Match(start)


@pytest.mark.parametrize(("limit", "value"), [("MAX_ACTIONS", 29), ("MAX_BYTES", 1000)])
def test_a_game_too_large_to_open_is_not_saved(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(saves, limit, value)
    match = Match(STATES[30])
    for attempt in (lambda: match.save(tmp_path / "game.json"), match.to_code):
        with pytest.raises(SaveError, match="at most"):
            attempt()
    assert not list(tmp_path.iterdir())


def test_a_path_may_start_at_home_but_not_be_a_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    Match(STATES[5]).save("~/game.json")
    assert Match.load("~/game.json").state == Match.load(tmp_path / "game.json").state == STATES[5]
    with pytest.raises(IsADirectoryError, match="add a name"):
        Match(STATES[5]).save(tmp_path)
