"""What a designer should do after an audit, and how to read its table."""

import math

import pandas as pd

from gamekit.core.words import counted
from gamekit.lab.changed_rules import some_of
from gamekit.lab.studies.balance.verdicts import (
    ALONE,
    ON_RIVALS,
    OR_ITS_PEER,
    TOO_STRONG,
    TOO_WEAK,
    UNCLEAR,
    Finding,
)

SHUNNED = "the bot hardly ever builds it"
ADD = "To add them, run again with --games and --add-to this page, or with games= and add_to= this report."
MOST_TIMES = 100
"""A card that needs more than so many times the games lies as good as on the edge of its band."""

KEY = {
    "verdict": "Fair if the interval lies inside the fair band, too strong or too weak if it lies well "
    "outside, and otherwise unclear.",
    "worth, low, high": "The points gained by building the card instead of discarding it, with a 95% "
    "interval.",
    "fair_low, fair_high": "The fair band, around the median card of its type.",
    "early, late": "The worth in the earlier and in the later half of its trials.",
    "trials": "How often a player was made to take the card.",
    "builds": "Copies built per game by a player who was free to choose.",
    "more_games": "For an unclear card, about how many more games would settle it, if its worth stays as "
    "measured. A dash means that games alone will hardly do so.",
}


def more_games(finding: Finding, played: int) -> int | None:
    """The further games that would narrow an unclear interval enough, to two figures, if any would."""
    if finding.verdict != UNCLEAR or finding.note in (ALONE, ON_RIVALS):
        return None
    worth, band = finding.worth.value, finding.band
    interval = finding.worth if band.low <= worth <= band.high else finding.strict
    to_edge = min(abs(worth - band.low), abs(worth - band.high))
    # An interval narrows with the square root of the games.
    times = ((interval.high - worth) / to_edge) ** 2 if to_edge else math.inf
    if not 1 < times <= MOST_TIMES:
        return None
    return math.ceil(float(f"{played * (times - 1):.2g}"))


def on_faults(table: pd.DataFrame) -> list[str]:
    """A sentence on each accused card, and the way to better prices."""
    ways = {
        TOO_STRONG: "raise its price or let it do less",
        TOO_WEAK: "lower its price or let it do more",
    }
    said = []
    for card, row in table[table["verdict"].isin(ways)].iterrows():
        printed = f" ({row['price']}; {row['text']})" if "price" in row else ""
        said.append(f"{card}{printed} is {row['verdict']}: {ways[row['verdict']]}.")
        if row["note"] == OR_ITS_PEER:
            said[-1] += (
                " That is measured against the whole deck. If its type is meant to differ from the rest, "
                "change the type's only other design instead."
            )
    if said:
        said.append(
            "To search for better prices, run gamekit rebalance on the same deck, or lab.rebalance with the "
            "same rules. After an edit by hand, audit just that card: --card NAME, or cards=[NAME]."
        )
    return said


def on_shunned(cards: list[str]) -> list[str]:
    """A sentence on the cards that free players pass over, if there are any."""
    advice = "Whatever its worth, such a card adds little to a game. See whether people pass it over too."
    return [f"Hardly ever built by a bot that is free to choose: {some_of(cards)}. {advice}"] if cards else []


def on_unclear(table: pd.DataFrame, how: str) -> list[str]:
    """A sentence on the games that would settle half of the unclear rows that games can settle."""
    needs = sorted(table["more_games"].dropna())
    if not needs:
        return []
    enough = needs[(len(needs) - 1) // 2]
    settled = some_of(list(table.index[table["more_games"].fillna(enough + 1) <= enough]))
    return [
        f"About {counted(int(enough), 'more game')} may settle {settled}, if the worths stay as measured. "
        + how
    ]
