"""Asking for reminders, and stopping them. Neither makes a wallet."""

import discord
from discord import app_commands

from bot.chat.reminders import Reminding
from bot.chat.reply import Reply
from bot.chat.router import Handler, reply_to
from bot.client import Holecard
from bot.engine import Refusal
from bot.store import reminders
from bot.views import reminders as view
from cogs.base import Feature

SWEEP_SECONDS = 60


class Reminders(Feature):
    def routes(self) -> dict[str, Handler]:
        return {view.ROUTE: self.switched}

    @app_commands.command(description="Get a DM when your daily chips are waiting, or stop them.")
    async def reminders(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        theirs = await reminders.find(self.bot.db, interaction.user.id)
        await reply.send(view.switch(theirs, reply.scope.casino))

    async def switched(self, reply: Reply, choice: str) -> None:
        if choice != view.START:
            await self.bot.db.write(reminders.stopping(reply.interaction.user.id))
            await reply.update(view.stopped())
            return
        visit = await self.bot.look(reply.interaction)
        visit.check_may_play()
        if visit.scope.is_outsider:
            visit.scope.check_has_bot()
        if not visit.casino.daily_chips:
            raise Refusal(
                "This server has no daily {currency}, so there is nothing to remind you of."
            )
        theirs = await reminders.start(
            self.bot.db, visit.user, visit.guild, visit.scope.language, visit.now
        )
        await reply.update(view.switch(theirs, visit.guild))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Reminders(bot))
    bot.every(SWEEP_SECONDS, Reminding(bot, bot.db, bot.casinos, bot.served, bot.now).sweep)
