"""What Undo takes for a reveal, held to a search among many worlds that fit a seat's view."""

from random import Random

import pytest

from gamekit import Match, fields_of_green, sanssouci
from gamekit.core.reveals import reveals
from gamekit.fields_of_green import TYPES, Card, Deck, Equipment, Tile
from tests.support import orchard
from tests.support.fields_of_green import busy_choice
from tests.support.nim import Nim


def could_have_been_otherwise(state, action, seat):
    """Whether the action is impossible, or looks different to the seat, in some world that fits its view."""
    view, seen = state.view(seat), state.apply(action).view(seat)
    is_sealed = getattr(state, "step", "") == "pick" and state.players > 2 and state.to_move != seat
    for guess in range(60):
        world = view.sample(Random(guess))
        played = Random(guess).choice(world.legal_actions()) if is_sealed else action
        if played not in world.legal_actions() or world.apply(played).view(seat) != seen:
            return True
    return False


def tiny_farms(players):
    """So few cards and tiles that the last ones can be worked out."""
    cards = [
        Card(f"{kind} {n}", kind, copies=n, ability="now: gain 1 equipment") for kind in TYPES for n in (1, 2)
    ]
    tiles = [Tile("Gate", "card", 3, "end: gain 1 vp"), Tile("Sign", "card", 2, "now: gain 1 coin")]
    years = {2: 3, 3: 2, 4: 1}[players]
    return fields_of_green.Rules(Deck(cards), Equipment(tiles), years=years, hand_size=2, min_piles=1)


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [
        (sanssouci, 2, sanssouci.Rules(colour_pairs=[])),
        (sanssouci, 3, sanssouci.Rules(colour_pairs=[], hand_size=6, order_cards=0)),
        *((fields_of_green, players, tiny_farms(players)) for players in (2, 3, 4)),
    ],
)
def test_an_action_reveals_exactly_if_it_could_have_looked_otherwise(game, players, rules):
    answers = set()
    for seed in range(1 if game is sanssouci else 3):
        rng, state, seat = Random(seed), game.new_game(players, seed, rules), seed % players
        while not state.is_over:
            action = busy_choice(rng, state.legal_actions())
            answer = reveals([state, state.apply(action)], seat)
            assert answer == could_have_been_otherwise(state, action, seat), (state, action)
            answers.add(answer)
            state = state.apply(action)
    assert answers == {True, False}


@pytest.mark.parametrize(("rare", "is_revealed"), [(1, True), (0, False)])
def test_a_card_that_was_all_but_certain_is_revealed_and_a_certain_one_is_not(rare, is_revealed):
    deck = Deck([Card("Common", "field", copies=99), Card("Rare", "field", copies=rare)])
    state = fields_of_green.new_game(3, 1, fields_of_green.Rules(deck, hand_size=1))
    drawn = state.apply("draw 1-0-0-0")
    assert drawn.hands[0][0].name == "Common"
    assert reveals([state, drawn], 0) == is_revealed
    assert not reveals([state, drawn], 1)


def test_a_game_that_cannot_tell_counts_every_action_unless_it_has_no_secrets():
    for game, is_revealed in (orchard, True), (Nim, False):
        match = Match(game.new_game(2, seed=1))
        match.apply(match.state.legal_actions()[0])
        assert reveals(match.states, 0) == is_revealed
        assert not reveals(match.states[:1], 0)
