"""How a later feature adds a game, whose tables take presses and `/bet`."""

from typing import NamedTuple

from bot.casino.players import Player
from bot.engine import Message
from bot.tables import Draft, Session
from cogs.blackjack.press import Press, PressHandler

__all__ = ["Candidate", "OtherGame", "Press", "PressHandler"]


class Candidate(NamedTuple):
    """A game that a `/bet` may be meant for, as its player is in it or was until just now."""

    session: Session
    name: Message
    takes_bet: bool
    starts: Message | None = None
    """When it will take bets, if it has yet to begin."""


class OtherGame:
    """A game with tables of its own, which have the usual buttons for bets and moves."""

    table_kind = ""
    """The `route` of its mode, which is the second part of its buttons' ids."""
    taps: tuple[str, ...] = ()
    """Those of its own actions that a repeated or stray tap must not set off."""

    def presses(self) -> dict[str, PressHandler]:
        """The handlers of its own buttons, by the action in their ids."""
        return {}

    async def check_press(self, session: Session) -> None:
        """Refuse any press on a table that is gone."""

    async def candidates(self, player: Player, channel: int) -> list[Candidate]:
        """List its games that a player's `/bet` in a channel may be meant for."""
        return []

    def check_bet(self, draft: Draft, player: int) -> None:
        """Refuse a `/bet` that one of its tables cannot take."""

    def ask_when_over(self, amount: str) -> Message:
        """Ask whether to bet at the channel's table, when all of its candidates are over."""
        raise NotImplementedError
