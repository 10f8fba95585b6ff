"""One channel with two players, and the scenes that most tests start from."""

import asyncio
import re

import pytest

from bot.engine import CHIP
from tests.faults.rig import rigged
from tests.loopback.reading import waited_for

SOLO = "5h Td 6c 9s 2c 3c 4c"
"""Hard 11 against 19, with small cards to come: standing on it loses."""
SHARED = "Th 5h 6d Tc 6c Ts Kd Ks"
"""Ann has 20 and Ben 11. The dealer has 16, and busts whether or not Ben draws."""
MOMENT = 0.6
"""Long enough after a tap, or a change of buttons, for the next tap to count."""
EDITS = "/messages/"
CALLBACK = "/callback"


def turn_at(table):
    """The name of the player whom a table's message is waiting for."""
    [name] = waited_for(table, [user.name for user in table.channel.world.users.values()])
    return name


class Venue:
    def __init__(self, rig, stack):
        self.rig, self.stack, self.world, self.faults = rig, stack, rig.world, rig.world.faults
        self.guild = rig.world.guild()
        self.channel = self.guild.channel()
        self.ann, self.ben = rig.world.user("Ann"), rig.world.user("Ben")
        self._counted = 0

    async def solo_hand(self, cards=SOLO):
        self.stack(cards)
        hand = (await self.ann.slash(self.channel, "blackjack", bet="100")).message
        await self._settle_down()
        return hand

    async def open_table(self):
        """Ann and Ben have 100 down."""
        await self.ann.slash(self.channel, "bet", amount="100")
        await self.ben.slash(self.channel, "bet", amount="100")
        await self._settle_down()
        return self.table

    async def dealt_table(self, cards=SHARED):
        """It is Ann's turn."""
        self.stack(cards)
        table = await self.open_table()
        for player in (self.ann, self.ben):
            await player.press(table, "Deal")
            await self._settle_down()
        return table

    async def play(self, user, message, *labels):
        """Press each in turn, after a moment's thought. Returns the last press."""
        for label in labels:
            await asyncio.sleep(MOMENT)
            press = await user.press(message, label)
        return press

    async def _settle_down(self):
        await asyncio.sleep(MOMENT)
        self._counted = len(self.world.requests)

    def requests(self, pattern=""):
        """Those made since the scene was set."""
        return [r for r in self.world.requests[self._counted :] if re.search(pattern, r.path)]

    @property
    def tables(self):
        """The public messages that show a table, with or without its buttons."""
        return [m for m in self.channel.messages if m.data["embeds"] and not m.ephemeral]

    @property
    def table(self):
        """The one message that can be played on."""
        [table] = [message for message in self.tables if message.controls]
        return table

    def chips(self, user):
        """What is in their wallet, and what is on the tables."""
        sql = "SELECT balance, staked FROM players WHERE user_id = :user"
        [(balance, staked)] = self.rig.store.rows(sql, user=user.id)
        return balance / CHIP, staked / CHIP

    async def left_alone(self, *, ann, ben=None, requests):
        """With nobody playing, the round is paid, and the bot lets go after so many requests."""
        await asyncio.sleep(3000)
        assert self.rig.store.rows("SELECT COUNT(*) FROM rounds") == [(1,)]
        assert self.chips(self.ann) == (ann, 0)
        assert ben is None or self.chips(self.ben) == (ben, 0)
        assert self.rig.bot.pit.sessions == {}
        assert len(self.requests()) <= requests


@pytest.fixture
async def rig(database):
    async with rigged(database) as rig:
        yield rig
        assert rig.store.audit() == []
        assert rig.world.violations == []


@pytest.fixture
async def venue(rig, stack):
    venue = Venue(rig, stack)
    rig.upload_cards()
    await rig.start()
    return venue
