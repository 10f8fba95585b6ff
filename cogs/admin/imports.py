"""`/casino import`: previews a file of balances, and then sets them."""

import time
from contextlib import suppress
from typing import Any, cast

import discord
from discord import app_commands

from bot import balances
from bot.casino import imports, players
from bot.chat.failures import FAILURES
from bot.chat.feature import Feature, Handler
from bot.chat.line import give_up_turn
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.text import words
from cogs.admin.hooks import admit_owner
from cogs.admin.views import imports as view
from cogs.admin.views.imports import Plan

PREVIEWS_KEPT = 100
PROGRESS_SECONDS = 1.5
USED_UP = Message("That preview has expired. Use `/casino import` again.")


class Imports(Feature):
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
    @app_commands.describe(file="CSV, Excel, or another bot's JSON")
    async def preview(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        visit, _ = await admit_owner(self.bot, interaction)
        screen = await self._preview(visit, file, Plan(visit.cause))
        if len(self._previewed) >= PREVIEWS_KEPT:
            del self._previewed[next(iter(self._previewed))]
        self._previewed[visit.guild, visit.cause] = file
        await visit.reply.send(screen)

    async def columns_picked(
        self, reply: Reply, ticket: str, _menu: str = "", *others: str
    ) -> None:
        picked = cast(dict[str, Any], reply.interaction.data)["values"]
        await self.preview_again(reply, ticket, "1", *others, *picked)

    async def preview_again(self, reply: Reply, *parts: str) -> None:
        visit, _ = await admit_owner(self.bot, reply.interaction)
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
        pending = await imports.pending(self.bot.db, visit.guild, _balances(sheet))
        sheet = view.to_set(sheet, pending)
        shown = {
            row: await players.find(self.bot.db, visit.guild, row.user_id)
            for row in view.richest(sheet)
        }
        return view.preview(visit.casino, sheet, shown, plan, pending)

    async def import_confirmed(self, reply: Reply, *parts: str) -> None:
        visit, actor = await admit_owner(self.bot, reply.interaction)
        plan = Plan.parse(*parts)
        if not (file := self._previewed.pop((visit.guild, plan.ticket), None)):
            raise Refusal(USED_UP)
        await reply.update(Screen(text=Message("Importing…")))
        sheet = await self._read(file, visit.guild, plan)
        rows = _balances(sheet)
        pending = await imports.pending(self.bot.db, visit.guild, rows)
        done, shown_at = 0, time.monotonic()

        async def advance(more: int) -> None:
            nonlocal done, shown_at
            done += more
            if time.monotonic() - shown_at > PROGRESS_SECONDS:
                total = len(pending.users)
                text = Message("Importing… {done:,} of {total:,}", done=done, total=total)
                with suppress(*FAILURES):
                    await reply.update(Screen(text=text))
                shown_at = time.monotonic()

        async with self.bot.pit.cleared(visit.guild, pending.users):
            result = await imports.import_balances(self.bot.db, actor, rows, advance)
        await reply.update(Screen(text=view.imported(sheet, result, pending)))

    async def _read(self, file: discord.Attachment, guild: int, plan: Plan) -> balances.Sheet:
        if file.size > balances.LARGEST_FILE:
            limit = balances.LARGEST_FILE >> 20
            raise Refusal("The file is over {most} MB. Import it in parts.", most=limit)
        give_up_turn()
        try:
            data = await file.read()
            return await self.bot.worker.run_aside(
                balances.read, data, guild, plan.columns, plan.divisor
            )
        except FAILURES:
            raise Refusal("The download failed. Send the file again.") from None
        except balances.Unclear:
            raise
        except Refusal as refusal:  # it may quote the file
            raise Refusal(words.with_plain_values(refusal.message)) from None


def _balances(sheet: balances.Sheet) -> list[imports.Balance]:
    return [(row.user_id, row.balance, row.name) for row in sheet.rows]
