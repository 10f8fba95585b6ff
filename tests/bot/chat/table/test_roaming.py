"""Two bots on one database hear of the same user's hand."""

import logging
from asyncio import gather, sleep

import pytest

from tests.faults.rig import Rig
from tests.faults.store import Fate
from tests.support.venue import Venue


@pytest.fixture
def database(either_database):
    return either_database


@pytest.fixture
async def venue(rig, stack, caplog):
    """The first bot hears `channel`, a group DM. The second, `other`, hears `abroad`."""
    world, venue = rig.world, Venue(rig, stack)
    world.shards = 2
    world.allow_user_installs()
    venue.ann.install()
    venue.channel = venue.ann.group_dm()
    venue.abroad = world.guild(shard=1, has_bot=False).channel()
    venue.other = Rig(rig.store)
    venue.other.world = world
    rig.upload_cards()
    await rig.start(shard=0, of=2)
    await venue.other.start(shard=1, of=2)
    yield venue
    await venue.other.crash()
    assert [
        record for record in caplog.get_records("call") if record.levelno >= logging.ERROR
    ] == []


def count(venue, table):
    return venue.rig.store.rows(f"SELECT COUNT(*) FROM {table}")[0][0]


async def test_a_hand_belongs_to_the_last_process_that_played_it(venue):
    ann, first = venue.ann, await venue.solo_hand()
    await sleep(100)
    second = (await ann.slash(venue.abroad, "blackjack")).message
    await ann.press(second, "Hit")
    await ann.press(first, "Stand")  # on the hand as it was
    assert count(venue, "rounds") == 0
    await venue.play(ann, second, "Hit")
    await sleep(110)  # past the first bot's deadline for the deal
    assert count(venue, "rounds") == 0
    await ann.press(second, "Hit")
    await sleep(200)
    assert "You win 100" in second.text
    assert (venue.chips(ann), count(venue, "rounds")) == ((1100, 0), 1)
    assert count(venue, "ungraded") == 0


async def test_of_two_changes_at_once_only_one_is_stored(venue):
    ann, places = venue.ann, (venue.channel, venue.abroad)
    await ann.slash(venue.channel, "daily")
    for rig in (venue.rig, venue.other):
        rig.fates.otherwise = lambda: Fate(before=0.05)
    venue.stack("5h Td 6c 9s 2c 3c 4c")
    venue.stack("5h Td 6c 9s 2c 3c 4c")
    await gather(*(ann.slash(place, "blackjack", bet="100") for place in places))
    assert venue.chips(ann) == (1100, 100)
    hands = [(await ann.slash(place, "blackjack")).message for place in places]
    await sleep(1)
    await gather(*(ann.press(hand, "Hit") for hand in hands))
    await sleep(200)
    assert (venue.chips(ann), count(venue, "rounds")) == ((1100, 0), 1)


async def test_a_process_that_restarts_times_its_own_hand(venue):
    venue.channel = venue.abroad
    await venue.solo_hand()
    await venue.other.crash()
    await venue.other.start(shard=1, of=2)
    await sleep(200)
    assert (venue.chips(venue.ann), count(venue, "ungraded")) == ((900, 0), 0)
