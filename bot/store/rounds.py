"""Settled rounds, and each player's seat in them."""

from collections.abc import AsyncIterator, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import orjson

from bot.engine import Move
from bot.rounds.record import WALLET, Record
from bot.store import codec, shares, tallies
from bot.store.database import Database
from bot.store.driver import Params, Row, Statement

COLUMNS = "rounds.id, rounds.guild, rounds.season, rounds.at, channel, record"
LONG_RECORD = 8000
"""Longer records are fetched one at a time, so that a page of crowds never fills the memory."""
PAGE = 250

_LATEST = 2**63 - 1
_SEATED = f"""
    SELECT id, guild, rounds.season, rounds.at, channel, worth, mistakes,
        CASE WHEN LENGTH(record) <= {LONG_RECORD} THEN record END
    FROM (
        SELECT * FROM seats WHERE player = :player AND round < :before
        ORDER BY round DESC LIMIT :limit OFFSET :offset
    ) AS page JOIN rounds ON id = round ORDER BY round DESC
"""


class Mistake(NamedTuple):
    move: int
    """Which of the round's moves it was. In a crowd round, which of the player's own."""
    better: Move
    cost: float
    """The expected loss."""


class Played(NamedTuple):
    record: Record
    """Of a crowd round, only the player's own box and moves."""
    worth: int
    mistakes: list[Mistake]


def settle(record: Record, zone: str = "UTC") -> Iterator[Statement]:
    """Store a round. These follow its transfers, so that they see the wallets as it left them."""
    id, guild, season, at, channel = record[:5]
    params = {"id": id, "guild": guild, "season": season, "at": at}
    records = record.by_player()
    about = [("round", id), *records]
    yield Statement(
        "INSERT INTO rounds VALUES (:id, :guild, :season, :at, :channel, :record)",
        params | {"channel": channel, "record": codec.encode_round(record)},
        about=about,
    )
    seats: list[Params] = [
        params | {"player": player, "net": own.net_of(player), "purse": record.purse}
        for player, own in records.items()
    ]
    if record.purse != WALLET:  # it belongs in history, but to no season's records or boards
        yield Statement(
            """
            INSERT INTO seats (player, round, season, at, net, worth)
            SELECT player, :id, 0, :at, :net, balance + staked FROM purses
            WHERE purse = :purse AND player = :player
            """,
            seats,
            about=about,
        )
        return
    yield Statement("INSERT INTO ungraded VALUES (:id, :guild)", params, about=about)
    yield Statement(
        """
        INSERT INTO seats (player, round, season, at, net, worth)
        SELECT id, :id, :season, :at, :net, balance + staked FROM players WHERE id = :player
        """,
        seats,
        about=about,
    )
    for player, own in records.items():
        yield tallies.count(own, player, zone)


async def stored(db: Database, guild: int, round: int) -> Row | None:
    """A round's row, still encoded, for the worker or for `shares.decode`."""
    sql = f"SELECT {COLUMNS} FROM rounds WHERE id = :round AND guild = :guild"
    rows = await db.report(sql, guild=guild, round=round)
    return tuple(rows[0]) if rows else None


async def find(db: Database, guild: int, round: int) -> Record | None:
    """A whole round, with everyone's boxes."""
    row = await stored(db, guild, round)
    return codec.decode_round(*row) if row else None


async def latest(db: Database, player: int, limit: int) -> dict[int, int]:
    """What a player won in each of their last rounds, by its id and newest first."""
    sql = "SELECT round, net FROM seats WHERE player = :player ORDER BY round DESC LIMIT :limit"
    return {row[0]: row[1] for row in await db.read(sql, player=player, limit=limit)}


async def history(db: Database, player: int, limit: int, offset: int = 0) -> list[Played]:
    """A player's rounds, newest first."""
    rows = await db.report(_SEATED, player=player, before=_LATEST, limit=limit, offset=offset)
    return [played(player, await _whole(db, row)) for row in rows]


async def pages(db: Database, player: int) -> AsyncIterator[Sequence[Row]]:
    """All of a player's rounds, newest first, as rows for `played`."""
    before = _LATEST
    while rows := await db.report(_SEATED, player=player, before=before, limit=PAGE, offset=0):
        for is_long, alike in groupby(rows, lambda row: row[-1] is None):
            if is_long:
                for row in alike:
                    yield [await _whole(db, row)]
            else:
                yield [tuple(row) for row in alike]
        before = rows[-1][0]


async def _whole(db: Database, row: Row) -> Row:
    id, *rest, text = row
    if text is None:
        [(text,)] = await db.report("SELECT record FROM rounds WHERE id = :id", id=id)
    return id, *rest, text


def played(player: int, row: Row) -> Played:
    *heading, worth, mistakes, text = row
    slips = [Mistake(move, Move(better), cost) for move, better, cost in orjson.loads(mistakes)]
    return Played(shares.decode(player, (*heading, text)), worth, slips)


def season_of(row: Row) -> int:
    return int(row[2])


async def bankroll(db: Database, player: int, season: int, stride: int) -> list[tuple[int, int]]:
    """The time and worth before a season's first round, and after every `stride`th."""
    rows = await db.report(
        """
        SELECT at, worth, net FROM (
            SELECT at, worth, net, ROW_NUMBER() OVER (ORDER BY round) - 1 AS place FROM seats
            WHERE player = :player AND season = :season
        ) AS played WHERE place % :stride = 0 ORDER BY at, place
        """,
        player=player,
        season=season,
        stride=stride,
    )
    before = [(at, worth - net) for at, worth, net in rows[:1]]
    return before + [(at, worth) for at, worth, _ in rows]
