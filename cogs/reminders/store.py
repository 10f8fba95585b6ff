"""Who has asked to be reminded of their daily chips, and when each is next looked at."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.casino import days, outbox
from bot.casino.outbox import Intent
from bot.db import Database, Statement
from bot.personal import Field, Per, Stored, as_stored, discord_id, optional
from bot.runtime.shards import Shards

KIND = "reminder"
"""A kind of intent, whose key is the user and whose detail is when it fell due."""

TABLES = (
    Stored(
        "reminders",
        "reminders",
        {
            "server_id": discord_id("guild"),
            "next_at": Field("due"),
            "last_sent_day": optional("sent_day"),
            **as_stored("ignored", "language", "asked_at"),
        },
        per=Per.PERSON,
        whose="user_id = :user",
        is_one_row=True,
    ),
)


class Reminder(NamedTuple):
    user_id: int
    guild: int
    due: int
    sent_day: int
    """The casino's day on which the last one was sent, or 0."""
    ignored: int
    """How many in a row had been sent, as of that one, with no claim between them."""
    language: str
    asked_at: int
    """Each is due at this time of day, by the server's clock."""

    def on(self, day: int, zone: str) -> int:
        """Work out when it is due on a day."""
        time = datetime.fromtimestamp(self.asked_at, ZoneInfo(zone)).timetz()
        return int(datetime.combine(days.date_of(day), time).timestamp())


_SELECT = f"SELECT {', '.join(Reminder._fields)} FROM reminders"


async def find(db: Database, user: int) -> Reminder | None:
    rows = await db.read(f"{_SELECT} WHERE user_id = :user", user=user)
    return Reminder(*rows[0]) if rows else None


async def start(
    db: Database, user: int, guild: int, language: str, now: float, zone: str = "UTC"
) -> Reminder:
    """Turn reminders on. The first is a day away, so no switching off and on brings two."""
    reminder = Reminder(user, guild, 0, 0, 0, language, int(now))
    reminder = reminder._replace(due=reminder.on(days.today(now, zone) + 1, zone))
    sql = f"""
        INSERT INTO reminders VALUES (:{", :".join(Reminder._fields)})
        ON CONFLICT (user_id) DO UPDATE SET guild = :guild, due = :due, sent_day = 0, ignored = 0,
            language = :language, asked_at = :asked_at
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


async def queue(db: Database, reminder: Reminder, zone: str, now: float) -> Intent:
    """Queue the latest that has fallen due, and move on to the next day's."""
    today = days.today(now, zone)
    times = [reminder.on(day, zone) for day in range(today - 1, today + 3)]
    last = max([reminder.due, *(time for time in times if time <= now)])
    following = min(time for time in times if time > max(now, last + days.DAY // 2))
    user = reminder.user_id
    intent = Intent(reminder.guild, KIND, user, str(last), f"{KIND} {user}", user)
    this = "user_id = :user_id AND due = :due"  # it may have been stopped or restarted since
    steps = (
        outbox.adding_each(f"""
            SELECT guild, '{KIND}', user_id, CAST(:detail AS TEXT),
                CAST(:destination AS TEXT), user_id
            FROM reminders WHERE {this}
        """),
        f"UPDATE reminders SET due = :following WHERE {this}",
    )
    params = intent._asdict() | reminder._asdict() | {"following": following}
    await db.write(*(Statement(sql, params) for sql in steps))
    return intent


def sent(reminder: Reminder, day: int, ignored: int) -> Statement:
    sql = """
        UPDATE reminders SET sent_day = :sent_day, ignored = :ignored
        WHERE user_id = :user_id AND asked_at = :asked_at
    """
    return Statement(sql, reminder._replace(sent_day=day, ignored=ignored)._asdict())
