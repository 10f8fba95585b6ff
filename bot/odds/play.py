"""What standing, hitting and doubling are worth, for every hand against one up card."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.odds.dealer import Dealer, stand_values
from bot.odds.hands import AFTER, BUST, HELD, LEVELS, TOTALS, Floats


class Values(NamedTuple):
    """By hand: the expected gain after the peek, per unit of opening bet."""

    stand: Floats
    hit: Floats
    double: Floats


@lru_cache(maxsize=120)  # 74 kB each, and ten to a kind of shoe and dealer
def play_values(dealer: Dealer) -> Values:
    left = dealer.unseen(HELD)
    chances = dealer.draw_chances(left)
    stand = np.append(stand_values(dealer.end_chances(left), TOTALS), -1.0)
    hit, best = np.empty(BUST), stand.copy()
    for level in reversed(LEVELS):
        hit[level] = (chances[:, level] * best[AFTER[:, level]]).sum(0)
        best[level] = np.maximum(stand[level], hit[level])
    return Values(stand[:BUST], hit, 2 * (chances * stand[AFTER]).sum(0))
