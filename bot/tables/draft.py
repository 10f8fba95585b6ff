"""A change to a table in the making: stored whole, or thrown away."""

from dataclasses import dataclass, field
from typing import Any

from bot.casino import Casino
from bot.rounds.record import Record
from bot.store.ledger import Reason, Transfer, on_table
from bot.store.players import Player
from bot.store.tables import Key
from bot.tables.table import Table


class Old(Exception):
    """The press was for a decision that has passed. It changes nothing.

    It says why, unless the press was the second of a double tap.
    """


@dataclass(slots=True)
class Draft:
    key: Key
    table: Table
    """A private copy, with its version already moved on."""
    casino: Casino
    players: dict[int, Player]
    cause: int
    """The interaction behind the change, which keys its transfers. 0 for a timer."""
    now: float
    taking_bets: bool
    transfers: list[Transfer] = field(default_factory=list)
    settled: Record | None = None
    buys_time: bool = False
    """Whether the deal should wait a little for this player."""

    def follow_rules(self, channel: int) -> None:
        """Take up the casino's present rules, unless a round has begun under others."""
        table = self.table
        if table.stacks or table.in_play:
            return
        rules = self.casino.rules_in(channel, table.parent)
        lasting = self.casino.lasting_shoe and not table.solo
        if (rules, lasting) != (table.rules, table.lasting):
            table.rules, table.lasting, table.shoe_is_live = rules, lasting, False

    def check_current(self, player: int, drawn: int | None) -> None:
        """Raise `Old` unless a button drawn at that version still means the same to the player."""
        if drawn is not None and not self.is_current(player, drawn):
            raise Old

    def is_current(self, player: int, drawn: int) -> bool:
        table = self.table
        return max(table.since, table.seat(player).acted) <= drawn < table.version

    def ask_afresh(self) -> None:
        """The table has a new question: older buttons lapse, and the timer starts again."""
        self.table.since = self.table.version

    def amend_seat(self, player: int, **changes: Any) -> None:
        self.table.seats[player] = self.table.seat(player)._replace(**changes)

    def stake(self, player: int, amount: int, reason: Reason) -> None:
        self.transfers.append(Transfer(self.cause, reason, player, on_table(player), amount))
        before = self.players[player]
        self.players[player] = before._replace(
            balance=before.balance - amount, staked=before.staked + amount
        )

    def take_back(self, player: int, amount: int) -> None:
        key = self.cause or self.table.last_bet
        self.transfers.append(Transfer(key, Reason.TAKE_BACK, on_table(player), player, amount))
