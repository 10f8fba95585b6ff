import pytest

from bot.casino import ledger, players
from bot.casino.ledger import HOUSE, Reason, Transfer, on_table
from bot.db import Conflict
from tests.support.books import NOW, START, enter, keys

PURSE = 77


@pytest.fixture
def database(either_database):
    return either_database


async def test_chips_in_a_purse_never_mix_with_the_wallet(db):
    ann = await enter(db, "Ann")
    await db.write(Transfer(next(keys), Reason.GRANT, HOUSE, ann.id, 500, PURSE).at(NOW))
    with pytest.raises(Conflict, match="not enough chips"):
        await db.write(
            Transfer(next(keys), Reason.BET, ann.id, on_table(ann.id), 501, PURSE).at(NOW)
        )
    balances = [
        (await players.read(db, [ann.id], purse))[ann.id].balance for purse in (0, PURSE, 78)
    ]
    assert balances == [START, 500, 0]
    assert [entry.reason for entry in await ledger.entries(db, ann.id, 10)] == [Reason.START]
    assert not (await players.read(db, [ann.id]))[ann.id].listed
