import pytest

from bot.casino.audit import audit
from bot.casino.ledger import HOUSE, Reason, Transfer
from bot.db import Statement, open_database, sqlite
from tests.support.books import GUILD, NOW, enter, play, solo_table, stake


@pytest.fixture
def database(either_database):
    return either_database


async def test_the_audit_names_each_culprit(database):
    async with await open_database(database) as db:
        ann, bob, cy, di = [await enter(db, name) for name in ("Ann", "Bob", "Cy", "Di")]
        await stake(db, cy, 250)
        await play(db, di, 100)
        assert await audit(db) == (4, 8, [])
        await db.write(
            Statement("UPDATE players SET balance = balance + 1 WHERE id = :id", {"id": ann.id}),
            Statement("UPDATE players SET staked = 500 WHERE id = :id", {"id": bob.id}),
            solo_table(cy, {}),
            Transfer(1, Reason.GRANT, HOUSE, 99, 700).at(NOW),
        )
        faults = (await audit(db)).faults
    assert sorted(faults) == sorted(
        [
            f"user {player.user_id} in server {GUILD}: {fault}"
            for player, fault in (
                (ann, "the wallet holds 1,000.01, but the ledger says 1,000"),
                (bob, "the stakes are recorded as 5, but the ledger says 0"),
                (cy, "tables and deposits hold 0, but the ledger says 2.5"),
            )
        ]
        + ["account 99 holds 7 but belongs to no player"]
    )


async def test_the_audit_finds_damage_in_a_file_too_large_to_check_at_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "CHECKED_AT_START", 0)
    file = tmp_path / "holecard.db"
    async with await open_database(str(file)) as db:
        await enter(db)
        [(page,)] = await db.read("SELECT rootpage FROM sqlite_master WHERE name = 'transfers'")
    with file.open("r+b") as pages:
        pages.seek((page - 1) * 4096)
        pages.write(b"\xff" * 4096)
    async with await open_database(str(file)) as db:
        faults = (await audit(db)).faults
    assert faults
    assert all(fault.startswith("damaged: ") for fault in faults)
