"""One press on a table's message, and the steps that its handlers share."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import discord

from bot.casino import players
from bot.chat.reply import Reply
from bot.chat.screen import route
from bot.chat.table.message import TableMessage
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import SIDE_BETS, Text
from bot.tables import Draft, Session, dealing, taps
from cogs.blackjack.views import receipts

T = TypeVar("T")
Action = Callable[[Draft, int], T]
"""Takes the table's draft and the player who pressed."""
PressHandler = Callable[["Press"], Awaitable[None]]


async def bettor(bot: Holecard, interaction: discord.Interaction) -> Visit:
    """Look up someone who bets. A newcomer gets a wallet only if they may play here."""
    visit = await bot.look(interaction)
    if visit.player.id != players.NOBODY:
        return visit
    visit.check_may_play()
    return await bot.visit(interaction)


@dataclass(slots=True)
class Press:
    """A press, with its table and the ways to change and show that."""

    bot: Holecard
    reply: Reply
    session: Session
    seen: taps.Seen
    value: str
    """The last part of the id."""
    in_order: asyncio.Lock
    """Held until the table has changed, so that one person's presses act in the order made."""
    is_tap: bool
    """Whether it comes under the rule for repeated and stray taps."""

    @property
    def message(self) -> TableMessage:
        return self.bot.messages.of(self.session)

    @property
    def player(self) -> int:
        """Whoever pressed, if the table knows them."""
        player = self.session.player_of(self.reply.interaction.user.id)
        return player.id if player else players.NOBODY

    def is_stray(self) -> bool:
        changed_at = self.message.changed_at(self.player) if self.session.is_loaded else -math.inf
        return self.bot.router.taps.is_stray(self.reply, changed_at)

    async def act(self, action: Action[T]) -> T:
        """Change the table as whoever pressed."""
        async with self.in_order:
            return await self._change(await self.bot.look(self.reply.interaction), action)

    async def act_seated(self, action: Action[T]) -> T:
        """Make a move that stakes nothing, and so needs no look at the player's wallet."""
        interaction = self.reply.interaction
        if not (seated := self.session.player_of(interaction.user.id)):
            return await self.act(action)

        def act(draft: Draft) -> T:
            self.reply.check_alive()
            return action(draft, seated.id)

        async with self.in_order:
            result = await self.session.change(act, cause=interaction.id)
        self._note_tap(seated.id)
        return result

    async def bet(self, action: Action[T]) -> T:
        """Stake chips on something new, if whoever pressed may play here."""
        async with self.in_order:
            visit = await bettor(self.bot, self.reply.interaction)
            visit.check_may_play()
            return await self._change(visit, action)

    async def _change(self, visit: Visit, action: Action[T]) -> T:
        result = await visit.change(self.session, lambda draft: action(draft, visit.player.id))
        self._note_tap(visit.player.id)
        return result

    def _note_tap(self, player: int) -> None:
        if self.is_tap:
            self.message.tapped_by(player)

    async def show(self, note: Text | None = None, *, acted: bool = True) -> None:
        """Answer with the table as it now stands, and perhaps a word in private."""
        if (
            self.reply.pressed_in_private and self.session.table.mode.route == "shared"
        ):  # behind More
            self.message.redraw()
            await self.reply.update(receipts.more(self.message.scene, self.player, note))
            return
        if self.session.table.mode.is_crowd:
            await self.message.answer_aside(self.reply, note)
            return
        await self.message.answer(self.reply, acted=acted)
        if note:
            await self.reply.say(note)

    async def come_back(self) -> None:
        """Mark a player who ran out of time as here again, which any press shows."""
        session, cause = self.session, self.reply.interaction.id
        player = session.player_of(self.reply.interaction.user.id)
        if player and session.table.in_play and session.table.seat(player.id).away:
            async with self.in_order:
                await session.change(partial(dealing.come_back, player=player.id), cause=cause)
            self.message.redraw()

    @property
    def typed_side_bets(self) -> dict[str, str]:
        typed = self.reply.typed
        return {name: typed.get(bet.option, "") for name, bet in SIDE_BETS.items()}

    def form_id(self, *action: str, version: int | None = None) -> str:
        """The id of a form that this press opens. It has the button's version, unless given one."""
        assert self.reply.interaction.data
        parts = str(self.reply.interaction.data.get("custom_id")).split(":")
        return route(*parts[:3], self.seen.version if version is None else version, *action)
