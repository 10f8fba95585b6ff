"""Settled rounds, and each player's seat in them."""

from collections.abc import Iterator
from typing import NamedTuple

import orjson

from bot.engine import Move
from bot.rounds.record import WALLET, Record
from bot.store import codec, tallies
from bot.store.database import Database
from bot.store.driver import Statement

COLUMNS = "rounds.id, rounds.guild, rounds.season, rounds.at, channel, record"


class Mistake(NamedTuple):
    move: int
    """Which of the round's moves it was."""
    better: Move
    cost: float
    """The expected loss."""


class Played(NamedTuple):
    record: Record
    worth: int
    mistakes: list[Mistake]


def settle(record: Record) -> Iterator[Statement]:
    """Store a round. These follow its transfers, so that they see the wallets as it left them."""
    id, guild, season, at, channel = record[:5]
    params = {"id": id, "guild": guild, "season": season, "at": at}
    yield Statement(
        "INSERT INTO rounds VALUES (:id, :guild, :season, :at, :channel, :record)",
        params | {"channel": channel, "record": codec.encode_round(record)},
    )
    players = dict.fromkeys(box.player for box in record.boxes.values())
    nets = {player: {"player": player, "net": record.net_of(player)} for player in players}
    if record.purse != WALLET:  # it belongs in history, but to no season's records or boards
        yield Statement(
            """
            INSERT INTO seats (player, round, season, at, net, worth)
            SELECT player, :id, 0, :at, :net, balance + staked FROM purses
            WHERE purse = :purse AND player = :player
            """,
            [params | net | {"purse": record.purse} for net in nets.values()],
        )
        return
    yield Statement("INSERT INTO ungraded VALUES (:id, :guild)", params)
    for player, net in nets.items():
        yield Statement(
            """
            INSERT INTO seats (player, round, season, at, net, worth)
            SELECT id, :id, :season, :at, :net, balance + staked FROM players WHERE id = :player
            """,
            params | net,
        )
        yield tallies.count(record, player)


async def find(db: Database, guild: int, round: int) -> Record | None:
    sql = f"SELECT {COLUMNS} FROM rounds WHERE id = :round AND guild = :guild"
    rows = await db.read(sql, guild=guild, round=round)
    return codec.decode_round(*rows[0]) if rows else None


async def history(db: Database, player: int, limit: int, offset: int = 0) -> list[Played]:
    """A player's rounds, newest first."""
    rows = await db.report(
        f"""
        SELECT worth, mistakes, {COLUMNS} FROM (
            SELECT * FROM seats WHERE player = :player
            ORDER BY round DESC LIMIT :limit OFFSET :offset
        ) AS page JOIN rounds ON id = round ORDER BY round DESC
        """,
        player=player,
        limit=limit,
        offset=offset,
    )
    return [
        Played(
            codec.decode_round(*record),
            worth,
            [Mistake(move, Move(better), cost) for move, better, cost in orjson.loads(mistakes)],
        )
        for worth, mistakes, *record in rows
    ]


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
