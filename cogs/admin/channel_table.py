"""Owners fixing one channel's kind of table and its limits."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.casino import Casino
from bot.casino.acts import Act, Did
from bot.chat.scope import scope_of
from bot.views.panel import answers
from cogs.admin.channels import TableChannel, check_open, place_of
from cogs.admin.owner import OwnersOnly, given, whole_chips

ANY_KIND = "any"
_KINDS = [
    Choice(name="seats: six boxes, played in turn", value="seats"),
    Choice(name="crowd: everyone plays at once", value="crowd"),
    Choice(name="any: players choose", value=ANY_KIND),
]


class ChannelTable(OwnersOnly):
    @app_commands.command(
        name="channel-table", description="Fix one channel's kind of table and its limits."
    )
    @app_commands.describe(
        kind="The kind of table that is dealt there",
        minimum="Such as 10",
        maximum="Such as 5k",
        channel="By default, this one",
        clear="First forget the kind and limits of that channel, or of every channel",
    )
    @app_commands.choices(kind=_KINDS)
    async def channel_table(
        self,
        interaction: discord.Interaction,
        kind: str | None = None,
        minimum: str | None = None,
        maximum: str | None = None,
        channel: TableChannel | None = None,
        clear: Literal["channel", "all"] | None = None,
    ) -> None:
        visit, deed = await self.owner(interaction)
        where, parent = place_of(channel, scope_of(interaction))
        least, most = whole_chips(visit, minimum), whole_chips(visit, maximum)
        limits = given({"min_bet": least, "max_bet": most})
        fixed = None if kind == ANY_KIND else kind
        if fixed or limits:
            check_open(visit.casino, channel or interaction.channel, where)

        def edit(old: Casino) -> Casino:
            if clear == "all":
                old = replace(old, channel_kinds={}, channel_limits={})
            elif clear:
                old = old.with_table(where, parent, None, {})
            new_kind = fixed if kind else old.channel_kinds.get(str(where))
            new_limits = old.channel_limits.get(str(where), {}) | limits
            return old.with_table(where, parent, new_kind, new_limits)

        old = new = visit.casino
        if kind or limits or clear:
            changes = given({"kind": kind}) | limits
            what = Act.of(Did.SET_CHANNEL_TABLE, channel=where, cleared=clear, changes=changes)
            old, new = await self.bot.casinos.change(deed, edit, what)
            await self.bot.pit.follow_rules(visit.guild)
        await visit.reply.send(answers.channel_table(old, new, where, parent))
