"""Owners keeping order: where and who may play, in which language, closing a table, and the log."""

import discord
from discord import app_commands

from bot.runtime import languages
from bot.views.panel import answers
from cogs import duties
from cogs.admin import setters
from cogs.admin.channels import AnyChannel, Channel, TableChannel
from cogs.admin.owner import OwnersOnly

_LANGUAGES = [
    app_commands.Choice(name=name, value=code) for code, name in languages.own_names().items()
]


class House(OwnersOnly):
    @app_commands.command(description="Keep play to some channels. With none listed, all are open.")
    @app_commands.describe(
        add="A channel or category to list", remove="One to take off", clear="Empty the list"
    )
    async def channels(
        self,
        interaction: discord.Interaction,
        add: AnyChannel | None = None,
        remove: AnyChannel | None = None,
        clear: bool = False,
    ) -> None:
        await self._edit_list(interaction, "channels", add, remove, clear)

    @app_commands.command(description="Keep play to some roles. With none listed, all may play.")
    @app_commands.describe(add="A role to list", remove="One to take off", clear="Empty the list")
    async def roles(
        self,
        interaction: discord.Interaction,
        add: discord.Role | None = None,
        remove: discord.Role | None = None,
        clear: bool = False,
    ) -> None:
        await self._edit_list(interaction, "roles", add, remove, clear)

    async def _edit_list(
        self,
        interaction: discord.Interaction,
        key: str,
        add: Channel | discord.Role | None,
        remove: Channel | discord.Role | None,
        clear: bool,
    ) -> None:
        visit, deed = await self.owner(interaction)
        if not (add or remove or clear):
            await self.set_and_show(visit, deed, **{key: None})
            return
        added, removed = add.id if add else None, remove.id if remove else None
        old, new, _ = await setters.edit_list(self.bot, deed, key, added, removed, clear)
        await visit.reply.send(answers.changed(old, new))

    @app_commands.command(description="Set the language of shared tables and announcements.")
    @app_commands.describe(language="Private answers follow each player's own Discord language")
    @app_commands.choices(language=_LANGUAGES)
    async def language(self, interaction: discord.Interaction, language: str | None = None) -> None:
        await self.set_and_show(*await self.owner(interaction), language=language)

    @app_commands.command(description="Close a table: open bets are returned, dealt hands stood.")
    @app_commands.describe(
        channel="By default, this one", user="End this player's solo hand instead"
    )
    async def close(
        self,
        interaction: discord.Interaction,
        channel: TableChannel | None = None,
        user: discord.User | None = None,
    ) -> None:
        visit, deed = await self.owner(interaction)
        await duties.close(self.bot, visit, deed, channel.id if channel else visit.channel, user)

    @app_commands.command(description="See what this server's owners and staff have done.")
    async def log(self, interaction: discord.Interaction) -> None:
        visit, _ = await self.owner(interaction)
        await visit.reply.send(await duties.log_page(self.bot, visit.guild, 0))
