"""Naming a mistake on a solo result. It is worked out after the reply, and added by an edit."""

from contextlib import suppress

from bot.client import Holecard
from bot.coach import review
from bot.engine import Bet, Round
from bot.store import Unavailable, players
from bot.tables import Session, Table
from bot.views import coach
from cogs.presses.press import Press


def follow(press: Press) -> None:
    """Call this once a move has been answered."""
    if press.bot.router.admission.is_swamped:  # play comes first, and /history will have it
        return
    table = press.session.table
    if table.solo and table.moves and not table.in_play:
        press.bot.background.start(_give(press.bot, press.session, table))


async def _give(bot: Holecard, session: Session, table: Table) -> None:
    round, deal = table.round, table.deal
    assert round
    assert deal
    bets = {number: Bet(box.player, box.bet) for number, box in round.boxes.items()}
    dealt = Round(round.rules, bets, deal.shoe, deal.start)
    if slip := await review.worst_slip(bot.worker, dealt, table.moves):
        with suppress(Unavailable):  # /history will have it
            [player] = (await players.read(bot.db, {bet.player for bet in bets.values()})).values()
            if player.tips and player.user_id:
                bot.messages.of(session).add_tip(table.dealt, coach.tip(slip))
