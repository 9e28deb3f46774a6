"""Two games that differ only in what seat 0 may not know must send it, and the projector, the same bytes."""

import pytest

from gamekit import fields_of_green, sanssouci
from gamekit.fields_of_green.dealing import start as farm_from
from gamekit.host.screen import SeatScreen
from gamekit.sanssouci.dealing import first_state as gardens_from
from tests.support.phones import Phone, Visitor


def swapped(pile, place):
    pile = list(pile)
    pile[place], pile[-1] = pile[-1], pile[place]
    return tuple(pile)


def two_gardens():
    """The rival's second hand card differs, and so do the ends of both decks and of the tiles."""
    first = sanssouci.new_game(2, seed=3)
    own, rival = first.deal.decks
    deal = first.deal._replace(
        decks=(swapped(own, -2), swapped(rival, 1)), tiles=swapped(first.deal.tiles, -2)
    )
    return first, gardens_from(first.rules, deal)


def two_farms():
    """A card in a rival's hand differs, and so do the ends of the piles."""
    first = fields_of_green.new_game(4, seed=3)
    candidates = [
        farm_from(
            first.rules,
            4,
            first.deal._replace(piles=tuple(swapped(pile, place) for pile in first.deal.piles)),
        )
        for place in range(8)
    ]
    return first, max(candidates, key=lambda other: len(alike(first, other)))


def alike(first, second):
    """Up to 40 actions that fit both games, and after each of which seat 0 knows the same of both."""
    actions = []
    while len(actions) < 40 and first.view(0) == second.view(0):
        fitting = [each for each in first.legal_actions() if each in second.legal_actions()]
        if not fitting:
            return actions
        actions.append(str(fitting[0]))
        first, second = first.apply(fitting[0]), second.apply(fitting[0])
    return actions if first.view(0) == second.view(0) else actions[:-1]


def recording(host, state, actions):
    """All that seat 0 and the projector get while these actions are played."""
    phones = [Phone(link) for link in host.links]
    screens, visitor = [*phones, Visitor(host).projector(1)], Visitor(host)
    for number, action in enumerate(actions):
        if len(host._room.table(1).state.history) == number:  # The server plays forced actions itself.
            mover = phones[state.to_move]
            assert not mover.play(action)["message"]
            for other in screens:
                if other is not mover:
                    other.hear()
        state = state.apply(action)
    assert phones[0].press("help")["help"]
    page = visitor.ask(host.links[0])[1].replace(host.code, "")
    return phones[0].heard, screens[-1].heard, page, phones[1].heard


def both(start, tmp_path, first, second):
    actions = alike(first, second)
    assert len(actions) >= 20
    return [
        recording(start(state.game, state, store=tmp_path / name), state, actions)
        for name, state in (("first", first), ("second", second))
    ]


@pytest.mark.parametrize("pair", [two_gardens, two_farms])
def test_a_seat_and_the_projector_are_sent_no_secret(start, tmp_path, pair):
    first, second = both(start, tmp_path, *pair())
    assert first[:3] == second[:3]
    assert pair is two_farms or first[3] != second[3]  # The rival does see the difference.


def test_the_recording_shows_a_planted_leak(start, tmp_path, monkeypatch):
    monkeypatch.setattr(SeatScreen, "_log", lambda screen: str(screen.table.state.view(1).seats[1].hand))
    first, second = both(start, tmp_path, *two_gardens())
    assert first[0] != second[0]


def test_a_secret_pick_is_not_sent_to_the_others(start, tmp_path):
    state = fields_of_green.new_game(3, seed=1)
    while state.step != "pick":
        state = state.apply(state.legal_actions()[0])
    heard = []
    for choice in (0, -1):
        host = start(fields_of_green, state, store=tmp_path / str(choice))
        first, _, last = (Phone(link) for link in host.links)
        projector = Visitor(host).projector(1)
        last.play(host._room.table(1).ahead(2).legal_actions()[choice])
        first.hear(), projector.hear()
        heard.append((first.heard, projector.heard, last.shown["prompt"]))
    assert heard[0][:2] == heard[1][:2]
    assert heard[0][2] != heard[1][2]
