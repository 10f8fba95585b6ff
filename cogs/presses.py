"""What each button, menu and form on a table's message does."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TypeVar

import discord

from bot.casino.amounts import Bounds, read_amount
from bot.chat.reply import Reply
from bot.chat.shortcuts import pressed_message
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.coach import jobs
from bot.engine import Move, Refusal, figure
from bot.engine.chips import HALF_CHIP
from bot.store import players
from bot.tables import Draft, Old, Session, betting, dealing, taps
from bot.views import coach
from bot.views.screen import amount_form, route

T = TypeVar("T")
Action = Callable[[Draft, int], T]
"""Takes the table's draft and the player who pressed."""

_BEFORE_THE_DEAL = {
    "undo": betting.undo,
    "clear": betting.clear,
    "leave": betting.leave,
    "deal": betting.ready,
}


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
    in_order: asyncio.Lock
    """Held until the table has changed, so that one person's presses act in the order made."""

    async def handle(self, action: str) -> None:
        await self._come_back()
        if answer := _ANSWERED_APART.get(action):
            return await answer(self)
        if action == "play" or (action == "again" and self.session.is_solo):
            return await self._play_again(action)
        try:
            await self._play(action)
        except Old as old:
            return await self._catch_up(old)
        return await self.bot.messages.of(self.session).answer(self.reply)

    async def _play(self, action: str) -> None:
        match action:
            case "move":
                await self._move(Move(self.value))
            case "insure":
                await self._act(self._insure)
            case "chip":
                await self._bet(partial(betting.add, amount=int(self.value)))
            case "bet":
                await self._bet(partial(betting.add, amount=self.reply.chosen))
            case "again":
                await self._bet(betting.repeat)
            case "box":
                await self._bet(partial(betting.choose, box=int(self.reply.chosen)))
            case _:
                await self._act(_BEFORE_THE_DEAL[action])

    async def _come_back(self) -> None:
        session = self.session
        player = session.player_of(self.reply.interaction.user.id)
        if player and session.table.in_play and session.table.seat(player.id).away:
            await self._act(dealing.come_back)
            self.bot.messages.of(session).redraw()

    async def _catch_up(self, old: Old) -> None:
        """Show the table as it is to someone who pressed it as it was."""
        await self.session.count_chips()
        await self.bot.messages.of(self.session).answer(self.reply, acted=False)
        if why := str(old):
            await self.reply.say(why)

    async def _act(self, action: Action[T]) -> T:
        async with self.in_order:
            visit = await self.bot.look(self.reply.interaction)
            return await visit.change(self.session, lambda draft: action(draft, visit.player.id))

    async def _bet(self, action: Action[T]) -> T:
        async with self.in_order:
            visit = await bettor(self.bot, self.reply.interaction)
            visit.check_may_play()
            return await visit.change(self.session, lambda draft: action(draft, visit.player.id))

    async def _move(self, move: Move) -> None:
        def play(draft: Draft, player: int) -> None:
            self.reply.check_alive()
            taps.check_move(draft, player, move, self.seen)
            dealing.play(draft, player, move)

        interaction = self.reply.interaction
        seated = self.session.player_of(interaction.user.id)
        if seated and move in (Move.HIT, Move.STAND):  # most presses; they need no look at a wallet
            async with self.in_order:
                await self.session.change(partial(play, player=seated.id), cause=interaction.id)
            return
        try:
            await self._act(play)
        except Refusal:  # their wallet may have changed since the buttons were drawn
            await self.bot.pit.recount(self.session)
            raise

    async def _play_again(self, action: str) -> None:
        """Deal in the same message if it shows the latest result, and otherwise in a new one."""
        session, pressed = self.session, pressed_message(self.reply.interaction)

        def deal(draft: Draft, player: int) -> bool:
            taps.check_solo_bet(draft, player)
            is_latest = draft.is_current(player, self.seen.version)
            if not is_latest and pressed == session.place.message:
                raise Old
            if draft.table.in_play:
                raise Refusal(f"Finish your open hand first: {self._link()}")
            if action == "play":
                betting.play_solo(draft, player, [int(bet) for bet in self.value.split(",")])
            elif is_latest:  # a button of format 1, which does not say what it bets
                betting.repeat(draft, player, Fraction(self.value))
            else:
                raise Refusal("That result is too old to repeat. `/blackjack` deals a new hand.")
            taps.note_tap(draft, player)
            return is_latest and pressed >= (session.place.message or 0)

        try:
            is_in_place = await self._bet(deal)
        except Old as old:
            is_history = pressed != session.place.message
            return await (self.reply.defer() if is_history else self._catch_up(old))
        message = self.bot.messages.of(session)
        if is_in_place:
            return await message.answer(self.reply)
        return await message.post(self.reply, keep_last=True)

    def _link(self) -> str:
        place = self.session.place
        if not place.message:
            return "`/blackjack` shows it."
        guild = self.session.key.guild or "@me"
        return f"https://discord.com/channels/{guild}/{place.channel}/{place.message}"

    def _insure(self, draft: Draft, player: int) -> None:
        taps.check_move(draft, player, Move.INSURE, self.seen)
        most = _most_insurance(draft, player)
        steps = "Insurance goes in steps of half a chip."
        # The form asks for a part of the most allowed, so that is what `half` is a share of.
        bounds = Bounds(most, HALF_CHIP, most, HALF_CHIP, "the insurance limit", steps)
        amount = read_amount(self.reply.chosen, bounds, draft.casino.chip_name)
        dealing.play(draft, player, Move.INSURE, amount)

    async def ask_insurance(self) -> None:
        most = figure(await self._act(_most_insurance))
        form = amount_form("Insurance", self._id("insure"), f"From 0.5 to {most}", "2.5", most)
        await self.reply.ask(form)

    async def ask_bet(self) -> None:
        hint = "100, 1.5k, half or all"
        await self.reply.ask(amount_form("Bet", self._id("bet"), "Chips to add to your box", hint))

    async def hint(self) -> None:
        await self.bot.pit.recount(self.session)  # the advice must be a button that they have
        decision = await self._act(dealing.take_hint)
        values = await self.bot.worker.run(jobs.move_values, decision)
        casino, faces = self.session.casino, self.bot.messages.faces
        await self.reply.send(coach.hint(casino, decision, values, faces))

    async def ping(self) -> None:
        visit = await self.bot.look(self.reply.interaction)
        if visit.player.id == players.NOBODY:
            raise Refusal("Pings are for players. Place a bet in the next round, then ask again.")
        player = await players.toggle_ping(self.bot.db, visit.player.id)
        await self.session.count_chips()
        await self.reply.say(
            "I will ping you when it is your turn at a table. Press again to stop."
            if player.ping
            else "No more pings."
        )

    def _id(self, action: str) -> str:
        """For a form, which answers the same question as the button that opened it."""
        assert self.reply.interaction.data
        *table, _ = str(self.reply.interaction.data.get("custom_id")).split(":")
        return route(*table, action)


def _most_insurance(draft: Draft, player: int) -> int:
    round, box = dealing.asked_of(draft, player)
    decision = round.decision(box, draft.players[player].funds)
    if objection := decision.objection(Move.INSURE):
        raise Refusal(objection)
    return decision.most_insurance


_ANSWERED_APART = {
    "ask-insurance": Press.ask_insurance,
    "ask-bet": Press.ask_bet,
    "hint": Press.hint,
    "ping": Press.ping,
}
"""These leave the table's message as it is."""
