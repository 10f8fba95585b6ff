"""The owners' log, in words."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from bot.casino.core_settings import ANY_KIND
from bot.casino.declaring import SETTINGS
from bot.casino.log import Action, ActionCode, Line
from bot.chat.screen import Screen, joined, page, pager
from bot.engine import Message, Text
from bot.text import words
from cogs.admin.hooks import ADDED_LINES, Wording
from cogs.admin.pages import CHANNEL
from cogs.admin.views.answers import located

ROUTE = "log"
LINES_A_PAGE = 10
LONGEST_LINE = 380


def log_page(lines: Sequence[Line], at: int) -> Screen:
    shown: list[Text] = [_dated(line) for line in lines[:LINES_A_PAGE]]
    row = pager(ROUTE, at, len(lines) > LINES_A_PAGE, Message("Newer"), Message("Older"))
    return page(Message("Casino log"), shown or [Message("Nothing yet.")], row)


def copied(line: Line) -> Screen:
    """Show a line for the log channel. It is an embed, since a mention in one pings nobody."""
    return page("", [_dated(line)])


def sentence(action: Action | str, actor: Text, subject: str) -> str:
    """Word an action. One whose feature has been removed shows as its code."""
    if isinstance(action, str):
        return f"{actor} {action} {subject}".strip()
    wording = _WORDINGS.get(action.code) or ADDED_LINES.get(action.code)
    if wording is None:
        return sentence(action.code, actor, subject)
    if isinstance(wording, Message):
        wording = partial(Message, wording.template, wording.plural)
    return str(wording(actor=actor, subject=subject or words.name(""), **action.values))


def _dated(line: Line) -> str:
    actor = Message("The host") if line.actor is None else words.name(line.actor)
    subject = "" if line.subject is None else words.name(line.subject)
    return f"{words.when(line.at, 'f')} {sentence(line.action, actor, subject)[:LONGEST_LINE]}"


def _explained(line: Message, reason: str) -> Text:
    return f"{line}: {words.plain(reason)}" if reason else line


def _grant(reason: str = "", **values: Any) -> Text:
    return _explained(Message("{actor} granted {amount:chips} to {subject}", **values), reason)


def _take(reason: str = "", **values: Any) -> Text:
    return _explained(Message("{actor} took {amount:chips} from {subject}", **values), reason)


def _bar(reason: str, ends: int | None, **values: Any) -> Text:
    if ends is None:
        return _explained(Message("{actor} barred {subject}", **values), reason)
    line = Message("{actor} barred {subject} until {ends:date}", ends=ends, **values)
    return _explained(line, reason)


def _withheld(template: str, values: dict[str, Any], **rest: Any) -> Message:
    why = Message(template, **values)
    return Message("{actor} could not give <@&{role}> to {subject}. {why}", why=why, **rest)


def _changed(actor: Text, changes: Iterable[Text]) -> Message:
    return Message("{actor} changed {changes}", actor=actor, changes=joined(changes, "; "))


def _edited(actor: Text, subject: str, changes: list[Any]) -> Message:
    return _changed(actor, (_difference(*each) for each in changes))


def _difference(key: str, channel: int, before: Any, after: Any) -> str:
    return f"{_name(key, channel)}: {_shown(key, before)} → {_shown(key, after)}"


def _settings(actor: Text, subject: str, channel: int = 0, **values: Any) -> Message:
    """Word changes that were logged without their old values."""
    return _changed(
        actor, (f"{_name(key, channel)} → {_shown(key, value)}" for key, value in values.items())
    )


def _leader_role(actor: Text, subject: str, board: str, role: int | None) -> Message:
    values: dict[str, Any] = {f"leader_roles.{board}": role}
    return _settings(actor, subject, **values)


def _name(key: str, channel: int = 0) -> Text:
    """Name a setting as the panel does. The log may outlive a setting."""
    return located(SETTINGS[key].name if key in SETTINGS else words.plain(key), channel)


def _shown(key: str, value: Any) -> Text:
    return SETTINGS[key].kind.shown(value) if key in SETTINGS else words.plain(str(value))


def _cleared(actor: Text, setting: Text) -> Message:
    return Message("{actor} cleared {setting}", actor=actor, setting=setting)


def _channel_book(actor: Text, channel: int, book: str | None, cleared: bool, **_: Any) -> str:
    line = _settings(actor, "", channel, channel_books=book or None)
    others = _cleared(actor, Message("other channels' rule books"))
    return joined([line, others] if cleared else [line])


def _channel_table(
    actor: Text, channel: int, cleared: str | None, changes: dict[str, Any], **_: Any
) -> str:
    lines = []
    if cleared:
        lines.append(_cleared(actor, located(CHANNEL.name, 0 if cleared == "all" else channel)))
    values = {"channel_kinds" if key == "kind" else key: value for key, value in changes.items()}
    if values.get("channel_kinds") == ANY_KIND:
        values["channel_kinds"] = None
    if values:
        lines.append(_settings(actor, "", channel, **values))
    return joined(lines)


def _list_edit(
    key: str, actor: Text, subject: str, cleared: bool, added: int | None, removed: int | None
) -> str:
    lines = [_cleared(actor, _name(key))] if cleared else []
    values = {"actor": actor, "list": _name(key)}
    if added:
        lines.append(Message("{actor} added {item} to {list}", item=_shown(key, [added]), **values))
    if removed:
        item = _shown(key, [removed])
        lines.append(Message("{actor} removed {item} from {list}", item=item, **values))
    return joined(lines)


_WORDINGS: dict[str, Wording] = {
    ActionCode.GRANT: _grant,
    ActionCode.TAKE: _take,
    ActionCode.BAR: _bar,
    ActionCode.UNBAR: Message("{actor} unbarred {subject}"),
    ActionCode.SET_BALANCE: Message("{actor} set a balance of {amount:chips} for {subject}"),
    ActionCode.BEGIN_IMPORT: Message(
        "{actor} began importing {count:,} balance (unfinished)",
        "{actor} began importing {count:,} balances (unfinished)",
    ),
    ActionCode.IMPORT: Message(
        "{actor} imported {count:,} balance, changing {changed:,}",
        "{actor} imported {count:,} balances, changing {changed:,}",
    ),
    ActionCode.END_SEASON: Message("{actor} ended season {season}"),
    ActionCode.CLOSE_TABLE: Message("{actor} closed the table in <#{channel}>"),
    ActionCode.CLOSE_SOLO_HAND: Message("{actor} closed the solo hand of {subject}"),
    ActionCode.FORGET_DELETED: Message("{actor} removed deleted channels or roles"),
    ActionCode.STAFF_GRANT: _grant,
    ActionCode.WITHHOLD_ROLE: _withheld,
    ActionCode.EDIT_SETTINGS: _edited,
    ActionCode.CHANGE_SETTINGS: _settings,
    ActionCode.SET_LEADER_ROLE: _leader_role,
    ActionCode.CLEAR_LEADER_ROLE: _leader_role,
    ActionCode.SET_CHANNEL_BOOK: _channel_book,
    ActionCode.SET_CHANNEL_TABLE: _channel_table,
    ActionCode.ALLOW_CHANNELS: partial(_list_edit, "channels"),
    ActionCode.ALLOW_ROLES: partial(_list_edit, "roles"),
}
