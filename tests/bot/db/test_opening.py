import asyncio
import shutil
import sqlite3
from contextlib import closing

import asyncpg
import pytest

from bot.db import Statement, migrations, open_database
from bot.engine import BadSetup, Refusal
from bot.runtime.shards import Shards
from tests.support.books import START, contents, enter
from tests.support.postgres import free_port
from tests.support.windows import posix_only

TODAY = migrations.newest()
TIPS = "CREATE TABLE tips (amount INTEGER); INSERT INTO tips SELECT balance FROM players;"


@pytest.fixture
def release(monkeypatch, tmp_path):
    """Call it to make this a later Holecard, with one more migration."""

    def release(sql):
        folder = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
        (folder / f"{TODAY + 1:04}.sql").write_text(sql)
        monkeypatch.setattr(migrations, "FOLDER", folder)

    return release


@pytest.fixture
async def before(database):
    """What a database holds that has been used and closed."""
    async with await open_database(database) as db:
        await enter(db)
        return await contents(db)


async def open_two(database):
    return await asyncio.gather(*(open_database(database, shards=Shards(2, (n,))) for n in (0, 1)))


async def test_two_that_start_together_create_the_database_once(database):
    first, second = await open_two(database)
    async with first, second:
        assert await enter(first) == await enter(second)
        assert await migrations.version_of(first.driver) == TODAY


async def test_two_that_start_together_migrate_once_after_a_backup(
    database, before, release, tmp_path
):
    release(TIPS)
    first, second = await open_two(database)
    async with first, second:
        assert (await contents(second))["tips"] == {(START,)}
        assert len(await first.read("SELECT * FROM tips")) == 1
    [backup] = tmp_path.glob(f"*.format-{TODAY}-*.backup")
    async with await open_database(str(backup), migrate=False) as db:
        assert await contents(db) == before


@pytest.mark.parametrize(
    ("sql", "error"),
    [
        ("UPDATE players SET balance = -1;", BadSetup),
        ("SELECT * FROM nowhere;", (sqlite3.Error, asyncpg.PostgresError)),
    ],
)
async def test_a_migration_that_fails_changes_nothing(database, before, release, sql, error):
    release(TIPS + sql)
    with pytest.raises(error):
        await open_database(database)
    async with await open_database(database, migrate=False) as db:
        assert await contents(db) == before


async def test_a_newer_command_line_does_not_migrate_under_a_running_bot(database, release):
    async with await open_database(database, shards=Shards(2, (1,))) as running:
        release(TIPS)
        with pytest.raises(Refusal, match="already running"):
            await open_database(database)
        assert await migrations.version_of(running.driver) == TODAY


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        (f"INSERT INTO migrations VALUES ({TODAY + 1})", "from a newer Holecard"),
        ("ALTER TABLE transfers RENAME TO recipes", "something other than Holecard's"),
    ],
)
async def test_a_newer_or_foreign_database_is_refused_untouched(database, tmp_path, sql, cause):
    async with await open_database(database) as db:
        await db.write(Statement(sql, {}))
    files = {file: file.read_bytes() for file in tmp_path.glob("*.db")}
    with pytest.raises(BadSetup, match=cause):
        await open_database(database, shards=Shards())
    assert {file: file.read_bytes() for file in files} == files


@pytest.mark.parametrize("database", ["holecard.db"])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"user_id,balance\n" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + b"\xff" * 8192 + data[16384:],
    ],
    ids=["text", "cut short", "overwritten"],
)
async def test_a_corrupt_file_is_refused_untouched(database, before, tmp_path, spoil):
    file = tmp_path / database
    file.write_bytes(spoilt := spoil(file.read_bytes()))
    with pytest.raises(BadSetup, match=r"damaged .* left untouched"):
        await open_database(database, shards=Shards())
    assert file.read_bytes() == spoilt


async def test_another_programs_file_keeps_its_journal_mode_and_its_bytes(tmp_path):
    file = tmp_path / "other.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("CREATE TABLE migrations (name TEXT)")
    data = file.read_bytes()
    with pytest.raises(BadSetup, match="something other"):
        await open_database(str(file))
    assert file.read_bytes() == data


async def test_a_command_that_only_reads_creates_no_database(database, tmp_path):
    with pytest.raises(BadSetup, match="Check HOLECARD_DATABASE"):
        await open_database(database, create=False)
    assert list(tmp_path.iterdir()) == []


@posix_only
async def test_a_new_file_and_its_folder_are_made_for_their_owners_eyes_only(tmp_path):
    async with await open_database(str(tmp_path / "new" / "a b?.db")):
        assert {file.stat().st_mode & 0o777 for file in (tmp_path / "new").iterdir()} == {0o600}


async def test_a_place_that_cannot_be_used_is_refused_without_its_password(postgres_server):
    url = postgres_server.url()
    for place, cause in {
        ".": "Cannot use the database",
        url.replace("postgresql", "mysql"): "a file's path or a postgresql:// URL",
        url.replace("@", "wrong@"): "password authentication failed",
        url.replace(f":{postgres_server.port}/", ":port/"): "malformed",
        url.replace(f":{postgres_server.port}/", ":99999/"): "malformed",
        url.replace(f":{postgres_server.port}/", f":{free_port()}/"): "Connect call failed",
        f"{url}_missing": "does not exist",
    }.items():
        with pytest.raises(Refusal, match=cause) as refusal:
            await open_database(place)
        assert postgres_server.password not in str(refusal.value)


async def test_a_user_who_may_not_create_tables_is_told_so(postgres_server, postgres_database):
    postgres_server.execute(f"CREATE ROLE guest LOGIN PASSWORD '{postgres_server.password}'")
    as_guest = postgres_database.replace("//holecard", "//guest")
    postgres_server.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC", postgres_database)
    with pytest.raises(Refusal, match="Make this user its owner"):
        await open_database(as_guest)
    await (await open_database(postgres_database)).close()
    with pytest.raises(Refusal, match="Make this user its owner"):
        await open_database(as_guest)
