"""`/casino check`: trying, in one channel, each thing that a table does there."""

import asyncio
from collections.abc import Awaitable, Sequence

import discord
from discord import app_commands

from bot.chat import failures
from bot.chat.scope import scope_of
from bot.chat.visit import Visit
from bot.chat.wording import aloud
from bot.coach import jobs
from bot.engine import Message
from bot.views import check as view
from bot.views import words
from bot.views.check import Step, Trial
from bot.views.screen import Screen, joined
from cogs.admin.owner import OwnersOnly

_NOBODY = discord.AllowedMentions.none()
_NEEDS = {Trial.TABLE: [Message("Embed Links")], Trial.ATTACH: [Message("Attach Files")]}
_CURES = {
    failures.THREAD_ARCHIVED: Message("This thread is archived. Write in it to reopen it."),
    160005: Message("This thread is locked. Unlock it."),
    200000: Message("AutoMod blocked it. Exempt my role under Server Settings, AutoMod."),
}


class Check(OwnersOnly):
    @app_commands.command(description="Test what I can do in this channel, with a sample table.")
    async def check(self, interaction: discord.Interaction) -> None:
        visit, _ = await self.owner(interaction)
        await visit.reply.defer()
        faces = self.bot.messages.faces
        if not scope_of(interaction).is_outsider:
            steps = await self._try_everything(visit)
        else:
            fault = Message(
                "This server added my commands without me, so I cannot post, ping or keep a table "
                "up to date, and no permission mends that. [Invite me]({invite}).",
                invite=self.bot.invite,
            )
            steps = [Step(Trial.POST, fault)]
        await visit.reply.send(view.report(steps, faces))
        # An answer to a command needs no permission, so the samples can be seen regardless.
        if Step(Trial.POST) not in steps:
            await visit.reply.send(view.cards(faces, Message("The cards:")))
        if Step(Trial.TABLE) not in steps:
            await visit.reply.send(view.table(visit.casino, visit.player, faces, visit.now))

    async def _try_everything(self, visit: Visit) -> list[Step]:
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
            picture = await self.bot.worker.run(jobs.card_picture, "As")
            await send(Screen(text=Message("A sample picture."), file=("card.png", picture)))

        first = await _attempt(interaction, Trial.POST, send(checking))
        if first.fault:  # the rest would fail alike, and Discord counts each refusal against us
            return [first]
        ping = Screen(text=Message("{user}, this is a sample ping.", user=interaction.user.mention))
        only_them = discord.AllowedMentions(users=[interaction.user])
        return [
            first,
            await _attempt(interaction, Trial.EDIT, posted[0].edit(content=edited.text)),
            await _attempt(interaction, Trial.TABLE, send(table)),
            await _attempt(interaction, Trial.ATTACH, attach()),
            await _attempt(interaction, Trial.PING, send(ping, only_them)),
        ]


class _EmbedDropped(Exception):
    """Without Embed Links, Discord may take a message and leave its embed out."""


async def _attempt(interaction: discord.Interaction, trial: Trial, work: Awaitable[object]) -> Step:
    request = asyncio.ensure_future(work)
    request.add_done_callback(lambda _: request.cancelled() or request.exception())
    try:
        # Shielded: discord.py, if cancelled during a global rate limit, never sends again.
        await asyncio.wait_for(asyncio.shield(request), failures.REQUEST_SECONDS)
    except _EmbedDropped:
        return Step(trial, _allow([Message("Embed Links")]))
    except failures.FAILURES as error:
        return Step(trial, _cure(interaction, trial, error))
    return Step(trial)


def _cure(interaction: discord.Interaction, trial: Trial, error: BaseException) -> str:
    code, cause = failures.code(error), words.plain(failures.describe(error)[:200])
    if code in _CURES:
        return _CURES[code]
    if failures.is_passing(error):
        return Message(
            "Discord was slow or failed ({cause}). No permission is at fault; try again.",
            cause=cause,
        )
    if code not in (failures.MISSING_ACCESS, failures.MISSING_PERMISSIONS):
        return Message("Discord refused ({cause}). Tell whoever runs this bot.", cause=cause)
    needed = _NEEDS.get(trial) or _lacking(interaction)
    cures = [_allow(needed)] if needed else []
    kind = interaction.channel and interaction.channel.type
    if code == failures.MISSING_ACCESS and kind is discord.ChannelType.private_thread:
        cures.append(
            Message("This thread is private, so I must be a member: mention me here to add me.")
        )
    unexplained = Message(
        "Discord refused ({cause}). Check my role's permissions, and end any timeout.", cause=cause
    )
    return joined(cures, " ") or unexplained


def _lacking(interaction: discord.Interaction) -> list[str]:
    """All that is missing here, so that one visit to the settings mends it."""
    has, channel = interaction.app_permissions, interaction.channel
    names = list(failures.lacking(has, channel))
    if not has.attach_files:
        names.append(Message("Attach Files"))
    return names


def _allow(permissions: Sequence[str]) -> Message:
    names = words.listed([f"**{name}**" for name in permissions])
    return Message("Allow me {permissions} under Edit Channel, Permissions.", permissions=names)
