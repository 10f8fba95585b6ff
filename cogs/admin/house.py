"""Owners keeping order: where and who may play, closing a table, and the log."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.casino import Casino
from bot.casino.acts import Act, Did
from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.engine import Refusal
from bot.store import owners, players
from bot.views import owners as view
from bot.views import settings
from bot.views.screen import Screen
from cogs.admin.channels import AnyChannel, Channel, TableChannel
from cogs.admin.owner import OwnersOnly


class House(OwnersOnly):
    def routes(self) -> dict[str, Handler]:
        return super().routes() | {view.LOG_ROUTE: self.log_turned}

    @app_commands.command(description="See all of this server's settings.")
    async def settings(self, interaction: discord.Interaction) -> None:
        await self.set_and_show(*await self.owner(interaction))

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
        await self._edit_list(interaction, "channels", Did.ALLOW_CHANNELS, add, remove, clear)

    @app_commands.command(description="Keep play to some roles. With none listed, all may play.")
    @app_commands.describe(add="A role to list", remove="One to take off", clear="Empty the list")
    async def roles(
        self,
        interaction: discord.Interaction,
        add: discord.Role | None = None,
        remove: discord.Role | None = None,
        clear: bool = False,
    ) -> None:
        if add and add.is_default():
            add, clear = None, True
        await self._edit_list(interaction, "roles", Did.ALLOW_ROLES, add, remove, clear)

    async def _edit_list(
        self,
        interaction: discord.Interaction,
        name: str,
        did: Did,
        add: Channel | discord.Role | None,
        remove: Channel | discord.Role | None,
        clear: bool,
    ) -> None:
        visit, deed = await self.owner(interaction)

        def edit(old: Casino) -> Casino:
            ids = set() if clear else set(getattr(old, name))
            ids = (ids | {add.id} if add else ids) - {remove and remove.id}
            return replace(old, **{name: sorted(ids)})  # type: ignore[arg-type]

        casino = visit.casino
        if add or remove or clear:
            what = Act.of(did, cleared=clear, added=add and add.id, removed=remove and remove.id)
            _, casino = await self.bot.casinos.change(deed, edit, what)
        await visit.reply.send(settings.settings(casino))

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
        where, pit = channel.id if channel else visit.channel, self.bot.pit
        session = pit.solo(visit.guild, user.id, where) if user else pit.shared(visit.guild, where)
        if not await pit.close(session):
            if user:
                raise Refusal("They have no solo hand open.")
            raise Refusal("No table is open in <#{channel}>.", channel=where)
        player = user and await players.find(self.bot.db, visit.guild, user.id)
        what = Act.of(Did.CLOSE_SOLO_HAND) if player else Act.of(Did.CLOSE_TABLE, channel=where)
        await self.bot.db.write(*deed.signed(what, player.id if player else None))
        await visit.reply.say(
            "Closed. Open bets were returned, and dealt hands were stood and paid."
        )

    @app_commands.command(description="See what this server's owners have done.")
    async def log(self, interaction: discord.Interaction) -> None:
        visit, _ = await self.owner(interaction)
        await visit.reply.send(await self._log_page(visit.guild, 0))

    async def log_turned(self, reply: Reply, at: str) -> None:
        visit, _ = await self.owner(reply.interaction)
        await reply.update(await self._log_page(visit.guild, int(at)))

    async def _log_page(self, guild: int, at: int) -> Screen:
        size = view.DEEDS_A_PAGE
        return view.log(await owners.log(self.bot.db, guild, size + 1, at * size), at)
