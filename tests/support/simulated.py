"""The real bot in simcord's simulated server, with text for cards."""

import asyncio
import re
from datetime import timedelta
from functools import partial
from random import Random
from unittest.mock import patch

import discord
import pytest
from simcord.results import ResponseMessage

from bot.app.demo import Simulation
from bot.casino import players
from bot.chat.table import emojis
from bot.chat.taps import DOUBLE_TAP_SECONDS
from bot.client import Holecard
from bot.engine import CHIP
from bot.runtime.shards import Shards

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus")
DAY = 24 * 3600
TAP = re.compile(
    r"(challenge|train(-duel)?|lesson|school-(answer|type|begin)):"
    r"|table:(\w+:){3}(move|pick|hint|ask(?!-bet|-side)|again|play|free"
    r"|wager|resign|rematch|open)"
)


def rest(env, seconds):
    """A scheduled job's sleep, declared so that simcord need not examine it at every turn."""
    return env.external_wait(asyncio.sleep(seconds), reason="until its next run")


class Shown:
    """A message, which follows its edits."""

    def __init__(self, env, message):
        self._env, self._channel, self.id = env, message.channel_id, message.id

    @property
    def message(self):
        stored = self._env.backend.get_message(self._channel, self.id)
        return ResponseMessage(self._env, stored)

    @property
    def text(self):
        parts = [self.message.content]
        for embed in self.message.embeds:
            parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
        return "\n".join(filter(None, parts)).replace("\u00a0", " ")

    @property
    def rows(self):
        return [row["components"] for row in self.message.components]

    @property
    def buttons(self):
        """The labels that can be pressed."""
        return [c["label"] for row in self.rows for c in row if "label" in c and not c["disabled"]]

    @property
    def is_private(self):
        return self.message.ephemeral

    async def file(self):
        return await self.message.attachments[0].read()


class Person:
    def __init__(self, casino, actor, channel):
        self._casino, self.actor, self._channel, self.id = casino, actor, channel, actor.id

    def at(self, channel):
        return Person(self._casino, self.actor, channel)

    @property
    def in_dms(self):
        return Person(self._casino, self.actor.user, None)

    async def run(self, command, /, **options):
        options = {name: getattr(value, "actor", value) for name, value in options.items()}
        where = [self._channel] if self._channel else []
        return self._answer(await self.actor.slash(*where, command, **options))

    async def press(self, shown, *labels):
        for label in labels:
            result = await self._click(shown, label)
        return self._answer(result)

    async def double_tap(self, shown, label):
        await self._click(shown, label)
        assert (await self.actor.click(shown.message, label=label)).acknowledged

    async def type(self, shown, label, text):
        form = await self._click(shown, label)
        if not form.modal:
            return self._answer(form)
        return self._answer(await self.actor.submit_modal(form, {"amount": text}))

    async def side_bets(self, shown, **typed):
        form = await self._click(shown, "Side bets")
        if not form.modal:
            return self._answer(form)
        return self._answer(await self.actor.submit_modal(form, {"pairs": "", "poker": ""} | typed))

    async def pick(self, shown, value, row=0):
        id = shown.rows[row][0]["custom_id"]
        return self._answer(await self.actor.select(shown.message, [value], custom_id=id))

    async def play(self, cards, *labels, bet="100"):
        """A solo hand from a stacked shoe."""
        self._casino.stack(cards)
        hand = await self.run("blackjack", bet=bet)
        if labels:
            await self.press(hand, *labels)
        return hand

    async def player(self):
        guild = self._channel.guild.id if self._channel else 0
        return await players.find(self._casino.db, guild, self.id)

    async def chips(self):
        return (await self.player()).balance / CHIP

    async def _click(self, shown, label):
        """A move or an answer comes after a moment's thought, or it would be a double tap."""
        ids = [c["custom_id"] for row in shown.rows for c in row if c.get("label") == label]
        if any(map(TAP.match, ids)):
            await self._casino.env.advance_time(DOUBLE_TAP_SECONDS + 0.01)
        return await self.actor.click(shown.message, label=label)

    def _answer(self, result):
        assert result.acknowledged
        return Shown(self._casino.env, [result.response, *result.followups][-1])


class Casino:
    def __init__(self, env, db, stack):
        self.env, self.db, self.stack = env, db, stack
        self.guild, self.channel, self.owner = self.new_server()
        self.people = [self.join(name) for name in NAMES]

    def new_server(self):
        guild = self.env.create_guild()
        channel = guild.create_text_channel("blackjack")
        role = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        owner = guild.add_member(self.env.create_user("Olive"), roles=[role])
        return guild, channel, Person(self, owner, channel)

    def join(self, name, **membership):
        member = self.guild.add_member(self.env.create_user(name), **membership)
        return Person(self, member, self.channel)

    def abroad(self, person):
        """The same person, and an owner, in another server."""
        guild, channel, owner = self.new_server()
        return Person(self, guild.add_member(person.actor.user), channel), owner

    def latest(self, words):
        """The newest public message in the channel that says this."""
        stored = self.env.backend.messages[self.channel.id].values()
        shown = [
            Shown(self.env, ResponseMessage(self.env, m)) for m in stored if not m.is_ephemeral
        ]
        return [message for message in shown if words in message.text][-1]

    async def wait(self, seconds):
        """simcord runs every timer on the way, so scheduled jobs stride through a long wait."""
        ends = self.env.now() + timedelta(seconds=seconds)

        def stride(pause):
            return rest(self.env, max(pause, (ends - self.env.now()).total_seconds() / 2))

        with patch("bot.runtime.scheduler.sleep", stride):
            await self.env.advance_time(seconds)

    async def seat(self, cards, *people, bet="100"):
        """Deal a round at the channel's table."""
        self.stack(cards)
        for person in people:
            await person.run("bet", amount=bet)
        table = await people[0].run("table")
        for person in people:
            await person.press(table, "Deal")
        if len(people) == 1:
            await self.wait(5)
        return table


@pytest.fixture
async def casino(db, worker, stack, monkeypatch, request):
    async def no_pictures(*_):
        return {}

    monkeypatch.setattr(emojis, "fetch", no_pictures)
    if db.driver.dialect == "sqlite":
        await db.driver._writer.execute("PRAGMA synchronous = OFF")  # the machine is never stopped
    monkeypatch.setattr("bot.app.simulated.PATIENCE_SECONDS", 20)  # so that a hang fails soon
    monkeypatch.setattr("bot.app.simulated.LOOK_SECONDS", 0.001)
    # A `Simulation` sets no real timers, so simcord's search for them at every turn finds none.
    monkeypatch.setattr("simcord.env._virtualize_recognized_waits", lambda *_: None)
    monkeypatch.setattr("bot.tables.table.new_secret", partial(Random(1).randbytes, 32))
    if not request.node.get_closest_marker("exact_edges"):
        monkeypatch.setattr("bot.odds.house_edge", lambda rules: 0.005)
    env = Simulation(Holecard(db, Shards(), worker))
    monkeypatch.setattr("bot.runtime.scheduler.sleep", partial(rest, env))
    await env.start()
    try:
        yield Casino(env, db, stack)
    finally:
        await env.shutdown()


@pytest.fixture
def ada(casino):
    return casino.people[0]


@pytest.fixture
def ben(casino):
    return casino.people[1]


@pytest.fixture
def owner(casino):
    return casino.owner
