"""`/casino settings`: the panel, and what each of its presses does."""

from typing import Any

import discord
from discord import app_commands

from bot.casino import Casino
from bot.casino.declaring import SETTINGS, Setting
from bot.casino.kinds import Choice, Mention, Typed
from bot.chat.feature import Feature, Handler
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.engine import Message, Refusal
from cogs.admin.channels import ChannelRef, check_open, picked_from_menu
from cogs.admin.editor import Editor
from cogs.admin.hooks import admit_owner
from cogs.admin.pages import CHANNEL, every_page
from cogs.admin.views import panel as view
from cogs.admin.views.panel import Press

_OUTDATED = Message("That choice is gone. Open `/casino settings` again.")


class Panel(Feature):
    def routes(self) -> dict[str, Handler]:
        return super().routes() | {view.ROUTE: self.panel_pressed}

    @app_commands.command(description="See and change the settings.")
    async def settings(self, interaction: discord.Interaction) -> None:
        visit, _ = await admit_owner(self.bot, interaction)
        await visit.reply.send(view.overview(visit.casino))

    async def panel_pressed(
        self, reply: Reply, press: str, place: str, key: str = "", *value: str
    ) -> None:
        """Answer any press on the panel. A value may hold colons of its own, as 3:2 does."""
        editor = Editor(self.bot, *await admit_owner(self.bot, reply.interaction))
        casino, where, key = editor.visit.casino, ChannelRef.unpack(place), key or reply.chosen
        if press == Press.VISIT:
            await reply.update(await editor.show(CHANNEL, picked_from_menu(reply.interaction)))
        elif press == Press.TURN:
            page = every_page().get(key)
            shown = await editor.show(page, where) if page else view.overview(casino)
            await reply.update(shown._replace(drops_files=True))  # the last page's picture
        elif not (setting := SETTINGS.get(key)):
            raise Refusal(_OUTDATED)
        elif press != Press.OPEN:
            await reply.update(await _edit(editor, Press(press), setting, where, ":".join(value)))
        elif isinstance(setting.kind, Typed):
            await reply.ask(view.form(casino, setting, where))
        else:
            await reply.update(view.one_setting(casino, setting, where))


async def _edit(
    editor: Editor, press: Press, setting: Setting, where: ChannelRef, pressed: str
) -> Screen:
    casino, reply, kind = editor.visit.casino, editor.visit.reply, setting.kind
    reply.check_alive()
    if isinstance(kind, Mention) and kind.is_list:
        add = int(reply.chosen) if press is Press.ADD else None
        remove = int(reply.chosen) if press is Press.REMOVE else None
        change = await editor.edit_list(setting.key, add, remove, press is Press.CLEAR)
        return view.one_setting(change.new, setting, where, change.lines)
    if isinstance(kind, Mention):
        values = {setting.key: 0 if press is Press.CLEAR else int(reply.chosen)}
    elif isinstance(kind, Choice):
        values = {setting.key: _chosen(kind, pressed or reply.chosen)}
    else:
        values = {key: _read(key, text, casino) for key, text in view.edited(reply.typed).items()}
    if where.id and values:
        if any(values.values()):
            check_open(casino, where, where.id)
        change = await editor.edit(
            lambda old: old.with_channel_values(values, where.id, where.parent_id)
        )
    else:
        change = await editor.set(values)
    return await editor.show(every_page()[setting.page], where, change)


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
        return setting.kind.read(text, casino.chip_name)
    except Refusal as refusal:
        raise Refusal(
            "Nothing was saved. **{setting}**: {why}",
            setting=setting.name,
            why=refusal.message,
        ) from None
