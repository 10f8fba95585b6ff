"""Finding out who has left a server. Without the members intent, Discord has to be asked."""

import asyncio
from collections.abc import Callable, Sequence

import discord

from bot.chat import failures
from bot.store import Database, boards, players
from bot.store.boards import Page, Query, Standing

TRUSTED_SECONDS = 300
ANSWER_SECONDS = 1
REMEMBERED = 100_000
AT_ONCE = 100
"""The most members that Discord takes in one question."""
PASSES = 8
"""Dropping those who have left brings others onto the board, who may have left too."""


class RollCall:
    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self._db, self._now = db, now
        self._asked_at: dict[int, float] = {}

    async def page(self, guild: discord.Guild | None, query: Query, asker: int) -> Page:
        """A page of a board, less those who have left. `guild` is None if the bot is not in it."""
        found = await boards.page(self._db, query, asker, self._now())
        if not guild or not query.is_current:  # leaving changes nothing in a finished season
            return found
        for _ in range(PASSES):
            if not await self.take(guild, found.leaders):
                return found
            found = await boards.page(self._db, query, asker, self._now())
        return found._replace(is_checked=not self._due(found.leaders))

    async def take(self, guild: discord.Guild, standings: Sequence[Standing]) -> bool:
        """Store who of these has left or changed their name. True if anyone has."""
        due, has_news = self._due(standings), False
        for start in range(0, len(due), AT_ONCE):
            asked = due[start : start + AT_ONCE]
            try:
                async with asyncio.timeout(ANSWER_SECONDS):
                    users = [standing.user_id for standing in asked]
                    members = await guild.query_members(user_ids=users, limit=AT_ONCE, cache=False)
            except (*failures.FAILURES, discord.ClientException):
                break  # better to list someone who has left than to show no board
            # An import can give a bot a wallet, but no place on a board.
            people = {each.id: each.display_name for each in members if not each.bot}
            has_news |= await self._store(asked, people)
        return has_news

    def _due(self, standings: Sequence[Standing]) -> list[Standing]:
        stale = self._now() - TRUSTED_SECONDS
        return [each for each in standings if self._asked_at.get(each.player, 0) < stale]

    async def _store(self, asked: Sequence[Standing], names: dict[int, str]) -> bool:
        gone = [each.player for each in asked if each.user_id not in names]
        here = [each for each in asked if each.user_id in names]
        renamed = [
            (each.player, names[each.user_id]) for each in here if names[each.user_id] != each.name
        ]
        if gone or renamed:
            await self._db.write(players.gone(gone), players.seen(renamed))
        if len(self._asked_at) > REMEMBERED:
            self._asked_at.clear()
        self._asked_at |= {each.player: self._now() for each in here}
        return bool(gone or renamed)
