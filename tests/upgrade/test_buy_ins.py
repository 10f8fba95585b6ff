"""Format 2 left open buy-ins with the house."""

import sqlite3
from contextlib import closing

import pytest

from bot.casino.audit import audit
from bot.db import open_database
from bot.engine import WALLET_LIMIT
from cogs.tournament.rules import Why
from cogs.wallet import contests
from tests.fixtures import midgame_2

_OPEN = "SELECT player, contest, paid FROM entries WHERE place IS NULL AND paid > 0 ORDER BY 1, 2"


@pytest.fixture
def dump():
    return midgame_2.DUMP


async def test_each_becomes_its_players_deposit(database):
    async with await open_database(database) as db:
        entries = await db.read(_OPEN)
        found = await db.read("SELECT player, purse, amount FROM deposits ORDER BY 1, 2")
        assert entries
        assert list(map(tuple, found)) == list(map(tuple, entries))
        assert (await audit(db)).faults == []


async def test_one_that_a_full_wallet_cannot_stake_is_still_returned_whole(tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as file:
        file.executescript(midgame_2.DUMP.read_text("utf-8"))
        player, contest, paid = file.execute(_OPEN).fetchone()
        file.executescript(f"""
            INSERT INTO transfers (key, reason, payer, payee, amount, at)
            SELECT 1, 'grant', 0, id, {WALLET_LIMIT - paid} - balance, 0 FROM players
            WHERE id = {player}
        """)
    async with await open_database(str(path)) as db:
        await db.write(*contests.calling_off(contest, Why.CANCELLED, 0))
        [(balance,)] = await db.read("SELECT balance FROM players WHERE id = :id", id=player)
        assert balance == WALLET_LIMIT
        assert (await audit(db)).faults == []
