"""The picture on the first screen: a game some way in, as good players would have it."""

from base64 import b64encode
from functools import cache

from gamekit import bots
from gamekit.bots.heuristic import find_heuristic
from gamekit.core.catalog import find_game, part_of
from gamekit.core.chance import stream
from gamekit.core.drawing.scene import Look
from gamekit.core.protocol import Game, State
from gamekit_widgets.page.forms import player_counts

PICTURED_TURN = 14


def well_played(game: Game) -> State:
    """The standard game after the best of the quick bots has played `PICTURED_TURN` turns in each seat."""
    state, rng = game.new_game(player_counts(game)[0], 0), stream(0)
    bot = bots.heuristic_bot if find_heuristic(game) else bots.greedy_bot
    while (seat := state.to_move) is not None and state.turns_done(0) < PICTURED_TURN:
        state = state.apply(bot(state.view(seat), rng))
    return state


@cache
def preview_html(name: str) -> str:
    """An image of the game with this name, well played. The Image widget fails to load under Voila."""
    game = find_game(name)
    state = well_played(game)
    look = Look(names=("You", *["Opponent"] * (state.players - 1)))
    picture = b64encode(part_of(game, "board").scene(state.view(0), look).picture.svg.encode()).decode()
    return f'<img alt="A game in progress" src="data:image/svg+xml;base64,{picture}">'
