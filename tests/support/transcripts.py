"""Seeded games written out in full. `python -m tests.support.transcripts` writes them anew."""

import json
import zlib
from pathlib import Path
from random import Random

from gamekit import IllegalAction, bots, fields_of_green, sanssouci
from tests.support.playing import played

FOLDER = Path(__file__).parents[1] / "transcripts"
RANDOM, HEURISTIC = bots.random_bot, bots.heuristic_bot
TIGHT_FARMS = {"split_water": False, "silo_reach": 2, "years": 2, "hand_size": 4, "towers": 6, "silos": 5}
GAMES = {
    "sanssouci-2": (sanssouci, [RANDOM] * 2, {}),
    "sanssouci-3-expansion": (sanssouci, [RANDOM] * 3, {"expansion": True}),
    "sanssouci-4-variant": (sanssouci, [RANDOM] * 4, {"hand_size": 3, "stop_on_gardeners": True}),
    "sanssouci-2-heuristic": (sanssouci, [HEURISTIC, bots.greedy_bot], {"expansion": True}),
    "fields-of-green-2": (fields_of_green, [RANDOM] * 2, {}),
    "fields-of-green-3-introductory": (fields_of_green, [RANDOM] * 3, {"introductory": True}),
    "fields-of-green-4-variant": (fields_of_green, [RANDOM] * 4, TIGHT_FARMS),
    "fields-of-green-2-heuristic": (fields_of_green, [HEURISTIC] * 2, {}),
}


def checksum(value):
    return f"{zlib.crc32(json.dumps(value, sort_keys=True).encode()):08x}"


def refusals(state, nearby, rng):
    """What is said to a few actions that are legal a little earlier or later, but not now."""
    legal = set(map(str, state.legal_actions()))
    wrong = sorted({str(action) for other in nearby for action in other.legal_actions()} - legal)
    verbs = {action.split()[0] for action in legal}
    alike = [action for action in wrong if action.split()[0] in verbs]
    for action in rng.sample(alike, min(2, len(alike))) + rng.sample(wrong, min(1, len(wrong))):
        try:
            state.apply(action)
        except IllegalAction as refusal:
            yield f"    not {action}: {refusal}"
        else:
            yield f"    also {action}"


def transcript(name):
    game, seats, changes = GAMES[name]
    match, rng = played(game, seats, 1, game.Rules(**changes)), Random(1)
    states, end = match.states, match.state
    lines = [f"deal {checksum(game.write_setup(end)['deal'])}"]
    for number, (state, action) in enumerate(zip(states, match.actions, strict=False)):
        legal = list(map(str, state.legal_actions()))
        lines.append(
            f"{action} (of {len(legal)}, {checksum(legal)}): seat {state.to_move} {state.narrate(action)}"
        )
        lines += refusals(state, states[max(0, number - 12) : number + 12], rng)
    for seat, sheet in enumerate(end.scores()):
        lines += [f"seat {seat} scores {sheet.total}", *(f"    {line}" for line in sheet.lines)]
    return "\n".join([*lines, f"winners {end.winners()}", ""])


if __name__ == "__main__":
    for name in GAMES:
        (FOLDER / f"{name}.txt").write_text(transcript(name), encoding="utf-8", newline="\n")
