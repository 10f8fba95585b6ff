"""Which box a player's chips go on (rule 3)."""

from collections.abc import Collection

from bot.engine import Refusal
from bot.tables.table import Table


def for_chips(table: Table, player: int) -> int:
    """Where a player's chips go when they name no box."""
    own = table.boxes_of(player)
    return table.seat(player).box or (own[-1] if own else free(table, player))


def taken(table: Table, player: int) -> set[int]:
    """Others' boxes. One that is picked is held, so that changing a bet does not lose it."""
    held = {seat.box for other, seat in table.seats.items() if seat.box and other != player}
    return held | {box for box, stack in table.stacks.items() if stack.player != player}


def free(table: Table, player: int, besides: Collection[int] = ()) -> int:
    """For choice their own from the last round, or else one that nobody sat at."""
    boxes = sorted(set(table.free_boxes) - taken(table, player) - set(besides))
    if not boxes:
        raise Refusal("The table is full. Join the next round, or play solo with `/blackjack`.")
    theirs = dict(table.seat(player).last_bets)
    warm = table.round.boxes if table.round else {}
    return min(boxes, key=lambda box: (box not in theirs, box in warm))


def check(table: Table, player: int, box: int) -> None:
    own, most = table.boxes_of(player), table.rules.boxes_per_player
    if box in own:
        return
    if len(own) >= most and not table.mode.is_shared:
        raise Refusal(
            "These rules allow one box a player. Place fewer bets.",
            "These rules allow {count} boxes a player. Place fewer bets.",
            count=most,
        )
    if len(own) >= most:
        raise Refusal(
            "These rules allow one box a player. Put your chips on box {box}.",
            "These rules allow {count} boxes a player. Put your chips on box {box}.",
            count=most,
            box=own[0],
        )
    if box in taken(table, player):
        raise Refusal("Box {box} is taken. Box {free} is free.", box=box, free=free(table, player))
