"""The buttons that deal the next solo hand, and the bets that their ids carry.

They lie in the second row. The first, where Hit, Stand and Double were, stakes nothing.
"""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from bot.casino import Casino
from bot.casino.players import Player
from bot.chat.screen import ActionRow, Screen, Style, button, route
from bot.chat.table.scene import ROUTE, Scene
from bot.engine import CHIP, SIDE_BETS, Message, Rules
from bot.tables import Seat, slips
from bot.text import words
from bot.text.words import figure
from cogs.blackjack.views.betting import denominations

NO_HAND = 0
"""The version in an offer's ids. No table has it, so the hand comes in a message of its own."""

SOLO_BOXES = 3
_PRIVATE = "p"
"""Starts the bets in a private game's ids, so that an old button deals as its hand was dealt."""
_FREE, _NEW_BET = Message("Free {currency}"), Message("New bet…")
_REPEATS = {
    Message("Again"): Fraction(1),
    Message("Bet ½"): Fraction(1, 2),
    Message("Bet ×2"): Fraction(2),
}


class Repeat(NamedTuple):
    """The last bet again, or a multiple of it."""

    label: Message
    packed: str
    cost: int
    is_legal: bool

    def suits(self, player: Player) -> bool:
        """Whether the rules and the player's chips allow it."""
        return self.is_legal and self.cost <= player.funds


def is_broke(player: Player, rules: Rules) -> bool:
    return player.balance < rules.min_bet * CHIP


def rows(scene: Scene, player: Player) -> list[ActionRow]:
    """Draw a result's buttons. Each carries its bets, and so means the same on an old result."""
    table = scene.table
    seat = table.seat(player.id)
    same, *others = repeats_of(seat, table.rules)
    mark = _PRIVATE * table.private
    again = button(same.label, f"play:{mark}{same.packed}", Style.BLUE, enabled=same.suits(player))
    if is_broke(player, table.rules):
        return scene.addressed([[button(_FREE, f"free:{mark}", Style.GREEN)], [again]])
    bets = [again] + [
        button(other.label, f"play:{mark}{other.packed}") for other in others if other.suits(player)
    ]
    forms = [button(_NEW_BET, f"ask-new:{mark}")]
    if table.rules.side_bets:
        can_add = player.funds > sum(bet for _, bet in seat.last_bets)
        forms.append(button(Message("Side bets"), f"ask:{mark}{same.packed}", enabled=can_add))
    return scene.addressed([forms, bets])


def offer(casino: Casino, rules: Rules, player: Player, *, private: bool) -> Screen:
    """Offer chips to someone who has named no bet, or cannot pay for any."""
    prefix, mark = route(ROUTE, "solo", player.user_id, NO_HAND), _PRIVATE * private
    bets = []
    for chips in denominations(rules):
        bet = chips * CHIP
        id = f"{prefix}:play:{mark}{pack({1: slips.Order(bet)})}"
        bets.append(button(figure(bet), id, Style.BLUE, enabled=bet <= player.funds))
    balance, least = words.chips(casino, player.balance), rules.min_bet
    if is_broke(player, rules):
        text = Message(
            "You have {balance}. The minimum bet is {least:,}.", balance=balance, least=least
        )
        return Screen(text=text, rows=[[button(_FREE, f"{prefix}:free:{mark}", Style.GREEN)], bets])
    text = Message("You have {balance}. Pick a bet.", balance=balance)
    return Screen(text=text, rows=[[button(_NEW_BET, f"{prefix}:ask-new:{mark}")], bets])


def repeats_of(seat: Seat, rules: Rules) -> tuple[Repeat, ...]:
    beside = tuple((box, tuple(stakes.items())) for box, stakes in seat.last_side_bets.items())
    return _repeats(seat.last_bets, beside, rules)


@lru_cache(maxsize=1024)  # most people bet the same from hand to hand
def _repeats(
    bets: tuple[tuple[int, int], ...],
    beside: tuple[tuple[int, tuple[tuple[str, int], ...]], ...],
    rules: Rules,
) -> tuple[Repeat, ...]:
    seat = Seat(last_bets=bets, last_side_bets={box: dict(stakes) for box, stakes in beside})
    repeats: dict[str, Repeat] = {}
    for label, times in _REPEATS.items():
        slip = slips.repeated(seat, rules, times)
        chips = [int(order.chips or 0) // CHIP for order in slip.values()]
        is_within_limits = all(rules.min_bet <= bet <= rules.max_bet for bet in chips)
        is_legal = is_within_limits and len(chips) <= rules.boxes_per_player
        packed = pack(slip)
        repeats.setdefault(packed, Repeat(label, packed, slips.total(slip), is_legal))
    return tuple(repeats.values())


def pack(slip: slips.Slip) -> str:
    """Write a solo bet for an id, which has little room: whole chips, in hexadecimal.

    >>> from bot.tables.slips import Order
    >>> pack({1: Order(10_000, {"21+3": 500}), 3: Order(3000, {"21+3": 500})})
    '64,0,1e,0,5'
    >>> unpack(_)
    ([10000, 0, 3000], {'21+3': 500})
    """
    bets = [slip[box].chips if box in slip else 0 for box in range(1, SOLO_BOXES + 1)]
    beside = [
        max((int(o.side_bets.get(name, 0)) for o in slip.values()), default=0) for name in SIDE_BETS
    ]
    return ",".join(f"{int(amount or 0) // CHIP:x}" for amount in (*bets, *beside))


def unpack(text: str) -> tuple[list[int], dict[str, int]]:
    amounts = [int(part, 16) * CHIP for part in text.removeprefix(_PRIVATE).split(",")]
    beside = zip(SIDE_BETS, amounts[SOLO_BOXES:], strict=False)  # it may predate a side bet
    return amounts[:SOLO_BOXES], {name: stake for name, stake in beside if stake}


def is_private(text: str) -> bool:
    return text.startswith(_PRIVATE)
