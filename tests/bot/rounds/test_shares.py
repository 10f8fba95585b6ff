"""Crowd rounds in the books."""

import pytest

from bot.casino import tallies
from bot.rounds import store as rounds
from bot.runtime.background import Background
from bot.runtime.shards import Shards
from cogs.coach import store as grades
from cogs.coach.grader import Grader
from tests.bot.rounds.crowds import crowd_record, shoe_dealing
from tests.support.books import GUILD, NOW, enter


@pytest.fixture
def database(either_database):
    return either_database


@pytest.fixture
async def played(db):
    ids = [(await enter(db, f"P{n}")).id for n in range(8)]
    shoe = shoe_dealing("868", "1")
    records = [crowd_record(ids, shoe, id=id, guild=GUILD, at=NOW) for id in (1, 2, 3)]
    for record in records:
        await db.write(*rounds.settle(record))
    return records


@pytest.mark.parametrize("long_record", [0, 10**6])
async def test_each_player_has_their_own_tally_and_history(db, played, monkeypatch, long_record):
    monkeypatch.setattr(rounds, "LONG_RECORD", long_record)
    for player in played[0].boxes:
        nets = [(record.id, record.net_of(player)) for record in reversed(played)]
        assert list((await rounds.latest(db, player, 5)).items()) == nets
        tally = await tallies.of_season(db, GUILD, 1, player)
        assert (tally.rounds, tally.profit) == (3, sum(net for _, net in nets))
        boxes = [each.record.boxes for each in await rounds.history(db, player, 5)]
        assert boxes == [record.boxes_of(player) for record in reversed(played)]


async def test_long_records_are_graded_a_few_at_a_time(db, played, worker, monkeypatch):
    monkeypatch.setattr(grades, "BATCH_LENGTH", 100)
    coach = Grader(db, worker, Shards(), Background())
    assert [await coach.catch_up() for _ in range(4)] == [True, True, True, False]
    assert (await tallies.of_season(db, GUILD, 1, min(played[0].boxes))).decisions >= 3
