import asyncio

import pytest

from bot.casino import deposits, players
from bot.casino.ledger import HOUSE, Reason, Transfer
from bot.engine import CHIP, Refusal
from bot.tables import Mode, betting, renewal, store
from bot.tables.modes import MODES
from tests.support.books import CHANNEL, GUILD, NOW, enter, keys

pytestmark = pytest.mark.fake_clock


class Cup(Mode):
    name, has_own_purse = "cup", True


class Duel(Cup):
    """Two boxes, with open bets in turn. Its state is who bets first, and that alternates."""

    name = "match"

    def box_for(self, draft, player, asked):
        return draft.table.state.index(player) + 1

    def taken_boxes(self, draft, player):
        return set()

    def before_bet(self, draft, player):
        if draft.table.in_play or draft.table.state[len(draft.table.stacks)] != player:
            raise Refusal("It is not your turn to bet.")

    def time_limit(self, table, casino):
        return 0 if len(table.stacks) == 2 else super().time_limit(table, casino)

    def after_round(self, draft):
        draft.table.state = draft.table.state[::-1]


CUP, DUEL = Cup(), Duel()


@pytest.fixture
async def cup(room, monkeypatch):
    """The channel's table is in a mode with its own purse, where Ann and Ben have 300 each."""
    monkeypatch.setitem(MODES, CUP.name, CUP)
    await room.shared.change(betting.open_table)
    await room.shared.change(lambda draft: setattr(draft.table, "mode", CUP))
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


async def test_a_mode_says_who_bets_where_and_keeps_its_state_over_a_restart(cup, monkeypatch):
    monkeypatch.setitem(MODES, DUEL.name, DUEL)
    ann, ben = [(await enter(cup.db, name)).id for name in ("Ann", "Ben")]

    def begin(draft):
        draft.table.mode, draft.table.state = DUEL, [ann, ben]

    await cup.shared.change(begin)
    for first, second, id in (("Ann", "Ben", ann), ("Ben", "Ann", ben)):
        cup.stack("Th 9h 8d Tc 9c Ts")
        with pytest.raises(Refusal, match="not your turn"):
            await cup.bet(second, 5)
        assert [await cup.bet(first, 10), await cup.bet(second, 5)] == [1, 2]
        await asyncio.sleep(8)
        await cup.restart()
        assert cup.table.in_play.waiting == {id: 1}
        await cup.move(first, "stand")
        await cup.move(second, "stand")
    assert [await purse(cup, name) for name in ("Ann", "Ben")] == [(310, 0), (310, 0)]


async def test_a_table_whose_mode_is_not_loaded_is_left_alone_until_closed(
    cup, monkeypatch, caplog
):
    await cup.bet("Ann", 100)
    key = cup.shared.key
    stored = await store.load(cup.db, key)
    monkeypatch.delitem(MODES, CUP.name)
    await cup.restart()
    with pytest.raises(Refusal, match="not available"):
        await cup.bet("Ben", 100)
    await renewal.renew_tables(cup.db, set(), NOW)
    await asyncio.sleep(600)
    assert (await store.load(cup.db, key), cup.pit.sessions) == (stored, {})
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    ben = (await enter(cup.db, "Ben")).id
    await cup.db.write(*deposits.paying_in(Reason.BUY_IN, ben, CHANNEL, CHIP, next(keys), NOW))
    async with cup.pit.cleared(GUILD):
        assert (await purse(cup, "Ann"), await cup.chips("Ben")) == ((300, 0), (1000, 0))
