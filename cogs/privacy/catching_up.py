"""Giving a backup the breaks and erasures that have been made since."""

from typing import NamedTuple

import cogs
from bot.casino.casinos import Casinos
from bot.casino.players import erasure_mark, everywhere
from bot.db import Database, Statement
from bot.db.backups.register import Entry
from bot.personal import Per
from cogs.privacy import declared, safeguards, servers
from cogs.privacy import store as privacy
from cogs.privacy.safeguards import EVERYWHERE, person_mark, server_mark

_KEEP_OUT = """
    INSERT INTO erasures (guild, mark, daily_day, topped_up_at, erased_day)
    VALUES (:guild, :mark, 0, 0, 0) ON CONFLICT (guild, mark) DO NOTHING
"""
"""Marks those who came and went after the backup, so no gift or import brings them back."""
_USE_UP_ACCOUNTS = f"""
    INSERT INTO players (id, guild, name, present, listed, has_wallet)
    SELECT {{last:d}}, {servers.NOWHERE}, '', 0, 0, 0
    WHERE {{last:d}} > (SELECT COALESCE(MAX(id), 0) FROM players)
"""
"""Whoever comes back must get an account number that is later than their erasure."""


class Missed(NamedTuple):
    """What the register has and the database lacks."""

    breaks: dict[int, int]
    """When each user's ends."""
    erasures: dict[tuple[int, str], int]
    """The last account, by server and mark."""

    def covers(self, account: int, guild: int, mark: str) -> bool:
        """Whether the account was made before an erasure with this mark."""
        return account <= self.erasures.get((guild, mark), 0)


class Affected(NamedTuple):
    """Those in the database whom the missed breaks and erasures are about."""

    accounts: set[int]
    erased_users: set[int]
    erased_servers: set[int]


async def missed(db: Database, entry: Entry, now: float) -> Missed:
    breaks = {row[0]: row[1] for row in await db.report(safeguards.BREAKS)}
    logged = {(guild, mark): last for guild, mark, last in await db.report(safeguards.ERASURE_LOG)}
    kept = {(guild, mark): last for guild, mark, last in entry.erasures}

    def is_missed(guild: int, mark: str, last: int) -> bool:
        went_with_server = last <= kept.get((EVERYWHERE, server_mark(guild)), -1)
        return last > logged.get((guild, mark), -1) and not went_with_server

    return Missed(
        {user: until for user, until in entry.breaks if until > max(now, breaks.get(user, 0))},
        {key: last for key, last in kept.items() if is_missed(*key, last)},
    )


async def affected(db: Database, missed: Missed) -> Affected:
    if not any(missed):
        return Affected(set(), set(), set())
    named = await db.report("SELECT id, guild, user_id FROM players WHERE user_id IS NOT NULL")
    users = {
        user
        for account, guild, user in named
        if missed.covers(account, guild, erasure_mark(guild, user))
        or missed.covers(account, EVERYWHERE, person_mark(user))
    }
    for each in await declared.tables(db):  # features keep rows for users who have no account
        if each.per is Per.PERSON and each.erase is None:
            rows = await db.report(f"SELECT user_id FROM {each.table}")
            users |= {id for (id,) in rows if (EVERYWHERE, person_mark(id)) in missed.erasures}
    oldest = await db.report("SELECT guild, MIN(id) FROM players GROUP BY guild")
    guilds = {guild for guild, id in oldest if missed.covers(id, EVERYWHERE, server_mark(guild))}
    accounts = {id for id, _, user in named if user in users or user in missed.breaks}
    return Affected(accounts, users, guilds)


async def catch_up(db: Database, missed: Missed, affected: Affected, now: float) -> None:
    """Apply the missed breaks and erasures. Nobody who is affected may have chips in play."""
    for user, until in missed.breaks.items():
        await privacy.take_break(db, user, until)
    if not missed.erasures:
        return
    key, casinos = int(now * 10**6), Casinos(db)
    for store in cogs.modules("store"):
        if hasattr(store, "follow"):
            store.follow(casinos)
    for user in affected.erased_users:
        for player in await everywhere(db, user):
            await casinos.resume_season(player.guild)  # no chips move while one is ending
        await privacy.erase(db, user, key, now)
    for guild in affected.erased_servers:
        await servers.erase(db, guild, key, now)
    marks = [key for key in missed.erasures if key[0] != EVERYWHERE]
    await db.write(
        Statement(_KEEP_OUT, [{"guild": guild, "mark": mark} for guild, mark in marks]),
        Statement(_USE_UP_ACCOUNTS.format(last=max(missed.erasures.values())), {}),
        safeguards.putting_in_log((*key, last) for key, last in missed.erasures.items()),
    )
    await db.driver.renumber()


async def redo_features(db: Database) -> None:
    """Run the SQL that each table declares for after a restore."""
    for each in declared.by_code():
        if each.after_restore:
            await db.write(*(Statement(sql, {}) for sql in each.after_restore))
