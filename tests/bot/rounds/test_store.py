from collections import Counter

import pytest

from bot.casino import tallies
from bot.db import Conflict
from bot.engine import Move
from bot.rounds import codec
from bot.rounds import store as rounds
from bot.rounds.store import Mistake
from bot.runtime.shards import Shards
from cogs.coach import store as grades
from cogs.coach.store import Grade
from tests.support.books import GUILD, NOW, START, enter, play


@pytest.fixture
def database(either_database):
    return either_database


async def test_a_round_reads_back_as_it_was_and_only_in_its_own_server(db):
    record = await play(db, await enter(db), 150, cards="As Kd")
    found = await rounds.find(db, GUILD, record.id)
    assert found._replace(deal=record.deal) == record
    assert (found.deal.shoe[0], found.deal[1:]) == (record.deal.shoe[0], record.deal[1:])
    assert await rounds.find(db, 0, record.id) is None


async def test_history_pages_backwards_and_the_bankroll_forwards(db):
    ann = await enter(db)
    played = [await play(db, ann, net, at=NOW + n) for n, net in enumerate((1, 20, -300, 4000))]
    await play(db, await enter(db, "Bob"), 5)
    await play(db, ann, 7, season=2)
    history = await rounds.history(db, ann.id, 2, offset=1)
    shown = [(each.record.id, each.worth) for each in history]
    assert shown == [(played[3].id, START + 3721), (played[2].id, START - 279)]
    points = await rounds.bankroll(db, ann.id, 1, stride=2)
    assert points == [(NOW, START), (NOW, START + 1), (NOW + 2, START - 279)]
    assert await rounds.bankroll(db, ann.id, 3, stride=1) == []


async def test_each_process_grades_the_oldest_rounds_of_its_own_shards(db):
    players = [await enter(db, guild=(3 * 10**10 + shard) << 22) for shard in range(3)]
    played = [await play(db, player, 1) for player in players * 2]
    rows = await grades.ungraded(db, Shards(3, (0, 2)), 3)
    assert {codec.decode_round(*row).id for row in rows} == {played[n].id for n in (0, 2, 3)}


async def test_grades_reach_the_tallies_the_history_and_the_habits_once(db):
    ann = await enter(db)
    played = [await play(db, ann, -100) for _ in range(3)]
    slips = [
        (Mistake(0, Move.HIT, cost), habit) for cost, habit in ((5, "A"), (6, "A"), (2.0**70, "B"))
    ]
    graded = [
        Grade(
            *record[:4], ann.id, Counter(decisions=2, correct=1, mistake_cost=slip[0].cost), [slip]
        )
        for record, slip in zip(played, slips, strict=True)
    ]
    batch = grades.keep([record.id for record in played], graded)
    await db.write(*batch)
    with pytest.raises(Conflict, match="already graded"):
        await db.write(*batch)
    tally = await tallies.of_season(db, GUILD, 1, ann.id)
    assert (tally.decisions, tally.correct, tally.mistake_cost) == (6, 3, 2.0**70)
    assert await grades.habits(db, ann.id) == [("B", 1, 2.0**70), ("A", 2, 11)]
    assert (await rounds.history(db, ann.id, 1))[0].mistakes == [slips[2][0]]
    assert await grades.ungraded(db, Shards(), 10) == []
