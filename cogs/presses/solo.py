"""The presses that deal a solo hand."""

from fractions import Fraction
from functools import partial

from bot.engine import Message, Refusal
from bot.tables import Draft, Old, Session, betting, taps
from bot.views import forms, solo_bets, wallet
from bot.views.screen import amount_form
from cogs.presses.press import Action, Press
from cogs.wallet import claim_free_chips


async def again_as_in_format_1(press: Press) -> None:
    """Those buttons do not say what they bet."""

    def repeat(draft: Draft, player: int) -> None:
        if not draft.is_current(player, press.seen.version):
            raise Refusal("That result is too old to repeat. `/blackjack` deals a new hand.")
        betting.repeat(draft, player, Fraction(press.value))

    await _deal_solo(press, repeat)


async def play_solo(press: Press) -> None:
    bets, beside = forms.unpack(press.value)
    await _deal_solo(press, partial(betting.play_solo, amounts=bets, side_bets=beside))


async def ask_solo_side_bets(press: Press) -> None:
    bets, beside = forms.unpack(press.value)
    title = Message("Deal {bet:chips} with side bets", bet=sum(bets))
    id = press.form_id("side", press.value)
    await press.reply.ask(forms.side_bets(title, id, beside, min(filter(None, bets))))


async def play_solo_with_side_bets(press: Press) -> None:
    bets, _ = forms.unpack(press.value)
    beside = press.typed_side_bets
    await _deal_solo(press, partial(betting.play_solo, amounts=bets, side_bets=beside))


async def ask_new_bet(press: Press) -> None:
    id, hint = press.form_id("new", press.value), Message("Such as 100, 1.5k, half or all")
    await press.reply.ask(amount_form(Message("Deal a new hand"), id, Message("Your bet"), hint))


async def play_new_bet(press: Press) -> None:
    await _deal_solo(press, partial(betting.play_solo, amounts=[press.reply.chosen.strip() or "0"]))


async def free_chips(press: Press) -> None:
    """Claim them if the player is still broke, and show a way to bet."""
    bot, reply, session = press.bot, press.reply, press.session
    receipt = None
    async with press.in_order:
        visit = await bot.look(reply.interaction)
        player, rules = visit.player, visit.casino.rules_in(visit.channel, visit.parent)
        if solo_bets.is_broke(player, rules):
            claim = await claim_free_chips(bot, visit)
            player, receipt = claim.player, wallet.claimed(visit.casino, claim, visit.now)
        await session.count_chips()
    offer = solo_bets.offer(visit.casino, rules, player, private=forms.is_private(press.value))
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
    is_as_private = forms.is_private(press.value) == session.table.private
    return is_as_private and press.reply.pressed == session.place.message


async def _deal_solo(press: Press, place: Action[None]) -> None:
    """Deal in the same message if it shows the latest result, and otherwise in a new one."""
    session, pressed = press.session, press.reply.pressed

    def deal(draft: Draft, player: int) -> bool:
        taps.check_solo_bet(draft, player)
        is_latest = draft.is_current(player, press.seen.version)
        if not is_latest and _is_on_the_table(press):
            raise Old
        if draft.table.in_play:
            raise _finish_first(session)
        draft.table.private = forms.is_private(press.value)
        place(draft, player)
        taps.note_tap(draft, player)
        return is_latest and pressed >= (session.place.message or 0)

    try:
        is_in_place = await press.bet(deal)
    except Old:
        if _is_on_the_table(press):
            raise
        return await press.reply.defer()  # an old result is history, and stays as it is
    if is_in_place:
        return await press.show()
    return await press.bot.messages.of(session).post(press.reply, keep_last=True)


def _finish_first(session: Session) -> Refusal:
    channel, message = session.place
    if not (channel and message) or session.table.private:
        return Refusal("Finish your open hand first. `/blackjack` shows it.")
    link = f"https://discord.com/channels/{session.key.guild or '@me'}/{channel}/{message}"
    return Refusal("Finish your open hand first: {link}", link=link)


ACTIONS = {
    "again": again_as_in_format_1,
    "play": play_solo,
    "ask": ask_solo_side_bets,
    "side": play_solo_with_side_bets,
    "ask-new": ask_new_bet,
    "new": play_new_bet,
    "free": free_chips,
}
