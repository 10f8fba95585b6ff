import asyncio
import signal

import pytest

from bot.casino.audit import audit
from bot.db import open_database
from bot.runtime.shards import Shards
from tests.faults.rig import upload_cards
from tests.loopback import BotProcess
from tests.process.playing import finish, get, has_cards, holecard, moves, open_hand
from tests.support.postgres import free_port
from tests.support.windows import posix_only


async def faults(database):
    async with await open_database(database) as db:
        return (await audit(db)).faults


@posix_only
@pytest.mark.soak
async def test_open_hands_outlast_a_move_to_two_shards_on_postgresql_and_the_loss_of_one(
    discord, tmp_path, postgres_database
):
    channels, ann = [discord.guild(id=(10**11 + n) << 22).channel() for n in (0, 1)], discord.user()
    upload_cards(discord)
    async with BotProcess(discord, tmp_path):
        hands = [await open_hand(ann, channel) for channel in channels]
    assert "Copied" in await holecard(tmp_path / "holecard.db", "copy", postgres_database)
    discord.emojis.popitem()

    def process(shard):
        shards = {"HOLECARD_SHARD_COUNT": 2, "HOLECARD_SHARD_IDS": shard}
        return BotProcess(discord, tmp_path, HOLECARD_DATABASE=postgres_database, **shards)

    async with process(1) as one, process(0) as zero:
        await finish(ann, hands[1])
        hands[1] = await open_hand(ann, channels[1])
        await one.kill()
        await finish(ann, hands[0])
        await finish(ann, await open_hand(ann, ann.dm))
        await one.start()
        await finish(ann, hands[1])
        await discord.until(lambda: has_cards(discord), within=30)

    assert [bot.output.count("Resumed 1 table") for bot in (zero, one)] == [1, 2]
    for chore in ("Synced", "Uploading"):
        assert [chore in bot.output for bot in (zero, one)] == [True, False]
    assert discord.rejected == []
    assert await faults(postgres_database) == []


@posix_only
@pytest.mark.soak
async def test_a_postgresql_restart_pauses_the_game_and_a_takeover_ends_the_process(
    discord, tmp_path, postgres_server, postgres_database
):
    channel, ann, port = discord.guild().channel(), discord.user("Ann"), free_port()
    upload_cards(discord)
    settings = {"HOLECARD_DATABASE": postgres_database, "HOLECARD_MONITOR_PORT": port}
    async with BotProcess(discord, tmp_path, **settings) as bot:
        hand = await open_hand(ann, channel)
        postgres_server.stop()
        refused = (await ann.press(hand, moves(hand)[0])).message
        assert (refused.ephemeral, "cannot be reached" in refused.text) == (True, True)
        status, health = await get(port, "/health")
        assert (status, health.startswith('{"discord": true, "database": false, ')) == (503, True)
        await asyncio.to_thread(postgres_server.start)
        assert (await get(port, "/health"))[0] == 200
        await finish(ann, hand)

        bot.process.send_signal(signal.SIGSTOP)
        await asyncio.to_thread(postgres_server.disconnect, postgres_database)
        async with await open_database(postgres_database, shards=Shards()):
            bot.process.send_signal(signal.SIGCONT)
            assert await bot.wait() == 1
    assert "taken over these shards" in bot.output
    assert postgres_server.password not in bot.output
    assert "Traceback" not in bot.output
    assert await faults(postgres_database) == []
