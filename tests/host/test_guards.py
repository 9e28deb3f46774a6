import re

import pytest
import websocket

from gamekit import sanssouci
from gamekit.host import pages, room, sockets
from tests.support.controls import drawing_in
from tests.support.phones import Phone, Visitor


@pytest.fixture
def host(start):
    return start(sanssouci, sanssouci.new_game(2, seed=1))


def test_it_listens_on_this_computer_and_says_so(host):
    assert host.address.startswith("http://127.0.0.1:")
    assert "Only this computer can connect" in repr(host)


def test_joining_needs_the_code_and_guessing_is_stopped(host):
    visitor = Visitor(host)
    assert host.code not in visitor.ask("/")[1]
    answers = [visitor.ask("/?code=WRONG")[0] for _ in range(pages.WRONG_CODES_A_MINUTE + 1)]
    assert (answers[0], answers[-1]) == (403, 429)


def test_only_the_host_sees_the_hosts_page_and_the_projector(host):
    guest = Visitor(host)
    assert [guest.ask(link)[0] for link in ("/host/", "/host/1", "/host/guess", "/seat/guess")] == [403] * 4
    assert guest.ask("/host/", table=1, seat=0, to="bot")[0] == 403
    for token in ("1", "guess"):
        refused = Phone(f"{host.address}/seat/{token}")
        assert (refused.heard, "no longer valid" in refused.closed) == ([], True)
    _, text, address = Visitor(host).ask(host.host_link)
    assert address == f"{host.address}/host/"
    assert host.code in text
    assert "token-" not in text


def test_another_site_can_neither_post_nor_connect(host):
    assert Visitor(host).ask(f"/?code={host.code}", origin="http://other.example", name="A", size=2)[0] == 403
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        Phone(host.links[0], origin="http://other.example")


def test_a_seat_that_is_given_away_is_closed_to_its_old_phone(host):
    old, teacher = Phone(host.links[0]), Visitor(host)
    teacher.ask(host.host_link)
    link = re.search(r"http://\S+/seat/[\w-]+", teacher.ask("/host/", table=1, seat=0, to="phone")[1])[0]
    old.hear()
    assert "given this seat" in old.closed
    assert len(old.heard) == 1
    assert not Phone(host.links[0]).heard
    assert Phone(link).shown["yourTurn"]
    teacher.ask("/host/", table=1, seat=0, to="bot")
    assert Phone(host.links[1]).until("yourTurn")


def test_names_stay_text(start):
    host, name = start(sanssouci), "<img src=x onload=a>"
    teacher = Visitor(host)
    phone = Phone(Visitor(host).sit(name, size=2))
    seen = [teacher.ask(host.host_link)[1], teacher.ask(f"/?code={host.code}")[1]]
    rival = Phone(Visitor(host).sit("Bo", table=1))
    phone.hear(), phone.play("garden A"), rival.hear()
    seen += [rival.shown["log"], drawing_in(rival.shown)]
    assert all("&lt;img" in text and "<img src=x" not in text for text in seen)


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"name": " ", "size": 2}, "Type a name"),
        ({"name": "x" * 21, "size": 2}, "Type a name"),
        ({"name": "A", "size": 9}, "2 to 4"),
        ({"name": "A", "size": "two"}, "must be a number"),
        ({"name": "A", "table": 7}, "no table 7"),
    ],
)
def test_a_bad_form_is_refused_with_its_cause(host, form, cause):
    status, text, _ = Visitor(host).ask(f"/?code={host.code}", **form)
    assert (status, cause in text) == (400, True)


def test_limits_on_tables_and_connections(host, monkeypatch):
    monkeypatch.setattr(room, "MAX_TABLES", 1)
    assert "room is full" in Visitor(host).ask(f"/?code={host.code}", name="A", size=2)[1]
    tabs = [Phone(host.links[0]) for _ in range(sockets.MAX_SCREENS_OF_A_SEAT + 1)]
    tabs[0].hear()
    assert "too many other pages" in tabs[0].closed
    monkeypatch.setattr(sockets, "MAX_CONNECTIONS", sockets.MAX_SCREENS_OF_A_SEAT)
    assert "its limit" in Phone(host.links[1]).closed


def test_limits_on_messages(host, monkeypatch):
    monkeypatch.setattr(sockets, "MESSAGES_IN_10_SECONDS", 1)
    hasty, wordy, odd = (Phone(host.links[0]) for _ in range(3))
    hasty.say(width=400), hasty.say(width=400)
    assert "too quickly" in hasty.closed
    wordy.say(target="x" * sockets.MAX_MESSAGE_BYTES)
    assert "too big" in wordy.closed
    odd.say(width=[])
    assert "did not understand" in odd.closed
