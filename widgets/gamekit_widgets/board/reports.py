"""What a board says and shows for a session: the scene or its cover, the prompt, the log and the sheets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import HEIGHT, WIDTH, Look
from gamekit.core.guide import guide_of
from gamekit.core.protocol import State
from gamekit.core.words import counted, listed
from gamekit.kit import OpenGame
from gamekit_widgets.board.session import REVEAL, Session
from gamekit_widgets.markup import html

LOG_ACTIONS = 60


def picture_and_prompt(session: Session, width: int = WIDTH) -> tuple[str, str]:
    """The SVG for so many pixels across, and the line above it. Only the viewer's view is ever drawn."""
    seated = session.seated
    if session.review and session.review.turns:
        return session.review.picture_and_prompt(session.selected, width)
    if session.viewer is None:
        picture, prompt = _cover(session, width)
    else:
        look = Look(seated.lineup.names, session.is_active, session.selected, session.graph, width)
        scene = seated.surface.scene(session.shown_state.view(session.viewer), look)
        picture, prompt = scene.picture.svg, scene.prompt
        # Without secrets, no cover tells people whose turn it is.
        name, is_open = look.names[session.viewer], not getattr(session.match.state.game, "HAS_SECRETS", True)
        if is_open and len(seated.humans) > 1 and name not in prompt:
            prompt = f"{name} to move. {prompt}"
    return picture, _news(session) or prompt


def message(session: Session) -> str:
    """The answer to the last click, or else what has gone wrong."""
    return session.remark or (session.failure.words if session.failure else session.unsaved)


def _news(session: Session) -> str:
    match, names = session.match, session.seated.lineup.names
    name = names[match.state.to_move or 0]
    if session.moment is not None:
        return f"After {session.moment} of {len(match.actions)} actions. Slide to the end to go on."
    if match.state.is_over:
        return result(match.state, names)
    if session.failure:
        return "The game is kept. Try again, or take over."
    if session.seated.is_bots_turn:
        return f"{name} is still thinking. Wait, or take over." if session.is_slow else f"{name} is thinking…"
    return ""


def _cover(session: Session, width: int) -> tuple[str, str]:
    seated, seat = session.seated, session.match.state.to_move or 0
    name, middle, height = seated.lineup.names[seat], width / 2, HEIGHT if width > 640 else 340
    short, button = svg.shortened(name, width // 24), ""
    if [svg.shortened(each, width // 24) for each in seated.lineup.names].count(short) > 1:
        short = f"Seat {seat + 1}"
    colour = svg.SEAT_COLOURS[seat % len(svg.SEAT_COLOURS)]
    if seated.must_ask_seats:
        title, words, colour = "Who sits where?", "Nobody moves until you say.", svg.MUTED
        prompt = "The saved game leaves seats open. Choose their players above, then press Play on."
    elif seated.is_bots_turn:
        title, words, prompt = short, "A bot is to move.", ""
    else:
        title, words, prompt = f"Next: {short}", "Everyone else, look away.", f"Hand the screen to {name}."
        button = svg.button(svg.Box(middle - 100, height / 2 + 25, 200, 48), "Show my view", REVEAL)
        button = svg.group(button, data_dodge=-165)  # See canvas-input.js. That is above the title.
    picture = svg.document(
        width,
        height,
        "The board is covered.",
        svg.rect(svg.Box(0, 0, width, height).inset(14), colour, 10),
        svg.text(middle, height / 2 - 45, title, 32 if width > 640 else 22, "#fff", "middle", bold=True),
        svg.text(middle, height / 2 - 9, words, 16, "#fff", "middle"),
        button,
    )
    return picture.svg, prompt


def result(state: State, names: Sequence[str]) -> str:
    """Who has won a finished game, with how many points, and by which tie-break if one was needed."""
    points, winners = [state.points(seat) for seat in range(state.players)], state.winners()
    best = counted(max(points), "point")
    if state.players == 1:
        return f"Game over: {best}."
    verb = "wins" if len(winners) == 1 else "share the win"
    words = f"Game over: {listed(names[seat] for seat in winners)} {verb}"
    if isinstance(state, OpenGame) and type(state).points is OpenGame.points:  # a game without points
        return f"{words}."
    words += f" with {best}"
    beaten = [seat for seat in range(state.players) if points[seat] == max(points) and seat not in winners]
    if not winners or not beaten:
        return f"{words}."
    guide = guide_of(state.game)
    if guide is None:
        return f"{words} on the tie-break."
    reasons = (f"{guide.tie_break(state, winners[0], seat)} against {names[seat]}" for seat in beaten)
    return f"{words} on the tie-break: {'; '.join(reasons)}."


def log_html(session: Session) -> str:
    """The latest actions, a line per run of one seat, and every note. The newest comes first."""
    return story_html(_log_entries(session), session.seated.lineup.names)


def story_html(entries: Iterable[tuple[int | None, str]], names: Sequence[str], summary: str = "") -> str:
    """A log of these entries, each the words of a seat, or with None a note. A `summary` folds it away."""
    lines: list[tuple[str | None, str]] = []
    for seat, run in groupby([entry for entry in entries if entry[1]], key=lambda entry: entry[0]):
        if seat is None:
            lines += [(None, words) for _, words in run]
        else:
            lines.append((names[seat], _in_a_row(words for _, words in run)))
    return html("log", lines=lines, summary=summary)


def _log_entries(session: Session) -> Iterator[tuple[int | None, str]]:
    """The seat and the words of each entry, oldest first. A note has no seat."""
    end = None if session.moment is None else session.moment + 1
    states = session.match.states[:end][-LOG_ACTIONS:]
    notes = sorted(session.match.notes, key=lambda note: note.after)
    for before, state in zip((None, *states), states, strict=False):
        if before:
            yield before.to_move or 0, before.narrate(state.history[-1])
        while notes and notes[0].after <= len(state.history):
            yield None, notes.pop(0).text


def _in_a_row(deeds: Iterable[str]) -> str:
    """One sentence for what a seat did, in which repeats are counted."""
    parts = []
    for deed, repeats in groupby(deeds):
        count = len(list(repeats))
        parts.append(deed if count == 1 else f"{deed} ({count} times)")
    return "; ".join(parts)


def final_sheet_html(state: State, names: Sequence[str]) -> str:
    """Every seat's score sheet, once the game is over. A rule's id is a button that opens the rule."""
    if not state.is_over:
        return ""
    winners = state.winners() if state.players > 1 else ()
    seats = [(names[seat], seat in winners, sheet) for seat, sheet in enumerate(state.scores())]
    return html("final_scores", seats=seats, is_rule_id=re.compile("[A-Z][0-9]+").fullmatch)
