"""Opening the lobbies of tournaments that repeat."""

import logging
import secrets
from contextlib import suppress
from datetime import UTC, datetime

import discord

from bot.casino import Casino
from bot.casino.contests import Terms
from bot.casino.series import Series
from bot.chat import events, failures, hosting, roles
from bot.chat.channels import Channels
from bot.chat.staff import Rank, rank_in_server
from bot.chat.visit import is_open_to_play
from bot.chat.wording import aloud
from bot.engine import Message, Refusal
from bot.runtime.shards import Shards
from bot.store import Unavailable, players, results, staff
from bot.store import series as stored
from bot.store.owners import Deed
from bot.store.players import Player
from bot.tables import Draft, Pit, lobby
from bot.views import series as view

log = logging.getLogger(__name__)


class Repeats:
    def __init__(
        self, client: discord.Client, shards: Shards, pit: Pit, channels: Channels
    ) -> None:
        self._client, self._shards, self._pit, self._channels = client, shards, pit, channels
        self._db = pit.db

    async def run(self, now: float) -> None:
        if not self._client.is_ready():  # until then, every server seems to have gone
            return
        for series in await stored.due(self._db, now):
            if not self._shards.serve(series.guild):
                continue
            try:
                await self._follow(series, now)
            except Unavailable:
                raise
            except Refusal as refusal:
                log.warning("A repeat is put off (server=%d): %s", series.guild, refusal)
            except failures.FAILURES as error:
                why = failures.describe(error)
                log.warning("A repeat is put off (server=%d): %s", series.guild, why)
            except Exception:
                log.exception("A repeat failed (server=%d)", series.guild)

    async def end(self, series: Series) -> None:
        await stored.end(self._db, series)
        await events.unlist(self._client, series)

    async def _follow(self, series: Series, now: float) -> None:
        server = self._client.get_guild(series.guild)
        if server and server.unavailable:
            return
        if not server or await hosting.is_gone(server, series.channel):
            await self.end(series)
        elif series.next_at - series.wait <= now:
            await self._take_turn(server, series, now)
        else:
            casino = await self._pit.casinos.get(server.id)
            await events.list_start(self._db, server, casino, series, series.next_at)

    async def _take_turn(self, server: discord.Guild, series: Series, now: float) -> None:
        casino = await self._pit.casinos.get(server.id)
        start = series.due_start(now, casino.timezone)
        next_at = series.start_after(start, casino.timezone)
        channel = server.get_channel_or_thread(series.channel)  # None for an archived thread
        is_closed = channel and not is_open_to_play(casino, channel)
        is_busy = await results.open_tournament(self._db, server.id, series.channel)
        if not (is_busy or is_closed or self._channels.missing_in(series.channel)):
            await self._open(server, casino, series, series.terms(start, now), next_at)
        elif now >= start:  # until then, the channel may yet come free
            await self._db.write(stored.moving_on(series, next_at, series.contest))
            if is_busy:
                await self._say(casino, series, view.BUSY)

    async def _open(
        self, server: discord.Guild, casino: Casino, series: Series, terms: Terms, next_at: int
    ) -> None:
        now = self._pit.now()
        host = (await players.read(self._db, [series.host]))[series.host]
        member = await _member(server, host)
        rank = rank_in_server(member, casino) if member else Rank.MEMBER
        if not member or rank is Rank.MEMBER:
            await self.end(series)
            await self._say(casino, series, view.HOST_GONE)
            return
        notes = []
        if rank is Rank.STAFF and terms.prize > await staff.left(self._db, casino, host, now):
            terms = terms._replace(prize=0)
            notes.append(view.OVER_CAP)
        if terms.role and not _may_give(member, casino, terms.role):
            terms = terms._replace(role=0)
            notes.append(view.NO_ROLE)
        id = discord.utils.time_snowflake(datetime.fromtimestamp(now, UTC)) + secrets.randbits(22)
        deed = Deed(server.id, host.id, id, int(now))

        def open_lobby(draft: Draft) -> None:
            draft.besides.append(stored.moving_on(series, next_at, id))
            lobby.open_lobby(draft, series.channel, hosting.barring(terms, rank))
            draft.besides += hosting.accounts(casino, host, rank, deed, series.channel, terms)

        session = self._pit.contest(server.id, id, series.channel)
        await session.change(open_lobby, channel=series.channel, parent=series.parent)
        self._pit.watcher.changed(session)
        for note in notes:
            await self._say(casino, series, note)

    async def _say(self, casino: Casino, series: Series, text: Message) -> None:
        with suppress(*failures.FAILURES), aloud(casino):
            await self._channels.get(series.channel).send(str(text))


async def _member(server: discord.Guild, player: Player) -> discord.Member | None:
    with suppress(discord.NotFound):
        return await server.fetch_member(player.user_id) if player.user_id else None
    return None


def _may_give(member: discord.Member, casino: Casino, role: int) -> bool:
    try:
        roles.check(member.guild, casino, role, member)
    except Refusal:
        return False
    return True
