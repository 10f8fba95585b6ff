"""Listing a series' next start among its server's events, where the bot may."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import discord

from bot.casino import Casino
from bot.casino.series import Series
from bot.chat import failures
from bot.chat.wording import aloud
from bot.store import Database
from bot.store import series as stored
from bot.views import series as view

LENGTH = timedelta(minutes=30)


async def list_start(
    db: Database, server: discord.Guild, casino: Casino, series: Series, start: int
) -> None:
    """There is one try, which is noted first, so that no crash lists a start twice."""
    if not await stored.note_listing(db, series, start, 0):
        return
    if not server.me.guild_permissions.create_events:
        return
    at = datetime.fromtimestamp(start, UTC)
    with suppress(*failures.FAILURES), aloud(casino):
        event = await server.create_scheduled_event(
            name=str(view.EVENT),
            description=str(view.ABOUT_EVENT),
            start_time=at,
            end_time=at + LENGTH,
            entity_type=discord.EntityType.external,
            privacy_level=discord.PrivacyLevel.guild_only,
            # A link, since a private channel's name is not for the whole server.
            location=f"https://discord.com/channels/{series.guild}/{series.channel}",
        )
        if not await stored.note_listing(db, series, start, event.id):
            await event.delete()


async def unlist(client: discord.Client, series: Series) -> None:
    if series.event and client.get_guild(series.guild):
        with suppress(*failures.FAILURES):
            await client.http.delete_scheduled_event(series.guild, series.event)
