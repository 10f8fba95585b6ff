"""What can be done at a table before the deal (rules 4 and 23)."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from bot.casino.amounts import Bounds, Limit, read_amount
from bot.engine import CHIP, Message, Refusal
from bot.engine.wagers import check_side_bets
from bot.tables import boxes, dealing, slips
from bot.tables.draft import Draft
from bot.tables.slips import Amount, Order, Slip
from bot.tables.table import Stack, Table

CARDS_ARE_OUT = Message("The cards are out. You can bet again as soon as this round ends.")
NO_SIDE_BET = ("", "0", "none", "no", "off", "-")
_OPENING_BET = Limit(
    "the opening bet",
    Message("A side bet of {amount:chips} is above the opening bet of {most:chips}."),
)


def open_table(draft: Draft) -> None:
    """A table that has been closed starts bare: its last round may be days old."""
    table = draft.table
    if not table.is_open and table.mode.is_shared:
        table.round, table.deal, table.moves = None, None, ()
    table.is_open, table.refunded = True, False


def announce(draft: Draft) -> None:
    """The next secret's hash is being shown to someone."""
    draft.table.announced = True


def add(
    draft: Draft,
    player: int,
    amount: Amount,
    box: int | None = None,
    side_bets: Mapping[str, Amount] | None = None,
) -> int:
    """Put chips on a box, and say which."""
    _check_betting(draft)
    box = box or boxes.for_chips(draft.table, player)
    _put(draft, player, {box: Order(amount, side_bets or {})})
    return box


def set_side_bets(draft: Draft, player: int, side_bets: Mapping[str, Amount]) -> None:
    _check_betting(draft)
    _put(draft, player, {picked_box(draft.table, player): Order(None, side_bets)})


def repeat(draft: Draft, player: int, times: Fraction = Fraction(1)) -> None:
    """Bet as in the player's last round here. A solo hand is dealt at once."""
    table = draft.table
    slip = slips.repeated(
        table.seat(player), table.round.rules if table.round else table.rules, times
    )
    if not slip:
        raise Refusal("You have no last bet here to repeat. Put some chips down first.")
    if table.boxes_of(player):
        raise Refusal("You have chips down already. Clear them to repeat your last bet.")
    _check_betting(draft)
    for taken in slip.keys() & boxes.taken(table, player):
        box = boxes.free(table, player, besides=slip)
        slip[box] = slip.pop(taken)
    if not table.rules.side_bets:
        slip = {box: Order(order.chips) for box, order in slip.items()}
    _put(draft, player, slip)
    if not table.mode.is_shared:
        dealing.deal(draft)


def play_solo(
    draft: Draft,
    player: int,
    amounts: Sequence[Amount | None],
    side_bets: Mapping[str, Amount] | None = None,
) -> None:
    """Bet an amount on each box from the first, passing over any None, and deal."""
    _check_betting(draft)
    slip = {box: Order(amount, side_bets or {}) for box, amount in enumerate(amounts, 1) if amount}
    _put(draft, player, slip)
    dealing.deal(draft)


def choose(draft: Draft, player: int, box: int) -> None:
    """Pick the box that the player's chip buttons act on."""
    _check_betting(draft)
    boxes.check(draft.table, player, box)
    open_table(draft)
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
    if not draft.table.seat(player).box:
        _own_boxes(draft.table, player)
    dealing.unseat(draft, player)
    _deal_if_all_are_ready(draft)


def ready(draft: Draft, player: int) -> None:
    """The player has pressed Deal."""
    _own_boxes(draft.table, player)
    draft.amend_seat(player, ready=True, acted=draft.table.version)
    _deal_if_all_are_ready(draft)


def picked_box(table: Table, player: int) -> int:
    """The box that Clear and Side bets act on."""
    own = _own_boxes(table, player)
    box = table.seat(player).box or own[-1]
    if box not in own:
        raise Refusal("You have no chips on box {box}. Pick a box that has some.", box=box)
    return box


def _check_betting(draft: Draft) -> None:
    if draft.table.in_play:
        raise Refusal(CARDS_ARE_OUT)
    if not draft.taking_bets:
        raise Refusal("An owner is resetting balances. You can bet again in a few seconds.")


def _put(draft: Draft, player: int, slip: Slip) -> None:
    table, laid = draft.table, draft.table.seat(player).laid
    before = _staked(table, player)

    def read(amount: Amount, bounds: Bounds) -> int:
        """Every amount is measured against the whole wallet, which is what the player knows."""
        more = _staked(table, player) - before
        wallet = draft.players[player].balance - min(more, 0)
        bounds = bounds._replace(wallet=wallet, spoken_for=max(more, 0))
        if isinstance(amount, str):
            return read_amount(amount, bounds, draft.casino.chip_name)
        return bounds.check(amount)

    with draft.betting(player):
        for box, order in slip.items():
            boxes.check(table, player, box)
            _, chips, beside = table.stacks.get(box, Stack(player, ()))
            if order.chips is not None:
                chips += (read(order.chips, Bounds.of_bet(table.rules, 0, sum(chips))),)
                laid += (box,)
            kept = {name: stake for name, stake in beside.items() if name not in order.side_bets}
            table.stacks[box] = Stack(player, chips, kept)
        for box, order in slip.items():
            for name, amount in order.side_bets.items():
                stack = table.stacks[box]
                if str(amount).strip().lower() not in NO_SIDE_BET:
                    check_side_bets(table.rules, stack.amount, {name: CHIP})
                    stake = read(amount, Bounds(most=stack.amount, limit=_OPENING_BET))
                    table.stacks[box] = stack._replace(side_bets={**stack.side_bets, name: stake})
    draft.amend_seat(player, box=box, laid=laid, ready=False, acted=table.version)
    open_table(draft)
    table.last_bet, table.bet_was_informed = draft.cause, table.announced


def _staked(table: Table, player: int) -> int:
    return sum(wager.stake for box in table.boxes_of(player) for wager in table.stacks[box].wagers)


def _own_boxes(table: Table, player: int) -> list[int]:
    if table.in_play:
        raise Refusal(CARDS_ARE_OUT)
    if not (own := table.boxes_of(player)):
        raise Refusal("You have no chips on the table. Tap a chip or use `/bet` to sit down.")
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
    draft.buys_time = not table.boxes_of(player)


def _deal_if_all_are_ready(draft: Draft) -> None:
    """Someone alone is dealt by the timer instead, so that friends have a moment to join."""
    if len(draft.table.stakes) > 1 and draft.table.everyone_is_ready:
        dealing.deal(draft)
