"""The exercises of lesson 9, Write a bot. The model answers are in the solved notebook."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any

from gamekit import bots, lab, sanssouci
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.core.errors import IllegalAction, MalformedAction
from gamekit.core.protocol import Action
from gamekit.course.checking import shapes
from gamekit.course.checking.exercise import Exercise
from gamekit.course.checking.question import Question
from gamekit.course.checking.task import Mistake, Puzzle
from gamekit.course.checking.trial import Rng
from gamekit.course.checking.verdict import Status, Verdict
from gamekit.sanssouci import State, View

QUALIFYING_GAMES = 16


@dataclass(frozen=True, repr=False)
class _Named:
    """A function that shows as its name in a failing call."""

    name: str
    function: Callable[..., Any]

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)

    def __repr__(self) -> str:
        return self.name


def position(seed: int, turn: int, phase: str, seat: int = 0) -> State:
    """In a game of random moves, the seat's first decision of this kind from the given turn on."""
    state, rng = sanssouci.new_game(2, seed), Random(seed)
    while not (state.to_move == seat and state.turns_done(seat) >= turn and state.phase == phase):
        state = state.apply(rng.choice(state.legal_actions()))
    return state


def _positions(phases: Iterable[str], turns: Iterable[int]) -> Iterator[tuple[State, int]]:
    for phase in phases:
        for turn in turns:
            yield position(turn, turn, phase, turn % 2), turn % 2


def _labelled(state: State, seat: int, worth: Callable[[Action], float], caption: str) -> Picture:
    """The seat's garden, with a number on the cell of each action."""
    labels: dict[Any, str] = {}
    for action in sorted(state.legal_actions(), key=worth):
        if cell := getattr(action, "cell", None):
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
    if not isinstance(value, Action | str):
        raise TypeError
    return str(value)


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
        (state.view(seat), Rng(0)) for state, seat in _positions(["noble", "take"], range(1, 17))
    ),
    expected=lambda view, rng: max(view.legal_actions(), key=_after(view)),
    returns=shapes.Shape("one of `view.legal_actions()`, not its points", _action),
    judge=_judge_step,
    mistakes={
        "The bot takes the first action, as if all scored alike. `apply` returns a new state and leaves the "
        "old one as it was: ask the new one for its points.": lambda view, rng: view.legal_actions()[0],
        "The bot counts the points of seat 0, but it may sit anywhere. Use `view.seat`.": (
            lambda view, rng: max(view.legal_actions(), key=_after(view, 0))
        ),
        "The bot takes the action with the fewest points.": (
            lambda view, rng: min(view.legal_actions(), key=_after(view))
        ),
    },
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
    explanation="A tile seldom scores by itself. It pays one decision later, when a noble walks to it, and "
    "the bot does not look that far. All tiles seem the same to it, so it takes the first.",
    mistakes={"noble": "A noble's move scores at once, and that is just what this bot can see."},
)

Value = Callable[[State, int], float]
_POINTS = _Named("points", State.points)
_STOPS = _Named("number_of_stops", lambda state, seat: len(state.gardens[seat].noble_moves()))


def _endings(state: State, seat: int) -> Iterator[State]:
    waiting = [state]
    while waiting:
        if (state := waiting.pop()).to_move == seat:
            waiting += map(state.apply, state.legal_actions())
        else:
            yield state


def _best_ending(state: State, seat: int, value: Value) -> float:
    return max(value(ending, seat) for ending in _endings(state, seat))


def _turns(rng: Random) -> Iterator[tuple[State, int, Value]]:
    for value in (_POINTS, _STOPS):
        for state, seat in _positions(["noble", "take", "gardener"], range(2, 7)):
            yield state, seat, value
    yield position(1, 1, "take", 1), 0, _POINTS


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
        "It looks only one decision ahead. After `apply`, call `best_ending` again, not `value`.": _one_deep,
        "Only the first action is tried. Is there a `return` inside the loop?": _first_branch,
        "The endings are added up. You get to choose one, so take the largest.": (
            lambda state, seat, value: sum(value(ending, seat) for ending in _endings(state, seat))
        ),
        "It always counts points. Call `value(state, seat)`, so that we can hand in a better judge later.": (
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

_LAST_ACTION = _Named("always_the_last_action", lambda view, rng: view.legal_actions()[-1])
_FIRST_ACTION = _Named("always_the_first_action", lambda view, rng: view.legal_actions()[0])


def _played(state: State, bot: Any, rng: Random, goes_on: Callable[[State], bool] = lambda _: True) -> State:
    while state.to_move is not None and goes_on(state):
        state = state.apply(bot(state.view(state.to_move), rng))
    return state


def _late_positions(rng: Random) -> Iterator[tuple[State, int, Any, Random]]:
    for bot in (_FIRST_ACTION, _LAST_ACTION):
        for state, seat in _positions(["take"], (17, 16, 15, 14, 9)):
            yield state, seat, bot, Rng(0)
    yield _played(state, _FIRST_ACTION, rng), 0, _FIRST_ACTION, Rng(0)


rollout = Exercise(
    "Play it out",
    cases=_late_positions,
    expected=lambda state, seat, bot, rng: _played(state, bot, rng).points(seat),
    returns=shapes.NUMBER,
    mistakes={
        "It stops after one action. Go on `while not state.is_over`.": (
            lambda start, seat, bot, rng: _played(start, bot, rng, lambda s: s is start).points(seat)
        ),
        "It stops when this seat's turn ends. The bot must play for the other seat too.": (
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
        names = rng.sample(["noble 2,1", "noble 4,3", "noble 6,3", "pass"], 2 + number // 80)
        yield ({name: [rng.randint(30, 45) for _ in range(3 + number // 40)] for name in names},)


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
        "Wishful thinking: each action is judged by its luckiest world. You do not get to pick it.": _by(max),
        "Each action is judged by its worst world. That is safe, but scores less in the long run.": _by(min),
        "Only the first world counts. Lists compare by their first entry, so compare averages.": (
            _by(lambda scores: scores[0])
        ),
        "The actions are compared by their names. `max` needs a `key=`.": max,
    },
    hints=(
        "`mean(outcomes[action])` is the average of one action.",
        "Looping over a dict gives its keys, so `max(outcomes, key=...)` returns an action.",
    ),
)


def _judge_legal(bot: Any) -> str:
    if not callable(bot):
        raise Mistake("Hand in the bot itself, without brackets after its name.")
    for state, seat in _positions(["garden"], [0]):
        rng = Random(0)
        while state.to_move is not None:
            mover = bot if state.to_move == seat else bots.random_bot
            answer = mover(state.view(state.to_move), rng)
            try:
                state = state.apply(answer)
            except (IllegalAction, MalformedAction) as refusal:
                cause = "A bot returns one of `view.legal_actions()`."
                raise Mistake(str(refusal), state.gardens[seat].draw(), cause=cause) from None
    return ""


def _why_it_lost(passes: float, steps: float) -> str:
    """From how often it passes and steps in a game. The greedy bot passes about once and steps six times."""
    if passes > 4:
        return (
            f"It passes {passes:.0f} times a game. If a stop promises more than it scores, the bot hoards "
            "it. Scale the promise down."
        )
    if steps > 9:
        return (
            f"It moves a noble by just one row {steps:.0f} times a game, saving the big stops until time "
            "runs out. Its hopes are too large: scale the promise down."
        )
    return "Its hopes may be for the wrong things, or of the wrong size. Luck counts too."


class _Qualifier(Puzzle):
    """One game under the watchdog finds endless loops. The match itself is then played at full speed."""

    def _judge(self, answer: Any, seed: int | str | None) -> Verdict:
        if not (trial := super()._judge(answer, seed)).passed:
            return trial
        entrants = {"yours": answer, "greedy": bots.greedy_bot}
        try:
            results = lab.simulate(sanssouci, entrants, games=QUALIFYING_GAMES, seed=9, progress=False)
        except lab.BotError as error:
            return Verdict(self.title, Status.FAILED, str(error).splitlines()[0])
        seats = [(record, record.bots.index("yours")) for record in results]
        lead = fmean(record.margins[seat] for record, seat in seats)
        words = (
            f"Over {QUALIFYING_GAMES} games against the greedy bot, its average lead is {lead:+.1f} points."
        )
        if lead > 0:
            return Verdict(self.title, Status.PASSED, f"{words} You are in the tournament.")
        passes = fmean(record.labels[seat]["pass"] for record, seat in seats)
        steps = fmean(record.labels[seat]["noble step"] for record, seat in seats)
        return Verdict(self.title, Status.FAILED, words, _why_it_lost(passes, steps))


entry = _Qualifier(
    "Qualify for the tournament",
    judge=_judge_legal,
    seconds=20,
    hints=(
        "A stop in row 5 that you have not used is worth a part of 5 points: you may never get round to it.",
        "Try 0.3 times the sum of the rows of `garden.noble_moves()`. Above 1, the bot would rather keep a "
        "stop than use it.",
        "A tile that no noble can reach yet has promise too. Add about 0.15 times the row of every tile "
        "that lies below its column's noble.",
    ),
)
