"""The picture on the first screen: a game some way in, as good players would have it."""

from functools import cache

from gamekit import bots
from gamekit.bots.heuristic import find_heuristic
from gamekit.core.catalog import find_game
from gamekit.core.chance import stream
from gamekit.core.drawing.scene import Look
from gamekit.core.drawing.svg import image_html
from gamekit.core.protocol import Game, State
from gamekit.kit.plain_board import board_of
from gamekit_widgets.page.form import player_counts

PICTURED_SEED, PICTURED_TURN = 3, 17


def well_played(game: Game) -> State:
    """The standard game, played by the best of the quick bots for `PICTURED_TURN` turns or half way."""
    state, rng = game.new_game(next(player_counts(game)), PICTURED_SEED), stream(0)
    bot = bots.heuristic_bot if find_heuristic(game) else bots.greedy_bot
    states = [state]
    while state.to_move is not None:
        if state.to_move == 0 and state.turns_done(0) >= PICTURED_TURN:
            return state
        state = state.apply(bot(state.view(state.to_move), rng))
        states.append(state)
    return states[(len(states) - 1) // 2]


@cache
def preview_html(name: str) -> str:
    """An image of the game with this name, well played."""
    game = find_game(name)
    state = well_played(game)
    look = Look(names=("You", *["Opponent"] * (state.players - 1)))
    return image_html(board_of(game).scene(state.view(0), look).picture.svg, "A game in progress")
