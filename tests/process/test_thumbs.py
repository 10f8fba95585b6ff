"""The real process, through a Discord that is as strict and as slow as the real one."""

import asyncio

import pytest

from tests.faults.rig import upload_cards
from tests.loopback import BotProcess
from tests.loopback.playing import play_a_round
from tests.process.playing import finish, holecard, open_hand
from tests.support.windows import posix_only


@posix_only
@pytest.mark.soak
async def test_it_plays_through_lag_a_resume_and_an_install_with_no_member(discord, tmp_path):
    home, outside = discord.guild(), discord.guild()
    outside.remove_bot(keep_commands=True)
    channels = home.channel(), outside.channel()
    ann = discord.user("Ann")
    upload_cards(discord)  # a hand that turned from text to pictures would look like a new one

    async def six_play(channel):
        players = [discord.user(f"Player{number}") for number in range(6)]
        table = (await players[0].slash(channel, "table")).message
        for player in players:
            player.lag = 0.6  # much less, and a second Hit would be taken for a double tap
        await asyncio.gather(*(play_a_round(player, table) for player in players))
        assert [player.lost for player in players] == [[]] * 6
        assert all(player.name in table.text for player in players)

    async with BotProcess(discord, tmp_path) as bot:
        hands = [await open_hand(ann, channel) for channel in channels]
        async with discord.cut_off():
            dead = ann.slash(channels[0], "bet", amount="500")
            dead.sent_at -= 10  # so that the test need not wait for it to die
        await discord.until(lambda: discord.rejected)
        await asyncio.gather(*map(six_play, channels), *(finish(ann, hand) for hand in hands))
        assert "Ann" not in "".join(m.text for m in channels[0].messages if "table" in m.text)
        assert await bot.terminate() == 0
    assert [request.code for request in discord.rejected] == [10062]
    assert "The books balance" in await holecard(tmp_path / "holecard.db", "audit")
    assert "Traceback" not in bot.output
