"""What owners do, as their log keeps it: a code and its values. The views word it."""

from enum import StrEnum
from typing import Any, NamedTuple


class Did(StrEnum):
    """These are stored, so they never change."""

    GRANT = "grant"
    STAFF_GRANT = "staff-grant"
    SET_LEADER_ROLE = "set-leader-role"
    CLEAR_LEADER_ROLE = "clear-leader-role"
    WITHHOLD_ROLE = "withhold-role"
    LIST_WARE = "list-ware"
    REMOVE_WARE = "remove-ware"
    TAKE = "take"
    SET_BALANCE = "set-balance"
    BEGIN_IMPORT = "begin_import"
    IMPORT = "import"
    END_SEASON = "end-season"
    CHANGE_SETTINGS = "change-settings"
    SET_CHANNEL_BOOK = "set-channel-book"
    SET_CHANNEL_TABLE = "set-channel-table"
    ALLOW_CHANNELS = "allow-channels"
    ALLOW_ROLES = "allow-roles"
    CLOSE_TABLE = "close-table"
    CLOSE_SOLO_HAND = "close-solo-hand"
    HOST_TOURNAMENT = "host-tournament"
    CANCEL_TOURNAMENT = "cancel-tournament"
    END_SERIES = "end-series"
    CANCEL_DUEL = "cancel-duel"
    FORGET_DELETED = "forget-deleted"


class Act(NamedTuple):
    code: Did
    values: dict[str, Any]

    @classmethod
    def of(cls, code: Did, /, **values: object) -> "Act":
        return cls(code, values)
