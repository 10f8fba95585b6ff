"""How a later feature adds a line to `/daily`."""

from bot.chat.visit import Visit
from bot.engine import Message


class DailyPointer:
    """A feature with something new to do each day."""

    async def daily_line(self, visit: Visit) -> Message | None:
        """Point to today's, unless the player has done it or cannot."""
        return None
