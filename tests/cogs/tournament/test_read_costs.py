"""What one purchase or one contest reads does not grow with how many others there are."""

from asyncio import sleep
from unittest.mock import patch

from bot.db.driver import Statement
from tests.cogs.shop.test_owed_roles import Shop


async def rows_read(rig, work):
    read, counts = rig.store.read, []

    def counting(*args, **kwargs):
        counts.append(len(rows := read(*args, **kwargs)))
        return rows

    with patch.object(rig.store, "read", counting):
        await work
    return sum(counts)


async def test_a_purchase_reads_nobody_elses_holdings(rig, stack):
    shop, others = Shop(rig, stack), 200
    shop.list_role()
    await rig.start()
    await shop.ben.slash(shop.channel, "daily")
    sql = "INSERT INTO holdings SELECT guild, :role, id, :source, 0, NULL, 'given' FROM players"
    held = [{"role": shop.role.id, "source": f"shop:{key}"} for key in range(others)]
    rig.store.commit([[Statement(sql, held)]])
    assert await rows_read(rig, shop.buy()) < others
    assert shop.has_role


async def test_contests_that_end_together_each_read_no_more(venue):
    async def rows_for_each(contests):
        channels = [venue.world.guild().channel() for _ in range(contests)]
        await sleep(3)
        lobbies = []
        for channel in channels:
            opened = await venue.ann.slash(channel, "tournament start", rounds=1, starts_in="1m")
            lobbies.append(opened.message)
            for player in (venue.ann, venue.ben):
                await player.press(opened.message, "Join")
        await sleep(61)
        for lobby in lobbies:
            await venue.ann.press(lobby, "Deal")
        rows = await rows_read(venue.rig, sleep(120))
        assert all("is over" in channel.messages[-1].text for channel in channels)
        return rows / contests

    few, many = await rows_for_each(3), await rows_for_each(15)
    assert many <= 1.2 * few
