"""Starting a game: a real one from a shuffled deal, or a practice position set up by hand."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from gamekit.core.chance import stream
from gamekit.core.checks import of_type, whole_number
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.sanssouci.garden import Garden
from gamekit.sanssouci.model.cards import CARD_SPELLINGS, MOTIF_COLUMNS, SLOT_ROWS
from gamekit.sanssouci.model.components import Layout, Overlay
from gamekit.sanssouci.model.grid import COLUMNS, GARDEN, MOTIFS, ROWS
from gamekit.sanssouci.rules.knowledge import shuffled
from gamekit.sanssouci.rules.sides import starting_garden
from gamekit.sanssouci.rules.table import Deal, Kit, Seat
from gamekit.sanssouci.settings import Rules, standard_rules
from gamekit.sanssouci.state import State

Side = TypeVar("Side", bound=Layout | Overlay)


def new_game(players: int = 2, seed: int | None = None, rules: Rules | None = None) -> State:
    """The first state of a game for 2 to 4 players. The same seed gives the same deal; None a new one.

    >>> new_game(players=2, seed=1).legal_actions()
    (<garden A>, <garden B>)
    """
    rules = standard_rules() if rules is None else of_type("rules", rules, Rules)
    players, count = whole_number("players", players, 2, 4), rules.order_cards
    if players * count > COLUMNS:
        raise InputError(
            f"S5: there are {COLUMNS} order cards, too few for {count} each of {players} players."
        )
    # A stream per component, so that changing one rule leaves the rest of a seed's deal alone.
    orders = shuffled(range(1, COLUMNS + 1), stream(seed, "orders"))
    layouts = _deal_boards(rules.layouts, players, stream(seed, "layouts"))
    overlays = _deal_boards(rules.overlays, players, stream(seed, "overlays")) if rules.expansion else None
    kits = tuple(
        Kit(tuple(sorted(orders[n::players][:count])), layouts[n], overlays[n] if overlays else ())
        for n in range(players)
    )
    cards, rng = rules.cards(), stream(seed, "decks")
    decks = tuple(shuffled(cards, rng) for _ in range(players))
    return first_state(rules, Deal(kits, decks, shuffled(rules.tiles(players), stream(seed, "tiles"))))


def first_state(rules: Rules, deal: Deal) -> State:
    """The table as this deal sets it up, before any side is chosen."""
    size, shown = rules.hand_size, len(SLOT_ROWS)
    seats = tuple(
        Seat(starting_garden(Garden, kit), deck[:size], deck[size:], 0, 0, kit)
        for kit, deck in zip(deal.kits, deal.decks, strict=True)
    )
    return State(rules, seats, deal.tiles[:shown], 0, "garden", None, 0, deal.tiles[shown:], deal)


def practice(
    garden: Garden | str,
    hand: Sequence[str] = ("free",),
    display: Sequence[str] | None = None,
    orders: Iterable[int] = (),
    overlay: Overlay | None = None,
    rules: Rules | None = None,
    seed: int = 0,
) -> State:
    """A position for one player, which lasts a turn per card in `hand`. It cannot be saved.

    `display` names ten motifs, two for each of rows 2 to 6; without it they are drawn with `seed`.
    `orders` are column numbers.

    >>> practice(Garden(), hand=["white+grey"], display=["vine"] * 10).legal_actions()
    (<take white vine with white+grey>, <take grey vine with white+grey>)
    """
    rules = standard_rules() if rules is None else of_type("rules", rules, Rules)
    garden = Garden.from_text(garden) if isinstance(garden, str) else of_type("garden", garden, Garden)
    if garden.spaces != GARDEN:
        raise InputError(f"S1: play needs a garden of {ROWS} rows and {COLUMNS} columns, not a fragment.")
    hand = [hand] if isinstance(hand, str) else hand
    cards = tuple(CARD_SPELLINGS[_one_of(card, tuple(CARD_SPELLINGS), "card")] for card in hand)
    most = min(6, (GARDEN & ~garden.tiles).bit_count())
    if not 1 <= len(set(cards)) == len(cards) <= most:
        raise InputError(f"the hand must hold 1 to {most} different cards, each with a free space to fill.")
    tiles, shown = shuffled(rules.tiles(2), stream(seed, "tiles")), len(SLOT_ROWS)
    if display is not None:
        if len(display) != shown:
            raise InputError(f"S6: the display has {shown} tiles, not {len(display)}.")
        tiles = (*(MOTIF_COLUMNS[_one_of(motif, MOTIFS, "motif")] for motif in display), *tiles[shown:])
    kit = Kit(tuple(sorted(orders)), (), (overlay,) if overlay else ())
    garden.score(kit.orders)
    return State(
        rules, (Seat(garden, cards, (), 0, 0, kit),), tiles[:shown], 0, "take", None, 0, tiles[shown:]
    )


def boards_of(sides: Sequence[Side]) -> dict[str, tuple[Side, ...]]:
    """The sides of each board, by the board's name."""
    boards: dict[str, tuple[Side, ...]] = {}
    for side in sides:
        boards[side.board] = (*boards.get(side.board, ()), side)
    return boards


def _deal_boards(sides: Sequence[Side], players: int, rng: Random) -> list[tuple[Side, ...]]:
    """S2, S18: a board per player. A designer's set with too few boards is dealt again."""
    boards = shuffled(boards_of(sides).values(), rng)
    return [boards[n % len(boards)] for n in range(players)]


def _one_of(word: str, known: tuple[str, ...], kind: str) -> str:
    if word not in known:
        raise InputError(f"{quoted(word)} is no {kind}.{did_you_mean(str(word), known)}")
    return word
