"""How a duel's table plays: its offer, the bets in turn, and its end."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import msgspec

from bot.casino import Casino
from bot.db import Statement
from bot.engine import CHIP, Message, Move, Refusal
from bot.tables import BaseTable, Draft, Mode, Outdated, Stage, betting, dealing, placing, register
from cogs.duel import rules, stakes, store
from cogs.duel.review import store as reviews
from cogs.duel.rules import RULES, STACK, Duel, Placed, Played, State
from cogs.duel.stakes import Why
from cogs.duel.strengths import Strength

OVER = Message("It is already over.")
NOT_YOURS = Message("That duel is for someone else. Try `/duel`.")
_TIMED_BET_BITS = 17
"""Where a timed-out bet's number is added to the duel's id, to make an id for that bet."""


class DuelMode(Mode):
    """Two boxes, whose players bet in turn from stacks of their own."""

    name = route = "duel"
    has_own_purse = True
    may_keep_shoe = False
    pings_the_slow = True

    def decode(self, stored: dict[str, Any]) -> Duel:
        return msgspec.convert(stored["state"], Duel, str_keys=True)

    def before_bet(self, draft: Draft, player: int) -> None:
        check_playing(draft.table, player)
        if player != duel_of(draft.table).to_bet:
            raise Refusal("It is not your turn.")

    def taken_boxes(self, draft: Draft, player: int) -> set[int]:
        return set()  # they swap every round

    def check_hint(self, draft: Draft) -> None:
        raise Refusal("This game has no hints.")

    def after_round(self, draft: Draft) -> None:
        table, duel = draft.table, duel_of(draft.table)
        assert table.round
        assert table.deal
        if duel.state is not State.RUNNING:
            return
        if not duel.rounds:
            _amend(draft, first_round=table.last_bet)
        cards = tuple(table.deal.shoe[place] for place in range(table.round.position))
        rounds = (*duel.rounds, Played(duel.bets, cards, table.moves))
        stacks = {player: draft.players[player].worth for player in duel.stacks}
        duel = _amend(draft, rounds=rounds, bets=(), stacks=stacks)
        # Unlike a break, a bar forfeits even a duel that this round has decided.
        has_bar = any(draft.players[player].is_barred(draft.now) for player in duel.people)
        if duel.quitter or (duel.is_decided and not has_bar):
            _finish(draft)
        else:
            _let_go(draft)

    def stage_between_rounds(self, table: BaseTable) -> Stage:
        if not table.is_open:
            return Stage.CLOSED
        return Stage.LOBBY if duel_of(table).state is State.OFFERED else Stage.BETTING

    def awaited(self, table: BaseTable) -> set[int]:
        return {player for player in duel_of(table).people if player == whose_turn(table)}

    def time_limit(self, table: BaseTable, casino: Casino) -> int | None:
        if not table.is_open:
            return None
        return casino.solo_seconds if duel_of(table).house else casino.turn_seconds

    def fixed_deadline(self, table: BaseTable) -> float | None:
        return duel_of(table).accept_by if table.stage is Stage.LOBBY else None

    def time_out(self, draft: Draft) -> None:
        duel, player = duel_of(draft.table), whose_turn(draft.table)
        if not player:
            return call_off(draft, Why.EXPIRED)
        if duel.is_untouched and player == duel.host:
            return call_off(draft, Why.NOBODY_PLAYED)
        if duel.missed.get(player, 0) > duel.rounds_left:
            return _quit(draft, player, is_forfeit=True)
        if player != duel.house:
            _amend(draft, missed=duel.missed | {player: duel.rounds_left})
        if draft.table.in_play:
            return dealing.time_out(draft)
        number = 2 * len(duel.rounds) + len(duel.bets) + 1
        draft.cause, draft.is_pressed = draft.key.id + (number << _TIMED_BET_BITS), False
        return _place(draft, player, CHIP, timed_out=True)

    def committed(self, table: BaseTable) -> set[int]:
        return set(duel_of(table).people) if table.is_open else set()

    def is_waiting_for(self, table: BaseTable, player: int) -> bool:
        return player in self.committed(table)

    def let_go(self, draft: Draft, player: int) -> None:
        """Let go of anyone who is on a break or erased. A dealt hand is played out first."""
        if not draft.table.is_open or draft.table.in_play or not _let_go(draft):
            raise Outdated

    def remove(self, draft: Draft, players: Collection[int]) -> None:
        if not draft.table.is_open:
            raise Outdated
        call_off(draft, Why.TOO_FEW)

    def close(self, draft: Draft, why: str) -> None:
        call_off(draft, why)

    def voiding(self, purse: int, now: float) -> list[Statement]:
        return stakes.voiding(purse, now)


DUEL = register(DuelMode())


def is_duel(table: BaseTable) -> bool:
    """Whether a table holds a duel. One that was voided keeps nothing of it."""
    return isinstance(table.state, Duel)


def duel_of(table: BaseTable) -> Duel:
    assert isinstance(table.state, Duel)
    return table.state


def whose_turn(table: BaseTable) -> int | None:
    """Name who must bet or move now."""
    return min(table.in_play.waiting) if table.in_play else duel_of(table).to_bet


def offer(draft: Draft, channel: int, duel: Duel) -> None:
    """Open a duel's table. Against the house it begins at once."""
    table = draft.table
    if table.state:
        raise Refusal("That has been done already, so nothing was changed.")
    placing.check_open(draft)
    table.mode, table.rules, table.lasting, table.is_open = DUEL, RULES, False, True
    table.state = replace(duel, accept_by=int(draft.now) + stakes.WAIT_SECONDS)
    for player in filter(None, (duel.host, duel.rival)):
        draft.amend_seat(player)  # so that their names are at hand
    stakes.offer(draft, channel, duel.host, 0 if duel.house else duel.rival, duel.stake)
    if duel.house:
        _begin(draft)


def accept(draft: Draft, player: int) -> None:
    duel = duel_of(draft.table)
    if not draft.table.is_open:
        raise Refusal(OVER)
    if player == duel.host:
        raise Refusal("Only the other player can accept.")
    if duel.rival not in (0, player):
        raise Refusal(NOT_YOURS)
    if duel.state is State.RUNNING:
        raise Outdated  # the second of a double tap
    placing.check_open(draft)
    if not _let_go(draft):
        _amend(draft, rival=player)
        stakes.accept(draft, player, duel.stake)
        _begin(draft)


def decline(draft: Draft, player: int) -> None:
    """Call off a duel that has yet to begin. Either side may."""
    duel = duel_of(draft.table)
    if duel.state is not State.OFFERED:
        raise Refusal("It is too late to decline.")
    if player not in duel.people:
        raise Refusal(NOT_YOURS)
    call_off(draft, Why.WITHDRAWN if player == duel.host else Why.DECLINED)


def set_strength(draft: Draft, player: int, strength: Strength) -> None:
    _check_untouched(draft, player)
    _amend(draft, strength=strength)


def withdraw(draft: Draft, player: int) -> None:
    """Leave a duel against the house before one's first bet, which counts for nothing."""
    _check_untouched(draft, player)
    call_off(draft, Why.WITHDRAWN)


def bet(draft: Draft, player: int, amount: int) -> None:
    """Bet in turn. The second bet deals."""
    come_back(draft, player)
    _place(draft, player, amount)


def move(draft: Draft, player: int, move: Move) -> None:
    check_playing(draft.table, player)
    if player != whose_turn(draft.table):
        raise Refusal("It is not your turn.")
    come_back(draft, player)
    dealing.play(draft, player, move)


def resign(draft: Draft, player: int) -> None:
    check_playing(draft.table, player)
    if duel_of(draft.table).is_untouched:
        withdraw(draft, player)
    else:
        _quit(draft, player)


def come_back(draft: Draft, player: int) -> None:
    """Note that a player has pressed something, so that their last time-out is forgotten."""
    missed = duel_of(draft.table).missed
    _amend(draft, missed={other: left for other, left in missed.items() if other != player})


def call_off(draft: Draft, why: str) -> None:
    """End with no result, and return the stakes."""
    _amend(draft, state=State.CALLED_OFF, why=why)
    dealing.close(draft)
    stakes.call_off(draft, why)


def _amend(draft: Draft, **changes: Any) -> Duel:
    draft.table.state = duel = replace(duel_of(draft.table), **changes)
    return duel


def check_playing(table: BaseTable, player: int) -> None:
    duel = duel_of(table)
    if duel.state is not State.RUNNING:
        raise Refusal(OVER)
    if player not in duel.stacks:
        raise Refusal(NOT_YOURS)


def _check_untouched(draft: Draft, player: int) -> None:
    check_playing(draft.table, player)
    if not duel_of(draft.table).is_untouched:
        raise Outdated


def _begin(draft: Draft) -> None:
    duel = duel_of(draft.table)
    if not duel.begins:
        card = rules.deciding_card(draft.table.next_secret, salt := str(draft.cause))
        _amend(draft, begins=duel.host if rules.host_begins(card) else duel.rival, salt=salt)
    stacks = dict.fromkeys((duel.host, duel.rival), STACK)
    _amend(draft, state=State.RUNNING, stacks=stacks)
    for player in stacks:
        draft.hand_out(player, STACK)
        draft.amend_seat(player)
    stakes.begin(draft)
    draft.ask_afresh()


def _place(draft: Draft, player: int, amount: int, *, timed_out: bool = False) -> None:
    duel = duel_of(draft.table)
    DUEL.before_bet(draft, player)
    box = len(duel.bets) + 1
    betting.add(draft, player, amount, box)
    _amend(draft, bets=(*duel.bets, Placed(player, duel.stacks[player], amount, timed_out)))
    draft.ask_afresh()
    if box == 2 and not _let_go(draft):
        dealing.deal(draft)


def _let_go(draft: Draft) -> bool:
    """End the duel if someone is on a break or erased, and say whether it did."""
    duel = duel_of(draft.table)
    unable = stakes.unable(draft, duel.people)
    if len(unable) == 1 and duel.rounds:
        _quit(draft, unable[0])
    elif unable:
        call_off(draft, Why.TOO_FEW)
    return bool(unable)


def _quit(draft: Draft, player: int, *, is_forfeit: bool = False) -> None:
    duel = _amend(draft, quitter=player, is_forfeit=is_forfeit)
    if draft.table.in_play:
        dealing.close(draft)  # the hands stand, and `after_round` finishes it
        return
    if duel.bets:
        _amend(draft, rounds=(*duel.rounds, Played(duel.bets)), bets=())
    _finish(draft)


def _finish(draft: Draft) -> None:
    duel = _amend(draft, state=State.FINISHED)
    dealing.close(draft)
    stakes.pay(draft, duel.stacks, duel.winner, duel.stake)
    draft.besides += [
        store.finishing(draft.key, duel),
        reviews.waiting(draft.key.id, draft.key.guild),
    ]
