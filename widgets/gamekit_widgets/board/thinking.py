"""What may take long: a shortcut's plan, and a bot's turn, whose failure must not give its cards away."""

from collections.abc import Sequence
from typing import NamedTuple

from gamekit.core.chance import stream
from gamekit.core.errors import IllegalAction
from gamekit.core.protocol import Action, State
from gamekit_widgets.board.seated_match import SeatedMatch


class Failure(NamedTuple):
    """Why a bot did not move."""

    words: str
    secret: str = ""
    """The rest of the story, which may name the bot's cards."""


class BotTurn(NamedTuple):
    """A turn that a bot is asked for."""

    seated: SeatedMatch
    state: State

    def think(self) -> list[Action] | Failure:
        """The bot's actions, or what went wrong. It changes nothing, so it may run on any thread."""
        try:
            return self._actions()
        except IllegalAction as error:
            verdict = "It named no action" if error.rule == "notation" else f"{error.rule} forbids its move"
            return self.failure(f"played illegally. {verdict}.", error.reason)
        except (Exception, SystemExit) as error:
            return self.failure(f"raised {type(error).__name__}.", str(error))

    def failure(self, words: str, secret: str = "") -> Failure:
        """A failure whose `words` follow the bot's name."""
        return Failure(f"{self.seated.lineup.names[self.state.to_move or 0]} {words}", secret)

    def _actions(self) -> list[Action]:
        state, seat, actions = self.state, self.state.to_move, []
        assert seat is not None
        bot, turn = self.seated.lineup.players[seat], state.turns_done(seat)
        assert not isinstance(bot, str)
        while state.to_move == seat and state.turns_done(seat) == turn:
            rng = stream(self.seated.seed, "bot", seat, len(state.history))
            state = state.apply(bot(state.view(seat), rng))
            actions.append(state.history[-1])
        return actions


def plan_shortcut(seated: SeatedMatch, state: State, name: str) -> str | Sequence[Action]:
    """The selection that asks first, or else the shortcut's actions. It changes nothing."""
    surface, view = seated.surface, state.view(state.to_move or 0)
    question: str = surface.question(view, name) if hasattr(surface, "question") else ""
    return question or surface.shortcut(view, name)
