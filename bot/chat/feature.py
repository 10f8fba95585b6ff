"""The base of every cog, through which a feature declares its routes, jobs and outbox kinds."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, NamedTuple

from discord.ext import commands

from bot.chat import sending
from bot.chat.taps import Handler

if TYPE_CHECKING:
    from bot.client import Holecard

__all__ = ["PUBLIC", "SUGGEST_SECONDS", "Feature", "Handler", "Job"]

PUBLIC = {"public": True}
"""A command's `extras`, if its answer is for the whole channel."""

SUGGEST_SECONDS = 2
"""How long an autocomplete may take, since it cannot be deferred."""


class Job(NamedTuple):
    """Work that runs as the bot starts, and again `seconds` after each run. It gets the time."""

    seconds: float
    run: Callable[[float], Awaitable[None]]
    lead_only: bool = False
    """Whether only one of several processes runs it."""
    needs_servers: bool = False
    """Whether it is skipped until Discord has said which servers there are."""


class Feature(commands.Cog):
    """A cog whose declarations take effect as it is added, and end when the bot stops."""

    def __init__(self, bot: "Holecard") -> None:
        self.bot = bot

    def routes(self) -> dict[str, Handler]:
        """The handlers of its buttons, menus and forms, by the first part of their `custom_id`."""
        return {}

    def jobs(self) -> list[Job]:
        return []

    def outbox_kinds(self) -> dict[str, sending.Handler]:
        """The handlers of the intents that it queues, by their kind."""
        return {}

    async def on_start(self) -> None:
        """Do what is needed once, after every feature is added and the tables are resumed."""

    async def cog_load(self) -> None:
        self.bot.router.routes |= self.routes()
        self.bot.outbox.handlers |= self.outbox_kinds()
        for job in self.jobs():
            self.bot.schedule(job)
