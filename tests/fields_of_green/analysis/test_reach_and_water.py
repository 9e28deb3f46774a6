from itertools import combinations, product
from random import Random

import networkx as nx
import pytest

from gamekit.core.errors import InputError
from gamekit.fields_of_green import TOWER, Farm, Rules, analysis
from tests.support.harvests import DECK, FIELDS, HERDS, random_farm


def farm_of(text, **rules):
    return Farm.from_text(text, rules=Rules(deck=DECK, **rules))


def farms(count, towers=3):
    return (
        random_farm(Random(seed), FIELDS + HERDS, 6, seed % (towers + 1), silos=2) for seed in range(count)
    )


def needs_of(farm):
    return {cell: harvest.cost.water for cell, harvest in farm.harvests().items() if harvest.cost.water}


def test_two_away_by_manhattan_distance_and_four_by_steps():
    farm = farm_of("T3 . Oats / S0 S0 S0")
    apart = analysis.distance(farm, (1, 1), (1, 3))
    assert (apart.manhattan, apart.steps) == (2, 4)
    reach = analysis.water_reach(farm, (1, 1))
    assert reach.by_steps == {(2, 1), (2, 2)} and reach.by_manhattan == {(2, 1), (2, 2), (1, 3)}
    assert "wrongly add (1, 3)" in str(reach)


def test_locations_that_are_not_joined():
    assert analysis.distance(farm_of("T3 . Oats"), (1, 1), (1, 3)).steps is None


def test_reach_agrees_with_the_engine():
    for farm in farms(40):
        for tower in farm.towers:
            supplied = {
                cell for cell in farm.locations if cell != tower and tower in farm.towers_in_reach(cell)
            }
            reach = analysis.water_reach(farm, tower)
            assert reach.by_steps == supplied <= reach.by_manhattan


def test_a_silo_reaches_everything_unless_the_rules_say_otherwise():
    text = "S1 Oats Oats Cows"
    assert analysis.silo_reach(farm_of(text)) == {(1, 2), (1, 3), (1, 4)}
    assert analysis.silo_reach(farm_of(text, silo_reach=2)) == {(1, 2), (1, 3)}


def test_asking_about_what_is_not_there():
    with pytest.raises(InputError, match="no tower at"):
        analysis.water_reach(farm_of("T3 Oats"), (1, 2))
    with pytest.raises(InputError, match="no silo"):
        analysis.silo_reach(farm_of("T3 Oats"))


def test_the_nearest_tower_leaves_a_field_dry_while_a_flow_serves_both():
    farm = farm_of("Rice T2 Rice S0 T2")
    assert (1, 1) not in farm.harvest((1, 3), [(1, 2), (1, 2)]).harvestable()
    assert nx.maximum_flow_value(farm.water_network(), "source", "sink") == 4
    assert analysis.max_flow(farm).flows == {((1, 2), (1, 1)): 2, ((1, 5), (1, 3)): 2}
    assert analysis.min_cut(farm).shortages == ()


def test_the_network_leaves_out_cards_that_need_no_water():
    network = farm_of("~Oats T2 Rice Cows").water_network()
    capacities = {("source", (1, 2)): 2, ((1, 2), (1, 3)): 2, ((1, 3), "sink"): 2}
    assert nx.get_edge_attributes(network, "capacity") == capacities


def test_the_cut_in_words():
    assert str(analysis.min_cut(farm_of("Rice T1 Rice S0 S0 S0 Oats S0 S0 T3 Oats"))) == (
        "Rice at (1, 1) and Rice at (1, 3) need 4 water and reach only the 1 in the tower at (1, 2). "
        "Oats at (1, 7) needs 1 water and reaches no tower."
    )


def test_flow_and_cut_agree_with_trying_every_group_of_cards():
    for farm in farms(60):
        needs = needs_of(farm)
        groups = (group for size in range(len(needs) + 1) for group in combinations(needs, size))
        worst = max(
            sum(map(needs.get, group))
            - sum(farm.water[t] for t in {t for c in group for t in farm.towers_in_reach(c)})
            for group in groups
        )
        flow, cut, network = analysis.max_flow(farm), analysis.min_cut(farm), farm.water_network()
        assert flow.value == cut.value == sum(needs.values()) - worst
        assert cut.value == sum(network.edges[edge]["capacity"] for edge in cut.edges)
        assert sum(shortage.need - shortage.water for shortage in cut.shortages) == worst
        for shortage in cut.shortages:
            assert shortage.need > shortage.water
            assert set(shortage.towers) == {t for card in shortage.cards for t in farm.towers_in_reach(card)}


def test_tower_sites_agree_with_building_every_set_of_towers():
    def watered(farm, sites):
        layout = farm.layout
        for site in sites:
            layout = layout.with_location(site, TOWER)
        return {cell for cell in needs_of(farm) if layout.towers_in_reach(cell)}

    for farm in farms(30, towers=1):
        sites = analysis.tower_sites(farm)
        wanted = set(needs_of(farm)) - set(sites.unreachable)
        assert watered(farm, sites.exact) == watered(farm, sites.greedy) == wanted
        fewer = combinations(farm.sites(), len(sites.exact) - 1) if sites.exact else ()
        assert all(watered(farm, some) != wanted for some in fewer)


def test_greedy_siting_can_take_a_tower_too_many():
    sites = analysis.tower_sites(farm_of(". Oats S2 Oats / Oats S0 Oats Oats"))
    assert (len(sites.exact), len(sites.greedy)) == (2, 3)


def test_a_card_deep_inside_the_farm_is_out_of_reach_of_every_site():
    words = {cell: "Oats" if cell == (2, 2) else "S0" for cell in product(range(5), repeat=2)}
    farm = farm_of("/".join(" ".join(words[row, column] for column in range(5)) for row in range(5)))
    assert str(analysis.tower_sites(farm)) == "No site reaches (3, 3)."


def test_towers_that_stand_count_unless_told_otherwise():
    farm = farm_of("T3 Oats")
    assert analysis.tower_sites(farm).exact == ()
    assert len(analysis.tower_sites(farm, keep_towers=False).exact) == 1
