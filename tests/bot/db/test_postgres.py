import asyncio
import socket
from contextlib import suppress

import asyncpg
import pytest

from bot.casino.audit import audit
from bot.db import Broken, Conflict, Statement, Unavailable, meta, open_database
from bot.db.driver import Evicted
from bot.engine import Refusal
from bot.runtime.shards import Shards
from tests.bot.db.proxy import Proxy
from tests.support.books import START, again, enter, grant, play


@pytest.fixture
def database(postgres_database):
    return postgres_database


@pytest.fixture
async def db(database):
    """A running bot's database."""
    async with await open_database(database, shards=Shards()) as db:
        yield db


async def test_a_restart_refuses_moves_and_then_the_shards_are_won_back(
    db, database, postgres_server
):
    ann = await enter(db)
    postgres_server.stop()
    for attempt in (play(db, ann, 100), play(db, ann, 100), again(db, ann), audit(db)):
        with pytest.raises(Unavailable, match="not answering") as refusal:
            await attempt
        assert "127.0.0.1" not in str(refusal.value)
    postgres_server.start()
    await play(db, ann, 7)
    assert (await again(db, ann)).balance == START + 7
    with pytest.raises(Refusal, match="already running"):
        await open_database(database, shards=Shards())


@pytest.mark.parametrize(("cut", "landed"), [("before", 0), ("after", 1), ("unnoticed", 0)])
async def test_a_commit_in_doubt_is_settled_by_the_next_read_and_never_paid_twice(
    database, postgres_server, cut, landed
):
    async with (
        Proxy(postgres_server, database) as proxy,
        await open_database(proxy.url, shards=Shards()) as db,
    ):
        ann = await enter(db)
        payment, proxy.cut = grant(ann, 1), cut
        with pytest.raises(Unavailable, match="could not be confirmed"):
            await db.write(payment)
        [(balance,)] = await db.read_after_writes("SELECT balance FROM players")
        assert balance == START + landed
        with suppress(Conflict):
            await db.write(payment)
        assert (await again(db, ann)).balance == START + 1
        assert (await audit(db)).faults == []


@pytest.mark.parametrize("shards", [Shards(), Shards(2, (1,))])
async def test_one_whose_shards_were_taken_while_it_was_cut_off_never_writes_again(
    db, database, postgres_server, shards
):
    ann = await enter(db)
    await asyncio.to_thread(postgres_server.disconnect, database)
    async with await open_database(database, shards=shards) as successor:
        with pytest.raises(Evicted):
            await db.write(grant(ann, 100))
        await successor.write(grant(ann, 1))
    with pytest.raises(Evicted):  # what it remembers is out of date, though the shards are free
        await meta.ping(db)
    assert (await again(db, ann)).balance == START + 1


async def test_a_database_that_turns_connections_away_is_an_outage(db, database, postgres_server):
    ann, name = await enter(db), database.rpartition("/")[2]
    await asyncio.to_thread(postgres_server.disconnect, database)
    for change, back in (
        (f"{name} ALLOW_CONNECTIONS false", f"{name} ALLOW_CONNECTIONS true"),
        (f"{name} RENAME TO away", f"away RENAME TO {name}"),
    ):
        postgres_server.execute(f"ALTER DATABASE {change}")
        for attempt in (meta.ping, lambda db: again(db, ann)):
            with pytest.raises(Unavailable):
                await attempt(db)
        postgres_server.execute(f"ALTER DATABASE {back}")
    assert await again(db, ann) == ann


async def test_a_row_that_someone_else_keeps_locked_refuses_a_move_until_it_is_let_go(db, database):
    ann = await enter(db)
    await db.write(Statement("SET lock_timeout = '50ms'", {}))
    other = await asyncpg.connect(database)
    await other.execute("BEGIN; UPDATE players SET name = 'Held'")
    with pytest.raises(Unavailable):
        await db.write(grant(ann, 100))
    await other.close()
    await db.write(grant(ann, 1))
    assert (await again(db, ann)).balance == START + 1


async def test_the_ledger_cannot_be_truncated(db):
    with pytest.raises(Broken):
        await db.write(Statement("TRUNCATE transfers", {}))


async def test_a_server_that_says_nothing_is_given_up_on(monkeypatch):
    monkeypatch.setattr("bot.db.postgres.connecting.CONNECT_SECONDS", 0.05)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(Refusal, match="no answer"),
    ):
        await open_database(f"postgresql://holecard@127.0.0.1:{silent.getsockname()[1]}/holecard")
