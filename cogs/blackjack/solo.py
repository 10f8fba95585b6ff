"""`/blackjack`, and the presses that deal another solo hand."""

from collections.abc import Mapping, Sequence

import discord
from discord import app_commands

from bot.chat.feature import PUBLIC, Feature
from bot.chat.screen import Screen, amount_form
from bot.chat.table.scene import Scene, Views
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.tables import Draft, Outdated, Session, betting
from bot.tables.slips import Amount
from cogs.blackjack.bet import SIDE_BET_OPTIONS, side_bets_in, suggest
from cogs.blackjack.press import Press, PressHandler, bettor
from cogs.blackjack.presses import MOVES
from cogs.blackjack.views import solo, solo_bets
from cogs.blackjack.views.betting import side_bets_form
from cogs.progress import views as progress
from cogs.progress.news import NewsWatcher
from cogs.wallet import views as wallet
from cogs.wallet.cog import claim_free_chips

STILL_OPEN = Message("Finish this hand first.")


class _NoBet(Exception):
    """There is no bet to deal, so chips are offered instead."""


class Solo(Feature):
    """The `/blackjack` command."""

    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._news = NewsWatcher(bot.db, bot.background)
        bot.pit.subscribe(self._news)
        bot.messages.views["solo"] = Views(self._draw_solo)

    def _draw_solo(self, scene: Scene) -> Screen:
        news = self._news.on_result(scene.key, scene.table.dealt)
        return solo.draw(scene, progress.news(news) if news else "")

    @app_commands.command(description="Play a hand on your own.", extras=PUBLIC)
    @app_commands.describe(
        bet="Such as 250, half or 1.5k. Empty repeats your last bet",
        bet2="A bet on a second box",
        bet3="A bet on a third box",
        private="Only you see the game",
        **SIDE_BET_OPTIONS,
    )
    @app_commands.autocomplete(bet=suggest, bet2=suggest, bet3=suggest)
    async def blackjack(
        self,
        interaction: discord.Interaction,
        bet: str | None = None,
        bet2: str | None = None,
        bet3: str | None = None,
        pairs: str | None = None,
        poker: str | None = None,
        private: bool = False,
    ) -> None:
        visit = await bettor(self.bot, interaction)
        session = self.bot.pit.solo(visit.guild, visit.user, visit.channel)
        player, typed, side_bets = visit.player, [bet, bet2, bet3], side_bets_in(interaction)

        def deal(draft: Draft) -> None:
            if draft.table.in_play:
                raise Outdated
            visit.check_may_play()
            if solo_bets.is_broke(player, draft.table.rules):
                raise _NoBet
            draft.table.private = private
            if any(typed):
                betting.play_solo(draft, player.id, typed, side_bets)
                return
            seat = draft.table.seat(player.id)
            same = solo_bets.repeats_of(seat, draft.table.rules)[0]
            if not seat.last_bets or not same.suits(player):
                raise _NoBet
            bets, beside = solo_bets.unpack(same.packed)
            betting.play_solo(draft, player.id, bets, beside | side_bets)

        try:
            await visit.change(session, deal)
        except _NoBet:
            rules = visit.casino.rules_in(visit.channel, visit.parent)
            await visit.reply.send(solo_bets.offer(visit.casino, rules, player, private=private))
        except Outdated:
            await self.bot.messages.of(session).post(visit.reply, note=STILL_OPEN)
        else:
            await self.bot.messages.of(session).post(visit.reply, keep_last=True)


async def _ask_side_bets(press: Press) -> None:
    bets, beside = solo_bets.unpack(press.value)
    title = Message("Deal {bet:chips} with side bets", bet=sum(bets))
    id = press.form_id("side", press.value)
    await press.reply.ask(side_bets_form(title, id, beside, min(filter(None, bets))))


async def _ask_new_bet(press: Press) -> None:
    id, hint = press.form_id("new", press.value), Message("Such as 250, half or 1.5k")
    await press.reply.ask(amount_form(Message("New bet"), id, Message("Your bet"), hint))


async def _free_chips(press: Press) -> None:
    """Claim free chips if the player is still broke, and show a way to bet."""
    bot, reply, session = press.bot, press.reply, press.session
    receipt = None
    async with press.in_order:
        visit = await bot.look(reply.interaction)
        player, rules = visit.player, visit.casino.rules_in(visit.channel, visit.parent)
        if solo_bets.is_broke(player, rules):
            claim = await claim_free_chips(bot, visit)
            player, receipt = claim.player, wallet.claimed(visit.casino, claim, visit.now)
        await session.count_chips()
    offer = solo_bets.offer(visit.casino, rules, player, private=solo_bets.is_private(press.value))
    if _is_on_the_table(press):
        await press.show()
    elif press.seen.version == solo_bets.NO_HAND:
        await reply.update(offer)
    else:  # an old result is history, and stays as it is
        await reply.send(offer)
    if receipt:
        if not _is_on_the_table(press):
            bot.messages.changed(session)
        await reply.say(receipt)


def _is_on_the_table(press: Press) -> bool:
    """Whether the pressed message is the table's own, and may show its hand."""
    session = press.session
    is_as_private = solo_bets.is_private(press.value) == session.table.private
    return is_as_private and press.reply.pressed == session.place.message


async def _deal(press: Press, bets: Sequence[Amount], side_bets: Mapping[str, Amount]) -> None:
    """Deal in the same message if it shows the latest result, and otherwise in a new one."""
    session, pressed = press.session, press.reply.pressed

    def deal(draft: Draft, player: int) -> bool:
        is_latest = draft.is_current(player, press.seen.version)
        if not is_latest and _is_on_the_table(press):
            raise Outdated
        if draft.table.in_play:
            raise _finish_first(session)
        draft.table.private = solo_bets.is_private(press.value)
        betting.play_solo(draft, player, bets, side_bets)
        return is_latest and pressed >= (session.place.message or 0)

    try:
        is_in_place = await press.bet(deal)
    except Outdated:
        if _is_on_the_table(press):
            raise
        return await press.reply.defer()  # an old result is history, and stays as it is
    if is_in_place:
        return await press.show()
    return await press.message.post(press.reply, keep_last=True)


def _finish_first(session: Session) -> Refusal:
    channel, message = session.place
    if not (channel and message) or session.table.private:
        return Refusal("Finish your hand first. `/blackjack` shows it.")
    link = f"https://discord.com/channels/{session.key.guild or '@me'}/{channel}/{message}"
    return Refusal("Finish your hand first: {link}", link=link)


PRESSES: dict[str, PressHandler] = MOVES | {
    "play": lambda press: _deal(press, *solo_bets.unpack(press.value)),
    "ask": _ask_side_bets,
    "side": lambda press: _deal(press, solo_bets.unpack(press.value)[0], press.typed_side_bets),
    "ask-new": _ask_new_bet,
    "new": lambda press: _deal(press, [press.reply.chosen.strip() or "0"], {}),
    "free": _free_chips,
}
