"""Turning a slip into stacks, now or when the round in play has ended (rules 4 and 23)."""

from bot.engine import CHIP, Message, Refusal
from bot.engine.wagers import check_side_bets
from bot.tables import boxes
from bot.tables.clock import CHIP_SECONDS, FIRST_CHIP_SECONDS
from bot.tables.draft import Draft, Outdated
from bot.tables.slips import Amount, Order, Slip
from bot.tables.table import Stack, Table
from bot.text.amounts import Bounds, read_amount

NO_SIDE_BET = ("", "0", "-", "none", "no", "off", "nada", "não", "nein", "keine", "non", "aucun")
_OPENING_BET = Message("A side bet cannot be above your bet of {most:chips}.")


def open_table(draft: Draft) -> None:
    """Open a table. One that was closed starts bare, as its last round may be days old."""
    table = draft.table
    if not table.is_open and table.mode.is_shared:
        table.clear_round()
    table.is_open, table.refunded = True, False


def check_open(draft: Draft) -> None:
    if draft.table.in_play and not draft.table.mode.is_shared:
        raise Refusal("Finish your open hand first. `/blackjack` shows it.")
    if not draft.taking_bets:
        raise Refusal("Balances are being reset. Try again in a moment.")


def put(draft: Draft, player: int, slip: Slip) -> None:
    table, laid = draft.table, draft.table.seat(player).laid
    if table.in_play and not draft.is_pressed:  # a held bet may salt the next shoe
        raise Outdated
    table.mode.before_bet(draft, player)
    if table.stacks:
        draft.grace = CHIP_SECONDS if table.seat(player).box else FIRST_CHIP_SECONDS
    before = 0 if table.in_play else _staked(table, player)  # held chips are still in the wallet

    def read(amount: Amount, bounds: Bounds) -> int:
        """Read an amount against the whole wallet, which is what the player knows."""
        more = _staked(table, player) - before
        wallet = draft.players[player].balance - min(more, 0)
        bounds = bounds._replace(wallet=wallet, spoken_for=max(more, 0))
        if isinstance(amount, str):
            return read_amount(amount, bounds, draft.casino.chip_name)
        return bounds.check(amount)

    with draft.betting(player):
        for box, order in slip.items():
            boxes.check(draft, player, box)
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
    held_by = draft.cause if table.in_play else 0
    draft.amend_seat(player, box=box, laid=laid, ready=False, acted=table.version, held_by=held_by)
    open_table(draft)
    # A cause that the bot made up proves nothing as a salt, so it never replaces a press.
    if not table.in_play and (draft.is_pressed or table.bettors == {player}):
        table.last_bet, table.bet_was_informed = draft.cause, table.announced and draft.is_pressed


def _staked(table: Table, player: int) -> int:
    return sum(wager.stake for box in table.boxes_of(player) for wager in table.stacks[box].wagers)


def lift_held(draft: Draft) -> dict[int, Slip]:
    """Take up the bets that were held during a round that has just ended, oldest first."""
    table = draft.table
    if table.stacks:
        draft.check_counted()
    held: dict[int, dict[int, Order]] = {}
    for box, stack in table.stacks.items():
        held.setdefault(stack.player, {})[box] = Order(stack.amount, stack.side_bets)
    table.stacks = {}
    return {player: held[player] for player in sorted(held, key=lambda p: table.seat(p).held_by)}


def place_held(draft: Draft, held: dict[int, Slip], channel: int) -> None:
    """Place held bets, each checked afresh, since the wallet or the rules may have changed."""
    table, before = draft.table, (draft.cause, draft.is_pressed)
    kind = None if table.mode.has_own_purse else draft.casino.kind_in(channel, table.parent)
    may_bet = kind in (None, table.mode.name) and draft.taking_bets
    for player, slip in held.items():
        seat = table.seat(player)
        draft.amend_seat(player, box=None, laid=(), ready=False)
        if not may_bet or draft.now < draft.players[player].break_until:
            continue
        draft.cause, draft.is_pressed = seat.held_by, True
        try:
            put(draft, player, slip)
            draft.amend_seat(player, ready=seat.ready)
        except Refusal:
            for box in table.boxes_of(player):
                del table.stacks[box]
    draft.cause, draft.is_pressed = before
