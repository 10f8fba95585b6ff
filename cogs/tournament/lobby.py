"""Who is in a contest: joining, leaving, and returning buy-ins."""

from bot.engine import LARGEST_CROWD, Message, Refusal
from bot.tables import Draft, Outdated, Stage, dealing, placing
from cogs.tournament.rules import STACK, STILL_IN, Contest, State
from cogs.tournament.state import contest_of, entrants, is_entrant
from cogs.tournament.store import START
from cogs.wallet import contests
from cogs.wallet.contests import Why, unable

OVER = Message("It is already over.")
_NOT_YOURS = Message("That duel is for someone else. Try `/duel`.")


def join(draft: Draft, player: int) -> None:
    table, terms = draft.table, _in_lobby(draft).terms
    if is_entrant(table, player):
        raise Outdated
    placing.check_open(draft)
    if terms.is_duel and player not in (terms.host, terms.invited):
        raise Refusal(_NOT_YOURS)
    if player == terms.barred:
        raise Refusal("You added the prize, so you cannot play.")
    if len(entrants(table)) >= LARGEST_CROWD:
        raise Refusal("It is full, at {most:,} players.", most=LARGEST_CROWD)
    draft.amend_seat(player, state=STILL_IN)
    table.last_bet, table.bet_was_informed = draft.cause, table.announced
    draft.besides += contests.joining(draft, player, terms.buy_in, capped=terms.capped)


def accept(draft: Draft, player: int) -> None:
    has_begun = draft.table.is_open and draft.table.stage is not Stage.LOBBY
    if has_begun and player == contest_of(draft.table).terms.invited:
        raise Outdated  # the second of a double tap
    if player == _in_lobby(draft).terms.host:
        raise Refusal("Only the other player can accept.")
    join(draft, player)
    begin(draft)


def decline(draft: Draft, player: int) -> None:
    """Call off a duel that has yet to begin. Either side may."""
    if draft.table.stage is not Stage.LOBBY:
        raise Refusal("It is too late to decline.")
    terms = contest_of(draft.table).terms
    if player not in (terms.host, terms.invited):
        raise Refusal(_NOT_YOURS)
    refund_all(draft, Why.WITHDRAWN if player == terms.host else Why.DECLINED)


def leave(draft: Draft, player: int) -> None:
    _in_lobby(draft)
    if not is_entrant(draft.table, player):
        raise Outdated
    refund(draft, player)


def start(draft: Draft, player: int) -> None:
    """Begin early, if this is the host."""
    if player != _in_lobby(draft).terms.host:
        raise Refusal("Only its host can start it early.")
    joined = entrants(draft.table)
    if len(joined) - len(unable(draft, joined)) < 2:
        raise Refusal("It takes two players. Wait for more.")
    begin(draft)


def begin(draft: Draft) -> None:
    """Begin with those who can still play, or call it off if they are too few."""
    table, contest = draft.table, _in_lobby(draft)
    for player in unable(draft, entrants(table)):
        refund(draft, player)
    if len(entrants(table)) < 2:
        refund_all(draft, Why.TOO_FEW)
        return
    table.state = contest._replace(state=State.RUNNING, last_join=table.last_bet)
    for player in entrants(table):
        draft.hand_out(player, STACK)
        draft.amend_seat(player, is_regular=True)
    draft.besides += contests.beginning(draft.key.id, draft.now)
    draft.besides += contests.queuing(draft.key.id, START, draft.now)
    draft.ask_afresh()


def _in_lobby(draft: Draft) -> Contest:
    if not draft.table.is_open:
        raise Refusal(OVER)
    if draft.table.stage is not Stage.LOBBY:
        raise Refusal("It has begun. Nobody can join or leave.")
    return contest_of(draft.table)


def refund(draft: Draft, player: int) -> None:
    dealing.unseat(draft, player)
    draft.amend_seat(player, state=None)
    draft.besides += contests.leaving(draft.key.id, player, draft.now)


def refund_all(draft: Draft, why: Why) -> None:
    table = draft.table
    draft.besides += contests.calling_off(draft.key.id, why, draft.now)
    dealing.close(draft)
    table.state = contest_of(table)._replace(state=State.CALLED_OFF, why=why)
    table.refunded = True
