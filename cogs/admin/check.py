"""`/casino check`: trying, in one channel, each thing that a table does there."""

from collections.abc import Awaitable

import discord
from discord import app_commands

from bot.chat import failures
from bot.chat.feature import Feature
from bot.chat.screen import Screen, joined
from bot.chat.visit import Visit
from bot.chat.wording import aloud
from bot.engine import Message, Text
from bot.pictures import jobs as drawing
from bot.runtime.waiting import within
from bot.text import words
from cogs.admin.hooks import admit_owner
from cogs.admin.views import check as view
from cogs.admin.views.answers import allow, not_a_member
from cogs.admin.views.check import Result, Trial

_NOBODY = discord.AllowedMentions.none()
_NEEDS = {Trial.TABLE: [Message("Embed Links")], Trial.ATTACH: [Message("Attach Files")]}
_CURES = {
    failures.THREAD_ARCHIVED: Message("This thread is archived. Post to reopen it."),
    160005: Message("This thread is locked. Unlock it."),
    200000: Message("AutoMod blocked it. Exempt my role in Server Settings → AutoMod."),
}


class Check(Feature):
    @app_commands.command(description="Test my permissions in this channel.")
    async def check(self, interaction: discord.Interaction) -> None:
        visit, _ = await admit_owner(self.bot, interaction)
        await visit.reply.defer()
        faces = self.bot.messages.faces
        if not visit.scope.is_outsider:
            results = await self._try_everything(visit)
        else:
            results = [Result(Trial.POST, not_a_member(self.bot.channels.invite()))]
        await visit.reply.send(view.report(results, faces))
        # An answer to a command needs no permission, so the samples can be seen regardless.
        if Result(Trial.POST) not in results:
            await visit.reply.send(view.cards(faces, Message("The cards:")))
        if Result(Trial.TABLE) not in results:
            await visit.reply.send(view.table(visit.casino, visit.player, faces, visit.now))

    async def _try_everything(self, visit: Visit) -> list[Result]:
        interaction, faces = visit.reply.interaction, self.bot.messages.faces
        channel = self.bot.get_partial_messageable(visit.channel)
        with aloud(visit.casino):
            checking = view.cards(faces, Message("Checking…"))
            edited = view.cards(faces, Message("The cards:"))
            table = view.table(visit.casino, visit.player, faces, visit.now)
        posted: list[discord.Message] = []

        async def send(screen: Screen, mentions: discord.AllowedMentions = _NOBODY) -> None:
            with aloud(visit.casino):
                posted.append(await channel.send(**screen.to_send(), allowed_mentions=mentions))
            if screen.embed and not posted[-1].embeds:
                raise _EmbedDropped

        async def attach() -> None:
            picture = await self.bot.worker.run(drawing.picture, "As")
            await send(Screen(text=Message("A sample picture."), file=("card.png", picture)))

        first = await _attempt(interaction, Trial.POST, send(checking))
        if first.fault:  # the rest would fail alike, and Discord counts each refusal against us
            return [first]
        ping = Screen(text=Message("A sample ping: {user}", user=interaction.user.mention))
        only_them = discord.AllowedMentions(users=[interaction.user])
        return [
            first,
            await _attempt(interaction, Trial.EDIT, posted[0].edit(content=str(edited.text))),
            await _attempt(interaction, Trial.TABLE, send(table)),
            await _attempt(interaction, Trial.ATTACH, attach()),
            await _attempt(interaction, Trial.PING, send(ping, only_them)),
        ]


class _EmbedDropped(Exception):
    """Discord took a message and left its embed out, as it may without Embed Links."""


async def _attempt(
    interaction: discord.Interaction, trial: Trial, work: Awaitable[object]
) -> Result:
    try:
        await within(failures.REQUEST_SECONDS, work)
    except _EmbedDropped:
        return Result(trial, allow(_NEEDS[Trial.TABLE]))
    except failures.FAILURES as error:
        return Result(trial, _cure(interaction, trial, error))
    return Result(trial)


def _cure(interaction: discord.Interaction, trial: Trial, error: BaseException) -> Text:
    code, cause = failures.code(error), words.plain(failures.describe(error)[:200])
    if code in _CURES:
        return _CURES[code]
    if failures.is_passing(error):
        return Message(
            "Discord was slow or failed ({cause}). Try again.",
            cause=cause,
        )
    if code not in (failures.MISSING_ACCESS, failures.MISSING_PERMISSIONS):
        return Message("Discord refused ({cause}). Tell whoever runs this bot.", cause=cause)
    needed = _NEEDS.get(trial) or _lacking(interaction)
    cures = [allow(needed)] if needed else []
    kind = interaction.channel and interaction.channel.type
    if code == failures.MISSING_ACCESS and kind is discord.ChannelType.private_thread:
        cures.append(Message("This thread is private. Mention me here."))
    unexplained = Message(
        "Discord refused ({cause}). Check my permissions and any timeout.", cause=cause
    )
    return joined(cures, " ") or unexplained


def _lacking(interaction: discord.Interaction) -> list[Message]:
    """List all that is missing here, so that one visit to the settings mends it."""
    has, channel = interaction.app_permissions, interaction.channel
    names = list(failures.lacking(has, channel))
    if not has.attach_files:
        names.append(Message("Attach Files"))
    return names
