"""One crowd table, full and then nearly empty, whose players press at the same rate."""

import asyncio
import time
from bisect import bisect_left
from contextlib import suppress
from unittest.mock import patch

from bot.chat.table import marks
from bot.chat.taps import DOUBLE_TAP_SECONDS
from bot.engine import LARGEST_CROWD
from tests.bench import report, venue
from tests.bench.loads import RETRY_SECONDS, chance
from tests.bench.peak import AS_INSTALLED
from tests.bench.window import percentile, sleep_until
from tests.loopback import Unanswered
from tests.loopback.reading import cards
from tests.support import postgres

PRESSES_A_SECOND = 100
FEW = 10
ROUNDS_OF_THE_FEW = 3
"""For each round of the full table, so that there are enough presses to time."""
TRIES = 5
NOTE = """\
Latency runs from when a press was due until its receipt. CPU is all that the bot's process spent,
on edits and payouts too, for each press served. Edits are those of the shared message. Requests
are those outside interaction tokens, in the busiest second; Discord allows 50."""


class CrowdChannel(venue.WatchedChannel):
    def __init__(self, guild):
        super().__init__(guild)
        self.table, self.edited_at = None, []

    def announce(self, event, message):
        super().announce(event, message)
        if message.controls and not message.ephemeral and not message.deleted:
            self.table = message
            self.edited_at.append(time.perf_counter())


class Room:
    """All bet, all press Deal, and then they divide. Those who hit stand in the next step."""

    CHIP, RECEIPTS = "+1", ("Your bet",)

    def __init__(self, place, players):
        self.world, self.channel = place.discord, CrowdChannel(place.guild)
        self.users = [place.newcomer() for _ in range(players)]
        self.latencies = {"served": [], "busy": [], "refused": [], "missed": []}

    async def open(self):
        owner = self.channel.guild.join(self.world.user("Owner"), manage_guild=True)
        await owner.slash(self.channel, "casino timers", betting=60)
        await owner.slash(self.channel, "table", kind="crowd")

    async def play(self, rounds):
        for _ in range(rounds):
            await self._play_a_round()

    async def _play_a_round(self):
        await self._all_press(dict.fromkeys(self.users, self.CHIP))
        dealt = self._first_id()
        await self._until(lambda table: "Deal" in table.buttons)
        await self._all_press(dict.fromkeys(self.users, "Deal"))
        await self._until(lambda _: self._first_id() != dealt)
        playing, moves = self.users, ["Hit", "Hit", "Stand", "Stand", "Double"]
        while step := self._step():
            lit = self.channel.table.buttons
            if "Decline" in lit:
                await self._all_press(dict.fromkeys(playing, "Decline"))
            else:
                offered = [move for move in moves if move in lit]
                chosen = {user: chance.choice(offered) for user in playing}
                await self._all_press(chosen)
                playing, moves = [user for user in chosen if chosen[user] == "Hit"], ["Stand"]
            await self._until(lambda _, step=step: self._step() != step)
        await self._until(lambda table: self.CHIP in table.buttons or not table.controls)

    def _first_id(self):
        return next((control["custom_id"] for control in self.channel.table.controls), None)

    def _step(self):
        moves = marks.read(self.channel.table.data["embeds"][0].get("url")).moves
        return None if moves is None else moves + 1

    async def _until(self, is_wanted):
        await self.world.until(lambda: is_wanted(self.channel.table), within=90)

    async def _all_press(self, labels):
        seen, start = self.channel.table.snapshot(), time.perf_counter() + DOUBLE_TAP_SECONDS
        ids = {label: seen.custom_id(label) for label in set(labels.values())}
        seconds = len(self.users) / PRESSES_A_SECOND
        async with asyncio.TaskGroup() as presses:
            for user, label in labels.items():
                due = start + chance.uniform(0, seconds)
                presses.create_task(self._press(user, ids[label], due))

    async def _press(self, user, custom_id, due):
        for _ in range(TRIES):
            await sleep_until(due)
            outcome = await self._outcome(user.press(self.channel.table, custom_id=custom_id))
            self.latencies[outcome].append(time.perf_counter() - due)
            if outcome != "busy":
                return
            due = time.perf_counter() + chance.uniform(*RETRY_SECONDS)

    async def _outcome(self, press):
        with suppress(Unanswered, TimeoutError):
            await press
            if not press.message.ephemeral:  # it was deferred
                await self.world.until(lambda: press.followups, within=venue.PATIENCE)
            text = [press.message, *press.followups][-1].data["content"]
            if cards(text) or text.startswith(self.RECEIPTS):
                return "served"
            return "busy" if "busy" in text else "refused"
        return "missed"


async def run(options):
    rows = await _both_sizes("SQLite", None, options)
    if options.postgres:
        with postgres.Server(**AS_INSTALLED) as server:
            rows += await _both_sizes("PostgreSQL", server.url(), options)
    report.table("A crowd table", rows, NOTE)


async def _both_sizes(name, database, options):
    async with venue.holecard(database) as place:
        await measure(place, Room(place, FEW), rounds=1)  # to warm up
        few = await measure(place, Room(place, FEW), options.crowd_rounds * ROUNDS_OF_THE_FEW)
        full = await measure(place, Room(place, LARGEST_CROWD), options.crowd_rounds)
    return [
        {"Database": name, **row, f"× {FEW} players": report.ratio(row["CPU µs"], few["CPU µs"])}
        for row in (few, full)
    ]


async def measure(place, room, rounds):
    handle, outside_tokens = place.discord.handle, []

    def count(method, path, *rest, **more):
        if not path.startswith(("/interactions/", "/webhooks/")):
            outside_tokens.append(time.perf_counter())
        return handle(method, path, *rest, **more)

    await room.open()
    with patch.object(place.discord, "handle", count):
        before = place.cpu()["bot"]
        await room.play(rounds)
        spent = place.cpu()["bot"] - before
    served = room.latencies["served"]
    return {
        "Players": len(room.users),
        **{outcome.capitalize(): len(times) for outcome, times in room.latencies.items()},
        "p50 ms": percentile(served, 50),
        "p99 ms": percentile(served, 99),
        "Most edits in 5 s": most_within(5, room.channel.edited_at),
        "Most requests/s": most_within(1, outside_tokens),
        "CPU µs": spent * 10**6 / len(served),
    }


def most_within(seconds, moments):
    """
    >>> most_within(5, [0, 4, 5, 6, 8, 20])
    4
    """
    ends = (bisect_left(moments, moment + seconds) for moment in moments)
    return max((end - start for start, end in enumerate(ends)), default=0)
