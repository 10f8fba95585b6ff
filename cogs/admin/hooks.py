"""How a later feature adds a page to the panel, or its own kinds of line to the log.

Both are declared as its module is imported. For settings, see `bot.casino.declaring`.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

import discord

from bot.casino import Casino
from bot.casino.log import Actor
from bot.chat.scope import scope_of
from bot.chat.screen import Screen
from bot.chat.visit import Visit
from bot.engine import Message, Refusal, Text

if TYPE_CHECKING:
    from bot.client import Holecard


class Page(NamedTuple):
    """A page of `/casino settings`."""

    key: str
    emoji: str
    name: Message
    summary: Callable[[Casino], Text]
    """Its line in the overview."""
    draw: Callable[["Holecard", Visit], Awaitable[Screen]] | None = None
    """Without this, the page shows the settings that name its key."""


Wording = Message | Callable[..., Text]
"""A template or a function. Each is given `actor`, `subject` and the action's values by name."""

ADDED_PAGES: dict[str, Page] = {}
ADDED_LINES: dict[str, Wording] = {}


def add_page(page: Page) -> None:
    """Put a page at the end of the panel's menu."""
    ADDED_PAGES[page.key] = page


def add_log_lines(wordings: Mapping[str, Wording]) -> None:
    """Say how the log words a feature's actions, by their codes."""
    ADDED_LINES.update(wordings)


async def admit_owner(bot: "Holecard", interaction: discord.Interaction) -> tuple[Visit, Actor]:
    """Refuse anyone but an owner. Discord's own check is a default, which a server can lift."""
    scope_of(interaction).check_in_server()
    if not interaction.permissions.manage_guild:
        raise Refusal("You need **Manage Server**. Ask an owner.")
    visit = await bot.look(interaction)
    return visit, acting(bot, visit)


def acting(bot: "Holecard", visit: Visit) -> Actor:
    """Make the actor who signs the log. New lines are copied to the log channel afterwards."""
    bot.outbox.wake_afterwards()
    player = visit.player
    return Actor(visit.guild, player.id, visit.cause, int(visit.now), visit.user, player.name)
