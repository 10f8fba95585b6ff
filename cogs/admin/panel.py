"""`/casino settings`: the panel, and what each of its presses does."""

from typing import Any

import discord
from discord import app_commands

from bot.casino import Casino
from bot.casino.acts import Act, Did
from bot.casino.edits import with_channel_values
from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.visit import Visit
from bot.engine import Message, Refusal
from bot.store.owners import Deed
from bot.views.panel import answers, ids, pages
from bot.views.panel.game import CHANNEL
from bot.views.panel.ids import Spot, Step
from bot.views.panel.kinds import Choice, Mention, Setting, Typed
from bot.views.panel.topics import SETTINGS, TOPIC_OF, TOPICS
from cogs.admin.channels import check_open, spot_picked
from cogs.admin.owner import OwnersOnly

_OUTDATED = Message("That is no longer on offer. Open `/casino settings` again.")


class Panel(OwnersOnly):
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
            old, new = await self.edit_list(deed, setting.key, add, remove, step is Step.CLEAR)
            await reply.update(pages.setting_page(new, setting, spot, answers.changes(old, new)))
            return
        if isinstance(kind, Mention):
            values = {setting.key: 0 if step is Step.CLEAR else int(reply.chosen)}
        elif isinstance(kind, Choice):
            values = {setting.key: _chosen(kind, pressed or reply.chosen)}
        else:
            edited = ids.edited(reply.typed)
            values = {key: _read(key, text, visit.casino) for key, text in edited.items()}
        old, new = await self._store(visit, deed, values, spot)
        news = answers.changes(old, new)
        await reply.update(await self.topic_page(old, new, TOPIC_OF[setting.key], spot, news))

    async def _store(
        self, visit: Visit, deed: Deed, values: dict[str, Any], spot: Spot
    ) -> tuple[Casino, Casino]:
        if not values:
            return visit.casino, visit.casino
        if not spot.id:
            return await self.set_values(visit, deed, values)
        if any(values.values()):
            check_open(visit.casino, spot, spot.id)
        what = Act.of(Did.SET_CHANNEL_TABLE, channel=spot.id, cleared=None, changes=values)
        change = await self.bot.casinos.change(
            deed, lambda old: with_channel_values(old, values, spot.id, spot.parent_id), what
        )
        await self.bot.pit.follow_rules(visit.guild)
        return change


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
