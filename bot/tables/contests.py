"""A contest once its time has come: its run of crowd rounds, and its end."""

from collections.abc import Mapping

from bot.casino import contests
from bot.casino.contests import LEAST_BET, Contest, Standing, State
from bot.engine import Refusal
from bot.store import contests as stored
from bot.store.players import Player
from bot.tables import dealing, lobby
from bot.tables.draft import Draft
from bot.tables.table import Stack, Stage, Table

_ROUND_BITS = 17
"""Where a round's number is added to an id: in bits that tell only which machine made it."""


def standings(table: Table, players: Mapping[int, Player]) -> list[Standing]:
    """A stack counts what is staked, so that it gives no bet away."""
    seats = {player: table.seat(player) for player in table.entrants}
    out_after = {p: seat.out_after for p, seat in seats.items() if seat.out_after is not None}
    return contests.standings({player: players[player].worth for player in seats}, out_after)


def prizes(table: Table, players: Mapping[int, Player]) -> dict[int, int]:
    """Someone who has been erased has no wallet, so their share goes to the others."""
    assert table.contest
    ranked = standings(table, players)
    payable = [standing for standing in ranked if players[standing.player].user_id]
    pool = table.contest.terms.pool(len(ranked))
    return contests.prizes(pool, payable, unpaid=len(ranked) - len(payable))


def time_out(draft: Draft) -> None:
    table = draft.table
    if table.in_play:
        return dealing.time_out(draft)
    if table.stage is Stage.LOBBY:
        return _begin_or_call_off(draft)
    _drop_out(draft)
    return _finish(draft) if table.is_decided else _deal(draft)


def end_round(draft: Draft) -> None:
    contest = _contest(draft)
    if not contest.is_over:
        draft.table.contest = contest._replace(played=contest.played + 1)
        _drop_out(draft)


def withdraw(draft: Draft, player: int) -> None:
    """A player has begun a break. A hand that has been dealt is played out."""
    table = draft.table
    if table.stage is Stage.LOBBY and _contest(draft).terms.is_duel:
        call_off(draft)
    elif table.stage is Stage.LOBBY:
        lobby.leave(draft, player)
    elif table.stage is Stage.BETTING and not table.is_decided:
        _drop_out(draft)


def decline(draft: Draft, player: int) -> None:
    """Either side may think better of a duel until it begins."""
    contest = draft.table.contest
    if not contest or contest.state is not State.LOBBY:
        raise Refusal("It is too late to decline that duel.")
    if player not in (contest.terms.host, contest.terms.invited):
        raise Refusal("That duel is for someone else. `/duel` starts one of your own.")
    call_off(draft)


def call_off(draft: Draft) -> None:
    """Return the buy-ins. One whose last round has been played is paid instead."""
    table = draft.table
    if table.is_decided:
        return _finish(draft)
    if not table.is_open:
        raise Refusal("That one is over. `/tournament start` or `/duel` opens another.")
    draft.besides += stored.calling_off(draft.key.id, draft.now)
    return _end(draft, State.CALLED_OFF)


def _begin_or_call_off(draft: Draft) -> None:
    for player in draft.table.entrants:
        if not _may_play(draft, player):
            lobby.leave(draft, player)
    if len(draft.table.entrants) < 2:
        call_off(draft)
    else:
        lobby.begin(draft)


def _may_play(draft: Draft, player: int) -> bool:
    known = draft.players[player]
    return known.user_id is not None and draft.now >= known.break_until


def _drop_out(draft: Draft) -> None:
    """Put out those who cannot play the next round, if there is one."""
    if _contest(draft).played == _contest(draft).terms.rounds:
        return
    for player in draft.table.contenders:
        if draft.players[player].worth < LEAST_BET or not _may_play(draft, player):
            dealing.unseat(draft, player)
            draft.amend_seat(player, out_after=_contest(draft).played)


def _deal(draft: Draft) -> None:
    """The silent play the minimum. If all are silent, the last Join names the round (rule 30)."""
    table, contest = draft.table, _contest(draft)
    draft.cause = contest.last_join + (contest.played + 1 << _ROUND_BITS)
    if not table.stacks:
        table.last_bet = draft.cause
        table.bet_was_informed &= contest.played == 0  # later secrets are younger than that Join
    for player in table.contenders:
        if player not in table.stacks:
            with draft.betting(player):
                table.stacks[player] = Stack(player, (LEAST_BET,))
    dealing.deal(draft)


def _finish(draft: Draft) -> None:
    table = draft.table
    ranked, won = standings(table, draft.players), prizes(table, draft.players)
    draft.besides += stored.finishing(draft.key.id, ranked, won, draft.now)
    _end(draft, State.FINISHED)


def _end(draft: Draft, state: State) -> None:
    dealing.close(draft)
    draft.table.contest = _contest(draft)._replace(state=state)
    draft.table.refunded = state is State.CALLED_OFF


def _contest(draft: Draft) -> Contest:
    assert draft.table.contest
    return draft.table.contest
