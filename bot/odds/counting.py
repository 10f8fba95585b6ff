"""What counting with Hi-Lo is worth: the indices, the edge at each count, and a spread's earnings.

`work_out` is the costly step, and is taken once for each of `COUNTS`. `analyse` sums those up,
whatever the bets and the cut, and `earnings` is then cheap. docs/counting.md gives the method.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import floor, log, sqrt
from typing import NamedTuple

import numpy as np

from bot.engine import Move, Refusal, Rules
from bot.engine.counting import BETS, PENETRATION, WIDEST, Index, bet_at, index_move
from bot.odds.counting_hands import AtCount, Situation, work_out
from bot.odds.counting_indices import find_indices
from bot.odds.hands import Floats

__all__ = [
    "COUNTS",
    "Analysis",
    "AtCount",
    "Count",
    "Earnings",
    "analyse",
    "check_penetration",
    "earnings",
    "work_out",
]

COUNTS = (-14, -8, -4, -2, 0, 2, 4, 6, 9, 14)
"""The true counts that are worked out. Values run nearly straight between them."""

SHOWN = range(-5, 11)
RISK_OF_RUIN = 0.05

_CARDS_A_ROUND = 5.4
_CUT_CARD_EFFECT = -0.25
"""The mean true count between rounds, times the decks. High cards make short rounds, so more
rounds fit before the cut when they have gone."""
_FEWEST_BEHIND_THE_CUT = 10
_SQUARES = {Move.HIT: 0.91, Move.STAND: 0.91, Move.DOUBLE: 3.72, Move.SPLIT: 4.5}
"""About the mean square of a hand's result, by its first move. Pushes keep it under the stake's."""


class Analysis(NamedTuple):
    decks: int
    indices: tuple[Index, ...]
    """Most valuable first."""
    edges: tuple[float, ...]
    """At each of `COUNTS`, what a player of those indices gains per unit bet."""
    squares: tuple[float, ...]
    """At each of `COUNTS`, the mean square of a round's result."""


class Count(NamedTuple):
    true_count: int
    """Rounded down. The lowest and the highest include all beyond them."""
    frequency: float
    edge: float
    """The player's: above 0, the round is worth betting on."""
    bet: float


class Earnings(NamedTuple):
    """In units of the bets. Rounds that are sat out count too."""

    won_per_100: float
    sd_per_100: float
    mean_bet: float
    bankroll: float | None
    """What keeps the risk of ruin at 5%. None if these bets lose."""
    beatable: bool
    """Whether these bets win, or else the widest spread would."""
    counts: tuple[Count, ...]


def analyse(rules: Rules, parts: Sequence[AtCount]) -> Analysis:
    """Sum up what `work_out` gave for each of `COUNTS`."""
    parts = sorted(parts, key=lambda part: part.true_count)
    indices = find_indices(parts, *_frequencies(rules.decks, PENETRATION))
    edges, squares = [], []
    for part in parts:
        edge = square = 0.0
        for situation in part.openings:
            move = _move_made(situation, indices)
            edge += situation.chance * situation.values[move]
            square += situation.chance * _square(situation, move)
        win = rules.blackjack_win(100) / 100
        edges.append(edge + part.blackjacks * win)
        squares.append(square + part.blackjacks * win**2)
    return Analysis(rules.decks, indices, tuple(edges), tuple(squares))


def earnings(
    analysis: Analysis, bets: Sequence[float] = BETS, penetration: float = PENETRATION
) -> Earnings:
    """What a lone player wins and risks with these bets."""
    check_penetration(analysis.decks, penetration)
    counts, often = _frequencies(analysis.decks, penetration)
    edges = np.interp(counts, COUNTS, analysis.edges)
    slope = (analysis.edges[-1] - analysis.edges[0]) / (COUNTS[-1] - COUNTS[0])
    edges += slope * (counts - counts.clip(COUNTS[0], COUNTS[-1]))
    stakes = np.array([bet_at(bets, count) for count in counts])

    won = float(often @ (stakes * edges))
    variance = float(often @ (stakes**2 * np.interp(counts, COUNTS, analysis.squares))) - won**2
    at_best = float(often @ (np.where(edges > 0, WIDEST, 1) * edges))

    def row(count: int) -> Count:
        these = often * (np.floor(counts).clip(SHOWN[0], SHOWN[-1]) == count)
        share = float(these.sum())
        edge = these @ edges / share if share else np.interp(count, COUNTS, analysis.edges)
        return Count(count, share, float(edge), bet_at(bets, count))

    return Earnings(
        won_per_100=100 * won,
        sd_per_100=sqrt(100 * variance),
        mean_bet=float(often @ stakes),
        bankroll=-log(RISK_OF_RUIN) * variance / (2 * won) if won > 0 else None,
        beatable=won > 0 or at_best > 0,
        counts=tuple(map(row, SHOWN)),
    )


def check_penetration(decks: int, penetration: float) -> None:
    """Refuse a cut that leaves too few cards for a round, on either side."""
    most = min(floor(100 * (1 - _FEWEST_BEHIND_THE_CUT / (52 * decks))), 95) / 100
    if not 0.1 <= penetration <= most:
        raise Refusal(
            "Penetration is the share of the shoe that is dealt. Give 0.1 to {most} for this shoe.",
            most=most,
        )


def _move_made(situation: Situation, indices: Sequence[Index]) -> Move:
    own = [i for i in indices if i.up == situation.decision.up and i.move in situation.values]
    return index_move(own, situation.decision, situation.true_count, situation.by_chart)


def _square(situation: Situation, move: Move) -> float:
    if move in (Move.INSURE, Move.DECLINE):
        return 0.0  # insurance takes away about as much variance as it adds
    return _SQUARES.get(move, situation.values[move] ** 2)


@lru_cache(maxsize=32)
def _frequencies(decks: int, penetration: float) -> tuple[Floats, Floats]:
    """The true counts that a round can start on, gathered by quarters, and the share of each."""
    size = 52 * decks
    # One round starts off the top. The rest are spread evenly from there to the cut.
    true_counts, weights = [np.zeros(1)], [np.array([_CARDS_A_ROUND])]
    for dealt in range(3, round(size * penetration)):
        left = size - dealt
        most = min(dealt, left, 20 * decks)
        running = np.arange(-most, most + 1)
        variance = 40 / 52 * dealt * left / (size - 1)
        bell = np.exp(-((running - _CUT_CARD_EFFECT * left / size) ** 2) / (2 * variance))
        true_counts.append(52 * running / left)
        weights.append(bell / bell.sum())
    counts, often = np.concatenate(true_counts), np.concatenate(weights)
    _, quarter = np.unique(np.floor(4 * counts), return_inverse=True)
    shares = np.bincount(quarter, often)
    means = np.bincount(quarter, often * counts) / shares
    # A rounding error must not take a whole count to just below itself.
    return means.round(9), shares / shares.sum()
