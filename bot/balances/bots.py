"""The JSON of other bots: accounts in a list or keyed by id, with or without their servers."""

import json
import re
from collections import deque

from bot.balances import grid
from bot.balances.cells import looks_like_id
from bot.balances.columns import SERVER, is_like
from bot.balances.grid import Grid, Record
from bot.engine import Message, Refusal

ID_IN_A_KEY = re.compile(r"[\W_]?(?<!\d)(\d{17,19})(?!\d)")
NEXT_VALUE = re.compile(r"\S")
ROSTERS = ("users", "members", "players", "accounts", "balances")
LONGEST_PATH = 200
ITEMS_READ = 5
"""Of a list within an account."""

Account = tuple[str, str, str, object]
"""The server and user that it is filed under, if any, the other keys on the way, and its value."""


def read_json(text: str) -> Grid:
    """A row for each account, with a column for each value in it, at whatever depth."""
    try:
        return _tabled(*_accounts(_parsed(text)), text)
    except RecursionError:
        raise Refusal("The JSON is nested too deep. Check the file.") from None


def _parsed(text: str) -> object:
    """Parse JSON. Numbers stay text, and an object becomes pairs, which keeps a repeated key."""
    if max(text.count(","), 2 * (text.count("{") + text.count("["))) > grid.MOST_CELLS:
        raise Refusal(grid.TOO_MANY_CELLS)
    decoder = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str.lower)
    values: list[object] = []
    end = 0
    try:
        while (start := NEXT_VALUE.search(text, end)) and len(values) <= grid.MOST_ROWS:
            value, end = decoder.raw_decode(text, start.start())  # there may be one to a line
            values.append(value)
    except json.JSONDecodeError as error:
        raise Refusal(
            "The JSON is broken at line {line}, column {column} ({why}). Export it again.",
            line=error.lineno,
            column=error.colno,
            why=error.msg,
        ) from None
    if len(values) > grid.MOST_ROWS:
        raise Refusal(grid.TOO_MANY_ROWS)
    return values if len(values) > 1 else values[0]


def _accounts(root: object) -> tuple[Message, deque[Account]]:
    """The file's format and its accounts. Red keeps both global and per-server ones."""
    top = _fields(root)
    bank = _fields(next(iter(top.values()), None)) | top  # Red files it under a number
    format = Message("a JSON file")
    if _fields(bank.get("GLOBAL")).get("is_global") is True:
        format, root = Message("a global Red-DiscordBot bank"), bank.get("USER")
    elif "MEMBER" in bank:
        format, root = Message("a Red-DiscordBot bank"), bank["MEMBER"]
    elif top.get("total_pages") in ("0", "1"):
        format = Message("an UnbelievaBoat leaderboard")
    elif "total_pages" in top:
        format = Message("one page of an UnbelievaBoat leaderboard (import the others too)")
    accounts = deque[Account]()
    _find(accounts, "", "", root)
    return format, accounts


def _find(accounts: deque[Account], server: str, path: str, node: object) -> None:
    """Add the accounts that are anywhere within a node."""
    if isinstance(node, list) and _is_roster(node):
        accounts += ((server, "", path, item) for item in node)
    elif isinstance(node, list):
        for item in node:
            _find(accounts, server, path, item)
    elif isinstance(node, tuple):
        server = next((id for key, id in _own_ids(node) if is_like(key, SERVER)), server)
        are_servers = not server and any(_is_server(value) for _, value in node)
        for key, value in node:
            ids = ID_IN_A_KEY.findall(key[:LONGEST_PATH])
            inner = _joined(path, ID_IN_A_KEY.sub("", key[:LONGEST_PATH]))
            if not ids or are_servers:
                _find(accounts, ids[0] if ids else server, inner, value)
            elif len(accounts) <= grid.MOST_ROWS:
                accounts.append((ids[0] if ids[1:] else server, ids[-1], inner, value))
    if len(accounts) > grid.MOST_ROWS:
        raise Refusal(grid.TOO_MANY_ROWS)


def _tabled(format: Message, accounts: deque[Account], text: str) -> Grid:
    """Make a grid. What several lists say of one user goes in one row, under each list's name."""
    is_mixed = len({path for _, _, path, _ in accounts}) > 1
    columns: dict[str, int] = {}
    records: list[Record] = []
    by_ids: dict[tuple[str, str], Record] = {}
    line, place = 1, 0
    while accounts:
        server, user, path, value = accounts.popleft()  # freed as the table grows
        ids = {"server_id": server, "user_id": user}
        named = {}
        for name, cell in _values(value, ""):
            is_named = name and (not is_mixed or looks_like_id(cell))
            named[name if is_named else _joined(path, name) or "balance"] = cell
        own = {columns.setdefault(name, len(columns)): cell for name, cell in named.items() if cell}
        keys = {columns.setdefault(name, len(columns)): id for name, id in ids.items() if id}
        if len(columns) > grid.MOST_COLUMNS:
            raise Refusal(grid.TOO_MANY_COLUMNS)
        id = user or next(filter(looks_like_id, own.values()), "")
        found = text.find(id, place)  # the parser keeps no lines
        line += text.count("\n", place, max(found, place))
        place = found + len(id) if found >= 0 else len(text)
        record = Record(line, own | keys)
        first = by_ids.setdefault((server, user), record) if is_mixed and user else record
        if first is not record and first.cells.keys().isdisjoint(own):
            first.cells.update(own)
        else:
            records.append(record)
    return Grid(format, dict(enumerate(columns)), records, point=".", is_mixed=is_mixed)


def _values(node: object, path: str) -> list[tuple[str, str]]:
    """Each value within a node, under its path."""
    if isinstance(node, list):
        node = tuple((str(place), item) for place, item in enumerate(node[:ITEMS_READ], 1))
    if not isinstance(node, tuple):
        return [(path, "" if node is None else str(node).strip())]
    found = []
    for key, value in node:
        found += _values(value, _joined(path, key))
        if len(found) > grid.MOST_COLUMNS:
            raise Refusal(grid.TOO_MANY_COLUMNS)
    return found


def _is_server(node: object) -> bool:
    pairs = node if isinstance(node, tuple) else ()
    has_users = (looks_like_id(k) or (k in ROSTERS and _is_server(v)) for k, v in pairs)
    return _is_roster(node) or any(has_users)


def _is_roster(node: object) -> bool:
    ids = (each for item in node for each in _own_ids(item)) if isinstance(node, list) else ()
    return any(not is_like(key, SERVER) for key, _ in ids)


def _own_ids(node: object) -> list[tuple[str, str]]:
    pairs = node if isinstance(node, tuple) else ()
    return [(key, value) for key, value in pairs if isinstance(value, str) and looks_like_id(value)]


def _fields(node: object) -> dict[str, object]:
    """The first fields of an object."""
    return dict(node[: grid.SAMPLE]) if isinstance(node, tuple) else {}


def _joined(path: str, key: str) -> str:
    return (f"{path}.{key}" if path and key else path or key)[:LONGEST_PATH]
