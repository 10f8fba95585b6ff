"""Settled rounds, and each player's seat in them."""

from collections.abc import AsyncIterator, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import orjson

from bot.casino import days
from bot.casino.ledger import WALLET
from bot.casino.tallies import Span, first_days
from bot.db.database import Database
from bot.db.driver import Params, Row, Statement
from bot.engine import Move, Outcome
from bot.rounds import codec, shares
from bot.rounds.record import Record

COLUMNS = "rounds.id, rounds.guild, rounds.season, rounds.at, channel, record"
LONG_RECORD = 8000
"""Longer records are fetched one at a time, so that a page of crowds never fills the memory."""
PAGE = 250

_LATEST = 2**63 - 1
_PLAYED = f"""
    SELECT id, guild, rounds.season, rounds.at, channel, worth, mistakes,
        CASE WHEN LENGTH(record) <= {LONG_RECORD} THEN record END
"""
_SEATED = f"""
    {_PLAYED} FROM (
        SELECT * FROM seats WHERE player = :player AND round < :before
        ORDER BY round DESC LIMIT :limit
    ) AS page JOIN rounds ON id = round ORDER BY round DESC
"""
# A round's id holds the time of its last bet. Outside the wallet nobody need bet, so it may not.
_NEWEST = """
    SELECT * FROM (
        SELECT *, round / 4194304000 + 1420070400 AS moment FROM seats
        WHERE player = :player AND season <> 0 ORDER BY round DESC LIMIT :reach
    ) AS from_wallet
    UNION ALL
    SELECT * FROM (
        SELECT *, at AS moment FROM seats
        WHERE player = :player AND season = 0 ORDER BY at DESC, round DESC LIMIT :reach
    ) AS from_other_purses
    ORDER BY moment DESC, round DESC LIMIT :limit OFFSET :offset
"""
_ROWS = ", ".join(
    f"({span.value}, :{span.name.lower()}, :guild, :season, :player, :net, :gain, :hands, :wins,"
    " :blackjacks, :won, 1, :pushes, :wagered, :won)"
    for span in Span
)
_STREAK = "(tallies.streak * :unbeaten + :won)"  # a push neither adds to a streak nor ends it
_COUNT = f"""
    INSERT INTO tallies (span, since, guild, season, player, profit, biggest_win, hands, wins,
        blackjacks, longest_streak, rounds, pushes, wagered, streak)
    VALUES {_ROWS}
    ON CONFLICT (span, since, guild, season, player) DO UPDATE SET
        profit = tallies.profit + :net,
        biggest_win = CASE WHEN :gain > tallies.biggest_win THEN :gain ELSE tallies.biggest_win END,
        hands = tallies.hands + :hands,
        wins = tallies.wins + :wins,
        blackjacks = tallies.blackjacks + :blackjacks,
        longest_streak = CASE WHEN {_STREAK} > tallies.longest_streak
            THEN {_STREAK} ELSE tallies.longest_streak END,
        rounds = tallies.rounds + 1,
        pushes = tallies.pushes + :pushes,
        wagered = tallies.wagered + :wagered,
        streak = {_STREAK}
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
        yield tally(own, player, zone)


def tally(record: Record, player: int, zone: str = "UTC") -> Statement:
    """Add a player's share of a round to their running totals."""
    boxes = record.boxes.values()
    hands = [hand for box in boxes for hand in box.hands]
    net = record.net_of(player)
    return Statement(
        _COUNT,
        {
            **first_days(days.today(record.at, zone)),
            "guild": record.guild,
            "season": record.season,
            "player": player,
            "net": net,
            "gain": max(net, 0),
            "hands": len(hands),
            "wins": sum(hand.net > 0 for hand in hands),
            "pushes": sum(hand.outcome is Outcome.PUSH for hand in hands),
            "blackjacks": sum(box.has_blackjack for box in boxes),
            "wagered": sum(box.stake for box in boxes),
            "won": int(net > 0),
            "unbeaten": int(net >= 0),
        },
        about=[player],
    )


async def stored(db: Database, guild: int, round: int) -> Row | None:
    """Fetch a round's row, still encoded, for the worker or for `shares.decode`."""
    sql = f"SELECT {COLUMNS} FROM rounds WHERE id = :round AND guild = :guild"
    rows = await db.report(sql, guild=guild, round=round)
    return tuple(rows[0]) if rows else None


async def find(db: Database, guild: int, round: int) -> Record | None:
    """Fetch a whole round, with everyone's boxes."""
    row = await stored(db, guild, round)
    return codec.decode_round(*row) if row else None


async def latest(db: Database, player: int, limit: int) -> dict[int, int]:
    """Fetch what a player won in each of their last rounds, by its id and newest first."""
    sql = f"SELECT round, net FROM ({_NEWEST}) AS page ORDER BY moment DESC, round DESC"
    rows = await db.read(sql, player=player, limit=limit, offset=0, reach=limit)
    return {row[0]: row[1] for row in rows}


async def history(db: Database, player: int, limit: int, offset: int = 0) -> list[Played]:
    """Fetch a player's rounds, newest first."""
    sql = f"""
        {_PLAYED} FROM ({_NEWEST}) AS page JOIN rounds ON id = round
        ORDER BY moment DESC, round DESC
    """
    rows = await db.report(sql, player=player, limit=limit, offset=offset, reach=offset + limit)
    return [played(player, await _whole(db, row)) for row in rows]


async def pages(db: Database, player: int) -> AsyncIterator[Sequence[Row]]:
    """Yield all of a player's rounds, newest first, as rows for `played`."""
    before = _LATEST
    while rows := await db.report(_SEATED, player=player, before=before, limit=PAGE):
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


async def bankroll(db: Database, player: int, season: int, stride: int) -> list[tuple[int, int]]:
    """Fetch the time and worth before a season's first round, and after every `stride`th."""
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
