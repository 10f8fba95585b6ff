"""What is kept about one person, as JSON, written a page at a time."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

import orjson

from bot.casino import log, players
from bot.casino.ledger import WALLET
from bot.casino.players import Player, erasure_mark
from bot.db import Row
from bot.db.database import Database, snapshot
from bot.engine import CHIP, Box, Hand, Wager
from bot.personal import Per, Stored
from bot.rounds import codec
from bot.rounds import store as rounds
from bot.rounds.record import Made, Note
from bot.rounds.script import in_chips, result_of
from cogs.privacy import declared
from cogs.privacy.declared import Json
from cogs.privacy.safeguards import person_mark

Run = Callable[..., Awaitable[Any]]
"""Calls a function with its arguments, away from the event loop."""

PAGE = 1000
_LATEST = 2**63 - 1
_IN_PERSON, _IN_WALLET = 1, 3
"""How deep in the JSON each one's fields are."""


class File(Protocol):
    def write(self, data: bytes, /) -> object: ...


class Words(NamedTuple):
    """Functions that put stored codes into words."""

    action: Callable[[log.Action | str, str, str], str]
    """Words a line of the log, given also who did it and to whom."""
    habit: Callable[[str], str]


CODES = Words(action=lambda what, *_: what if isinstance(what, str) else str(what.code), habit=str)


async def write(
    db: Database, user: int, file: File, words: Words = CODES, run: Run = asyncio.to_thread
) -> None:
    """Write a person's data as of one moment, so the ledger adds up even if they play meanwhile."""
    tables = await declared.tables(db)
    async with snapshot(db) as still:
        writer = _Writer(still, file, run)
        await writer.put(b"{", _items(await _person(still, tables, user), _IN_PERSON))
        await writer.put(b",", _line(_IN_PERSON), b'"wallets": [')
        for place, player in enumerate(await players.everywhere(still, user)):
            await writer.put(b"," if place else b"")
            await writer.wallet(player.id, await _short_parts(still, tables, player, words))
        await writer.put(_line(_IN_PERSON), b"]\n}")


async def _person(db: Database, tables: list[Stored], user: int) -> Json:
    person = await declared.read(db, tables, Per.PERSON, user=user, mark=person_mark(user))
    erasures = []
    for (guild,) in await db.report("SELECT DISTINCT guild FROM erasures ORDER BY guild"):
        params = {"guild": guild, "mark": erasure_mark(guild, user)}
        if await db.report(f"SELECT 1 {players.ERASURE}", **params):
            erasures.append(await declared.read(db, tables, Per.ERASURE, **params))
    return {"user_id": str(user), **person, "erasures": erasures}


async def _short_parts(db: Database, tables: list[Stored], player: Player, words: Words) -> Json:
    mark = player.erasure_mark
    parts = await declared.read(
        db, tables, Per.WALLET, player=player.id, guild=player.guild, mark=mark
    )
    names = {True: player.name, False: "someone else", None: ""}
    for line in parts["owner_log"]:
        actor, subject = names[line["by_you"]], names[line["about_you"]]
        line["deed"] = words.action(log.decode(line["deed"]), actor, subject)
    times = {season["season"]: Counter[str]() for season in parts["seasons"]}
    for habit in parts["habits"]:
        habit["habit"] = words.habit(habit["habit"])
        times.get(habit["season"], Counter())[habit["habit"]] += habit["times"]
    for season in parts["seasons"]:
        season["habits"] = times[season["season"]]
    return parts


class _Writer(NamedTuple):
    db: Database
    file: File
    run: Run

    async def put(self, *parts: bytes) -> None:
        await asyncio.to_thread(self.file.write, b"".join(parts))

    async def wallet(self, player: int, short_parts: Json) -> None:
        edge, transfers = _line(_IN_WALLET - 1), partial(_transfers, self.db, player)
        await self.put(edge, b"{", _items(short_parts, _IN_WALLET))
        await self._list(b"ledger", transfers(in_wallet=True), _transfer)
        await self._list(b"contest_ledger", transfers(in_wallet=False), _transfer)
        played = partial(_played, player=player)
        await self._list(b"rounds", rounds.pages(self.db, player), played)
        await self.put(edge, b"}")

    async def _list(
        self, name: bytes, pages: AsyncIterator[Sequence[Row]], shown: Callable[[Row], Json]
    ) -> None:
        await self.put(b",", _line(_IN_WALLET), b'"%s": [' % name)
        between = b""
        async for rows in pages:
            await self.put(between, await self.run(_page, rows, shown))
            between = b","
        await self.put(_line(_IN_WALLET), b"]")


def _page(rows: Sequence[Row], shown: Callable[[Row], Json]) -> bytes:
    return _items([shown(row) for row in rows], _IN_WALLET + 1)


def _items(whole: list[Any] | Json, depth: int) -> bytes:
    """Encode what is between the brackets, indented to its place in the file."""
    inside = orjson.dumps(whole, option=orjson.OPT_INDENT_2)[1:-2]
    return inside.replace(b"\n", _line(depth - 1))


def _line(depth: int) -> bytes:
    return b"\n" + b"  " * depth


async def _transfers(db: Database, player: int, *, in_wallet: bool) -> AsyncIterator[Sequence[Row]]:
    """Yield pages of the transfers of a wallet, or else of its other purses, newest first."""
    newest = f"ORDER BY at DESC, id DESC LIMIT {PAGE}"

    def side(end: str, change: str, other: str) -> str:
        return f"""SELECT * FROM (
            SELECT at, id, key, reason, purse, {change} AS change,
                (SELECT name FROM players WHERE players.id = {other}) AS other
            FROM transfers
            WHERE {end} = :player AND {end} > 0 AND purse {"=" if in_wallet else "<>"} {WALLET}
                AND at <= :at AND (at < :at OR id < :id) {newest}
        ) AS {end}s"""

    paid, received = side("payer", "-amount", "payee"), side("payee", "amount", "payer")
    sql = f"{paid} UNION ALL {received} {newest}"
    at = id = _LATEST
    while rows := await db.report(sql, player=player, at=at, id=id):
        yield [tuple(row) for row in rows]
        at, id, *_ = rows[-1]


def _transfer(row: Row) -> Json:
    """Show a transfer. A gift's other party is named, unless they have been erased."""
    at, _, key, reason, purse, change, other = row
    shown = {"at": at, "reason": reason, "change": in_chips(change), "cause": str(key)}
    if purse != WALLET:
        shown["contest"] = str(purse)
    if other is not None:
        shown["other_player"] = other or None
    return shown


def _played(row: Row, player: int) -> Json:
    """Show a player's own boxes in a round, without the shoe, which may still be in use."""
    seat = rounds.played(player, row)
    record = seat.record
    boxes = record.boxes_of(player)
    moves = [made for made in record.moves if made.play.box in boxes]
    is_contest = record.purse != WALLET
    return {
        "round": str(record.id),
        "season": record.season,
        "at": record.at,
        "channel_id": str(record.channel) if record.channel and not is_contest else None,
        "contest": str(record.purse) if is_contest else None,
        "crowd": record.is_crowd,
        "bets": [in_chips(box.bet) for box in boxes.values()],
        "moves": [made.play.move for made in moves],
        "mistakes": [
            {"move": slip.move, "better": slip.better, "cost": slip.cost / CHIP}
            for slip in seat.mistakes
        ],
        **result_of(boxes, record.dealer),
        "worth_after": in_chips(seat.worth),
        "boxes": [_box(number, box, moves) for number, box in boxes.items()],
        "rules": codec.encode_rules(record.rules),
    }


def _box(number: int, box: Box, moves: Sequence[Made]) -> Json:
    return {
        "box": number,
        "bet": in_chips(box.bet),
        "hands": [_hand(hand) for hand in box.hands],
        "insurance": in_chips(box.insurance),
        "insurance_net": in_chips(box.insurance_net),
        "side_bets": [_side_bet(wager) for wager in box.side_bets],
        "moves": [_move(made) for made in moves if made.play.box == number],
    }


def _hand(hand: Hand) -> Json:
    return {
        "cards": " ".join(hand.cards),
        "stake": in_chips(hand.stake),
        "outcome": hand.outcome,
        "net": in_chips(hand.net),
    }


def _side_bet(wager: Wager) -> Json:
    return {
        "name": wager.name,
        "stake": in_chips(wager.stake),
        "prize": wager.prize or None,
        "net": in_chips(wager.net),
    }


def _move(made: Made) -> Json:
    return {
        "move": made.play.move,
        "funds": in_chips(made.funds),
        "note": [name.lower() for name, note in Note.__members__.items() if note & made.note],
    }
