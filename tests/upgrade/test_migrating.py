import asyncio
import sys
from pathlib import Path

from bot.casino.audit import audit
from bot.db import migrations, open_database
from bot.db.backups import copying
from bot.db.opening import is_postgres
from bot.runtime.shards import Shards
from tests.support.books import contents
from tests.support.windows import posix_only

ROOT = Path(__file__).parents[2]


async def as_it_stands(place):
    async with await open_database(str(place), migrate=False) as db:
        return await contents(db)


async def is_mid_migration(database, watcher):
    if is_postgres(database):
        sql = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
        return await watcher.read(f"{sql} AND datname = current_database()")
    return (await asyncio.to_thread(Path(f"{database}-wal").stat)).st_size > 4_000_000


@posix_only
async def test_a_kill_during_the_migration_loses_nothing(database, tmp_path, request):
    before = await as_it_stands(database)
    command = [sys.executable, "-m", "tests.upgrade.doomed", database, tmp_path]
    async with await open_database(database, migrate=False) as watcher:
        process = await asyncio.create_subprocess_exec(*command, cwd=ROOT)
        try:
            async with asyncio.timeout(30):
                while not await is_mid_migration(database, watcher):
                    assert process.returncode is None
                    await asyncio.sleep(0.01)
            if not is_postgres(database):
                await watcher.close()  # so that the next to open it has to recover the log
        finally:
            process.kill()
            await process.wait()
    if is_postgres(database):  # the server would notice at the end of the statement
        request.getfixturevalue("postgres_server").disconnect(database)

    [backup] = tmp_path.glob("*.format-1-*.backup")
    assert await as_it_stands(database) == await as_it_stands(backup) == before
    async with await open_database(database) as db:
        assert await migrations.version_of(db.driver) == migrations.newest()
        assert (await audit(db)).faults == []
        after = await contents(db)
    for table in before.keys() - {"migrations"}:
        width = max(map(len, before[table]), default=0)
        assert {row[:width] for row in after[table]} == before[table], table


async def test_the_slower_of_two_processes_takes_no_backup_of_the_new_format(
    database, tmp_path, monkeypatch
):
    before, back_up, backups = await as_it_stands(database), copying.back_up, []

    async def later_for_the_second(db, target):
        backups.append(target)
        await asyncio.sleep(0.1 if len(backups) == 1 else 1)
        await back_up(db, target)

    monkeypatch.setattr(copying, "back_up", later_for_the_second)
    opening = [open_database(database, shards=Shards(2, (shard,))) for shard in (0, 1)]
    for db in await asyncio.gather(*opening):
        async with db:
            assert await migrations.version_of(db.driver) == migrations.newest()
    [backup] = tmp_path.glob("*.format-1-*.backup")
    assert await as_it_stands(backup) == before
