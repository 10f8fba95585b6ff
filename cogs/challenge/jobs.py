"""The worker's job of choosing a challenge's questions."""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement, product
from random import Random

from bot.engine import CHIP, Decision, Move, Rules, total
from bot.engine.cards import SUITS
from bot.engine.hands import is_blackjack
from cogs.challenge.rules import FROM_DUELS, QUESTIONS, Question
from cogs.training.duel import jobs as duels

FROM_THE_CHART = QUESTIONS - FROM_DUELS
RANKS = "A23456789T"
CLOSEST, CLEAREST = 0.01, 0.12
"""How far the second-best move falls short. Closer is a toss-up, and clearer is easy."""
MOST_ALIKE = 3
"""The most questions that share an answer, as far as the rules leave enough different moves."""


def draw(rules: Rules, secret: str) -> list[Question]:
    chance = Random(secret)
    return chance.sample([*_from_the_chart(rules, chance), *_from_duels(chance)], QUESTIONS)


def _from_duels(chance: Random) -> list[Question]:
    found = []
    for answer in chance.sample(duels.ANSWERS, FROM_DUELS):
        position = duels.off_the_chart(answer, chance)
        chances = duels.chances(position)
        costs = {move: round(chances[answer] - each, 4) for move, each in chances.items()}
        found.append(Question(position.mine.hands[0].cards, position.up, costs, position))
    return found


def _from_the_chart(rules: Rules, chance: Random) -> list[Question]:
    pool = chance.sample(_hard_questions(rules), len(_hard_questions(rules)))
    by_row: dict[object, Question] = {}  # one for each row of the chart
    answers: Counter[Move] = Counter()
    for most_alike, question in product(range(MOST_ALIKE, QUESTIONS), pool):
        row = question.cards if Move.SPLIT in question.costs else total(question.cards)
        if row not in by_row and answers[question.answer] < most_alike:
            by_row[row] = question
            answers[question.answer] += 1
        if len(by_row) == FROM_THE_CHART:
            break
    return [_suited(each, chance) for each in by_row.values()]


@lru_cache(maxsize=32)
def _hard_questions(rules: Rules) -> tuple[Question, ...]:
    """List the close calls on which the chart and the exact cards agree."""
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


def _suited(question: Question, chance: Random) -> Question:
    ranks = [*question.cards, question.up]
    suits = chance.sample(SUITS, len(ranks))  # all different, since one deck has no twins
    *cards, up = [rank + suit for rank, suit in zip(ranks, suits, strict=True)]
    return question._replace(cards=tuple(cards), up=up)
