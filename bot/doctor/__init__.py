"""`holecard doctor`: whether the bot could work, found without changing anything."""

from bot.doctor.examination import examine
from bot.doctor.findings import Finding, Level

__all__ = ["Finding", "Level", "examine"]
