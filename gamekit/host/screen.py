"""All that one device is sent: the drawing and the words of its seat, or of an onlooker."""

from typing import Any

from gamekit.bots.heuristic import find_heuristic
from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import NARROWEST, WIDTH, Look
from gamekit.core.errors import IllegalAction
from gamekit.core.words import listed
from gamekit.host.table import HostedTable, SeatSession
from gamekit_widgets.board import reports
from gamekit_widgets.canvas import assembled

LOG_ACTIONS = 40


class Screen:
    """One open page. `seat` is None for the projector."""

    def __init__(self, table: HostedTable, seat: int | None) -> None:
        self.table, self.seat, self.width = table, seat, WIDTH
        self.session = None if seat is None else SeatSession(table, seat)
        self.revision = self._current_since = 0
        self.message = ""
        self._sent: dict[str, Any] = {"_pieces": []}

    def resize(self, width: int) -> None:
        """Draw for so many pixels across from now on."""
        self.width = max(NARROWEST, min(WIDTH, width))

    def click(self, target: str, revision: int) -> None:
        """Act on a click, unless it was made on a drawing that offered another decision."""
        self.message = ""
        if self.session and revision >= self._current_since and not self.table.free_seats:
            try:
                self.session.click(target)
            except IllegalAction as refusal:
                self.message = str(refusal)
                self.table.record.refusals.append(refusal.rule)
                del self.table.record.refusals[1000:]

    def news(self) -> dict[str, Any]:
        """The values that differ from those sent before. Most are the traits of a `Canvas`."""
        self.revision += 1
        if self.session and self.session.follow():
            self._current_since, self.message = self.revision, ""
        picture, prompt = self._picture_and_prompt()
        pieces, assembly = assembled(picture, self._sent["_pieces"])
        table, seat, state = self.table, self.seat, self.table.state
        names = table.seated.lineup.names
        values = {
            "_pieces": pieces,
            "_assembly": assembly,
            "prompt": prompt,
            "message": self.message or (self.session.remark if self.session else ""),
            "revision": self.revision,
            "log": self._log(),
            "sheet": reports.final_sheet_html(state, names) if state.is_over else "",
            "name": "" if seat is None else names[seat],
            "yourTurn": bool(self.session and self.session.is_active),
            "undo": seat is not None and table.may_undo(seat),
            "start": seat is not None and bool(table.free_seats),
            "over": seat is not None and state.is_over,
            "canReview": seat is not None and state.is_over and find_heuristic(state.game) is not None,
            "answered": str(seat) in table.record.answers,
            "rematchOpen": table.record.rematch is not None,
        }
        changed = {name: value for name, value in values.items() if self._sent.get(name) != value}
        self._sent = values
        return changed

    def _picture_and_prompt(self) -> tuple[str, str]:
        table, state, names = self.table, self.table.state, self.table.seated.lineup.names
        if table.free_seats:
            here = [name for seat, name in enumerate(names) if table.record.tokens[seat]]
            words = f"{len(here)} of {len(names)} seats are taken"
            return self._notice(f"Table {table.number}", words), f"Waiting for players. Here: {listed(here)}."
        if self.session:
            picture, prompt = reports.picture_and_prompt(self.session, self.width)
        elif hasattr(state, "public_view"):
            picture, prompt = (
                table.seated.surface.scene(state.public_view(), Look(names, width=self.width)).picture.svg,
                "",
            )
        else:
            picture, prompt = self._notice(f"Table {table.number}", "This game has no public view."), ""
        if state.is_over:
            return picture, reports.result(state, names)
        if self.session and self.session.is_active:
            return picture, prompt
        thinking = [name for seat, name in enumerate(names) if table.may_decide(seat)]
        chosen = table.record.sealed.get(str(self.seat))
        return picture, f"{f'You chose “{chosen}”. ' if chosen else ''}Waiting for {listed(thinking)}."

    def _notice(self, title: str, words: str) -> str:
        middle = self.width / 2
        parts = (
            svg.text(middle, 70, title, 26, anchor="middle", bold=True),
            svg.text(middle, 105, words, 15, anchor="middle"),
        )
        return svg.document(self.width, 160, f"{title}. {words}", *parts).svg

    def _log(self) -> str:
        """What has happened since this seat's last turn, or lately."""
        story = self.table.story[-LOG_ACTIONS:]
        own = [place for place, (seat, _) in enumerate(story) if seat == self.seat]
        others = [place for place, (seat, _) in enumerate(story) if seat != self.seat]
        earlier = [place for place in own if place < max(others, default=0)]
        since = story[earlier[-1] + 1 :] if earlier else story
        return reports.story_html([entry for entry in since if entry[1]], self.table.seated.lineup.names)
