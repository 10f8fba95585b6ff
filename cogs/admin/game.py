"""Owners choosing the game: the book, its options, the limits and the pace."""

from dataclasses import replace
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.casino import Casino
from bot.casino.books import BOOKS
from bot.chat.visit import Visit, is_open_to_play, parent_of
from bot.coach import jobs
from bot.engine import Refusal, Rules
from bot.store.owners import Deed
from bot.views import rules as view
from cogs.admin.channels import TableChannel
from cogs.admin.owner import OwnersOnly, as_deed, given, whole_chips

_BOOKS = [app_commands.Choice(name=book, value=book) for book in BOOKS]


class Game(OwnersOnly):
    @app_commands.command(description="Pick the rule book and its options, from the next round on.")
    @app_commands.describe(
        book="Start from this book. Your table limits are kept",
        decks="Decks in the shoe",
        boxes_per_player="Boxes that one player may bet on",
        max_bet="The most that a box may open with",
        dealer_hits_soft_17="Whether the dealer draws on a soft 17",
        blackjack_pays="What a blackjack wins",
        insurance="Who is offered insurance",
        surrender="Late is after the dealer checks for blackjack; early is before",
        split="What makes a pair: K and Q have one value but not one rank",
        max_hands="Hands that one box may be split into",
        double_after_split="Whether a split hand may double",
        split_aces="Whether split aces get one card each, or play on freely",
    )
    @app_commands.choices(book=_BOOKS)
    async def rules(
        self,
        interaction: discord.Interaction,
        book: str | None = None,
        decks: Range[int, 1, 8] | None = None,
        boxes_per_player: Range[int, 1, 3] | None = None,
        max_bet: str | None = None,
        dealer_hits_soft_17: bool | None = None,
        blackjack_pays: Literal["3:2", "6:5"] | None = None,
        insurance: Literal["any", "blackjack", "none"] | None = None,
        surrender: Literal["none", "late", "early"] | None = None,
        split: Literal["value", "rank"] | None = None,
        max_hands: Range[int, 1, 4] | None = None,
        double_after_split: bool | None = None,
        split_aces: Literal["one_card", "free"] | None = None,
    ) -> None:
        visit, deed = await self.owner(interaction)
        await self._set_options(
            visit,
            deed,
            book,
            decks=decks,
            boxes_per_player=boxes_per_player,
            max_bet=whole_chips(visit, max_bet),
            dealer_hits_soft_17=dealer_hits_soft_17,
            blackjack_pays=blackjack_pays,
            insurance=insurance,
            surrender=surrender,
            split=split,
            max_hands=max_hands,
            double_after_split=double_after_split,
            split_aces=split_aces,
        )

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
        await self._set_options(visit, deed, None, min_bet=low, max_bet=high)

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
        where = channel.id if channel else visit.channel
        parent = parent_of(channel or interaction.channel)
        if book and not is_open_to_play(visit.casino, channel or interaction.channel):
            raise Refusal(f"<#{where}> is closed to play. Allow it with `/casino channels` first.")

        def edit(old: Casino) -> Casino:
            others = {} if clear else old.channel_books
            return replace(old, channel_books=given(others | {str(where): book}))

        followed = "follow its channel" if parent else "follow the server"
        what = f"set the book in <#{where}> to {book or followed}"
        if clear:
            what += ", and cleared the other channels' books"
        old, new = await self.bot.casinos.change(deed, edit, what)
        before, after = old.rules_in(where, parent), new.rules_in(where, parent)
        await self._show_change(visit, before, after, new.book_in(where, parent))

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

    async def _set_options(
        self, visit: Visit, deed: Deed, book: str | None, **options: Any
    ) -> None:
        options = given(options)

        def edit(old: Casino) -> Casino:
            kept = old.limits if book else old.options
            return replace(old, book=book or old.book, options=kept | options)

        old = new = visit.casino
        if book or options:
            old, new = await self.bot.casinos.change(
                deed, edit, as_deed(given({"book": book}) | options)
            )
        await self._show_change(visit, old.rules, new.rules, new.book)

    async def _show_change(self, visit: Visit, old: Rules, new: Rules, book: str) -> None:
        await self.bot.pit.follow_rules(visit.guild)
        before, after = [await self.bot.worker.run(jobs.house_edge, rules) for rules in (old, new)]
        await visit.reply.send(view.rules_changed(old, new, book, (before, after)))
