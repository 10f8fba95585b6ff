"""Seasons and downloads that take a while."""

from asyncio import sleep

from bot.store import slices


async def test_a_season_that_a_crash_cut_short_ends_by_itself(casino, monkeypatch):
    async def never(*_):
        await sleep(3600)

    owner = casino.guild.join(casino.world.user("Olive"), manage_guild=True)
    await casino.ann.slash(casino.channel, "daily")
    asked = (await owner.slash(casino.channel, "casino season")).message
    with monkeypatch.context() as stuck:
        stuck.setattr(slices, "write", never)
        press = owner.press(asked, "Start season 2")
        await press.acknowledged()
        refused = await casino.ben.slash(casino.channel, "daily")
        assert "wallets are being reset" in refused.message.text
        await casino.rig.crash()
    await casino.rig.start()
    await sleep(1)
    assert [casino.chips(casino.ann), casino.chips(casino.ben)] == [(1000, 0), (1000, 0)]
    board = await casino.ben.slash(casino.channel, "leaderboard", season=1)
    assert "**Ann** · 1,200" in board.message.text


async def test_presses_while_a_download_is_being_made_make_no_more(casino, monkeypatch):
    async def slowly(*_):
        await sleep(10)

    monkeypatch.setattr("cogs.download.write", slowly)
    asked = (await casino.ann.slash(casino.channel, "privacy")).message
    first = casino.ann.press(asked, "Download")
    await sleep(2)
    assert "still being made" in (await casino.ann.press(asked, "Download")).message.text
    await sleep(10)
    assert ["all that is kept" in each.text for each in first.followups] == [True]
