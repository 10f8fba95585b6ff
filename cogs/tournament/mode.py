"""How a contest's table plays: its lobby, its run of crowd rounds, and its end."""

from collections.abc import Collection, Mapping

from bot.casino import Casino
from bot.casino.players import Player
from bot.db import Statement
from bot.engine import Message, Refusal
from bot.rounds.record import Note
from bot.tables import Crowd, Draft, Outdated, betting, dealing, placing, register
from bot.tables.table import BaseTable, Stack, Stage, Table
from cogs.tournament import forms, lobby, state, store
from cogs.tournament.rules import LEAST_BET, Contest, Entry, State, Terms, contest_rules
from cogs.tournament.state import contenders, contest_of, entrants, is_decided, is_entrant
from cogs.wallet import contests
from cogs.wallet.contests import Offer, Why

NO_MORE_ROUNDS = Message("There are no more rounds.")
_ROUND_BITS = 17
"""Where a round's number is added to an id: in bits that tell only which machine made it."""


class ContestMode(Crowd):
    """A crowd table for those who have joined, who play a set number of rounds for stacks."""

    name = route = "contest"
    has_own_purse = True
    encode, decode = staticmethod(forms.encode), staticmethod(forms.decode)
    encode_seat, decode_seat = staticmethod(forms.encode_entry), staticmethod(forms.decode_entry)

    def before_bet(self, draft: Draft, player: int) -> None:
        if objection := objection_to_bet(draft.table, player):
            raise Refusal(objection)
        draft.amend_seat(player, away=False)

    def bet_by_default(self, draft: Draft, player: int) -> None:
        betting.add(draft, player, LEAST_BET)

    def check_hint(self, draft: Draft) -> None:
        raise Refusal("This game has no hints.")

    def follow_rules(self, draft: Draft, channel: int) -> None:
        """Keep the rules that the lobby opened with."""

    def tidy_seats(self, table: Table) -> None:
        """Keep the seats in the order of joining, and whoever is away as away."""

    def stage_between_rounds(self, table: BaseTable) -> Stage:
        if not table.is_open:
            return super().stage_between_rounds(table)
        return Stage.LOBBY if contest_of(table).state is State.LOBBY else Stage.BETTING

    def time_limit(self, table: BaseTable, casino: Casino) -> int | None:
        is_due = table.stage is Stage.LOBBY or is_decided(table)
        return 0 if is_due else super().time_limit(table, casino)

    def fixed_deadline(self, table: BaseTable) -> float | None:
        return contest_of(table).terms.starts_at if table.stage is Stage.LOBBY else None

    def time_out(self, draft: Draft) -> None:
        table = draft.table
        if table.in_play:
            return dealing.time_out(draft)
        if table.stage is Stage.LOBBY:
            is_duel = contest_of(table).terms.is_duel
            return lobby.refund_all(draft, Why.EXPIRED) if is_duel else lobby.begin(draft)
        if is_decided(table):
            return _finish(draft)
        _drop_out(draft)  # if that decides it, the timer rings again, once it is known who has left
        return _deal(draft) if table.is_open and not is_decided(table) else None

    def after_round(self, draft: Draft) -> None:
        table, contest = draft.table, contest_of(draft.table)
        if contest.is_over:
            return
        # In a crowd, a box's number is its player's id.
        moved = {m.play.box for m in table.moves if not m.note & (Note.TIMED_OUT | Note.CLOSED)}
        missed = dict(contest.missed)
        for player in sorted(set(contest.silent) - moved):
            missed[player] = missed.get(player, 0) + 1
        table.state = contest._replace(played=contest.played + 1, silent=(), missed=missed)
        _drop_out(draft)

    def members_to_check(self, table: BaseTable, players: Mapping[int, Player]) -> list[Player]:
        if not is_decided(table):
            return []
        ranked = [players[standing.player] for standing in state.standings(table, players)]
        return [player for player in ranked if not state.is_absent(table, player)]

    def committed(self, table: BaseTable) -> set[int]:
        if not table.is_open:
            return super().committed(table)
        return {*entrants(table), contest_of(table).terms.invited}

    def is_waiting_for(self, table: BaseTable, player: int) -> bool:
        is_invited = table.stage is Stage.LOBBY and player == contest_of(table).terms.invited
        return table.is_open and (is_invited or state.is_contending(table, player))

    def let_go(self, draft: Draft, player: int) -> None:
        """Let go of all who are on a break or erased. A hand that has been dealt is played out."""
        table, terms = draft.table, contest_of(draft.table).terms
        is_offer = terms.is_duel and table.stage is Stage.LOBBY
        unable = contests.unable(
            draft, (terms.host, terms.invited) if is_offer else contenders(table)
        )
        if not unable or not table.is_open or table.in_play or is_decided(table):
            raise Outdated
        return lobby.refund_all(draft, Why.TOO_FEW) if is_offer else _drop_out(draft)

    def remove(self, draft: Draft, players: Collection[int]) -> None:
        """Take players out as if they had never joined. The others play on, if enough are left."""
        table = draft.table
        if not table.is_open or is_decided(table):
            raise Outdated
        _refund(draft, [player for player in players if is_entrant(table, player)])

    def close(self, draft: Draft, why: str) -> None:
        """Return the buy-ins. One whose last round has been played is paid instead."""
        if is_decided(draft.table):
            return _finish(draft)
        if not draft.table.is_open:
            raise Refusal(lobby.OVER)
        return lobby.refund_all(draft, Why(why))

    def voiding(self, purse: int, now: float) -> list[Statement]:
        return contests.calling_off(purse, Why.CANCELLED, now)


CONTEST = register(ContestMode())


def open_lobby(draft: Draft, channel: int, terms: Terms) -> None:
    table = draft.table
    if state.is_contest(table):
        raise Refusal("That has been done already, so nothing was changed.")
    placing.check_open(draft)
    table.mode, table.state = CONTEST, Contest(terms)
    table.rules, table.lasting, table.is_open = contest_rules(table.rules), False, True
    draft.amend_seat(terms.host)  # so that their name is at hand
    offer = Offer(terms.host, terms.starts_at, role=terms.role, capped=terms.capped)
    draft.besides.append(contests.opening(draft.key, channel, offer, draft.now))


def objection_to_bet(table: BaseTable, player: int) -> Message | None:
    """Say why a player has no round left to bet on, if they have none."""
    contest = contest_of(table)
    is_last_round = table.in_play and contest.played + 1 == contest.terms.rounds
    if contest.is_over or is_decided(table) or is_last_round:
        return NO_MORE_ROUNDS
    if not is_entrant(table, player):
        return Message("You are not in this game. Try `/blackjack`.")
    if not state.is_contending(table, player):
        return Message("You are out. Try `/blackjack`.")
    return None


def _drop_out(draft: Draft) -> None:
    """Put out those who cannot play the next round. Before the first, they are refunded."""
    contest, still_in = contest_of(draft.table), contenders(draft.table)
    unable = contests.unable(draft, still_in)
    if not contest.played:
        _refund(draft, unable)
    elif contest.played < contest.terms.rounds:
        broke = [player for player in still_in if draft.players[player].worth < LEAST_BET]
        for player in {*unable, *broke}:
            dealing.unseat(draft, player)
            draft.amend_seat(player, state=Entry(out_after=contest.played))


def _refund(draft: Draft, players: Collection[int]) -> None:
    table, contest = draft.table, contest_of(draft.table)
    for player in players:
        lobby.refund(draft, player)
    others_may_join = contest.state is State.LOBBY and not contest.terms.is_duel
    if len(entrants(table)) < 2 and not others_may_join:
        lobby.refund_all(draft, Why.TOO_FEW)


def _deal(draft: Draft) -> None:
    """Deal, betting the minimum for anyone without a bet."""
    table, contest = draft.table, contest_of(draft.table)
    # If nobody has bet, the last Join names the round (rule 30).
    draft.cause = contest.last_join + (contest.played + 1 << _ROUND_BITS)
    if not table.stacks:
        table.last_bet = draft.cause
        table.bet_was_informed &= contest.played == 0  # later secrets are younger than that Join
    without_a_bet = [player for player in contenders(table) if player not in table.stacks]
    silent = tuple(player for player in without_a_bet if table.seat(player).acted <= table.since)
    table.state = contest._replace(silent=silent)
    for player in without_a_bet:
        with draft.betting(player):
            table.stacks[player] = Stack(player, (LEAST_BET,))
    dealing.deal(draft)


def _finish(draft: Draft) -> None:
    table = draft.table
    joined = entrants(table)
    known = [draft.players[player] for player in joined]
    absent = tuple(p.id for p in known if state.is_absent(table, p) or p.is_barred(draft.now))
    if len(absent) == len(joined):
        lobby.refund_all(draft, Why.NOBODY_PLAYED)
        return
    dealing.close(draft)
    table.state = contest_of(draft.table)._replace(state=State.FINISHED, absent=absent)
    table.refunded = False
    ranked, won = state.standings(table, draft.players), state.prizes(table, draft.players)
    draft.besides += contests.finishing(draft.key.id, ranked, won, draft.now)
    draft.besides += store.announcing(draft.key.id, draft.now)
