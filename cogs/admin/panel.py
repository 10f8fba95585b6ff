"""`/casino settings`: the panel, and what each of its presses does."""

from typing import Any

import discord
from discord import app_commands

from bot.casino import Casino
from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.visit import Visit
from bot.engine import Message, Refusal
from bot.store.owners import Deed
from bot.views.panel import ids, pages
from bot.views.panel.game import CHANNEL
from bot.views.panel.ids import Spot, Step
from bot.views.panel.kinds import Choice, Mention, Setting, Typed
from bot.views.panel.topics import SETTINGS, SHOP, TOPIC_OF, TOPICS
from cogs.admin import setters
from cogs.admin.channels import spot_picked
from cogs.admin.stocking import Stocking

_OUTDATED = Message("That is no longer on offer. Open `/casino settings` again.")


class Panel(Stocking):
    def routes(self) -> dict[str, Handler]:
        return super().routes() | {ids.ROUTE: self.panel_pressed}

    @app_commands.command(description="See and change all of this server's settings.")
    async def settings(self, interaction: discord.Interaction) -> None:
        visit, _ = await self.owner(interaction)
        await visit.reply.send(pages.overview(visit.casino))

    async def panel_pressed(
        self, reply: Reply, step: str, place: str, key: str = "", *value: str
    ) -> None:
        """A value may hold colons of its own, as 3:2 does."""
        visit, deed = await self.owner(reply.interaction)
        spot, key = Spot.unpack(place), key or reply.chosen
        if step == Step.VISIT:
            await reply.update(
                pages.topic_page(visit.casino, CHANNEL, spot_picked(reply.interaction))
            )
        elif step == Step.TURN and key == SHOP.key:
            await reply.update(await self.shop_page(visit.guild))
        elif step == Step.TURN and key in TOPICS:
            await reply.update(await self.topic_page(visit.casino, visit.casino, TOPICS[key], spot))
        elif step == Step.TURN:
            await reply.update(pages.overview(visit.casino))
        elif key not in SETTINGS:
            raise Refusal(_OUTDATED)
        elif step != Step.OPEN:
            await self._edit(visit, deed, Step(step), SETTINGS[key], spot, ":".join(value))
        elif isinstance(SETTINGS[key].kind, Typed):
            await reply.ask(pages.form(visit.casino, SETTINGS[key], spot))
        else:
            await reply.update(pages.setting_page(visit.casino, SETTINGS[key], spot))

    async def _edit(
        self, visit: Visit, deed: Deed, step: Step, setting: Setting, spot: Spot, pressed: str
    ) -> None:
        reply, kind = visit.reply, setting.kind
        reply.check_alive()
        if isinstance(kind, Mention) and kind.is_list:
            add = int(reply.chosen) if step is Step.ADD else None
            remove = int(reply.chosen) if step is Step.REMOVE else None
            change = await setters.edit_list(
                self.bot, deed, setting.key, add, remove, step is Step.CLEAR
            )
            await reply.update(pages.setting_page(change.new, setting, spot, change.lines))
            return
        if isinstance(kind, Mention):
            values = {setting.key: 0 if step is Step.CLEAR else int(reply.chosen)}
        elif isinstance(kind, Choice):
            values = {setting.key: _chosen(kind, pressed or reply.chosen)}
        else:
            edited = ids.edited(reply.typed)
            values = {key: _read(key, text, visit.casino) for key, text in edited.items()}
        if spot.id and values:
            change = await setters.set_in_channel(self.bot, visit, deed, values, spot)
        else:
            change = await setters.set_values(self.bot, visit, deed, values)
        topic = TOPIC_OF[setting.key]
        await reply.update(await self.topic_page(change.old, change.new, topic, spot, change.lines))


def _chosen(kind: Choice, text: str) -> Any:
    for value in kind.labels:
        if str(value) == text:
            return value
    raise Refusal(_OUTDATED)


def _read(key: str, text: str, casino: Casino) -> Any:
    setting = SETTINGS.get(key)
    if not setting or not isinstance(setting.kind, Typed):
        raise Refusal(_OUTDATED)
    try:
        return setting.kind.read(text, casino)
    except Refusal as refusal:
        raise Refusal(
            "**{setting}** was not accepted, so nothing was changed. {why}",
            setting=setting.name,
            why=refusal.message,
        ) from None
