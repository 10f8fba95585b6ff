"""The one rule for a repeated or stray tap on a move, offer, pick, answer, Hint or Again.

Such a tap does nothing within half a second of the same player's last on that message, or of the
buttons changing under them through someone else or a timer. Chips add up at any speed.
"""

import math
from collections import OrderedDict
from collections.abc import Awaitable, Callable

import discord

from bot.chat.reply import Reply

DOUBLE_TAP_SECONDS = 0.5
REMEMBERED = 10_000

Handler = Callable[..., Awaitable[None]]
"""Takes a `Reply`, and the parts of the `custom_id` after the first."""


class Taps:
    """Spots stray taps, by the time in each one's id, which no delay in the bot can stretch."""

    def __init__(self) -> None:
        self._last: OrderedDict[tuple[int, int], int] = OrderedDict()
        """When each user last tapped each message, in Discord's milliseconds."""

    def is_stray(self, reply: Reply, changed_at: float = -math.inf) -> bool:
        """Note a tap, and say whether to ignore it.

        `changed_at` is when its buttons last changed under this player, by the event loop's clock.
        """
        made = (reply.interaction.id >> 22) + discord.utils.DISCORD_EPOCH
        key = reply.interaction.user.id, reply.pressed
        last = self._last.pop(key, 0)
        self._last[key] = max(made, last)
        if len(self._last) > REMEMBERED:
            self._last.popitem(last=False)
        if made - last < DOUBLE_TAP_SECONDS * 1000:
            return True
        # Only we know which edit changed the buttons, and only Discord knows just when one landed.
        is_just_changed = reply.made_at - changed_at < DOUBLE_TAP_SECONDS
        return is_just_changed and made - reply.edited_at < DOUBLE_TAP_SECONDS * 1000

    def guarding(self, handler: Handler) -> Handler:
        """Apply the rule to a route whose message changes only when its player presses it."""

        async def guarded(reply: Reply, *parts: str) -> None:
            await (reply.ignore() if self.is_stray(reply) else handler(reply, *parts))

        return guarded
