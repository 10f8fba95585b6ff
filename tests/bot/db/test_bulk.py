import pytest

from bot.db import Statement, open_database
from bot.db.backups import copying
from bot.db.driver import STREAM_ROWS
from tests.support.books import contents, enter, play

SCHEMA = "SELECT type, name, sql FROM sqlite_master ORDER BY name"


@pytest.fixture
def database(postgres_database):
    return postgres_database


async def test_a_backup_of_many_batches_has_every_row_index_and_trigger(db, tmp_path):
    await play(db, await enter(db), 500)
    breaks = f"INSERT INTO breaks SELECT n, n FROM generate_series(1, {STREAM_ROWS + 251}) AS n"
    await db.write(Statement(breaks, {}))
    await copying.back_up(db, tmp_path / "backup.db")
    async with (
        await open_database(str(tmp_path / "backup.db")) as backup,
        await open_database(str(tmp_path / "new.db")) as new,
    ):
        assert await contents(backup) == await contents(db)
        assert await backup.read(SCHEMA) == await new.read(SCHEMA)
