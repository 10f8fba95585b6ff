"""Two bots on one database hear of the same user's hand."""

import logging
from asyncio import gather, sleep

import pytest

from tests.chat.casino import Casino
from tests.faults.rig import Rig
from tests.faults.store import Fate


@pytest.fixture
def database(either_database):
    return either_database


@pytest.fixture
async def casino(rig, stack, caplog):
    """The first bot hears `channel`, a group DM. The second, `other`, hears `abroad`."""
    world, casino = rig.world, Casino(rig, stack)
    world.shards = 2
    world.allow_user_installs()
    casino.ann.install()
    casino.channel = casino.ann.group_dm()
    casino.abroad = world.guild(shard=1, has_bot=False).channel()
    casino.other = Rig(rig.store)
    casino.other.world = world
    rig.upload_cards()
    await rig.start(shard=0, of=2)
    await casino.other.start(shard=1, of=2)
    yield casino
    await casino.other.crash()
    assert [
        record for record in caplog.get_records("call") if record.levelno >= logging.ERROR
    ] == []


def count(casino, table):
    return casino.rig.store.rows(f"SELECT COUNT(*) FROM {table}")[0][0]


async def test_a_hand_belongs_to_the_last_process_that_played_it(casino):
    ann, first = casino.ann, await casino.solo_hand()
    await sleep(100)
    second = (await ann.slash(casino.abroad, "blackjack")).message
    await ann.press(second, "Hit")
    await ann.press(first, "Stand")  # on the hand as it was
    assert count(casino, "rounds") == 0
    await ann.press(second, "Hit")
    await sleep(110)  # past the first bot's deadline for the deal
    assert count(casino, "rounds") == 0
    await ann.press(second, "Hit")
    await sleep(200)
    assert "You win 100" in second.text
    assert (casino.chips(ann), count(casino, "rounds")) == ((1100, 0), 1)
    assert count(casino, "ungraded") == 0


async def test_of_two_changes_at_once_only_one_is_stored(casino):
    ann, places = casino.ann, (casino.channel, casino.abroad)
    await ann.slash(casino.channel, "daily")
    for rig in (casino.rig, casino.other):
        rig.fates.otherwise = lambda: Fate(before=0.05)
    casino.stack("5h Td 6c 9s 2c 3c 4c")
    casino.stack("5h Td 6c 9s 2c 3c 4c")
    await gather(*(ann.slash(place, "blackjack", bet="100") for place in places))
    assert casino.chips(ann) == (1100, 100)
    hands = [(await ann.slash(place, "blackjack")).message for place in places]
    await sleep(1)
    await gather(*(ann.press(hand, "Hit") for hand in hands))
    await sleep(200)
    assert (casino.chips(ann), count(casino, "rounds")) == ((1100, 0), 1)


async def test_a_process_that_restarts_times_its_own_hand(casino):
    casino.channel = casino.abroad
    await casino.solo_hand()
    await casino.other.crash()
    await casino.other.start(shard=1, of=2)
    await sleep(200)
    assert (casino.chips(casino.ann), count(casino, "ungraded")) == ((900, 0), 0)
