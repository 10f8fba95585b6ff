"""Who leads each board, once those who have left the server are taken off, and their roles."""

from contextlib import suppress
from dataclasses import dataclass, replace

import discord

from bot.casino import Casino, log
from bot.casino.log import Action, ActionCode, Actor
from bot.casino.players import NOBODY
from bot.casino.tallies import Span
from bot.chat import failures
from bot.chat.roles import awards
from bot.chat.roles.guards import check_prize_role
from bot.client import Holecard
from bot.db import Conflict
from bot.engine import Message
from cogs.leaderboard import store
from cogs.leaderboard.hooks import every_board
from cogs.leaderboard.store import Page, Query

SOURCE = "leader:"
PASSES = 8
"""Dropping those who have left brings others onto the board, who may have left too."""


async def checked_page(bot: Holecard, query: Query, asker: int) -> Page:
    """Read a page of a board, less those who have left the server."""
    found = await store.page(bot.db, query, asker, bot.now())
    server = bot.get_guild(query.guild)
    if not server or not query.is_current:  # leaving changes nothing in a finished season
        return found
    for _ in range(PASSES):
        if not await bot.members.check(server, found.leaders):
            return found
        found = await store.page(bot.db, query, asker, bot.now())
    return found._replace(is_checked=not bot.members.unchecked(found.leaders))


@dataclass
class LeaderRoles:
    """Gives the leader of each board the role that the owner chose for it."""

    bot: Holecard

    async def choose(
        self, interaction: discord.Interaction, actor: Actor, board: str, role: discord.Role | None
    ) -> Message | None:
        """Set or clear a board's role, for an owner. Refuses and warns as `check_prize_role`."""
        casino = await self.bot.casinos.get(actor.guild)
        warning = check_prize_role(interaction, casino, role) if role else None
        sponsor = await log.player_of(self.bot.db, actor)

        def edit(old: Casino) -> Casino:
            roles, sponsors = dict(old.leader_roles), dict(old.leader_sponsors)
            if role:
                roles[board], sponsors[board] = role.id, sponsor
            else:
                roles.pop(board, None)
                sponsors.pop(board, None)
            return replace(old, leader_roles=roles, leader_sponsors=sponsors)

        code = ActionCode.SET_LEADER_ROLE if role else ActionCode.CLEAR_LEADER_ROLE
        action = Action.of(code, board=board, role=role and role.id)
        await self.bot.casinos.change(actor, edit, action)
        return warning

    async def sweep(self, now: float) -> None:
        for guild in await store.with_leaders(self.bot.db, SOURCE):
            server = self.bot.get_guild(guild)
            if server and not server.unavailable:
                # Its boards are shut while a season ends. Either way, the next sweep tries again.
                with suppress(Conflict, *failures.FAILURES):
                    await self._follow(server)

    async def _follow(self, server: discord.Guild) -> None:
        casino = await self.bot.casinos.get(server.id)
        held = await awards.of_sources(self.bot.db, server.id, SOURCE)
        for board in every_board():
            source, role = SOURCE + board, casino.leader_roles.get(board, 0)
            sponsor = casino.leader_sponsors.get(board, 0)
            current = [each for each in held if each.source == source and each.until is None]
            leaders = []
            if server.get_role(role):
                query = Query(server.id, casino.season, True, board, Span.ALL, 0)
                leaders = await self._first_place(server, query)
            if len(leaders) > 1:  # a tie wins nothing, or a new season would crown everyone
                holders = {each.user for each in current}
                leaders = [user for user in leaders if user in holders]
            due = [(role, user, sponsor) for user in leaders]
            if due != [(each.role, each.user, each.sponsor) for each in current]:
                await self.bot.prize_roles.award(server.id, role, leaders, source, sponsor)

    async def _first_place(self, server: discord.Guild, query: Query) -> list[int]:
        """Find the users who lead a board with a score above zero."""
        for _ in range(PASSES):
            page = await store.page(self.bot.db, query, NOBODY, self.bot.now())
            first = [each for each in page.leaders if each.rank == 1 and each.score > 0]
            if not await self.bot.members.check_by_http(server, first[:2]):  # two tell a tie
                return [each.user_id for each in first]
        return []
