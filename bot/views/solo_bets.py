"""The ways into the next solo hand: a result's buttons, and the chips offered with no bet.

Bets lie in the last row, and whatever is above them stakes nothing (see `moves`).
"""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from bot.casino import Casino
from bot.engine import CHIP, Message, Rules
from bot.store.players import Player
from bot.tables import Seat, slips
from bot.views import forms, words
from bot.views.betting import denominations
from bot.views.scene import ROUTE, Scene
from bot.views.screen import ActionRow, Screen, Style, button, route
from bot.views.words import figure

NO_HAND = 0
"""The version in an offer's ids. No table has it, so the hand comes in a message of its own."""

_REPEATS = {
    Message("Again"): Fraction(1),
    Message("Half"): Fraction(1, 2),
    Message("Twice"): Fraction(2),
}


class Repeat(NamedTuple):
    label: Message
    packed: str
    cost: int
    is_legal: bool

    def is_open_to(self, player: Player) -> bool:
        return self.is_legal and self.cost <= player.funds


def is_broke(player: Player, rules: Rules) -> bool:
    return player.balance < rules.min_bet * CHIP


def rows(scene: Scene, player: Player, filler: ActionRow) -> list[ActionRow]:
    """Each button carries its own bets, so that it means the same on an old result."""
    table = scene.table
    seat = table.seat(player.id)
    same, *others = repeats_of(seat, table.rules)

    def id(action: str, packed: str = "") -> str:
        return scene.id(route(action, forms.marked(packed, private=table.private)))

    bets = [
        button(same.label, id("play", same.packed), Style.BLUE, enabled=same.is_open_to(player))
    ]
    if is_broke(player, table.rules):
        return [[button(Message("Free {currency}"), id("free"), Style.GREEN)], bets]
    for other in others:
        if other.is_open_to(player):
            bets.append(button(f"{other.label} · {figure(other.cost)}", id("play", other.packed)))
    new_bet = [button(Message("New bet…"), id("ask-new"))]
    if not table.rules.side_bets:
        return [filler, new_bet, bets]
    can_add = player.funds > sum(bet for _, bet in seat.last_bets)
    return [new_bet, [button(Message("Side bets"), id("ask", same.packed), enabled=can_add)], bets]


def offer(casino: Casino, rules: Rules, player: Player, *, private: bool) -> Screen:
    """For someone who has named no bet, or cannot pay for any."""

    def id(action: str, packed: str = "") -> str:
        value = forms.marked(packed, private=private)
        return route(ROUTE, "solo", player.user_id, NO_HAND, action, value)

    bets = []
    for chips in denominations(rules):
        bet = chips * CHIP
        packed = forms.pack({1: slips.Order(bet)})
        can_pay = bet <= player.funds
        bets.append(button(figure(bet), id("play", packed), Style.BLUE, enabled=can_pay))
    balance = words.chips(casino, player.balance)
    if is_broke(player, rules):
        text = Message(
            "You have {balance}, and the minimum bet is {least:,}.",
            balance=balance,
            least=rules.min_bet,
        )
        return Screen(
            text=text, rows=[[button(Message("Free {currency}"), id("free"), Style.GREEN)], bets]
        )
    text = Message("You have {balance}. Pick a bet, and the cards are dealt.", balance=balance)
    return Screen(text=text, rows=[[button(Message("New bet…"), id("ask-new"))], bets])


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
        packed = forms.pack(slip)
        repeats.setdefault(packed, Repeat(label, packed, slips.total(slip), is_legal))
    return tuple(repeats.values())
