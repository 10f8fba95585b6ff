import pytest

from bot.engine import CHIP, Refusal
from bot.store import players
from bot.store.ledger import HOUSE, Reason, Transfer
from bot.tables import Mode, betting
from bot.tables.modes import MODES
from tests.store.books import CHANNEL, NOW, enter, keys

CUP = Mode("cup", is_shared=True, seats_kept=12, has_own_purse=True)


@pytest.fixture
async def cup(room, monkeypatch):
    """The channel's table is in a mode with its own purse, where Ann and Ben have 300 each."""
    monkeypatch.setitem(MODES, CUP.name, CUP)
    await room.shared.change(betting.open_table)
    await room.shared.change(lambda draft: setattr(draft.table, "kind", CUP.name))
    for name in ("Ann", "Ben"):
        player = await enter(room.db, name)
        grant = Transfer(next(keys), Reason.GRANT, HOUSE, player.id, 300 * CHIP, CHANNEL)
        await room.db.write(grant.at(NOW))
    return room


async def purse(room, name):
    id = (await enter(room.db, name)).id
    player = (await players.read(room.db, [id], CHANNEL))[id]
    return player.balance / CHIP, player.staked / CHIP


async def outside_the_purse(room):
    names = ("players", "tallies", "standings", "habits", "ungraded", "vacated")
    return {name: await room.db.read(f"SELECT * FROM {name}") for name in names}


async def test_a_purse_bets_and_is_paid_and_touches_no_wallet_tally_or_board(cup):
    before = await outside_the_purse(cup)
    await cup.do("Ann", betting.add, CHIP, None, {"21+3": CHIP, "pairs": CHIP})
    assert await outside_the_purse(cup) == before
    await cup.deal("Th 5h 6d Tc 6c Ts 9d Kd")
    assert [await purse(cup, name) for name in ("Ann", "Ben")] == [(197, 103), (200, 100)]
    await cup.restart()
    await cup.move("Ann", "stand")
    await cup.move("Ben", "double")
    assert [await purse(cup, name) for name in ("Ann", "Ben")] == [(406, 0), (500, 0)]
    assert await outside_the_purse(cup) == before


async def test_a_wallet_cannot_cover_a_bet_from_a_purse(cup):
    with pytest.raises(Refusal, match="300"):
        await cup.bet("Ann", 301)
    await cup.do("Ann", betting.add, "all")
    assert (await purse(cup, "Ann"), await cup.chips("Ann")) == ((0, 300), (1000, 0))


@pytest.mark.parametrize("is_jammed", [False, True])
async def test_a_closed_table_returns_its_stakes_to_the_purse(cup, is_jammed):
    await cup.bet("Ann", 100)
    await (cup.shared.void() if is_jammed else cup.pit.close(cup.shared))
    assert (await purse(cup, "Ann"), await cup.chips("Ann")) == ((300, 0), (1000, 0))
    assert cup.table.refunded
