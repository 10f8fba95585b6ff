"""Who has asked to be reminded of their daily chips, and when each is next looked at."""

from typing import NamedTuple

from bot.casino.days import DAY
from bot.runtime.shards import Shards
from bot.store.database import Database
from bot.store.driver import Statement


class Reminder(NamedTuple):
    user_id: int
    guild: int
    due: int
    sent_day: int
    """The casino's day on which the last one was sent, or 0."""
    ignored: int
    """How many in a row had been sent, as of that one, with no claim between them."""
    language: str


_SELECT = f"SELECT {', '.join(Reminder._fields)} FROM reminders"


async def find(db: Database, user: int) -> Reminder | None:
    rows = await db.read(f"{_SELECT} WHERE user_id = :user", user=user)
    return Reminder(*rows[0]) if rows else None


async def start(db: Database, user: int, guild: int, language: str, now: float) -> Reminder:
    """The first is a whole day away, so no switching off, on or between servers brings two."""
    reminder = Reminder(user, guild, int(now) + DAY, 0, 0, language)
    sql = """
        INSERT INTO reminders VALUES (:user_id, :guild, :due, :sent_day, :ignored, :language)
        ON CONFLICT (user_id) DO UPDATE SET
            guild = :guild, due = :due, sent_day = 0, ignored = 0, language = :language
    """
    await db.write(Statement(sql, reminder._asdict()))
    return reminder


def stopping(user: int) -> Statement:
    return Statement("DELETE FROM reminders WHERE user_id = :user", {"user": user})


async def next_due(db: Database, shards: Shards, now: float) -> Reminder | None:
    sql = f"""
        {_SELECT} WHERE due <= :now
            AND (guild >> 22) % {shards.total} IN ({", ".join(map(str, shards.ids))})
        ORDER BY due LIMIT 1
    """
    rows = await db.read(sql, now=int(now))
    return Reminder(*rows[0]) if rows else None


async def move_on(db: Database, old: Reminder, new: Reminder) -> bool:
    """False if it has been stopped, restarted or moved on since it was read."""
    sql = """
        UPDATE reminders SET due = :due, sent_day = :sent_day, ignored = :ignored
        WHERE user_id = :user_id AND due = :was_due RETURNING 1
    """
    return bool(await db.write(Statement(sql, new._asdict() | {"was_due": old.due})))
