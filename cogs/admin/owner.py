"""The check that every `/casino` command starts with."""

from dataclasses import replace
from typing import Any

import discord

from bot.casino.acts import Act, Did
from bot.casino.amounts import Bounds, read_amount
from bot.chat.scope import scope_of
from bot.chat.visit import Visit
from bot.engine import CHIP, Refusal
from bot.engine.rules import HIGHEST_LIMIT
from bot.store.owners import Deed
from bot.views import settings as view
from cogs import duties
from cogs.base import Feature


class OwnersOnly(Feature):
    async def owner(self, interaction: discord.Interaction) -> tuple[Visit, Deed]:
        """Discord's own check is only a default, which a server can lift."""
        scope_of(interaction).check_in_server()
        if not interaction.permissions.manage_guild:
            raise Refusal("That takes the **Manage Server** permission. Ask an admin.")
        visit = await self.bot.look(interaction)
        return visit, duties.begin(self.bot, visit)

    async def set_and_show(self, visit: Visit, deed: Deed, **settings: Any) -> None:
        """Change the settings that were given, and show them all."""
        casino = visit.casino
        if settings := given(settings):
            _, casino = await self.bot.casinos.change(
                deed, lambda old: replace(old, **settings), Act(Did.CHANGE_SETTINGS, settings)
            )
            await self.bot.pit.follow_rules(visit.guild)
        await visit.reply.send(view.settings(casino))


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def whole_chips(visit: Visit, typed: str | None, least: int = 1) -> int | None:
    """A setting's amount."""
    bounds = Bounds(least=least * CHIP, most=HIGHEST_LIMIT * CHIP)
    return None if typed is None else read_amount(typed, bounds, visit.casino.chip_name) // CHIP
