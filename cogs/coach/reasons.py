"""Why a move is right, in a sentence.

The chart goes by totals, so now and then the exact cards disagree with it. A reason therefore
states figures, and never that one move beats another: it is true in either case.
"""

from bot.chat.table.scene import label
from bot.engine import Message, Move, total
from cogs.coach.advice import Advice


def reason(advice: Advice, made: Move | None = None) -> Message:
    """Make the case for the chart's move, or against the mistake that was `made`."""
    if len(advice.values) == 1:
        return Message("It is your only move.")
    mistake = made if made and advice.cost(made) else None
    tempting = [move for move in advice.better_with_peek if mistake in (None, move)]
    if tempting:
        figures = _side_by_side(advice, max(tempting, key=advice.values.__getitem__))
        return Message("The dealer may still get blackjack. {figures}", figures=figures)
    other = mistake or _runner_up(advice)
    if advice.chart is Move.SURRENDER:
        return _to_surrender(advice, other)
    if advice.decision.is_offer and other is not Move.SURRENDER:
        return _to_decline(advice)
    if advice.decision.is_offer or advice.chart is Move.SPLIT:
        return _side_by_side(advice, other)
    if mistake in (Move.DOUBLE, Move.SPLIT, Move.SURRENDER):
        return _side_by_side(advice, other)
    if advice.chart is Move.DOUBLE:
        return _to_double(advice)
    return _to_hit(advice) if advice.chart is Move.HIT else _to_stand(advice)


def fine_point(advice: Advice) -> Message | None:
    """Point out when these exact cards have a better move than the chart's."""
    if advice.best is advice.chart:
        return None
    return Message(
        "With these exact cards, {best} is slightly better. Both count as right.",
        best=label(advice.best),
    )


def _to_hit(advice: Advice) -> Message:
    if advice.hit_busts:
        return Message(
            "A hit busts {busts:.0%} of the time, but standing wins only {wins:.0%}.",
            busts=advice.hit_busts,
            wins=advice.stand_wins,
        )
    return Message(
        "No card can bust you, and standing wins only {wins:.0%} of the time.",
        wins=advice.stand_wins,
    )


def _to_stand(advice: Advice) -> Message:
    if total(advice.decision.cards).soft:
        return Message("Standing already wins {wins:.0%} of the time.", wins=advice.stand_wins)
    return Message(
        "A hit busts {busts:.0%} of the time. Let the dealer take the risk.", busts=advice.hit_busts
    )


def _to_double(advice: Advice) -> Message:
    return Message(
        "No card can bust you, and the dealer busts {dealer:.0%} of the time.",
        dealer=advice.dealer_busts,
    )


def _to_surrender(advice: Advice, other: Move) -> Message:
    return Message(
        "Surrender loses half your bet. {other} loses {loss:.1%} on average.",
        other=label(other),
        loss=-advice.values[other],
    )


def _to_decline(advice: Advice) -> Message:
    return Message(
        "The dealer has blackjack only {chance:.0%} of the time, so insurance loses on average.",
        chance=advice.dealer_blackjack,
    )


def _side_by_side(advice: Advice, other: Move) -> Message:
    return Message(
        "On a bet of 100, {chart} averages {gain:+z.1f} and {other} {instead:+z.1f}.",
        chart=label(advice.chart),
        gain=100 * advice.values[advice.chart],
        other=label(other),
        instead=100 * advice.values[other],
    )


def _runner_up(advice: Advice) -> Move:
    others = (move for move in advice.values if move is not advice.chart)
    return max(others, key=advice.values.__getitem__)
