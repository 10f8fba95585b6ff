"""The check that every `/casino` command starts with."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.casino import Casino, typed
from bot.chat.scope import scope_of
from bot.chat.visit import Visit
from bot.coach import jobs
from bot.engine import Refusal, Rules
from bot.store.owners import Deed
from bot.views.panel import answers, pages
from bot.views.panel.game import RULES
from bot.views.panel.ids import SERVER, Spot
from bot.views.panel.kinds import Topic
from bot.views.panel.topics import TOPIC_OF
from bot.views.screen import Screen
from cogs import duties
from cogs.admin import setters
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
        """Say what changed. If nothing was given, show the panel's page for these settings."""
        if values := given(settings):
            old, new, _ = await setters.set_values(self.bot, visit, deed, values)
            screen = answers.changed(old, new)
        else:
            topic = TOPIC_OF[next(iter(settings))]
            screen = await self.topic_page(visit.casino, visit.casino, topic)
        await visit.reply.send(screen)

    async def topic_page(
        self, old: Casino, new: Casino, topic: Topic, spot: Spot = SERVER, news: Sequence[str] = ()
    ) -> Screen:
        """With the house edge, where it is in question."""
        before, after = (casino.rules_in(spot.id, spot.parent_id) for casino in (old, new))
        if topic is RULES or old.book_in(spot.id) != new.book_in(spot.id):
            news = [*news, *answers.house_edge(*await self.edges(before, after))]
        return pages.topic_page(new, topic, spot, news)

    async def edges(self, old: Rules, new: Rules) -> tuple[float, float]:
        before, after = [await self.bot.worker.run(jobs.house_edge, rules) for rules in (old, new)]
        return before, after


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def whole_chips(visit: Visit, text: str | None, least: int = 1) -> int | None:
    """A setting's amount."""
    return None if text is None else typed.whole_chips(text, least, visit.casino.chip_name)
