"""`/reminders`, and sending the reminders that people ask for. Neither makes a wallet."""

from asyncio import Lock, sleep

import discord
from discord import app_commands

from bot.casino import Casino, players
from bot.casino.outbox import Intent
from bot.chat import failures, sending
from bot.chat.feature import Feature, Handler, Job
from bot.chat.reply import Reply, reply_to
from bot.chat.scope import DMS
from bot.chat.wording import speaking
from bot.client import Holecard
from bot.db import Statement
from bot.engine import Refusal
from cogs.guide.hooks import InHelp, Section
from cogs.reminders import store, views
from cogs.wallet import rules

SWEEP_SECONDS = 60
MOST_IGNORED = 3
LATEST_SECONDS = 6 * 3600  # any later, and it would come close before the next
PAUSE_SECONDS = 1  # Discord is wary of bots that open many DMs at once
UNREACHABLE = (failures.UNKNOWN_USER, failures.DMS_CLOSED, failures.NO_SHARED_SERVER)


class Reminders(Feature, InHelp):
    """Queues each reminder at its time of day, and sends it if the chips are still waiting."""

    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._pacing = Lock()

    def jobs(self) -> list[Job]:
        return [Job(SWEEP_SECONDS, self.sweep, needs_servers=True)]

    def outbox_kinds(self) -> dict[str, sending.Handler]:
        return {store.KIND: self._send}

    def help_commands(self, casino: Casino, *, in_server: bool) -> dict[Section, list[str]]:
        return {"records": ["/reminders"]} if casino.daily_chips else {}

    def routes(self) -> dict[str, Handler]:
        return {views.ROUTE: self.switched}

    @app_commands.command(description="Get a DM when your daily chips are waiting, or stop them.")
    async def reminders(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        theirs = await store.find(self.bot.db, interaction.user.id)
        await reply.send(views.switch(theirs, reply.scope.casino))

    async def switched(self, reply: Reply, choice: str) -> None:
        if choice != views.START:
            await self.bot.db.write(store.stopping(reply.interaction.user.id))
            await reply.update(views.stopped())
            return
        visit = await self.bot.look(reply.interaction)
        visit.check_may_play()
        if visit.scope.is_outsider:
            visit.scope.check_has_bot()
        if not visit.casino.daily_chips:
            raise Refusal("This server has no daily {currency}.")
        language, zone = visit.scope.language, visit.casino.timezone
        theirs = await store.start(self.bot.db, visit.user, visit.guild, language, visit.now, zone)
        await reply.update(views.switch(theirs, visit.guild))

    async def sweep(self, now: float) -> None:
        while due := await store.next_due(self.bot.db, self.bot.served, self.bot.now()):
            zone = (await self.bot.casinos.get(due.guild)).timezone
            intent = await store.queue(self.bot.db, due, zone, self.bot.now())
            if not await self.bot.outbox.flush(intent.guild, intent.destination):
                return  # Discord is in trouble, so the rest wait for the next sweep

    async def _send(self, intent: Intent) -> list[Statement]:
        user, guild, now = intent.key, intent.guild, self.bot.now()
        reminder = await store.find(self.bot.db, user)
        was_due = int(intent.detail)
        if not reminder or reminder.asked_at > was_due or now > was_due + LATEST_SECONDS:
            return []
        casino, server = await self.bot.casinos.get(guild), self.bot.get_guild(guild)
        player = await players.look(self.bot.db, guild, user, name="", start=0)
        ignored = 0 if player.daily_day >= reminder.sent_day else reminder.ignored
        is_gone = not player.present or (guild != DMS and server is None)
        if is_gone or ignored >= MOST_IGNORED:
            return [store.stopping(user)]
        if now < player.break_until or not rules.is_waiting(casino, player, now):
            return []
        if server and server.unavailable:
            raise sending.NotYet("the server is out of reach")
        async with self._pacing:
            await sleep(PAUSE_SECONDS)
        try:
            channel = await self.bot.create_dm(discord.Object(user))
            with speaking(reminder.language, casino):
                is_last = ignored + 1 == MOST_IGNORED
                screen = views.reminder(server.name if server else None, is_last=is_last)
                await self.bot.poster.post(intent, channel.id, screen)
        except discord.HTTPException as error:
            if error.code not in UNREACHABLE:
                raise
            return [store.stopping(user)]
        return [store.sent(reminder, casino.day(now).number, ignored + 1)]


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Reminders(bot))
