"""Turning a slip into stacks, now or when the round in play has ended (rules 4 and 23)."""

from bot.casino.amounts import Bounds, Limit, read_amount
from bot.engine import CHIP, Message, Refusal
from bot.engine.wagers import check_side_bets
from bot.tables import boxes
from bot.tables.clock import FIRST_CHIP_SECONDS
from bot.tables.draft import Draft
from bot.tables.slips import Amount, Order, Slip
from bot.tables.table import Stack, Table

NO_SIDE_BET = ("", "0", "-", "none", "no", "off", "nada", "não", "nein", "keine", "non", "aucun")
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


def check_open(draft: Draft) -> None:
    if draft.table.in_play and not draft.table.mode.is_shared:
        raise Refusal("Finish your open hand first. `/blackjack` shows it.")
    if not draft.taking_bets:
        raise Refusal("An owner is resetting balances. You can bet again in a few seconds.")


def check_contending(table: Table, player: int) -> None:
    contest, seat = table.contest, table.seat(player)
    assert contest
    is_last_round = table.in_play and contest.played + 1 == contest.terms.rounds
    if contest.is_over or table.is_decided or is_last_round:
        raise Refusal("There are no more rounds to bet on.")
    if not seat.is_entrant:
        raise Refusal("Only those who joined can play in this. `/blackjack` deals you a hand.")
    if not seat.is_contending:
        raise Refusal("You are out of this one. `/blackjack` deals you a hand.")


def put(draft: Draft, player: int, slip: Slip) -> None:
    table, laid = draft.table, draft.table.seat(player).laid
    if table.contest:
        check_contending(table, player)
        draft.amend_seat(player, away=False)
    if table.stacks and not table.seat(player).box:
        draft.grace = FIRST_CHIP_SECONDS
    before = 0 if table.in_play else _staked(table, player)  # held chips are still in the wallet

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
    draft.amend_seat(player, box=box, laid=laid, ready=False, acted=table.version)
    open_table(draft)
    draft.amend_seat(player, held_by=draft.cause if table.in_play else 0)
    if not table.in_play:
        table.last_bet, table.bet_was_informed = draft.cause, table.announced


def _staked(table: Table, player: int) -> int:
    return sum(wager.stake for box in table.boxes_of(player) for wager in table.stacks[box].wagers)


def lift_held(draft: Draft) -> dict[int, Slip]:
    """Take up the bets that were held during a round that has just ended, oldest first."""
    table = draft.table
    held: dict[int, dict[int, Order]] = {}
    for box, stack in table.stacks.items():
        held.setdefault(stack.player, {})[box] = Order(stack.amount, stack.side_bets)
    table.stacks = {}
    return {player: held[player] for player in sorted(held, key=lambda p: table.seat(p).held_by)}


def place_held(draft: Draft, held: dict[int, Slip], channel: int) -> None:
    """Each is checked afresh, since the wallet or the rules may have changed meanwhile."""
    table, cause = draft.table, draft.cause
    stays_the_same = draft.casino.kind_in(channel, table.parent) in (None, table.kind)
    may_bet = stays_the_same and draft.taking_bets
    for player, slip in held.items():
        seat = table.seat(player)
        draft.amend_seat(player, box=None, laid=(), ready=False)
        if not may_bet or draft.now < draft.players[player].break_until:
            continue
        draft.cause = seat.held_by
        try:
            put(draft, player, slip)
            draft.amend_seat(player, ready=seat.ready)
        except Refusal:
            for box in table.boxes_of(player):
                del table.stacks[box]
    draft.cause = cause
