"""The presses on a contest that has yet to begin."""

from bot.casino import gifts
from bot.engine import Refusal
from bot.tables import contests, lobby
from cogs.presses.press import Press


async def join(press: Press) -> None:
    await _check_may_pay(press)
    await press.bet(lobby.join)
    await press.show()


async def accept(press: Press) -> None:
    await _check_may_pay(press)
    await press.bet(lobby.accept)
    await press.show()


async def leave(press: Press) -> None:
    await press.act(lobby.leave)
    await press.show()


async def refuse(press: Press) -> None:
    await press.act(contests.decline)
    await press.show()


async def start(press: Press) -> None:
    await press.act(lobby.start)
    press.bot.herald.follow(press.session)
    await press.show()


async def _check_may_pay(press: Press) -> None:
    """The database holds the wallet and the gift cap. This says sooner, and more plainly."""
    table, interaction = press.session.table, press.reply.interaction
    visit = await press.bot.look(interaction)
    assert table.contest
    terms, player = table.contest.terms, visit.player
    is_for_others = terms.is_duel and player.id != terms.invited
    if not terms.buy_in or is_for_others or table.seat(player.id).is_entrant or not table.is_open:
        return
    if terms.capped:
        gifts.check_contender(visit.casino, interaction.user.created_at.timestamp(), visit.now)
    if player.balance < terms.buy_in:
        raise Refusal(
            "It costs {buy_in:chips}, and you have {wallet:chips}. "
            "`/daily` gives you more, or says when it can.",
            buy_in=terms.buy_in,
            wallet=player.balance,
        )
