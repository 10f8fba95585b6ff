"""The lines of the owners' log."""

from collections.abc import Iterator
from contextvars import Context
from typing import Any

from bot.casino.acts import Act, Did
from bot.engine import Message
from bot.views import wares, words
from bot.views.panel.topics import SETTINGS
from bot.views.screen import joined

_SENTENCES = {
    Did.GRANT: Message("{actor} granted {amount:chips} to {subject}"),
    Did.TAKE: Message("{actor} took {amount:chips} from {subject}"),
    Did.SET_BALANCE: Message("{actor} set a balance of {amount:chips} for {subject}"),
    Did.BEGIN_IMPORT: Message(
        "{actor} began to import {count:,} balance, and it has not finished",
        "{actor} began to import {count:,} balances, and it has not finished",
    ),
    Did.IMPORT: Message(
        "{actor} imported {count:,} balance, changing {changed:,}",
        "{actor} imported {count:,} balances, changing {changed:,}",
    ),
    Did.END_SEASON: Message("{actor} ended season {season}"),
    Did.CLOSE_TABLE: Message("{actor} closed the table in <#{channel}>"),
    Did.HOST_TOURNAMENT: Message("{actor} put up {prize:chips} for a tournament in <#{channel}>"),
    Did.CANCEL_TOURNAMENT: Message("{actor} called off the tournament in <#{channel}>"),
    Did.END_SERIES: Message("{actor} ended the repeating tournament in <#{channel}>"),
    Did.CANCEL_DUEL: Message("{actor} called off the duel of {subject}"),
    Did.CLOSE_SOLO_HAND: Message("{actor} closed the solo hand of {subject}"),
    Did.FORGET_DELETED: Message("{actor} took deleted channels or roles out of the settings"),
}


def sentence(act: Act | str, actor: str, subject: str) -> str:
    if isinstance(act, str):
        return f"{actor} {act} {subject}".strip()
    match act.code:
        case Did.CHANGE_SETTINGS:
            return _settings(actor, act.values)
        case Did.STAFF_GRANT:
            return Message(
                "{actor} granted {amount:chips} to {subject}: {reason}",
                actor=actor,
                subject=subject,
                amount=act.values["amount"],
                reason=words.plain(act.values["reason"]),
            )
        case Did.SET_LEADER_ROLE | Did.CLEAR_LEADER_ROLE:
            return _settings(actor, {f"leader_roles.{act.values['board']}": act.values["role"]})
        case Did.WITHHOLD_ROLE:
            return Message(
                "{actor} could not give <@&{role}> to {subject}. {why}",
                actor=actor,
                subject=subject,
                role=act.values["role"],
                why=Message(act.values["template"], **act.values["values"]),
            )
        case Did.HOST_TOURNAMENT if act.values["role"]:
            return Message(
                "{actor} put up {prize:chips} and <@&{role}> for a tournament in <#{channel}>",
                actor=actor,
                **act.values,
            )
        case Did.LIST_WARE | Did.REMOVE_WARE:
            return _ware(actor, act.code, **act.values)
        case Did.SET_CHANNEL_BOOK:
            return joined(_channel_book(actor, **act.values))
        case Did.SET_CHANNEL_TABLE:
            return joined(_channel_table(actor, **act.values))
        case Did.ALLOW_CHANNELS:
            return joined(_allowed_channels(actor, **act.values))
        case Did.ALLOW_ROLES:
            return joined(_allowed_roles(actor, **act.values))
    known = _SENTENCES[act.code]
    return Message(known.template, known.plural, actor=actor, subject=subject, **act.values)


def without_names(act: Act | str) -> str:
    """In English, for a download, which names nobody else.

    >>> without_names(Act.of(Did.GRANT, amount=500))
    'granted 5 to'
    """
    return Context().run(sentence, act, "", "").strip()  # an empty context has no reader


def _settings(actor: str, values: dict[str, Any]) -> Message:
    if len(values) != 1:
        changes = _listed(values)
        return Message("{actor} changed these settings: {changes}", actor=actor, changes=changes)
    [(key, value)] = values.items()
    return Message("{actor} set {setting} to {value}", actor=actor, **_named(key, value))


def _listed(values: dict[str, Any]) -> str:
    return "; ".join(Message("{setting} → {value}", **_named(*each)) for each in values.items())


def _named(key: str, value: Any) -> dict[str, str]:
    """As the panel has it. The log may outlive a setting."""
    if key == "kind":  # as `/casino channel-table` logs it
        key, value = "channel_kinds", None if value == "any" else value
    if setting := SETTINGS.get(key):
        return {"setting": setting.name, "value": setting.kind.shown(value)}
    return {"setting": words.plain(key), "value": words.plain(str(value))}


def _ware(actor: str, did: Did, role: int, title: str, days: int, price: int) -> Message:
    values = {"actor": actor, "ware": wares.name(role, title, days), "price": price}
    if did is Did.LIST_WARE:
        return Message("{actor} listed {ware} in the shop at {price:chips}", **values)
    return Message("{actor} removed {ware} from the shop", **values)


def _channel_book(
    actor: str, channel: int, book: str | None, is_thread: bool, cleared: bool
) -> Iterator[Message]:
    values = {"actor": actor, "channel": channel}
    if book:
        yield Message("{actor} set the book in <#{channel}> to {book}", book=book, **values)
    elif is_thread:
        yield Message("{actor} set the book in <#{channel}> to follow its channel", **values)
    else:
        yield Message("{actor} set the book in <#{channel}> to follow the server", **values)
    if cleared:
        yield Message("{actor} cleared the other channels' books", actor=actor)


def _channel_table(
    actor: str, channel: int, cleared: str | None, changes: dict[str, Any]
) -> Iterator[Message]:
    values = {"actor": actor, "channel": channel}
    if cleared == "all":
        yield Message("{actor} cleared every channel's table", actor=actor)
    elif cleared:
        yield Message("{actor} cleared the table in <#{channel}>", **values)
    if changes:
        yield Message(
            "{actor} changed the table in <#{channel}>: {changes}",
            changes=_listed(changes),
            **values,
        )


def _allowed_channels(
    actor: str, cleared: bool, added: int | None, removed: int | None
) -> Iterator[Message]:
    if cleared:
        yield Message("{actor} cleared the list of allowed channels", actor=actor)
    if added:
        yield Message("{actor} added <#{id}> to the allowed channels", actor=actor, id=added)
    if removed:
        yield Message("{actor} took <#{id}> off the allowed channels", actor=actor, id=removed)


def _allowed_roles(
    actor: str, cleared: bool, added: int | None, removed: int | None
) -> Iterator[Message]:
    if cleared:
        yield Message("{actor} cleared the list of allowed roles", actor=actor)
    if added:
        yield Message("{actor} added <@&{id}> to the allowed roles", actor=actor, id=added)
    if removed:
        yield Message("{actor} took <@&{id}> off the allowed roles", actor=actor, id=removed)
