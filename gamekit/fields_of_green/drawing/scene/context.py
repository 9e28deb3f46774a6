"""What the areas of a scene share: the selection, and what the viewer is about to do."""

import json
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, Self

from gamekit.core.cells import Cell
from gamekit.core.drawing.scene import Look, play_target, select_target
from gamekit.core.frozen import lazy
from gamekit.core.protocol import Action
from gamekit.fields_of_green import Card, Farm, Tile, View
from gamekit.fields_of_green.drawing.scene.areas import Areas, areas_for
from gamekit.fields_of_green.model.actions import (
    Build,
    BuildSilo,
    BuildTower,
    HarvestCard,
    Keep,
    Pick,
    Place,
    Restore,
)

JOBS: dict[str, Action] = {"": Build(), "tower": BuildTower(), "silo": BuildSilo(), "restore": Restore()}
"""The actions that need a cell, by their `Focus.mode`."""


class Focus(NamedTuple):
    """What is selected. It travels as text in `Look.selected`."""

    item: int | None = None
    """Which of the cards or tiles in the tray."""
    mode: str = ""
    """The button that is pressed: one of JOBS, "market", "stop" or "finish"."""
    cell: Cell | None = None
    seat: int | None = None
    """Whose farm is enlarged, if not the viewer's."""
    panel: str = ""
    """"discards" or "spare", if one of these lists is open."""
    split: tuple[int, ...] | None = None

    def key(self) -> str:
        """The selection as the text that `read` takes."""
        chosen = {name: value for name, value in self._asdict().items() if value not in (None, "")}
        return json.dumps(chosen, separators=(",", ":")) if chosen else ""

    @classmethod
    def read(cls, key: str) -> Self:
        """The selection that a `Look.selected` stands for."""
        chosen: dict[str, Any] = json.loads(key or "{}")
        chosen = {name: tuple(v) if isinstance(v, list) else v for name, v in chosen.items()}
        return cls(**chosen)


@dataclass(frozen=True)
class Context:
    """A view and how it is looked at, with what follows from the two."""

    view: View
    look: Look

    @lazy
    def areas(self) -> Areas:
        """Where the parts of the scene lie."""
        return areas_for(self.look.width, self.view.players)

    @lazy
    def focus(self) -> Focus:
        """What is selected."""
        return Focus.read(self.look.selected)

    @lazy
    def step(self) -> str:
        """What the viewer must decide now, or "" while they can only look."""
        return self.view.step if self.look.active and self.view.to_move == self.view.seat else ""

    @lazy
    def farm(self) -> Farm:
        """The viewer's farm."""
        return self.view.farms[self.view.seat]

    @lazy
    def shown_seat(self) -> int:
        """The seat whose farm is enlarged."""
        return self.view.seat if self.focus.seat is None else self.focus.seat

    @property
    def shown_farm(self) -> Farm:
        """The farm that is enlarged."""
        return self.view.farms[self.shown_seat]

    @property
    def visiting(self) -> bool:
        """Whether the enlarged farm is another seat's."""
        return self.shown_seat != self.view.seat

    @lazy
    def items(self) -> tuple[Card | Tile, ...]:
        """The cards or tiles in the tray."""
        if self.step == "keep":
            return tuple(self.view.drawn)
        if self.step == "attach":
            return tuple(self.farm.spare)
        if self.step == "equip":
            return ()
        return tuple(self.view.offer if self.view.players == 2 else self.view.hands[self.view.seat])

    @property
    def item(self) -> Card | Tile | None:
        """The card or tile that is selected in the tray."""
        # A selection can outlive its position, as when a bot moves meanwhile.
        index = self.focus.item
        chosen = self.items[index] if index is not None and index < len(self.items) else None
        return None if chosen is None or chosen.is_hidden else chosen

    @property
    def picked(self) -> Card | None:
        """The viewer's pick, until it is used."""
        card = self.view.picks[self.view.seat]
        return None if card is None or card.is_hidden else card

    @property
    def card(self) -> Card | None:
        """The card that the viewer holds over their farm."""
        if self.step in ("act", "place"):
            return self.picked
        return self.item if self.step in ("pick", "") and isinstance(self.item, Card) else None

    @property
    def tile(self) -> Tile | None:
        """The tile that the viewer holds over their farm."""
        if self.step == "equip":
            return self.view.kept
        return self.item if self.step == "keep" and isinstance(self.item, Tile) else None

    @lazy
    def lead_in(self) -> tuple[Action, ...]:
        """The action that the selection stands for. It is played with the next click, which saves one."""
        actions: list[Action] = []
        if self.step == "pick" and self.card and self.view.players <= 2:
            actions = [Pick(self.card.name)]
        elif self.step == "keep" and self.tile:
            actions = [Keep(self.tile.name)]
        return tuple(action for action in actions if self.view.refusal(action) is None)

    @lazy
    def ahead(self) -> View:
        """The view after the lead-in."""
        return after(self.view, *self.lead_in)

    @property
    def choosing_action(self) -> bool:
        """Whether the viewer holds a card and is to say what to do with it."""
        return bool(self.step) and self.ahead.step == "act"

    @property
    def job(self) -> Action | None:
        """What a click on a cell would do there."""
        if self.step == "place":
            return self.view.job
        return JOBS.get(self.focus.mode) if self.card else None

    def allows(self, action: Action) -> bool:
        """Whether the viewer may play this action after the lead-in."""
        return bool(self.step) and action in self.ahead.legal_actions()

    @lazy
    def banned(self) -> tuple[Cell, ...]:
        """The cards that the viewer could pay for now, but that a house rule forbids harvesting."""
        ready = self.farm.harvestable() if self.step == "harvest" and self.view.rules.house_rules else ()
        return tuple(cell for cell in ready if not self.allows(HarvestCard(cell)))

    @property
    def harvestable(self) -> list[Cell]:
        """The cards that the viewer can pay for and may harvest."""
        return [cell for cell in self.farm.harvestable() if cell not in self.banned]

    def allows_placing(self, job: Action, cell: Cell) -> bool:
        """Whether the viewer may do this job on a cell that suits it. A house rule may forbid either."""
        if self.step == "place":
            return self.allows(Place(cell))
        if not self.view.rules.house_rules:
            return self.allows(job)
        return self.allows(job) and after(self.ahead, job).refusal(Place(cell)) is None

    def play(self, *actions: Action) -> str:
        """The target that plays the lead-in and then these actions."""
        return play_target(*self.lead_in, *actions)

    def select(self, **changes: Any) -> str:
        """The target that changes part of the selection. A cell or a list stays open only until the next."""
        return selection(self.focus, **changes)


@lru_cache(maxsize=4096)
def selection(focus: Focus, **changes: Any) -> str:
    """The target that makes these changes to a selection."""
    return select_target(focus._replace(**{"cell": None, "panel": "", **changes}).key())


def after(view: View, *actions: Action) -> View:
    """The view after legal actions that reveal nothing, for which any sample serves as well as the truth."""
    if not actions:
        return view
    state = view.sample(Random(0))
    for action in actions:
        state = state.apply(action)
    return state.view(view.seat)
