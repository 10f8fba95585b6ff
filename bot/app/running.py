"""`holecard run`: from settings to a connected bot, and to a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
import time
from contextlib import AsyncExitStack, suppress

import discord

from bot.app.database import open_own
from bot.app.upkeep import Upkeep
from bot.chat import connecting
from bot.client import Holecard
from bot.db import Database, Unavailable, meta
from bot.engine import Refusal
from bot.runtime.settings import Settings
from bot.runtime.shards import Shards

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

log = logging.getLogger(__name__)

GC_THRESHOLD = 100_000
PULSE_SECONDS = 5


def start_logging(level: str) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Only our own loggers get chattier: discord.py's debug lines show tokens.
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def stop_signal() -> asyncio.Event:
    """Make an event that is set on SIGTERM or Ctrl+C."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels the main task instead
            loop.add_signal_handler(number, stop.set)
    return stop


def run(settings: Settings, is_new_database: bool = False) -> None:
    # Nearly all that a press makes is freed as it ends, so frequent collections find nothing.
    gc.set_threshold(GC_THRESHOLD)
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_run(settings, is_new_database))


async def _run(settings: Settings, is_new_database: bool) -> None:
    token = connecting.token_of(settings)
    start_logging(settings.log_level)
    connecting.use_addresses(settings)

    stop = stop_signal()
    async with AsyncExitStack() as running:
        db = await open_own(settings, shards=settings.shards or Shards(), is_new=is_new_database)
        await running.enter_async_context(db)
        bot = Holecard(db, settings.shards, now=time.time)
        upkeep = Upkeep(bot, settings)
        upkeep.schedule()
        if settings.monitor_port:
            from bot.app.monitor import monitoring

            watching = monitoring(bot, settings.monitor_host, settings.monitor_port, upkeep)
            await running.enter_async_context(watching)
        work = (_serve(bot, token, settings), _pulse(db), stop.wait())
        tasks = [asyncio.create_task(each) for each in work]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            await bot.close()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        for task in ended:
            task.result()
        with suppress(Refusal, Unavailable):  # the note from a minute ago will do
            await upkeep.note_progress(bot.now())
    log.info("Stopped cleanly")


async def _serve(bot: Holecard, token: str, settings: Settings) -> None:
    with connecting.failures_explained(settings):
        await bot.login(token)
        print(f"Logged in as {bot.user}. Invite it to a server with:\n{bot.invite}", flush=True)
        gc.freeze()  # what has been loaded so far is here to stay
        await bot.connect()


async def _pulse(db: Database) -> None:
    """Win the shards back soon after an outage. Raises if another process has taken them."""
    while True:
        await asyncio.sleep(PULSE_SECONDS)
        with suppress(Unavailable):
            await meta.ping(db)
