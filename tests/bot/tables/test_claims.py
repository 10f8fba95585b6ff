import pytest

from bot.db import meta, open_database
from bot.engine import Refusal
from bot.runtime.shards import Shards
from tests.support.books import enter


@pytest.fixture
def database(either_database):
    return either_database


async def test_a_shard_has_one_owner_and_all_owners_agree_on_the_count(database):
    async with await open_database(database, shards=Shards(4, (1, 2))) as first:
        for shards in (Shards(4, (1, 2)), Shards(4, (0, 2)), Shards(2, (0,)), Shards()):
            with pytest.raises(Refusal, match="already running"):
                await open_database(database, shards=shards)
        async with (
            await open_database(database, shards=Shards(4, (0, 3))) as second,
            await open_database(database) as command_line,
        ):
            assert await enter(first) == await enter(second) == await enter(command_line)
    async with await open_database(database, shards=Shards(2, (0, 1))) as recounted:
        await meta.ping(recounted)


async def test_bots_on_two_databases_of_one_server_do_not_meet(postgres_server, postgres_database):
    with postgres_server.database() as other:
        async with (
            await open_database(postgres_database, shards=Shards()) as first,
            await open_database(other, shards=Shards(2, (0,))) as second,
        ):
            assert (await enter(first)).id == (await enter(second, "Bob")).id
