"""Every preview, solver and warning agrees with the engine, on generated cards and under other rules."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gamekit import IllegalAction, InputError
from gamekit.fields_of_green import SILO, TOWER, Card, Deck, Farm, Location, Rules, analysis, practice
from gamekit.fields_of_green.analysis.harvest.objectives import growth
from gamekit.fields_of_green.drawing.scene import sites
from gamekit.fields_of_green.heuristic.sites import ranked_sites
from gamekit.fields_of_green.heuristic.time_left import Stage
from gamekit.fields_of_green.heuristic.year import water_balance, year_of
from tests.support.farm_scenes import Screen
from tests.support.generated_cards import generated_farm
from tests.support.harvests import every_harvest

pytestmark = pytest.mark.usefixtures("clock")


def on_generated_farms(examples):
    quick = settings(max_examples=examples, suppress_health_check=[HealthCheck.function_scoped_fixture])
    return lambda test: quick(given(st.integers(0, 10**6).map(lambda n: generated_farm(Random(n))))(test))


def moved(cell, site):
    """What a cell is called after building on a site, which may renumber the farm."""
    return cell[0] + (site[0] == 0), cell[1] + (site[1] == 0)


def every_decision(farm):
    """Each farm that pouring and choosing can lead to."""
    if farm.water_due:
        for tower in farm.towers_with_room():
            yield from every_decision(farm.pour(tower))
    elif farm.choice:
        for number in range(1, len(farm.choice.options) + 1):
            try:
                chosen = farm.choose(number)
            except IllegalAction:
                continue
            yield from every_decision(chosen)
    else:
        yield farm


def has_water_for(farm, cell):
    options = farm.harvest_options(cell)
    return not options or any(farm.water_payments(cell, option.cost.water) for option in options)


def only_water_matters(farm):
    """The same farm, but its cards just take the least water that they can."""
    for cell in farm.harvests():
        need = min(option.cost.water for option in farm.harvest_options(cell))
        ability = f"harvest: pay {need} water to gain 1 vp" if need else "harvest: gain 1 vp"
        yield cell, Location.of(Card(f"Needs {need}", "construction", ability=ability))


def test_water_that_a_card_brings_counts_in_its_preview():
    spring = Card("Spring", "field", ability="now: gain 2 water; harvest: pay 2 water to gain 2 food")
    farm = Farm.from_text("T0 S0")
    assert farm.preview(spring, (2, 1)).watered and farm.build(spring, (2, 1)).harvestable() == ((2, 1),)


@on_generated_farms(40)
def test_a_preview_says_what_building_does(farm):
    for card in farm.rules.deck:
        for site in farm.sites()[::3]:
            preview, cell = farm.preview(card, site), moved(site, site)
            if preview.refusal:
                with pytest.raises(IllegalAction):
                    farm.build(card, site)
                continue
            built = [farm.build(card, site, towers) for towers in farm.water_payments(site, card.water)]
            assert preview.watered == any(has_water_for(f, cell) for b in built for f in every_decision(b))
            assert built[0].towers_in_reach(cell) == tuple(moved(tower, site) for tower in preview.towers)
            assert (preview.harvest or ())[:2] == built[0].harvests().get(cell, ())[:2]
            same_goods = replace(built[0], coins=farm.coins, food=farm.food, levels=farm.levels)
            assert preview.points == same_goods.points() - farm.points()


@on_generated_farms(12)
def test_a_card_is_tagged_as_too_dear_exactly_if_it_cannot_be_built(farm):
    for card in list(farm.rules.deck)[::3]:
        state = practice(farm, [card.name])
        is_refused = state.apply(f"pick {card.name}").refusal("build") is not None
        assert ("can't pay" in Screen(state).words) == is_refused


@on_generated_farms(30)
def test_the_board_says_what_a_new_tower_or_silo_does(farm):
    for site in farm.sites():
        supplied = set(farm.with_location(site, TOWER).reach_of(moved(site, site)))
        assert sites.new_tower_reach(farm, site) == [c for c in farm.locations if moved(c, site) in supplied]
        capacity = farm.with_location(site, SILO).silo_capacity(moved(site, site))
        assert sites.silo_prospects(farm)[site].words == f"holds {capacity} food"


@on_generated_farms(150)
def test_no_harvest_beats_the_plan(farm):
    stops = list(every_harvest(farm))
    plan = farm.best_harvest()
    assert plan.proven and plan.value == plan.farm.score().total
    assert plan.value == max(stop.finish_harvest().score().total for stop in stops)
    assert farm.best_harvest(growth(2)).value == pytest.approx(max(map(growth(2).value, stops)))


@on_generated_farms(25)
def test_the_warnings_of_a_harvest_come_true(farm):
    state = practice(farm)
    screen = Screen(state)
    for cell in farm.unharvested():
        label = screen.find(f"Harvest {farm.locations[cell].name} at {cell}").label
        assert ("; needs " in label) == bool(state.refusal(f"harvest {cell[0]},{cell[1]}"))
        if cell in farm.harvestable() and len(farm.harvest_options(cell)) == 1:
            cost, gain, *_ = farm.harvests()[cell]
            lost = farm.food - cost.food + gain.food - farm.harvest(cell).food
            assert farm.spill(cell) == max(0, lost)
    assert farm.finish_harvest().layout.open_areas == farm.unpaid()


def test_a_flow_gives_no_figure_where_a_cost_may_not_be_split():
    farm = Farm.from_text("T1 Wheat T1", rules=Rules(split_water=False))
    assert not farm.harvestable()
    for analyse in analysis.min_cut, analysis.max_flow, analysis.water_network:
        with pytest.raises(InputError, match="split_water=False"):
            analyse(farm)
    assert water_balance(farm, year_of(farm.layout), harvests=1)[3] == [(1, 2)]


def test_a_shortage_says_so_if_the_harvest_brings_more_water():
    farm = Farm.from_text("T0 Barley S0").with_location(
        (2, 1), Location.of(Card("Pump", "construction", ability="harvest: gain 1 water"))
    )
    assert "more water comes in this harvest" in str(analysis.min_cut(farm))
    assert "more water comes in this harvest" in str(analysis.max_flow(farm))


@on_generated_farms(100)
def test_there_is_a_shortage_exactly_if_the_engine_cannot_water_every_card(farm):
    for cell, location in list(only_water_matters(farm)):
        farm = farm.with_location(cell, location)
    can_water_all = any(not stop.unpaid() for stop in every_harvest(farm))
    dry = water_balance(farm, year_of(farm.layout), harvests=1)[3]
    assert can_water_all or dry  # The heuristic may be too careful, but is never too hopeful.
    try:
        cut, flow = analysis.min_cut(farm), analysis.max_flow(farm)
    except InputError:
        assert not farm.rules.split_water
    else:
        assert can_water_all == (not cut.shortages) == (flow.value == flow.demand)


@on_generated_farms(40)
def test_reach_and_tower_sites_agree_with_the_engine(farm):
    for tower in farm.towers:
        assert analysis.water_reach(farm, tower).by_steps == set(farm.reach_of(tower)) & set(farm.locations)
    answer, layout = analysis.tower_sites(farm), farm.layout
    for site in answer.exact:
        layout = layout.with_location(site, TOWER)
    assert all(layout.towers_in_reach(cell) for cards in answer.covers.values() for cell in cards)


def test_the_heuristic_counts_on_bonuses_to_reach_when_it_ranks_sites():
    hose = Card("Hose", "construction", ability="always: fields reach 2 steps further")
    mast = Card("Mast", "construction", ability="always: towers reach 2 steps further")
    deck, stage = Deck.standard().adding(hose, mast), Stage(harvests=2, actions=3)
    farm = Farm.from_text("T3 S0 S0 S0 Hose S0", deck=deck)
    assert ranked_sites(farm, Location.of(deck["Barley"]), [(1, 7), (2, 4)], stage)[0] == (2, 4)
    farm = Farm.from_text("Barley S0 S0 S0 Mast S0", deck=deck)
    assert ranked_sites(farm, TOWER, [(1, 7), (2, 4)], stage)[0] == (2, 4)
