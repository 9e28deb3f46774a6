"""Small decks for rule tests, and what the conformance suite needs to know about Fields of Green."""

import random
from collections import Counter

import pytest

from gamekit import IllegalAction
from gamekit.fields_of_green import (
    TYPES,
    Build,
    Card,
    Deck,
    Equip,
    Equipment,
    Farm,
    HarvestCard,
    Rules,
    State,
    Tile,
    new_game,
)
from gamekit.fields_of_green.rules.drafting import in_order

DESIGN_ROWS = """name,type,subtype,copies,coins,water,food,vp,ability
Barley,field,cereal,3,1,0,0,1,harvest: pay 1 water to gain 2 food
Mules,livestock,working,3,4,0,0,2,harvest: pay 1 water and 2 food to gain 4 coins and 1 vp
Stall,construction,,3,1,0,0,0,now: gain 3 coins
Mill,building,,3,7,0,0,1,end: gain 2 vp per adjacent field
Inn,building,,3,8,0,0,2,end: gain 1 vp per livestock within 2 steps
"""

DECK = Deck.from_csv(DESIGN_ROWS).adding(
    Card("Rice", "field", "cereal", 30, coins=1, vp=1, ability="harvest: pay 2 water to gain 3 food"),
    Card("Hens", "livestock", "poultry", 30, coins=1, vp=1, ability="harvest: pay 1 food to gain 2 coins"),
    Card("Shed", "construction", "", 30, coins=1, ability="now: gain 1 equipment"),
    Card("Baths", "building", "", 30, coins=2, water=2, food=1, vp=3),
)
"""Fixed numbers, so that tuning the standard deck breaks no rule test."""
EQUIPMENT = Equipment(
    [
        Tile("Hoe", "field with a harvest ability", ability="harvest: gain 1 food"),
        Tile("Gate", "field", ability="end: gain 2 vp"),
        Tile("Sign", "card", ability="now: gain 2 coins"),
        Tile("Lid", "tower", ability="always: this tower holds 1 more water"),
        Tile("Plaque", "building", ability="end: pay 3 coins to use this building again"),
    ]
)
RULES = Rules(deck=DECK, equipment=EQUIPMENT)

VARIANTS = [
    Rules(),
    Rules(introductory=True),
    Rules(split_water=False, silo_reach=2, water_reach=3, years=2, hand_size=4, towers=6, silos=5),
    RULES,
    Rules(Deck.second(), years=3),
]


def farm(text, *cards, coins=None, **rules):
    """A farm from text, with the small deck and any further cards."""
    return Farm.from_text(text, coins=coins, rules=Rules(DECK.adding(*cards), EQUIPMENT, **rules))


def play(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def play_until(state, choose, **wanted):
    """Go on with `choose(state)` until the state has these attributes."""
    while any(getattr(state, name) != value for name, value in wanted.items()):
        state = state.apply(choose(state))
    return state


def refused(state, action):
    with pytest.raises(IllegalAction) as refusal:
        state.apply(action)
    return str(refusal.value)


def busy_choice(rng, actions):
    """Uniform play leaves fallow farms, so this favours building and harvesting."""
    busy = [action for action in actions if isinstance(action, Build | Equip | HarvestCard)]
    return rng.choice(busy if busy and rng.random() < 0.95 else actions)


def random_states(players, seed, rules=None, choose=random.Random.choice):
    """Every state of one random game."""
    rng, state = random.Random(seed), new_game(players, seed, rules)
    yield state
    while not state.is_over:
        state = state.apply(choose(rng, state.legal_actions()))
        yield state


def inventory(state):
    locations = [location for each in state.farms for location in each.locations.values()]
    sealed = state.step == "pick"
    pieces = [
        *(
            card
            for cards in (*state.piles, *state.hands, state.offer, state.stack, state.discards)
            for card in cards
        ),
        *(() if sealed else state.picks),
        *(location.card for location in locations),
        *(*state.tiles, *state.drawn, state.kept, *state.lost_tiles),
        *(tile for location in locations for tile in location.equipment),
        *(tile for each in state.farms for tile in each.spare),
    ]
    counts = Counter((type(piece).__name__, piece.name) for piece in pieces if piece)
    counts["towers"] = state.towers_left + sum(len(each.towers) for each in state.farms)
    counts["silos"] = state.silos_left + sum(len(each.silos) for each in state.farms)
    return counts


def _hands_never_held(state, seat):
    """Followed pass by pass, without the engine's own formula."""
    passes = state.round + (state.phase == "draft" and state.step != "pick")
    held = {seat}
    for _ in range(passes):
        held = {seat, *((holder + (1 if state.year % 2 else -1)) % state.players for holder in held)}
    return [holder for holder in range(state.players) if holder not in held]


def with_other_secrets(state, seat, rng):
    table = state._table.copy()
    unknown = _hands_never_held(state, seat)
    loose = [
        card for cards in (*table.piles, table.stack, *(table.hands[s] for s in unknown)) for card in cards
    ]
    rng.shuffle(loose)
    by_type = {kind: [card for card in loose if card.type == kind] for kind in TYPES}

    def swapped(cards):
        return tuple(by_type[card.type].pop() for card in cards)

    table.piles = tuple(map(swapped, table.piles))
    table.stack = swapped(rng.sample(table.stack, len(table.stack)))
    table.hands = tuple(
        in_order(swapped(hand)) if s in unknown else hand for s, hand in enumerate(table.hands)
    )
    if state.step == "pick":
        table.picks = tuple(
            rng.choice(table.hands[s]) if pick and s != seat else pick for s, pick in enumerate(table.picks)
        )
    table.shuffles = tuple(tuple(rng.sample(order, len(order))) for order in table.shuffles)
    unseen = [each.tile for each in table.tiles + table.drawn if not each.seen_by >> seat & 1]
    rng.shuffle(unseen)
    table.tiles, table.drawn = (
        tuple(each if each.seen_by >> seat & 1 else each._replace(tile=unseen.pop()) for each in tiles)
        for tiles in (table.tiles, table.drawn)
    )
    return State(table, state.deal, state.history)


def hidden(state, seat):
    return state.piles, state.stack, state.hands, state.picks, state.tiles, state.drawn, state._table.shuffles
