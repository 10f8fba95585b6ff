"""The JSON of other bots: accounts in a list or keyed by id, with or without their servers."""

import re
from collections.abc import Iterator
from itertools import islice

from bot.balances.cells import looks_like_id
from bot.balances.document import Object, as_cell, parse
from bot.balances.grid import MOST_COLUMNS, MOST_ROWS, TOO_MANY_COLUMNS, Grid, Record
from bot.engine import Message, Refusal

ROSTERS = ("users", "members", "players", "accounts")
OPENED = re.compile("balances?|money|economy|currency|wallet|bank|data|user|member", re.IGNORECASE)
"""The parts of an account whose own fields are columns too. An inventory is not one."""

Fields = dict[str, str]
Account = tuple[int, Fields, str]
"""Its line, its cells by heading, and its flaw."""


def read_json(text: str) -> Grid:
    document = parse(text)
    format, root = _red_bank(document) or (None, document)
    accounts = list(islice(_accounts(root, {}, "balance", 1), MOST_ROWS + 1))
    headings = list({heading: None for _, fields, _ in accounts for heading in fields})
    if len(headings) > MOST_COLUMNS:
        raise Refusal(TOO_MANY_COLUMNS)
    records = [
        Record(line, [fields.get(heading, "") for heading in headings], flaw)
        for line, fields, flaw in accounts
    ]
    return Grid(format or _format(document, headings), headings, records, point=".")


def _accounts(node: object, keys: Fields, heading: str, line: int) -> Iterator[Account]:
    """Ids met on the way down are `keys`, and `heading` names an amount that stands alone."""
    if isinstance(node, list):
        if any(
            isinstance(i, Object) and any(map(looks_like_id, _fields(i).values())) for i in node
        ):
            for place, item in enumerate(node, 1):
                if isinstance(item, Object):
                    yield item.line, keys | _fields(item), ""
                else:
                    flaw = Message(
                        "Item {place} of the list is not a user. Delete it.", place=place
                    )
                    yield line, keys, flaw
    elif _is_keyed_by_id(node) and isinstance(node, Object):
        are_servers = any(map(_is_server, node.values()))
        for key, value in node.pairs:
            if are_servers:
                yield from _accounts(value, {"server_id": key}, heading, node.line)
            elif isinstance(value, Object):
                yield value.line, keys | _fields(value) | {"user_id": key.strip()}, ""
            else:
                yield node.line, keys | {"user_id": key.strip(), heading: as_cell(value)}, ""
    elif isinstance(node, Object):
        for key in [key for key in ROSTERS if key in node] or node:
            yield from _accounts(node[key], keys, key, node.line)


def _is_keyed_by_id(node: object) -> bool:
    return isinstance(node, Object) and any(looks_like_id(key.strip()) for key in node)


def _is_server(node: object) -> bool:
    if isinstance(node, Object):
        return _is_keyed_by_id(node) or any(isinstance(node.get(k), dict | list) for k in ROSTERS)
    return isinstance(node, list) and any(isinstance(item, Object) for item in node)


def _fields(account: Object, prefix: str = "") -> Fields:
    fields = {}
    for key, value in account.items():
        if not isinstance(value, Object):
            fields[prefix + key] = as_cell(value)
        elif OPENED.fullmatch(key):
            fields |= _fields(value, f"{prefix}{key}.")
    return fields


def _red_bank(document: object) -> tuple[str, Object] | None:
    """Red files its bank under a number, and keeps both global and per-server accounts."""
    for bank in (document, *document.values()) if isinstance(document, Object) else ():
        if isinstance(bank, Object) and bank.keys() & {"GLOBAL", "MEMBER", "USER"}:
            if as_cell(bank.child("GLOBAL").get("is_global")).lower() == "true":
                return Message("a global Red-DiscordBot bank"), bank.child("USER")
            if not bank.child("MEMBER"):
                raise Refusal(
                    "This Red-DiscordBot file has no accounts under MEMBER, and is_global is not "
                    "true. Check that it is cogs/Bank/settings.json."
                )
            return Message("a Red-DiscordBot bank"), bank.child("MEMBER")
    return None


def _format(document: object, headings: list[str]) -> str:
    pages = as_cell(document.get("total_pages")) if isinstance(document, Object) else ""
    if pages not in ("", "0", "1"):
        return Message(
            "an UnbelievaBoat leaderboard (one page of {pages}: import the others too)",
            pages=pages[:9],
        )
    if {"user_id", "cash", "bank", "total"} <= set(headings):
        return Message("an UnbelievaBoat leaderboard")
    return Message("a JSON file")
