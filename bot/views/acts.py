"""The lines of the owners' log."""

from typing import Any

from bot.casino.acts import Act, Did
from bot.engine import Message
from bot.store.boards import Board
from bot.views import words
from bot.views.leaderboard import BOARDS

_SENTENCES = {
    Did.GRANT: Message("{actor} granted {amount:chips} to {subject}"),
    Did.TAKE: Message("{actor} took {amount:chips} from {subject}"),
    Did.SET_BALANCE: Message("{actor} set a balance of {amount:chips} for {subject}"),
    Did.IMPORT: Message("{actor} imported {count:,} balances, changing {changed:,}"),
    Did.END_SEASON: Message("{actor} ended season {season}"),
    Did.CLOSE_TABLE: Message("{actor} closed the table in <#{channel}>"),
    Did.CLOSE_SOLO_HAND: Message("{actor} closed the solo hand of {subject}"),
    Did.FORGET_DELETED: Message("{actor} took deleted channels or roles out of the settings"),
}
_SETTINGS = {
    "book": Message("the rule book to {value}"),
    "min_bet": Message("the minimum bet to {value:,}"),
    "max_bet": Message("the maximum bet to {value:,}"),
    "betting_seconds": Message("the time to bet to {value} s"),
    "turn_seconds": Message("the time to move to {value} s"),
    "solo_seconds": Message("the time to move solo to {value} s"),
    "starting_chips": Message("the starting chips to {value:,}"),
    "daily_chips": Message("the daily chips to {value:,}"),
    "gift_cap": Message("the daily limit on gifts to {value:,}"),
    "gift_age_days": Message("the account age for gifts to {value} days"),
    "staff_role": Message("the staff role to <@&{value}>"),
    "staff_cap": Message("the staff's daily cap to {value:,}"),
    "log_channel": Message("the log channel to <#{value}>"),
}
_CLEARED = {
    "staff_role": Message("the staff role to none"),
    "log_channel": Message("the log channel to none"),
}


def sentence(act: Act | str, actor: str, subject: str) -> str:
    if isinstance(act, str):
        return f"{actor} {act} {subject}".strip()
    match act.code:
        case Did.CHANGE_SETTINGS:
            changes = [_setting(name, value) for name, value in act.values.items()]
            return Message("{actor} set {changes}", actor=actor, changes=words.listed(changes))
        case Did.STAFF_GRANT:
            return Message(
                "{actor} granted {amount:chips} to {subject}: {reason}",
                actor=actor,
                subject=subject,
                amount=act.values["amount"],
                reason=words.plain(act.values["reason"]),
            )
        case Did.SET_LEADER_ROLE | Did.CLEAR_LEADER_ROLE:
            return _leader_role(actor, **act.values)
        case Did.WITHHOLD_ROLE:
            return Message(
                "{actor} could not give <@&{role}> to {subject}. {why}",
                actor=actor,
                subject=subject,
                role=act.values["role"],
                why=Message(act.values["template"], **act.values["values"]),
            )
        case Did.SET_CHANNEL_BOOK:
            return _channel_book(actor, **act.values)
        case Did.SET_CHANNEL_TABLE:
            return _channel_table(actor, **act.values)
        case Did.ALLOW_CHANNELS:
            return Message(
                "{actor} changed the allowed channels: {edits}",
                actor=actor,
                edits=_edits("<#{}>", **act.values),
            )
        case Did.ALLOW_ROLES:
            return Message(
                "{actor} changed the allowed roles: {edits}",
                actor=actor,
                edits=_edits("<@&{}>", **act.values),
            )
    return Message(_SENTENCES[act.code].template, actor=actor, subject=subject, **act.values)


def without_names(act: Act | str) -> str:
    """In English, for a download, which names nobody else.

    >>> without_names(Act.of(Did.GRANT, amount=500))
    'granted 5 to'
    """
    return sentence(act, "", "").strip()


def _setting(name: str, value: Any) -> str:
    if name in _CLEARED and not value:
        return _CLEARED[name]
    if name in _SETTINGS:
        return Message(_SETTINGS[name].template, value=value)
    if isinstance(value, bool):
        value = Message("on") if value else Message("off")
    shown = words.plain(str(value)) or Message("none")
    if name == "announcements":
        shown = f"<#{value}>" if value else Message("none")
    return Message("{setting} to {value}", setting=name.replace("_", " "), value=shown)


def _leader_role(actor: str, board: str, role: int | None) -> Message:
    values = {"actor": actor, "board": BOARDS[Board(board)], "role": role}
    if role:
        return Message("{actor} made <@&{role}> the prize for leading {board}", **values)
    return Message("{actor} removed the prize for leading {board}", **values)


def _channel_book(
    actor: str, channel: int, book: str | None, is_thread: bool, cleared: bool
) -> Message:
    if book is None:
        book = Message("follow its channel") if is_thread else Message("follow the server")
    if cleared:
        return Message(
            "{actor} set the book in <#{channel}> to {book}, and cleared the other channels' books",
            actor=actor,
            channel=channel,
            book=book,
        )
    return Message(
        "{actor} set the book in <#{channel}> to {book}", actor=actor, channel=channel, book=book
    )


def _channel_table(
    actor: str, channel: int, cleared: str | None, changes: dict[str, Any]
) -> Message:
    edits = [Message("cleared it")] if cleared == "channel" else []
    if cleared == "all":
        edits.append(Message("cleared every channel's table"))
    if settings := [_setting(name, value) for name, value in changes.items()]:
        edits.append(Message("set {changes}", changes=words.listed(settings)))
    return Message(
        "{actor} changed the table in <#{channel}>: {edits}",
        actor=actor,
        channel=channel,
        edits=", ".join(edits),
    )


def _edits(mention: str, cleared: bool, added: int | None, removed: int | None) -> str:
    edits = [Message("cleared")] if cleared else []
    if added:
        edits.append(Message("added {mention}", mention=mention.format(added)))
    if removed:
        edits.append(Message("removed {mention}", mention=mention.format(removed)))
    return ", ".join(edits)
