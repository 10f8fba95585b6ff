"""Our own export."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from bot.balances.cells import read_name
from bot.engine import figure

HEADER = ["user_id", "balance", "name"]

# An apostrophe makes a cell text. Where lists are separated by semicolons, one starts a cell too.
RISKY = r"""(?= *[-=+@'"])"""
FORMULA = re.compile(rf"(^|;){RISKY}")
DEFUSED = re.compile(rf"(^|;)'{RISKY}")


def write(rows: Iterable[tuple[int, int, str]]) -> str:
    """Each user's id, balance and name as CSV, with no name that a spreadsheet would run.

    >>> print(write([(810000000000000002, 25_050, "=1+1")]), end="")
    user_id,balance,name
    810000000000000002,250.5,'=1+1
    """
    file = StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(HEADER)
    writer.writerows(
        (user_id, figure(balance, grouped=False), FORMULA.sub(r"\1'", read_name(name)))
        for user_id, balance, name in rows
    )
    return file.getvalue()


def restored(name: str) -> str:
    """A name as it was before `write` made it safe."""
    return DEFUSED.sub(r"\1", name) if "'" in name else name
