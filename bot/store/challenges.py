"""Daily challenges, and each player's one attempt at them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import Message, Move
from bot.store import ledger, players
from bot.store.database import Database
from bot.store.driver import Row, Statement
from bot.store.ledger import Reason
from bot.store.players import Player

PLACES = 3
MOST_NAMED = 10

_SELECT = "SELECT player, day, guild, at, answers, score, reward, shared FROM attempts"
_THEIRS = "player = :player AND day = :day"
_SPENT = "SELECT 1 FROM spent_attempts WHERE guild = :guild AND mark = :mark AND day >= :day"
_FINISHERS = """
    FROM attempts JOIN players ON players.id = player
    WHERE attempts.guild = :guild AND day = :day AND score IS NOT NULL AND present = 1
"""

ERASING = (
    """
    INSERT INTO spent_attempts
    SELECT guild, :mark, MAX(day) FROM attempts WHERE player = :id GROUP BY guild
    ON CONFLICT (guild, mark) DO UPDATE SET day = excluded.day
    """,
    "DELETE FROM attempts WHERE player = :id",
)


class Attempt(NamedTuple):
    player: int
    day: int
    guild: int
    at: int
    answers: tuple[Move, ...]
    score: int | None
    """None until it is finished."""
    reward: int
    is_shared: bool

    @property
    def key(self) -> dict[str, object]:
        return {"player": self.player, "day": self.day}


class Finisher(NamedTuple):
    place: int
    name: str
    score: int


class Podium(NamedTuple):
    named: Sequence[Finisher]
    unnamed: int
    """Those whom ties put on the podium, past the most that it names."""
    own_place: int
    finishers: int


async def paper(db: Database, guild: int, day: int) -> str | None:
    sql = "SELECT paper FROM challenges WHERE guild = :guild AND day = :day"
    rows = await db.read(sql, guild=guild, day=day)
    return rows[0][0] if rows else None


async def fix_paper(db: Database, guild: int, day: int, secret: str, paper: str) -> None:
    """Store the day's paper, unless it has one. Of the earlier ones, only yesterday's stays."""
    params = {"guild": guild, "day": day, "secret": secret, "paper": paper, "yesterday": day - 1}
    steps = (
        "DELETE FROM challenges WHERE guild = :guild AND day < :yesterday",
        "DELETE FROM spent_attempts WHERE guild = :guild AND day < :yesterday",
        "INSERT INTO challenges VALUES (:guild, :day, :secret, :paper) ON CONFLICT DO NOTHING",
    )
    await db.write(*(Statement(sql, params) for sql in steps))


async def drop_unfinished_papers(db: Database) -> None:
    """They are drawn afresh. A paper that someone has finished stays, as scores rest on it."""
    finished = "SELECT guild, day FROM attempts WHERE score IS NOT NULL"
    steps = (
        f"DELETE FROM challenges WHERE (guild, day) NOT IN ({finished})",
        f"DELETE FROM attempts WHERE (guild, day) NOT IN ({finished})",
    )
    await db.write(*(Statement(sql, {}) for sql in steps))


async def attempt(db: Database, player: int, day: int) -> Attempt | None:
    rows = await db.read(f"{_SELECT} WHERE {_THEIRS}", player=player, day=day)
    return _attempt(rows[0]) if rows else None


async def attempts(db: Database, player: int) -> list[Attempt]:
    rows = await db.report(f"{_SELECT} WHERE player = :player ORDER BY day", player=player)
    return [_attempt(row) for row in rows]


async def finished_days(db: Database, player: int, last: int) -> list[int]:
    sql = """
        SELECT day FROM attempts
        WHERE player = :player AND day <= :last AND score IS NOT NULL ORDER BY day
    """
    return [day for (day,) in await db.read(sql, player=player, last=last)]


async def is_spent(db: Database, player: Player, day: int) -> bool:
    """Whether they began this day's challenge, and then erased their data."""
    return bool(await db.read(_SPENT, guild=player.guild, mark=_mark(player), day=day))


async def begin(db: Database, player: Player, day: int, now: float) -> Attempt:
    """The player's attempt, which is new unless another request has just begun it."""
    params = {"player": player.id, "guild": player.guild, "day": day, "at": int(now)}
    insert = f"""
        INSERT INTO attempts (player, day, guild, at) SELECT id, :day, guild, :at FROM players
        WHERE id = :player AND user_id IS NOT NULL AND NOT EXISTS ({_SPENT})
        ON CONFLICT DO NOTHING
    """
    erased = Message("Your data was being erased just then. Try again.")
    [row] = await db.write(
        Statement(insert, params | {"mark": _mark(player)}),
        Statement(f"{_SELECT} WHERE {_THEIRS}", params, or_refuse=erased),
    )
    return _attempt(row)


def answering(attempt: Attempt, move: Move, now: float) -> Statement:
    """The next answer. It refuses its transaction if that question has been answered since."""
    return Statement(
        f"""
        UPDATE attempts SET answers = :after, at = :at
        WHERE {_THEIRS} AND answers = :before RETURNING day
        """,
        attempt.key
        | {
            "before": " ".join(attempt.answers),
            "after": " ".join([*attempt.answers, move]),
            "at": int(now),
        },
        or_refuse=Message("That question has been answered already."),
    )


def finishing(attempt: Attempt, score: int, reward: int, now: float) -> list[Statement]:
    """The day is the transfer's key, so the ledger too refuses a second reward."""
    params = attempt.key | {"score": score, "reward": reward, "key": attempt.day, "at": int(now)}
    paying = ledger.paying(Reason.CHALLENGE, "CAST(:reward AS BIGINT)", "WHERE id = :player")
    return [
        Statement(f"UPDATE attempts SET score = :score, reward = :reward WHERE {_THEIRS}", params),
        Statement(paying, params),
    ]


async def share(db: Database, attempt: Attempt) -> None:
    sql = f"UPDATE attempts SET shared = 1 WHERE {_THEIRS} AND shared = 0 RETURNING day"
    shared = Message("You have shared that result already.")
    await db.write(Statement(sql, attempt.key, or_refuse=shared))


async def unshare(db: Database, attempt: Attempt) -> None:
    await db.write(Statement(f"UPDATE attempts SET shared = 0 WHERE {_THEIRS}", attempt.key))


async def podium(db: Database, attempt: Attempt) -> Podium:
    """The best of a finished attempt's day. Equal scores share a place."""
    day = {"guild": attempt.guild, "day": attempt.day}
    rows = await db.read(
        f"""
        SELECT place, name, score, COUNT(*) OVER () FROM (
            SELECT RANK() OVER (ORDER BY score DESC) AS place, name, score, at, player {_FINISHERS}
        ) AS ranked WHERE place <= {PLACES} ORDER BY place, at, player LIMIT {MOST_NAMED}
        """,
        **day,
    )
    [(ahead, finishers)] = await db.read(
        f"SELECT COUNT(CASE WHEN score > :score THEN 1 END), COUNT(*) {_FINISHERS}",
        **day,
        score=attempt.score,
    )
    named = [Finisher(place, name, score) for place, name, score, _ in rows]
    return Podium(named, rows[0][-1] - len(named) if rows else 0, ahead + 1, finishers)


def _attempt(row: Row) -> Attempt:
    player, day, guild, at, answers, score, reward, shared = row
    moves = tuple(map(Move, answers.split()))
    return Attempt(player, day, guild, at, moves, score, reward, bool(shared))


def _mark(player: Player) -> str:
    return players.erasure_mark(player.guild, player.user_id or 0)
