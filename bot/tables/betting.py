"""What can be done at a table before the deal (rules 3 and 4)."""

from collections.abc import Container, Mapping, Sequence
from fractions import Fraction

from bot.casino.amounts import Bounds, read_amount
from bot.engine import CHIP, Refusal, Rules
from bot.store.ledger import Reason
from bot.tables import dealing
from bot.tables.draft import Draft
from bot.tables.table import Stack, Table

Amount = int | str
"""Hundredths of a chip, or an amount as it was typed."""

CARDS_ARE_OUT = "The cards are out. You can bet again as soon as this round ends."


def open_table(draft: Draft) -> None:
    """A table that has been closed starts bare: its last round may be days old."""
    table = draft.table
    if not table.is_open and not table.solo:
        table.round, table.deal, table.moves = None, None, ()
    table.is_open, table.refunded = True, False


def announce(draft: Draft) -> None:
    """The next secret's hash is being shown to someone."""
    draft.table.announced = True


def add(draft: Draft, player: int, amount: Amount, box: int | None = None) -> int:
    """Put chips on a box, and say which."""
    _check_betting(draft)
    box = box or box_for(draft.table, player)
    _put(draft, player, {box: amount})
    return box


def repeat(draft: Draft, player: int, times: Fraction = Fraction(1)) -> None:
    """Bet as in the player's last round here. A solo hand is dealt at once."""
    table = draft.table
    last_rules = table.round.rules if table.round else table.rules
    bets = dict(repeated(table.seat(player).last_bets, last_rules, times))
    if not bets:
        raise Refusal("You have no last bet here to repeat. Put some chips down first.")
    if table.boxes_of(player):
        raise Refusal("You have chips down already. Clear them to repeat your last bet.")
    if table.solo:
        play_solo(draft, player, [bets.get(box) for box in range(1, max(bets) + 1)])
        return
    _check_betting(draft)
    for taken in bets.keys() & table.stacks.keys():
        box = _free_box(table, player, besides=bets)
        bets[box] = bets.pop(taken)
    _put(draft, player, bets)


def repeated(
    bets: Sequence[tuple[int, int]], rules: Rules, times: Fraction
) -> Sequence[tuple[int, int]]:
    """Bets scaled up or down, in whole chips and within the limits."""
    if times == 1:
        return bets
    scaled = [(box, bet * times.numerator // times.denominator // CHIP) for box, bet in bets]
    return [(box, max(rules.min_bet, min(rules.max_bet, chips)) * CHIP) for box, chips in scaled]


def play_solo(draft: Draft, player: int, amounts: Sequence[Amount | None]) -> None:
    """Bet an amount on each box from the first, passing over any None, and deal."""
    _check_betting(draft)
    _put(draft, player, {box: amount for box, amount in enumerate(amounts, 1) if amount})
    dealing.deal(draft)


def choose(draft: Draft, player: int, box: int) -> None:
    """Pick the box that the player's chip buttons act on."""
    _check_betting(draft)
    _check_box(draft.table, player, box)
    open_table(draft)
    draft.amend_seat(player, box=box)


def undo(draft: Draft, player: int) -> None:
    """Take back the last chip that the player laid, on whichever box."""
    table = draft.table
    laid = table.seat(player).laid
    box = laid[-1] if laid else _own_boxes(table, player)[-1]
    *rest, last = table.stacks[box].chips
    table.stacks[box] = Stack(player, tuple(rest))
    if not rest:
        del table.stacks[box]
    draft.amend_seat(player, box=box)
    _took_back(draft, player, last, laid[:-1])


def clear(draft: Draft, player: int) -> None:
    """Take back the chips on the box that the player has picked."""
    table, seat = draft.table, draft.table.seat(player)
    own = _own_boxes(table, player)
    box = seat.box or own[-1]
    if box not in own:
        raise Refusal(f"You have no chips on box {box}. Pick the box to clear, or press Leave.")
    others = tuple(laid_on for laid_on in seat.laid if laid_on != box)
    _took_back(draft, player, table.stacks.pop(box).amount, others)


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


def box_for(table: Table, player: int) -> int:
    """Where a player's chips go when they name no box."""
    chosen, own = table.seat(player).box, table.boxes_of(player)
    is_taken = chosen in table.stacks and chosen not in own
    if chosen and not is_taken:
        return chosen
    if is_taken and own:  # their chip was not meant for a box that they have already
        raise Refusal(f"Box {chosen}, which you picked, has been taken. Pick another.")
    return own[-1] if own else _free_box(table, player)


def _check_betting(draft: Draft) -> None:
    if draft.table.in_play:
        raise Refusal(CARDS_ARE_OUT)
    if not draft.taking_bets:
        raise Refusal("An owner is resetting balances. You can bet again in a few seconds.")


def _put(draft: Draft, player: int, bets: Mapping[int, Amount]) -> None:
    table, wallet, total = draft.table, draft.players[player].balance, 0
    for box, amount in bets.items():
        _check_box(table, player, box)
        chips = table.stacks[box].chips if box in table.stacks else ()
        bounds = Bounds.of_bet(table.rules, wallet, sum(chips))._replace(spoken_for=total)
        if isinstance(amount, str):
            amount = read_amount(amount, bounds, draft.casino.chip_name)
        table.stacks[box] = Stack(player, (*chips, bounds.check(amount)))
        total += amount
    draft.stake(player, total, Reason.BET)
    laid = (*table.seat(player).laid, *bets)
    draft.amend_seat(player, box=laid[-1], laid=laid, ready=False, acted=table.version)
    open_table(draft)
    table.last_bet, table.bet_was_informed = draft.cause, table.announced


def _free_box(table: Table, player: int, besides: Container[int] = ()) -> int:
    """For choice their own from the last round, or else one that nobody has picked or sat at."""
    free = [box for box in table.free_boxes if box not in besides]
    if not free:
        raise Refusal("The table is full. Join the next round, or play solo with `/blackjack`.")
    picked = {seat.box for other, seat in table.seats.items() if other != player}
    theirs = dict(table.seat(player).last_bets)
    warm = table.round.boxes if table.round else {}
    return min(free, key=lambda box: (box in picked, box not in theirs, box in warm))


def _check_box(table: Table, player: int, box: int) -> None:
    own, most = table.boxes_of(player), table.rules.boxes_per_player
    if box in own:
        return
    if len(own) >= most:
        boxes = "one box" if most == 1 else f"{most} boxes"
        way_out = "Place fewer bets." if table.solo else f"Put your chips on box {own[0]}."
        raise Refusal(f"These rules allow {boxes} a player. {way_out}")
    if box in table.stacks:
        raise Refusal(f"Box {box} is taken. Box {_free_box(table, player)} is free.")


def _own_boxes(table: Table, player: int) -> list[int]:
    if table.in_play:
        raise Refusal(CARDS_ARE_OUT)
    if not (own := table.boxes_of(player)):
        raise Refusal("You have no chips on the table. Tap a chip or use `/bet` to sit down.")
    return own


def _took_back(draft: Draft, player: int, amount: int, laid: tuple[int, ...]) -> None:
    draft.take_back(player, amount)
    draft.amend_seat(player, laid=laid, ready=False, acted=draft.table.version)
    draft.buys_time = not draft.table.boxes_of(player)


def _deal_if_all_are_ready(draft: Draft) -> None:
    """Someone alone is dealt by the timer instead, so that friends have a moment to join."""
    if len(draft.table.stakes) > 1 and draft.table.everyone_is_ready:
        dealing.deal(draft)
