"""What a round is worth before its cards are dealt."""

from functools import cache

import numpy as np

from bot.duel.positions import MOST_STAKES
from bot.odds.duel.finishes import LOSS, PAYS, PUSH, RESULTS, showdown, within
from bot.odds.duel.play import NATURAL, OPENINGS, opening_values
from bot.odds.duel.totals import DEALER, DEALER_BLACKJACK, DRAWS
from bot.odds.hands import RANKS, Floats

_PEEK_FINDS = DRAWS @ DEALER_BLACKJACK
_UP_IN_PLAY = DRAWS * (1 - DEALER_BLACKJACK)
_AFTER_THE_PEEK = np.bincount(
    [LOSS, PUSH], [1 - OPENINGS[NATURAL], OPENINGS[NATURAL]], len(RESULTS)
)
"""The chance of each result against the dealer's blackjack."""


def best_play_chance(after: Floats, spare: int, their_spare: int) -> float:
    """The first player's chance if both play to win, given it `after` each pair of results."""
    mine, theirs = within(spare), within(their_spare)
    showdowns = np.stack([showdown(after, up, mine, theirs) for up in RANKS], axis=-1)
    replies = 1 - opening_values(1 - showdowns.swapaxes(0, 1), their_spare)
    deals = opening_values(replies.swapaxes(0, 1), spare)
    played = np.einsum("m,t,u,mtu", OPENINGS, OPENINGS, _UP_IN_PLAY, deals, optimize=False)
    return float(played + _PEEK_FINDS * _AFTER_THE_PEEK @ after @ _AFTER_THE_PEEK)


@cache
def result_chances() -> Floats:
    """By each player's spare bets, then each one's result: its chance if both play for gain."""
    results = np.array([_results_for_gain(spare) for spare in range(MOST_STAKES)])
    played = np.einsum("u,ud,audm,budt->abmt", _UP_IN_PLAY, DEALER, results, results)
    chances: Floats = played + _PEEK_FINDS * np.outer(_AFTER_THE_PEEK, _AFTER_THE_PEEK)
    return chances


def _results_for_gain(spare: int) -> Floats:
    """By up card and dealer's score: the chance of each result, with the play that gains most."""
    # A bonus on one finish, too small to change any move, adds its chance to the gain.
    bonus = 1e-7
    gains = (PAYS @ RESULTS @ DEALER.T)[..., None]
    plain = opening_values(gains, spare)
    raised = opening_values(gains + bonus * np.eye(len(PAYS))[:, None], spare)
    finishes = np.tensordot(OPENINGS, raised - plain, 1) / bonus
    return np.tensordot(finishes, PAYS, 1)
