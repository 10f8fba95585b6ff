"""A server's data is erased a year after it removes the bot."""

import pytest

from bot.casino import players
from cogs.privacy import servers
from tests.support.books import NOW, enter

YEAR = servers.KEPT_SECONDS
ABSENT = 77 << 22


@pytest.fixture
def sweep(casino, monkeypatch):
    bot = casino.env.bot

    async def sweep(after):
        monkeypatch.setattr(bot, "now", lambda: NOW + after)
        await bot.get_cog("Removals").sweep(bot.now())
        return NOW + after

    return sweep


async def test_a_server_is_erased_a_year_after_the_bot_was_missed_there(casino, ada, sweep):
    await ada.run("daily")
    await enter(casino.db, guild=ABSENT)
    await enter(casino.db, guild=0)
    for after in (0, YEAR - 1):
        await sweep(after)
        assert await servers.is_known(casino.db, ABSENT)
    await sweep(YEAR)
    assert not await servers.is_known(casino.db, ABSENT)
    assert [await servers.count(casino.db, guild) for guild in (0, casino.guild.id)] == [1, 1]


async def test_a_removal_is_noted_and_a_return_undoes_it(casino, ada, sweep):
    await ada.run("daily")
    bot = casino.env.bot
    await bot.get_cog("Removals").on_guild_remove(bot.get_guild(casino.guild.id))
    assert list(await servers.removals(casino.db)) == [casino.guild.id]
    await sweep(2 * YEAR)
    assert (await servers.removals(casino.db), bool(await ada.player())) == ({}, True)


async def test_a_server_that_plays_on_without_the_bot_is_kept(casino, sweep):
    await enter(casino.db, guild=ABSENT)
    missed = await sweep(0)
    await players.enter(casino.db, ABSENT, 5, "Late", 100, missed + 1000)
    await sweep(YEAR)
    assert await servers.count(casino.db, ABSENT) == 2
