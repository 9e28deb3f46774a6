"""Faults planted in two sound games, one with secrets and one without."""

import random
from dataclasses import dataclass, field, replace

import pytest

from gamekit import bots, check_game, kit
from gamekit_widgets import play
from tests.support import orchard
from tests.support.nim import Nim

State, View = orchard.State, orchard.View
APPLY, VIEW, NEW_GAME, SAMPLE = State.apply, State.view, orchard.new_game, View.sample


def broken(game, **options):
    with pytest.raises(kit.BrokenPromise) as caught:
        check_game(game, **options)
    assert caught.value.promise in str(caught.value)
    return str(caught.value)


def view_with(name, secret):
    def view(state, seat):
        seen = VIEW(state, seat)
        object.__setattr__(seen, name, secret(state))
        return seen

    return view


def eating(state, action):
    after = APPLY(state, action)
    object.__setattr__(state, "piles", after.piles)
    return after


def late_eating(state, action):
    return (eating if len(state.history) == 5 else APPLY)(state, action)


FAULTS = {
    "a view with the state": (State, "view", view_with("_state", lambda s: s), "leaks.*\n.*holds a state"),
    "a view with a closure": (State, "view", view_with("peek", lambda s: lambda: s.piles), "leaks"),
    "a view with the last card": (
        State,
        "view",
        view_with("tip", lambda s: s.piles[1][-1:]),
        "leaks.*\n.*`tip",
    ),
    "a view with every pile": (
        State,
        "view",
        view_with("piles", lambda s: s.piles),
        "leaks.*\n.*whole state",
    ),
    "no seed": (orchard, "new_game", lambda players, seed, rules: NEW_GAME(players), "seed decides"),
    "one seed": (orchard, "new_game", lambda players, seed, rules: NEW_GAME(players, 7), "seed decides"),
    "a sample by global chance": (
        View,
        "sample",
        lambda view, rng: SAMPLE(view, random),
        "other than its `rng`",
    ),
    "a changed state": (State, "apply", eating, "never changes.*\n.*`piles"),
    "a state that is changed once": (State, "apply", late_eating, "never changes"),
    "notation in capitals": (
        State,
        "apply",
        lambda s, a: APPLY(s, a.upper() if isinstance(a, str) else a),
        "reads back",
    ),
    "notation for another move": (
        State,
        "apply",
        lambda s, a: APPLY(s, "rest" if isinstance(a, str) else a),
        "reads back",
    ),
    "two players always": (
        orchard,
        "new_game",
        lambda players, seed, rules: NEW_GAME(2, seed),
        "gave 2 players, not 3",
    ),
    "a crash on nonsense": (
        State,
        "apply",
        lambda s, a: APPLY(s, a) if "no such" not in str(a) else {}[a],
        "KeyError",
    ),
    "the loser wins": (
        State,
        "winners",
        lambda s: (min(range(s.players), key=s.points),),
        "won, but the points",
    ),
    "other points": (State, "points", lambda state, seat: 1, "agree"),
    "a save without its deal": (orchard, "read_setup", lambda record: NEW_GAME(3, 99), "saved game opens"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_named(monkeypatch, fault):
    *patch, words = FAULTS[fault]
    monkeypatch.setattr(*patch)
    with pytest.raises(kit.BrokenPromise, match=words):
        check_game(orchard, players=[3])


def test_a_sound_game_passes_and_hears_what_was_not_checked():
    report = check_game(orchard, players=[2, 3, 4])
    assert (
        report.summary
        == "Orchard kept every promise that could be checked in 15 random games for 2, 3 and 4 players."
    )
    assert "disguise=" in report.untried[0]


def test_a_secret_that_view_and_sample_both_give_away_needs_a_disguise(monkeypatch):
    def view(state, seat):
        return replace(VIEW(state, seat), piles=tuple(pile[:1] for pile in state.piles))

    def disguise(state, seat, rng):
        return replace(state, piles=VIEW(state, seat).sample(rng).piles)

    check_game(orchard, disguise=disguise)
    monkeypatch.setattr(State, "view", view)
    monkeypatch.setattr(View, "legal_actions", lambda v: State.legal_actions(v) * (v.seat == v.to_move))
    check_game(orchard)
    assert "leaks" in broken(orchard, disguise=disguise)


def refusing_with_a_secret(state, action):
    if "no such" in str(action):
        raise kit.IllegalAction("O2", f"not before {state.piles[0][-1:]}.")
    return APPLY(state, action)


@pytest.mark.parametrize(
    ("name", "leaky", "words"),
    [
        ("narrate", lambda s, a: f"chooses from {s.piles[s.to_move][0]}", "narration leaks"),
        ("apply", refusing_with_a_secret, "from the refusal of"),
    ],
)
def test_words_that_give_a_secret_away_are_found_with_no_disguise(monkeypatch, name, leaky, words):
    monkeypatch.setattr(State, name, leaky)
    assert words in broken(orchard)


def test_a_game_without_a_board_gets_a_plain_one():
    board = play(orchard, ["human", bots.random_bot], autosave=False)
    board.canvas.click("play:rest")
    assert str(board.match.actions[0]) == "rest"


def test_open_chance_must_be_declared_and_truly(monkeypatch):
    monkeypatch.setattr(orchard, "HAS_SECRETS", False, raising=False)
    assert "HAS_SECRETS is False, but" in broken(orchard)
    monkeypatch.setattr(State, "view", view_with("piles", lambda state: state.piles))
    monkeypatch.setattr(View, "legal_actions", lambda v: State.legal_actions(v) * (v.seat == v.to_move))
    check_game(orchard)


def test_a_missing_name_is_listed(monkeypatch):
    monkeypatch.delattr(State, "narrate")
    assert "State lacks narrate" in broken(orchard)
    monkeypatch.delattr(orchard, "read_setup")
    with pytest.raises(kit.BrokenPromise, match="lacks read_setup"):
        check_game(orchard)


@dataclass(frozen=True)
class Logged(Nim):
    log: list = field(default_factory=list)

    def after(self, move):
        self.log.append(move)
        return super().after(move)


class Endless(Nim):
    def after(self, move):
        return self


class Shuffled(Nim):
    def after(self, move):
        return super().after(random.choice(self.moves()))


class Twins(Nim):
    def moves(self):
        return super().moves() * 2


class HalfDrawn(Nim):
    def scene(self, look):
        buttons = [kit.svg.button(kit.Box(0, 0, 9, 9), "", kit.play_target(m)) for m in self.moves()[:2]]
        return kit.Scene(kit.svg.document(9, 9, "", *buttons), "")


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (Logged, "changed the old state in `log`"),
        (Shuffled, "the random module"),
        (Twins, "Two actions are written “(0, 1)”"),
        (HalfDrawn, "5 of the legal actions cannot be clicked"),
        (Endless, "not over after 100 actions"),
    ],
)
def test_a_fault_in_an_open_game_is_named(game, words, monkeypatch):
    monkeypatch.setattr("gamekit.kit.promises.MAX_ACTIONS", 100)
    assert words in broken(game)
