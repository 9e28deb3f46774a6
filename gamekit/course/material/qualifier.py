"""The match against the greedy bot by which a student's bot qualifies in lesson 9.

Leads scatter by about 14 points a game, and a fair first bot gains 2 to 5, so no match that a student would
wait for tells it from noise. The coach therefore also compares each of its turns with what the greedy bot
would have made of that same turn. This has little luck in it, but a bot can please the coach and still lose.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from gamekit import bots, sanssouci
from gamekit.core.advice import default_weights
from gamekit.core.errors import IllegalAction, MalformedAction
from gamekit.course.checking.task import Mistake, require_function
from gamekit.sanssouci import State, heuristic

GAMES = 32
CLEAR_LEAD = 9
"""An average lead that needs no second opinion. Between equals it scatters by 2.5."""
HOPELESS = -15
"""An average lead at which the match is given up after a quarter of its games."""
_WEIGHTS = default_weights(heuristic.FEATURES)


class GameResult(NamedTuple):
    """How one game went for the student's bot."""

    lead: int
    gain: float
    """The points by which the coach prefers its turns to the greedy bot's, added up."""
    labels: Counter[str]


def judge(bot: Any) -> str:
    """Praise for a bot that outscores the greedy bot by more than luck. Any other is a Mistake."""
    require_function(bot, 2)
    games = [_play(bot, 0)]
    bot = getattr(bot, "__wrapped__", bot)  # one game finds endless loops; the watchdog is 4 times slower
    games += [_play(bot, number) for number in range(1, GAMES // 4)]
    if fmean(game.lead for game in games) > HOPELESS:
        games += [_play(bot, number) for number in range(len(games), GAMES)]
    leads, gains = [game.lead for game in games], [game.gain for game in games]
    words = f"Over {len(games)} games against the greedy bot, its average lead is {fmean(leads):+.1f} points."
    if fmean(leads) <= 0:
        raise Mistake(words, cause=_habit(games))
    if fmean(leads) >= CLEAR_LEAD:
        return f"{words} You are in the tournament."
    words += (
        " That alone could be luck. Turn by turn, the coach rates its choices "
        f"{fmean(gains):+.1f} points a game against the greedy bot's"
    )
    if _beyond_luck(gains):
        return f"{words}, which is beyond luck. You are in the tournament."
    raise Mistake(f"{words}, which does not show that they are better.", cause=_habit(games))


def _beyond_luck(values: Sequence[float]) -> bool:
    deals = [fmean(values[game : game + 2]) for game in range(0, len(values), 2)]
    return fmean(deals) > 3.3 * stdev(deals) / sqrt(len(deals))


def _play(bot: Callable[..., Any], number: int) -> GameResult:
    """Each deal is played from both seats."""
    deal, seat = divmod(number, 2)
    state, rng, rivals_rng = sanssouci.new_game(2, deal), Random(number), Random(f"greedy {number}")
    labels: Counter[str] = Counter()
    gain = 0.0
    while not state.is_over:
        greedily = _turn(state, bots.greedy_bot, rivals_rng, Counter())
        if state.to_move == seat:
            state = _turn(state, bot, rng, labels)
            gain += _outlook(state, seat) - _outlook(greedily, seat)
        else:
            state = greedily
    return GameResult(state.points(seat) - state.points(1 - seat), gain, labels)


def _turn(state: State, bot: Callable[..., Any], rng: Random, labels: Counter[str]) -> State:
    seat = state.to_move
    while seat is not None and state.to_move == seat:
        view = state.view(seat)
        action = bot(view, rng)
        try:
            state = state.apply(action)
        except (IllegalAction, MalformedAction) as refusal:
            cause = "A bot returns one of `view.legal_actions()`."
            raise Mistake(str(refusal), view.garden.draw(), cause=cause) from None
        labels.update(view.labels(action))
    return state


def _outlook(state: State, seat: int) -> float:
    return state.points(seat) if state.is_over else heuristic.outlook(state, seat, _WEIGHTS)


def _habit(games: list[GameResult]) -> str:
    passes, steps = (fmean(game.labels[label] for game in games) for label in ("pass", "noble step"))
    if passes > 4:
        return (
            f"It passes {passes:.0f} times a game, and the greedy bot about once. A bot saves its stops "
            "like this if they promise more than they score."
        )
    if steps > 9:
        return (
            f"It moves a noble by just one row {steps:.0f} times a game, and the greedy bot about six times. "
            "A bot saves its big stops like this, until time runs out, if their promise is too large."
        )
    return ""
