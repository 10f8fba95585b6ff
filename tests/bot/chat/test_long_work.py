"""Seasons and downloads that take a while."""

from asyncio import sleep

from bot.db import slices


async def test_a_season_that_a_crash_cut_short_ends_by_itself(venue, monkeypatch):
    async def never(*_):
        await sleep(3600)

    owner = venue.guild.join(venue.world.user("Olive"), manage_guild=True)
    await venue.ann.slash(venue.channel, "daily")
    asked = (await owner.slash(venue.channel, "casino season")).message
    with monkeypatch.context() as stuck:
        stuck.setattr(slices, "write", never)
        press = owner.press(asked, "Start season 2")
        await press.acknowledged()
        refused = await venue.ben.slash(venue.channel, "daily")
        assert "wallets are being reset" in refused.message.text
        await venue.rig.crash()
    await venue.rig.start()
    await sleep(1)
    assert [venue.chips(venue.ann), venue.chips(venue.ben)] == [(1000, 0), (1000, 0)]
    board = await venue.ben.slash(venue.channel, "leaderboard", board="richest", season=1)
    assert "**Ann** · 1,200" in board.message.text


async def test_presses_while_a_download_is_being_made_make_no_more(venue, monkeypatch):
    async def slowly(*_):
        await sleep(10)

    monkeypatch.setattr("cogs.privacy.attachment.write", slowly)
    asked = (await venue.ann.slash(venue.channel, "privacy")).message
    first = venue.ann.press(asked, "Download")
    await sleep(2)
    assert "still being made" in (await venue.ann.press(asked, "Download")).message.text
    await sleep(10)
    assert ["Here is your data" in each.text for each in first.followups] == [True]
