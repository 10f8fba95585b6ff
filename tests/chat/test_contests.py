"""A tournament whose channel or server goes away, or whose start falls in an outage."""

from asyncio import sleep

import pytest

from tests.faults.store import Fate

LOSSES = {
    "channel deleted": lambda casino: casino.channel.delete(),
    "bot removed": lambda casino: casino.guild.remove_bot(),
}


async def open_lobby(casino):
    """Ann and Ben have paid 100 each."""
    host = casino.guild.join(casino.world.user("Host"), manage_guild=True)
    terms = {"buy_in": "100", "prize": "50", "starts_in": "1m"}
    lobby = (await host.slash(casino.channel, "tournament start", **terms)).message
    for player in (casino.ann, casino.ben):
        await player.press(lobby, "Join")
    await sleep(1)
    assert wallets(casino) == [(900, 0), (900, 0)]
    return lobby


def wallets(casino):
    return [casino.chips(player) for player in (casino.ann, casino.ben)]


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
@pytest.mark.parametrize("is_away", [False, True], ids=["live", "in an outage"])
@pytest.mark.parametrize("is_dealt", [False, True], ids=["lobby", "dealt"])
async def test_losing_its_place_returns_the_buy_ins(casino, lose, is_away, is_dealt):
    lobby = await open_lobby(casino)
    if is_dealt:
        casino.stack("Th 9c Td Ts")
        await sleep(85)
        assert "Stand" in lobby.buttons
    if is_away:
        await casino.rig.crash()
    lose(casino)
    if is_away:
        await sleep(120)
        await casino.rig.start()
    await sleep(10)
    assert wallets(casino) == [(1000, 0), (1000, 0)]
    await sleep(600)
    assert wallets(casino) == [(1000, 0), (1000, 0)]
    assert casino.rig.bot.pit.sessions == {}


@pytest.mark.parametrize("with_parent", [False, True], ids=["thread", "its channel"])
async def test_deleting_a_thread_returns_the_buy_ins(casino, with_parent):
    parent, casino.channel = casino.channel, casino.channel.thread()
    await open_lobby(casino)
    (parent if with_parent else casino.channel).delete()
    await sleep(10)
    assert wallets(casino) == [(1000, 0), (1000, 0)]


@pytest.mark.parametrize("is_in_doubt", [False, True], ids=["sound", "in doubt"])
async def test_a_channel_deleted_while_the_store_is_down_returns_the_buy_ins(casino, is_in_doubt):
    lobby = await open_lobby(casino)
    casino.rig.fates.otherwise = lambda: Fate(fails=True)
    if is_in_doubt:
        [session] = casino.rig.bot.pit.contests()
        session.doubt()
    lobby.channel.delete()
    await sleep(10)
    casino.rig.fates.otherwise = Fate
    await sleep(10)
    assert wallets(casino) == [(1000, 0), (1000, 0)]


async def test_a_start_that_fell_in_an_outage_happens_afterwards(casino):
    await open_lobby(casino)
    await casino.rig.crash()
    await sleep(600)
    await casino.rig.start()
    await sleep(10)
    assert "round 1 of 10" in casino.table.text
