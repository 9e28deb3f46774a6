"""The rules on one page, with the numbers of the `Rules` in force."""

from gamekit.core.words import counted, listed
from gamekit.fields_of_green.settings import Rules


def rule_summary(rules: Rules) -> dict[str, str]:
    """Paragraphs by their headings."""
    summary = {
        "Setting up": (
            "For 2 to 4 players. Shuffle the cards into four piles by type, and the equipment into a stack. "
            f"Take {counted(rules.start_coins, 'coin')}, a tower with "
            f"{min(rules.start_water, rules.tower_capacity)} water, and beside it a silo with "
            f"{min(rules.start_food, rules.silo_capacity)} food. The game lasts "
            f"{counted(rules.years, 'year')}, each with steps 1 to 4. After each year, the next seat is "
            "first player. Whatever happens at once is done in seat order from the first player."
        ),
        "Water and food": _supply(rules),
        "1. Upkeep": (
            f"From year 2, gain {counted(rules.income_coins, 'coin')}, {rules.income_water} water and "
            f"{rules.income_food} food. Then use your upkeep abilities."
        ),
        "2. Draw": _draw(rules),
        "3. Pick and act": (
            "With 3 or 4 players, all pick a card in secret, show it, and use it for one action. Pass the "
            "rest to the next seat in odd years, and to the previous in even ones. With 2 players, shuffle "
            f"both draws unseen and lay {max(2, rules.hand_size)} cards open. Each takes one and acts; "
            "then lay two more open, while there are any. Go on until all cards are used. The actions are:"
        ),
        "Build": (
            "Pay the price at the card's top left, and put it so that it shares a side with one of your "
            "locations: a card, a tower or a silo. Use its 'now' ability."
        ),
        "Tower": (
            f"Discard the card and pay {counted(rules.tower_price, 'coin')} to place a tower with "
            f"{min(rules.tower_water, rules.tower_capacity)} water, while any are left."
        ),
        "Silo": (
            f"Discard the card and pay {counted(rules.silo_price, 'coin')} to place an empty silo, "
            "while any are left."
        ),
        "Market": (
            f"Discard the card for {counted(rules.market_coins, 'coin')}. You may also sell up to "
            f"{rules.market_limit} food for {counted(rules.food_price, 'coin')} each."
        ),
        "Restore": (
            f"Discard the card and pay {counted(rules.restore_price, 'coin')} to turn an open area face up. "
            "Its 'now' ability does not apply again."
        ),
        "4. Harvest": (
            "Use each harvest card once, in any order. What one gives can pay for the next. A harvest card "
            "that you do not pay for turns face down and loses its equipment. It is then an open area: it "
            "has no points, type or ability, and nothing can be built on it."
        ),
        "Equipment": (
            "To gain one, draw three tiles, keep one, and put the others under the stack. Place it now on a "
            "location that it names, or set it aside for one that you build later. A location holds up to "
            "two tiles, not alike."
        ),
        "Words on cards": (
            "'Adjacent' means sharing a side. With 'or', take one option that you can pay for. A harvest "
            "card with 'you may' stays face up if unused. You never lose more coins or food than you have. "
            "You have 'the most' if you have any and nobody has more."
        ),
        "Scoring": (
            "Add the stars on face-up cards, your vp tokens and your 'end' abilities; pay for those first. "
            f"Then add 1 for each unplaced tile, 1 for each empty tower, 1 per "
            f"{counted(rules.coins_per_point, 'coin')} and 1 per {rules.food_per_point} food. The highest "
            "score wins. Ties go to the most locations, then to the most coins."
        ),
    }
    if rules.house_rules:
        names = listed(rule.name for rule in rules.house_rules)
        summary["House rules"] = f"Ask the designer to explain: {names}."
    return summary


def _supply(rules: Rules) -> str:
    payers = "Several towers may share a cost" if rules.split_water else "One tower must pay a whole cost"
    silos = "any silo" if rules.silo_reach is None else f"a silo within {counted(rules.silo_reach, 'step')}"
    return (
        f"A tower holds {rules.tower_capacity} water and a silo {rules.silo_capacity} food; more is lost. "
        f"Water stays in its tower, and serves cards within {counted(rules.water_reach, 'step')}. A step "
        f"leads to a location that shares a side, never across a gap. {payers}. All your food is one pool, "
        f"and to use it a card needs {silos}. If tokens run out, use any others."
    )


def _draw(rules: Rules) -> str:
    if not rules.introductory:
        return (
            f"Say how many cards you take from each pile, before you see any: {rules.hand_size} in all, "
            f"from at least {counted(min(rules.min_piles, rules.hand_size), 'pile')} if so many have cards. "
            "Piles are not refilled."
        )
    splits = []
    for year in range(1, rules.years + 1):
        numbers = "-".join(map(str, rules.introductory_split(year)))
        splits.append(f"{numbers} in year {year}")
    return f"Take so many fields, livestock, constructions and buildings: {listed(splits)}."
