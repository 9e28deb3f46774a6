"""The promises of `core.protocol`, each as a check on one random game. They run in the order of PROMISES."""

import copy
import html
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, is_dataclass
from random import Random
from typing import Any
from xml.etree import ElementTree

from gamekit.core import protocol
from gamekit.core.catalog import part_of
from gamekit.core.drawing.scene import Look, play_target
from gamekit.core.errors import IllegalAction, quoted
from gamekit.core.saves import MAX_ACTIONS
from gamekit.kit.contents import contents, difference, everything_in

PLAY = play_target()
SPOTS = 8
"""The costly checks are made at this many positions of a game, and at each new kind of action."""
MOST_ACTIONS = 30
"""How many of a position's actions are tried."""
ENDS = "the game goes on until it ends with a winner"
UNCHANGED = "a state never changes, and an action always does the same"


class Broken(Exception):
    """What was seen that breaks the promise at hand, or else `promise`."""

    def __init__(self, seen: str, promise: str = "") -> None:
        super().__init__(seen)
        self.promise = promise


def require(holds: object, otherwise: str, promise: str = "") -> None:
    """Raise Broken with this sentence unless `holds`."""
    if not holds:
        raise Broken(otherwise, promise)


@dataclass
class Playthrough:
    """One random game, and how far the checks have come in it."""

    game: Any
    players: int
    seed: int
    rules: Any
    disguise: Callable[[Any, int, Random], Any] | None
    untried: list[str]
    states: list[Any] = field(default_factory=list)
    actions: list[Any] = field(default_factory=list)
    novel: dict[str, int] = field(default_factory=dict)
    """For each kind of action, the number of the first."""
    number: int = 0

    @property
    def state(self) -> Any:
        """The position that is being checked, or None before there is one."""
        return self.states[self.number] if self.states else None

    def new_game(self, later: int = 0) -> Any:
        """The first state with this run's seed, or with a later one."""
        self.number = 0
        return self.game.new_game(players=self.players, seed=self.seed + later, rules=self.rules)

    def walk(self, every: bool = False) -> Iterator[Any]:
        """Some states of the game, or every one. The last is always among them."""
        last = len(self.states) - 1
        for number in sorted(
            {*range(0, last, 1 if every else last // SPOTS + 1), *self.novel.values(), last}
        ):
            self.number = number
            yield self.state

    def where(self) -> str:
        """How to get to the position that is being checked."""
        moves = [str(action) for action in self.actions[: self.number]]
        named = "; ".join(moves if len(moves) <= 8 else ["...", *moves[-6:]])
        place = f"after action {len(moves)} ({named})" if moves else "at the start"
        return f"This showed {place} of a game for {self.players} players with seed {self.seed}."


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
    _require_same(contents(state), contents(run.new_game()), "Two games with one seed differ")
    if _has_secrets(state):
        varies = any(run.new_game(later) != state for later in range(1, 30))
        require(varies, "30 seeds gave the same deal, though samples show that there are others.")


def _values(run: Playthrough) -> None:
    state = run.new_game()
    require(state == run.new_game(), "Two first states with the same content are not ==. Use a dataclass.")
    for position in state, state.view(0):
        require(copy.deepcopy(position) == position, "A copy is not equal to its original.")


def _play(run: Playthrough) -> None:
    rng, state = Random(run.seed), run.states[0]
    while not state.is_over and len(run.actions) < MAX_ACTIONS and (legal := state.legal_actions()):
        action = rng.choice(list(legal))
        kind = "".join(filter(str.isalpha, str(action).partition(" ")[0]))
        is_novel = len(run.novel) < 30 and run.novel.setdefault(kind, run.number) == run.number
        before = contents(state) if is_novel else None
        after = state.apply(action)
        if is_novel:
            _require_same(before, contents(state), f"Applying “{action}” changed the old state", UNCHANGED)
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
            raise Broken(f"The same actions, played again, give a state that differs in `{where}`.")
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
    require(
        all(points[seat] == max(points) for seat in winners), f"{winners} won, but the points are {points}."
    )


def _notation(run: Playthrough) -> None:
    for state in run.walk(every=True):
        texts = [str(action) for action in state.legal_actions()]
        for text in texts:
            require(
                text.strip() and "\n" not in text and " at 0x" not in text, f"{quoted(text)} is no notation."
            )
        require(
            len(set(texts)) == len(texts),
            f"Two actions are written “{max(texts, key=texts.count, default='')}”.",
        )
        for action in run.actions[run.number : run.number + 1]:
            _reads_back(state, action)
    for state in run.walk():
        for action in _some(state.legal_actions()):
            _reads_back(state, action)


def _reads_back(state: Any, action: Any) -> None:
    after = state.apply(action)
    try:
        require(state.apply(str(action)) == after, f"The text “{action}” is read as another action.")
    except IllegalAction as refusal:
        raise Broken(f"The text “{action}” of a legal action is refused: {refusal}") from None


def _refusals(run: Playthrough) -> None:
    played = list({str(action): action for action in run.actions}.values())
    for state in run.walk():
        legal = state.legal_actions()
        for action in ["no such action", *(each for each in _some(played) if each not in legal)]:
            try:
                after = state.apply(action)
            except IllegalAction:
                continue
            # Choices that come to the same thing may be listed as one.
            require(
                any(after == state.apply(each) for each in legal), f"“{action}” is not listed, but accepted."
            )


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
        for action in _some(state.legal_actions())[:3]:
            require(isinstance(state.narrate(action), str), f"narrate gives no text for “{action}”.")
            labels = state.labels(action)
            require(isinstance(labels, tuple | list) and labels, f"labels gives no tuple for “{action}”.")
    require(any(done), "turns_done never rises.")


def _views(run: Playthrough) -> None:
    first, has_secrets = run.states[0], any(map(_has_secrets, run.walk()))
    declared = getattr(run.game, "HAS_SECRETS", True)
    require(declared or not has_secrets, "HAS_SECRETS is False, but a view's samples differ from the state.")
    if declared and not has_secrets:
        require(
            all(run.new_game(later) == first for later in (1, 2, 3)),
            "Deals differ, yet every view shows the whole state. If so meant, set HAS_SECRETS = False.",
        )
    elif has_secrets and not run.disguise:
        run.untried.append("whether all that should be secret is; pass disguise= for that")
    for state in run.walk():
        for seat in {state.to_move or 0, run.number % run.players}:
            view, rng = state.view(seat), Random(run.number)
            seen, legal = contents(view), state.legal_actions() if seat == state.to_move else ()
            require(view.seat == seat, f"view({seat}).seat is {quoted(view.seat)}.")
            require(list(view.legal_actions()) == list(legal), f"Seat {seat}'s view lists the wrong actions.")
            if not has_secrets and not run.disguise:
                continue
            for thing in everything_in(view):
                require(type(thing) is not type(state), f"Seat {seat}'s view holds a state.")
                require(not isinstance(thing, Random), f"Seat {seat}'s view holds a random generator.")
            require(
                view.sample(Random(1)) == view.sample(Random(1)), "sample uses chance other than its `rng`."
            )
            twins = [view.sample(rng), *([run.disguise(state, seat, rng)] if run.disguise else [])]
            for twin in twins:
                words = f"Seat {seat}'s views of the state and of one with other secrets differ"
                _require_same(seen, contents(twin.view(seat)), words)


def _saves(run: Playthrough) -> None:
    run.number = len(run.actions)
    opened = run.game.read_setup(json.loads(json.dumps(run.game.write_setup(run.state))) | _house(run))
    require(opened == run.states[0], "read_setup does not give the first state that write_setup described.")
    for action in run.actions:
        opened = opened.apply(str(action))
    require(opened == run.state, "The opened game ends differently.")


def _house(run: Playthrough) -> dict[str, Any]:
    return {"house_rules": getattr(run.state.rules, "house_rules", ())}


def _board(run: Playthrough) -> None:
    try:
        board = part_of(run.game, "board")
    except ModuleNotFoundError as error:
        if not (error.name or "").endswith(".board"):
            raise
        run.untried.append("the board, as there is none")
        return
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
                raise Broken(f"“{text}” is marked as legal, but refused: {refusal}") from None
        if len(plays) == len(clicks) and board.forced(view) is None:  # No click leads on to others.
            lacking = len(state.legal_actions()) - len(plays)
            require(lacking <= 0, f"{lacking} of the legal actions cannot be clicked.")


def _has_secrets(state: Any) -> bool:
    views = (state.view(seat) for seat in range(state.players))
    return any(view.sample(Random(seed)) != state for view in views for seed in range(3))


def _some(actions: Any) -> list[Any]:
    return list(actions)[:: len(actions) // MOST_ACTIONS + 1]


def _require_same(a: Any, b: Any, words: str, promise: str = "") -> None:
    if a != b:
        raise Broken(f"{words} in `{difference(a, b)}`.", promise)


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
    "a view leaks no secret": _views,
    "a saved game opens": _saves,
    "the board offers the legal actions": _board,
}
