"""The row of buttons, and a note on what they do."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.scene import shortcut_target
from gamekit.core.drawing.svg import Box
from gamekit.core.protocol import Action
from gamekit.core.words import counted
from gamekit.fields_of_green import Goods
from gamekit.fields_of_green.drawing.pictures import Strip, amounts, picture, strip
from gamekit.fields_of_green.drawing.scene import harvest_list, questions
from gamekit.fields_of_green.drawing.scene.context import JOBS, Context
from gamekit.fields_of_green.drawing.scene.panels import button
from gamekit.fields_of_green.model.actions import FinishHarvest, Market, Pick, SetAside

FINISH = "finish"
"""The name of the shortcut that plays the rest of a harvest."""

_MINUS = "\N{MINUS SIGN}"


class _Button(NamedTuple):
    draw: Callable[[Box], str]
    width: float
    """What it would like. Buttons that fill the bar share it in this proportion."""


class _Bar(NamedTuple):
    note: str
    buttons: Sequence[_Button] = ()
    warning: bool = False


def draw(context: Context) -> str:
    """The buttons for the present step, and a note: beside a few of them, or in its own place."""
    areas, (note, buttons, warning) = context.areas, _contents(context)
    box = areas.bar
    if not buttons:
        return _note(box, note, warning)
    if areas.note:
        return _row(box, buttons) + _note(areas.note, note, warning)
    if len(buttons) > 2:
        return _row(box, buttons)
    across = sum(each.width + 4 for each in buttons) - 4
    beside = box._replace(width=box.width - across)
    return _note(beside, note, warning) + _row(box._replace(x=beside.right, width=across), buttons)


def _contents(context: Context) -> _Bar:
    view, card, tile = context.view, context.card, context.tile
    if context.visiting:
        back = _Button(
            partial(button, words="Back to your farm", name=context.select(seat=None), filled=True), 170
        )
        return _Bar(f"This is {context.look.names[context.shown_seat]}'s farm.", [back])
    turning = questions.turning(context)
    if turning:
        return _Bar(f"{harvest_list.names(context.farm, turning)} would turn face down.", warning=True)
    if context.choosing_action and card:
        if context.focus.mode == "market":
            return _Bar(f"{card.name} is discarded, whatever you sell.", _market(context))
        return _Bar(f"Every action but Build discards {card.name}.", _actions(context))
    if context.step == "pick" and card:
        pick = _playing(context, f"Pick {card.name}", Pick(card.name), filled=True)
        return _Bar("You choose its action and its cell once all picks are revealed.", [pick])
    if tile:
        words = "A tile set aside is worth 1 point, and can go on a location as you build it."
        return _Bar(words, [_playing(context, f"Set {tile.name} aside", SetAside())])
    if context.step == "attach":
        words = "A tile that you set aside can be placed only now, on the new location."
        return _Bar(words, [_playing(context, "Keep it aside", SetAside())])
    if context.step == "harvest":
        return _harvest(context)
    if context.step in ("pay", "pour", "choose") and view.phase == "harvest":
        what = "an option" if context.step == "choose" else "a marked tower"
        return _Bar(f"Choose {what}, or leave the rest to “Finish harvest”.", [_finish()])
    return _Bar(_advice(context))


def _advice(context: Context) -> str:
    view = context.view
    if context.step == "pick" and view.players > 2:
        heir = context.look.names[(view.seat + view.direction) % view.players]
        return f"The cards that you do not pick go to {heir}."
    if context.step == "pick" and view.stack:
        return f"{counted(len(view.stack), 'more card')} will be turned up this year, two after each round."
    if context.step == "pay":
        return "Water travels along the arrows. A tower that is empty at the end scores 1 point."
    if context.step == "pour":
        return "Water never moves between towers, so put it where your fields can reach it."
    if view.players == 1:
        return "Select a tower to see its reach, or a card to see its supply."
    return "Select a tower to see its reach, a card to see its supply, or another farm to enlarge it."


@lru_cache(maxsize=1024)
def _note(box: Box, words: str, warning: bool) -> str:
    indent = 30 if warning else 4
    text = lettering.wrapped(words, box.width - indent - 5, box.height, 12)
    sign = picture("warning", (box.x + 14, box.centre[1]), 22) if warning else ""
    top = box.centre[1] - text.height / 2
    return sign + lettering.block(box.x + indent, top, text, svg.BAD if warning else svg.MUTED)


def _row(box: Box, buttons: Sequence[_Button]) -> str:
    share = (box.width - 4 * (len(buttons) - 1)) / sum(each.width for each in buttons)
    share = max(share, (svg.SMALLEST_TARGET + 2) / min(each.width for each in buttons))
    parts, x = [], box.x
    for each in buttons:
        parts.append(each.draw(box._replace(x=x, width=each.width * share)))
        x += each.width * share + 4
    if x - 4 <= box.right + 0.5:
        return "".join(parts)
    extent = box._replace(width=x - 4 - box.x)
    return svg.frame(box, extent, "buttons", "Buttons", *parts, zooms=False)


def _playing(context: Context, words: str, action: Action, **style: Any) -> _Button:
    return _Button(
        partial(button, words=words, name=context.play(action), legal=context.allows(action), **style), 170
    )


def _price(goods: Goods) -> list[Strip]:
    signed = [(f"{_MINUS}{amount}", good) for amount, good in amounts(goods)]
    return [strip(signed or [("free", "")], 11), strip(amounts(goods), 11, 0)]


def _actions(context: Context) -> list[_Button]:
    """The five actions, F11 and F14 to F17. One that is closed plays all the same, to be told why."""
    rules, card = context.view.rules, context.card
    assert card is not None
    roomy = context.areas.bar.width >= 400

    def job(mode: str, words: str, price: Goods, width: float, short: str = "") -> _Button:
        legal = context.allows(JOBS[mode])
        name = context.select(mode=mode) if legal else context.play(JOBS[mode])
        label = (
            f"{words}: {'discard' if mode else 'pay for'} {card.name}, for {price if any(price) else 'free'}"
        )
        shown, pressed = words if roomy else short or words, context.focus.mode == mode
        draw = partial(
            button, words=shown, name=name, label=label, terms=_price(price), filled=pressed, legal=legal
        )
        return _Button(draw, width)

    sales = [action for action in context.ahead.legal_actions() if isinstance(action, Market)]
    more, coins = any(sale.food for sale in sales), (f"+{rules.market_coins}", "coins")
    market = partial(
        button,
        words="Market",
        name=context.select(mode="market") if more else context.play(Market(0)),
        label=f"Market: discard {card.name} for {rules.market_coins} coins" + ", and sell food" * more,
        terms=[strip([coins, *[(words, "")] * more], 11) for words in ("or more", "…")],
        legal=bool(sales),
    )
    return [
        job("", "Build", context.farm.price(card), 68),
        job("tower", "Water tower", Goods(coins=rules.tower_price), 68 if roomy else 56, "Tower"),
        job("silo", "Silo", Goods(coins=rules.silo_price), 50),
        _Button(market, 68),
        job("restore", "Restore", Goods(coins=rules.restore_price), 66),
    ]


def _market(context: Context) -> list[_Button]:
    farm = context.farm
    allowed = [action.food for action in context.ahead.legal_actions() if isinstance(action, Market)]
    most = max([*allowed, min(2, farm.rules.market_limit)])
    each = context.areas.bar.width / (most + 2)
    buttons = [_Button(partial(button, words="Back", name=context.select(mode="")), 1)]
    for food in range(most + 1):
        legal = food in allowed
        coins = farm.market(food).coins - farm.coins if legal else None
        terms = [strip([(f"{sign}{coins}", "coins")], 11) for sign in ("+", "")] if legal else []
        words = f"Sell {food} food" if each >= 78 else f"Sell {food}" if each >= 46 else str(food)
        label = f"Sell {food} food" + (f" and gain {coins} coins in all" if legal else "")
        name = context.play(Market(food))
        buttons.append(
            _Button(partial(button, words=words, name=name, label=label, terms=terms, legal=legal), 1)
        )
    return buttons


def _finish() -> _Button:
    label = "Finish the harvest: play the remaining cards in the best order"
    return _Button(
        partial(button, words="Finish harvest", name=shortcut_target(FINISH), label=label, filled=True), 116
    )


def _harvest(context: Context) -> _Bar:
    farm = context.farm
    unpaid, payable = farm.unpaid(), context.harvestable
    if not unpaid:
        end = _playing(context, "End harvest", FinishHarvest(), filled=not payable)
        if payable:
            return _Bar("The cards that are left are optional.", [end._replace(width=96), _finish()])
        return _Bar(
            "No card will turn face down." if farm.unharvested() else "Every card is harvested.", [end]
        )
    if not payable or context.focus.mode == "stop":
        words = f"{harvest_list.names(farm, unpaid)} will turn face down."
        label = f"End the harvest: {words}"
        end = _playing(context, "End harvest", FinishHarvest(), label=label, filled=True, colour=svg.BAD)
        # Where Stop here was, so that the second half of a slow double click ends nothing.
        back = _Button(partial(button, words="Back", name=context.select(mode=""), default=True), 78)
        return _Bar(words, [*[back] * bool(payable), end._replace(width=116)], warning=True)
    stuck = [cell for cell in unpaid if cell not in payable]
    words = "“Finish harvest” finds a good order and the towers for you."
    if stuck:
        done = "harvested" if context.banned else "paid for"
        words = f"{harvest_list.names(farm, stuck)} cannot be {done} yet, and may turn face down."
    label = "Stop here, leaving cards unharvested"
    stop = partial(button, words="Stop here", name=context.select(mode="stop"), label=label)
    return _Bar(words, [_Button(stop, 78), _finish()], warning=bool(stuck))
