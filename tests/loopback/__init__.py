"""A small Discord on 127.0.0.1, for what simcord cannot do: races, faults, kills and load.

    async with Loopback() as discord, BotProcess(discord, tmp_path) as bot:
        channel, ann = discord.guild().channel(), discord.user("Ann")
        hand = (await ann.slash(channel, "blackjack", bet="10")).message
        await bot.restart()
        await ann.press(hand, "Stand")

`World` is the whole model and opens no socket; `Loopback` is a world with REST and a gateway.
"""

from tests.loopback.interactions import Interaction, Unanswered
from tests.loopback.messages import Message, Snapshot
from tests.loopback.places import Channel, Guild, Role
from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback
from tests.loopback.users import Upload, User
from tests.loopback.world import World

__all__ = [
    "BotProcess",
    "Channel",
    "Guild",
    "Interaction",
    "Loopback",
    "Message",
    "Role",
    "Snapshot",
    "Unanswered",
    "Upload",
    "User",
    "World",
]
