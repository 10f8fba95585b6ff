"""Between a challenge's paper and its stored form."""

import msgspec

from bot.engine import Move
from bot.learning.challenge import Paper, Question
from bot.store import codec, forms


def encode(paper: Paper) -> str:
    questions = [
        forms.Question(" ".join(cards), up, {move.value: cost for move, cost in costs.items()})
        for cards, up, costs in paper.questions
    ]
    return codec.text_of(forms.Paper(paper.date, codec.encode_rules(paper.rules), questions))


def decode(text: str) -> Paper:
    paper = msgspec.json.decode(text, type=forms.Paper)
    questions = [
        Question(tuple(q.cards.split()), q.up, {Move(move): cost for move, cost in q.costs.items()})
        for q in paper.questions
    ]
    return Paper(paper.date, codec.decode_rules(paper.rules), questions)
