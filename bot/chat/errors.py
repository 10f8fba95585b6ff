"""What the player, the log and the metrics each hear of an error."""

import logging
import secrets
from typing import Any, NamedTuple, cast

import discord
from discord import app_commands

from bot.chat import failures
from bot.chat.reply import Dead
from bot.chat.scope import scope_of
from bot.engine import BadSetup, Message, Refusal
from bot.store import Broken, Unavailable

log = logging.getLogger(__name__)


class Explanation(NamedTuple):
    outcome: str
    """Its label in the metrics."""
    message: Message | None
    """For the player, if they can still be reached."""


def cause_of(error: app_commands.AppCommandError) -> Exception:
    """What lies behind an error that discord.py has wrapped, or raised by itself."""
    match error:
        case app_commands.TransformerError():
            return Refusal("I cannot see that channel or member. Pick another.")
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return Refusal("That command has changed. Restart Discord and type it again.")
    return getattr(error, "original", error)


def explain(interaction: discord.Interaction, error: Exception) -> Explanation:
    """Put an error into words, and log it unless it is the player's to mend."""
    match error:
        case Dead():
            return Explanation("undelivered", None)
        case Broken() | BadSetup():  # their words are for the host
            return _apology(interaction, error)
        case Unavailable():
            cause = error.message.values["cause"]
            log.warning("Could not reach the database: %s (%s)", cause, _where(interaction))
            return Explanation("refused", error.message)
        case Refusal():
            return Explanation("refused", error.message)
    if not _is_discords_fault(error):
        return _apology(interaction, error)
    log.warning("Could not answer: %s (%s)", failures.describe(error), _where(interaction))
    dropped = Message(
        "Discord dropped my answer. What you asked for may have been done, so check first."
    )
    return Explanation("undelivered", dropped)


def _apology(interaction: discord.Interaction, error: Exception) -> Explanation:
    reference = secrets.token_hex(4)
    data = cast(dict[str, Any], interaction.data or {})
    what = data.get("name") or data.get("custom_id")
    log.error("Error %s in %s (%s)", reference, what, _where(interaction), exc_info=error)
    sorry = Message(
        "Sorry, something went wrong. Your {currency} are safe. If it happens again, give "
        "whoever runs this bot the reference `{reference}`.",
        reference=reference,
    )
    return Explanation("failed", sorry)


def _is_discords_fault(error: Exception) -> bool:
    """A bad request is ours."""
    return isinstance(error, failures.FAILURES) and failures.code(error) != failures.BAD_BODY


def _where(interaction: discord.Interaction) -> str:
    scope = scope_of(interaction)
    return f"server={scope.casino} channel={scope.channel}"
