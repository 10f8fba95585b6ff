import asyncio
from collections import Counter
from dataclasses import replace

import pytest

from bot.casino.audit import audit
from bot.casino.casinos import Casinos
from bot.casino.ledger import HOUSE, Reason, Transfer
from bot.db import Statement, open_database
from bot.db.backups import copying
from bot.engine import Move, Refusal
from bot.rounds.store import Mistake
from bot.tables import store as stored
from cogs.coach import store as grades
from cogs.coach.store import Grade
from cogs.privacy import declared
from cogs.privacy import store as privacy
from tests.support.books import NOW, START, contents, enter, keys, new_actor, play, settle, stake
from tests.support.windows import posix_only


async def fill(db):
    """Put a row in every table. Returns a player who has 100 on a table."""
    ann, bob, casinos = await enter(db), await enter(db, "Bob"), Casinos(db)
    record = await play(db, ann, 10)
    grade = Grade(*record[:4], ann.id, Counter(), [(Mistake(0, Move.HIT, 5), "A")])
    await db.write(*grades.keep([record.id], [grade]))
    await casinos.change(new_actor(), lambda old: replace(old, chip_name="🥜"), "renamed")
    await play(db, bob, 10)
    await casinos.start_season(new_actor(), 1, START)
    await play(db, ann, -10, season=2)
    await privacy.take_break(db, bob.user_id, NOW)
    await privacy.erase(db, bob.user_id, next(keys), NOW)
    await stake(db, ann, 100)
    await db.write(Transfer(next(keys), Reason.GRANT, HOUSE, ann.id, 500, purse=7).at(NOW))
    await db.write(
        stored.save_change(stored.Key(ann.guild, 1), 1, ann.id, 0, "{}"),
        Statement("INSERT INTO trainees VALUES (1, 1, 1, 0, 'Th6cTd', 'hit', 0.5)", {}),
        Statement("INSERT INTO memories VALUES (1, 'hard', 16, 10, 'hit', 2, 0, 0, 0)", {}),
        Statement("INSERT INTO staff_spending VALUES ('mark', 1, 1, 500, 1)", {}),
        Statement("INSERT INTO holdings VALUES (1, 2, 1, 'cup', 0, NULL, 'given')", {}),
        Statement("INSERT INTO wares VALUES (1, 1, 0, 'Shark', 0, 500, 1)", {}),
        Statement("INSERT INTO purchases VALUES (1, 1, 1, 2, '', 7, 500, 0, 'pending', 0)", {}),
        Statement("INSERT INTO reminders VALUES (1, 1, 1, 0, 0, 'de', 0)", {}),
        Statement("INSERT INTO challenges VALUES (1, 1, 'secret', '{}')", {}),
        Statement("INSERT INTO attempts VALUES (1, 1, 1, 0, 'hit', NULL, 0, 0)", {}),
        Statement("INSERT INTO spent_attempts VALUES (1, 'mark', 1)", {}),
        Statement("INSERT INTO resets VALUES (1, 1, 500, 1, 0, 0)", {}),
        Statement("INSERT INTO agenda VALUES (1, 'recap', 0, 4)", {}),
        Statement(
            "INSERT INTO contests VALUES (7, 1, 1, 0, 'finished', 0, 0, 1, 1, '', 0, 0, 0)", {}
        ),
        Statement("INSERT INTO deposits VALUES (1, 7, 1, 500)", {}),
        Transfer(next(keys), Reason.GRANT, HOUSE, -ann.id, 500).at(NOW),
        Statement("INSERT INTO entries VALUES (7, 1, 1, 1, 0, 0, 0, 0, 0, 1, 500, 0, 1, 0)", {}),
    )
    schema = await declared.schema(db)
    for table in [table for table, rows in (await contents(db)).items() if not rows]:
        ones = ", ".join(["'1'"] * len(schema[table]))  # so a new table needs no line above
        await db.write(Statement(f"INSERT INTO {table} VALUES ({ones})", {}))
    return ann


@posix_only
async def test_a_backup_restores_to_either_database_with_its_open_hands(
    db, postgres_server, tmp_path
):
    ann, file, progress = await fill(db), tmp_path / "new" / "backup.db", []
    await copying.back_up(db, file)
    assert [(f, f.stat().st_mode & 0o777) for f in file.parent.iterdir()] == [(file, 0o600)]
    with postgres_server.database() as url:
        async with await open_database(str(file)) as backup, await open_database(url) as copy:
            await copying.copy(backup, copy, progress.append)
            assert sum(progress) == await copying.count_rows(db)
            for restored in (backup, copy):
                assert await contents(restored) == await contents(db)
                await settle(restored, ann, 100, 100, season=2)
                assert (await enter(restored, "Cy")).id == 3
                assert (await audit(restored)).faults == []


async def test_a_backup_taken_during_play_balances(db, tmp_path):
    ann, file = await enter(db), tmp_path / "backup.db"
    backing_up = asyncio.create_task(copying.back_up(db, file))
    while not backing_up.done():
        await play(db, ann, 1)
    await backing_up
    async with await open_database(str(file), create=False) as backup:
        wallets, _, faults = await audit(backup)
    assert (wallets, faults) == (1, [])


async def test_a_backup_replaces_no_file_and_says_where_it_cannot_write(db, tmp_path):
    (taken := tmp_path / "taken").write_text("precious")
    for target, cause in ((taken, "exists already"), (taken / "backup.db", "Cannot write")):
        with pytest.raises(Refusal, match=cause):
            await copying.back_up(db, target)
    assert taken.read_text() == "precious"


async def test_a_copy_that_was_cut_short_is_neither_used_nor_added_to(database, tmp_path):
    def interrupt(rows):
        raise InterruptedError

    async with (
        await open_database(str(tmp_path / "source.db")) as source,
        await open_database(database) as target,
    ):
        await enter(source)
        with pytest.raises(InterruptedError):
            await copying.copy(source, target, interrupt)
        with pytest.raises(Refusal, match="not empty"):
            await copying.copy(source, target, interrupt)
    with pytest.raises(Refusal, match="cut short"):
        await open_database(database)
