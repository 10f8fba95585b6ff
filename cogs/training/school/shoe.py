"""The last stage: a whole shoe on the real engine, with its counts, bets and moves marked."""

from collections.abc import Generator, Mapping, Sequence
from itertools import accumulate, count
from math import ceil, floor
from random import Random
from typing import NamedTuple

from bot.engine import CHIP, DECK, Bet, Decision, Move, Phase, Round, Rules, Shoe
from bot.engine.chart import Chart, look_up, rules_for
from bot.engine.counting import BETS, Index, bet_at, index_move, tag
from cogs.training.school.indices import TAUGHT
from cogs.training.school.questions import (
    Lesson,
    Question,
    Skill,
    cut_card,
    running_count,
    shuffled,
    tray_step,
)

BOX = 1
ROUNDS_PER_CHECK = 5
RAISED_SHARE = 0.4
"""How much of the shoe, at least, calls for more than the smallest bet."""


class Strategy(NamedTuple):
    """What a counter knows of one set of rules."""

    rules: Rules
    indices: Sequence[Index] = ()
    charts: Mapping[Rules, Chart] = {}

    def moves(self, decision: Decision, true_counts: Sequence[float]) -> list[Move]:
        """List the fair moves. An index that the path does not teach may be used or not."""
        by_chart = look_up(self.charts[rules_for(decision)], decision)
        return [
            index_move(known, decision, true_count, by_chart)
            for known in (self.indices[:TAUGHT], self.indices)
            for true_count in true_counts
        ]


def true_counts(running: int, left: float, decks: int) -> list[float]:
    """Give the exact true count, and those from judging the tray a little high or low."""
    step = tray_step(decks)
    judged = (max(rounded(left / step), 1) * step for rounded in (floor, ceil))
    return [running / each for each in (left, *judged)]


def whole_shoe(strategy: Strategy, chance: Random) -> Lesson:
    rules = strategy.rules
    shoe = _worth_counting(rules.decks, chance)
    dealt, on_show = 0, None
    for number in count(1):
        running = running_count(shoe, dealt)
        asked = _at(shoe, dealt, running, Skill.BET)
        counts = true_counts(running, asked.decks_left, rules.decks)
        right = [f"{bet_at(BETS, true_count):g}" for true_count in counts]
        yield asked._replace(choices=[f"{bet:g}" for bet in BETS], right=right, round=on_show)
        on_show = Round(rules, {BOX: Bet(0, rules.min_bet * CHIP)}, shoe, dealt)
        yield from _played(on_show, strategy, shoe, dealt)
        dealt = on_show.position
        is_last = dealt >= cut_card(shoe)
        if is_last or number % ROUNDS_PER_CHECK == 0:
            running = running_count(shoe, dealt)
            asked = _at(shoe, dealt, running, Skill.RUNNING)
            yield asked._replace(choices=(), right=[str(running)], round=on_show)
            on_show = None  # or its cards might be counted twice
        if is_last:
            return


def _worth_counting(decks: int, chance: Random) -> Shoe:
    """Shuffle until the count runs high. In most shoes, betting one unit throughout would pass."""
    while True:
        shoe = shuffled(decks, chance)
        counts = accumulate(tag(shoe[position]) for position in range(cut_card(shoe)))
        raised = sum(
            bet_at(BETS, running * len(DECK) / (shoe.size - seen)) > BETS[0]
            for seen, running in enumerate(counts, 1)
        )
        if raised >= RAISED_SHARE * cut_card(shoe):
            return shoe


def _played(round: Round, strategy: Strategy, shoe: Shoe, start: int) -> Generator[Question, str]:
    before = running_count(shoe, start)
    while round.phase is not Phase.SETTLED:
        held = [card for hand in round.boxes[BOX].hands for card in hand.cards]
        seen = [*round.dealer, *held]
        asked = _at(shoe, start + len(seen), before + sum(map(tag, seen)), Skill.PLAY)
        decision = round.decision(BOX)
        right = strategy.moves(decision, true_counts(asked.running, asked.decks_left, shoe.decks))
        if Move.EVEN_MONEY in decision.moves and {Move.INSURE, Move.EVEN_MONEY} & set(right):
            right += [Move.INSURE, Move.EVEN_MONEY]  # they pay the same
        answer = yield asked._replace(
            choices=decision.moves, right=right, round=round.face_up(), decision=decision
        )
        round.play(BOX, Move(answer))


def _at(shoe: Shoe, seen: int, running: int, skill: Skill) -> Question:
    left = max(shoe.size - seen, 1) / len(DECK)
    done = min(seen / cut_card(shoe), 1)
    return Question(skill, (), (), done, running=running, decks_left=left)
