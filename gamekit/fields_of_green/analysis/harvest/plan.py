"""A harvest as a list of steps, each played by the engine."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gamekit.core.answers import Answer
from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.protocol import Action
from gamekit.core.words import counted, listed
from gamekit.fields_of_green.analysis.water import pipes
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.model.actions import Choose, FinishHarvest, HarvestCard, Pour
from gamekit.fields_of_green.model.goods import Option
from gamekit.fields_of_green.rules import harvest
from gamekit.fields_of_green.rules.decisions import payment_actions
from gamekit.fields_of_green.rules.layout import Harvest


class Step(NamedTuple):
    """One card of a plan, with the decisions about its water."""

    cell: Cell | None
    """The card. None in a first step that only pours water which was already waiting."""
    towers: tuple[Cell, ...] = ()
    """A tower for each unit of water that is paid."""
    pours: tuple[Cell, ...] = ()
    """A tower for each unit of new water, as long as there is a choice."""
    option: int | None = None
    """Which of the card's options is taken, counted from 1, if it has several."""

    def play(self, farm: Farm) -> Farm:
        """The farm after this step."""
        farm = farm.harvest(self.cell, self.towers, self.option) if self.cell else farm
        for tower in self.pours:
            farm = farm.pour(tower)
        return farm

    def actions(self, farm: Farm) -> list[Action]:
        """This step as the actions of a game."""
        pours: list[Action] = [*map(Pour, self.pours)]
        if not self.cell:
            return pours
        chosen = [Choose(self.option)] if self.option and harvest.must_choose(farm, self.cell) else []
        return [HarvestCard(self.cell), *chosen, *payment_actions(farm, self.cell, self.towers), *pours]


class Use(NamedTuple):
    """One option of one harvest card."""

    cell: Cell
    option: int | None
    """Counted from 1, or None if the card has no other."""
    terms: Harvest


def uses_of(farm: Farm, cells: Iterable[Cell]) -> list[Use]:
    """Every option of the harvest cards on these cells."""
    options = farm.layout_now.options
    numbered = ((cell, number, terms) for cell in cells for number, terms in enumerate(options[cell], 1))
    return [Use(cell, number if len(options[cell]) > 1 else None, terms) for cell, number, terms in numbered]


def ways_to_go_on(farm: Farm) -> Iterator[Iterator[tuple[Step, Farm]]]:
    """The `ways_to_harvest` for each option that can be paid for now, or for pouring water that waits."""
    if farm.water_due:
        yield ways_to_harvest(farm, None)
    for use in uses_of(farm, farm.harvestable()):
        if not use.option or not harvest.harvest_refusal(farm, use.cell, use.option):
            yield ways_to_harvest(farm, use)


def ways_to_harvest(farm: Farm, use: Use | None) -> Iterator[tuple[Step, Farm]]:
    """Every way to pay for an option of a card and to pour its water, with the farm that it leaves."""
    for towers in farm.water_payments(use.cell, use.terms.cost.water) if use else ((),):
        step = Step(use.cell, towers, option=use.option) if use else Step(None)
        queue, seen = [(step, step.play(farm))], set()
        while queue:
            step, after = queue.pop()
            if not after.water_due:
                yield step, after
            for tower in after.towers_with_room() if after.water_due else ():
                if (poured := after.pour(tower)) not in seen:
                    seen.add(poured)
                    queue.append((step._replace(pours=(*step.pours, tower)), poured))


def adds_water(card: Harvest) -> bool:
    """Whether this card gives water or refills a tower."""
    return bool(card.gain.water or card.refills)


def step_to(farm: Farm, use: Use | None, levels: tuple[int, ...]) -> Step:
    """A way to harvest a card that leaves the towers at these levels."""
    if use and not adds_water(use.terms):
        paid = Counter(farm.water) - Counter(dict(zip(farm.towers, levels, strict=True)))
        return Step(use.cell, tuple(paid.elements()), option=use.option)
    return next(step for step, after in ways_to_harvest(farm, use) if after.levels == levels)


@dataclass(frozen=True, repr=False)
class HarvestPlan(Answer):
    """A way to harvest a farm. It draws itself, with the cards numbered in their order."""

    position: Farm
    """The farm before the harvest."""
    steps: tuple[Step, ...]
    value: float
    """What the objective makes of the result."""
    proven: bool
    """Whether no harvest is better. If not, this is the best that was found within the budget."""

    @property
    def farm(self) -> Farm:
        """The farm after the harvest. Tiles still to be drawn are counted in its `equipment_due`."""
        return self.stages()[-1].finish_harvest()

    @property
    def order(self) -> tuple[Cell, ...]:
        """The cells of the cards that are harvested, in order."""
        return tuple(step.cell for step in self.steps if step.cell)

    @property
    def fallow(self) -> tuple[Cell, ...]:
        """The cards that turn face down."""
        return tuple(cell for cell in self.position.unpaid() if cell not in self.order)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The game's actions. They stop where equipment is drawn: choose a tile, then plan anew."""
        actions: list[Action] = []
        farms = self.stages()
        for step, before, after in zip(self.steps, farms, farms[1:], strict=False):
            actions += step.actions(before)
            if after.equipment_due:
                return tuple(actions)
        return (*actions, FinishHarvest())

    def marks(self) -> Marks:
        """The numbers, arrows and tints that show the plan on the farm."""
        flows = Counter((tower, step.cell) for step in self.steps if step.cell for tower in step.towers)
        return Marks(
            tints=dict.fromkeys(self.fallow, svg.BAD),
            labels={c: f"#{n}" for n, c in enumerate(self.order, 1)} | dict.fromkeys(self.fallow, "fallow"),
            trails=pipes(self.position, flows),
        )

    def details(self) -> tuple[str, ...]:
        """A sentence for each step, and for each card that turns face down."""
        lines = []
        for step, before in zip(self.steps, self.stages(), strict=False):
            number = f"{self.order.index(step.cell) + 1}. " if step.cell else ""
            lines.append(f"{number}{_told(step, before)}.")
        names = self.position.locations
        return (*lines, *(f"{names[cell].name} at {cell} turns face down." for cell in self.fallow))

    def __str__(self) -> str:
        farm, cards = self.farm, counted(len(self.position.unharvested()), "card")
        draws = f", before {farm.equipment_due} equipment still to draw" if farm.equipment_due else ""
        proof = "Proven best." if self.proven else "The best found within the budget, not proven."
        return f"Harvest {len(self.order)} of {cards}: the farm then scores {farm.points()}{draws}. {proof}"

    def stages(self) -> list[Farm]:
        """The farm before the harvest and after each step. No card has turned yet in the last."""
        farms = [self.position]
        for step in self.steps:
            farms.append(step.play(farms[-1]))
        return farms


def _told(step: Step, farm: Farm) -> str:
    parts = []
    if step.cell:
        cost, gain, refills, _, _ = harvest.terms(farm, step.cell, step.option)
        if any(cost):
            parts.append(f"pay {cost}" + (f", from {listed(sorted({*step.towers}))}" if step.towers else ""))
        if any(gain) or not refills:
            parts.append(str(Option(gain=gain)) if any(gain) else "gain nothing")
        if refills:
            parts.append(f"refill {listed(sorted({*refills}))}")
        if lost := harvest.spill(farm, step.cell, step.option):
            parts.append(f"{lost} food spills")
    if step.pours:
        parts.append(f"pour into {listed(step.pours)}")
    who = f"{farm.locations[step.cell].name} at {step.cell}" if step.cell else "First"
    return f"{who}: {'; '.join(parts)}"
