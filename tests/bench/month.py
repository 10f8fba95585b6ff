"""A seeded month: whether playing well gets further than only claiming `/daily`."""

import hashlib
import statistics
from functools import cache
from random import Random
from typing import NamedTuple

from bot.casino import Casino
from bot.engine import CHIP, Bet, Decision, Round, Shoe
from bot.odds import chart_move
from cogs.challenge import rules as challenge
from cogs.challenge.jobs import draw
from cogs.challenge.settings import full_reward
from tests.bench import report

DAYS = 30
HANDS = 30
PERCENT_BET = 2
SLIPS = 0.3
"""How often a challenge question gets the second-best move, since it is answered from memory."""


class Month(NamedTuple):
    wallet: int
    mean_score: float


def claimer(casino):
    return casino.starting_chips * CHIP + sum(casino.daily(day + 1) for day in range(DAYS))


def chart_player(casino, seed):
    """Each day they claim, do the challenge, and then play."""
    chance, secret = Random(seed), hashlib.sha256(str(seed).encode()).digest()
    wallet, scores = casino.starting_chips * CHIP, []
    for day in range(DAYS):
        scores.append(challenge_score(casino.rules, f"{seed}:{day}", chance))
        wallet += casino.daily(day + 1) + challenge.reward(casino, scores[-1])
        for hand in range(HANDS):
            wallet += net(casino.rules, wallet, Shoe(secret, f"{day}:{hand}", casino.rules.decks))
    return Month(wallet, statistics.mean(scores))


def challenge_score(rules, secret, chance):
    score = 0
    for question in draw(rules, secret):
        best, second, *_ = sorted(question.costs, key=question.costs.get)
        score += question.marks(second if chance.random() < SLIPS else best)
    return score


def net(rules, wallet, shoe):
    chips = min(max(wallet * PERCENT_BET // 100 // CHIP, rules.min_bet), rules.max_bet)
    round = Round(rules, {1: Bet(player=0, amount=chips * CHIP)}, shoe)
    while round.waiting:
        asked = round.decision(1)
        ranks = tuple(sorted(card[0] for card in asked.cards))
        round.play(1, by_the_chart(Decision(rules, ranks, asked.up[0], CHIP, *asked[4:6])))
    return round.boxes[1].net


by_the_chart = cache(chart_move)


def figures(casino, runs):
    months = [chart_player(casino, seed) for seed in range(runs)]
    deciles = statistics.quantiles([month.wallet / CHIP for month in months], n=10)
    return {
        "Full reward": full_reward(casino) // CHIP,
        "Mean score": statistics.mean(month.mean_score for month in months),
        "Claimer": claimer(casino) // CHIP,
        "Player, worst tenth": deciles[0],
        "Player, median": deciles[4],
        "Runs ahead": sum(month.wallet > claimer(casino) for month in months),
    }


async def run(options):
    rows = [figures(casino, options.months) for casino in (Casino(), Casino(rewards=False))]
    note = f"{options.months:,} runs of {DAYS} days, with {HANDS} hands a day at {PERCENT_BET}%."
    report.table("A month", rows, note)
