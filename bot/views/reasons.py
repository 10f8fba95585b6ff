"""Why a move is right, in a sentence.

The chart goes by totals, so now and then the exact cards disagree with it. A reason therefore
states figures, and never that one move beats another: it is true in either case.
"""

from bot.coach.advice import Advice
from bot.engine import Message, Move, total
from bot.views.hands import rank
from bot.views.scene import label


def reason(advice: Advice, made: Move | None = None) -> Message:
    """The case for the chart's move. Given a mistake that was `made`, it answers that one."""
    mistake = made if made and advice.cost(made) else None
    if advice.chart is Move.SURRENDER:
        return _to_surrender(advice, mistake)
    if advice.decision.is_offer:
        return _to_decline(advice, mistake)
    if advice.chart in (Move.DOUBLE, Move.SPLIT):
        return _to_raise(advice, mistake or _runner_up(advice))
    if mistake in (Move.DOUBLE, Move.SPLIT, Move.SURRENDER):
        return _side_by_side(advice, mistake)
    return _to_hit(advice) if advice.chart is Move.HIT else _to_stand(advice)


def fine_point(advice: Advice) -> Message | None:
    """Where these very cards do better than the chart's move."""
    if advice.best is advice.chart:
        return None
    gain = 100 * (advice.values[advice.best] - advice.values[advice.chart])
    return Message(
        "A fine point: with exactly {cards} against {up}, {best} beats {chart} by {gain:.2f} "
        "per 100 bet. Neither is a mistake.",
        cards=", ".join(map(rank, advice.decision.cards)),
        up=rank(advice.decision.up),
        best=label(advice.best),
        chart=label(advice.chart),
        gain=max(gain, 0.01),
    )


def _to_hit(advice: Advice) -> Message:
    if advice.hit_busts:
        return Message(
            "A hit busts {busts:.0%} of the time, but standing wins only when the dealer busts, "
            "which is {dealer:.0%} of the time.",
            busts=advice.hit_busts,
            dealer=advice.dealer_busts,
        )
    return Message(
        "No card can bust this hand, and standing wins only {wins:.0%} of the time.",
        wins=advice.stand_wins,
    )


def _to_stand(advice: Advice) -> Message:
    points, soft = total(advice.decision.cards)
    if soft:
        return Message(
            "Soft {points} already wins {wins:.0%} of the time, and most cards would not raise it.",
            points=points,
            wins=advice.stand_wins,
        )
    return Message(
        "A hit busts {busts:.0%} of the time, so leave the risk to the dealer, who busts "
        "{dealer:.0%} of the time.",
        busts=advice.hit_busts,
        dealer=advice.dealer_busts,
    )


def _to_raise(advice: Advice, other: Move) -> Message:
    figures = {
        "dealer": advice.dealer_busts,
        "gain": 100 * advice.values[advice.chart],
        "other": label(other),
        "instead": 100 * advice.values[other],
    }
    if advice.chart is Move.DOUBLE:
        return Message(
            "No card can bust this hand and the dealer busts {dealer:.0%} of the time: per 100 "
            "bet, Double averages {gain:+z.1f} and {other} {instead:+z.1f}.",
            **figures,
        )
    return Message(
        "The dealer busts {dealer:.0%} of the time: per 100 bet, playing these as two hands "
        "averages {gain:+z.1f} and {other} {instead:+z.1f}.",
        **figures,
    )


def _to_surrender(advice: Advice, mistake: Move | None) -> Message:
    other = mistake or _runner_up(advice)
    if advice.decision.is_offer:
        return Message(
            "The dealer has blackjack {chance:.0%} of the time: per 100 bet, {other} loses "
            "{loss:.1f} on average, and Surrender 50.",
            chance=advice.dealer_blackjack,
            other=label(other),
            loss=-100 * advice.values[other],
        )
    return Message(
        "A hit busts {busts:.0%} of the time and the dealer only {dealer:.0%}: per 100 bet, "
        "{other} loses {loss:.1f} on average, and Surrender 50.",
        busts=advice.hit_busts,
        dealer=advice.dealer_busts,
        other=label(other),
        loss=-100 * advice.values[other],
    )


def _to_decline(advice: Advice, mistake: Move | None) -> Message:
    offers = [move for move in advice.values if move is not Move.DECLINE]
    if mistake is Move.SURRENDER or offers == [Move.SURRENDER]:
        return _side_by_side(advice, Move.SURRENDER)
    if Move.EVEN_MONEY in offers:
        return Message(
            "The dealer has blackjack only {chance:.1%} of the time, and even money, like "
            "insurance, needs one time in three to be worth taking.",
            chance=advice.dealer_blackjack,
        )
    return Message(
        "The dealer has blackjack only {chance:.1%} of the time, and insurance needs "
        "one time in three to break even.",
        chance=advice.dealer_blackjack,
    )


def _side_by_side(advice: Advice, other: Move) -> Message:
    return Message(
        "The dealer busts {dealer:.0%} of the time: per 100 bet, {chart} averages {gain:+z.1f} "
        "and {other} {instead:+z.1f}.",
        dealer=advice.dealer_busts * (1 - advice.dealer_blackjack * advice.decision.is_offer),
        chart=label(advice.chart),
        gain=100 * advice.values[advice.chart],
        other=label(other),
        instead=100 * advice.values[other],
    )


def _runner_up(advice: Advice) -> Move:
    others = (move for move in advice.values if move is not advice.chart)
    return max(others, key=advice.values.__getitem__)
