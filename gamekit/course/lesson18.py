"""The exercises of lesson 18, Your own card or dice game. The model answers are in the solved notebook."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from gamekit import kit
from gamekit.course import Exercise, Mistake, Puzzle, Question, shapes
from gamekit.course.checking.attempts import Rng
from gamekit.course.checking.blanks import blank_in

RANDOM_GAMES = 30


@dataclass(frozen=True)
class Fishing(kit.OpenGame):
    """Choose a fish, and roll at least its size to catch it. Reach the goal to end the game."""

    NAME = "course_fishing"

    @dataclass(frozen=True)
    class Rules:
        """With `equal_turns`, the second player always has the last turn."""

        goal: int = 8
        equal_turns: bool = False

    deck = kit.Pile([1, 2, 3, 4, 5, 6] * 4)
    pond = kit.Pile(seen_by="all")
    sea = kit.Pile(seen_by="all")
    basket = kit.Pile(seen_by="all", each_seat=True)
    dice = kit.Dice()

    def set_up(self) -> Self:
        """Three fish lie in the pond."""
        return self.draw_cards(self.deck, self.pond, 3)

    def moves(self) -> list[int]:
        """The sizes of the fish in the pond."""
        goal_reached = max(self.points(0), self.points(1)) >= self.rules.goal
        last_turn_is_due = self.rules.equal_turns and self.mover == 1
        return [] if goal_reached and not last_turn_is_due else sorted(set(self.pond))

    def after(self, move: int) -> Self:
        """The position after one try at a fish of this size."""
        game = self.roll()
        target = game.basket[self.mover] if game.dice[0] >= move else game.sea
        game = game.play_card(move, game.pond, target)
        return game.draw_cards(game.deck, game.pond)

    def points(self, seat: int) -> int:
        """The total size of the fish in this seat's basket."""
        return int(sum(self.basket[seat]))


def _average(size: int, sides: int) -> float:
    return size * max(0, sides - size + 1) / sides


average_catch = Exercise(
    "The value of a fish",
    cases=lambda rng: ((size, sides) for sides in (6, 4, 8, rng.randint(9, 20)) for size in range(1, 9)),
    expected=_average,
    returns=shapes.NUMBER,
    mistakes={
        "A roll that equals the size does not count here. It catches the fish too.": (
            lambda size, sides: size * max(0, sides - size) / sides
        ),
        "This is the probability of a catch. Multiply it by the points.": (
            lambda size, sides: _average(size, sides) / size
        ),
    },
    hints=(
        "Go through the rolls from 1 to `sides`. What does each roll score?",
        "Add up the scores of all rolls, and divide by `sides`.",
    ),
)


def _check_turn(before: Any, size: int, after: Any) -> None:
    seat = before.mover
    if len(after.dice) != 1 or after.dice != before.roll().dice:
        raise Mistake("Roll one die, once in every turn, and keep the position that `roll` returns.")
    caught = after.dice[0] >= size
    pond = Counter([*before.pond, *before.deck[:1]]) - Counter([size])
    piles = {
        f"basket[{seat}]": (after.basket[seat], [*before.basket[seat], *[size] * caught]),
        f"basket[{1 - seat}]": (after.basket[1 - seat], before.basket[1 - seat]),
        "sea": (after.sea, [*before.sea, *[size] * (not caught)]),
        "pond": (after.pond, pond.elements()),
    }
    for name, (found, right) in piles.items():
        cards = sorted(right)
        if sorted(found) != cards:
            raise Mistake(
                f"Seat {seat} chooses a fish of size {size}, and rolls {after.dice[0]}. "
                f"Then `{name}` should hold {cards}, but it holds {sorted(found)}."
            )


def _judge_turns(game: Any) -> str:
    _check_is_game(game)
    rng = Random(18)
    for seed in range(6):
        state = game.new_game(seed=seed)
        while not state.is_over:
            size = rng.choice(state.legal_actions())
            before, state = state, state.apply(size)
            _check_turn(before, size, state)
    return "In six random games, every fish went where the rules say."


def _check_is_game(game: Any) -> None:
    if not (isinstance(game, type) and issubclass(game, kit.OpenGame)):
        raise Mistake("Hand in the class itself, without brackets after its name.")


one_turn = Puzzle(
    "One turn of Fishing",
    judge=_judge_turns,
    untouched=lambda game: blank_in(getattr(game, "after", None)),
    hints=(
        "Begin with `game = self.roll()`. Then compare `game.dice[0]` with `move`.",
        "The target is `game.basket[self.mover]` or `game.sea`. Move the fish there with `play_card`.",
        "End with `return game.draw_cards(game.deck, game.pond)`.",
    ),
)

peeking = Question(
    "Waiting for a large fish",
    right="no",
    choices=("yes", "no"),
    explanation="The deck is face down. If the allowed moves depended on its top card, a player could learn "
    "something about that card from them. So `moves` may use only what the mover can see.",
    mistakes={"yes": "At a real table, how would a player know whether waiting is allowed?"},
)


def _ponds(rng: Random) -> Iterator[tuple[Fishing, Random]]:
    for _ in range(40):
        yield Fishing.new_game(seed=rng.getrandbits(32)).view(0), Rng(1)


def _best_fish(view: Fishing, _rng: Random) -> int:
    return int(max(view.legal_actions(), key=lambda size: _average(size, 6)))


def _judge_fish(size: int, view: Fishing, rng: Random) -> str:
    if size not in view.legal_actions():
        return f"There is no fish of size {size} in the pond."
    best = _best_fish(view, rng)
    if _average(size, 6) < _average(best, 6):
        return f"Size {size} is worth {_average(size, 6):.2f} on average, and size {best} is worth more."
    return ""


angler = Exercise(
    "A thinking player",
    cases=_ponds,
    expected=_best_fish,
    judge=_judge_fish,
    returns=shapes.NUMBER,
    mistakes={
        "The bot always takes the largest fish, which often escapes.": (
            lambda view, rng: max(view.legal_actions())
        )
    },
    hints=("`max(things, key=f)` returns the thing for which `f(thing)` is largest.",),
)

first_seat = Question(
    "Who has the advantage?",
    right="first",
    choices=("first", "second", "neither"),
    explanation="The game ends as soon as somebody reaches the goal. If both players need the same number of "
    "turns, the first player gets there first.",
    mistakes=dict.fromkeys(("second", "neither"), "Do both players always get the same number of turns?"),
)


def _still_empty(game: Any) -> str:
    has_no_moves = getattr(game, "moves", None) is kit.OpenGame.moves
    return "Replace the `...` with your game, and run the cell again." if has_no_moves else ""


def _judge_own_game(game: Any) -> str:
    _check_is_game(game)
    members = [member for base in game.__mro__ for member in vars(base).values()]
    if not any(isinstance(member, kit.Pile | kit.Dice) for member in members):
        raise Mistake("The game has no cards and no dice. Give it a `kit.Pile` or `kit.Dice`.")
    try:
        kit.check_game(game, games=2)
    except kit.BrokenPromise as broken:
        raise Mistake(str(broken)) from None
    rng, winners, most_options = Random(18), set(), 0
    for seed in range(RANDOM_GAMES):
        state = game.new_game(seed=seed)
        while not state.is_over:
            most_options = max(most_options, len(state.legal_actions()))
            state = state.apply(rng.choice(state.legal_actions()))
        winners.add((state.winners(), state.points(0) if state.players == 1 else 0))
        if most_options > 1 and len(winners) > 1:
            return "Your game passes `check_game`. Players have choices, and the result is open."
    if most_options < 2:
        raise Mistake(f"In {RANDOM_GAMES} random games, no player ever had more than one move.")
    raise Mistake(f"All {RANDOM_GAMES} random games had the same result. Look at `points` or `winner`.")


own_game = Puzzle(
    "From your idea to a game",
    judge=_judge_own_game,
    untouched=_still_empty,
    seconds=20,
    hints=(
        "Copy the class `Fishing`, and change one rule at a time. Run the check after each change.",
        "The game ends when `moves` returns an empty list. `sum(self.turns)` counts the moves so far.",
    ),
)
