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

PICTURED_SEED, PICTURED_TURN = 3, 17


def well_played(game: Game) -> State:
    """The standard game, played by the best of the quick bots for `PICTURED_TURN` turns or half way."""
    states, rng = [game.new_game(player_counts(game)[0], PICTURED_SEED)], stream(0)
    bot = bots.heuristic_bot if find_heuristic(game) else bots.greedy_bot
    while (seat := (state := states[-1]).to_move) is not None:
        if seat == 0 and state.turns_done(0) >= PICTURED_TURN:
            return state
        states.append(state.apply(bot(state.view(seat), rng)))
    return states[(len(states) - 1) // 2]


@cache
def preview_html(name: str) -> str:
    """An image of the game with this name, well played. The Image widget fails to load under Voila."""
    game = find_game(name)
    state = well_played(game)
    look = Look(names=("You", *["Opponent"] * (state.players - 1)))
    picture = b64encode(part_of(game, "board").scene(state.view(0), look).picture.svg.encode()).decode()
    return f'<img alt="A game in progress" src="data:image/svg+xml;base64,{picture}">'
