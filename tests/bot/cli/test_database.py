import asyncio
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.db import Statement, open_database
from bot.runtime.shards import Shards
from tests.support.books import GUILD, contents, enter, play, stake


async def holecard(*arguments, **options):
    """In a thread, as each command runs an event loop of its own."""
    words = [str(argument) for argument in arguments]
    return await asyncio.to_thread(
        CliRunner().invoke, app, words, catch_exceptions=False, **options
    )


async def test_audit_exits_1_and_names_the_culprit(database):
    async with await open_database(database) as db:
        ann = await enter(db)
        result = await holecard("audit")
        assert result.exit_code == 0
        assert result.stdout == "The books balance: 1 wallet(s), 1 transfer(s).\n"
        await db.write(Statement("UPDATE players SET balance = 0", {}))
    result = await holecard("audit")
    assert result.exit_code == 1
    assert result.stdout.startswith(f"user {ann.user_id} in server {GUILD}: the wallet holds 0,")


@pytest.mark.parametrize("command", ["audit", "backup new.db", "copy new.db", "export --guild 1"])
async def test_a_mistyped_database_is_refused_and_not_created(command, tmp_path):
    result = await holecard(*command.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("There is no database at")
    assert list(tmp_path.iterdir()) == []


async def test_a_backup_put_in_the_databases_place_restores_it(database):
    async with await open_database(database, shards=Shards()) as db:
        ann = await stake(db, await enter(db), 100)
        assert (await holecard("backup", "backup.db")).exit_code == 0
        backed_up = await contents(db)
        await enter(db, "Bob")
        assert "exists already" in (await holecard("backup", "backup.db")).stderr
    await asyncio.to_thread(Path("backup.db").replace, database)
    async with await open_database(database, shards=Shards()) as db:
        assert await contents(db) == backed_up
        assert await enter(db) == ann


async def test_copy_waits_for_the_bot_to_stop_and_fills_only_an_empty_database(
    database, postgres_database
):
    async with await open_database(database, shards=Shards(2, (1,))) as db:
        await play(db, await enter(db), 100)
        await stake(db, await enter(db, "Bob"), 100)
        original = await contents(db)
        assert "already running" in (await holecard("copy", postgres_database)).stderr
    result = await holecard("copy", postgres_database)
    assert (result.exit_code, "100%" in result.stderr) == (0, True)
    assert result.stdout.startswith("The books balance: 2 wallet(s), 6 transfer(s).\nCopied.")
    assert "not empty" in (await holecard("copy", postgres_database)).stderr
    async with await open_database(postgres_database) as db:
        assert await contents(db) == original
