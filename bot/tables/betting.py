"""What can be done at a table before the deal (rules 4 and 23)."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from bot.engine import Refusal
from bot.tables import boxes, clock, dealing, placing, slips
from bot.tables.draft import Draft, Outdated
from bot.tables.slips import Amount, Order
from bot.tables.table import BaseTable, Stage


def open_table(draft: Draft, kind: str | None = None, channel: int = 0) -> None:
    """Open a channel's table, and perhaps change its kind."""
    table = draft.table
    if kind and kind != table.mode.name:
        if draft.casino.kind_in(channel, table.parent):
            raise Refusal("An owner chose this channel's table. Try another channel.")
        if table.stacks or table.in_play or draft.result_age < 0:
            raise Refusal("You can switch the kind of table after this round.")
        draft.switch_to(kind)
    placing.open_table(draft)


def announce(draft: Draft) -> None:
    """Note that the next secret's hash is being shown to someone."""
    draft.table.announced = True


def add(
    draft: Draft,
    player: int,
    amount: Amount,
    box: int | None = None,
    side_bets: Mapping[str, Amount] | None = None,
) -> int:
    """Put chips on a box, and say which."""
    placing.check_open(draft)
    box = draft.table.mode.box_for(draft, player, box)
    placing.put(draft, player, {box: Order(amount, side_bets or {})})
    return box


def set_side_bets(draft: Draft, player: int, side_bets: Mapping[str, Amount]) -> None:
    placing.check_open(draft)
    placing.put(draft, player, {picked_box(draft.table, player): Order(None, side_bets)})


def repeat(draft: Draft, player: int, times: Fraction = Fraction(1)) -> None:
    """Bet as in the player's last round here, and say ready. A solo hand is dealt at once."""
    table = draft.table
    slip = slips.repeated(
        table.seat(player), table.round.rules if table.round else table.rules, times
    )
    if not slip:
        raise Refusal("You have no bet to repeat. Place one first.")
    if table.boxes_of(player):
        raise Refusal("You already have a bet. Take it back first.")
    placing.check_open(draft)
    for taken in slip.keys() & table.mode.taken_boxes(draft, player):
        box = boxes.free(draft, player, besides=slip)
        slip[box] = slip.pop(taken)
    if not table.rules.side_bets:
        slip = {box: Order(order.chips) for box, order in slip.items()}
    placing.put(draft, player, slip)
    if table.mode.is_shared:
        ready(draft, player)
    else:
        dealing.deal(draft)


def play_solo(
    draft: Draft,
    player: int,
    amounts: Sequence[Amount | None],
    side_bets: Mapping[str, Amount] | None = None,
) -> None:
    """Bet an amount on each box from the first, passing over any None, and deal."""
    placing.check_open(draft)
    slip = {box: Order(amount, side_bets or {}) for box, amount in enumerate(amounts, 1) if amount}
    placing.put(draft, player, slip)
    dealing.deal(draft)


def choose(draft: Draft, player: int, box: int) -> None:
    """Pick the box that the player's chip buttons act on."""
    placing.check_open(draft)
    box = draft.table.mode.box_for(draft, player, box)
    boxes.check(draft, player, box)
    placing.open_table(draft)
    draft.amend_seat(player, box=box)


def undo(draft: Draft, player: int) -> None:
    """Take back the last chip that the player laid, on whichever box."""
    table = draft.table
    own, laid = _own_boxes(table, player), table.seat(player).laid
    box = laid[-1] if laid else own[-1]
    draft.amend_seat(player, box=box)
    _take_back(draft, player, box, table.stacks[box].chips[:-1], laid[:-1])


def clear(draft: Draft, player: int) -> None:
    """Take back the chips on the box that the player has picked."""
    box = picked_box(draft.table, player)
    others = tuple(laid_on for laid_on in draft.table.seat(player).laid if laid_on != box)
    _take_back(draft, player, box, (), others)


def leave(draft: Draft, player: int) -> None:
    """Take all of the player's chips back, and wait for them no longer."""
    seat = draft.table.seat(player)
    if not (seat.box or seat.is_regular or is_playing(draft.table, player)):
        _own_boxes(draft.table, player)
    dealing.unseat(draft, player)
    _deal_if_all_are_ready(draft)


def is_playing(table: BaseTable, player: int) -> bool:
    return bool(table.in_play) and player in table.stakes


def ready(draft: Draft, player: int) -> None:
    """Note that the player has pressed Deal, and deal if everyone has."""
    table = draft.table
    has_bet = bool(table.boxes_of(player))
    if table.in_play and table.seat(player).is_regular and not has_bet:
        raise Outdated  # the cards came first
    if not has_bet:
        table.mode.bet_by_default(draft, player)
    _own_boxes(table, player)
    draft.amend_seat(player, ready=True, acted=table.version)
    _deal_if_all_are_ready(draft)


def picked_box(table: BaseTable, player: int) -> int:
    """Find the box that Clear and Side bets act on."""
    own = _own_boxes(table, player)
    box = table.seat(player).box or own[-1]
    if box not in own:
        raise Refusal("Bet on box {box} first.", box=box)
    return box


def _own_boxes(table: BaseTable, player: int) -> list[int]:
    if not (own := table.boxes_of(player)):
        raise Refusal("You have no bet yet. Tap a chip or use `/bet`.")
    return own


def _take_back(
    draft: Draft, player: int, box: int, left: tuple[int, ...], laid: tuple[int, ...]
) -> None:
    table = draft.table
    with draft.betting(player):
        table.stacks[box] = table.stacks[box].holding(left)
        if not left:
            del table.stacks[box]
    draft.amend_seat(player, laid=laid, ready=False, acted=table.version)
    if not table.boxes_of(player):
        draft.grace = clock.GRACE_SECONDS
        draft.amend_seat(player, held_by=0)


def _deal_if_all_are_ready(draft: Draft) -> None:
    """Deal now, unless the last result has yet to be read.

    The timer deals for someone alone, so that friends have a moment to join, and for a crowd, whose
    wallets it reads afresh.
    """
    table = draft.table
    if table.stage is not Stage.BETTING or table.mode.is_crowd:
        return
    is_read = draft.result_age >= clock.RESULT_SECONDS
    if is_read and table.mode.time_limit(table, draft.casino) == 0:
        table.mode.deal(draft)
