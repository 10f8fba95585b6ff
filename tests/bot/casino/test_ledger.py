import pytest

from bot.casino import ledger, players
from bot.casino.ledger import HOUSE, Reason, Transfer, on_table
from bot.db import Broken, Conflict, Statement
from bot.engine import CHIP, WALLET_LIMIT
from bot.rounds import store as rounds
from tests.support.books import NOW, START, again, enter, grant, keys, play, settle, stake


@pytest.fixture
def database(either_database):
    return either_database


async def test_neither_a_wallet_nor_a_stake_can_go_below_nothing(db):
    ann = await enter(db)
    with pytest.raises(Conflict, match="not enough chips"):
        await stake(db, ann, START + 1)
    with pytest.raises(Broken):
        await db.write(Transfer(next(keys), Reason.RETURN, on_table(ann.id), ann.id, 1).at(NOW))
    for amount in (0, -1):
        with pytest.raises(Broken):
            await db.write(grant(ann, amount))
    assert await again(db, ann) == ann
    ann = await stake(db, ann, START)
    assert (ann.balance, ann.staked, ann.worth) == (0, START, START)


async def test_the_bet_is_refused_that_could_pass_the_limit_so_that_a_win_always_fits(db):
    ann = await enter(db, start=WALLET_LIMIT - 200 * CHIP)
    assert ann.funds == 100 * CHIP
    with pytest.raises(Conflict, match="limit of a trillion"):
        await stake(db, ann, ann.funds + 1)
    await stake(db, ann, ann.funds)
    with pytest.raises(Conflict, match="limit of a trillion"):
        await db.write(grant(ann, 1))  # the room is kept for the win
    await settle(
        db, ann, ann.funds, 2 * ann.funds
    )  # as insurance pays, the most that anything does
    assert (await again(db, ann)).balance == WALLET_LIMIT == 10**12 * CHIP


async def test_a_transfer_never_changes_or_goes(db):
    await enter(db)
    for sql in ("UPDATE transfers SET amount = 1", "DELETE FROM transfers"):
        with pytest.raises(Broken):
            await db.write(Statement(sql, {}))
    assert [tuple(row) for row in await db.read("SELECT amount FROM transfers")] == [(START,)]


async def test_a_key_pays_once_and_a_round_settles_once(db):
    ann, key = await enter(db), next(keys)
    await db.write(grant(ann, 5, key))
    record = await play(db, ann, 10)
    for repeat in ([grant(ann, 5, key)], [grant(ann, 7, key)], rounds.settle(record)):
        with pytest.raises(Conflict, match="done already"):
            await db.write(*repeat)
    assert (await again(db, ann)).balance == START + 15


async def test_a_wallet_sees_its_own_transfers_newest_first(db):
    ann, bob = await enter(db), await enter(db, "Bob")
    await play(db, ann, 30)
    await players.write(
        db,
        ann.id,
        Transfer(next(keys), Reason.GIFT, ann.id, bob.id, 7).at(NOW + 1),
        Transfer(next(keys), Reason.TAKE, bob.id, HOUSE, 1).at(NOW + 2),
    )
    entries = await ledger.entries(db, ann.id, 10)
    assert entries == [
        (NOW + 1, "gift", -7, "Bob"),
        (NOW, "win", 30, ""),
        (NOW, "return", 30, ""),
        (NOW, "bet", -30, ""),
        (NOW, "start", START, ""),
    ]
    assert await ledger.entries(db, ann.id, 2, offset=2) == entries[2:4]
    assert await ledger.entries(db, bob.id, 1, offset=1) == [(NOW + 1, "gift", 7, "Ann")]
