"""The exercises of lesson 9, Write a bot. The model answers are in the solved notebook."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from random import Random
from statistics import fmean, median
from typing import Any

from gamekit import sanssouci
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.core.errors import IllegalAction, InputError, MalformedAction
from gamekit.core.protocol import Action
from gamekit.course import Exercise, Puzzle, Question, shapes
from gamekit.course.checking.attempts import Rng
from gamekit.course.lesson01 import BRIDGE
from gamekit.course.material import qualifier
from gamekit.sanssouci import State, View


def position(seed: int, turn: int, phase: str, seat: int = 0) -> State:
    """In a game of random moves, the seat's first decision of this kind from the given turn on."""
    state, rng = sanssouci.new_game(2, seed), Random(seed)
    while not (state.to_move == seat and state.turns_done(seat) >= turn and state.phase == phase):
        state = state.apply(rng.choice(state.legal_actions()))
    return state


def _positions(rng: Random, phases: Iterable[str], turns: Sequence[int]) -> Iterator[tuple[State, int]]:
    for phase, turn in product(phases, turns):
        with suppress(IndexError):  # the game ended without such a decision
            yield position(rng.randrange(10**6), turn, phase, turn % 2), turn % 2


def _labelled(state: State, seat: int, worth: Callable[[Action], float], caption: str) -> Picture:
    """The seat's garden, with a number on the cell of each action."""
    labels: dict[Any, str] = {}
    for action in sorted(state.legal_actions(), key=worth):
        cell = getattr(action, "cell", None)
        if cell:
            labels[cell] = f"{worth(action):g}"
    rings = dict.fromkeys(labels, svg.CHOICE)
    return state.gardens[seat].draw(Marks(labels=labels, rings=rings, caption=caption))


def moves_and_points(view: View) -> Picture:
    """The garden, with what each move of a noble scores."""
    values = view.rules.row_values
    return view.garden.draw(
        Marks(labels={c: f"+{values[c[0] - 1]}" for c in sorted(view.garden.noble_moves())})
    )


def _action(value: Any) -> str:
    return str(shapes.instance_of(Action | str)(value))


def _after(view: View, seat: int | None = None) -> Callable[[Action], int]:
    world = view.sample(Random(0))
    return lambda action: world.apply(action).points(view.seat if seat is None else seat)


def _judge_step(answer: str, view: View, _: Random) -> str:
    try:
        reached = view.sample(Random(0)).apply(answer).points(view.seat)
    except (IllegalAction, MalformedAction) as refusal:
        return f"`{answer}` is not legal. {refusal}"
    most = max(map(_after(view), view.legal_actions()))
    return "" if reached == most else f"`{answer}` leads to a score of {reached}, and {most} can be had."


one_step = Exercise(
    "Look one step ahead",
    cases=lambda rng: (
        (state.view(seat), Rng(0))
        for state, seat in _positions(rng, ["noble", "take", "gardener"], range(1, 18))
    ),
    expected=lambda view, rng: max(view.legal_actions(), key=_after(view)),
    returns=shapes.Shape("one of `view.legal_actions()`, not its points", _action),
    judge=_judge_step,
    mistakes={
        "The bot always takes the first action, as if all scored alike.": lambda view, rng: (
            view.legal_actions()[0]
        ),
        "The bot does what is best for seat 0, but it may sit anywhere: `view.seat` says where.": (
            lambda view, rng: max(view.legal_actions(), key=_after(view, 0))
        ),
        "The bot takes the action with the fewest points.": (
            lambda view, rng: min(view.legal_actions(), key=_after(view))
        ),
    },
    shortcuts=("greedy_bot", "heuristic_bot"),
    draw=lambda marks, view, rng: _labelled(
        view.sample(Random(0)), view.seat, _after(view), "Your points after each action."
    ),
    hints=(
        "`world.apply(action).points(view.seat)` is what one action leads to.",
        "`max(things, key=f)` returns the thing for which `f(thing)` is largest.",
        "Use `max` on `view.legal_actions()`, with `key=lambda action:` and the line from hint 1.",
    ),
    praise="Where several actions tie, any of them counts.",
)

blind_spot = Question(
    "The blind spot",
    right="tile",
    choices=("tile", "noble"),
    explanation="A tile rarely scores by itself. It helps one decision later, when a noble walks to it, and "
    "the bot does not look that far. All tiles seem the same to it, so it takes the first.",
    mistakes={"noble": "A noble's move scores at once, and that is just what this bot can see."},
)

Value = Callable[[State, int], float]


def number_of_stops(state: State, seat: int) -> int:
    """A value to try `best_ending` with."""
    return len(state.gardens[seat].noble_moves())


def minus_the_tiles(state: State, seat: int) -> int:
    """A value that is below 0, and lower at the end of a turn than at its start."""
    return -len(state.gardens[seat].occupied())


def _endings(state: State, seat: int) -> Iterator[State]:
    waiting = [state]
    while waiting:
        state = waiting.pop()
        if state.to_move == seat:
            waiting += map(state.apply, state.legal_actions())
        else:
            yield state


def _best_ending(state: State, seat: int, value: Value) -> float:
    return max(value(ending, seat) for ending in _endings(state, seat))


def _turns(rng: Random) -> Iterator[tuple[State, int, Value]]:
    starts = list(_positions(rng, ["noble", "take", "gardener"], (2, 3, 4, 5, 6, 17)))
    for value in (State.points, number_of_stops, minus_the_tiles):
        yield from ((state, seat, value) for state, seat in starts)
    yield position(1, 1, "take", 1), 0, State.points
    # Only by way of a gardener, which makes three decisions, can this turn score its best.
    yield BRIDGE, 0, State.points


def _one_deep(state: State, seat: int, value: Value) -> float:
    after = map(state.apply, state.legal_actions()) if state.to_move == seat else [state]
    return max(value(each, seat) for each in after)


def _first_branch(state: State, seat: int, value: Value) -> float:
    while state.to_move == seat:
        state = state.apply(state.legal_actions()[0])
    return value(state, seat)


whole_turn = Exercise(
    "Look to the end of the turn",
    cases=_turns,
    expected=_best_ending,
    returns=shapes.NUMBER,
    mistakes={
        "These are the best values after one decision, but a turn can have two or three.": _one_deep,
        "This is the value of always taking the first action. No other action ever counts.": _first_branch,
        "The endings are added up. You get to choose one, so take the largest.": (
            lambda state, seat, value: sum(value(ending, seat) for ending in _endings(state, seat))
        ),
        "The answer is in points, whichever `value` is handed in.": (
            lambda state, seat, value: _best_ending(state, seat, State.points)
        ),
    },
    draw=lambda marks, state, seat, value: _labelled(
        state, seat, lambda a: _best_ending(state.apply(a), seat, value), "The best ending after each action."
    ),
    hints=(
        "If `state.to_move != seat`, the turn is over: return `value(state, seat)`.",
        "Otherwise each legal action is worth `best_ending(state.apply(action), seat, value)`.",
        "Return the `max` of those numbers. It is a number that you return, not an action.",
    ),
)

patience = Question(
    "Row 5 or row 6?",
    right="noble 5,4",
    choices=("noble 5,4", "noble 6,4"),
    explanation="Stopping in row 5 scores one point less now, and keeps the move to row 6 for a later turn.",
    mistakes={"noble 6,4": "That scores most now. What can this noble still earn afterwards?"},
)


def always_the_first_action(view: Any, rng: Any) -> Action:
    """The bot that a rollout is given. It insists on being treated as any bot must be."""
    if isinstance(view, State):
        raise InputError("The bot was shown the state, with every secret in it. It may see only a view.")
    if not isinstance(view, View) or view.seat != view.to_move:
        raise InputError("The bot was not shown the view of the seat whose decision it is.")
    if not isinstance(rng, Rng):
        raise InputError("The bot was not handed `rng` as its second argument.")
    return view.legal_actions()[0]


def always_the_last_action(view: Any, rng: Any) -> Action:
    """Another bot for a rollout."""
    always_the_first_action(view, rng)
    last: Action = view.legal_actions()[-1]
    return last


def _played(state: State, bot: Any, rng: Random, goes_on: Callable[[State], bool] = lambda _: True) -> State:
    while state.to_move is not None and goes_on(state):
        state = state.apply(bot(state.view(state.to_move), rng))
    return state


def _late_positions(rng: Random) -> Iterator[tuple[State, int, Any, Random]]:
    for bot in (always_the_first_action, always_the_last_action):
        for state, seat in _positions(rng, ["take", "noble"], (17, 16, 15, 14, 9)):
            yield state, seat, bot, Rng(0)
    yield state, 1 - seat, always_the_first_action, Rng(0)
    yield position(rng.randrange(10**6), 0, "garden"), 1, always_the_first_action, Rng(0)
    yield _played(state, always_the_first_action, Rng(0)), 0, always_the_first_action, Rng(0)


rollout = Exercise(
    "Play it out",
    cases=_late_positions,
    expected=lambda state, seat, bot, rng: _played(state, bot, rng).points(seat),
    returns=shapes.NUMBER,
    mistakes={
        "These are the points after just one action. The game must be played to its end.": (
            lambda start, seat, bot, rng: _played(start, bot, rng, lambda s: s is start).points(seat)
        ),
        "These are the points when this seat's turn ends. The bot must play for the other seat too.": (
            lambda state, seat, bot, rng: _played(state, bot, rng, lambda s: s.to_move == seat).points(seat)
        ),
        "It returns the points of seat 0, whichever seat was asked for.": (
            lambda state, seat, bot, rng: _played(state, bot, rng).points(0)
        ),
    },
    draw=lambda marks, state, seat, bot, rng: state.gardens[seat].draw(),
    hints=(
        "The bot decides for whoever is to move, so show it `state.view(state.to_move)`.",
        "States never change. Keep the new one: `state = state.apply(action)`.",
        "After the loop, return `state.points(seat)`.",
    ),
)

Outcomes = dict[str, list[int]]


def _outcomes(rng: Random) -> Iterator[tuple[Outcomes]]:
    for number in range(120):
        names = rng.sample(["noble 2,1", "noble 4,3", "noble 6,3", "pass"], 2 + number // 40)
        yield ({name: [rng.randint(30, 45) for _ in range(3 + number // 40)] for name in names},)
    yield ({"pass": [0, 0, 0]},)
    yield ({"pass": [31, 31, 32], "noble 2,1": [31, 32, 32], "noble 6,3": [31, 31, 32]},)


def _most_often_best(outcomes: Outcomes) -> str:
    tops = [max(world) for world in zip(*outcomes.values(), strict=True)]
    return _by(lambda scores: sum(map(int.__eq__, scores, tops)))(outcomes)


def _by(summary: Callable[[list[int]], float]) -> Callable[[Outcomes], str]:
    return lambda outcomes: max(outcomes, key=lambda action: summary(outcomes[action]))


def _judge_choice(action: str, outcomes: Outcomes) -> str:
    if action not in outcomes:
        return f"`{action}` is not one of the actions."
    mine, best = fmean(outcomes[action]), max(map(fmean, outcomes.values()))
    return "" if mine == best else f"`{action}` averages {mine:.1f} points, and another action {best:.1f}."


on_average = Exercise(
    "Choose for all worlds",
    cases=_outcomes,
    expected=_by(fmean),
    returns=shapes.Shape("an action, which is a key of the dict", _action),
    judge=_judge_choice,
    mistakes={
        "Each action is judged by its best world. But you cannot choose the world.": _by(max),
        "Each action is judged by its worst world. That is safe, but scores less in the long run.": _by(min),
        "Each action is judged by its middle score, which ignores how good or bad the others are.": _by(
            median
        ),
        "This is the action that is best in most worlds. But it matters by how much, too.": _most_often_best,
        "The first world decides, and the others only break ties.": lambda outcomes: max(
            outcomes, key=outcomes.get
        ),
        "The answer is always the action whose name comes last in the alphabet.": max,
    },
    hints=(
        "Imagine this position a thousand times, in each of the worlds equally often. What does "
        "an action earn?",
        "`mean(outcomes[action])` is the average of one action.",
        "Looping over a dict gives its keys, so `max(outcomes, key=...)` returns an action.",
    ),
)


entry = Puzzle(
    "Qualify for the tournament",
    judge=qualifier.judge,
    watch_judge=False,
    seconds=20,
    shortcuts=("heuristic_bot", "SearchBot"),
    hints=(
        "A stop in row 5 that you have not used is worth a part of 5 points: you may never have time for it.",
        "Try 0.3 times the sum of the rows of `garden.noble_moves()`. Above 1, the bot would rather keep a "
        "stop than use it.",
        "A tile that no noble can reach yet has promise too. Add about 0.15 times the row of every tile "
        "that lies below its column's noble.",
    ),
)
