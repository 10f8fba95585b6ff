"""The reader of a typed length of time."""

import re
import unicodedata

from bot.casino.days import DAY
from bot.engine import Refusal

LONGEST_WAIT = 7 * DAY

_NUMBER = r"(\d{1,5}(?:[.,]\d+)?)"
_WAIT = re.compile(
    rf"(?:in)?(?:{_NUMBER}d(?:ays?)?)?(?:{_NUMBER}h(?:ours?|rs?)?)?"
    rf"(?:{_NUMBER}(?:m(?:ins?|inutes?)?)?)?"
)


def read_wait(typed: str) -> int:
    """In seconds. A bare number is of minutes.

    >>> [read_wait(typed) // 60 for typed in ("10", "2H", "1h 30", "1,5 hours", "1 day 5min")]
    [10, 120, 90, 90, 1445]
    """
    text = "".join(unicodedata.normalize("NFKC", typed).lower().split())
    if ":" in text:
        raise Refusal("Say how long to wait, not a time of day. Try `10m`, `2h` or `1h30`.")
    found = _WAIT.fullmatch(text)
    if not found or not any(found.groups()):
        raise Refusal("That is not a length of time. Try `10m`, `2h` or `1h30`.")
    days, hours, minutes = (float(part.replace(",", ".")) for part in found.groups("0"))
    seconds = round(days * DAY + hours * 3600 + minutes * 60)
    if not 60 <= seconds <= LONGEST_WAIT:
        raise Refusal("A lobby stays open for a minute to a week. Try `10m` or `2h`.")
    return seconds
