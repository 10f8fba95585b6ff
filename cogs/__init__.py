"""Holecard's features. Each is whole in its folder, and may use those listed before it."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

FEATURES = (
    "progress",
    "coach",
    "wallet",
    "leaderboard",
    "records",
    "blackjack",
    "calendar",
    "admin",
    "privacy",
    "fairness",
    "guide",
    "counting",
    "duel",
    "training",
    "challenge",
    "reminders",
    "shop",
    "tournament",
    "activity",
)


def modules(name: str) -> list[ModuleType]:
    """Import the module of this name, such as `cog` or `store`, from each feature that has one."""
    paths = (f"cogs.{feature}.{name}" for feature in FEATURES)
    return [import_module(path) for path in paths if find_spec(path)]
