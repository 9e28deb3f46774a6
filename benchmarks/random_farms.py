"""Random games of Fields of Green, checked at every decision.

    python -m benchmarks.random_farms --games 1000

Cards, tiles, towers and silos must be conserved, and stores must stay within capacity. Over the run, every
design must be built and every clause of every ability must make a difference.
"""

import argparse
import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random

from gamekit.fields_of_green import Farm, HarvestCard, Location, Rules
from gamekit.fields_of_green.rules.layout import FarmLayout
from tests.support.fields_of_green import busy_choice, inventory, random_states


@dataclass
class Tally:
    decisions: int = 0
    built: Counter = field(default_factory=Counter)
    fired: set = field(default_factory=set)


def check_stores(farm):
    assert 0 <= farm.food <= farm.food_capacity and farm.coins >= 0, farm
    assert all(0 <= water <= farm.tower_capacity(tower) for tower, water in farm.water.items()), farm


def designs_on(farm):
    places = [place for place in farm.locations.values() if place.face_up]
    return {design for place in places for design in (place.card, *place.equipment) if design}


def without_clause(design, number):
    clauses = design.ability.split(";")
    return replace(design, ability=";".join(clauses[:number] + clauses[number + 1 :]))


def swapped(state, old, new):
    """The state with one design exchanged for another on the farms and in the mover's hands."""

    def swap(design):
        return new if design == old else design

    def swap_on(farm):
        locations = {
            cell: Location(place.kind, swap(place.card), place.face_up, tuple(map(swap, place.equipment)))
            for cell, place in farm.locations.items()
        }
        spare = tuple(map(swap, farm.spare))
        return replace(farm, layout=FarmLayout(farm.rules, locations), spare=spare)

    table = state._table.copy()
    table.farms, table.picks, table.kept = (
        tuple(map(swap_on, table.farms)),
        tuple(map(swap, table.picks)),
        swap(table.kept),
    )
    return type(state)(table)


def outcome(farm: Farm, with_score):
    goods = farm.coins, farm.food, farm.levels, farm.vp, farm.water_due, farm.equipment_due
    return goods, farm.points() if with_score else 0


def fires(before, after, design, number):
    """Whether the last action would have gone otherwise, or been illegal, without this clause."""
    action = after.history[-1]
    if design.clauses[number].timing == "harvest" and not isinstance(before.job or action, HarvestCard):
        return False
    other = swapped(before, design, without_clause(design, number))
    if other.refusal(action):
        return True
    seat, other = before.to_move, other.apply(action)
    return (other.step, outcome(other.farms[seat], after.is_over)) != (
        after.step,
        outcome(after.farms[seat], after.is_over),
    )


def check_games(players, games, watch_abilities=False):
    tally = Tally()
    for seed in range(games):
        states = list(random_states(players, seed, choose=busy_choice if seed % 2 else Random.choice))
        expected = inventory(states[0])
        for before, after in pairwise(states):
            assert inventory(after) == expected, (seed, after)
            for farm in after.farms:
                check_stores(farm)
            for design in designs_on(after.farms[before.to_move]) if watch_abilities else ():
                for number in range(len(design.clauses)):
                    if (design.name, number) not in tally.fired and fires(before, after, design, number):
                        tally.fired.add((design.name, number))
        tally.decisions += len(states) - 1
        tally.built.update(
            at.card.name for farm in states[-1].farms for at in farm.locations.values() if at.card
        )
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="at each player count")
    games, rules = parser.parse_args().games, Rules()
    clauses = {(d.name, number) for d in (*rules.deck, *rules.equipment) for number in range(len(d.clauses))}
    for players in (2, 3, 4):
        tally = check_games(players, games, watch_abilities=True)
        print(
            f"{players} players: {games} games, {tally.decisions:,} decisions, {len(tally.built)} of "
            f"{len(rules.deck)} designs built, {len(tally.fired)} of {len(clauses)} clauses fired",
            flush=True,
        )
        if missing := sorted(clauses - tally.fired) + sorted(set(rules.card_names()) - set(tally.built)):
            sys.exit(f"never built or never fired: {missing}")


if __name__ == "__main__":
    main()
