"""A role for the leader of each board."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.casino import Casino
from bot.casino.acts import Act, Did
from bot.chat.members import RollCall
from bot.chat.prize_roles import PrizeRoles
from bot.chat.roles import check_prize_role
from bot.engine import Message
from bot.store import Conflict, Database, holdings, owners
from bot.store.boards import Board, Query, Standing
from bot.store.casinos import Casinos
from bot.store.owners import Deed
from bot.store.players import NOBODY
from bot.store.tallies import Span

SOURCE = "leader:"


class LeaderRoles:
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        casinos: Casinos,
        roll_call: RollCall,
        prizes: PrizeRoles,
    ) -> None:
        self._client, self._db, self._casinos = client, db, casinos
        self._roll_call, self._prizes = roll_call, prizes

    async def choose(
        self, interaction: discord.Interaction, deed: Deed, board: Board, role: discord.Role | None
    ) -> Message | None:
        """Set or clear a board's role, for an owner. Refuses and warns as `check_prize_role`."""
        casino = await self._casinos.get(deed.guild)
        warning = check_prize_role(interaction, casino, role) if role else None
        sponsor = await owners.actor_of(self._db, deed)

        def edit(old: Casino) -> Casino:
            roles, sponsors = dict(old.leader_roles), dict(old.leader_sponsors)
            if role:
                roles[board.value], sponsors[board.value] = role.id, sponsor
            else:
                roles.pop(board.value, None)
                sponsors.pop(board.value, None)
            return replace(old, leader_roles=roles, leader_sponsors=sponsors)

        did = Did.SET_LEADER_ROLE if role else Did.CLEAR_LEADER_ROLE
        await self._casinos.change(deed, edit, Act.of(did, board=board, role=role and role.id))
        return warning

    async def sweep(self) -> None:
        for guild in await holdings.with_leaders(self._db, SOURCE):
            server = self._client.get_guild(guild)
            if server and not server.unavailable:
                with suppress(Conflict):  # its boards are shut while a season ends
                    await self._follow(server)

    async def _follow(self, server: discord.Guild) -> None:
        casino = await self._casinos.get(server.id)
        held = await holdings.in_server(self._db, server.id)
        for board in Board:
            source, role = SOURCE + board, casino.leader_roles.get(board, 0)
            sponsor = casino.leader_sponsors.get(board, 0)
            current = [each for each in held if each.source == source and each.until is None]
            leaders = []
            if server.get_role(role):
                query = Query(server.id, casino.season, True, board, Span.ALL, 0)
                page = await self._roll_call.page(server, query, NOBODY)
                leaders = _leader(page.leaders, {each.user for each in current})
            due = [(role, user, sponsor) for user in leaders]
            if due != [(each.role, each.user, each.sponsor) for each in current]:
                await self._prizes.award(server.id, role, leaders, source, sponsor)


def _leader(standings: Sequence[Standing], holders: set[int]) -> list[int]:
    """A tie wins nobody the role, or a new season would give it to the whole server."""
    first = [each.user_id for each in standings if each.rank == 1 and each.score > 0]
    return first if len(first) == 1 else [user for user in first if user in holders]
