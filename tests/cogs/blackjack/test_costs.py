"""What the commonest presses cost. No feature may add a statement or a request unnoticed."""

import asyncio
from contextlib import asynccontextmanager
from typing import NamedTuple

import pytest

from tests.loopback.reading import description
from tests.support.venue import MOMENT, SOLO


class Cost(NamedTuple):
    reads: int
    commits: int
    writes: int
    """The statements in those commits. One that runs for several rows counts for each."""
    requests: int


@pytest.fixture
def costing(venue, monkeypatch):
    """Checks the cost of a block, with whatever it sets off in the next moment."""
    store, reads, commits = venue.rig.store, [], []
    read, commit = store.read, store.commit
    monkeypatch.setattr(store, "read", lambda sql, *a, **k: reads.append(sql) or read(sql, *a, **k))
    monkeypatch.setattr(store, "commit", lambda group: commits.append(group) or commit(group))

    @asynccontextmanager
    async def costing(expected):
        await asyncio.sleep(5)  # for the grading of any earlier round
        reads.clear()
        commits.clear()
        before = len(venue.world.requests)
        yield
        await asyncio.sleep(MOMENT)
        params = [each.params for group in commits for written in group for each in written]
        writes = sum(len(rows) if isinstance(rows, list) else 1 for rows in params)
        requests = len(venue.world.requests) - before
        assert Cost(len(reads), len(commits), writes, requests) == expected

    return costing


async def finished_hand(venue):
    hand = await venue.solo_hand("Th Td Tc 9s")
    await venue.ann.press(hand, "Stand")
    venue.stack(SOLO)
    return hand


async def test_a_solo_deal_by_command(venue, costing):
    await finished_hand(venue)
    async with costing(Cost(reads=1, commits=2, writes=3, requests=1)):
        await venue.ann.slash(venue.channel, "blackjack", bet="100")


async def test_a_solo_deal_by_again(venue, costing):
    hand = await finished_hand(venue)
    async with costing(Cost(reads=1, commits=1, writes=2, requests=1)):
        await venue.ann.press(hand, "Again")


async def test_a_solo_move(venue, costing):
    hand = await venue.solo_hand()
    async with costing(Cost(reads=0, commits=1, writes=1, requests=1)):
        await venue.ann.press(hand, "Hit")


async def test_a_solo_move_that_ends_the_round(venue, costing):
    hand = await venue.solo_hand("Th Td Tc 9s")
    async with costing(Cost(reads=0, commits=1, writes=8, requests=1)):
        await venue.ann.press(hand, "Stand")


async def test_a_tip_that_has_been_given_before_costs_nothing(venue, costing):
    await venue.ann.press(await venue.solo_hand("Th 7c 6d Ts"), "Stand")
    hand = await venue.solo_hand("6s 7h Td Tc")
    async with costing(Cost(reads=0, commits=1, writes=7, requests=1)):
        await venue.ann.press(hand, "Stand")
    assert "**Hit** beats Stand" in description(hand)


async def test_a_move_at_a_table(venue, costing):
    table = await venue.dealt_table()
    async with costing(Cost(reads=0, commits=1, writes=2, requests=1)):
        await venue.ann.press(table, "Stand")


async def test_a_bet_at_a_table_reads_no_other_player(venue, costing):
    table = await venue.open_table()
    async with costing(Cost(reads=1, commits=1, writes=2, requests=1)):
        await venue.ann.press(table, "+10")
