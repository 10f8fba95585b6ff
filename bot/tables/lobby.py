"""A contest before it begins: opening it, joining and leaving."""

from bot.casino.contests import STACK, Contest, State, Terms, contest_rules
from bot.engine import LARGEST_CROWD, Refusal
from bot.store import contests as stored
from bot.tables import placing
from bot.tables.draft import Draft, Old
from bot.tables.modes import CONTEST


def open_lobby(draft: Draft, channel: int, terms: Terms) -> None:
    table = draft.table
    if table.contest:
        raise Refusal("That has been done already, so nothing was changed.")
    placing.check_open(draft)
    table.kind, table.contest = CONTEST.name, Contest(terms)
    table.rules, table.lasting, table.is_open = contest_rules(table.rules), False, True
    for named in filter(None, (terms.host, terms.invited)):
        draft.amend_seat(named)  # so that their names are at hand
    draft.besides.append(stored.opening(draft.key, channel, terms, draft.now))


def join(draft: Draft, player: int) -> None:
    table, terms = draft.table, _in_lobby(draft).terms
    if table.seat(player).is_entrant:
        raise Old
    placing.check_open(draft)
    if terms.is_duel and player not in (terms.host, terms.invited):
        raise Refusal("That duel is for someone else. `/duel` starts one of your own.")
    if player == terms.barred:
        raise Refusal("You added this tournament's prize, so you cannot play for it.")
    if len(table.entrants) >= LARGEST_CROWD:
        raise Refusal("This tournament is full, at {most:,} players.", most=LARGEST_CROWD)
    draft.amend_seat(player, is_entrant=True)
    table.last_bet, table.bet_was_informed = draft.cause, table.announced
    draft.besides += stored.joining(
        draft.key.id, terms, draft.casino, draft.players[player], draft.cause, draft.now
    )


def accept(draft: Draft, player: int) -> None:
    contest = draft.table.contest
    if contest and contest.state is State.RUNNING and player == contest.terms.invited:
        raise Old  # the second of a double tap
    if player == _in_lobby(draft).terms.host:
        raise Refusal("It is for the other player to accept.")
    join(draft, player)
    begin(draft)


def leave(draft: Draft, player: int) -> None:
    _in_lobby(draft)
    if not draft.table.seat(player).is_entrant:
        raise Old
    draft.amend_seat(player, is_entrant=False)
    key = draft.cause or int(draft.now * 10**6)  # a break has no interaction here
    draft.besides += stored.leaving(draft.key.id, player, key, draft.now)


def start(draft: Draft, player: int) -> None:
    """The host has pressed Start."""
    if player != _in_lobby(draft).terms.host:
        raise Refusal("Only its host can start it early.")
    if len(draft.table.entrants) < 2:
        raise Refusal("It takes two players. Wait for more, or use `/tournament cancel`.")
    begin(draft)


def begin(draft: Draft) -> None:
    table, contest = draft.table, _in_lobby(draft)
    table.contest = contest._replace(state=State.RUNNING, last_join=table.last_bet)
    for player in table.entrants:
        draft.hand_out(player, STACK)
        draft.amend_seat(player, is_regular=True)
    draft.besides += stored.beginning(draft.key.id, draft.now)
    draft.ask_afresh()


def _in_lobby(draft: Draft) -> Contest:
    contest = draft.table.contest
    if not contest or contest.is_over:
        raise Refusal("That one is over. `/tournament start` or `/duel` opens another.")
    if contest.state is State.RUNNING:
        raise Refusal("It has begun, so nobody can join or leave now.")
    return contest
