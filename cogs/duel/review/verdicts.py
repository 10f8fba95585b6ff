"""Judges every choice of a finished duel. It needs the solver, so it runs in the worker."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from bot.duel import BetPosition
from bot.engine import Move
from bot.solver import bet_chances, move_chances
from cogs.duel.review.choices import BadBet, BadMove, Choice, Mistake, Point, Review, Story, cost
from cogs.duel.review.rating import TYPICAL_WEIGHT, Effort
from cogs.duel.strengths import MoveTurn, move_by_chart

DECIDED = 0.9
"""With this chance of winning, playing safe is no proof of skill."""
THROWN = 0.2
"""A player who gives up this much more than a careless one would has thrown the duel."""


class Judged(NamedTuple):
    choice: Choice
    best: float
    """The chooser's chance of winning, with the best choice."""
    cost: float
    weight: float
    line: list[Point]
    """The chooser's chance before the choice, and after it."""
    mistake: Mistake | None = None


def judge(story: Story) -> dict[int, tuple[Review, Effort]]:
    """Give each player but the house their review, and what it means for their rating."""
    judged = list(_each_judged(story.choices))
    return {
        player: (_review(story, judged, player), _effort(story, judged, player))
        for player in story.scores
        if player != story.house
    }


def _each_judged(choices: Sequence[Choice]) -> Iterator[Judged]:
    for played, (_, round) in enumerate(groupby(choices, lambda each: each.turn.rounds_left)):
        in_round = list(round)
        step = 1 / len(in_round)
        for place, choice in enumerate(in_round):
            start = played + place * step
            yield _judged(choice, start, start + step / 2)


def _judged(choice: Choice, start: float, end: float) -> Judged:
    turn, made = choice.turn, choice.made
    mistake: Mistake
    if isinstance(turn, BetPosition):
        bets = bet_chances(turn)
        best, weight = max(bets.values()), fmean(cost(bets, bet) for bet in bets)
    else:
        moves = move_chances(turn.position())
        best, weight = max(moves.values()), cost(moves, move_by_chart(turn))
    if made is None:
        return Judged(choice, best, 0, 0, [(start, best)])
    if isinstance(made, Move):
        assert isinstance(turn, MoveTurn)
        lost, mistake = cost(moves, made), BadMove(turn.position(), moves, made, (end, moves[made]))
    else:
        assert isinstance(turn, BetPosition)
        lost, mistake = cost(bets, made), BadBet(turn, bets, made, (end, bets[made]))
    weight = weight if best < DECIDED else 0
    is_mistake = lost and not choice.timed_out
    line = [(start, best), mistake.point]
    return Judged(choice, best, lost, weight, line, mistake if is_mistake else None)


def _line(judged: Sequence[Judged], player: int) -> list[Point]:
    return [
        (round(time, 3), round(chance if each.choice.player == player else 1 - chance, 3))
        for each in judged
        for time, chance in each.line
    ] or [(0, 0.5)]


def _review(story: Story, judged: Sequence[Judged], player: int) -> Review:
    line, score = _line(judged, player), story.scores[player]
    own = [each for each in judged if each.choice.player == player]
    given_up = sum(each.cost for each in own)
    given = sum(each.cost for each in judged if each.choice.player != player)
    last_time, last_chance = line[-1]
    if story.quitter == player:
        given_up += last_chance
    elif story.quitter is not None:
        given += 1 - last_chance
    luck = score - 0.5 + given_up - given
    mistakes = [each.mistake for each in sorted(own, key=lambda each: -each.cost) if each.mistake]
    return Review(score, [*line, (int(last_time) + 1, score)], luck, given_up, given, mistakes)


def _effort(story: Story, judged: Sequence[Judged], player: int) -> Effort:
    own = [each for each in judged if each.choice.player == player]
    rival = [each for each in judged if each.choice.player not in (player, story.house)]
    given_up = sum(each.cost for each in own)
    if story.quitter == player:  # or else resigning would dodge a hard choice for nothing
        given_up += min(_line(judged, player)[-1][1], TYPICAL_WEIGHT)
    was_absent = any(each.choice.timed_out for each in own)
    was_thrown = sum(each.cost - each.weight for each in rival) > THROWN
    is_fair = story.quitter is None and not was_absent and not was_thrown
    return Effort(given_up, sum(each.weight for each in own if not each.choice.timed_out), is_fair)
