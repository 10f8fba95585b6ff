"""The coach's jobs for the worker. Late imports keep numpy and Pillow out of the bot's process."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.db import Row, Statement
from bot.engine import Card, Decision, Move, Rules
from bot.engine.chart import Chart
from cogs.coach.advice import TIE, Advice


def advise(decision: Decision, seen: Sequence[Card] = ()) -> Advice:
    from bot import odds

    values, chart = odds.move_values(decision, seen), odds.chart_move(decision)
    best = max(values, key=values.__getitem__)
    dealer_blackjack = odds.blackjack_chance(decision, seen)
    better_with_peek: tuple[Move, ...] = ()
    if dealer_blackjack and not decision.rules.has_hole_card and not decision.is_offer:
        with_peek = decision._replace(rules=replace(decision.rules, hole_card="peek"))
        peeked = odds.move_values(with_peek, seen)
        worse = [move for move in values if values[move] < values[chart]]
        better_with_peek = tuple(move for move in worse if peeked[move] > peeked[chart])
    return Advice(
        decision,
        chart,
        best if values[best] - values[chart] > TIE else chart,
        values,
        *odds.chances(decision, seen),
        dealer_blackjack,
        better_with_peek,
    )


def move_values(decision: Decision) -> dict[Move, float]:
    from bot import odds

    return odds.move_values(decision)


def advise_as_seen(asked: Sequence[tuple[Decision, Sequence[Card]]]) -> list[Advice]:
    return [advise(decision, seen) for decision, seen in asked]


def chart(rules: Rules) -> Chart:
    from bot import odds

    return odds.chart(rules)


def grade(
    rounds: Sequence[Row], zones: Mapping[int, str] | None = None
) -> tuple[list[Statement], int]:
    from cogs.coach import grading

    return grading.grade_all(rounds, zones)


def strategy_picture(rules: Rules, caption: str, words: Mapping[str, str]) -> bytes:
    from bot import odds
    from bot.pictures.strategy import strategy

    return strategy(odds.chart(rules), caption, words)
