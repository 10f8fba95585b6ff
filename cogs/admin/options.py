"""The options of `/casino rules`, built from the fields of `Rules`."""

import inspect
from collections.abc import Callable
from typing import Any, Literal, cast

from discord import app_commands

from bot.casino import LIMITS
from bot.engine.rules import DECLARED, OPTIONS

_OFFERED = [name for name in OPTIONS if name != "min_bet"]  # `/casino limits` sets that


def rule_options(callback: Callable[..., Any]) -> Any:
    """Show discord.py a parameter for each option, in place of the callback's `**options`."""
    signature = inspect.signature(callback)
    *fixed, _ = signature.parameters.values()
    options = [
        inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_kind(name)
        )
        for name in _OFFERED
    ]
    cast(Any, callback).__signature__ = signature.replace(parameters=[*fixed, *options])
    descriptions = {name: DECLARED[name].about for name in _OFFERED}
    return app_commands.describe(**descriptions)(callback)


def _kind(name: str) -> object:
    values = OPTIONS[name]
    if name in LIMITS:
        return str  # an amount, such as 5k
    if isinstance(values, range):
        return cast(Any, app_commands.Range)[int, values[0], values[-1]]
    if isinstance(values[0], bool):
        return bool
    return cast(Any, Literal)[tuple(values)]
