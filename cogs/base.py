"""What every cog starts from."""

from discord.ext import commands

from bot.chat.desk import Handler
from bot.client import Holecard

PUBLIC = {"public": True}
"""A command's `extras`, if its answer is for the whole channel."""

SUGGEST_SECONDS = 2
"""How long an autocomplete may take, since it cannot be deferred."""


class Feature(commands.Cog):
    def __init__(self, bot: Holecard) -> None:
        self.bot = bot
        bot.desk.routes |= self.routes()

    def routes(self) -> dict[str, Handler]:
        """The handlers of this feature's buttons, by the first part of their `custom_id`."""
        return {}
