"""A first year of Fields of Green on a stacked deal, with a guide that says what to try next."""

from dataclasses import replace
from random import Random

from gamekit.bots import greedy_bot
from gamekit.core.protocol import Action
from gamekit.course.checking.verdict import note
from gamekit.course.material import farms
from gamekit.fields_of_green import Pick, State, View
from gamekit.fields_of_green.dealing import first_table, shuffled
from gamekit.fields_of_green.rules.drafting import in_order
from gamekit.fields_of_green.rules.table import StackedTile

_OFFER = ("Rice", "Rice", "Hogs", "Oats", "Oats", "Plums")
_STACK = ("Shed", "Turkeys", "Peaches", "Turkeys", "Kiosk", "Ponies")
_NEIGHBOUR_LIKES = ("Oats", "Turkeys", "Kiosk", "Ponies")

_ROUNDS = (
    "Click the Rice, then a marked cell next to your tower. It costs 2 coins now, and will turn 2 water "
    "into 3 food at harvest.",
    "Something should eat that food. Build the Hogs, anywhere: food travels any distance.",
    "Build the Shed. Its ability happens now: it gives you equipment.",
    "The Peaches want 3 water, and the Rice will leave 1. Select the Plums, but press Water tower "
    "instead of building them, and place the tower.",
    "Now build the Peaches, at most 2 steps from the new tower.",
    "Take any card to market and sell your 1 food. The Rice will grow enough for the Hogs.",
)
_EQUIPMENT = "Keep the Hoe and put it on the Rice, which will then yield 1 food more."
_HARVEST = "Click the Rice before the Hogs, so that there is food. Save the new tower for the Peaches."
_OVER = "That was one year of four. Run the next cell."


def _start() -> State:
    rules = replace(farms.RULES, years=1, introductory=True)
    table = replace(
        first_table(rules, 2, shuffled(rules, 2, seed=0)),
        offer=in_order(rules.deck[name] for name in _OFFER),
        stack=tuple(rules.deck[name] for name in _STACK),
        tiles=tuple(map(StackedTile, rules.equipment)),
        splits=(rules.introductory_split(1),) * 2,
        shuffles=(),
        phase="draft",
        step="pick",
    )
    return State(table)


START = _start()


def neighbour(view: View, rng: Random) -> Action:
    """A bot that leaves you the cards which the guide asks for."""
    liked = [Pick(name) for name in _NEIGHBOUR_LIKES if Pick(name) in view.legal_actions()]
    return liked[0] if liked else greedy_bot(view, rng)


def guide(state: State) -> str:
    """What to try in this position, as HTML."""
    if state.is_over:
        heading, words = "Done", _OVER
    elif state.phase == "harvest":
        heading, words = "Harvest", _HARVEST
    elif state.step in ("keep", "equip"):
        heading, words = "Equipment", _EQUIPMENT
    else:
        heading, words = f"Round {state.round + 1} of 6", _ROUNDS[min(state.round, len(_ROUNDS) - 1)]
    return note(heading, words)
