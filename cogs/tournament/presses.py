"""How players reach a contest's table: its lobby's buttons, and `/bet`."""

from bot.casino.players import Player
from bot.chat.feature import Feature
from bot.engine import Message, Refusal
from bot.tables import Draft, Session, Stage
from cogs.blackjack.hooks import Candidate, OtherGame, Press, PressHandler
from cogs.tournament import hosting, lobby, queries
from cogs.tournament.mode import NO_MORE_ROUNDS, objection_to_bet
from cogs.tournament.rules import Contest, State
from cogs.tournament.state import contest_of, is_contest, is_entrant, out_after
from cogs.tournament.views.contest import name
from cogs.wallet import buy_ins
from cogs.wallet.settings import has_member_contests

JUST_ENDED_SECONDS = 120
"""For this long, a contest's players may not have seen that it is over."""


class ContestGame(Feature, OtherGame):
    """Takes the presses on a contest's table, and offers it to `/bet`."""

    table_kind = "contest"

    def presses(self) -> dict[str, PressHandler]:
        return {"join": _join, "quit": _quit, "start": _start, "accept": _accept, "refuse": _refuse}

    async def check_press(self, session: Session) -> None:
        if not is_contest(await session.look()):
            raise Refusal(lobby.OVER)

    async def candidates(self, player: Player, channel: int) -> list[Candidate]:
        since, found = self.bot.now() - JUST_ENDED_SECONDS, []
        ids = await queries.entered_or_ended(self.bot.db, player.guild, channel, player.id, since)
        for session in [self.bot.pit.game(player.guild, id, channel) for id in ids]:
            table = await session.look()
            if not (is_contest(table) and is_entrant(table, player.id)):
                continue
            contest = contest_of(table)
            if out_after(table, player.id) in (None, contest.played):
                starts = _starts(contest)
                takes_bet = not (starts or objection_to_bet(table, player.id))
                found.append(Candidate(session, name(contest), takes_bet, starts))
        return found

    def check_bet(self, draft: Draft, player: int) -> None:
        """Refuse a bet on a contest that has not begun. Its mode makes the other refusals."""
        if not is_contest(draft.table):
            raise Refusal(NO_MORE_ROUNDS)
        if draft.table.stage is Stage.LOBBY:
            raise Refusal("It has not begun. Bet once it has.")

    def ask_when_over(self, amount: str) -> Message:
        return Message(
            "You have no more rounds. Bet **{amount}** from your wallet at the table?",
            amount=amount,
        )


def _starts(contest: Contest) -> Message | None:
    if contest.state is not State.LOBBY:
        return None
    if contest.terms.is_duel:
        return Message("It has not begun. Bet once it has.")
    return Message("The tournament takes bets from {at:date}.", at=contest.terms.starts_at)


async def _join(press: Press) -> None:
    await _check_may_join(press)
    await press.bet(lobby.join)
    await press.show()


async def _accept(press: Press) -> None:
    await _check_may_join(press)
    await press.session.count_chips()  # a break may have begun in another process
    await press.bet(lobby.accept)
    press.bot.outbox.wake()
    await press.show()


async def _quit(press: Press) -> None:
    await press.act(lobby.leave)
    await press.show()


async def _refuse(press: Press) -> None:
    # `press.player` also knows someone who was challenged and has no wallet.
    await press.act(lambda draft, _: lobby.decline(draft, press.player))
    await press.show()


async def _start(press: Press) -> None:
    (await press.bot.look(press.reply.interaction)).check_not_barred()
    await press.session.count_chips()  # a break may have begun in another process
    await press.act(lobby.start)
    press.bot.outbox.wake()
    await press.show()


async def _check_may_join(press: Press) -> None:
    table = press.session.table
    visit = await press.bot.look(press.reply.interaction)
    terms, player = contest_of(table).terms, visit.player
    is_for_others = terms.is_duel and press.player != terms.invited
    if is_for_others or is_entrant(table, player.id) or not table.is_open:
        return
    visit.check_may_play()
    if terms.capped and not terms.is_duel and not has_member_contests(visit.casino):
        raise Refusal(hosting.STAFF_ONLY)
    buy_ins.check_may_pay(visit, terms.buy_in, capped=terms.capped)
