"""A lost database, a backup and another bot's database are each told from the right one."""

# ruff: noqa: ASYNC240

import json
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from bot.app.database import open_own
from bot.app.upkeep import Upkeep
from bot.casino import breaks, players
from bot.client import Holecard
from bot.db import Statement, meta, open_database
from bot.db.backups import copying
from bot.db.backups.nightly import Nightly
from bot.db.examining import register_of
from bot.db.opening import is_postgres
from bot.engine import BadSetup
from bot.runtime.settings import Settings
from bot.runtime.shards import Shards
from bot.tables import renewal
from cogs.privacy import servers
from cogs.privacy import store as privacy
from tests.bot.cli.test_database import holecard
from tests.fixtures import midgame
from tests.support import blank
from tests.support.books import GUILD, START, enter
from tests.support.postgres import EMPTY

DAY = 24 * 3600
NOON = datetime(2040, 1, 1, 12).timestamp()
FILE = Path("holecard.db")


def start(place="holecard.db", is_new=False, **settings):
    return open_own(Settings(database=str(place), **settings), shards=Shards(), is_new=is_new)


async def stop(db):
    await Upkeep(Holecard(db), Settings()).note_progress(0)
    await db.close()


def sql(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def old_database(file=FILE):
    """Of format 1, with games in play."""
    sql(file, midgame.DUMP.read_text("utf-8") + "PRAGMA journal_mode = WAL")


def old_backup(target, file=FILE):
    """As formats 1 and 2 made them."""
    Path(target).parent.mkdir(exist_ok=True)
    sql(file, f"VACUUM INTO '{target}'")


async def secrets(db):
    states = await db.read("SELECT state FROM tables")
    return {json.loads(state)["next_secret"] for (state,) in states}


def names(folder):
    return sorted(file.stem.removeprefix("holecard-nightly-") for file in folder.glob("*.db"))


@pytest.fixture
def place(either_database, monkeypatch):
    monkeypatch.setenv("HOLECARD_DATABASE", either_database)
    return either_database


@pytest.fixture
def lose(place, request):
    def lose():
        if is_postgres(place):
            request.getfixturevalue("postgres_server").execute(EMPTY, place)
        else:
            Path(place).write_bytes(b"")

    return lose


async def test_an_emptied_database_stops_everything_until_a_new_one_is_asked_for(place, lose):
    await stop(await start(place))
    with pytest.raises(BadSetup, match="without --new-database"):
        await start(place, is_new=True)
    lose()
    with pytest.raises(BadSetup, match=r"missing or empty.*--new-database"):
        await start(place)
    assert "FAIL  Database" in (await holecard("doctor")).stdout
    Path("chips.csv").write_text("user_id,balance\n100000000000000001,5\n")
    assert "missing or empty" in (await holecard("import", "chips.csv", "--guild", GUILD)).stderr
    await stop(await start(place, is_new=True))
    await stop(await start(place))


async def test_a_database_whose_rows_are_gone_is_lost_too():
    await stop(await start())
    unused = FILE.read_bytes()
    db = await start()
    await enter(db)
    await stop(db)
    FILE.write_bytes(unused)
    with pytest.raises(BadSetup, match="missing or empty"):
        await start()


async def test_the_refusal_names_the_newest_backup_of_a_missing_database():
    async with await start() as db:
        await enter(db)
        for day in range(2):
            await Nightly(db, db.driver.path, kept=7).back_up(NOON + day * DAY)
    FILE.unlink()
    for _ in ("with the register", "without it"):
        result = await holecard("audit")
        assert (result.exit_code, "nightly-2040-01-02.db" in result.stderr) == (1, True)
        register_of("holecard.db").path.unlink(missing_ok=True)
    assert not FILE.exists()


@pytest.mark.parametrize(
    "backup",
    ["holecard.db.backups/holecard-nightly-2039-01-01.db", "holecard.db.format-1-5.backup"],
)
async def test_a_database_from_before_identities_is_missed_too_and_can_be_restored(backup):
    old_database()
    old_backup(backup)
    FILE.unlink()
    with pytest.raises(BadSetup, match=backup):
        await start()
    assert (await holecard("restore", backup)).exit_code == 0
    async with await start() as db:
        assert await db.read("SELECT 1 FROM players")


async def test_another_bots_database_is_refused_until_it_is_accepted():
    for place in ("holecard.db", "other.db"):
        await stop(await start(place))
    shutil.copy("other.db", FILE)
    with pytest.raises(BadSetup, match="not the one that was in use"):
        await start()
    await stop(await start(is_new=True))
    await stop(await start())


async def test_bots_that_share_a_folder_each_rotate_their_own_backups_old_ones_included(tmp_path):
    folder = tmp_path / "shared"
    old_database()
    old_backup(folder / "holecard-nightly-2039-01-01.db")
    async with await start(backup_folder=folder) as first:
        nightlies = [Nightly(first, first.driver.path, 2, folder)]
        await nightlies[0].back_up(NOON)
        async with await start("second/holecard.db", backup_folder=folder) as second:
            nightlies.append(Nightly(second, second.driver.path, 1, folder))
            await nightlies[1].back_up(NOON)
            assert names(folder)[:2] == ["2039-01-01", "2040-01-01"]
            for nightly in nightlies[::-1] * 2:
                await nightly.back_up(NOON + DAY)
    *firsts, seconds = names(folder)
    assert (firsts, seconds[:11]) == (["2040-01-01", "2040-01-02"], "2040-01-02-")


async def test_compose_does_not_leave_postgresql_for_an_empty_file(monkeypatch, tmp_path):
    monkeypatch.delenv("HOLECARD_DATABASE")
    Path(".env").write_text("POSTGRES_PASSWORD=hush")
    settings = Settings.load()
    settings.__dict__["database"] = str(tmp_path / FILE)  # in place of the real data folder
    with pytest.raises(BadSetup, match=r"compose\.postgres\.yaml"):
        await open_own(settings)
    assert not FILE.exists()
    old_database()
    await stop(await open_own(settings))


async def test_breaks_and_erasures_hold_after_a_restore_over_nothing(place, lose):
    now = time.time()
    async with await start(place) as db:
        ann, bob, cy = [await enter(db, name) for name in ("Ann", "Bob", "Cy")]
        abroad = await enter(db, "Dee", guild=GUILD + 1)
        await privacy.erase(db, cy.user_id, 1, now)
        cy = await players.enter(db, GUILD, cy.user_id, "Cy", START, now)
        await copying.back_up(db, Path("backup.db"))
        eve = await enter(db, "Eve")
        await privacy.take_break(db, ann.user_id, int(now) + DAY)
        for gone in (bob, eve):
            await privacy.erase(db, gone.user_id, 2, now)
        await servers.erase(db, abroad.guild, 3, now)
    register = register_of(place)
    assert [user for user, _ in register.entry(register.expected()).breaks] == [ann.user_id]
    lose()
    assert (await holecard("restore", "backup.db")).exit_code == 0
    async with await start(place) as db:
        assert await breaks.break_until(db, ann.user_id) == int(now) + DAY
        assert [name for *_, name in await players.balances(db, GUILD)] == ["Ann", "Cy"]
        assert await players.is_erased(db, eve._replace(listed=0))
        assert not await servers.is_known(db, abroad.guild)
        await players.enter(db, GUILD, eve.user_id, "Eve", START, now)
        await copying.back_up(db, Path("later.db"))
    lose()
    await holecard("restore", "later.db")
    async with await start(place) as db:
        assert await players.find(db, GUILD, eve.user_id)


@pytest.mark.parametrize("is_upgraded", [True, False])
async def test_breaks_and_erasures_of_an_older_format_hold_with_bets_down(is_upgraded):
    old_database()
    old_backup("backup.db")
    with closing(sqlite3.connect(FILE)) as file:
        staked = file.execute("SELECT guild, user_id FROM players WHERE staked > 0").fetchall()
    gone, resting = staked[::2], staked[1::2]
    for guild, user in gone:
        mark = players.erasure_mark(guild, user)
        sql(FILE, f"UPDATE players SET user_id = NULL, name = '' WHERE user_id = {user}")
        sql(FILE, f"REPLACE INTO erasures VALUES ({guild}, '{mark}', 0, 0, 0)")
    for _, user in resting:
        sql(FILE, f"REPLACE INTO breaks VALUES ({user}, {int(time.time()) + DAY})")
    if is_upgraded:
        await stop(await start())
        FILE.write_bytes(b"rubbish" * 999)
    assert (await holecard("restore", "backup.db")).exit_code == 0
    async with await start() as db:
        assert not any([await players.everywhere(db, user) for _, user in gone])
        for guild, user in resting:
            player = await players.find(db, guild, user)
            assert (player.staked, player.break_until > time.time()) == (0, True)


@pytest.mark.parametrize("kind", ["ours", "older", "by hand"])
async def test_a_backup_that_is_put_in_place_is_treated_as_restored(kind, monkeypatch):
    old_database()
    if kind == "older":
        old_backup("backup.db")
    async with await start() as db:
        shown = await secrets(db)
        if kind == "ours":
            await copying.back_up(db, Path("backup.db"))
    if kind == "by hand":
        shutil.copy(FILE, "backup.db")
        db = await start()
        await enter(db)
        await stop(db)
    if kind == "older":
        register_of("holecard.db").path.unlink()
    shutil.copy("backup.db", FILE)
    assert "is a backup" in (await holecard("doctor")).stdout
    assert (await holecard("audit")).exit_code == 0
    with monkeypatch.context() as killed, pytest.raises(ZeroDivisionError):  # noqa: PT012
        killed.setattr(renewal, "renew_tables", lambda *_: 1 / 0)
        await start()
    async with await start() as db:
        renewed = await secrets(db)
        assert renewed.isdisjoint(shown)
    async with await start() as db:
        assert await secrets(db) == renewed


async def test_a_move_to_postgresql_keeps_the_identity(postgres_database):
    async with await start() as db:
        name = await meta.get(db, meta.IDENTITY)
    assert (await holecard("copy", postgres_database)).exit_code == 0
    assert register_of(postgres_database).expected() == name
    await stop(await start(postgres_database))


async def test_copies_go_after_30_days_and_breaks_leave_the_register_as_they_end(tmp_path):
    made = int(time.time())
    ours = [
        f"format-2-{made}000000000.backup",
        *(f"replaced-{made}000000000{e}" for e in ("", "-wal")),
    ]
    for name in (*ours, "replaced-by-me"):
        Path(f"holecard.db.{name}").touch()
    blank.put_at(FILE)
    async with await start() as db:
        await privacy.take_break(db, 7, made + 30 * DAY)
        upkeep, left = Upkeep(Holecard(db), Settings()), []
        for days in (29, 31):
            await upkeep.tidy(made + days * DAY)
            breaks = db.register.entry(db.register.expected()).breaks
            left.append((len(list(tmp_path.glob("*.db.[fr][oe][rp]*"))), len(breaks)))
    assert left == [(4, 1), (1, 0)]


async def test_a_new_shard_does_not_migrate_under_a_running_one(place, monkeypatch):
    async with await open_database(place, shards=Shards(2, (1,))) as running:
        [(version,)] = await running.read("SELECT COUNT(*) FROM migrations")
        monkeypatch.setattr("bot.db.migrations.newest", lambda: version + 1)
        with pytest.raises(BadSetup, match="already running"):
            await open_database(place, shards=Shards(2, (0,)))
        assert (await running.read("SELECT COUNT(*) FROM migrations"))[0][0] == version


async def test_sqlite_asks_for_a_full_flush(db):
    assert await db.write(Statement("PRAGMA fullfsync", {})) == [(1,)]
