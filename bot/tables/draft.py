"""A change to a table in the making: stored whole, or thrown away."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from bot.casino import Casino
from bot.casino.ledger import HOUSE, WALLET, Reason, Transfer, on_table, reserve_for
from bot.casino.players import Player
from bot.db import Statement
from bot.engine import Wager
from bot.rounds.record import Record
from bot.tables.store import Key
from bot.tables.table import MODES, BaseTable, Table

Placed = dict[tuple[int, str], Wager]
"""Undealt wagers, by box and name."""


def purse_of(key: Key, table: BaseTable) -> int:
    return key.id if table.mode.has_own_purse else WALLET


class Outdated(Exception):
    """The press was for a decision that has passed. It changes nothing, and may say why."""


class Uncounted(Exception):
    """The change depends on every seat's wallet. Its session reads them, and tries it again."""


@dataclass(slots=True)
class Draft:
    """A copy of a table that an action changes, with the transfers that go with the change."""

    key: Key
    table: Table
    """Its version has already moved on."""
    casino: Casino
    players: dict[int, Player]
    cause: int
    """The interaction behind the change, which keys its transfers. 0 for a timer."""
    now: float
    taking_bets: bool
    result_age: float = math.inf
    """For how long the last result has been shown. It is negative while the dealer plays."""
    is_pressed: bool = True
    """False if the bot is playing a seat, and so has made up the cause."""
    is_counted: bool = True
    """False if only the player who acts has been read afresh, which is all that a bet needs."""
    transfers: list[Transfer] = field(default_factory=list)
    settled: Record | None = None
    grace: int = 0
    """The seconds that the deal should wait at least, for this player to finish betting."""
    touched: set[int] = field(default_factory=set)
    """The players whose seats have changed."""
    besides: list[Statement] = field(default_factory=list)
    """What else is stored with the table, such as a game's entries and prizes."""

    def switch_to(self, kind: str) -> None:
        """Make a channel's table, with no bets down, one of another kind."""
        table = self.table
        if table.mode.name != kind:
            table.mode, table.seats, table.shoe_is_live = MODES[kind], {}, False
            table.clear_round()
            self.ask_afresh()

    def check_counted(self) -> None:
        """Call this before using others' wallets, seeds or breaks, which can change elsewhere."""
        if not self.is_counted:
            raise Uncounted

    def is_current(self, player: int, drawn: int) -> bool:
        table = self.table
        return max(table.since, table.seat(player).acted) <= drawn < table.version

    def ask_afresh(self) -> None:
        """Begin a new question, so that older buttons lapse and the timer starts again."""
        self.table.since = self.table.version

    def amend_seat(self, player: int, **changes: Any) -> None:
        self.table.seats[player] = self.table.seat(player)._replace(**changes)
        self.touched.add(player)

    @property
    def purse(self) -> int:
        return purse_of(self.key, self.table)

    @contextmanager
    def betting(self, player: int) -> Iterator[None]:
        """Move a player's chips to match whatever becomes of their stacks meanwhile.

        Every way of placing or taking back a bet goes through this, so none can strand a stake.
        """
        before = self._wagers(player)
        yield
        if self.table.in_play:  # the bet is only held
            return
        after = self._wagers(player)
        raised, lowered = _excess(after, before), _excess(before, after)
        if lowered:
            self.take_back(player, sum(w.stake for w in lowered), reserve_for(lowered))
        if raised:
            self.stake(player, sum(w.stake for w in raised), Reason.BET, reserve_for(raised))

    def stake(self, player: int, amount: int, reason: Reason, reserve: int = 0) -> None:
        self._transfer(self.cause, reason, player, on_table(player), amount, reserve)

    def hand_out(self, player: int, amount: int) -> None:
        """Give a player their stack in the table's own purse."""
        self._transfer(self.key.id, Reason.START, HOUSE, player, amount, 0)

    def take_back(self, player: int, amount: int, reserve: int = 0) -> None:
        key = self.cause or self.table.last_bet
        self._transfer(key, Reason.TAKE_BACK, on_table(player), player, amount, -reserve)

    def pay(self, round: int, player: int, wagers: Iterable[Wager]) -> None:
        """Settle a player's wagers. Their reserve goes first, which makes room for the win."""
        wagers = list(wagers)
        lost = -sum([wager.net for wager in wagers if wager.net < 0])
        kept = sum([wager.stake for wager in wagers]) - lost
        won = sum([wager.net for wager in wagers if wager.net > 0])
        reserve = -reserve_for(wagers)
        for reason, payer, payee, amount in (
            (Reason.LOSS, on_table(player), HOUSE, lost),
            (Reason.RETURN, on_table(player), player, kept),
            (Reason.WIN, HOUSE, player, won),
        ):
            if amount:
                self._transfer(round, reason, payer, payee, amount, reserve)
                reserve = 0

    def _transfer(
        self, key: int, reason: Reason, payer: int, payee: int, amount: int, reserve: int
    ) -> None:
        self.transfers.append(Transfer(key, reason, payer, payee, amount, self.purse, reserve))
        player = self.players[abs(payer or payee)]
        self.players[player.id] = player._replace(
            balance=player.balance + amount * ((payee > 0) - (payer > 0)),
            staked=player.staked + amount * ((payee < 0) - (payer < 0)),
            reserved=player.reserved + reserve,
        )

    def _wagers(self, player: int) -> Placed:
        stacks = self.table.stacks
        return {(box, w.name): w for box in self.table.boxes_of(player) for w in stacks[box].wagers}


def _excess(wagers: Placed, others: Placed) -> list[Wager]:
    """Find the part of each wager that its counterpart does not cover."""
    excess = []
    for place, (name, stake, most, *_) in wagers.items():
        other = others.get(place, Wager(name, 0, 0))
        if stake > other.stake:
            excess.append(Wager(name, stake - other.stake, most - other.most))
    return excess
