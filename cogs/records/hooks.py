"""What a later feature can add to a player's record."""

from bot.casino.players import Player
from bot.chat.screen import Component
from bot.engine import Text
from bot.rounds.record import Record


class RecordSource:
    """A cog with something to add to `/stats` or `/history`."""

    async def stats_lines(self, player: Player, season: int) -> list[Text]:
        """Give lines for the end of `/stats`."""
        return []

    async def staff_buttons(self, player: Player) -> list[Component]:
        """Give buttons for staff who are reading this player's history."""
        return []

    async def game_name(self, record: Record) -> Text | None:
        """Name the game that a round was part of, if it is this feature's."""
        return None
