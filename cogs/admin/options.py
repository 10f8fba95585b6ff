"""The options of `/casino rules`, built from the fields of `Rules`."""

import inspect
from collections.abc import Callable
from typing import Any, cast

from discord import app_commands

from bot.casino import LIMITS
from bot.engine.rules import DECLARED, OPTIONS
from bot.views.panel.kinds import Choice
from bot.views.panel.topics import SETTINGS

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
    choices = {name: _choices(name) for name in _OFFERED if isinstance(OPTIONS[name][0], str)}
    return app_commands.describe(**descriptions)(app_commands.choices(**choices)(callback))


def _choices(name: str) -> list[app_commands.Choice[str]]:
    """In the panel's words, which can be translated as `any` or `free` alone cannot."""
    kind, values = SETTINGS[name].kind, map(str, OPTIONS[name])
    assert isinstance(kind, Choice)
    return [app_commands.Choice(name=str(kind.shown(value)), value=value) for value in values]


def _kind(name: str) -> object:
    values = OPTIONS[name]
    if name in LIMITS:
        return str  # an amount, such as 5k
    if isinstance(values, range):
        return cast(Any, app_commands.Range)[int, values[0], values[-1]]
    return type(values[0])
