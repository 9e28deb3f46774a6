"""A harvest as a list of steps, each played by the engine."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from gamekit.core.answers import Answer
from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.protocol import Action
from gamekit.core.words import counted, listed
from gamekit.fields_of_green.analysis.harvest.search import Rank
from gamekit.fields_of_green.analysis.water import pipes
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.model.actions import Choose, FinishHarvest, HarvestCard, Pour
from gamekit.fields_of_green.model.goods import Option
from gamekit.fields_of_green.rules import harvest, supply
from gamekit.fields_of_green.rules.layout import Harvest
from gamekit.fields_of_green.rules.turns import payment_actions


class HarvestStep(NamedTuple):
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


class CardOption(NamedTuple):
    """One option of one harvest card."""

    cell: Cell
    option: int | None
    """Counted from 1, or None if the card has no other."""
    terms: Harvest


def uses_of(farm: Farm, cells: Iterable[Cell]) -> list[CardOption]:
    """Every option of the harvest cards on these cells."""
    uses = []
    for cell in cells:
        options = farm.layout_now.options[cell]
        for number, terms in enumerate(options, 1):
            uses.append(CardOption(cell, number if len(options) > 1 else None, terms))
    return uses


def ways_to_go_on(farm: Farm) -> Iterator[tuple[HarvestStep, Farm]]:
    """Every step that can come next, with the farm that it leaves. Cards that spill no food come first."""
    if farm.water_due:
        yield from ways_to_harvest(farm, None)
    for use in uses_of(farm, sorted(farm.harvestable(), key=farm.spill)):
        if not use.option or not harvest.harvest_refusal(farm, use.cell, use.option):
            yield from ways_to_harvest(farm, use)


def ways_to_harvest(farm: Farm, use: CardOption | None) -> Iterator[tuple[HarvestStep, Farm]]:
    """Every way to pay for an option of a card and to pour its water. With None, only to pour."""
    if use is None:
        yield from _ways_to_pour(HarvestStep(None), farm)
        return
    stock = supply.stocks(farm, use.terms.towers, use.terms.cost.water)
    for towers in supply.payments(stock, use.terms.cost.water, farm.rules.split_water):
        step = HarvestStep(use.cell, towers, option=use.option)
        yield from _ways_to_pour(step, harvest.harvest(farm, use.cell, towers, use.option))


def _ways_to_pour(step: HarvestStep, farm: Farm) -> Iterator[tuple[HarvestStep, Farm]]:
    stack, seen = [(step, farm)], set()
    while stack:
        step, farm = stack.pop()
        if not farm.water_due:
            yield step, farm
            continue
        for tower in supply.room(farm):
            poured = supply.pour(farm, tower)
            if poured.levels not in seen:
                seen.add(poured.levels)
                stack.append((step._replace(pours=(*step.pours, tower)), poured))


def rank_of(farm: Farm, value: float) -> Rank:
    """The rank of a harvest that ends with this farm and has this value."""
    return round(value, 6), farm.equipment_due, -len(farm.unpaid()), farm.coins


@dataclass(frozen=True, repr=False)
class HarvestPlan(Answer):
    """A way to harvest a farm. It draws itself, with the cards numbered in their order."""

    position: Farm
    """The farm before the harvest."""
    steps: tuple[HarvestStep, ...]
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
        for done, farm in enumerate(self.stages()):
            if done and farm.equipment_due:
                return replace(self, steps=self.steps[:done]).all_actions()[:-1]
        return self.all_actions()

    def all_actions(self) -> tuple[Action, ...]:
        """The actions of every step and "finish", leaving out those that a draw of equipment needs."""
        actions: list[Action] = []
        for step, before in zip(self.steps, self.stages(), strict=False):
            actions += step.actions(before)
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
        if farm.rules.house_rules:
            return f"Harvest {len(self.order)} of {cards}, by the printed rules. House rules are left out."
        draws = f", before {farm.equipment_due} equipment still to draw" if farm.equipment_due else ""
        proof = "Proven best." if self.proven else "The best found within the budget, not proven."
        return f"Harvest {len(self.order)} of {cards}: the farm then scores {farm.points()}{draws}. {proof}"

    def stages(self) -> list[Farm]:
        """The farm before the harvest and after each step. No card has turned yet in the last."""
        farms = [self.position]
        for step in self.steps:
            farms.append(step.play(farms[-1]))
        return farms


def _told(step: HarvestStep, farm: Farm) -> str:
    parts = []
    if step.cell:
        cost, gain, refills, _, _ = harvest.terms(farm, step.cell, step.option)
        if any(cost):
            parts.append(f"pay {cost}" + (f", from {listed(sorted({*step.towers}))}" if step.towers else ""))
        if any(gain) or not refills:
            parts.append(str(Option(gain=gain)) if any(gain) else "gain nothing")
        if refills:
            parts.append(f"refill {listed(sorted({*refills}))}")
        lost = harvest.spill(farm, step.cell, step.option)
        if lost:
            parts.append(f"{lost} food spills")
    if step.pours:
        parts.append(f"pour into {listed(step.pours)}")
    who = f"{farm.locations[step.cell].name} at {step.cell}" if step.cell else "First"
    return f"{who}: {'; '.join(parts)}"
