"""Seeded months: what wallets come to, with and without ready titles and monthly seasons."""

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
from cogs.shop.rules import READY_TITLES, ready_price
from tests.bench import report

DAYS = 57
MONTH = 30
HANDS = 30
PERCENT_BET = 2
SLIPS = 0.3
"""How often a challenge question gets the second-best move, since it is answered from memory."""

OFFERS = {"nothing": (False, False), "titles": (True, False), "titles and seasons": (True, True)}


class Run(NamedTuple):
    last: int
    peak: int
    titles: int


def live(casino, seed, has_titles, has_seasons):
    """Each day they claim, and then buy any title they can afford, cheapest first.

    With a seed, they also do the challenge and play by the chart.
    """
    start = wallet = peak = casino.starting_chips * CHIP
    prices = [ready_price(casino, days) for days in READY_TITLES] if has_titles else []
    bought = 0
    for day in range(DAYS):
        if has_seasons and day and day % MONTH == 0:
            wallet = start
        wallet += casino.daily(day + 1)
        if seed is not None:
            wallet = after_playing(casino, wallet, seed, day)
        peak = max(peak, wallet)
        while bought < len(prices) and wallet >= prices[bought]:
            wallet -= prices[bought]
            bought += 1
    return Run(wallet // CHIP, peak // CHIP, bought)


def after_playing(casino, wallet, seed, day):
    rules, secret = casino.rules, hashlib.sha256(str(seed).encode()).digest()
    wallet += challenge.reward(casino, challenge_score(rules, f"{seed}:{day}"))
    for hand in range(HANDS):
        if wallet >= rules.min_bet * CHIP:
            wallet += net(rules, wallet, Shoe(secret, f"{day}:{hand}", rules.decks))
    return wallet


@cache
def challenge_score(rules, secret):
    chance, score = Random(secret), 0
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


def figures(member, offer, seeds):
    runs = [live(Casino(), seed, *OFFERS[offer]) for seed in seeds]
    last, peak, titles = map(statistics.median_low, zip(*runs, strict=True))
    return {
        "Member": member,
        "The owner adds": offer,
        f"Day {DAYS}": last,
        "Highest": peak,
        "Titles": titles,
    }


async def run(options):
    members = {"only claims": [None], "also plays": range(options.months)}
    rows = [figures(member, offer, seeds) for member, seeds in members.items() for offer in OFFERS]
    note = f"Medians of {options.months:,} runs, with {HANDS} hands a day at {PERCENT_BET}%."
    report.table(f"Wallets over {DAYS} days", rows, note)
