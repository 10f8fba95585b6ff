"""The presses that place, change and repeat bets."""

from fractions import Fraction
from functools import partial

from bot.engine import SIDE_BETS, Refusal, figure
from bot.tables import Draft, Old, Session, betting, taps
from bot.views import forms
from bot.views.screen import amount_form
from cogs.presses.press import Action, Press


async def chip(press: Press) -> None:
    await press.bet(partial(betting.add, amount=int(press.value)))
    await press.show()


async def ask_amount(press: Press) -> None:
    label, hint = "Chips to add to your box", "100, 1.5k, half or all"
    await press.reply.ask(amount_form("Bet", press.form_id("bet"), label, hint))


async def amount(press: Press) -> None:
    await press.bet(partial(betting.add, amount=press.reply.chosen))
    await press.show()


async def ask_side_bets(press: Press) -> None:
    async with press.in_order:
        visit = await press.bot.look(press.reply.interaction)
        table = await press.session.look()
    box = betting.picked_box(table, visit.player.id)
    stack, title = table.stacks[box], f"Side bets on box {box}"
    await press.reply.ask(
        forms.side_bets(title, press.form_id("sides"), stack.side_bets, stack.amount)
    )


async def side_bets(press: Press) -> None:
    await press.bet(partial(betting.set_side_bets, side_bets=_typed_side_bets(press)))
    await press.show()


async def box(press: Press) -> None:
    await press.bet(partial(betting.choose, box=int(press.reply.chosen)))
    await press.show()


async def undo(press: Press) -> None:
    await press.act(betting.undo)
    await press.show()


async def clear(press: Press) -> None:
    await press.act(betting.clear)
    await press.show()


async def leave(press: Press) -> None:
    await press.act(betting.leave)
    await press.show()


async def deal(press: Press) -> None:
    await press.act(betting.ready)
    await press.show()


async def again(press: Press) -> None:
    def as_format_1(draft: Draft, player: int) -> None:
        """Its solo buttons do not say what they bet."""
        if not draft.is_current(player, press.seen.version):
            raise Refusal("That result is too old to repeat. `/blackjack` deals a new hand.")
        betting.repeat(draft, player, Fraction(press.value))

    if press.session.is_solo:
        return await _deal_solo(press, as_format_1)
    await press.bet(betting.repeat)
    return await press.show()


async def play_solo(press: Press) -> None:
    bets, beside = forms.unpack(press.value)
    await _deal_solo(press, partial(betting.play_solo, amounts=bets, side_bets=beside))


async def ask_solo_side_bets(press: Press) -> None:
    bets, beside = forms.unpack(press.value)
    title, id = f"Deal {figure(sum(bets))} with side bets", press.form_id("side", press.value)
    await press.reply.ask(forms.side_bets(title, id, beside, min(filter(None, bets))))


async def play_solo_with_side_bets(press: Press) -> None:
    bets, _ = forms.unpack(press.value)
    beside = _typed_side_bets(press)
    await _deal_solo(press, partial(betting.play_solo, amounts=bets, side_bets=beside))


def _typed_side_bets(press: Press) -> dict[str, str]:
    typed = press.reply.typed
    return {name: typed.get(bet.option, "") for name, bet in SIDE_BETS.items()}


async def _deal_solo(press: Press, place: Action[None]) -> None:
    """Deal in the same message if it shows the latest result, and otherwise in a new one."""
    session, pressed = press.session, press.reply.pressed

    def deal(draft: Draft, player: int) -> bool:
        taps.check_solo_bet(draft, player)
        is_latest = draft.is_current(player, press.seen.version)
        if not is_latest and pressed == session.place.message:
            raise Old
        if draft.table.in_play:
            raise _finish_first(session)
        place(draft, player)
        taps.note_tap(draft, player)
        return is_latest and pressed >= (session.place.message or 0)

    try:
        is_in_place = await press.bet(deal)
    except Old:
        if pressed == session.place.message:
            raise
        return await press.reply.defer()  # an old result is history, and stays as it is
    if is_in_place:
        return await press.show()
    return await press.bot.messages.of(session).post(press.reply, keep_last=True)


def _finish_first(session: Session) -> Refusal:
    channel, message = session.place
    if not message:
        return Refusal("Finish your open hand first. `/blackjack` shows it.")
    link = f"https://discord.com/channels/{session.key.guild or '@me'}/{channel}/{message}"
    return Refusal("Finish your open hand first: {link}", link=link)
