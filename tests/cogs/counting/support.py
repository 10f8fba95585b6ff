"""A ready-made counting analysis, for tests that cannot wait for a real one."""

from bot.engine import Move
from bot.engine.counting import Index, key
from cogs.counting import store
from cogs.counting.figures import SPREADS, Figures, Outlook

HIT, STAND, DOUBLE, SPLIT = Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT

PUBLISHED = (
    Index("any", "A", Move.INSURE, 3, Move.DECLINE),
    Index("16", "T", STAND, 0, HIT),
    Index("15", "T", STAND, 4, HIT),
    Index("T T", "5", SPLIT, 5, STAND),
    Index("T T", "6", SPLIT, 4, STAND),
    Index("10", "T", DOUBLE, 4, HIT),
    Index("12", "3", STAND, 2, HIT),
    Index("12", "2", STAND, 3, HIT),
    Index("11", "A", DOUBLE, 1, HIT),
    Index("9", "2", DOUBLE, 1, HIT),
    Index("10", "A", DOUBLE, 4, HIT),
    Index("9", "7", DOUBLE, 3, HIT),
    Index("16", "9", STAND, 5, HIT),
    Index("13", "2", STAND, -1, HIT),
    Index("12", "4", STAND, 0, HIT),
    Index("12", "5", STAND, -2, HIT),
    Index("12", "6", STAND, -1, HIT),
    Index("13", "3", STAND, -2, HIT),
)
"""Don Schlesinger's Illustrious 18."""

LOSING = Outlook(-0.2, 16.0, None)
FIGURES = Figures(
    PUBLISHED,
    (-0.002, 0.003, 0.008, 0.014, 0.02, 0.026),
    dict.fromkeys(SPREADS, Outlook(1.15, 30.3, 1196.0)) | {"1 2 4": LOSING},
    beatable=True,
)


async def known(bot, rules, figures=FIGURES):
    await store.keep(bot.db, key(rules), figures, bot.now())
