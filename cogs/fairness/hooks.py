"""How a later feature tells `/fair` and `/verify` of its rounds."""

from bot.casino.players import Player
from bot.engine import Text
from bot.rounds.record import Record
from bot.tables import Session


class DealsRounds:
    """A feature whose rounds are played from a purse of its own."""

    async def channel_of(self, purse: int) -> int | None:
        """Find the channel that saw a purse's rounds, if the purse is this feature's."""
        return None

    async def tables_of(self, player: Player, channel: int) -> list[tuple[Text, Session]]:
        """Name its tables at which a player has bets to come, besides any that take `/bet`."""
        return []

    async def proof_lines(self, record: Record) -> list[Text]:
        """Say what else a round's secret decided."""
        return []
