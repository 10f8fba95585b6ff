"""Choosing a challenge's questions. This needs the odds, so it is the worker's job."""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement, product
from random import Random

from bot.engine import CHIP, Card, Decision, Move, Rules, total
from bot.engine.cards import SUITS
from bot.engine.hands import is_blackjack
from bot.learning.challenge import QUESTIONS, Question

RANKS = "A23456789T"
CLOSEST, CLEAREST = 0.01, 0.12
"""How far the second-best move falls short. Closer is a toss-up, and clearer is easy."""
MOST_ALIKE = 3
"""Questions with one answer, as far as the rules leave enough different moves."""


def draw(rules: Rules, secret: str) -> list[Question]:
    chance = Random(secret)
    pool = chance.sample(_hard_questions(rules), len(_hard_questions(rules)))
    by_row: dict[object, Question] = {}
    answers: Counter[Move] = Counter()
    for most_alike, question in product(range(MOST_ALIKE, QUESTIONS), pool):
        if _row(question) not in by_row and answers[question.answer] < most_alike:
            by_row[_row(question)] = question
            answers[question.answer] += 1
        if len(by_row) == QUESTIONS:
            break
    return [_suited(each, chance) for each in chance.sample([*by_row.values()], QUESTIONS)]


@lru_cache(maxsize=32)
def _hard_questions(rules: Rules) -> tuple[Question, ...]:
    """Close calls on which the chart and the exact cards agree, so that there is one answer."""
    from bot import odds

    found = []
    for cards, up in product(combinations_with_replacement(RANKS, 2), RANKS):
        if is_blackjack(cards):
            continue
        decision = Decision(rules, cards, up, CHIP)
        values, answer = odds.move_values(decision), odds.chart_move(decision)
        costs = {move: round(values[answer] - value, 4) for move, value in values.items()}
        if CLOSEST <= min(costs[move] for move in costs if move is not answer) <= CLEAREST:
            found.append(Question(cards, up, costs))
    return tuple(found)


def _row(question: Question) -> object:
    """The row of the chart that it comes from."""
    return question.cards if Move.SPLIT in question.costs else total(question.cards)


def _suited(question: Question, chance: Random) -> Question:
    ranks = [*question.cards, question.up]
    suits = chance.sample(SUITS, len(ranks))  # all different, since one deck has no twins
    cards: list[Card] = [rank + suit for rank, suit in zip(ranks, suits, strict=True)]
    return question._replace(cards=tuple(cards[:-1]), up=cards[-1])
