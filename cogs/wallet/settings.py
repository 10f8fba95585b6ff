"""The owner's switch for the contests that members set up themselves."""

from bot.casino import Casino
from bot.casino.declaring import Setting, declared
from bot.casino.kinds import SWITCH
from bot.engine import Message


def has_member_contests(casino: Casino) -> bool:
    return casino.of(Contests).member_contests


def _note(casino: Casino) -> Message | None:
    off = Message("Only staff host tournaments, and duels have no stake.")
    return None if has_member_contests(casino) else off


@declared
class Contests:
    member_contests: bool = Setting(
        Message("Member contests"),
        SWITCH,
        Message("Whether members can host tournaments and duel for stakes"),
        "access",
        note=_note,
        after="roles",
    ).starts_as(True)
