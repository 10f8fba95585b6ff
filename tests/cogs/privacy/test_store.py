import json
from collections import Counter

import pytest

from bot.casino import Casino, breaks, players
from bot.casino.casinos import Casinos
from bot.casino.days import DAY
from bot.db import Conflict, Statement
from bot.engine import Move, Refusal
from bot.rounds.store import Mistake
from cogs.coach import store as grades
from cogs.coach.store import Grade
from cogs.privacy import store as privacy
from cogs.privacy.attachment import download
from cogs.wallet import store as wallets
from tests.support.books import (
    NOW,
    START,
    again,
    contents,
    enter,
    keys,
    new_actor,
    play,
    settle,
    stake,
)


@pytest.fixture
def database(either_database):
    return either_database


def with_a_mistake(record, player):
    grade = Grade(*record[:4], player.id, Counter(decisions=1), [(Mistake(0, Move.HIT, 5), "A")])
    return grades.keep([record.id], [grade])


async def test_a_break_can_only_grow_and_is_forgotten_when_it_ends(db):
    ann = await enter(db)
    ends = [await privacy.take_break(db, ann.user_id, NOW + hours) for hours in (5, 1, 9)]
    assert ends == [NOW + 5, NOW + 5, NOW + 9]
    assert (await again(db, ann)).break_until == NOW + 9
    for now, until in ((NOW + 9, NOW + 9), (NOW + 10, 0)):
        await breaks.forget_ended_breaks(db, now)
        assert await breaks.break_until(db, ann.user_id) == until


async def test_erasure_leaves_no_trace_of_a_person_in_any_server_or_season(db):
    ann, in_dms, bob = await enter(db), await enter(db, guild=0), await enter(db, "Bob")
    await players.set_seed(db, ann.id, "lucky")
    for player in (ann, in_dms, bob):
        await db.write(*with_a_mistake(await play(db, player, 10), player))
    await Casinos(db).start_season(new_actor(), 1, START)
    ungraded = await play(db, ann, 10, season=2)

    erased = await privacy.erase(db, ann.user_id, next(keys), NOW)
    await db.write(*with_a_mistake(ungraded, ann))

    assert [player.id for player in erased] == [ann.id, in_dms.id]
    everything = repr(await contents(db))
    assert [trace for trace in (str(ann.user_id), "Ann", "lucky") if trace in everything] == []
    for table in ("seats", "habits", "standings", "tallies"):
        assert {player for (player,) in await db.read(f"SELECT player FROM {table}")} == {bob.id}
    assert (await again(db, ann)).balance == 0
    assert await privacy.erase(db, ann.user_id, next(keys), NOW) == []


async def test_chips_on_a_table_in_one_server_put_off_erasure_in_all(db):
    ann, in_dms = await enter(db), await enter(db, guild=0)
    await stake(db, in_dms, 100)
    with pytest.raises(Conflict, match="chips on a table"):
        await privacy.erase(db, ann.user_id, next(keys), NOW)
    assert await again(db, ann) == ann
    await settle(db, in_dms, 100, 0)
    assert len(await privacy.erase(db, ann.user_id, next(keys), NOW)) == 2


async def test_erasure_is_no_way_to_collect_free_chips_again(db):
    casino, ann = Casino(), await enter(db)
    for reason in ("daily", "top-up"):
        assert (await wallets.claim(db, casino, ann, next(keys), NOW)).reason == reason
        await privacy.erase(db, ann.user_id, next(keys), NOW)
        ann = await enter(db)
        assert ann.balance == 0
    with pytest.raises(Refusal, match="next top-up"):
        await wallets.claim(db, casino, ann, next(keys), NOW)
    assert (await wallets.claim(db, casino, ann, next(keys), NOW + DAY)).reason == "daily"


async def test_a_download_can_be_made_from_either_database(db):
    ann = await enter(db)
    await play(db, ann, 100)
    await db.write(*new_actor().logged("greeted", ann.id))
    [wallet] = json.loads((await download(db, ann.user_id))[1])["wallets"]
    assert (wallet["balance"], len(wallet["rounds"]), len(wallet["owner_log"])) == (1001, 1, 1)


async def test_tables_that_a_deleted_feature_left_are_downloaded_and_erased(db):
    ann, bob = await enter(db), await enter(db, "Bob")
    await db.write(
        Statement("CREATE TABLE pets (player BIGINT, pet TEXT)", {}),
        Statement("CREATE TABLE wishes (user_id BIGINT, wish TEXT)", {}),
    )
    await db.write(
        Statement("INSERT INTO pets VALUES (:id, :name)", [ann._asdict(), bob._asdict()]),
        Statement("INSERT INTO wishes VALUES (:user_id, :name)", [ann._asdict(), bob._asdict()]),
    )
    data = json.loads((await download(db, ann.user_id))[1])
    assert data["left_over"] == {"wishes": [{"user_id": ann.user_id, "wish": ann.name}]}
    assert data["wallets"][0]["left_over"] == {"pets": [{"player": ann.id, "pet": ann.name}]}

    await privacy.erase(db, ann.user_id, next(keys), NOW)
    left = await db.read("SELECT pet FROM pets UNION ALL SELECT wish FROM wishes")
    assert [name for (name,) in left] == ["Bob", "Bob"]
