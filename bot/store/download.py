"""Everything that is kept about one person, as JSON, written a page at a time."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any, Protocol

import orjson

from bot.engine import CHIP
from bot.rounds.script import in_chips, result_of
from bot.store import dossier, ledger, players, rounds
from bot.store.database import Database, snapshot
from bot.store.dossier import CODES, Words
from bot.store.driver import Row
from bot.store.players import Player

Run = Callable[..., Awaitable[Any]]
"""Calls a function with its arguments, away from the event loop."""

_IN_PERSON, _IN_WALLET = 1, 3
"""How deep in the JSON each one's fields are."""


class File(Protocol):
    def write(self, data: bytes, /) -> object: ...


async def write(
    db: Database, user: int, file: File, words: Words = CODES, run: Run = asyncio.to_thread
) -> None:
    """It is all from one moment, so the ledger adds up even if they play meanwhile."""
    async with snapshot(db) as still:
        writer = _Writer(still, file, words, run)
        await writer.put(b"{", _items(await dossier.person(still, user), _IN_PERSON))
        await writer.put(b",", _line(_IN_PERSON), b'"wallets": [')
        for place, player in enumerate(await players.everywhere(still, user)):
            await writer.put(b"," if place else b"")
            await writer.wallet(player)
        await writer.put(_line(_IN_PERSON), b"]\n}")


class _Writer:
    def __init__(self, db: Database, file: File, words: Words, run: Run) -> None:
        self._db, self._file, self._words, self._run = db, file, words, run

    async def put(self, *parts: bytes) -> None:
        await asyncio.to_thread(self._file.write, b"".join(parts))

    async def wallet(self, player: Player) -> None:
        db, words, played_in = self._db, self._words, set[int]()

        async def entries() -> AsyncIterator[bytes]:
            async for rows in ledger.pages(db, player.id):
                yield await self._encoded(_entries, rows)

        async def played() -> AsyncIterator[bytes]:
            async for rows in rounds.pages(db, player.id):
                played_in.update(map(rounds.season_of, rows))
                yield await self._encoded(_rounds, rows, player.id)

        edge, short_parts = _line(_IN_WALLET - 1), await dossier.wallet(db, player, words)
        await self.put(edge, b"{", _items(short_parts, _IN_WALLET))
        await self._list(b"ledger", entries())
        await self._list(b"rounds", played())
        seasons = [await dossier.season(db, player, n, words) for n in sorted(played_in)]
        await self.put(b",", _items({"seasons": seasons}, _IN_WALLET), edge, b"}")

    async def _encoded(self, encode: Callable[..., bytes], *args: object) -> bytes:
        encoded: bytes = await self._run(encode, *args)
        return encoded

    async def _list(self, name: bytes, pages: AsyncIterator[bytes]) -> None:
        await self.put(b",", _line(_IN_WALLET), b'"%s": [' % name)
        between = b""
        async for page in pages:
            await self.put(between, page)
            between = b","
        await self.put(_line(_IN_WALLET), b"]")


def _entries(rows: Sequence[Row]) -> bytes:
    entries = [
        {"at": at, "reason": reason, "change": in_chips(change)} for at, _, reason, change in rows
    ]
    return _items(entries, _IN_WALLET + 1)


def _rounds(rows: Sequence[Row], player: int) -> bytes:
    return _items([_round(rounds.played(player, row), player) for row in rows], _IN_WALLET + 1)


def _round(played: rounds.Played, player: int) -> dict[str, Any]:
    record = played.record
    boxes = record.boxes_of(player)
    return {
        "round": str(record.id),
        "season": record.season,
        "at": record.at,
        "bets": [in_chips(box.bet) for box in boxes.values()],
        "moves": [made.play.move for made in record.moves if made.play.box in boxes],
        "mistakes": [
            {"move": slip.move, "better": slip.better, "cost": slip.cost / CHIP}
            for slip in played.mistakes
        ],
        **result_of(boxes, record.dealer),
    }


def _items(whole: list[Any] | dict[str, Any], depth: int) -> bytes:
    """What is between the brackets, indented to its place in the file."""
    inside = orjson.dumps(whole, option=orjson.OPT_INDENT_2)[1:-2]
    return inside.replace(b"\n", _line(depth - 1))


def _line(depth: int) -> bytes:
    return b"\n" + b"  " * depth
