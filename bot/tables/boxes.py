"""Which box a player's chips go on (rule 3)."""

from collections.abc import Container

from bot.engine import Refusal
from bot.tables.table import Table


def for_chips(table: Table, player: int) -> int:
    """Where a player's chips go when they name no box."""
    chosen, own = table.seat(player).box, table.boxes_of(player)
    is_taken = chosen in table.stacks and chosen not in own
    if chosen and not is_taken:
        return chosen
    if is_taken and own:  # their chip was not meant for a box that they have already
        raise Refusal("Box {box}, which you picked, has been taken. Pick another.", box=chosen)
    return own[-1] if own else free(table, player)


def free(table: Table, player: int, besides: Container[int] = ()) -> int:
    """For choice their own from the last round, or else one that nobody has picked or sat at."""
    boxes = [box for box in table.free_boxes if box not in besides]
    if not boxes:
        raise Refusal("The table is full. Join the next round, or play solo with `/blackjack`.")
    picked = {seat.box for other, seat in table.seats.items() if other != player}
    theirs = dict(table.seat(player).last_bets)
    warm = table.round.boxes if table.round else {}
    return min(boxes, key=lambda box: (box in picked, box not in theirs, box in warm))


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
    if box in table.stacks:
        raise Refusal("Box {box} is taken. Box {free} is free.", box=box, free=free(table, player))
