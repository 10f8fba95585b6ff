"""Counting's jobs for the worker. Late imports keep numpy and Pillow out of the bot's process."""

import pickle
from collections.abc import Sequence

from bot.engine import Rules
from cogs.counting.figures import SHOWN_COUNTS, SPREADS, Figures, Outlook
from cogs.counting.sheet import Sheet


def steps() -> Sequence[int]:
    from bot.odds import counting

    return counting.COUNTS


def work_out(rules: Rules, count: int) -> bytes:
    """Do one step. Its result stays pickled, since opening it would load numpy."""
    from bot.odds import counting

    return pickle.dumps(counting.work_out(rules, count))


def sum_up(rules: Rules, parts: Sequence[bytes]) -> Figures:
    from bot.odds import counting

    analysis = counting.analyse(rules, [pickle.loads(part) for part in parts])
    outlooks = {}
    for spread, bets in SPREADS.items():
        earned = counting.earnings(analysis, bets)
        outlooks[spread] = Outlook(earned.won_per_100, earned.sd_per_100, earned.bankroll)
    usual = counting.earnings(analysis)
    edges = tuple(count.edge for count in usual.counts if count.true_count in SHOWN_COUNTS)
    return Figures(analysis.indices, edges, outlooks, usual.beatable)


def picture(sheet: Sheet) -> bytes:
    from cogs.counting.picture import draw

    return draw(sheet)
