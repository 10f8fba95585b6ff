"""Which box a player's chips go on (rules 3 and 27)."""

from collections.abc import Collection

from bot.engine import BOXES, LARGEST_CROWD, Refusal
from bot.tables.draft import Draft
from bot.tables.table import BaseTable

KEPT_SECONDS = 20
"""How long after a round its players' boxes are kept for them."""


def kept(table: BaseTable, now: float, besides: int = 0) -> set[int]:
    """List the boxes that wait for the last round's players, who have yet to bet again."""
    if table.mode.is_crowd or not table.mode.is_shared:
        return set()
    if not table.in_play and abs(now - table.settled_at) >= KEPT_SECONDS:
        return set()
    others = [seat for player, seat in table.seats.items() if player != besides]
    return {box for seat in others if seat.is_regular and not seat.box for box, _ in seat.last_bets}


def free(draft: Draft, player: int, besides: Collection[int] = ()) -> int:
    """Choose a free box: the player's own from the last round, or else one that nobody sat at."""
    table = draft.table
    taken = table.mode.taken_boxes(draft, player)
    boxes = sorted(set(BOXES) - table.stacks.keys() - taken - set(besides))
    if not boxes:
        raise Refusal(
            "The table is full. Use `/blackjack`, or `/table kind:crowd` after this round."
        )
    theirs = dict(table.seat(player).last_bets)
    warm = table.round.boxes if table.round else {}
    return min(boxes, key=lambda box: (box not in theirs, box in warm))


def check(draft: Draft, player: int, box: int) -> None:
    table = draft.table
    own, most = table.boxes_of(player), table.rules.boxes_per_player
    if box in own:
        return
    if table.mode.is_crowd and len(table.stacks) >= LARGEST_CROWD:
        raise Refusal("The table is full. Try the next round, or `/blackjack`.")
    if len(own) >= most and not table.mode.is_shared:
        raise Refusal(
            "You can play one box. Place fewer bets.",
            "You can play {count} boxes. Place fewer bets.",
            count=most,
        )
    if len(own) >= most:
        raise Refusal(
            "You can play one box. Bet on box {box}.",
            "You can play {count} boxes. Bet on box {box}.",
            count=most,
            box=own[0],
        )
    if box in table.mode.taken_boxes(draft, player):
        raise Refusal("Box {box} is taken. Box {free} is free.", box=box, free=free(draft, player))
