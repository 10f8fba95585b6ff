"""The weeks that the page shows, and the sources that their chips are grouped by."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.casino import days
from bot.casino.ledger import Reason
from bot.engine import Message

MOST_WEEKS, FEWEST_WEEKS = 8, 4

_SOURCES = {
    Message("New wallets"): (Reason.START,),
    Message("Daily claims"): (Reason.DAILY,),
    Message("Top-ups"): (Reason.TOP_UP,),
    Message("Daily challenge"): (Reason.CHALLENGE,),
    Message("Tables"): (Reason.WIN, Reason.LOSS),
    Message("Prizes"): (Reason.PRIZE, Reason.BUY_IN, Reason.REFUND),
    Message("Shop"): (Reason.PURCHASE, Reason.SHOP_REFUND),
    Message("Owners and staff"): (Reason.GRANT, Reason.TAKE, Reason.SET),
    Message("Imports"): (Reason.IMPORT,),
    Message("Season resets"): (Reason.SEASON,),
}
_SOURCE_OF = {str(reason): source for source, reasons in _SOURCES.items() for reason in reasons}
OTHER = Message("Other")
"""Erased wallets, which a line of their own would draw attention to."""


class Week(NamedTuple):
    monday: int
    chips: Mapping[str, int]
    """What wallets gained from the house or lost to it, by the transfers' reason."""
    players: int = 0
    hands: int = 0
    newcomers: int = 0
    came_back: int = 0
    """How many of those newcomers played in the week after."""

    @property
    def is_empty(self) -> bool:
        return not (self.chips or self.players or self.hands)


def mondays(today: int) -> range:
    this_week = days.monday(today)
    return range(this_week - (MOST_WEEKS - 1) * days.WEEK, this_week + 1, days.WEEK)


def trimmed(weeks: Sequence[Week]) -> Sequence[Week]:
    """Drop the weeks before anything happened, but keep enough to make a chart."""
    while len(weeks) > FEWEST_WEEKS and weeks[0].is_empty:
        weeks = weeks[1:]
    return weeks


def made_and_spent(weeks: Iterable[Week]) -> tuple[dict[Message, int], dict[Message, int]]:
    """Net each source over some weeks. Gives the makers and the takers, largest first.

    >>> made_and_spent([Week(4, {"daily": 200, "win": 70}), Week(11, {"loss": -100})])
    ({Message('Daily claims'): 200}, {Message('Tables'): 30})
    """
    nets = Counter[Message]()
    for week in weeks:
        for reason, amount in week.chips.items():
            nets[_SOURCE_OF.get(reason, OTHER)] += amount
    return dict((+nets).most_common()), dict((-nets).most_common())
