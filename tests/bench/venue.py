"""A bot's process, its own loopback Discord, and the gauges on both."""

import asyncio
import gc
import math
import re
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from unittest.mock import patch

import psutil

from bot.chat.table import emojis
from bot.db import Database, open_database
from bot.db.sqlite import Sqlite
from bot.engine import DECK
from tests.bench import loads
from tests.bench.players import SEATS, Duel, FloorTable, Solo, Table, Typist
from tests.bench.window import Window, sleep_until
from tests.loopback import BotProcess, Channel, Loopback
from tests.loopback.places import TEXT

GUILD = 900_000_000_000_000_000
FIRST_USER = 800_000_000_000_000_000
FLOOR = (sys.executable, str(Path(__file__).with_name("floor.py")))
PLAYERS_A_CHANNEL = 50
PATIENCE = 10
"""Seconds that a player waits for a message to change."""
MB = 10**6


def identity(number):
    """The id and name of the nth member, here and in a filled database."""
    return FIRST_USER + number, f"Player{number}"


@contextmanager
def undisturbed():
    """The driver's own pauses for garbage would count as the bot's latency."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class WatchedChannel(Channel):
    """Wakes those who wait for an edit. Thousands of them polling would swamp the driver."""

    def __init__(self, guild):
        super().__init__(guild.world, TEXT, "casino", guild)
        self._waiting = defaultdict(list)

    def announce(self, event, message):
        super().announce(event, message)
        for edited in self._waiting.pop(message, ()):
            edited.set()

    async def until(self, message, predicate):
        async with asyncio.timeout(PATIENCE):
            while not predicate():
                self._waiting[message].append(edited := asyncio.Event())
                await edited.wait()


class Venue:
    def __init__(self, discord, guild, bot):
        self.discord, self.guild, self.bot = discord, guild, bot
        self.db = None
        """The harness's own connection to the bot's database. The floor has none."""
        self.server = None
        """PostgreSQL's first process, if that is the database."""
        self._numbers = count()

    def member(self, number):
        id, name = identity(number)
        return self.discord.users.get(id) or self.guild.join(self.discord.user(name, id=id))

    def newcomer(self):
        return self.member(next(self._numbers))

    def solos(self, players, kind=Solo):
        channels = [WatchedChannel(self.guild) for _ in range(0, players, PLAYERS_A_CHANNEL)]
        return [kind(self.newcomer(), channels[n // PLAYERS_A_CHANNEL]) for n in range(players)]

    def typists(self, players):
        return self.solos(players, Typist)

    def tables(self, players):
        kind = Table if self.db else FloorTable
        return [
            kind([self.newcomer() for _ in range(SEATS)], WatchedChannel(self.guild))
            for _ in range(max(1, players // SEATS))
        ]

    def duels(self, players):
        pairs = [(self.newcomer(), self.newcomer()) for _ in range(players // 2)]
        return [Duel(pair, WatchedChannel(self.guild)) for pair in pairs]

    async def warm_up(self, actors, seconds):
        await self.measure(partial(loads.flat_out, await loads.seat(actors)), seconds, lead_in=0)
        return actors

    async def measure(self, load, seconds, lead_in=1):
        """Run a load through one window, then let the bot fall quiet. CPU is in % of a core."""
        before = self.cpu()["children"]
        with undisturbed():
            window = Window(seconds, lead_in)
            _, figures = await asyncio.gather(load(window), self._gauge(window))
        await self.settle()
        figures |= window.figures()
        for who in ("bot", "server"):
            figures[f"{who}_us"] = figures[f"{who}_cpu"] * 10**4 / (figures["rate"] or math.nan)
        spent = self.cpu()["children"] - before  # grading lags, so it is counted to its end
        figures["children_us"] = spent * 10**6 / (window.ever_served or math.nan)
        return figures | self.memory()

    async def _gauge(self, window):
        await sleep_until(window.start)
        before, began = self.cpu(), time.perf_counter()
        await sleep_until(window.end)
        after, seconds = self.cpu(), time.perf_counter() - began
        shares = {f"{who}_cpu": 100 * (after[who] - before[who]) / seconds for who in after}
        return shares | {"ungraded": await self.count("ungraded")}

    def cpu(self):
        bot = psutil.Process(self.bot.process.pid)
        return {
            "bot": sum(bot.cpu_times()[:2]),
            "children": _cpu(bot.children(recursive=True)),
            "server": _cpu([self.server, *self.server.children()]) if self.server else math.nan,
            "driver": time.process_time(),
        }

    def memory(self):
        """In MB. PSS divides each shared page among all who map it, the driver included."""
        bot = psutil.Process(self.bot.process.pid)
        own, *others = [p.memory_full_info() for p in (bot, *bot.children(recursive=True))]
        children = sum(other.rss for other in others)
        return {
            "bot_rss": own.rss / MB,
            "children_rss": children / MB,
            "rss": (own.rss + children) / MB,
            "pss": sum(process.pss for process in (own, *others)) / MB,
        }

    async def count(self, rows):
        return (await self.db.read(f"SELECT COUNT(*) FROM {rows}"))[0][0] if self.db else math.nan

    async def settle(self):
        """Wait out the grading and any backlog, which would slow whatever is measured next."""
        async with asyncio.timeout(300):
            is_working = True
            while is_working:
                before = self.cpu()["bot"]
                await asyncio.sleep(0.2)
                is_working = self.cpu()["bot"] - before > 0.03 or await self.count("ungraded") > 0


def _cpu(processes):
    """With the time of their children that have ended."""
    seconds = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds


@asynccontextmanager
async def _started(**options):
    # Discord's size limits are the tests' business, and would be a seventh of the driver's work.
    unchecked = patch("tests.loopback.messages.check_message", lambda message: None)
    with unchecked, tempfile.TemporaryDirectory(prefix="holecard-bench-") as folder:
        async with Loopback(record=False) as discord:
            guild = discord.guild(id=GUILD)
            async with BotProcess(discord, folder, **options) as bot:
                try:
                    yield Venue(discord, guild, bot)
                finally:
                    _mention_trouble(bot.output)


def _mention_trouble(log):
    """discord.py mistakes the heartbeat that the loopback requests for a late one."""
    if lines := re.findall(r"(?:WARNING|ERROR)(?!.*(?:voice|Can't keep up)).*", log):
        print(f"The log has {len(lines):,} complaints, from: {lines[0][:160]}", file=sys.stderr)


def floor():
    return _started(command=FLOOR)


@asynccontextmanager
async def holecard(database=None, source=None):
    """`holecard run` with its cards uploaded, by default on a new SQLite file."""
    async with AsyncExitStack() as stack:
        settings = {"HOLECARD_DATABASE": database} if database else {}
        settings["HOLECARD_BACKUPS_KEPT"] = "0"  # or one would fall in whatever is measured then
        if source:
            settings["PYTHONPATH"] = source.resolve()
        venue = await stack.enter_async_context(_started(**settings))
        pictures = len(DECK) + 1 if source else len(emojis.NAMES)
        await venue.discord.until(lambda: len(venue.discord.emojis) >= pictures, within=60)
        place = venue.bot.env["HOLECARD_DATABASE"]
        # Opening another version's file would migrate it.
        db = Database(await Sqlite.open(Path(place))) if source else await open_database(place)
        venue.db = await stack.enter_async_context(db)
        if db.driver.dialect != "sqlite":
            [(backend,)] = await db.read("SELECT pg_backend_pid()")
            venue.server = psutil.Process(backend).parent()
        yield venue
