"""The promises of `core.protocol`, each as a check on one random game. They run in the order of PROMISES."""

import copy
import html
import json
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import is_dataclass
from random import Random
from typing import Any
from xml.etree import ElementTree

import gamekit.kit.leaks as leaks
from gamekit.core import protocol
from gamekit.core.drawing.scene import Look, play_target
from gamekit.core.errors import IllegalAction, quoted
from gamekit.core.saves import MAX_ACTIONS
from gamekit.kit.contents import contents, difference
from gamekit.kit.plain_board import board_of
from gamekit.kit.playthrough import BrokenPromise, Playthrough, require, require_same, some

PLAY = play_target()
ENDS = "the game goes on until it ends with a winner"
UNCHANGED = "a state never changes, and an action always does the same"


def _names(run: Playthrough) -> None:
    require(is_dataclass(run.game.Rules()), "Rules must be a frozen dataclass.")
    state = run.new_game()
    run.states = [state]
    for kind in protocol.State, protocol.View:
        position = state if kind is protocol.State else state.view(0)
        names = [name for name in (*vars(protocol.Position), *vars(kind)) if not name.startswith("_")]
        missing = [
            name for name in names if not hasattr(type(position), name) and not hasattr(position, name)
        ]
        require(not missing, f"Its {kind.__name__} lacks {', '.join(missing)}.")
    require(state.players == run.players, f"new_game gave {state.players} players, not {run.players}.")
    require(state.game.NAME == run.game.NAME, "A state's `game` is another game.")
    require(run.rules is None or state.rules == run.rules, "new_game did not keep the rules it was given.")


def _seed(run: Playthrough) -> None:
    state = run.new_game()
    require_same(contents(state), contents(run.new_game()), "Two games with one seed differ")
    if leaks.has_secrets(state):
        varies = any(run.new_game(later) != state for later in range(1, 30))
        require(varies, "30 seeds gave the same deal, though samples show that there are others.")


def _values(run: Playthrough) -> None:
    state = run.new_game()
    require(state == run.new_game(), "Two first states with the same content are not ==. Use a dataclass.")
    for position in state, state.view(0):
        require(copy.deepcopy(position) == position, "A copy is not equal to its original.")


def _play(run: Playthrough) -> None:
    rng, state = Random(run.seed), run.states[0]
    while not state.is_over and len(run.actions) < MAX_ACTIONS and state.legal_actions():
        action = rng.choice(list(state.legal_actions()))
        kind = "".join(filter(str.isalpha, str(action).partition(" ")[0]))
        is_novel = len(run.novel) < 30 and run.novel.setdefault(kind, run.number) == run.number
        before = contents(state) if is_novel else None
        after = state.apply(action)
        if is_novel:
            require_same(before, contents(state), f"Applying “{action}” changed the old state", UNCHANGED)
        state = after
        run.states.append(state)
        run.actions.append(action)
        run.number += 1
    require(len(run.actions) < MAX_ACTIONS, f"It was not over after {MAX_ACTIONS:,} actions.", ENDS)


def _unchanged(run: Playthrough) -> None:
    fresh = run.new_game()
    for state in run.walk(every=True):
        if state != fresh:
            where = difference(contents(state), contents(fresh))
            raise BrokenPromise(f"The same actions, played again, give a state that differs in `{where}`.")
        if run.number < len(run.actions):
            fresh = fresh.apply(run.actions[run.number])


def _ends(run: Playthrough) -> None:
    for state in run.walk(every=True):
        seat, legal = state.to_move, state.legal_actions()
        require(state.is_over == (seat is None), "to_move must be None exactly when is_over is true.")
        require(state.is_over or seat in range(run.players), f"to_move is {quoted(seat)}, which is no seat.")
        require(state.is_over or legal, f"Seat {seat} is to move, but has no legal action.")
        require(not state.is_over or not legal, "The game is over, but actions are still listed.")
        require(list(state.history) == run.actions[: run.number], "`history` is not the actions so far.")
    points = [state.points(seat) for seat in range(run.players)]
    winners = list(state.winners())
    require(winners and set(winners) <= set(range(run.players)), f"winners() is {quoted(winners)}.")
    for seat in winners:
        require(points[seat] == max(points), f"{winners} won, but the points are {points}.")


def _notation(run: Playthrough) -> None:
    for state in run.walk(every=True):
        texts = [str(action) for action in state.legal_actions()]
        for text in texts:
            is_one_line = text.strip() and "\n" not in text
            require(is_one_line and " at 0x" not in text, f"{quoted(text)} is no notation.")
        for text, times in Counter(texts).items():
            require(times == 1, f"Two actions are written “{text}”.")
        for action in run.actions[run.number : run.number + 1]:
            _reads_back(state, action)
    for state in run.walk():
        for action in some(state.legal_actions()):
            _reads_back(state, action)


def _reads_back(state: Any, action: Any) -> None:
    after = state.apply(action)
    try:
        require(state.apply(str(action)) == after, f"The text “{action}” is read as another action.")
    except IllegalAction as refusal:
        raise BrokenPromise(f"The text “{action}” of a legal action is refused: {refusal}") from None


def _refusals(run: Playthrough) -> None:
    played = list({str(action): action for action in run.actions}.values())
    for state in run.walk():
        legal = state.legal_actions()
        for action in ["no such action", *(each for each in some(played) if each not in legal)]:
            try:
                after = state.apply(action)
            except IllegalAction:
                continue
            # Choices that come to the same thing may be listed as one.
            is_listed = any(after == state.apply(each) for each in legal)
            require(is_listed, f"“{action}” is not listed, but accepted.")


def _scores(run: Playthrough) -> None:
    done = [0] * run.players
    for state in run.walk():
        sheets = state.scores()
        require(len(sheets) == run.players, f"scores() has {len(sheets)} sheets.")
        for seat, sheet in enumerate(sheets):
            points, turns = state.points(seat), state.turns_done(seat)
            require(points == sheet.total, f"Seat {seat} has {points} points, but a sheet of {sheet.total}.")
            require(turns >= done[seat], f"turns_done({seat}) fell from {done[seat]} to {turns}.")
            done[seat] = turns
        for action in some(state.legal_actions())[:3]:
            require(isinstance(state.narrate(action), str), f"narrate gives no text for “{action}”.")
            labels = state.labels(action)
            require(isinstance(labels, tuple | list) and labels, f"labels gives no tuple for “{action}”.")
    require(any(done), "turns_done never rises.")


def _saves(run: Playthrough) -> None:
    run.number = len(run.actions)
    record = json.loads(json.dumps(run.game.write_setup(run.state)))
    opened = run.game.read_setup(record | {"house_rules": getattr(run.state.rules, "house_rules", ())})
    require(opened == run.states[0], "read_setup does not give the first state that write_setup described.")
    for action in run.actions:
        opened = opened.apply(str(action))
    require(opened == run.state, "The opened game ends differently.")


def _board(run: Playthrough) -> None:
    board = board_of(run.game)
    names = tuple(f"Seat {seat}" for seat in range(run.players))
    for state in run.walk():
        view = state.view(state.to_move or 0)
        drawing = board.scene(view, Look(names, not state.is_over)).picture.svg
        ElementTree.fromstring(drawing)
        clicks = set(map(html.unescape, re.findall('data-target="([^"]*)"[^>]* data-legal=', drawing)))
        plays = {click.removeprefix(PLAY).split("\n")[0] for click in clicks if click.startswith(PLAY)}
        for text in sorted(plays):
            try:
                state.apply(text)
            except IllegalAction as refusal:
                raise BrokenPromise(f"“{text}” is marked as legal, but refused: {refusal}") from None
        if len(plays) == len(clicks) and board.forced(view) is None:  # No click leads on to others.
            lacking = len(state.legal_actions()) - len(plays)
            require(lacking <= 0, f"{lacking} of the legal actions cannot be clicked.")


PROMISES: dict[str, Callable[[Playthrough], None]] = {
    "states and views have the names of the protocol": _names,
    "the seed decides the deal": _seed,
    "states and views are values": _values,
    "every listed action can be applied": _play,
    UNCHANGED: _unchanged,
    ENDS: _ends,
    "notation reads back": _notation,
    "what is not listed is refused with IllegalAction": _refusals,
    "scores, turns and words agree": _scores,
    "a view leaks no secret": leaks.through_views,
    "the legal actions, refusals, scores and drawing leak no secret": leaks.through_what_is_shown,
    "the narration leaks no secret": leaks.through_narration,
    "a saved game opens": _saves,
    "the board offers the legal actions": _board,
}
