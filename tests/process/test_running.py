import asyncio
import signal
from contextlib import suppress
from dataclasses import replace

import psutil

from bot.casino.casinos import Casinos
from bot.chat.taps import DOUBLE_TAP_SECONDS
from bot.db import meta, open_database
from tests.faults.rig import upload_cards
from tests.loopback import BotProcess
from tests.loopback.reading import cards
from tests.process.playing import finish, get, has_cards, holecard, moves, open_hand, refusal
from tests.support.books import new_actor
from tests.support.postgres import free_port
from tests.support.windows import posix_only


def children(bot):
    return psutil.Process(bot.process.pid).children(recursive=True)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@posix_only
async def test_a_running_bot_can_be_watched_and_looked_after_and_stops_cleanly(discord, tmp_path):
    channel, ann, port = discord.guild().channel(), discord.user("Ann"), free_port()
    database, guild = tmp_path / "holecard.db", ("--guild", channel.guild.id)
    upload_cards(discord)
    discord.emojis.popitem()  # one is enough to start the worker
    settings = {"HOLECARD_MONITOR_PORT": port, "HOLECARD_LOG_LEVEL": "debug"}
    async with BotProcess(discord, tmp_path, **settings) as bot:
        assert f"oauth2/authorize?client_id={discord.bot.id}" in bot.output
        hand = await open_hand(ann, channel)
        assert "already running" in await refusal(BotProcess(discord, tmp_path))

        bob = discord.user("Bob")
        (tmp_path / "chips.csv").write_text(f"user_id,balance\n{bob.id},4321\n")
        audited, exported, *_ = await asyncio.gather(
            holecard(database, "audit"),
            holecard(database, "export", *guild),
            holecard(database, "import", "chips.csv", *guild),
            holecard(database, "backup", "backup.db"),
        )
        assert "The books balance" in audited
        assert f"\n{ann.id}," in exported
        assert "4,321" in (await bob.slash(channel, "balance")).message.text
        await finish(ann, hand)

        status, health = await get(port, "/health")
        assert (status, health.startswith('{"discord": true, "database": true, ')) == (200, True)
        assert '"worker": true, "backup": true' in health
        _, metrics = await get(port, "/metrics")
        admitted = (
            f'holecard_interactions_total{{outcome="admitted"}} {len(discord.interactions)}.0'
        )
        assert admitted in metrics
        assert "holecard_answer_seconds_bucket" in metrics
        listening = psutil.Process(bot.process.pid).net_connections()
        assert [c.laddr for c in listening if c.status == "LISTEN"] == [("127.0.0.1", port)]

        await discord.until(lambda: has_cards(discord), within=30)
        workers = children(bot)
        assert workers
        assert await bot.terminate() == 0
        await discord.until(lambda: not any(map(is_alive, workers)))

    assert bot.output.endswith("Stopped cleanly\n")
    assert f"Settled: server={channel.guild.id} table={ann.id} round=" in bot.output
    for secret in (discord.token, *discord.interactions):
        assert secret not in bot.output
    assert "Traceback" not in bot.output
    assert discord.rejected == []


@posix_only
async def test_after_kill_9_the_same_buttons_finish_the_hand_and_timers_run(discord, tmp_path):
    channel, ann, bob = discord.guild().channel(), discord.user("Ann"), discord.user("Bob")
    database = str(tmp_path / "holecard.db")
    upload_cards(discord)
    discord.emojis.popitem()
    async with BotProcess(discord, tmp_path) as bot:
        hand = await open_hand(ann, channel)
        await bob.slash(channel, "bet", amount="25")
        table = await discord.until(lambda: [m for m in channel.messages if "Deal" in m.buttons])
        await discord.until(lambda: has_cards(discord), within=30)  # so the worker has begun
        workers, as_it_was = children(bot), hand.snapshot()
        assert await bot.kill() == -signal.SIGKILL
        await discord.until(lambda: not any(map(is_alive, workers)))

        async with await open_database(database) as db:
            hurry = new_actor(guild=channel.guild.id)
            await Casinos(db).change(hurry, lambda old: replace(old, betting_seconds=1), "hurried")
        await bot.start()
        await discord.until(lambda: hand.data is not as_it_was.data)
        await asyncio.sleep(DOUBLE_TAP_SECONDS + 0.05)  # for all it knows, the buttons are new
        await ann.press(as_it_was, moves(as_it_was)[0])
        await discord.until(lambda: hand.controls != as_it_was.controls)
        await finish(ann, hand)
        await discord.until(lambda: cards(table[0].text), within=10)
        assert "Resumed 2 table(s)" in bot.output
        assert discord.syncs == 1

        discord.emojis.popitem()
        assert await bot.terminate() == 0
        async with await open_database(database) as db:
            await meta.put(db, f"commands of {discord.bot.id}", "as an older Holecard had them")
        await bot.start()
        assert discord.syncs == 2
        await discord.until(lambda: has_cards(discord), within=30)
    assert "The books balance" in await holecard(database, "audit")
    assert "Traceback" not in bot.output
