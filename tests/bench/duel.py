"""Duels on the real engine: who beats whom, and whether the solver's chances come true."""

import statistics
from collections import defaultdict
from contextlib import contextmanager
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from bot import odds, solver
from bot.duel import BetPosition, bets_from
from bot.duel.positions import ROUNDS
from bot.engine import CHIP, Bet, Move, Round, Shoe, total
from cogs.duel.rules import RULES, STACK
from cogs.duel.strengths import POLICIES, MoveTurn, Policy, Strength, move_by_chart
from tests.bench import report

BINS = 10


def always(chips):
    return Policy(lambda turn, chance: min(chips * CHIP, bets_from(turn.mine)[-1]), move_by_chart)


HABITS = {f"always {chips}": always(chips) for chips in (1, 5, 10)} | {
    "random bets": Policy(lambda turn, chance: chance.choice(bets_from(turn.mine)), move_by_chart)
}


class Choice(NamedTuple):
    player: int
    turn: BetPosition | MoveTurn
    made: int | Move


class Played(NamedTuple):
    score: float
    """Player 0's: 1 for a win, and half for a draw."""
    choices: list[Choice]


def play_duel(one, other, seed):
    """Play two policies, as players 0 and 1, against each other. An even seed lets `one` begin."""
    policies, stacks, choices, chance = (one, other), [STACK, STACK], [], Random(seed)
    for number in range(ROUNDS):
        first, left = (seed + number) % 2, ROUNDS - number
        bets, bet = {}, None
        for box, player in enumerate((first, 1 - first), 1):
            turn = BetPosition(stacks[player], stacks[1 - player], left, bet)
            bet = policies[player].bet(turn, chance)
            assert bet in bets_from(turn.mine)
            bets[box] = Bet(player, bet)
            choices.append(Choice(player, turn, bet))
        round = Round(RULES, bets, Shoe(chance.randbytes(32), str(seed), RULES.decks))
        while round.turn:
            [(player, box)] = round.waiting.items()
            turn = MoveTurn(stacks[player], stacks[1 - player], left, round.copy().face_up())
            move = policies[player].move(turn)
            round.play(box, move, funds=stacks[player] - round.boxes[box].stake)
            choices.append(Choice(player, turn, move))
        for box in round.boxes.values():
            stacks[box.player] += box.net
        if min(stacks) < CHIP:
            break
    return Played(0.5 if stacks[0] == stacks[1] else float(stacks[0] > stacks[1]), choices)


def percent(scores):
    error = statistics.stdev(scores) / len(scores) ** 0.5 if len(scores) > 1 else 0
    return f"{100 * statistics.fmean(scores):.1f} ± {100 * error:.1f}"


def pairings(seeds):
    best = POLICIES[Strength.SOLVER]
    pairs = [("solver", best, name, habit, 0.58) for name, habit in HABITS.items()]
    for stronger, weaker in combinations(reversed(Strength), 2):
        name, rival_name = stronger.name.lower(), weaker.name.lower()
        pairs.append((name, POLICIES[stronger], rival_name, POLICIES[weaker], 0.5))
    for name, policy, rival_name, rival, aim in pairs:
        scores = [play_duel(policy, rival, seed).score for seed in seeds]
        yield {
            "Player": name,
            "Against": rival_name,
            "Duels": len(scores),
            "Wins %": percent(scores),
            "Aim %": f"{100 * aim:.0f}, {'met' if statistics.fmean(scores) >= aim else 'MISSED'}",
        }


def calibration(seeds):
    """The solver against itself, as its chances assume.

    Each duel gives one choice, picked without a look at the result, so that all are independent.
    """
    best, bins = POLICIES[Strength.SOLVER], defaultdict(list)
    for seed in seeds:
        score, choices = play_duel(best, best, seed)
        left, is_move = seed // 2 % ROUNDS + 1, seed // (2 * ROUNDS) % 2
        kind, chances = (
            (MoveTurn, solver.move_chances) if is_move else (BetPosition, solver.bet_chances)
        )
        for player, turn, made in choices:
            if isinstance(turn, kind) and turn.rounds_left == left:
                stated = chances(turn.position() if is_move else turn)[made]
                outcome = 1 - score if player else score
                bins[min(int(stated * BINS), BINS - 1)].append((stated, outcome))
                break
    for number, seen in sorted(bins.items()):
        stated, scores = zip(*seen, strict=True)
        yield {
            "Bin %": f"{100 * number // BINS} to {100 * (number + 1) // BINS}",
            "Choices": len(seen),
            "Stated %": f"{100 * statistics.fmean(stated):.1f}",
            "Won %": percent(scores),
        }


@contextmanager
def remembering():
    """Work out each bet, and each move of the chart, only once."""
    moves = {}

    def chart_move(decision, look_up=odds.chart_move):
        pair = decision.cards[0][0] if Move.SPLIT in (legal := decision.moves) else None
        key = total(decision.cards), pair, decision.up[0], legal
        if key not in moves:
            moves[key] = look_up(decision)
        return moves[key]

    with (
        patch.object(solver, "bet_chances", cache(solver.bet_chances)),
        patch.object(odds, "chart_move", chart_move),
    ):
        yield


async def run(options):
    seeds, note = range(options.duels), "A draw counts half. ± is one standard error."
    with remembering():
        report.table("Duels", [*pairings(seeds)], note)
        report.table("The solver's chances, against itself", [*calibration(seeds)], note)
