"""Opens the lobbies of tournaments that repeat, and ends those that lose their channel."""

import logging
import secrets
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import discord

from bot.casino import Casino, players, staff
from bot.casino.log import Actor
from bot.casino.outbox import Intent
from bot.chat import failures, members
from bot.chat.feature import Feature, Job
from bot.chat.roles import guards as roles
from bot.chat.screen import Screen
from bot.chat.sending import Handler, NotYet
from bot.chat.visit import Rank, is_open_to_play, rank_in_server
from bot.db import Statement, Unavailable
from bot.engine import Refusal
from bot.tables import Draft, Outdated, Stage
from cogs.tournament import hosting, lobby, queries
from cogs.tournament import series as stored
from cogs.tournament.queries import Summary
from cogs.tournament.rules import State, Terms
from cogs.tournament.series import Series
from cogs.tournament.state import contest_of
from cogs.tournament.views import hosting as view
from cogs.wallet.contests import Why
from cogs.wallet.deletions import is_gone

log = logging.getLogger(__name__)

CHECK_SECONDS = 60
EVENT_LENGTH = timedelta(minutes=30)


class Repeats(Feature):
    """Opens each series' lobby when it is due, and lists its next start as a server event."""

    def jobs(self) -> list[Job]:
        return [Job(CHECK_SECONDS, self._follow_due, needs_servers=True)]

    def outbox_kinds(self) -> dict[str, Handler]:
        return {
            stored.NOTICE: self._post_notice,
            stored.LIST: self._list_event,
            stored.UNLIST: self._unlist_event,
        }

    async def _follow_due(self, now: float) -> None:
        for series in await stored.due(self.bot.db, now):
            if not self.bot.served.serve(series.guild):
                continue
            try:
                await self._follow(series, now)
                self.bot.outbox.wake()
            except Unavailable:
                raise
            except (Refusal, *failures.FAILURES) as error:
                why = error if isinstance(error, Refusal) else failures.describe(error)
                log.warning("A repeat is put off (server=%d): %s", series.guild, why)
            except Exception:
                log.exception("A repeat failed (server=%d)", series.guild)

    async def _follow(self, series: Series, now: float) -> None:
        server = self.bot.get_guild(series.guild)
        if server and server.unavailable:
            return
        if not server or await is_gone(server, series.channel):
            await self.bot.db.write(*stored.ending(series))
        elif series.opens_at <= now:
            await self._open_or_skip(server, series, now)
        else:
            await self.bot.db.write(*stored.queuing_event(series, series.next_at))

    async def _open_or_skip(self, server: discord.Guild, series: Series, now: float) -> None:
        casino = await self.bot.casinos.get(server.id)
        start = series.due_start(now, casino.timezone)
        next_at = series.start_after(start, casino.timezone)
        skipping = stored.moving_on(series, next_at, series.contest)
        channel = server.get_channel_or_thread(series.channel)  # None for an archived thread
        is_closed = channel and not is_open_to_play(casino, channel)
        if is_closed or self.bot.channels.missing_in(series.channel):
            if now >= start:  # until then, it may yet be put right
                await self.bot.db.write(skipping)
            return
        other = await self._make_way(series)
        if not other:
            await self._open(server, casino, series, series.terms(start, now), next_at)
        elif other.state == State.LOBBY and now >= start:  # one under way is waited for
            await self.bot.db.write(skipping, stored.telling(series, "busy"))

    async def _make_way(self, series: Series) -> Summary | None:
        """Call off a member's lobby in a series' channel. Returns any tournament still open."""

        def call_off(draft: Draft) -> None:
            if draft.table.stage is not Stage.LOBBY or not contest_of(draft.table).terms.capped:
                raise Outdated
            lobby.refund_all(draft, Why.REPLACED)

        other = await queries.open_tournament(self.bot.db, series.guild, series.channel)
        if not other:
            return None
        session = self.bot.pit.game(series.guild, other.id, series.channel)
        try:
            await session.change(call_off)
        except Outdated:
            return await queries.open_tournament(self.bot.db, series.guild, series.channel)
        self.bot.messages.changed(session)
        return None

    async def _open(
        self, server: discord.Guild, casino: Casino, series: Series, terms: Terms, next_at: int
    ) -> None:
        now = self.bot.now()
        host = (await players.read(self.bot.db, [series.host]))[series.host]
        member = await members.find_member(server, host.user_id) if host.user_id else None
        rank = rank_in_server(member, casino) if member else Rank.MEMBER
        if not member or rank is Rank.MEMBER or (rank is Rank.STAFF and host.is_barred(now)):
            await self.bot.db.write(*stored.ending(series), stored.telling(series, "host-gone"))
            return
        notices = []
        if rank is Rank.STAFF and terms.prize > await staff.left(self.bot.db, casino, host, now):
            terms = terms._replace(prize=0)
            notices.append(stored.telling(series, "over-cap"))
        if terms.role and not roles.can_give(member.guild, casino, terms.role, member):
            terms = terms._replace(role=0)
            notices.append(stored.telling(series, "no-role"))
        id = discord.utils.time_snowflake(datetime.fromtimestamp(now, UTC)) + secrets.randbits(22)
        actor = Actor(server.id, host.id, id, int(now))

        def open_lobby(draft: Draft) -> None:
            draft.besides.append(stored.moving_on(series, next_at, id))
            hosting.open_lobby(draft, series.channel, terms, host, rank, actor)
            draft.besides += notices

        session = self.bot.pit.game(server.id, id, series.channel)
        await session.change(open_lobby, channel=series.channel, parent=series.parent)
        self.bot.messages.changed(session)

    async def _post_notice(self, intent: Intent) -> None:
        name, _ = intent.detail.split()
        await self.bot.poster.post(intent, intent.key, Screen(text=view.NOTICES[name]))

    async def _list_event(self, intent: Intent) -> list[Statement]:
        db, start = self.bot.db, int(intent.detail)
        series = await stored.in_channel(db, intent.guild, intent.key)
        if not series or start <= self.bot.now() or start != series.listed_at:
            return []
        server = self.bot.get_guild(intent.guild)
        if not server or server.unavailable or not server.me.guild_permissions.create_events:
            raise NotYet("the bot may not create events")
        event = await _find_or_create(server, series, datetime.fromtimestamp(start, UTC))
        if await db.write(stored.listing(series, start, event.id)):
            return []
        return stored.unlisting(series._replace(event=event.id))  # it has ended meanwhile

    async def _unlist_event(self, intent: Intent) -> None:
        if self.bot.get_guild(intent.guild):
            await self.bot.http.delete_scheduled_event(intent.guild, intent.key)


class LostSeries(Feature):
    """Ends series when their channel is deleted or the bot is removed."""

    @Feature.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._end_in(channel.guild.id, channel.id)

    @Feature.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._end_in(event.guild_id, event.thread_id)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """End its series. Its contests are closed with its other tables."""
        for each in await stored.in_server(self.bot.db, guild.id):
            await self.bot.db.write(*stored.ending(each))

    async def _end_in(self, guild: int, channel: int) -> None:
        with suppress(Unavailable):  # a series finds out when it is next due
            for each in await stored.in_server(self.bot.db, guild):
                if channel in (each.channel, each.parent):
                    await self.bot.db.write(*stored.ending(each))
        self.bot.outbox.wake()


async def _find_or_create(
    server: discord.Guild, series: Series, at: datetime
) -> discord.ScheduledEvent:
    """Create an event, unless an earlier try has. An event has no nonce."""
    # A link, since a private channel's name is not for the whole server.
    link = f"https://discord.com/channels/{series.guild}/{series.channel}"
    for event in await server.fetch_scheduled_events(with_counts=False):
        if (event.creator_id, event.location, event.start_time) == (server.me.id, link, at):
            return event
    return await server.create_scheduled_event(
        name=str(view.EVENT),
        description=str(view.ABOUT_EVENT),
        start_time=at,
        end_time=at + EVENT_LENGTH,
        entity_type=discord.EntityType.external,
        privacy_level=discord.PrivacyLevel.guild_only,
        location=link,
    )
