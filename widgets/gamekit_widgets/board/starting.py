"""`play`: from a game, a state or a match to a board."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from gamekit.core.drawing import scene
from gamekit.core.errors import IllegalAction, InputError, quoted
from gamekit.core.kept_work import Slot
from gamekit.core.match import Match
from gamekit.core.protocol import Game, State
from gamekit_widgets.board.autosave import FOLDER, Autosave, FolderStore
from gamekit_widgets.board.seated_match import SeatedMatch
from gamekit_widgets.board.seats import ALONE, Lineup, Player, check_seats
from gamekit_widgets.board.session import Session
from gamekit_widgets.board.widget import Board
from gamekit_widgets.panel import in_kernel


def play(
    game: Game | State | Match,
    seats: Sequence[Player] | None = None,
    seed: int | None = None,
    rules: Any = None,
    *,
    names: Sequence[str] | None = None,
    graph: bool = False,
    autosave: bool | str | os.PathLike[str] = True,
) -> Board:
    """A board to play on, which shows itself at the end of a cell.

    >>> from gamekit import bots, sanssouci
    >>> play(sanssouci, ["human", bots.greedy_bot], seed=1)
    <Board of Sanssouci: Player, Greedy bot>

    Args:
        game: A game such as `gamekit.sanssouci`, for a new deal; or a state or a `Match` to go on from.
        seats: For each seat "human" or a bot. The default is the seats that a saved match names, and
            otherwise one person against greedy bots.
        seed: The same number gives the same deal, and the same answers from the bots.
        rules: The game's `Rules`, if they are not the standard ones.
        names: A name for each seat.
        graph: Whether to start with the graph laid over the board.
        autosave: The folder that keeps games in progress. True means "gamekit-saves" beside the notebook.
    """
    seats = None if seats is None else check_seats(seats)
    match = _match_of(game, seats, seed, rules)
    if not seats and match.seats:
        seated = SeatedMatch.opened(match, ALONE, seed, names)
    else:
        seated = SeatedMatch(
            match, Lineup.of(seats or ALONE.resized(match.state.players).players, names), seed
        )
    if isinstance(autosave, bool):
        folder = Path(FOLDER) if autosave and in_kernel() else None
    else:
        folder = Path(autosave)
    saves = Autosave(FolderStore(folder), match.state.game.NAME) if folder else None
    board = Board(Session(seated, saves, graph))
    if game is match.states[0]:
        _keep_in_notebook(board, seated.surface)
    return board


def _match_of(game: Any, seats: Sequence[Player] | None, seed: int | None, rules: Any) -> Match:
    # The state of a game that is written as one class has `new_game` too, so states are told apart first.
    is_state = hasattr(game, "history") and not isinstance(game, type)
    if is_state or isinstance(game, Match):
        if rules is not None:
            raise InputError("a state or a match has its rules already; give rules with a game.")
        return game if isinstance(game, Match) else Match(game)
    if not hasattr(game, "new_game"):
        raise InputError(
            f"play needs a game such as gamekit.sanssouci, a state or a Match, not {quoted(game)}."
        )
    players = getattr(game, "PLAYERS", (2,))[0] if seats is None else len(seats)
    return Match(game.new_game(players, seed, rules))


def _keep_in_notebook(board: Board, surface: scene.Board) -> None:
    """A board made from a state is a lesson's puzzle, so what is clicked on it is the student's work."""
    first = board.match.states[0]
    start = "\n".join(sorted(map(str, first.legal_actions())))
    look = scene.Look(tuple(f"Seat {seat}" for seat in range(first.players)))
    picture = surface.scene(first.view(first.to_move or 0), look).picture.svg
    slot = Slot("board")
    board.keep_in(slot)
    work = slot.load(start, picture)
    if isinstance(work, list) and all(isinstance(action, str) for action in work):
        with suppress(IllegalAction):  # The cell has been changed to another position.
            board.replay(work)

    def save(match: Match) -> None:
        if match.states[0] == first:  # A game with another deal is not this cell's work, and is autosaved.
            board.keep(start, [str(action) for action in match.actions] or None, picture)

    board.on_change(save)
