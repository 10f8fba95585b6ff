"""What `holecard count` predicts, against a counter who is dealt shoes by the real engine."""

import random
import time

import numpy as np

from bot.casino.books import rules_of
from bot.engine import CHIP, DECK, Bet, Round
from bot.engine.counting import BETS, PENETRATION, bet_at, index_move, tag
from bot.odds import chart_move, counting
from tests.bench import report

GAMES = {
    "classic, no surrender": rules_of("classic", {"surrender": "none"}),
    "two decks, no hole card": rules_of("classic", {"decks": 2, "hole_card": "none"}),
    "one deck": rules_of("classic", {"decks": 1}),
}


def play_shoe(rules, indices, shuffler):
    """Each round's bet, and its result per unit bet."""
    cards = shuffler.sample(DECK * rules.decks, 52 * rules.decks)
    running = np.cumsum([0, *map(tag, cards)]).tolist()
    shoe, position, stake = cards + list(DECK), 0, rules.min_bet * CHIP
    while position < PENETRATION * len(cards):
        bet = bet_at(BETS, 52 * running[position] / (len(cards) - position))
        round = Round(rules, {1: Bet(1, stake)}, shoe, position)
        while round.waiting:
            count, left = running[round.position], len(cards) - round.position
            if rules.has_hole_card:
                count, left = count - tag(cards[position + 3]), left + 1
            decision = round.decision(1)
            own = indices[decision.up[0] if decision.up[0] not in "JQK" else "T"]
            round.play(1, index_move(own, decision, 52 * count / left, chart_move(decision)))
        position = round.position
        yield bet, round.boxes[1].net / stake


def measure(rules, seconds):
    analysis = counting.analyse(rules, [counting.work_out(rules, n) for n in counting.COUNTS])
    indices = {up: [i for i in analysis.indices if i.up == up] for up in "23456789TA"}
    shuffler, shoes, end = random.Random(0), [], time.process_time() + seconds
    while time.process_time() < end:
        bets, results = np.array([*play_shoe(rules, indices, shuffler)]).T
        shoes.append((len(bets), bets.sum(), bets @ results, bets**2 @ results**2))
    rounds, *sums = np.array(shoes).T

    def per_round(totals):
        """The mean and its standard error. Shoes are independent, and their rounds are not."""
        mean = totals.sum() / rounds.sum()
        return mean, np.linalg.norm(totals - mean * rounds) / rounds.sum()

    (bet, bet_error), (won, won_error), (square, square_error) = map(per_round, sums)
    sd, predicted = 10 * square**0.5, counting.earnings(analysis)
    return {
        "Rounds": rounds.sum(),
        "Won per 100": f"{100 * won:.2f} ± {100 * won_error:.2f} ({predicted.won_per_100:.2f})",
        "SD per 100": f"{sd:.1f} ± {50 * square_error / sd:.1f} ({predicted.sd_per_100:.1f})",
        "Mean bet": f"{bet:.3f} ± {bet_error:.3f} ({predicted.mean_bet:.3f})",
    }


async def run(options):
    rows = [{"Game": name} | measure(rules, options.seconds) for name, rules in GAMES.items()]
    report.table("Counting", rows, "Dealt ± one standard error (predicted).")
