"""Hints and grades, worked out in a second process so that no table waits for arithmetic."""

from bot.coach.coach import Coach
from bot.coach.worker import Worker

__all__ = ["Coach", "Worker"]
