"""The buttons under the farm."""

from collections.abc import Callable, Sequence
from functools import partial

from gamekit.core.cells import Cell
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.scene import play_target, shortcut_target
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted, listed
from gamekit.fields_of_green import Farm, Goods
from gamekit.fields_of_green.drawing.pictures import Strip, amounts, picture, strip
from gamekit.fields_of_green.drawing.scene.context import JOBS, Stage
from gamekit.fields_of_green.drawing.scene.pieces import BAR, button, grid
from gamekit.fields_of_green.model.actions import FinishHarvest, Market, Pick, SetAside

FINISH = "finish"
"""The name of the shortcut that plays the rest of a harvest."""

_MINUS = "\N{MINUS SIGN}"
_RIGHT = Box(BAR.x + BAR.width - 170, BAR.y, 170, BAR.height)

Button = Callable[[Box], str]


def draw(stage: Stage) -> str:
    view, card, tile = stage.view, stage.card, stage.tile
    if stage.visiting:
        words = f"This is {stage.look.names[stage.shown_seat]}'s farm."
        return _note(words) + button(
            _RIGHT, "Back to your farm", stage.select(seat=None, part=None), filled=True
        )
    if stage.choosing_action:
        return _row(_market(stage) if stage.focus.mode == "market" else _actions(stage))
    if stage.step == "pick" and card:
        pick = button(_RIGHT, f"Pick {card.name}", play_target(Pick(card.name)), filled=True)
        return _note("You choose its action and its cell once all picks are revealed.") + pick
    if tile:
        words = "A tile set aside is worth 1 point, and can go on a location as you build it."
        return _note(words) + button(_RIGHT, f"Set {tile.name} aside", stage.play(SetAside()))
    if stage.step == "attach":
        words = "A tile that you set aside can be placed only now, on the new location."
        return _note(words) + button(_RIGHT, "Keep it aside", play_target(SetAside()))
    if stage.step == "harvest":
        return _harvest(stage)
    if stage.step in ("pay", "pour") and view.phase == "harvest":
        return _note("The marked towers are your choices.") + _finish(_RIGHT)
    return _note(_advice(stage), BAR.width)


def _advice(stage: Stage) -> str:
    view = stage.view
    if stage.step == "pick" and view.players > 2:
        heir = stage.look.names[(view.seat + view.direction) % view.players]
        return f"The cards that you do not pick go to {heir}."
    if stage.step == "pick" and view.stack:
        return f"{counted(len(view.stack), 'more card')} will be turned up this year, two after each round."
    if stage.step == "pay":
        return "Water travels along the arrows. A tower that is empty at the end scores 1 point."
    if stage.step == "pour":
        return "Water never moves between towers, so put it where your fields can reach it."
    if view.players == 1:
        return "Select a tower to see its reach, or a card to see its supply."
    return "Select a tower to see its reach, a card to see its supply, or another farm to enlarge it."


def _note(words: str, width: float = BAR.width - _RIGHT.width, warning: bool = False) -> str:
    indent = 32 if warning else 6
    box = Box(BAR.x + indent, BAR.y, width - indent - 6, BAR.height)
    text = lettering.wrapped(words, box.width, box.height, 12)
    sign = picture("warning", (BAR.x + 14, BAR.centre[1]), 24) if warning else ""
    return sign + lettering.block(
        box.x, box.centre[1] - text.height / 2, text, svg.BAD if warning else svg.MUTED
    )


def _row(buttons: Sequence[Button]) -> str:
    return "".join(make(box) for make, box in zip(buttons, grid(BAR, 1, len(buttons)), strict=True))


def _price(goods: Goods) -> Strip:
    return strip([(f"{_MINUS}{amount}", good) for amount, good in amounts(goods)] or [("free", "")], 11)


def _actions(stage: Stage) -> list[Button]:
    """The five actions, F11 and F14 to F17. One that is closed plays all the same, to be told why."""
    rules, card = stage.view.rules, stage.card
    assert card is not None

    def job(mode: str, words: str, price: Goods) -> Button:
        legal = stage.allows(JOBS[mode])
        name = stage.select(mode=mode) if legal else stage.play(JOBS[mode])
        label = (
            f"{words}: {'discard' if mode else 'pay for'} {card.name}, for {price if any(price) else 'free'}"
        )
        pressed = stage.focus.mode == mode
        return partial(
            button, words=words, name=name, label=label, terms=_price(price), filled=pressed, legal=legal
        )

    sales = [action for action in stage.ahead.legal_actions() if isinstance(action, Market)]
    more = len(sales) > 1
    market = partial(
        button,
        words="Market",
        name=stage.select(mode="market") if more else stage.play(Market(0)),
        label=f"Market: discard {card.name} for {rules.market_coins} coins" + ", and sell food" * more,
        terms=strip([(f"+{rules.market_coins}", "coins"), *[("or more", "")] * more], 11),
    )
    return [
        job("", "Build", stage.farm.price(card)),
        job("tower", "Water tower", Goods(coins=rules.tower_price)),
        job("silo", "Silo", Goods(coins=rules.silo_price)),
        market,
        job("restore", "Restore", Goods(coins=rules.restore_price)),
    ]


def _market(stage: Stage) -> list[Button]:
    farm = stage.farm
    buttons: list[Button] = [partial(button, words="◂ Back", name=stage.select(mode=""), label="Back")]
    allowed = [action.food for action in stage.ahead.legal_actions() if isinstance(action, Market)]
    for food in range(max(*allowed, min(2, farm.rules.market_limit)) + 1):
        legal = food in allowed
        coins = farm.market(food).coins - farm.coins if legal else None
        terms = strip([(f"+{coins}", "coins")], 11) if legal else None
        words = f"Sell {food} food" if len(allowed) < 6 else str(food)
        label = f"Sell {food} food" + (f" and gain {coins} coins in all" if legal else "")
        name = stage.play(Market(food))
        buttons.append(partial(button, words=words, name=name, label=label, terms=terms, legal=legal))
    return buttons


def _finish(box: Box) -> str:
    label = "Finish the harvest: play the remaining cards in the best order"
    return button(box, "Finish harvest", shortcut_target(FINISH), label=label, filled=True)


def _harvest(stage: Stage) -> str:
    farm, end = stage.farm, play_target(FinishHarvest())
    left, payable = farm.unharvested(), farm.harvestable()
    if not left:
        return _note("Every card is harvested.") + button(_RIGHT, "End harvest", end, filled=True)
    wide, narrow = Box(_RIGHT.x + 50, BAR.y, 120, BAR.height), Box(_RIGHT.x - 36, BAR.y, 82, BAR.height)
    room = narrow.x - BAR.x
    if not payable or stage.focus.mode == "stop":
        words = f"{_names(farm, left)} will turn face down."
        confirm = button(
            wide, "End harvest", end, label=f"End the harvest: {words}", filled=True, colour=svg.BAD
        )
        back = button(narrow, "◂ Back", stage.select(mode=""), label="Back") if payable else ""
        return _note(words, room, warning=True) + confirm + back
    stuck = [cell for cell in left if cell not in payable]
    words = "“Finish harvest” finds a good order and the towers for you."
    if stuck:
        words = f"{_names(farm, stuck)} cannot be paid for yet, and may turn face down."
    stop = button(
        narrow, "Stop here", stage.select(mode="stop"), label="Stop here, leaving cards unharvested"
    )
    return _note(words, room, warning=bool(stuck)) + _finish(wide) + stop


def _names(farm: Farm, cells: Sequence[Cell]) -> str:
    names = list(dict.fromkeys(farm.locations[cell].name for cell in cells))
    return listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} more"])
