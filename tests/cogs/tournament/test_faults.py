"""A tournament whose channel or server goes away, or whose start falls in an outage."""

from asyncio import sleep

import pytest

from cogs.tournament.mode import CONTEST
from tests.faults.store import Fate

LOSSES = {
    "channel deleted": lambda venue: venue.channel.delete(),
    "bot removed": lambda venue: venue.guild.remove_bot(),
}


async def open_lobby(venue):
    """Ann and Ben have paid 100 each."""
    host = venue.guild.join(venue.world.user("Host"), manage_guild=True)
    terms = {"buy_in": "100", "prize": "50", "starts_in": "1m"}
    lobby = (await host.slash(venue.channel, "tournament start", **terms)).message
    for player in (venue.ann, venue.ben):
        await player.press(lobby, "Join")
    await sleep(1)
    assert wallets(venue) == [(900, 100), (900, 100)]
    return lobby


def wallets(venue):
    return [venue.chips(player) for player in (venue.ann, venue.ben)]


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
@pytest.mark.parametrize("is_away", [False, True], ids=["live", "in an outage"])
@pytest.mark.parametrize("is_dealt", [False, True], ids=["lobby", "dealt"])
async def test_losing_its_place_returns_the_buy_ins(venue, lose, is_away, is_dealt):
    lobby = await open_lobby(venue)
    if is_dealt:
        venue.stack("Th 9c Td Ts")
        await sleep(85)
        assert "Stand" in lobby.buttons
    if is_away:
        await venue.rig.crash()
    lose(venue)
    if is_away:
        await sleep(120)
        await venue.rig.start()
    await sleep(10)
    assert wallets(venue) == [(1000, 0), (1000, 0)]
    await sleep(600)
    assert wallets(venue) == [(1000, 0), (1000, 0)]
    assert venue.rig.bot.pit.sessions == {}


@pytest.mark.parametrize("with_parent", [False, True], ids=["thread", "its channel"])
async def test_deleting_a_thread_returns_the_buy_ins(venue, with_parent):
    parent, venue.channel = venue.channel, venue.channel.thread()
    await open_lobby(venue)
    (parent if with_parent else venue.channel).delete()
    await sleep(10)
    assert wallets(venue) == [(1000, 0), (1000, 0)]


@pytest.mark.parametrize("is_in_doubt", [False, True], ids=["sound", "in doubt"])
async def test_a_channel_deleted_while_the_store_is_down_returns_the_buy_ins(venue, is_in_doubt):
    lobby = await open_lobby(venue)
    venue.rig.fates.otherwise = lambda: Fate(fails=True)
    if is_in_doubt:
        [session] = venue.rig.bot.pit.games(CONTEST)
        session.doubt()
    lobby.channel.delete()
    await sleep(10)
    venue.rig.fates.otherwise = Fate
    await sleep(10)
    assert wallets(venue) == [(1000, 0), (1000, 0)]


async def test_a_start_that_fell_in_an_outage_happens_afterwards(venue):
    await open_lobby(venue)
    await venue.rig.crash()
    await sleep(600)
    await venue.rig.start()
    await sleep(10)
    assert "round 1 of 10" in venue.table.text
