"""Measures each of the duel solver's approximations: `python -m tests.bot.odds.duel_accuracy`."""

from random import Random
from statistics import mean, quantiles

import numpy as np

from bot.duel import BetPosition, MovePosition, bets_from
from bot.engine import CHIP, total
from bot.engine.chips import HALF_CHIP
from bot.odds.duel.deals import best_play_chance
from bot.odds.duel.finishes import RESULTS
from bot.solver import bet_chances, move_chances, stored_table
from tests.bot.odds import duel_recursion
from tests.bot.odds.duel_recursion import seat

SHOE = list("A23456789TTTT" * 24)


def stacks(random):
    return [random.randint(20, 70) / 2 for _ in range(2)]


def bets(random, rounds_left):
    """The solver's bets, and the same with every move of this round played to win the duel."""
    mine, theirs = (int(stack * CHIP) for stack in stacks(random))
    their_bet = random.choice(bets_from(theirs))

    def after(stack, bet):
        return ((stack + bet * RESULTS) // HALF_CHIP).astype(int)

    def finer(bet):
        mine_after, theirs_after = after(mine, bet), after(theirs, their_bet)[:, None]
        chances = 1 - stored_table().before(mine_after, theirs_after, rounds_left - 1)
        return 1 - best_play_chance(chances, theirs // their_bet - 1, mine // bet - 1)

    solved = bet_chances(BetPosition(mine, theirs, rounds_left, their_bet))
    return solved, {bet: finer(bet) for bet in solved}


def moves(random, rounds_left):
    """The solver's moves, and the same from six decks less the cards on the table."""
    while True:
        cards = random.sample(SHOE, 5)
        hands = ["".join(cards[:2]), "".join(cards[2:4])]
        if total(hands[0]).points < 21:
            break
    mine, theirs = map(seat, stacks(random), random.choices(range(1, 11), k=2), hands)
    position = MovePosition(mine, theirs, cards[4], rounds_left, first=True)
    left = {card: (SHOE.count(card) - cards.count(card)) / (len(SHOE) - 5) for card in set(SHOE)}
    return move_chances(position), duel_recursion.move_chances(position, left)


def cost(chances, by):
    """What the best choice in one set of chances gives up by another."""
    return max(by.values()) - by[max(chances, key=chances.get)]


def report(name, cases):
    gaps = [abs(solved[choice] - finer[choice]) for solved, finer in cases for choice in solved]
    costs = [cost(solved, by=finer) for solved, finer in cases]
    charges = [cost(finer, by=solved) for solved, finer in cases]
    print(name)
    for label, errors in {
        "a chance is off by": gaps,
        "the solver's choice costs": costs,
        "the best choice is charged": charges,
    }.items():
        figures = 100 * np.array([mean(errors), quantiles(errors, n=20)[-1], max(errors)])
        print("  {}: mean {:.2f}, 19 in 20 under {:.2f}, most {:.2f}".format(label, *figures))


if __name__ == "__main__":
    random = Random(1)
    report("Bets in the last round", [bets(random, 1) for _ in range(200)])
    report("Bets in earlier rounds", [bets(random, 2 + case % 4) for case in range(200)])
    report("Moves in the last round", [moves(random, 1) for _ in range(200)])
