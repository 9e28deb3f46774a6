"""The HTML of the controls round a board. The browser reports the `data-press` of each that is used."""

import time
from collections.abc import Mapping
from functools import lru_cache

from gamekit.bots.heuristic import find_heuristic
from gamekit.core import saves
from gamekit.core.drawing.svg import data_address
from gamekit.core.errors import SaveError
from gamekit.core.protocol import State
from gamekit.core.words import counted
from gamekit_widgets.board.seats import (
    MAX_NAME_LENGTH,
    PERSON,
    Lineup,
    Player,
    players_for,
    saved_name,
    title_of,
)
from gamekit_widgets.board.session import Session
from gamekit_widgets.markup import html


@lru_cache(maxsize=2048)
def bar_html(
    name: str = "", your_turn: bool = False, is_reviewing: bool = False, **usable: bool | None
) -> str:
    """The main buttons, after a seat's name. Each is usable, disabled, or with None or nothing hidden."""
    return html("bar", name=name, your_turn=your_turn, is_reviewing=is_reviewing, usable=usable)


def bar_of(session: Session) -> str:
    """The main buttons of a board that has the whole game."""
    state = session.match.state
    return bar_html(
        is_reviewing=bool(session.review),
        undo=session.seated.can_undo,
        redo=session.match.can_redo,
        hint=session.is_active if find_heuristic(state.game) else None,
        help=True,
        resume=session.can_resume or None,
        review=can_review(state) or None,
    )


def can_review(state: State) -> bool:
    """Whether the game is over and the coach can judge it."""
    return state.is_over and state.players > 1 and find_heuristic(state.game) is not None


def extras_html(session: Session) -> str:
    """The controls that a narrow board keeps behind More."""
    has_graph = getattr(session.match.state.game, "HAS_GRAPH", True)
    return html("extras", session=session, has_graph=has_graph, actions=len(session.match.actions))


def files_html(session: Session, address: str) -> str:
    """Download / Open. A saved game holds every secret, so this is empty until it is asked for."""
    if not session.files_open:
        return ""
    match, file, code, trouble = session.match, "", "", ""
    try:
        file, code = data_address("application/json", match.to_json().encode()), match.to_code()
    except SaveError as error:
        trouble = str(error)
    earlier = {
        name: time.strftime("%d %b, %H:%M:%S", time.localtime(at)) for name, at in session.earlier().items()
    }
    return html(
        "files",
        game=match.state.game,
        file=file,
        code=code,
        trouble=trouble,
        address=address,
        most_bytes=saves.MAX_BYTES,
        earlier=earlier,
        others=counted(len(earlier), "other game"),
    )


def question_html(session: Session) -> str:
    """Who sits in the seats that a saved game leaves open, or what to do about a failed or slow bot."""
    seated = session.seated
    if not seated.must_ask_seats:
        return html("rescue", failure=session.failure) if session.failure or session.is_slow else ""
    offered = _offered(session)
    labels = {saved_name(player): label for label, player in offered.items()}
    suggested = {seat: labels.get(saved_name(seated.lineup.players[seat]), PERSON) for seat in seated.unknown}
    return html(
        "seats", offered=offered, suggested=suggested, saved=seated.match.seats, longest=MAX_NAME_LENGTH
    )


def chosen_lineup(session: Session, form: Mapping[str, str]) -> Lineup:
    """The line-up after the question of who sits where was answered with this form."""
    players, names = list(session.seated.lineup.players), list(session.seated.lineup.names)
    for seat in session.seated.unknown:
        players[seat] = _offered(session)[form[f"player{seat}"]]
        names[seat] = form[f"name{seat}"].strip()[:MAX_NAME_LENGTH]
    return Lineup.of(players, names)


def _offered(session: Session) -> dict[str, Player]:
    """The usual players, and the other bots that the board began with, by their labels."""
    offered = players_for(session.match.state.game)
    for number, bot in enumerate(session.at_hand.players, 1):
        if saved_name(bot) not in map(saved_name, offered.values()):
            offered[f"{title_of(bot)}: the bot of player {number} in the cell"] = bot
    return offered


def hints_html(session: Session) -> str:
    """A row for each of the coach's choices."""
    hints = session.hints
    return html("hints", choices=hints) if hints else ""
