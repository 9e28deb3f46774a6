import runpy
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gamekit import InputError, Match, fields_of_green, sanssouci
from gamekit.core.catalog import game_names, load_game
from gamekit.host import screen
from gamekit.host.table import HostedTable
from gamekit.lab.running.store import Store, TableRecord
from tests.support.controls import offered
from tests.support.phones import Phone, Visitor
from tests.support.playouts import random_states
from tests.support.servers import PATIENCE


def stored(path, number=1):
    with closing(Store(path)) as store:
        return store.tables()[number]


def state_of(host, number=1):
    return host._room.table(number).state


def test_visitors_fill_a_table_and_bots_take_the_rest(start):
    host = start(sanssouci)
    ann = Phone(Visitor(host).sit("Ann", size=3))
    assert ann.offers("start")
    assert "Table 1 with Ann: 2 free" in Visitor(host).ask(f"/?code={host.code.lower()}")[1]
    ben = Phone(Visitor(host).sit("Ben", table=1))
    assert ann.hear()["prompt"] == "Waiting for players. Here: Ann and Ben."
    ben.press("start")
    assert ann.until("yourTurn")
    assert (ben.shown["yourTurn"], ben.shown["prompt"]) == (False, "Waiting for Ann.")
    assert "table 1 is full" in Visitor(host).ask(f"/?code={host.code}", name="Cy", table=1)[1].lower()
    ann.play("garden A"), ben.until("yourTurn"), ben.play("garden B")
    ann.hear()
    assert ann.until("yourTurn")
    assert "Ben" in ann.shown["log"]


def test_going_back_to_the_lobby_leaves_no_empty_chair(start, store):
    host = start(sanssouci)
    ann = Visitor(host)
    first = ann.sit("Ann", size=3)
    assert ann.sit("Ann", table=1) == first
    ann.sit("Ann", size=2)
    assert stored(store, 1).tokens == ["", "", ""]
    ann.sit("Ben", table=2)  # Another person at the same computer.
    ann.sit("Ben", size=4)
    assert stored(store, 2).names == ["Ann", "Ben"]  # That game has begun.


def test_nobody_waits_in_the_draft(start):
    state = fields_of_green.new_game(3, seed=1)
    while state.step != "pick":
        state = state.apply(state.legal_actions()[0])
    picks, after = [], state
    for _ in range(3):
        picks.append(after.legal_actions()[-1])
        after = after.apply(picks[-1])
    host = start(fields_of_green, state)
    assert all(Phone(link).shown["yourTurn"] for link in host.links)
    assert "You chose" in Phone(host.links[2]).play(picks[2])["prompt"]
    host = start(fields_of_green)  # An early choice outlives the server.
    Phone(host.links[1]).play(picks[1])
    assert state_of(host) == state
    Phone(host.links[0]).play(picks[0])
    assert state_of(host).history[: len(after.history)] == after.history


def test_nobody_waits_while_a_harvest_is_planned(start, monkeypatch):
    state = fields_of_green.new_game(2, seed=1)
    while state.step != "harvest" or not state.farms[state.to_move].harvestable():
        state = state.apply(state.legal_actions()[0])
    may_finish, plan = threading.Event(), screen.plan_shortcut
    monkeypatch.setattr(screen, "plan_shortcut", lambda *asked: may_finish.wait(PATIENCE) and plan(*asked))
    host = start(fields_of_green, state)
    mover, rival = Phone(host.links[state.to_move]), Phone(host.links[1 - state.to_move])
    for _ in range(2):
        mover.say(target="shortcut:finish", revision=mover.shown["revision"])
    assert rival.press("help")["help"] and state_of(host) == state
    may_finish.set()
    assert mover.hear()["revision"] == 2


def test_undo_takes_back_only_ones_own_decision(start):
    state = fields_of_green.new_game(3, seed=1)
    while "silo" not in map(str, state.legal_actions()):
        state = state.apply(state.legal_actions()[0])
    host = start(fields_of_green, state)
    own, rival = host.links[state.to_move], host.links[state.to_move - 1]
    assert not Phone(own).offers("undo")
    assert "undo" in offered(Phone(own).play("silo"))
    Phone(rival).press("undo")
    assert state_of(host) == state.apply("silo")
    Phone(own).press("undo")
    assert state_of(host) == state
    Phone(own).play("market 0")
    for link in host.links:
        assert "undo" not in offered(Phone(link).press("undo"))
    assert state_of(host) == state.apply("market 0")


def test_the_record_has_the_game_after_every_action_and_undo():
    record = TableRecord(Match(sanssouci.new_game(2, 1)).to_json(), ["human"] * 2, ["A", "B"], ["a", "b"])
    table, rng, saves = HostedTable(1, record, ()), Random(1), set()
    while not table.state.is_over:
        if table.may_undo(table.state.to_move) and rng.random() < 0.4:
            table.seated.undo()
        else:
            table.play(table.state.to_move, [rng.choice(table.state.legal_actions())])
        table.keep()
        assert record.match().state == table.state
        saves.add(record.game)
    assert not record.later and 2 < len(saves) < 20


def test_undo_does_not_unsee_a_drawn_card(start):
    host = start(fields_of_green, fields_of_green.new_game(3, seed=1))
    first = Phone(host.links[0])
    assert "undo" not in offered(first.play(state_of(host).legal_actions()[0]))


def test_a_click_counts_once_and_only_in_turn(start, store):
    host = start(sanssouci, sanssouci.new_game(2, seed=1))
    tab, other_tab, rival = Phone(host.links[0]), Phone(host.links[0]), Phone(host.links[1])
    rival.play("garden B")
    assert not state_of(host).history
    assert tab.play("garden Z")["message"]
    assert len(stored(store).refusals) == 1
    old = tab.shown["revision"]
    tab.play("garden A")
    assert not other_tab.hear()["yourTurn"]
    rival.hear(), rival.play("garden A"), tab.hear()
    tab.say(target=f"play:{state_of(host).legal_actions()[0]}", revision=old)
    assert len(state_of(host).history) == 2


@pytest.mark.parametrize("name", game_names()[2:])
def test_a_kit_game_runs_to_its_sheet_its_answers_and_a_rematch(start, store, name):
    host = start(load_game(name), seats=["human", "random"])
    phone = Phone(host.links[0])
    projector = Visitor(host).projector(1)
    while not phone.offers("rematch"):
        if phone.shown["yourTurn"]:
            phone.play(state_of(host).legal_actions()[-1])
        else:
            phone.hear()
    assert "Player 1" in projector.until("sheet") in phone.shown["sheet"]
    phone.press("answers", {"fun": "4", "clear": "9", "change": " <b>more</b> "})
    assert not phone.offers("answers")
    assert stored(store).answers == {"0": ["4", "", "<b>more</b>"]}
    phone.press("rematch")
    assert "Player 1" in Phone(host.address + phone.until("go")).shown["bar"]
    assert stored(store, 2).players == ["random", "human"]


def test_a_rematch_keeps_no_seat_for_someone_who_has_left(start, store):
    host = start(sanssouci, random_states(sanssouci.new_game(3, seed=1))[-1])
    links = []
    for seat in (0, 2, 0):
        phone = Phone(host.links[seat])
        phone.press("rematch")
        links.append(host.address + phone.until("go"))
    assert links[0] == links[2] != links[1]
    assert stored(store, 2).names == ["", "Person 2", "Person 0"]
    assert Phone(links[0]).offers("start")


def test_the_command_serves_a_deck_and_house_rules_and_survives_a_kill(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from gamekit import HouseRule\nflat = HouseRule('Flat', points=lambda position, seat: 1)\n"
    )
    deck = Path(__file__).parents[1] / "samples" / "second-deck-2.csv"
    command = [sys.executable, "-m", "gamekit", "host", "fields_of_green", "--port", "0"]
    command += ["--rule", f"deck={deck}", "--house-rules", "mine.py"]

    def visit(*more, action=""):
        with subprocess.Popen([*command, *more], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
            try:
                lines = [server.stdout.readline() for _ in range(4)]
                assert "Only this computer" in lines[2]
                phone = Phone(lines[3].strip())
                return phone.play(action) if action else phone.shown
            finally:
                server.kill()

    cards = fields_of_green.Deck.from_csv(deck)
    action = fields_of_green.new_game(2).legal_actions()[0]
    before = visit("--seats", "human", "human", action=action)
    after = visit()
    assert (before["prompt"], before["log"]) == (after["prompt"], after["log"])
    flat = runpy.run_path(str(tmp_path / "mine.py"))["flat"]
    match = Match.from_json(stored(tmp_path / "fields_of_green-games.sqlite").game, [flat])
    assert match.actions == (action,)
    assert match.state.rules == fields_of_green.Rules(deck=cards, house_rules=[flat])


def test_a_store_is_for_one_game_and_is_no_other_file(start, store, tmp_path):
    start(sanssouci)
    with pytest.raises(InputError, match="holds games of sanssouci"):
        start(fields_of_green)
    (tmp_path / "deck.csv").write_text("name,type\n" * 100)
    with pytest.raises(InputError, match="cannot be used as a store"):
        start(sanssouci, store=tmp_path / "deck.csv")
    assert (tmp_path / "deck.csv").read_text() == "name,type\n" * 100
