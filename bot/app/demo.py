"""`holecard demo`: the real bot in a simulated server, shown in a browser by simcord."""

import asyncio
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import discord
import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview

import cogs
from bot.app.guests import Guests
from bot.app.running import start_logging, stop_signal
from bot.app.simulated import Clicks, ReadyCards, Simulation
from bot.casino.log import HOST, Action, ActionCode, Actor
from bot.client import Holecard
from bot.db import open_database
from bot.engine import BadSetup
from bot.pictures import jobs as drawing
from bot.runtime.shards import Shards
from bot.runtime.worker import Worker

PLAYERS = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Lola")
TICK_SECONDS = 0.25
GUIDE = f"""\
Type /blackjack or /bet, pick it from the list, fill in an amount and press the send arrow.
Change "Viewing as" to be a friend, and bet as each friend before you press Deal.
{PLAYERS[0]} has /casino, and {PLAYERS[-1]}'s Discord is in Spanish.
Timers run in real time, but by the simulated server's own clock.
Ctrl+C stops the demo and throws its chips away."""
CROWD_GUIDE = """\
For a crowd, type /table and set kind to crowd. Simulated players sit down and play one round,
and after that they bet whenever you do."""


class Demo(NamedTuple):
    env: simcord.Env
    bot: Holecard
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]
    pictures: dict[str, tuple[str, bytes]]
    """The card emojis, which the preview cannot fetch for itself."""


@asynccontextmanager
async def demo_server(worker: Worker | None = None) -> AsyncIterator[Demo]:
    """A server with its players, the first of whom manages it."""
    async with AsyncExitStack() as running:
        folder = running.enter_context(tempfile.TemporaryDirectory())
        db = await running.enter_async_context(await open_database(f"{folder}/demo.db"))
        bot = Holecard(db, Shards(), worker)
        running.callback(bot.worker.stop)
        env = Simulation(bot)
        try:
            await env.start()
        except TimeoutError:
            raise BadSetup("This machine is too busy to start the demo. Try again.") from None
        running.push_async_callback(env.shutdown)
        env.backend.edit_bot_profile("Holecard")
        guild = env.create_guild("Holecard demo")
        managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        guild.create_role("High roller")  # a new role is the lowest, so the owner may hand it out
        owner, *friends = map(env.create_user, PLAYERS)
        players = [guild.add_member(owner, roles=[managers]), *map(guild.add_member, friends)]
        channel = guild.create_text_channel("blackjack")
        guild.create_text_channel("casino-log")
        opening = Actor(guild.id, HOST, key=1, at=int(bot.now()))
        # Every account here was made a moment ago.
        await bot.casinos.change(
            opening,
            partial(replace, gift_age_days=0),
            Action.of(ActionCode.CHANGE_SETTINGS, gift_age_days=0),
        )
        pictures = {
            f"{CDN_BASE}/emojis/{discord.PartialEmoji.from_str(emoji).id}.png": (
                f"{name}.png",
                drawing.picture(name),
            )
            for name, emoji in bot.messages.faces.items()
        }
        yield Demo(env, bot, channel, players, pictures)


async def run_demo(port: int | None, browser: bool, crowd: int = 0) -> None:
    start_logging("WARNING")
    stop = stop_signal()
    async with demo_server() as (env, _, channel, players, pictures), AsyncExitStack() as showing:
        guests = Guests(env, channel, crowd)
        await players[0].slash(channel, "blackjack", bet="10")
        page = env.preview(channel, viewers=players, layout="channel", assets=pictures, port=port)
        try:
            preview = await showing.enter_async_context(page)
        except (OSError, simcord.SetupError) as error:
            raise BadSetup(f"Cannot show the demo: {error}. Try another --port.") from None
        preview._media_worker = ReadyCards(picture for _, picture in pictures.values())
        print(f"Play at {preview.url}", flush=True)
        print(GUIDE, flush=True)
        if crowd:
            hints = [feature.HINTS for feature in cogs.modules("demo")]
            print(CROWD_GUIDE, *hints, sep="\n", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        closed = asyncio.create_task(preview.wait_closed())
        closed.add_done_callback(lambda _: stop.set())
        await _keep_time(preview, Clicks(preview, channel.id).turn, guests, stop)


async def _keep_time(
    preview: Preview, turn: asyncio.Lock, guests: Guests, stop: asyncio.Event
) -> None:
    """Move simcord's clock and refresh its page, neither of which moves by itself."""
    env, loop = preview.env, asyncio.get_running_loop()
    offset, seen = env.now().timestamp() - loop.time(), len(env.http_requests)
    while not stop.is_set():
        await asyncio.sleep(TICK_SECONDS)
        async with turn:
            with suppress(simcord.SetupError, TimeoutError):  # the page is closing, or busy
                await env.advance_time(max(0, loop.time() + offset - env.now().timestamp()))
                await guests.act()
                preview._advance_presentation_time()  # what countdowns are reckoned from
                if (requests := len(env.http_requests)) > seen:
                    await preview.refresh()
                seen = requests
