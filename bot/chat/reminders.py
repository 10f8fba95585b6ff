"""Sending the reminders that people have asked for."""

import logging
from asyncio import sleep, wait_for
from collections.abc import Callable

import discord

from bot.casino import dailies
from bot.casino.days import DAY
from bot.chat import failures
from bot.chat.scope import DMS
from bot.chat.wording import speaking
from bot.runtime.shards import Shards
from bot.store import Database, players, reminders
from bot.store.casinos import Casinos
from bot.store.reminders import Reminder
from bot.views import reminders as view
from bot.views.screen import Screen

log = logging.getLogger(__name__)

MOST_IGNORED = 3
PAUSE_SECONDS = 1
"""A reminder is two requests, and Discord is wary of bots that open many DMs at once."""
UNREACHABLE = (failures.UNKNOWN_USER, failures.DMS_CLOSED, failures.NO_SHARED_SERVER)


class Reminding:
    """A reminder is written down before it is sent, so a crash may lose one but repeats none."""

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        casinos: Casinos,
        shards: Shards,
        now: Callable[[], float],
    ) -> None:
        self._client, self._db, self._casinos = client, db, casinos
        self._shards, self._now = shards, now

    async def sweep(self) -> None:
        while due := await reminders.next_due(self._db, self._shards, self._now()):
            if not (screen := await self._take_turn(due, self._now())):
                continue
            try:
                await wait_for(self._send(due.user_id, screen), failures.REQUEST_SECONDS)
            except failures.FAILURES as error:
                if failures.code(error) not in UNREACHABLE:
                    log.warning("A reminder failed: %s", failures.describe(error))
                    return  # the rest wait for the next sweep
                await self._db.write(reminders.stopping(due.user_id))
            await sleep(PAUSE_SECONDS)

    async def _take_turn(self, due: Reminder, now: float) -> Screen | None:
        """Put a reminder off for a day, or end it. Returns what to send, if anything."""
        casino, server = await self._casinos.get(due.guild), self._client.get_guild(due.guild)
        player = await players.look(self._db, due.guild, due.user_id, name="", start=0)
        ignored = 0 if player.daily_day >= due.sent_day else due.ignored
        is_gone = not player.present or (due.guild != DMS and server is None)
        if is_gone or ignored >= MOST_IGNORED:
            await self._db.write(reminders.stopping(due.user_id))
            return None
        tomorrow = due._replace(due=int(now) + DAY)
        is_out_of_reach = now < player.break_until or (server and server.unavailable)
        if is_out_of_reach or not dailies.is_waiting(casino, player, now):
            await reminders.move_on(self._db, due, tomorrow)
            return None
        sent = tomorrow._replace(sent_day=casino.day(now).number, ignored=ignored + 1)
        if not await reminders.move_on(self._db, due, sent):
            return None
        with speaking(due.language, casino):
            screen = view.reminder(
                server.name if server else None, is_last=sent.ignored == MOST_IGNORED
            )
            return screen._replace(text=str(screen.text))  # or it would be reworded as it is sent

    async def _send(self, user: int, screen: Screen) -> None:
        channel = await self._client.create_dm(discord.Object(user))
        await channel.send(**screen.to_send())
