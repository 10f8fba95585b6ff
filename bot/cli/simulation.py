"""A cross-check of the odds: the coach's moves, played through the engine from real shoes."""

import hashlib
import math
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import NamedTuple

from bot.engine import CHIP, Bet, Refusal, Round, Rules, Shoe
from bot.odds import best_move

MOST_ROUNDS = 10**8
BATCH = 4000  # small, because Ctrl+C waits for the batches in hand


class Tally(NamedTuple):
    """A batch's sums, in whole numbers, so that the order of adding cannot change a result."""

    rounds: int = 0
    net: int = 0
    squares: int = 0
    """The sum of each round's net, squared."""


class Estimate(NamedTuple):
    """A simulation's result, as fractions of the opening bet."""

    house_edge: float
    standard_error: float


def simulate(
    rules: Rules,
    rounds: int,
    seed: int,
    advance: Callable[[int], None] = lambda rounds: None,
    workers: int | None = None,
) -> Estimate:
    """Play one box from a fresh shoe each round, by default on all cores.

    A round's shoe follows from the seed and the round's number, whichever process plays it.
    """
    check_rounds(rounds)
    batches = [range(rounds)[start : start + BATCH] for start in range(0, rounds, BATCH)]
    # Forking is unsafe beside a progress bar's thread. Ctrl+C is left for this process to handle.
    pool = ProcessPoolExecutor(
        workers, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    net = squares = 0
    try:
        for tally in pool.map(partial(play_rounds, rules, seed), batches):
            net, squares = net + tally.net, squares + tally.squares
            advance(tally.rounds)
    finally:
        pool.shutdown(cancel_futures=True)
    bet = rules.min_bet * CHIP
    variance = (rounds * squares - net**2) / (rounds * (rounds - 1))
    return Estimate(-net / (rounds * bet), math.sqrt(variance / rounds) / bet)


def check_rounds(rounds: int) -> None:
    if not 2 <= rounds <= MOST_ROUNDS:
        raise Refusal(f"Simulate from 2 to {MOST_ROUNDS:,} rounds, not {rounds:,}.")


def play_rounds(rules: Rules, seed: int, numbers: range) -> Tally:
    secret = hashlib.sha256(str(seed).encode()).digest()
    bets = {1: Bet(player=0, amount=rules.min_bet * CHIP)}
    nets = []
    for number in numbers:
        round = Round(rules, bets, Shoe(secret, str(number), rules.decks))
        while round.waiting:
            round.play(1, best_move(round.decision(1)))
        nets.append(round.boxes[1].net)
    return Tally(len(nets), sum(nets), sum(net**2 for net in nets))
