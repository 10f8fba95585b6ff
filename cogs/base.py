"""What every cog starts from."""

from discord.ext import commands

from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.client import Holecard
from bot.engine import Message
from bot.views.screen import CANCEL_ROUTE, Screen

PUBLIC = {"public": True}
"""A command's `extras`, if its answer is for the whole channel."""

SUGGEST_SECONDS = 2
"""How long an autocomplete may take, since it cannot be deferred."""


class Feature(commands.Cog):
    def __init__(self, bot: Holecard) -> None:
        self.bot = bot
        bot.router.routes |= {CANCEL_ROUTE: _cancelled} | self.routes()

    def routes(self) -> dict[str, Handler]:
        """The handlers of this feature's buttons, by the first part of their `custom_id`."""
        return {}


async def _cancelled(reply: Reply) -> None:
    await reply.update(Screen(text=Message("Cancelled. Nothing was changed.")))
