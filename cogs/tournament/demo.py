"""What the demo says about contests, and which ones its simulated players join."""

from bot.tables import BaseTable, Stage
from cogs.tournament.state import is_contending, is_contest

HINTS = (
    "For a tournament, type /tournament start and press Join. Press Start once the others are in."
)


def welcomes(table: BaseTable, player: int) -> bool:
    """Whether a table is open to a player, as far as contests go."""
    return not is_contest(table) or table.stage is Stage.LOBBY or is_contending(table, player)
