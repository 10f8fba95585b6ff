"""A host's own cog, written as release 3189829's "Adding a command" says. Never modernise it."""

import discord
from bot.chat.desk import Handler, reply_to
from discord import app_commands

from bot.chat.reply import Reply
from bot.client import Holecard
from bot.engine import Refusal, figure
from bot.views import words
from bot.views.screen import Screen, button, route
from cogs.base import PUBLIC, Feature


class Toasts(Feature):
    def routes(self) -> dict[str, Handler]:
        return {"toast": self.cheered}

    @app_commands.command(description="Raise a glass.", extras=PUBLIC)
    async def toast(self, interaction: discord.Interaction, to: str) -> None:
        visit = await self.bot.visit(interaction)
        if to == "nobody":
            raise Refusal("A toast needs {someone}. Name them.")
        text = f"To {words.plain(to)}, with {figure(visit.player.balance)} {visit.casino.chip_name}"
        cheers = button("Cheers", route("toast", visit.user, 3))
        await visit.reply.send(Screen(text=text, rows=[[cheers]]), public=True)

    @app_commands.command(description="Take a quiet sip.")
    async def sip(self, interaction: discord.Interaction) -> None:
        await reply_to(interaction).say("Ah.")

    async def cheered(self, reply: Reply, host: str, times: str) -> None:
        visit = await self.bot.visit(reply.interaction)
        await reply.update(Screen(text=f"{visit.player.name} gives {host} {times} cheers"))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Toasts(bot))
