"""The presses that place, change and repeat bets at a channel's table."""

from functools import partial

from bot.engine import Message
from bot.tables import Draft, Old, betting, taps
from bot.views import forms
from bot.views.screen import amount_form
from cogs.presses.press import Press


async def chip(press: Press) -> None:
    await press.bet(partial(betting.add, amount=int(press.value)))
    await press.show()


async def ask_amount(press: Press) -> None:
    label, hint = Message("Amount to add to your box"), Message("100, 1.5k, half or all")
    await press.reply.ask(amount_form(Message("Bet"), press.form_id("bet"), label, hint))


async def amount(press: Press) -> None:
    await press.bet(partial(betting.add, amount=press.reply.chosen))
    await press.show()


async def ask_side_bets(press: Press) -> None:
    async with press.in_order:
        visit = await press.bot.look(press.reply.interaction)
        table = await press.session.look()
    box = betting.picked_box(table, visit.player.id)
    stack = table.stacks[box]
    title = (
        Message("Side bets") if table.mode.is_crowd else Message("Side bets on box {box}", box=box)
    )
    await press.reply.ask(
        forms.side_bets(title, press.form_id("sides"), stack.side_bets, stack.amount)
    )


async def side_bets(press: Press) -> None:
    await press.bet(partial(betting.set_side_bets, side_bets=press.typed_side_bets))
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
    def repeat(draft: Draft, player: int) -> None:
        seat = draft.table.seat(player)
        if taps.is_hasty(draft, player) and (
            seat.box or (draft.table.in_play and not draft.table.moves)
        ):
            raise Old  # the first tap bet, and perhaps brought the deal
        betting.repeat(draft, player)
        taps.note_tap(draft, player)

    await press.bet(repeat)
    await press.show()


async def own(press: Press) -> None:
    await press.session.look()
    await press.show()
