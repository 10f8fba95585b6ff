"""What the worker is asked to do. Late imports keep numpy and Pillow out of the bot's process."""

from collections.abc import Mapping, Sequence
from importlib import import_module

from bot.coach.advice import TIE, Advice
from bot.engine import Decision, Rules
from bot.engine.chart import Chart
from bot.engine.side_bets import SIDE_BETS
from bot.rounds import proof
from bot.store import Statement, codec
from bot.store.driver import Row


def warm_up() -> None:
    """Start the worker and load the odds, which the first hint would otherwise wait for."""
    import_module("bot.odds")


def advise(decision: Decision) -> Advice:
    from bot import odds

    values, chart = odds.move_values(decision), odds.chart_move(decision)
    best = max(values, key=values.__getitem__)
    return Advice(
        decision,
        chart,
        best if values[best] - values[chart] > TIE else chart,
        values,
        *odds.chances(decision),
        odds.blackjack_chance(decision),
    )


def advise_all(decisions: Sequence[Decision]) -> list[Advice]:
    return [advise(decision) for decision in decisions]


def chart(rules: Rules) -> Chart:
    from bot import odds

    return odds.chart(rules)


def house_edge(rules: Rules) -> float:
    from bot import odds

    return odds.house_edge(rules)


def side_bet_edges(rules: Rules) -> dict[str, float]:
    """The edge of each side bet that these rules offer."""
    from bot import odds

    if not rules.side_bets:
        return {}
    return {name: odds.side_bet_edge(name, rules.decks) for name in SIDE_BETS}


def grade(
    rounds: Sequence[Row], zones: Mapping[int, str] | None = None
) -> tuple[list[Statement], int]:
    from bot.coach import grading

    return grading.grade_all(rounds, zones)


def check_round(row: Row, reader: int) -> proof.Checked:
    return proof.checked(codec.decode_round(*row), reader)


def strategy_picture(rules: Rules, caption: str, words: Mapping[str, str]) -> bytes:
    from bot import odds
    from bot.pictures.strategy import strategy

    return strategy(odds.chart(rules), caption, words)


def bankroll_picture(points: Sequence[tuple[int, int]], title: str, separators: str) -> bytes:
    from bot.pictures.bankroll import bankroll

    return bankroll(points, title, separators)


def podium_picture(title: str, steps: Sequence[tuple[int, list[str], str]], stand_in: str) -> bytes:
    from bot.pictures.podium import Step, podium

    return podium(title, [Step(*step) for step in steps], stand_in)


def card_picture(card: str | None) -> bytes:
    """A card's face, or the back."""
    from bot.pictures import cards

    return cards.face(card) if card else cards.back()
