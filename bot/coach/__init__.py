"""Grading every decision. The sums are done in the worker, so that no table waits for them."""

from bot.coach.coach import Coach

__all__ = ["Coach"]
