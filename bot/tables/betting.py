"""What can be done at a table before the deal (rules 3 and 4)."""

from collections.abc import Sequence
from fractions import Fraction

from bot.amounts import Bounds, read_amount
from bot.engine import CHIP, Refusal, Rules
from bot.store.ledger import Reason
from bot.tables import dealing
from bot.tables.draft import Draft
from bot.tables.table import Stack, Table

Amount = int | str
"""Hundredths of a chip, or an amount as it was typed."""


def open_table(draft: Draft) -> None:
    draft.table.is_open = True


def announce(draft: Draft) -> None:
    """The next secret's hash is being shown to someone."""
    draft.table.announced = True


def add(draft: Draft, player: int, amount: Amount, box: int | None = None) -> int:
    """Put chips on a box, and say which."""
    _put(draft, player, [(box, amount)])
    return box_for(draft.table, player)


def repeat(draft: Draft, player: int, times: Fraction = Fraction(1)) -> None:
    """Bet as in the player's last round here. A solo hand is dealt at once."""
    table = draft.table
    bets = repeated(table.seat(player).last_bets, table.rules, times)
    if not bets:
        raise Refusal("You have no last bet here to repeat. Put some chips down first.")
    if table.boxes_of(player):
        raise Refusal("You have chips down already. Clear them to repeat your last bet.")
    if table.solo:
        play_solo(draft, player, [amount for _, amount in bets])
    else:
        kept = [(box, amount) for box, amount in bets if box not in table.stacks]
        moved = [(None, amount) for box, amount in bets if box in table.stacks]
        _put(draft, player, [*kept, *moved], each_apart=True)


def repeated(
    bets: Sequence[tuple[int, int]], rules: Rules, times: Fraction
) -> Sequence[tuple[int, int]]:
    """Bets scaled up or down, in whole chips and within the limits."""
    if times == 1:
        return bets
    scaled = [(box, bet * times.numerator // times.denominator // CHIP) for box, bet in bets]
    return [(box, max(rules.min_bet, min(rules.max_bet, chips)) * CHIP) for box, chips in scaled]


def play_solo(draft: Draft, player: int, amounts: Sequence[Amount]) -> None:
    """Bet on a box for each amount, and deal."""
    _put(draft, player, list(enumerate(amounts, 1)))
    dealing.deal(draft)


def choose(draft: Draft, player: int, box: int) -> None:
    """Pick the box that the player's chip buttons act on."""
    _check_box(draft.table, player, box)
    draft.amend_seat(player, box=box)


def undo(draft: Draft, player: int) -> None:
    """Take the last chip back."""
    box = _own_box(draft.table, player)
    *rest, last = draft.table.stacks.pop(box).chips
    if rest:
        draft.table.stacks[box] = Stack(player, tuple(rest))
    _took_back(draft, player, last)


def clear(draft: Draft, player: int) -> None:
    """Take one box's chips back."""
    _took_back(draft, player, draft.table.stacks.pop(_own_box(draft.table, player)).amount)


def leave(draft: Draft, player: int) -> None:
    """Take all of the player's chips back."""
    table = draft.table
    _own_box(table, player)
    draft.amend_seat(player, box=None)
    _took_back(draft, player, sum(table.stacks.pop(box).amount for box in table.boxes_of(player)))


def ready(draft: Draft, player: int) -> None:
    """The player has pressed Deal."""
    _own_box(draft.table, player)
    draft.amend_seat(player, ready=True, acted=draft.table.version)
    _deal_if_all_are_ready(draft)


def _put(
    draft: Draft, player: int, bets: Sequence[tuple[int | None, Amount]], each_apart: bool = False
) -> None:
    table = draft.table
    if table.in_play:
        raise Refusal("The cards are out. You can bet again as soon as this round ends.")
    if not draft.taking_bets:
        raise Refusal("An owner is resetting balances. You can bet again in a few seconds.")
    wallet, total = draft.players[player].balance, 0
    for asked, amount in bets:
        box = asked or (_free_box(table) if each_apart else box_for(table, player))
        _check_box(table, player, box)
        chips = table.stacks[box].chips if box in table.stacks else ()
        bounds = Bounds.of_bet(table.rules, wallet - total, sum(chips))
        unit = draft.casino.chip_name
        chip = (
            read_amount(amount, bounds, unit) if isinstance(amount, str) else bounds.check(amount)
        )
        table.stacks[box] = Stack(player, (*chips, chip))
        total += chip
    draft.stake(player, total, Reason.BET)
    draft.amend_seat(player, box=box, ready=False, acted=table.version)
    table.is_open, table.last_bet, table.bet_was_informed = True, draft.cause, table.announced


def box_for(table: Table, player: int) -> int:
    """Where a player's chips go when they name no box."""
    chosen, own = table.seat(player).box, table.boxes_of(player)
    has_room = len(own) < table.rules.boxes_per_player
    if chosen and (chosen in own or (has_room and chosen not in table.stacks)):
        return chosen
    return own[-1] if own else _free_box(table)


def _free_box(table: Table) -> int:
    """A free box; for choice, one that nobody sat at in the last round."""
    if not table.free_boxes:
        raise Refusal("The table is full. Join the next round, or play solo with `/blackjack`.")
    warm = table.round.boxes if table.round else {}
    return min(table.free_boxes, key=lambda box: box in warm)


def _check_box(table: Table, player: int, box: int) -> None:
    own, most = table.boxes_of(player), table.rules.boxes_per_player
    if box in own:
        return
    if len(own) >= most:
        boxes = "one box" if most == 1 else f"{most} boxes"
        way_out = "Place fewer bets." if table.solo else f"Put your chips on box {own[0]}."
        raise Refusal(f"These rules allow {boxes} a player. {way_out}")
    if box in table.stacks:
        raise Refusal(f"Box {box} is taken. Box {_free_box(table)} is free.")


def _own_box(table: Table, player: int) -> int:
    own = table.boxes_of(player)
    if not own:
        raise Refusal("You have no chips on the table. Tap a chip or use `/bet` to sit down.")
    chosen = table.seat(player).box
    return chosen if chosen and chosen in own else own[-1]


def _took_back(draft: Draft, player: int, amount: int) -> None:
    draft.take_back(player, amount)
    draft.amend_seat(player, ready=False, acted=draft.table.version)
    _deal_if_all_are_ready(draft)


def _deal_if_all_are_ready(draft: Draft) -> None:
    """Someone alone is dealt by the timer instead, so that friends have a moment to join."""
    if len(draft.table.stakes) > 1 and draft.table.everyone_is_ready:
        dealing.deal(draft)
