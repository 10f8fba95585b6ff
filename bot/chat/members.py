"""Finding out who has left a server. Without the members intent, Discord has to be asked."""

import asyncio
from collections.abc import Callable, Sequence

import discord

from bot.chat import trouble
from bot.store import Database, players
from bot.store.boards import Standing

TRUSTED_SECONDS = 300
ANSWER_SECONDS = 1
REMEMBERED = 20_000


class RollCall:
    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self._db, self._now = db, now
        self._asked_at: dict[int, float] = {}

    async def take(self, guild: discord.Guild, standings: Sequence[Standing]) -> bool:
        """Store who of these has left or changed their name. True if anyone has."""
        now = self._now()
        due = [p for p in standings if now - self._asked_at.get(p.player, 0) > TRUSTED_SECONDS]
        if not due:
            return False
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                users = [standing.user_id for standing in due]
                members = await guild.query_members(user_ids=users, limit=100, cache=False)
        except (*trouble.FAILURES, discord.ClientException):
            return False  # better to list someone who has left than to show no board
        names = {member.id: member.display_name for member in members}
        gone = [p.player for p in due if p.user_id not in names]
        renamed = [
            (p.player, names[p.user_id]) for p in due if names.get(p.user_id, p.name) != p.name
        ]
        if gone or renamed:
            await self._db.write(players.gone(gone), players.seen(renamed))
        if len(self._asked_at) > REMEMBERED:
            self._asked_at.clear()
        self._asked_at |= {standing.player: now for standing in due if standing.user_id in names}
        return bool(gone or renamed)
