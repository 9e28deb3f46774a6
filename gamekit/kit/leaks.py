"""Checks that no secret gets out.

A *twin* of a state has other secrets in place of all that one seat must not know. Whatever that seat is shown
or told must be the same in both.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

from gamekit.core.drawing.scene import Look
from gamekit.core.errors import IllegalAction
from gamekit.kit.contents import contents, everything_in
from gamekit.kit.open_game import OpenGame
from gamekit.kit.plain_board import board_of
from gamekit.kit.playthrough import Playthrough, require, require_same, some

UNCHECKED = "whether all that should be secret is, since the game's own sample says what is; pass disguise="
TWINS = 4


def has_secrets(state: Any) -> bool:
    """Whether any seat's guesses differ from the state."""
    views = [state.view(seat) for seat in range(state.players)]
    return any(view.sample(Random(seed)) != state for view in views for seed in range(3))


def through_views(run: Playthrough) -> None:
    """A view holds nothing that tells a state from its twins."""
    first, secrets = run.states[0], any(map(has_secrets, run.walk()))
    declared = getattr(run.game, "HAS_SECRETS", True)
    require(declared or not secrets, "HAS_SECRETS is False, but a view's samples differ from the state.")
    if isinstance(first, OpenGame):
        pass  # Its piles say what is secret, and its samples follow from them.
    elif declared and not secrets:
        require(
            all(run.new_game(later) == first for later in (1, 2, 3)),
            "Deals differ, yet every view shows the whole state. If so meant, set HAS_SECRETS = False.",
        )
    elif secrets and not run.disguise:
        run.untried.append(UNCHECKED)
    for state, seat in _onlookers(run):
        view = state.view(seat)
        legal = state.legal_actions() if seat == state.to_move else ()
        require(view.seat == seat, f"view({seat}).seat is {view.seat!r}.")
        require(list(view.legal_actions()) == list(legal), f"Seat {seat}'s view lists the wrong actions.")
        if not secrets and not run.disguise:
            continue
        for thing in everything_in(view):
            require(type(thing) is not type(state), f"Seat {seat}'s view holds a state.")
            require(not isinstance(thing, Random), f"Seat {seat}'s view holds a random generator.")
        require(view.sample(Random(1)) == view.sample(Random(1)), "sample uses chance other than its `rng`.")
        for twin in _twins(run, state, seat, 1):
            words = f"Seat {seat}'s views of the state and of one with other secrets differ"
            require_same(contents(view), contents(twin.view(seat)), words)


def through_what_is_shown(run: Playthrough) -> None:
    """A seat's moves, the reasons for refusing others, its score sheets and its board are those of a twin."""
    tried = ["no such action", *some(list(dict.fromkeys(map(str, run.actions))))]
    for state, seat in _onlookers(run):
        twins = _twins(run, state, seat, 1)
        shown = _shown_to(seat, state, tried) if twins else {}
        for twin in twins:
            for what, other in _shown_to(seat, twin, tried).items():
                require(shown.get(what) == other, f"Seat {seat} can tell a secret from {what}.")


def through_narration(run: Playthrough) -> None:
    """Two actions that leave a seat with the same view, but differ in a secret, are told to it alike."""
    for state, seat in _onlookers(run):
        twins = _twins(run, state, seat, TWINS)
        if state.is_over or not twins:
            continue
        action = run.actions[run.number]
        after, told = state.apply(action), state.narrate(action)
        seen = after.view(seat)
        for world in (state, *twins):
            # A seat knows what it chose itself.
            for other in [action] if seat == state.to_move else some(world.legal_actions()):
                words = world.narrate(other)
                if words == told:
                    continue
                there = world.apply(other)
                # Other words for an action with no other effect are table talk, and no secret.
                is_talk = str(other) != str(action) and _does_the_same(world, action, there)
                require(
                    there.view(seat) != seen or is_talk,
                    f"Seat {seat} hears “{told}”, but with other secrets it would hear “{words}”.",
                )


def _does_the_same(world: Any, action: Any, result: Any) -> bool:
    return action in world.legal_actions() and bool(world.apply(action) == result)


def _onlookers(run: Playthrough) -> Iterator[tuple[Any, int]]:
    """Some states, each with the mover and with another seat."""
    for state in run.walk():
        mover = state.to_move or 0
        other = (mover + 1 + run.number % max(1, run.players - 1)) % run.players
        for seat in dict.fromkeys((mover, other)):
            yield state, seat


def _twins(run: Playthrough, state: Any, seat: int, count: int) -> list[Any]:
    rng, view = Random(run.number), state.view(seat)
    twins = [view.sample(rng) for _ in range(count)]
    twins += [run.disguise(state, seat, rng)] if run.disguise else []
    return [twin for twin in twins if twin != state or twin.deal != state.deal]


def _shown_to(seat: int, state: Any, tried: list[str]) -> dict[str, object]:
    view, moves = state.view(seat), seat == state.to_move
    look = Look(tuple(f"Seat {each}" for each in range(state.players)), moves)
    shown: dict[str, object] = {
        "whose turn it is": state.to_move,
        "its legal actions": list(state.legal_actions()) if moves else [],
        "the scores": view.scores(),
        "the drawing": board_of(state.game).scene(view, look).picture.svg,
    }
    for action in tried if moves else ():
        try:
            state.apply(action)
        except IllegalAction as refusal:
            shown[f"the refusal of “{action}”"] = str(refusal)
    return shown
