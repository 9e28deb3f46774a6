"""Fields of Green drawings as a test reads them, and positions to draw."""

from functools import cache
from random import Random
from typing import NamedTuple
from xml.etree import ElementTree

from gamekit import fields_of_green
from gamekit.core.drawing.scene import Look
from gamekit.fields_of_green import Build, Farm, Pick, board, practice


class Target(NamedTuple):
    name: str
    label: str
    legal: bool
    default: bool

    @property
    def actions(self):
        return self.name.removeprefix("play:").split("\n") if self.name.startswith("play:") else []


def texts(svg):
    """Every line of text in a drawing, which must be well-formed."""
    return ["".join(node.itertext()) for node in ElementTree.fromstring(svg).findall(".//{*}text")]


class Screen:
    """The scene of the seat to move, with its selection."""

    def __init__(self, state, selected="", **look):
        self.state = state
        scene = board.scene(
            state.view(state.to_move or 0), Look(**{"active": True, **look}, selected=selected)
        )
        self.svg, self.prompt = scene.picture.svg, scene.prompt
        # A browser keeps the line breaks between a target's actions; an XML parser needs them escaped.
        tree = ElementTree.fromstring(self.svg.replace("\n", "&#10;"))
        self.targets = [
            Target(
                node.get("data-target"),
                node.get("aria-label"),
                "data-legal" in node.attrib,
                "data-default" in node.attrib,
            )
            for node in tree.findall(".//*[@data-target]")
        ]

    @property
    def words(self):
        return " ".join(texts(self.svg))

    def find(self, start):
        """The first target whose screen-reader label starts so."""
        return next(target for target in self.targets if target.label.startswith(start))

    def select(self, start, **look):
        kind, _, key = self.find(start).name.partition(":")
        assert kind == "select"
        return Screen(self.state, key, **look)


def played(state, actions):
    for action in actions:
        state = state.apply(action)
    return state


@cache
def random_game(players, seed, rules=None):
    """Every state of a game that builds more than chance would, so that the farms grow."""
    rng, states = Random(seed), [fields_of_green.new_game(players, seed, rules)]
    while legal := states[-1].legal_actions():
        if states[-1].step == "harvest" and rng.random() < 0.9:
            legal = legal[:-1] or legal
        states.append(
            states[-1].apply(Build() if Build() in legal and rng.random() < 0.6 else rng.choice(legal))
        )
    return states


def position(farm, deck, *, holding=None, coins=10):
    """One player with this farm, who acts with the card they are holding or else plays the last harvest."""
    farm = Farm.from_text(farm, deck=deck, coins=coins)
    return practice(farm, [holding]).apply(Pick(holding)) if holding else practice(farm)
