"""Owners bringing balances from another bot."""

import time
from contextlib import suppress
from typing import Any, cast

import discord
from discord import app_commands

from bot import balances
from bot.chat.failures import FAILURES
from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.store import owners, players
from bot.views import moving_in as view
from bot.views import words
from bot.views.moving_in import Plan
from bot.views.screen import Screen
from cogs.admin.owner import OwnersOnly

PREVIEWS_KEPT = 100
PROGRESS_SECONDS = 1.5
USED_UP = Message("That preview is used up. Send the file again with `/casino import`.")


class MovingIn(OwnersOnly):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        # Only the link is kept; a large file's rows are too heavy to hold while someone decides.
        self._previewed: dict[tuple[int, int], discord.Attachment] = {}

    def routes(self) -> dict[str, Handler]:
        return super().routes() | {
            view.COLUMNS_ROUTE: self.columns_picked,
            view.PREVIEW_ROUTE: self.preview_again,
            view.IMPORT_ROUTE: self.import_confirmed,
        }

    @app_commands.command(name="import", description="Set balances from a file, after a preview.")
    @app_commands.describe(file="A CSV, an Excel workbook, or another bot's JSON")
    async def preview(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        visit, _ = await self.owner(interaction)
        screen = await self._preview(visit, file, Plan(visit.cause))
        if len(self._previewed) >= PREVIEWS_KEPT:
            del self._previewed[next(iter(self._previewed))]
        self._previewed[visit.guild, visit.cause] = file
        await visit.reply.send(screen)

    async def columns_picked(self, reply: Reply, ticket: str) -> None:
        picked = cast(dict[str, Any], reply.interaction.data)["values"]
        await self.preview_again(reply, ticket, "1", *picked)

    async def preview_again(self, reply: Reply, *parts: str) -> None:
        visit, _ = await self.owner(reply.interaction)
        plan = Plan.parse(*parts)
        if not (file := self._previewed.get((visit.guild, plan.ticket))):
            raise Refusal(USED_UP)
        await reply.update(Screen(text=Message("Reading…")))  # which clears the old bad rows
        await reply.update(await self._preview(visit, file, plan))

    async def _preview(self, visit: Visit, file: discord.Attachment, plan: Plan) -> Screen:
        try:
            sheet = await self._read(file, visit.guild, plan)
        except balances.Unclear as unclear:
            return view.which_columns(unclear, plan)
        shown = {
            row: await players.find(self.bot.db, visit.guild, row.user_id)
            for row in view.richest(sheet)
        }
        return view.preview(visit.casino, sheet, shown, plan)

    async def import_confirmed(self, reply: Reply, *parts: str) -> None:
        visit, deed = await self.owner(reply.interaction)
        plan = Plan.parse(*parts)
        if not (file := self._previewed.pop((visit.guild, plan.ticket), None)):
            raise Refusal(USED_UP)
        await reply.update(Screen(text=Message("Importing…")))
        sheet = await self._read(file, visit.guild, plan)
        rows = [(row.user_id, row.balance, row.name) for row in sheet.rows]
        done, shown_at = 0, time.monotonic()

        async def advance(more: int) -> None:
            nonlocal done, shown_at
            done += more
            if time.monotonic() - shown_at > PROGRESS_SECONDS:
                text = Message("Importing… {done:,} of {total:,}", done=done, total=len(rows))
                with suppress(*FAILURES):
                    await reply.update(Screen(text=text))
                shown_at = time.monotonic()

        users = {row.user_id for row in sheet.rows}
        async with self.bot.pit.cleared(visit.guild, users):
            result = await owners.import_balances(self.bot.db, deed, rows, advance)
        erased = await players.count_erased(self.bot.db, visit.guild, users)
        await reply.update(Screen(text=view.imported(sheet, result, erased)))

    async def _read(self, file: discord.Attachment, guild: int, plan: Plan) -> balances.Sheet:
        if file.size > balances.LARGEST_FILE:
            limit = balances.LARGEST_FILE >> 20
            raise Refusal(
                "That file is over the limit of {limit} MB. Import it in parts.", limit=limit
            )
        try:
            data = await file.read()
            return await self.bot.worker.run_aside(
                balances.read, data, guild, plan.columns, plan.divisor
            )
        except FAILURES:
            raise Refusal("I could not download that file. Send it again.") from None
        except balances.Unclear:
            raise
        except Refusal as refusal:  # it may quote the file
            raise Refusal(words.with_plain_values(refusal.message)) from None
