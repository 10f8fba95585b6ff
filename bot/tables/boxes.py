"""Which box a player's chips go on (rules 3 and 27)."""

from collections.abc import Collection

from bot.engine import BOXES, LARGEST_CROWD, Refusal
from bot.tables.draft import Draft

KEPT_SECONDS = 20
"""How long after a round its players' boxes are kept for them."""


def for_chips(draft: Draft, player: int, asked: int | None = None) -> int:
    table = draft.table
    if table.mode.is_crowd:
        return player
    own = table.boxes_of(player)
    return asked or table.seat(player).box or (own[-1] if own else free(draft, player))


def taken(draft: Draft, player: int) -> set[int]:
    """Others' boxes: those with chips, those picked, and those kept from the last round."""
    table = draft.table
    if table.mode.is_crowd or not table.mode.is_shared:
        return set()
    are_kept = table.in_play or abs(draft.now - table.settled_at) < KEPT_SECONDS
    boxes = {box for box, stack in table.stacks.items() if stack.player != player}
    for other, seat in table.seats.items():
        if other != player and seat.box:
            boxes.add(seat.box)
        elif other != player and seat.is_regular and are_kept:
            boxes.update(dict(seat.last_bets))
    return boxes


def free(draft: Draft, player: int, besides: Collection[int] = ()) -> int:
    """For choice their own from the last round, or else one that nobody sat at."""
    table = draft.table
    boxes = sorted(set(BOXES) - table.stacks.keys() - taken(draft, player) - set(besides))
    if not boxes:
        raise Refusal(
            "The table is full. Play solo with `/blackjack`, or make room for everyone with "
            "`/table kind:crowd` when no bets are down."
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
        raise Refusal(
            "This table seats {most:,} at most, and is full. Try the next round, or `/blackjack`.",
            most=LARGEST_CROWD,
        )
    if len(own) >= most and not table.mode.is_shared:
        raise Refusal(
            "These rules allow one box a player. Place fewer bets.",
            "These rules allow {count} boxes a player. Place fewer bets.",
            count=most,
        )
    if len(own) >= most:
        raise Refusal(
            "These rules allow one box a player. Put your {currency} on box {box}.",
            "These rules allow {count} boxes a player. Put your {currency} on box {box}.",
            count=most,
            box=own[0],
        )
    if box in taken(draft, player):
        raise Refusal("Box {box} is taken. Box {free} is free.", box=box, free=free(draft, player))
