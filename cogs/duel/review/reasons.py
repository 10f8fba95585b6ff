"""Why a choice in a duel is the best, in a sentence that is true of that position."""

from collections.abc import Mapping
from typing import Any

from bot.chat.table.scene import label
from bot.duel import ACCURACY, BetPosition, MovePosition, Reason, Seat, bet_reason
from bot.engine import DECK, Hand, Message, Move, total
from bot.engine.hands import is_blackjack

_RAISES = (Move.DOUBLE, Move.SPLIT)
_DEALER_BUST = 0
_DEALER_ENDS = (_DEALER_BUST, *range(17, 22))
_BETS = {
    Reason.BOTH_LOSE: Message("if you both lose, you are ahead."),
    Reason.BOTH_WIN: Message("if you both win, you are ahead."),
    Reason.SWING: Message("if you win and they lose, you are ahead."),
    Reason.SAFE: Message("even if you lose and they win, you are ahead."),
    Reason.WIN_ALONE: Message("if you win and they push, you are ahead."),
    Reason.LOSE_ALONE: Message("if you lose and they push, you are still ahead."),
    Reason.DOUBLE: Message("if you both win, a double puts you ahead."),
    Reason.BLACKJACK: Message("if you both win, a blackjack puts you ahead."),
    Reason.KEEP_DOUBLE: Message("it leaves you enough to double."),
}


def reason(
    position: BetPosition | MovePosition,
    chances: Mapping[Any, float],
    made: int | Move | None = None,
) -> Message:
    """Make the case for the best choice, against the one `made` if that is worse."""
    best, *others = sorted(chances, key=lambda choice: -chances[choice])
    if not others:
        why: Message | None = Message("you have no other choice.")
    else:
        usual = others[-1] if isinstance(position, BetPosition) else others[0]
        other = next((choice for choice in others if choice == made), usual)
        if isinstance(position, BetPosition):
            why = _for_bet(position, best, other)
        else:
            why = _for_move(position, best, other)
        why = why or _by_the_figures(chances[best], chances[others[0]], chances[other])
    return Message("{choice}: {why}", choice=named(best), why=why)


def named(choice: int | Move) -> Message:
    return label(choice) if isinstance(choice, Move) else Message("Bet {bet:chips}", bet=choice)


def _by_the_figures(best: float, second: float, other: float) -> Message:
    if second < ACCURACY <= best - second:
        return Message("nothing else gives you a real chance.")
    return Message(
        "it wins the duel {best:.0%} of the time, against {other:.0%}.", best=best, other=other
    )


def _for_bet(position: BetPosition, best: int, other: int) -> Message | None:
    if found := bet_reason(position, best, other):
        return _BETS[found]
    lead = position.mine - position.theirs
    if theirs := position.their_bet:
        if lead + other <= 2 * theirs < lead + best and 2 * theirs <= position.theirs:
            return Message("if you both win, you are ahead even if they double.")
        if lead + other <= 1.5 * theirs < lead + best:
            return Message("if you both win, you are ahead even if they have blackjack.")
    if best == position.their_bet and lead > 0:
        return Message("matching their bet guards your lead.")
    if best < other and lead > 0:
        return Message("you are ahead, so risk less.")
    if best > other and lead < 0:
        return Message("you are behind, so you need a bigger win.")
    if best < other and position.rounds_left > 1:
        return Message("it keeps more of your stack for the rounds to come.")
    return None


def _for_move(position: MovePosition, best: Move, other: Move) -> Message | None:
    hand = position.mine.hands[position.hand]
    if len(position.mine.hands) == 1 and (why := _by_the_stacks(position, best, other)):
        return why
    busts = sum(total((*hand.cards, card)).points > 21 for card in DECK) / len(DECK)
    if best is Move.STAND and other in (Move.HIT, Move.DOUBLE) and busts:
        return Message("one more card busts you {busts:.0%} of the time.", busts=busts)
    if best in (Move.HIT, Move.DOUBLE) and other is Move.STAND:
        if not busts:
            return Message("no card can bust you.")
        if hand.total.points < 17:
            return Message("{total} wins only if the dealer busts.", total=hand.total.points)
    if best is Move.HIT and other is Move.DOUBLE:
        return Message("a double gets only one card.")
    return None


def _by_the_stacks(position: MovePosition, best: Move, other: Move) -> Message | None:
    """Argue from where an unsplit hand can leave the stacks, with the other's hands as they lie."""
    mine, theirs = position.mine, position.theirs
    is_final = position.rounds_left == 1 and not position.first
    ends = [_stack(theirs, dealer) for dealer in _DEALER_ENDS]
    if is_final:
        leads = [_stack(mine, dealer) - _stack(theirs, dealer) for dealer in _DEALER_ENDS]
        if best is Move.STAND and min(leads) > 0:
            return Message("you win the duel whatever the dealer draws.")
        if best in _RAISES and other not in _RAISES and mine.stack + mine.bet <= min(ends):
            return Message("winning one bet is not enough to put you ahead.")
        if other is Move.STAND and max(leads) <= 0:
            return Message("standing cannot win you the duel.")
    if not all(_is_live(hand) for hand in theirs.hands):
        return None
    staked = theirs.staked
    return _by_the_stakes(mine.stack - theirs.stack, mine.bet, staked, best, other)


def _by_the_stakes(lead: int, bet: int, theirs: int, best: Move, other: Move) -> Message | None:
    raises, other_raises = best in _RAISES, other in _RAISES
    if raises and not other_raises and lead + bet <= theirs < lead + 2 * bet:
        return Message("if you both win, you need twice your bet to be ahead.")
    if other_raises and not raises:
        if lead - 2 * bet <= -theirs < lead - bet:
            return _BETS[Reason.BOTH_LOSE]
        if lead + bet > theirs:
            return Message("as the bets stand, a plain win leaves you ahead.")
    return None


def _is_live(hand: Hand) -> bool:
    return hand.total.points <= 21 and not is_blackjack(hand.cards)


def _stack(seat: Seat, dealer: int) -> int:
    """Find a stack after the dealer ends on a total, if its hands take no more cards."""
    if len(seat.hands) == 1 and is_blackjack(seat.hands[0].cards):
        return seat.stack + seat.bet * 3 // 2
    return seat.stack + sum(_net(hand, dealer) for hand in seat.hands)


def _net(hand: Hand, dealer: int) -> int:
    points = hand.total.points
    if points > 21 or points < dealer:
        return -hand.stake
    return hand.stake if points > dealer else 0
