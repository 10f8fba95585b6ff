"""Owners choosing the game: the book, its options, the limits and the pace."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.casino import Casino
from bot.casino.acts import Act, Did
from bot.casino.books import BOOKS
from bot.chat.scope import scope_of
from bot.chat.visit import Visit
from bot.store.owners import Deed
from bot.views.panel import answers
from cogs.admin import setters
from cogs.admin.channels import TableChannel, check_open, place_of
from cogs.admin.options import rule_options
from cogs.admin.owner import OwnersOnly, given, whole_chips

_BOOKS = [app_commands.Choice(name=book, value=book) for book in BOOKS]


class Game(OwnersOnly):
    @app_commands.command(description="Pick the rule book and its options, from the next round on.")
    @app_commands.describe(book="Start from this book. Your table limits are kept")
    @app_commands.choices(book=_BOOKS)
    @rule_options
    async def rules(
        self, interaction: discord.Interaction, book: str | None = None, **options: Any
    ) -> None:
        visit, deed = await self.owner(interaction)
        options["max_bet"] = whole_chips(visit, options.get("max_bet"))
        await self._set_rules(visit, deed, book=book, **options)

    @app_commands.command(description="Set the least and the most that a box may open with.")
    @app_commands.describe(minimum="Such as 10", maximum="Such as 5k")
    async def limits(
        self,
        interaction: discord.Interaction,
        minimum: str | None = None,
        maximum: str | None = None,
    ) -> None:
        visit, deed = await self.owner(interaction)
        low, high = whole_chips(visit, minimum), whole_chips(visit, maximum)
        await self.set_and_show(visit, deed, min_bet=low, max_bet=high)

    @app_commands.command(name="channel-book", description="Deal another book in one channel.")
    @app_commands.describe(
        book="The book, as printed but with your limits. Leave out to follow the server again",
        channel="By default, this one",
        clear="Have every other channel follow the server again",
    )
    @app_commands.choices(book=_BOOKS)
    async def channel_book(
        self,
        interaction: discord.Interaction,
        book: str | None = None,
        channel: TableChannel | None = None,
        clear: bool = False,
    ) -> None:
        visit, deed = await self.owner(interaction)
        where, parent = place_of(channel, scope_of(interaction))
        if book:
            check_open(visit.casino, channel or interaction.channel, where)

        def edit(old: Casino) -> Casino:
            others = {} if clear else old.channel_books
            return replace(old, channel_books=given(others | {str(where): book}))

        what = Act.of(
            Did.SET_CHANNEL_BOOK, channel=where, book=book, is_thread=bool(parent), cleared=clear
        )
        old, new = await self.bot.casinos.change(deed, edit, what)
        await self.bot.pit.follow_rules(visit.guild)
        edges = await self.edges(old.rules_in(where, parent), new.rules_in(where, parent))
        book = new.book_in(where, parent)
        await visit.reply.send(answers.rules_changed(answers.changes(old, new), book, edges))

    @app_commands.command(description="Set how long the tables wait, in seconds.")
    @app_commands.describe(
        betting="From the first bet to the deal",
        turn="For a move at a channel's table",
        solo="For a move in a solo hand",
    )
    async def timers(
        self,
        interaction: discord.Interaction,
        betting: Range[int, 5, 120] | None = None,
        turn: Range[int, 10, 120] | None = None,
        solo: Range[int, 10, 600] | None = None,
    ) -> None:
        visit, deed = await self.owner(interaction)
        await self.set_and_show(
            visit, deed, betting_seconds=betting, turn_seconds=turn, solo_seconds=solo
        )

    @app_commands.command(description="Choose when a channel's shoe is reshuffled.")
    @app_commands.describe(lasting="True: when three quarters are dealt. False: for every round")
    async def shoe(self, interaction: discord.Interaction, lasting: bool) -> None:
        await self.set_and_show(*await self.owner(interaction), lasting_shoe=lasting)

    @app_commands.command(description="Turn the Hint button on or off.")
    @app_commands.describe(on="Whether players may ask for the best move")
    async def hints(self, interaction: discord.Interaction, on: bool) -> None:
        await self.set_and_show(*await self.owner(interaction), hints=on)

    async def _set_rules(self, visit: Visit, deed: Deed, **options: Any) -> None:
        if not given(options):
            await self.set_and_show(visit, deed, **options)
            return
        old, new, _ = await setters.set_values(self.bot, visit, deed, given(options))
        edges = await self.edges(old.rules, new.rules)
        await visit.reply.send(answers.rules_changed(answers.changes(old, new), new.book, edges))
