"""What the bot posts unasked arrives once and in order, whatever happens on the way."""

import math
from asyncio import sleep

import pytest

from bot.casino import outbox
from bot.db.driver import Statement
from tests.faults.store import Fate

HOUR = 3600


class Log:
    """An owner, and the channel that their acts are copied to."""

    def __init__(self, venue):
        self.casino, self.channel = venue, venue.guild.channel("log")
        self.owner = venue.guild.join(venue.world.user("Olive"), manage_guild=True)
        self.path = f"/channels/{self.channel.id}/messages"

    async def grant(self, *amounts):
        for amount in amounts:
            await self.owner.slash(
                self.casino.channel, "casino grant", user=self.casino.ann, amount=amount
            )
            await sleep(0.5)

    def holds(self, *amounts):
        lines = [message.text.split("> ", 1)[1] for message in self.channel.messages[1:]]
        return len(lines) == len(amounts) and all(map(str.__contains__, lines, amounts))

    async def restart(self, seconds):
        await self.casino.rig.crash()
        self.casino.world.skip(seconds)
        await self.casino.rig.start()
        await sleep(70)


@pytest.fixture(autouse=True)
def members(venue):
    venue.guild.join(venue.ann)
    venue.guild.join(venue.ben)


@pytest.fixture
async def log(venue):
    log = Log(venue)
    await log.owner.slash(venue.channel, "casino staff", log_channel=log.channel)
    await sleep(1)
    assert len(log.channel.messages) == 1
    return log


def owed(venue):
    return venue.rig.store.rows("SELECT kind FROM outbox")


async def test_lines_wait_for_a_permission_in_order_and_with_no_refused_request(venue, log):
    log.channel.deny("send_messages")
    await log.grant("11", "22", "33")
    await sleep(5)
    log.channel.deny()
    await sleep(15)
    assert log.holds("11", "22", "33")
    assert [request for request in venue.world.requests if request.status == 403] == []
    assert owed(venue) == []


@pytest.mark.parametrize("denied", [(), ("read_message_history",)])
async def test_a_long_outage_only_delays_a_line(venue, log, denied):
    log.channel.deny(*denied)
    venue.faults.fail("*", log.path, 503, times=math.inf)
    await log.grant("11", "22")
    await sleep(400)
    assert len(venue.requests(log.path)) < 10
    venue.faults.clear()
    await sleep(400)
    assert log.holds("11", "22")


async def test_a_line_that_arrived_as_an_outage_began_is_not_repeated(venue, log):
    venue.faults.fail("POST", log.path, 503, after=True)
    venue.faults.fail("*", log.path, 503, times=6)
    await log.grant("11")
    await sleep(900)
    assert log.holds("11")
    assert owed(venue) == []


async def test_a_slow_answer_repeats_nothing_and_holds_up_no_other_channel(venue, log):
    venue.faults.delay("POST", log.path, 300, after=True)
    await log.grant("11", "22")
    await start_duel(venue)
    assert pinged(venue) == [{venue.ann.id, venue.ben.id}]
    await sleep(400)
    assert log.holds("11", "22")


@pytest.mark.parametrize(
    ("has_arrived", "away", "denied", "copies"),
    [
        (True, 1, (), 1),
        (False, 1, ("read_message_history",), 1),
        (True, HOUR, (), 1),
        (False, HOUR, (), 1),
        (True, HOUR, ("read_message_history",), 1),
        (False, HOUR, ("read_message_history",), 0),
    ],
)
async def test_a_kill_during_a_post_never_repeats_it(venue, log, has_arrived, away, denied, copies):
    log.channel.deny(*denied)
    venue.faults.delay("POST", log.path, 30, after=has_arrived)
    await log.grant("11")
    await log.restart(away)
    assert log.holds(*["11"] * copies)
    assert owed(venue) == []


async def test_a_post_that_cannot_be_marked_done_is_not_repeated(venue, log):
    venue.faults.delay("POST", log.path, 2, after=True)
    await log.grant("11")
    venue.rig.fates.otherwise = lambda: Fate(fails=True)
    await sleep(400)
    venue.rig.fates.otherwise = Fate
    await sleep(70)
    assert log.holds("11")
    assert owed(venue) == []


async def test_what_a_backup_owed_is_not_posted(venue, log):
    log.channel.deny("send_messages")
    await log.grant("11")
    venue.rig.store.commit([[Statement(outbox.AFTER_RESTORE, {})]])
    log.channel.deny()
    await log.restart(HOUR)
    assert log.holds()
    assert owed(venue) == []


async def test_a_line_that_discord_rejects_does_not_block_the_next(venue, log):
    venue.faults.fail("POST", log.path, 400, 200000)
    await log.grant("11", "22")
    assert log.holds("22")


async def test_only_its_own_shard_posts_a_line(venue, log):
    log.channel.deny("send_messages")
    await log.grant("11")
    await venue.rig.crash()
    log.channel.deny()
    await venue.rig.start(1 - (venue.guild.id >> 22) % 2, of=2)
    await sleep(70)
    assert log.holds()
    await log.restart(0)
    assert log.holds("11")


async def test_requests_go_on_after_a_long_global_rate_limit(venue, log):
    venue.world.limit_globally(40)
    await log.grant("11")
    await sleep(45)
    await log.grant("22")
    assert log.holds("11", "22")


async def start_duel(venue, wait=1):
    offer = (await venue.ann.slash(venue.channel, "duel", user=venue.ben)).message
    await sleep(wait)
    await venue.ben.press(offer, "Accept")
    await sleep(1)


def pinged(venue):
    """Whom each of the bot's own posts in the channel may notify."""
    posts = [r for r in venue.requests(f"/channels/{venue.channel.id}/messages$") if r.body]
    allowed = [post.body["allowed_mentions"].get("users") for post in posts]
    return [set(map(int, users)) for users in allowed if users]


async def test_a_duel_that_is_accepted_late_pings_both(venue):
    await start_duel(venue, wait=100)
    assert pinged(venue) == [{venue.ann.id, venue.ben.id}]


async def test_a_tournament_pings_more_entrants_than_one_message_holds(venue, monkeypatch):
    monkeypatch.setattr("cogs.tournament.results.MAX_MENTIONS", 2)
    people = [venue.ann, venue.ben, venue.world.user("Cy")]
    lobby = (await venue.ann.slash(venue.channel, "tournament start", starts_in="1m")).message
    for person in people:
        await person.press(lobby, "Join")
    await sleep(62)
    assert pinged(venue) == [{venue.ann.id, venue.ben.id}, {people[2].id}]
