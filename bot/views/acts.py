"""The lines of the owners' log."""

from typing import Any

from bot.casino.acts import Act, Did
from bot.engine import Message
from bot.views import words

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


def sentence(act: Act | str, actor: str, subject: str) -> str:
    if isinstance(act, str):
        return f"{actor} {act} {subject}".strip()
    match act.code:
        case Did.CHANGE_SETTINGS:
            changes = [_setting(name, value) for name, value in act.values.items()]
            return Message("{actor} set {changes}", actor=actor, changes=words.listed(changes))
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
    shown = words.plain(str(value)) or Message("none")
    return Message("{setting} to {value}", setting=name.replace("_", " "), value=shown)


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
