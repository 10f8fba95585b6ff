"""What each button, menu and form on a table's message does."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

import discord

from bot import jobs
from bot.amounts import Bounds, read_amount
from bot.chat.reply import Reply
from bot.client import Holecard
from bot.engine import Move, Refusal, figure
from bot.engine.chips import HALF_CHIP
from bot.store import players
from bot.tables import Draft, Old, Session, betting, dealing
from bot.views import coach
from bot.views.screen import amount_form, route

T = TypeVar("T")
Action = Callable[[Draft, int], T]
"""Takes the table's draft and the player who pressed."""

DOUBLE_TAP_SECONDS = 0.5

_AT_THE_RAIL = {
    "undo": betting.undo,
    "clear": betting.clear,
    "leave": betting.leave,
    "deal": betting.ready,
}


@dataclass(slots=True)
class Press:
    bot: Holecard
    reply: Reply
    session: Session
    drawn: int
    """The version of the table that the button was drawn for."""
    value: str

    async def handle(self, action: str) -> None:
        try:
            if answer := _ANSWERED_APART.get(action):
                return await answer(self)
            await self._play(action)
        except Old:
            if self.reply.interaction.type is discord.InteractionType.modal_submit:
                raise Refusal(
                    "The table moved on while you typed, so nothing was staked."
                ) from None
            await self.session.count_chips()
        return await self.bot.messages.of(self.session).answer(self.reply)

    async def _play(self, action: str) -> None:
        value = self.value
        match action:
            case "move":
                await self._move(Move(value))
            case "insure":
                await self._act(self._insure)
            case "chip":
                await self._bet(lambda draft, player: betting.add(draft, player, int(value)))
            case "bet":
                await self._bet(lambda draft, player: betting.add(draft, player, self.reply.chosen))
            case "again":
                await self._bet(self._again)
            case "box":
                box = int(self.reply.chosen)
                await self._bet(lambda draft, player: betting.choose(draft, player, box))
            case _:
                await self._act(_AT_THE_RAIL[action])

    async def _act(self, action: Action[T], *, is_bet: bool = False) -> T:
        visit = await self.bot.visit(self.reply.interaction)

        def act(draft: Draft) -> T:
            draft.check_current(visit.player.id, self.drawn)
            if is_bet:
                visit.check_may_play()
            return action(draft, visit.player.id)

        return await visit.change(self.session, act)

    async def _bet(self, action: Action[object]) -> None:
        await self._act(action, is_bet=True)

    async def _move(self, move: Move) -> None:
        seated = self.session.player_of(self.reply.interaction.user.id)
        if not seated:
            return await self._act(lambda draft, player: dealing.play(draft, player, move))
        if move not in (Move.HIT, Move.STAND):
            try:
                return await self._act(lambda draft, player: dealing.play(draft, player, move))
            except Refusal:  # their wallet may have changed since the buttons were drawn
                await self.session.count_chips()
                if self.session.players.get(seated.id) != seated:
                    self.bot.messages.of(self.session).redraw()
                raise

        def play(draft: Draft) -> None:  # most presses are these, and need no look at the wallet
            draft.check_current(seated.id, self.drawn)
            dealing.play(draft, seated.id, move)

        return await self.session.change(play)

    def _again(self, draft: Draft, player: int) -> None:
        """A blackjack puts Again straight back under the finger, on a screen that is not old."""
        table, (bet, at) = draft.table, self.session.last_again
        dealt_just_now = bet == table.last_bet and draft.now - at < DOUBLE_TAP_SECONDS
        if table.solo and dealt_just_now and not table.moves:
            raise Old
        betting.repeat(draft, player, Fraction(self.value))
        self.session.last_again = draft.cause, draft.now

    def _insure(self, draft: Draft, player: int) -> None:
        most, wallet = _most_insurance(draft, player), draft.players[player].balance
        steps = "Insurance goes in steps of half a chip."
        bounds = Bounds(wallet, HALF_CHIP, most, HALF_CHIP, "the insurance limit", steps)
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
        decision = await self._act(dealing.take_hint)
        values = await self.bot.worker.run(jobs.move_values, decision)
        casino, faces = self.session.casino, self.bot.messages.faces
        await self.reply.send(coach.hint(casino, decision, values, faces))

    async def ping(self) -> None:
        visit = await self.bot.visit(self.reply.interaction)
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
