"""One press on a table's message, and the steps that its handlers share."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import discord

from bot.chat.reply import Reply
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import SIDE_BETS
from bot.store import players
from bot.tables import Draft, Old, Session, dealing, taps
from bot.views.screen import route

T = TypeVar("T")
Action = Callable[[Draft, int], T]
"""Takes the table's draft and the player who pressed."""


async def bettor(bot: Holecard, interaction: discord.Interaction) -> Visit:
    """A newcomer gets a wallet only if they may play here."""
    visit = await bot.look(interaction)
    if visit.player.id != players.NOBODY:
        return visit
    visit.check_may_play()
    return await bot.visit(interaction)


@dataclass(slots=True)
class Press:
    bot: Holecard
    reply: Reply
    session: Session
    seen: taps.Seen
    value: str
    """The last part of the id."""
    in_order: asyncio.Lock
    """Held until the table has changed, so that one person's presses act in the order made."""

    async def act(self, action: Action[T]) -> T:
        async with self.in_order:
            visit = await self.bot.look(self.reply.interaction)
            return await visit.change(self.session, lambda draft: action(draft, visit.player.id))

    async def bet(self, action: Action[T]) -> T:
        async with self.in_order:
            visit = await bettor(self.bot, self.reply.interaction)
            visit.check_may_play()
            return await visit.change(self.session, lambda draft: action(draft, visit.player.id))

    async def show(self) -> None:
        """Answer with the table as it now stands."""
        await self.bot.messages.of(self.session).answer(self.reply)

    async def catch_up(self, old: Old) -> None:
        """Show the table as it is to someone who pressed it as it was."""
        await self.bot.messages.of(self.session).answer(self.reply, acted=False)
        if old.args:
            await self.reply.say(old.args[0])

    async def come_back(self) -> None:
        """Any press shows that a player who ran out of time is here."""
        session = self.session
        player = session.player_of(self.reply.interaction.user.id)
        if player and session.table.in_play and session.table.seat(player.id).away:
            await self.act(dealing.come_back)
            self.bot.messages.of(session).redraw()

    @property
    def typed_side_bets(self) -> dict[str, str]:
        typed = self.reply.typed
        return {name: typed.get(bet.option, "") for name, bet in SIDE_BETS.items()}

    def form_id(self, *action: str) -> str:
        """A form answers the same question as the button that opened it."""
        assert self.reply.interaction.data
        parts = str(self.reply.interaction.data.get("custom_id")).split(":")
        return route(*parts[:4], *action)
