import json

import pytest

from bot.casino import players
from bot.casino.audit import audit
from bot.db import Statement, open_database
from bot.runtime.shards import Shards
from cogs.privacy import declared, servers
from tests.bot.cli.test_database import holecard
from tests.bot.db.test_copying import fill
from tests.support import blank
from tests.support.books import GUILD, contents, enter, play, stake


async def test_a_person_is_exported_beside_the_bot_and_erased_once_it_has_stopped(database):
    blank.put_at(database)
    async with await open_database(database, shards=Shards()) as db:
        ann, bob = await enter(db), await stake(db, await enter(db, "Bob"), 100)
        await play(db, ann, 100)
        exported = json.loads((await holecard("privacy", "export", "--user", ann.user_id)).stdout)
        assert (exported["user_id"], len(exported["wallets"])) == (str(ann.user_id), 1)
        erase = ("privacy", "erase", "--user")
        assert "already running" in (await holecard(*erase, ann.user_id, "--yes")).stderr
    assert "chips on a table" in (await holecard(*erase, bob.user_id, "--yes")).stderr
    assert "Nothing was erased" in (await holecard(*erase, ann.user_id, input="n\n")).stderr
    assert "from 1 server" in (await holecard(*erase, ann.user_id, input="y\n")).stdout
    async with await open_database(database) as db:
        assert await players.everywhere(db, ann.user_id) == []
        assert (await audit(db)).faults == []
    assert "either --user or --guild" in (await holecard("privacy", "erase")).stderr


class TestAServer:
    @pytest.fixture
    def database(self, either_database, monkeypatch):
        monkeypatch.setenv("HOLECARD_DATABASE", either_database)
        return either_database

    async def test_it_leaves_every_table_and_its_neighbour_stays_as_it_was(self, db):
        ann = await fill(db)
        for table, columns in (await declared.schema(db)).items():  # some rows are in server 1
            if "guild" in columns:
                await db.write(Statement(f"UPDATE {table} SET guild = {GUILD}", {}))
        mark, secret = players.erasure_mark(GUILD, ann.user_id), "5e" * 32
        [(dealt,)] = await db.read("SELECT record FROM rounds LIMIT 1")
        state = {"state": f'{{"secret":"{"00" * 32}","next":"{secret}","shoe_is_live":true}}'}
        await db.write(
            Statement("UPDATE staff_spending SET mark = :mark", {"mark": mark}),
            Statement("UPDATE tables SET state = :state", state),
        )
        theirs = await contents(db)
        await play(db, await enter(db, guild=GUILD + 1), 100)
        neighbours = {table: rows - theirs[table] for table, rows in (await contents(db)).items()}

        exported = (await holecard("privacy", "export", "--guild", GUILD)).stdout
        lines = [json.loads(line) for line in exported.splitlines()]
        assert [line["row"]["name"] for line in lines if line["table"] == "players"].count(
            "Ann"
        ) == 1
        assert sum(line["table"] == "transfers" for line in lines) == len(theirs["transfers"])
        assert "00" * 32 in dealt
        assert not any(each in exported for each in ("00" * 32, secret))

        erase = ("privacy", "erase", "--guild", GUILD, "--yes")
        assert (await holecard(*erase)).stdout == f"Erased server {GUILD} and its 1 player(s).\n"
        left = await contents(db)
        no_servers = {"migrations", "breaks", "erasure_log", "practice_rules", "analyses"}
        no_servers.add("activity_cursor")
        for table in left.keys() - no_servers - {"players", "transfers"}:
            assert left[table] == neighbours[table], table
        assert neighbours["players"] <= left["players"]
        for account in left["players"] - neighbours["players"]:
            assert account[1:6] == (servers.NOWHERE, None, "", 0, 0)
        assert "Nothing is kept" in (await holecard(*erase)).stderr
