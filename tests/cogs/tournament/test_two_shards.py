"""Two bots on one database. DMs reach shard 0, and the server is on shard 1."""

from asyncio import sleep

import pytest

from bot.chat.sending import POLL_SECONDS
from tests.cogs.shop.test_owed_roles import ROLES, Shop
from tests.cogs.tournament.test_faults import wallets
from tests.faults.rig import Rig


@pytest.fixture
async def venue(rig, stack):
    rig.world.shards = 2
    rig.world.guild()  # servers take the shards in turn
    venue, for_dms = Shop(rig, stack), Rig(rig.store)
    venue.list_role()
    for_dms.world = rig.world
    await for_dms.start(shard=0, of=2)
    await rig.start(shard=1, of=2)
    yield venue
    await for_dms.crash()


async def take_break(venue, user):
    question = (await user.slash(user.dm, "break", length="1 day")).message
    await sleep(1)
    await user.press(question, custom_id=question.controls[0]["custom_id"])
    await sleep(1)


async def erase(venue, user):
    choices = (await user.slash(user.dm, "privacy")).message
    await venue.play(user, choices, "Erase…", "Erase everything")
    await sleep(1)


@pytest.mark.parametrize("leave", [take_break, erase])
async def test_start_leaves_out_someone_who_left_on_the_other_shard(venue, leave):
    host, cat = venue.world.user("Host"), venue.world.user("Cat")
    venue.guild.join(host, manage_guild=True)
    lobby = (await host.slash(venue.channel, "tournament start", buy_in="700")).message
    for player in (venue.ann, venue.ben, cat):
        await venue.play(player, lobby, "Join")
    await leave(venue, cat)
    await venue.play(host, lobby, "Start")
    await sleep(3)
    assert "0 of 2 ready" in lobby.text
    assert wallets(venue) == [(300, 700), (300, 700)]
    if leave is erase:
        assert not any("Cat" in m.text for m in venue.channel.messages if not m.ephemeral)
        assert str(cat.id) not in venue.channel.messages[-1].text
    else:
        assert venue.chips(cat) == (1000, 0)


@pytest.mark.parametrize("leave", [take_break, erase])
async def test_accept_costs_nothing_once_the_challenger_left_on_the_other_shard(venue, leave):
    ann, ben = venue.ann, venue.guild.join(venue.ben)
    await ben.slash(venue.channel, "blackjack")
    await ann.slash(venue.channel, "duel", user=ben, stake="100")
    duel = next(table for table in venue.tables if "Accept" in table.buttons)
    await leave(venue, ann)
    await venue.play(ben, duel, "Accept")
    await sleep(3)
    assert not duel.controls
    assert venue.chips(ben) == (1000, 0)
    if leave is erase:
        assert "Ann" not in duel.text
    else:
        assert venue.chips(ann) == (1000, 0)


async def test_an_erased_players_role_is_taken_by_the_shard_that_serves_its_server(venue):
    await venue.buy()
    await erase(venue, venue.ann)
    assert venue.has_role
    await sleep(POLL_SECONDS)
    assert not venue.has_role
    assert venue.owed == []
    assert [request.method for request in venue.requests(ROLES)] == ["PUT", "DELETE"]
